"""An auction in four columns, West first."""

from collections.abc import Collection, Mapping

from PySide6.QtCore import QEvent, QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QMoveEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from trainer.bridge import Auction, Seat, Vulnerability
from trainer.coach.marks import SIGNS, Mark
from trainer.gui import theme
from trainer.gui.widgets.painting import (
    draw_box,
    draw_call,
    draw_text,
    sized,
    spoken,
    start_painting,
)

COLUMNS = (Seat.WEST, Seat.NORTH, Seat.EAST, Seat.SOUTH)
NO_CALL = -1


class AuctionGrid(QWidget):
    """Signals, each with the index of a call or `NO_CALL`: `pointed` and `clicked`.

    With the keyboard, the left and right arrows click one call after another.
    """

    pointed = Signal(int)
    clicked = Signal(int)

    def __init__(self, scale: float = 1.0, *, fades: bool = True) -> None:
        """`scale` enlarges the calls, where there is the width for it."""
        super().__init__()
        self._scale, self._fades = scale, fades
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
    ) -> None:
        """A mark is the value of a `Mark`. `asking` puts a ? after the calls."""
        self.auction, self._vulnerability = auction, vulnerability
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

    def place_of(self, index: int) -> QRectF:
        line, place = divmod(index + COLUMNS.index(self.auction.dealer), 4)
        width, height = self.width() / 4, self._row_height
        top = self._header_height + 4 + line * height
        return QRectF(place * width, top, width, height).adjusted(2, 2, -2, -2)

    @property
    def _pixels(self) -> float:
        normal = self.fontInfo().pixelSize()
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
        colours = theme.current()
        with start_painting(self) as painter:
            if self._asking:
                box = self.place_of(len(self.auction))
                draw_box(painter, box, colours.note_tint, colours.highlight, thickness=2)
                draw_text(
                    painter, box, "?", sized(self.font(), self._pixels, bold=True), colours.text
                )
            for index in range(len(self.auction)):
                painter.setOpacity(0.4 if self._fades and NO_CALL < self.selected < index else 1)
                self._draw_call(painter, index)
            painter.setOpacity(1)
            painter.translate(0, max(0, -self.y()))  # the headings stay as a long auction scrolls
            painter.fillRect(QRectF(0, 0, self.width(), self._header_height + 2), colours.surface)
            for seat in COLUMNS:
                self._draw_heading(painter, seat)

    def moveEvent(self, event: QMoveEvent) -> None:
        self.update()

    def _draw_heading(self, painter: QPainter, seat: Seat) -> None:
        colours, width, pixels = theme.current(), self.width() / 4, self.fontInfo().pixelSize()
        box = QRectF(COLUMNS.index(seat) * width + 2, 0, width - 4, self._header_height)
        is_vulnerable = self._vulnerability.covers(seat)
        draw_box(painter, box, colours.vulnerable if is_vulnerable else colours.selection)
        ink = colours.on_dark if is_vulnerable else colours.text
        name = box.adjusted(3, 3, -3, -3)
        if self._captions:
            caption = name.adjusted(0, name.height() * 0.54, 0, 0)
            small = sized(self.font(), pixels * 0.75)
            draw_text(painter, caption, self._captions.get(seat, ""), small, ink)
            name.setBottom(caption.top())
        font = sized(self.font(), min(pixels * 0.93, name.width() / 3.4), bold=True)
        draw_text(painter, name, seat.word, font, ink)

    def _draw_call(self, painter: QPainter, index: int) -> None:
        colours, call, box = theme.current(), self.auction.calls[index], self.place_of(index)
        mark = self.marks.get(index)
        fill = getattr(colours, f"{mark}_tint") if mark else colours.raised
        if index in (self.selected, self._under_pointer):
            draw_box(painter, box, fill, colours.accent, thickness=2)
        else:
            draw_box(painter, box, fill, getattr(colours, mark) if mark else colours.border)
        is_pass = call.text == "P"
        font = sized(self.font(), self._pixels * (0.85 if is_pass else 1), bold=not is_pass)
        ink = None if call.is_bid else colours.muted if is_pass else colours.wrong
        draw_call(painter, box, call, font, ink)
        size = 8 + self._pixels * 0.36
        badge = QRectF(box.right() - size + 2, box.top() - 2, size, size)
        small = sized(self.font(), size * 0.76, bold=True)
        if mark:
            draw_box(painter, badge, getattr(colours, mark), radius=size / 2)
            draw_text(painter, badge, SIGNS[Mark(mark)], small, colours.surface)
        if index in self.alerts:
            badge.moveLeft(box.left() - 2)
            draw_box(painter, badge, colours.highlight, radius=size / 2)
            draw_text(painter, badge, "!", small, colours.on_paper.text)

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
