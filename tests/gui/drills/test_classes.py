from dataclasses import replace

from PySide6.QtCore import Qt

from tests.drills.lessons import PROBLEM, SYSTEM, answer
from tests.drills.test_cards import CARDS
from tests.drills.test_classes import TWELVE, results
from tests.gui.drills.test_drills import stored, with_set
from trainer.bridge import Seat
from trainer.coach.marks import Mark
from trainer.drills.classes.folder import hand_in
from trainer.drills.classes.homework import set_homework
from trainer.drills.results import Results
from trainer.drills.topics import Topic
from trainer.gui.drills.agreements import DefinitionsSource


def look(user, room):
    room.watch.look()
    user.settle()


def test_homework_goes_out_and_comes_back_through_the_folder(teacher, computer, tmp_path):
    (shared := tmp_path / "shared").mkdir()
    drills = with_set(teacher, PROBLEM, strict=True)
    drills.tabs.setCurrentIndex(1)
    teacher.press("New class…")
    teacher.fill(teacher.dialog.name, "Tuesday")
    teacher.dialog.folder.setText(str(shared))
    teacher.dialog.students.setPlainText("<b>Ann</b>\n\nBo Lind")
    teacher.press("Save")
    teacher.press("Set homework…")
    teacher.press("Send it")

    student = computer("student")
    student.window.open_file(shared / "Raises.drill")
    student.settle()
    assert "Hand in by" in student.sees
    student.press("Start")
    student.call("P")
    student.press("Stop")
    student.will_say("bo lind")
    student.press("Hand in")

    room = drills.classroom
    (shared / "cut.results").write_text('{"format": "bidtrainer-results", ')
    look(teacher, room)
    assert "cut.results" not in teacher.sees  # it may still be arriving
    look(teacher, room)
    assert "cut.results is damaged" in teacher.sees
    rows = [
        ["<b>Ann</b>", "", "", "", "Raises", ""],
        ["Bo Lind", "0%", "0 of 1", "", "", "Game raise (Openings)"],
    ]
    assert (room.view.students.rows(), teacher.warnings, student.warnings) == (rows, [], [])
    [mistake] = room.view.mistakes.rows()
    assert (float(mistake[0]) > 3, mistake[3]) == (True, "Pass instead of 3NT")
    teacher.window.close()

    teacher = computer("teacher")
    drills = teacher.visit("drills")
    drills.tabs.setCurrentIndex(1)
    teacher.settle()
    room = drills.classroom
    assert (room.view.students.rows(), room.view.mistakes.rows()) == (rows, [mistake])
    hand_in(replace(results("Bo Lindh", "r"), set_id="another"), shared)
    look(teacher, room)
    assert "Is that 'Bo Lind'?" in teacher.sees
    teacher.press("The same student")
    teacher.press("Set homework…")
    teacher.pick(teacher.dialog.what, "Each student's own")
    teacher.dialog.boards.setValue(1)
    teacher.press("Send it")
    assert len(list(shared.glob("Bo Lind - *.drill"))) == 1
    room.view.students.setCurrentItem(room.view.students.topLevelItem(1))
    teacher.will_say("yes")
    teacher.press("Delete the student…")
    look(teacher, room)
    assert [row[0] for row in room.view.students.rows()] == ["<b>Ann</b>"]


def test_a_topic_is_typed_and_its_mix_is_set(teacher):
    builder = teacher.visit("drills").builder
    teacher.press("New set…")
    teacher.fill(builder.definitions.search, "game raises")
    teacher.qtbot.keyClick(builder.definitions.search, Qt.Key_Return)
    raises, others = builder.mixes[builder.definitions].fields.values()
    assert (raises.value(), others.value()) == (8, 4)
    raises.setValue(3)
    others.setValue(0)
    assert builder.count.value() == 3
    teacher.press("Deal the boards")
    assert "3 boards: 3 × 3NT" in teacher.sees
    teacher.press("Done")
    teacher.press("New set…")
    assert (builder.definitions.search.text(), "No agreement" in teacher.sees) == ("", False)
    teacher.fill(builder.definitions.search, "game raises for four tables")
    assert "No agreement has all those words" in teacher.sees


