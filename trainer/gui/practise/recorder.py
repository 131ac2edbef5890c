"""Saving answers as they are given."""

from trainer.drills.answers import Answer
from trainer.gui.services import Services
from trainer.support.errors import InputError


class Recorder:
    """If the database refuses, practice goes on, and the answers wait for the next try."""

    def __init__(self, services: Services) -> None:
        self._services = services
        self.unsaved: list[Answer] = []

    def record(self, answer: Answer) -> None:
        is_first_failure = not self.unsaved
        self.unsaved.append(answer)
        if complaint := self.save():
            tell = self._services.warn if is_first_failure else self._services.say
            tell(
                f"Your answer is not saved yet, and will be tried again with the next. {complaint}"
            )

    def save(self) -> str:
        """Write whatever is waiting. Returns the reason if that fails."""
        try:
            if self.unsaved:
                self._services.store.record_all(self.unsaved)
        except InputError as error:
            return str(error)
        self.unsaved = []
        return ""
