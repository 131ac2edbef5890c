import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QTextDocument

from trainer.bridge import Auction, Hand, Seat, Strain
from trainer.gui import theme
from trainer.gui.widgets.auction_grid import NO_CALL, AuctionGrid
from trainer.gui.widgets.bidding_box import BiddingBox
from trainer.gui.widgets.cards import HandFan
from trainer.gui.widgets.layout import Flow, button
from trainer.gui.widgets.pickers import SystemPicker, system_label
from trainer.gui.widgets.text import Text
from trainer.language import shipped_names

pytestmark = pytest.mark.usefixtures("services")


def contrast(ink, paper):
    """The ratio that the Web Content Accessibility Guidelines define."""

    def luminance(colour):
        parts = [
            part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4
            for part in colour.getRgbF()[:3]
        ]
        return 0.2126 * parts[0] + 0.7152 * parts[1] + 0.0722 * parts[2]

    darker, lighter = sorted(map(luminance, (ink, paper)))
    return (lighter + 0.05) / (darker + 0.05)


@pytest.mark.parametrize("name", ["light", "dark"])
@pytest.mark.parametrize("four_colours", [False, True])
def test_every_ink_is_readable_on_its_paper(name, four_colours):
    look = theme.load(name, four_colours)
    inks = (look.text, look.muted, look.accent, look.right, look.also, look.wrong, *look.suits)
    pairs = [(ink, paper) for ink in inks for paper in (look.surface, look.raised)]
    pairs += [(look.on_dark, paper) for paper in (look.felt, look.vulnerable, look.sidebar)]
    pairs += [(look.right, look.right_tint), (look.also, look.also_tint)]
    pairs += [(look.wrong, look.wrong_tint), (look.on_accent, look.accent)]
    assert min(contrast(*pair) for pair in pairs) >= 4.5
    assert len({colour.name() for colour in look.suits}) == (4 if four_colours else 2)


def test_text_is_never_markup(qtbot):
    words = '<img src="x"> <b>2♥</b> &amp; more'
    label, shown = Text(words), QTextDocument()
    qtbot.addWidget(label)
    shown.setHtml(label.text())
    assert shown.toPlainText() == words


def test_existing_labels_follow_the_theme_and_the_type_size(qtbot):
    label = Text("2♠", "heading")
    qtbot.addWidget(label)
    label.show()
    normal = label.fontInfo().pixelSize()
    theme.apply("dark", four_colours=True, type_size=200)
    assert theme.load("dark", True).suit(Strain.SPADES).name() in label.text()
    assert label.fontInfo().pixelSize() == pytest.approx(2 * normal, abs=1)


@pytest.mark.parametrize(
    ("auction", "keys", "calls"),
    [
        ("", "1h", "1H"),
        ("", "3N", "3N"),
        ("", "12c", "2C"),
        ("", "h8sd", ""),
        ("1S", "1hs", ""),
        ("1S", "px", "P X"),
        ("1S X", "xr", "XX XX"),
        ("1S P", "xr", ""),
    ],
)
def test_keys_make_only_legal_calls(qtbot, auction, keys, calls):
    box, made = BiddingBox(), []
    qtbot.addWidget(box)
    box.called.connect(made.append)
    box.set_legal(Auction.parse(auction).legal_calls)
    qtbot.keyClicks(box, keys)
    assert " ".join(map(str, made)) == calls


def test_arrows_point_at_calls_and_enter_makes_one(qtbot):
    box, pointed, made = BiddingBox(), [], []
    qtbot.addWidget(box)
    box.pointed.connect(pointed.append)
    box.called.connect(made.append)
    box.set_legal(Auction.parse("1H").legal_calls)
    for key in (Qt.Key_Right, Qt.Key_Right, Qt.Key_Down, Qt.Key_Return):
        qtbot.keyClick(box, key)
    assert list(map(str, pointed[:3])) == ["1S", "1N", "2N"]
    assert list(map(str, made)) == ["2N"]


def test_a_click_finds_its_call_whoever_dealt(qtbot):
    grid, clicked = AuctionGrid(), []
    qtbot.addWidget(grid)
    grid.resize(400, 300)
    grid.set_auction(Auction.parse("1N P 3N", Seat.SOUTH))
    grid.clicked.connect(clicked.append)
    assert [int(grid.place_of(index).center().x() // 100) for index in range(3)] == [3, 0, 1]
    for index in (2, 0, 3):
        qtbot.mouseClick(grid, Qt.LeftButton, pos=grid.place_of(index).center().toPoint())
    assert clicked == [2, 0, NO_CALL]
    assert grid.accessibleDescription() == "South 1 notrump, West pass, North 3 notrump"


def test_cards_are_named_for_a_screen_reader(qtbot):
    fan = HandFan()
    qtbot.addWidget(fan)
    fan.set_hand(Hand.parse("AT98765432..K.Q2"))
    assert fan.accessibleName().startswith("Spades: ace, 10, 9")
    assert "Hearts: none. Diamonds: king" in fan.accessibleName()


def test_a_flow_wraps_when_it_is_narrow(qtbot):
    buttons = [button("Try again", print) for _ in range(3)]
    flow, size = Flow(*buttons, gap=8), buttons[0].sizeHint()
    holder = Text()
    qtbot.addWidget(holder)
    holder.setLayout(flow)
    assert flow.heightForWidth(1000) == size.height()
    assert flow.heightForWidth(size.width() * 2 + 8) == size.height() * 2 + 8


def test_a_shipped_system_is_listed_by_its_title():
    labels = map(system_label, ("standard-american", "kaplan-sheinwold", "two-over-one", "natural"))
    assert list(labels) == ["Standard American", "Kaplan-Sheinwold", "Two over one", "Natural"]


def test_a_system_of_ones_own_is_listed_in_words(tmp_path):
    assert system_label(str(tmp_path / "our-system.bid")) == "Our system"
    assert system_label(str(tmp_path / "club" / "system.bid")) == "Club"


def test_systems_with_one_title_are_told_apart_by_their_files(qtbot, services, tmp_path):
    for stem, title in (("ann", "Our system"), ("bob", "Our system"), ("cy", "Cy & Di")):
        (path := tmp_path / f"{stem}.bid").write_text(f'# Notes\nsystem "{title}"', "utf-8")
        services.settings.remember("own systems", path)
    qtbot.addWidget(picker := SystemPicker(services.settings))
    first = len(shipped_names())
    assert [picker.itemText(place) for place in range(first, first + 3)] == [
        "Cy & Di",
        "Bob",
        "Ann",
    ]
