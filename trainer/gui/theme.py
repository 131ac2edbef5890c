"""Colours and the size of type, for the whole application."""

import tomllib
from dataclasses import dataclass
from functools import cache
from string import Template

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFontDatabase, QFontMetrics, QIcon, QPalette
from PySide6.QtWidgets import QApplication

from trainer.bridge import Strain
from trainer.support.locations import RESOURCES

TYPE_SIZES = (80, 90, 100, 110, 125, 150, 175, 200)
"""Percentages of the normal size."""
NORMAL_PIXELS = 15
CRAMPED_TOOLS = 130


@dataclass(frozen=True)
class Theme:
    """The colours in resources/themes. A tint is the background that goes with its colour."""

    window: QColor
    surface: QColor
    raised: QColor
    border: QColor
    edge: QColor
    """Around a button or a field, which must be easier to find than a panel's border."""
    text: QColor
    muted: QColor
    disabled: QColor
    accent: QColor
    on_accent: QColor
    selection: QColor
    highlight: QColor
    right: QColor
    right_tint: QColor
    also: QColor
    also_tint: QColor
    close: QColor
    close_tint: QColor
    wrong: QColor
    wrong_tint: QColor
    note_tint: QColor
    vulnerable: QColor
    felt: QColor
    felt_edge: QColor
    rail: QColor
    """The wood round the felt."""
    card: QColor
    card_back: QColor
    sidebar: QColor
    on_dark: QColor
    suits: tuple[QColor, ...]
    four_colours: bool

    def suit(self, strain: Strain) -> QColor:
        return self.text if strain is Strain.NOTRUMP else self.suits[strain]

    @property
    def on_paper(self) -> "Theme":
        """The colours for a playing card, which is white in any theme."""
        return load("light", self.four_colours)


@cache
def load(name: str, four_colours: bool) -> Theme:
    values = tomllib.loads((RESOURCES / "themes" / f"{name}.toml").read_text("utf-8"))
    two, four = values.pop("two_suits"), values.pop("four_suits")
    return Theme(
        **{key: QColor(value) for key, value in values.items()},
        suits=tuple(map(QColor, four if four_colours else two)),
        four_colours=four_colours,
    )


def current() -> Theme:
    """The theme in use. Ask for it when painting, since it can change at any time."""
    application = QApplication.instance()
    look = application.property("look") if application else None
    return load(look[0], look[1]) if look else load("light", False)


def icon(name: str) -> QIcon:
    return QIcon(str(RESOURCES / "icons" / f"{name}.svg"))


def apply(
    name: str = "light", four_colours: bool = False, type_size: int = 100, *, cramped: bool = False
) -> None:
    """Restyle every window. A `name` other than light or dark follows the desktop.

    In a `cramped` window the menus and tool bars stay smaller, to leave room for the cards.
    """
    application = QApplication.instance()
    assert isinstance(application, QApplication)
    if name not in ("light", "dark"):
        is_dark = application.styleHints().colorScheme() == Qt.ColorScheme.Dark
        name = "dark" if is_dark else "light"
    type_size = max(TYPE_SIZES[0], min(TYPE_SIZES[-1], type_size))
    cramped = cramped and type_size > CRAMPED_TOOLS
    previous, look = application.property("look"), [name, four_colours, type_size, cramped]
    if previous == look:
        return
    if not previous:
        application.setStyle("Fusion")  # the one style that obeys a palette on every platform
    application.setProperty("look", look)
    font = QFontDatabase.systemFont(QFontDatabase.SystemFont.GeneralFont)
    dots_per_inch = application.primaryScreen().logicalDotsPerInch()
    font.setPointSizeF(NORMAL_PIXELS * type_size / 100 * 72 / dots_per_inch)
    application.setStyleSheet("")  # a styled widget would keep its old font and palette
    application.setFont(font)
    application.setPalette(_palette(current()))
    tools = min(1, CRAMPED_TOOLS / type_size) if cramped else 1
    application.setStyleSheet(
        _style(current(), font.pointSizeF(), QFontMetrics(font).height(), tools)
    )


def _style(theme: Theme, points: float, line: int, tools: float) -> str:
    colours = {key: each.name() for key, each in vars(theme).items() if isinstance(each, QColor)}
    type_sizes = {"small": 0.87, "body": 1, "heading": 1.13, "title": 1.4, "tools": tools}
    # Padding grows more slowly than type, so that large type still fits a small screen.
    gap, wide, arrow = 3 + line // 6, 7 + line // 4, line * 3 // 4
    lengths = {
        "gap": gap,
        "wide": wide,
        "gap_less": gap - 1,
        "wide_less": wide - 1,
        "arrow": arrow,
        "half_arrow": arrow // 2 + 2,
        "arrow_box": arrow + wide,
    }
    return Template((RESOURCES / "themes" / "style.qss").read_text("utf-8")).substitute(
        colours,
        icons=(RESOURCES / "icons").as_posix(),
        **{key: f"{points * ratio:.1f}pt" for key, ratio in type_sizes.items()},
        **{key: f"{length}px" for key, length in lengths.items()},
    )


def _palette(theme: Theme) -> QPalette:
    role = QPalette.ColorRole
    palette = QPalette(theme.raised, theme.window)
    inks = (role.WindowText, role.Text, role.ButtonText, role.ToolTipText, role.HighlightedText)
    for each, colour in {
        **dict.fromkeys(inks, theme.text),
        role.Base: theme.surface,
        role.AlternateBase: theme.raised,
        role.ToolTipBase: theme.surface,
        role.PlaceholderText: theme.muted,
        role.Highlight: theme.selection,
        role.Accent: theme.accent,
        role.Link: theme.accent,
        role.LinkVisited: theme.accent,
    }.items():
        palette.setColor(each, colour)
    for each in inks:
        palette.setColor(QPalette.ColorGroup.Disabled, each, theme.disabled)
    return palette
