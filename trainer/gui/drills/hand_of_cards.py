"""A hand whose cards can be picked up one at a time, with the mouse or the keys."""

from PySide6.QtCore import QRectF, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from trainer.bridge import SUITS_DOWN, Seat
from trainer.bridge.cards import card_words
from trainer.drills.cards import Card, Layout
from trainer.gui import theme
from trainer.gui.widgets.diagram import spoken_hand
from trainer.gui.widgets.painting import LEFT, draw_box, draw_suit, draw_text, sized, start_painting

_ROW_LINES = 1.5
_EDGE = 6
_SEATS = {seat.letter: seat for seat in Seat}
_STEPS = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1}
_SUIT_STEPS = {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1}


class HandOfCards(QWidget):
    """`pressed` carries the card under the mouse, or None; `sent` a card and where it is to go."""

    pressed = Signal(object)
    sent = Signal(int, object)

    def __init__(self, seat: Seat) -> None:
        super().__init__()
        self.seat = seat
        self._cards: list[Card] = []
        self._title = ""
        self._lifted: Card | None = None
        self._cursor = 0
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)

    def show_cards(self, layout: Layout, lifted: Card | None) -> None:
        self._cards, self._lifted, hand = layout.cards(self.seat), lifted, layout.hand(self.seat)
        count = f" · {len(self._cards)} cards" * (len(self._cards) != 13)
        self._title = f"{self.seat.word} · {hand.hcp} HCP{count}"
        self.setAccessibleName(f"{self._title}. {spoken_hand(hand)}")
        self._point_at(self._cards.index(lifted) if lifted in self._cards else self._cursor)

    def _point_at(self, place: int) -> None:
        self._cursor = max(0, min(place, len(self._cards) - 1))
        self.setAccessibleDescription(card_words(self._cards[self._cursor]) if self._cards else "")
        self.update()

    @property
    def _row(self) -> float:
        return self.fontMetrics().height() * _ROW_LINES

    def sizeHint(self) -> QSize:
        return QSize(round(self._row * 7), round(self._row * 5) + _EDGE)

    def minimumSizeHint(self) -> QSize:
        return QSize(round(self._row * 4), self.sizeHint().height())

    def place_of(self, card: Card) -> QRectF:
        suit, row = [each for each in self._cards if each // 13 == card // 13], self._row
        width = min(row, (self.width() - row - 2 * _EDGE) / len(suit))
        return QRectF(_EDGE + row + suit.index(card) * width, (4 - card // 13) * row, width, row)

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, pixels, row = theme.current(), self.fontInfo().pixelSize(), self._row
        with start_painting(self) as painter:
            edge = colours.accent if self.hasFocus() else colours.border
            draw_box(painter, QRectF(self.rect()), colours.surface, edge)
            ink = colours.muted if len(self._cards) == 13 else colours.wrong
            line = QRectF(2 * _EDGE, 0, self.width() - 3 * _EDGE, row)
            draw_text(painter, line, self._title, sized(self.font(), pixels, bold=True), ink, LEFT)
            for place, suit in enumerate(SUITS_DOWN, 1):
                centre = QRectF(_EDGE, place * row, row, row).center()
                draw_suit(painter, suit, centre, pixels, colours.suit(suit))
            for place, card in enumerate(self._cards):
                box, is_lifted = self.place_of(card).adjusted(1, 1, -1, -1), card == self._lifted
                if self.hasFocus() and place == self._cursor and not is_lifted:
                    draw_box(painter, box, colours.selection, colours.accent, radius=4, thickness=2)
                else:
                    fill = colours.accent if is_lifted else colours.raised
                    draw_box(painter, box, fill, colours.border, radius=4)
                ink = colours.on_accent if is_lifted else colours.text
                draw_text(painter, box, card_words(card)[1:], sized(self.font(), pixels * 1.1), ink)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        under = (card for card in self._cards if self.place_of(card).contains(event.position()))
        self.pressed.emit(next(under, None))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        window = self.window()
        target = window.childAt(self.mapTo(window, event.position().toPoint()))
        if isinstance(target, HandOfCards) and target is not self and self._lifted in self._cards:
            self.sent.emit(self._lifted, target.seat)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, seat = Qt.Key(event.key()), _SEATS.get(event.text().upper())
        if self._cards and seat is not None:
            self.sent.emit(self._cards[self._cursor], seat)
        elif key in _STEPS:
            self._point_at(self._cursor + _STEPS[key])
        elif self._cards and key in _SUIT_STEPS:
            suits = [card // 13 for card in self._cards]
            order = list(dict.fromkeys(suits))
            place = order.index(suits[self._cursor]) + _SUIT_STEPS[key]
            self._point_at(suits.index(order[place % len(order)]))
        else:
            super().keyPressEvent(event)
