"""The foot of the window: passing messages, the file just saved, and the work in hand."""

from pathlib import Path

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QStatusBar

from trainer.gui.services import Services
from trainer.gui.tasks import TaskBar
from trainer.gui.widgets.layout import GAP, button

MESSAGE_MILLISECONDS = 8_000
OFFER_MILLISECONDS = 60_000
_FOR_OTHER_PROGRAMS = (".pdf", ".html", ".csv")


class StatusBar(QStatusBar):
    def __init__(self, services: Services) -> None:
        super().__init__(sizeGripEnabled=False)
        self.setContentsMargins(GAP // 2, 0, GAP, 0)
        self._offered = Path()
        self.open_button = button("", self._open, flat=True)
        self.task_bar = TaskBar(services.tasks)
        self.addPermanentWidget(self.open_button)
        self.addPermanentWidget(self.task_bar)
        self.open_button.hide()
        self.messageChanged.connect(self.open_button.hide)
        services.said.connect(self._say)
        services.written.connect(self._offer)

    def _say(self, text: str) -> None:
        self.showMessage(text, MESSAGE_MILLISECONDS)

    def _offer(self, path: Path, advice: str) -> None:
        """A page is for reading or printing. Any other file is for sending, from its folder."""
        is_page = path.suffix.lower() in _FOR_OTHER_PROGRAMS
        self.showMessage(f"Saved {path.name}. {advice}".strip(), OFFER_MILLISECONDS)
        self._offered = path if is_page or path.is_dir() else path.parent
        self.open_button.setText("Open it" if is_page else "Show the folder")
        self.open_button.show()

    def _open(self) -> None:
        QDesktopServices.openUrl(QUrl.fromLocalFile(self._offered))
