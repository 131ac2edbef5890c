"""System notes as chapters, tables and rows, ready to be written in any format."""

from dataclasses import dataclass

from trainer.bridge import Auction, Call


@dataclass(frozen=True)
class Row:
    label: str
    """The call as it is printed, or the pattern of calls that a general rule claims."""
    call: Call | None
    name: str
    ways: tuple[str, ...]
    """What it shows, as one phrase for each way of fitting it."""
    traits: tuple[str, ...] = ()
    """Such as "artificial" and "forcing to game"."""
    notes: tuple[str, ...] = ()
    text_only: bool = False
    own: bool = False
    """Whether the user has added or changed it in a shipped system."""
    depth: int = 0
    """1 for a reply to the nearest row above with depth 0, and so on."""
    example: str = ""
    """For a general rule, the auction in which it has this call and meaning."""

    @property
    def shows(self) -> str:
        return "; or ".join(self.ways)


@dataclass(frozen=True)
class NotesTable:
    title: str
    auction: Auction | None
    """The calls so far; None for a table of general rules."""
    rows: tuple[Row, ...]


@dataclass(frozen=True)
class Chapter:
    title: str
    tables: tuple[NotesTable, ...]
    is_general: bool = False
    """Whether its rules hold in many auctions, of which those shown are examples."""


@dataclass(frozen=True)
class Convention:
    title: str
    is_played: bool
    own: bool
    """Whether the user has added it to a shipped system, or switched it the other way."""


@dataclass(frozen=True)
class Notes:
    title: str
    about: str
    basis: str
    """The title of the shipped system that a user's extends, if any."""
    conventions: tuple[Convention, ...]
    chapters: tuple[Chapter, ...]
