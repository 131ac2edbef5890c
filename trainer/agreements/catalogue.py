"""The shipped systems with their sizes, and the examples of each system's conventions.

Both need much compiling, which takes seconds. So they are kept in the user's cache, under a digest
of the files that they were made from.
"""

import hashlib
import json
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from trainer import __version__
from trainer.agreements.library import Entry
from trainer.language import System, load_system, shipped_names
from trainer.language.conventions import Example
from trainer.support.errors import InputError
from trainer.support.files import write_atomically
from trainer.support.locations import cache_folder
from trainer.support.progress import Progress, unwatched


@dataclass(frozen=True)
class Listing:
    name: str
    title: str
    definitions: int


def shipped_systems(progress: Progress = unwatched) -> list[Listing]:
    """The default first."""
    path, names = cache_folder() / "definition-counts.json", shipped_names()
    known, counts, listings = _remembered(path), dict[str, int](), list[Listing]()
    for system in map(load_system, names):
        progress(len(listings), len(names))
        digest = _digest(system)
        counts[digest] = known.get(digest) or len(system.definitions)
        listings.append(Listing(system.name, system.title, counts[digest]))
    if counts != known:
        _remember(path, counts)
    return listings


def examples_held(card: list[Entry], progress: Progress = unwatched) -> list[list[Example]]:
    """`Entry.examples` for each of a system's `entries`."""
    path = cache_folder() / "examples" / f"{_digest(card[0].system)}.json"
    written = [entry.switch.convention.examples if entry.available else [] for entry in card]
    with suppress(OSError, ValueError, TypeError, IndexError):
        kept = zip(written, json.loads(path.read_bytes()), strict=True)
        return [[examples[place] for place in places] for examples, places in kept]
    held: list[list[Example]] = []
    for entry in card:
        progress(len(held), len(card))
        held.append([each.example for each in entry.examples()])
    _remember(
        path, [list(map(examples.index, it)) for examples, it in zip(written, held, strict=True)]
    )
    return held


def _remember(path: Path, found: object) -> None:
    with suppress(OSError, InputError):
        path.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(path, json.dumps(found))


def _remembered(path: Path) -> dict[str, int]:
    try:
        return {digest: int(count) for digest, count in json.loads(path.read_bytes()).items()}
    except (OSError, ValueError, TypeError, AttributeError):
        return {}


def _digest(system: System) -> str:
    texts = b"\0".join(file.read_bytes() for file in system.files)
    return hashlib.sha256(__version__.encode() + texts).hexdigest()
