"""The double-dummy table, drawn."""

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from trainer.bridge import Contract, Seat, Strain
from trainer.gui import theme
from trainer.gui.widgets.painting import draw_box, draw_suit, draw_text, sized, start_painting
from trainer.judgement.solver import TrickTable

_ROWS = (Seat.NORTH, Seat.SOUTH, Seat.EAST, Seat.WEST)
BOOK = 6


class TricksGrid(QWidget):
    """Tricks for each declarer and strain, bold where a contract makes, with the one bid ringed."""

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Double-dummy tricks")
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self.set_table(None)

    def set_table(self, table: TrickTable | None, contract: Contract | None = None) -> None:
        self.table, self._contract = table, contract
        self.setAccessibleDescription(
            ". ".join(
                f"{seat.word}: "
                + ", ".join(f"{table.tricks(seat, strain)} in {strain.word}" for strain in Strain)
                for seat in _ROWS
                if table
            )
        )
        self.update()

    def sizeHint(self) -> QSize:
        line = self.fontMetrics().height()
        return QSize(line * 10, round(line * 1.3 * 5))

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, pixels = theme.current(), self.fontInfo().pixelSize()
        width, height = self.width() / 6.6, self.height() / 5
        with start_painting(self) as painter:
            for line, seat in enumerate(_ROWS, 1):
                name = QRectF(0, line * height, width * 1.6, height)
                draw_text(painter, name, seat.word, self.font(), colours.muted)
            for strain in Strain:
                box = QRectF((strain + 1.6) * width, 0, width, height).adjusted(1, 1, -1, -1)
                if strain is Strain.NOTRUMP:
                    draw_text(painter, box, "NT", self.font(), colours.text)
                else:
                    draw_suit(painter, strain, box.center(), pixels * 0.9, colours.suit(strain))
                for seat in _ROWS:
                    box.translate(0, height)
                    taken = self.table.tricks(seat, strain) if self.table else 0
                    played, makes = self._contract, taken > BOOK
                    is_bid = played and (played.declarer, played.strain) == (seat, strain)
                    fill = colours.selection if makes else colours.raised
                    draw_box(painter, box, fill, colours.accent if is_bid else None, thickness=2)
                    font = sized(self.font(), pixels, bold=makes)
                    ink = colours.text if makes else colours.muted
                    draw_text(painter, box, str(taken) if self.table else "·", font, ink)
