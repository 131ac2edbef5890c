"""All that a system's rules can see of the auction. `trainer.bidding` supplies it."""

from collections.abc import Sequence
from typing import Protocol

from trainer.bridge import Auction, Call, Strain
from trainer.hands.sketch import Sketch


class Player(Protocol):
    """One seat's part in the auction so far."""

    call: Call | None
    first_bid: Call | None
    last_bid: Call | None
    suit: Strain | None
    suits: tuple[Strain, ...]
    jumped: int
    turns: int
    bids: int
    actions: int
    opened: bool
    passed: bool
    vulnerable: bool
    forcing: bool
    artificial: bool
    tags: frozenset[str]
    all_tags: frozenset[str]

    @property
    def promised(self) -> Sketch: ...

    def register(self, name: str) -> Strain | None: ...


class Situation(Protocol):
    """The auction as the player whose turn it is sees it."""

    auction: Auction
    last_bid: Call | None
    floor: int
    """The index of the lowest sufficient bid."""
    trump: Strain | None
    forced: bool
    game_force: bool
    ours: tuple[Strain, ...]
    theirs: tuple[Strain, ...]

    @property
    def players(self) -> Sequence[Player]:
        """That player, then left-hand opponent, partner and right-hand opponent."""
