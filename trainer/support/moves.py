"""Finding a file again after the folder that held it has been moved, renamed or copied."""

import os
from pathlib import Path, PurePath, PurePosixPath, PureWindowsPath


def stored_path(text: str) -> PurePath | None:
    """A full path as any operating system wrote it; None for anything else, such as a name."""
    paths = PurePosixPath(text), PureWindowsPath(text)
    return next((path for path in paths if path.is_absolute()), None)


def found_again(text: str, old_home: str, home: Path) -> str | None:
    """Where a file is now, given that the folder `old_home` has become `home`.

    None if it has not come along. If the old folder is not known, a file that has gone is sought
    by the longest end of its path that is there under the new one.
    """
    path, old = stored_path(text), stored_path(old_home)
    if path is None:
        return None
    if old is not None and path.is_relative_to(old):
        tails = [path.relative_to(old).parts]
    elif _is_file(Path(text)):
        return None
    elif old is not None:  # the two may have moved together, inside a larger folder
        shared = next((n for n, each in enumerate(old.parents, 1) if path.is_relative_to(each)), 0)
        tails = [(*[os.pardir] * shared, *path.parts[len(old.parts) - shared :])] if shared else []
    else:
        tails = [path.parts[start:] for start in range(1, len(path.parts))]
    places = (home.joinpath(*tail) for tail in tails)
    found = next((str(place.resolve()) for place in places if _is_file(place)), None)
    return None if found == text else found


def is_lost(text: str) -> bool:
    """Whether this is a path, and no file is there."""
    return stored_path(text) is not None and not _is_file(Path(text))


def _is_file(path: Path) -> bool:
    try:
        return path.is_file()
    except OSError:
        return False
