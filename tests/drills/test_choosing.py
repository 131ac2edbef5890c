import pytest

from trainer.bridge import Auction, Board, Deal, Seat
from trainer.drills.choosing import clearest
from trainer.drills.sets import Problem

FIT = "N:KT32.3.KQ5.KT843 QJ.AJT872.J63.AJ A985.KQ64.T94.97 764.95.A872.Q652"
NO_FIT = "N:KT3.3.KQ5.KT8432 QJ.AJT872.J63.AJ A985.KQ64.T94.97 7642.95.A872.Q65"
VOID = "N:KT32.3.KQ543.KT8 QJ.AJT872.J6.AJ4 A985.KQ64..97532 764.95.AT9872.Q6"


def board(auction, deal=FIT):
    """South's first double is the question."""
    key = auction.split().index("X")
    dealer = Seat.SOUTH.after(-key)
    return Problem(Board(Deal.parse(deal), dealer), calls=Auction.parse(auction).calls, key=key)


CLEAR = board("1C 1H X P 1S P P P")


@pytest.mark.parametrize(
    "worse",
    [
        board("1C 1H X P 1S 2H P P P"),
        board("1C 1H X P 1S X P P P"),
        board("P P 1C 1H X P 1S P P P"),
        board("1C 1H X P 1S P P P", NO_FIT),
        board("1C 1H X P 1S P P P", VOID),
    ],
    ids=["outbid", "doubled", "passed hand", "no fit", "freak"],
)
def test_the_board_that_shows_the_call_at_work_is_chosen(worse):
    assert clearest([worse, CLEAR], 1) == [CLEAR]


def test_not_every_board_ends_alike():
    notrump = board("1C 1H X P 1N P P P", NO_FIT)
    assert clearest([CLEAR] * 10 + [notrump] * 10, 6).count(notrump) == 2


def test_a_rare_auction_does_not_crowd_out_the_usual_one():
    rare = [board(f"1C {level}H X P {level}S P P P") for level in (2, 3, 4)]
    assert clearest([*rare, *[CLEAR] * 30], 4) == [CLEAR] * 4
