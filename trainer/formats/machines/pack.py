"""The pack in a machine's order: ♠A first and ♣2 last."""

from collections.abc import Iterable

from trainer.bridge import Auction, Board, Deal, Hand
from trainer.formats.records import Record

CARDS = 52


def places_in_pack(hand: Hand) -> list[int]:
    """Counted from 0, in order."""
    cards = (divmod(CARDS - 1 - place, 13) for place in range(CARDS))
    return [place for place, (suit, rank) in enumerate(cards) if hand.holdings[suit] >> rank & 1]


def hand_at(places: Iterable[int]) -> Hand:
    return Hand.of_cards(CARDS - 1 - place for place in places)


def numbered_record(number: int, deal: Deal, line: int) -> Record:
    board = Board.numbered(number, deal)
    return Record(
        deal.hands, Auction(board.dealer), board.vulnerability, label=str(number), line=line
    )
