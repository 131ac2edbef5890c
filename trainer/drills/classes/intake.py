"""Taking results files into a class's record."""

import hashlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from trainer.drills.classes.folder import results_files
from trainer.drills.results import Results, read_results
from trainer.drills.roll import Class
from trainer.drills.store import Store
from trainer.support.errors import InputError
from trainer.support.files import is_folder
from trainer.support.progress import Progress, unwatched
from trainer.support.words import counted, listed

_FILES_A_TRANSACTION = 50
_NAMES_SAID = 3


@dataclass
class Intake:
    students: list[str] = field(default_factory=list)
    """The name on each file that had something new."""
    repeats: int = 0
    """How many of the files that were read had nothing new."""
    faults: dict[str, str] = field(default_factory=dict)
    """Why each file was left out, by a fingerprint that changes while it is being written."""

    @property
    def words(self) -> str:
        names = list(dict.fromkeys(self.students))
        who = listed(names) if len(names) <= _NAMES_SAID else counted(len(names), "student")
        news = f"Took in results from {who}." if names else "There are no new results."
        return news + f" {counted(self.repeats, 'file')} had nothing new." * bool(self.repeats)


def collect(store: Store, group: Class, progress: Progress = unwatched) -> Intake:
    """Take in what is new in the class's folder. A file that cannot be read is tried next time.

    A file that has been met is never taken again, so a deleted student does not come back.
    Raises `InputError` if there is no folder to look in.
    """
    if group.folder is None:
        raise InputError(f"{group.name} has no shared folder.")
    others = [each.folder for each in store.classes() if each.folder]
    seen = store.files_seen(group)
    stamped = ((path, _stamp(path)) for path in results_files(group.folder, others))
    return _take(store, group, [each for each in stamped if each[1] not in seen], seen, progress)


def take_files(
    store: Store, group: Class, paths: Iterable[Path], progress: Progress = unwatched
) -> Intake:
    """Take in files that the teacher has chosen, met before or not. A folder means its files."""
    files = [f for path in paths for f in (results_files(path) if is_folder(path) else [path])]
    return _take(store, group, [(path, _stamp(path)) for path in files], set(), progress)


def _take(
    store: Store,
    group: Class,
    files: Sequence[tuple[Path, str]],
    seen: set[str],
    progress: Progress,
) -> Intake:
    intake = Intake()
    for start in range(0, len(files), _FILES_A_TRANSACTION):
        read: list[Results] = []
        fingerprints = []
        for done, (path, stamp) in enumerate(files[start : start + _FILES_A_TRANSACTION], start):
            progress(done, len(files))
            try:
                results = read_results(path)
                if not results.answers:
                    raise InputError(f"{path} has no answers.")
            except InputError as error:
                intake.faults[stamp] = str(error).replace(str(path), path.name)
                continue
            content = _digest(results.student, results.set_id, *(a.id for a in results.answers))
            fingerprints += [stamp, content]
            intake.repeats += 1
            if content not in seen:
                read.append(results)
        if fingerprints:
            news = store.take_results(group, read, fingerprints)
            intake.students += [results.student for results in news]
            intake.repeats -= len(news)
    return intake


def _stamp(path: Path) -> str:
    """Taken before the file is read, so that a change meanwhile is noticed at the next look."""
    try:
        status = path.stat()
    except (OSError, ValueError):
        return _digest(str(path))
    return _digest(str(path), str(status.st_size), str(status.st_mtime_ns))


def _digest(*parts: str) -> str:
    return hashlib.sha256("\0".join(parts).encode(errors="replace")).hexdigest()[:24]
