"""The dialogs that add a board to a drill set and choose a set to bid."""

from PySide6.QtWidgets import QCheckBox, QComboBox, QListWidget, QWidget

from trainer.drills.sets import Problem
from trainer.gui.services import Services
from trainer.gui.widgets.form_dialog import FormDialog
from trainer.gui.widgets.pickers import system_label
from trainer.gui.widgets.text import Text
from trainer.support.errors import InputError
from trainer.support.words import counted


class AddToSetDialog(FormDialog):
    def __init__(
        self, parent: QWidget, services: Services, problem: Problem, system: str, opponents: str
    ) -> None:
        names = [each.name for each in services.store.list_sets() if each.system == system]
        super().__init__(parent, "Add this board to a set", "Add")
        self._services, self._problem, self._systems = services, problem, (system, opponents)
        self.name = QComboBox(editable=True)
        self.name.addItems(names)
        last = services.settings.get("last set", "")
        self.name.setCurrentText(last if last in names else "")
        self.form.addRow("&Set", self.name)
        self.form.addRow(Text("Choose a set, or type a name to start a new one.", "muted"))

    def carry_out(self) -> None:
        name = self.name.currentText().strip()
        count = self._services.store.add_problem(name, self._problem, *self._systems)
        self._services.settings.set("last set", name)
        self._services.say(f"Added to {name}, which now has {counted(count, 'board')}.")
        self._services.drills_changed.emit()


class ChooseSetDialog(FormDialog):
    def __init__(self, parent: QWidget, services: Services) -> None:
        sets = services.store.list_sets()
        super().__init__(parent, "Bid a set", "Start")
        self._services, self._names = services, [each.name for each in sets]
        self.sets = QListWidget()
        self.sets.setSpacing(2)
        self.sets.setAccessibleName("Sets")
        self.sets.addItems(
            [
                f"{each.name}  ({counted(each.boards, 'board')}, {system_label(each.system)})"
                for each in sets
            ]
        )
        self.sets.setCurrentRow(0)
        self.sets.itemDoubleClicked.connect(self.go_button.click)
        self.exam = QCheckBox("As an &exam: no help until the end")
        self.go_button.setEnabled(bool(sets))
        if sets:
            self.form.addRow(self.sets)
            self.form.addRow(self.exam)
        else:
            self.form.addRow(
                Text("You have no sets yet. Add a board to one here, or build one under Drills.")
            )

    def carry_out(self) -> None:
        if self.sets.currentRow() < 0:
            raise InputError("Choose a set.")
        self._services.practise_set(self._names[self.sets.currentRow()], self.exam.isChecked())
