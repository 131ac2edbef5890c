"""Students, their answers and their schedules in the database."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from datetime import date, datetime
from typing import Any

from trainer.drills.answers import Answer, Tally
from trainer.drills.plain import answer_as_plain, answer_from_plain
from trainer.drills.schedule import Memory, reviewed
from trainer.drills.sets import clean_name
from trainer.drills.store.database import Database
from trainer.drills.store.waiting import files_waiting, read_waiting
from trainer.language import load_system
from trainer.language.levels import whole_system
from trainer.language.names import USERS_FILES, Names, Sort
from trainer.support.errors import InputError, quoted
from trainer.support.notices import notify

_TALLY = "sum(mark != 'wrong'), count(*)"
_THEIRS = "student_number = (SELECT number FROM students WHERE folded_name = ?)"


@dataclass(frozen=True, slots=True)
class Standing:
    """How one student is doing with one definition."""

    definition: str
    name: str
    """As it was called when last asked; the definition may since have left the system."""
    tally: Tally
    memory: Memory


class History(Database):
    """Students are found by name, in any letter case; an unknown one has no history."""

    def students(self) -> list[str]:
        return [row[0] for row in self._rows("SELECT name FROM students ORDER BY folded_name")]

    def add_student(self, name: str) -> str:
        """Make sure that there is such a student. Returns the name as it is stored."""
        with self._writing():
            return self._student(name)[1]

    def rename_student(self, old: str, new: str) -> None:
        with self._writing():
            if _folded(new) != _folded(old) and _folded(new) in map(_folded, self.students()):
                raise InputError(f"There is already a student named {quoted(new)}.")
            self._db.table("students").update(self._student(old)[0], _student_row(new))

    def delete_student(self, name: str) -> None:
        """Forget a student and all their answers."""
        with self._writing():
            self._db.table("students").delete_where("folded_name = ?", [_folded(name)])

    def record(self, answer: Answer) -> None:
        """Store an answer and reschedule its definition. A new student is created."""
        self.record_all([answer])

    def record_all(self, answers: Iterable[Answer]) -> None:
        numbers: dict[str, int] = {}
        with self._writing():
            rows = []
            for answer in answers:
                # What is learnt at a level of a course counts for the whole system.
                answer = replace(answer, system=whole_system(answer.system))
                if answer.student not in numbers:
                    numbers[answer.student] = self._student(answer.student)[0]
                row = answer_as_plain(answer)
                row["student_number"] = numbers[row.pop("student")]
                rows.append({**row, "day": answer.at.date().isoformat()})
                if answer.definition:
                    self._reschedule(row["student_number"], answer)
            self._db.table("answers").insert_all(rows)

    def _catch_up(self) -> None:
        for path in files_waiting(self.path):
            with self._writing():  # so that no other window is taking up the same file
                try:
                    waiting = read_waiting(path) if path.exists() else []
                except InputError as error:
                    notify(f"Some answers that were waiting to be saved cannot be read. {error}")
                    continue
                stored = {row[0] for row in self._rows("SELECT id FROM answers")}
                self.record_all(answer for answer in waiting if answer.id not in stored)
            with suppress(OSError):
                path.unlink()
        super()._catch_up()
        self._follow_merged_definitions()

    def _follow_merged_definitions(self) -> None:
        """What was learnt of a copy that a release has deleted counts for the one that is left."""
        released = Names([])
        for system, old in self._rows("SELECT DISTINCT system, definition FROM memories"):
            if released.key(Sort.ID, old, USERS_FILES) == old:
                continue
            try:
                found = load_system(system).find(old)
            except InputError:
                continue  # its file is gone or has a mistake; the next opening tries again
            if found and found.id != old:
                which = "SET definition = ? WHERE system = ? AND definition = ?"
                with self._writing():
                    self._db.execute(f"UPDATE answers {which}", (found.id, system, old))
                    # A student who has met both keeps the schedule of the one that is left.
                    self._db.execute(f"UPDATE OR IGNORE memories {which}", (found.id, system, old))
                    self._db.table("memories").delete_where(
                        "system = ? AND definition = ?", (system, old)
                    )

    def answers(self, student: str, set_id: str | None = None) -> list[Answer]:
        """A student's answers, oldest first: all of them, or those to one set."""
        rows = self._records(
            "SELECT answers.*, name AS student FROM answers "
            "JOIN students ON students.number = student_number WHERE folded_name = ? "
            f"{'' if set_id is None else 'AND set_id = ?'} ORDER BY answers.number",
            _folded(student),
            *([] if set_id is None else [set_id]),
        )
        with self._decoding():
            return list(map(answer_from_plain, rows))

    def latest_answers(
        self, student: str, system: str, definition: str, count: int
    ) -> list[Answer]:
        """The newest first."""
        rows = self._records(
            f"SELECT *, ? AS student FROM answers INDEXED BY answers_by_definition WHERE {_THEIRS} "
            "AND system = ? AND definition = ? ORDER BY number DESC LIMIT ?",
            *(student, _folded(student), system, definition, count),
        )
        with self._decoding():
            return list(map(answer_from_plain, rows))

    def systems_studied(self, student: str) -> list[str]:
        rows = self._rows(f"SELECT DISTINCT system FROM answers WHERE {_THEIRS}", _folded(student))
        return sorted(row[0] for row in rows)

    def tally_by_day(self, student: str, system: str) -> dict[date, Tally]:
        """Oldest first, without the days on which nothing was answered."""
        tallies = self._tallies("day", "system", student, system)
        with self._decoding():
            return {date.fromisoformat(day): tally for day, tally in tallies.items()}

    def tally_by_problem(self, student: str, set_id: str) -> dict[str, Tally]:
        """For each board of a set that the student has tried, by `Problem.id`."""
        return self._tallies("problem_id", "set_id", student, set_id)

    def standings(self, student: str, system: str) -> list[Standing]:
        """One for each definition that the student has been asked."""
        rows = self._records(
            f"SELECT * FROM memories WHERE {_THEIRS} AND system = ?", _folded(student), system
        )
        tallies = self._tallies("definition", "system", student, system)
        with self._decoding():
            return [
                Standing(
                    row["definition"],
                    row["definition_name"],
                    tallies.get(row["definition"], Tally()),
                    _memory(row),
                )
                for row in rows
            ]

    def _tallies(self, group: str, column: str, student: str, value: str) -> dict[str, Tally]:
        rows = self._rows(
            f"SELECT {group}, {_TALLY} FROM answers WHERE {_THEIRS} AND {column} = ? "
            f"GROUP BY {group} ORDER BY {group}",
            _folded(student),
            value,
        )
        return {key: Tally(right, asked) for key, right, asked in rows}

    def _number_of(self, student: str) -> int | None:
        rows = self._rows("SELECT number FROM students WHERE folded_name = ?", _folded(student))
        return rows[0][0] if rows else None

    def _student(self, name: str) -> tuple[int, str]:
        query = "SELECT number, name FROM students WHERE folded_name = ?"
        if not self._rows(query, _folded(name)):
            self._db.table("students").insert(_student_row(name))
        [(number, stored)] = self._rows(query, _folded(name))
        return number, stored

    def _reschedule(self, student_number: int, answer: Answer) -> None:
        key = (student_number, answer.system, answer.definition)
        known = self._records(
            "SELECT * FROM memories WHERE student_number = ? AND system = ? AND definition = ?",
            *key,
        )
        with self._decoding():
            memory = reviewed(_memory(known[0]) if known else None, answer)
        row = {
            **dict(zip(("student_number", "system", "definition"), key, strict=True)),
            "definition_name": answer.definition_name,
            **asdict(memory),
            "due": memory.due.isoformat(),
            "last_review": memory.last_review.isoformat(),
        }
        self._db.execute(
            f"REPLACE INTO memories ({', '.join(row)}) VALUES (:{', :'.join(row)})", row
        )


def _folded(name: str) -> str:
    return clean_name(name, "student").casefold()


def _student_row(name: str) -> dict[str, str]:
    return {"name": clean_name(name, "student"), "folded_name": _folded(name)}


def _memory(row: dict[str, Any]) -> Memory:
    return Memory(
        row["state"],
        row["step"],
        row["stability"],
        row["difficulty"],
        datetime.fromisoformat(row["due"]),
        datetime.fromisoformat(row["last_review"]),
    )
