"""A small dialog with fields."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QFormLayout, QWidget

from trainer.gui.widgets.layout import column
from trainer.gui.widgets.text import Text, set_tone
from trainer.support.errors import InputError


class FormDialog(QDialog):
    """Add rows to `form`, override `carry_out`, and call `open`. It deletes itself on closing.

    An `InputError` from `carry_out` is shown in the dialog, which stays open with what was typed.
    """

    def __init__(self, parent: QWidget, title: str, verb: str) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setMinimumWidth(min(parent.window().width(), self.fontMetrics().height() * 24))
        self.form = QFormLayout()
        self.form.setSpacing(10)
        self.form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        self.complaint = Text()
        set_tone(self.complaint, "wrong")
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        self.go_button = buttons.addButton(verb, QDialogButtonBox.ButtonRole.AcceptRole)
        self.go_button.setProperty("primary", True)
        self.go_button.setDefault(True)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        heading = Text(title, "heading")
        self.setLayout(column(heading, self.form, self.complaint, buttons, gap=12, margin=18))
        self.complaint.hide()

    def carry_out(self) -> None:
        """Do what the dialog is for."""

    def accept(self) -> None:
        try:
            self.carry_out()
        except InputError as error:
            self.complaint.show_text(str(error))
        else:
            super().accept()
