from unittest.mock import patch

from PySide6.QtCore import Qt

from trainer.bridge import Auction, Deal
from trainer.coach.marks import Mark
from trainer.drills.answers import Answer
from trainer.drills.results import Results, write_results
from trainer.formats.pbn import write_pbn
from trainer.formats.records import Record
from trainer.gui import dialogs
from trainer.gui.system import reviewing
from trainer.gui.system.card_dialog import CardDialog
from trainer.gui.system.meanings import MeaningsDialog

DEAL = Deal.parse("N:AK2.Q432.K2.KJ32 QJT.AKJ.AQJ.AQT9 9876.T98.T98.876 543.765.76543.54")
WEAKER = 'system "Ours" extends natural\nchange open.1N  hcp 12-14\n'


def quickly(page, settle):
    page.fields.depth.setCurrentIndex(0)
    page.go_button.click()
    settle()


def test_the_browser_walks_an_auction(qtbot, screen, settle):
    browser = screen.browser
    qtbot.keyClicks(browser.auction_field, "1nt\r")
    settle()
    rows = {row[1]: row for row in browser.table.rows()}
    assert rows["Stayman"][0] == "2♣"
    assert 10 < int(rows["Stayman"][3].rstrip("%")) < 30
    assert "1 in 2" in browser.odds.plain
    assert browser.panel.heading.plain == "2♣  Stayman"
    hands = browser.panel.hands.plain
    browser.panel.more_button.click()
    settle()
    assert browser.panel.hands.plain.count("♠") == 3
    assert browser.panel.hands.plain != hands
    browser.panel.onward_button.click()
    assert str(browser.position.auction) == "1N P 2C P"
    browser.back_button.click()
    assert browser.panel.heading.plain == "2♣  Stayman"


def test_an_impossible_auction_is_explained_in_place(qtbot, screen):
    qtbot.keyClicks(screen.browser.auction_field, "1S-1H\r")
    assert "not higher than 1S" in screen.browser.odds.plain


def test_search_leads_to_an_auction(qtbot, screen, settle):
    qtbot.keyClicks(screen.browser.search_field, "stayman SPADES\r")
    settle()
    assert str(screen.browser.position.auction).endswith("1N P 2C P")
    assert "Stayman reply: spades" in screen.browser.panel.heading.plain


def test_what_do_we_bid_and_why_not(screen):
    question = screen.browser.question
    question.hand_field.setText("AK2.Q432.K2.KJ32")
    assert question.answer.plain.startswith("1NT")
    assert screen.browser.panel.heading.plain.startswith("1NT")
    question.call_field.setText("2nt")
    assert "20-22 HCP and a balanced hand. You have only 16 HCP." in question.objection.plain
    question.hand_field.setText("AK2.Q432.K2.KJ3")
    assert "12 cards" in question.objection.plain


def test_a_finding_opens_its_line_and_can_be_practised(window, screen, own, settle):
    own('system "Ours" extends natural\nextend context accept\n  6S "Never"  S 7+, H 7+\n')
    page = screen.checking
    quickly(page, settle)
    assert page.table.rows()[0][0] == "Never chosen"
    page.detail.line_button.click()
    assert screen.tabs.currentWidget() is screen.editing
    assert screen.editing.editor.line == 3
    page.detail.browse_button.click()
    assert screen.browser.position.auction == page.items[0].auction
    page.detail.practise_button.click()
    settle()
    assert window.screens["practise"].isVisible()


def test_a_check_can_be_cancelled(screen, services, settle):
    screen.checking.go_button.click()
    assert screen.checking.notice.heading.plain == "Checking…"
    services.tasks.running[-1].cancel()
    settle()
    assert screen.checking.notice.heading.plain.startswith("Find the holes")
    assert screen.checking.items == []


def test_compare_starts_from_the_system_extended(screen, own, settle):
    own(WEAKER)
    assert screen.comparing.other.value == "natural"
    quickly(screen.comparing, settle)
    ((name, _, ours, _, _),) = screen.comparing.table.rows()
    assert (name, ours) == ("Opening 1NT", "1NT")


