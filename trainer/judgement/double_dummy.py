"""The solver in a process of its own, so that its memory and its crashes are not the window's."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import lru_cache
from multiprocessing.process import BaseProcess
from typing import Any, Self, TypeVar, cast

from trainer.bridge import Deal, Seat, Vulnerability
from trainer.judgement import solver
from trainer.judgement.solver import Par, Play, TrickTable
from trainer.support.errors import InputError

CACHED_TABLES = 256

Answer = TypeVar("Answer")


class SolverError(InputError):
    """The solver could not be run, or stopped twice on one question."""


class DoubleDummy:
    """The functions of `trainer.judgement.solver`, answered by a worker process.

    Each call blocks, and any thread may make one. The worker starts on first use and again after
    a crash, and it ends when this process does.
    """

    def __init__(self) -> None:
        self._turn = threading.Lock()
        self._worker: BaseProcess | None = None
        self._pipe: Any = None  # its class depends on the platform
        self._closed = False
        self._cached_table = lru_cache(CACHED_TABLES)(self._solved_table)

    def trick_table(self, deal: Deal) -> TrickTable:
        return self._cached_table(deal)

    def many_tricks(self, plays: Iterable[Play]) -> list[int]:
        return self._ask(solver.many_tricks, list(plays))

    def par(self, table: TrickTable, dealer: Seat, vulnerability: Vulnerability) -> Par:
        return self._ask(solver.par, table, dealer, vulnerability)

    def close(self) -> None:
        """End the worker at once. A call that is waiting, or any later one, raises."""
        self._closed = True
        if (worker := self._worker) is not None:
            worker.kill()
        with self._turn:
            self._discard_worker()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _solved_table(self, deal: Deal) -> TrickTable:
        return self._ask(solver.trick_table, deal)

    def _ask(self, function: Callable[..., Answer], *arguments: object) -> Answer:
        with self._turn:
            for _attempt in range(2):
                if self._closed:
                    break
                try:
                    if self._worker is None:
                        self._start_worker()
                    self._pipe.send((function, arguments))
                    answer = self._pipe.recv()
                except (EOFError, OSError):
                    self._discard_worker()
                    continue
                if isinstance(answer, Exception):
                    raise answer
                return cast(Answer, answer)
        raise SolverError("The double-dummy solver stopped before it had an answer.")

    def _start_worker(self) -> None:
        context = multiprocessing.get_context("spawn")
        self._pipe, theirs = context.Pipe()
        worker = context.Process(target=_serve, args=(theirs,), name="double dummy", daemon=True)
        with theirs:
            worker.start()
        self._worker = worker

    def _discard_worker(self) -> None:
        if self._worker is not None:
            self._worker.kill()
            self._worker.join()
        if self._pipe is not None:
            self._pipe.close()
        self._worker = self._pipe = None


def _serve(pipe: Any) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent, which then ends us
    if hasattr(os, "nice"):
        os.nice(10)  # the solver takes every core, and a click must not wait for it
    with suppress(EOFError, OSError):
        while True:
            function, arguments = pipe.recv()
            try:
                answer = function(*arguments)
            except InputError as error:
                answer = error
            except Exception as error:
                answer = SolverError(f"The double-dummy solver failed: {error}")
            pipe.send(answer)
