import random

import pytest

from trainer.bridge import Seat
from trainer.drills.exercises import Exercise
from trainer.language import load_system
from trainer.support.errors import InputError
from trainer.table.subjects import practice_of, subjects_of, suggestions


def typed(text):
    return practice_of(text, load_system("two-over-one"), Seat.SOUTH, random.Random(1))


@pytest.fixture(scope="module")
def subjects():
    return subjects_of(load_system("two-over-one"))


@pytest.mark.parametrize(
    ("text", "title"),
    [
        ("Stayman", "Stayman"),
        ("  sTAY", "Stayman"),
        ("staymen", "Stayman"),
        ("weak twos", "Weak two"),
        ("weak 2", "Weak two"),
        ("take-out doubles", "Takeout double"),
        ("jacoby 2nt", "Jacoby 2NT"),
        ("keycard", "Roman key card Blackwood"),
        ("RKCB", "Roman key card Blackwood"),
        ("4th suit", "Fourth suit forcing"),
    ],
)
def test_a_name_is_found_as_players_type_it(subjects, text, title):
    assert suggestions(subjects, text)[0].title == title


def test_an_auction_a_convention_and_a_call_are_each_practised():
    assert str(typed("1NT-2C").auction) == "1N P 2C P"
    assert typed("stayman").title == "Stayman"
    system, callers = load_system("two-over-one"), []
    for problem in typed("weak twos").problems:
        steps = Exercise(problem, system).model.steps
        callers += [it.seat for it in steps if any(o.name == "Weak two" for o in it.options)]
    assert sorted(callers) == [Seat.NORTH] * 6 + [Seat.SOUTH] * 6


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (" ", "Type a name"),
        ("zzyzx", "has nothing called"),
        ("<>?!", "has nothing called"),
        ("1N 8Z", "8Z"),
        ("Flannery", "“Flannery 2♦” is not part of .* Tick it"),
    ],
)
def test_what_cannot_be_practised_is_told_why(text, cause):
    with pytest.raises(InputError, match=cause):
        typed(text)
