"""Hands and deals as they are printed in a bridge book."""

from collections.abc import Collection

from PySide6.QtCore import QPointF, QRectF, QSize
from PySide6.QtGui import QFont, QFontInfo, QFontMetrics, QPaintEvent
from PySide6.QtWidgets import QGridLayout, QSizePolicy, QWidget

from trainer.bridge import SUITS_DOWN, Board, Hand, Seat, Strain
from trainer.gui import theme
from trainer.gui.widgets.painting import (
    LEFT,
    SHADE,
    SHADOW,
    draw_box,
    draw_suit,
    draw_text,
    sized,
    start_painting,
)

_RANK_WORDS = {"A": "ace", "K": "king", "Q": "queen", "J": "jack", "T": "10"}
_PLACES = {Seat.NORTH: (0, 1), Seat.EAST: (1, 2), Seat.SOUTH: (2, 1), Seat.WEST: (1, 0)}


def spoken_hand(hand: Hand | None) -> str:
    """A hand as a screen reader should say it."""
    if hand is None:
        return "A hidden hand"
    return ". ".join(
        f"{suit.word.title()}: "
        + (", ".join(_RANK_WORDS.get(rank, rank) for rank in hand.ranks(suit)) or "none")
        for suit in SUITS_DOWN
    )


def hand_in_a_line(hand: Hand) -> str:
    """``♠AK2  ♥Q1032  ♦—  ♣QJ5432``, for a `Text`."""
    return "  ".join(f"{suit.symbol}\u202f{_cards(hand, suit)}" for suit in SUITS_DOWN)


def _cards(hand: Hand, suit: Strain) -> str:
    return "\u202f".join(hand.ranks(suit)).replace("T", "10") or "—"


class HandDiagram(QWidget):
    """Four lines of cards, under a title if one is given."""

    def __init__(self, hand: Hand | None = None, title: str = "", *, on_felt: bool = False) -> None:
        """`on_felt` it is printed on a card of its own."""
        super().__init__()
        self._on_felt = on_felt
        self.type_size = 0.0
        """In pixels; 0 for the window's. A change of theme would undo a font of its own."""
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self.set_hand(hand, title)

    def set_hand(self, hand: Hand | None, title: str = "") -> None:
        self.hand, self.title = hand, title
        self.setAccessibleName(f"{title} {spoken_hand(hand)}".strip())
        self.updateGeometry()
        self.update()

    @property
    def _font(self) -> QFont:
        return sized(self.font(), self.type_size) if self.type_size else self.font()

    def sizeHint(self) -> QSize:
        line = QFontMetrics(self._font).height()
        return QSize(line * 9, round(line * 1.1 * (4 + bool(self.title) + 0.5 * self._on_felt)))

    def minimumSizeHint(self) -> QSize:
        return QSize(QFontMetrics(self._font).height() * 3, self.sizeHint().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, pixels = theme.current(), QFontInfo(self._font).pixelSize()
        line = QRectF(0, 0, self.width(), QFontMetrics(self._font).height() * 1.1)
        with start_painting(self) as painter:
            if self._on_felt:
                card = QRectF(self.rect()).adjusted(0, 0, 0, -2)
                draw_box(painter, card.translated(0, 2), SHADOW, radius=8)
                draw_box(painter, card, colours.card, radius=8)
                colours, inset = colours.on_paper, line.height() * 0.2
                line.adjust(inset * 2, inset, -inset, inset)
            if self.title:
                small = sized(self.font(), pixels * 0.87, bold=True)
                draw_text(painter, line, self.title, small, colours.muted, LEFT)
                line.translate(0, line.height())
            for suit in SUITS_DOWN if self.hand else ():
                assert self.hand is not None
                centre = QPointF(line.left() + pixels * 0.45, line.center().y())
                draw_suit(painter, suit, centre, pixels * 0.88, colours.suit(suit))
                cards = _cards(self.hand, suit)
                place = line.adjusted(pixels * 1.25, 0, 0, 0)
                draw_text(
                    painter, place, cards, sized(self.font(), pixels * 1.13), colours.text, LEFT
                )
                line.translate(0, line.height())


class DealDiagram(QWidget):
    """Four hands round a compass."""

    def __init__(self, *, on_felt: bool = False) -> None:
        super().__init__()
        self.grid = QGridLayout(self)
        self.grid.setContentsMargins(0, 0, 0, 0)
        self.grid.setVerticalSpacing(4 * on_felt)
        self.hands = {seat: HandDiagram(on_felt=on_felt) for seat in Seat}
        self._compass = _Compass()
        self._compass.on_felt = on_felt
        self.grid.addWidget(self._compass, 1, 1)
        for seat, (line, place) in _PLACES.items():
            self.grid.addWidget(self.hands[seat], line, place)
            self.grid.setColumnStretch(place, 1)

    def set_type_size(self, pixels: float) -> None:
        for diagram in self.hands.values():
            diagram.type_size = pixels
            diagram.updateGeometry()
            diagram.update()

    def set_board(self, board: Board | None, shown: Collection[Seat] = tuple(Seat)) -> None:
        self._compass.board = board
        self._compass.update()
        for seat, diagram in self.hands.items():
            hand = board.deal[seat] if board and seat in shown else None
            diagram.set_hand(hand, f"{seat.word} · {hand.hcp} HCP" if hand else seat.word)


class _Compass(QWidget):
    """The table, with the vulnerable seats in red and the dealer's letter underlined."""

    board: Board | None = None
    on_felt = False

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, side = theme.current(), min(self.width(), self.height()) * 0.84
        left = (self.width() - side) / 2 if self.on_felt else self.width() * 0.04
        table = QRectF(left, (self.height() - side) / 2, side, side)
        third = side / 3
        with start_painting(self) as painter:
            draw_box(painter, table, SHADE if self.on_felt else colours.felt, radius=side * 0.1)
            for seat, (line, place) in _PLACES.items():
                box = QRectF(table.x() + place * third, table.y() + line * third, third, third)
                if self.board and self.board.vulnerability.covers(seat):
                    draw_box(painter, box.adjusted(2, 2, -2, -2), colours.vulnerable, radius=4)
                font = sized(self.font(), third * 0.56, bold=True)
                font.setUnderline(self.board is not None and self.board.dealer is seat)
                draw_text(painter, box, seat.letter, font, colours.on_dark)
