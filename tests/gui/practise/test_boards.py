import threading
from dataclasses import replace

import pytest
from PySide6.QtCore import Qt

from tests.tables import CONTESTED, GAME, INVITATION, PASSED_OUT, RELAY
from trainer.bridge import Deal, Seat, Strain
from trainer.drills.sets import Problem
from trainer.table.setup import PARTNERS


def deal_on_request(student, monkeypatch, board, partner):
    monkeypatch.setattr(Deal, "shuffled", lambda rng: board.deal)
    student.services.settings.set("system", student.system.name)
    student.press("Table…")
    student.dialog.partner.setCurrentText(PARTNERS[partner])
    student.press("Deal")
    student.window.activateWindow()
    student.qtbot.waitUntil(student.window.isActiveWindow)


def test_the_first_start_opens_on_a_dealt_hand(student):
    assert student.hand == student.view.play.problem.board.deal[Seat.SOUTH]
    assert "Your call" in student.sees
    assert student.view.felt.review.isHidden()


def test_a_board_bid_right_by_mouse_ends_with_all_hands_score_and_par(student):
    student.sit(GAME)
    assert student.auction == "1N P"
    student.call("3N")
    assert student.auction == "1N P 3N P P P"
    assert "✓ Right" in student.sees
    assert "3NT by North" in student.sees
    assert "It makes with 1 overtrick: +430 for you.\nPar is 3NT by N-S: +430." in student.sees
    review = student.view.felt.review
    assert tuple(each.hand for each in review.deal.hands.values()) == GAME.deal.hands
    assert student.view.commentary.result.tricks.table.tricks(Seat.NORTH, Strain.NOTRUMP) == 10
    assert student.answers == [("3N", "3N", "right")]


def test_a_wrong_call_names_the_rule_but_not_the_answer(student):
    student.sit(GAME)
    student.call("2N")
    assert (
        "✗ Wrong\nAfter 2NT (Invitation), partner will expect 8-9 HCP. You have 12" in student.sees
    )
    assert "3NT" not in student.sees
    assert student.answers == [("2N", "3N", "wrong")]
    student.press("Try again")
    student.call("P")
    assert "The choice is among" in student.sees  # help comes unasked after two misses
    student.press("Show me")
    assert "The answer is 3NT" in student.sees
    assert student.auction == "1N P 3N P P P"
    assert student.answers == [("2N", "3N", "wrong")]


def test_playing_on_sets_the_two_auctions_side_by_side(student):
    student.sit(GAME)
    student.call("P")
    student.press("Play on")
    assert student.auction == "1N P P P"
    assert str(student.view.felt.review.model.auction) == "1N P 3N P P P"
    assert (
        "The system's 3NT by North makes with 1 overtrick: +430. You lose 6 IMPs." in student.sees
    )
    student.click_call(2, student.view.felt.review.model)
    assert "3NT · To play" in student.sees


def test_a_contested_board_by_keyboard_with_a_mistake_a_hint_and_undo(student):
    student.sit(CONTESTED, PASSED_OUT)
    assert student.auction == "1H 1S"
    student.type("x")
    assert "A double has no agreed meaning here" in student.sees
    student.type("\n?")
    assert "You have 7 HCP" in student.sees
    student.type("2h")
    assert student.auction == "1H 1S 2H P P P"
    student.type("z", Qt.ControlModifier)
    assert student.auction == "1H 1S"
    assert "Right" not in student.sees
    assert "by North" not in student.sees
    student.type("pm\n")
    assert student.auction == "P P"
    assert "Board 2 of 2" in student.sees
    assert "2♥" not in student.sees  # nothing of the last board stays


def test_a_passed_out_board(student):
    student.sit(PASSED_OUT)
    student.type("p")
    assert student.auction == "P P P P"
    assert "Passed out" in student.sees
    assert "Par is" in student.sees


def test_an_equal_call_is_also_right(student):
    student.sit(INVITATION)
    student.call("2C")
    assert "✓ Also right" in student.sees
    assert student.auction.startswith("1N P 2C")


def test_scores_are_for_the_students_side(student):
    student.sit(Problem(GAME, Seat.EAST))
    student.type("pp")
    assert "−430 for you" in student.sees


def test_the_screen_is_the_same_whichever_meaning_partner_holds(student):
    clubs = Deal.parse("N:K32.K32.A2.AT982 QJ4.QJ4.KJ4.KQJ4 765.765.7653.765 AT98.AT98.QT98.3")
    seen = []
    for board in (RELAY, replace(RELAY, deal=clubs)):
        student.sit(board)
        student.click_call(0)
        assert not student.view.felt.why_button.isEnabled()
        student.click_call(0)
        student.press("Hint")
        seen.append(student.sees)
    assert seen[0] == seen[1]
    assert "1♣ · Weak or strong\nShows 20+ HCP.\nOr “Five clubs”: 12-14 HCP" in seen[0]


def test_the_panel_narrows_in_a_relay_and_goes_back_on_a_click(student):
    student.sit(RELAY)
    assert "• Either" not in student.sees
    student.view.commentary.shown.in_detail.click()
    student.settle()
    assert "• Either 20+ HCP" in student.sees
    student.call("1D")
    for words in ("Shape: exactly 4=4=3=2", "Controls: 8–9", "Holds ♠AK. Lacks ♥Q."):
        assert words in student.sees
    student.click_call(0)
    assert "Shown up to North's 1♣" in student.sees
    assert "4=4=3=2" not in student.sees


