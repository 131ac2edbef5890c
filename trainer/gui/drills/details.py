"""The dialog for a set's name, title, introduction and systems."""

from collections.abc import Callable
from dataclasses import replace

from PySide6.QtWidgets import QCheckBox, QLineEdit, QPlainTextEdit, QWidget

from trainer.drills.editing import Editor
from trainer.drills.exercises import load_systems
from trainer.gui.settings import Settings
from trainer.gui.widgets.form_dialog import FormDialog
from trainer.gui.widgets.pickers import SystemPicker


class DetailsDialog(FormDialog):
    def __init__(
        self, parent: QWidget, settings: Settings, editor: Editor, changed: Callable[[], object]
    ) -> None:
        super().__init__(parent, "About this set", "Save", lines=(34, 0))
        self._editor, self._changed, drill = editor, changed, editor.drill
        self.name = QLineEdit(drill.name)
        self.title = QLineEdit(drill.title, placeholderText="The same as the name")
        self.introduction = QPlainTextEdit(drill.introduction, tabChangesFocus=True)
        self.introduction.setMinimumHeight(self.fontMetrics().height() * 2)
        self.system = SystemPicker(settings, drill.system)
        self.opponents = SystemPicker(settings, drill.opponents, opponents=True)
        self.exam = QCheckBox("Always an &exam")
        self.exam.setToolTip("No meanings, hints or grades until the end")
        self.exam.setChecked(drill.exam)
        self.strict = QCheckBox("Mark st&rictly")
        self.strict.setToolTip("Only the lesson's calls count: a close call is marked wrong")
        self.strict.setChecked(drill.strict)
        self.form.addRow("&Name", self.name)
        self.form.addRow("&Title", self.title)
        self.form.addRow("&Introduction", self.introduction)
        self.form.addRow("&System", self.system)
        self.form.addRow("&Opponents", self.opponents)
        self.form.addRow("", self.exam)
        self.form.addRow("", self.strict)

    def carry_out(self) -> None:
        drill = replace(
            self._editor.drill,
            name=self.name.text(),
            title=self.title.text().strip(),
            introduction=self.introduction.toPlainText().strip(),
            system=self.system.value,
            opponents=self.opponents.value,
            exam=self.exam.isChecked(),
            strict=self.strict.isChecked(),
        )
        if (drill.system, drill.opponents) != (
            self._editor.drill.system,
            self._editor.drill.opponents,
        ):
            load_systems(drill.system, drill.opponents)
        self._editor.change("the details", drill)
        self._changed()
