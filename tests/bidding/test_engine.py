import random

import pytest

from tests.helpers import bid, position, shown
from trainer.bidding import Position, bid_board, choose, chosen, disclose, explain, together
from trainer.bridge import PASS, Call, Deal, Hand, Seat, Strain
from trainer.coach.candidates import evaluate
from trainer.coach.marker import grade
from trainer.coach.marks import Mark
from trainer.coach.summaries import summary
from trainer.hands.classes import profile
from trainer.hands.quantities import HCP, LENGTHS
from trainer.language import SILENT, Forcing, load_system, shipped_names

SYSTEM = """
    start openings
    recovery general
    context openings
      1N "Notrump"  hcp 15-17, longest 0-5
      1M "Major"  hcp 12-21, M 5+  choose M  prefer rank(M)
         2N "Minimum"   hcp 12-15  forcing game  then general
         3M "Limit"     hcp 10-11, M 3+
         2N "Slam try"  hcp 18+  shares, forcing game  then general
         2C "Clubs"     hcp 10+, C 5+  forcing to 2N  then general
         2D "Diamonds"  hcp 10+, D 5+  equal, prefer D > C
         1N "Catch-all"  hcp 6+  last, forcing
         2M "Raise"     hcp 6-9, M 3+
         2M "Raise with a doubleton"  hcp 6-9, M 2  shares, optional
         2M "Prose that is displaced"  text-only
         4C "Prose"  text-only, say "See the notes."
         P "Pass"  last
      P "Pass"  then openings
    context general  after any
      cheapest x "Natural"  x 6+  then general
      3N "Game"  then general
      P "Pass"  last  then general
"""


@pytest.fixture
def system(written):
    return written(SYSTEM)


def graded(system, auction, hand, call):
    return grade(position(system, auction), Hand.parse(hand), Call.parse(call))


def test_a_catch_all_claims_early_and_is_chosen_last(system):
    assert bid(system, "1S P", "K32.K432.Q432.32") == "2S"
    assert bid(system, "1S P", "K2.K432.Q432.432") == "1N"


def test_a_call_denies_those_above_it_but_not_its_equals(system):
    assert shown(system, "1S P P")["hcp"] == (0, 5)
    both_minors = Hand.parse("2.32.AK432.KJ432")
    for call in ("2C", "2D"):
        assert both_minors in disclose(position(system, f"1S P {call}"), Seat.SOUTH).hands


def test_a_call_with_two_meanings_shows_either_and_names_both(system):
    at = position(system, "1S P 2N")
    disclosure = disclose(at, Seat.SOUTH)
    assert disclosure.alternatives == ["12-15 HCP", "18+ HCP"]
    assert 16 not in disclosure.hands.spread(HCP).counts
    assert explain(at.steps[-1]).exact == (
        "Minimum: 12-15 HCP; or Slam try: 18+ HCP (forcing to game)."
    )
    assert choose(at.previous, Hand.parse("AK2.AK2.AK32.432")).option.name == "Slam try"


def test_a_wrong_call_names_the_rule_that_fails(system):
    result = graded(system, "1S P", "KQ2.KJ32.K432.32", "2S")
    assert result.mark is Mark.WRONG
    assert result.why == (
        "After 2♠ (Raise), partner will expect 6-9 HCP and 3+ spades. You have 12 HCP."
    )
    assert result.reason.endswith("The system bids 2NT (Minimum), showing 12-15 HCP.")


def test_a_wrong_call_names_the_better_call_that_fits(system):
    result = graded(system, "", "AKQ32.K32.KJ2.32", "1S")
    assert "1NT" not in result.why
    assert "1NT (Notrump), showing 15-17 HCP" in result.reason


