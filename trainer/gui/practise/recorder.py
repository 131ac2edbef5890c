"""Saving answers as they are given."""

import threading

from trainer.drills.answers import Answer
from trainer.gui.services import Services
from trainer.support.errors import InputError


class Recorder:
    """It writes off the interface thread, since another window may be holding the database.

    If the database refuses, practice goes on, and the answers wait for the next try.
    """

    def __init__(self, services: Services) -> None:
        self._services = services
        self._unsaved: list[Answer] = []
        self._writing = threading.Lock()
        self._has_warned = False

    def record(self, answer: Answer) -> None:
        self._unsaved.append(answer)
        self._services.tasks.run(
            lambda _: self.save(), self._saved, failed=self._complain, lane="save answers"
        )

    def save(self) -> None:
        """Write whatever is waiting, in this thread. Raises `InputError`."""
        from trainer.drills.store import Store

        with self._writing:
            if waiting := self._unsaved[:]:
                with Store(self._services.db_path) as store:
                    store.record_all(waiting)
                del self._unsaved[: len(waiting)]  # more may have come meanwhile

    def _saved(self, _: None) -> None:
        self._has_warned = False

    def _complain(self, error: InputError) -> None:
        tell = self._services.say if self._has_warned else self._services.warn
        self._has_warned = True
        tell(f"Your answer is not saved yet, and will be tried again with the next. {error}")
