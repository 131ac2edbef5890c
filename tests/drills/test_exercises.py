from dataclasses import replace

import pytest

from tests.drills.lessons import BOARD, PROBLEM, STRICTER, SYSTEM
from trainer.bridge import Auction, Call, IllegalCallError, Seat
from trainer.coach.marks import Mark
from trainer.drills import editing
from trainer.drills.editing import Editor
from trainer.drills.exercises import Exercise
from trainer.drills.reading import ANY, AuctionReading, parse_range
from trainer.drills.sets import DrillSet, Kind, Problem
from trainer.language import SILENT, load_system
from trainer.support.errors import InputError

GAME, INVITE, PASS, SLAM = map(Call.parse, ("3N", "2N", "P", "6N"))


def marked(problem, system, call):
    exercise = Exercise(problem, system, SILENT)
    return exercise.grade(exercise.beginning.following(problem.calls[:2]), call)


def test_a_one_call_question_starts_at_its_call_and_ends_after_it(systems):
    exercise = Exercise(replace(PROBLEM, kind=Kind.CALL), *systems)
    assert str(exercise.start.auction) == "1N P"
    assert exercise.asks(exercise.start)
    assert exercise.is_finished(exercise.start.after(INVITE))
    assert not Exercise(PROBLEM, *systems).is_finished(exercise.start.after(INVITE))


def test_the_students_side_plays_the_sets_system_from_any_seat(system):
    start = Exercise(Problem(BOARD, Seat.WEST), system, SILENT).start
    assert (start.system_of(Seat.EAST), start.system_of(Seat.NORTH)) == (system, SILENT)


def test_a_wrong_call_is_filed_under_the_definition_that_was_missed(systems):
    exercise = Exercise(replace(PROBLEM, kind=Kind.CALL), *systems)
    marking = exercise.grade(exercise.start, INVITE)
    answer = exercise.answer(exercise.start, INVITE, marking, student="Ann", system="s")
    assert (answer.definition, answer.given, answer.expected) == ("game", "2N", "3N")
    assert (answer.mark, answer.hand) == (Mark.WRONG, "K43.AQ2.K54.7652")
    assert "3NT" not in marking.nudge


def test_the_teacher_can_overrule_the_system_and_take_it_back(system, systems):
    noted = editing.with_note(editing.with_note(PROBLEM, 0, "Balanced"), 4, "Content")
    problem = editing.overruled(noted, 2, INVITE, systems)
    assert (str(problem.auction), list(problem.remarks)) == ("1N P 2N P P P", [0, 4])
    marks = [marked(problem, system, call).mark for call in (INVITE, GAME, PASS)]
    assert marks == [Mark.RIGHT, Mark.WRONG, Mark.WRONG]
    assert marked(problem, system, INVITE).option is None  # so no definition is rescheduled
    assert Exercise(problem, *systems).change is None
    assert editing.overruled(problem, 2, GAME, systems).fixed == set()


def test_overruling_an_earlier_call_never_leaves_a_question_past_the_end(systems):
    problem = editing.asking(PROBLEM, Kind.CALL, 4)
    passed_out = editing.overruled(problem, 0, PASS, systems)
    assert (str(passed_out.auction), passed_out.kind, passed_out.key) == ("P P P P", Kind.BID, None)


def test_the_teacher_can_accept_another_legal_call(system):
    problem = editing.with_accepted(PROBLEM, 2, [INVITE, GAME])
    marks = [marked(problem, system, call).mark for call in (GAME, INVITE, SLAM)]
    assert marks == [Mark.RIGHT, Mark.ALSO, Mark.WRONG]
    with pytest.raises(IllegalCallError):
        editing.with_accepted(PROBLEM, 2, [Call.parse("1C")])


def test_robots_follow_a_lesson_and_its_notes_only_while_the_student_does(systems):
    calls = Auction.parse("1D 2C 2N P 6N P P P").calls
    lesson = editing.with_note(Problem(BOARD, calls=calls, fixed=frozenset(range(8))), 2, "Stop")
    exercise = Exercise(lesson, *systems)
    on, off = (exercise.start.following((*calls[:2], call, PASS)) for call in (INVITE, GAME))
    assert (exercise.robot_call(exercise.start), exercise.robot_call(on)) == (calls[0], SLAM)
    assert exercise.robot_call(off) is PASS
    assert (exercise.note(on, 2), exercise.note(off, 2), exercise.note(exercise.start, 2)) == (
        "Stop",
        "",
        "",
    )


