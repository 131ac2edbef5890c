"""The furniture of the card table: its cloth and rail, and the players who sit round it."""

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QLinearGradient, QPainter, QPaintEvent, QRadialGradient
from PySide6.QtWidgets import QWidget

from trainer.gui import theme
from trainer.gui.widgets.card_faces import draw_back
from trainer.gui.widgets.layout import Panel
from trainer.gui.widgets.painting import SHADE, KeptPicture, draw_box, draw_text, sized
from trainer.gui.widgets.text import set_tone

RAIL = 7
_CARDS_DRAWN = 7
_SPREAD_DEGREES = 8
_HIGH = 3.7


def draw_cloth(painter: QPainter, box: QRectF) -> None:
    """Baize under a lamp, inside a wooden rail."""
    colours = theme.current()
    wood = QLinearGradient(box.topLeft(), box.bottomLeft())
    wood.setColorAt(0, colours.rail.lighter(140))
    wood.setColorAt(1, colours.rail)
    painter.setPen(colours.rail.darker(140))
    painter.setBrush(wood)
    painter.drawRoundedRect(box.adjusted(0.5, 0.5, -0.5, -0.5), 12, 12)
    light = QRadialGradient(box.center(), max(box.width(), box.height()) * 0.72)
    light.setColorAt(0, colours.felt.lighter(122))
    light.setColorAt(0.55, colours.felt)
    light.setColorAt(1, colours.felt_edge)
    painter.setPen(QColor(0, 0, 0, 130))
    painter.setBrush(light)
    painter.drawRoundedRect(box.adjusted(RAIL, RAIL, -RAIL, -RAIL), 9, 9)


def well(title: str = "") -> Panel:
    """A darker patch of the cloth, on which an auction is laid."""
    panel = Panel(title)
    panel.setObjectName("well")
    panel.body.setContentsMargins(6, 6, 6, 6)
    set_tone(panel.title, "felt")
    return panel


class SeatMarker(QWidget):
    """Another player: the backs of their cards, over a plate with their name."""

    def __init__(self, wide: float) -> None:
        """`wide` is in units, each about a line of type."""
        super().__init__()
        self._wide = wide
        self._picture = KeptPicture(self, self._draw)
        self.name, self.is_dealer, self.is_vulnerable = "", False, False

    def seat_player(self, name: str, *, is_dealer: bool, is_vulnerable: bool) -> None:
        if (name, is_dealer, is_vulnerable) != (self.name, self.is_dealer, self.is_vulnerable):
            self.name, self.is_dealer, self.is_vulnerable = name, is_dealer, is_vulnerable
            self.setAccessibleName(name + ", dealer" * is_dealer + ", vulnerable" * is_vulnerable)
            self.update()

    def set_unit(self, pixels: float) -> None:
        self.setFixedSize(round(pixels * self._wide), round(pixels * _HIGH))

    def paintEvent(self, event: QPaintEvent) -> None:
        self._picture.paint((self.name, self.is_dealer, self.is_vulnerable))

    def _draw(self, painter: QPainter) -> None:
        colours, line = theme.current(), self.height() / _HIGH
        reach = min(1.7, self._wide / _HIGH)
        for place in range(-(_CARDS_DRAWN // 2), _CARDS_DRAWN // 2 + 1):
            painter.save()
            painter.translate(self.width() / 2 + place * line * 0.36 * (reach - 1), line * 3)
            painter.rotate(place * _SPREAD_DEGREES)
            draw_back(painter, QRectF(-line * 0.75, -line * 2.8, line * 1.5, line * 2.3))
            painter.restore()
        if not self.name:
            return
        plate = QRectF(1, self.height() - line * 1.35 - 1, self.width() - 2, line * 1.35)
        fill = colours.vulnerable if self.is_vulnerable else colours.sidebar
        draw_box(painter, plate, fill, QColor(255, 255, 255, 70), radius=plate.height() / 2)
        font = sized(self.font(), line * 0.74, bold=True)
        draw_text(painter, plate.adjusted(5, 0, -5, 0), self.name, font, colours.on_dark)
        if self.is_dealer:
            button = QRectF(0, 0, line * 1.15, line * 1.15)
            button.moveBottomRight(plate.topRight() + QPointF(0, 2))
            draw_box(painter, button, colours.card, SHADE, radius=line * 0.575)
            draw_text(painter, button, "D", font, colours.on_paper.text)
