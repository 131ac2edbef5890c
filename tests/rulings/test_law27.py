import json
import random

import pytest
from click.testing import CliRunner

from tests.helpers import position
from trainer.bidding import choose
from trainer.bridge import PASS, Call, Hand, Seat
from trainer.cli import program
from trainer.coach.marker import grade
from trainer.coach.marks import Mark
from trainer.hands.classes import profile
from trainer.language import load_system, shipped_names
from trainer.rulings import (
    Laws,
    Status,
    likely_intentions,
    outcome,
    rule,
    stated_intention,
)
from trainer.rulings.quiz import new_question
from trainer.support.errors import InputError

NATURAL = """
    start openings
    measure stopper(x) = has(x, A) or (has(x, K), x 2+)
    context openings
      1S 2S "Overcall"  S 5+  after 1C 1D
      1S "Opening"  hcp 12+, S 5+
        3S "Raise"  S 4+
          4N "Blackwood"  artificial, ask
            5C "No ace"  aces 0  artificial
            5D "One ace"  aces 1  artificial
      1D "Opening"  hcp 12+, D 4+
        1S "Spades"  hcp 6+, S 5+
        1H "Hearts"  hcp 6+, H 4+
        after 1S
          2H "Hearts"  hcp 10+, H 5+
          X "Double"  hcp 6+{double}
          1N "Notrump"  hcp 7-10, stopper(S)
        2N "Notrump"  hcp 10-12, stopper(S)  after 2S
      1C "Opening"  hcp 12+, C 3+
        2C "Raise"  hcp 6-10, C 5+
      P "Pass"  after any
"""
SYSTEMS = {
    "hearts": NATURAL.format(double=", H 4+"),
    "values": NATURAL.format(double=""),
    "club": """
        start openings
        context openings
          1S "Overcall"  S 5+  after 1C
          1C "Strong"  hcp 16+  artificial
            1D "Negative"  hcp 0-7  artificial
            P "Negative"  hcp 0-7  after 1S
    """,
    "steps": """
        start openings
        context openings
          1S "Overcall"  S 5+  after 1C
          1C "Strong"  hcp 16+  artificial
            1H "Points"  hcp 6-8  artificial
            2C "Points"  hcp 6-8  artificial, after 1S
    """,
}
FREE, BARRED, CANCELLED = Status.FREE, Status.BARRED, Status.CANCELLED


def ruled(system, auction, bid, intended=None, laws=Laws.OF_2017):
    at = position(system, auction)
    return rule(at, Call.parse(bid), intended and stated_intention(at, intended), laws)


@pytest.mark.parametrize("laws", Laws)
@pytest.mark.parametrize(
    ("system", "auction", "bid", "intended", "call", "in_2007", "in_2017", "clause"),
    [
        ("hearts", "1D 1S", "1H", None, "2H", FREE, FREE, "27B1(a)"),
        ("hearts", "1D 1S", "1H", None, "X", FREE, FREE, "23A2"),
        ("values", "1D 1S", "1H", None, "X", CANCELLED, CANCELLED, "27B3"),
        ("club", "1C 1S", "1D", None, "P", FREE, FREE, "23A2"),
        ("steps", "1C 1S", "1H", None, "2C", FREE, FREE, "23A2"),
        ("hearts", "1D 2S", "1N", "1D 1S 1N", "2N", BARRED, FREE, "27B1(a)"),
        ("hearts", "1C P", "1C", None, "2C", BARRED, FREE, "27B1(a)"),
        ("hearts", "1S P 3S P 4N P", "4D", None, "5D", FREE, FREE, "23A2"),
    ],
)
def test_the_articles_examples(
    written, laws, system, auction, bid, intended, call, in_2007, in_2017, clause
):
    ruling = ruled(written(SYSTEMS[system]), auction, bid, intended, laws)
    replacement, old = ruling.replacements[Call.parse(call)], laws is Laws.OF_2007
    assert replacement.status is (in_2007 if old else in_2017)
    assert old or clause in replacement.clause
    if bid == "1C" and old:
        assert ruling.calls(FREE) == []


