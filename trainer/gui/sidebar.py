"""The list of screens, and the strip of buttons that leads to them."""

import importlib

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QButtonGroup, QFrame, QSizePolicy, QToolButton

from trainer.gui import theme
from trainer.gui.screen import Screen
from trainer.gui.services import Services
from trainer.gui.widgets.layout import column

SCREENS = ("today", "course", "practise", "progress", "partners", "drills", "system", "rulings")
"""From the top."""
_NUMBERED = ("practise", "drills", "progress", "system", "rulings", "partners", "course", "today")
KEYS = {name: f"Ctrl+{number}" for number, name in enumerate(_NUMBERED, 1)}
"""A new screen takes the next number, so that no key changes its meaning."""
_GAP, _MARGIN, _PADDING = 2, 6, 18
_LINES_FOR_NAMES = 48
"""A window at least this many lines of type wide has room for the names."""


def build_screen(name: str, services: Services) -> Screen:
    """Each is imported only now, so that the first hand waits for none of the others."""
    module = importlib.import_module(f"trainer.gui.{name}.screen")
    screen: Screen = getattr(module, f"{name.title()}Screen")(services)
    return screen


class Sidebar(QFrame):
    """Signals: `chosen` with the name of a screen; `help_wanted`."""

    chosen = Signal(str)
    help_wanted = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("screens")  # Qt's file dialog has a "sidebar" of its own
        self.buttons = {name: _button(name) for name in SCREENS}
        group = QButtonGroup(self)
        for name, each in self.buttons.items():
            keys = QKeySequence(KEYS[name]).toString(QKeySequence.SequenceFormat.NativeText)
            each.setToolTip(f"{each.text()}  {keys}")
            each.setCheckable(True)
            each.clicked.connect(lambda _checked=False, name=name: self.chosen.emit(name))
            group.addButton(each)
        self._help = _button("help")
        self._help.clicked.connect(self.help_wanted)
        self.setLayout(column(*self.buttons.values(), None, self._help, gap=_GAP, margin=_MARGIN))

    def fit(self, room: QSize, line: int) -> None:
        """Without names the strip is narrow, which leaves large type the room that it needs."""
        spare = (room.height() - 2 * _MARGIN) // (len(SCREENS) + 1) - _GAP - _PADDING
        shown = room.width() >= _LINES_FOR_NAMES * line and spare - line >= 18
        side = min(28, spare - line) if shown else max(16, min(36, spare))
        styles = Qt.ToolButtonStyle
        for each in (*self.buttons.values(), self._help):
            each.setToolButtonStyle(
                styles.ToolButtonTextUnderIcon if shown else styles.ToolButtonIconOnly
            )
            each.setIconSize(QSize(side, side))


def _button(name: str) -> QToolButton:
    made = QToolButton()
    made.setText(name.title())
    made.setToolTip(name.title())
    made.setIcon(theme.icon(name))
    made.setCursor(Qt.CursorShape.PointingHandCursor)
    made.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
    return made