@pytest.mark.parametrize(
    ("auction", "hand", "call", "verdict"),
    [
        ("", "AK432.AQ432.2.32", "1S", Mark.RIGHT),
        ("", "AK432.AQ432.2.32", "1H", Mark.ALSO),
        ("", "AK432.AQ5432.2.2", "1S", Mark.WRONG),
        ("1S P", "2.2.AK5432.KJ432", "2D", Mark.RIGHT),
        ("1S P", "2.2.AK5432.KJ432", "2C", Mark.ALSO),
        ("1S P", "K2.K432.Q432.432", "2S", Mark.ALSO),
        ("1S P", "K2.K432.Q432.432", "4C", Mark.WRONG),
        ("1S P 2N P", "AK432.A32.Q32.32", "P", Mark.WRONG),
    ],
)
def test_the_marks(system, auction, hand, call, verdict):
    assert graded(system, auction, hand, call).mark is verdict


def test_the_evaluator_says_what_ruled_each_call_out(system):
    rows = evaluate(position(system, "1S P"), Hand.parse("K32.K432.Q432.32"))
    reasons = {row.option.name: row.reason for row in rows}
    assert reasons["Limit"] == "Needs 10-11 HCP and 3+ spades. You have only 8 HCP."
    assert reasons["Catch-all"] == "Fits, but 2♠ comes first."
    assert reasons["Raise"] == "The system's call."
    assert "Prose that is displaced" not in reasons


@pytest.mark.parametrize(
    ("auction", "forcing", "forced"),
    [
        ("1S P 2N P 3H P", Forcing.GAME, True),
        ("1S P 2N P 3H 3S", Forcing.GAME, False),
        ("1S P 2N P 3N P", Forcing.NONE, False),
        ("1S P 2N X P P", Forcing.GAME, True),
        ("1S P 2C P 2H P", Forcing.ROUND, True),
        ("1S P 2C P 2H P 3C P", Forcing.NONE, False),
    ],
)
def test_a_force_lasts_as_far_as_it_says(system, auction, forcing, forced):
    at = position(system, auction)
    assert (at.steps[-2].forcing, at.forced) == (forcing, forced)
    assert any(option.call is PASS for option in at.options) != forced


@pytest.mark.parametrize(("auction", "forced"), [("1S P 2C P", True), ("P P 1S P 2C P", False)])
def test_a_force_can_be_waived(written, auction, forced):
    text = 'start a\ncontext a\n P "Pass"\n 1S "Open"\n  2C "New" forcing game unless my.passed'
    assert position(written(text), auction).forced == forced


def test_the_last_resort_honours_a_force_and_discloses_that_nothing_fitted(written):
    system = written('start a\ncontext a\n 1S "Open" S 5+ forcing\n  2C "Good" hcp 10+')
    choice = choose(position(system, "1S P"), Hand.parse("432.432.5432.432"))
    assert (choice.call.text, choice.fallback) == ("2S", True)
    assert disclose(position(system, "1S P 2S"), Seat.SOUTH, {2}).ranges["hcp"].bounds == (0, 9)


def test_after_an_undefined_call_partner_recovers_and_nothing_is_disclosed(system):
    assert not position(system, "1S P 3D").steps[-1].options
    assert shown(system, "1S P 3D")["hcp"] == (0, 37)
    assert bid(system, "1S P 3D P", "AKQ432.K32.32.32") == "3S"


def test_a_contradiction_restarts_the_disclosure_and_is_graded_on_its_own(system):
    auction = "1N P 3D P"
    disclosure = disclose(position(system, f"{auction} 3S"), Seat.NORTH)
    assert disclosure.restarted
    assert disclosure.ranges["S"].bounds[0] == 6
    assert graded(system, auction, "AKQ432.K32.K2.32", "3S").mark is Mark.RIGHT


def test_partner_still_counts_on_the_strength_when_only_the_shape_is_contradicted(system):
    promised = position(system, "1N P 3D P 3S").promised(Seat.NORTH)
    assert promised.bounds(HCP) == (15, 17)
    assert promised.bounds(LENGTHS[Strain.SPADES])[0] == 6


TOTALS = """
    start openings
    context openings
      1S "Opening"  hcp 12+, S 5+
         6S "Slam"  we.hcp 33+, we.S 8+
         4S "Game"  we.hcp 25+, we.S 8+
         2C "Clubs"  hcp 10+, C 5+
         P "Pass"
"""


