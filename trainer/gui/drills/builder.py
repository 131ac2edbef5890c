"""The page that deals boards for a new set, or more for an old one."""

from collections.abc import Callable, Collection
from dataclasses import replace
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLineEdit, QWidget

from trainer.dealing.boards import Mode
from trainer.drills.building import BOARD_LIMIT, Recipe
from trainer.drills.exercises import load_systems
from trainer.drills.mixes import Mix, deal_mix, mix_after, mix_of_agreements
from trainer.drills.sets import NAME_LIMIT, DrillSet, Kind
from trainer.drills.topics import topics_of
from trainer.gui.drills.agreements import DefinitionsSource
from trainer.gui.drills.mix import MixFields
from trainer.gui.drills.sources import (
    AuctionSource,
    BoardSource,
    ScriptSource,
    Source,
)
from trainer.gui.services import Services
from trainer.gui.widgets.fields import NumberField
from trainer.gui.widgets.layout import Panel, button, column, row, scrolling
from trainer.gui.widgets.parts import Columns, form, tabs
from trainer.gui.widgets.pickers import MODES, Picker, SeatPicker, SystemPicker, VulnerabilityPicker
from trainer.gui.widgets.text import Text, set_tone
from trainer.support.errors import InputError
from trainer.support.progress import Progress

_LANE, _ANSWERS_LANE = "build set", "list answers"
_MODE_ADVICE = {
    Mode.SPREAD: ("Rare answers come up as often as common ones.", ""),
    Mode.NATURAL: (
        "Hands come up as often as they do at the table.",
        " A ticked agreement is always the answer.",
    ),
    Mode.NEAR_MISSES: ("Pairs of hands, one card apart, that need different calls.", ""),
}


