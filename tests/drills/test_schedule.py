from datetime import datetime, timedelta, timezone
from functools import reduce

import fsrs
import pytest

from tests.drills.lessons import answer
from trainer.drills.schedule import reviewed

MORNING = datetime(2026, 3, 2, 8, 0, tzinfo=timezone(timedelta(hours=13)))


def after(hours, memory=None, **details):
    answers = (answer(at=MORNING + timedelta(hours=each), **details) for each in hours)
    return reduce(reviewed, answers, memory)


@pytest.mark.parametrize("gap", [3, 12, 23.5, 24])
def test_a_fortnight_of_right_answers_is_mastery_however_often_they_come(gap):
    assert after(n * gap for n in range(int(14 * 24 / gap))).is_mastered


def test_one_day_of_cramming_is_not():
    assert not after(n / 4 for n in range(60)).is_mastered


def test_the_next_morning_is_a_day_later_to_the_model():
    scheduler, card = fsrs.Scheduler(), fsrs.Card(0)
    for day in (2, 3):
        moment = datetime.fromisoformat(f"2026-03-0{day}T12:00Z")
        card, _ = scheduler.review_card(card, fsrs.Rating.Good, moment)
    assert after([13, 24]).stability == pytest.approx(card.stability)


def test_hinted_answers_never_lead_to_mastery():
    memory = after(range(24, 24 * 200, 24 * 5), after([0]), hinted=True)
    assert (memory.is_mastered, memory.is_shaky) == (False, True)
