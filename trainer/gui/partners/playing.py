"""One match: its boards in a list, and the chosen one being bid or gone over."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QAction, QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from trainer.bridge import Call
from trainer.gui import dialogs
from trainer.gui.partners.bidding import BiddingPane
from trainer.gui.partners.link import Link
from trainer.gui.partners.listing import BoardList
from trainer.gui.partners.lobby import state_of
from trainer.gui.partners.reviewing import ReviewPane
from trainer.gui.partners.summing import SummaryPane
from trainer.gui.services import Services
from trainer.gui.system.card_dialog import open_card_dialog
from trainer.gui.widgets.actions import action, button_for
from trainer.gui.widgets.layout import MARGIN, column, row
from trainer.gui.widgets.parts import toolbar
from trainer.gui.widgets.text import Text, rich, set_tone
from trainer.language import System
from trainer.partners.boards import drill_for_both
from trainer.partners.match import Match, Standing
from trainer.partners.sheets import MATCH
from trainer.partners.systems import (
    how_it_differs,
    is_outdated,
    system_to_adopt,
    system_to_change,
    system_to_drill,
)
from trainer.support.progress import Progress

_LINES_FOR_A_LIST = 54
_LIST_LINES = 14


class MatchPage(QWidget):
    """`started` carries the `Standing` of a drill that was begun from here."""

    started = Signal(object)

    def __init__(self, services: Services, leave: QAction, open_file: QAction) -> None:
        super().__init__()
        self._services = services
        self._link: Link | None = None
        self._is_calling = self._is_summing_up = False
        self.number = 1
        self.sum_up = action(self, "S&ummary", self.show_summary)
        self.adopt = action(self, "&Practise this system", self._adopt)
        self.onward = action(self, "&Next board", self.go_on, "Ctrl+N")
        self.send = action(self, "Sa&ve the file to send…", self._send, "Ctrl+S")
        self.card = action(self, "Our convention &card…", self._write_card)
        self.bidding = BiddingPane(services, button_for(self.onward, primary=True))
        self.reviewing = ReviewPane(button_for(self.onward, primary=True))
        self.summary, self._adopt_button = SummaryPane(), button_for(self.adopt)
        self.boards = BoardList(self._adopt_button)
        self.state, self.notices = Text(), Text(role="detail")
        set_tone(self.notices, "close")
        self._mail_buttons = button_for(self.send, "Send…"), button_for(open_file, "Receive…")
        self._card_button = button_for(self.card, "Our card…")
        self._summary_button = button_for(self.sum_up)
        buttons = self._summary_button, self._card_button, *self._mail_buttons
        tools = row(button_for(leave, "Matches"), self.boards.picker, self.state, *buttons)
        tools.setStretch(2, 1)
        body = row(self.boards, self.bidding, self.reviewing, self.summary, gap=MARGIN)
        layout = column(toolbar(tools), self.notices, body)
        for box, place in ((body, 1), (body, 2), (body, 3), (layout, 2)):
            box.setStretch(place, 1)
        self.setLayout(layout)
        self.reviewing.hide()
        self.summary.hide()
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.boards.chosen.connect(self.show_board)
        self.summary.chosen.connect(self._show_call)
        services.system_changed.connect(self._name_systems)
        self.bidding.box.called.connect(self.make_call)
        self.reviewing.remedies.commented.connect(self._comment)
        self.reviewing.remedies.change_wanted.connect(self._change)
        self.reviewing.remedies.drill_wanted.connect(self._drill)

    @property
    def link(self) -> Link:
        assert self._link is not None
        return self._link

    def open(self, standing: Standing) -> None:
        self.leave()
        if self._link is None or self._link.match != standing.match:
            if self._link:
                self._link.changed.disconnect(self._show)
            self._link, self._is_calling = Link(self._services.tasks, standing, self), False
            self._link.changed.connect(self._show)
            self._link.refused.connect(self._services.warn)
        else:
            self.link.standing = standing
        self.link.refresh()
        sheet = standing.sheet
        self._name_systems()
        self.show_board(next(iter([*sheet.turns, *sheet.finished]), 1))
        if len(sheet.finished) == len(sheet.auctions) > 1:
            self.show_summary()
        self.setFocus()

    def _name_systems(self) -> None:
        def show(found: tuple[str, str, bool]) -> None:
            systems, difference, is_older = found
            self.boards.systems.show_text("\n".join(filter(None, (systems, difference))))
            self.adopt.setEnabled(bool(difference))
            self._adopt_button.setVisible(bool(difference) and not is_older)

        show(("", "", False))
        if self._link:
            terms, played = self._link.standing.sheet.terms, self._services.system_name
            self._services.tasks.run(
                lambda _: (
                    terms.system_words(),
                    how_it_differs(terms, played),
                    is_outdated(terms, played),
                ),
                show,
                lane="match systems",
            )

    def leave(self) -> None:
        if self._link:
            self.reviewing.remedies.keep_comment()
            self._link.stop_reviewing()

    def finish(self) -> None:
        """Save a comment that is still being typed."""
        if self._link:
            self.reviewing.remedies.keep_comment()
            self._link.finish()

    def show_board(self, number: int) -> None:
        self.number, self._is_summing_up = number, False
        self._show()
        self.link.review_from(number)

    def show_summary(self) -> None:
        self.reviewing.remedies.keep_comment()
        self._is_summing_up = True
        self._show()
        self.link.review_from(self.number)

    def _show_call(self, number: int, index: int) -> None:
        self.show_board(number)
        self.reviewing.select(index)

    def go_on(self) -> None:
        if following := self._following():
            self.show_board(following)
            self.setFocus()

    def _following(self) -> int:
        """The next board at the player's turn; or else the next that is finished; or 0."""
        sheet = self.link.standing.sheet
        for numbers in (sheet.turns, sheet.finished):
            if others := [each for each in numbers if each != self.number]:
                return min(others, key=lambda each: (each < self.number, each))
        return 0

    def make_call(self, call: Call) -> None:
        """It appears in the auction only when it is on the disk."""

        def end() -> None:
            self._is_calling = False

        if not self._is_calling:
            self._is_calling = True
            self.link.run(partial(self.link.match.call, self.number, call, self.bidding.seen), end)
            self._show()

    def _show(self) -> None:
        standing, number = self.link.standing, self.number
        sheet, is_over = standing.sheet, standing.sheet.auction(number).is_over
        self.state.set_text(self._state(standing))
        more = f" (and {len(standing.notices) - 1} more)" * (len(standing.notices) > 1)
        self.notices.show_text("".join(each[:300] + more for each in standing.notices[:1]))
        self.notices.setToolTip(rich("\n".join(standing.notices[1:20])) * bool(more))
        self.onward.setEnabled(bool(self._following()))
        for each in self._mail_buttons:
            each.setVisible(standing.match.is_by_mail)
        self.sum_up.setEnabled(bool(sheet.finished))
        shown: QWidget
        if self._is_summing_up:
            (shown := self.summary).show_match(sheet, self.link.reviews)
        elif is_over:
            (shown := self.reviewing).show_board(sheet, number, self.link.review(number))
        else:
            (shown := self.bidding).show_board(standing, number, may_call=not self._is_calling)
        for pane in (self.bidding, self.reviewing, self.summary):
            if pane is not shown:
                if pane.isAncestorOf(self.window().focusWidget()):
                    self.setFocus()
                pane.hide()
        shown.show()
        self.boards.show_boards(self.link, None if self._is_summing_up else number)

    def _state(self, standing: Standing) -> str:
        sheet = standing.sheet
        state = state_of(standing)
        if not (sheet.partner or standing.match.is_by_mail):
            state = f"Ask partner to open {sheet.file_name} in your shared folder"
        return (
            f"{sheet.terms.title} · {state}" if sheet.terms.title and not self._is_narrow else state
        )

    def _comment(self, number: int, index: int, text: str) -> None:
        self.link.run(partial(self.link.match.comment, number, index, text))

    def _send(self) -> None:
        link, services = self.link, self._services
        self.reviewing.remedies.keep_comment()
        stem = link.standing.sheet.file_name.removesuffix(MATCH.suffix)
        kinds = {MATCH.suffix: "Match"}
        if path := dialogs.file_to_save(self, services.settings, "Send to partner", stem, kinds):

            def work() -> Standing:
                standing = link.match.send(path)
                services.wrote(path, "Attach it to a message to partner.")
                return standing

            link.run(work)

    def _write_card(self) -> None:
        sheet, services = self.link.standing.sheet, self._services
        names = " and ".join(sorted(filter(None, (sheet.player, sheet.partner))))
        services.tasks.run(
            lambda _: sheet.terms.systems()[0],
            lambda system: open_card_dialog(self, services, system, names, sheet.terms.carding),
        )

    def _change(self, identity: str) -> None:
        services, terms = self._services, self.link.standing.sheet.terms
        played = services.system_name

        def come_back() -> None:
            services.go_to("partners")
            services.say("Changed. The next match or drill that you start takes it to partner.")

        services.tasks.run(
            lambda _: system_to_change(terms, played),
            lambda system: services.change_agreement(system, identity, come_back),
            "Opening your system…",
        )

    def _adopt(self) -> None:
        services, terms = self._services, self.link.standing.sheet.terms

        def play(system: System) -> None:
            if not system.is_shipped:
                services.settings.remember("own systems", Path(system.name))
            services.settings.set("system", system.name)
            services.say(f"You now play {system.title}, as it is in this match.")

        services.tasks.run(lambda _: services.system(system_to_adopt(terms)), play)

    def _drill(self, identities: list[str]) -> None:
        match, sheet, played = self.link.match, self.link.standing.sheet, self._services.system_name

        def work(progress: Progress) -> Standing:
            ours = system_to_drill(sheet.terms, played, identities)
            terms = drill_for_both(
                sheet, ours, identities, by_mail=match.is_by_mail, progress=progress
            )
            progress(1, 1)  # the last chance to cancel
            return Match.start(match.folder, terms)

        self._services.tasks.run(work, self.started.emit, "Dealing…", lane="start match")

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Calls may be typed wherever the keyboard is. With none to make, Enter goes on."""
        is_mine = self.number in self.link.standing.sheet.turns and not self._is_summing_up
        if is_mine and self.bidding.box.take_key(event):
            return
        if self.reviewing.isVisible() and event.key() in (Qt.Key.Key_Left, Qt.Key.Key_Right):
            self.reviewing.auction.step(-1 if event.key() == Qt.Key.Key_Left else 1)
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and not is_mine:
            if not self.reviewing.remedies.field.hasFocus():
                self.go_on()
            self.setFocus()
        else:
            event.ignore()

    @property
    def _is_narrow(self) -> bool:
        return self.width() < _LINES_FOR_A_LIST * self.fontMetrics().height()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.FontChange:
            self._arrange()

    def _arrange(self) -> None:
        """Large type leaves no room for the list."""
        self.boards.setFixedWidth(_LIST_LINES * self.fontMetrics().height())
        for each in (self.boards, self._card_button, self._summary_button):
            each.setVisible(not self._is_narrow)
        self.boards.picker.setVisible(self._is_narrow)
