"""Boards as files give them, whatever the format."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from trainer.bridge import PASS, Auction, Board, Deal, Hand, Seat, Vulnerability
from trainer.support.errors import InputError

BOARD_LIMIT = 250_000
FAULT_LIMIT = 20_000
WARNING_LIMIT = 250_000
PART_LIMIT = 100_000
"""Tags, comments and lines for one board."""
TEXT_LIMIT = 2_000_000
"""Characters from one deal to the next."""
NAME_LIMIT = 200
"""Characters that are kept of a player's name, which one line may give to every board."""
_PREFERRED_SEATS = (Seat.SOUTH, Seat.NORTH, Seat.WEST, Seat.EAST)


@dataclass(frozen=True, slots=True)
class Cue:
    """A lesson's directive, such as ``[show NS]``, and the place that it had in the text."""

    name: str
    """In lower case."""
    value: str = ""
    call: int | None = None
    """The index of the call in whose note it stood; None for the commentary."""
    place: int = 0
    """How many characters of that text came before it."""


@dataclass(frozen=True, slots=True)
class Match:
    """The team match in which a board was played."""

    event: str = ""
    home: str = ""
    """The team that sits North-South in the open room."""
    visitors: str = ""
    room: str = ""
    """``open``, ``closed`` or nothing."""


@dataclass(frozen=True, slots=True)
class Record:
    """One board at one table. Its text is plain: the format's markup has been taken out."""

    hands: tuple[Hand | None, ...]
    """North first; None where the file gives no hand. A lone missing hand is filled in."""
    auction: Auction
    """Perhaps empty or unfinished; it always knows the dealer."""
    vulnerability: Vulnerability = Vulnerability.NONE
    notes: Mapping[int, str] = field(default_factory=dict)
    """By the index of the call."""
    alerts: frozenset[int] = frozenset()
    commentary: str = ""
    label: str = ""
    """The board's number as written, if any."""
    players: tuple[str, ...] = ("", "", "", "")
    """North first."""
    student: Seat | None = None
    """The seat that a lesson is meant for, if it says."""
    line: int = field(default=0, compare=False)
    poor: frozenset[int] = frozenset()
    """The calls that are marked as bad."""
    cues: tuple[Cue, ...] = ()
    match: Match | None = None
    blank: int | None = None
    """The index of the call for which a quiz has a blank. The auction has it if the file does."""

    @property
    def seat(self) -> Seat:
        """The lesson's own choice; or else South, unless another given hand has more to say."""
        if self.student is not None:
            return self.student
        auction = self.auction
        active = {auction.seat_of(i) for i, call in enumerate(auction.calls) if call is not PASS}
        given = [seat for seat in _PREFERRED_SEATS if self.hands[seat]]
        return next((seat for seat in given if seat in active), given[0])

    @property
    def board(self) -> Board | None:
        """None unless all four hands are known."""
        hands = tuple(hand for hand in self.hands if hand is not None)
        if len(hands) < 4:
            return None
        return Board(Deal(hands), self.auction.dealer, self.vulnerability)


@dataclass(frozen=True, slots=True)
class Fault:
    line: int
    reason: str

    def __str__(self) -> str:
        return f"line {self.line}: {self.reason}"


@dataclass
class Reading:
    """All that was found in one file."""

    records: list[Record] = field(default_factory=list)
    skipped: list[Fault] = field(default_factory=list)
    """Boards that could not be read."""
    warnings: list[Fault] = field(default_factory=list)
    """Boards that were kept without some part, such as an illegal auction."""
    title: str = ""
    introduction: str = ""

    def skip(self, line: int, reason: object) -> None:
        self.skipped.append(Fault(line, str(reason)))
        if len(self.skipped) > FAULT_LIMIT:
            raise InputError(
                f"More than {FAULT_LIMIT:,} boards cannot be read, the first at {self.skipped[0]}"
            )

    def warn(self, line: int, reason: str) -> None:
        if len(self.warnings) < WARNING_LIMIT:
            self.warnings.append(Fault(line, reason))
        elif len(self.warnings) == WARNING_LIMIT:
            self.warnings.append(Fault(line, "There are more warnings, which are not listed."))


def too_large(line: int) -> InputError:
    return InputError(
        f"The board near line {line} is too large: the limits are {PART_LIMIT:,} tags and lines, "
        f"and {TEXT_LIMIT:,} characters."
    )


def places_of(mark: re.Pattern[str], text: str) -> list[int]:
    """Where the mark of each board is; nowhere, unless the first is within a board's length.

    Raises `InputError` if there are too many, or too much text after one.
    """
    places: list[int] = []
    at = 0
    while found := mark.search(text, at, at + TEXT_LIMIT):
        places.append(found.start())
        at = found.end()
        if len(places) > BOARD_LIMIT:
            raise InputError(f"It has too many boards: the limit is {BOARD_LIMIT:,}.")
    if places and len(text) > at + TEXT_LIMIT:
        raise too_large(text.count("\n", 0, at) + 1)
    return places


def board_number(label: str) -> int | None:
    """The number in a label that is just a positive number."""
    is_number = label.isascii() and label.isdigit() and len(label) < 10
    return (int(label) or None) if is_number else None


def first_number(labels: Sequence[str]) -> int:
    """Where boards with these labels start, if they are numbered one after another; or else 1."""
    first = board_number(labels[0]) if labels else None
    if first and all(board_number(label) == at for at, label in enumerate(labels, first)):
        return first
    return 1
