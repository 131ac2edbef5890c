"""Collecting garbage on the interface thread, and on no other.

Python collects in whichever thread happens to allocate. If a task's thread destroys a Qt object, it
holds one of Qt's locks while it waits for Python's; the interface thread may hold those the other
way round, and the window then hangs for good.
"""

import gc
from typing import ClassVar

from PySide6.QtCore import QObject, QTimer

_MILLISECONDS = 200


class Collector(QObject):
    """Python's own collecting is off from when one is made until the last is closed."""

    _open: ClassVar[set[int]] = set()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._open.add(id(self))
        gc.disable()
        self._timer = QTimer(self, interval=_MILLISECONDS)
        self._timer.timeout.connect(self._collect)
        self._timer.start()

    def close(self) -> None:
        self._timer.stop()
        self._open.discard(id(self))
        if not self._open:
            gc.enable()

    def _collect(self) -> None:
        """By the same thresholds as Python."""
        due = [
            count > limit for count, limit in zip(gc.get_count(), gc.get_threshold(), strict=True)
        ]
        if due[0]:
            gc.collect(max(generation for generation, is_due in enumerate(due) if is_due))
