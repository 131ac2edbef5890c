"""The list of screens, and the strip of buttons that leads to them."""

import importlib

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtWidgets import QButtonGroup, QFrame, QSizePolicy, QToolButton

from trainer.gui import theme
from trainer.gui.screen import Screen
from trainer.gui.services import Services
from trainer.gui.widgets.layout import column

SCREENS = ("practise", "drills", "progress", "system", "rulings", "partners", "course")
"""In the order of their keys, Ctrl+1 and so on."""
_AT_THE_TOP = ("course",)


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
        self.buttons = {name: _button(name) for name in dict.fromkeys((*_AT_THE_TOP, *SCREENS))}
        group = QButtonGroup(self)
        for name, each in self.buttons.items():
            each.setCheckable(True)
            each.clicked.connect(lambda _checked=False, name=name: self.chosen.emit(name))
            group.addButton(each)
        self._help = _button("help")
        self._help.clicked.connect(self.help_wanted)
        self.setLayout(column(*self.buttons.values(), None, self._help, gap=4, margin=8))

    def show_names(self, shown: bool) -> None:
        """Without names the strip is narrow, which leaves large type the room that it needs."""
        styles = Qt.ToolButtonStyle
        for each in (*self.buttons.values(), self._help):
            each.setToolButtonStyle(
                styles.ToolButtonTextUnderIcon if shown else styles.ToolButtonIconOnly
            )
            each.setIconSize(QSize(28, 28) if shown else QSize(36, 36))
            each.setToolTip("" if shown else each.text())


def _button(name: str) -> QToolButton:
    made = QToolButton()
    made.setText(name.title())
    made.setIcon(theme.icon(name))
    made.setCursor(Qt.CursorShape.PointingHandCursor)
    made.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
    return made
