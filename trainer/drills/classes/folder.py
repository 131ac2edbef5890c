"""The folder that a class shares: homework lies in it, and results go into a folder inside it."""

import os
from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from itertools import count, islice
from pathlib import Path

from trainer.drills.documents import DRILL, RESULTS
from trainer.drills.exchange import export_set
from trainer.drills.results import Results, read_results, write_results
from trainer.drills.sets import DrillSet
from trainer.support.errors import InputError
from trainer.support.files import file_stem, is_folder, read_text, write_atomically

TRAY = "Handed in"
FILE_LIMIT = 10_000
"""Of any kind, in the folder and those just inside it: they are looked at every few seconds."""
_NOTE = (
    "Open your homework from the folder above this one, and answer the boards.\n"
    "Then choose Hand in, and your results are put here for your teacher.\n"
)
_STEM_BYTES = 90


def put_homework(drill: DrillSet, folder: Path, *, with_tray: bool) -> Path:
    """Write the set, over an earlier copy of it but over nothing else. Raises `InputError`."""
    _check_is_there(folder)
    path = _place(folder, _plain(drill.name), DRILL.suffix, lambda old: _id_of(old) == drill.id)
    export_set(drill, path)
    if with_tray and not is_folder(folder / TRAY):
        try:
            (folder / TRAY).mkdir()
        except OSError as error:
            raise InputError(f"Cannot make {folder / TRAY}: {error.strerror}.") from error
        write_atomically(folder / TRAY / "Read me.txt", _NOTE)  # an empty folder may not be shared
    return path


def _id_of(path: Path) -> object:
    with DRILL.reading(read_text(path), path) as content:
        return content.get("id")


def tray_for(homework: Path) -> Path | None:
    """Where to hand in, if the file was opened from a class's folder."""
    tray = homework.parent / TRAY
    return tray.resolve() if is_folder(tray) else None


def hand_in(results: Results, folder: Path) -> Path:
    """Write the results, over the student's earlier ones but never over a namesake's."""
    _check_is_there(folder)
    ids = {answer.id for answer in results.answers}
    path = _place(
        folder / TRAY if is_folder(folder / TRAY) else folder,
        f"{_plain(results.title)} - {_plain(results.student)}",
        RESULTS.suffix,
        lambda old: ids.issuperset(answer.id for answer in read_results(old).answers),
    )
    write_results(results, path)
    return path


def results_files(folder: Path, others: Collection[Path] = ()) -> list[Path]:
    """Those in the folder, or in one just inside it that is not among the `others`.

    A service that shares folders may add to the end of a copy's name. Raises `InputError`.
    """
    _check_is_there(folder)
    files = list(islice(_files(folder, others), FILE_LIMIT + 1))
    if len(files) > FILE_LIMIT:
        raise InputError(
            f"{folder} holds more than {FILE_LIMIT:,} files, which is too many to look through. "
            "Give the class a folder of its own, or move the old files out."
        )
    return sorted((path for path in files if RESULTS.suffix in path.name.lower()), key=str)


def _files(folder: Path, others: Collection[Path]) -> Iterator[Path]:
    for entry in _entries(folder):
        if not is_folder(entry):
            yield entry
        elif entry not in others:
            yield from _entries(entry, strict=entry.name == TRAY)


def _entries(folder: Path, *, strict: bool = True) -> Iterator[Path]:
    try:
        with os.scandir(folder) as found:
            yield from (folder / each.name for each in found if each.name[0] != ".")
    except OSError as error:
        if strict:
            raise InputError(f"Cannot look in {folder}: {error.strerror}.") from error


def _check_is_there(folder: Path) -> None:
    if not is_folder(folder):
        raise InputError(f"The folder {folder} cannot be found. Is its drive connected?")


def _plain(words: str) -> str:
    short = words.encode()[:_STEM_BYTES].decode(errors="ignore")
    return file_stem(short.strip(". ") or "Homework")


def _place(folder: Path, stem: str, suffix: str, may_replace: Callable[[Path], bool]) -> Path:
    def is_usable(path: Path) -> bool:
        with suppress(InputError):
            return not os.path.lexists(path) or may_replace(path)
        return False

    names = (f"{stem}{f' ({number})' * (number > 1)}{suffix}" for number in count(1))
    return next(filter(is_usable, map(folder.joinpath, names)))
