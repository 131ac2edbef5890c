import shutil
from dataclasses import replace
from pathlib import Path

import pytest
from PySide6.QtCore import QPoint, Qt

from tests.drills.lessons import BOARD, PROBLEM, STRICTER
from trainer.bridge import Seat
from trainer.coach.marks import Mark
from trainer.drills.editing import asking
from trainer.drills.exchange import export_set
from trainer.drills.sets import DrillSet, Kind


def with_set(user, *problems, **details):
    system = user.services.system_name
    user.services.store.create_set(DrillSet("Raises", system, problems, "silent", **details))
    return user.visit("drills")


def stored(user):
    return user.services.store.load_set(user.services.store.list_sets()[0].name)


def test_from_building_a_set_to_the_class_report(teacher, computer, tmp_path):
    drills = teacher.visit("drills")
    assert "No sets yet" in teacher.sees
    teacher.press("New set…")
    builder = drills.builder
    for name in ("Game raise", "Invitation"):
        builder.definitions.tree.findItems(name, Qt.MatchRecursive)[0].setCheckState(0, Qt.Checked)
    teacher.fill(builder.name, "Over 1NT")
    teacher.pick(builder.kind, "One call")
    teacher.pick(builder.opponents, "Always pass")
    builder.count.setValue(4)
    teacher.press("Deal the boards")
    teacher.fill(drills.set_editor.board.note, "Add <b>15</b> to yours")
    teacher.press("Details…")
    teacher.dialog.strict.setChecked(True)  # or 3NT on nine points would be close
    teacher.press("Save")
    teacher.press("Done")
    teacher.will_choose(tmp_path / "lesson")
    teacher.press("Share…")
    teacher.press("Handout…")
    assert (tmp_path / "lesson.pdf").read_bytes().startswith(b"%PDF")
    shutil.rmtree(Path(teacher.services.system_name).parent)  # the students never had it

    for name, call in (
        ("=Ann", lambda hand: "3N" if hand.hcp >= 10 else "2N"),
        ("Bo", lambda hand: "3N"),
    ):
        student = computer(name)
        student.visit("drills")
        student.will_choose(tmp_path / "lesson.drill")
        student.press("Import…")
        student.press("Start")
        for number in range(4):
            assert "Add <b>15</b>" not in student.sees
            student.call(call(student.hand))
            if number == 0 and name == "=Ann":
                assert "Add <b>15</b> to yours" in student.sees
            student.screen.next_board()
            student.settle()
        if name == "Bo":  # Ann sends hers from the summary
            student.visit("drills")
        student.will_say(name)
        student.will_choose(tmp_path / f"{name}.results")
        student.press("Send my results…")
        assert student.warnings == []

    drills.tabs.setCurrentIndex(1)
    teacher.will_choose(*tmp_path.glob("*.results"))
    teacher.press("Open results files…")
    assert drills.classroom.view.students.rows() == [
        ["=Ann", "100%", "4 of 4", "", "", ""],
        ["Bo", "50%", "2 of 4", "", "", "Invitation"],
    ]
    assert drills.classroom.view.topics.rows()[0] == [
        *("Invitation", "50%", "", ""),  # the system has gone, so there is no cost
        *("3NT instead of 2NT (twice)", "Bo"),
    ]
    teacher.will_choose(tmp_path / "class.csv")
    teacher.press("Export CSV…")
    assert "'=Ann,4,4,100" in (tmp_path / "class.csv").read_text("utf-8")
    teacher.press("Partners' quiz")
    quiz = teacher.window.screens["system"].quiz
    assert quiz.isVisible()
    assert [row[-1] for row in quiz.table.rows()] == ["Bo differs from the notes"] * 2


def test_each_source_adds_boards_and_a_mistake_keeps_what_was_typed(teacher):
    drills = teacher.visit("drills")
    teacher.press("New set…")
    builder = drills.builder
    builder.count.setValue(2)
    builder.sources.setCurrentWidget(builder.auction)
    teacher.fill(builder.auction.auction, "1NT-8C")
    teacher.press("Deal the boards")
    assert "'8C' is not a call" in teacher.sees
    teacher.fill(builder.auction.auction, "1NT")
    teacher.press("Deal the boards")
    teacher.press("Add boards…")
    builder.sources.setCurrentWidget(builder.script)
    builder.script.script.setPlainText("hcp(south) == 21")
    teacher.press("Deal the boards")
    teacher.press("Add boards…")
    builder.sources.setCurrentWidget(builder.board)
    teacher.fill(builder.board.hands[Seat.SOUTH], "AKQJ.AKQ.AKQ.AKQ")
    teacher.press("Add the board")
    teacher.window.open_text(f'[Deal "{BOARD.deal}"]')
    teacher.settle()
    drill = stored(teacher)
    assert drill.name == "After 1NT"
    assert [problem.calls[0].text for problem in drill.problems[:2]] == ["1N", "1N"]
    assert [problem.hand.hcp for problem in drill.problems[2:]] == [21, 21, 37, 12]


