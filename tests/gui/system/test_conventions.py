import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QScrollArea

from tests.agreements.small_card import FILES, small_card
from trainer.bidding import Position, choose
from trainer.bridge import Hand
from trainer.gui.system import forms

Key = Qt.Key


@pytest.fixture
def page(screen, settle, tmp_path):
    """A function that opens the small card, with some more lines, on the page."""

    def opened(lines=""):
        screen.open_file(small_card(tmp_path, lines))
        screen.tabs.setCurrentWidget(screen.conventions)
        settle()
        return screen.conventions

    return opened


@pytest.fixture
def click(qtbot, settle):
    def on_the_box(page, name):
        item = page.card.items[name]
        box = item.treeWidget().visualItemRect(item)
        place = QPoint(box.left() + 10, box.center().y())
        qtbot.mouseClick(item.treeWidget().viewport(), Qt.MouseButton.LeftButton, pos=place)
        settle()

    return on_the_box


def ticks(page):
    items = page.card.items.items()
    return {name for name, item in items if item.checkState(0) is Qt.CheckState.Checked}


def played(services):
    return {name for name, each in services.system().switches.items() if each.on}


def sections(page):
    shown = page.card.sections.items()
    return {key: [row[0] for row in each.rows()] for key, each in shown if each.isVisible()}


def pick(picker, value):
    picker.set_value(value)
    picker.activated.emit(picker.currentIndex())


def test_nothing_is_worked_out_until_the_page_is_seen(screen):
    assert screen.conventions.entries == {}


def test_it_is_laid_out_as_a_card_with_plain_switches_last(page):
    assert sections(page()) == {
        "majors": ["Fit raise", "Mini raise"],
        "slam": ["Slam ask"],
        "other": ["Light weak twos", "Weak twos & <b>more</b>"],
        "not on offer": ["Unused relay"],
    }


def test_a_search_finds_what_is_not_on_offer_and_says_why(qtbot, page):
    shown = page()
    assert "drury" not in shown.card.items
    shown.search_field.setText("stay")
    assert shown.panel.heading.plain == "Stayman"
    shown.search_field.clear()
    qtbot.keyClicks(shown.search_field, "drury")
    assert list(sections(shown)) == ["not on offer"]
    assert "no place to attach" in shown.panel.effect.plain
    assert not shown.panel.box.isVisible()
    qtbot.keyClicks(shown.search_field, "zz")
    assert "No convention matches" in shown.card.nothing.plain
    assert not shown.panel.isVisible()


def test_an_entry_has_its_sentence_examples_and_takeovers(page):
    panel = page("on mini-raise\n").panel
    assert panel.about.plain == "A jump to 3♣ shows four trumps."
    assert panel.effect.plain == "Ticking it displaces “Mini raise”."
    assert "3♣ was: Mini raise" in panel.taken.plain
    assert (str(panel.fan.hand), len(panel.auction.auction)) == ("K842.Q74.K932.86", 3)
    assert "Without the convention: 2♠ (Single raise)" in panel.answer.plain
    panel.next_button.click()
    assert panel.answer.plain == "Your call is 3♠ (Enough)."


def test_a_tick_displaces_says_so_and_is_undone(screen, services, page, click, settle, tmp_path):
    shown = page("on fit-raise fit-ask\n")
    click(shown, "mini-raise")
    assert ticks(shown) == played(services) == {"mini-raise"}
    assert "displaced “Fit raise”" in shown.news.plain
    assert not screen.notices.isVisible()
    shown.undo_button.click()
    settle()
    assert ticks(shown) == {"fit-raise", "fit-ask"}
    assert (tmp_path / "ours.bid").read_text("utf-8") == FILES[
        "ours.bid"
    ] + "on fit-raise fit-ask\n"
    assert not shown.undo_button.isEnabled()


def test_undo_never_loses_a_later_edit(screen, services, page, click):
    shown = page()
    click(shown, "fit-raise")
    screen.editing.editor.appendPlainText("on weak-twos")
    screen.editing.save()
    shown.undo_button.click()
    assert played(services) == {"fit-raise", "weak-twos"}


def test_quick_ticks_are_all_kept(services, page, settle):
    shown = page()
    for name in ("weak-twos", "light", "fit-ask"):
        shown.card.items[name].setCheckState(0, Qt.CheckState.Checked)
    settle()
    assert ticks(shown) == played(services) == {"weak-twos", "light", "fit-ask", "fit-raise"}
    weak = Hand.parse("32.KQJ432.432.32")
    assert choose(Position.start(services.system()), weak).call.text == "2H"


