"""Storing an imported set, and saying what was read."""

from dataclasses import replace
from pathlib import Path

from trainer.drills.exchange import Imported
from trainer.drills.store import Store
from trainer.gui.services import Services
from trainer.support.errors import quoted
from trainer.support.progress import Progress
from trainer.support.words import counted

_SHOWN_FAULTS = 200


def stored(found: Imported, database: Path, progress: Progress) -> Imported:
    """As a new set, unless it was imported before."""
    with Store(database) as store:
        if same := store.same_set(found.drill, progress):
            return replace(found, drill=same)
        drill = replace(found.drill, name=store.unused_name(found.drill.name))
        return replace(found, drill=store.create_set(drill, progress))


def report(services: Services, found: Imported) -> None:
    said = f"{quoted(found.drill.name)}: {counted(len(found.drill.problems), 'board')} read."
    services.say(said)
    faults = [f"Skipped {fault}" for fault in found.skipped]
    faults += [f"Note on {fault}" for fault in found.warnings]
    if faults:
        more = f"… and {len(faults) - _SHOWN_FAULTS:,} more." * (len(faults) > _SHOWN_FAULTS)
        services.warn("\n".join([said, "", *faults[:_SHOWN_FAULTS], more]))
