"""Drop-down lists of seats, vulnerabilities and systems."""

from collections import Counter
from collections.abc import Mapping
from pathlib import Path
from typing import Generic, TypeVar

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QComboBox

from trainer.agreements.editing.own_file import title_of
from trainer.bridge import Seat, Vulnerability
from trainer.gui import dialogs
from trainer.gui.settings import Settings
from trainer.language import shipped_names
from trainer.language.levels import level_files
from trainer.language.sources import shipped_files
from trainer.support.file_types import SYSTEM, file_filter
from trainer.support.words import capitalised

Value = TypeVar("Value")
_LONGEST_LABEL = 24

MODES = {"spread": "Every answer alike", "natural": "True odds", "near-misses": "Near misses"}
"""The ways of choosing hands, by the value of the dealer's `Mode`."""


class Picker(QComboBox, Generic[Value]):
    """A choice among named values. `picked` carries the value, when the user chooses one."""

    picked = Signal(object)

    def __init__(self, name: str, choices: Mapping[Value, str]) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.set_choices(choices)
        self.activated.connect(self._announce)

    def set_choices(self, choices: Mapping[Value, str]) -> None:
        self._values = list(choices)
        self.clear()
        self.addItems(list(choices.values()))

    @property
    def value(self) -> Value:
        return self._values[self.currentIndex()]

    def set_value(self, value: Value) -> None:
        """Show the value, if it is one of the choices."""
        if value in self._values:
            self.setCurrentIndex(self._values.index(value))

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # it is meant for the page, and must not change the system or an answer

    def _announce(self) -> None:
        self.picked.emit(self.value)


class SeatPicker(Picker[Seat]):
    def __init__(self, seat: Seat = Seat.SOUTH) -> None:
        super().__init__("Seat", {each: each.word for each in Seat})
        self.set_value(seat)


class VulnerabilityPicker(Picker[Vulnerability | None]):
    def __init__(self, *, allow_any: bool = False) -> None:
        """With `allow_any`, the first choice has the value None."""
        choices: dict[Vulnerability | None, str] = {None: "Any vulnerability"} if allow_any else {}
        super().__init__("Vulnerability", choices | {each: each.words for each in Vulnerability})


def system_label(name_or_path: str) -> str:
    """What to call a system without loading it."""
    if level := level_files().get(name_or_path):
        return title_of(level)
    if name_or_path not in shipped_files():
        return title_of(Path(name_or_path)) or _file_label(name_or_path)
    return title_of(shipped_files()[name_or_path]).partition(" (")[0]


def _file_label(file: str) -> str:
    path = Path(file)
    return capitalised((path.parent.name if path.stem == "system" else path.stem).replace("-", " "))


def _distinct_labels(names: list[str]) -> dict[str, str]:
    """Two partners may both call their files "Our system"; the files' names tell those apart."""
    labels = {name: system_label(name) for name in names}
    times = Counter(labels.values())
    return {
        name: (_file_label(name) if times[label] > 1 else label)[:_LONGEST_LABEL]
        for name, label in labels.items()
    }


class SystemPicker(Picker[str]):
    """The shipped systems, the user's recent ones, and a way to open another.

    Its value is a shipped name or a full path. For `opponents` it may also be empty, which means
    the same system, or ``silent``.
    """

    def __init__(self, settings: Settings, value: str = "", *, opponents: bool = False) -> None:
        super().__init__("Opponents' system" if opponents else "System", {})
        self._settings = settings
        self._first = {"": "The same system", "silent": "Always pass"} if opponents else {}
        self.set_value(value)

    def set_value(self, value: str) -> None:
        self._shown = value
        own = map(str, self._settings.paths("own systems"))
        names = [
            name for name in (*shipped_names(), *own, value) if name and name not in self._first
        ]
        self.set_choices(self._first | _distinct_labels(names))
        self.addItem("From a file…")
        super().set_value(value)

    def _announce(self) -> None:
        if self.currentIndex() < self.count() - 1:
            self._shown = self.value
        else:
            self.set_value(self._shown)
            kinds = file_filter("Systems", SYSTEM)
            path = dialogs.file_to_open(self, self._settings, "Open a system", kinds)
            if path is None:
                return
            self._settings.remember("own systems", path)
            self.set_value(str(path.resolve()))
        super()._announce()
