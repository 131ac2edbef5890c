"""The cards of a bidding box, which look the same in the box and on the table."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QFont, QPainter

from trainer.bridge import DOUBLE, PASS, REDOUBLE, Call
from trainer.gui import theme
from trainer.gui.widgets.painting import SHADE, SHADOW, draw_box, draw_call, stamp

_RADIUS = 5
_SPENT = QColor(255, 255, 255, 95)
_COLOURS = {PASS: QColor("#1d8049"), DOUBLE: QColor("#bd2a20"), REDOUBLE: QColor("#24559f")}


def draw_bidding_card(
    painter: QPainter, box: QRectF, call: Call, font: QFont, *, mark: str = "", lit: bool = False
) -> None:
    """A bid is white; the other calls are green, red and blue. A `mark` tints any of them."""
    subject = (call.text, font.pixelSize(), font.bold(), mark, lit)
    stamp(painter, box, subject, lambda on, whole: _draw_card(on, whole, call, font, mark, lit))


def draw_empty_slot(painter: QPainter, box: QRectF, call: Call, font: QFont) -> None:
    """The place in the box of a call that cannot be made."""

    def draw(on: QPainter, whole: QRectF) -> None:
        draw_box(on, whole, SHADE, radius=_RADIUS)
        draw_call(on, whole, call, font, _SPENT)

    stamp(painter, box, ("slot", call.text, font.pixelSize()), draw)


def _draw_card(
    painter: QPainter, box: QRectF, call: Call, font: QFont, mark: str, lit: bool
) -> None:
    colours = theme.current()
    paper, own = colours.on_paper, None if mark else _COLOURS.get(call)
    fill = own or (getattr(paper, f"{mark}_tint") if mark else colours.card)
    edge = colours.highlight if lit else colours.card if own else None
    draw_box(painter, box.translated(0, 1.5), SHADOW, radius=_RADIUS)
    draw_box(painter, box, fill, edge, radius=_RADIUS, thickness=3 if lit else 1.2)
    draw_call(painter, box, call, font, paper.surface if own else None, paper)
