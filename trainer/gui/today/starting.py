"""Setting a student down at their place in the course."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from trainer.course.lessons import LEVELS
from trainer.course.placement import Placement, lessons_below
from trainer.course.studies import Studies
from trainer.drills.answers import Answer
from trainer.drills.store import Store
from trainer.gui.course.studying import with_studies
from trainer.gui.services import Services
from trainer.gui.today.suiting import suit_the_table
from trainer.support.errors import InputError
from trainer.support.progress import Progress
from trainer.table.sessions import Session
from trainer.table.welcome import Knowledge


def start_with(services: Services, knowledge: Knowledge, tell: Callable[[str], object]) -> None:
    """`tell` is called once the course has been marked, with any news for the student."""

    def excuse(studies: Studies, store: Store, _: Progress) -> None:
        studies.excuse(store, lessons_below(studies.course, knowledge.level))

    def excused(_: None) -> None:
        suit_the_table(services.settings, knowledge.level)
        tell("")

    if knowledge is Knowledge.UNSURE:
        suit_the_table(services.settings, knowledge.level)
        find_level(services, tell)
    else:
        services.tasks.run(with_studies(services, excuse), excused)


def find_level(services: Services, tell: Callable[[str], object]) -> None:
    def deal(studies: Studies, _: Store, progress: Progress) -> Placement:
        return Placement.deal(studies.course, progress=progress)

    def sit(placement: Placement) -> None:
        session, finished = Session.of_set(placement.drill), partial(place, placement)
        services.practise(replace(session, finished=finished, is_recorded=False))

    def place(placement: Placement, answers: list[Answer]) -> None:
        try:
            studies = Studies(placement.course, services.store, services.student)
            news = placement.settle(studies, services.store, answers)
        except InputError as error:
            services.warn(f"Your place in the course is not saved. {error}")
        else:
            lesson = studies.next_lesson
            suit_the_table(services.settings, lesson.level if lesson else max(LEVELS))
            tell(news)

    services.tasks.run(with_studies(services, deal), sit, "Dealing ten hands…", lane="day's boards")
