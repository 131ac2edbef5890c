import pytest
from PySide6.QtWidgets import QAbstractButton, QDialog

from tests.gui.test_fitting import faults_in
from tests.partners.homes import STAYMAN
from trainer.bridge import Call
from trainer.gui import dialogs
from trainer.gui.partners.starting import SitDownDialog
from trainer.gui.system.card_dialog import CardDialog
from trainer.partners import boards
from trainer.partners.match import Match
from trainer.partners.sheets import read_sheet
from trainer.partners.terms import Terms


@pytest.fixture
def invitation(tmp_path, monkeypatch, user_folder):
    """Ann's side of a match and her file, of which the window's data folder knows nothing."""
    terms = Terms.new("Ann", [STAYMAN] * 2, "two-over-one", "silent")
    with monkeypatch.context() as patch:
        patch.setenv("BIDTRAINER_HOME", str(tmp_path / "ann"))
        standing = Match.start(tmp_path / "shared", terms)
    return standing.match, standing.match.folder / standing.sheet.file_name


def sit_down(window, settle, path, *, by_mail=False):
    window.open_file(path)
    settle()
    dialog = window.findChild(SitDownDialog)
    dialog.name.setText("ann")
    dialog.accept()
    assert "who started it" in dialog.complaint.plain
    dialog.name.setText("Bob")
    dialog.by_mail.set_value(by_mail)
    dialog.accept()
    settle()
    return window.front.page


def test_a_board_is_bid_live_and_gone_over(
    window, services, settle, qtbot, invitation, monkeypatch
):
    ann, file = invitation
    page = sit_down(window, settle, file)
    assert services.settings.get("shared folder", "") == str(ann.folder)
    assert page.bidding.fan.hand == STAYMAN.deal.hands[0]
    qtbot.keyClicks(page, "1n1n")
    assert str(page.bidding.seen) == ""  # until it is on the disk
    settle()
    assert (str(page.bidding.seen), page.link.standing.sheet.turns) == ("1N P", [2])
    ann.call(1, Call.parse("3N"))
    qtbot.waitUntil(lambda: str(page.bidding.seen) == "1N P 3N P", timeout=30_000)
    page.bidding.auction.clicked.emit(2)
    assert "when the board is over" in page.bidding.meaning.plain
    assert (page.bidding.auction.marks, page.reviewing.isVisible()) == ({}, False)
    assert all(each.hand is None for each in page.reviewing.deal.hands.values())

    qtbot.keyClicks(page, "p")
    settle()
    call, remedies = page.reviewing.call, page.reviewing.remedies
    assert call.heading.plain.startswith("Ann's 3NT")
    assert call.entitled.plain.startswith("Bob was entitled to think")
    qtbot.keyClicks(remedies.field, "Stayman?")
    services.settings.set("type size", 200)
    for number in (2, 1):
        page.show_board(number)
        qtbot.wait(60)
        assert list(faults_in(window)) == []
    page.reviewing.select(0)
    settle()
    assert list(ann.refresh().sheet.comments_on(1, 2).values()) == ["Stayman?"]

    page.reviewing.select(2)
    assert call.comment.plain == "Bob: “Stayman?”"
    assert page.boards.table.rows()[0][1:3] == ["3NT N", "✗✎"]
    page.sum_up.trigger()
    qtbot.wait(60)
    assert list(faults_in(window)) == []
    table = page.summary.table
    assert [row[0] for row in table.rows()] == ["Stayman", "Comments"]
    slip = table.topLevelItem(0).child(0)
    assert slip.text(0) == "Board 1: Ann's 3NT, in place of 2♣"
    table.itemActivated.emit(slip, 0)
    assert (page.reviewing.isVisible(), page.reviewing.auction.selected) == (True, 2)
    first, _ = remedies.agreements.actions()
    assert first.text() == "2♣ (Stayman)"
    first.trigger()
    settle()
    [dialog] = [each for each in window.findChildren(QDialog) if each.isVisible()]
    assert (dialog.windowTitle(), services.system_name) == ("Make our own", "two-over-one")
    for _ in ("Make our own", "Change this agreement"):
        [dialog] = [each for each in window.findChildren(QDialog) if each.isVisible()]
        dialog.accept()
        qtbot.wait(20)
        settle()
    assert (page.isVisible(), page.adopt.isEnabled()) == (True, True)
    assert page.boards.systems.plain.endswith("has changed since this match began.")
    [offer] = [it for it in page.findChildren(QAbstractButton) if "this system" in it.text()]
    assert offer.isHidden()
    page.adopt.trigger()
    settle()
    assert (services.system_name, page.adopt.isEnabled()) == ("two-over-one", False)
    monkeypatch.setattr(boards, "boards_on", lambda *_, **__: [STAYMAN] * 8)  # it is slow
    remedies.drill_button.click()
    settle()
    sheet = page.link.standing.sheet
    assert (sheet.player, sheet.partner, len(sheet.auctions)) == ("Bob", "Ann", 8)


def test_by_mail(window, settle, invitation, tmp_path, monkeypatch):
    ann, file = invitation
    page = sit_down(window, settle, file, by_mail=True)
    for _ in range(2):
        page.make_call(Call.parse("1N"))
        settle()
        page.go_on()
    assert page.boards.systems.plain.startswith("We play: Two over one")
    page.card.trigger()
    settle()
    dialog = window.findChild(CardDialog)
    assert dialog.names.text() == "Ann and Bob"
    dialog.reject()
    assert "Send" in page.bidding.prompt.plain
    monkeypatch.setattr(dialogs, "file_to_save", lambda *_: tmp_path / "letter.match")
    page.send.trigger()
    settle()
    assert page.state.plain == "Waiting for Ann"
    assert list(ann.folder.iterdir()) == [file]
    ann.receive(read_sheet(tmp_path / "letter.match"))
    ann.call(2, Call.parse("2C"))
    window.go_to("practise")
    window.open_file(file)
    settle()
    assert (window.front.page.number, str(page.bidding.seen)) == (2, "1N P 2C P")


def test_starting_a_match(window, settle, tmp_path):
    screen = window.go_to("partners")
    screen.start()
    form = screen.starting
    form.name.setText("Ann")
    form.start()
    assert "Choose the folder" in form.complaint.plain
    form.folder.setText(str(tmp_path / "ours"))
    form.start()
    settle()
    screen.show_lobby()
    settle()
    assert [row[0] for row in screen.lobby.table.rows()] == ["12 boards"]
    assert [read_sheet(each).player for each in (tmp_path / "ours").iterdir()] == ["Ann"]
