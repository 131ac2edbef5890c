"""The page that takes a set to class: duplicate boards, their files and their papers."""

from collections.abc import Mapping
from dataclasses import replace

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QApplication, QWidget

from trainer.bridge import Seat
from trainer.drills.duplicate import Duplicate, Fitted, Plan, boards_in_words, for_table
from trainer.drills.exchange import export_set, link_to, without_answers
from trainer.drills.sets import DrillSet, new_id
from trainer.formats.machines import MACHINES
from trainer.gui import dialogs
from trainer.gui.drills import preview
from trainer.gui.drills.room import Room
from trainer.gui.services import Services
from trainer.gui.settings import Settings
from trainer.gui.widgets.fields import NumberField
from trainer.gui.widgets.layout import Flow, Panel, button, column, holding, scrolling
from trainer.gui.widgets.parts import Columns, form, heading_row
from trainer.gui.widgets.pickers import Picker
from trainer.gui.widgets.tables import Table
from trainer.gui.widgets.text import Text, set_tone
from trainer.pages.diagrams import check_size
from trainer.pages.papers import class_papers, write_folder
from trainer.support.errors import InputError, quoted
from trainer.support.files import file_stem

_LANE = "fit boards"
_PLANS = "class plans"
_KEPT_PLANS = 100
_SHOWN_WARNINGS = 3
_LAST_FIRST_BOARD = 99


def _saved_plan(settings: Settings, drill: DrillSet) -> Plan:
    match settings.get(_PLANS, dict[str, object]()).get(drill.id):
        case [None | 0 | 1 | 2 | 3 as place, int(first), bool(redeal)]:
            seat = None if place is None else Seat(place)
            return Plan(seat, max(1, min(first, _LAST_FIRST_BOARD)), redeal)
    return Plan()


def _save_plan(settings: Settings, drill: DrillSet, plan: Plan) -> None:
    """So that a paper which is printed another day matches the boards."""
    saved = settings.get(_PLANS, dict[str, object]())
    others = [each for each in saved.items() if each[0] != drill.id][-_KEPT_PLANS:]
    settings.set(_PLANS, {**dict(others), drill.id: [plan.seat, plan.first, plan.redeal]})


