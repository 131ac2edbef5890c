from tests.helpers import position
from tests.tables import GAME, SYSTEM
from trainer.bidding.hints import hint
from trainer.bridge import Call, Hand, Seat
from trainer.language import load_system


def test_the_first_hint_names_no_call_and_the_second_names_three(written):
    asked = position(written(SYSTEM), "1N P"), GAME.deal[Seat.SOUTH], Call.parse("3N")
    first = hint(*asked, level=1)
    assert first == (
        "You hold 12 HCP (4 controls) and 3=3=3=4 shape. Partner's 1NT shows 15-17 HCP."
    )
    assert hint(*asked, level=2) == f"{first} The choice is among Pass, 2NT and 3NT."


def test_points_are_named_only_when_they_differ_from_the_high_cards():
    start = position(load_system("two-over-one"), "")
    flat, shapely = (
        hint(start, Hand.parse(cards), Call.parse("P"), 1)
        for cards in ("K43.AQ2.K54.7652", "KJ87432.AQ32.54.")
    )
    assert flat == "You hold 12 HCP and 3=3=3=4 shape."
    assert "points)" in shapely


def test_a_long_meaning_is_recalled_by_its_name(written):
    long = "hcp 15-17, S 2-4, H 2-4, D 2-5, C 2-5, controls 4-7, has(S, A)"
    long += ", has(H, K), not has(D, Q), aces 1-3"
    asked = position(written(SYSTEM.replace("hcp 15-17", long)), "1N P")
    words = hint(asked, GAME.deal[Seat.SOUTH], Call.parse("3N"), level=1)
    assert words.endswith("Partner's 1NT is “Strong notrump”.")


def test_their_call_is_recalled_while_partner_has_said_nothing():
    system, hand = load_system("two-over-one"), GAME.deal[Seat.SOUTH]
    silent, spoken = (
        hint(position(system, auction), hand, Call.parse("P"), 1)
        for auction in ("1D P 1H", "1D 1S 2D")
    )
    assert "Partner has passed. Their 1♥ shows " in silent
    assert "Partner's 1♠" in spoken
    assert "Their" not in spoken


def test_one_of_a_measure_is_singular(written):
    words = hint(position(written(SYSTEM), ""), Hand.parse("K432.432.432.432"), Call.parse("P"), 1)
    assert "(1 control)" in words
