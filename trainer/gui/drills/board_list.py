"""A set's boards as rows, each worked out only when it comes into view."""

from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, Qt

from trainer.drills.exercises import Exercise, Systems
from trainer.drills.reports import hand_words
from trainer.drills.sets import DrillSet, Kind, Problem
from trainer.gui.widgets.tables import Index

_HEADINGS = ("", "Hand", "Answer")
_NO_PARENT = QModelIndex()


class BoardList(QAbstractTableModel):
    def __init__(self) -> None:
        super().__init__()
        self._problems: tuple[Problem, ...] = ()
        self._systems: Systems | None = None
        self._answers: dict[int, str] = {}

    def set_drill(self, drill: DrillSet, systems: Systems) -> None:
        self.beginResetModel()
        self._problems, self._systems, self._answers = drill.problems, systems, {}
        self.endResetModel()

    def put(self, place: int, drill: DrillSet) -> None:
        """Follow a change to one board, and leave the selection as it is."""
        self._problems = drill.problems
        self._answers.pop(place, None)
        self.dataChanged.emit(self.index(place, 0), self.index(place, len(_HEADINGS) - 1))

    def rowCount(self, parent: Index = _NO_PARENT) -> int:
        return 0 if parent.isValid() else len(self._problems)

    def columnCount(self, parent: Index = _NO_PARENT) -> int:
        return 0 if parent.isValid() else len(_HEADINGS)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> Any:
        is_heading = (
            role == Qt.ItemDataRole.DisplayRole and orientation is Qt.Orientation.Horizontal
        )
        return _HEADINGS[section] if is_heading else None

    def data(self, index: Index, role: int = 0) -> Any:
        if role != Qt.ItemDataRole.DisplayRole or not index.isValid():
            return None
        place = index.row()
        if index.column() < 2:
            return hand_words(str(self._problems[place].hand)) if index.column() else str(place + 1)
        if place not in self._answers:
            self._answers[place] = self._answer(self._problems[place])
        return self._answers[place]

    def _answer(self, problem: Problem) -> str:
        assert self._systems is not None
        exercise = Exercise(problem, *self._systems)
        if exercise.change:
            return "⚠ Changed"
        if problem.key is not None:
            return "Read " * (problem.kind is Kind.READ) + problem.calls[problem.key].symbol
        contract = exercise.model.auction.contract
        return f"To {contract.level}{contract.strain.symbol}" if contract else "Passed out"
