"""What only Windows needs. Elsewhere these do nothing."""

import ctypes
import errno
import sys
import time
from pathlib import Path

from trainer import PRODUCT

APP_ID = "BiddingTrainer.Window"
"""The installer puts this on the Start-menu entry too, so that the taskbar knows the two as one."""

_WAITS = (0.01, 0.02, 0.05, 0.1, 0.2, 0.4, 0.8)
_ERROR_ICON = 0x10


def is_windows() -> bool:
    return sys.platform == "win32"


def put_in_place(draft: Path, target: Path) -> None:
    """Rename over the target, waiting a moment if need be. Raises `OSError`.

    Windows refuses while anything has either file open, as a partner's window, a service that
    shares folders and a virus scanner all briefly do.
    """
    for seconds in _WAITS if is_windows() else ():
        try:
            draft.replace(target)
        except PermissionError:
            time.sleep(seconds)
        else:
            return
    draft.replace(target)


def is_closed_pipe(error: OSError) -> bool:
    """Windows calls it an invalid argument when the reader of our output has gone."""
    return is_windows() and error.errno == errno.EINVAL and not error.filename


def take_own_taskbar_button() -> None:
    """Or the window would be shown, and pinned, as Python's."""
    if sys.platform == "win32":
        ctypes.windll.shell32.SetCurrentProcessExplicitAppUserModelID(APP_ID)


def show_if_no_console(message: str) -> None:
    """Started from the Start menu, a program that fails would otherwise just not appear."""
    if sys.platform == "win32" and sys.__stderr__ is None:
        ctypes.windll.user32.MessageBoxW(None, message, PRODUCT, _ERROR_ICON)