TEXTBOOK = ("standard-american", "acol")
NATURAL_OPENINGS = ("two-over-one", "kaplan-sheinwold", "natural", *TEXTBOOK)
BLACKWOOD = ("two-over-one", "kaplan-sheinwold", "moscito", *TEXTBOOK)
SHIPPED_EXAMPLES = [
    (NATURAL_OPENINGS, "1D 1S", "1H", None, "2H", FREE, FREE),
    (("two-over-one", "kaplan-sheinwold", *TEXTBOOK), "1D 1S", "1H", None, "X", FREE, FREE),
    (("natural", "moscito"), "1D 1S", "1H", None, "X", CANCELLED, CANCELLED),  # no hearts shown
    (NATURAL_OPENINGS, "1D 2S", "1N", "1D 1S 1N", "2N", BARRED, FREE),
    (NATURAL_OPENINGS, "1C P", "1C", None, "2C", BARRED, FREE),
    (BLACKWOOD, "1S P 3S P 4N P", "4D", None, "5D", FREE, FREE),
    (("two-over-one", "kaplan-sheinwold", *TEXTBOOK), "2N P", "2C", None, "3C", FREE, FREE),
    (("two-over-one", *TEXTBOOK), "2N P", "2D", None, "3D", FREE, FREE),
]


@pytest.mark.parametrize(
    ("system", "auction", "bid", "intended", "call", "in_2007", "in_2017"),
    [(system, *rest) for systems, *rest in SHIPPED_EXAMPLES for system in systems],
)
def test_the_examples_on_each_shipped_system_that_plays_their_agreements(
    system, auction, bid, intended, call, in_2007, in_2017
):
    found = [
        ruled(system, auction, bid, intended, laws).replacements[Call.parse(call)].status
        for laws in (Laws.OF_2007, Laws.OF_2017)
    ]
    assert found == [in_2007, in_2017]


@pytest.mark.parametrize("system", shipped_names())
def test_under_the_old_text_no_call_can_replace_an_opening_opposite_the_same_one(system):
    assert ruled(system, "1C P", "1C", laws=Laws.OF_2007).calls(FREE) == []


def test_a_negligible_share_of_hands_bars_nobody_but_is_mentioned(written):
    system = written(
        "start a\nrecovery a\nalways a\ncontext a after any\n"
        '  X "Hearts"  H 4+ or hcp 25+  artificial\n'
        '  1H "Hearts"  H 4+\n  1S "Spades"  S 5+\n  1D "Diamonds"  D 4+\n  P "Pass"'
    )
    double = ruled(system, "1D 1S", "1H", laws=Laws.OF_2007).replacements[Call.parse("X")]
    assert 0 < double.comparison.share < 0.01
    assert "but for under 1% of its hands" in double.reason


@pytest.mark.parametrize(
    ("system", "auction", "bid", "likeliest", "is_opening_possible"),
    [
        ("two-over-one", "2N P", "2C", "2N P 3C", False),  # 42 points
        ("two-over-one", "2C P", "2C", "1C P 2C", False),
        ("two-over-one", "2N", "2C", "1N 2C", False),  # the strength is an opponent's
        ("two-over-one", "3S P", "3S", "2S P 3S", False),  # fourteen spades
        ("natural", "P P 1S P", "1H", "P P 1S P 2H", False),  # a passed hand
        ("natural", "2N P", "2C", "1N P 2C", True),  # with exactly 20 points each
        ("kaplan-sheinwold", "2C P", "2C", "1C P 2C", True),
    ],
)
def test_an_opening_that_the_auction_rules_out_or_makes_remote_is_not_what_was_meant(
    system, auction, bid, likeliest, is_opening_possible
):
    first, *others = likely_intentions(position(system, auction), Call.parse(bid))
    assert (str(first.auction), first.is_possible) == (likeliest, True)
    (opening,) = (each for each in others if "opening" in each.reading)
    assert opening.is_possible is is_opening_possible
    assert ("no hand fits" in opening.words) is not is_opening_possible


def test_when_the_other_calls_contradict_each_other_they_rule_nothing_out(written):
    system = written("""
        start openings
        context openings after any
          2C 2D "Strong"  hcp 22+
          1H "Hearts"  H 5+
          P "Pass"
    """)
    assert likely_intentions(position(system, "2C 2D"), Call.parse("1H"))[0].is_possible


def test_the_strict_test_counts_denials_but_does_not_decide(written):
    hearts = ruled(written(SYSTEMS["hearts"]), "1D 1S", "1H").replacements[Call.parse("2H")]
    assert hearts.comparison.share == 0 < hearts.comparison.strict_share
    assert hearts.comparison.witness is None


