"""What a file says of its boards survives their import, storage and export."""

import pytest

from tests.formats.samples import AUCTION, TAGS
from trainer.bridge import Seat
from trainer.drills.exchange import export_set, import_text
from trainer.drills.exercises import Exercise
from trainer.support.notices import listening


@pytest.fixture
def imported(system, tmp_path):
    return lambda text: import_text(text, "file", system.name, tmp_path)


def lesson(calls):
    return f'{TAGS}[Student "S"]\n[Auction "N"]\n{calls}\n'


@pytest.mark.parametrize("call", ["Pass??", "2NT?", "2NT $2", "2NT $4"])
def test_the_students_bad_call_is_not_the_answer(imported, system, call):
    found = imported(lesson(f"1NT Pass {call} {{Too timid.}} AP"))
    [problem] = found.drill.problems
    exercise = Exercise(problem, system)
    assert (str(problem.auction), problem.fixed) == ("1N P", {0, 1})
    assert exercise.expected(exercise.model.steps[2].before).text == "3N"
    assert problem.commentary.endswith("?: Too timid.")
    assert "marked as a bad call" in found.warnings[0].reason


def test_an_opponents_bad_call_is_made_but_is_not_the_teachers_word(imported, system):
    [problem] = imported(lesson("1NT 2C?? X AP")).drill.problems
    exercise = Exercise(problem, system)
    assert exercise.robot_call(exercise.model.steps[1].before).text == "2C"
    assert (problem.fixed, exercise.warning) == ({0, 2, 3, 4, 5}, "")


def test_a_bad_call_that_the_system_would_make_too_is_never_asked_for(imported):
    found = imported(lesson("1NT Pass 3NT? AP"))
    assert (found.drill.problems[0].seat, 2 in found.drill.problems[0].fixed) == (Seat.NORTH, False)
    assert "the system would make it too" in found.warnings[0].reason


def test_what_an_export_cannot_hold_is_named(imported, tmp_path):
    drill, notices = imported(f"{{Read me.}}\n\n{TAGS}{AUCTION}{{[BID 3NT] Game.}}").drill, []
    with listening(notices.append):
        for name in ("set.drill", "set.pbn", "set.lin"):
            export_set(drill, tmp_path / name)
    assert [notice.split(".")[0] for notice in notices] == [
        "PBN has no place for a lesson's directives",
        "LIN has no place for the introduction; a lesson's directives",
    ]


def test_a_team_match_keeps_its_event_teams_and_rooms_in_lin(imported, tmp_path):
    teams = '[Event "Cup, final"]\n[HomeTeam "Aces"]\n[VisitTeam "Kings"]\n'
    drill = imported(
        "\n".join(
            f'{teams}{TAGS.replace("1", number)}[South "{south}"]\n[Room "{room}"]\n{AUCTION}'
            for number in "12"
            for room, south in (("Open", "Ann"), ("Closed", "Bob"))
        )
    ).drill
    export_set(drill, tmp_path / "match.lin")
    text = (tmp_path / "match.lin").read_text("utf-8")
    heading, names, *boards = text.splitlines()
    assert (heading, names) == ("vg|Cup,final,I,1,2,Aces,0,Kings,0|", "pn|Ann,,,,Bob,,,|pg||")
    assert [board[:6] for board in boards] == ["qx|o1|", "qx|c1|", "qx|o2|", "qx|c2|"]
    export_set(imported(text).drill, tmp_path / "match.pbn")
    again = imported((tmp_path / "match.pbn").read_text("utf-8")).drill.problems
    assert [(it.match, it.players) for it in again] == [
        (it.match, it.players) for it in drill.problems
    ]
