"""Notes going out, and BML coming in."""

from pathlib import Path

from PySide6.QtWidgets import QWidget

from trainer.agreements.editing.importing import import_notes
from trainer.agreements.editing.own_file import suggested_path
from trainer.formats.bml import Imported
from trainer.gui import dialogs
from trainer.gui.system.current import CurrentSystem
from trainer.gui.system.results import MOST_ROWS, TallTable
from trainer.gui.widgets.form_dialog import FormDialog
from trainer.gui.widgets.text import Text
from trainer.pages.system import write_notes

_KINDS = {".pdf": "PDF", ".html": "Web page", ".bml": "BML"}


def export_notes(parent: QWidget, current: CurrentSystem) -> None:
    system, services = current.system, current.services
    stem = f"{system.title} - notes"
    if path := dialogs.file_to_save(parent, services.settings, "Notes", stem, _KINDS):
        services.tasks.run(
            lambda progress: write_notes(system, path, progress),
            lambda _: services.wrote(path),
            "Writing the notes…",
        )


def import_bml(parent: QWidget, current: CurrentSystem, source: Path) -> None:
    """Import it into a new file among the user's systems, open that, and show the report."""
    target = suggested_path(source.stem)

    def show(outcome: tuple[Imported, Path]) -> None:
        imported, path = outcome
        current.open(str(path))
        ImportReport(parent, imported, path).open()

    current.services.tasks.run(lambda _: import_notes(source, target), show, "Importing…")


class ImportReport(FormDialog):
    def __init__(self, parent: QWidget, imported: Imported, path: Path) -> None:
        remarks = (*imported.skipped, *imported.assumed, *imported.not_understood)
        lines = (50, 28) if remarks else (32, 0)
        title = "Your notes are imported"
        super().__init__(parent, title, "Browse them", lines=lines, can_cancel=False)
        self.table = TallTable("What was not understood", ("Line", "What became of it"))
        has_includes = len({remark.file for remark in remarks}) > 1
        for remark in remarks[:MOST_ROWS]:
            place = f"{remark.file.name}:" * has_includes + str(remark.line)
            self.table.add([place, remark.reason])
        advice = " Robots bid only by rules: pick a call under Browse, and choose Give it rules."
        self.form.addRow(Text(imported.summary + advice * bool(imported.text_only)))
        if remarks:
            self.form.addRow(self.table)
        place = f"Saved as {path}. You play this system until you choose another."
        self.form.addRow(Text(place, "small"))
