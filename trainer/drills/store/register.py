"""Classes, who is in them and what homework they have been set, in the database."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date
from pathlib import Path

from trainer.drills.names import spelling
from trainer.drills.roll import Class, Homework, Member
from trainer.drills.sets import DrillSet, clean_name
from trainer.drills.store.database import Database
from trainer.support.errors import InputError, quoted, suggestion
from trainer.support.files import is_folder


class Register(Database):
    """A class is found by its name in any letter case, and a student by any known spelling."""

    def classes(self) -> list[Class]:
        rows = self._rows("SELECT number, name, folder FROM classes ORDER BY folded_name")
        return [Class(n, name, Path(os.fsdecode(at)) if at else None) for n, name, at in rows]

    def find_class(self, name: str) -> Class | None:
        folded = clean_name(name, "class").casefold()
        return next((each for each in self.classes() if each.name.casefold() == folded), None)

    def class_named(self, name: str) -> Class:
        """Raises `InputError` if there is none."""
        if found := self.find_class(name):
            return found
        hint = suggestion(name, (each.name for each in self.classes()))
        raise InputError(f"There is no class named {quoted(name)}. {hint}".strip())

    def save_class(self, name: str, folder: Path | None, old: Class | None = None) -> Class:
        """Make a class, or change the `old` one. Raises `InputError`."""
        name, folder = clean_name(name, "class"), folder and folder.expanduser().resolve()
        if folder and not (old and old.folder == folder) and not is_folder(folder):
            raise InputError(f"There is no folder {folder}.")
        row = {
            "name": name,
            "folded_name": name.casefold(),
            "folder": os.fsencode(folder) if folder else b"",
        }
        with self._writing():
            for other in self.classes():
                if old and other.number == old.number:
                    continue
                if other.name.casefold() == name.casefold():
                    raise InputError(f"There is already a class named {quoted(name)}.")
                if folder and other.folder == folder:
                    raise InputError(
                        f"{folder} is the folder of {quoted(other.name)}: each class needs its own."
                    )
            if old:
                self._check_exists(old)
                self._db.table("classes").update(old.number, row)
            else:
                self._db.table("classes").insert(row)
            return self.class_named(name)

    def delete_class(self, group: Class) -> None:
        """Forget it, with its students and their results."""
        with self._erasing():
            self._db.execute("DELETE FROM classes WHERE number = ?", (group.number,))

    def members(self, group: Class) -> list[Member]:
        query = "SELECT number, name, maybe FROM members WHERE class_number = ?"
        found = (Member(*row) for row in self._rows(query, group.number))
        return sorted(found, key=lambda each: each.name.casefold())

    def find_member(self, group: Class, name: str) -> Member | None:
        rows = self._rows(
            "SELECT number, name, maybe FROM members WHERE number = "
            "(SELECT member_number FROM spellings WHERE class_number = ? AND spelling = ?)",
            *(group.number, spelling(clean_name(name, "student"))),
        )
        return Member(*rows[0]) if rows else None

    def member_named(self, group: Class, name: str) -> Member:
        """Raises `InputError` if there is none."""
        if found := self.find_member(group, name):
            return found
        hint = suggestion(name, (each.name for each in self.members(group)))
        raise InputError(f"{quoted(group.name)} has no student {quoted(name)}. {hint}".strip())

    def enrol(self, group: Class, name: str, maybe: Member | None = None) -> Member:
        """Make sure that the class has such a student."""
        with self._writing():
            if self.find_member(group, name) is None:
                self._check_exists(group)
                added = self._db.execute(
                    "INSERT INTO members (class_number, name, maybe) VALUES (?, ?, ?)",
                    (group.number, clean_name(name, "student"), maybe and maybe.number),
                )
                self._add_spelling(group, name, added.lastrowid)
            return self.member_named(group, name)

    def rename_member(self, group: Class, member: Member, name: str) -> None:
        """Results that come under the old name are still theirs."""
        name = clean_name(name, "student")
        with self._writing():
            other = self.find_member(group, name)
            if other and other.number != member.number:
                raise InputError(
                    f"The class already has {quoted(other.name)}. If they are one student, "
                    "merge them."
                )
            self._db.execute("UPDATE members SET name = ? WHERE number = ?", (name, member.number))
            self._add_spelling(group, name, member.number)

    def keep_apart(self, member: Member) -> None:
        """Settle that they are not the student whom they might have been."""
        with self._writing():
            self._db.execute("UPDATE members SET maybe = NULL WHERE number = ?", (member.number,))

    def delete_member(self, member: Member) -> None:
        """Forget a student, their results and the homework that was made for them."""
        with self._erasing():
            self._db.execute("DELETE FROM members WHERE number = ?", (member.number,))
            self._db.execute(
                "DELETE FROM questions WHERE number NOT IN (SELECT question_number FROM handed_in)"
            )

    def homework(self, group: Class) -> list[Homework]:
        """Oldest first."""
        rows = self._rows(
            "SELECT number, set_id, title, system, opponents, boards, set_on, due, member_number "
            "FROM homework WHERE class_number = ? ORDER BY set_on, number",
            group.number,
        )
        with self._decoding():
            return [
                Homework(
                    *(number, set_id, title, system, opponents, boards),
                    date.fromisoformat(set_on),
                    date.fromisoformat(due) if due else None,
                    student,
                )
                for number, set_id, title, system, opponents, boards, set_on, due, student in rows
            ]

    def add_homework(
        self,
        group: Class,
        drill: DrillSet,
        set_on: date,
        due: date | None = None,
        student: Member | None = None,
    ) -> None:
        """A set that is given again keeps its results, and takes the new date for handing in."""
        with self._writing():
            self._check_exists(group)
            self._db.execute(
                "INSERT INTO homework (class_number, set_id, title, system, opponents, boards, "
                "set_on, due, member_number) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?) "
                "ON CONFLICT (class_number, set_id) DO UPDATE SET title = excluded.title, "
                "system = excluded.system, opponents = excluded.opponents, "
                "boards = excluded.boards, due = excluded.due",
                (
                    *(group.number, drill.id, drill.heading, drill.system, drill.opponents),
                    *(len(drill.problems), set_on.isoformat(), due.isoformat() if due else ""),
                    student and student.number,
                ),
            )

    def delete_homework(self, homework: Homework) -> None:
        """Take it out of the record, with the results for it."""
        with self._erasing():
            self._db.execute("DELETE FROM homework WHERE number = ?", (homework.number,))

    def _add_spelling(self, group: Class, name: str, member_number: int | None) -> None:
        self._db.execute(
            "INSERT OR IGNORE INTO spellings VALUES (?, ?, ?)",
            (group.number, spelling(clean_name(name, "student")), member_number),
        )

    def _check_exists(self, group: Class) -> None:
        if not self._rows("SELECT 1 FROM classes WHERE number = ?", group.number):
            raise InputError(f"The class {quoted(group.name)} has been deleted.")

    @contextmanager
    def _erasing(self) -> Iterator[None]:
        """A transaction that leaves nothing of what it deletes in the file."""
        self._rows("PRAGMA secure_delete = ON")
        with self._writing():
            yield
