from dataclasses import replace

import pytest

from tests.drills.lessons import PROBLEM
from trainer.drills.sets import Kind


@pytest.fixture
def progress(teacher):
    """The screen, after one missed game raise."""
    teacher.system = teacher.services.system()
    teacher.sit(replace(PROBLEM, kind=Kind.CALL))
    teacher.call("2N")
    return teacher.visit("progress")


def test_a_mistake_comes_back_on_a_fresh_hand_until_it_is_answered(teacher, progress):
    assert (progress.due.value.plain, progress.accuracy.value.plain) == ("1", "0% right")
    assert "Bidding too low (Openings)" in teacher.sees
    assert "2NT instead of 3NT after 1NT" in teacher.sees
    teacher.press("Review")
    assert teacher.hand != PROBLEM.hand
    assert "Game raise" not in teacher.sees
    teacher.call("3N")
    teacher.visit("progress")
    assert (progress.due.value.plain, progress.accuracy.value.plain) == ("0", "50% right")
    assert "1 right out of 2" in progress.chart.accessibleDescription()
    assert progress.tree.rows()[0][:3] == ["Openings", "Going well", "1 of 2"]
    assert progress.tree.rows()[0][3].startswith(("To", "In "))  # the soonest of those under it


def test_practise_this_deals_the_position_of_the_habit(teacher, progress):
    progress.habits.buttons[0].click()
    teacher.settle()
    assert teacher.auction.endswith("1N P")


def test_a_whole_branch_of_the_tree_can_be_practised(teacher, progress):
    progress.tree.setCurrentItem(progress.tree.topLevelItem(0))
    progress.tree_button.click()
    teacher.settle()
    assert teacher.screen.isVisible()
    assert teacher.hand != PROBLEM.hand
    assert teacher.warnings == []


def test_progress_opens_on_a_system_that_has_answers(teacher, progress):
    teacher.services.settings.set("system", "natural")
    teacher.visit("progress")
    assert (progress.system.value, progress.due.isVisible()) == (teacher.system.name, True)


def test_each_student_has_their_own_progress(teacher, progress):
    teacher.will_say("<i>Bo</i>")
    teacher.pick(progress.student, "New student")
    assert "<i>Bo</i> has no answers" in teacher.sees
    teacher.choose_from_menu(progress, "Delete this student…")
    assert teacher.services.store.students() == ["Student"]
    assert progress.due.isVisible()


def test_a_damaged_database_is_explained_and_a_back_up_brings_it_back(teacher, progress, tmp_path):
    teacher.will_choose(tmp_path / "safe.db")
    teacher.choose_from_menu(progress, "Back up everything…")
    teacher.services.close_store()
    teacher.services.db_path.write_text("not a database" * 50)
    for name in ("drills", "progress"):
        teacher.visit(name)
        assert "is damaged" in teacher.sees
    teacher.will_say("yes")
    teacher.press("Restore a back-up…")
    assert (progress.answered.isVisible(), progress.answered.value.plain) == (True, "1")
