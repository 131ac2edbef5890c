"""The menu entry, icon and file types of a Linux desktop, for this user alone."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

from trainer import PRODUCT
from trainer.support.errors import InputError
from trainer.support.file_types import OUR_OWN
from trainer.support.files import make_folder, read_text, remove, write_atomically
from trainer.support.locations import RESOURCES
from trainer.support.notices import notify

NAME = "bidtrainer"
# The program that reads each folder again, and the Debian package that it comes in.
_INDEXERS = {
    "mime": ("update-mime-database", "shared-mime-info"),
    "applications": ("update-desktop-database", "desktop-file-utils"),
}


def menu_entry() -> Path:
    return _data_home() / "applications" / f"{NAME}.desktop"


def add_to_desktop() -> list[Path]:
    """Give the files that were written. Raises `InputError`."""
    files = _files()
    for path, text in files.items():
        make_folder(path.parent)
        write_atomically(path, text)
    _tell_the_desktop()
    return list(files)


def remove_from_desktop() -> list[Path]:
    """Give the files that were there. Raises `InputError`."""
    present = [path for path in _files() if path.exists()]
    for path in present:
        remove(path)
    if present:
        _tell_the_desktop()
    return present


def _data_home() -> Path:
    chosen = Path(os.environ.get("XDG_DATA_HOME", ""))
    return chosen if chosen.is_absolute() else Path.home() / ".local" / "share"


def _files() -> dict[Path, str]:
    if not sys.platform.startswith("linux"):
        raise InputError(
            "This command is for Linux. On Windows use the installer, and on a Mac "
            f"double-click '{PRODUCT}.command'."
        )
    icon = _data_home() / "icons" / "hicolor" / "scalable" / "apps" / f"{NAME}.svg"
    return {
        icon: read_text(RESOURCES / "icons" / icon.name),
        _data_home() / "mime" / "packages" / f"{NAME}.xml": _types(),
        menu_entry(): _entry(),
    }


def _media_type(suffix: str) -> str:
    return f"application/x-{NAME}-{suffix[1:]}"


def _types() -> str:
    types = "".join(
        f'  <mime-type type="{_media_type(suffix)}">\n'
        f"    <comment>{words}</comment>\n"
        '    <sub-class-of type="text/plain"/>\n'
        f'    <icon name="{NAME}"/>\n'
        f'    <glob pattern="*{suffix}"/>\n'
        "  </mime-type>\n"
        for suffix, words in OUR_OWN.items()
    )
    return (
        '<?xml version="1.0" encoding="UTF-8"?>\n'
        '<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">\n'
        f"{types}</mime-info>\n"
    )


def _entry() -> str:
    """It names no shared type, since a user's entries outrank those of the machine's programs."""
    keys = {
        "Type": "Application",
        "Name": PRODUCT,
        "Comment": "Practise contract-bridge bidding",
        "Exec": f"{_quoted(sys.executable)} -P -m trainer open %f",  # -P: no code from its folder
        "Icon": NAME,
        "Terminal": "false",
        "Categories": "Game;CardGame;",
        "Keywords": "bridge;bidding;cards;",
        "MimeType": "".join(f"{_media_type(suffix)};" for suffix in OUR_OWN),
        "StartupWMClass": PRODUCT,
    }
    return "[Desktop Entry]\n" + "".join(f"{key}={value}\n" for key, value in keys.items())


def _quoted(argument: str) -> str:
    """It is escaped twice over: as an argument, and then as a value in the file."""
    if re.fullmatch(r"[\w/.+-]+", argument):
        return argument
    escaped = re.sub(r'["`$\\]', r"\\\g<0>", argument)
    return '"' + escaped.replace("\\", "\\\\").replace("\n", "\\n").replace("%", "%%") + '"'


def _tell_the_desktop() -> None:
    for folder, (program, package) in _INDEXERS.items():
        if shutil.which(program) is None:
            notify(f"A double click may not work until you install {package} and run this again.")
            continue
        command = [program, str(_data_home() / folder)]
        done = subprocess.run(command, capture_output=True, text=True, errors="replace")
        if done.returncode:
            notify(f"{program} failed, so a double click may not work: {done.stderr.strip()}")
