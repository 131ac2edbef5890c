"""Where `check` and `diff` look, and how much work they may do."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from trainer.agreements.survey.rare_auctions import AuctionSearch, Effort
from trainer.bidding import Position
from trainer.bridge import Auction, Seat, Vulnerability
from trainer.language import Definition, System
from trainer.support.errors import InputError
from trainer.support.progress import Progress

DEFAULT_BUDGET = 1_200
_FEWEST_STEPS_TO_SEEK = 2_500
_FEWEST_FOR_A_FAMILY, _MOST_FOR_A_FAMILY = 80, 1_200


@dataclass(frozen=True)
class Scope:
    """Raises `InputError` if the auction is over."""

    auction: Auction = field(default_factory=Auction)
    """Only auctions that begin so are looked at."""
    vulnerability: Vulnerability | None = None
    """None is all four."""
    opponents: System | None = None
    """East-West's system, if it is not the same."""
    budget: int = DEFAULT_BUDGET
    """How many of the commonest auctions to look at. The other work grows in proportion."""

    def __post_init__(self) -> None:
        if self.auction.is_over:
            raise InputError("The auction is over, so there is nothing after it to look at.")

    def starts(self, system: System, dealer: Seat | None = None) -> list[Position]:
        """One for each vulnerability, the plainest first."""
        dealer = self.auction.dealer if dealer is None else dealer
        return [
            Position.start(system, self.opponents, dealer, each).following(self.auction.calls)
            for each in ([self.vulnerability] if self.vulnerability else Vulnerability)
        ]

    def effort(self, progress: Progress, expected: int) -> Effort:
        return Effort(progress, expected, max(_FEWEST_STEPS_TO_SEEK, 2 * self.budget))

    def auctions_for(
        self, system: System, family: Sequence[Definition], families_left: int, effort: Effort
    ) -> AuctionSearch:
        """A search for one family of definitions, with a fair share of the effort that is left."""
        if self.auction.calls:
            seats = [seat for seat in Seat if not (seat.side and self.opponents)]
            starts = [(start, seat) for start in self.starts(system) for seat in seats]
        else:
            dealers = (Seat.SOUTH, Seat.NORTH, Seat.EAST, Seat.WEST)
            starts = [(it, Seat.SOUTH) for dealer in dealers for it in self.starts(system, dealer)]
        share = max(2 * effort.left_to_seek // (families_left + 1), _FEWEST_FOR_A_FAMILY)
        return AuctionSearch(
            starts, family, min(share, _MOST_FOR_A_FAMILY, effort.left_to_seek), effort
        )


def in_system(position: Position, system: System) -> Position:
    """The same auction, with this system in place of the one that North-South play."""
    ours, theirs = position.system_of(Seat.NORTH), position.system_of(Seat.EAST)
    if ours is system:
        return position
    dealer, vulnerability = position.auction.dealer, position.vulnerability
    start = Position.start(system, None if theirs is ours else theirs, dealer, vulnerability)
    return start.following(position.auction.calls)
