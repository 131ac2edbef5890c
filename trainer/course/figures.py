"""Filling in the braces on a page, such as ``{range: 1NT}``, from the system."""

import math
import re

from trainer.bidding import Option, Position
from trainer.bridge import Auction
from trainer.coach.portraits import portrait
from trainer.coach.readings import Reading
from trainer.coach.strength import Strength, span, strength_of
from trainer.course.markup import auction_for_south
from trainer.hands.quantities import HCP, LENGTHS
from trainer.hands.wording import number
from trainer.language import System
from trainer.language.headings import with_symbols
from trainer.support.errors import InputError, quoted, suggestion

_BRACES = re.compile(r"\{([^{}]{1,200})\}")
_SUM = re.compile(r"(\d{1,2}) ?([-+]) ?(.*)")
_ENDS = ("min", "max", "min hcp", "max hcp")
_KINDS = ("strength", "range", "hcp", "length", "shows", "name", "game", "system", *_ENDS)
_NUMBER_WORDS = "no one two three four five six seven eight nine ten eleven twelve thirteen"
_FREAKS = 0.002
_MOST_FIGURES = 150

Meant = tuple[Position, tuple[Option, ...]]
"""A call's meanings, after the position in which it is made."""


def position_after(system: System, auction: Auction) -> Position:
    return Position.start(system, None, auction.dealer).following(auction.calls)


class Figures:
    """For one page."""

    def __init__(self, system: System) -> None:
        self._system = system
        self._count = 0

    def filled(self, text: str, own: Meant | None = None) -> str:
        """Braces that name no auction are about `own`. Raises `InputError`."""
        return with_symbols(_BRACES.sub(lambda found: self._figure(found[1], own), text))

    def _figure(self, text: str, own: Meant | None) -> str:
        self._count += 1
        if self._count > _MOST_FIGURES:
            raise InputError(f"A page may have at most {_MOST_FIGURES} figures in braces.")
        kind, _, calls = (part.strip() for part in text.lower().partition(":"))
        total = _SUM.fullmatch(kind)
        kind = total[3] if total else kind
        if kind not in (kinds := _ENDS if total else _KINDS):
            hint = suggestion(kind, kinds) or f"Use one of {', '.join(kinds)}."
            raise InputError(f"A page cannot fill in {quoted(text)}. {hint}")
        if kind == "system":
            return self._system.title
        if kind == "game":
            if self._system.game_values is None:
                raise InputError(f"{self._system.title} does not say how many points make game.")
            return number(self._system.game_values)
        if not (meant := self._meant(calls) if calls else own):
            raise InputError(f"Say which call {quoted(text)} is about, as in {{{kind}: 1NT}}.")
        if kind not in _ENDS:
            return _words(kind, meant)
        strength = _hcp(meant) if kind.endswith("hcp") else _strength(meant)
        end = strength.low if kind.startswith("min") else strength.high
        if end == math.inf:
            raise InputError(f"{quoted(text)} has no value: that call has no upper limit.")
        if total:
            end = int(total[1]) + (end if total[2] == "+" else -end)
        return number(end)

    def _meant(self, calls: str) -> Meant:
        steps = position_after(self._system, auction_for_south(calls)).steps
        if not steps or not steps[-1].options:
            raise InputError(f"{self._system.title} does not define {quoted(calls.upper())}.")
        return steps[-1].before, steps[-1].options


def _words(kind: str, meant: Meant) -> str:
    first = meant[1][0]
    if kind == "name":
        return first.name
    if kind == "shows":
        return str(portrait(*meant))
    if kind == "length":
        suit = first.registers.get("trump") if first.artificial else first.call.suit
        if suit is None or suit not in range(len(LENGTHS)):
            raise InputError(f"{first.call.symbol} names no suit, so it shows no length.")
        return _NUMBER_WORDS.split()[Reading(*meant).after.lengths(suit, _FREAKS)[0]]
    strength = _hcp(meant) if kind == "hcp" else _strength(meant)
    figures = span(strength.low, strength.high)
    return f"{figures} {strength.measure.label}" if kind == "strength" else figures


def _strength(meant: Meant) -> Strength:
    """As the call's summary gives it."""
    first = meant[1][0]
    return strength_of(Reading(*meant), None if first.artificial else first.call.suit) or _hcp(
        meant
    )


def _hcp(meant: Meant) -> Strength:
    reading = Reading(*meant)
    if not reading.is_possible:
        raise InputError(f"No hand can bid {meant[1][0].call.symbol} there.")
    low, high = reading.after.values(HCP, _FREAKS)
    is_unlimited = high >= max(22, reading.before.values(HCP, _FREAKS)[1])
    return Strength(HCP, low, math.inf if is_unlimited else high)
