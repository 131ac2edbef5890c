"""An auction in four columns, West first."""

from collections.abc import Collection, Mapping

from PySide6.QtCore import QEvent, QPointF, QRectF, QSize, Qt, QVariantAnimation, Signal
from PySide6.QtGui import (
    QColor,
    QKeyEvent,
    QMouseEvent,
    QMoveEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
)
from PySide6.QtWidgets import QSizePolicy, QWidget

from trainer.bridge import Auction, Seat, Vulnerability
from trainer.coach.marks import SIGNS, Mark
from trainer.gui import theme
from trainer.gui.widgets.bidding_cards import draw_bidding_card
from trainer.gui.widgets.painting import (
    SHADE,
    draw_box,
    draw_call,
    draw_text,
    sized,
    spoken,
    stamp,
    start_painting,
)

COLUMNS = (Seat.WEST, Seat.NORTH, Seat.EAST, Seat.SOUTH)
NO_CALL = -1
JUDGED = "★"
"""Marks a robot's call that has a reason of its own."""
_LAYING, _BETWEEN_CARDS = 170, 80  # milliseconds
_FROM_SEAT = (QPointF(0, 0.8), QPointF(-1.6, 0), QPointF(0, -1), QPointF(1.6, 0))
"""Where a card comes from, in rows: from the student's seat, and then clockwise."""


