"""What the window asks of each screen in its sidebar."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QWidget

from trainer.gui.services import Services
from trainer.support.errors import InputError


class Screen(QWidget):
    """Built on the first visit. A subclass overrides whatever it needs."""

    help_page = "guide.md"

    def __init__(self, services: Services) -> None:
        super().__init__()
        self.services = services

    def refresh(self) -> None:
        """Called each time that the screen comes to the front."""

    def refresh_if_visible(self) -> None:
        """After a change. A hidden screen can wait until it comes to the front."""
        if self.isVisible():
            self.refresh()

    def help_section(self) -> str:
        """The heading in `help_page` for what is in view, as a link spells it; or empty."""
        return ""

    def menu_actions(self) -> list[QAction]:
        """The screen's own menu, which shows and works only while the screen is in front."""
        return []

    def wants(self, path: Path) -> bool:
        """Whether, being in front, it would take a file that usually goes to another screen."""
        return False

    def open_file(self, path: Path) -> None:
        """Take a file that was opened, dropped on the window or named on the command line."""
        raise InputError(f"{path.name} cannot be opened here.")

    def open_results(self, paths: Sequence[Path]) -> None:
        """Take a whole class's results files at once."""
        raise InputError("Results cannot be opened here.")

    def open_text(self, text: str) -> None:
        """Take text that was pasted or dropped, such as a handviewer link."""
        raise InputError("That text cannot be opened here.")

    def show_source(self, path: Path, line: int) -> None:
        """Show one line of a system file."""
        self.open_file(path)

    def can_close(self) -> bool:
        """Asked before the window closes: the chance to save edits, or to refuse."""
        return True
