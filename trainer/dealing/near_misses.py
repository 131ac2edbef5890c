"""A second deal, one exchange of cards away, on which the right call is another."""

from typing import NamedTuple

import numpy as np

from trainer.bidding import Position, choose
from trainer.bridge import Call, Deal, Hand, Seat
from trainer.bridge.cards import card_words
from trainer.dealing.auctions import demands_of
from trainer.dealing.batches import Batch, to_batch, to_deals
from trainer.dealing.orders import Order, passing
from trainer.dealing.robots import answers
from trainer.hands.classes import Ints

_POINTS = np.tile(np.maximum(np.arange(13) - 8, 0), 4)
_EXCHANGES_TRIED = 8


class Contrast(NamedTuple):
    """How the other hand of a pair differs from this one."""

    position: Position
    exchange: str
    """``the ♠K for the ♠2``."""
    other_call: Call


class NearMiss(NamedTuple):
    deal: Deal
    contrasts: tuple[Contrast, Contrast]
    """For the first deal and for this one."""


def near_miss(
    position: Position, deal: Deal, where: Order, rng: np.random.Generator
) -> NearMiss | None:
    """The player on turn exchanges one card with another, and the auction so far is the same.

    Of the exchanges that lead to the same call, one that changes the points least is taken.
    """
    seat = position.turn
    deals, given, taken = _exchanges(deal, seat)
    places = passing(deals, [where.holds, *demands_of(position)], rng)
    change = np.abs(_POINTS[given] - _POINTS[taken]) + rng.random(len(given))
    own_call = answers(position, to_batch([deal])[seat])[0]
    groups = [
        answer
        for answer in answers(position, deals[seat].take(places, axis=1))
        if answer.call is not own_call.call and not (answer.fallback or own_call.fallback)
    ]
    for index in rng.permutation(len(groups)):
        call = groups[index].call
        nearest = sorted(places[groups[index].places].tolist(), key=change.__getitem__)
        for place in nearest[:_EXCHANGES_TRIED]:
            (other,) = to_deals(deals[:, :, [place]])
            old, new = card_words(given[place]), card_words(taken[place])
            here = _contrast(position, deal[seat], call, f"the {new} for the {old}")
            there = _contrast(position, other[seat], own_call.call, f"the {old} for the {new}")
            if here and there:
                return NearMiss(other, (here, there))
    return None


def _contrast(position: Position, hand: Hand, other_call: Call, exchange: str) -> Contrast | None:
    """None if the other hand's call would do for this one too."""
    is_as_good = other_call in choose(position, hand).accepted
    return None if is_as_good else Contrast(position, exchange, other_call)


def _exchanges(deal: Deal, seat: Seat) -> tuple[Batch, Ints, Ints]:
    """Every deal in which the seat has exchanged a card, with the cards given and taken."""
    original = to_batch([deal])
    owners = (original >> np.arange(13, dtype=np.uint16) & 1).reshape(4, 52).argmax(axis=0)
    given, taken = np.nonzero((owners == seat)[:, None] & (owners != seat))
    deals = np.repeat(original, len(given), axis=2)
    for cards in (given, taken):
        for holder in (seat, owners[taken]):
            deals[holder, cards // 13, np.arange(len(given))] ^= (1 << cards % 13).astype(np.uint16)
    return deals, given, taken
