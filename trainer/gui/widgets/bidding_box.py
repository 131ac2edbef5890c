"""The bidding box, for the mouse and the keyboard."""

from collections.abc import Iterable

from PySide6.QtCore import QEvent, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPaintEvent, QPen
from PySide6.QtWidgets import QAbstractButton, QGridLayout, QSizePolicy, QWidget

from trainer.bridge import BIDS, CALLS, DOUBLE, PASS, REDOUBLE, Call, Strain
from trainer.gui import theme
from trainer.gui.widgets.bidding_cards import draw_bidding_card, draw_empty_slot
from trainer.gui.widgets.painting import draw_box, sized, spoken, start_painting

_STRAIN_KEYS = {strain.letter.lower(): strain for strain in Strain}
_ARROWS = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1, Qt.Key.Key_Up: -5, Qt.Key.Key_Down: 5}
_RIM = 8


class BiddingBox(QWidget):
    """Signals: `called` with a `Call`; `pointed` as the pointer moves over one, or with None.

    Keys: a level and then c, d, h, s or n; p passes; x doubles or redoubles; the arrows point
    at a call, and Enter makes it.
    """

    called = Signal(object)
    pointed = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Bidding box")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.typed_level = 0
        self.is_wanted = False
        self.aimed: Call | None = None
        self.marks: dict[Call, str] = {}
        self.buttons = {call: _CallButton(self, call) for call in CALLS}
        grid = QGridLayout(self)
        grid.setContentsMargins(_RIM, _RIM, _RIM, _RIM - 2)
        grid.setHorizontalSpacing(4)
        grid.setVerticalSpacing(2)
        for bid in BIDS:
            grid.addWidget(self.buttons[bid], *divmod(bid.index, 5))
        grid.addWidget(self.buttons[PASS], 7, 0, 1, 3)
        grid.addWidget(self.buttons[DOUBLE], 7, 3)
        grid.addWidget(self.buttons[REDOUBLE], 7, 4)

    def set_legal(self, calls: Iterable[Call], marks: dict[Call, str] | None = None) -> None:
        """Allow just these calls. A mark is ``right``, ``also`` or ``wrong``."""
        legal, marks = set(calls), marks or {}
        if self.typed_level or self.aimed or marks != self.marks:
            self.update()
        self.typed_level, self.aimed, self.marks = 0, None, marks
        for call, each in self.buttons.items():
            each.setEnabled(call in legal)

    def set_wanted(self, is_wanted: bool) -> None:
        """Light the rim, when a call is the thing to do."""
        if is_wanted != self.is_wanted:
            self.is_wanted = is_wanted
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        colours = theme.current()
        rim = colours.highlight if self.is_wanted else colours.rail.darker(150)
        with start_painting(self) as painter:
            draw_box(painter, QRectF(self.rect()), colours.rail, rim, radius=10, thickness=2.5)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not self.take_key(event):
            event.ignore()

    def take_key(self, event: QKeyEvent) -> bool:
        """Act on a key, wherever on the screen it was pressed. False if it means nothing here."""
        if event.modifiers() & (
            Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier
        ):
            return False
        key, letter = Qt.Key(event.key()), event.text().lower()
        if letter and letter in "1234567":
            self._aim(None, int(letter))
        elif letter in _STRAIN_KEYS and self.typed_level:
            self._press(Call.bid(self.typed_level, _STRAIN_KEYS[letter]))
        elif letter in ("p", "x", "r") and not event.isAutoRepeat():
            redoubles = letter == "r" or self.buttons[REDOUBLE].isEnabled()
            self._press(PASS if letter == "p" else REDOUBLE if redoubles else DOUBLE)
        elif key in _ARROWS:
            self._move(_ARROWS[key])
        elif key in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space) and self.aimed:
            self._press(self.aimed)
        elif key in (Qt.Key.Key_Escape, Qt.Key.Key_Backspace) and (self.typed_level or self.aimed):
            self._aim(None)
        else:
            return False
        return True

    def _press(self, call: Call) -> None:
        self._aim(None)
        self.buttons[call].click()

    def _move(self, step: int) -> None:
        legal = [call for call, each in self.buttons.items() if each.isEnabled()]
        if legal:
            wanted = legal[0].index if self.aimed is None else self.aimed.index + step
            if abs(step) > 1 and self.aimed is not None and self.aimed.is_bid:
                wanted = min(wanted, PASS.index)
            onward = [call for call in legal if (call.index - wanted) * step >= 0]
            self._aim(min(onward or legal, key=lambda call: abs(call.index - wanted)))

    def _aim(self, call: Call | None, level: int = 0) -> None:
        changed = call is not self.aimed
        self.aimed, self.typed_level = call, level
        self.update()
        if changed:
            self.pointed.emit(call)


class _CallButton(QAbstractButton):
    def __init__(self, box: BiddingBox, call: Call) -> None:
        super().__init__(box)
        self._box, self._call = box, call
        self.setAccessibleName(spoken(call))
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setMouseTracking(True)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.clicked.connect(self._announce)

    def _announce(self) -> None:
        self._box.called.emit(self._call)

    def sizeHint(self) -> QSize:
        line = self.fontMetrics().height()
        return QSize(line * 3, round(line * 1.8))

    def minimumSizeHint(self) -> QSize:
        line = self.fontMetrics().height()
        return QSize(round(line * 1.5), round(line * 0.75) + 4)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._box.pointed.emit(self._call)
        super().mouseMoveEvent(event)

    def leaveEvent(self, event: QEvent) -> None:
        self._box.pointed.emit(None)

    def paintEvent(self, event: QPaintEvent) -> None:
        call, box = self._call, QRectF(self.rect()).adjusted(0, 0, 0, -2)
        mark, normal = self._box.marks.get(call, ""), self.fontInfo().pixelSize()
        is_aimed = call is self._box.aimed or 0 < call.level == self._box.typed_level
        is_lit = self.isEnabled() and (is_aimed or self.underMouse())
        pixels = min(normal * 1.6, box.height() * 0.88, box.width() * 0.44)
        pixels = min(pixels, max(normal, box.height() * 0.52))
        with start_painting(self) as painter:
            if not (self.isEnabled() or mark):
                draw_empty_slot(painter, box, call, sized(self.font(), pixels * 0.85))
                return
            font = sized(self.font(), pixels, bold=True)
            draw_bidding_card(painter, box, call, font, mark=mark, lit=is_lit)
            if mark == "wrong":
                inner = box.adjusted(4, 4, -4, -4)
                painter.setPen(QPen(theme.current().on_paper.wrong, 2))
                painter.drawLine(inner.bottomLeft(), inner.topRight())
