"""A hand drawn as playing cards."""

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from trainer.bridge import Hand, Strain
from trainer.gui.widgets.card_faces import draw_back, draw_face
from trainer.gui.widgets.diagram import spoken_hand
from trainer.gui.widgets.painting import KeptPicture

# In widths of a card.
HEIGHT = 1.45
OVERLAP_STEP = 0.5
SUIT_STEP = 0.14
SQUATTEST = 0.8
ARC_DROP = 0.1
"""How far the outer cards hang below the middle one, where there is the height for a curve."""
ARC_DEGREES = 3.6


def suits_as_held(hand: Hand) -> list[Strain]:
    """Black and red in turn, as far as the hand's voids allow."""
    black = [suit for suit in (Strain.SPADES, Strain.CLUBS) if hand.ranks(suit)]
    red = [suit for suit in (Strain.HEARTS, Strain.DIAMONDS) if hand.ranks(suit)]
    first, second = (red, black) if len(red) > len(black) else (black, red)
    return [*first[:1], *second[:1], *first[1:], *second[1:]]


class HandFan(QWidget):
    """Thirteen overlapping cards; their backs when there is no hand to show."""

    def __init__(self) -> None:
        super().__init__()
        self.hand: Hand | None = None
        self._picture = KeptPicture(self, self._draw)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setAccessibleName(spoken_hand(None))

    def set_hand(self, hand: Hand | None) -> None:
        if hand != self.hand:
            self.hand = hand
            self.setAccessibleName(spoken_hand(hand))
            self.update()

    def sizeHint(self) -> QSize:
        return QSize(640, 140)

    def minimumSizeHint(self) -> QSize:
        return QSize(320, min(100, self.fontMetrics().height() * 9 // 2))

    def paintEvent(self, event: QPaintEvent) -> None:
        self._picture.paint(self.hand)

    def _draw(self, painter: QPainter) -> None:
        cards: list[tuple[Strain, str] | None] = [None] * 13
        if hand := self.hand:
            cards = [(suit, rank) for suit in suits_as_held(hand) for rank in hand.ranks(suit)]
        suits = list(dict.fromkeys(card and card[0] for card in cards))
        room = QRectF(self.rect()).adjusted(10, 1, -10, -4)
        width = room.width() / (1 + 12 * OVERLAP_STEP + 3 * SUIT_STEP)
        width = min(width, room.height() / SQUATTEST)  # with less height, cards get squarer first
        arc = float(room.height() >= width * 1.35)
        drop = arc * width * ARC_DROP
        height = min(width * HEIGHT, room.height() - drop * 1.3)
        span = 12 * OVERLAP_STEP + (len(suits) - 1) * SUIT_STEP
        box = QRectF(-width / 2, -height / 2, width, height)
        for place, card in enumerate(cards):
            steps = place * OVERLAP_STEP + suits.index(card and card[0]) * SUIT_STEP - span / 2
            outward = steps / span * 2
            painter.save()
            painter.translate(
                room.center().x() + steps * width, room.center().y() + drop * (outward**2 - 0.6)
            )
            painter.rotate(arc * outward * ARC_DEGREES)
            if card is None:
                draw_back(painter, box)
            else:
                showing = width * (1 if place == 12 else OVERLAP_STEP)
                draw_face(painter, box, *card, self.font(), showing)
            painter.restore()
