"""The folder that two players share. Anything may turn up in it, so no link is ever followed."""

import os
import stat
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from trainer.partners.sheets import MATCH, SIZE_LIMIT, Sheet, read_sheet
from trainer.support.errors import InputError, quoted
from trainer.support.files import MEGABYTE, write_atomically
from trainer.support.words import counted

FILE_LIMIT = 2_000
_TOTAL_LIMIT = 50 * MEGABYTE
_MOST_COMPLAINTS = 5

Stamp = dict[str, tuple[int, ...]]


@dataclass
class Contents:
    sheets: dict[str, Sheet] = field(default_factory=dict)
    """By the names of their files."""
    complaints: list[str] = field(default_factory=list)
    """About the files that could not be read."""

    def of(self, match: str) -> list[Sheet]:
        return [each for each in self.sheets.values() if each.terms.id == match]

    @property
    def matches(self) -> list[str]:
        return list(dict.fromkeys(each.terms.id for each in self.sheets.values()))


def is_match_file(path: Path) -> bool:
    """A conflicted copy may have more words before the extension or after it."""
    return MATCH.suffix in path.name.lower() and not path.name.startswith("._")


def listing(folder: Path) -> dict[str, os.stat_result]:
    """The match files, those that have not been renamed first. Raises `InputError`."""
    found = {}
    try:
        for path in filter(is_match_file, folder.iterdir()):
            with suppress(FileNotFoundError):  # it is being replaced
                found[path.name] = path.lstat()
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or error
        raise InputError(f"Cannot read the folder {folder}: {cause}.") from error
    return {name: found[name] for name in sorted(found, key=lambda name: (len(name), name))}


def stamp(folder: Path) -> Stamp:
    """It changes when a match file does, and costs little enough to ask several times a second."""
    try:
        files = listing(folder).items()
    except InputError:
        return {}
    return {name: (it.st_size, it.st_mtime_ns, it.st_ctime_ns, it.st_ino) for name, it in files}


def read_folder(folder: Path) -> Contents:
    """Raises `InputError` only if the folder itself cannot be read."""
    contents, files, room = Contents(), listing(folder), _TOTAL_LIMIT
    complaints, unread = [], 0
    for place, (name, status) in enumerate(files.items()):
        size = status.st_size * (status.st_size <= SIZE_LIMIT)
        if not stat.S_ISREG(status.st_mode):
            complaints.append(f"{quoted(name)} is not an ordinary file, so it is not read.")
        elif place >= FILE_LIMIT or size > room:
            unread += 1
        else:
            room -= size
            try:
                contents.sheets[name] = read_sheet(folder / name)
            except InputError as error:
                complaints.append("".join(filter(str.isprintable, str(error))))
    if more := complaints[_MOST_COMPLAINTS:]:
        complaints[_MOST_COMPLAINTS:] = [f"{counted(len(more), 'more file')} cannot be read."]
    if unread:
        complaints.append(
            f"The folder is too full ({counted(unread, 'file')} not read): the limits are "
            f"{FILE_LIMIT:,} files and {_TOTAL_LIMIT // MEGABYTE} MB. Delete the older copies."
        )
    contents.complaints = complaints
    return contents


def write_lastingly(path: Path, text: str) -> None:
    """It is on the disk when this returns. Raises `InputError`."""
    try:
        if path.is_symlink():
            path.unlink()
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror}.") from error
    write_atomically(path, text)
    with suppress(OSError):  # Windows cannot open a folder, and has no need to
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)
