"""Dealing the hands that a file leaves out."""

import random
import zlib

from trainer.bidding import Position, Step, choose
from trainer.bridge import PASS, SUITS, Board, Deal, Hand, Seat
from trainer.formats.records import Record
from trainer.hands import misses
from trainer.hands.classes import profile
from trainer.language import System

_TRIES = 800
_FRESH_START_EVERY = 200
_WORST_MISFIT = 30
_SUIT_TO_BID = 6


def completed(record: Record, system: System) -> Board:
    """The board, with the missing hands dealt so that they suit their calls as well as may be.

    The file's players need not have used this system, so there may be no deal on which the robots
    would make their calls. Cards are therefore swapped for as long as the fit gets no worse, and
    the best deal met is taken. The same record always gives the same board.
    """
    auction = record.auction
    start = Position.start(system, system, auction.dealer, record.vulnerability)
    steps = [s for s in start.following(auction.calls).steps if record.hands[s.seat] is None]
    rng = random.Random(zlib.crc32(" ".join(map(str, record.hands)).encode()))
    cards = _free_cards(record)
    tried: list[tuple[float, Deal]] = []
    least = 0.0
    for attempt in range(_TRIES):
        one, other = rng.sample(range(len(cards)), 2)
        cards[one], cards[other] = cards[other], cards[one]
        if attempt % _FRESH_START_EVERY == 0:
            rng.shuffle(cards)
            least = float("inf")
        deal = _dealt(record, cards)
        misfit = sum(_misfit(step, deal[step.seat]) for step in steps)
        if misfit > least:
            cards[one], cards[other] = cards[other], cards[one]
            continue
        tried.append((least := misfit, deal))
        if not misfit:
            break
    return Board(min(tried, key=lambda each: each[0])[1], auction.dealer, record.vulnerability)


def _free_cards(record: Record) -> list[int]:
    given = [hand for hand in record.hands if hand]
    return [
        13 * suit + rank
        for suit in SUITS
        for rank in range(13)
        if not any(hand.holdings[suit] >> rank & 1 for hand in given)
    ]


def _dealt(record: Record, cards: list[int]) -> Deal:
    piles = (cards[start : start + 13] for start in range(0, len(cards), 13))
    return Deal(tuple(record.hands[seat] or Hand.of_cards(next(piles)) for seat in Seat))


def _misfit(step: Step, hand: Hand) -> float:
    """0 if a robot would make the call; otherwise more, the further the hand is from it."""
    if choose(step.before, hand).call is step.call:
        return 0
    if step.options:
        held = profile(hand)
        distance = min(misses.miss(option.meaning, held).size for option in step.options)
    else:  # a bid that the system does not know is taken at its face value
        suit = step.call.suit
        return 0 if suit is None else 2 * max(0, _SUIT_TO_BID - hand.lengths[suit])
    return (0.5 if step.call is PASS else 1) + min(distance, _WORST_MISFIT)
