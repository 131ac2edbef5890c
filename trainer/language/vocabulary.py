"""The built-in names and functions: facts about the hand, the call and the auction."""

from collections.abc import Callable
from functools import cache, reduce
from operator import attrgetter
from typing import Any

from trainer.bridge import BIDS, DOUBLE, MAJORS, MINORS, PASS, REDOUBLE, SUITS, Call, Strain
from trainer.hands import arithmetic
from trainer.hands.arithmetic import Amount
from trainer.hands.quantities import HCP, PLACE_NAMES, PLACES, SUIT_HCP, cards_held
from trainer.language.situation import Situation
from trainer.language.terms import (
    CALL,
    POINTS,
    SITUATION,
    Kind,
    Term,
    applied,
    constant,
    real_suit,
    variable,
)

_NOW = variable(SITUATION, Kind.CONTEXT)
_THIS_CALL = variable(CALL, Kind.CALL)


def _of_auction(kind: Kind, read: Callable[[Situation], Any]) -> Term:
    return applied(kind, read, _NOW)


def _of_call(kind: Kind, read: Callable[[Situation, Call], Any]) -> Term:
    return applied(kind, read, _NOW, _THIS_CALL)


def _relation(levels: int, direction: int | None) -> Term:
    """This bid is so many levels above the last, in a higher (1), lower (-1) or equal strain."""

    def holds(now: Situation, call: Call) -> bool:
        last = now.last_bid
        if last is None or not call.is_bid or call.level - last.level != levels:
            return False
        rise = call.index % 5 - last.index % 5
        return direction is None or direction == (rise > 0) - (rise < 0)

    return _of_call(Kind.TRUTH, holds)


def bid_at(index: float) -> Call | None:
    return BIDS[int(index)] if 0 <= index < len(BIDS) else None


def bid_of(level: float, strain: Strain | None) -> Call | None:
    return None if strain is None else bid_at((level - 1) * 5 + strain)


def cheapest(now: Situation, strain: Strain | None) -> Call | None:
    return None if strain is None else bid_at(now.floor + (strain - now.floor) % 5)


def other_suit(suit: Strain | None) -> Strain | None:
    """The other major, or the other minor."""
    return None if suit is None or suit is Strain.NOTRUMP else SUITS[suit ^ 1]


def _opening(now: Situation) -> tuple[int, Call | None]:
    bids = ((seat, call) for seat, call in enumerate(now.auction.calls, 1) if call.is_bid)
    return next(bids, (0, None))


def _holds_contract(now: Situation, side: int) -> bool:
    bidder = now.auction.last_bidder
    return bidder is not None and (bidder - now.auction.turn) % 2 == side


def _in_passing_seat(now: Situation) -> bool:
    return now.last_bid is not None and now.auction.calls[-2:] == (PASS, PASS)


