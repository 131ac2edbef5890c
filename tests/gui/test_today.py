import json
from datetime import datetime, timedelta

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from tests.drills.lessons import PROBLEM
from tests.gui.drills.conftest import User
from tests.gui.test_fitting import faults_in
from tests.partners.homes import STAYMAN
from trainer.bridge import Board
from trainer.drills.exchange import export_set
from trainer.drills.sets import DrillSet
from trainer.gui.application import first_window
from trainer.gui.services import Services
from trainer.gui.today.suiting import suit_the_table
from trainer.judgement import solver
from trainer.partners.match import Match
from trainer.partners.terms import HOST, Terms
from trainer.table.experience import Experience
from trainer.table.turns import Move
from trainer.table.welcome import SUITED_LEVEL


class Tomorrow(datetime):
    @classmethod
    def now(cls, tz=None):
        return datetime.now(tz) + timedelta(1)


class Newcomer(User):
    def __init__(self, qtbot, window, monkeypatch):
        self.was_on_today = "practise" not in window.screens
        super().__init__(qtbot, window, monkeypatch)

    def answer(self, title):
        [found] = [it for it in self.window.welcome.answers if it.accessibleName() == title]
        self._click(found)

    def call_right(self):
        play = self.view.play
        self.call(play.exercise.expected(play.table.position).text)


@pytest.fixture
def start(qtbot, monkeypatch):
    """Starts the program as its command does, each time with the same data folder."""
    monkeypatch.setattr(Services, "double_dummy", solver)

    def run():
        window = first_window(Services())
        qtbot.addWidget(window)
        window.resize(1280, 720)
        window.show()
        window.activateWindow()
        qtbot.waitUntil(window.isActiveWindow)
        return Newcomer(qtbot, window, monkeypatch)

    return run


def saved(folder, **settings):
    folder.mkdir(exist_ok=True)
    (folder / "settings.json").write_text(json.dumps(settings))


def test_a_beginner_is_led_to_a_lesson_and_tomorrow_to_what_is_due(start, monkeypatch):
    student = start()
    assert student.hand is not None
    student.type("p?")
    assert student.answers == []  # the table waits
    student.answer("Acol")
    student.answer("I am new to bidding")
    student.type("\n")
    student.press("Try the questions")
    student.call("7N")
    student.window.close()

    monkeypatch.setattr("trainer.drills.answers.datetime", Tomorrow)
    student = start()
    assert student.was_on_today
    assert "You stopped at the questions. 7 to go." in student.sees
    student.press("Start the review")
    student.call_right()
    student.press("Finish")
    student.press("Done")
    student.press("Go on with the lesson")
    student.press("Go on with the questions")
    assert "Board 1 of 7" in student.sees
    student.press("Stop")
    student.visit("practise")
    assert student.view.play.ours.name == "acol-level-1"
    student.pick(student.screen.toolbar.hands, "Any hand")
    assert (student.view.play.ours.name, student.warnings) == ("acol", [])


def test_enter_leads_through_a_whole_day_and_back_to_today(start):
    student = start()
    student.press("Skip")
    today = student.visit("today")
    for _ in range(80):
        if student.window.front is student.screen and student.screen.summary.isHidden():
            assert Move.BID_ON not in student.view.turns.moves
            assert "IMPs lost" not in student.sees
            if student.view.view.is_asking:
                student.call_right()
                continue
        student.type("\n")
        if student.window.front is today:
            break
    assert "That is today's practice done" in student.sees
    assert student.warnings == []


def test_larger_type_puts_the_page_away_and_not_the_table(start):
    student = start()
    student.answer("Acol")
    student.answer("I am new to bidding")
    student.press("Start the lesson")
    student.press("Try the questions")
    assert student.window.at_hand.view.isVisible()
    student.services.settings.set("type size", 200)
    assert student.view.felt.isVisible()


@pytest.mark.parametrize(
    ("chosen", "found"),
    [
        ({}, ("improver", True)),
        ({"experience": "expert", "keep to lessons": False}, ("expert", False)),
    ],
)
def test_the_table_grows_with_the_student_unless_they_have_chosen(services, chosen, found):
    settings = services.settings
    suit_the_table(settings, 1)  # as for a user of the first release
    assert settings.get("experience", "") == ""
    settings.set(SUITED_LEVEL, 0)
    suit_the_table(settings, 1)
    for key, value in chosen.items():
        settings.set(key, value)
    suit_the_table(settings, 2)
    assert (settings.get("experience", ""), settings.get("keep to lessons", False)) == found


def test_unanswered_questions_come_again_and_skipped_ones_do_not(start, qtbot):
    start().window.close()
    student = start()
    assert "Which way of bidding" in student.sees
    qtbot.keyClick(QApplication.focusWidget(), Qt.Key_Escape)
    student.type("p")
    assert len(student.answers) == 1
    student.window.close()
    assert start().window.welcome is None


def test_a_user_of_the_first_release_is_asked_nothing_and_keeps_everything(start, user_folder):
    before = {"system": "acol", "opponents": "silent", "type size": 150, "four colours": True}
    saved(user_folder, **before)
    student = start()
    assert (student.window.welcome, student.was_on_today) == (None, False)
    assert student.view.play.ours.name == "acol"
    assert student.view.view.experience is Experience.EXPERT
    student.window.close()
    assert json.loads((user_folder / "settings.json").read_text()).items() >= before.items()


def test_the_second_question_waits_for_the_next_start_and_fits_large_type(start, user_folder):
    saved(user_folder, **{"system": "acol", "type size": 200, "welcome": "knowledge"})
    student = start()
    QApplication.processEvents()
    assert "course in Acol" in student.sees
    assert list(faults_in(student.window)) == []
    student.answer("I know the basics")
    day = student.window.front.day
    assert (student.services.system_name, day.studies.next_lesson.level) == ("acol", 2)


def test_a_placement_skips_lessons_and_leaves_no_history(start):
    student = start()
    student.answer("Standard American")
    student.answer("I am not sure")
    for _ in range(3):
        student.call_right()
        student.press("Next board")
    student.press("Stop")
    student.press("Done")
    assert "You had 3 of the 10 hands right, so you skip" in student.sees
    assert "Lesson 1:" not in student.sees
    assert student.answers == []


def test_partners_boards_and_homework_wait_on_today(start, user_folder, tmp_path):
    saved(user_folder, welcome="done", system="natural")
    boards = [Board(STAYMAN.deal, dealer=HOST)] * 2
    Match.start(tmp_path / "shared", Terms.new("Ann", boards, "natural", "silent"))
    export_set(DrillSet("<b>Raises</b>", "natural", (PROBLEM,)), tmp_path / "Raises.drill")
    student = start()
    student.window.open_file(tmp_path / "Raises.drill")
    student.settle()
    student.visit("today")
    assert "Homework “<b>Raises</b>”: 1 of 1 board to do." in student.sees
    student.press("Open it")
    assert student.window.front is student.window.screens["drills"]
    student.visit("today")
    student.press("Hide")
    assert "Homework" not in student.sees
    assert "your call on 2 boards" in student.sees
    student.press("Bid them")
    assert student.window.front.page.isVisible()
