"""One board on the screen. Every change ends in `_redraw`, so that nothing stale can stay."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from trainer.bidding import Position, Step
from trainer.bidding.hints import hint
from trainer.bidding.table import Attempt
from trainer.bridge import Call, Seat
from trainer.drills.exercises import Marking
from trainer.gui.practise.candidates import CandidatesDialog
from trainer.gui.practise.commands import Commands
from trainer.gui.practise.feedback import HEADINGS, FeedbackPanel
from trainer.gui.practise.felt import Felt
from trainer.gui.practise.inspector import Inspector
from trainer.gui.practise.sets import AddToSetDialog
from trainer.gui.practise.sittings import BoardInPlay
from trainer.gui.services import Services
from trainer.gui.widgets.actions import button_for
from trainer.gui.widgets.auction_grid import AuctionGrid
from trainer.gui.widgets.layout import MARGIN, row

MISSES_BEFORE_A_HINT = 2
HOW_TO_CALL = "Click a call, or type it: 1 then H, P to pass, X to double."


class BoardView(QWidget):
    """Signals: `answered` with the `Answer` to a first attempt; `next_wanted`."""

    answered = Signal(object)
    next_wanted = Signal()

    def __init__(self, services: Services) -> None:
        super().__init__()
        self._services = services
        self._play: BoardInPlay | None = None
        self._model: Position | None = None
        self._selected: Step | None = None
        self._hint = ""
        self._holder: Seat | None = None
        """Which of two people taking turns is at the screen."""
        self.commands = do = Commands(self)
        self.felt = Felt(do)
        self._offers = {
            each: button_for(each, primary=each in (do.try_again, do.show_cards))
            for each in (do.try_again, do.show_me, do.play_on, do.bid_on, do.show_cards)
        }
        self.feedback = FeedbackPanel(*self._offers.values())
        self.inspector = Inspector(services, self.feedback)
        layout = row(self.felt, self.inspector, gap=MARGIN)
        layout.setStretch(0, 16)
        layout.setStretch(1, 9)
        self.setLayout(layout)
        self._listen()
        self.show_no_board("Dealing…")

    def _listen(self) -> None:
        self.felt.bidding.box.called.connect(self.make_call)
        self.felt.bidding.box.pointed.connect(self.inspector.point_in_box)
        self.felt.links_wanted.connect(self.inspector.meaning.pop_up_links)
        for grid in (self.felt.bidding.auction, self.felt.review.own, self.felt.review.model):
            grid.pointed.connect(lambda n, grid=grid: self.inspector.point_at(self._step(grid, n)))
            grid.clicked.connect(lambda n, grid=grid: self._select(self._step(grid, n)))

    @property
    def play(self) -> BoardInPlay:
        assert self._play is not None
        return self._play

    def show_no_board(self, heading: str, reason: str = "") -> None:
        self._play = None
        self.commands.allow(self.commands.next_board)
        self.felt.show_no_board()
        self.feedback.tell(heading, reason, tone="wrong" if reason else "")
        self.inspector.close_books("")

    def show_board(self, play: BoardInPlay, next_text: str = "Next board") -> None:
        self._play, self._model, self._holder = play, None, None
        self.felt.next_button.setText(next_text)
        self._redraw()

    def make_call(self, call: Call) -> None:
        play = self.play
        attempt = play.table.call(call)
        if play.table.mistake and len(play.table.misses) >= MISSES_BEFORE_A_HINT:
            self._redraw(self._hint_words(2))
        else:
            self._redraw()
        if attempt.is_first:
            self.answered.emit(play.answer_to(attempt, self._services.student))

    def hint(self) -> None:
        self.play.table.try_again()
        self._redraw(self._hint_words(self.play.table.take_help()))

    def undo(self) -> None:
        self.play.table.undo()
        self._redraw()

    def restart(self) -> None:
        self.play.table.restart()
        self._redraw()

    def try_again(self) -> None:
        self.play.table.try_again()
        self._redraw()

    def show_me(self) -> None:
        self.play.table.show_me()
        self._redraw()

    def play_on(self) -> None:
        self.play.table.play_on()
        self._redraw()

    def bid_on(self) -> None:
        self.play.bid_on()
        self._redraw()

    def show_cards(self) -> None:
        self._holder = self.play.table.position.turn
        self._redraw()

    def press_enter(self) -> None:
        """Do the one obvious thing, if there is one."""
        do = self.commands
        is_done = self._play is not None and self.play.table.is_finished
        for each in (do.show_cards, do.try_again, *[do.next_board] * is_done):
            if each.isEnabled():
                return each.trigger()
        return None

    def step_selection(self, direction: int) -> None:
        (self.felt.review.own if self._model else self.felt.bidding.auction).step(direction)

    def show_every_call(self) -> None:
        if position := self._evaluable():
            CandidatesDialog(self, position, self.play.table.board.deal[position.turn]).open()

    def add_to_set(self) -> None:
        play = self.play
        opponents = "" if play.theirs is play.ours else play.theirs.name
        problem = play.as_new_problem()
        AddToSetDialog(self, self._services, problem, play.ours.name, opponents).open()

    def _hint_words(self, level: int) -> str:
        table = self.play.table
        position = table.position
        answer = self.play.exercises[position.turn].expected(position)
        return hint(position, table.board.deal[position.turn], answer, level)

    def _step(self, grid: AuctionGrid, index: int) -> Step | None:
        if self._play is None or index < 0:
            return None
        position = self._model if grid is self.felt.review.model else self.play.table.position
        return position.steps[index] if position else None

    def _select(self, step: Step | None) -> None:
        if self._play is not None:
            self._redraw(self._hint, None if step is self._selected else step)

    @property
    def _is_handing_over(self) -> bool:
        table = self.play.table
        is_shared = self.play.partner == "person" and not table.is_finished
        return is_shared and self._holder is not table.position.turn

    def _may_see(self, seat: Seat) -> bool:
        """Whether that seat's cards, and so anything that rests on them, may be shown."""
        if self._model is not None:
            return True
        if self.play.partner == "person":
            return seat is self._holder and not self._is_handing_over
        return seat in self.play.table.seats

    def _evaluable(self) -> Position | None:
        """A turn that has been answered, and whose hand may be seen."""
        table = self.play.table
        position: Position | None
        if self._selected:
            position = self._selected.before
        else:
            attempts = [*table.made, *filter(None, [table.mistake])]
            own = [each.position for each in attempts if self._may_see(each.position.turn)]
            position = own[-1] if own else None
        return position if position and not table.exam and self._may_see(position.turn) else None

    def _redraw(self, hint_words: str = "", selected: Step | None = None) -> None:
        play, table = self.play, self.play.table
        self._hint, self._selected = hint_words, selected
        is_open = table.position.auction.is_over and not table.exam
        self._model = (self._model or table.model_position()) if is_open else None
        if self._model:
            self.felt.show_review(play, self._model, selected)
        else:
            self.felt.show_bidding(play, [s for s in table.seats if self._may_see(s)], selected)
        if table.exam:
            self.inspector.close_books("Meanings and grades wait until the end of the exam.")
        else:
            self.inspector.follow(play, play.captions, selected, self._model)
        self._allow_commands()
        self._give_feedback()
        if selected is None:
            self.inspector.scroll_to_top()

    def _allow_commands(self) -> None:
        do, table = self.commands, self.play.table
        is_open, is_asking = not table.exam, not table.is_finished and not self._is_handing_over
        do.allow(
            (is_open or table.is_finished) and do.next_board,
            *([do.add_to_set, do.earlier, do.later] if is_open else []),
            *([do.undo, do.restart] if table.can_undo else []),
            *([do.try_again, do.show_me, do.play_on] if table.mistake else []),
            is_open and is_asking and do.hint,
            is_open and table.is_finished and not table.position.auction.is_over and do.bid_on,
            self._is_handing_over and do.show_cards,
            self._evaluable() is not None and do.every_call,
        )

    def _give_feedback(self) -> None:
        play, table = self.play, self.play.table
        offer = tuple(button for each, button in self._offers.items() if each.isEnabled())
        heading, words, tone = self._verdict()
        closing = play.closing_words if table.is_finished and not table.exam else ""
        self.feedback.tell(heading, *words, closing, tone=tone, offer=offer)

    def _verdict(self) -> tuple[str, list[str], str]:
        """The heading, the paragraphs and the tone."""
        play, table = self.play, self.play.table
        if self._is_handing_over:
            turn = table.position.turn
            return f"{turn.word}'s turn", [f"{turn.partner.word}, please look away."], "note"
        if table.mistake:
            return HEADINGS["wrong"], [table.mistake.marking.nudge, self._hint], "wrong"
        if self._hint:
            return "Hint", [self._hint], "note"
        if table.exam and table.is_finished:
            return "Answer recorded", [], ""
        last = table.made[-1] if table.made else None
        if table.exam or not last or not self._may_see(last.position.turn):
            opening = (
                [] if last else [play.opening_words, "" if table.exam else play.exercise.warning]
            )
            if table.is_finished:
                return "The auction is over", opening, ""
            return "Your call", opening if any(opening) else [HOW_TO_CALL], ""
        return self._grade_of(last)

    def _grade_of(self, attempt: Attempt[Marking]) -> tuple[str, list[str], str]:
        mark, position = attempt.marking.mark, self.play.table.position
        note = self.play.exercise.note(position, attempt.index)
        words = [attempt.marking.reason, f"Note: {note}" if note else ""]
        if attempt.was_shown:
            return f"The answer is {attempt.call.symbol}", words, "note"
        if attempt.is_wrong and not position.auction.is_over:
            words.append("Partner believes your call.")
        return HEADINGS[mark], words, mark
