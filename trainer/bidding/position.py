"""A point in an auction, with all that the calls so far have meant. No hand is involved."""

from __future__ import annotations

from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from functools import lru_cache

from trainer.bidding.claims import Claims
from trainer.bidding.options import Option, passed_over
from trainer.bidding.view import Record, Side, View
from trainer.bridge import PASS, Auction, Call, Seat, Strain, Vulnerability
from trainer.hands.sketch import Sketch
from trainer.language import SILENT, Forcing, System
from trainer.language.model import Bound
from trainer.language.terms import one_copy
from trainer.support.lazy import cached_property

_KEPT_POSITIONS = 300
_LONG_AUCTION = 24


@dataclass(frozen=True, eq=False)
class Step:
    """A call that was made, or might be, as everybody at the table reads it."""

    before: Position
    call: Call
    options: tuple[Option, ...]
    """Its meanings, best first; none if the system does not define it."""
    forcing: Forcing

    @property
    def seat(self) -> Seat:
        return self.before.turn

    @property
    def index(self) -> int:
        return len(self.before.auction)

    @property
    def artificial(self) -> bool:
        return any(option.artificial for option in self.options)


class Position:
    """Immutable. Begin with `start` and go on with `after`; recent positions are shared."""

    def __init__(
        self,
        auction: Auction,
        vulnerability: Vulnerability,
        records: tuple[Record, ...],
        sides: tuple[Side, ...],
        steps: tuple[Step, ...],
    ) -> None:
        self.auction = auction
        self.vulnerability = vulnerability
        self.turn = auction.turn
        self.steps = steps
        self._records = records
        self._sides = sides

    @staticmethod
    @lru_cache(64)
    def start(
        north_south: System,
        east_west: System | None = None,
        dealer: Seat = Seat.NORTH,
        vulnerability: Vulnerability = Vulnerability.NONE,
    ) -> Position:
        systems = (north_south, east_west or north_south) * 2
        records = tuple(
            Record(system, vulnerability.covers(seat), Sketch(system.grid))
            for seat, system in zip(Seat, systems, strict=True)
        )
        return Position(Auction(dealer), vulnerability, records, (Side(), Side()), ())

    @classmethod
    def of(cls, auction: Auction, system: System, vulnerability: Vulnerability) -> Position:
        """After an auction in which both sides play one system."""
        return cls.start(system, None, auction.dealer, vulnerability).following(auction.calls)

    def after(self, call: Call) -> Position:
        """Raises `IllegalCallError`."""
        return _after(self, call)

    def following(self, calls: Iterable[Call]) -> Position:
        position = self
        for call in calls:
            position = position.after(call)
        return position

    def barring(self, seat: Seat) -> Position:
        """This position, with one seat bound to pass from now on. Such a pass shows nothing."""
        records = list(self._records)
        records[seat] = replace(records[seat], barred=True)
        return Position(self.auction, self.vulnerability, tuple(records), self._sides, self.steps)

    def is_barred(self, seat: Seat) -> bool:
        return self._records[seat].barred

    @property
    def previous(self) -> Position | None:
        return self.steps[-1].before if self.steps else None

    def system_of(self, seat: Seat) -> System:
        return self._records[seat].system

    @property
    def system(self) -> System:
        """The system of the player whose turn it is."""
        return self._records[self.turn].system

    def promised(self, seat: Seat) -> Sketch:
        return self._records[seat].promised

    @cached_property
    def view(self) -> View:
        turn = self.turn
        return View(
            self.auction, self._records[turn:] + self._records[:turn], self._sides[turn % 2]
        )

    @property
    def forced(self) -> bool:
        """Whether partner's call was forcing and the opponents have not lifted the force."""
        return self.view.forced

    @cached_property
    def options(self) -> tuple[Option, ...]:
        """Every call that the system defines here, with each of its meanings, best first."""
        if self.is_barred(self.turn):
            return Claims(self.view, SILENT.points).options([SILENT.always])
        return self._claimed(contested=True)

    @cached_property
    def offers(self) -> tuple[Option, ...]:
        """The options, with those that lost their call to another or are passes of a force."""
        return self._claimed(contested=False)

    @property
    def contexts(self) -> tuple[Bound, ...]:
        """What partner's last call opened: the layer between ``always`` and ``otherwise``."""
        system, partner = self.system, self.view.players[2]
        contexts = partner.continuation or (() if partner.actions else system.start)
        return contexts if contexts or system.otherwise else system.recovery

    def _claimed(self, *, contested: bool) -> tuple[Option, ...]:
        system = self.system
        claims = Claims(self.view, system.points, contested=contested)
        return claims.options((system.always, self.contexts, system.otherwise))

    @cached_property
    def last_resorts(self) -> tuple[Option, ...]:
        """What a robot tries when no option fits. Partner does not read a call by these."""
        return Claims(self.view, self.system.points).options([self.system.last_resort])

    def meanings(self, call: Call) -> tuple[Option, ...]:
        """The meanings that partner will give a call, leaving out any that the past rules out."""
        options = [option for option in self.options if option.call is call]
        if len(options) > 1:
            options = [option for option in options if option.playable] or options
        if len(options) > 1:
            promised = self.promised(self.turn)
            grid, live = promised.grid, []
            for option in options:
                if grid.narrowed(promised.bits, option.meaning) & grid.blocks[0]:
                    live.append(option)
            options = live or options
        return tuple(options)

    def trying(self, call: Call, excused: Collection[Option] = ()) -> Position:
        """As `after`, but not shared: a simulation's many auctions would crowd out the table's.

        The call does not deny the `excused` options.
        """
        self.auction.after(call)
        return self._made(call, self.meanings(call), excused)

    def passed_blindly(self) -> Position:
        """After a pass that shows nothing, which spares working out the calls passed over."""
        return self._made(PASS, (), ())

    def _made(
        self, call: Call, options: tuple[Option, ...], excused: Collection[Option]
    ) -> Position:
        auction, seat = self.auction.after(call), self.turn
        side, forcing = _side_after(self, self._sides[seat.side], call, options)
        step = Step(self, call, options, forcing)
        record = _record_after(self._records[seat], step, excused)
        if len(auction) > _LONG_AUCTION:
            for earlier in self._records:  # so that no chain of unfinished work grows deep
                _ = earlier.promised
        records = (*self._records[:seat], record, *self._records[seat + 1 :])
        sides = (self._sides[0], side) if seat.side else (side, self._sides[1])
        return Position(auction, self.vulnerability, records, sides, (*self.steps, step))

    def __repr__(self) -> str:
        return f"<Position '{self.auction}'>"


