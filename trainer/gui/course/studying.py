"""Work on the student's studies, off the interface thread."""

from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from trainer.course.course import course_for
from trainer.course.studies import Studies
from trainer.drills.store import Store
from trainer.gui.services import Services
from trainer.support.errors import InputError
from trainer.support.progress import Progress

Result = TypeVar("Result")


def with_studies(
    services: Services, work: Callable[[Studies, Store, Progress], Result], system: str = ""
) -> Callable[[Progress], Result]:
    """A task's work, which sees every answer given so far. By default, in the student's system."""
    system, student = system or services.system_name, services.student

    def perform(progress: Progress) -> Result:
        with suppress(InputError):  # the recorder tells of this itself
            services.recorder.save()
        course = course_for(services.system(system))
        with Store(services.db_path) as store:
            return work(Studies(course, store, student), store, progress)

    return perform
