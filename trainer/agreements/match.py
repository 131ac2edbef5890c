"""A team match between two systems, scored double dummy or by the quick estimate.

Each board is bid twice: the first system sits North-South at one table and East-West at the other.
"""

import math
import multiprocessing
import os
import random
import signal
import statistics
import sys
from collections import defaultdict
from collections.abc import Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from multiprocessing.synchronize import Event
from pathlib import Path

from trainer.bidding import Choice, Position, bid_board
from trainer.bridge import Auction, Board, Contract, Deal, Seat, Strain, imps
from trainer.dealing.batches import to_batch
from trainer.judgement import solver
from trainer.judgement.outcomes import imps_ahead, outcomes
from trainer.judgement.quick_tricks import estimate
from trainer.language import System, load_system
from trainer.support.collector import collect_less_often
from trainer.support.errors import InputError
from trainer.support.progress import Progress, unwatched
from trainer.support.words import counted

MOST_BOARDS = 200_000
_BOARDS_IN_A_TASK = 8
_BOARDS_WORTH_A_PROCESS = 16
_SECONDS_BETWEEN_REPORTS = 0.1


@dataclass(frozen=True)
class Rule:
    """A definition, as far as a match needs to know it."""

    id: str
    name: str
    file: Path | None
    line: int


@dataclass(frozen=True)
class Played:
    board: Board
    auctions: tuple[Auction, Auction]
    """With the first system North-South, and then East-West."""
    imps: float
    """For the first system. By the estimate it is an average, and so not a whole number."""
    parting: tuple[Rule, Rule] | None
    """What each system used for the first call on which the tables differed."""

    @property
    def parted_at(self) -> int:
        """The index of that call."""
        pairs = zip(*(auction.calls for auction in self.auctions), strict=False)
        return next(index for index, (one, other) in enumerate(pairs) if one is not other)


@dataclass(frozen=True)
class Swing:
    """The boards on which the tables parted at the same two definitions."""

    rules: tuple[Rule, Rule]
    boards: int
    imps: float
    example: Played
    """The one with the largest swing in the same direction."""


@dataclass(frozen=True)
class Match:
    played: tuple[Played, ...]

    @property
    def imps_per_board(self) -> float:
        return statistics.fmean(each.imps for each in self.played)

    @property
    def standard_error(self) -> float:
        scores = [each.imps for each in self.played]
        return statistics.stdev(scores) / math.sqrt(len(scores)) if len(scores) > 1 else 0.0

    @property
    def swings(self) -> list[Swing]:
        """The first system's greatest gains first, and its greatest losses last."""
        groups: dict[tuple[Rule, Rule], list[Played]] = defaultdict(list)
        for each in self.played:
            if each.parting:
                groups[each.parting].append(each)
        swings = []
        for rules, boards in groups.items():
            total = sum(each.imps for each in boards)
            example = (min if total < 0 else max)(boards, key=lambda each: each.imps)
            swings.append(Swing(rules, len(boards), total, example))
        return sorted(swings, key=lambda swing: -swing.imps)

    def verdict(self, first: str, second: str) -> str:
        mean, error, count = self.imps_per_board, self.standard_error, len(self.played)
        boards = counted(count, "board")
        if not any(each.parting for each in self.played):
            return f"The two systems bid all {boards} alike."
        ahead = first if mean >= 0 else second
        luck = count < 2 or abs(mean) < 2 * error
        return (
            f"“{ahead}” gains {abs(mean):.2f} IMPs a board over {boards}, with a standard error of "
            f"{error:.2f}. That is {'within' if luck else 'beyond'} the luck of the deal."
        )


