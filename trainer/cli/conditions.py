"""The conditions on boards that ``deal`` and ``partner start`` take, and the boards that meet them.

The systems and the script language are imported only when they are asked for.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import reduce
from operator import and_
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from trainer.bridge import Auction, Board, Seat, Vulnerability
from trainer.cli import shared
from trainer.dealing.batches import Batch, to_batch, to_deals
from trainer.dealing.modes import Mode
from trainer.dealing.odds import Odds
from trainer.dealing.orders import Order
from trainer.dealing.search import Search
from trainer.support.errors import InputError
from trainer.support.progress import Progress

if TYPE_CHECKING:
    from trainer.bidding import Position
    from trainer.formats.dealer import Script
    from trainer.language import Definition

DEFAULT_COUNT = 40  # as in `dealer`
MOST_DRILL_BOARDS = 10_000

Boards = Iterator[tuple[Batch, str]]
"""Deals, with the note that goes with each of them."""


conditions = shared.options(
    click.option("--auction", help="Four robots would start with exactly these calls."),
    click.option(
        "--definition",
        "names",
        metavar="NAME",
        multiple=True,
        help="This definition, by name or id, comes up for the seat. Repeat it for any of several.",
    ),
    click.option("--where", multiple=True, help="A condition in the dealer script language."),
    click.option("--script", type=click.Path(path_type=Path), help="A dealer script."),
    click.option("--seed", type=int, help="The same seed deals the same boards again."),
    click.option("--seat", metavar="SEAT", help="The student. [default: S, or whoever is to call]"),
    click.option(
        "--mode", default="natural", metavar="MODE", help="natural, varied, spread or near-misses."
    ),
    shared.system_option,
    shared.opponents_option,
    shared.dealer_option,
    shared.vul_option,
)
"""The options of a `Job`, but for its count."""


@dataclass
class Job:
    options: dict[str, Any]
    where: Order
    count: int
    seed: int | None
    given_dealer: Seat | None
    given_vulnerability: Vulnerability | None
    seat: Seat | None
    mode: Mode
    title: str
    remarks: list[str] = field(default_factory=list)
    names_dealer: bool = False

    @classmethod
    def of(cls, options: dict[str, Any], default_count: int = DEFAULT_COUNT) -> Job:
        """An option overrides what a script says."""
        scripts = list(_scripts(options["where"], options["script"]))

        def setting(given: Any, name: str, default: Any) -> Any:
            values = (given, *(getattr(script, name) for script in scripts))
            return next((value for value in values if value is not None), default)

        def parsed(kind: type[Seat | Vulnerability], name: str) -> Any:
            return None if options[name] is None else kind.parse(options[name])

        return cls(
            options,
            reduce(and_, [script.order for script in scripts] or [Order()]),
            setting(options["count"], "produce", default_count),
            setting(options["seed"], "seed", None),
            setting(parsed(Seat, "dealer"), "dealer", None),
            setting(parsed(Vulnerability, "vul"), "vulnerability", None),
            parsed(Seat, "seat"),
            Mode.parse(options["mode"]),
            next((script.title for script in scripts if script.title), ""),
            [f"Warning: {warning}" for script in scripts for warning in script.warnings],
            setting(options["dealer"], "dealer", None) is not None,
        )

    @property
    def dealer(self) -> Seat:
        return self.given_dealer or Seat.NORTH

    @property
    def vulnerability(self) -> Vulnerability:
        return self.given_vulnerability or Vulnerability.NONE

    @property
    def _needs_a_system(self) -> bool:
        return self.options["auction"] is not None or bool(self.options["names"])

    @property
    def has_a_dealer(self) -> bool:
        """Whether it matters who deals these boards."""
        return self.names_dealer or self._needs_a_system

    def check_systems(self) -> None:
        """A system that is named must exist, even if these boards do not need it."""
        if self.options["system"] or self.options["opponents"]:
            self._position()

    def _position(self) -> Position:
        from trainer.cli.bidding import start_of

        start = start_of(
            {**self.options, "dealer": self.dealer.letter, "vul": self.vulnerability.value}
        )
        return start.following(Auction.parse(self.options["auction"] or "").calls)

    def _definitions(self, position: Position) -> tuple[list[Definition], Seat]:
        from trainer.dealing.definitions import find_definitions, seat_for

        system = position.system_of(Seat.SOUTH if self.seat is None else self.seat)
        found = [it for name in self.options["names"] for it in find_definitions(system, name)]
        seat = seat_for(position, found) if self.seat is None else self.seat
        if self.seat is None and seat is not Seat.SOUTH:
            self.remarks.append(f"After this auction the definition is for {seat.word}.")
        return found, seat

    def boards(self, progress: Progress) -> Boards:
        if self.mode is not Mode.NATURAL:
            return self._drill(progress)
        if self.options["names"]:
            return self._for_definitions(progress)
        if self._needs_a_system:
            return self._for_auction(progress)
        return ((it, "") for it in Search(self.where, self.seed).batches(self.count, progress))

    def numbered_boards(self, progress: Progress) -> list[Board]:
        """Dealer and vulnerability go round, unless they are given or the bidding rests on them."""
        deals = [deal for batch, _ in self.boards(progress) for deal in to_deals(batch)]
        if self._needs_a_system:
            return [Board(deal, self.dealer, self.vulnerability) for deal in deals]
        return [
            Board(
                deal,
                Seat.dealer_of_board(number) if self.given_dealer is None else self.given_dealer,
                self.given_vulnerability or Vulnerability.of_board(number),
            )
            for number, deal in enumerate(deals, 1)
        ]

    def odds(self, progress: Progress) -> Odds:
        if self.options["names"]:
            from trainer.dealing.definitions import DefinitionSearch

            position = self._position()
            search = DefinitionSearch(
                [position], *self._definitions(position), self.where, self.seed
            )
            odds = search.estimated_odds(progress)
            self.remarks.append(search.note)
            return odds
        if self._needs_a_system:
            from trainer.dealing.auctions import auction_odds

            return auction_odds(self._position(), self.where, seed=self.seed, progress=progress)
        return Search(self.where, self.seed).odds(progress)

    def _for_auction(self, progress: Progress) -> Boards:
        from trainer.dealing.auctions import auction_odds, order_for_auction

        position = self._position()
        search = Search(order_for_auction(position) & self.where, self.seed)
        yield from ((batch, "") for batch in search.batches(self.count, progress))
        self._remark(auction_odds(position, self.where, search=search))

    def _for_definitions(self, progress: Progress) -> Boards:
        from trainer.dealing.definitions import DefinitionSearch

        position = self._position()
        search = DefinitionSearch([position], *self._definitions(position), self.where, self.seed)
        yield from ((batch, "") for batch, _ in search.batches(self.count, progress))
        self._remark(search.odds, search.note)

    def _drill(self, progress: Progress) -> Boards:
        if not self._needs_a_system:
            raise InputError(f"--mode {self.mode.value} needs an --auction or a --definition.")
        if self.count > MOST_DRILL_BOARDS:
            raise InputError(
                f"--mode {self.mode.value} deals at most {MOST_DRILL_BOARDS:,} boards."
            )
        from trainer.dealing.boards import boards_for_auction, boards_for_definitions

        position = self._position()
        common: dict[str, Any] = {
            "mode": self.mode,
            "where": self.where,
            "seed": self.seed,
            "progress": progress,
        }
        if self.options["names"]:
            definitions, seat = self._definitions(position)
            systems = position.system_of(Seat.NORTH), position.system_of(Seat.EAST)
            common |= {"vulnerability": self.vulnerability, "opening": position.auction}
            dealt = boards_for_definitions(*systems, definitions, self.count, seat, **common)
        else:
            dealt = boards_for_auction(position, self.count, seat=self.seat, **common)
        from trainer.coach.why_not import contrast_note

        yield from ((to_batch([each.board.deal]), contrast_note(each)) for each in dealt.boards)
        self._remark(dealt.odds, dealt.note)

    def _remark(self, odds: Odds | None, note: str = "") -> None:
        self.remarks += [f"Odds: {odds_in_words(odds)}." if odds else "", note]


def _scripts(conditions: Iterable[str], path: Path | None) -> Iterator[Script]:
    if conditions or path:
        from trainer.formats.dealer import parse_script, read_script

        yield from (parse_script(text, "--where") for text in conditions)
        if path:
            yield read_script(path)


def odds_in_words(odds: Odds) -> str:
    return f"{odds} ({'exact' if odds.exact else 'an estimate'})"
