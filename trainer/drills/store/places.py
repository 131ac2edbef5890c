"""Where each student is in each lesson."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime

from trainer.drills.answers import Tally
from trainer.drills.store.history import History


@dataclass(frozen=True, slots=True)
class Place:
    stage: str
    """The part of the lesson to do next."""
    at: datetime
    """When the student came to it."""
    check: Tally


class Places(History):
    def places(self, student: str, system: str) -> dict[str, Place]:
        """By the lesson's id."""
        rows = self._rows(
            "SELECT lesson, stage, at, check_right, check_asked FROM places "
            "WHERE student_number = ? AND system = ?",
            self._number_of(student),
            system,
        )
        with self._decoding():
            return {
                lesson: Place(stage, datetime.fromisoformat(at), Tally(right, asked))
                for lesson, stage, at, right, asked in rows
            }

    def set_places(self, student: str, system: str, places: Mapping[str, Place]) -> None:
        with self._writing():
            number = self._student(student)[0]
            for lesson, place in places.items():
                state = (place.stage, place.at.isoformat(), place.check.right, place.check.asked)
                self._db.execute(
                    "REPLACE INTO places VALUES (?, ?, ?, ?, ?, ?, ?)",
                    (number, system, lesson, *state),
                )

    def tally_by_set(self, student: str, system: str) -> dict[str, Tally]:
        return self._tallies("set_id", "system", student, system)
