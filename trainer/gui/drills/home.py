"""The first page of the Drills screen: the sets on one tab, and the classes on the other."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from trainer.gui.drills.classroom import Classroom
from trainer.gui.drills.library import Library
from trainer.gui.services import Services
from trainer.gui.students import StudentPicker
from trainer.gui.widgets.layout import GAP, MARGIN, Flow, button, column, holding
from trainer.gui.widgets.parts import Notice, heading_row, tabs
from trainer.gui.widgets.text import Text
from trainer.support.errors import InputError


class Home(QWidget):
    def __init__(
        self, services: Services, new_set: Callable[[], object], import_files: Callable[[], object]
    ) -> None:
        super().__init__()
        self.library, self.classroom = Library(services), Classroom(services)
        self.student = StudentPicker(services)
        self._no_sets = Notice(
            "No sets yet",
            "Build one from the system's agreements or from an auction, or import a drill file "
            "from your teacher, a PBN or LIN file, or a pasted handviewer link.",
            button("Try the course", partial(services.go_to, "course")),
        )
        self._refusal = Notice("The database cannot be opened", "")
        self.tabs = tabs()
        for name, *pages in (
            ("My sets", self.library, self._no_sets, self._refusal),
            ("Classes", self.classroom),
        ):
            layout = column(*pages)
            layout.setContentsMargins(0, MARGIN, 0, 0)
            self.tabs.addTab(holding(layout), name)
        self.tabs.currentChanged.connect(lambda tab: self.student.setVisible(tab == 0))
        tools = Flow(
            self.student, button("Import…", import_files), button("New set…", new_set, primary=True)
        )
        self.setLayout(column(heading_row(Text("Drills", "title"), tools), self.tabs, gap=GAP))

    def refresh(self, name: str = "") -> None:
        """List the sets again, and choose the named one."""
        refusal = ""
        try:
            self.student.refresh()
            self.library.refresh(name)
        except InputError as error:
            refusal = f"{error}\n\nThe Progress screen can restore a back-up."
        has_sets = bool(self.library.sets.topLevelItemCount())
        self._refusal.text.set_text(refusal)
        self._refusal.setVisible(bool(refusal))
        self.library.setVisible(has_sets and not refusal)
        self._no_sets.setVisible(not has_sets and not refusal)
