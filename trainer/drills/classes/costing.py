"""The slow part of a class's record: each question's topic, and what each mistake costs."""

from collections import Counter
from contextlib import suppress

from trainer.coach.marks import Mark
from trainer.drills.exercises import Systems, load_systems
from trainer.drills.losses import imps_lost
from trainer.drills.roll import Asked, Class
from trainer.drills.sets import Kind
from trainer.drills.store import Store
from trainer.drills.topics import topics_of
from trainer.support.errors import InputError
from trainer.support.progress import Progress, unwatched


def work_out_costs(
    store: Store, group: Class, most: int | None = None, progress: Progress = unwatched
) -> int:
    """Cost and store so many mistakes, the commonest first. Returns how many are left to do.

    Homework whose system cannot be loaded is passed over until it can be.
    """
    systems: dict[int, Systems] = {}
    for homework in store.homework(group):
        progress(0, 0)
        if homework.system:
            with suppress(InputError):
                systems[homework.number] = load_systems(homework.system, homework.opponents)
    questions = {each.number: each for each in store.questions(group) if each.homework in systems}
    _name_topics(store, [each for each in questions.values() if each.topic is None], systems)
    known = store.costs(group)
    times = Counter(
        (number, given)
        for _, number, given, mark in store.first_attempts(group)
        if mark == Mark.WRONG and number in questions and questions[number].kind is not Kind.READ
    )
    waiting = sorted(times.keys() - known.keys(), key=lambda key: (-times[key], -key[0], key[1]))
    done = len(times) - len(waiting)

    def report(*_: int) -> None:
        progress(done, len(times))

    for number, given in waiting[:most]:
        report()
        question = questions[number]
        imps = imps_lost(question, given, systems[question.homework], report)
        store.keep_cost((number, given), imps)
        done += 1
    return len(times) - done


def _name_topics(store: Store, questions: list[Asked], systems: dict[int, Systems]) -> None:
    headings = {
        system: dict(pair for topic in topics_of(system) for pair in topic.headings())
        for system in {systems[each.homework][0] for each in questions}
    }
    if questions:
        store.keep_topics(
            {q.number: headings[systems[q.homework][0]].get(q.definition, "") for q in questions}
        )
