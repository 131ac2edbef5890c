"""Reading text however it was saved, and writing so that a crash leaves the old file whole."""

import io
import os
import re
import secrets
import shutil
from pathlib import Path

from trainer.support.encodings import decode, other_kind
from trainer.support.errors import InputError
from trainer.support.windows import is_windows, put_in_place

MEGABYTE = 1_000_000
SIZE_LIMIT = 100 * MEGABYTE
_NOT_IN_FILE_NAMES = str.maketrans(dict.fromkeys([*'\\/:*?"<>|', *map(chr, range(32))], "-"))
WINDOWS_DEVICE = re.compile(r"(con|conin\$|conout\$|prn|aux|nul|(com|lpt)[\d¹²³]) *(\.|$)", re.I)
"""The start of a name that Windows keeps for itself, whatever suffix follows."""
_STEM_BYTES = 160


def opened(path: Path) -> io.BufferedReader:
    """The file, open for reading. Raises `InputError` if it cannot be."""
    try:
        if path.is_dir():
            raise InputError(f"{path} is a folder, not a file.")
        return path.open("rb")
    except (OSError, ValueError) as error:
        raise _cannot("read", path, error) from error


def is_folder(path: Path) -> bool:
    """False also if that cannot be found out, as on a drive that has gone."""
    try:
        return path.is_dir()
    except OSError:
        return False


def read_text(path: Path, limit: int = SIZE_LIMIT) -> str:
    """The decoded file. Raises `InputError` if it is unreadable or has more than `limit` bytes."""
    with opened(path) as file:
        return decode(_contents(file, path, limit))


def _contents(file: io.BufferedReader, path: Path, limit: int) -> bytes:
    try:
        is_large = os.fstat(file.fileno()).st_size > limit
        data = b"" if is_large else file.read(limit + 1)  # a pipe has no size to ask for
    except OSError as error:
        raise _cannot("read", path, error) from error
    if is_large or len(data) > limit:
        raise InputError(f"{path} is too large: the limit is {limit / MEGABYTE:g} MB.")
    if kind := other_kind(data):
        raise InputError(f"{path} is {kind}.")
    return data


def write_atomically(path: Path, content: str | bytes) -> None:
    """Replace the file in one step; text is written as UTF-8. Raises `InputError` on failure."""
    data = content.encode("utf-8", "replace") if isinstance(content, str) else content
    try:
        target = path.resolve()
        if target.exists() and not target.is_file():  # a device or a pipe must not be replaced
            raise OSError("it is a folder" if target.is_dir() else "it is not an ordinary file")
        draft = target.parent / f".{secrets.token_hex(6)}.tmp"
        try:
            with draft.open("xb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            if target.is_file() and not is_windows():  # where a read-only draft cannot be deleted
                shutil.copymode(target, draft)
            put_in_place(draft, target)
        finally:
            draft.unlink(missing_ok=True)
    except (OSError, ValueError, RuntimeError) as error:
        raise _cannot("write", path, error) from error


def file_stem(name: str) -> str:
    """The start of a file's name that any system allows."""
    stem = name.translate(_NOT_IN_FILE_NAMES)[:80].encode("utf-8", "replace")[:_STEM_BYTES]
    name = stem.decode("utf-8", "ignore").strip(". ") or "Untitled"
    return f"_{name}" if WINDOWS_DEVICE.match(name) else name


def make_folder(path: Path) -> None:
    """With any above it, unless it is there. Raises `InputError` on failure."""
    try:
        path.mkdir(parents=True, exist_ok=True)
    except (OSError, ValueError) as error:
        raise _cannot("make the folder", path, error) from error


def remove(path: Path) -> None:
    """Delete the file if it is there. Raises `InputError` on failure."""
    try:
        path.unlink(missing_ok=True)
    except OSError as error:
        raise _cannot("remove", path, error) from error


def keep_copy(path: Path) -> Path:
    """Copy the file to a free name beside it, and give that. Raises `InputError` on failure."""
    number = 1
    while (copy := path.with_stem(f"{path.stem}-kept{f'-{number}' * (number > 1)}")).exists():
        number += 1
    try:
        shutil.copy2(path, copy)
    except OSError as error:
        raise _cannot("keep a copy of", path, error) from error
    return copy


def _cannot(verb: str, path: Path, error: Exception) -> InputError:
    cause = getattr(error, "strerror", None) or error
    may_be_held = is_windows() and isinstance(error, PermissionError)
    hint = " If another program has it open, close it there." * may_be_held
    return InputError(f"Cannot {verb} {path}: {cause}.{hint}")
