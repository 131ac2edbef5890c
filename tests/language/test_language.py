"""Each construct of the language does what docs/language.md says."""

import pytest

from tests.helpers import bid, position, shown
from trainer.bidding import explain_call
from trainer.bridge import Call, Hand
from trainer.hands.classes import profile
from trainer.language import load_system

HAND = "AKJ32.Q2.T9.A432"


def opening(written, body, top=""):
    lines = "".join(f"  {line}\n" for line in body.split("\n"))
    return written(f"{top}\nstart openings\ncontext openings\n{lines}")


@pytest.mark.parametrize(
    "rule",
    [
        "hcp 14",
        "hcp(S) 8 and hcp(minors) 4",
        "5-4-2-2 and 5=2=2=4 and 5-x-x-2",
        "longest 5, second-longest 4, shortest 2",
        "has(S, AK), cards(S, QJT) 1, top(D, 6) 2, aces 2, kings(majors) 1",
        "S > C, H = D, S - H 3",
        "hcp / 4 3, hcp % 4 2, hcp * 0.5 7",
        "max(H, C) 4, min(hcp(S), hcp(H)) 2",
        "count(x in suits: x 2) 2, total(x in majors: x) 7",
        "any(x in minors: has(x, A)), not all(x in suits: hcp(x) 1+)",
        "(hcp + 1 if S 5+ else 0) 15",
        "hcp from 2 * 6 to 14",
        "length(those(x in suits: x above D)) 7",
        "first(sorted(x in suits: rank(x))) 5",
    ],
)
def test_a_rule_and_its_opposite(written, rule):
    system = opening(written, f'1C "Yes" {rule}\n1D "No" not ({rule})')
    yes, no = position(system).options
    held = profile(Hand.parse(HAND))
    assert yes.meaning.holds(held)
    assert not no.meaning.holds(held)


@pytest.mark.parametrize(
    ("calls", "claimed"),
    [
        ("1D-2C", "1S 2C"),
        ("1N-3N", "1N 2N 3N"),
        ("2M", "2H 2S"),
        ("cheapest x", "1S 2C 2D 2H"),
        ("jump m", "3C 3D"),
        ("double-jump N", "3N"),
        ("game M", "4H 4S"),
        ("2rho.first", "2H"),
        ("3(unbid)", "3C 3D 3S"),
        ("step 3", "2C"),
        ("(game(S) + 1)", "4N"),
        ("X XX", "X"),
    ],
)
def test_patterns_of_calls(written, calls, claimed):
    system = opening(written, f'1H "Open" H 5+\n{calls} "Over" after 1H')
    assert " ".join(option.call.text for option in position(system, "1H").options) == claimed


def test_a_new_suit_variable_differs_from_those_in_force(written):
    system = opening(written, '1M "Open"\n  3x "Short in {x}" x 0-1\n  4OM "Other"')
    options = position(system, "1H P").options
    assert [each.call.text for each in options] == ["3C", "3D", "3S", "4S"]
    assert options[0].name == "Short in clubs"


def test_a_definition_survives_only_a_pass_unless_it_says_otherwise(written):
    system = opening(
        written,
        '1N "Open"\n  after X\n    use on\n  2N "Quiet"\n  3C "Noisy" after 2x when x is S',
        top='context on\n 2C "Stayman"',
    )
    calls = {
        c: [o.call.text for o in position(system, f"1N {c}").options] for c in ("P", "X", "2S")
    }
    assert calls == {"P": ["2N"], "X": ["2C"], "2S": ["3C"]}


@pytest.mark.parametrize(("rule", "first"), [("by length", "H"), ("by order", "C")])
def test_both_automatic_register_updates(written, rule, first):
    body = '1C "Canapé" C 4+\n 1D "Relay" artificial\n  1H "Long" H 5+\n   2partner.first "Raise"'
    system = opening(written, body, top=f"registers {rule}")
    assert position(system, "1C P 1D P 1H P").options[0].call.text == f"2{first}"


def test_a_rule_about_an_empty_register_is_skipped_and_a_condition_fails(written):
    system = opening(written, '1C "Never" when partner.trump 0+\n1D "Any" trump 9+')
    assert [each.call.text for each in position(system).options] == ["1D"]
    assert bid(system, "", HAND) == "1D"


def test_our_hands_and_modified_points_count_from_what_was_promised():
    assert shown("natural", "1H P 2H")["hcp"] == (6, 9)
    assert shown("natural", "1H P 1S P 3H")["hcp"] == (17, 19)


