"""A board as the person at the screen may see it, and what they are told about it."""

from typing import NamedTuple

from trainer.bidding import Position, Step
from trainer.bidding.table import Attempt
from trainer.bridge import Call, Seat
from trainer.bridge.shorthand import jotted
from trainer.coach.costs import Scoring, cost_words, figures
from trainer.coach.hints import counting
from trainer.coach.marks import HEADINGS, SIGNS
from trainer.drills.exercises import Marking
from trainer.support.words import listed
from trainer.table.boards import BoardInPlay
from trainer.table.experience import Experience, Extra

HOW_TO_CALL = "Click a call, or type it: 1 then H, P to pass, X to double."
HOW_TO_COMPARE = "“Why?” shows what rules out each of the other calls."


class Feedback(NamedTuple):
    heading: str
    paragraphs: tuple[str, ...] = ()
    tone: str = ""
    details: tuple[str, ...] = ()
    """In smaller type: the cost, and the arithmetic."""


def heading_of(marking: Marking) -> str:
    words = "Better than the book" if marking.grade.beats_the_book else HEADINGS[marking.mark]
    return f"{SIGNS[marking.mark]} {words}"


class Viewpoint:
    def __init__(
        self,
        play: BoardInPlay,
        scoring: Scoring = Scoring.IMPS,
        experience: Experience = Experience.EXPERT,
    ) -> None:
        self.play, self.table = play, play.table
        self.scoring, self.experience = scoring, experience
        self.weighing: Call | None = None
        """A call that the student has made, whose mark is still being worked out."""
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
    def model(self) -> Position | None:
        """The model auction, once it may be seen and has been found."""
        return self.play.model if self.is_open else None

    @property
    def is_handing_over(self) -> bool:
        is_shared = self.play.partner == "person" and not self.table.is_finished
        return is_shared and self.holder is not self.table.next_seat

    @property
    def is_asking(self) -> bool:
        table = self.table
        is_waiting = table.robots_are_next or self.is_handing_over or self.weighing is not None
        return not (table.is_finished or is_waiting)

    def may_see(self, seat: Seat) -> bool:
        """Whether that seat's cards, and so anything that rests on them, may be shown."""
        if self.is_open:
            return True
        if self.play.partner == "person":
            return seat is self.holder and not self.is_handing_over
        return seat in self.table.seats

    @property
    def shown_by_lesson(self) -> set[Seat]:
        """The hands that an imported lesson has turned face up."""
        narration, table = self.play.exercise.narration, self.table
        return set() if table.exam else narration.face_up(table.position.auction)

    @property
    def _lessons_words(self) -> list[str]:
        """What an imported lesson has said since the student's last call."""
        narration, table = self.play.exercise.narration, self.table
        auction, last = table.position.auction, table.made[-1].index if table.made else -1
        if table.exam:
            return []
        return narration.since(last, auction) + narration.missed(auction) * table.is_finished

    @property
    def evaluable(self) -> Position | None:
        """The selected or latest turn, if it has been answered and its hand may be seen."""
        attempts = [*self.table.made, *filter(None, [self.table.mistake])]
        turns = [self.selected.before] if self.selected else [each.position for each in attempts]
        seen = [position for position in turns if self.may_see(position.turn)]
        return seen[-1] if seen and not self.table.exam else None

    @property
    def feedback(self) -> Feedback:
        news = self._news()
        is_earned = self.table.is_finished and not self.table.exam
        closing = self.play.closing_words * is_earned
        return news._replace(paragraphs=(*news.paragraphs, *self._made_for_you, closing))

    @property
    def _made_for_you(self) -> list[str]:
        if not (calls := [step.call.symbol for step in self.play.made_for_student]):
            return []
        return [
            f"The auction went beyond your lessons, so the table called for you: {listed(calls)}."
        ]

    def _news(self) -> Feedback:
        play, table = self.play, self.table
        words: tuple[str, ...]
        if self.is_handing_over:
            seat = table.next_seat
            words = (self.ruling, f"{seat.partner.word}, please look away.")
            return Feedback(f"{seat.word}'s turn", words, "note")
        if self.ruling:
            return Feedback("Director!", (self.ruling,), "note")
        if self.weighing:
            words = ("" if table.exam else "Trying it on deals that fit the auction…",)
            return Feedback(self.weighing.symbol, words)
        if miss := table.mistake:
            words = (miss.marking.nudge, self.hint)
            return Feedback(heading_of(miss.marking), words, "wrong", (self.cost_words(miss),))
        if self.hint:
            return Feedback("Hint", (self.hint,), "note")
        last = table.made[-1] if table.made else None
        if last and not table.exam and self.may_see(last.position.turn):
            return self._grade_of(last)
        if table.is_finished:
            return Feedback("Answer recorded" if last and table.exam else "The auction is over")
        opening: tuple[str, ...]
        opening = () if last else (play.opening_words, "" if table.exam else play.warning)
        opening += tuple(self._lessons_words)
        return Feedback("Your call", opening if any(opening) else (HOW_TO_CALL,))

    def cost_words(self, attempt: Attempt[Marking]) -> str:
        """Empty until the cost is known."""
        cost = self.play.cost_of(attempt)
        if cost is None:
            return ""
        words = cost_words(cost, self.scoring, attempt.marking.mark, attempt.marking.reason)
        if self.experience.sees(Extra.FIGURES):
            return words
        return words.removesuffix(figures(cost, self.scoring)).strip()

    def robot_reason(self, step: Step) -> str:
        """It rests on a hidden hand, so it is empty until the cards are on the table."""
        return self.play.robot_reasons.get((step.before, step.call), "") * self.is_open

    @property
    def second_looks(self) -> list[str]:
        """At the end, each call that was not the answer, even if it was then corrected.

        The last that stands is left out, since the feedback is about it.
        """
        table = self.table
        if not table.is_finished or table.exam or self.selected is not None:
            return []
        tried = (each for each in table.departures if self.may_see(each.position.turn))
        return [self._second_look(each) for each in tried if each not in table.made[-1:]]

    @property
    def robots_judgement(self) -> list[str]:
        reasons = ((step, self.robot_reason(step)) for step in self.table.position.steps)
        return [f"{step.seat.word}'s {step.call.symbol}: {why}" for step, why in reasons if why]

    def _second_look(self, attempt: Attempt[Marking]) -> str:
        calls, marking = jotted(attempt.position.auction), attempt.marking
        when = f"after {calls}" if calls else "as dealer"
        stands = any(
            (it.position, it.call) == (attempt.position, attempt.call) for it in self.table.made
        )
        head = f"{SIGNS[marking.mark]} {attempt.call.symbol} {when}"
        if not stands:
            was_shown = any(it.was_shown for it in self.table.made if it.index == attempt.index)
            head += ", before you were shown" if was_shown else ", which you corrected"
        return "\n".join(filter(None, (head, marking.reason, self.cost_words(attempt))))

    def _grade_of(self, attempt: Attempt[Marking]) -> Feedback:
        marking, position = attempt.marking, attempt.position
        exercise = self.play.exercise
        note = exercise.note(self.table.position, attempt.index)
        note *= not exercise.narration.tells_of(attempt.index)
        words: tuple[str, ...] = (marking.reason, note and f"Note: {note}", *self._lessons_words)
        sums = counting(position, self.table.board.deal[position.turn])
        details = (self.cost_words(attempt), sums * ("You have" not in marking.reason))
        if attempt.was_shown:
            heading = f"The answer is {attempt.call.symbol}"
            return Feedback(heading, (*words, HOW_TO_COMPARE), "note", details)
        is_believed = attempt.is_wrong and not self.table.is_finished
        words += ("Partner believes your call." * is_believed,)
        return Feedback(heading_of(marking), words, marking.mark.value, details)
