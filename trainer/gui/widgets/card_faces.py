"""One playing card: its index, and its pips or its court figure; or its back."""

from functools import cache
from string import Template

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QFont, QPainter
from PySide6.QtSvg import QSvgRenderer

from trainer.bridge import Strain
from trainer.gui import theme
from trainer.gui.widgets.painting import draw_box, draw_suit, draw_text, sized
from trainer.support.locations import RESOURCES

_COURTS = {"K": "king", "Q": "queen", "J": "jack"}
_FIGURE_SHAPE = 60 / 80
_RED, _BLUE, _GREEN = "#c22a2a", "#27478f", "#2f7d4b"
_DRESS = {  # the robe, its lining and the hair
    Strain.SPADES: (_BLUE, _RED, "#5a3d28"),
    Strain.HEARTS: (_RED, _BLUE, "#e0a640"),
    Strain.DIAMONDS: (_RED, _GREEN, "#b8622c"),
    Strain.CLUBS: (_GREEN, _BLUE, "#7a5230"),
}
# How many pips stand in each side column, and how far down those between them are.
_PIPS: dict[str, tuple[int, tuple[float, ...]]] = {
    "2": (0, (0, 1)),
    "3": (0, (0, 0.5, 1)),
    "4": (2, ()),
    "5": (2, (0.5,)),
    "6": (3, ()),
    "7": (3, (0.25,)),
    "8": (3, (0.25, 0.75)),
    "9": (4, (0.5,)),
    "T": (4, (1 / 6, 5 / 6)),
}


def draw_face(
    painter: QPainter, box: QRectF, suit: Strain, rank: str, font: QFont, showing: float
) -> None:
    """The next card leaves only a width of `showing` in sight, so the picture keeps within it."""
    width, ink = box.width(), theme.current().on_paper.suit(suit)
    _draw_blank(painter, box)
    strip = min(showing, width * 0.5)
    pixels = min(strip * 0.7, box.height() * (0.24 if box.height() > width * 1.15 else 0.42))
    index = QRectF(box.left() + strip * 0.04, box.top() + pixels * 0.06, strip * 0.92, pixels * 1.1)
    lettering = sized(font, pixels, bold=True)
    if rank == "T":
        lettering.setStretch(80)
    draw_text(painter, index, rank.replace("T", "10"), lettering, ink)
    below = QPointF(index.center().x(), index.bottom() + pixels * 0.44)
    draw_suit(painter, suit, below, pixels * 0.8, ink)
    top, edge = below.y() + pixels * 0.48, width * 0.045
    picture = QRectF(box.left() + edge, top, strip - 2 * edge, box.bottom() - edge - top)
    if showing >= width:
        picture = box.adjusted(width * 0.42, box.height() * 0.3, -edge, -edge)
    elif picture.height() < picture.width() * 0.9:
        return
    if rank in _COURTS:
        _draw_figure(painter, picture, suit, rank)
    else:
        _draw_pips(painter, picture, suit, rank, ink)


def draw_back(painter: QPainter, box: QRectF) -> None:
    _draw_blank(painter, box)
    inset, colour = max(1.5, box.width() * 0.07), theme.current().card_back
    field = box.adjusted(inset, inset, -inset, -inset)
    draw_box(painter, field, colour, radius=inset * 0.7)
    rule = field.adjusted(inset, inset, -inset, -inset)
    draw_box(painter, rule, None, colour.lighter(170), radius=inset * 0.4)
    draw_suit(painter, Strain.DIAMONDS, box.center(), box.width() * 0.45, colour.lighter(170))


def _draw_blank(painter: QPainter, box: QRectF) -> None:
    paper, radius = theme.current().on_paper, box.width() * 0.08
    spread = min(2.5, box.width() * 0.04)
    shadow = box.adjusted(-spread, 0, spread / 2, spread)
    draw_box(painter, shadow, QColor(0, 0, 0, 45), radius=radius * 1.3)
    draw_box(painter, box, theme.current().card, paper.edge, radius=radius)


def _draw_figure(painter: QPainter, room: QRectF, suit: Strain, rank: str) -> None:
    width = min(room.width(), room.height() * _FIGURE_SHAPE)
    place = QRectF(0, 0, width, width / _FIGURE_SHAPE)
    place.moveCenter(room.center())
    place.moveBottom(room.bottom())
    robe, lining, hair = _DRESS[suit]
    drawing = _figure(rank).substitute(robe=robe, lining=lining, hair=hair)
    QSvgRenderer(drawing.encode()).render(painter, place)


@cache
def _figure(rank: str) -> Template:
    return Template((RESOURCES / "cards" / f"{_COURTS[rank]}.svg").read_text("utf-8"))


def _draw_pips(painter: QPainter, room: QRectF, suit: Strain, rank: str, ink: QColor) -> None:
    if rank == "A":
        draw_suit(painter, suit, room.center(), min(room.width(), room.height()) * 0.9, ink)
        return
    size = min(room.width() * 0.29, room.height() * 0.2)
    field = room.adjusted(size * 0.75, size * 0.9, -size * 0.75, -size * 0.8)
    in_column, between = _PIPS[rank]
    pale = QColor(ink)  # so that the index and the honours catch the eye first
    pale.setAlphaF(0.42)
    places = [(x, n / (in_column - 1)) for n in range(in_column) for x in (0.0, 1.0)]
    for x, y in (*places, *((0.5, each) for each in between)):
        centre = field.topLeft() + QPointF(x * field.width(), y * field.height())
        draw_suit(painter, suit, centre, size, pale)
