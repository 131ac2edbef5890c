"""What one call costs against another, over deals that fit the hand and the auction.

It is given one hand and never the deal. The same question always has the same answer: the deals
are seeded from it, and the work is counted and not timed.
"""

import hashlib
import threading
from collections import Counter
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

import numpy as np
from cachetools import LRUCache, cached

from trainer.bidding import Position
from trainer.bridge import Call, Hand, Seat
from trainer.dealing.batches import Batch
from trainer.hands.classes import profile
from trainer.judgement.layouts import layouts
from trainer.judgement.outcomes import Outcome, Robots, in_imps, outcomes
from trainer.judgement.quick_tricks import Estimate, estimate
from trainer.support.progress import Progress, unwatched

DISTRUST_OF_DOUBLES = 2
"""Real opponents run from a double, or hold more than they have shown, more often than robots."""
MOST_LAYOUTS = 200
_LAYOUTS_A_ROUND = 10
_ROUNDS = MOST_LAYOUTS // _LAYOUTS_A_ROUND
_ENOUGH = ((20, 290), (30, 220))
"""No round begins once there are so many layouts, and the robots have met so many auctions."""
_SMALL_ERROR = 0.2
_NOTICEABLE_IMPS = 1.5


class Swing(Enum):
    """How a call comes to do worse than another on one layout."""

    MISSES_SLAM = auto()
    MISSES_GAME = auto()
    IS_DOUBLED = auto()
    TOO_HIGH = auto()
    WORSE_CONTRACT = auto()
    DOUBLES_A_MAKE = auto()
    SELLS_OUT = auto()
    MISSES_PENALTY = auto()
    HELPS_THEM = auto()


@dataclass(frozen=True)
class Cost:
    imps: float
    """Lost on an average board; negative for a gain."""
    error: float
    """The standard error of that."""
    matchpoints: float
    """The share of a top that is lost against a field that makes the other call: at most a half."""
    matchpoints_error: float
    layouts: int
    swing: Swing | None
    """What accounts for most of the worse call's losses."""
    how_often: float
    """The share of the layouts on which that happens."""


@cached(LRUCache(16), key=lambda *question, progress=None: question, lock=threading.Lock())
def cost(
    position: Position, hand: Hand, call: Call, other: Call, *, progress: Progress = unwatched
) -> Cost:
    """What `call` loses against `other`, if the robots bid on by the book after each."""
    yardstick = _yardstick(position, hand, other, progress)
    trials = _Trial(position, hand, call, yardstick.layouts), yardstick
    ours, theirs = list[Outcome](), list[Outcome]()
    for number in range(_ROUNDS):
        one, another = (each.round(number, progress) for each in trials)
        ours, theirs = ours + one.outcomes, theirs + another.outcomes
        result = compared(ours, theirs, position.turn)
        is_clear = result.error <= _SMALL_ERROR and len(ours) >= MOST_LAYOUTS / 2
        if is_clear or _is_enough(len(ours), one.work + another.work):
            break
    return result