def test_valuation_for_the_system_and_for_one_definition(written):
    system = opening(
        written,
        '1S "Open" points 16+\n  4S "Raise" we.points 25+ valuation hcp + 3 * (H 0-1)\n  P "Pass"',
        top='measure long "points" = hcp + longest - 4\nvaluation long',
    )
    assert bid(system, "", "AKJ432.Q2.T9.A32") == "1S"
    assert bid(system, "1S P", "Q432.2.KJ32.5432") == "4S"
    assert bid(system, "1S P", "Q432.32.KJ32.432") == "P"


@pytest.mark.parametrize(("setting", "most"), [("denials on", 11), ("denials off", 37)])
def test_promises_count_denials_unless_they_are_off(written, setting, most):
    system = opening(
        written, '1C "Open" hcp 12+\nP "Pass"\n  1D "Up to {partner.max.hcp}"', setting
    )
    assert position(system, "P P").options[0].name == f"Up to {most}"


@pytest.mark.parametrize(
    ("measure", "usual"),
    [("hcp", "13"), ("S", "5½"), ("H", "2½"), ("length(minors)", "5"), ("aces", "1")],
)
def test_a_rule_can_count_on_what_partner_usually_has(written, measure, usual):
    body = f'1S "Open" hcp 12-14, S 5-6, aces 1+\n  P "{{partner.usual.{measure}}}"'
    assert position(opening(written, body), "1S P").options[0].name == usual


def test_our_usual_total_is_my_real_holding_and_partners_average(written):
    system = opening(written, '1S "Open" hcp 12-14\n  3N "Game" we.usual.hcp 25+\n  P "Pass"')
    assert bid(system, "1S P", "AK2.KQ2.5432.432") == "3N"
    assert bid(system, "1S P", "AK2.KJ2.5432.432") == "P"


def test_a_rule_reads_what_the_opponents_call_showed(written):
    body = '1D "Spades" S 4+ artificial transfer\n1(theirs) "Cue" after 1D when rho.just(transfer)'
    assert [o.call.text for o in position(opening(written, body), "1D").options] == ["1S"]


def test_partners_honours_and_conditions_can_be_asked_about(written):
    system = opening(
        written,
        '1C "Open" stopper(H), aces 2\n'
        '  1D "Yes" when partner.stopper(H), partner.aces 2, partner.may.stopper(S)\n'
        '  1H "No" when partner.stopper(S) or partner.max.aces 3+',
        top="measure stopper(x) = has(x, A) or (has(x, K), x 2+)",
    )
    assert [option.name for option in position(system, "1C P").options] == ["Yes"]


def test_an_extension_changes_one_range_and_keeps_rank_id_and_replies(written):
    system = written('system "Ours" extends natural\nchange open.1N hcp 14-16\nremove jump.2')
    assert bid(system, "", "AK32.K32.KJ2.432") == "1N"
    assert bid(system, "", "AKJ32.K32.K2.432") == "1S"
    assert explain_call(position(system, "1N P"), Call.parse("2C")).name == "Stayman"
    assert system.definition("open.1N").line == 2
    assert system.find("jump.2") is None
    assert shown("natural", "1N")["hcp"] == (15, 17)


def test_a_change_that_gives_a_source_is_no_longer_our_addition(written):
    system = written('system "Ours" extends natural\nchange open.2N ref "Page 3"')
    assert (system.definition("open.2N").added, system.definition("open.3N").added) == (False, True)


def test_a_change_can_rename(written):
    system = written('system "Ours" extends natural\nchange open.1N "Weak notrump" hcp 12-14')
    assert system.definition("open.1N").name == "Weak notrump"
    assert shown(system, "1N")["hcp"] == (12, 14)


def test_switches_and_extended_contexts(written):
    base = 'switch weak off\nstart open\ncontext open\n if weak\n  2S "Weak"\n else\n  1S "One"'
    ours = 'system "Ours" extends base\non weak\nextend context open\n 1C "First"'
    assert [o.name for o in position(written(ours, base=base)).options] == ["First", "Weak"]
    assert [o.name for o in position(written(base)).options] == ["One"]


def test_ids_survive_moved_lines_and_changed_ranges(written):
    before = opening(written, '1N "Strong" hcp 15-17\n  2C "Stayman"\n1S "Major"')
    after = opening(written, '1S "Major"\n\n1N "Strong" hcp 14-16\n  2D "New"\n  2C "Stayman"')
    assert {each.id for each in before.definitions} < {each.id for each in after.definitions}


def test_a_system_is_loaded_again_only_when_its_file_changes(tmp_path):
    path = tmp_path / "natural.bid"
    path.write_text('system "One" extends natural')
    first = load_system(path)
    assert load_system(str(path)) is first
    path.write_text('system "Another" extends natural')
    assert load_system(path).title == "Another"
