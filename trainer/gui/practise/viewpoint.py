"""A board as the person at the screen may see it, and what they are told about it."""

from typing import NamedTuple

from trainer.bidding import Position, Step
from trainer.bidding.table import Attempt
from trainer.bridge import Seat
from trainer.drills.exercises import Marking
from trainer.gui.practise.sittings import BoardInPlay

HEADINGS = {"right": "✓ Right", "also": "≈ Also right", "wrong": "✗ Not the system's call"}
LONGEST_NOD = 90
HOW_TO_CALL = "Click a call, or type it: 1 then H, P to pass, X to double."
HOW_TO_COMPARE = "“Why?” shows what rules out each of the other calls."


class Feedback(NamedTuple):
    heading: str
    paragraphs: tuple[str, ...] = ()
    tone: str = ""


class Viewpoint:
    def __init__(self, play: BoardInPlay) -> None:
        self.play, self.table = play, play.table
        self.selected: Step | None = None
        self.hint = ""
        self.ruling = ""
        """The Director's words, after an insufficient bid."""
        self.holder: Seat | None = None
        """Which of two people taking turns is at the screen."""

    @property
    def is_open(self) -> bool:
        """Whether all four hands are on the table."""
        return self.table.position.auction.is_over and not self.table.exam

    @property
    def is_handing_over(self) -> bool:
        is_shared = self.play.partner == "person" and not self.table.is_finished
        return is_shared and self.holder is not self.table.next_seat

    @property
    def is_asking(self) -> bool:
        table = self.table
        return not (table.is_finished or table.robots_are_next or self.is_handing_over)

    def may_see(self, seat: Seat) -> bool:
        """Whether that seat's cards, and so anything that rests on them, may be shown."""
        if self.is_open:
            return True
        if self.play.partner == "person":
            return seat is self.holder and not self.is_handing_over
        return seat in self.table.seats

    @property
    def evaluable(self) -> Position | None:
        """The selected or latest turn, if it has been answered and its hand may be seen."""
        attempts = [*self.table.made, *filter(None, [self.table.mistake])]
        turns = [self.selected.before] if self.selected else [each.position for each in attempts]
        seen = [position for position in turns if self.may_see(position.turn)]
        return seen[-1] if seen and not self.table.exam else None

    @property
    def feedback(self) -> Feedback:
        heading, paragraphs, tone = self._news()
        is_earned = self.table.is_finished and not self.table.exam
        return Feedback(heading, (*paragraphs, self.play.closing_words * is_earned), tone)

    def _news(self) -> Feedback:
        play, table = self.play, self.table
        if self.is_handing_over:
            seat = table.next_seat
            words = (self.ruling, f"{seat.partner.word}, please look away.")
            return Feedback(f"{seat.word}'s turn", words, "note")
        if self.ruling:
            return Feedback("Director!", (self.ruling,), "note")
        if table.mistake:
            return Feedback(HEADINGS["wrong"], (table.mistake.marking.nudge, self.hint), "wrong")
        if self.hint:
            return Feedback("Hint", (self.hint,), "note")
        last = table.made[-1] if table.made else None
        if last and not table.exam and self.may_see(last.position.turn):
            return self._grade_of(last)
        if table.is_finished:
            return Feedback("Answer recorded" if last and table.exam else "The auction is over")
        opening = () if last else (play.opening_words, "" if table.exam else play.warning)
        return Feedback("Your call", opening if any(opening) else (HOW_TO_CALL,))

    def _grade_of(self, attempt: Attempt[Marking]) -> Feedback:
        mark, position = attempt.marking.mark, self.table.position
        note = self.play.exercise.note(position, attempt.index)
        reason, option = attempt.marking.reason, attempt.marking.option
        name = option.name if option and option.name != attempt.call.symbol else ""
        if mark == "right" and name and not attempt.was_shown and len(reason) > LONGEST_NOD:
            reason = f"{attempt.call.symbol}: {name}."  # the rest is a pointer's move away
        words = (reason, note and f"Note: {note}")
        if attempt.was_shown:
            return Feedback(
                f"The answer is {attempt.call.symbol}", (*words, HOW_TO_COMPARE), "note"
            )
        is_believed = attempt.is_wrong and not self.table.is_finished
        return Feedback(HEADINGS[mark], (*words, "Partner believes your call." * is_believed), mark)
