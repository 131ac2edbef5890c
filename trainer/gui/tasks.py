"""Slow work, off the interface thread, with progress and Cancel."""

import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Qt, QTimer, Signal
from PySide6.QtWidgets import QProgressBar, QWidget

from trainer.gui.collecting import Collector
from trainer.gui.widgets.layout import button, row
from trainer.gui.widgets.text import Text
from trainer.support.errors import InputError
from trainer.support.heap import give_back_free_memory
from trainer.support.progress import Cancelled, Progress

POLL_MILLISECONDS = 200
"""Work that ends sooner than this never shows a bar."""
CLOSING_SECONDS = 5
_GIVING_WAY_SECONDS = 0.02
TIDYING_SECONDS = 2
HEAVY_SECONDS = 0.08
"""Work that takes so long may leave 20 MB of free memory, which is given back at once."""

Result = TypeVar("Result")


@dataclass(eq=False)
class Task:
    title: str
    lane: str
    done: Callable[[Any], object]
    failed: Callable[[InputError], object] | None
    stopped: Callable[[], object] | None
    is_urgent: bool
    rivals: list["Task"]
    """It gives way to those of them that are urgent."""
    progress: tuple[int, int] = (0, 0)
    is_cancelled: bool = False
    ended: threading.Event = field(default_factory=threading.Event)

    def cancel(self) -> None:
        """Stop the work at its next report. Neither `done` nor `failed` will be called."""
        self.is_cancelled = True

    def report(self, done: int, total: int) -> None:
        while not self.is_cancelled and any(each.is_urgent for each in tuple(self.rivals)):
            time.sleep(_GIVING_WAY_SECONDS)
        if self.is_cancelled:
            raise Cancelled
        self.progress = done, total


class Tasks(QObject):
    """Signals: `changed` when work starts or ends; `refused` with an unclaimed `InputError`."""

    changed = Signal()
    refused = Signal(str)
    _ended = Signal(object, object, object)

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        sys.setswitchinterval(0.0005)  # or each call into Qt could wait 5 ms for a busy task
        self.running: list[Task] = []
        self._collector = Collector(self)
        self._tidied = time.monotonic()
        self._ended.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    def run(
        self,
        work: Callable[[Progress], Result],
        done: Callable[[Result], object],
        title: str = "",
        failed: Callable[[InputError], object] | None = None,
        *,
        lane: str = "",
        stopped: Callable[[], object] | None = None,
        is_urgent: bool = False,
        gives_way: bool = False,
    ) -> Task:
        """Call `work` in another thread, where it must not touch widgets, and then `done` here.

        A task with a title shows in the status bar, with Cancel. A task in a `lane` cancels the
        earlier ones there, and starts when they have ended. One that `gives_way` stands still
        while any that `is_urgent` runs, since threads share one core. `stopped` follows a
        cancellation.
        """
        earlier = self.cancel(lane) if lane else []
        task = Task(
            title, lane, done, failed, stopped, is_urgent, self.running if gives_way else []
        )
        self.running.append(task)
        threading.Thread(target=self._perform, args=(task, work, earlier), daemon=True).start()
        self.changed.emit()
        return task

    def cancel(self, lane: str) -> list[Task]:
        cancelled = [task for task in self.running if task.lane == lane]
        for task in cancelled:
            task.cancel()
        return cancelled

    @property
    def is_idle(self) -> bool:
        return not self.running

    def close(self) -> None:
        """Cancel everything, and give it a few seconds to end."""
        deadline = time.monotonic() + CLOSING_SECONDS
        for task in self.running:
            task.stopped = None
            task.cancel()
        for task in self.running:
            task.ended.wait(max(0, deadline - time.monotonic()))
        self._collector.close()

    def _perform(self, task: Task, work: Callable[[Progress], object], earlier: list[Task]) -> None:
        while earlier:
            earlier.pop().ended.wait()
        result = failure = None
        started = time.monotonic()
        try:
            task.report(0, 0)
            result = work(task.report)
        except Exception as error:
            failure = error
        if time.monotonic() > min(self._tidied + TIDYING_SECONDS, started + HEAVY_SECONDS):
            self._tidied = time.monotonic()
            give_back_free_memory()
        with suppress(RuntimeError):  # the window has gone
            self._ended.emit(task, result, failure)
        task.ended.set()

    def _deliver(self, task: Task, result: object, failure: Exception | None) -> None:
        self.running.remove(task)
        self.changed.emit()
        if task.is_cancelled or isinstance(failure, Cancelled):
            if task.stopped:
                task.stopped()
        elif failure is None:
            task.done(result)
        elif not isinstance(failure, InputError):
            raise failure  # a fault of ours, for the application's handler
        elif task.failed:
            task.failed(failure)
        else:
            self.refused.emit(str(failure))


class TaskBar(QWidget):
    """The newest task that has a title, with its progress and Cancel."""

    def __init__(self, tasks: Tasks) -> None:
        super().__init__()
        self._tasks = tasks
        self.title = Text(wrap=False)
        self.bar = QProgressBar(textVisible=False)
        self.bar.setFixedWidth(200)
        self.cancel_button = button("Cancel", self._cancel, flat=True)
        self.setLayout(row(None, self.title, self.bar, self.cancel_button))
        self._timer = QTimer(self, interval=POLL_MILLISECONDS)
        self._timer.timeout.connect(self._show_progress)
        tasks.changed.connect(self._follow)
        self.hide()

    def _newest(self) -> Task | None:
        shown = (task for task in self._tasks.running[::-1] if task.title and not task.is_cancelled)
        return next(shown, None)

    def _follow(self) -> None:
        if self._newest() is None:
            self._timer.stop()
            self.hide()
        elif not self._timer.isActive():
            self._timer.start()

    def _show_progress(self) -> None:
        if task := self._newest():
            done, total = task.progress
            self.title.set_text(task.title)
            self.bar.setRange(0, 1000 if total else 0)
            self.bar.setValue(min(1000, 1000 * done // total) if total else 0)
            self.show()
        self._follow()

    def _cancel(self) -> None:
        if task := self._newest():
            task.cancel()
        self._follow()
