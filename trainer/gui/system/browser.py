"""The Browse page: every call at one point of an auction, a search, and "what do we bid?"."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QCheckBox, QTreeWidgetItem, QWidget

from trainer.agreements.editing.stranded import stranded
from trainer.agreements.notes.browse import Survey, auction_for, calls_at, search, survey
from trainer.agreements.notes.rows import row_of
from trainer.agreements.survey.findings import how_often
from trainer.agreements.survey.seats import sequence
from trainer.bidding import Option, Position
from trainer.bridge import PASS, Auction, Hand, Seat, Vulnerability
from trainer.bridge.shorthand import auction_before
from trainer.gui.system.call_panel import CallPanel
from trainer.gui.system.current import CurrentSystem
from trainer.gui.system.hand_question import HandQuestion
from trainer.gui.system.results import TallTable
from trainer.gui.widgets.actions import action
from trainer.gui.widgets.fields import Field
from trainer.gui.widgets.layout import Flow, button, column, scrolling
from trainer.gui.widgets.parts import Columns, toolbar
from trainer.gui.widgets.pickers import VulnerabilityPicker
from trainer.gui.widgets.tables import INK, VALUE
from trainer.gui.widgets.text import Text, set_tone
from trainer.language import Definition
from trainer.language.headings import calls_in_words, context_heading
from trainer.support.errors import InputError

_SHARE_COLUMN = 3


class BrowsePage(QWidget):
    def __init__(self, current: CurrentSystem) -> None:
        super().__init__()
        self._current = current
        self._auction = Auction(Seat.SOUTH)
        self._name = current.name
        self.position: Position | None = None
        self._stranded: list[Option] = []
        self._make_controls()
        self.heading, self.odds = Text(role="heading"), Text(role="small")
        self.table = TallTable("Calls", ("Call", "Name", "Shows", "How often"))
        self.table.stretch(1, 2)
        self.table.spare(2, lines=24)
        self.matches = TallTable("Search results", ("Calls", "Name", "Where"))
        self.matches.stretch(0, 1, 2)
        self.matches.hide()
        self.panel, self.question = CallPanel(current), HandQuestion()
        left = column(self.heading, self.odds, self.table, self.matches, gap=4)
        right = column(self.panel, self.question)
        right.setStretch(0, 1)
        layout = column(
            toolbar(self._controls), Columns((left, 5), (scrolling(right), 3), lines=30)
        )
        layout.setStretch(1, 1)
        layout.setContentsMargins(0, layout.spacing(), 0, 0)
        self.setLayout(column(scrolling(layout)))
        self.table.currentItemChanged.connect(self._select)
        self.table.itemActivated.connect(self.go_on)
        self.matches.itemActivated.connect(self._open_match)
        self.matches.itemClicked.connect(self._open_match)
        self.panel.onward_wanted.connect(self.go_on)
        self.question.answered.connect(self.select)
        self._is_stale = False
        current.changed.connect(self._follow_system)
        self._follow_system()

    def showEvent(self, event: QShowEvent) -> None:
        if self._is_stale:
            self._follow_system()

    def _make_controls(self) -> None:
        self.back_button = button("Back", self.go_back)
        self.auction_field = Field("Auction", "Auction, e.g. 1NT-2C")
        self.search_field = Field("Search the system", "Search, e.g. Stayman")
        for field in (self.auction_field, self.search_field):
            field.setClearButtonEnabled(True)
        self.vulnerability = VulnerabilityPicker()
        self.quiet = QCheckBox("Opponents pass")
        self.quiet.setChecked(True)
        self._controls = Flow(
            self.back_button, self.auction_field, self.vulnerability, self.quiet, self.search_field
        )
        self.auction_field.returnPressed.connect(self._go_to_typed)
        self.search_field.textChanged.connect(self._search)
        self.search_field.returnPressed.connect(self._open_first_match)
        self.vulnerability.picked.connect(lambda: self.go_to(self._auction))
        back = action(self, "Back", self.go_back, "Backspace", "Alt+Left")
        back.setShortcutContext(Qt.ShortcutContext.WidgetWithChildrenShortcut)
        self.addAction(back)

    def show_position(self, position: Position, hand: Hand | None = None) -> None:
        self.vulnerability.set_value(position.vulnerability)
        self.go_to(position.auction)
        if hand:
            self.question.hand_field.setText(str(hand))

    def go_to(self, auction: Auction) -> None:
        vulnerability = self.vulnerability.value or Vulnerability.NONE
        position = self._current.position(auction, vulnerability)
        self._stranded = stranded(position)
        options = [*self._stranded, *calls_at(position)]
        self.position, self._auction = position, auction
        self.search_field.clear()
        self.auction_field.setText(str(auction))
        self.back_button.setEnabled(bool(auction.calls))
        self.heading.set_text(f"{sequence(auction)} – ?" if sequence(auction) else "Opening bids")
        self._say(self._whose_turn(position) if options else "Nothing is agreed here.")
        self.table.clear()
        self.panel.show_position(position)
        for option in options:
            row = row_of(option, position)
            shows = "; ".join(
                filter(None, (row.shows, *row.traits, *["words only"] * row.text_only))
            )
            self.table.add([row.label, row.name, shows, ""], option)
        if first := next((each for each in options if each.call is not PASS), None):
            self.select(first)
        self.question.show_position(position)
        self._current.services.tasks.run(
            lambda progress: survey(position, progress),
            self._show_survey,
            failed=lambda error: self._say(str(error)),
            lane="survey",
        )

    def go_on(self) -> None:
        if isinstance(option := self.table.value, Option):
            auction = self._auction.after(option.call)
            if self.quiet.isChecked() and not auction.is_over:
                auction = auction.after(PASS)
            if auction.is_over:
                self._current.services.say("That ends the auction.")
            else:
                self.go_to(auction)

    def go_back(self) -> None:
        calls = self._auction.calls
        both = self.quiet.isChecked() and len(calls) > 1 and calls[-1] is PASS
        if calls:
            self.go_to(self._auction.first(len(calls) - 1 - both))
            came_from = (o for o in self._options() if o.call is calls[-1 - both])
            self.select(next(came_from, None))

    def select(self, option: Option | None) -> None:
        for item in self._rows():
            if item.data(0, VALUE) is option:
                self.table.setCurrentItem(item)

    def _rows(self) -> list[QTreeWidgetItem]:
        return list(
            filter(None, map(self.table.topLevelItem, range(self.table.topLevelItemCount())))
        )

    def _options(self) -> list[Option]:
        return [item.data(0, VALUE) for item in self._rows()]

    def _whose_turn(self, position: Position) -> str:
        force = " Partner's call is forcing." * position.forced
        return f"{position.turn.word} to call.{force}"

    def _say(self, text: str, tone: str = "") -> None:
        self.odds.set_text(text)
        set_tone(self.odds, tone)

    def _show_survey(self, found: Survey) -> None:
        for item in self._rows():
            option = item.data(0, VALUE)
            if option in self._stranded:
                item.setText(_SHARE_COLUMN, "never")
                item.setData(_SHARE_COLUMN, INK, "wrong")
            elif option.playable:
                item.setText(_SHARE_COLUMN, _percent(found.shares.get(option, 0)))
        text = self.odds.plain
        if found.frequency and self._auction.calls:
            text += f" Boards that begin so: {how_often(found.frequency)}."
        if found.no_call and self.table.topLevelItemCount():
            text += f" Hands with no call: {_percent(found.no_call)}."
        self._say(text)
        self.panel.set_survey(found)

    def _select(self, item: QTreeWidgetItem | None) -> None:
        if item is not None:
            option = item.data(0, VALUE)
            self.panel.show_option(option, is_stranded=option in self._stranded)
            self.question.suggest(option.call)

    def _go_to_typed(self) -> None:
        text = self.auction_field.text().strip()
        try:
            self.go_to(auction_before(text, Seat.SOUTH) if text else Auction(Seat.SOUTH))
        except InputError as error:
            self._say(str(error), "wrong")

    def _search(self, text: str) -> None:
        found = search(self._current.system, text) if text.strip() else []
        self.matches.clear()
        for each in found:
            place = (
                each.parent.name
                if each.parent
                else context_heading(self._current.system, each.context)
            )
            self.matches.add([calls_in_words(each), each.name, place], each)
        if text.strip() and not found:
            self.matches.add(["", "No agreement has those words."])
        self.matches.setVisible(bool(text.strip()))
        for widget in (self.heading, self.odds, self.table):
            widget.setVisible(not text.strip())

    def _open_first_match(self) -> None:
        if item := self.matches.topLevelItem(0):
            self._open_match(item)

    def _open_match(self, item: QTreeWidgetItem) -> None:
        system, definition = self._current.system, item.data(0, VALUE)
        if definition is not None:
            self._current.services.tasks.run(
                lambda progress: auction_for(system, definition, progress),
                lambda position: self._show_match(definition, position),
                "Finding an auction…",
                lane="find auction",
            )

    def _show_match(self, definition: Definition, position: Position | None) -> None:
        if position is None:
            self._current.services.say("No auction was found that leads to it: here is its line.")
            self._current.services.show_source(definition.file, definition.line)
            return
        self.show_position(position)
        ids = {each.id: option for option in self._options()[::-1] for each in option.definitions}
        self.select(ids.get(definition.id))

    def _follow_system(self) -> None:
        self._current.services.tasks.cancel("survey")
        self._current.services.tasks.cancel("find auction")
        self.setEnabled(not self._current.problem)
        # While it is out of sight, a tick on another page need not wait for thousands of deals.
        self._is_stale = self.position is not None and not self.isVisible()
        if self._current.problem or self._is_stale:
            return
        if self._name != self._current.name:
            self._name, self._auction = self._current.name, Auction(Seat.SOUTH)
        chosen = self.table.value
        try:
            self.go_to(self._auction)
        except InputError as error:
            self._say(str(error), "wrong")
        if isinstance(chosen, Option):
            self.select(next((o for o in self._options() if o.call is chosen.call), None))


def _percent(share: float) -> str:
    return f"{share:.0%}" if share >= 0.02 else f"{share:.1%}" if share >= 0.001 else "rare"
