"""Close calls, costs, the review of misses and the glossary, in the window."""

import pytest
from PySide6.QtWidgets import QToolTip

from trainer.bridge import Board, Call, Deal
from trainer.language import load_system

TEXAS = Board(Deal.parse("N:A32.AQ2.KQ32.Q32 T98.JT98.AJ8.AK5 KQJ754.K3.75.J74 6.7654.T964.T986"))
BORDER = Board(Deal.parse("N:AQ2.KJ3.A832.Q43 J98.T98.JT9.JT98 K43.AQ2.654.7652 T765.7654.KQ7.AK"))


@pytest.fixture
def student(student):
    student.system = load_system("two-over-one")
    return student


def test_a_close_call_stands_is_priced_and_counts_as_correct(student):
    student.sit(BORDER, opponents="silent")
    student.call("3N")
    assert "≈ Close\nReasonable." in student.sees
    assert "IMPs a board" in student.sees
    assert student.auction == "1N P 3N P P P"
    assert student.answers == [("3N", "2C", "close")]
    assert "1 of 1 right" in student.sees


def test_a_simulation_is_begun_while_the_student_thinks(student, qtbot, monkeypatch):
    begun = []
    monkeypatch.setattr("trainer.table.boards.prepare", lambda *question: begun.append(question))
    student.sit(TEXAS, opponents="silent")
    qtbot.waitUntil(lambda: any(str(hand) == "KQJ754.K3.75.J74" for _, hand, *_ in begun))
    assert (str(begun[-1][0].auction), str(begun[-1][2])) == ("1N P", "4H")


def test_a_strict_set_says_so_and_holds_the_call_back(student):
    student.sit(BORDER, opponents="silent", strict=True)
    student.call("3N")
    assert "(marked strictly)" in student.sees
    assert (student.auction, student.answers) == ("1N P", [("3N", "2C", "wrong")])


def test_the_table_waits_for_a_simulation_and_the_window_does_not(student):
    student.sit(TEXAS, opponents="silent")
    student.view.make_call(Call.parse("2H"))
    assert "Trying it on deals" in student.sees
    student.view.make_call(Call.parse("3N"))
    assert not student.view.commands.next_board.isEnabled()
    student.settle()
    assert student.auction == "1N P 2H P 2S P"
    assert student.answers == [("2H", "4H", "close")]


def test_the_review_shows_a_miss_that_was_corrected_in_matchpoints(student):
    student.services.settings.set("scoring", "matchpoints")
    student.sit(TEXAS, opponents="silent")
    for call in ("2S", "4H"):
        student.call(call)
    assert "To look at again" not in student.sees
    student.call("P")
    assert "✗ 2♠ after 1NT (Pass), which you corrected" in student.sees
    assert "of a top" in student.sees


def test_the_exact_rule_and_a_terms_meaning_are_one_click_away(student):
    student.sit(TEXAS, opponents="silent")
    panel = student.view.commentary.meaning
    assert "15-17 HCP, balanced" not in student.sees
    panel.exactly.click()
    assert "15-17 HCP, balanced" in student.sees
    assert 'href="Balanced"' in panel.shows.text()
    panel.shows.linkActivated.emit("Balanced")
    assert "No void or singleton" in QToolTip.text()


def test_the_students_cards_narrow_the_others_when_asked(student):
    student.sit(TEXAS, opponents="silent")
    shown = student.view.commentary.shown
    assert shown.report.seats[2].ranges["hcp"].bounds == (0, 25)
    shown.own_cards.click()
    student.settle()
    assert shown.report.seats[2].ranges["hcp"].bounds == (0, 15)
