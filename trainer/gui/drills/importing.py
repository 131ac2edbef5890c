"""Importing boards in a task, storing them, and saying what was read."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from trainer.drills.exchange import Imported, import_text, received_systems
from trainer.drills.sets import DrillSet
from trainer.drills.store import Store
from trainer.gui.services import Services
from trainer.gui.students import note_homework
from trainer.support.errors import quoted
from trainer.support.progress import Progress
from trainer.support.words import counted

_SHOWN_FAULTS = 200


def start(
    services: Services,
    read: Callable[[], str],
    source: str,
    edited: DrillSet | None,
    *,
    add: Callable[[DrillSet], object],
    show: Callable[[str], object],
) -> None:
    """Boards that suit the `edited` set go to `add`. Others are stored, and named to `show`."""
    path, system = services.store.path, edited.system if edited else services.system_name

    def is_added(found: Imported) -> bool:
        return edited is not None and found.drill.system == system

    def work(progress: Progress) -> Imported:
        found = import_text(read(), source, system, received_systems(path), progress=progress)
        return found if is_added(found) else _stored(found, path, progress)

    def done(found: Imported) -> None:
        if is_added(found):
            add(found.drill)
        else:
            show(found.drill.name)
        note_homework(services, found.drill, Path(source))
        _report(services, found)

    services.tasks.run(work, done, "Importing…")


def _stored(found: Imported, database: Path, progress: Progress) -> Imported:
    """As a new set, unless it was imported before."""
    with Store(database) as store:
        if same := store.same_set(found.drill, progress):
            return replace(found, drill=same)
        drill = replace(found.drill, name=store.unused_name(found.drill.name))
        return replace(found, drill=store.create_set(drill, progress))


def _report(services: Services, found: Imported) -> None:
    said = f"{quoted(found.drill.name)}: {counted(len(found.drill.problems), 'board')} read."
    services.say(said)
    faults = [f"Skipped {fault}" for fault in found.skipped]
    faults += [f"Note on {fault}" for fault in found.warnings]
    if faults:
        more = f"… and {len(faults) - _SHOWN_FAULTS:,} more." * (len(faults) > _SHOWN_FAULTS)
        services.warn("\n".join([said, "", *faults[:_SHOWN_FAULTS], more]))
