"""Why a window cannot open, and what to install. Left to itself, Qt would abort the process."""

import ctypes
import os
import re
import sys

from trainer.support.errors import InputError

# What Qt needs on Linux that its wheel does not bring, with the Debian and Ubuntu package of each.
_ALWAYS = {
    "libEGL.so.1": "libegl1",
    "libGL.so.1": "libgl1",
    "libfontconfig.so.1": "libfontconfig1",
    "libdbus-1.so.3": "libdbus-1-3",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libxkbcommon.so.0": "libxkbcommon0",
}
_FOR_X11 = {
    "libX11-xcb.so.1": "libx11-xcb1",
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-randr.so.0": "libxcb-randr0",
    "libxcb-shape.so.0": "libxcb-shape0",
    "libxcb-sync.so.1": "libxcb-sync1",
    "libxcb-xfixes.so.0": "libxcb-xfixes0",
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
}
_WITHOUT_A_WINDOW = "The commands in 'bidtrainer --help' work without a window."


def check_display() -> None:
    """Raise `InputError` if this is Linux and there is nowhere to open a window."""
    places = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    if sys.platform.startswith("linux") and not any(map(os.environ.get, places)):
        raise InputError(
            "There is no display to open the window on. Run this from a desktop, or connect with "
            "'ssh -X'. For a window that nobody sees, install xvfb and use 'xvfb-run -a "
            f"bidtrainer'. {_WITHOUT_A_WINDOW}"
        )


def advice(complaint: str) -> str:
    """What to do, given what Qt or Python said when Qt failed to load or to start."""
    if "No module named" in complaint:
        remedy = "Install Qt with: pip install PySide6-Essentials"
    elif packages := _missing_packages(complaint):
        remedy = f"On Debian or Ubuntu, run: sudo apt install {' '.join(packages)}"
    else:
        remedy = "Check that a desktop is running, and that DISPLAY or QT_QPA_PLATFORM is right."
    return (
        f"The window cannot open: {complaint.strip().rstrip('.')}.\n{remedy}\n{_WITHOUT_A_WINDOW}"
    )


def _missing_packages(complaint: str) -> list[str]:
    if not sys.platform.startswith("linux"):
        return []
    named = re.findall(r"lib[\w.+-]+\.so[.\d]*\d", complaint)
    needed = _ALWAYS | _FOR_X11
    return [each for library, each in needed.items() if library in named or not _loads(library)]


def _loads(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True
