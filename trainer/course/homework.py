"""The sets from a teacher that a student has still to do."""

from collections.abc import Iterable
from dataclasses import dataclass

from trainer.drills.store import Store
from trainer.support.words import counted


@dataclass(frozen=True)
class Homework:
    id: str
    name: str
    boards: int
    left: int

    @property
    def words(self) -> str:
        if not self.left:
            return f"Your homework “{self.name}” is finished, but has not been sent."
        return f"Homework “{self.name}”: {self.left:,} of {counted(self.boards, 'board')} to do."


def homework_in_hand(store: Store, student: str, set_ids: Iterable[str]) -> list[Homework]:
    """How far the student has got with those of these sets that still exist."""
    sets = {each.id: each for each in store.list_sets()}
    return [
        Homework(it.id, it.name, it.boards, max(0, it.boards - len(tried)))
        for it in filter(None, map(sets.get, set_ids))
        for tried in [store.tally_by_problem(student, it.id)]
        if it.boards
    ]
