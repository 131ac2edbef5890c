"""Boxes to type in, whose widths follow the size of type."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QDoubleSpinBox, QLineEdit, QSizePolicy


class Field(QLineEdit):
    """It asks for room for its hint, or for a `sample` of what is typed, which fixes its width."""

    def __init__(self, name: str, hint: str = "", *, sample: str = "") -> None:
        super().__init__(placeholderText=hint)
        self.setAccessibleName(name)
        self._sample = sample or hint
        if sample:
            self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        metrics = self.fontMetrics()
        margins = metrics.height() * (2.5 if self.isClearButtonEnabled() else 1.2)
        width = metrics.horizontalAdvance(self._sample) + round(margins)
        return QSize(width, super().sizeHint().height())


class NumberField(QDoubleSpinBox):
    """A number that is typed, or stepped with the arrow keys."""

    def __init__(self, name: str, value: float, least: float, most: float) -> None:
        super().__init__()
        self.setButtonSymbols(QDoubleSpinBox.ButtonSymbols.NoButtons)
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setDecimals(2 if value % 1 else 0)
        self.setSingleStep(0.5 if self.decimals() else 1)
        self.setRange(least, most)
        self.setValue(value)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # it is meant for the page
