"""A lesson page on the screen. It shows any `Page`, and reads none of its text as markup."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from PySide6.QtCore import QEvent, Qt
from PySide6.QtWidgets import QGridLayout, QScrollArea, QWidget

from trainer.bridge import DOUBLE, PASS, REDOUBLE, Call
from trainer.course.markup import Style
from trainer.course.page import Block, CallTable, Page, Prose, WorkedHand
from trainer.gui.widgets.cards import HandFan
from trainer.gui.widgets.layout import GAP, MARGIN, Panel, column, holding, row
from trainer.gui.widgets.text import Text, set_tone

_WIDEST_LINES = 42
"""In heights of a line. Longer lines of prose are hard to follow."""
_HAND_LINES = 7
_TALLEST_HAND = 170
_HAND_WIDTH = 5
"""In heights of the hand, so that its cards keep their shape."""


class PageView(QScrollArea):
    def __init__(self) -> None:
        super().__init__(widgetResizable=True)
        self.page: Page | None = None
        self._sheet = QWidget()
        self.setObjectName("plain")
        self.viewport().setObjectName("viewport")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAccessibleName("Lesson page")

    def show_page(self, page: Page | None) -> None:
        """The page that is already there keeps its place."""
        if page is self.page:
            return
        self.page = page
        parts = _widgets_for(page.blocks if page else ())
        self._sheet = holding(column(*parts, None, gap=MARGIN))
        centred = row(None, self._sheet, None, gap=0)
        centred.setStretch(1, 1000)
        centred.setContentsMargins(0, 0, GAP, 0)
        content = holding(centred)
        content.setObjectName("scrolled")
        self.setWidget(content)
        self._fit()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() in (QEvent.Type.FontChange, QEvent.Type.StyleChange) and self.page:
            self._fit()
        super().changeEvent(event)

    def _fit(self) -> None:
        line = self.fontMetrics().height()
        self._sheet.setMaximumWidth(_WIDEST_LINES * line)
        for fan in self._sheet.findChildren(HandFan):
            height = min(_HAND_LINES * line, _TALLEST_HAND)
            fan.setFixedHeight(height)
            fan.setMaximumWidth(_HAND_WIDTH * height)


def _widgets_for(blocks: Iterable[Block]) -> Iterator[QWidget]:
    """The points of a list keep together."""
    for is_list, run in groupby(blocks, lambda it: getattr(it, "style", None) is Style.BULLET):
        widgets = map(_widget_for, run)
        yield from [holding(column(*widgets, gap=GAP // 2))] if is_list else widgets


def _widget_for(block: Block) -> QWidget:
    if isinstance(block, Prose):
        return _prose(block)
    return _table(block) if isinstance(block, CallTable) else _worked(block)


def _prose(prose: Prose) -> QWidget:
    text = Text(prose.text, "heading" if prose.style is Style.HEADING else "body")
    if prose.style is Style.HEADING:
        text.setContentsMargins(0, GAP, 0, 0)
    if prose.style is not Style.BULLET:
        return text
    bullet = Text("  •", wrap=False)
    bullet.setAlignment(Qt.AlignmentFlag.AlignTop)
    line = row(bullet, text)
    line.setStretch(1, 1)
    return holding(line)


def _table(table: CallTable) -> QWidget:
    grid = QGridLayout()
    grid.setHorizontalSpacing(MARGIN)
    grid.setVerticalSpacing(GAP)
    grid.setColumnStretch(1, 1)
    for place, line in enumerate(table.rows):
        symbols = [call.symbol for call in line.calls]
        pairs = (" ".join(symbols[at : at + 2]) for at in range(0, len(symbols), 2))
        calls = Text("\n".join(pairs), "heading", wrap=False)
        calls.setAlignment(Qt.AlignmentFlag.AlignTop)
        is_named = bool(line.name) and line.name not in symbols
        words = [Text(line.name, "caption")] * is_named + [Text(line.shows)] * bool(line.shows)
        grid.addWidget(calls, place, 0)
        grid.addLayout(column(*words, gap=0), place, 1)
    panel = Panel(table.caption)
    panel.body.addLayout(grid)
    return panel


def _worked(worked: WorkedHand) -> QWidget:
    fan = HandFan()
    fan.set_hand(worked.hand)
    if worked.mistake is None:
        panel, verdict = Panel(worked.situation), f"✓ {_told(worked.call)}"
    else:
        panel = Panel(f"The usual mistake · {worked.situation}")
        verdict = f"✗ Not {worked.mistake.symbol}   ✓ {_told(worked.call)}"
        set_tone(panel, "note")
    panel.body.addLayout(column(fan, Text(verdict, "heading"), Text(worked.reasoning), gap=6))
    return panel


def _told(call: Call) -> str:
    return {PASS: "Pass", DOUBLE: "Double", REDOUBLE: "Redouble"}.get(call, f"Bid {call.symbol}")
