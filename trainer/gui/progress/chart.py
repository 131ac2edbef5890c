"""Accuracy over time, drawn as a line above bars for the number of answers."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QHelpEvent, QPainter, QPaintEvent, QPen, QPolygonF
from PySide6.QtWidgets import QSizePolicy, QToolTip, QWidget

from trainer.drills.mastery import Period
from trainer.gui import theme
from trainer.gui.widgets.painting import RIGHT, draw_box, draw_text, sized, start_painting

_BARS_SHARE = 0.3
"""The height of the tallest bar, as a share of the plot's."""


class AccuracyChart(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.periods: Sequence[Period] = ()
        self.setAccessibleName("Accuracy over time")
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def set_periods(self, periods: Sequence[Period]) -> None:
        self.periods = periods
        self.setAccessibleDescription("; ".join(p.words for p in periods if p.tally.asked))
        self.update()

    def minimumSizeHint(self) -> QSize:
        line = self.fontMetrics().height()
        return QSize(line * 12, line * 8)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and self.periods:
            nearest = min(range(len(self.periods)), key=lambda n: abs(self._x(n) - event.x()))
            QToolTip.showText(event.globalPos(), self.periods[nearest].words, self)
            return True
        return super().event(event)

    @property
    def _plot(self) -> QRectF:
        line = self.fontMetrics().height()
        return QRectF(self.rect()).adjusted(line * 2.6, line * 0.6, -line * 0.6, -line * 1.4)

    def _x(self, place: int) -> float:
        return self._plot.left() + self._plot.width() * (place + 0.5) / len(self.periods)

    def _y(self, share: float) -> float:
        return self._plot.bottom() - self._plot.height() * share

    def paintEvent(self, event: QPaintEvent) -> None:
        with start_painting(self) as painter:
            self._draw_axes(painter)
            if any(period.tally.asked for period in self.periods):
                self._draw_bars(painter)
                self._draw_line(painter)

    def _draw_axes(self, painter: QPainter) -> None:
        colours, plot, line = theme.current(), self._plot, self.fontMetrics().height()
        small = sized(self.font(), self.fontInfo().pixelSize() * 0.82)
        for share in (0, 0.25, 0.5, 0.75, 1):
            y = round(self._y(share)) + 0.5
            painter.setPen(QPen(colours.border, 1))
            painter.drawLine(QPointF(plot.left(), y), QPointF(plot.right(), y))
            place = QRectF(0, y - line / 2, plot.left() - line / 3, line)
            draw_text(painter, place, f"{share:.0%}", small, colours.muted, RIGHT)
        width = line * 3.6
        every = int(len(self.periods) * width * 1.2 / plot.width()) + 1
        for index in range(len(self.periods) - 1, -1, -every):
            left = min(self._x(index) - width / 2, self.width() - width)
            place = QRectF(left, plot.bottom() + line * 0.3, width, line)
            draw_text(painter, place, self.periods[index].label, small, colours.muted)

    def _draw_bars(self, painter: QPainter) -> None:
        fill = QColor(theme.current().also)
        fill.setAlpha(70)
        most = max(period.tally.asked for period in self.periods)
        width = min(
            self._plot.width() / len(self.periods) * 0.62, self.fontMetrics().height() * 1.5
        )
        for index, period in enumerate(self.periods):
            height = self._plot.height() * _BARS_SHARE * period.tally.asked / most
            bar = QRectF(self._x(index) - width / 2, self._y(0) - height, width, height)
            draw_box(painter, bar, fill, radius=2)

    def _draw_line(self, painter: QPainter) -> None:
        colours, radius = theme.current(), self.fontMetrics().height() / 5
        points = [
            QPointF(self._x(index), self._y(period.tally.share))
            for index, period in enumerate(self.periods)
            if period.tally.asked
        ]
        pen = QPen(colours.accent, radius * 0.65)
        pen.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
        painter.setPen(pen)
        painter.drawPolyline(QPolygonF(points))
        painter.setBrush(colours.surface)
        for point in points:
            painter.drawEllipse(point, radius, radius)
