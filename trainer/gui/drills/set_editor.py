"""The page on which a teacher goes through a set's boards. Every edit is saved at once."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QAbstractItemView, QTreeView, QWidget

from trainer.drills.building import redealt
from trainer.drills.editing import Editor
from trainer.drills.exercises import load_systems
from trainer.drills.mixes import mix_in_words
from trainer.drills.sets import DrillSet, Problem, new_id
from trainer.gui.drills.board_editor import BoardEditor
from trainer.gui.drills.board_list import BoardList
from trainer.gui.drills.details import DetailsDialog
from trainer.gui.drills.page_writer import PageWriter
from trainer.gui.drills.unsaved import Unsaved
from trainer.gui.services import Services
from trainer.gui.widgets.layout import Flow, button, column, scrolling
from trainer.gui.widgets.parts import Columns, heading_row
from trainer.gui.widgets.tables import dress
from trainer.gui.widgets.text import Text
from trainer.support.errors import InputError


class SetEditor(QWidget):
    """Signals: `closed`, `class_wanted`, and `more_wanted` when boards are to be added."""

    closed = Signal()
    more_wanted = Signal()
    class_wanted = Signal()

    def __init__(self, services: Services, drill: DrillSet) -> None:
        """Raises `InputError` if the set's system cannot be loaded."""
        self._systems = load_systems(drill.system, drill.opponents)
        super().__init__()
        self._services, self._place = services, 0
        self.editor, self.unsaved = self._editor_of(drill), Unsaved()
        self.unsaved.retry_wanted.connect(self.save)
        self.unsaved.copy_wanted.connect(self._save_copy)
        self.unsaved.discard_wanted.connect(self._discard)
        self.title, self.mix = Text(role="title"), Text(role="muted")
        self._model, self.boards, self.board = BoardList(), QTreeView(), BoardEditor()
        self.boards.setModel(self._model)
        dress(self.boards, "Boards")
        self.boards.setSelectionMode(QAbstractItemView.SelectionMode.ExtendedSelection)
        self.boards.setMinimumHeight(200)
        self.boards.selectionModel().currentRowChanged.connect(self._follow_choice)
        self.board.changed.connect(self._put)
        self.done_button = button("Done", self._finish, primary=True)
        self.undo_button, self.redo_button = button("Undo", self.undo), button("Redo", self.redo)
        self.add_button = button("Add boards…", self.more_wanted.emit)
        self.details_button = button("Details…", self.edit_details)
        self.page_button = button("Lesson page…", self.write_page)
        self.class_button = button("Take to class", self.class_wanted.emit)
        self.up_button = button("Up", partial(self.move_board, -1))
        self.down_button = button("Down", partial(self.move_board, 1))
        self.redeal_button = button("Redeal", self.redeal)
        self.delete_button = button("Delete", self.delete)
        tools = Flow(
            self.undo_button,
            self.redo_button,
            self.add_button,
            self.page_button,
            self.details_button,
            self.class_button,
            self.done_button,
        )
        rows = Flow(self.up_button, self.down_button, self.redeal_button, self.delete_button)
        self._page = scrolling(
            Columns((column(self.mix, self.boards, rows), 3), (self.board, 5), lines=54)
        )
        self.setLayout(column(heading_row(self.title, tools), self.unsaved, self._page))
        self._show(0)

    def _editor_of(self, drill: DrillSet) -> Editor:
        services = self._services  # its store is another after a restore
        return Editor(drill, lambda old, new: services.store.update_set(old, new), patient=True)

    def save(self) -> bool:
        """Store what is being typed and whatever was refused before. False if that fails."""
        before = self.editor.drill
        self.board.commit()
        if self.editor.drill is before:  # or it has just been tried
            self.editor.try_again()
        self.unsaved.show_refusal(self.editor.refusal)
        return self.editor.refusal is None

    def _finish(self) -> None:
        if self.save():
            self.closed.emit()

    def _save_copy(self) -> None:
        self.board.commit()
        store, drill = self._services.store, self.editor.drill
        copy = store.create_set(replace(drill, name=store.unused_name(drill.name), id=new_id()))
        self.editor = self._editor_of(copy)
        self._show(self._place)

    def _discard(self) -> None:
        self.board.clear()
        self.editor = self._editor_of(self.editor.saved)
        try:
            self.editor = self._editor_of(self._services.store.load_set(self.editor.drill.name))
        except InputError:  # it has gone, or cannot be read
            self.closed.emit()
        else:
            self._show(self._place)

    def refresh(self) -> None:
        """Read the system again, which may have been edited meanwhile."""
        self.board.commit()
        self._show(self._place)

    def hideEvent(self, event: QHideEvent) -> None:
        self.board.commit()

    def undo(self) -> None:
        self._edit(self.editor.undo, self._place)

    def redo(self) -> None:
        self._edit(self.editor.redo, self._place)

    def add(self, problems: Iterable[Problem]) -> None:
        self._edit(partial(self.editor.add, problems), len(self.editor.drill.problems))

    def move_board(self, step: int) -> None:
        if 0 <= (to := self._place + step) < len(self.editor.drill.problems):
            self._edit(partial(self.editor.move, self._place, to), to)

    def delete(self) -> None:
        places = {index.row() for index in self.boards.selectionModel().selectedRows()} or {
            self._place
        }
        self._edit(partial(self.editor.delete, places), min(places))

    def redeal(self) -> None:
        self.board.commit()
        if not self.editor.drill.problems:
            return
        old = self.editor.drill.problems[self._place]

        def swap(new: Problem) -> None:
            for place, problem in enumerate(self.editor.drill.problems):
                if problem.id == old.id:  # it may have been moved or deleted meanwhile
                    self._edit(partial(self.editor.put, "redealing", place, new), place)

        self._services.tasks.run(
            partial(redealt, old, self._systems), swap, "Dealing…", lane="redeal"
        )

    def edit_details(self) -> None:
        self.board.commit()
        DetailsDialog(self, self._services.settings, self.editor, self.refresh).open()

    def write_page(self) -> None:
        self.board.commit()
        PageWriter(self, self._services, self.editor, self.refresh).open()

    def _edit(self, change: Callable[[], object], place: int) -> None:
        self.board.commit()
        change()
        self._show(place)

    def _put(self, what: str, problem: Problem) -> None:
        self.editor.put(what, self._place, problem)
        self._model.put(self._place, self.editor.drill)
        self._show_board()

    def _follow_choice(self) -> None:
        if (place := self.boards.currentIndex().row()) not in (-1, self._place):
            self.board.commit()
            self._place = place
            self._show_board()

    def _show(self, place: int) -> None:
        drill = self.editor.drill
        self.board.clear()
        self._systems = load_systems(drill.system, drill.opponents)
        self._place = max(0, min(place, len(drill.problems) - 1))
        self._model.set_drill(drill, self._systems)
        self.boards.setCurrentIndex(self._model.index(self._place, 0))
        self._show_board()

    def _show_board(self) -> None:
        editor, problems = self.editor, self.editor.drill.problems
        self.title.set_text(editor.drill.name[:60])
        self.unsaved.show_refusal(editor.refusal)
        self.mix.set_text(mix_in_words(problems))
        self.board.setVisible(bool(problems))
        if problems:
            self.board.set_problem(problems[self._place], self._systems)
        for each, what in ((self.undo_button, editor.to_undo), (self.redo_button, editor.to_redo)):
            each.setEnabled(bool(what))
            each.setToolTip(f"{each.text()} {what}")
        self.up_button.setEnabled(self._place > 0)
        self.down_button.setEnabled(self._place < len(problems) - 1)
        self.class_button.setEnabled(bool(problems))
        self.redeal_button.setEnabled(bool(problems))
        self.delete_button.setEnabled(bool(problems))
