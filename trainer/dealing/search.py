"""Dealing to an order: every deal that meets it is equally likely.

Each case has a sampler whose tries are uniform over a known number of deals. Tries are shared
among the cases in proportion to those numbers, so the successes are uniform over the whole order.
The search starts with what is quick to set up, and takes more trouble only if that goes slowly.
Every such decision rests on counts and none on the clock, so a seed repeats a run.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from math import factorial, prod

import numpy as np

from trainer.bridge import Deal
from trainer.dealing.batches import Batch, to_deals
from trainer.dealing.odds import Odds
from trainer.dealing.orders import Case, ImpossibleError, NothingFoundError, Order, Predeal, passing
from trainer.dealing.refusals import objection
from trainer.dealing.samplers import Candidate, Sampler, candidates
from trainer.dealing.shapes_first import ShapesFirst
from trainer.dealing.two_seats import TwoSeats
from trainer.hands.diagram import TooComplexError
from trainer.support.progress import Progress, unwatched

Seed = int | np.random.Generator | None

_A_FEW = 24
# Effort is counted in tries of `ShapesFirst`, which take about half a microsecond each.
_FIRST_BATCH = 2_000
_USUAL_BATCH = 32_000  # larger arrays no longer fit the processor's cache
_LARGEST_BATCH = 400_000
_WORTH_REFINING = 600_000
_MOST_WORK_TO_COUNT = 20_000_000
_HITS_FOR_AN_ESTIMATE = 2_500  # a standard error of 2%
_EFFORT_FOR_AN_ESTIMATE = 1_000_000


def generator(seed: Seed) -> np.random.Generator:
    """Any whole number is a seed; None gives a different run each time."""
    return np.random.default_rng([abs(seed), int(seed < 0)] if isinstance(seed, int) else seed)


def deals(
    order: Order, count: int, *, seed: Seed = None, progress: Progress = unwatched
) -> list[Deal]:
    """So many deals that meet the order. Raises as `Search.batches` does."""
    return Search(order, seed).deals(count, progress)


class Search:
    """A source of deals for one order. Raises `ImpossibleError` as soon as it can prove that."""

    def __init__(self, order: Order, seed: Seed = None) -> None:
        self._rng = generator(seed)
        self._patience = order.patience
        self._reasons: list[str] = []
        self._untried: dict[Case, list[tuple[float, Candidate]]] = {}
        self._hits = 0
        self._exposure = 0.0
        """The hits to be expected so far, for each deal that meets the order."""
        self.effort = 0.0
        """The work done so far, in tries."""
        self._overhead = 0.0
        self._adopt(order)

    def deals(self, count: int, progress: Progress = unwatched) -> list[Deal]:
        return [deal for batch in self.batches(count, progress) for deal in to_deals(batch)]

    def batches(self, count: int, progress: Progress = unwatched) -> Iterator[Batch]:
        """So many deals in all, a batch at a time.

        Raises `ImpossibleError`, or `NothingFoundError` when the order's patience runs out.
        """
        done, last_success = 0, self.effort
        while done < count:
            batch = self._advance(count - done, partial(progress, done, count))
            if batch.shape[2]:
                last_success = self.effort
                yield batch[:, :, : count - done]
                done += batch.shape[2]
            elif self.effort - last_success > self._patience:
                raise NothingFoundError(self._gave_up(done, count))
        progress(count, count)

    def sample(self, most: int, effort: float, progress: Progress = unwatched) -> Batch:
        """As many deals, up to `most`, as about so much effort finds: perhaps none."""
        found, done, limit = [np.empty((4, 4, 0), np.uint16)], 0, self.effort + effort
        while done < most and self.effort < limit:
            report = partial(progress, done, most)
            found.append(self._advance(most - done, report, needed=_A_FEW - done))
            done += found[-1].shape[2]
        return np.concatenate(found, axis=2)[:, :, : max(most, 0)]

    def odds(self, progress: Progress = unwatched, effort: float = _EFFORT_FOR_AN_ESTIMATE) -> Odds:
        """The chance that a deal meets the order, given its premise.

        It is exact if each case constrains at most two seats and there is no further test.
        Otherwise the tries made so far are added to, with about so much more effort.
        """
        if not self._order.tests and (self._order.disjoint or len(self._samplers) == 1):
            counts = [self._exact_count(case) for case in self._samplers]
            if None not in counts:
                return Odds(sum(filter(None, counts)) / _deal_count(self._order.premise), True)
        self.sample(_HITS_FOR_AN_ESTIMATE - self._hits, effort, progress)
        return self.estimate

    @property
    def estimate(self) -> Odds:
        """The odds as far as the tries made so far show them."""
        found = self._hits / self._exposure if self._hits else 0.0
        return Odds(min(1.0, found / _deal_count(self._order.premise)), exact=False)

    def _exact_count(self, case: Case) -> float | None:
        seats = case.constrained
        if case.tests:
            return None
        if len(seats) < 2:
            return self._samplers[case].size
        pair = seats[0], seats[1]
        if len(seats) > 2 or TwoSeats.work(case, pair) > _MOST_WORK_TO_COUNT:
            return None
        known = self._samplers[case]
        if isinstance(known, TwoSeats):
            return known.size
        return TwoSeats(case, self._order.predeal, pair).size

    def _adopt(self, order: Order) -> None:
        self._order = order
        self._samplers: dict[Case, Sampler] = {}
        for case in order.cases:
            self._samplers[case] = ShapesFirst(case, self._order.predeal)
            if not self._samplers[case].size:
                self._drop(case, "the four hands' shapes cannot be fitted together")
        self._checked = False
        self._refuse_if_empty()

    def _drop(self, case: Case, reason: str) -> None:
        del self._samplers[case]
        if not self._reasons:
            self._reasons.append(objection(case, self._order.predeal) or reason)
        else:
            self._reasons.append(reason)

    def _refuse_if_empty(self) -> None:
        if self._samplers:
            return
        if len(self._reasons) > 1:
            raise ImpossibleError(f"every way of meeting them fails. In one, {self._reasons[0]}")
        raise ImpossibleError(self._reasons[0] if self._reasons else "they contradict each other")

    @property
    def _weight(self) -> float:
        """The effort of trying, on average, once for each deal that the samplers draw from."""
        return sum(sampler.size * sampler.cost for sampler in self._samplers.values())

    def _effort_for(self, wanted: int) -> float:
        """What so many more deals would take; with no hit yet, at least this."""
        return wanted * self._weight * self._exposure / max(self._hits, 0.5)

    def _advance(self, wanted: int, report: Callable[[], None], needed: int | None = None) -> Batch:
        """One batch. `needed` is how many of the deals wanted are worth taking trouble for."""
        if self.effort:
            self._improve(wanted if needed is None else min(wanted, needed), report)
        room = min(max(3 * self._overhead, _USUAL_BATCH), _LARGEST_BATCH)
        effort = min(max(1.2 * self._effort_for(wanted), _FIRST_BATCH), room)
        sizes = np.array([sampler.size for sampler in self._samplers.values()])
        tries = int(effort * sizes.sum() / self._weight)
        shares = self._rng.multinomial(tries, sizes / sizes.sum())
        cases, found, self._overhead = list(self._samplers), [], 0.0
        for index in np.flatnonzero(shares):
            report()
            self._overhead += self._samplers[cases[index]].overhead
            earlier = [] if self._order.disjoint else cases[:index]
            found.append(self._attempt(cases[index], int(shares[index]), earlier))
        batch = np.concatenate(found, axis=2)
        self.effort += effort + self._overhead
        self._exposure += tries / sizes.sum()
        self._hits += batch.shape[2]
        return batch.take(self._rng.permutation(batch.shape[2]), axis=2)

    def _attempt(self, case: Case, tries: int, earlier: list[Case]) -> Batch:
        """A deal that is in several cases counts only in the first."""
        batch = self._samplers[case].attempt(self._rng, tries)
        if tests := case.tests + self._order.tests:
            batch = batch.take(passing(batch, tests, self._rng), axis=2)
        for other in earlier:
            if batch.shape[2]:
                batch = batch.compress(~other.holds(batch, self._rng), axis=2)
        return batch

    def _improve(self, wanted: int, report: Callable[[], None]) -> None:
        """Prove cases empty or find them better samplers, where that looks worth the time."""
        if not self._hits and not self._checked:
            self._checked = True
            for case in list(self._samplers):
                report()
                if reason := objection(case, self._order.predeal):
                    self._drop(case, reason)
            self._refuse_if_empty()
        if self._order.finer:
            if self._outlook(wanted) > _WORTH_REFINING:
                report()
                self._refine(self._order.finer())
            return
        rate = self._outlook(wanted) / self._weight
        for case, sampler in list(self._samplers.items()):
            if (at_stake := rate * sampler.size * sampler.cost) > _USUAL_BATCH:
                report()
                self._try_another_sampler(case, at_stake)
        self._refuse_if_empty()

    def _refine(self, order: Order) -> None:
        """More cases are slower to try, so they must be much tighter to be kept."""
        rough, samplers, weight = replace(self._order, finer=None), self._samplers, self._weight
        self._adopt(order)
        more = len(self._samplers) - len(samplers)
        if more > 0 and self._weight * (1 + more / 8) > weight:
            self._order, self._samplers = rough, samplers

    def _outlook(self, wanted: int) -> float:
        return self._effort_for(wanted) if self._hits else self._effort_for(max(wanted, _A_FEW))

    def _try_another_sampler(self, case: Case, at_stake: float) -> None:
        """Build the case's next candidate if enough is at stake, and use it if it is quicker."""
        if case not in self._untried:
            found = candidates(case, self._order.predeal)
            affordable = [each for each in found if each.work <= _MOST_WORK_TO_COUNT]
            # Each is less likely to help than the one before, so it needs more at stake.
            self._untried[case] = [(it.work * 2 ** (n + 1), it) for n, it in enumerate(affordable)]
        untried, known = self._untried[case], self._samplers[case]
        if not untried or untried[0][0] > at_stake:
            return
        _, candidate = untried.pop(0)
        self.effort += candidate.work
        with suppress(TooComplexError):
            sampler = candidate.build()
            if not sampler.size:
                self._drop(case, candidate.objection)
            elif 2 * sampler.size * sampler.cost < known.size * known.cost:
                self._samplers[case] = sampler

    def _gave_up(self, done: int, count: int) -> str:
        rarity = Odds(1 / self._exposure / _deal_count(self._order.premise), exact=False)
        if done:
            return f"The search stopped after {done} of {count} deals: they are too rare."
        return (
            "The search found no deal and has stopped: the conditions are impossible, "
            f"or rarer than {rarity}."
        )


def _deal_count(predeal: Predeal) -> float:
    needed = [13 - sum(map(int.bit_count, holdings)) for holdings in predeal.holdings]
    return factorial(sum(needed)) / prod(map(factorial, needed))
