"""The notice over a set whose edits the database has refused, with the ways out."""

from PySide6.QtCore import Signal

from trainer.drills.store import ChangedElsewhereError, StoreError
from trainer.gui.widgets.layout import Flow, Panel, button
from trainer.gui.widgets.text import Text, set_tone


class Unsaved(Panel):
    retry_wanted = Signal()
    copy_wanted = Signal()
    discard_wanted = Signal()

    def __init__(self) -> None:
        super().__init__()
        set_tone(self, "wrong")
        self.text = Text()
        self.retry_button = button("Try again", self.retry_wanted.emit)
        self.copy_button = button("Save as a new set", self.copy_wanted.emit)
        discard = button("Discard my changes", self.discard_wanted.emit)
        self.body.addWidget(self.text)
        self.body.addLayout(Flow(self.retry_button, self.copy_button, discard))
        self.hide()

    def show_refusal(self, refusal: StoreError | None) -> None:
        is_conflict = isinstance(refusal, ChangedElsewhereError)
        self.text.set_text(f"Your latest changes are kept here, but are not saved. {refusal}")
        self.retry_button.setVisible(not is_conflict)
        self.copy_button.setVisible(is_conflict)
        self.setVisible(refusal is not None)
