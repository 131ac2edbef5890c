"""What a student has done lately: a day's boards, and mistakes with what they cost."""

from datetime import date

from trainer.drills.answers import Answer
from trainer.drills.plain import answer_from_plain
from trainer.drills.sets import Kind
from trainer.drills.store.history import History

_THEIRS = "student_number = ? AND system = ?"


class Lately(History):
    def boards_on(self, student: str, system: str, day: date) -> dict[str, int]:
        """How many boards were tried that day, by the id of their set."""
        rows = self._rows(
            f"SELECT set_id, count(DISTINCT problem_id) FROM answers WHERE {_THEIRS} AND day = ? "
            "GROUP BY set_id",
            *(self._number_of(student), system, day.isoformat()),
        )
        return dict(rows)

    def wrong_calls(self, student: str, system: str, since: date, most: int) -> list[Answer]:
        """The newest first, and only those for which the system had a definition."""
        rows = self._records(
            f"SELECT *, ? AS student FROM answers WHERE {_THEIRS} AND day >= ? AND mark = 'wrong' "
            "AND kind != ? AND definition != '' ORDER BY number DESC LIMIT ?",
            *(student, self._number_of(student), system, since.isoformat(), Kind.READ, most),
        )
        with self._decoding():
            return list(map(answer_from_plain, rows))

    def losses(self, student: str, system: str, since: date) -> dict[str, float | None]:
        """In IMPs, by the answer's id. None for one that could not be worked out."""
        rows = self._rows(
            f"SELECT id, imps FROM answers JOIN losses ON number = answer_number WHERE {_THEIRS} "
            "AND day >= ?",
            *(self._number_of(student), system, since.isoformat()),
        )
        return dict(rows)

    def keep_loss(self, answer: Answer, imps: float | None) -> None:
        with self._writing():
            self._db.execute(
                f"REPLACE INTO losses SELECT number, ? FROM answers WHERE {_THEIRS} "
                "AND definition = ? AND id = ?",
                (
                    imps,
                    self._number_of(answer.student),
                    answer.system,
                    answer.definition,
                    answer.id,
                ),
            )
