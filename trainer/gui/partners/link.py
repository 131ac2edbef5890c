"""The work on one match, done off the interface thread and in the order in which it was asked."""

import threading
from collections import deque
from collections.abc import Callable

from PySide6.QtCore import QObject, Signal

from trainer.bridge import Auction
from trainer.gui.tasks import Tasks
from trainer.partners.match import Standing
from trainer.partners.review import Review, review_board
from trainer.support.errors import InputError
from trainer.support.progress import Progress

_Errand = tuple[Callable[[], Standing], Callable[[], object] | None]


class Link(QObject):
    """Signals: `changed` when the standing or a review has; `refused` with a message."""

    changed = Signal()
    refused = Signal(str)

    def __init__(self, tasks: Tasks, standing: Standing, parent: QObject) -> None:
        super().__init__(parent)
        self._tasks = tasks
        self.standing, self.match = standing, standing.match
        self._errands: deque[_Errand] = deque()
        self._reviews: dict[tuple[int, Auction], Review] = {}
        self._is_reviewing = self._is_paused = False
        self._wanted = 0

    def refresh(self) -> None:
        if (self.match.refresh, None) not in list(self._errands)[1:]:
            self.run(self.match.refresh)

    def run(self, work: Callable[[], Standing], then: Callable[[], object] | None = None) -> None:
        """`then` follows whether or not it was refused."""
        self._errands.append((work, then))
        if len(self._errands) == 1:
            self._begin()

    def finish(self) -> None:
        """Before the window closes: do here and now whatever has yet to be done."""
        while len(self._errands) > 1:
            _outcome(self._errands[1][0])
            del self._errands[1]

    def _begin(self) -> None:
        work, begun = self._errands[0][0], threading.Event()

        def perform(_: Progress) -> Standing | Exception:
            begun.set()
            return _outcome(work)

        self._tasks.run(perform, self._end)
        begun.wait()  # a task that has yet to begin would be dropped if the window closed

    def _end(self, outcome: Standing | Exception) -> None:
        _, then = self._errands.popleft()
        if self._errands:
            self._begin()
        if isinstance(outcome, Standing):
            self.standing = outcome
        if then:
            then()
        self.changed.emit()
        if isinstance(outcome, InputError):
            self.refused.emit(str(outcome))
        elif isinstance(outcome, Exception):
            raise outcome
        self._review_next()

    def review(self, number: int) -> Review | None:
        return self._reviews.get((number, self.standing.sheet.auction(number)))

    @property
    def reviews(self) -> list[Review]:
        """Those that are ready, in board order."""
        return list(filter(None, map(self.review, self.standing.sheet.finished)))

    def review_from(self, number: int) -> None:
        """Go over the finished boards that have not been, this one first."""
        self._wanted, self._is_paused = number, False
        self._review_next()

    def stop_reviewing(self) -> None:
        self._is_paused = True

    def _review_next(self) -> None:
        sheet = self.standing.sheet
        left = [number for number in sheet.finished if self.review(number) is None]
        if not left or self._is_reviewing or self._is_paused:
            return
        number = self._wanted if self._wanted in left else left[0]

        def done(review: Review) -> None:
            self._reviews[number, sheet.auction(number)] = review
            self._is_reviewing = False
            self.changed.emit()
            self._review_next()

        def stopped() -> None:
            self._is_reviewing, self._is_paused = False, True

        def failed(error: InputError) -> None:
            stopped()
            self.refused.emit(str(error))

        self._is_reviewing = True
        self._tasks.run(
            lambda progress: review_board(sheet, number, progress),
            done,
            f"Going over board {number}…",
            failed,
            stopped=stopped,
        )


def _outcome(work: Callable[[], Standing]) -> Standing | Exception:
    """No failure may hold up the errands behind it."""
    try:
        return work()
    except Exception as error:
        return error
