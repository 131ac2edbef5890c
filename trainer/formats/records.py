"""Boards as files give them, whatever the format."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from trainer.bridge import Auction, Board, Deal, Hand, Seat, Vulnerability
from trainer.bridge.cards import WHOLE_SUIT, check_distinct
from trainer.support.errors import InputError

BOARD_LIMIT = 250_000
FAULT_LIMIT = 20_000
PART_LIMIT = 100_000
"""Tags, comments and lines for one board."""
TEXT_LIMIT = 1_000_000
"""Characters in one of those."""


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
        self.warnings.append(Fault(line, reason))


def check_size(parts: int, characters: int, line: int) -> None:
    """Refuse a file in which one board has too many parts, or one part is too long."""
    if parts > PART_LIMIT or characters > TEXT_LIMIT:
        raise InputError(
            f"The board near line {line} is too large: the limits are {PART_LIMIT:,} tags and "
            f"lines, of {TEXT_LIMIT:,} characters each."
        )


def checked_hands(hands: Sequence[Hand | None]) -> tuple[Hand | None, ...]:
    """The hands, with the fourth worked out from three. Raises `InputError` if they are no deal."""
    given = [hand for hand in hands if hand is not None]
    if not given:
        raise InputError("The board has no cards.")
    check_distinct(given)
    if len(given) != 3:
        return tuple(hands)
    suits = zip(*(hand.holdings for hand in given), strict=True)
    fourth = Hand(tuple(WHOLE_SUIT - sum(held) for held in suits))
    return tuple(hand or fourth for hand in hands)


def board_number(label: str) -> int | None:
    """The number in a label that is just a positive number."""
    is_number = label.isascii() and label.isdigit() and len(label) < 10
    return (int(label) or None) if is_number else None
