"""Where the robots end on many layouts, and how those contracts are likely to score."""

from dataclasses import dataclass, replace
from functools import lru_cache
from statistics import NormalDist

import numpy as np
from numpy.typing import NDArray

from trainer.bidding import Position
from trainer.bridge import PASS, Call, Contract, Seat, Vulnerability, imps
from trainer.dealing.batches import Batch
from trainer.dealing.robots import answers
from trainer.hands.classes import Floats, Ints
from trainer.judgement.quick_tricks import Estimate
from trainer.support.progress import Progress, unwatched

_PLAYS = 16
"""Each layout is scored for so many equally likely results, so that a contract on the edge of
making is neither a sure success nor a sure failure."""
_LUCK = np.array([NormalDist().inv_cdf((n + 0.5) / _PLAYS) for n in range(_PLAYS)])
_LUCK_BY_STRAIN = np.array([_LUCK[np.arange(_PLAYS) * step % _PLAYS] for step in (1, 3, 5, 7, 9)])
"""One strain has the same luck whichever call led to it, and other luck than another strain."""
_ROUNDING_VARIANCE = 1 / 12
_IMPS_BY_TENS = np.array([imps(10 * tens) for tens in range(401)])
_PASSES_TO_DROP_OUT = 4
_HOPELESS = 2.5
"""Players double a contract that is so many tricks short, though the robots may not."""


class Robots:
    """Bids layouts to the end by the book. `work` counts the different auctions met on the way."""

    def __init__(self) -> None:
        self._met: dict[tuple[Position, Call], Position] = {}
        self.work = 0

    def contracts(
        self, position: Position, deals: Batch, progress: Progress = unwatched
    ) -> list[Contract | None]:
        """The final contract on each deal."""
        found: list[Contract | None] = [None] * deals.shape[2]
        waiting = [(position, np.arange(deals.shape[2]))]
        while waiting:
            progress(0, 0)
            position, places = waiting.pop()
            if position.auction.is_over:
                contract = position.auction.contract
                for place in places:
                    found[place] = contract
                continue
            if _has_dropped_out(position):
                if (position, PASS) not in self._met:
                    self._met[position, PASS] = position.passed_blindly()
                waiting.append((self._met[position, PASS], places))
                continue
            for answer in answers(position, deals[position.turn].take(places, axis=1)):
                waiting.append((self._after(position, answer.call), places[answer.places]))
        return found

    def _after(self, position: Position, call: Call) -> Position:
        if (position, call) not in self._met:
            self.work += 1
            self._met[position, call] = position.trying(call)
        return self._met[position, call]


def _has_dropped_out(position: Position) -> bool:
    """A side that has only passed, up to their game or four times, is not asked again."""
    me, _, partner, _ = position.view.players
    last_bid = position.auction.last_bid
    if me.actions or partner.actions or last_bid is None:
        return False
    is_open_to_balancing = last_bid.level < 3 and position.auction.calls[-2:] == (PASS, PASS)
    has_had_a_chance = me.turns > me.passed and partner.turns > partner.passed
    is_late = last_bid.is_game or me.turns + partner.turns >= _PASSES_TO_DROP_OUT
    return has_had_a_chance and is_late and not is_open_to_balancing


@dataclass(frozen=True)
class Outcome:
    """One contract on one layout. None is a passed-out board."""

    contract: Contract | None
    scores: Ints
    """For the caller's side: equally likely results."""
    makes: float
    """The chance that declarer makes it."""


def outcomes(
    contracts: list[Contract | None], tricks: Estimate, seat: Seat, vulnerability: Vulnerability
) -> list[Outcome]:
    """One for each layout, scored for `seat`'s side."""
    found = [Outcome(None, np.zeros(_PLAYS, np.intp), 0)] * len(contracts)
    for contract in filter(None, set(contracts)):
        places = [place for place, each in enumerate(contracts) if each == contract]
        mean, spread = (each[places, contract.declarer, contract.strain] for each in tricks)
        taken, needed = _results(mean, spread, _LUCK_BY_STRAIN[contract.strain]), contract.level + 6
        doubled = replace(contract, doubled=contract.doubled or 1)
        scores = np.where(
            mean[:, None] <= needed - _HOPELESS,
            _scores(doubled, vulnerability)[taken],
            _scores(contract, vulnerability)[taken],
        )
        scores *= 1 if contract.declarer.side == seat.side else -1
        makes = (taken >= needed).mean(axis=1).tolist()
        for place, row, chance in zip(places, scores, makes, strict=True):
            found[place] = Outcome(contract, row, chance)
    return found


def imps_ahead(ours: list[Outcome], theirs: list[Outcome]) -> Floats:
    """For each layout, what the first outcome is expected to win against the second."""
    return in_imps(np.array([each.scores for each in ours]) - [each.scores for each in theirs])


def in_imps(ahead: Ints) -> Floats:
    """Differences in score, averaged over the equally likely results on the last axis."""
    won = np.sign(ahead) * _IMPS_BY_TENS.take(np.abs(ahead) // 10, mode="clip")
    mean: Floats = won.mean(axis=-1)
    return mean


def _results(mean: NDArray[np.float32], spread: NDArray[np.float32], luck: Floats) -> Ints:
    """Whole numbers of tricks. Rounding adds to the spread, so that much is first taken off."""
    before_rounding = np.maximum(spread**2 - _ROUNDING_VARIANCE, 0.02) ** 0.5
    taken: Ints = (
        np.rint(mean[:, None] + before_rounding[:, None] * luck).clip(0, 13).astype(np.intp)
    )
    return taken


@lru_cache(512)
def _scores(contract: Contract, vulnerability: Vulnerability) -> Ints:
    return np.array([contract.score(tricks, vulnerability) for tricks in range(14)])