class ToClass(QWidget):
    closed = Signal()

    def __init__(self, services: Services, drill: DrillSet) -> None:
        """Raises `InputError` if the set has no boards, or too many to print."""
        check_size(drill)
        super().__init__()
        self._services, self.drill = services, drill
        self._plan = _saved_plan(services.settings, drill)
        self._fitted: Duplicate | None = None
        self.preview = preview.Preview(services, class_papers(drill))
        self.folder_button = button("Save all in a folder…", self.save_all, primary=True)
        self.room_button = button("Show to the room", self.show_to_room)
        tools = Flow(button("Done", self.closed.emit), self.room_button, self.folder_button)
        page = scrolling(Columns((self._boards_panel(), 1), (self.preview, 1), lines=48))
        self.setLayout(column(heading_row(Text("Take to class", "title"), tools), page))
        self._fit(self._plan)

    def _boards_panel(self) -> Panel:
        places: dict[Seat | None, str] = {None: "Moves round with the dealer"}
        self.seat = Picker("Lesson hand", places | {it: f"Always {it.word}" for it in Seat})
        self.seat.set_value(self._plan.seat)
        self.first = NumberField("First board", self._plan.first, 1, _LAST_FIRST_BOARD)
        self.first.setKeyboardTracking(False)
        self.seat.picked.connect(self._follow_choices)
        self.first.valueChanged.connect(self._follow_choices)
        self.verdict = Text()
        self.redeal_button = button("Redeal the changed boards", lambda: self._redeal(True))
        self.undo_button = button("Undo the redeal", lambda: self._redeal(False))
        self.retry_button = button("Try again", lambda: self._fit(self._plan))
        self._notice = Panel()
        offers = Flow(self.redeal_button, self.undo_button, self.retry_button)
        self._notice.body.addLayout(column(self.verdict, offers))
        self.boards = Table("Boards", ("Board", "Dealer", "Vul.", "Lesson hand", "Note"))
        self.boards.stretch(4)
        self.boards.setMinimumHeight(150)
        self.boards.itemActivated.connect(self.show_to_room)
        self._files = holding(
            Flow(
                button("Machine file…", lambda: self._export(MACHINES | {".pbn": "PBN"})),
                button("Teaching table LIN…", lambda: self._export({".lin": "LIN"})),
                button("Copy BBO link", self.copy_link),
                button("Keep as a set", self.keep),
            )
        )
        panel = Panel()
        fields = form(("Lesson hand", self.seat), ("First board", self.first))
        panel.body.addLayout(column(Text(self.drill.name, "heading"), fields, self._notice))
        panel.body.addWidget(self.boards, 1)
        panel.body.addWidget(self._files)
        return panel

    @property
    def fitted(self) -> Duplicate:
        if self._fitted is None:
            raise InputError("The boards are not ready yet.")
        return self._fitted

    @property
    def _place(self) -> int:
        return max(0, self.boards.currentIndex().row())

    def stop(self) -> None:
        """Give up the work that only this page would show."""
        for lane in (_LANE, preview.LANE):
            for task in self._services.tasks.cancel(lane):
                task.stopped = None

    def _follow_choices(self) -> None:
        self._fit(replace(self._plan, seat=self.seat.value, first=round(self.first.value())))

    def _redeal(self, is_wanted: bool) -> None:
        self._fit(replace(self._plan, redeal=is_wanted))

    def _fit(self, plan: Plan) -> None:
        self.stop()
        self._plan = plan
        self._wait("Fitting the boards to their numbers…")
        self._services.tasks.run(
            lambda progress: for_table(self.drill, plan, progress),
            self._show,
            "Fitting the boards…",
            lambda error: self._wait(str(error)[:600], has_failed=True),
            lane=_LANE,
            stopped=lambda: self._wait("Cancelled.", has_failed=True),
        )

    def _wait(self, words: str, *, has_failed: bool = False) -> None:
        self._take(None)
        self.verdict.set_text(words)
        self.retry_button.setVisible(has_failed)

    def _take(self, fitted: Duplicate | None) -> None:
        self._fitted = fitted
        self.boards.clear()
        for each in (self.folder_button, self.room_button, self._files):
            each.setEnabled(fitted is not None)
        self.redeal_button.setVisible(bool(fitted and fitted.changed) and not self._plan.redeal)
        self.undo_button.setVisible(self._plan.redeal)
        self.preview.set_drill(fitted.drill if fitted else None)
        set_tone(self._notice, "note" if fitted and (fitted.changed or fitted.elsewhere) else "")

    def _show(self, fitted: Duplicate) -> None:
        _save_plan(self._services.settings, self.drill, fitted.plan)
        self._take(fitted)
        lines = list(fitted.warnings(_SHOWN_WARNINGS))
        if not fitted.changed:
            lines.insert(0, "✓ Every answer holds at its board's vulnerability.")
        if fitted.redealt:
            lines.append(f"Dealt again: {boards_in_words(fitted.redealt)}.")
        self.verdict.set_text("\n".join(lines))
        elsewhere = set(fitted.elsewhere)
        for each in fitted.boards:
            note = _note(each, each.number in elsewhere)
            board, seat = each.problem.board, each.problem.seat
            vulnerable = board.vulnerability.words.split()[0]
            self.boards.add([str(each.number), board.dealer.word, vulnerable, seat.word, note])
        self.boards.setCurrentIndex(self.boards.model().index(0, 0))

    def save_all(self) -> None:
        drill, services = self.fitted.drill, self._services
        home = dialogs.folder_to_fill(self, services.settings, "Where shall the class's folder go?")
        if home is None:
            return
        stem, size, solver = file_stem(drill.name), self.preview.sizes.value, services.double_dummy
        folder = home if home.name == stem else home / stem
        question = f"{folder} already has this set's files."
        if (folder / f"{stem}.pbn").exists() and not dialogs.confirm(self, question, "Replace"):
            return
        services.tasks.run(
            lambda progress: write_folder(drill, folder, size, solver, progress),
            lambda _: services.wrote(folder),
            "Writing the class's folder…",
        )

    def _export(self, kinds: Mapping[str, str]) -> None:
        drill, services = without_answers(self.fitted.drill), self._services
        if path := dialogs.file_to_save(self, services.settings, "Save", drill.name, kinds):
            services.tasks.run(
                lambda _: export_set(drill, path), lambda _: services.wrote(path), "Writing…"
            )

    def copy_link(self) -> None:
        chosen = self.fitted.boards[self._place]
        QApplication.clipboard().setText(link_to(chosen.problem, chosen.number))
        self._services.say(f"Copied the link to board {chosen.number}, with its auction.")

    def keep(self) -> None:
        """The boards as they lie, so that no later edit to the set or the system moves a card."""
        store, drill = self._services.store, self.fitted.drill
        name = store.unused_name(f"{drill.name} at the table")
        store.create_set(replace(drill, name=name, title=drill.heading, id=new_id()))
        self._services.say(f"Kept these boards as {quoted(name)}.")
        self._services.drills_changed.emit()

    def show_to_room(self) -> None:
        Room(self, self.fitted.drill, self._place).showFullScreen()


def _note(board: Fitted, is_elsewhere: bool) -> str:
    change = board.difference
    outcome = change and ("is kept" if change.is_kept else f"→ {change.now.symbol}")
    notes = (
        f"⚠ {change.seat}: {change.was.symbol} {outcome}" if change else "",
        "Another seat" * is_elsewhere,
        "Dealt again" * board.is_redealt,
    )
    return ". ".join(filter(None, notes))