def match(
    first: System,
    second: System,
    boards: int,
    *,
    seed: int | None = None,
    jobs: int | None = None,
    quick: bool = False,
    progress: Progress = unwatched,
) -> Match:
    """Play so many random boards on `jobs` processes, by default one for each core.

    A seed gives the same result whatever the number of processes.
    """
    if not 1 <= boards <= MOST_BOARDS:
        raise InputError(f"A match has from 1 to {MOST_BOARDS:,} boards, not {boards:,}.")
    rng = random.Random(None if seed is None else str(seed))
    dealt = [Board.numbered(number, Deal.shuffled(rng)) for number in range(1, boards + 1)]
    workers = min(jobs or _cores(), _cores(), boards // _BOARDS_WORTH_A_PROCESS)
    if workers > 1:
        names = (first.name, second.name)
        return Match(tuple(_in_processes(names, dealt, quick, workers, progress)))
    played: list[Played] = []
    for board in dealt:
        progress(len(played), boards)
        played.append(play(first, second, board, quick=quick))
    return Match(tuple(played))


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _in_processes(
    names: tuple[str, str], boards: Sequence[Board], quick: bool, workers: int, progress: Progress
) -> Iterator[Played]:
    context = multiprocessing.get_context("spawn")  # a fork of a program with threads may hang
    stop = context.Event()
    executor = ProcessPoolExecutor(workers, context, _start_worker, (stop,))
    try:
        starts = range(0, len(boards), _BOARDS_IN_A_TASK)
        with _ctrl_c_held_back():
            tasks = [
                executor.submit(_play_all, names, boards[i : i + _BOARDS_IN_A_TASK], quick)
                for i in starts
            ]
        for start, task in zip(starts, tasks, strict=True):
            progress(start, len(boards))
            while not wait([task], _SECONDS_BETWEEN_REPORTS, FIRST_COMPLETED).done:
                progress(start, len(boards))
            yield from task.result()
    except BrokenProcessPool:
        raise InputError("The double-dummy solver stopped: try again with fewer jobs.") from None
    finally:
        stop.set()
        executor.shutdown(cancel_futures=True)


@contextmanager
def _ctrl_c_held_back() -> Iterator[None]:
    """Workers that are started meanwhile inherit this, and so are not interrupted as they load."""
    if sys.platform == "win32":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


_load_once = cache(load_system)
_stop: Event
"""In a worker: set once nobody waits for its boards any longer."""


def _start_worker(stop: Event) -> None:
    global _stop
    _stop = stop
    collect_less_often()
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent to handle


def _play_all(names: tuple[str, str], boards: Sequence[Board], quick: bool) -> list[Played]:
    first, second = map(_load_once, names)
    return [play(first, second, board, quick=quick) for board in boards if not _stop.is_set()]


def play(first: System, second: System, board: Board, *, quick: bool = False) -> Played:
    """Bid one board at both tables, and score only the contracts that they reach."""
    tables = [
        bid_board(Position.start(ours, theirs, board.dealer, board.vulnerability), board.deal)
        for ours, theirs in ((first, second), (second, first))
    ]
    (one, ones), (other, others) = ((end.auction, choices) for end, choices in tables)
    parting = None
    for index, (a, b) in enumerate(zip(ones, others, strict=False)):
        if a.call is not b.call:
            parting = (_rule(b), _rule(a)) if one.seat_of(index).side else (_rule(a), _rule(b))
            break
    if one.contract == other.contract:
        return Played(board, (one, other), 0, parting)
    won = (_estimated if quick else _solved)(board, one.contract, other.contract)
    return Played(board, (one, other), won, parting)


def _estimated(board: Board, *contracts: Contract | None) -> float:
    tricks = estimate(to_batch([board.deal]))
    here, there = (outcomes([it], tricks, Seat.NORTH, board.vulnerability) for it in contracts)
    return float(imps_ahead(here, there)[0])


def _solved(board: Board, *contracts: Contract | None) -> int:
    @cache
    def tricks(declarer: Seat, strain: Strain) -> int:
        return solver.tricks(board.deal, declarer, strain)

    here, there = (
        it.north_south_score(tricks(it.declarer, it.strain), board.vulnerability) if it else 0
        for it in contracts
    )
    return imps(here - there)


def _rule(choice: Choice) -> Rule:
    if choice.option is None:
        return Rule("", "Last resort", None, 0)
    definition = choice.option.definition
    return Rule(definition.id, definition.name, definition.file, definition.line)
