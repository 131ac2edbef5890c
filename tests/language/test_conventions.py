"""Conventions as files: places, needs and clashes, options, and the scope of names."""

import json

import pytest
from click.testing import CliRunner

from tests.helpers import bid
from trainer.cli import program
from trainer.language import SystemFileError, load_system
from trainer.support.locations import DOCS

CORE = """
system "Small"
start openings
otherwise rest
place raises(M) "Raises"
place never-offered

context openings
  1M "Opening"  hcp 12+, M 5+  then responses(M)
context responses(M)
  use raises(M)
  3C "Clubs"  C 6+
  2M "Raise"  M 3+
context rest  after any
  P "Pass"
measure support(M) = M 3+
include mixed
include fit
include relay
include stray
"""
FILES = {
    "mixed": """
        convention mixed "Mixed raises"
          about "Four trumps and a few points."
          card majors "3♣ is a raise"
          option least "The fewest points" 7, 5
          example "1S P" K842.Q74.K932.86 3C
        measure support(M) = M 4+
        at raises(M)
          3C "Mixed raise"  support(M), hcp >= least  artificial  then answers(M)
        context answers(M)
          4M "Game"
        """,
    "fit": """
        convention fit "Fit jumps"
          clashes mixed
        at raises(M)
          3C "Fit jump"  support(M), C 5+  then answers(M)
        context answers(M)
          3M "Enough"
        against raises(M)
          7N "Always there"  hcp 25+
        """,
    "relay": """
        convention relay-raise "Relay"
          needs mixed
        at raises(M)
          2N "Relay"  hcp 13+  then mixed::answers(M)
        """,
    "stray": """
        convention stray "Stray"
          about "It has nowhere to go."
        at never-offered
          1C "Lost"
        """,
}
RAISE, CLUBS = "K842.Q74.K932.86", "K84.74.93.KJ8632"


@pytest.fixture
def card(written):
    return lambda lines="", **files: written(CORE + lines, **(FILES | files))


def problems(system):
    return " ".join(each.problem for each in system.notices)


def test_it_takes_its_call_only_while_it_is_on(card):
    assert [bid(card(), "1S P", hand) for hand in (RAISE, CLUBS)] == ["2S", "3C"]
    assert [bid(card("on mixed"), "1S P", hand) for hand in (RAISE, CLUBS)] == ["3C", "2S"]
    assert problems(card()) == problems(card("on mixed")) == ""


def test_a_defence_applies_while_it_is_off(card):
    assert bid(card(), "1S P", "AKQ.AKQ.AKQ.5432") == "7N"


def test_each_convention_has_its_own_names_and_sees_the_systems(card):
    opener = "AQJ32.A32.K32.32"
    assert bid(card("on mixed"), "1S P 3C P", opener) == "4S"
    assert bid(card("on fit"), "1S P 3C P", opener) == "3S"
    assert bid(card("on fit"), "1S P", "K84.74.932.KJ863") == "3C"
    with pytest.raises(SystemFileError, match="no context 'answers'"):
        card('context more\n  1C "Ours"  then answers(S)')


def test_only_conventions_that_are_on_have_definitions(card):
    assert "Game" not in [each.name for each in card().definitions]
    assert card("on mixed").definition("mixed::answers/4M-game").name == "Game"


def test_a_change_may_name_a_call_of_a_convention_that_is_off(card):
    change = "change mixed::raises/3C-mixed-raise  hcp 10+\n"
    assert bid(card(change), "1S P", RAISE) == bid(card(change + "on mixed"), "1S P", RAISE) == "2S"


def test_on_brings_in_what_it_needs_and_off_drops_what_needs_it(card):
    system = card("on relay-raise")
    assert (system.switches["mixed"].on, problems(system)) == (True, "")
    assert not system.with_choices("off mixed").switches["relay-raise"].on
    assert "it needs 'mixed'" in problems(card("on relay-raise\noff mixed"))


@pytest.mark.parametrize("other", ["mixed", "relay-raise"])
def test_two_that_are_named_and_clash_are_a_mistake_on_both_lines(card, other):
    with pytest.raises(SystemFileError, match="clashes with") as raised:
        card(f"on fit\non {other}")
    first = CORE.count("\n") + 1
    assert [each.line for each in raised.value.mistakes] == [first, first + 1]


def test_a_default_is_displaced_with_a_notice_until_that_is_agreed(written):
    ours = 'system "Ours" extends two-over-one\ninclude mine\non mine\n'
    mine = 'convention mine "Mine"\n  clashes drury\nat passed-hand-raises(M)\n  2C "Clubs"  C 6+'
    system = written(ours, mine=mine)
    assert not system.switches["drury"].on
    assert problems(system) == "'mine' displaces 'drury', which wants the same calls."
    assert problems(written(ours + "off drury", mine=mine)) == ""


def test_one_with_nowhere_to_attach_is_not_offered_and_says_so(card):
    assert card().offer.why_not("stray")
    assert not card().offer.why_not("relay-raise")
    assert "'stray' has no effect here" in problems(card("on stray"))


