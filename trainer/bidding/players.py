"""Whoever makes a seat's calls. A player is handed one hand and the auction, and never the deal."""

from dataclasses import dataclass
from typing import Protocol

from trainer.bidding.position import Position
from trainer.bidding.selection import Choice, choose
from trainer.bridge import Call, Deal, Hand
from trainer.support.progress import Progress, unwatched


@dataclass(frozen=True)
class Decision:
    call: Call
    book: Choice
    """The system's call, which is always the answer key."""
    reason: str = ""
    """Why the player left the book, if they did."""

    @property
    def is_judgement(self) -> bool:
        return self.call is not self.book.call


class Player(Protocol):
    def decide(self, position: Position, hand: Hand, progress: Progress = unwatched) -> Decision:
        """The same position and hand always give the same decision. Any thread may ask."""


class BookPlayer:
    def decide(self, position: Position, hand: Hand, progress: Progress = unwatched) -> Decision:
        choice = choose(position, hand)
        return Decision(choice.call, choice)


def bid_out(position: Position, deal: Deal, player: Player) -> tuple[Position, list[Decision]]:
    """One kind of player bids in all four seats: the last position, and each decision."""
    decisions = []
    while not position.auction.is_over:
        decisions.append(player.decide(position, deal[position.turn]))
        position = position.after(decisions[-1].call)
    return position, decisions