@lru_cache(_KEPT_POSITIONS)
def _after(position: Position, call: Call) -> Position:
    return position.trying(call)


def _agreed_registers(options: tuple[Option, ...]) -> dict[str, Strain | None]:
    """The registers on which all of a call's meanings agree."""
    first, *others = [option.registers for option in options] or [{}]
    return {k: v for k, v in first.items() if all(other.get(k) is v for other in others)}


def _side_after(
    position: Position, side: Side, call: Call, options: tuple[Option, ...]
) -> tuple[Side, Forcing]:
    """The partnership's state after a call, and how far that call forces partner."""
    forces = {option.forcing for option in options}
    game_force, limit = side.game_force or forces == {Forcing.GAME}, side.forcing_to
    if options:
        limit = options[0].forcing_to or limit
        if all(option.definition.ends_force for option in options):
            game_force, limit = False, None
    insists = bool(forces - {Forcing.NONE})
    artificial = any(option.artificial for option in options)
    if call.is_game and not artificial and (not insists or forces == {Forcing.GAME}):
        game_force = False
    if limit and call.is_bid and call.index >= limit.index:
        limit = None
    if call is PASS:  # passing their double of our part-score does not end a force
        bidder = position.auction.last_bidder
        lasts = bidder is position.turn.partner and position.auction.doubled == 1
    else:
        lasts = call.is_bid
    if game_force and (lasts or insists):
        forcing = Forcing.ROUND if call.is_game and Forcing.GAME not in forces else Forcing.GAME
        if call.is_game and not insists:
            forcing = Forcing.NONE
    else:
        forcing = Forcing.ROUND if insists or (limit and lasts) else Forcing.NONE
    trump = _agreed_registers(options).get("trump", side.trump)
    return Side(trump, game_force, limit), forcing


def _record_after(record: Record, step: Step, excused: Collection[Option]) -> Record:
    position, call, options, system = step.before, step.call, step.options, record.system

    def promise() -> Sketch:
        ranked = position.options if system.denials and options else ()
        ranked = tuple(each for each in ranked if each not in excused) if excused else ranked
        return record.promised.after(
            (option.meaning, [denied for _, denied in passed_over(option, ranked)])
            for option in options
        )

    tags = one_copy(frozenset[str]().union(*(option.tags for option in options)))
    contexts = [bound for option in options for bound in option.continuation]
    nobody_has_bid = position.auction.last_bid is None
    new = replace(
        record,
        promise=promise,
        call=call,
        jumped=(call.index - position.view.floor) // 5 if call.is_bid else 0,
        turns=record.turns + 1,
        actions=record.actions + (call is not PASS),
        passed=record.passed or (nobody_has_bid and call is PASS),
        forcing=step.forcing is not Forcing.NONE,
        artificial=step.artificial,
        tags=tags,
        all_tags=one_copy(record.all_tags | tags),
        registers=record.registers | _agreed_registers(options),
        continuation=tuple(contexts) if options and not record.barred else system.recovery,
        _by_length=None,
    )
    if call.is_bid:
        new.first_bid, new.last_bid = record.first_bid or call, call
        new.bids += 1
        new.opened = record.opened or nobody_has_bid
    if call.suit is not None and not step.artificial:
        shown = [call.suit]
    elif call is not PASS and (step.artificial or not call.is_bid):
        shown = [suit for suit in new.long_suits() if suit not in record.suits]
    else:
        shown = []
    if shown:
        new.suit, new.suits = shown[0], tuple(dict.fromkeys((*record.suits, *shown)))
    return new
