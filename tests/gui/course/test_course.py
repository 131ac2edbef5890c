from tests.gui.drills.conftest import computer  # noqa: F401
from trainer.course.lessons import Stage
from trainer.course.page import Page, Prose
from trainer.gui.course.page_view import PageView
from trainer.gui.widgets.text import Text


def bid_them_all(student):
    practise = student.window.practise
    while practise.summary.isHidden():
        play = practise.board.play
        if play.table.is_finished:
            practise.next_board()
            student.settle()
        else:
            student.call(play.exercise.expected(play.table.position).text)
    student.press("Done")


def test_a_lesson_from_its_page_to_its_result(computer):  # noqa: F811
    student = computer("student", "acol")
    course = student.visit("course")
    student.press("Open the lesson")
    assert "An ace is 4 points" in student.sees
    student.press("Try the questions")
    assert student.window.front is student.window.practise
    assert "An ace is 4 points" in student.sees
    bid_them_all(student)
    student.press("Bid whole boards")
    assert "An ace is 4 points" not in student.sees
    assert student.window.practise.board.play.is_taught is not None
    bid_them_all(student)
    student.press("Take the check")
    assert "An ace is 4 points" not in student.sees
    bid_them_all(student)
    assert "Passed, with 5 of 5" in student.sees
    student.press("Next lesson")
    assert course.lesson.id == "opening-1nt"
    assert student.warnings == []


def test_reading_questions_have_the_page_at_hand_but_their_check_has_not(computer):  # noqa: F811
    student = computer("student", "natural")
    course = student.visit("course")
    for stage, has_page in ((Stage.QUESTIONS, True), (Stage.CHECK, False)):
        course.open_lesson("what-has-partner-shown")
        student.settle()
        course.start(stage)
        student.settle()
        assert "Leave out what you cannot tell" in student.sees
        assert ("Every rule in this system" in student.sees) == has_page


def test_a_page_shows_markup_as_text(qtbot):
    view = PageView()
    qtbot.addWidget(view)
    view.show_page(Page("T", (Prose("<b>bold</b>"),)))
    assert "&lt;b&gt;" in view.findChild(Text).text()


def test_large_type_gives_the_topics_room_to_the_titles(computer):  # noqa: F811
    student = computer("student", "natural")
    lessons = student.visit("course").contents.lessons
    for size, is_hidden in ((200, True), (100, False)):
        student.services.settings.set("type size", size)
        student.qtbot.waitUntil(
            lambda it=is_hidden: lessons.isColumnHidden(1) == it, timeout=30_000
        )
