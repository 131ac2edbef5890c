"""A player's own copy of each match, in their data folder, where no stale file can replace it."""

import json
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from trainer.drills.plain import take
from trainer.partners.folders import write_lastingly
from trainer.partners.sheets import MATCH, SIZE_LIMIT, Sheet, parse_sheet
from trainer.partners.terms import digest, name_key
from trainer.support.errors import InputError
from trainer.support.files import make_folder, read_text
from trainer.support.locations import user_folder

_PATIENCE_SECONDS = 30


def home() -> Path:
    return user_folder().resolve() / "matches"


def mail_folder() -> Path:
    """It stands in for a shared folder, in the matches that go by mail."""
    return home() / "mail"


@dataclass(frozen=True)
class Kept:
    sheet: Sheet
    folder: Path
    sent: int = 0
    """The sheet's `contributions` when it was last saved for mailing; -1 for a new match."""
    is_put_away: bool = False

    def save(self) -> None:
        text = self.sheet.text(
            folder=_named(self.folder), sent=self.sent, put_away=self.is_put_away
        )
        write_lastingly(path_of(self.folder, self.sheet.player, self.sheet.terms.id), text)


def _named(folder: Path) -> str:
    """The mail folder has no path, so that it can move with the data folder."""
    return "" if folder == mail_folder() else str(folder)


def path_of(folder: Path, name: str, match: str) -> Path:
    return home() / f"{match}-{digest([_named(folder), name_key(name)])}{MATCH.suffix}"


def read_kept(path: Path) -> Kept:
    """Raises `InputError`."""
    text = read_text(path, SIZE_LIMIT)
    sheet, content = parse_sheet(text, str(path)), json.loads(text)
    if not isinstance(folder := content.get("folder"), str):
        raise InputError(f"{path} does not say which folder its match is in.")
    place = Path(folder) if folder else mail_folder()
    return Kept(sheet, place, take(content, "sent", int), take(content, "put_away", bool))


def all_kept(pattern: str = f"*{MATCH.suffix}") -> list[Kept]:
    """The newest match first. A damaged copy is made again when its match is opened."""
    found = []
    for path in home().glob(pattern):
        with suppress(InputError):
            found.append(read_kept(path))
    return sorted(found, key=lambda each: each.sheet.terms.started, reverse=True)


@contextmanager
def alone() -> Iterator[None]:
    """Keep other windows and commands from writing meanwhile.

    SQLite's lock works alike on every platform, and ends with its process, however that ends.
    """
    make_folder(home())
    try:
        with closing(sqlite3.connect(home() / "lock", timeout=_PATIENCE_SECONDS)) as lock:
            lock.execute("PRAGMA journal_mode = OFF")
            lock.execute("BEGIN EXCLUSIVE")
            yield
    except sqlite3.Error as error:
        raise InputError(f"Cannot use {home() / 'lock'}: {error}.") from error
