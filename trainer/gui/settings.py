"""What the window remembers from one run to the next."""

import json
import logging
from pathlib import Path
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Signal

from trainer.support.errors import InputError
from trainer.support.files import MEGABYTE, read_text, write_atomically
from trainer.support.moves import found_again

RECENT_FILES = 8
_FILES = ("system", "opponents")
_LISTS_OF_FILES = ("own systems", "recent files")

Value = TypeVar("Value")


class Settings(QObject):
    """Values that JSON can hold, saved as soon as they are set.

    A missing or damaged file means the defaults. `changed` carries the key that was set.
    """

    changed = Signal(str)

    def __init__(self, path: Path, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._path = path
        try:
            saved = json.loads(read_text(path, MEGABYTE))
        except (ValueError, RecursionError):
            saved = {}
        self._values: dict[str, Any] = saved if isinstance(saved, dict) else {}
        self.is_new = not self._values
        """Whether nothing had been saved when the program started."""
        self._follow_move(path.parent.resolve())

    def _follow_move(self, home: Path) -> None:
        """The user's systems are often in the same folder as this file, and move with it."""
        if (old := self.get("folder", "")) == str(home):
            return
        for key in _FILES:
            if text := self.get(key, ""):
                self._values[key] = found_again(text, old, home) or text
        for key in _LISTS_OF_FILES:
            paths = map(str, self.paths(key))
            self._values[key] = [found_again(each, old, home) or each for each in paths]
        self._values["folder"] = str(home)

    def get(self, key: str, default: Value) -> Value:
        """The saved value, if there is one of the same type as the default."""
        value: Value = self._values.get(key, default)
        return value if type(value) is type(default) else default

    def set(self, key: str, value: object) -> None:
        if self._values.get(key) == value:
            return
        self._values[key] = value
        try:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            write_atomically(self._path, json.dumps(self._values, indent=1))
        except (OSError, InputError) as error:  # the setting still holds until the window closes
            logging.getLogger(__name__).warning("The settings were not saved: %s", error)
        self.changed.emit(key)

    @property
    def system(self) -> str:
        """The student's system, as a shipped name or a path; empty for the default."""
        return self.get("system", "")

    @property
    def opponents(self) -> str:
        """The opponents' system, or ``silent``; empty for the student's own."""
        return self.get("opponents", "")

    @property
    def student(self) -> str:
        """Whose answers are being recorded; empty for the store's default profile."""
        return self.get("student", "")

    def paths(self, key: str) -> list[Path]:
        """The files remembered under the key, newest first."""
        return [Path(each) for each in self.get(key, list[object]()) if isinstance(each, str)]

    def remember(self, key: str, path: Path) -> None:
        newest_first = dict.fromkeys([path.resolve(), *self.paths(key)])
        self.set(key, [str(each) for each in newest_first][:RECENT_FILES])
