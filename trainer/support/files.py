"""Reading text however it was saved, and writing so that a crash leaves the old file whole."""

import codecs
import os
import secrets
import shutil
from pathlib import Path

from trainer.support.errors import InputError

MEGABYTE = 1_000_000
SIZE_LIMIT = 100 * MEGABYTE

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def decode(data: bytes) -> str:
    """Text with ``\\n`` line ends, from UTF-8, UTF-16, UTF-32 or Windows Latin-1."""
    encoding = next((name for mark, name in _MARKS if data.startswith(mark)), None)
    head = data[:400]
    if encoding is None and head.count(0) > len(head) // 4:
        encoding = "utf-16-le" if head[1::2].count(0) >= head[::2].count(0) else "utf-16-be"
    if encoding:
        text = data.decode(encoding, errors="replace")
    else:
        try:
            text = data.decode("utf-8")
        except UnicodeDecodeError:
            text = data.removeprefix(codecs.BOM_UTF8).decode("cp1252", errors="replace")
    # Files joined end to end carry a byte-order mark in the middle; DOS ended a file with ^Z.
    text = text.replace("\ufeff", "").rstrip("\x1a\0")
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")


def read_text(path: Path, limit: int = SIZE_LIMIT) -> str:
    """The decoded file. Raises `InputError` if it is unreadable or has more than `limit` bytes."""
    try:
        if path.is_dir():
            raise InputError(f"{path} is a folder, not a file.")
        data = b""
        if path.stat().st_size <= limit:
            with path.open("rb") as file:
                data = file.read(limit + 1)  # a pipe or a device has no size to ask for
        if len(data) > limit or path.stat().st_size > limit:
            raise InputError(f"{path} is too large: the limit is {limit / MEGABYTE:g} MB.")
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror or error}.") from error
    return decode(data)


def write_atomically(path: Path, content: str | bytes) -> None:
    """Replace the file in one step; text is written as UTF-8. Raises `InputError` on failure."""
    target = path.resolve()
    draft = target.parent / f".{secrets.token_hex(6)}.tmp"
    try:
        try:
            with draft.open("xb") as file:
                file.write(content.encode("utf-8") if isinstance(content, str) else content)
                file.flush()
                os.fsync(file.fileno())
            if target.is_file():
                shutil.copymode(target, draft)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror or error}.") from error
