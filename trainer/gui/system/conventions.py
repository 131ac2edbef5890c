"""A tick box for each of a system's switches."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QSizePolicy

from trainer.gui.widgets.layout import Panel, column, scrolling
from trainer.gui.widgets.text import Text, literal, rich
from trainer.language import System


class Conventions(Panel):
    """`toggled` carries a switch's name and its new setting, when the user changes it."""

    toggled = Signal(str, bool)

    def __init__(self) -> None:
        super().__init__("Conventions")
        self.boxes: dict[str, QCheckBox] = {}
        self._list = column(gap=6)
        self._none = Text("This system has no conventions to switch on and off.", "muted")
        hint = Text("To change a range, pick the call under Browse and choose Change.", "small")
        area = scrolling(column(self._none, self._list, None))
        area.setMinimumHeight(6 * self.fontMetrics().height())
        self.body.addWidget(area, 1)
        self.body.addWidget(hint)

    def show_system(self, system: System | None) -> None:
        switches = system.switches if system else {}
        if switches.keys() != self.boxes.keys():
            for box in self.boxes.values():
                box.hide()
                box.deleteLater()
            ordered = sorted(switches, key=lambda name: switches[name].title.casefold())
            self.boxes = {name: self._box(name) for name in ordered}
        for name, box in self.boxes.items():
            box.setText(literal(switches[name].title))
            box.setToolTip(rich(switches[name].title))
            box.setChecked(switches[name].on)
        self._none.setVisible(not switches)

    def _box(self, name: str) -> QCheckBox:
        box = QCheckBox()
        box.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        box.clicked.connect(partial(self._announce, name, box))
        self._list.addWidget(box)
        return box

    def _announce(self, name: str, box: QCheckBox, _: bool = False) -> None:
        self.toggled.emit(name, box.isChecked())
