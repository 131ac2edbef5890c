"""Faults of other robots in contested auctions, each looked for over many random deals."""

import random
from functools import cache

import pytest

from tests.helpers import position
from trainer.bidding import Position, bid_board, choose
from trainer.bridge import DOUBLE, PASS, SUITS, Board, Call, Deal, Seat, Strain
from trainer.language import load_system

TABLES = [("two-over-one", "two-over-one"), ("kaplan-sheinwold", "two-over-one")]


@cache
def random_hands():
    rng = random.Random(4)
    deals = [Deal.shuffled(rng) for _ in range(300)]
    return [deal[seat] for deal in deals for seat in Seat]


def choices(auction, fitting=lambda hand: True, system="two-over-one", opponents=None):
    """Random hands of one kind, each with its choice after an auction that North deals."""
    at = position(system, auction, opponents=opponents)
    found = [(hand, choose(at, hand)) for hand in random_hands() if fitting(hand)]
    assert found
    return found


@cache
def contested_boards(ours, theirs):
    rng, boards = random.Random(ours), []
    for number in range(1, 151):
        board = Board.numbered(number, Deal.shuffled(rng))
        systems = load_system(ours), load_system(theirs)
        end, _ = bid_board(Position.start(*systems, board.dealer, board.vulnerability), board.deal)
        if len({step.seat.side for step in end.steps if step.call is not PASS}) == 2:
            boards.append((board.deal, end))
    assert len(boards) > 50
    return boards


@pytest.mark.parametrize("table", TABLES)
def test_nobody_sells_out_in_a_game_force(table):
    for _, end in contested_boards(*table):
        contract = end.auction.contract
        for step in end.steps[-2:]:
            if step.before.view.game_force and contract.declarer.side != step.seat.side:
                assert end.auction.doubled, end


@pytest.mark.parametrize("table", TABLES)
def test_nobody_declares_in_a_suit_that_only_the_opponents_showed(table):
    for deal, end in contested_boards(*table):
        contract = end.auction.contract
        view = next(
            s.before.view for s in reversed(end.steps) if s.seat.side == contract.declarer.side
        )
        if contract.strain in view.theirs and contract.strain not in view.ours:
            hands = deal[contract.declarer], deal[contract.declarer.partner]
            assert sum(hand.lengths[contract.strain] for hand in hands) >= 7, end


@pytest.mark.parametrize("table", TABLES)
def test_competition_has_a_ceiling(table):
    for deal, end in contested_boards(*table):
        contract = end.auction.contract
        points = deal[contract.declarer].hcp + deal[contract.declarer.partner].hcp
        assert end.auction.last_bid.level <= 5 or points >= 22, end


@pytest.mark.parametrize(
    "auction",
    ["1S 2D 3D X", "1H 1S P 2H X", "1D 2D X", "1S 2N X", "1H X P 2H X", "1N 2S 3S X"],
)
def test_partners_artificial_bid_is_not_left_in_when_it_is_doubled(auction):
    assert all(choice.call is not PASS for _, choice in choices(auction))


@pytest.mark.parametrize(
    "opening", ["1C", "1D", "1H", "1S", "1N", "2H", "3C", "3S", "4H", "1S P P"]
)
def test_a_very_strong_hand_does_not_pass_their_opening(opening):
    assert all(
        choice.call is not PASS for _, choice in choices(opening, lambda hand: hand.hcp >= 19)
    )


@pytest.mark.parametrize("auction", ["1C 1H", "1D 1S", "1H 1S", "1S 2D", "1H 2S", "1D X", "1S 1N"])
def test_an_opening_hand_responds_unless_it_holds_their_suit(auction):
    theirs = Call.parse(auction.split()[1]).suit
    for hand, choice in choices(auction, lambda hand: 13 <= hand.hcp <= 20):
        assert choice.call is not PASS or hand.lengths[theirs] >= 4, hand


@pytest.mark.parametrize("auction", ["1C 1H 1S P", "1D 1S 2H P", "1H 1S 2C P", "1S 2C 2D P"])
def test_a_forced_opener_does_not_raise_on_a_singleton(auction):
    opening, _, response, _ = map(Call.parse, auction.split())
    opens = {hand for hand, choice in choices("") if choice.call is opening}
    for hand, choice in choices(auction, opens.__contains__):
        assert choice.call is not PASS
        assert choice.call.suit is not response.suit or hand.lengths[response.suit] >= 2, hand


@pytest.mark.parametrize("auction", ["1C", "1D", "1H", "1S", "1H P P", "1C P 1H", "2H", "3D"])
def test_a_natural_overcall_has_five_cards(auction):
    for hand, choice in choices(auction):
        if choice.call.suit is not None and not choice.option.artificial:
            assert hand.lengths[choice.call.suit] >= 5, hand


def test_the_higher_of_two_five_card_suits_is_overcalled():
    def black(hand):
        return hand.lengths[Strain.SPADES] == hand.lengths[Strain.CLUBS] == 5

    assert {choice.call.text for _, choice in choices("1D", black)} <= {"1S", "X", "P"}


@pytest.mark.parametrize("auction", ["1N P 3N X P", "1H 1S 3N X P", "1N X P", "1S 2H 4S P P X P"])
def test_a_double_of_notrump_or_of_a_freely_bid_game_is_not_taken_out(auction):
    at = position("two-over-one", auction)
    assert not at.forced
    for hand, choice in choices(auction, lambda hand: max(hand.lengths) <= 5 and hand.hcp <= 13):
        assert choice.call is PASS, hand


@pytest.mark.parametrize("auction", ["1N 2H 2S P", "1N 2S 2N P 3C P 3D P"])
def test_the_notrump_opener_respects_a_sign_off(auction):
    opens = {hand for hand, choice in choices("") if choice.call.text == "1N"}
    assert all(choice.call is PASS for _, choice in choices(auction, opens.__contains__))


@pytest.fixture
def transfers(written):
    """Opponents whose 1D opening shows spades."""
    return written(
        'system "Transfers" extends two-over-one\n'
        "replace context openings\n"
        '  1D "Spades"  hcp 10-15, S 5+  artificial\n'
        '  P "Pass"\n'
    )


def test_the_suit_that_an_artificial_opening_showed_is_not_bid_as_natural(transfers):
    for hand, choice in choices("1D", system=transfers, opponents="two-over-one"):
        assert choice.call.suit is not Strain.SPADES or choice.option.artificial, hand


def test_a_double_of_an_artificial_opening_is_for_takeout_of_the_suit_shown(transfers):
    doubles = [
        hand
        for hand, choice in choices("1D", lambda hand: hand.hcp < 16, transfers, "two-over-one")
        if choice.call is DOUBLE and choice.option.name == "Takeout double"
    ]
    assert doubles
    for hand in doubles:
        assert [suit for suit in SUITS if hand.lengths[suit] < 3] == [Strain.SPADES], hand


def test_the_suit_that_an_artificial_opening_named_can_be_bid(transfers):
    made = {
        choice.option.name
        for _, choice in choices("1D", system=transfers, opponents="two-over-one")
        if choice.call.text == "2D"
    }
    assert made == {"Two-level overcall"}