def test_a_displaced_convention_loses_its_tick_while_later_ticks_wait(page, settle):
    shown, meanwhile = page("on mini-raise\n"), []
    shown.tick("fit-raise", True, lambda: meanwhile.append(ticks(shown)))
    shown.card.items["weak-twos"].setCheckState(0, Qt.CheckState.Checked)
    settle()
    assert meanwhile == [{"fit-raise", "weak-twos"}]


def test_a_refused_tick_is_taken_off_again(services, page, click):
    shown, warnings = page(), []
    services.warned.connect(warnings.append)
    click(shown, "light")
    assert (ticks(shown), "would change no call" in warnings[0]) == (set(), True)


def test_options_of_the_system_and_of_a_convention(services, page, click, settle):
    shown = page()
    assert not shown.panel.choices.isEnabled()
    click(shown, "fit-raise")
    pick(shown.panel.choices.pickers["fit-raise::least"], "8")
    pick(shown.choices.pickers["notrump"], "12-14")
    settle()
    assert {each.value for each in services.system().options.values()} == {"8", "12-14"}
    assert list(shown.choices.pickers) == ["notrump"]


def test_the_first_tick_in_a_shipped_system_leads_to_a_copy(
    qtbot, screen, services, dialog, settle
):
    screen.open_system("two-over-one")
    screen.tabs.setCurrentWidget(shown := screen.conventions)
    settle()
    shown.card.items["drury"].setCheckState(0, Qt.CheckState.Unchecked)
    dialog(forms.MakeOurOwnDialog).reject()
    assert "drury" in ticks(shown)
    shown.card.items["drury"].setCheckState(0, Qt.CheckState.Unchecked)
    dialog(forms.MakeOurOwnDialog).go_button.click()
    qtbot.waitUntil(lambda: bool(shown.news.plain), timeout=60_000)
    settle()
    assert not services.system().is_shipped
    assert "drury" not in played(services) | ticks(shown)
    assert screen.tabs.currentWidget() is shown


def test_a_tick_far_down_the_card_leaves_it_where_it_was(screen, settle, own, click):
    own('system "Ours" extends two-over-one\n')
    screen.tabs.setCurrentWidget(shown := screen.conventions)
    settle()
    shown.card.select("gerber")
    section = shown.card.stop
    place = section.mapTo(shown, QPoint())
    click(shown, "gerber")
    assert "no longer play “Gerber”" in shown.news.plain
    assert section.mapTo(shown, QPoint()) == place
    assert shown.card.findChild(QScrollArea).verticalScrollBar().value() > 0


def test_an_idle_line_is_named_until_it_is_taken_out(window, screen, page, settle):
    shown = page("on drury\n")
    assert "The switch 'drury' has no effect" in screen.notices.plain
    assert "'drury' has no effect" in window.status.currentMessage()
    shown.card.select("drury")
    shown.panel.remove_button.click()
    settle()
    assert not screen.notices.isVisible()


def test_practising_one_that_is_off_ticks_it_first(window, services, page, settle):
    panel = page().panel
    assert panel.practise_button.text() == "Tick it and practise"
    panel.practise_button.click()
    settle()
    assert played(services) == {"fit-raise"}
    assert window.front is window.practise
    assert window.practise.sitting.title == "Fit raise"


def test_the_keyboard_is_enough(qtbot, window, services, page, settle):
    page()

    def press(*keys, held=Qt.KeyboardModifier.NoModifier):
        for key in keys:
            qtbot.keyClick(window.focusWidget(), key, held)
            settle()

    press(Key.Key_F, held=Qt.KeyboardModifier.ControlModifier)
    press(Key.Key_Return, Key.Key_Down, Key.Key_Down, Key.Key_Space)
    assert played(services) == {"fit-ask", "fit-raise"}
    press(Key.Key_Left, Key.Key_Tab)
    assert window.focusWidget().accessibleName() == "We play Fit raise"
    press(Key.Key_Tab, Key.Key_Tab)
    assert window.focusWidget().accessibleName() == "The fewest points"
    press(Key.Key_Z, held=Qt.KeyboardModifier.ControlModifier)
    assert played(services) == set()
