"""Starting the window, and running it until it closes."""

import gc
import os
import signal
import sys
from functools import partial
from pathlib import Path

from PySide6.QtCore import QMessageLogContext, QTimer, QtMsgType, qInstallMessageHandler
from PySide6.QtWidgets import QApplication

from trainer import PRODUCT, __version__
from trainer.gui.display import advice
from trainer.gui.messages import reporting_errors
from trainer.gui.services import Services
from trainer.gui.window import MainWindow
from trainer.support import linux_desktop
from trainer.support.heap import share_one_heap
from trainer.support.notices import listening
from trainer.support.windows import show_if_no_console, take_own_taskbar_button
from trainer.table.welcome import SETTING, STARTS_ON_TODAY, SUITED_LEVEL, Question


def run(opening: str | None = None, db_path: Path | None = None) -> int:
    """Open the window, with a file or link if one is given."""
    share_one_heap()
    application = QApplication.instance() or _start_qt()
    window = first_window(Services(db_path), has_file=bool(opening))
    signal.signal(signal.SIGINT, lambda *_: window.close())
    # Python sees a signal only while it is running, which it is not when the window is idle.
    heartbeat = QTimer(window, interval=500)
    heartbeat.timeout.connect(lambda: None)
    heartbeat.start()
    with reporting_errors(window), listening(window.services.warn, can_wait=False):
        window.present()
        gc.freeze()  # so that no collection stops the window to look through the libraries
        gc.enable()
        if opening and opening.lower().startswith(("http://", "https://")):
            QTimer.singleShot(0, partial(window.open_text, opening))
        elif opening:
            QTimer.singleShot(0, partial(window.open_file, Path(opening)))
        return application.exec()


def first_window(services: Services, *, has_file: bool = False) -> MainWindow:
    """A newcomer gets a hand with questions over it, and starts on Today after that.

    Someone whose settings are from an earlier release starts at the table, and is asked nothing.
    """
    settings = services.settings
    if settings.is_new:
        settings.set(SETTING, Question.SYSTEM.value)
        settings.set(STARTS_ON_TODAY, True)
        settings.set(SUITED_LEVEL, 0)
    if has_file:
        return MainWindow(services)
    question = Question.saved_as(settings.get(SETTING, ""))
    if question is Question.NONE:
        return MainWindow(services, "today" if settings.get(STARTS_ON_TODAY, False) else "practise")
    window = MainWindow(services)
    window.ask(question)
    return window


def _start_qt() -> QApplication:
    complaints: list[str] = []

    def listen(kind: QtMsgType, _context: QMessageLogContext, message: str) -> None:
        complaints.append(message.splitlines()[0] if message else "")
        if kind == QtMsgType.QtFatalMsg:  # Qt aborts as soon as this returns
            words = advice(complaints[0])
            print(f"Error: {words}", file=sys.stderr, flush=True)
            show_if_no_console(words)
            os._exit(2)

    take_own_taskbar_button()
    if os.environ.get("WAYLAND_DISPLAY") and linux_desktop.menu_entry().exists():
        QApplication.setDesktopFileName(linux_desktop.NAME)  # Wayland takes the icon from there
    previous = qInstallMessageHandler(listen)
    application = QApplication(sys.argv[:1])
    qInstallMessageHandler(previous)
    application.setApplicationName(PRODUCT)
    application.setApplicationVersion(__version__)
    return application
