"""Message boxes, and what happens to an error that nobody caught."""

import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from types import TracebackType

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QFontMetrics
from PySide6.QtWidgets import QApplication, QMessageBox, QWidget

from trainer import PRODUCT
from trainer.support.errors import InputError
from trainer.support.log import keeping_log, log_path

SHOWN_LINES = 12
SHOWN_CHARACTERS = 900
_LINES_WIDE = 28


def message_box(
    parent: QWidget, text: str, icon: QMessageBox.Icon, buttons: QMessageBox.StandardButton
) -> QMessageBox:
    box = QMessageBox(icon, PRODUCT, "", buttons, parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(text)
    # Qt wraps at a number of pixels, which with large type leaves a few words to a line.
    width = _extent(parent, text).width()
    box.setStyleSheet(f"QLabel#qt_msgbox_label {{ min-width: {width}px; }}")
    return box


def _extent(parent: QWidget, text: str) -> QRect:
    metrics, screen = QFontMetrics(QApplication.font()), parent.screen().availableSize()
    width = min(_LINES_WIDE * metrics.height(), screen.width() // 2)
    return metrics.boundingRect(QRect(0, 0, width, 0), Qt.TextFlag.TextWordWrap, text)


def _what_fits(parent: QWidget, text: str) -> str:
    """As much of the text as leaves the box's buttons on the screen."""
    start = "\n".join(text.splitlines()[:SHOWN_LINES])[:SHOWN_CHARACTERS]
    while _extent(parent, start).height() > parent.screen().availableSize().height() * 0.6:
        start = start[: max(start.rfind(" "), len(start) * 9 // 10)]
    return start


def show_message(
    parent: QWidget,
    text: str,
    details: str = "",
    icon: QMessageBox.Icon = QMessageBox.Icon.Warning,
) -> None:
    """Open a box and return at once. A long text goes on under Show Details."""
    start = _what_fits(parent, text)
    if start != text.rstrip("\n"):
        start, details = start + "…", text
    if any(box.isVisible() and box.text() == start for box in parent.findChildren(QMessageBox)):
        return  # a fault that repeats, as in painting, must not bury the window in boxes
    box = message_box(parent, start, icon, QMessageBox.StandardButton.Ok)
    box.setDetailedText(details)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    box.open()


@contextmanager
def reporting_errors(window: QWidget) -> Iterator[None]:
    """Meanwhile an error in a slot is shown, and logged if it is ours; the window lives on."""
    previous = sys.excepthook

    def report(
        kind: type[BaseException], error: BaseException, trace: TracebackType | None
    ) -> None:
        if isinstance(error, InputError):
            show_message(window, str(error))
            return
        with suppress(OSError):
            log.error("Unexpected error", exc_info=(kind, error, trace))
        show_message(
            window,
            "Something went wrong in the program. Your sets and answers are safe, and you can "
            f"carry on.\n\nIf you report the fault, please send this file:\n{log_path()}",
            "".join(traceback.format_exception(kind, error, trace)),
            QMessageBox.Icon.Critical,
        )

    with keeping_log() as log:
        sys.excepthook = report
        try:
            yield
        finally:
            sys.excepthook = previous
