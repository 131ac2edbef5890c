"""What goes on behind a class's record: watching its folder, and costing its mistakes."""

from collections.abc import Callable
from typing import TypeVar

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtWidgets import QWidget

from trainer.drills.classes.intake import Intake, collect
from trainer.drills.roll import Class
from trainer.drills.store import Store
from trainer.gui.services import Services
from trainer.support.errors import InputError
from trainer.support.progress import Progress

LOOK_MILLISECONDS = 4000
_COSTS_AT_A_TIME = 15
_WATCHING, _COSTING = "watch folder", "cost mistakes"

Result = TypeVar("Result")


def on_class(
    services: Services, group: Class, work: Callable[[Store, Class, Progress], Result]
) -> Callable[[Progress], Result]:
    """Work for a task. The class is found afresh, since a back-up may have been restored."""

    def opened(progress: Progress) -> Result:
        with Store(services.db_path) as store:
            return work(store, store.class_named(group.name), progress)

    return opened


class FolderWatch(QObject):
    """It looks every few seconds, since shared and network folders often announce nothing.

    `arrived` follows new results, and `trouble_changed` a change in `trouble`.
    """

    arrived = Signal()
    trouble_changed = Signal()

    def __init__(self, services: Services, owner: QWidget) -> None:
        super().__init__(owner)
        self._services, self._owner = services, owner
        self._group: Class | None = None
        self._faults: dict[str, str] = {}
        self.trouble: list[str] = []
        """What is wrong with the folder, or with files that stayed the same between two looks."""
        self._timer = QTimer(self, interval=LOOK_MILLISECONDS, singleShot=True)
        self._timer.timeout.connect(self.look)

    def watch(self, group: Class | None) -> None:
        if group != self._group:
            self._group, self._faults = group, {}
            self._services.tasks.cancel(_WATCHING)
            self._set_trouble([])
            self.look("Taking in results…")

    def look(self, title: str = "") -> None:
        self._timer.stop()
        if self._group and self._group.folder and self._owner.window().isVisible():
            work = on_class(self._services, self._group, collect)
            self._services.tasks.run(
                work, self._take, title, self._refuse, lane=_WATCHING, stopped=self.arrived.emit
            )

    def _take(self, intake: Intake) -> None:
        self._timer.start()
        self._set_trouble([why for key, why in intake.faults.items() if key in self._faults])
        self._faults = intake.faults
        if intake.students:
            self._services.say(intake.words)
            self.arrived.emit()

    def resume(self) -> None:
        """After Cancel, which ends the watch."""
        if not any(task.lane == _WATCHING for task in self._services.tasks.running):
            self.look("Taking in results…")

    def _refuse(self, error: InputError) -> None:
        self._timer.start()
        self._set_trouble([str(error)])

    def _set_trouble(self, trouble: list[str]) -> None:
        if trouble != self.trouble:
            self.trouble = trouble
            self.trouble_changed.emit()


class Costing(QObject):
    """It goes a few mistakes at a time. `advanced` follows each lot."""

    advanced = Signal()

    def __init__(self, services: Services, parent: QObject) -> None:
        super().__init__(parent)
        self._services = services

    def start(self, group: Class) -> None:
        def work(store: Store, group: Class, progress: Progress) -> tuple[bool, int]:
            from trainer.drills.classes.costing import work_out_costs

            before = store.changes
            left = work_out_costs(store, group, _COSTS_AT_A_TIME, progress)
            return store.changes > before, left

        def done(outcome: tuple[bool, int]) -> None:
            has_stored, left = outcome
            if has_stored:
                self.advanced.emit()
            if left:
                self.start(group)

        services = self._services
        services.tasks.run(
            on_class(services, group, work),
            done,
            "Working out what the mistakes cost…",
            lambda error: services.say(f"The mistakes' costs were not stored. {error}"),
            lane=_COSTING,
            gives_way=True,
        )

    def stop(self) -> None:
        self._services.tasks.cancel(_COSTING)
