"""Free practice that keeps to what the student has learnt."""

import random
from functools import partial
from pathlib import Path

from trainer.drills.exercises import load_systems
from trainer.drills.sets import Problem
from trainer.language import load_system
from trainer.support.progress import Progress
from trainer.table.boards import BoardInPlay
from trainer.table.setup import Setup
from trainer.table.sittings import Sitting

AT_LEVEL = "keep to lessons"
"""The setting for whether free practice and reviews stay at the student's level."""
_BATCH = 4


class LearntSitting(Sitting):
    """Before any lesson, the boards are the first one's. With no course, they are any boards."""

    def __init__(
        self, system: str, student: str, database: Path | None, rng: random.Random
    ) -> None:
        super().__init__(system, "", Setup(), rng)
        self._student, self._database = student, database
        self._waiting: list[Problem] = []
        self._played = system
        self._lessons: list[str] = []

    @property
    def is_free(self) -> bool:
        return True

    def board(self, number: int, progress: Progress) -> BoardInPlay:
        from trainer.course.course import course_for  # these are slow to import
        from trainer.course.recall import recalled
        from trainer.course.studies import Studies
        from trainer.drills.store import Store

        course = course_for(load_system(self.system))
        with Store(self._database) as store:
            lessons = Studies(course, store, self._student).lessons_taught or course.lessons[:1]
        ids, known = [each.id for each in lessons], recalled(course, lessons)
        if lessons and (ids != self._lessons or not self._waiting):
            seed = self.rng.getrandbits(32)
            count = _BATCH if self._lessons else 1  # the first hand should not wait for others
            drill = course.free_boards(lessons, count, seed=seed, progress=progress, known=known)
            self._waiting, self._played, self._lessons = list(drill.problems), drill.system, ids
        if not self._waiting:
            return super().board(number, progress)
        problem, systems = self._waiting.pop(), load_systems(self._played)
        care = course.care_at(max(each.level for each in lessons))
        is_taught = partial(known.allows, care=care)
        return BoardInPlay(problem, *systems, f"Board {number}", is_taught=is_taught)