def test_a_system_may_decline_one(card):
    system = card('declines mixed "We have our own."\non mixed')
    assert system.offer.why_not("relay-raise") == "We have our own"
    assert "We have our own" in problems(system)


def test_an_option_is_read_by_the_rules(card):
    weak = "K842.Q74.9532.86"
    assert bid(card("on mixed"), "1S P", weak) == "2S"
    assert bid(card("on mixed\nset mixed least 5"), "1S P", weak) == "3C"
    assert "'least' has no effect" in problems(card("set mixed least 5"))


@pytest.mark.parametrize(
    ("lines", "file", "problem"),
    [
        ("set mixed least 6", "", "Write one of 7, 5"),
        ("set mixed most 6", "", "This system has 'mixed least'"),
        ("on mixd", "", "mixed"),
        ('at raises(M)\n  3D "Ours"', "", "belongs in a convention's own file"),
        ("", 'at rasies(M)\n  3D "Ours"', "no place 'rasies'"),
        ("", 'at responses(M)\n  3D "Ours"', "no place 'responses'"),
        ("", 'at raises(M)\n  3D "Ours"  hpc 4', "hpc"),
        ("", "remove openings/1M-opening", "cannot stand at the margin"),
        ("", "  needs nothing", "no convention 'nothing'"),
        ("", '  example "1S P" K842.Q74.K932.86 1C', "1♣|1C"),
        ("", '  card major "A line"', "notrump, majors"),
        ("", 'convention second "Second"', "one convention"),
    ],
)
def test_a_mistake_is_found_even_in_a_convention_that_is_off(card, lines, file, problem):
    with pytest.raises(SystemFileError, match=problem):
        card(lines, stray=f'convention stray "Stray"\n{file}')


def test_a_users_switch_or_convention_is_theirs_whatever_the_library_calls_its_own(written):
    ours = 'system "Ours" extends two-over-one\n'
    hand, lines = "K84.A74.KJ93.862", 'extend context openings\n  7C "Ours"  when drury'
    system = written(f"{ours}switch drury off\n{lines}")
    assert (bid(system, "", hand), bid(system, "P P 1S P", hand)) == ("P", "2C")
    assert bid(system.with_choices("on drury"), "", hand) == "7C"
    assert bid(system.with_choices("off shipped::drury"), "P P 1S P", hand) != "2C"
    drury = 'convention drury "Ours"\nat passed-hand-raises(M)\n  2D "Ours"  then answers\n'
    system = written(f"{ours}include drury\non drury", drury=drury + 'context answers\n  7N "Ours"')
    assert bid(system, "P P 1S P", hand) == "2D"
    assert bid(system, "P P 1S P 2D P", hand) == "7N"
    assert bid(system, "P P 1S P 2C P", "AKQ32.K32.K2.432") == "4S"


def test_a_users_measure_with_a_shipped_name_changes_nothing_shipped_and_is_pointed_out(written):
    system = written('system "Ours" extends two-over-one\nmeasure balanced = S 13')
    assert bid(system, "", "KJ8.AQ74.K93.K62") == "1N"
    assert "Your 'balanced' has no effect" in problems(system)
    used = 'measure balanced = S 13\nextend context openings\n  7S "Ours"  balanced'
    assert problems(written(f'system "Ours" extends two-over-one\n{used}')) == ""


def test_the_examples_that_the_command_lists_are_bid_so(card):
    path = str(card("on fit").files[0])
    result = CliRunner().invoke(program, ["conventions", "--system", path, "--json"])
    listed = {each["name"]: each for each in json.loads(result.stdout)}
    assert [(listed[n]["on"], listed[n]["available"]) for n in ("fit", "mixed", "drury")] == [
        (True, True),
        (False, True),
        (False, False),
    ]
    assert listed["mixed"]["examples"] == [
        {"dealer": "N", "vul": "none", "auction": "1S P", "hand": RAISE, "call": "3C"}
    ]
    text = CliRunner().invoke(program, ["conventions", "--system", path]).stdout
    assert "set mixed least 7" in text
    assert load_system("two-over-one").switches["drury"].title not in text


def test_the_convention_that_the_manual_works_through(written):
    blocks = (DOCS / "language.md").read_text("utf-8").split("```")[1::2]
    (text,) = (each for each in blocks if each.strip().startswith("convention"))
    ours = 'system "Ours" extends two-over-one\ninclude shapely-raise\non shapely-raise'
    system = written(ours, **{"shapely-raise": text})
    assert problems(system) == ""
    assert bid(system, "P P 1S P", "K842.AQ74.J932.6") == "2N"
    assert bid(system, "P P 1S P 2N P 3C P", "K842.6.J932.AQ74") == "3H"


def test_a_shipped_option_is_listed_as_it_is_set_when_the_user_has_taken_its_name(tmp_path):
    file, text = tmp_path / "ours.bid", 'system "Ours" extends acol\ndefine notrump = balanced\n'
    file.write_text(text)
    listing = CliRunner().invoke(program, ["conventions", "--system", str(file)]).stdout
    file.write_text(text + listing.splitlines()[0].replace("12-14", "15-17", 1))
    assert load_system(file).options["shipped::notrump"].value == "15-17"
