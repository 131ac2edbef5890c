"""Drill sets in the database."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from trainer.drills.plain import problem_as_plain, problem_from_plain
from trainer.drills.sets import NAME_LIMIT, DrillSet, Problem, SetSummary, clean_name
from trainer.drills.store.database import Database, StoreError
from trainer.support.errors import InputError, quoted, suggestion
from trainer.support.progress import Progress, unwatched

_FLAGS = ("exam", "strict")
_DETAILS = ("id", "name", "system", "opponents", "title", "introduction", "page", *_FLAGS)
_LISTS = ("fixed", "remarks", "asks", "players", "cues", "match")
_BATCH = 1000


class ChangedElsewhereError(StoreError):
    """Another window has saved something that an edit would overwrite."""


class StoredSets(Database):
    """Sets are found by name, in any letter case."""

    def list_sets(self) -> list[SetSummary]:
        rows = self._rows(
            "SELECT name, system, (SELECT count(*) FROM problems WHERE set_number = number), id "
            "FROM sets ORDER BY folded_name"
        )
        return [SetSummary(*row) for row in rows]

    def has_set(self, name: str) -> bool:
        return bool(self._rows("SELECT 1 FROM sets WHERE folded_name = ?", _folded(name)))

    def unused_name(self, name: str) -> str:
        """The name itself, or with the first number after it that no set has."""
        name = clean_name(name[: NAME_LIMIT - 10], "drill set")
        found, count = name, 1
        while self.has_set(found):
            count += 1
            found = f"{name} ({count})"
        return found

    def load_set(self, name: str, progress: Progress = unwatched) -> DrillSet:
        """Raises `InputError` if there is no such set."""
        number = self._number(name)
        [details] = self._records(
            f"SELECT {', '.join(_DETAILS)} FROM sets WHERE number = ?", number
        )
        rows = self._records("SELECT * FROM problems WHERE set_number = ? ORDER BY place", number)
        problems = []
        for done, row in enumerate(rows):
            if done % _BATCH == 0:
                progress(done, len(rows))
            problems.append(self._problem(row))
        details |= {flag: bool(details[flag]) for flag in _FLAGS}
        return DrillSet(problems=tuple(problems), **details)

    def same_set(self, drill: DrillSet, progress: Progress = unwatched) -> DrillSet | None:
        """A stored set that differs from this one only in its name and ids, if there is one."""
        for each in self.list_sets():
            if (each.system, each.boards) == (drill.system, len(drill.problems)):
                stored = self.load_set(each.name, progress)
                if _content(stored) == _content(drill):
                    return stored
        return None

    def create_set(self, drill: DrillSet, progress: Progress = unwatched) -> DrillSet:
        """Store a new set, whole or not at all. Raises `InputError` if its name is taken."""
        drill = replace(drill, name=clean_name(drill.name, "drill set"))
        with self._writing():
            self.check_name_is_free(drill.name)
            self._db.table("sets").insert(_details(drill))
            self._insert(self._number(drill.name), 0, drill.problems, progress)
        return drill

    def add_problem(self, name: str, problem: Problem, system: str, opponents: str = "") -> int:
        """Add a board to the named set, which is created if need be. Returns the set's size.

        Raises `InputError` if the set is for another system, which would give other answers.
        """
        with self._writing():
            if not self.has_set(name):
                self.create_set(DrillSet(name, system, opponents=opponents))
            number = self._number(name)
            [(own_system, count)] = self._rows(
                "SELECT system, (SELECT count(*) FROM problems WHERE set_number = number) "
                "FROM sets WHERE number = ?",
                number,
            )
            if own_system != system:
                raise InputError(
                    f"The set {quoted(name)} is for {own_system}, but this board was bid with "
                    f"{system}. Add it to another set."
                )
            self._insert(number, count, [problem])
        return int(count) + 1

    def update_set(self, old: DrillSet, new: DrillSet) -> None:
        """Store an edit, a new name included. Only the details and boards that differ are written.

        Raises `ChangedElsewhereError` if that would undo what another window has saved.
        """
        before, after = (
            _details(old),
            _details(replace(new, name=clean_name(new.name, "drill set"))),
        )
        details = {key: value for key, value in after.items() if value != before[key]}
        changed = [
            (place, problem)
            for place, problem in enumerate(new.problems)
            if place >= len(old.problems) or problem is not old.problems[place]
        ]
        lost = [place for place, _ in changed if place < len(old.problems)]
        lost += range(len(new.problems), len(old.problems))
        with self._writing():
            self._check_unchanged(old, details, lost)
            number = self._number(old.name)
            if "folded_name" in details:
                self.check_name_is_free(new.name)
            if details:
                self._db.table("sets").update(number, details)
            self._db.table("problems").delete_where(
                "set_number = ? AND place >= ?", [number, len(new.problems)]
            )
            self._put(number, changed)

    def _check_unchanged(self, old: DrillSet, details: Iterable[str], places: list[int]) -> None:
        """The list of boards, these details and the boards at these places must be as in `old`."""
        found = self._records("SELECT * FROM sets WHERE folded_name = ?", _folded(old.name))
        if not found or found[0]["id"] != old.id:
            raise ChangedElsewhereError(f"{quoted(old.name)} was renamed or deleted elsewhere.")
        number = found[0]["number"]

        def differs(place: int) -> bool:
            query = "SELECT * FROM problems WHERE set_number = ? AND place = ?"
            [row] = self._records(query, number, place)
            known = _row(number, place, old.problems[place])
            return row != known and self._problem(row) != self._problem(known)

        ids = self._rows("SELECT id FROM problems WHERE set_number = ? ORDER BY place", number)
        if (
            [row[0] for row in ids] != [problem.id for problem in old.problems]
            or any(found[0][key] != _details(old)[key] for key in details)
            or any(map(differs, places))
        ):
            raise ChangedElsewhereError(f"{quoted(old.name)} was changed elsewhere.")

    def _problem(self, row: dict[str, Any]) -> Problem:
        with self._decoding():
            return problem_from_plain(row | {column: json.loads(row[column]) for column in _LISTS})

    def delete_set(self, name: str) -> None:
        """Answers to its boards stay in each student's history."""
        with self._writing():
            self._db.table("sets").delete(self._number(name))

    def check_name_is_free(self, name: str) -> None:
        if self.has_set(name):
            raise InputError(f"There is already a set named {quoted(name)}: choose another name.")

    def _number(self, name: str) -> int:
        if found := self._rows("SELECT number FROM sets WHERE folded_name = ?", _folded(name)):
            return int(found[0][0])
        hint = suggestion(name, (summary.name for summary in self.list_sets()))
        raise InputError(f"There is no drill set named {quoted(name)}. {hint}".strip())

    def _insert(
        self, number: int, first: int, problems: Sequence[Problem], progress: Progress = unwatched
    ) -> None:
        for start in range(0, len(problems), _BATCH):
            progress(start, len(problems))
            self._put(number, enumerate(problems[start : start + _BATCH], first + start))

    def _put(self, number: int, placed: Iterable[tuple[int, Problem]]) -> None:
        rows = [_row(number, place, problem) for place, problem in placed]
        if rows:  # one prepared statement is much quicker than insert_all
            sql = f"REPLACE INTO problems ({', '.join(rows[0])}) VALUES (:{', :'.join(rows[0])})"
            self._connection.executemany(sql, rows)


def _folded(name: str) -> str:
    return clean_name(name, "drill set").casefold()


def _content(drill: DrillSet) -> DrillSet:
    problems = tuple(replace(problem, id="") for problem in drill.problems)
    return replace(drill, name="", id="", problems=problems)


def _details(drill: DrillSet) -> dict[str, Any]:
    return {"folded_name": _folded(drill.name), **{key: getattr(drill, key) for key in _DETAILS}}


def _row(number: int, place: int, problem: Problem) -> dict[str, Any]:
    row = problem_as_plain(problem)
    for column in _LISTS:
        row[column] = json.dumps(row[column]) if row[column] else "[]"
    return {"set_number": number, "place": place, **row}