def test_edits_are_saved_at_once_and_undone_one_by_one(teacher, qtmodeltester):
    first, second = replace(PROBLEM, id="first"), replace(PROBLEM, id="second")
    drills = with_set(teacher, first, second)
    teacher.press("Edit boards")
    board = drills.set_editor.board
    qtmodeltester.check(drills.set_editor.boards.model(), force_py=True)
    teacher.pick(board.answer, "2NT")
    teacher.fill(board.accepted, "3nt")
    teacher.click_call(0, board.grid)
    teacher.fill(board.note, "Balanced")
    teacher.press("Down")
    edited = stored(teacher).problems[1]
    assert (edited.id, str(edited.auction)) == ("first", "1N P 2N P P P")
    assert (edited.remark(0).note, edited.remark(2).accepted[0].text) == ("Balanced", "3N")
    teacher.press("Delete")
    teacher.press("Redeal")
    assert [problem.board == BOARD for problem in stored(teacher).problems] == [False]
    teacher.press("Delete")
    teacher.press("Details…")
    teacher.fill(teacher.dialog.name, "Renamed")
    teacher.press("Save")
    assert (stored(teacher).name, stored(teacher).problems) == ("Renamed", ())
    for _ in range(8):
        teacher.press("Undo")
    assert (stored(teacher).name, stored(teacher).problems) == ("Raises", (first, second))
    assert not drills.set_editor.undo_button.isEnabled()


def test_a_changed_answer_is_pointed_out_and_can_be_taken(teacher):
    Path(teacher.services.system_name).write_text(STRICTER + "\n")
    with_set(teacher, PROBLEM)
    assert "changed the answer on 1 board" in teacher.sees
    teacher.press("Edit boards")
    assert "was 3NT and is now 2NT" in teacher.sees
    teacher.press("Use the new answer")
    teacher.press("Done")
    assert "changed the answer" not in teacher.sees


def test_a_set_whose_system_has_gone_can_be_given_another(teacher):
    teacher.services.store.create_set(DrillSet("Old", "/no/such.bid", (PROBLEM,)))
    teacher.visit("drills")
    assert "cannot be loaded" in teacher.sees
    teacher.press("Details…")
    teacher.pick(teacher.dialog.system, "Natural")
    teacher.press("Save")
    assert "cannot be loaded" not in teacher.sees


@pytest.mark.parametrize("exam", [False, True])
def test_reading_an_auction(teacher, exam):
    problem = asking(PROBLEM, Kind.READ, 0)
    drills = with_set(teacher, problem, replace(problem, id="again"), exam=exam)
    teacher.press("Start")
    assert "Strong notrump" not in teacher.sees
    teacher.fill(drills.reading.lines["hcp"].field, "lots")
    teacher.press("Next" if exam else "Check")
    assert "not a range" in teacher.sees
    for line, text in zip(
        drills.reading.lines.values(), ("15-17", "2-4", "2-4", "2-5", "2-5"), strict=True
    ):
        teacher.fill(line.field, text)
    teacher.press("Next" if exam else "Check")
    assert ("Strong notrump" in teacher.sees) is not exam
    for _ in range(1 if exam else 3):
        teacher.press(drills.reading.go_button.text())
    assert "1 right out of 2" in teacher.sees
    assert [each.mark for each in teacher.services.store.answers("Student")] == [
        Mark.RIGHT,
        Mark.WRONG,
    ]


def test_an_import_says_what_it_skipped(teacher, tmp_path):
    (tmp_path / "club.pbn").write_text(f'[Deal "{BOARD.deal}"]\n\n[Deal "N:x"]')
    teacher.window.open_file(tmp_path / "club.pbn")
    teacher.settle()
    assert teacher.window.screens["drills"].library.sets.rows()[0][:2] == ["club", "1"]
    assert "Skipped line 3" in teacher.warnings[0]


def test_a_click_on_an_agreements_name_or_on_its_box_ticks_it(teacher):
    drills = teacher.visit("drills")
    teacher.press("New set…")
    teacher.press("Deal the boards")
    assert "Tick at least one" in teacher.sees
    tree = drills.builder.definitions.tree
    place = tree.visualItemRect(item := tree.topLevelItem(0))
    box = QPoint(place.left() + place.height() // 3, place.center().y())
    for point, state in ((place.center(), Qt.Checked), (box, Qt.Unchecked), (box, Qt.Checked)):
        teacher.qtbot.mouseClick(tree.viewport(), Qt.LeftButton, pos=point)
        assert item.checkState(0) == state
    assert "Tick at least one" not in teacher.sees


def test_ticks_outlast_another_search_and_show_in_their_headings(computer):
    teacher = computer("teacher")
    source = teacher.visit("drills").builder.definitions
    teacher.press("New set…")
    counts = []
    for words in ("stayman", "opening 1nt"):
        source.search.setText(words)
        tops = list(map(source.tree.topLevelItem, range(source.tree.topLevelItemCount())))
        for heading in (each for each in tops if not each.isHidden()):
            heading.setCheckState(0, Qt.Checked)
        counts.append(int(source.count.plain.split()[0]))
    assert 0 < counts[0] < counts[1]
    source.search.clear()
    assert Qt.PartiallyChecked in [each.checkState(0) for each in tops]


@pytest.mark.parametrize("suffix", [".drill", ".pbn"])
def test_a_file_opened_twice_makes_one_set(computer, tmp_path, suffix):
    student, path = computer("student"), tmp_path / f"homework{suffix}"
    export_set(DrillSet("Homework", "natural", (PROBLEM,)), path)
    for _ in range(2):
        student.window.open_file(path)
        student.settle()
    drill = stored(student)
    assert len(student.services.store.list_sets()) == 1
    student.services.store.update_set(drill, replace(drill, introduction="Edited"))
    student.window.open_file(path)
    student.settle()
    assert len(student.services.store.list_sets()) == 2


def test_a_set_left_half_done_goes_on_from_there(teacher):
    with_set(teacher, PROBLEM, replace(PROBLEM, seat=Seat.NORTH, id="second"))
    teacher.press("Start")
    teacher.call("P")
    teacher.press("Stop")
    teacher.press("Done")
    teacher.press("Go on with the rest")
    assert "Board 1 of 1" in teacher.sees
    assert teacher.hand == BOARD.deal[Seat.NORTH]