class Builder(QWidget):
    """`dealt` carries a set that holds just the new boards and is not yet stored."""

    dealt = Signal(object)
    cancelled = Signal()

    def __init__(self, services: Services) -> None:
        super().__init__()
        self._services = services
        self._is_adding = False
        self.definitions, self.auction = DefinitionsSource(), AuctionSource()
        self.script, self.board = ScriptSource(services.settings), BoardSource()
        self.sources = tabs(
            ("Agreements", self.definitions),
            ("An auction", self.auction),
            ("Dealer script", self.script),
            ("One board", self.board),
        )
        self.auction.auction.returnPressed.connect(self.deal)
        self.sources.currentChanged.connect(self._explain)
        self.title, self.advice, self.complaint = Text(role="title"), Text(role="small"), Text()
        set_tone(self.complaint, "wrong")
        self.sources.currentChanged.connect(self.complaint.hide)
        self.definitions.ticks_changed.connect(self._follow_ticks)
        self.deal_button = button("Deal the boards", self.deal, primary=True)
        left = Panel()
        left.body.addWidget(self.sources)
        heading = row(self.title, button("Cancel", self._cancel), self.deal_button)
        heading.setStretch(0, 1)
        page = scrolling(Columns((left, 3), (self._choices(), 2), lines=44))
        self.setLayout(column(heading, self.complaint, page))

    def _choices(self) -> Panel:
        settings = self._services.settings
        self.name = QLineEdit(placeholderText="Named after the topic", maxLength=NAME_LIMIT)
        self.system = SystemPicker(settings, self._services.system_name)
        self.system.picked.connect(lambda _: self._load_topics(()))
        self.opponents = SystemPicker(settings, settings.opponents, opponents=True)
        self.count = NumberField("Boards", 12, 1, BOARD_LIMIT)
        self.kind = Picker("Question", {kind: kind.words for kind in Kind})
        self.kind.picked.connect(lambda kind: self.auction.which.set_value(kind is Kind.READ))
        self.seat, self.vulnerability = SeatPicker(), VulnerabilityPicker(allow_any=True)
        modes = MODES | {Mode.SPREAD.value: "A mix of answers"}
        self.mode = Picker("Hands", {Mode.parse(key): words for key, words in modes.items()})
        self.mode.currentIndexChanged.connect(self._explain)
        fields = form(
            *(("Name", self.name), ("System", self.system), ("Opponents", self.opponents)),
            *(("Question", self.kind), ("Student's seat", self.seat)),
            *(("Vulnerability", self.vulnerability), ("Boards", self.count), ("Hands", self.mode)),
        )
        panel = Panel()
        self.mixes: dict[QWidget, MixFields] = {
            source: MixFields(self.count) for source in (self.definitions, self.auction)
        }
        self.mix_button = button("Choose how many of each answer", self._list_answers)
        for change in (
            *(self.auction.auction.textChanged, self.auction.which.currentIndexChanged),
            *(self.system.currentIndexChanged, self.opponents.currentIndexChanged),
        ):
            change.connect(self._forget_answers)
        panel.body.addLayout(
            column(fields, self.advice, row(self.mix_button, None), *self.mixes.values(), None)
        )
        return panel

    def begin(
        self, adding_to: DrillSet | None = None, system: str = "", ticked: Collection[str] = ()
    ) -> None:
        """Get ready for a new set, or for more boards with the systems of an old one."""
        self.title.set_text(f"Add boards to {adding_to.name}" if adding_to else "New set")
        self.name.setText(adding_to.name if adding_to else "")
        self._is_adding = adding_to is not None
        self.system.set_value(
            adding_to.system if adding_to else system or self._services.system_name
        )
        if adding_to:
            self.opponents.set_value(adding_to.opponents)
        for field in (self.name, self.system, self.opponents):
            field.setEnabled(not adding_to)
        if ticked:
            self.sources.setCurrentWidget(self.definitions)
        self.definitions.search.clear()
        self.complaint.hide()
        self._explain()
        self._load_topics(ticked)

    def take_keyboard(self) -> None:
        is_searching = self.sources.currentWidget() is self.definitions
        (self.definitions.search if is_searching else self.sources).setFocus()

    def _load_topics(self, ticked: Collection[str]) -> None:
        system = self.system.value
        self.definitions.set_topics(())
        self._services.tasks.run(
            lambda _: topics_of(self._services.system(system)),
            partial(self.definitions.set_topics, ticked=ticked),
            "Reading the system…",
            self._refuse,
            lane="builder topics",
        )

    def _explain(self) -> None:
        source = self.sources.currentWidget()
        has_modes = source in (self.definitions, self.auction)
        self.mode.setEnabled(has_modes)
        self.count.setEnabled(source is not self.board)
        general, on_ticks = _MODE_ADVICE[self.mode.value]
        has_mix = bool(self._mix())
        advice = general * has_modes + on_ticks * (source is self.definitions)
        self.advice.show_text("" if has_mix else advice)
        for its, fields in self.mixes.items():
            fields.setVisible(its is source and has_mix)
        is_by_answer = self.mode.value is Mode.SPREAD
        self.mix_button.setVisible(source is self.auction and is_by_answer and not has_mix)
        self.deal_button.setText("Add the board" if source is self.board else "Deal the boards")

    def _mix(self) -> Mix:
        """Empty unless the boards are to be dealt by it."""
        fields = self.mixes.get(self.sources.currentWidget())
        return fields.mix if fields and self.mode.value is Mode.SPREAD else {}

    def _follow_ticks(self) -> None:
        self.complaint.hide()
        self.mixes[self.definitions].set_shares(mix_of_agreements(self.definitions.topics))
        self._explain()

    def _list_answers(self) -> None:
        try:
            calls, recipe = self.auction.before_the_question(), self._recipe()
        except InputError as error:
            self._refuse(error)
            return
        self.complaint.hide()
        self._services.tasks.run(
            lambda progress: mix_after(recipe(), calls, progress),
            self._show_answers,
            "Finding the answers…",
            self._refuse,
            lane=_ANSWERS_LANE,
        )

    def _show_answers(self, mix: Mix) -> None:
        self.mixes[self.auction].set_shares(mix)
        self._explain()

    def _forget_answers(self) -> None:
        self._services.tasks.cancel(_ANSWERS_LANE)
        self._show_answers({})

    def _recipe(self) -> Callable[[], Recipe]:
        """Reads the fields now, and leaves the loading of the systems to a task."""
        systems = (self.system.value, self.opponents.value)
        choices = (round(self.count.value()), self.seat.value, self.vulnerability.value)
        mode, kind = self.mode.value, self.kind.value
        return lambda: Recipe(load_systems(*systems), *choices, mode, kind)

    def deal(self) -> None:
        source = self.sources.currentWidget()
        assert isinstance(source, Source)
        name, store = self.name.text().strip(), self._services.store
        try:
            if name and not self._is_adding:
                store.check_name_is_free(name)
            name, work = name or store.unused_name(source.suggested_name()), source.work()
        except InputError as error:
            self._refuse(error)
            return
        drill = DrillSet(name, self.system.value, (), self.opponents.value)
        recipe, mix = self._recipe(), self._mix()

        def dealt(progress: Progress) -> DrillSet:
            problems = deal_mix(recipe(), mix, progress) if mix else work(recipe(), progress)
            return replace(drill, problems=tuple(problems))

        self.complaint.hide()
        self._services.tasks.run(dealt, self.dealt.emit, "Dealing…", self._refuse, lane=_LANE)

    def _refuse(self, error: InputError) -> None:
        self.complaint.show_text(str(error)[:600])

    def _cancel(self) -> None:
        self._services.tasks.cancel(_LANE)
        self.cancelled.emit()
