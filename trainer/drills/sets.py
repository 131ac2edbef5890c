"""Drill sets and their problems, as frozen values."""

import secrets
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum

from trainer.bridge import Auction, Board, Call, Hand, Seat
from trainer.formats.records import Cue, Match
from trainer.support.errors import InputError

NAME_LIMIT = 200


def new_id() -> str:
    """An identity that stays with a set, a problem or an answer on every computer."""
    return secrets.token_hex(8)


def clean_name(name: str, what: str) -> str:
    """The name of a set or a student on one line. Raises `InputError` if it is empty or huge."""
    name = " ".join(name.encode("utf-8", "replace").decode().replace("\0", " ").split())
    if not name:
        raise InputError(f"A {what} needs a name.")
    if len(name) > NAME_LIMIT:
        raise InputError(f"A {what}'s name may have at most {NAME_LIMIT} characters.")
    return name


class Kind(StrEnum):
    """What the student is asked."""

    BID = "bid"
    """Make all of one seat's calls."""
    CALL = "call"
    """Make the key call only."""
    READ = "read"
    """See the auction up to the key call, which is partner's, and say what partner has shown."""

    @property
    def words(self) -> str:
        return {"bid": "Bid the board", "call": "One call", "read": "Read the auction"}[self]


@dataclass(frozen=True, slots=True)
class Remark:
    """What the teacher, or an imported file, says about one call."""

    note: str = ""
    alert: bool = False
    accepted: tuple[Call, ...] = ()
    """Other calls that count as right."""
    poor: bool = False
    """Whether the file marks the call as bad. It is then made by a robot, and is no answer."""


NO_REMARK = Remark()


@dataclass(frozen=True, slots=True)
class Problem:
    """One board of a set, with its question and its answer."""

    board: Board
    seat: Seat = Seat.SOUTH
    """Where the student sits."""
    calls: tuple[Call, ...] = ()
    """The answer, from the dealer on. Where it stops short, the system bids on."""
    kind: Kind = Kind.BID
    key: int | None = None
    """The index of the call that the board is there to teach; `Kind.BID` may have none."""
    definition: str = ""
    """The id of the definition that the board was dealt for, if any."""
    fixed: frozenset[int] = frozenset()
    """The indexes of the calls that are the teacher's word, whatever the system says."""
    remarks: Mapping[int, Remark] = field(default_factory=dict)
    asks: tuple[str, ...] = ()
    """For `Kind.READ`, the measures asked for (``hcp``, ``S``, ``rp``); empty for the usual."""
    commentary: str = ""
    label: str = ""
    """The board's number in the file that it came from."""
    players: tuple[str, ...] = ("", "", "", "")
    id: str = field(default_factory=new_id)
    cues: tuple[Cue, ...] = ()
    """The directives of the lesson that it came from, in their order."""
    match: Match | None = None

    @property
    def auction(self) -> Auction:
        return Auction.of(self.calls, self.board.dealer)

    @property
    def hand(self) -> Hand:
        return self.board.deal[self.seat]

    def remark(self, index: int) -> Remark:
        return self.remarks.get(index, NO_REMARK)

    def with_remark(self, index: int, remark: Remark) -> "Problem":
        remarks = {**self.remarks, index: remark}
        return replace(self, remarks={i: r for i, r in sorted(remarks.items()) if r != NO_REMARK})


@dataclass(frozen=True, slots=True)
class DrillSet:
    name: str
    """Unique on this computer, whatever the letter case."""
    system: str
    """What the student's side plays: a shipped system's name, or the full path of a file."""
    problems: tuple[Problem, ...] = ()
    opponents: str = ""
    """What the other side plays, in the same form, or ``silent``; empty for the same system."""
    title: str = ""
    introduction: str = ""
    exam: bool = False
    """Whether meanings, hints and grades stay hidden until the end."""
    strict: bool = False
    """Whether a call that would be close counts as wrong."""
    id: str = field(default_factory=new_id)
    page: str = ""
    """The teacher's lesson page, as it is written."""

    @property
    def heading(self) -> str:
        return self.title or self.name


@dataclass(frozen=True, slots=True)
class SetSummary:
    """A line in the list of sets."""

    name: str
    system: str
    boards: int
    id: str
