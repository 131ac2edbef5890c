"""The auction as one player sees it: each seat's record, and the state of our side."""

from __future__ import annotations

import copy
from collections.abc import Callable
from dataclasses import dataclass, field

from trainer.bridge import BIDS, PASS, SUITS, Auction, Call, Strain
from trainer.hands.conditions import Condition
from trainer.hands.quantities import LENGTHS
from trainer.hands.sketch import Sketch
from trainer.language import System
from trainer.language.model import Bound

SUIT_LENGTH = 4
"""A suit counts as shown from this many cards."""
_ORDINALS = {"first": 0, "second": 1, "third": 2, "fourth": 3}


@dataclass(eq=False, slots=True)
class Record:
    """One seat's part in the auction so far: the language's `Player`. Never changed once made."""

    system: System
    vulnerable: bool
    promise: Callable[[], Sketch] | Sketch
    """Worked out when it is first asked for, which for most passes is never."""
    call: Call | None = None
    first_bid: Call | None = None
    last_bid: Call | None = None
    suit: Strain | None = None
    suits: tuple[Strain, ...] = ()
    jumped: int = 0
    turns: int = 0
    bids: int = 0
    actions: int = 0
    opened: bool = False
    passed: bool = False
    forcing: bool = False
    artificial: bool = False
    tags: frozenset[str] = frozenset()
    all_tags: frozenset[str] = frozenset()
    registers: dict[str, Strain | None] = field(default_factory=dict)
    continuation: tuple[Bound, ...] = ()
    """The contexts that this seat's last call opened for partner."""
    barred: bool = False
    """Whether a ruling binds this seat to pass."""
    _by_length: list[Strain] | None = None

    @property
    def promised(self) -> Sketch:
        promise = self.promise
        if not isinstance(promise, Sketch):
            promise = self.promise = promise()
        return promise

    def long_suits(self) -> list[Strain]:
        """The suits promised, longest first and otherwise in the order shown."""
        if self._by_length is None:
            lengths = {s: self.promised.bounds(LENGTHS[s])[0] for s in (*self.suits, *SUITS[::-1])}
            shown = [suit for suit, length in lengths.items() if length >= SUIT_LENGTH]
            self._by_length = sorted(shown, key=lambda suit: -lengths[suit])
        return self._by_length

    def register(self, name: str) -> Strain | None:
        if name in self.registers or name not in _ORDINALS or not self.actions:
            return self.registers.get(name)
        suits = self.long_suits() if self.system.registers_by_length else self.suits
        return suits[_ORDINALS[name]] if _ORDINALS[name] < len(suits) else None


@dataclass(frozen=True, slots=True)
class Side:
    """What a partnership has settled."""

    trump: Strain | None = None
    game_force: bool = False
    forcing_to: Call | None = None


class View:
    """The language's `Situation`."""

    def __init__(self, auction: Auction, players: tuple[Record, ...], side: Side) -> None:
        self.auction = auction
        self.players = players
        self.last_bid = auction.last_bid
        self.floor = self.last_bid.index + 1 if self.last_bid else 0
        self.trump = side.trump
        self.game_force = side.game_force
        me, lho, partner, rho = players
        self.ours = tuple(dict.fromkeys(me.suits + partner.suits))
        self.theirs = tuple(dict.fromkeys(lho.suits + rho.suits))
        can_bid = self.floor < len(BIDS) and not me.barred
        self.forced = partner.forcing and auction.calls[-1] is PASS and can_bid

    def assuming(self, condition: Condition) -> View:
        """This view, as if the caller had already promised something more."""
        view, me = copy.copy(self), copy.copy(self.players[0])
        me.promise, me._by_length = me.promised.after([(condition, ())]), None
        view.players = (me, *self.players[1:])
        return view
