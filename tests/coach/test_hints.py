from tests.helpers import position
from tests.tables import GAME, SYSTEM
from trainer.bidding import choose
from trainer.bridge import PASS, Call, Hand, Seat
from trainer.coach.hints import hint, shortlist
from trainer.language import load_system


def test_the_first_hint_names_no_call_and_the_second_names_three(written):
    asked = position(written(SYSTEM), "1N P"), GAME.deal[Seat.SOUTH], Call.parse("3N")
    first = hint(*asked, level=1)
    assert first == (
        "You have 12 HCP, 4 controls and 4-3-3-3 shape. Partner's 1NT (Strong notrump) shows "
        "15-17 HCP. Your 12 and partner's 15-17 make 27-29."
    )
    assert hint(*asked, level=2) == f"{first} The choice is among Pass, 2NT and 3NT."


def test_points_for_shape_are_added_up():
    start = position(load_system("two-over-one"), "")
    flat, shapely = (
        hint(start, Hand.parse(cards), Call.parse("P"), 1)
        for cards in ("K43.AQ2.K54.7652", "KJ87432.AQ32.54.")
    )
    assert flat == "You have 12 points and 4-3-3-3 shape."
    assert "14 points (10 HCP + 1 for the diamond doubleton + 3 for the club void)" in shapely


def test_a_hint_does_not_forbid_a_pass_that_may_be_right():
    asked, hand = position("two-over-one", "P P 4S X P"), Hand.parse("T.Q874.K76.QT532")
    assert "may not pass" not in hint(asked, hand, choose(asked, hand).call, 1)
    stayman = position("two-over-one", "1N P 2C P")
    assert "You may not pass." in hint(stayman, hand, Call.parse("2H"), 1)
    assert "may not pass" not in hint(stayman, hand, PASS, 1)  # a teacher's answer


def test_a_shortlist_leaves_out_what_has_been_crossed_out(written):
    asked = position(written(SYSTEM), "1N P"), GAME.deal[Seat.SOUTH], Call.parse("3N")
    tried = [PASS, Call.parse("2N")]
    calls = shortlist(*asked, tried)
    assert len(calls) == 3
    assert Call.parse("3N") in calls
    assert not set(tried) & set(calls)


def test_their_call_is_recalled_while_partner_has_said_nothing():
    system, hand = load_system("two-over-one"), GAME.deal[Seat.SOUTH]
    silent, spoken = (
        hint(position(system, auction), hand, Call.parse("P"), 1)
        for auction in ("1D P 1H", "1D 1S 2D")
    )
    assert "Partner has passed. Their 1♥ (One over one) shows " in silent
    assert "Partner's 1♠" in spoken
    assert "Their" not in spoken


def test_one_of_a_measure_is_singular(written):
    words = hint(position(written(SYSTEM), ""), Hand.parse("K432.432.432.432"), Call.parse("P"), 1)
    assert "1 control and" in words