NAMES: dict[str, Term] = {
    **{strain.letter: constant(Kind.SUIT, strain) for strain in Strain},
    **{suit.word: constant(Kind.SUIT, suit) for suit in SUITS},
    "NT": constant(Kind.SUIT, Strain.NOTRUMP),
    "suits": constant(Kind.SUITS, SUITS),
    "majors": constant(Kind.SUITS, MAJORS),
    "minors": constant(Kind.SUITS, MINORS),
    **{call.text: constant(Kind.CALL, call) for call in (PASS, DOUBLE, REDOUBLE)},
    "true": constant(Kind.TRUTH, True),
    "false": constant(Kind.TRUTH, False),
    # The hand
    "hcp": constant(Kind.NUMBER, HCP, on_hand=True),
    "HCP": constant(Kind.NUMBER, HCP, on_hand=True),
    "points": variable(POINTS, Kind.NUMBER, on_hand=True),
    **{
        name: constant(Kind.NUMBER, length, on_hand=True)
        for name, length in zip(PLACE_NAMES, PLACES, strict=True)
    },
    # The call that is being defined
    "call": _THIS_CALL,
    "bid": applied(Kind.SUIT, attrgetter("strain"), _THIS_CALL),
    "level": applied(Kind.NUMBER, attrgetter("level"), _THIS_CALL),
    "jump": _of_call(Kind.NUMBER, lambda now, c: (c.index - now.floor) // 5 if c.level else 0),
    "steps": _of_call(Kind.NUMBER, lambda now, c: c.index - now.floor + 1 if c.level else 0),
    "same-level": _relation(0, None),
    "up-one-lower": _relation(1, -1),
    "up-one-same": _relation(1, 0),
    "jump-higher": _relation(1, 1),
    "jump-lower": _relation(2, -1),
    # The auction
    "last-bid": _of_auction(Kind.CALL, attrgetter("last_bid")),
    "opening-bid": _of_auction(Kind.CALL, lambda now: _opening(now)[1]),
    "opening-seat": _of_auction(Kind.NUMBER, lambda now: _opening(now)[0]),
    "seat": _of_auction(Kind.NUMBER, lambda now: len(now.auction.calls) % 4 + 1),
    "trump": _of_auction(Kind.SUIT, attrgetter("trump")),
    "ours": _of_auction(Kind.SUITS, attrgetter("ours")),
    "theirs": _of_auction(Kind.SUITS, attrgetter("theirs")),
    "unbid": _of_auction(
        Kind.SUITS, lambda now: tuple(s for s in SUITS if s not in now.ours and s not in now.theirs)
    ),
    "forced": _of_auction(Kind.TRUTH, attrgetter("forced")),
    "game-force": _of_auction(Kind.TRUTH, attrgetter("game_force")),
    "our-contract": _of_auction(Kind.TRUTH, lambda now: _holds_contract(now, 0)),
    "their-contract": _of_auction(Kind.TRUTH, lambda now: _holds_contract(now, 1)),
    "doubled": _of_auction(Kind.TRUTH, lambda now: now.auction.doubled == 1),
    "redoubled": _of_auction(Kind.TRUTH, lambda now: now.auction.doubled == 2),
    "balancing": _of_auction(Kind.TRUTH, _in_passing_seat),
    "vulnerable": _of_auction(Kind.TRUTH, lambda now: now.players[0].vulnerable),
    "favourable": _of_auction(
        Kind.TRUTH, lambda now: now.players[0].vulnerable < now.players[1].vulnerable
    ),
    "unfavourable": _of_auction(
        Kind.TRUTH, lambda now: now.players[0].vulnerable > now.players[1].vulnerable
    ),
}


def total(amounts: list[Amount]) -> Amount:
    return reduce(arithmetic.add, amounts) if amounts else 0


def suit_words(suits: tuple[Strain, ...]) -> str:
    return " and ".join(suit.word for suit in suits)


@cache
def _honours(card: str, label: str, suits: tuple[Strain, ...]) -> Amount:
    held = [cards_held(real_suit(suit), card) for suit in suits]
    if len(held) == 1:
        return held[0]
    where = "" if len(set(suits)) == 4 else f" in {suit_words(suits)}"
    return arithmetic.labelled(total([*held]), label + where)


@cache
def _points_in(suits: tuple[Strain, ...]) -> Amount:
    points = total([SUIT_HCP[real_suit(suit)] for suit in suits])
    return points if len(suits) == 1 else arithmetic.labelled(points, f"HCP in {suit_words(suits)}")


def _counter(card: str, label: str) -> Callable[[tuple[Strain, ...]], Amount]:
    return lambda suits: _honours(card, label, suits)


SUIT_MEASURES: dict[str, Callable[[tuple[Strain, ...]], Amount]] = {
    "hcp": _points_in,
    **{
        name: _counter(card, name)
        for card, name in zip("AKQJT9", "aces kings queens jacks tens nines".split(), strict=True)  # noqa: SIM905
    },
}
"""Measures of one suit or several; with no brackets, of the whole hand."""

Signature = tuple[tuple[Kind | None, ...], Kind, Callable[..., Any]]
"""The kinds of the arguments (None is the situation, which is not written), of the result, and the
function."""

FUNCTIONS: dict[str, Signature] = {
    "level": ((Kind.CALL,), Kind.NUMBER, lambda call: call.level if call else 0),
    "strain": ((Kind.CALL,), Kind.SUIT, lambda call: call.strain if call else None),
    "is-game": ((Kind.CALL,), Kind.TRUTH, lambda call: call is not None and call.is_game),
    "bid-of": ((Kind.NUMBER, Kind.SUIT), Kind.CALL, bid_of),
    "game": ((Kind.SUIT,), Kind.CALL, lambda s: None if s is None else bid_of(s.game_level, s)),
    "cheapest": ((None, Kind.SUIT), Kind.CALL, cheapest),
    "rank": ((Kind.SUIT,), Kind.NUMBER, lambda strain: 0 if strain is None else strain + 1),
    "other": ((Kind.SUIT,), Kind.SUIT, other_suit),
    "known": ((Kind.SUIT,), Kind.TRUTH, lambda strain: strain in SUITS),
    "size": ((Kind.SUITS,), Kind.NUMBER, len),
    "first": ((Kind.SUITS,), Kind.SUIT, lambda suits: suits[0] if suits else None),
    "rest": ((Kind.SUITS,), Kind.SUITS, lambda suits: suits[1:]),
    "item": (
        (Kind.SUITS, Kind.NUMBER),
        Kind.SUIT,
        lambda suits, place: suits[int(place) - 1] if 1 <= place <= len(suits) else None,
    ),
}


def with_situation(kinds: tuple[Kind | None, ...], arguments: list[Term]) -> list[Term]:
    return [_NOW, *arguments] if kinds[0] is None else arguments
