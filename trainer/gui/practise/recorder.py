"""Saving answers as they are given."""

from __future__ import annotations

import threading
from contextlib import suppress
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer

from trainer.drills.answers import Answer
from trainer.support.errors import InputError
from trainer.support.words import counted

if TYPE_CHECKING:
    from trainer.gui.services import Services

RETRY_MILLISECONDS = 30_000


class Recorder(QObject):
    """It writes off the interface thread, since another window may be holding the database.

    If the database refuses, practice goes on, and the answers wait for the next try.
    """

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._services = services
        self._unsaved: list[Answer] = []
        self._writing = threading.Lock()
        self._has_warned = False
        self._given_up: list[Answer] = []
        """Those that the student has been told a close would lose."""
        self._retry = QTimer(self, singleShot=True)
        self._retry.timeout.connect(self._try)

    def record(self, answer: Answer) -> None:
        self._unsaved.append(answer)
        self._try()

    def save(self) -> None:
        """Write whatever is waiting, in this thread. Raises `InputError`."""
        from trainer.drills.store import Store

        with self._writing:
            if waiting := self._unsaved[:]:
                with Store(self._services.db_path) as store:
                    store.record_all(waiting)
                del self._unsaved[: len(waiting)]  # more may have come meanwhile

    def may_close(self) -> bool:
        """Keep the answers somehow. If that fails, say so and refuse, but only once."""
        if not self._unsaved:
            return True
        from trainer.drills.store.waiting import put_by

        with suppress(InputError):
            self.save()
        try:
            with self._writing:
                put_by(self._unsaved, self._services.database)
                self._unsaved.clear()
        except InputError as error:
            if self._given_up != self._unsaved:
                self._given_up = self._unsaved[:]
                self._services.warn(
                    f"{counted(len(self._unsaved), 'answer')} could not be saved. {error}\n\n"
                    "Put that right and close the window again, or close it again to give them up."
                )
                return False
        self._retry.stop()
        return True

    def _try(self) -> None:
        self._retry.stop()
        self._services.tasks.run(
            lambda _: self.save(), self._saved, failed=self._complain, lane="save answers"
        )

    def _saved(self, _: None) -> None:
        if self._has_warned:
            self._services.say("Your answers are saved now.")
        self._has_warned = False

    def _complain(self, error: InputError) -> None:
        tell = self._services.say if self._has_warned else self._services.warn
        self._has_warned = True
        self._retry.start(RETRY_MILLISECONDS)
        tell(f"Your answer is not saved yet. It is kept, and will be tried again. {error}")