def test_a_match_gives_a_verdict(screen, own, settle):
    own(WEAKER)
    page = screen.matches
    page.boards.setCurrentIndex(0)
    page.go_button.click()
    settle()
    assert "24 boards" in page.summary.plain + page.notice.text.plain


def test_review_follows_a_player(screen, settle, tmp_path):
    record = Record(DEAL.hands, Auction.parse("1C P P P"), players=("Ann", "Bob", "Cy", "Di"))
    path = tmp_path / "evening.pbn"
    path.write_text(write_pbn([record], "Tuesday"), "utf-8")
    page = screen.reviewing
    screen.tabs.setCurrentWidget(page)
    screen.window().open_file(path)
    settle()
    page.pair.set_value(("all", "Cy"))
    page.pair.activated.emit(0)
    settle()
    (group,) = page.items
    assert (group.cells[0], len(group.children)) == ("Opening 1NT", 1)
    page.order.set_value("cost")
    page.order.activated.emit(0)
    assert [row[1:6] for row in page.table.rows()] == [["North", "Opening", "1♣", "1NT", "Wrong"]]
    assert page.table.rows()[0][6].endswith(" IMPs")
    assert page.detail.heading.plain.endswith("Ann bid 1♣")
    assert (page.detail.grids[0].auction, page.detail.grids[0].selected) == (record.auction, 0)
    assert [each.hand for each in page.detail.diagram.hands.values()] == list(DEAL.hands)


def test_review_reads_the_opponents_calls_by_their_own_system(screen, own, settle, tmp_path):
    own(WEAKER)
    path = tmp_path / "evening.pbn"
    path.write_text(write_pbn([Record(DEAL.hands, Auction.parse("1N P P P"))], "Tuesday"), "utf-8")
    page = screen.reviewing
    page.pair.set_value(("ew", ""))
    with patch.object(reviewing, "review", wraps=reviewing.review) as review:
        page.open_file(path)
        settle()
    assert review.call_args.kwargs["opponents"].name == "natural"


def test_the_partners_quiz_lists_disagreements(screen, settle, tmp_path):
    asked = {"system": "natural", "definition": "open.1N", "definition_name": "Opening 1NT"}
    paths = []
    for name, call, mark in (("Ann", "1N", Mark.RIGHT), ("Bob", "1C", Mark.WRONG)):
        answer = Answer(
            student=name, given=call, expected="1N", mark=mark, hand="AK2.Q432.K2.KJ32", **asked
        )
        paths.append(tmp_path / f"{name}.results")
        write_results(Results(name, "", "Openings", (answer,)), paths[-1])
    screen.quiz.open_files(paths)
    settle()
    assert screen.quiz.table.rows() == [
        ["Opening", "1NT", "1♣", "1NT", "Bob differs from the notes"]
    ]
    assert screen.quiz.detail.line_button.isEnabled()


def test_definitions_in_words_only_are_quizzed(qtbot, screen, own, settle, dialog):
    own('system "W"\nstart a\ncontext a text-only\n  1C "Polish"\n  2D "Multi"\n')
    screen.quiz.meanings_button.click()
    settle()
    quiz = dialog(MeaningsDialog)
    for card in quiz.cards:
        assert card.choices[card.answer] == ("Polish" if "♣" in card.question else "Multi")
    qtbot.mouseClick(quiz.buttons[quiz.cards[0].answer], Qt.MouseButton.LeftButton)
    quiz.next_button.click()
    quiz.buttons[1 - quiz.cards[1].answer].click()
    assert quiz.verdict.plain.endswith("You had 1 of 2.")


def test_the_card_is_written_from_the_menu(screen, settle, monkeypatch, tmp_path):
    monkeypatch.setattr(dialogs, "file_to_save", lambda *_: tmp_path / "card.pdf")
    next(each for each in screen.menu_actions() if "Convention" in each.text()).trigger()
    screen.findChild(CardDialog).accept()
    settle()
    assert (tmp_path / "card.pdf").read_bytes().startswith(b"%PDF")
