"""How many boards are to have each answer."""

from PySide6.QtWidgets import QGridLayout, QWidget

from trainer.drills.building import BOARD_LIMIT
from trainer.drills.mixes import Mix, Part, scaled
from trainer.gui.widgets.fields import NumberField
from trainer.gui.widgets.layout import column, holding
from trainer.gui.widgets.text import Text

_MOST_ROWS = 60


class MixFields(QWidget):
    """A number beside each answer. They add up to the `total` field, whichever is edited."""

    def __init__(self, total: NumberField) -> None:
        super().__init__()
        self._total = total
        self._shares: Mix = {}
        self.fields: dict[Part, NumberField] = {}
        self._rows = QWidget()
        self._body = column(Text("The mix: boards with each answer", "caption"), self._rows)
        self.setLayout(self._body)
        total.valueChanged.connect(self._share_out)

    @property
    def mix(self) -> Mix:
        """Empty if there are no answers to choose among."""
        if self.fields:
            return {part: round(field.value()) for part, field in self.fields.items()}
        return scaled(self._shares, round(self._total.value()))

    def set_shares(self, shares: Mix) -> None:
        """The same answers again keep the numbers that the teacher gave them."""
        if list(shares) == list(self._shares):
            return
        self._shares, self.fields = shares, {}
        grid = QGridLayout()
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setColumnStretch(1, 1)
        for line, part in enumerate(shares if len(shares) <= _MOST_ROWS else ()):
            field = self.fields[part] = NumberField(part.name, 0, 0, BOARD_LIMIT)
            field.valueChanged.connect(self._add_up)
            grid.addWidget(field, line, 0)
            grid.addWidget(Text(part.name), line, 1)
        if shares and not self.fields:
            grid.addWidget(Text(f"Shared evenly among {len(shares) - 1} answers."), 0, 1)
        old, self._rows = self._rows, holding(grid)
        self._body.replaceWidget(old, self._rows)
        old.hide()
        old.deleteLater()
        self._share_out()

    def _share_out(self) -> None:
        counts = scaled(self._shares, round(self._total.value()))
        for part, field in self.fields.items():
            _set_quietly(field, counts[part])

    def _add_up(self) -> None:
        self._shares = self.mix
        _set_quietly(self._total, sum(self._shares.values()))


def _set_quietly(field: NumberField, value: int) -> None:
    field.blockSignals(True)
    field.setValue(value)
    field.blockSignals(False)