def test_the_record_shows_unfinished_homework_and_whose_calls_are_whose(teacher, tmp_path):
    drills, store = (
        with_set(teacher, PROBLEM, replace(PROBLEM, id="second")),
        teacher.services.store,
    )
    group, drill = store.save_class("Tuesday", tmp_path), store.load_set("Raises")
    store.enrol(group, "Bo")
    set_homework(store, group, drill, None, tmp_path)
    wrong = answer(given="P", mark=Mark.WRONG, problem_id=PROBLEM.id, **TWELVE)
    hand_in(Results("Ann", drill.id, "Raises", (wrong,)), tmp_path)
    drills.classroom.refresh()
    drills.tabs.setCurrentIndex(1)
    teacher.settle()
    look(teacher, drills.classroom)
    view = drills.classroom.view
    assert view.homework.rows()[0][-1] == "Bo; only part: Ann"
    assert view.mistakes.rows()[0][2] == "1NT (Pass)"


def test_a_set_is_named_after_the_heading_that_covers_what_is_ticked(qapp, written):
    system = written(SYSTEM)
    first, second = (Topic(it.name, it) for it in map(system.definition, ("game", "invite")))
    source = DefinitionsSource()
    raises = Topic("Raises", None, [first, Topic("Lesser raises", None, [second])])
    source.set_topics([Topic("Conventions", None, [raises])], ticked=["game", "invite"])
    assert source.suggested_name() == "Raises"
    source.tick(["invite"])
    assert source.suggested_name() == "Lesser raises"
    namesakes = [Topic("Raise", each.definition) for each in (first, second)]
    source.set_topics(
        [Topic(str(n), None, [it]) for n, it in enumerate(namesakes)], ["game", "invite"]
    )
    assert source.suggested_name() == "Raise"


def test_a_card_that_changes_the_auction_says_so_without_scrolling(teacher):
    with_set(teacher, PROBLEM)
    teacher.press("Edit boards")
    teacher.press("Change the cards…")
    dialog = teacher.dialog
    teacher.fill(dialog.fields[Seat.NORTH], "AKQJT9 AK AK AKQ")
    teacher.qtbot.keyClick(dialog.fields[Seat.NORTH], Qt.Key_Return)
    teacher.settle()
    assert "The auction changes" in dialog.outcome.plain
    teacher.qtbot.waitUntil(
        lambda: dialog.outcome.visibleRegion().boundingRect() == dialog.outcome.rect()
    )


def test_cards_are_moved_by_mouse_by_key_and_by_typing(teacher):
    with_set(teacher, PROBLEM)
    teacher.press("Edit boards")
    teacher.press("Change the cards…")
    dialog, qtbot = teacher.dialog, teacher.qtbot
    south, west = dialog.hands[Seat.SOUTH], dialog.hands[Seat.WEST]
    qtbot.mouseClick(south, Qt.LeftButton, pos=south.place_of(CARDS["♥A"]).center().toPoint())
    qtbot.mouseClick(west, Qt.LeftButton)
    teacher.press("Use these cards")
    assert "South has 12 and West has 14" in dialog.complaint.plain
    qtbot.keyClicks(west, "s")
    assert "South calls 2NT, not 3NT" in teacher.sees
    teacher.press("Use these cards")
    assert str(stored(teacher).problems[0].hand) == "KT43.Q2.K54.7652"
    teacher.press("Change the cards…")
    teacher.fill(teacher.dialog.fields[Seat.SOUTH], "xx KQxx Axxx xxx")
    teacher.qtbot.keyClick(teacher.dialog.fields[Seat.SOUTH], Qt.Key_Return)
    teacher.press("Use these cards")
    assert stored(teacher).problems[0].hand.lengths == (3, 4, 4, 2)
    teacher.press("Undo")
    teacher.press("Undo")
    assert stored(teacher).problems == (PROBLEM,)
