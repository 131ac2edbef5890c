"""The Edit page: the text of the system's files."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSize, QTimer, Signal
from PySide6.QtWidgets import QTreeWidgetItem, QWidget

from trainer.agreements.editing.document import ChangedOutsideError, Document, try_text, versions_of
from trainer.agreements.editing.names import with_name
from trainer.agreements.editing.ranges import Bounds, Range, with_ranges
from trainer.agreements.editing.rules import made_playable
from trainer.gui import dialogs
from trainer.gui.system import forms
from trainer.gui.system.code import CodeEditor
from trainer.gui.system.current import CurrentSystem
from trainer.gui.widgets.fields import Field
from trainer.gui.widgets.layout import Flow, button, column, scrolling
from trainer.gui.widgets.parts import toolbar
from trainer.gui.widgets.pickers import Picker
from trainer.gui.widgets.tables import VALUE, Table
from trainer.gui.widgets.text import Text, set_tone
from trainer.language import Definition, Mistake, System, SystemFileError
from trainer.language.sources import is_shipped, main_file
from trainer.support.errors import InputError
from trainer.support.locations import SYSTEMS
from trainer.support.words import counted

TYPING_PAUSE_MILLISECONDS = 350
WATCH_MILLISECONDS = 1_000
_MISTAKES_IN_VIEW = 3
_STILL_HERE = "Your text is still in the editor, and Save tries again."


class _MistakeList(Table):
    def sizeHint(self) -> QSize:
        rows = min(self.topLevelItemCount(), _MISTAKES_IN_VIEW)
        return QSize(0, rows * self.sizeHintForRow(0) + 2 * self.frameWidth() + 2)

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()


class EditPage(QWidget):
    """`own_wanted` carries what to do once the user has made a system of their own."""

    own_wanted = Signal(object)

    def __init__(self, current: CurrentSystem) -> None:
        super().__init__()
        self._current = current
        self._name = ""
        self._stamps: object = None
        self.document: Document | None = None
        self.files = Picker[Path]("File", {})
        self.editor = CodeEditor()
        self.status = Text(role="small")
        self.mistakes = _MistakeList("Mistakes", ("Line", "Mistake"))
        self.mistakes.setHeaderHidden(True)
        self.mistakes.stretch(1)
        self.mistakes.hide()
        self.save_button = button("Save", self.save, primary=True)
        self.versions_button = button("Earlier versions…", self._show_versions)
        self.find_field = Field("Find in this file", "Find in this file")
        tools = Flow(self.save_button, self.files, self.versions_button, self.find_field)
        layout = column(toolbar(tools), self.editor, self.status, self.mistakes, gap=6)
        layout.setStretch(1, 1)
        layout.setContentsMargins(0, layout.spacing(), 0, 0)
        self.setLayout(column(scrolling(layout)))
        self._pause = QTimer(self, singleShot=True, interval=TYPING_PAUSE_MILLISECONDS)
        self._watch = QTimer(self, interval=WATCH_MILLISECONDS)
        self._connect()
        self._follow_system()

    def _connect(self) -> None:
        self._pause.timeout.connect(self._try_text)
        self._watch.timeout.connect(self.notice_outside_edits)
        self._watch.start()
        self.editor.textChanged.connect(self._follow_typing)
        self.files.picked.connect(self.show_source)
        self.find_field.returnPressed.connect(self._find)
        self.mistakes.itemClicked.connect(self._go_to_mistake)
        self.mistakes.itemActivated.connect(self._go_to_mistake)
        self._current.changed.connect(self._follow_system)

    @property
    def is_modified(self) -> bool:
        return self.document is not None and self.editor.text != _as_edited(self.document.saved)

    def may_leave(self) -> bool:
        """Offer to save any edits. False if the user would rather stay."""
        if self.document is None or not self.is_modified:
            return True
        answer = dialogs.ask_to_save(self, self.document.path.name)
        if answer is False:
            self.editor.setPlainText(self.document.saved)
        try:
            return self.save() if answer else answer is False
        except InputError as error:
            self._current.services.warn(f"{error} {_STILL_HERE}")
            return False

    def show_source(self, path: Path, line: int = 1) -> None:
        if self.document is None or self.document.path != path.resolve():
            if not self.may_leave():
                self._list_files()
                return
            self._open(Document(path))
        self.editor.go_to_line(line)
        if self.isVisible():  # a form on another page also comes this way
            self.editor.setFocus()

    def save(self) -> bool:
        """Write the file, and reload the system if it has no mistakes. False if not written."""
        if self.document is None or self.document.is_read_only:
            return False
        try:
            self._write(self.document)
        except ChangedOutsideError as error:
            question = (
                f"{error} Replace its text with yours? It will be kept as an earlier version."
            )
            if not dialogs.confirm(self, question, "Replace"):
                return False
            self._write(self.document, overwrite=True)
        self._reload()
        return True

    def _write(self, document: Document, *, overwrite: bool = False) -> None:
        try:
            document.save(self.editor.text, overwrite=overwrite)
        except InputError as error:
            self._pause.stop()
            self._current.services.tasks.cancel("typing")
            self._say(f"Not saved. {error} {_STILL_HERE}", "wrong")
            raise

    def change(self, identity: str, then: Callable[[], object] = lambda: None) -> None:
        """Open the form for a definition's name and ranges. `then` follows if it is saved."""
        if self._current.system.is_shipped:
            self.own_wanted.emit(lambda: self.change(identity, then))
        elif self.may_leave():
            definition = self._current.system.definition(identity)
            dialog = forms.ChangeDialog(self, definition, partial(self._apply_change, definition))
            dialog.accepted.connect(then)
            dialog.open()

    def give_rules(self, identity: str) -> None:
        """Open the form that lets robots bid a definition that is in words only."""
        if self.may_leave():
            definition = self._current.system.definition(identity)
            forms.RulesDialog(self, definition, partial(self._apply_rules, definition)).open()

    def _apply_rules(
        self, definition: Definition, limits: Mapping[str, Bounds], balanced: bool
    ) -> None:
        main = self._current.system.files[0]
        self.rewrite(lambda text: made_playable(text, main, definition, limits, balanced=balanced))
        self._current.services.say(f"Saved in {main.name}.")

    def _apply_change(
        self, definition: Definition, name: str, bounds: Mapping[Range, Bounds]
    ) -> None:
        main = self._current.system.files[0]
        self.rewrite(
            lambda text: with_name(with_ranges(text, main, definition, bounds), definition, name)
        )
        self._current.services.say(f"Saved in {main.name}.")

    def main_text(self) -> str | None:
        """The main file's, with any unsaved edits. None if the user stays in another file."""
        main = self._current.system.files[0]
        self.notice_outside_edits()
        self.show_source(main, self.editor.line)
        return self.editor.text if self.document and self.document.path == main else None

    def rewrite(self, edit: Callable[[str], str]) -> bool:
        """Edit the main file and save it, unless that would leave a mistake. False if not saved."""
        main, before = self._current.system.files[0], self.main_text()
        if before is None:
            return False
        text = edit(before)
        if isinstance(outcome := try_text(main, main, text), list):
            raise SystemFileError(outcome)
        self.editor.replace_text(text)
        return self.save()

    def notice_outside_edits(self) -> None:
        """Take up what another program has saved. Text that is being edited here is left alone."""
        stamps, self._stamps = self._stamps, self._stamps_now()
        if stamps == self._stamps:
            return
        document = self.document
        if document is not None and document.changed_outside():
            if self.is_modified:
                self._say("Another program has changed this file since you began to edit.", "wrong")
                return
            self.editor.replace_text(document.reload())
            self._current.services.say(f"{document.path.name} was changed by another program.")
        self._reload()

    def _stamps_now(self) -> object:
        stamps = {}
        for path in self._paths():
            with suppress(OSError):
                if not is_shipped(path):
                    stamps[path] = path.stat().st_mtime_ns, path.stat().st_size
        return stamps

    def _reload(self) -> None:
        self._current.open(self._current.name)
        self._stamps = self._stamps_now()
        self._show_state()

    def _paths(self) -> list[Path]:
        """The user's files first."""
        paths = list(self._current.loaded.files) if self._current.loaded else []
        with suppress(InputError):
            paths = paths or [main_file(self._current.name)]
        paths += [self.document.path] if self.document else []
        return sorted(dict.fromkeys(paths), key=is_shipped)

    def _list_files(self) -> None:
        self.files.set_choices({path: _label(path) for path in self._paths()})
        if self.document:
            self.files.set_value(self.document.path)

    def _follow_system(self) -> None:
        if self._name != self._current.name and not self.is_modified:
            self._name, self.document = self._current.name, None
            self.editor.setPlainText("")
            with suppress(InputError, IndexError):  # the screen says why the system will not load
                self._open(Document(self._paths()[0]))
        self._list_files()
        self._stamps = self._stamps_now()

    def _open(self, document: Document) -> None:
        self.document = document
        self.editor.setReadOnly(document.is_read_only)
        self.editor.setPlainText(document.saved)
        self._list_files()
        self._stamps = self._stamps_now()
        self._show_state()

    def _show_state(self) -> None:
        self._pause.stop()
        self._current.services.tasks.cancel("typing")
        self.save_button.setEnabled(self.is_modified)
        self.versions_button.setEnabled(bool(self.document and versions_of(self.document.path)))
        self._show_mistakes([])
        if self.document and self.document.is_read_only:
            self._say("This file comes with the program. To change it, choose Make our own.")
        elif self._current.problem or self.is_modified:
            self._try_text()
        else:
            self._say("Saved, with no mistakes.", "right")

    def _follow_typing(self) -> None:
        self.save_button.setEnabled(self.is_modified)
        if not self.editor.isReadOnly():
            self._pause.start()

    def _try_text(self) -> None:
        if self.document is not None:
            path, text = self.document.path, self.editor.text
            paths = self._current.loaded.files if self._current.loaded else self._paths()
            main = paths[0] if path in paths or self._current.problem else path
            tasks = self._current.services.tasks
            tasks.run(lambda _: try_text(main, path, text), self._show_outcome, lane="typing")

    def _show_outcome(self, outcome: System | list[Mistake]) -> None:
        mistakes = outcome if isinstance(outcome, list) else []
        self._show_mistakes(mistakes)
        if mistakes:
            self._say(f"{counted(len(mistakes), 'mistake')} to mend.", "wrong")
        elif self.is_modified:
            self._say("No mistakes. Save to play it.", "right")
        else:
            self._say("Saved, with no mistakes.", "right")

    def _show_mistakes(self, mistakes: list[Mistake]) -> None:
        here = self.document.path if self.document else None
        self.editor.mark([each.line for each in mistakes if each.file == here])
        self.mistakes.clear()
        for each in mistakes:
            place = f"Line {each.line}" if each.file == here else f"{each.file.name}:{each.line}"
            self.mistakes.add([place, f"{each.problem} {each.remedy}"], each)
        self.mistakes.setVisible(bool(mistakes))
        self.mistakes.updateGeometry()

    def _say(self, text: str, tone: str = "") -> None:
        self.status.set_text(text)
        set_tone(self.status, tone)

    def _go_to_mistake(self, item: QTreeWidgetItem) -> None:
        mistake = item.data(0, VALUE)
        self.show_source(mistake.file, mistake.line)

    def _find(self) -> None:
        text, line = self.find_field.text(), self.editor.line
        if text and not self.editor.find(text):
            self.editor.go_to_line(1)
            if not self.editor.find(text):
                self.editor.go_to_line(line)
                self._current.services.say("That is not in this file.")

    def _show_versions(self) -> None:
        if self.document and (versions := versions_of(self.document.path)):
            forms.VersionsDialog(self, versions, self.editor.replace_text).open()


def _as_edited(text: str) -> str:
    """A file's text as the editor gives it back."""
    return text.translate({0xA0: " ", 0x2028: "\n", 0x2029: "\n"})


def _label(path: Path) -> str:
    label = path.relative_to(SYSTEMS).as_posix() if is_shipped(path) else path.name
    return label if len(label) <= 28 else f"…{label[-27:]}"
