import sqlite3
from contextlib import closing

import pytest
from PySide6.QtCore import Qt

from tests.tables import CONTESTED, GAME, INVITATION, SYSTEM
from trainer.bridge import Auction, Call, Seat, Vulnerability
from trainer.drills.sets import Kind, Problem, Remark
from trainer.drills.store import Store
from trainer.gui.services import Services
from trainer.gui.widgets.tables import INK
from trainer.gui.window import MainWindow
from trainer.support.errors import InputError
from trainer.table.sessions import Topic


def test_a_board_saved_to_a_set_is_bid_again_in_a_new_window(student, qtbot):
    student.sit(CONTESTED)
    student.press("Add to set")
    student.press("Add")
    assert "A drill set needs a name." in student.sees
    student.dialog.name.setCurrentText("Raises <b>&</b>")
    student.press("Add")
    student.window.close()

    services = Services(student.services.db_path)
    window = MainWindow(services)
    qtbot.addWidget(window)
    window.show()
    again = type(student)(
        qtbot, window, lambda: qtbot.waitUntil(lambda: services.tasks.is_idle), None
    )
    again.press("Bid a set…")
    again.press("Start")
    assert "Raises <b>&</b>" in again.sees
    assert (again.hand, again.auction) == (CONTESTED.deal[Seat.SOUTH], "1H 1S")
    again.call("2H")
    with Store(services.db_path) as elsewhere:  # it is on the disk before the board is left
        [answer] = elsewhere.answers(services.student, elsewhere.list_sets()[0].id)
    assert (answer.given, answer.definition_name) == ("2H", "Raise")
    again.press("Finish")
    assert "1 of 1 call right" in again.sees


def test_the_teachers_word_and_notes_come_first(student):
    remarks = {2: Remark("Flat hands <i>disappoint</i>.", accepted=(Call.parse("2C"),))}
    calls = Auction.parse("1N P 2N").calls
    problem = Problem(GAME, calls=calls, fixed=frozenset({2}), remarks=remarks, commentary="Fin.")
    student.sit(problem, introduction="Count your tricks.")
    assert "Count your tricks." in student.sees
    student.call("3N")
    assert "this lesson wants another call" in student.sees
    assert "disappoint" not in student.sees
    assert "Fin." not in student.sees
    student.call("2C")
    assert "✓ Also right" in student.sees
    student.press("Undo")
    student.call("2N")
    assert "Note: Flat hands <i>disappoint</i>." in student.sees


def test_a_one_call_question_keeps_the_hands_hidden_unless_bid_on(student):
    student.sit(Problem(GAME, calls=Auction.parse("1N P").calls, kind=Kind.CALL, key=2))
    student.call("3N")
    assert student.auction == "1N P 3N"
    assert student.view.felt.review.isHidden()
    student.press("Bid on to the end")
    assert student.view.felt.review.isVisible()


def test_an_exam_shows_nothing_until_its_end(student):
    handed_in = []
    student.sit(GAME, CONTESTED, exam=True, finished=handed_in.extend)
    felt = student.view.felt
    for keys in ("?p", "u2h"):
        assert not felt.next_button.isEnabled()
        student.type(keys)
        student.click_call(0)
        for words in ("HCP", "ight", "system", "Strong notrump", "by North"):
            assert words not in student.sees
        assert not felt.bidding.auction.marks
        assert felt.review.isHidden()
        student.type("\n")
    assert "1 of 2 calls right" in student.sees
    assert "After a pass, partner will expect at most 7 HCP." in student.sees
    assert [(each.given, each.exam) for each in handed_in] == [("P", True), ("2H", True)]
    student.press("Look at the board")
    assert "After a pass, partner will expect at most 7 HCP." in student.sees
    student.press("Summary")
    student.press("Bid the missed boards again")
    assert "Board 1 of 1" in student.sees
    assert student.hand == GAME.deal[Seat.SOUTH]
    assert len(handed_in) == 2


def test_answers_wait_while_the_database_refuses_them(student, monkeypatch):
    def refuse(*_):
        raise InputError("The disk is full.")

    student.sit(GAME, INVITATION)
    with monkeypatch.context() as patch:
        patch.setattr(Store, "record_all", refuse)
        student.call("3N")
    assert "The disk is full." in student.dialog.text()
    student.dialog.accept()
    student.press("Next board")
    student.call("2N")
    assert student.answers == [("2N", "2N", "right"), ("3N", "3N", "right")]


