"""Spaced repetition: when each definition should be asked again.

The thing remembered is a definition, never a board, so each review is on a fresh hand.
"""

from dataclasses import dataclass
from datetime import UTC, datetime, time, timedelta

import fsrs

from trainer.drills.answers import Answer

# One short step: a mistake comes back the same day, and one right answer sends it to another day.
_RETRY = (timedelta(minutes=10),)
_LONGEST_WAIT_DAYS = 365
_SCHEDULER = fsrs.Scheduler(
    learning_steps=_RETRY,
    relearning_steps=_RETRY,
    maximum_interval=_LONGEST_WAIT_DAYS,
    enable_fuzzing=False,
)
MASTERED_DAYS = 21
"""A definition is mastered once it is expected to stay in mind for this long."""


@dataclass(frozen=True, slots=True)
class Memory:
    """How well one student knows one definition, in the terms of the FSRS model."""

    state: int
    step: int | None
    stability: float
    """The days after which the chance of a right answer falls to 90%."""
    difficulty: float
    due: datetime
    last_review: datetime

    @property
    def is_shaky(self) -> bool:
        """Whether it has not been answered unaided since it was new, missed or hinted."""
        return self.state != fsrs.State.Review

    @property
    def is_mastered(self) -> bool:
        return not self.is_shaky and self.stability >= MASTERED_DAYS

    def is_due(self, moment: datetime) -> bool:
        """Whether it is due by the end of that day, in the moment's own time zone."""
        return self.due < datetime.combine(moment.date() + timedelta(1), time(), moment.tzinfo)


def reviewed(memory: Memory | None, answer: Answer) -> Memory:
    """The memory after one more answer; None stands for a definition never asked before."""
    moment, zone = answer.at.astimezone(UTC), answer.at.tzinfo
    card = fsrs.Card(card_id=0, due=moment)
    if memory is not None:
        moment = max(moment, memory.last_review)  # the clock may have been put back
        # The model tells one day's reviews from another's, but the library counts spans of 24
        # hours, and so takes every review for a repeat when they are less than that apart.
        days = moment.astimezone(zone).date() - memory.last_review.astimezone(zone).date()
        card = fsrs.Card(
            0,
            fsrs.State(memory.state),
            memory.step,
            memory.stability,
            memory.difficulty,
            memory.due,
            moment - days,
        )
    card, _ = _SCHEDULER.review_card(card, _rating(answer), moment)
    assert card.stability is not None
    assert card.difficulty is not None
    return Memory(int(card.state), card.step, card.stability, card.difficulty, card.due, moment)


def _rating(answer: Answer) -> fsrs.Rating:
    """To FSRS, even Hard means that it was remembered. What needed a hint was not."""
    return fsrs.Rating.Good if answer.correct and not answer.hinted else fsrs.Rating.Again
