"""Dialogs that fit the window, whatever the size of type."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QFormLayout, QWidget

from trainer.gui.widgets.layout import column, holding, scrolling
from trainer.gui.widgets.text import Text, set_tone
from trainer.support.errors import InputError

_BORDER = QSize(60, 50)
_MARGIN = 18


def fit(dialog: QDialog, width: float, height: float) -> None:
    """Make a dialog so many lines of type wide and high, or as much as its window has room for."""
    line, parent = dialog.fontMetrics().height(), dialog.parentWidget()
    assert parent is not None
    wanted = QSize(round(width * line), round(height * line))
    dialog.resize(wanted.boundedTo(parent.window().size() - _BORDER))


class FormDialog(QDialog):
    """Add rows to `form`, override `carry_out`, and call `open`. It deletes itself on closing.

    An `InputError` from `carry_out` is shown in the dialog, which stays open with what was typed.
    """

    def __init__(
        self,
        parent: QWidget,
        title: str,
        verb: str,
        *,
        lines: tuple[int, int] = (26, 0),
        can_cancel: bool = True,
    ) -> None:
        """`lines` of type give its width, and its height if the rows need less."""
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._lines = lines
        self.form = QFormLayout()
        self.form.setSpacing(10)
        self.form.setContentsMargins(0, 0, 0, 0)
        self.form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        self.form.setRowWrapPolicy(QFormLayout.RowWrapPolicy.WrapLongRows)
        self._rows = holding(self.form)
        self._area = scrolling(self._rows)
        self._area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.complaint = Text()
        set_tone(self.complaint, "wrong")
        buttons = QDialogButtonBox()
        if can_cancel:
            buttons.addButton(QDialogButtonBox.StandardButton.Cancel)
        self.go_button = buttons.addButton(verb, QDialogButtonBox.ButtonRole.AcceptRole)
        self.go_button.setProperty("primary", True)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        heading = Text(title, "heading", wrap=False)
        self._body = column(heading, self._area, self.complaint, buttons, gap=12, margin=_MARGIN)
        self._body.setStretch(1, 1)
        self.setLayout(self._body)
        self.go_button.setDefault(True)
        self.complaint.hide()

    def open(self) -> None:
        self._fit()
        super().open()

    def showEvent(self, event: QShowEvent) -> None:
        """The keyboard starts in the first field, although the buttons were made before it."""
        super().showEvent(event)
        fields = (each for each in self._rows.children() if isinstance(each, QWidget))
        first = next((f for f in fields if f.focusPolicy() & Qt.FocusPolicy.TabFocus), None)
        if first is not None and not event.spontaneous():
            first.setFocus(Qt.FocusReason.TabFocusReason)

    def carry_out(self) -> None:
        """Do what the dialog is for."""

    def accept(self) -> None:
        try:
            self.carry_out()
        except InputError as error:
            self.complaint.show_text(str(error))
            self._fit()
        else:
            super().accept()

    def _fit(self) -> None:
        self.ensurePolished()
        self._body.invalidate()
        (width, height), line = self._lines, self.fontMetrics().height()
        fit(self, max(width, (self.form.sizeHint().width() + 2 * _MARGIN) / line), height)
        inner = self.width() - 2 * _MARGIN
        whole = max(self._body.totalHeightForWidth(self.width()), 0) or self.sizeHint().height()
        needed = whole - self._area.sizeHint().height() + self.form.totalHeightForWidth(inner)
        fit(self, self.width() / line, max(height, needed / line))