def test_every_call_is_listed_once_the_student_has_answered(student):
    student.sit(GAME)
    assert not student.view.felt.why_button.isEnabled()
    student.call("2N")
    student.press("Why?")
    assert [each.plain for each in student.dialog.reasons] == [
        "The system's call.",
        "Needs 8-9 HCP. You have 12 HCP.",
        "Needs 8-9 HCP. You have 12 HCP.",
        "Fits, but 3NT comes first.",
    ]


def test_one_student_bids_both_hands(student, monkeypatch):
    deal_on_request(student, monkeypatch, GAME, "myself")
    for seat, keys in ((Seat.NORTH, "1n"), (Seat.SOUTH, "3n"), (Seat.NORTH, "p")):
        assert student.hand == GAME.deal[seat]
        assert f"{seat.partner.word} holds" in student.sees
        student.type(keys)
    assert [mark for *_, mark in student.answers] == ["right"] * 3


def test_two_people_never_see_each_others_cards_or_grades(student, monkeypatch):
    deal_on_request(student, monkeypatch, GAME, "person")
    student.type("p")
    assert (student.hand, student.auction) == (None, "")
    student.press("Show my cards")
    assert student.hand == GAME.deal[Seat.NORTH]
    student.type("1ho")
    for hand in (None, GAME.deal[Seat.SOUTH]):
        assert student.hand == hand
        assert not student.view.felt.bidding.auction.marks
        assert not student.view.felt.why_button.isEnabled()
        assert not any(
            words in student.sees for words in ("you hold", "your hand", "0 of 1", "system's call")
        )
        student.type("\n")


def test_an_insufficient_bid_brings_the_director_only_if_allowed(student):
    student.sit(CONTESTED)
    student.type("1h")
    assert "Director" not in student.sees
    student.services.settings.set("insufficient bids", True)
    student.type("1h")
    assert "West does not accept 1♥" in student.sees
    student.type("u")
    assert "Director" not in student.sees
    student.type("1h2h")
    assert "North is free to bid." in student.sees
    assert student.auction == "1H 1S 2H P P P"
    student.type("u1hx")
    assert "North must pass for the rest of the auction." in student.sees
    assert student.auction == "1H 1S"  # the double is cancelled, and South chooses again
    student.type("1h4h")
    assert student.view.play.table.position.is_barred(Seat.NORTH)
    assert student.auction == "1H 1S 4H P P P"
    assert student.answers == []
    student.type("uu2h")
    assert not student.view.play.table.position.is_barred(Seat.NORTH)
    assert student.answers == [("2H", "2H", "right")]


def test_the_grade_does_not_wait_for_slow_robots(student, monkeypatch):
    student.sit(RELAY)
    think, go = student.view.play.think_after, threading.Event()
    monkeypatch.setattr(student.view.play, "think_after", lambda *it: go.wait(60) and think(*it))
    student.qtbot.keyClicks(student.screen, "1d2s")
    assert (student.auction, student.hand) == ("1C P 1D", RELAY.deal[Seat.SOUTH])
    assert "✓ Right" in student.sees
    go.set()
    student.settle()
    assert student.auction == "1C P 1D P 1H P"


def test_silent_opponents_only_pass(student, monkeypatch):
    student.services.settings.set("opponents", "silent")
    deal_on_request(student, monkeypatch, CONTESTED, "robot")
    assert student.auction == "1H P"


def test_a_system_that_cannot_be_read_says_why_and_recovers_when_mended(student):
    path = student.system.files[0]
    text = path.read_text("utf-8")
    path.write_text(text + "  2Z nonsense\n", "utf-8")
    student.services.settings.set("system", str(path))
    student.settle()
    assert student.hand is None
    assert "2Z nonsense" in student.sees
    path.write_text(text, "utf-8")
    student.services.announce_system_edit()
    student.settle()
    assert student.hand is not None


@pytest.mark.parametrize(("size", "is_beside"), [(100, True), (125, True), (200, False)])
def test_the_auctions_are_beside_the_deal_unless_the_type_is_large(student, size, is_beside):
    student.sit(GAME)
    student.call("3N")
    student.services.settings.set("type size", size)
    review = student.view.felt.review

    def is_arranged():
        deal, own = (
            each.mapTo(review, each.rect().topLeft()) for each in (review.deal, review.own)
        )
        return (own.x() > deal.x() + review.deal.width()) == is_beside

    student.qtbot.waitUntil(is_arranged)
    assert "Your auction, and the system's" in student.sees
    assert not review.model.isVisible()


def test_a_system_that_cannot_open_says_why_everybody_passes(student, written):
    assert "can only pass" not in student.sees
    words = written('system "Words"\nstart a\ncontext a text-only\n  1C "Polish"')
    student.services.settings.set("system", words.name)
    student.settle()
    assert "can only pass" in student.sees


def test_a_right_call_named_only_by_itself_keeps_its_reason(student, written):
    student.system = written('system "Quiet"\nstart a\ncontext a\n  P "Pass"  hcp 0-12')
    student.sit(GAME)
    student.call("P")
    assert "at most 12 HCP" in student.view.feedback.words.plain
