from tests.helpers import position
from tests.tables import GAME, SYSTEM
from trainer.bidding.hints import hint
from trainer.bridge import Call, Seat


def test_the_first_hint_names_no_call_and_the_second_names_three(written):
    asked = position(written(SYSTEM), "1N P"), GAME.deal[Seat.SOUTH], Call.parse("3N")
    first = hint(*asked, level=1)
    assert first == (
        "You hold 12 HCP (4 controls) and 3=3=3=4 shape. Partner's 1NT shows 15-17 HCP."
    )
    assert hint(*asked, level=2) == f"{first} The choice is among Pass, 2NT and 3NT."