class AuctionGrid(QWidget):
    """Signals, each with the index of a call or `NO_CALL`: `clicked`, and `pointed` at every move.

    With the keyboard, the left and right arrows click one call after another.
    """

    pointed = Signal(int)
    clicked = Signal(int)

    def __init__(self, scale: float = 1.0, *, fades: bool = True, on_felt: bool = False) -> None:
        """`scale` enlarges the calls, where there is room. `on_felt` they are bidding cards."""
        super().__init__()
        self._scale, self._fades, self._on_felt = scale, fades, on_felt
        self._motion: QVariantAnimation | None = None
        self._first_laid, self._laid_from = 0, Seat.SOUTH
        self.auction = Auction()
        self._under_pointer = NO_CALL
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Minimum)
        self.setAccessibleName("Auction")
        self.set_auction(Auction())

    def set_auction(
        self,
        auction: Auction,
        vulnerability: Vulnerability = Vulnerability.NONE,
        *,
        marks: Mapping[int, str] | None = None,
        alerts: Collection[int] = (),
        captions: Mapping[Seat, str] | None = None,
        asking: bool = False,
        judged: Collection[int] = (),
    ) -> None:
        """A mark is the value of a `Mark`. `asking` puts a ? after the calls."""
        if self._motion and auction != self.auction:
            self._motion.stop()
        self.auction, self._vulnerability, self.judged = auction, vulnerability, judged
        self.marks, self.alerts, self._captions = marks or {}, alerts, captions or {}
        self._asking = asking and not auction.is_over
        self.selected = NO_CALL
        self.setAccessibleDescription(
            ", ".join(
                f"{auction.seat_of(index).word} {spoken(call)}"
                for index, call in enumerate(auction.calls)
            )
        )
        self.updateGeometry()
        self.update()

    def select(self, index: int) -> None:
        """Ring one call and, if the grid `fades`, fade those after it."""
        self.selected = index
        self.update()

    def lay_down(self, first: int, student: Seat) -> None:
        """Slide in the calls from this one on, each from its player's side of the table."""
        if self._motion is None:
            self._motion = QVariantAnimation(self, startValue=0.0, endValue=1.0)
            self._motion.valueChanged.connect(self._draw_frame)
        self._first_laid, self._laid_from = first, student
        self._motion.stop()
        self._motion.setDuration(_LAYING + _BETWEEN_CARDS * (len(self.auction) - first - 1))
        self._motion.start()

    @property
    def is_moving(self) -> bool:
        return self._motion is not None and self._motion.state() == self._motion.State.Running

    def _draw_frame(self) -> None:
        top = round(self.place_of(self._first_laid).top() - self._row_height - 4)
        self.update(0, top, self.width(), self.sizeHint().height() - top + round(self._row_height))

    def _still_to_go(self, index: int) -> float:
        """From 1 for a card that is in its player's hand, to 0 for one that lies on the table."""
        if self._motion is None or not self.is_moving or index < self._first_laid:
            return 0
        moved = self._motion.currentTime() - (index - self._first_laid) * _BETWEEN_CARDS
        return (1 - min(1, max(0, moved / _LAYING))) ** 2

    def place_of(self, index: int) -> QRectF:
        line, place = divmod(index + COLUMNS.index(self.auction.dealer), 4)
        width, height = self.width() / 4, self._row_height
        top = self._header_height + 4 + line * height
        return QRectF(place * width, top, width, height).adjusted(2, 2, -2, -2)

    @property
    def _pixels(self) -> float:
        normal = self.fontInfo().pixelSize()
        if self._on_felt:  # the cards follow the size of the table
            return min(self.width() / 4 * 0.33, max(normal * self._scale, self.width() / 16))
        return max(normal, min(normal * self._scale, theme.NORMAL_PIXELS * 1.8))

    @property
    def _row_height(self) -> float:
        return self._pixels * 1.2 + 10 * self._scale

    @property
    def _header_height(self) -> float:
        return self.fontMetrics().height() * (1.7 if self._captions else 1) + 8

    def sizeHint(self) -> QSize:
        last = self.place_of(max(0, len(self.auction) - 1 + self._asking))
        return QSize(self.fontMetrics().height() * 14, round(last.bottom()) + 3)

    def minimumSizeHint(self) -> QSize:
        return QSize(self.fontMetrics().height() * 7, self.sizeHint().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        top, stale = max(0, -self.y()), QRectF(event.rect())
        with start_painting(self) as painter:
            if stale.top() < top + self._header_height:
                self._draw_headings(painter, top)  # they stay as a long auction scrolls
            painter.setClipRect(QRectF(self.rect()).adjusted(0, top + self._header_height, 0, 0))
            if self._asking:
                self._draw_question(painter)
            for index in range(len(self.auction)):
                box = self.place_of(index)
                if not stale.intersects(box.adjusted(-3, -3, 3, 3)):
                    continue
                to_go, seat = self._still_to_go(index), self.auction.seat_of(index)
                box.translate(_FROM_SEAT[(seat - self._laid_from) % 4] * self._row_height * to_go)
                opacity = 0.4 if self._fades and NO_CALL < self.selected < index else 1
                painter.setOpacity(opacity * (1 if index in self.marks else 1 - to_go))
                self._draw_call(painter, index, box)
                self._draw_badges(painter, index, box)

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self._on_felt and event.size().width() != event.oldSize().width():
            self.updateGeometry()

    def moveEvent(self, event: QMoveEvent) -> None:
        self.update()

    def _draw_question(self, painter: QPainter) -> None:
        colours, box = theme.current(), self.place_of(len(self.auction))
        fill, ink = (
            (SHADE, colours.highlight) if self._on_felt else (colours.note_tint, colours.text)
        )
        draw_box(painter, box, fill, colours.highlight, thickness=2)
        draw_text(painter, box, "?", sized(self.font(), self._pixels, bold=True), ink)

    def _draw_headings(self, painter: QPainter, top: float) -> None:
        def draw(on: QPainter, _whole: QRectF) -> None:
            for seat in COLUMNS:
                self._draw_heading(on, seat)

        subject = (self._vulnerability, self._captions, self._on_felt, self.font().key())
        stamp(painter, QRectF(0, top, self.width(), self._header_height), subject, draw)

    def _draw_heading(self, painter: QPainter, seat: Seat) -> None:
        colours, width, pixels = theme.current(), self.width() / 4, self.fontInfo().pixelSize()
        box = QRectF(COLUMNS.index(seat) * width + 2, 0, width - 4, self._header_height)
        is_vulnerable = self._vulnerability.covers(seat)
        usual = SHADE if self._on_felt else colours.selection
        draw_box(painter, box, colours.vulnerable if is_vulnerable else usual)
        ink = colours.on_dark if is_vulnerable or self._on_felt else colours.text
        name = box.adjusted(3, 3, -3, -3)
        if self._captions:
            caption = name.adjusted(0, name.height() * 0.54, 0, 0)
            small = sized(self.font(), pixels * 0.75)
            draw_text(painter, caption, self._captions.get(seat, ""), small, ink)
            name.setBottom(caption.top())
        font = sized(self.font(), min(pixels * 0.93, name.width() / 3.4), bold=True)
        draw_text(painter, name, seat.word, font, ink)

    def _draw_call(self, painter: QPainter, index: int, box: QRectF) -> None:
        colours, call, mark = theme.current(), self.auction.calls[index], self.marks.get(index, "")
        is_lit, is_pass = index in (self.selected, self._under_pointer), call.text == "P"
        font = sized(self.font(), self._pixels * (0.85 if is_pass else 1), bold=not is_pass)
        if self._on_felt:
            draw_bidding_card(
                painter, box.adjusted(1, 1, -1, -1), call, font, mark=mark, lit=is_lit
            )
            return
        fill = getattr(colours, f"{mark}_tint") if mark else colours.raised
        edge = colours.accent if is_lit else getattr(colours, mark) if mark else colours.border
        draw_box(painter, box, fill, edge, thickness=2 if is_lit else 1)
        ink = None if call.is_bid else colours.muted if is_pass else colours.wrong
        draw_call(painter, box, call, font, ink)

    def _draw_badges(self, painter: QPainter, index: int, card: QRectF) -> None:
        if not (index in self.marks or index in self.judged or index in self.alerts):
            return
        colours = theme.current().on_paper if self._on_felt else theme.current()
        size = 5 + self._pixels * 0.55

        def draw(left: float, sign: str, fill: QColor, ink: QColor) -> None:
            badge = QRectF(left, card.top() - 3, size, size)
            draw_box(painter, badge, fill, ink if self._on_felt else None, radius=size / 2)
            draw_text(painter, badge, sign, sized(self.font(), size * 0.72, bold=True), ink)

        right = card.right() - size + 2
        if mark := self.marks.get(index):
            draw(right, SIGNS[Mark(mark)], getattr(colours, mark), colours.surface)
        elif index in self.judged:
            draw(right, JUDGED, colours.also, colours.surface)
        if index in self.alerts:
            draw(card.left() - 2, "!", colours.highlight, colours.on_paper.text)

    def _index_at(self, point: QPointF) -> int:
        near = (
            n
            for n in range(len(self.auction))
            if self.place_of(n).adjusted(-2, -2, 2, 2).contains(point)
        )
        return next(near, NO_CALL)

    def _point_at(self, index: int) -> None:
        if index != self._under_pointer:
            self._under_pointer = index
            shape = Qt.CursorShape.ArrowCursor if index < 0 else Qt.CursorShape.PointingHandCursor
            self.setCursor(shape)
            self.update()
        self.pointed.emit(index)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._point_at(self._index_at(event.position()))

    def leaveEvent(self, event: QEvent) -> None:
        self._point_at(NO_CALL)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.clicked.emit(self._index_at(event.position()))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Left, Qt.Key.Key_Right):
            self.step(-1 if event.key() == Qt.Key.Key_Left else 1)
        else:
            event.ignore()

    def step(self, direction: int) -> None:
        """Click the call before or after the selected one; past either end, click none."""
        index = (self.selected + 1 + direction) % (len(self.auction) + 1) - 1
        self.clicked.emit(index)
