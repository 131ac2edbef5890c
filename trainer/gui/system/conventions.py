"""A tick box for each of a system's switches."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QCheckBox, QHBoxLayout

from trainer.gui.widgets.layout import Panel, column, holding, row, scrolling
from trainer.gui.widgets.text import ButtonLabel, Text
from trainer.language import System


class Conventions(Panel):
    """`toggled` carries a switch's name and its new setting, when the user changes it."""

    toggled = Signal(str, bool)

    def __init__(self) -> None:
        super().__init__("Conventions")
        self.boxes: dict[str, QCheckBox] = {}
        self._titles: dict[str, str] | None = None
        hint = Text("To change a range, pick the call under Browse and choose Change.", "small")
        self._area = scrolling(column())
        self._area.setMinimumHeight(10 * self.fontMetrics().height())
        self.body.addWidget(self._area, 1)
        self.body.addWidget(hint)

    def show_system(self, system: System | None) -> None:
        switches = system.switches if system else {}
        titles = {name: switch.title for name, switch in switches.items()}
        if titles != self._titles:
            self._titles = titles
            ordered = sorted(titles, key=lambda name: titles[name].casefold())
            self.boxes = {name: self._box(name) for name in ordered}
            rows = [_labelled(self.boxes[name], titles[name]) for name in ordered]
            none = [] if rows else [Text("This system has no conventions to switch.", "muted")]
            listing = holding(column(*rows, *none, None, gap=6))
            listing.setObjectName("scrolled")
            self._area.setWidget(listing)
        for name, box in self.boxes.items():
            box.setChecked(switches[name].on)

    def _box(self, name: str) -> QCheckBox:
        box = QCheckBox()
        box.clicked.connect(lambda: self.toggled.emit(name, box.isChecked()))
        return box


def _labelled(box: QCheckBox, title: str) -> QHBoxLayout:
    box.setAccessibleName(title)
    layout = row(box, ButtonLabel(box, title), gap=2)
    layout.setAlignment(box, Qt.AlignmentFlag.AlignTop)
    layout.setStretch(1, 1)
    return layout
