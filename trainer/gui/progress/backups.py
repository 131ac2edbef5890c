"""Backing up the database, and putting a back-up in its place."""

from collections.abc import Callable
from datetime import date
from pathlib import Path

from PySide6.QtWidgets import QWidget

from trainer.drills.store import restore
from trainer.gui import dialogs
from trainer.gui.services import Services

_DATABASES = {".db": "Back-up"}


def back_up(parent: QWidget, services: Services) -> None:
    stem = f"bidtrainer {date.today()}"
    if path := dialogs.file_to_save(parent, services.settings, "Back up", stem, _DATABASES):
        services.store.back_up(path)
        services.wrote(path, "It holds every set and answer.")


def restore_back_up(parent: QWidget, services: Services, then: Callable[[], object]) -> None:
    path = dialogs.file_to_open(parent, services.settings, "Restore", "Back-up (*.db)")
    if path is None:
        return

    def restored(kept: Path | None) -> None:
        old_data = f" The old data is in {kept}" if kept else ""
        services.close_store()  # a damaged file has been replaced by another
        services.say(f"Restored {path.name}.{old_data}")
        services.drills_changed.emit()
        then()

    question = (
        f"Replace every set and every student's answers with those in {path.name}? "
        "A copy of the present ones is kept in the data folder."
    )
    if dialogs.confirm(parent, question, "Restore"):
        services.close_store()
        database, working = services.database, services.tasks.cancel("progress")

        def replace_database(_: object) -> Path | None:
            for task in working:  # it has the database open
                task.ended.wait()
            return restore(path, database)

        services.say("Restoring…")  # with no Cancel: it cannot be stopped half way
        services.tasks.run(replace_database, restored)
