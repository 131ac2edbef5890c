"""The strip above the table: what is being practised, and the ways to change it."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLineEdit, QSizePolicy, QWidget

from trainer.gui.settings import Settings
from trainer.gui.widgets.layout import button, column, holding, row
from trainer.gui.widgets.pickers import MODES, Picker, SystemPicker
from trainer.gui.widgets.text import Text


class Toolbar(QWidget):
    """Signals: `auction_typed` with the text; `table_wanted`, `set_wanted` and `stopped`."""

    auction_typed = Signal(str)
    table_wanted = Signal()
    set_wanted = Signal()
    stopped = Signal()

    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self.setObjectName("toolbar")
        self.system = SystemPicker(settings)
        self.system.setToolTip("The system that you and partner play")
        self.auction = QLineEdit(placeholderText="Practise an auction, e.g. 1NT-2C", maxLength=400)
        self.auction.setAccessibleName("An auction to practise")
        self.auction.setToolTip(
            "Type the calls before yours, as 1NT-2C or 1C-(1S), and press Enter"
        )
        self.auction.returnPressed.connect(lambda: self.auction_typed.emit(self.auction.text()))
        self.title = Text(role="heading")
        self.title.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        self.mode = Picker("How hands are chosen", MODES)
        self.mode.setToolTip(
            "Every answer alike: rare calls come up as often as common ones.\n"
            "True odds: hands come as they would at the table.\n"
            "Near misses: pairs of hands, one card apart, that call differently."
        )
        self.stop_button = button("Stop", self.stopped.emit)
        self.stop_button.setToolTip("Leave these boards")
        table = button("Table…", self.table_wanted.emit)
        table.setToolTip("Your seat, your partner and the opponents")
        self._free = holding(
            row(self.system, table, self.auction, button("Bid a set…", self.set_wanted.emit))
        )
        self._directed = holding(row(self.title, self.mode, self.stop_button))
        self.setLayout(column(self._free, self._directed))
        self.show_title("")

    def show_title(self, title: str, mode: str = "") -> None:
        """With no title the boards are random. The modes are offered if one is given."""
        self._free.setVisible(not title)
        self._directed.setVisible(bool(title))
        self.title.set_text(title if len(title) < 120 else title[:120] + "…")
        self.mode.setVisible(bool(mode))
        self.mode.set_value(mode)

    def ask_for_auction(self) -> None:
        self._free.show()
        self.auction.setFocus()
        self.auction.selectAll()
