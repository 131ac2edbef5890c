"""A teacher's own system, carried inside a drill file.

What arrives is untrusted. It can name only a shipped system, or text that is unpacked into a new
folder of its own; the loader then keeps its includes inside that folder.
"""

import hashlib
import json
import re
import tempfile
from pathlib import Path
from typing import Any

from trainer.drills.plain import take, take_list
from trainer.language import SILENT, load_system, shipped_names
from trainer.language.levels import level_files
from trainer.language.sources import MAIN_FILE, MAX_BYTES, is_shipped
from trainer.support.errors import InputError, quoted
from trainer.support.files import MEGABYTE, WINDOWS_DEVICE, read_text
from trainer.support.windows import put_in_place

FILE_LIMIT = 200
_DEPTH_LIMIT = 8
_SUFFIXES = (".bid", ".txt", "")
_PLAIN_NAME = re.compile(r'(?![. ])[^\\/:*?"<>|\x00-\x1f]{1,80}(?<![. ])')


def packed(name_or_path: str) -> str | dict[str, Any]:
    """A shipped system's name, or the text of the user's own files. Raises `InputError`."""
    if not name_or_path:
        return ""
    system = load_system(name_or_path)
    if system.name in (*shipped_names(), *level_files(), SILENT.name):
        return system.name
    main = system.files[0]
    own = [main, *(file for file in system.files[1:] if not is_shipped(file))]
    paths = [_safe(file.relative_to(main.parent).as_posix()) for file in own]
    return {
        "folder": main.parent.name if main.name == MAIN_FILE else main.stem,
        "files": [
            {"path": path, "text": read_text(file)} for path, file in zip(paths, own, strict=True)
        ],
    }


def unpacked(system: object, home: Path) -> str:
    """The name or path by which to load what `packed` gave. Files go in a folder under `home`."""
    if isinstance(system, str):
        name = system.strip().lower()
        if name not in ("", SILENT.name, *shipped_names(), *level_files()):
            raise InputError(
                f"It needs the system {quoted(system)}, which it does not carry and which is not "
                "shipped with this version of the program."
            )
        return name
    files = _checked_files(system)
    label = take(system, "folder", str, "")
    label = label if _is_plain(label) else "received"
    digest = hashlib.sha256(json.dumps([label, files]).encode()).hexdigest()[:12]
    folder = home.resolve() / digest / label
    try:
        if not folder.is_dir():
            _install(files, folder)
    except OSError as error:
        raise InputError(f"Cannot unpack its system in {home}: {error.strerror}.") from error
    return load_system(folder / next(iter(files))).name


def _checked_files(system: object) -> dict[str, str]:
    """Text by relative path, the main file first."""
    listed = take_list(system, "files", dict)
    if not 0 < len(listed) <= FILE_LIMIT:
        raise InputError(f"A carried system must have from 1 to {FILE_LIMIT} files.")
    files = {_safe(take(file, "path", str)): take(file, "text", str) for file in listed}
    if sum(map(len, files.values())) > MAX_BYTES:
        raise InputError(f"A carried system may have at most {MAX_BYTES // MEGABYTE} MB of text.")
    return files


def _install(files: dict[str, str], folder: Path) -> None:
    """The folder appears whole, and only if the system in it loads."""
    home = folder.parent.parent
    home.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=home) as scratch:
        draft = Path(scratch, folder.name)
        for path, text in files.items():
            (draft / path).parent.mkdir(parents=True, exist_ok=True)
            (draft / path).write_text(text, "utf-8", newline="")
        try:
            load_system(draft / next(iter(files)))
        except InputError as error:
            mistakes = str(error).replace(scratch, "")
            raise InputError(f"The system that it carries has mistakes.\n{mistakes}") from None
        folder.parent.mkdir(exist_ok=True)
        put_in_place(draft, folder)


def _is_plain(name: str) -> bool:
    return bool(_PLAIN_NAME.fullmatch(name)) and not WINDOWS_DEVICE.match(name)


def _safe(path: str) -> str:
    parts = path.split("/")
    if len(parts) > _DEPTH_LIMIT or not all(map(_is_plain, parts)):
        raise InputError(f"The system's file {quoted(path)} is not a plain name inside its folder.")
    if Path(parts[-1]).suffix.lower() not in _SUFFIXES:
        raise InputError(f"The system's file {quoted(path)} must have a name ending in .bid.")
    return path
