"""What the drawn widgets share: suit symbols as outlines, and text that fits its box."""

from collections.abc import Callable
from functools import cache

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontMetricsF,
    QPainter,
    QPainterPath,
    QPen,
    QPixmap,
    QPixmapCache,
    QTransform,
)
from PySide6.QtWidgets import QWidget

from trainer.bridge import Call, Strain
from trainer.gui import theme

CENTRED = Qt.AlignmentFlag.AlignCenter
LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
SHADOW = QColor(0, 0, 0, 70)
SHADE = QColor(0, 0, 0, 60)
"""Darkens the felt or the wood, to set a part of it off."""
_ROOM_FOR_A_SHADOW = QSize(0, 2)
_UNCLIPPED = Qt.TextFlag.TextDontClip.value

# The right half of each symbol, in a box of 100 by 100 whose middle is x = 0: the top, and then
# cubic curves down to the bottom. Outlines look the same whatever fonts the computer has.
_STEM = ((4, 84, 9, 94, 19, 100), (10, 100, 5, 100, 0, 100))
_HALVES: dict[Strain, tuple[int, tuple[tuple[int, ...], ...]]] = {
    Strain.SPADES: (0, ((12, 22, 46, 38, 46, 61), (46, 84, 14, 88, 4, 68), *_STEM)),
    Strain.HEARTS: (24, ((8, -6, 48, -4, 48, 29), (48, 55, 14, 74, 0, 100))),
    Strain.DIAMONDS: (0, ((11, 19, 25, 35, 41, 50), (25, 65, 11, 81, 0, 100))),
    Strain.CLUBS: (
        0,
        (
            (22, 0, 29, 26, 13, 41),
            (30, 31, 49, 41, 49, 59),
            (49, 83, 15, 89, 4, 65),
            *_STEM,
        ),
    ),
}


@cache
def _outline(suit: Strain) -> QPainterPath:
    top, curves = _HALVES[suit]
    path = QPainterPath(QPointF(0, top))
    for curve in curves:
        path.cubicTo(*(QPointF(curve[n], curve[n + 1]) for n in (0, 2, 4)))
    path.connectPath(QTransform.fromScale(-1, 1).map(path).toReversed())
    return path


def start_painting(widget: QWidget) -> QPainter:
    """A smooth painter, to be used in a ``with`` statement."""
    painter = QPainter(widget)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    return painter


class KeptPicture:
    """A widget's drawing, which is done again only when its subject, size or theme changes."""

    def __init__(self, widget: QWidget, draw: Callable[[QPainter], None]) -> None:
        self._widget, self._draw = widget, draw
        self._key: object = None
        self._pixmap = QPixmap()

    def paint(self, subject: object = None) -> None:
        """Call it from `paintEvent`."""
        widget, ratio = self._widget, self._widget.devicePixelRatioF()
        key = (subject, widget.size(), ratio, widget.font(), theme.current())
        if key != self._key:
            self._key, self._pixmap = key, _drawn(widget.size(), ratio, self._draw)
        with QPainter(widget) as painter:
            painter.drawPixmap(0, 0, self._pixmap)


def stamp(
    painter: QPainter,
    box: QRectF,
    subject: tuple[object, ...],
    draw: Callable[[QPainter, QRectF], None],
) -> None:
    """Draw something small that comes again and again. `subject` is all that it depends on."""
    place, ratio, colours = box.toRect(), painter.device().devicePixelRatioF(), theme.current()
    key = f"{subject} {place.width()} {place.height()} {ratio} {id(colours)}"
    pixmap = QPixmap()
    if not QPixmapCache.find(key, pixmap):
        whole = QRectF(0, 0, place.width(), place.height())
        pixmap = _drawn(place.size() + _ROOM_FOR_A_SHADOW, ratio, lambda on: draw(on, whole))
        QPixmapCache.insert(key, pixmap)
    painter.drawPixmap(place.topLeft(), pixmap)


def _drawn(size: QSize, ratio: float, draw: Callable[[QPainter], None]) -> QPixmap:
    pixmap = QPixmap(size * ratio)
    pixmap.setDevicePixelRatio(ratio)
    pixmap.fill(Qt.GlobalColor.transparent)
    if not pixmap.isNull():
        with QPainter(pixmap) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            draw(painter)
    return pixmap


def sized(font: QFont, pixels: float, *, bold: bool = False) -> QFont:
    made = QFont(font)
    made.setPixelSize(max(6, round(pixels)))
    made.setBold(bold)
    return made


def draw_suit(painter: QPainter, suit: Strain, centre: QPointF, size: float, ink: QColor) -> None:
    painter.save()
    painter.translate(centre.x(), centre.y() - size / 2)
    painter.scale(size / 100, size / 100)
    painter.fillPath(_outline(suit), ink)
    painter.restore()


def draw_box(
    painter: QPainter,
    box: QRectF,
    fill: QColor | None,
    edge: QColor | None = None,
    *,
    radius: float = 6,
    thickness: float = 1,
) -> None:
    painter.setPen(Qt.PenStyle.NoPen if edge is None else QPen(edge, thickness))
    painter.setBrush(Qt.BrushStyle.NoBrush if fill is None else fill)
    inset = 0 if edge is None else thickness / 2
    painter.drawRoundedRect(box.adjusted(inset, inset, -inset, -inset), radius, radius)


def draw_text(
    painter: QPainter,
    box: QRectF,
    text: str,
    font: QFont,
    ink: QColor,
    alignment: Qt.AlignmentFlag = CENTRED,
) -> None:
    """One line, in smaller type if it would not otherwise fit."""
    width = QFontMetricsF(font).horizontalAdvance(text)
    painter.setFont(font)
    if width > box.width():
        pixels = int(painter.fontInfo().pixelSize() * box.width() / width)
        painter.setFont(sized(font, pixels, bold=font.bold()))
    painter.setPen(ink)
    painter.drawText(box, int(alignment) | _UNCLIPPED, text)


def draw_call(
    painter: QPainter,
    box: QRectF,
    call: Call,
    font: QFont,
    ink: QColor | None = None,
    colours: theme.Theme | None = None,
) -> None:
    """A call in the middle of the box, in the theme's colours unless an ink is given."""
    colours = colours or theme.current()
    if call.suit is None:
        draw_text(painter, box.adjusted(3, 0, -3, 0), call.symbol, font, ink or colours.text)
        return
    metrics = QFontMetricsF(font)
    digit, size = metrics.horizontalAdvance("7"), metrics.capHeight() * 1.18
    left = box.center().x() - (digit + size * 1.08) / 2
    place = QRectF(left, box.top(), digit, box.height())
    draw_text(painter, place, str(call.level), font, ink or colours.text)
    centre = QPointF(left + digit + size * 0.58, box.center().y())
    draw_suit(painter, call.suit, centre, size, ink or colours.suit(call.suit))


def spoken(call: Call) -> str:
    """A call as a screen reader should say it."""
    if call.strain is None:
        return call.verb
    return f"{call.level} {call.strain.word.removesuffix('s' if call.level == 1 else '')}"
