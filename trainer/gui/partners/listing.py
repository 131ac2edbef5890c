"""The boards of a match at a glance, with the pair's total and the systems in play."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QPushButton, QTreeWidgetItem, QWidget

from trainer.gui.partners.link import Link
from trainer.gui.widgets.layout import column
from trainer.gui.widgets.pickers import Picker
from trainer.gui.widgets.tables import INK, VALUE, Table
from trainer.gui.widgets.text import Text
from trainer.support.words import signed

_SIGNS = 2
"""Their column is apart from the contract's, where a cross would read as a double."""


class BoardList(QWidget):
    """`picker` stands in for it where there is no room. `chosen` carries a board's number."""

    chosen = Signal(int)

    def __init__(self, adopt: QPushButton) -> None:
        super().__init__()
        self.table = Table("Boards", ("#", "Contract", "", "IMPs"))
        self.table.stretch(1)
        self.table.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.picker = Picker[int]("Board", {})
        self.total, self.systems = Text(role="small"), Text(role="small")
        self.setLayout(column(self.table, self.total, self.systems, adopt))
        self.table.currentItemChanged.connect(self._choose)
        self.picker.picked.connect(self.chosen.emit)

    def show_boards(self, link: Link, current: int | None) -> None:
        numbers = range(1, len(link.standing.sheet.auctions) + 1)
        rows = [_cells(link, number) for number in numbers]
        gains = [each.score.imps for each in link.reviews]
        self.total.show_text(f"Against the book: {signed(sum(gains), 1)} IMPs" * bool(gains))
        self.table.blockSignals(True)
        if rows != self.table.rows():
            place = self.table.verticalScrollBar().value()
            self.table.clear()
            for number, cells in enumerate(rows, 1):
                added = self.table.add(cells, number)
                added.setData(1, INK, "muted" if cells[1] == "Waiting" else None)
                added.setData(_SIGNS, INK, "wrong" if "✗" in cells[_SIGNS] else None)
            self.table.verticalScrollBar().setValue(place)
            self.picker.set_choices(
                {int(it[0]): f"{it[0]}: {it[1]}  {it[3]}".strip() for it in rows}
            )
        if current is None:
            self.table.selectionModel().clear()
            self.picker.setCurrentIndex(-1)
        else:
            item = self.table.topLevelItem(current - 1)
            if item and item is not self.table.currentItem():
                self.table.setCurrentItem(item)
            self.picker.set_value(current)
        self.table.blockSignals(False)

    def _choose(self, item: QTreeWidgetItem | None) -> None:
        if item is not None:
            self.chosen.emit(item.data(0, VALUE))


def _cells(link: Link, number: int) -> list[str]:
    sheet, review = link.standing.sheet, link.review(number)
    auction = sheet.auction(number)
    state = "Your turn" if auction.turn is sheet.seat else "Waiting"
    if auction.is_over:
        last = auction.last_bid
        state = f"{last.symbol}{'X' * auction.doubled}" if last else "Passed out"
        state += f" {auction.contract.declarer.letter}" if auction.contract else ""
    signs = "✗" * bool(review and review.has_misunderstanding)
    signs += "✎" * any(sheet.comments_on(number, n) for n in range(len(auction)))
    return [str(number), state, signs, signed(review.score.imps, 1) if review else ""]
