"""A match as a whole: how the pair did, and which agreements cost it most."""

from collections.abc import Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QTreeWidgetItem, QWidget

from trainer.agreements.ranking import Ranked, loss_words
from trainer.coach.costs import Scoring
from trainer.coach.marks import HEADINGS
from trainer.gui.partners.reviewing import whose
from trainer.gui.widgets.layout import Panel, column
from trainer.gui.widgets.tables import VALUE, Table
from trainer.gui.widgets.text import Text
from trainer.partners.review import Review, by_agreement
from trainer.partners.sheets import Sheet
from trainer.support.words import counted, signed


class SummaryPane(QWidget):
    """`chosen` carries a board's number and the place of a call in it."""

    chosen = Signal(int, int)

    def __init__(self) -> None:
        super().__init__()
        self._shown: tuple[Sheet, list[int]] | None = None
        self.heading, self.words = Text(role="heading"), Text()
        self.table = Table("To talk over", ("To talk over", "Mark", "Cost in the long run"))
        self.table.stretch(0)
        self.table.setRootIsDecorated(True)
        self.table.itemClicked.connect(self._choose)
        self.table.itemActivated.connect(self._choose)
        head = Panel()
        head.body.addLayout(column(self.heading, self.words))
        layout = column(head, self.table)
        layout.setStretch(1, 1)
        self.setLayout(layout)

    def show_match(self, sheet: Sheet, reviews: Sequence[Review]) -> None:
        """`reviews` are those that are ready."""
        if self._shown == (shown := (sheet, [each.number for each in reviews])):
            return
        self._shown = shown
        total, boards = sum(each.score.imps for each in reviews), counted(len(reviews), "board")
        heading = f"{signed(total, 1)} IMPs against the book on {boards}"
        self.heading.show_text(heading * bool(reviews))
        self.words.set_text(_words(sheet, reviews))
        self.table.clear()
        for group in by_agreement(sheet, reviews):
            cells = (group.name, "", loss_words(group.loss, Scoring.IMPS))
            parent = self._add_heading(cells, _place(group.members[0]))
            for each in group.members:
                self.table.add(_cells(sheet, each), _place(each), parent)
        if remarks := _remarks(sheet):
            parent = self._add_heading(("Comments",), remarks[0][1])
            for text, place in remarks:
                self.table.add((text,), place, parent).setFirstColumnSpanned(True)
        self.table.expandAll()

    def _add_heading(self, cells: Sequence[str], place: tuple[int, int]) -> QTreeWidgetItem:
        item = self.table.add(cells, place)
        font = item.font(0)
        font.setBold(True)
        for each in range(len(cells)):
            item.setFont(each, font)
        return item

    def _choose(self, item: QTreeWidgetItem) -> None:
        self.chosen.emit(*item.data(0, VALUE))


def _words(sheet: Sheet, reviews: Sequence[Review]) -> str:
    if len(reviews) < len(sheet.finished):
        return f"Going over {counted(len(sheet.finished) - len(reviews), 'more board')}…"
    if not reviews:
        return "No board is finished yet."
    departures = sum(len(each.departures) for each in reviews)
    if not departures:
        return "Every call kept to your agreements."
    calls = sum(len(each.verdicts) for each in reviews)
    return (
        f"{departures} of your {calls} calls left your agreements. The agreement that costs most "
        "comes first: choose a call to read about it, drill it, or change the agreement."
    )


def _place(ranked: Ranked) -> tuple[int, int]:
    return int(ranked.board), ranked.departure.index


def _cells(sheet: Sheet, ranked: Ranked) -> tuple[str, str, str]:
    found = ranked.departure
    call = whose(sheet, ranked.record.auction, found.index)
    return (
        f"Board {ranked.board}: {call}, in place of {found.system_call.symbol}",
        HEADINGS[found.mark],
        loss_words(ranked.loss, Scoring.IMPS),
    )


def _remarks(sheet: Sheet) -> list[tuple[str, tuple[int, int]]]:
    return [
        (f"Board {number}, {sheet.names[by]} on {call.symbol}: “{text}”", (number, index))
        for number in sheet.finished
        for index, call in enumerate(sheet.auction(number).calls)
        for by, text in sheet.comments_on(number, index).items()
    ]