def test_a_board_says_when_its_answer_has_changed_but_not_when_lines_have_moved(written):
    moved = written(SYSTEM.replace("context openings", "\n# Ours\n\ncontext openings"))
    assert Exercise(PROBLEM, moved, SILENT).change is None
    assert marked(PROBLEM, moved, GAME).option.definition.id == PROBLEM.definition
    stricter = written(STRICTER)
    exercise = Exercise(PROBLEM, stricter, SILENT)
    assert "call 3 was 3NT and is now 2NT" in str(exercise.change)
    assert "NT" not in exercise.warning
    assert "before the system was changed" in marked(PROBLEM, stricter, GAME).reason
    updated = editing.brought_up_to_date(PROBLEM, (stricter, SILENT))
    assert (str(updated.auction), updated.fixed) == ("1N P 2N P P P", set())


def test_a_note_on_a_call_that_an_overruling_removes_joins_the_commentary(systems):
    noted = editing.with_note(replace(PROBLEM, commentary="Count."), 2, "Ten is enough")
    problem = editing.overruled(noted, 0, PASS, systems)
    assert problem.remarks == {}
    assert problem.commentary == "Count.\n\nOn South's 3NT in another auction: Ten is enough"


def test_a_later_call_keeps_its_note_and_the_alternatives_that_are_still_legal(systems):
    noted = editing.with_note(PROBLEM, 3, "Too weak")
    noted = editing.with_accepted(noted, 3, [Call.parse("X"), Call.parse("4C")])
    remark = editing.overruled(noted, 2, Call.parse("4N"), systems).remark(3)
    assert (remark.note, remark.accepted) == ("Too weak", (Call.parse("X"),))


def test_every_edit_can_be_undone_and_a_failed_save_changes_nothing():
    saved = []
    a, b, c = (replace(PROBLEM, id=name) for name in "abc")
    editor = Editor(DrillSet("Set", "natural", (a, b)), lambda old, new: saved.append(new))
    editor.add([c])
    editor.move(2, 0)
    editor.delete({1})
    for step in (editor.undo, editor.undo, editor.undo, editor.undo, editor.redo):
        step()
    orders = ["".join(problem.id for problem in drill.problems) for drill in saved]
    assert orders == ["abc", "cab", "cb", "cab", "abc", "ab", "abc"]

    def refuse(old, new):
        raise InputError("The disk is full.")

    editor = Editor(editor.drill, refuse)
    with pytest.raises(InputError):
        editor.delete({0})
    assert (len(editor.drill.problems), editor.to_undo) == (3, "")


@pytest.mark.parametrize(
    ("text", "bounds"),
    [
        ("15-17", (15, 17)),
        ("17 – 15", (15, 17)),
        ("8 to 9", (8, 9)),
        ("4", (4, 4)),
        ("", ANY),
        ("5+", (5, ANY[1])),
        ("3-", (0, 3)),
        ("<=3", (0, 3)),
        ("2½+", (2.5, ANY[1])),
    ],
)
def test_ranges_as_players_write_them(text, bounds):
    assert parse_range(text) == bounds


@pytest.mark.parametrize("text", ["lots", "-", "1+2", "1-2-3", "123"])
def test_what_is_no_range_is_refused(text):
    with pytest.raises(InputError, match="not a range"):
        parse_range(text)


