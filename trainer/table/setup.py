"""Where the student sits, and who else is at the table."""

from dataclasses import dataclass

from trainer.bridge import Seat

PARTNERS = {
    "robot": "A robot",
    "myself": "Me: I bid both hands",
    "person": "Another person: we take turns",
}


@dataclass(frozen=True)
class Setup:
    seat: Seat = Seat.SOUTH
    partner: str = "robot"
    """A key of `PARTNERS`."""
    better_cards: bool = True
    """Whether random deals are turned so that the student's side has at least half the points."""
    judgement: bool = False
    """Whether the robots may leave the book, on random boards."""
