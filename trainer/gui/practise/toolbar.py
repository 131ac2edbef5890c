"""The strip above the table: what is being practised, and the ways to change it."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QSizePolicy, QWidget

from trainer.gui.practise.subject_box import SubjectBox
from trainer.gui.services import Services
from trainer.gui.widgets.layout import button, column, holding, row
from trainer.gui.widgets.pickers import MODES, Picker, SystemPicker
from trainer.gui.widgets.text import Text


class Toolbar(QWidget):
    """Signals: `table_wanted`, `set_wanted` and `stopped`."""

    table_wanted = Signal()
    set_wanted = Signal()
    stopped = Signal()

    def __init__(self, services: Services) -> None:
        super().__init__()
        self.setObjectName("toolbar")
        self.system = SystemPicker(services.settings)
        self.system.setToolTip("The system that you and partner play")
        self.hands = Picker("Which hands", {True: "My level", False: "Any hand"})
        self.hands.setToolTip(
            "My level: boards that keep to the lessons that you have had.\n"
            "Any hand: a shuffled pack, and the whole system."
        )
        self.subject = SubjectBox(services)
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
        self.table_button = table = button("Table…", self.table_wanted.emit)
        table.setToolTip("Your seat, your partner and the opponents")
        self.set_button = button("Bid a set…", self.set_wanted.emit)
        self._free = holding(row(self.system, self.hands, table, self.subject, self.set_button))
        self._directed = holding(row(self.title, self.mode, self.stop_button))
        self.setLayout(column(self._free, self._directed))
        self.show_title("")

    def show_choices(self, system: str, *, is_at_level: bool) -> None:
        self.system.set_value(system)
        self.hands.set_value(is_at_level)
        self.table_button.setVisible(not is_at_level)

    def show_title(self, title: str, mode: str = "") -> None:
        """With no title the boards are random. The modes are offered if one is given."""
        self._free.setVisible(not title)
        self._directed.setVisible(bool(title))
        self.title.set_text(title if len(title) < 120 else title[:120] + "…")
        self.mode.setVisible(bool(mode))
        self.mode.set_value(mode)

    def ask_for_subject(self) -> None:
        self._free.show()
        self.subject.setFocus()
        self.subject.selectAll()
