"""The card table itself: its seats, its motion, what is lit, and the ways to move about."""

from PySide6.QtCore import QEvent, QPoint, QPointF, QRect, Qt
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QApplication, QPushButton

from tests.tables import CONTESTED, GAME, RELAY
from trainer.bridge import Call, Seat
from trainer.drills.sets import Problem


def move_over(student, call):
    button = student.view.felt.bidding.box.buttons[Call.parse(call)]
    where, none = QPointF(5, 5), Qt.NoButton
    event = QMouseEvent(QEvent.MouseMove, where, where, none, none, Qt.NoModifier)
    QApplication.sendEvent(button, event)
    return lambda: QApplication.sendEvent(button, QEvent(QEvent.Leave))


def brightest(student):
    buttons = student.window.findChildren(QPushButton)
    lit = [each.text() for each in buttons if each.isVisible() and each.property("wanted")]
    box = student.view.felt.bidding.box
    return lit + ["the box"] * (box.isVisible() and box.is_wanted)


def test_a_meaning_and_its_links_outlast_the_way_to_them(student):
    student.sit(GAME)
    commentary = student.view.commentary
    time_passes = commentary.pointer_timer.timeout.emit
    assert "1NT · Strong notrump\nShows 15-17 HCP" in student.sees
    leave = move_over(student, "2C")
    time_passes()
    assert "2♣ · Inquiry\nShows 8-9 HCP.\nArtificial. Not forcing." in student.sees
    leave()
    move_over(student, "2N")()  # crossed on the way
    commentary.setAttribute(Qt.WA_UnderMouse, True)
    time_passes()
    assert "Inquiry" in student.sees
    commentary.setAttribute(Qt.WA_UnderMouse, False)
    time_passes()
    assert "Inquiry" not in student.sees


def test_the_brightest_control_is_the_one_wanted_and_boards_can_be_gone_back_to(student):
    student.sit(GAME, CONTESTED)
    assert brightest(student) == ["the box"]
    student.call("2N")
    assert brightest(student) == ["Try again"]
    student.call("3N")
    assert brightest(student) == ["Next board"]
    student.press("Next board")
    assert brightest(student) == ["the box"]
    student.type("p", Qt.ControlModifier)
    assert student.auction == "1N P 3N P P P"
    student.press("Boards…")
    menu = student.view.felt.boards_menu
    latest, first = menu.actions()
    assert first.text().startswith("Board 1 of 2: 3NT by North, 0 of 1 right, ")
    menu.hide()
    latest.trigger()
    assert student.auction == "1H 1S"


def test_the_players_sit_round_the_student_and_cards_move_unless_switched_off(student):
    felt = student.view.felt
    student.sit(Problem(GAME, Seat.EAST))
    markers = (felt.bidding.left, felt.partner, felt.bidding.right)
    assert [each.accessibleName() for each in markers if each.isVisible()] == [
        "South",
        "West · partner",
        "North, dealer",
    ]
    for moves in (True, False):
        student.services.settings.set("motion", moves)
        student.sit(RELAY)
        student.view.make_call(Call.parse("1D"))
        assert felt.bidding.auction.is_moving is moves


def test_a_beginner_sees_less_at_once(student):
    student.sit(GAME)
    student.call("2N")
    extras = ("Shown so far", "±")
    assert all(each in student.sees for each in extras)
    student.services.settings.set("experience", "beginner")
    assert not any(each in student.sees for each in extras)
    assert not student.view.commentary.meaning.open_source.isVisible()
    student.call("3N")
    assert "+430 for you" in student.sees
    assert "Par" not in student.sees.replace("Partner", "")


def test_the_hand_the_box_and_the_mark_are_in_view_in_the_largest_type(student):
    student.sit(GAME)
    student.services.settings.set("type size", 200)
    student.call("2N")
    for _ in range(4):
        QApplication.processEvents()
    bidding, feedback = student.view.felt.bidding, student.view.feedback
    assert student.window.size().toTuple() == (1280, 720)
    for part in (bidding.fan, *bidding.box.buttons.values(), feedback.heading, feedback.words):
        assert part.visibleRegion().boundingRect() == QRect(QPoint(), part.size())
        assert part.height() >= 28


def test_a_name_is_suggested_as_it_is_typed_and_then_dealt(student):
    student.services.settings.set("system", student.system.name)
    student.settle()
    box = student.screen.toolbar.subject
    student.type("l", Qt.ControlModifier)
    student.type("invit")
    assert box.suggested.stringList() == ["Invitation"]
    popup = box.completer().popup()
    for key in (Qt.Key_Down, Qt.Key_Return):
        student.qtbot.keyClick(popup, key)
    student.settle()
    assert not popup.isVisible()
    assert student.screen.toolbar.title.plain == "Invitation"
    assert "Board 1 of 12" in student.sees


def test_the_review_labels_a_robots_call_with_its_reason(student):
    student.sit(GAME)
    opening = student.view.play.table.position.steps[0]
    student.view.play.robot_reasons[opening.before, opening.call] = "It liked its tens."
    student.click_call(0)
    assert "tens" not in student.sees
    student.call("3N")
    assert "North's 1NT: It liked its tens." in student.sees
    assert list(student.view.felt.review.own.judged) == [0]
