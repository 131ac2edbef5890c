import pickle
import random

import pytest

from trainer.bridge import (
    Auction,
    Board,
    Call,
    Contract,
    Deal,
    Hand,
    IllegalCallError,
    Seat,
    Strain,
    Vulnerability,
    imps,
)
from trainer.support.errors import InputError


@pytest.mark.parametrize(
    "text",
    [
        "AKT32.Q432..QJ32",
        "ak1032.q432.-.qj32",
        "AKT32 Q432 - QJ32",
        "♠AK1032 ♥Q432 ♦— ♣QJ32",
        "S: AKT32, H: Q432, D: void, C: QJ32",
        "sAKT32hQ432cQJ32",
        " 23TKA . Q432 . . QJ32 ",
    ],
)
def test_a_hand_reads_the_same_however_it_is_typed(text):
    assert str(Hand.parse(text)) == "AKT32.Q432..QJ32"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("AK2.Q432.K2.QJ3", "12 cards"),
        ("AA2.Q432.K2.QJ32", "twice"),
        ("AZ2.Q432.K2.QJ32", "'Z' is not a card"),
        ("AK2.Q432.K2", "four suits"),
        ("", "four suits"),
    ],
)
def test_a_bad_hand_names_the_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        Hand.parse(text)


def test_a_deal_may_start_from_any_seat():
    deal = Deal.shuffled(random.Random(1))
    north, east, south, west = deal.hands
    assert Deal.parse(f"w:{west} {north} {east} {south}") == Deal.parse(str(deal)) == deal
    assert sum(hand.hcp for hand in deal.hands) == 40
    with pytest.raises(InputError, match="in two hands"):
        Deal.parse(f"N:{north} {north} {south} {west}")


@pytest.mark.parametrize("text", ["1C-(1S)-X-XX-1NT", "1♣, 1♠, dbl, rdbl, 1 nt", "1c 1s x xx 1n!"])
def test_an_auction_reads_the_same_however_it_is_typed(text):
    assert str(Auction.parse(text)) == "1C 1S X XX 1N"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1S 1H", "not higher than 1S"),
        ("1S P X", "to double"),
        ("1S X P XX", "to redouble"),
        ("P P P P 1C", "over"),
    ],
)
def test_an_illegal_call_names_the_cause(text, cause):
    with pytest.raises(IllegalCallError, match=cause):
        Auction.parse(text)


def test_declarer_is_the_first_of_the_side_to_name_the_strain():
    auction = Auction.parse("1H 1S 2S P 4S X all pass", Seat.EAST)
    assert auction.is_over
    assert auction.contract == Contract(4, Strain.SPADES, 1, Seat.WEST)
    assert Auction.parse("AP").contract is None


def test_calls_stay_themselves_between_processes():
    assert pickle.loads(pickle.dumps(Call.parse("3nt"))) is Call.bid(3, Strain.NOTRUMP)


@pytest.mark.parametrize(
    ("bid", "doubled", "vulnerability", "tricks", "score"),
    [
        ("3N", 0, "none", 10, 430),
        ("2H", 1, "all", 8, 670),
        ("1C", 2, "none", 8, 430),
        ("7N", 2, "both", 13, 2980),
        ("6D", 0, "n-s", 12, 1370),
        ("4S", 1, "love", 5, -1100),
        ("4S", 2, "ns", 8, -1000),
        ("4S", 0, "ew", 8, -100),
    ],
)
def test_scores_follow_law_77(bid, doubled, vulnerability, tricks, score):
    call = Call.parse(bid)
    contract = Contract(call.level, call.strain, doubled, Seat.SOUTH)
    assert contract.score(tricks, Vulnerability.parse(vulnerability)) == score


def test_imps_follow_law_78():
    assert [imps(d) for d in (10, 20, -420, 430, 5000)] == [0, 1, -9, 10, 24]


def test_boards_follow_law_2():
    both = [n for n in range(1, 17) if Vulnerability.of_board(n) is Vulnerability.BOTH]
    assert both == [4, 7, 10, 13]


def test_a_bid_may_have_a_space_in_it():
    assert str(Auction.parse("1 S p 2 h P 2 NT")) == "1S P 2H P 2N"


def test_a_deal_may_be_a_pasted_tag_or_leave_one_hand_out():
    deal = Deal.shuffled(random.Random(3))
    assert Deal.parse(f' [Deal "{deal}"] ') == deal
    assert Deal.parse(f"E:{deal[Seat.EAST]} - {deal[Seat.WEST]} {deal[Seat.NORTH]}") == deal
    with pytest.raises(InputError, match="in two hands"):
        Deal.parse(f"N:{deal[Seat.EAST]} - {deal[Seat.EAST]} {deal[Seat.NORTH]}")


@pytest.mark.parametrize("turns", range(-1, 4))
@pytest.mark.parametrize("vulnerability", Vulnerability)
def test_on_a_turned_board_each_hand_keeps_its_turn_and_its_vulnerability(vulnerability, turns):
    board = Board(Deal.shuffled(random.Random(1)), Seat.EAST, vulnerability)
    turned = board.turned(turns)
    assert turned.deal[turned.dealer] == board.deal[board.dealer]
    for seat in Seat:
        assert turned.deal[seat.after(turns)] == board.deal[seat]
        assert turned.vulnerability.covers(seat.after(turns)) == vulnerability.covers(seat)
