"""Text whose bridge terms open their line of the glossary."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QCursor
from PySide6.QtWidgets import QToolTip

from trainer.coach.glossary import meaning_of, pieces
from trainer.gui import theme
from trainer.gui.widgets.text import Text, rich


class GlossedText(Text):
    """A term is underlined. Pointing at it, clicking it, or Tab and Enter, gives its meaning."""

    def __init__(self, role: str = "body") -> None:
        super().__init__(role=role)
        flags = Qt.TextInteractionFlag
        self.setTextInteractionFlags(flags.LinksAccessibleByMouse | flags.LinksAccessibleByKeyboard)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
        self.linkHovered.connect(self._gloss)
        self.linkActivated.connect(self._gloss)

    def set_text(self, text: str) -> None:
        self.plain, parts = text, pieces(text)
        ink = theme.current().accent.name()
        self.setText(
            "".join(
                f'<a href="{term}" style="color:{ink}">{rich(words)}</a>' if term else rich(words)
                for words, term in parts
            )
            or rich("")
        )
        has_terms = any(term for _, term in parts)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus if has_terms else Qt.FocusPolicy.NoFocus)

    def _gloss(self, term: str) -> None:
        if not term:
            QToolTip.hideText()
            return
        where = QCursor.pos() if self.underMouse() else self.mapToGlobal(self.rect().bottomLeft())
        QToolTip.showText(where, rich(meaning_of(term)), self)
