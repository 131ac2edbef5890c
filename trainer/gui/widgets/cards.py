"""A hand drawn as playing cards."""

from PySide6.QtCore import QPointF, QRectF, QSize
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from trainer.bridge import SUITS_DOWN, Hand, Strain
from trainer.gui import theme
from trainer.gui.widgets.diagram import spoken_hand
from trainer.gui.widgets.painting import draw_box, draw_suit, draw_text, sized, start_painting

# In widths of a card.
HEIGHT = 1.4
OVERLAP_STEP = 0.47
SUIT_STEP = 0.2


class HandFan(QWidget):
    """Thirteen overlapping cards, spades first; their backs when there is no hand to show."""

    def __init__(self) -> None:
        super().__init__()
        self.hand: Hand | None = None
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.set_hand(None)

    def set_hand(self, hand: Hand | None) -> None:
        self.hand = hand
        self.setAccessibleName(spoken_hand(hand))
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(640, 140)

    def minimumSizeHint(self) -> QSize:
        return QSize(320, min(120, self.fontMetrics().height() * 9 // 2))

    def paintEvent(self, event: QPaintEvent) -> None:
        cards: list[tuple[Strain, str] | None] = [None] * 13
        if self.hand is not None:
            cards = [(suit, rank) for suit in SUITS_DOWN for rank in self.hand.ranks(suit)]
        suits = list(dict.fromkeys(card and card[0] for card in cards))
        room = QRectF(self.rect()).adjusted(3, 1, -3, -4)
        width = room.width() / (1 + 12 * OVERLAP_STEP + 3 * SUIT_STEP)
        width = min(width, room.height())  # with less height, cards get squarer first
        height = min(width * HEIGHT, room.height())
        span = width * (1 + 12 * OVERLAP_STEP + (len(suits) - 1) * SUIT_STEP)
        with start_painting(self) as painter:
            for place, card in enumerate(cards):
                steps = place * OVERLAP_STEP + suits.index(card and card[0]) * SUIT_STEP
                left = room.center().x() - span / 2 + steps * width
                box = QRectF(round(left), round(room.center().y() - height / 2), width, height)
                self._draw_card(painter, box, card, is_last=place == 12)

    def _draw_card(
        self, painter: QPainter, box: QRectF, card: tuple[Strain, str] | None, is_last: bool
    ) -> None:
        paper, width = theme.current().on_paper, box.width()
        for spread in (3, 1.5):
            shadow = box.adjusted(-spread, 0, spread / 2, spread)
            draw_box(painter, shadow, QColor(0, 0, 0, 26), radius=width * 0.1)
        draw_box(painter, box, paper.surface, paper.disabled, radius=width * 0.08)
        if card is None:
            inset = width * 0.06
            back = box.adjusted(inset, inset, -inset, -inset)
            draw_box(painter, back, paper.also, radius=width * 0.05)
            return
        suit, rank = card
        ink, font = paper.suit(suit), sized(self.font(), width * 0.33, bold=True)
        index = QRectF(box.left() + width * 0.03, box.top(), width * 0.42, width * 0.5)
        if rank == "T":
            font.setStretch(80)
        draw_text(painter, index, rank.replace("T", "10"), font, ink)
        draw_suit(
            painter, suit, QPointF(index.center().x(), box.top() + width * 0.64), width * 0.29, ink
        )
        if is_last and box.height() > width * 1.2:
            corner = box.bottomRight() - QPointF(width * 0.34, width * 0.36)
            draw_suit(painter, suit, corner, width * 0.48, ink)
