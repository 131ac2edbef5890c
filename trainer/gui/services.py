"""What every screen is handed, and how screens ask things of one another."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer, Signal

from trainer.drills.answers import DEFAULT_STUDENT
from trainer.gui.practise.recorder import Recorder
from trainer.gui.settings import Settings
from trainer.gui.tasks import Tasks
from trainer.language import DEFAULT_SYSTEM, Mistake, System, load_system
from trainer.support.locations import user_folder
from trainer.support.progress import Progress
from trainer.table.sessions import Session, Topic

if TYPE_CHECKING:  # these are slow to import, and the first hand needs none of them
    from trainer.drills.results import Results
    from trainer.drills.store import Store
    from trainer.judgement.double_dummy import DoubleDummy
    from trainer.partners.match import Match


class Services(QObject):
    """Screens listen for changes and for what is asked of System; the window, to the rest."""

    system_changed = Signal()
    """Another system was chosen, or a system's files were edited."""
    notices_changed = Signal()
    drills_changed = Signal()
    """A set was made or changed. Whoever changes one emits this."""
    practice_requested = Signal(object)
    source_requested = Signal(object, int)
    screen_requested = Signal(str)
    quiz_requested = Signal(object, object)
    change_requested = Signal(str, str, object)
    lesson_requested = Signal(str)
    match_requested = Signal(object)
    set_requested = Signal(str)
    said = Signal(str)
    written = Signal(object, str)
    warned = Signal(str)

    def __init__(self, db_path: Path | None = None) -> None:
        super().__init__()
        self.db_path = db_path
        """For ``Store(db_path)``, which a task must open for itself. None is the usual place."""
        self.settings = Settings(user_folder() / "settings.json", self)
        self.tasks = Tasks(self)
        self.recorder = Recorder(self)
        self._store: Store | None = None
        self._double_dummy: DoubleDummy | None = None
        self.tasks.refused.connect(self.warned)
        self.settings.changed.connect(self._follow_setting)
        self.notices: tuple[Mistake, ...] = ()
        """What the files of the student's system say to no effect, once that has been found."""
        self.system_changed.connect(self._seek_notices)
        QTimer.singleShot(0, self, self._seek_notices)

    @property
    def store(self) -> Store:
        """The database, for the interface thread only. Raises `InputError` if it will not open."""
        if self._store is None:
            from trainer.drills.store import Store

            self._store = Store(self.db_path)
        return self._store

    @property
    def database(self) -> Path:
        """Where the database is, whether or not it will open."""
        from trainer.drills.store.database import default_path

        return self.db_path or default_path()

    @property
    def double_dummy(self) -> DoubleDummy:
        """Fetch this on the interface thread, and call it in a task."""
        if self._double_dummy is None:
            from trainer.judgement.double_dummy import DoubleDummy

            self._double_dummy = DoubleDummy()
        return self._double_dummy

    @property
    def student(self) -> str:
        """The name under which answers are recorded."""
        return self.settings.student or DEFAULT_STUDENT

    @property
    def system_name(self) -> str:
        """The student's system: a shipped name or a full path."""
        return self.settings.system or DEFAULT_SYSTEM

    def system(self, name_or_path: str | None = None) -> System:
        """A system, by default the student's. Raises `InputError`. A task may call this too."""
        return load_system(name_or_path or self.system_name)

    def announce_system_edit(self) -> None:
        """Have every screen read its system's files again."""
        self.system_changed.emit()

    def practise(self, session: Session) -> None:
        self.practice_requested.emit(session)

    def practise_definition(self, definition_id: str, system: str | None = None) -> None:
        self.practice_requested.emit(Topic(system or self.system_name, (definition_id,)))

    def practise_set(self, name: str, exam: bool = False) -> None:
        from trainer.drills.store import Store

        def load(progress: Progress) -> Session:
            with Store(self.db_path) as store:
                return Session.of_set(store.load_set(name, progress), exam)

        self.tasks.run(load, self.practise, "Opening the set…", lane="open set")

    def show_source(self, path: Path | str, line: int) -> None:
        self.source_requested.emit(Path(path), line)

    def show_quiz(self, first: Results, second: Results) -> None:
        """Show where two partners disagree."""
        self.go_to("system")  # first, since a screen cannot listen until it has been built
        self.quiz_requested.emit(first, second)

    def change_agreement(self, system: str, definition_id: str, then: Callable[[], object]) -> None:
        """Play this system, and open a definition's form. `then` follows if that is saved."""
        self.go_to("system")
        self.change_requested.emit(system, definition_id, then)

    def open_lesson(self, identity: str = "") -> None:
        """By default the next one, at the student's place in it."""
        self.lesson_requested.emit(identity)

    def open_match(self, match: Match) -> None:
        self.match_requested.emit(match)

    def open_set(self, name: str) -> None:
        """Show it on the Drills screen."""
        self.set_requested.emit(name)

    def go_to(self, screen: str) -> None:
        self.screen_requested.emit(screen)

    def say(self, text: str) -> None:
        """Put a passing message in the status bar."""
        self.said.emit(text)

    def wrote(self, path: Path, advice: str = "") -> None:
        """Say that a file has been saved, and offer to show it."""
        self.written.emit(path, advice)

    def warn(self, text: str) -> None:
        """Show a message box. It returns at once."""
        self.warned.emit(text)

    def close_store(self) -> None:
        """Let go of the database, as before restoring a back-up. The next use opens it again."""
        if self._store is not None:
            self._store.close()
            self._store = None

    def close(self) -> None:
        for task in self.tasks.running:
            task.cancel()
        if self._double_dummy is not None:
            self._double_dummy.close()  # first, since a task may be waiting for it
        self.tasks.close()
        self.close_store()

    def _seek_notices(self) -> None:
        name = self.system_name
        if Path(name).is_absolute():
            self.tasks.run(
                lambda _: load_system(name).notices,
                self._take_notices,
                failed=lambda _: self._take_notices(()),  # the screens say why it will not load
                lane="notices",
            )
        else:
            self.tasks.cancel("notices")
            self._take_notices(())

    def _take_notices(self, notices: tuple[Mistake, ...]) -> None:
        if new := [each.problem for each in notices if each not in self.notices]:
            self.say(new[0])
        self.notices = notices
        self.notices_changed.emit()

    def _follow_setting(self, key: str) -> None:
        if key in ("system", "opponents"):
            self.system_changed.emit()
