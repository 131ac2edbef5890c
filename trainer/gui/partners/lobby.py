"""The list of matches."""

from collections.abc import Sequence

from PySide6.QtCore import Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QWidget

from trainer.gui.widgets.actions import button_for
from trainer.gui.widgets.layout import Flow, button, column, holding
from trainer.gui.widgets.parts import Notice, toolbar
from trainer.gui.widgets.tables import VALUE, Table
from trainer.partners.match import Standing
from trainer.support.words import counted

_PURPOSE = (
    "You and your partner each bid your own hands, at home, whenever it suits you. Afterwards you "
    "see where you misunderstood each other, and what it cost.\n\n"
    "All that you need is a folder that you share, such as one in Dropbox or OneDrive, or e-mail."
)


def state_of(standing: Standing) -> str:
    sheet = standing.sheet
    if sheet.turns:
        return f"Your turn on {counted(len(sheet.turns), 'board')}"
    if standing.has_news_to_mail:
        return "Send your file"
    return f"Waiting for {sheet.partner or 'partner'}" if sheet.waiting else "Finished"


class Lobby(QWidget):
    """Signals, each with a `Match`: `chosen` and `unwanted`."""

    chosen = Signal(object)
    unwanted = Signal(object)

    def __init__(self, start: QAction, open_file: QAction) -> None:
        super().__init__()
        self.notice = Notice(
            "Bid with your partner",
            _PURPOSE,
            button_for(start, primary=True),
            button_for(open_file),
        )
        self.table = Table("Matches", ("Match", "With", "Started", "Finished", "Now"))
        self.table.stretch(1, 0)
        self.table.itemActivated.connect(self._choose)
        tools = Flow(
            button("Go to the match", self._choose, primary=True),
            button_for(start),
            button_for(open_file),
            button("Put away", self._put_away),
        )
        self._list = holding(column(toolbar(tools), self.table))
        self.setLayout(column(self.notice, self._list))
        self._list.hide()

    def show_matches(self, standings: Sequence[Standing]) -> None:
        item = self.table.currentItem()
        current = item and item.data(0, VALUE)
        has_several_players = len({each.sheet.player for each in standings}) > 1
        self.table.clear()
        for each in standings:
            sheet = each.sheet
            cells = (
                sheet.terms.heading,
                (sheet.partner or "Nobody yet") + f" (as {sheet.player})" * has_several_players,
                sheet.terms.started[:10],
                f"{len(sheet.finished)} of {len(sheet.auctions)}",
                state_of(each),
            )
            item = self.table.add(cells, each.match)
            if each is standings[0] or each.match == current:
                self.table.setCurrentItem(item)
        self.notice.setVisible(not standings)
        self._list.setVisible(bool(standings))

    def _choose(self) -> None:
        if item := self.table.currentItem():
            self.chosen.emit(item.data(0, VALUE))

    def _put_away(self) -> None:
        if item := self.table.currentItem():
            self.unwanted.emit(item.data(0, VALUE))
