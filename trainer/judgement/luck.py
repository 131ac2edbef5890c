"""How contracts score on average over other layouts of the opponents' cards.

One deal is one sample: a good contract can fail and a bad one make. Keeping our two hands and
dealing the opponents' again, as they might be on their bidding, separates the luck from the call.
"""

import statistics
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from trainer.bidding import Position
from trainer.bridge import Board, Contract, Deal, Seat, Strain, imps
from trainer.dealing.layouts import complete_deals
from trainer.judgement import solver
from trainer.support.progress import Progress, unwatched
from trainer.support.words import signed

LAYOUTS = 40
_CLEAR_STANDARD_ERRORS = 2
_WORTH_MENTIONING_IMPS = 0.25

ManyTricks = Callable[[list[tuple[Deal, Seat, Strain]]], list[int]]


@dataclass(frozen=True)
class Prospect:
    """One contract over all the layouts. None is a passed-out board."""

    contract: Contract | None
    scores: tuple[int, ...]
    """For the student's side, double dummy, on each layout."""
    makes: float
    """The share of the layouts on which declarer makes it."""

    @property
    def average(self) -> float:
        return statistics.fmean(self.scores)

    @property
    def name(self) -> str:
        return self.contract.words if self.contract else "passing the board out"

    @property
    def words(self) -> str:
        if self.contract is None:
            return "Passing the board out scores nothing."
        average = signed(self.average)
        return f"{self.name} makes {self.makes:.0%} of the time, and you average {average}."


@dataclass(frozen=True)
class Comparison:
    prospects: tuple[Prospect, ...]
    """One for each different contract, in the order given."""

    @property
    def swings(self) -> list[int]:
        """The IMPs that the first contract gains on the last, layout by layout."""
        first, last = self.prospects[0].scores, self.prospects[-1].scores
        return [imps(one - other) for one, other in zip(first, last, strict=True)]

    @property
    def sentence(self) -> str:
        count = len(self.prospects[0].scores)
        lines = [f"Over {count} layouts of the opponents' cards that fit the auction:"]
        lines += [prospect.words for prospect in self.prospects]
        return "\n".join([*lines, self._verdict()] if len(self.prospects) > 1 else lines)

    def _verdict(self) -> str:
        swings = self.swings
        mean = statistics.fmean(swings)
        error = statistics.pstdev(swings) / len(swings) ** 0.5
        if abs(mean) <= max(_CLEAR_STANDARD_ERRORS * error, _WORTH_MENTIONING_IMPS):
            return "These layouts show no clear difference between them."
        better = self.prospects[0 if mean > 0 else -1]
        return f"In the long run {better.name} is better for you, by {abs(mean):.1f} IMPs a board."


def compare_contracts(
    position: Position,
    board: Board,
    seat: Seat,
    contracts: Sequence[Contract | None],
    *,
    many_tricks: ManyTricks = solver.many_tricks,
    count: int = LAYOUTS,
    seed: int | None = None,
    progress: Progress = unwatched,
) -> Comparison:
    """Score each contract for `seat`'s side, on layouts where the opponents bid as in `position`.

    Every contract meets the same layouts. Raises `InputError` if none fits.
    """
    ours = {each: board.deal[each] for each in (seat, seat.partner)}
    deals = complete_deals(position, ours, count, seed=seed, progress=lambda *_: progress(0, count))
    plays = list({(each.declarer, each.strain): None for each in contracts if each})
    tricks = []
    for done, deal in enumerate(deals):
        progress(done, len(deals))
        taken = many_tricks([(deal, *play) for play in plays]) if plays else []
        tricks.append(dict(zip(plays, taken, strict=True)))

    def prospect(contract: Contract | None) -> Prospect:
        if contract is None:
            return Prospect(None, (0,) * len(deals), 0)
        taken = [each[contract.declarer, contract.strain] for each in tricks]
        sign = 1 if contract.declarer.side == seat.side else -1
        scores = tuple(sign * contract.score(each, board.vulnerability) for each in taken)
        return Prospect(contract, scores, sum(n >= contract.level + 6 for n in taken) / len(taken))

    return Comparison(tuple(map(prospect, dict.fromkeys(contracts))))
