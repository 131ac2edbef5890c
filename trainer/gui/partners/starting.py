"""Starting a match, and sitting down to one that partner has started."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFileDialog, QWidget

from trainer.drills.topics import topics_of
from trainer.gui.drills.agreements import DefinitionsSource
from trainer.gui.services import Services
from trainer.gui.widgets.fields import Field, NumberField
from trainer.gui.widgets.form_dialog import FormDialog
from trainer.gui.widgets.layout import Flow, Panel, button, column, holding, row, scrolling
from trainer.gui.widgets.parts import Columns, form, toolbar
from trainer.gui.widgets.pickers import Picker, SystemPicker
from trainer.gui.widgets.text import Text, set_tone
from trainer.partners.boards import any_boards, boards_on
from trainer.partners.kept import mail_folder
from trainer.partners.match import Match, Standing
from trainer.partners.sheets import Sheet
from trainer.partners.terms import BOARD_LIMIT, HOST, Terms, player_name
from trainer.support.errors import InputError
from trainer.support.progress import Progress

_FORM_LINES = 36
_ADVICE = {
    False: "Choose a folder that a service such as Dropbox keeps the same on both computers. "
    "Partner opens the file that appears there.",
    True: "You make your calls, save one file and attach it to a message. Partner opens it, and "
    "answers in the same way.",
}


def _name_field(services: Services, name: str = "") -> Field:
    field = Field("Your name", "As partner knows you")
    field.setText(name or services.settings.get("name in matches", "") or services.settings.student)
    return field


class StartPage(QWidget):
    """Signals: `started` with a `Standing`; `left`."""

    started = Signal(object)
    left = Signal()

    def __init__(self, services: Services) -> None:
        super().__init__()
        self._services, settings = services, services.settings
        self.name = _name_field(services)
        self.count = NumberField("Boards", 12, 1, BOARD_LIMIT)
        self.system = SystemPicker(settings, services.system_name)
        self.opponents = SystemPicker(settings, settings.opponents, opponents=True)
        self.has_topic = Picker("Topic", {False: "Any boards", True: "Agreements that I tick"})
        self.by_mail = Picker("Exchange", {False: "In a shared folder", True: "By e-mail"})
        self.folder = Field("Folder")
        self.folder.setText(settings.get("shared folder", ""))
        place = row(self.folder, button("Choose…", self._choose_folder))
        place.setStretch(0, 1)
        self._place, self._advice, self.complaint = holding(place), Text(role="small"), Text()
        set_tone(self.complaint, "wrong")
        self._form = form(
            ("Your name", self.name),
            ("Boards", self.count),
            ("Our system", self.system),
            ("Opponents", self.opponents),
            ("Topic", self.has_topic),
            ("Exchange", self.by_mail),
            ("Folder", self._place),
        )
        choices, self.topics = Panel(), DefinitionsSource()
        fields = holding(column(Text("Start a match", "heading"), self._form, self._advice, None))
        fields.setMaximumWidth(_FORM_LINES * self.fontMetrics().height())
        choices.body.addWidget(fields)
        self.start_button = button("Start", self.start, primary=True)
        tools = toolbar(Flow(self.start_button, button("Cancel", self._leave)))
        parts = Columns((choices, 1), (self.topics, 1), lines=44)
        layout = column(scrolling(parts), self.complaint, tools)
        layout.setStretch(0, 1)
        self.setLayout(layout)
        self.complaint.hide()
        self.by_mail.currentIndexChanged.connect(self._follow_exchange)
        self.has_topic.currentIndexChanged.connect(self._follow_topic)
        self.system.picked.connect(self._follow_topic)
        self._follow_exchange()
        self._follow_topic()

    def _follow_exchange(self) -> None:
        self._form.setRowVisible(self._place, not self.by_mail.value)
        self._advice.set_text(_ADVICE[self.by_mail.value])

    def _follow_topic(self) -> None:
        self.topics.setVisible(self.has_topic.value)
        if self.has_topic.value:
            load, name = self._services.system, self.system.value
            self.topics.set_topics(())
            self._services.tasks.run(
                lambda _: topics_of(load(name)),
                self.topics.set_topics,
                "Listing the agreements…",
                self._refuse,
                lane="match topics",
            )

    def _choose_folder(self) -> None:
        near = self.folder.text() or str(Path.home())
        if chosen := QFileDialog.getExistingDirectory(self, "A folder that you share", near):
            self.folder.setText(chosen)

    def start(self) -> None:
        try:
            work = self._work()
        except InputError as error:
            self._refuse(error)
        else:
            self.complaint.hide()
            tasks = self._services.tasks
            tasks.run(work, self.started.emit, "Dealing…", self._refuse, lane="start match")

    def _work(self) -> Callable[[Progress], Standing]:
        name, count = player_name(self.name.text()), round(self.count.value())
        ours, theirs, by_mail = self.system.value, self.opponents.value, self.by_mail.value
        folder = mail_folder() if by_mail else Path(self.folder.text().strip().strip('"'))
        if not folder.is_absolute():
            raise InputError("Choose the folder that you share with partner.")
        ticked = self.topics.identities() if self.has_topic.value else []
        if self.has_topic.value and not ticked:
            raise InputError("Tick at least one agreement.")
        title = self.topics.suggested_name() if ticked else ""
        load, settings = self._services.system, self._services.settings
        settings.set("name in matches", name)
        if not by_mail:
            settings.set("shared folder", str(folder))

        def work(progress: Progress) -> Standing:
            systems = load(ours), load(theirs or ours)
            boards = (
                boards_on(systems, ticked, count, None, progress) if ticked else any_boards(count)
            )
            terms = Terms.new(name, boards, ours, theirs, title=title, by_mail=by_mail)
            progress(count, count)  # the last chance to cancel
            return Match.start(folder, terms)

        return work

    def _refuse(self, error: InputError) -> None:
        self.complaint.show_text(str(error))

    def _leave(self) -> None:
        for lane in ("start match", "match topics"):
            self._services.tasks.cancel(lane)
        self.left.emit()


class SitDownDialog(FormDialog):
    """`sit` is given the match that the player is to join."""

    def __init__(
        self,
        parent: QWidget,
        services: Services,
        sheet: Sheet,
        folder: Path,
        sit: Callable[[Match], object],
    ) -> None:
        super().__init__(parent, "Sit down", "Sit down")
        self._services, self._terms, self._folder, self._sit = services, sheet.terms, folder, sit
        self._has_been_warned = False
        self.name = _name_field(services, sheet.partner)
        self.by_mail = Picker("Exchange", {False: "We share this file's folder", True: "By e-mail"})
        self.by_mail.set_value(sheet.terms.by_mail)
        self.form.addRow(Text(f"{sheet.terms.host} has started a match: {sheet.terms.heading}."))
        self.form.addRow("Your &name", self.name)
        self.form.addRow("&Exchange", self.by_mail)
        self.form.addRow(Text(f"The file is in {folder}", "small"))

    def carry_out(self) -> None:
        name = player_name(self.name.text())
        if self._terms.seat_of(name) is HOST and not self._has_been_warned:
            self._has_been_warned = True
            raise InputError(
                f"{self._terms.host} is the name of the player who started it. Give another; or, "
                "if that was you on another computer, choose Sit down again."
            )
        self._services.settings.set("name in matches", name)
        folder = mail_folder() if self.by_mail.value else self._folder.resolve()
        if not self.by_mail.value:
            self._services.settings.set("shared folder", str(folder))
        self._sit(Match(folder, name, self._terms.id))
