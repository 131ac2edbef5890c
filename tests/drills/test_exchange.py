import contextlib
import json
import random
import shutil
from dataclasses import replace

import pytest

from tests.drills.lessons import BOARD, PROBLEM, SYSTEM
from trainer.bridge import Call, Deal, Seat, Strain
from trainer.drills.exchange import export_set, import_text
from trainer.drills.exercises import Exercise
from trainer.drills.sets import DrillSet, Kind, Remark
from trainer.language import load_system
from trainer.support.errors import InputError
from trainer.support.locations import DOCS

NOTED = replace(
    PROBLEM.with_remark(2, Remark("Count <b>points</b>", True, (Call.parse("2N"),))),
    kind=Kind.CALL,
    commentary="Two\nlines ♠",
)
NORTH, SOUTH = BOARD.deal[Seat.NORTH], BOARD.deal[Seat.SOUTH]


@pytest.fixture
def home(tmp_path):
    return tmp_path / "student" / "received"


@pytest.fixture
def shared_file(tmp_path, written):
    """The content of a drill file that carries a system of two files."""
    header, _, body = SYSTEM.partition("context openings")
    system = written(header + "include part", part="context openings" + body)
    export_set(DrillSet("Set", system.name, (NOTED,), "silent"), tmp_path / "set.drill")
    shutil.rmtree(system.files[0].parent)
    return json.loads((tmp_path / "set.drill").read_text("utf-8"))


def imported(content, home):
    return import_text(json.dumps(content), "set.drill", "natural", home)


def test_a_drill_file_loses_nothing(tmp_path, home):
    drill = DrillSet("Set", "natural", (NOTED, PROBLEM), "silent", "Title", "Intro", exam=True)
    export_set(drill, tmp_path / "set.drill")
    text = (tmp_path / "set.drill").read_text("utf-8")
    assert import_text(text, "set.drill", "unused", home).drill == drill
    assert not home.exists()


def test_a_drill_file_carries_the_teachers_own_system_but_not_its_place(
    shared_file, home, tmp_path
):
    assert tmp_path.name not in json.dumps(shared_file)
    drill = imported(shared_file, home).drill
    system = load_system(drill.system)
    assert all(file.is_relative_to(home) for file in system.files)
    assert (system.title, Exercise(drill.problems[0], system).change) == ("Club teaching", None)
    assert imported(shared_file, home).drill.system == drill.system


@pytest.mark.parametrize(
    "path",
    [
        "../out.bid",
        "a/../../out.bid",
        "/out.bid",
        "C:/out.bid",
        "..\\out.bid",
        "",
        "nul.bid",
        ".profile",
        "run.py",
        "a\n.bid",
        "part.bid/under.bid",
    ],
)
def test_a_carried_file_cannot_leave_its_folder(shared_file, home, tmp_path, path):
    shared_file["system"]["files"].append({"path": path, "text": "# extra"})
    before = {each for each in tmp_path.rglob("*") if each.is_file()}
    with pytest.raises(InputError, match=r"set\.drill"):
        imported(shared_file, home)
    assert {each for each in tmp_path.rglob("*") if each.is_file()} == before


def test_a_drill_file_cannot_reach_the_students_own_files(shared_file, home, system):
    with pytest.raises(InputError, match="does not carry"):
        imported({**shared_file, "system": system.name}, home)
    shared_file["system"]["folder"] = "../.."
    assert load_system(imported(shared_file, home).drill.system).files[0].is_relative_to(home)
    shared_file["system"]["files"][0]["text"] += '\ninclude "../../../../system-0/system"'
    with pytest.raises(InputError, match="outside the system's folder"):
        imported(shared_file, home)


def test_a_bad_board_of_a_drill_file_is_skipped_with_its_line(tmp_path, home):
    export_set(DrillSet("Set", "natural", (PROBLEM, NOTED)), tmp_path / "set.drill")
    text = (tmp_path / "set.drill").read_text("utf-8").replace('"call": 2', '"call": 60')
    found = import_text(text, "set.drill", "natural", home)
    assert found.drill.problems == (PROBLEM,)
    assert '"call": 60' in text.split("\n")[found.skipped[0].line - 1]


def test_mangled_drill_files_raise_nothing_but_input_errors(shared_file, home):
    rng, survivors = random.Random(2), 0
    odd = [None, -1, 99, 1.5, "", "x", "\ud800", [], [None], [{}], {}, True]
    for _ in range(300):
        content = json.loads(json.dumps(shared_file))
        board, system = content["boards"][0], content["system"]
        target = rng.choice([content, board, board["remarks"][0], system, system["files"][1]])
        target[rng.choice(list(target))] = rng.choice(odd)
        with contextlib.suppress(InputError):
            drill = imported(content, home).drill
            survivors += bool(Exercise(drill.problems[0], load_system(drill.system)).start)
    assert 20 < survivors < 280


def lesson(deal, rest, system, home):
    text = f'[Dealer "N"]\n[Deal "{deal}"]\n{rest}'
    return import_text(text, "lesson.pbn", system.name, home).drill.problems[0]


def test_a_lesson_keeps_its_auction_as_the_answer_and_its_commentary(system, home):
    rest = '{Go slowly.}\n[Auction "N"]\n1NT Pass 2NT =1= AP\n[Note "1:Flat"]'
    problem = lesson(BOARD.deal, rest, system, home)
    exercise = Exercise(problem, system)
    assert exercise.expected(exercise.model.steps[2].before).text == "2N"
    assert (problem.remark(2).note, problem.commentary, exercise.change) == (
        "Flat",
        "Go slowly.",
        None,
    )


def test_two_hands_are_completed_to_fit_the_auction_whether_or_not_the_system_knows_it(
    system, home
):
    east, west = BOARD.deal[Seat.EAST], BOARD.deal[Seat.WEST]
    known = lesson(f"N:- {east} - {west}", '[Auction "N"]\n1NT Pass 3NT AP', system, home)
    assert (known.seat, known.board.deal[Seat.EAST]) == (Seat.WEST, east)
    assert Exercise(replace(known, fixed=frozenset()), system).change is None
    arguments = (f"N:{NORTH} - {SOUTH} -", '[Auction "N"]\n1NT 3H AP', system, home)
    deal = Deal.of(lesson(*arguments).board.deal.hands)
    assert deal[Seat.EAST].lengths[Strain.HEARTS] >= 6
    assert lesson(*arguments).board.deal == deal


def test_the_example_in_the_manual_is_a_drill_file(home):
    page = (DOCS / "formats.md").read_text("utf-8")
    found = import_text(page.split("```json")[1].split("```")[0], "example", "unused", home)
    assert (found.drill.problems[0].board, found.skipped) == (BOARD, [])


def test_a_drill_file_with_text_around_it_is_called_damaged(shared_file, home):
    with pytest.raises(InputError, match="damaged at line 1"):
        import_text(f"```json\n{json.dumps(shared_file)}\n```", "set.drill", "natural", home)


def test_a_drill_files_text_cannot_command_a_terminal(shared_file, home):
    content = {**shared_file, "name": "\x1b[32mGreen\x1b[0m\a", "opponents": " Silent"}
    drill = imported(content, home).drill
    assert (drill.name, drill.opponents) == ("Green", "silent")


@pytest.mark.parametrize("strict", [True, False])
def test_a_drill_file_says_whether_it_is_strict(tmp_path, home, strict):
    export_set(DrillSet("Set", "natural", (PROBLEM,), strict=strict), tmp_path / "set.drill")
    text = (tmp_path / "set.drill").read_text("utf-8")
    assert import_text(text, "set.drill", "natural", home).drill.strict is strict
