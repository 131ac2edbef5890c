"""The panel of what each seat has shown."""

from collections.abc import Mapping, Sequence
from itertools import chain

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QGridLayout, QSizePolicy, QWidget

from trainer.bidding import Range
from trainer.bridge import SUITS_DOWN, Seat
from trainer.coach.shown import SeatReport, TableReport
from trainer.gui import theme
from trainer.gui.settings import Settings
from trainer.gui.widgets.actions import tick_box
from trainer.gui.widgets.layout import Flow, Panel, column, holding
from trainer.gui.widgets.painting import (
    LEFT,
    draw_box,
    draw_suit,
    draw_text,
    sized,
    start_painting,
)
from trainer.gui.widgets.ranges import draw_range, span
from trainer.gui.widgets.text import Text
from trainer.support.words import capitalised

OWN_CARDS, DETAIL = "shown from my cards", "shown in detail"
AT_ODDS = "No deal fits all these calls, so each hand is taken by itself."
_COLUMNS = ("hcp", "S", "H", "D", "C")
_SCALES = {"hcp": 27, **dict.fromkeys("SHDC", 9)}
"""Where each bar ends. Hands beyond are so rare that the figures are enough."""
LEGEND = (
    "The large figures and the solid bar cover nine in ten of the deals that fit the auction.\n"
    "The small figures and the pale bar cover them all, freaks included."
)


def facts(report: SeatReport) -> str:
    """What is known of a hand beyond points and lengths, as a relay auction finds it out."""
    lines = []
    if report.restarted:
        lines.append("The last call contradicts the earlier ones, so this starts again from it.")
    if len(report.shapes) == 1:
        lines.append(f"Shape: exactly {report.shapes[0][0]}")
    elif report.shapes:
        shares = (f"{shape} ({share:.0%})" for shape, share in report.shapes)
        lines.append(f"Shape: {', '.join(shares)}")
    if report.has_acted:
        measures = {key: each for key, each in report.ranges.items() if key not in _COLUMNS}
        lines.append("; ".join(_measure(each.label or key, each) for key, each in measures.items()))
    if report.top_honours:
        counts = (f"{suit.symbol}\u202f{span(each)}" for suit, each in report.top_honours.items())
        lines.append(f"Of A, K and Q: {'  '.join(counts)}")
    honours = {"Holds": report.held, "Lacks": report.lacking}
    lines.append(" ".join(f"{verb} {cards}." for verb, cards in honours.items() if cards))
    return "\n".join(capitalised(line) for line in lines if line)


def _measure(name: str, shown: Range) -> str:
    likely = f" (likely {span(shown.likely)})" if shown.likely != shown.bounds else ""
    return f"{name}: {span(shown.bounds)}{likely}"


def likely(report: SeatReport) -> str:
    """The points that the hand is likely to have, where that says more than its headline."""
    points = report.ranges.get("hcp")
    if points is None or points.likely == points.bounds:
        return ""
    return f"likely {span(points.likely)} HCP"


def either_or(report: SeatReport) -> str:
    return "\n".join(
        f"• {'or' if n else 'Either'} {it}" for n, it in enumerate(report.alternatives)
    )


class _Columns(QWidget):
    """A name, then points and the four suits."""

    def __init__(self) -> None:
        super().__init__()
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)

    def cell(self, place: int) -> QRectF:
        """Place 0 is the name's."""
        edges = (0, 0.19, 0.44, 0.58, 0.72, 0.86, 1)
        left, right = (edge * self.width() for edge in edges[place : place + 2])
        return QRectF(left, 0, right - left, self.height())