@pytest.mark.parametrize("seat", [Seat.SOUTH, Seat.WEST])
def test_a_typed_auction_is_dealt_with_its_odds_and_every_answer(student, seat):
    student.services.settings.set("system", student.system.name)
    student.services.settings.set("seat", seat.value)
    student.settle()
    student.screen.rng.seed(1)
    student.type("l", Qt.ControlModifier)
    student.type("1nt\n")
    assert "After 1NT (Pass)  ·  odds 1 in" in student.sees
    answers = set()
    for _ in range(9):
        play = student.view.play
        assert (student.auction, play.table.position.turn) == ("1N P", seat)
        assert 15 <= play.problem.board.deal[seat.partner].hcp <= 17
        answers.add(play.exercise.expected(play.table.position).text)
        student.press("Next board")
    assert len(answers) > 1
    assert answers <= {"P", "2N", "3N"}
    student.press("Stop")
    assert "Board 1" in student.sees


def test_practise_this_and_near_misses(student):
    student.sit(GAME)
    student.call("3N")
    student.press("Practise this")
    assert "To play" in student.sees
    student.qtbot.keyClick(student.screen.toolbar.mode, Qt.Key_End)
    student.settle()
    pair = []
    for _ in range(2):
        play = student.view.play
        pair.append((student.hand, play.exercise.expected(play.table.position)))
        assert bool(play.closing_words) == (len(pair) == 2)
        student.press("Next board")
    (first, one), (second, other) = pair
    assert one is not other
    assert (
        sum((a ^ b).bit_count() for a, b in zip(first.holdings, second.holdings, strict=True)) == 2
    )


@pytest.mark.parametrize(("text", "cause"), [("1N 1C", "not higher"), ("7N P", "7N")])
def test_an_auction_that_cannot_be_dealt_leaves_the_board_alone(student, text, cause):
    hand = student.hand
    student.type("l", Qt.ControlModifier)
    student.type(text + "\n")
    assert cause in student.dialog.text()
    assert student.hand == hand


def test_other_layouts_are_scored_on_request(student):
    student.sit(GAME)
    student.call("3N")
    assert "layouts" not in student.sees
    student.press("Was it luck?")
    assert "layouts" in student.sees


@pytest.mark.parametrize(("mode", "together"), [("spread", 1), ("near-misses", 2)])
def test_a_typed_auction_comes_at_every_vulnerability(student, mode, together):
    student.screen.begin(Topic(student.system.name, auction=Auction.parse("1N P"), mode=mode))
    student.settle()
    met = []
    for _ in range(4 * together):
        met.append(student.view.play.table.position.vulnerability)
        student.press("Next board")
    assert met == [each for each in Vulnerability for _ in range(together)]


def test_a_call_is_graded_while_another_window_holds_the_database(student):
    student.sit(GAME)
    with closing(sqlite3.connect(student.services.store.path)) as other:
        other.execute("BEGIN IMMEDIATE")
        student.view.make_call(Call.parse("3N"))
        assert "✓ Right" in student.sees
        assert student.answers == []
    student.settle()
    assert student.answers == [("3N", "3N", "right")]


def test_closing_at_once_saves_the_last_answer_once(student):
    student.sit(GAME)
    student.view.make_call(Call.parse("3N"))
    student.window.close()
    with Store(student.services.db_path) as store:
        assert [each.given for each in store.answers("Student")] == ["3N"]


def test_the_summary_takes_its_colours_from_the_theme_of_the_moment(student):
    student.sit(GAME)
    student.call("2N")
    student.screen.next_board()
    answers = student.screen.summary.answers
    assert answers.rows()[0][:5] == ["1", "✗ 2NT", "3NT", "To play", "♠K43 ♥AQ2 ♦K54 ♣7652"]
    assert answers.topLevelItem(0).data(1, INK) == "wrong"


def test_a_source_is_given_in_words_and_an_id_is_not_a_source(student, written):
    text = SYSTEM.replace("hcp 15-17", 'hcp 15-17  ref "L12"')
    student.system = written(text)
    student.sit(GAME)
    assert "Source: line 12." in student.view.commentary.meaning.open_source.toolTip()
    student.system = written(SYSTEM.replace("hcp 15-17", "hcp 15-17  id nt.open"))
    student.sit(GAME)
    assert "nt.open" not in student.view.commentary.meaning.open_source.toolTip()


def test_show_me_points_to_the_reasons(student):
    student.sit(GAME)
    student.call("2N")
    student.press("Show me")
    assert "“Why?” shows what rules out" in student.sees


@pytest.mark.parametrize(("mode", "is_mixed"), [("spread", True), ("natural", False)])
def test_the_title_says_when_an_agreement_is_not_always_the_answer(student, mode, is_mixed):
    [invitation] = [each.id for each in student.system.definitions if each.name == "Invitation"]
    student.screen.begin(Topic(student.system.name, (invitation,), mode=mode))
    student.settle()
    assert ("Invitation, or another call?" in student.sees) is is_mixed
    assert ("Every answer after 1NT (Pass)." in student.sees) is is_mixed
