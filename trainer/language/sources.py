"""Finding a system's files, following ``extends`` and ``include``, and going nowhere else."""

import posixpath
import re
from collections.abc import Iterator, Mapping
from functools import cache, lru_cache
from pathlib import Path

from trainer.language.levels import level_files
from trainer.language.mistakes import Fault, Mistakes
from trainer.language.outline import Line, every_line, outline
from trainer.language.released import moved_files
from trainer.language.syntax import margin
from trainer.support import locations
from trainer.support.errors import InputError, quoted, suggestion
from trainer.support.files import MEGABYTE, read_text
from trainer.support.garbling import garbling
from trainer.support.notices import notify

SUFFIX = ".bid"
MAIN_FILE = "system" + SUFFIX
LIBRARY = locations.SYSTEMS / "conventions"
MAX_BYTES = 5 * MEGABYTE
MAX_LINES = 25_000
MAX_INCLUDE_DEPTH = 20
_ALWAYS_SHIPPED = ("common", "two-over-one", "kaplan-sheinwold", "moscito", "natural")
"""Version 1's names. A script may be using any later one for a user's own file."""

shipped_outline = lru_cache(1024)(outline)
"""Every system that includes a shipped file shares its lines, and so parses them once."""


def shipped_files() -> dict[str, Path]:
    """The main file of each shipped system and library."""
    return {path.parent.name: path for path in sorted(locations.SYSTEMS.glob(f"*/{MAIN_FILE}"))}


@cache
def library_files() -> dict[str, Path]:
    """The shipped conventions, by name."""
    return {path.stem: path for path in sorted(LIBRARY.glob(f"*{SUFFIX}"))}


@lru_cache(1024)
def is_shipped(path: Path) -> bool:
    return path.is_relative_to(locations.SYSTEMS)


@lru_cache(1024)
def shipped_folder(path: Path) -> str | None:
    """The shipped system or library that a file belongs to, if any."""
    return path.relative_to(locations.SYSTEMS).parts[0] if is_shipped(path) else None


@lru_cache(1024)
def _shipped_neighbour(name: str, origin: Path) -> Path | None:
    """The usual include in a shipped file, found without the slow search for links."""
    if not name or ".." in name or Path(name).anchor:
        return None
    files = (
        folder / each for folder in (origin.parent, locations.SYSTEMS) for each in _spellings(name)
    )
    return next((file for file in files if file.is_file() and file != origin), None)


def _spellings(name: str) -> tuple[str, ...]:
    return name + SUFFIX, f"{name}/{MAIN_FILE}", name


def _file_at(path: str | Path) -> Path | None:
    try:
        path = Path(path).expanduser()
        candidates = path, path / MAIN_FILE, Path(f"{path}{SUFFIX}")
        return next((each.resolve() for each in candidates if each.is_file()), None)
    except (OSError, ValueError, RuntimeError):
        return None


def main_file(name_or_path: str | Path) -> Path:
    """The first file of a system that is given by name, file or folder."""
    shipped = shipped_files()
    name = name_or_path.strip().lower() if isinstance(name_or_path, str) else ""
    own = None if name in _ALWAYS_SHIPPED else _file_at(name_or_path)
    if own and name in shipped and own != shipped[name]:
        notify(f"{quoted(name)} means your own {own} here, and not the shipped system.")
    if found := own or shipped.get(name) or level_files().get(name):
        return found
    names = [name for name in shipped if name != "common"]
    raise InputError(
        f"There is no system {quoted(name_or_path, 200)}. "
        + (suggestion(str(name_or_path), names) or f"Give a file, or one of {', '.join(names)}.")
    )


class Sources:
    """Reads the statements of a system, those of the system that it extends first."""

    def __init__(self, main: Path, mistakes: Mistakes, unsaved: Mapping[Path, str]) -> None:
        self.files: list[Path] = []
        self._main = main
        self._mistakes = mistakes
        self._unsaved = unsaved
        self._open: list[Path] = []
        self._known: set[Path] = set()
        self._bytes = self._lines = 0

    def statements(self) -> list[Line]:
        return list(self._read(self._main))

    def _read(self, file: Path) -> Iterator[Line]:
        text = self._unsaved[file] if file in self._unsaved else read_text(file, MAX_BYTES)
        if not is_shipped(file) and file not in self._unsaved and (garbled := garbling(text)):
            notify(f"{file}:{garbled[0]}: {garbled[1]}")
        if not is_shipped(file):
            self._bytes += len(text)
            self._lines += text.count("\n")
        if self._bytes > MAX_BYTES or self._lines > MAX_LINES:
            raise InputError(
                f"{file} makes the system too large: the limits are {MAX_LINES} lines and "
                f"{MAX_BYTES // MEGABYTE} MB."
            )
        self.files.append(file)
        self._known.add(file)
        lines = shipped_outline(file, text) if is_shipped(file) else outline(file, text)
        if not is_shipped(file):
            list(every_line(lines))  # a line that passes a limit is refused now
        self._open.append(file)
        for line in lines:
            match statement := line.statement:
                case margin.Include():
                    yield from self._follow(statement.file, line)
                    continue
                case margin.Header() if statement.base:
                    yield from self._follow(statement.base, line)
            yield line
        self._open.pop()

    def _follow(self, name: str, line: Line) -> Iterator[Line]:
        with self._mistakes.at(line):
            for file in self._files(name.replace("\\", "/"), line.file):
                yield from self._include(file)

    def _files(self, name: str, origin: Path) -> list[Path]:
        if name == "conventions/*":
            return list(library_files().values())
        if is_shipped(origin) and (file := _shipped_neighbour(name, origin)):
            return [file]
        try:
            return [self._find(name, origin)]
        except Fault:
            moved = moved_files().get(posixpath.normpath(name.removesuffix(SUFFIX)))
            if moved is None:
                raise
            return [locations.SYSTEMS / (each + SUFFIX) for each in moved]

    def _include(self, file: Path) -> Iterator[Line]:
        if file in self._open:
            circle = " -> ".join(
                each.name for each in [*self._open[self._open.index(file) :], file]
            )
            raise Fault(f"The files include each other in a circle: {circle}.", "Remove this line.")
        if len(self._open) > MAX_INCLUDE_DEPTH:
            raise Fault(
                f"The includes are nested too deeply: the limit is {MAX_INCLUDE_DEPTH}.",
                "Include it from the main file.",
            )
        if file not in self._known:
            yield from self._read(file)

    def _find(self, name: str, origin: Path) -> Path:
        homes = (
            [locations.SYSTEMS] if is_shipped(origin) else [self._main.parent, locations.SYSTEMS]
        )
        outside = Fault(
            f"{quoted(name)} is outside the system's folder and the shipped systems.",
            "Copy the file into the system's folder, and name it from there.",
        )
        if not name or re.match(r"/|[A-Za-z]:", name) or "\0" in name:
            raise outside
        for folder in (origin.parent, locations.SYSTEMS):
            for candidate in _spellings(name):
                try:
                    file = (folder / candidate).resolve()
                    if not any(file.is_relative_to(home) for home in homes):
                        raise outside
                    # 'extends natural' in a user's own natural.bid means the shipped system.
                    namesake = file == origin and name in shipped_files()
                    if (file in self._unsaved or file.is_file()) and not namesake:
                        return file
                except (OSError, RuntimeError, UnicodeError):
                    continue
        nearby = [path.stem for path in origin.parent.glob(f"*{SUFFIX}")]
        raise Fault(
            f"There is no file or shipped system {quoted(name)}.",
            suggestion(name, [*nearby, *shipped_files()]) or f"Put it in {origin.parent}.",
        )