def test_a_similar_meaning_is_left_to_the_director(written):
    system = written(NATURAL.format(double=", H 4+").replace('"Double"  hcp 6+', '"Double" hcp 5+'))
    double = ruled(system, "1D 1S", "1H").replacements[Call.parse("X")]
    assert (double.status, double.free) == (Status.JUDGEMENT, False)
    assert double.comparison.witness.hcp == 5


def test_a_transfer_specifies_the_suit_that_it_shows(written):
    system = written(SYSTEMS["hearts"].replace('2H "Hearts"  hcp 10+', '2D "To hearts" artificial'))
    assert ruled(system, "1D 1S", "1H").replacements[Call.parse("2D")].clause == "27B1(a)"


@pytest.mark.parametrize(
    ("auction", "bid", "readings"),
    [
        ("1D 1S", "1H", ["1D P 1H", "1D 1S 2H", "P P 1H"]),
        ("1D 2S", "1N", ["1D P 1N", "1D 1S 1N", "1D 2S 2N", "P P 1N"]),
        ("1C P", "1C", ["P P 1C", "1C P 2C"]),
        ("1N P 2C P", "1H", ["1N P 2C P 2H"]),
    ],
)
def test_what_the_offender_may_have_meant(auction, bid, readings):
    found = likely_intentions(position("natural", auction), Call.parse(bid))
    assert [str(each.auction) for each in found] == readings


@pytest.mark.parametrize(
    ("laws", "attempt", "stands", "barred", "words"),
    [
        (Laws.OF_2017, "2H", "2H", False, "27D"),
        (Laws.OF_2017, "3N", "3N", True, "Law 26"),
        (Laws.OF_2017, "X", None, True, "27B3"),
        (Laws.OF_2017, "1D", None, True, "27B4"),
        (Laws.OF_2007, "X", "P", True, "27D2"),
        (Laws.OF_2007, "1D", "P", True, "27F"),
    ],
)
def test_what_follows_each_replacement(written, laws, attempt, stands, barred, words):
    ruling = ruled(written(SYSTEMS["values"]), "1D 1S", "1H", laws=laws)
    result = outcome(ruling, Call.parse(attempt), premature=True)
    assert (result.call and result.call.text, result.barred) == (stands, barred)
    assert words in result.text
    assert "held to it" in result.text


def test_a_barred_robot_passes_even_a_forcing_bid():
    ruling = ruled("natural", "1D 1S", "1H")
    at = outcome(ruling, Call.parse("2C")).applied_to(ruling.position).after(PASS)
    assert at.turn is Seat.NORTH
    assert choose(at, Hand.parse("A2.AK2.AKJ432.32")).call is PASS


@pytest.mark.parametrize("name", shipped_names())
def test_every_example_hand_makes_the_replacement_and_not_the_insufficient_bid(name):
    rng, witnesses = random.Random(27), 0
    for _ in range(2):
        question = new_question(load_system(name), Laws.OF_2017, rng)
        assert question.is_right(question.replacement.status)
        ruling = question.ruling
        for call, each in ruling.replacements.items():
            if hand := each.comparison.witness:
                witnesses += 1
                assert grade(ruling.position, hand, call).mark in (Mark.RIGHT, Mark.ALSO)
                assert not any(
                    o.meaning.holds(profile(hand)) for o in ruling.intention.step.options
                )
    assert witnesses


@pytest.mark.parametrize(
    ("auction", "bid", "cause"),
    [("1D 1S", "2H", "is sufficient"), ("", "1C", "is sufficient"), ("1D", "X", "not a bid")],
)
def test_a_call_that_is_not_insufficient_gets_a_clear_message(auction, bid, cause):
    with pytest.raises(InputError, match=cause):
        ruled("natural", auction, bid)


def test_the_command():
    def run(*more):
        base = ["ruling", "--system", "natural", "--auction", "1D-(1S)", "--insufficient", "1h"]
        return CliRunner().invoke(program, [*base, *more], catch_exceptions=False).stdout

    answer = json.loads(run("--json"))
    assert "2H" in answer["free"]
    assert answer["intended"] == "1D P 1H"
    assert len(answer["replacements"]) == 33
    assert "since replaced" in run("--laws", "2007")
    assert "Law 31" in run("--offender", "W")


def test_the_drill_has_misread_auctions_as_well_as_answers_that_are_too_low():
    system, rng = load_system("natural"), random.Random(4)
    texts = [new_question(system, Laws.OF_2017, rng).text for _ in range(6)]
    assert any("missed the" in text for text in texts)
    assert any("a level too low, meaning" in text for text in texts)