class _Headings(_Columns):
    def sizeHint(self) -> QSize:
        return QSize(0, self.fontMetrics().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, pixels = theme.current(), self.fontInfo().pixelSize()
        with start_painting(self) as painter:
            font = sized(self.font(), pixels * 0.87, bold=True)
            draw_text(painter, self.cell(1), "HCP", font, colours.muted)
            for place, suit in enumerate(SUITS_DOWN, 2):
                draw_suit(
                    painter, suit, self.cell(place).center(), pixels * 0.9, colours.suit(suit)
                )


class SeatRow(_Columns):
    def __init__(self) -> None:
        super().__init__()
        self.setToolTip(LEGEND)
        self.set_report(SeatReport(Seat.NORTH, {}), "")

    def set_report(self, report: SeatReport, caption: str) -> None:
        self.report, self._caption = report, caption
        said = (f"{span(each.bounds)} {each.label}" for each in report.ranges.values())
        self.setAccessibleName(f"{report.seat.word}: {', '.join(said) or 'nothing yet'}")
        self.updateGeometry()
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(0, round(self.fontMetrics().height() * (2.5 if self.report.ranges else 1.3)))

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, pixels = theme.current(), self.fontInfo().pixelSize()
        line, name = self.fontMetrics().height(), self.cell(0).adjusted(0, 0, -4, 0)
        name.setHeight(line * 1.3)
        small = sized(self.font(), pixels * 0.8)
        with start_painting(self) as painter:
            painter.setPen(colours.border)
            painter.drawLine(QPointF(0, 0.5), QPointF(self.width(), 0.5))
            font = sized(self.font(), min(pixels * 0.93, name.width() / 3.4), bold=True)
            draw_text(painter, name, self.report.seat.word, font, colours.text, LEFT)
            if not self.report.ranges:
                rest = QRectF(self.cell(1).left(), 0, self.width() * 0.8, name.height())
                draw_text(painter, rest, "Nothing yet", small, colours.muted)
                return
            draw_text(painter, name.translated(0, line), self._caption, small, colours.muted, LEFT)
            for place, key in enumerate(_COLUMNS, 1):
                self._draw_cell(painter, self.cell(place).adjusted(1, 3, -1, 0), key)

    def _draw_cell(self, painter: QPainter, box: QRectF, key: str) -> None:
        colours, pixels = theme.current(), self.fontInfo().pixelSize()
        shown: Range = self.report.ranges[key]
        is_new, unit = key in self.report.changed, box.height() / 10
        if is_new:
            draw_box(painter, box, colours.note_tint, radius=5)
        left, width = box.left() + 3, box.width() - 6
        figures = QRectF(left, box.top(), width, unit * 4.6)
        font = sized(self.font(), pixels * 0.95, bold=is_new)
        draw_text(painter, figures, span(shown.likely), font, colours.text)
        track = QRectF(left, figures.bottom(), width, unit * 1.5)
        draw_range(painter, track, shown.bounds, shown.likely, _SCALES[key], colours.accent)
        if shown.likely != shown.bounds:
            under = QRectF(left, track.bottom(), width, unit * 3.9)
            words = span(shown.bounds)
            draw_text(painter, under, words, sized(self.font(), pixels * 0.78), colours.muted)


class ShownPanel(Panel):
    """A line for each seat, as a player would put it. The figures are one click away."""

    def __init__(self, settings: Settings) -> None:
        super().__init__("Shown so far")
        self.report: TableReport | None = None
        self.headlines = [Text() for _ in Seat]
        self.rows = [SeatRow() for _ in Seat]
        self.together = Text()
        self.facts = [Text(role="detail") for _ in Seat]
        self.alternatives = [Text(role="detail") for _ in Seat]
        self.own_cards = tick_box("Use my cards", settings, OWN_CARDS)
        self.own_cards.setToolTip("Work out the other three hands from the cards that you can see")
        self.in_detail = tick_box("Figures", settings, DETAIL)
        self.in_detail.setToolTip("The range of points and of each suit, freaks included")
        self._seats = [Text(role="caption", wrap=False) for _ in Seat]
        self._likely = [Text(role="small") for _ in Seat]
        self._names = [Text(role="caption") for _ in Seat]
        self._detail = holding(
            column(
                _Headings(),
                *chain(*zip(self.rows, self.facts, strict=True)),
                *chain(*zip(self._names, self.alternatives, strict=True)),
                gap=2,
            )
        )
        self.body.addLayout(self._lines())
        self._choices = holding(Flow(self.in_detail, self.own_cards))
        self._has_figures = True
        self._lines_shown: tuple[Sequence[SeatReport], Mapping[Seat, str]] = (), {}
        for part in (self.together, self._choices, self._detail):
            self.body.addWidget(part)
        self.body.setSpacing(4)
        self._show_detail()
        self.in_detail.toggled.connect(self._show_detail)

    def offer_figures(self, is_offered: bool) -> None:
        self._has_figures = is_offered
        self._choices.setVisible(is_offered)
        self._show_detail()

    def _show_detail(self) -> None:
        """It is filled in only while it is open."""
        is_open = self._has_figures and self.in_detail.isChecked()
        reports, captions = self._lines_shown
        for place, each in enumerate(reports if is_open else ()):
            self.rows[place].set_report(each, captions.get(each.seat, ""))
            self.facts[place].show_text(facts(each))
            self.alternatives[place].show_text(words := either_or(each))
            self._names[place].show_text(words and each.seat.word)
        self._detail.setVisible(is_open)

    def _lines(self) -> QGridLayout:
        grid = QGridLayout()
        grid.setColumnStretch(1, 1)
        grid.setVerticalSpacing(3)
        for place, seat in enumerate(self._seats):
            seat.setContentsMargins(0, 2, 0, 0)
            grid.addWidget(seat, place, 0, Qt.AlignmentFlag.AlignTop)
            grid.addLayout(column(self.headlines[place], self._likely[place], gap=0), place, 1)
        return grid

    def clear(self, student: Seat, message: str = "") -> None:
        seats = tuple(SeatReport(student.after(turns), {}) for turns in (2, 0, 1, 3))
        self.show_report(TableReport(seats), {})
        for headline in self.headlines:  # it is not known yet, which is not to say nothing
            headline.set_text("…")
        self.together.show_text(message)
        self.report = None

    def show_report(
        self, report: TableReport, captions: Mapping[Seat, str], title: str = "Shown so far"
    ) -> None:
        self.report = report
        self.title.set_text(title)
        for place, each in enumerate(report.seats):
            caption = captions.get(each.seat, "")
            is_named = list(captions.values()).count(caption) == 1
            self._seats[place].set_text(capitalised(caption) if is_named else each.seat.word)
            self._show_line(place, each, is_own=caption == "you")
        self._lines_shown = report.seats, captions
        self._show_detail()
        totals = {"Shown together": report.together, "With your hand": report.with_hand}
        lines = [f"{key}: {it}" for key, it in totals.items() if it]
        self.together.show_text("\n".join(lines + [AT_ODDS] * report.is_at_odds))

    def _show_line(self, place: int, report: SeatReport, *, is_own: bool) -> None:
        guess = likely(report) if self._has_figures and not is_own else ""
        if report.headline:
            self.headlines[place].set_text(capitalised(report.headline))
        else:
            self.headlines[place].set_text("; ".join(filter(None, ("Nothing yet", guess))))
        self._likely[place].show_text(guess if report.headline else "")
