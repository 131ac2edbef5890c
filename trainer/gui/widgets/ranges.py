"""A range of values, drawn on a scale."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter

from trainer.gui import theme
from trainer.gui.widgets.painting import draw_box
from trainer.hands.wording import number

Bounds = tuple[float, float]


def span(bounds: Bounds) -> str:
    """``15–17``, or ``4`` when both ends are the same."""
    low, high = map(number, bounds)
    return low if low == high else f"{low}–{high}"


def draw_range(
    painter: QPainter, track: QRectF, exact: Bounds, likely: Bounds, most: float, ink: QColor
) -> None:
    """On a scale from 0 to `most`: all that is possible faintly, and what is likely in full."""
    radius, unit = track.height() / 2, track.width() / (most + 1)
    draw_box(painter, track, theme.current().window, radius=radius)
    faint = QColor(ink)
    faint.setAlpha(75)
    for bounds, fill in ((exact, faint), (likely, ink)):
        low, high = (max(0, min(most, value)) for value in bounds)
        part = QRectF(track.x() + low * unit, track.y(), (high - low + 1) * unit, track.height())
        draw_box(painter, part, fill, radius=radius)
