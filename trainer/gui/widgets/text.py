"""Labels that never read their text as markup."""

import html
import re

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QAbstractButton, QLabel, QWidget

from trainer.bridge import Strain
from trainer.gui import theme

_SUIT_SYMBOL = re.compile("[♣♦♥♠]")
_LONG_WORD = re.compile(r"\S{30}(?=\S)")


def rich(text: str) -> str:
    """HTML that shows the text as it is, with coloured suit symbols. Use it for tooltips."""
    colours = theme.current()

    def coloured(match: re.Match[str]) -> str:
        ink = colours.suit(Strain.parse(match[0])).name()
        return f'<span style="color:{ink}">{match[0]}</span>'

    breakable = _LONG_WORD.sub("\\g<0>\u200b", text)  # or a long path would widen the window
    marked = _SUIT_SYMBOL.sub(coloured, html.escape(breakable))
    return f'<span style="white-space:pre-wrap">{marked}</span>'


def literal(text: str) -> str:
    """The text for a button or a menu, where an ampersand would mark a shortcut."""
    return text.replace("&", "&&")


def set_tone(widget: QWidget, tone: str) -> None:
    """Colour a `Text` or a `Panel` as a mark or as a ``note``; or not at all."""
    if (widget.property("tone") or "") != tone:
        widget.setProperty("tone", tone)
        widget.style().unpolish(widget)
        widget.style().polish(widget)
        widget.update()


class Text(QLabel):
    """Roles: body, muted, small, detail, caption, heading, title. `plain` is the text given."""

    def __init__(self, text: str = "", role: str = "body", *, wrap: bool = True) -> None:
        super().__init__()
        self.plain = ""
        self.setProperty("role", role)
        self.setTextFormat(Qt.TextFormat.RichText)
        self.setTextInteractionFlags(Qt.TextInteractionFlag.NoTextInteraction)
        self.setWordWrap(wrap)
        self.set_text(text)

    def set_text(self, text: str) -> None:
        self.plain = text
        on_felt = self.property("tone") == "felt"  # where a black or red symbol would be lost
        self.setText(html.escape(text) if on_felt else rich(text))

    def show_text(self, text: str) -> None:
        """Set the text, and take up no room if there is none."""
        if text != self.plain:
            self.set_text(text)
        self.setVisible(bool(text))

    def changeEvent(self, event: QEvent) -> None:
        # The style changes each time that a label, or anything round it, is put in a container.
        is_tinted = _SUIT_SYMBOL.search(self.plain) or self.property("tone") == "felt"
        if is_tinted and event.type() == QEvent.Type.StyleChange:
            self.set_text(self.plain)
        super().changeEvent(event)


class ButtonLabel(Text):
    """Words that press a button when they are clicked. A button's own text cannot wrap."""

    def __init__(self, button: QAbstractButton, text: str = "") -> None:
        super().__init__(text)
        self._button = button

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._button.click()