@pytest.mark.parametrize(
    ("auction", "said", "mark"),
    [
        ("1N", {"hcp": "15-17", "S": "2-4", "H": "2-4", "D": "2-5", "C": "2-5"}, Mark.RIGHT),
        ("1N", {"hcp": "15-18", "S": "2-4", "H": "2-4", "D": "2-5", "C": "2-5"}, Mark.WRONG),
        ("1N", {"hcp": "16", "S": "2-4", "H": "2-4", "D": "2-5", "C": "2-5"}, Mark.WRONG),
        ("1N", {"hcp": "15-17"}, Mark.ALSO),
        ("1N", {"hcp": "15-17", "S": "2+", "H": "2+", "D": "2+", "C": "2+"}, Mark.ALSO),
        ("1S", {"hcp": "12-19", "S": "5+"}, Mark.RIGHT),
        ("1S", {"hcp": "12+", "S": "5+"}, Mark.ALSO),
        ("1S", {"hcp": "12-19", "S": "4+"}, Mark.WRONG),
        ("1S", {"hcp": "12-19", "S": "5"}, Mark.WRONG),
        ("1S", {}, Mark.WRONG),
    ],
)
def test_a_reading_is_marked_against_what_was_disclosed(systems, auction, said, mark):
    problem = Problem(BOARD, Seat.SOUTH, Auction.parse(auction).calls, Kind.READ, 0)
    reading = AuctionReading(Exercise(problem, *systems))
    replies = reading.replies({key: parse_range(text) for key, text in said.items()})
    answer = reading.answer(replies, student="Ann", system="s", set_id="", exam=False)
    assert (answer.mark, answer.definition) == (mark, {"1N": "open", "1S": "spades"}[auction])


def test_the_solution_names_no_limit_that_only_freak_hands_set(systems):
    problem = Problem(BOARD, Seat.SOUTH, Auction.parse("1S").calls, Kind.READ, 0)
    assert AuctionReading(Exercise(problem, *systems)).solution == "12–19 HCP, 5+ ♠"


def test_decoding_a_relay_asks_for_the_exact_shape_and_the_systems_own_measure(written):
    relays = written("""
        system "Relays"
        start openings
        show rp
        measure rp(x) "relay points" = 3 * aces(x) + 2 * kings(x) + queens(x)
        context openings
          1C "Everything at once"  3=3=4=3, rp 10
        """)
    asks = ("S", "H", "D", "C", "rp")
    problem = Problem(BOARD, Seat.SOUTH, Auction.parse("1C").calls, Kind.READ, 0, asks=asks)
    reading = AuctionReading(Exercise(problem, relays, SILENT))
    assert reading.solution == "3 ♠, 3 ♥, 4 ♦, 3 ♣, 10 relay points"
    said = dict(zip(asks, map(parse_range, ("3", "3", "4", "3-4", "9")), strict=True))
    assert [reply.mark for reply in reading.replies(said)] == [Mark.RIGHT] * 3 + [Mark.WRONG] * 2


def test_strength_may_be_read_in_the_systems_own_points(written):
    lengthy = written("""
        system "Long suits count"
        measure total "points" = hcp + longest - 4
        valuation total
        start openings
        context openings
          3S "Preempt"  points 10-11, S 7
        """)
    problem = Problem(BOARD, Seat.SOUTH, Auction.parse("3S").calls, Kind.READ, 0, asks=("hcp",))
    reading = AuctionReading(Exercise(problem, lengthy, SILENT))
    marks = [reading.replies({"hcp": said})[0].mark for said in ((7, 8), (10, 11), (7, 11))]
    assert marks == [Mark.RIGHT, Mark.RIGHT, Mark.WRONG]


@pytest.mark.parametrize(
    ("said", "mark"),
    [
        ({"hcp": "17+", "H": "4", "C": "5+"}, Mark.RIGHT),
        ({"hcp": "16-21", "H": "4+", "C": "5+"}, Mark.ALSO),
        ({"hcp": "12-14", "H": "4", "C": "5+"}, Mark.WRONG),
        ({"hcp": "17+", "H": "5+", "C": "5+"}, Mark.WRONG),
        ({"hcp": "17+", "H": "4"}, Mark.WRONG),
    ],
)
def test_a_reverse_may_be_read_as_a_good_player_would(said, mark):
    problem = Problem(BOARD, Seat.SOUTH, Auction.parse("1C P 1S P 2H").calls, Kind.READ, 4)
    reading = AuctionReading(Exercise(problem, load_system("two-over-one")))
    replies = reading.replies({key: parse_range(text) for key, text in said.items()})
    assert reading.answer(replies, student="A", system="s", set_id="", exam=False).mark is mark
    assert reading.solution == "16+ points, 4 ♥, 5+ ♣"
