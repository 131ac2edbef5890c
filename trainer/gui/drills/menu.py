"""The Drills screen's menu."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QWidget

from trainer.gui.drills.set_editor import SetEditor
from trainer.gui.widgets.actions import action, separator

_Keys = QKeySequence.StandardKey
_EDITS: dict[str, tuple[Callable[[SetEditor], object], str | _Keys]] = {
    "&Undo": (SetEditor.undo, _Keys.Undo),
    "Re&do": (SetEditor.redo, _Keys.Redo),
    "Move the board u&p": (lambda editor: editor.move_board(-1), "Ctrl+Up"),
    "Move the board do&wn": (lambda editor: editor.move_board(1), "Ctrl+Down"),
}


class Menu:
    def __init__(
        self,
        screen: QWidget,
        new_set: Callable[[], object],
        import_boards: Callable[[], object],
        open_results: Callable[[], object],
    ) -> None:
        self._editor: SetEditor | None = None
        self._edits = [
            action(screen, name, partial(self._edit, command), key)
            for name, (command, key) in _EDITS.items()
        ]
        self.actions = [
            action(screen, "&New set…", new_set, _Keys.New),
            action(screen, "&Import boards…", import_boards, "Ctrl+I"),
            action(screen, "Open &results…", open_results),
            separator(screen),
            *self._edits,
        ]

    def set_editor(self, editor: SetEditor | None) -> None:
        """The editor that is in view, if any."""
        self._editor = editor
        for each in self._edits:
            each.setEnabled(editor is not None)

    def _edit(self, command: Callable[[SetEditor], object]) -> None:
        if self._editor is not None:
            command(self._editor)
