"""The calls that a player might make in place of the book's, meaning just what they say."""

from trainer.bidding import Position
from trainer.bridge import DOUBLE, PASS, SUITS_DOWN, Call, Hand, Strain
from trainer.hands.quantities import LENGTHS

_PLAYABLE_TRUMPS, _OWN_SUIT = 7, 5
_NOTRUMP_LEVELS = (1, 2, 3, 6, 7)


def known_trumps(position: Position, hand: Hand, suit: Strain) -> int:
    """The hand's own cards in a suit, and those that partner has promised."""
    opposite = position.promised(position.turn.partner).bounds(LENGTHS[suit])[0]
    return hand.lengths[suit] + int(opposite)


def is_offer_to_play(position: Position, hand: Hand, call: Call) -> bool:
    """Whether the hand could mean a call so, whatever the system makes of it."""
    if call.strain is None:
        return call in (PASS, DOUBLE)
    if call.strain is Strain.NOTRUMP:
        return min(hand.lengths) > 0 and call.level in _NOTRUMP_LEVELS
    is_own_suit = hand.lengths[call.strain] >= _OWN_SUIT
    return is_own_suit or known_trumps(position, hand, call.strain) >= _PLAYABLE_TRUMPS


def natural_calls(position: Position, hand: Hand) -> list[Call]:
    """The legal offers to play that partner would not take for a convention."""
    artificial = {option.call for option in position.options if option.artificial}
    return [
        call
        for call in position.auction.legal_calls
        if call not in artificial
        and not (call is PASS and position.forced)
        and is_offer_to_play(position, hand, call)
    ]


def best_suit(position: Position, hand: Hand) -> Strain:
    """The side's longest known fit; of equals, the higher."""
    return max(SUITS_DOWN, key=lambda suit: known_trumps(position, hand, suit))
