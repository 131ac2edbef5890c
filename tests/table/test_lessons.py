"""An imported lesson or quiz at the table."""

import pytest

from tests.drills.lessons import SYSTEM
from tests.formats.samples import TAGS
from trainer.bridge import Call
from trainer.drills.editing import with_note
from trainer.drills.exchange import import_text
from trainer.drills.exercises import Exercise, load_systems
from trainer.drills.narration import Narration
from trainer.drills.sets import Kind
from trainer.drills.showing import Showing
from trainer.drills.turning import turned
from trainer.table.boards import BoardInPlay
from trainer.table.seats import seat_view
from trainer.table.turns import Move, Turns
from trainer.table.viewpoint import Viewpoint

LESSON = """[Auction "N"]
1NT Pass 2C =1= Pass 2D Pass 2NT Pass 3NT Pass Pass Pass
[Note "1:Stayman"]
{[show S]Welcome. [NEXT] What first? [BID 2C] Ask. Partner denies. [show NS] And now?
[BID 2NT] [ACCEPT 3NT] [show NESW] Invite. [NEXT] The end.}"""


@pytest.fixture
def systems(written):
    return load_systems(written(SYSTEM).name)


@pytest.fixture
def imported(systems, tmp_path):
    def read(text, tags=TAGS):
        found = import_text(tags + text, "lesson", systems[0].name, tmp_path)
        assert found.warnings == []
        return found.drill.problems[0]

    return read


def sit(problem, systems, **how):
    play = BoardInPlay(problem, *systems, "", strict=True, closing_words=problem.commentary, **how)
    return Turns(Viewpoint(play))


def bid(turns, call):
    turns.call(Call.parse(call))
    turns.table.advance()


def seen(turns):
    hands = "".join(seat.letter for seat in sorted(seat_view(turns.view).hands))
    return hands, " ".join(filter(None, turns.view.feedback.paragraphs))


def test_words_and_hands_come_call_by_call(imported, systems):
    turns = sit(imported(LESSON), systems)
    assert seen(turns) == ("S", "Welcome. What first?")
    bid(turns, "3N")
    assert seen(turns)[0] == "S"
    assert "Ask." not in seen(turns)[1]
    bid(turns, "2C")
    hands, words = seen(turns)
    assert hands == "NS"
    assert words.endswith(". Stayman. Ask. Partner denies. And now?")
    assert "What first" not in words
    turns.make(Move.UNDO)
    assert seen(turns) == ("S", "Welcome. What first?")
    bid(turns, "2C")
    bid(turns, "2N")
    assert turns.table.is_finished, "the last pass is not asked for"
    assert seen(turns)[1].endswith("Invite. The end.")


def test_an_accepted_call_counts_and_the_lessons_reason_is_still_told(imported, systems):
    turns = sit(imported(LESSON), systems)
    bid(turns, "2C")
    bid(turns, "3N")
    assert turns.table.made[-1].marking.mark == "also"
    assert "On the lesson's 2NT: Invite." in seen(turns)[1]


def test_an_exam_tells_and_shows_nothing(imported, systems):
    turns = sit(imported(LESSON), systems, exam=True)
    bid(turns, "2C")
    assert seen(turns)[0] == "S"
    assert "Ask" not in seen(turns)[1]


def test_partners_calls_are_told_as_they_are_made(imported, systems):
    text = "{Hello. [BID 1NT] Strong. [show N] [hide N] [show west] [BID 3NT] Game.}"
    problem = imported(f'[Student "S"]\n[Auction "N"]\n1NT Pass 3NT AP\n{text}')
    assert seen(sit(problem, systems)) == ("SW", "Hello. Strong.")
    assert seen(sit(turned(problem, 1), systems)) == ("NW", "Hello. Strong.")


def test_the_room_hears_the_question_before_the_call(imported, systems):
    showing = Showing(Exercise(imported(LESSON), *systems))
    showing.forward()
    showing.forward()
    assert (showing.words, len(showing.seats)) == ("East passes.\n\nWelcome. What first?", 1)
    showing.forward()
    assert showing.words.startswith("South: 2♣. Stayman. Ask.")
    assert len(showing.seats) == 2
    showing.back()
    assert len(showing.seats) == 1


@pytest.mark.parametrize(
    ("old", "new", "question"),
    [("Welcome", "Hi", "Hi. What first?"), ("Ask", "Enquire", "Welcome. What first?")],
)
def test_a_reworded_note_keeps_its_question_apart(imported, old, new, question):
    problem = imported(LESSON)
    edited = with_note(problem, 2, problem.remark(2).note.replace(old, new))
    assert Narration(edited).question(2) == question
    assert Narration(with_note(problem, 2, "Bid 2♣")).question(2) == ""


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        (f'{TAGS}[Auction "N"]\n1NT Pass ____', "3N"),
        (f'{TAGS}[Auction "N"]\n1NT Pass ?\n{{Well? [BID 2NT] Go gently.}}', "2N"),
        ("md|3SK43HAQ2DK54C7652,ST765H7654DQ76CAK,SAQ2HKJ3DA832CQ43,|mb|1Np?|", "3N"),
    ],
)
def test_a_quizs_blank_is_the_one_question(imported, systems, text, answer):
    problem = imported(text, "")
    assert (problem.kind, problem.key) == (Kind.CALL, 2)
    turns = sit(problem, systems)
    bid(turns, answer)
    assert turns.table.is_finished
    assert turns.table.made[-1].marking.mark == "right"
