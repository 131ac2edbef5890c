"""What a class has handed in, and what its mistakes cost, in the database."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import UTC, datetime
from itertools import count

from trainer.coach.marks import Mark
from trainer.drills.answers import Answer
from trainer.drills.names import are_alike, family
from trainer.drills.results import Results
from trainer.drills.roll import Asked, Class, Homework, Member
from trainer.drills.sets import NAME_LIMIT, Kind
from trainer.drills.store.register import Register
from trainer.language import shipped_names

_QUESTION = "hand, dealer, vulnerability, auction, kind"
_ASKED = f"{_QUESTION}, expected, definition, definition_name, problem_id"
_ANSWERS = "handed_in JOIN questions ON questions.number = question_number"
_OF_CLASS = "homework_number IN (SELECT number FROM homework WHERE class_number = ?)"

Mistake = tuple[int, str]
"""The number of a question, and the wrong answer given to it."""


class Markbook(Register):
    """Every answer is kept, but only a student's first attempt at a question counts."""

    @property
    def changes(self) -> int:
        """How many rows this connection has written."""
        return self._connection.total_changes

    def files_seen(self, group: Class) -> set[str]:
        """The fingerprints of the files that the class has met. They outlive a deleted student."""
        query = "SELECT fingerprint FROM files_seen WHERE class_number = ?"
        return {row[0] for row in self._rows(query, group.number)}

    def take_results(
        self, group: Class, files: Iterable[Results], fingerprints: Iterable[str] = ()
    ) -> list[Results]:
        """Store the files in one transaction, and return those that had anything new."""
        with self._writing():
            self._check_exists(group)
            news = [each for each in files if each.answers and self._take(group, each)]
            self._connection.executemany(
                "INSERT OR IGNORE INTO files_seen VALUES (?, ?)",
                [(group.number, each) for each in fingerprints],
            )
        return news

    def _take(self, group: Class, results: Results) -> bool:
        homework = self._homework_of(group, results)
        questions = self._question_numbers(homework, results.answers)
        member = self._author(group, homework, results, questions)
        added = self._connection.executemany(
            "INSERT OR IGNORE INTO handed_in VALUES (?, ?, ?, ?, ?, ?, ?, 0)",
            [
                (member.number, question, a.id, _utc(a.at), a.given, a.mark.value, a.hinted)
                for question, a in zip(questions, results.answers, strict=True)
            ],
        ).rowcount
        if added:
            self._find_first_attempts(member.number, homework)
        return added > 0

    def _homework_of(self, group: Class, results: Results) -> int:
        """Results for a set that was never set as homework make it so."""
        set_id, first = results.set_id or f"title:{results.title}", results.answers[0]
        query = "SELECT number FROM homework WHERE class_number = ? AND set_id = ?"
        if not self._rows(query, group.number, set_id):
            ours = self._rows(
                "SELECT system, opponents, "
                "(SELECT count(*) FROM problems WHERE set_number = number) FROM sets WHERE id = ?",
                set_id,
            )
            system = first.system if first.system in shipped_names() else ""  # never a path
            self._db.execute(
                "INSERT INTO homework (class_number, set_id, title, system, opponents, boards, "
                "set_on, due) VALUES (?, ?, ?, ?, ?, ?, ?, '')",
                (
                    *(group.number, set_id, results.title[:NAME_LIMIT] or "Untitled"),
                    *(ours[0] if ours else (system, "", 0)),
                    min(answer.at for answer in results.answers).date().isoformat(),
                ),
            )
        return int(self._rows(query, group.number, set_id)[0][0])

    def _question_numbers(self, homework: int, answers: Sequence[Answer]) -> list[int]:
        query = f"SELECT number, {_ASKED} FROM questions WHERE homework_number = ?"
        known = {tuple(row[1:]): row[0] for row in self._rows(query, homework)}
        insert = f"INSERT INTO questions (homework_number, {_ASKED}) VALUES (?{', ?' * 9})"
        numbers = []
        for a in answers:
            asked = (a.hand, a.dealer, a.vulnerability, a.auction, a.kind.value, a.expected)
            key = (*asked, a.definition, a.definition_name, a.problem_id)
            if key not in known:
                known[key] = self._db.execute(insert, (homework, *key)).lastrowid
            numbers.append(known[key])
        return numbers

    def _author(
        self, group: Class, homework: int, results: Results, questions: Sequence[int]
    ) -> Member:
        """Whose file it is. Where that is in doubt it is a new student's, for the teacher to say.

        A file that is sent again holds the answers of the earlier one. So one that answers the
        same questions afresh, under the same name, may be a namesake's.
        """
        name, ids, asked = results.student, {a.id for a in results.answers}, set(questions)
        rows = self._rows(
            f"SELECT member_number, question_number, id FROM {_ANSWERS} WHERE homework_number = ?",
            homework,
        )
        senders = {member for member, _, identity in rows if identity in ids}
        rivals = {member for member, question, _ in rows if question in asked} - senders
        named = self.find_member(group, name)
        if named and named.number in senders:
            return named
        members = self.members(group)
        sent = [each for each in members if each.number in senders]
        if named:
            for each in sent:
                if family(each.name) == family(name):
                    return each
            if named.number not in rivals:
                return named
            names = (f"{named.name[: NAME_LIMIT - 10]} ({place})" for place in count(2))
            namesakes = (self.enrol(group, each, named) for each in names)
            return next(each for each in namesakes if each.number not in rivals)
        alike = [m for m in members if m.number not in rivals and are_alike(m.name, name)]
        for each in sent:
            if each in alike:
                self._add_spelling(group, name, each.number)
                return each
        return self.enrol(group, name, next(iter((*sent, *alike)), None))

    def _find_first_attempts(self, member: int, homework: int) -> None:
        self._db.execute(
            "UPDATE handed_in SET is_first = place = 1 FROM (SELECT question_number AS question, "
            f"id AS answer, row_number() OVER (PARTITION BY {_QUESTION} ORDER BY at) AS place "
            f"FROM {_ANSWERS} WHERE member_number = :member AND homework_number = :homework) "
            "WHERE member_number = :member AND question_number = question AND id = answer",
            {"member": member, "homework": homework},
        )

    def merge_members(self, member: Member, into: Member) -> None:
        """Make two students one, who has the second's name and answers to both."""
        if member.number == into.number:
            return
        with self._writing():
            for table in ("handed_in", "spellings", "homework"):
                self._db.execute(
                    f"UPDATE OR IGNORE {table} SET member_number = ? WHERE member_number = ?",
                    (into.number, member.number),
                )
            self._db.execute("DELETE FROM members WHERE number = ?", (member.number,))
            query = f"SELECT DISTINCT homework_number FROM {_ANSWERS} WHERE member_number = ?"
            for (homework,) in self._rows(query, into.number):
                self._find_first_attempts(into.number, homework)

    def questions(self, group: Class) -> list[Asked]:
        rows = self._records(
            f"SELECT number, homework_number AS homework, {_ASKED}, topic FROM questions "
            f"WHERE {_OF_CLASS}",
            group.number,
        )
        with self._decoding():
            return [Asked(kind=Kind(row.pop("kind")), **row) for row in rows]

    def first_attempts(self, group: Class) -> Sequence[tuple[int, int, str, str]]:
        """The student's number, the question's, the answer given and its mark."""
        return self._rows(
            "SELECT member_number, question_number, given, mark FROM handed_in WHERE is_first "
            "AND member_number IN (SELECT number FROM members WHERE class_number = ?)",
            group.number,
        )

    def handed_in(self, member: Member, homework: Homework) -> Results:
        """A student's first attempts at one piece of homework, oldest first."""
        rows = self._records(
            f"SELECT {_ASKED}, id, at, given, mark, hinted FROM {_ANSWERS} "
            "WHERE member_number = ? AND homework_number = ? AND is_first ORDER BY at",
            *(member.number, homework.number),
        )
        whose = {"student": member.name, "system": homework.system, "set_id": homework.set_id}
        with self._decoding():
            for row in rows:
                row |= {"at": datetime.fromisoformat(row["at"]), "hinted": bool(row["hinted"])}
                row |= {"kind": Kind(row["kind"]), "mark": Mark(row["mark"]), **whose}
        answers = tuple(Answer(**row) for row in rows)
        return Results(member.name, homework.set_id, homework.title, answers)

    def costs(self, group: Class) -> dict[Mistake, float | None]:
        """The IMPs lost by each mistake that has been looked at; None if it has no cost."""
        rows = self._rows(
            "SELECT question_number, given, imps FROM costs "
            f"JOIN questions ON questions.number = question_number WHERE {_OF_CLASS}",
            group.number,
        )
        return {(question, given): imps for question, given, imps in rows}

    def keep_cost(self, mistake: Mistake, imps: float | None) -> None:
        with self._writing():  # its question may have been deleted meanwhile
            self._db.execute(
                "REPLACE INTO costs SELECT number, ?, ? FROM questions WHERE number = ?",
                (mistake[1], imps, mistake[0]),
            )

    def keep_topics(self, topics: Mapping[int, str]) -> None:
        """By the number of the question."""
        with self._writing():
            self._connection.executemany(
                "UPDATE questions SET topic = ? WHERE number = ?",
                [(topic, number) for number, topic in topics.items()],
            )


def _utc(moment: datetime) -> str:
    """Such times sort as text."""
    return moment.astimezone(UTC).isoformat(timespec="microseconds")