def prepare(position: Position, hand: Hand, other: Call, progress: Progress = unwatched) -> None:
    """Do the half of any `cost` against `other` that can be done before the call is known."""
    yardstick = _yardstick(position, hand, other, progress)
    for number in range(_ROUNDS // 2):
        if _is_enough((number + 1) * _LAYOUTS_A_ROUND, yardstick.round(number, progress).work):
            break


def _is_enough(layouts_bid: int, work: int) -> bool:
    return any(layouts_bid >= least and work >= most for least, most in _ENOUGH)


class _Round(NamedTuple):
    outcomes: list[Outcome]
    work: int
    """The auctions met in this round and those before it."""


class _Layouts:
    """The deals that all the calls at one turn are tried on."""

    def __init__(self, deals: Batch) -> None:
        self._deals, self._tricks = deals, dict[int, Estimate]()

    def of_round(self, number: int) -> tuple[Batch, Estimate]:
        some = self._deals[:, :, number * _LAYOUTS_A_ROUND : (number + 1) * _LAYOUTS_A_ROUND]
        if number not in self._tricks:
            self._tricks[number] = estimate(some)
        return some, self._tricks[number]


class _Trial:
    """One call, after which the robots bid on, a round of layouts at a time."""

    def __init__(self, position: Position, hand: Hand, call: Call, shared: _Layouts) -> None:
        self.layouts = shared
        self._before, self._after = position, _after(position, hand, call)
        self._robots, self._rounds, self._lock = Robots(), list[_Round](), threading.Lock()

    def round(self, number: int, progress: Progress) -> _Round:
        with self._lock:
            while len(self._rounds) <= number:
                some, tricks = self.layouts.of_round(len(self._rounds))
                contracts = self._robots.contracts(self._after, some, progress)
                seat, vulnerability = self._before.turn, self._before.vulnerability
                found = outcomes(contracts, tricks, seat, vulnerability)
                self._rounds.append(_Round(found, self._robots.work))
            return self._rounds[number]


@cached(LRUCache(1), key=lambda *question: question[:-1], lock=threading.Lock())
def _yardstick(position: Position, hand: Hand, call: Call, progress: Progress) -> _Trial:
    """The call that others are set against. It is kept for the next call tried at that turn."""
    deals = layouts(position, hand, MOST_LAYOUTS, seeded(position, hand), progress)
    return _Trial(position, hand, call, _Layouts(deals))


def _after(position: Position, hand: Hand, call: Call) -> Position:
    """Partner knows which agreements may be skipped, and allows for one that this hand skips."""
    held = profile(hand)
    fitting = (each for each in position.options if each.meaning.holds(held))
    skipped = [each for each in fitting if not each.by_judgement and each.may_skip.holds(held)]
    return position.trying(call, skipped)


def seeded(position: Position, hand: Hand) -> np.random.Generator:
    question = f"{position.auction.dealer} {position.vulnerability} {position.auction} {hand}"
    return np.random.default_rng(list(hashlib.sha256(question.encode()).digest()))


def compared(ours: list[Outcome], theirs: list[Outcome], seat: Seat) -> Cost:
    behind = np.array([each.scores for each in theirs]) - [each.scores for each in ours]
    lost = in_imps(behind)
    of_a_top = np.sign(behind).mean(axis=1) / 2
    worse, better, losses = (ours, theirs, lost) if lost.mean() >= 0 else (theirs, ours, -lost)
    totals, counts = dict[Swing, float](), Counter[Swing]()
    for place in np.flatnonzero(losses >= _NOTICEABLE_IMPS):
        swing = _swing(worse[place], better[place], seat)
        totals[swing] = totals.get(swing, 0) + losses[place]
        counts[swing] += 1
    main, root = max(totals, key=totals.__getitem__, default=None), len(lost) ** 0.5
    return Cost(
        float(lost.mean()),
        float(lost.std(ddof=1) / root),
        float(of_a_top.mean()),
        float(of_a_top.std(ddof=1) / root),
        len(lost),
        main,
        counts[main] / len(lost) if main else 0,
    )


def _swing(worse: Outcome, better: Outcome, seat: Seat) -> Swing:
    bad, good = (_height(each, seat) for each in (worse, better))
    is_doubled = worse.contract is not None and worse.contract.doubled > 0
    if good > max(bad, 1) and better.scores.mean() > 0:
        return Swing.MISSES_SLAM if good > 2 else Swing.MISSES_GAME
    if bad and worse.makes < 0.75 and is_doubled:
        return Swing.IS_DOUBLED
    if bad and worse.makes < 0.75 and (not good or _level(worse) > _level(better) or bad > good):
        return Swing.TOO_HIGH
    if bad:
        return Swing.WORSE_CONTRACT if good else Swing.MISSES_PENALTY
    if is_doubled and worse.makes > 0.25:
        return Swing.DOUBLES_A_MAKE
    if good:
        return Swing.SELLS_OUT
    is_penalty = better.contract is not None and better.contract.doubled > 0
    return Swing.MISSES_PENALTY if is_penalty and not is_doubled else Swing.HELPS_THEM


def _level(outcome: Outcome) -> int:
    return outcome.contract.level if outcome.contract else 0


def _height(outcome: Outcome, seat: Seat) -> int:
    """0 if the contract is not ours; then a part-score, a game, a small slam and a grand."""
    contract = outcome.contract
    if contract is None or contract.declarer.side != seat.side:
        return 0
    return 1 + (contract.level >= contract.strain.game_level) + max(contract.level - 5, 0)
