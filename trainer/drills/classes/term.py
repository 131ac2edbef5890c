"""Working out a class's record from the database."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from trainer.coach.marks import Mark
from trainer.drills.answers import Tally
from trainer.drills.classes.records import (
    HomeworkRecord,
    Mistake,
    StudentRecord,
    Term,
    TopicRecord,
    Trend,
    Work,
)
from trainer.drills.reports import UNDEFINED
from trainer.drills.roll import Asked, Class, Homework, Member
from trainer.drills.store import Store


@dataclass
class _Count:
    right: int = 0
    asked: int = 0
    boards: set[str] = field(default_factory=set)

    @property
    def tally(self) -> Tally:
        return Tally(self.right, self.asked)


def term_of(store: Store, group: Class, only: int | None = None) -> Term:
    """The whole record, or `only` that of the homework with this number.

    Close calls count as right. Rows that another window adds meanwhile are left for next time.
    """
    members = {each.number: each for each in store.members(group)}
    homework = {each.number: each for each in store.homework(group) if only in (None, each.number)}
    questions = {each.number: each for each in store.questions(group) if each.homework in homework}
    by_work: dict[tuple[int, int], _Count] = defaultdict(_Count)
    by_question: dict[int, _Count] = defaultdict(_Count)
    wrong: dict[tuple[int, str], list[Member]] = defaultdict(list)
    weakest: dict[int, Counter[str]] = defaultdict(Counter)
    for member, number, given, mark in store.first_attempts(group):
        if (question := questions.get(number)) is None or member not in members:
            continue
        work, count = by_work[member, question.homework], by_question[number]
        work.boards.add(question.problem_id or question.hand)
        work.asked += 1
        count.asked += 1
        if mark != Mark.WRONG:
            work.right += 1
            count.right += 1
        else:
            wrong[number, given].append(members[member])
            weakest[member][_with_its_topic(question)] += 1
    costs = store.costs(group)
    mistakes = _costliest_first(
        Mistake(questions[key[0]], key[1], tuple(who), costs.get(key)) for key, who in wrong.items()
    )
    students = [
        StudentRecord(
            member,
            _work_of(number, homework.values(), by_work),
            tuple(name for name, _ in weakest[number].most_common()),
        )
        for number, member in members.items()
    ]
    tallies = {questions[number]: count.tally for number, count in by_question.items()}
    return Term(
        group,
        tuple(students),
        _homework_records(homework, students, members),
        _topics(tallies, mistakes, list(homework)),
        mistakes,
    )


def _with_its_topic(question: Asked) -> str:
    """A name such as "To play" says little on its own."""
    name, topic = question.definition_name or UNDEFINED, question.topic
    return f"{name} ({topic})" if topic and name.casefold() not in topic.casefold() else name


def _costliest_first(mistakes: Iterable[Mistake]) -> tuple[Mistake, ...]:
    return tuple(sorted(mistakes, key=lambda each: (-each.lost, -len(each.students))))


def _work_of(
    member: int, homework: Iterable[Homework], counts: Mapping[tuple[int, int], _Count]
) -> tuple[Work, ...]:
    done = ((each, counts.get((member, each.number), _Count())) for each in homework)
    return tuple(
        Work(each, count.tally, len(count.boards))
        for each, count in done
        if count.asked or each.student in (None, member)
    )


def _homework_records(
    homework: Mapping[int, Homework],
    students: Sequence[StudentRecord],
    members: Mapping[int, Member],
) -> tuple[HomeworkRecord, ...]:
    done: dict[int, list[tuple[Member, Tally]]] = {number: [] for number in homework}
    for student in students:
        for work in student.work:
            done[work.homework.number].append((student.member, work.tally))
    names: dict[int | None, str] = {number: f": {each.name}" for number, each in members.items()}
    return tuple(
        HomeworkRecord(
            each,
            each.title + names.get(each.student, ""),
            sum((tally for _, tally in done[number]), Tally()),
            tuple(member for member, tally in done[number] if tally.asked),
            tuple(member for member, tally in done[number] if not tally.asked),
        )
        for number, each in homework.items()
    )


def _topics(
    tallies: Mapping[Asked, Tally], mistakes: Sequence[Mistake], order: Sequence[int]
) -> tuple[TopicRecord, ...]:
    made: dict[int, list[Mistake]] = defaultdict(list)
    for mistake in mistakes:
        made[mistake.question.number].append(mistake)
    topics: dict[str, dict[str, list[Asked]]] = defaultdict(lambda: defaultdict(list))
    for question in tallies:
        name = question.definition_name or UNDEFINED
        topics[question.topic or name][name].append(question)

    def record(name: str, asked: list[Asked], parts: Iterable[TopicRecord] = ()) -> TopicRecord:
        weeks: dict[int, Tally] = defaultdict(Tally)
        for each in asked:
            weeks[each.homework] += tallies[each]
        return TopicRecord(
            name,
            sum(weeks.values(), Tally()),
            Trend.of([weeks[number] for number in order if number in weeks]),
            _costliest_first(mistake for each in asked for mistake in made[each.number]),
            _weakest_first(parts),
        )

    return _weakest_first(
        record(
            topic,
            [each for asked in parts.values() for each in asked],
            (record(name, asked) for name, asked in parts.items() if list(parts) != [topic]),
        )
        for topic, parts in topics.items()
    )


def _weakest_first(topics: Iterable[TopicRecord]) -> tuple[TopicRecord, ...]:
    return tuple(sorted(topics, key=lambda each: (-each.lost, each.tally.share, each.name)))
