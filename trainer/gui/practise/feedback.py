"""The panel that says whose turn it is, and how the last call was graded."""

from PySide6.QtWidgets import QPushButton

from trainer.gui.widgets.glossed import GlossedText
from trainer.gui.widgets.layout import Flow, Panel
from trainer.gui.widgets.parts import toolbar
from trainer.gui.widgets.text import Text, set_tone
from trainer.table.viewpoint import Feedback


class FeedbackPanel(Panel):
    def __init__(self, *buttons: QPushButton) -> None:
        super().__init__()
        self.setAccessibleName("Feedback")
        self.heading = Text(role="heading")
        self.words = GlossedText()
        self.detail = GlossedText(role="small")
        self._buttons = buttons
        self._told: tuple[Feedback, tuple[QPushButton, ...]] | None = None
        self._row = toolbar(Flow(*buttons, gap=6))
        # The detail comes last, since a cost that arrives late must not move the buttons.
        for part in (self.heading, self.words, self._row, self.detail):
            self.body.addWidget(part)

    def tell(self, feedback: Feedback, offer: tuple[QPushButton, ...] = ()) -> None:
        if self._told == (feedback, offer):
            return
        self._told = feedback, offer
        heading, paragraphs, tone, details = feedback
        self.heading.set_text(heading)
        self.words.show_text("\n".join(filter(None, paragraphs)))
        self.detail.show_text("\n".join(filter(None, details)))
        self.setAccessibleDescription(f"{heading}. {self.words.plain} {self.detail.plain}".strip())
        set_tone(self, tone)
        set_tone(self.heading, tone)
        for each in self._buttons:
            each.setVisible(each in offer)
        self._row.setVisible(bool(offer))
