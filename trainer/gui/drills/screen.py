"""The Drills screen: its two tabs, and the pages that take their place for a while."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QStackedWidget, QWidget

from trainer.course.page import Page
from trainer.drills.documents import RESULTS
from trainer.drills.sets import DrillSet, Kind
from trainer.gui import dialogs
from trainer.gui.drills import importing
from trainer.gui.drills.builder import Builder
from trainer.gui.drills.home import Home
from trainer.gui.drills.lesson import LessonPage
from trainer.gui.drills.menu import Menu
from trainer.gui.drills.reading import ReadingPage
from trainer.gui.drills.set_editor import SetEditor
from trainer.gui.drills.to_class import ToClass
from trainer.gui.screen import Screen
from trainer.gui.services import Services
from trainer.gui.widgets.layout import MARGIN, column
from trainer.support.errors import InputError, quoted
from trainer.support.file_types import BOARDS, DEALER_SCRIPTS, DRILL, file_filter
from trainer.support.files import read_text
from trainer.table.sessions import Session

_BOARD_FILES = file_filter("Boards and drills", *BOARDS, DRILL, ".txt")


class DrillsScreen(Screen):
    help_page = "drills.md"

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self.home = Home(services, self.new_set, self.choose_files)
        self.library, self.classroom = self.home.library, self.home.classroom
        self.tabs, self.builder = self.home.tabs, Builder(services)
        self.set_editor: SetEditor | None = None
        self.reading: ReadingPage | None = None
        self.to_class: ToClass | None = None
        self.lesson: LessonPage | None = None
        self._given_up: DrillSet | None = None
        self._pages = QStackedWidget()
        self._pages.addWidget(self.home)
        self._pages.addWidget(self.builder)
        self.setLayout(column(self._pages, margin=MARGIN))
        self._menu = Menu(self, self.new_set, self.choose_files, self._choose_results)
        self._listen()
        self._follow_page()

    def _listen(self) -> None:
        self._pages.currentChanged.connect(self._follow_page)
        self.library.start_wanted.connect(self.start)
        self.library.reading_wanted.connect(self._read)
        self.library.edit_wanted.connect(self.edit)
        self.library.class_wanted.connect(self.take_to_class)
        self.library.lesson_wanted.connect(self._show_lesson)
        self.classroom.follow_up_wanted.connect(self._follow_up)
        self.builder.dealt.connect(self._take_boards)
        self.builder.cancelled.connect(self._leave_builder)
        self.services.drills_changed.connect(self.refresh_if_visible)
        self.services.system_changed.connect(self.refresh_if_visible)
        self.services.settings.changed.connect(self._follow_setting)

    def _follow_page(self) -> None:
        is_editing = self._pages.currentWidget() is self.set_editor
        self._menu.set_editor(self.set_editor if is_editing else None)

    def menu_actions(self) -> list[QAction]:
        return self._menu.actions

    def help_section(self) -> str:
        page = self._pages.currentWidget()
        if page is self.home:
            return ("", "teaching-a-class")[self.tabs.currentIndex()]
        if page is self.to_class:
            return "taking-a-set-to-class"
        if page is self.builder:
            return "building-a-set"
        if page is self.lesson:
            return "a-lesson-page"
        return "editing" if page is self.set_editor else "the-three-questions"

    def refresh(self, name: str = "") -> None:
        if self.set_editor is None:
            self.home.refresh(name)
        else:
            self.set_editor.refresh()

    def _follow_setting(self, key: str) -> None:
        if key == "student":
            self.refresh_if_visible()

    def can_close(self) -> bool:
        page = self.set_editor
        if page is None or page.save() or page.editor.drill is self._given_up:
            return True
        self._given_up = page.editor.drill  # a failing disk must not keep the window open for ever
        self.services.go_to("drills")
        self.services.warn(f"{_unsaved(page)}\n\nClose the window again to give them up.")
        return False

    def go_home(self, name: str = "") -> None:
        """Leave any other page, and choose the named set. Raises `InputError` if edits would go."""
        if self.set_editor is not None:
            if not self.set_editor.save():
                self._pages.setCurrentWidget(self.set_editor)
                raise InputError(_unsaved(self.set_editor))
            name = name or self.set_editor.editor.drill.name
        self._pages.setCurrentWidget(self.home)
        self.setFocus()  # and not the list of students, where an arrow key would choose another
        for lane in ("redeal", "read", "build set"):
            self.services.tasks.cancel(lane)
        if self.to_class is not None:
            self.to_class.stop()
        for page in filter(None, (self.set_editor, self.reading, self.to_class, self.lesson)):
            self._pages.removeWidget(page)
            page.deleteLater()
        self.set_editor = self.reading = self.to_class = self.lesson = None
        if name:
            self.tabs.setCurrentIndex(0)
        self.refresh(name)

    def _show(self, page: QWidget) -> None:
        self._pages.addWidget(page)
        self._pages.setCurrentWidget(page)

    def start(self, drill: DrillSet, exam: bool) -> None:
        if all(problem.kind is Kind.READ for problem in drill.problems):
            self._read(drill, exam)
        elif drill.page:
            work = partial(Session.of_set, drill, exam)
            self.services.tasks.run(work, self.services.practise, "Opening…", lane="open set")
        else:
            self.services.practise(Session.of_set(drill, exam))

    def _show_lesson(self, drill: DrillSet, page: Page) -> None:
        self.go_home()
        self.lesson = LessonPage(page, has_boards=bool(drill.problems))
        self.lesson.closed.connect(self.go_home)
        self.lesson.start_wanted.connect(self.go_home)
        self.lesson.start_wanted.connect(partial(self.start, drill, drill.exam))
        self._show(self.lesson)
        self.lesson.view.setFocus()

    def _read(self, drill: DrillSet, exam: bool) -> None:
        self.go_home()
        self.reading = ReadingPage(self.services, drill, exam)
        self.reading.closed.connect(self.go_home)
        self._show(self.reading)

    def new_set(self, system: str = "", ticked: list[str] | None = None) -> None:
        self.go_home()
        self.builder.begin(None, system, ticked or ())
        self._pages.setCurrentWidget(self.builder)
        self.builder.take_keyboard()

    def _follow_up(self, system: str, definitions: list[str]) -> None:
        self.new_set(system, definitions)
        self.builder.name.setText(self.services.store.unused_name("Follow-up"))

    def _add_boards(self) -> None:
        assert self.set_editor is not None
        self.builder.begin(self.set_editor.editor.drill)
        self._pages.setCurrentWidget(self.builder)
        self.builder.take_keyboard()

    def _leave_builder(self) -> None:
        self._pages.setCurrentWidget(self.set_editor or self.home)
        self.setFocus()

    def _take_boards(self, drill: DrillSet) -> None:
        if self.set_editor is None:
            self._keep(drill)
        else:
            self.set_editor.add(drill.problems)
            self._pages.setCurrentWidget(self.set_editor)

    def _keep(self, drill: DrillSet) -> None:
        store = self.services.store
        name = store.unused_name(drill.name) if store.has_set(drill.name) else drill.name
        self.edit(store.create_set(replace(drill, name=name)))

    def edit(self, drill: DrillSet) -> None:
        page = SetEditor(self.services, drill)
        self.go_home()
        self.set_editor = page
        page.closed.connect(self.go_home)
        page.more_wanted.connect(self._add_boards)
        page.class_wanted.connect(self._take_the_edited_set)
        self._show(page)
        page.boards.setFocus()

    def _take_the_edited_set(self) -> None:
        if self.set_editor is not None and self.set_editor.save():
            self.take_to_class(self.set_editor.editor.drill)

    def take_to_class(self, drill: DrillSet) -> None:
        self.go_home(drill.name)
        self.to_class = ToClass(self.services, drill)
        self.to_class.closed.connect(self.go_home)
        self._show(self.to_class)
        self.to_class.boards.setFocus()

    def _choose_results(self) -> None:
        self._show_classes()
        self.classroom.choose_files()

    def _show_classes(self) -> None:
        self.go_home()
        self.tabs.setCurrentIndex(1)

    def choose_files(self) -> None:
        for path in dialogs.files_to_open(self, self.services.settings, "Import", _BOARD_FILES):
            self.open_file(path)

    def open_file(self, path: Path) -> None:
        if path.suffix.lower() in DEALER_SCRIPTS:
            self.new_set()
            self.builder.script.open(path)
            self.builder.sources.setCurrentWidget(self.builder.script)
        elif path.suffix.lower() == RESULTS.suffix:
            self.open_results([path])
        else:
            self._import(partial(read_text, path), str(path))

    def open_results(self, paths: Sequence[Path]) -> None:
        self._show_classes()
        self.classroom.add_files(paths)

    def open_text(self, text: str) -> None:
        self._import(lambda: text, "Pasted boards")

    def _import(self, read: Callable[[], str], source: str) -> None:
        page = self.set_editor

        def add(drill: DrillSet) -> None:
            if page is not None and page is self.set_editor:
                page.add(drill.problems)
            else:
                self._keep(drill)

        edited = page.editor.drill if page else None
        importing.start(self.services, read, source, edited, add=add, show=self.go_home)


def _unsaved(page: SetEditor) -> str:
    return f"Your changes to {quoted(page.editor.drill.name)} are not saved. {page.editor.refusal}"
