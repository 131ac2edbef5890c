"""Whose answers are being recorded, and sending them to a teacher."""

from pathlib import Path

from PySide6.QtWidgets import QWidget

from trainer.drills.documents import DRILL, RESULTS
from trainer.drills.results import Results, write_results
from trainer.drills.sets import DrillSet
from trainer.gui import dialogs
from trainer.gui.services import Services
from trainer.gui.widgets.pickers import Picker
from trainer.support.errors import InputError, quoted

_SHOWN_CHARACTERS = 24
_TRAYS = "hand-in folders"
_HOMEWORK = "homework"
_MOST_HOMEWORK = 4


class StudentPicker(Picker[str]):
    """The profiles on this computer, and a way to add one."""

    def __init__(self, services: Services) -> None:
        super().__init__("Student", {})
        self._services = services
        self.setToolTip("Whose answers are being recorded")
        self.picked.connect(self._choose)

    def refresh(self) -> None:
        student = self._services.student
        names = {name.casefold(): name for name in (*self._services.store.students(), student)}
        shown = {name: name[:_SHOWN_CHARACTERS] for name in names.values()}
        self.set_choices({**shown, "": "New student…"})
        self.set_value(student)

    def _choose(self, name: str) -> None:
        try:
            if name:
                self._services.settings.set("student", name)
            else:
                add_student(self, self._services)
        finally:
            self.refresh()


def add_student(parent: QWidget, services: Services) -> None:
    if (name := dialogs.ask_name(parent, "The new student's name:")) is not None:
        services.settings.set("student", services.store.add_student(name))


def rename_student(parent: QWidget, services: Services, question: str = "Name:") -> bool:
    """Returns False if the user cancelled."""
    name = dialogs.ask_name(parent, question, services.settings.student)
    if name is not None:
        services.store.rename_student(services.student, name)
        services.settings.set("student", services.store.add_student(name))
    return name is not None


def delete_student(parent: QWidget, services: Services) -> None:
    question = f"Delete {quoted(services.student)} and all their answers? This cannot be undone."
    if dialogs.confirm(parent, question, "Delete"):
        services.store.delete_student(services.student)
        services.settings.set("student", next(iter(services.store.students()), ""))


def note_homework(services: Services, drill: DrillSet, file: Path) -> None:
    """Remember a teacher's set, and where to hand it in if it is from a class's shared folder."""
    from trainer.drills.classes.folder import tray_for  # slow to import

    if file.suffix.lower() != DRILL.suffix:
        return
    newest_first = dict.fromkeys([drill.id, *homework_ids(services)])
    services.settings.set(_HOMEWORK, list(newest_first)[:_MOST_HOMEWORK])
    if tray := tray_for(file):
        trays = services.settings.get(_TRAYS, dict[str, object]())
        services.settings.set(_TRAYS, {**trays, drill.id: str(tray)})


def homework_ids(services: Services) -> list[str]:
    """The sets that have come from a teacher, and have not been finished and sent."""
    saved = services.settings.get(_HOMEWORK, list[object]())
    return [each for each in saved if isinstance(each, str)]


def forget_homework(services: Services, set_id: str) -> None:
    services.settings.set(_HOMEWORK, [each for each in homework_ids(services) if each != set_id])


def _tray(services: Services, set_id: str) -> Path | None:
    tray = services.settings.get(_TRAYS, dict[str, object]()).get(set_id)
    return Path(tray) if isinstance(tray, str) else None


def sending_words(services: Services, set_id: str) -> str:
    """For the button that calls `send_results`."""
    return "Hand in" if _tray(services, set_id) else "Send my results…"


def send_results(parent: QWidget, services: Services, drill: DrillSet) -> None:
    """Write the student's answers to a set as a file, asking for a name if they have given none."""
    question = "Your name, as the teacher will see it:"
    if not services.settings.student and not rename_student(parent, services, question):
        return
    from trainer.drills.classes.folder import hand_in  # slow to import

    answers = services.store.answers(services.student, drill.id)
    results = Results.of(drill, services.student, answers)

    def sent(path: Path, advice: str) -> None:
        services.wrote(path, advice)
        if {each.id for each in drill.problems} <= {each.problem_id for each in answers}:
            forget_homework(services, drill.id)

    if tray := _tray(services, drill.id):
        try:
            sent(hand_in(results, tray), "It is handed in.")
            return
        except InputError as error:
            if not dialogs.confirm(parent, f"It was not handed in. {error}", "Save it elsewhere"):
                return
    stem, kinds = f"{drill.name} - {results.student}", {RESULTS.suffix: "Results"}
    if path := dialogs.file_to_save(parent, services.settings, "Save your results", stem, kinds):
        write_results(results, path)
        sent(path, "Send that file to your teacher.")
