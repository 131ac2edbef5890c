"""Sets and progress name a user's system by its full path, so they must follow it when it moves."""

import os
import sqlite3
from dataclasses import dataclass
from pathlib import Path

from trainer.support.moves import found_again, is_lost, stored_path

_COLUMNS = (
    ("sets", "system"),
    ("sets", "opponents"),
    ("answers", "system"),
    ("memories", "system"),
    ("places", "system"),
    ("homework", "system"),
    ("homework", "opponents"),
)
_SYSTEMS = " UNION ".join(f"SELECT DISTINCT {column} FROM {table}" for table, column in _COLUMNS)


@dataclass(frozen=True)
class Move:
    """What has to be written now that the database is in another folder."""

    homes: set[str]
    """Its folder, and earlier ones from which a system may yet follow. Empty text is any folder."""
    systems: dict[str, str]
    """The new paths, by the old."""
    is_guess: bool
    """Whether an old folder was not known."""

    @classmethod
    def of(cls, connection: sqlite3.Connection, folder: Path) -> "Move | None":
        """None if there is nothing to write."""
        known = {os.fsdecode(each) for (each,) in connection.execute("SELECT folder FROM homes")}
        earlier = sorted((known or {""}) - {str(folder)}, reverse=True)
        if not earlier:
            return None
        systems, homes = {}, {str(folder)}
        for (text,) in connection.execute(_SYSTEMS).fetchall():
            found = (found_again(str(text), old, folder) for old in earlier)
            if new := next((each for each in found if each and _is_storable(each)), None):
                systems[text] = new
            else:
                homes.update(old for old in earlier if _may_follow(str(text), old))
        return cls(homes, systems, "" in earlier) if systems or homes != known else None

    def write(self, connection: sqlite3.Connection) -> None:
        for old, new in self.systems.items():
            for table, column in _COLUMNS:
                update = f"UPDATE OR IGNORE {table} SET {column} = ? WHERE {column} = ?"
                connection.execute(update, (new, old))
            # What is left has been studied at the new place too, and that schedule is the later.
            connection.execute("DELETE FROM memories WHERE system = ?", (old,))
        connection.execute("DELETE FROM homes")
        rows = [(os.fsencode(each),) for each in self.homes]
        connection.executemany("INSERT INTO homes VALUES (?)", rows)


def _may_follow(text: str, old_home: str) -> bool:
    """Whether the file may have been left in the old folder, and so may yet be brought over."""
    path, old = stored_path(text), stored_path(old_home)
    return is_lost(text) if path is None or old is None else path.is_relative_to(old)


def _is_storable(text: str) -> bool:
    return text.encode("utf-8", "replace").decode() == text
