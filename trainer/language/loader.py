"""Loading a system by name or path."""

from collections.abc import Mapping
from pathlib import Path

from trainer.language.declarations import Declarations
from trainer.language.levels import level_files
from trainer.language.mistakes import Mistakes
from trainer.language.outline import Line, outline
from trainer.language.sources import (
    MAIN_FILE,
    Sources,
    is_shipped,
    main_file,
    shipped_files,
    shipped_outline,
)
from trainer.language.system import System
from trainer.support.errors import InputError
from trainer.support.files import read_text
from trainer.support.notices import notify_slowly

DEFAULT_SYSTEM = "two-over-one"
_KEPT_SYSTEMS = 12

_Stamps = list[tuple[int, int] | None]
_loaded: dict[Path, tuple[System, _Stamps]] = {}


def shipped_names() -> list[str]:
    """The shipped systems that can be played, the default first."""
    names = [
        name
        for name, file in shipped_files().items()
        if any(line.word == "system" for line in shipped_outline(file, read_text(file)))
    ]
    return sorted(names, key=lambda name: name != DEFAULT_SYSTEM)


def load_system(name_or_path: str | Path, unsaved: Mapping[Path, str] | None = None) -> System:
    """A shipped system, ``silent``, or the system in a file or folder.

    The same object comes back until one of its files changes. `unsaved` gives text to read in
    place of files, by resolved path. Raises `InputError`; for mistakes in the text, a
    `SystemFileError` that holds them all.
    """
    if isinstance(name_or_path, str) and name_or_path.strip().lower() == SILENT.name:
        return SILENT
    if unsaved:
        path = Path(name_or_path).resolve()
        return _read(path if path in unsaved else main_file(name_or_path), unsaved)
    main = main_file(name_or_path)
    system, stamps = _loaded.get(main, (None, []))
    if system is None or stamps != _stamps(system):
        system = _read(main, {})
        _loaded[main] = system, _stamps(system)
        for oldest in list(_loaded)[:-_KEPT_SYSTEMS]:
            _loaded.pop(oldest, None)
    notify_slowly(lambda: [f"{e.file}:{e.line}: {e.problem} {e.remedy}" for e in system.notices])
    return system


def _stamps(system: System) -> _Stamps:
    stamps: _Stamps = []
    for file in system.files:
        try:
            status = file.stat()
            stamps.append((status.st_mtime_ns, status.st_size))
        except OSError:
            stamps.append(None)
    return stamps


def _read(main: Path, unsaved: Mapping[Path, str]) -> System:
    mistakes = Mistakes()
    sources = Sources(main, mistakes, unsaved)
    is_level = main == level_files().get(main.stem)
    shipped = is_level or (is_shipped(main) and main.name == MAIN_FILE)
    try:
        lines = sources.statements()
        declared = Declarations(lines, mistakes)
        if "start" not in declared.settings and not mistakes.found:
            mistakes.add(
                lines[0] if lines else Line(main, 1, ""),
                "The system does not say where the bidding starts.",
                "Add 'start' with the context of your openings, or extend a shipped system.",
            )
        name = main.stem if is_level else main.parent.name if shipped else str(main)
        system = System(name, sources.files, declared, mistakes)
        if not shipped or unsaved or mistakes.found:
            system.verify(mistakes, shipped_too=shipped)
    except RecursionError:
        raise InputError(f"{main} nests its formulas too deeply: simplify them.") from None
    return system


def _silent() -> System:
    text = 'system "Silent opponents"\nalways quiet\ncontext quiet after any\n P "Pass"'
    mistakes = Mistakes()
    declared = Declarations(outline(Path("silent"), text), mistakes)
    return System("silent", [], declared, mistakes)


SILENT = _silent()
"""Opponents who pass throughout."""