@pytest.mark.parametrize(
    ("hand", "call", "words"),
    [
        ("432.AK32.A32.432", "4S", "You have only 11 HCP. Your 11 and partner's 12+ make 23+."),
        ("32.AK32.AK32.432", "4S", "2 spades, and partner has promised 5: that is only 7."),
        ("2.AK32.A432.5432", "6S", "You have only 11 HCP. Your 11 and partner's 12+ make 23+."),
        ("2.AKQ2.AKQ2.K432", "6S", "partner has promised 5: that is only 6."),
        ("32.AK2.432.65432", "2C", "will expect 10+ HCP and 5+ clubs. You have only 7 HCP."),
    ],
)
def test_a_total_for_the_two_hands_is_explained_with_partners_part(written, hand, call, words):
    assert words in graded(written(TOTALS), "1S P", hand, call).reason


@pytest.mark.parametrize(
    ("hand", "more"),
    [("32.AK2.Q32.65432", True), ("32.A32.432.65432", False)],
)
def test_a_right_pass_names_the_call_that_was_nearly_right(written, hand, more):
    reason = graded(written(TOTALS), "1S P", hand, "P").reason
    assert reason.endswith("2♣ (Clubs) needs 10+ HCP and 5+ clubs. You have only 9 HCP.") == more
    assert ("needs" in reason) == more


def test_a_partnerships_ranges_add_up():
    at = position("natural", "1H P 2H")
    combined = together(disclose(at, Seat.NORTH), disclose(at, Seat.SOUTH))
    assert (combined["hcp"], combined["H"][0]) == ((18, 28), 8)


def test_silent_opponents_only_pass():
    deal = Deal.shuffled(random.Random(3))
    end, _ = bid_board(Position.start(load_system("natural"), SILENT), deal)
    assert {step.call for step in end.steps if step.seat.side} == {PASS}


@pytest.mark.parametrize("name", shipped_names())
def test_the_chosen_hands_are_exactly_those_with_which_the_robot_calls(name):
    rng = random.Random(5)
    for _ in range(8):
        end, _ = bid_board(Position.start(load_system(name)), Deal.shuffled(rng))
        for step in end.steps:
            condition = chosen(step.before, step.call)
            for hand in Deal.shuffled(rng).hands:
                same = choose(step.before, hand).call is step.call
                assert condition.holds(profile(hand)) == same


def test_promised_bounds_hold_the_hand():
    rng = random.Random(6)
    for _ in range(60):
        deal = Deal.shuffled(rng)
        end, choices = bid_board(Position.start(load_system("natural")), deal)
        for seat in Seat if not any(choice.fallback for choice in choices) else ():
            for quantity in (HCP, *LENGTHS):
                least, most = end.promised(seat).bounds(quantity)
                assert least <= quantity.value(profile(deal[seat])) <= most


@pytest.mark.parametrize("name", shipped_names())
def test_the_table_goes_on_after_any_calls_at_all(name, thorough):
    rng = random.Random(7)
    for _ in range(25 if thorough else 4):
        deal, at = Deal.shuffled(rng), Position.start(load_system(name))
        while not at.auction.is_over:
            call = choose(at, deal[at.turn]).call
            if rng.random() < 0.3:
                call = rng.choice([*at.auction.legal_calls[:8], *at.auction.legal_calls[-2:]])
            assert grade(at, deal[at.turn], call, strict=True).reason
            at = at.after(call)
            assert explain(at.steps[-1]).exact
            assert summary(at.steps[-1])


def test_a_grade_gives_only_the_part_of_a_long_meaning_that_the_hand_holds():
    opening = position(load_system("moscito"), "")
    reason = grade(opening, Hand.parse("KQJ6.QJ.AQ7.AK63"), Call.parse("P")).reason
    assert reason.endswith("1♣ (Strong club), showing usually 10+ relay points.")
