"""The last two weeks, with a tick on each day of practice."""

from collections.abc import Mapping
from datetime import date

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from trainer.gui import theme
from trainer.gui.widgets.painting import draw_box, draw_text, sized, start_painting


class Fortnight(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.days: Mapping[date, bool] = {}
        self.setAccessibleName("Days practised")
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)

    def set_days(self, days: Mapping[date, bool]) -> None:
        """The last is today."""
        self.days = days
        self.setAccessibleDescription(", ".join(f"{d:%A} {d.day}" for d in days if days[d]))
        self.update()

    def sizeHint(self) -> QSize:
        line = self.fontMetrics().height()
        return QSize(line * 14, round(line * 2.9))

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, line = theme.current(), self.fontMetrics().height()
        pitch, pixels = self.width() / max(len(self.days), 1), self.fontInfo().pixelSize()
        side = min(line * 1.75, pitch - 4)
        with start_painting(self) as painter:
            for place, (day, has_practised) in enumerate(self.days.items()):
                is_today = place == len(self.days) - 1
                label = QRectF(place * pitch + 2, 0, pitch - 4, line)
                font = sized(self.font(), pixels * 0.8, bold=is_today)
                name, ink = ("Today", colours.text) if is_today else (f"{day:%a}", colours.muted)
                draw_text(painter, label, name, font, ink)
                disc = QRectF(label.center().x() - side / 2, line * 1.1, side, side)
                fill = colours.accent if has_practised else colours.raised
                edge = colours.highlight if is_today else None if has_practised else colours.border
                draw_box(painter, disc, fill, edge, radius=side / 2, thickness=1 + 1.5 * is_today)
                if has_practised:
                    draw_text(painter, disc, "✓", sized(font, pixels, bold=True), colours.on_accent)
                else:
                    draw_text(painter, disc, str(day.day), font, colours.muted)
