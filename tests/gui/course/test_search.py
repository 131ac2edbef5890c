from tests.gui.drills.conftest import computer  # noqa: F401


def test_a_lesson_is_found_by_any_of_its_names(computer):  # noqa: F811
    student = computer("student", "acol")
    course = student.visit("course")
    field, first = course.contents.search_field, course.contents.chosen
    for typed in ("Trial bid", "long suit trials", "help-suit", "helpsuit"):
        field.setText(typed)
        assert course.contents.chosen == "game-tries", typed
    field.setText("zzz")
    assert "No lesson matches" in student.sees
    field.clear()
    assert course.contents.chosen == first
