"""The notices that the licences of Python and the libraries ask for, as one text."""

import json
import re
from collections.abc import Iterator
from pathlib import Path

from installer.downloads import QT, Downloads
from installer.program import shipped_libraries
from trainer import PRODUCT
from trainer.support.errors import InputError
from trainer.support.files import read_text

_COMMON = "/usr/share/common-licenses"
SYSTEM_TEXTS = {
    f"{_COMMON}/LGPL-3": ("base-files", "Qt, PySide6 and Shiboken6: the LGPL"),
    f"{_COMMON}/GPL-3": ("base-files", "The GPL, to which the LGPL refers"),
    f"{_COMMON}/Apache-2.0": ("base-files", "DDS: the Apache License"),
    "/usr/share/doc/libqt6core6/copyright": (
        "libqt6core6",
        "The code of others within Qt, as Debian lists it for its own release of Qt 6",
    ),
    "/usr/share/doc/nsis/copyright": ("nsis", "NSIS, which made the installer"),
}
"""Texts that no wheel brings: the Debian package that has each, and its heading."""

_UNDER_THE_LGPL = ("pyside6_essentials", "shiboken6")  # their wheels hold only a sales notice
_PUBLIC_DOMAIN = ("libsqlite",)
_LICENCE_FILE = re.compile(r"\.dist-info/.*(licen[cs]e|copying|notice)", re.I)
_OPENING = f"""\
{PRODUCT} comes with other people's software, under the licences below.

Qt, PySide6 and Shiboken6 {QT} are copyright The Qt Company Ltd. and others, and are used unchanged
under version 3 of the GNU Lesser General Public License. They are the folders PySide6 and shiboken6
among the program's libraries. You may replace them with your own build, and reverse engineer the
program in order to debug such a change. Their source is at
https://download.qt.io/archive/qt/ and https://download.qt.io/official_releases/QtForPython/

Qt includes work of the FreeType Project (www.freetype.org) and of the Independent JPEG Group.

DDS, the double-dummy solver within endplay, is copyright Bo Haglund and Soren Hein, and is used
under version 2.0 of the Apache License. SQLite is in the public domain.
"""


def notices(downloads: Downloads, program: Path) -> str:
    """Raises `InputError` if something is shipped whose licence cannot be found."""
    parts = [
        *_of_python(downloads.windows_python, program),
        *_of_libraries(downloads.libraries),
        *((heading, [Path(file)]) for file, (_, heading) in SYSTEM_TEXTS.items()),
    ]
    texts = [_OPENING]
    for heading, files in parts:
        if not files:
            raise InputError(f"The licence of {heading} cannot be found.")
        texts += [f"{'=' * 79}\n{heading}\n{'=' * 79}", *map(read_text, sorted(files))]
    return "\n\n".join(texts)


def _of_python(folder: Path, program: Path) -> Iterator[tuple[str, list[Path]]]:
    """Each of its packages from which a file has been taken."""
    taken = {each.name for each in program.glob("*.dll")}
    for record in sorted(folder.glob("conda-meta/*.json")):
        package = json.loads(record.read_bytes())
        is_shipped = any(Path(name).name in taken for name in package["files"])
        if is_shipped and package["name"] not in _PUBLIC_DOMAIN:
            files = Path(package["extracted_package_dir"], "info", "licenses").rglob("*")
            texts = [f for f in files if f.is_file() and f.suffix.lower() not in (".rtf", ".docx")]
            yield f"{package['name']} {package['version']}", texts


def _of_libraries(folder: Path) -> Iterator[tuple[str, list[Path]]]:
    for library in shipped_libraries(folder):
        if library.name.lower() not in _UNDER_THE_LGPL:
            names = (name for name in library.files or () if _LICENCE_FILE.search(str(name)))
            yield f"{library.name} {library.version}", [folder / name for name in names]
