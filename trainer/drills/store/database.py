"""Opening, upgrading, backing up and restoring the file, and its transactions."""

import secrets
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from datetime import datetime
from pathlib import Path
from typing import Any, Self

import sqlite_utils

from trainer.drills.store import migrations
from trainer.support.errors import InputError
from trainer.support.locations import user_folder

WAIT_SECONDS = 20.0
"""How long to wait for another copy of the program, which may be in the middle of an import."""

_DAMAGED = "is damaged or is not a database. It was left as it is: restore a back-up"
_CIRCUMSTANCES = {
    sqlite3.SQLITE_BUSY: "is being used by another program. Try again in a moment",
    sqlite3.SQLITE_LOCKED: "is being used by another program. Try again in a moment",
    sqlite3.SQLITE_FULL: "cannot grow because the disk is full. Nothing was changed",
    sqlite3.SQLITE_READONLY: "cannot be changed because it or its folder is read-only",
    sqlite3.SQLITE_PERM: "cannot be changed because it or its folder is read-only",
    sqlite3.SQLITE_CANTOPEN: "cannot be opened: check that its folder exists and is not read-only",
    sqlite3.SQLITE_IOERR: "cannot be read or written: the disk may be full or faulty",
    sqlite3.SQLITE_TOOBIG: "cannot hold so long a text",
    sqlite3.SQLITE_CORRUPT: _DAMAGED,
    sqlite3.SQLITE_NOTADB: _DAMAGED,
}


class StoreError(InputError):
    """The user's circumstances (a full disk, a damaged file), as opposed to a bug of ours."""


def default_path() -> Path:
    return user_folder() / "trainer.db"


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except sqlite3.Error as error:
        circumstance = _CIRCUMSTANCES.get(getattr(error, "sqlite_errorcode", 0) & 0xFF)
        if str(error).startswith(("no such table", "no such column", "Could not decode")):
            circumstance = _DAMAGED
        if circumstance is None:
            raise
        raise StoreError(f"The database {path} {circumstance}.") from error
    except UnicodeDecodeError as error:  # SQLite's message quoted a garbled schema
        raise StoreError(f"The database {path} {_DAMAGED}.") from error
    except OSError as error:
        raise StoreError(f"Cannot use the database {path}: {error.strerror or error}.") from error


def _version(connection: sqlite3.Connection, path: Path) -> int:
    """The steps that the file has taken. Raises unless it is empty or is ours and not too new."""
    application, version, tables = connection.execute(
        "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_master) "
        "FROM pragma_application_id, pragma_user_version"
    ).fetchone()
    if (tables or application or version) and application != migrations.APPLICATION_ID:
        raise StoreError(f"{path} is another program's database. It was left as it is.")
    if not 0 <= version <= len(migrations.STEPS):
        raise StoreError(
            f"The database {path} was written by a newer version of this program "
            f"(schema {version}; this one knows {len(migrations.STEPS)}). "
            "It was left as it is: upgrade the program."
        )
    return int(version)


def _check_sound(connection: sqlite3.Connection, path: Path) -> None:
    if connection.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
        raise StoreError(f"The database {path} {_DAMAGED}.")


def _copy(source: Path, target: Path) -> None:
    """Replace the target, in one step, by a consistent copy of a database that may be in use."""
    draft = target.parent / f".{secrets.token_hex(6)}.tmp"
    with _explained(target):
        try:
            with (
                closing(sqlite3.connect(source, WAIT_SECONDS)) as original,
                closing(sqlite3.connect(draft)) as copy,
            ):
                original.backup(copy)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)


def _beside(path: Path, reason: str) -> Path:
    """An unused name for a copy that the user did not ask for."""
    stem = f"{path.stem}-{reason}-{datetime.now():%Y%m%d-%H%M%S}"
    while (copy := path.with_name(stem + path.suffix)).exists():
        stem += "+"
    return copy


def restore(backup: Path, path: Path) -> Path | None:
    """Make the database at `path` a copy of the back-up, even if it is damaged or too new.

    Returns where the replaced database was kept, if there was one.
    """
    with _explained(backup):
        if not backup.is_file():
            raise StoreError(f"There is no back-up at {backup}.")
        if path.exists() and backup.samefile(path):
            raise StoreError(f"{backup} is the database itself, not a back-up of it.")
        with closing(sqlite3.connect(backup, WAIT_SECONDS)) as source:
            if not _version(source, backup):
                raise StoreError(f"{backup} is empty, so it is not a back-up.")
            _check_sound(source, backup)
    with _explained(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        kept = _beside(path, "before-restore") if path.is_file() else None
        if kept is not None and _is_readable(path):
            _copy(path, kept)
        elif kept is not None:
            path.rename(kept)
        # Copying through SQLite takes its locks, so other open connections see the new contents.
        with (
            closing(sqlite3.connect(backup, WAIT_SECONDS)) as source,
            closing(sqlite3.connect(path, WAIT_SECONDS)) as target,
        ):
            source.backup(target)
    Database(path).close()  # an old back-up is upgraded now, before anybody reads it
    return kept


def _is_readable(path: Path) -> bool:
    try:
        with closing(sqlite3.connect(path, WAIT_SECONDS)) as connection:
            return bool(connection.execute("PRAGMA quick_check(1)").fetchone() == ("ok",))
    except sqlite3.OperationalError as error:
        if error.sqlite_errorcode & 0xFF == sqlite3.SQLITE_BUSY:
            raise
        return False
    except (sqlite3.DatabaseError, UnicodeDecodeError):
        return False


class Database:
    """The connection, and what the store's parts share."""

    def __init__(self, path: Path | None = None) -> None:
        """Open the file, by default the user's own, creating or upgrading it if need be."""
        self.path = Path(path) if path else default_path()
        self._known_sound = False
        with _explained(self.path):
            self.path.parent.mkdir(parents=True, exist_ok=True)
            self._connection = sqlite3.connect(self.path, WAIT_SECONDS)
            try:
                self._db = sqlite_utils.Database(self._connection, execute_plugins=False)
                self._db.execute("PRAGMA foreign_keys = ON")
                if _version(self._connection, self.path) < len(migrations.STEPS):
                    self._upgrade()
            except BaseException:
                self.close()
                raise

    def _upgrade(self) -> None:
        with self._writing():
            version = _version(self._connection, self.path)  # another instance may have won
            if 0 < version < len(migrations.STEPS):
                _copy(self.path, _beside(self.path, f"schema-{version}"))
            for step in migrations.STEPS[version:]:
                self._db.executescript(step)
            self._db.execute(f"PRAGMA application_id = {migrations.APPLICATION_ID}")
            self._db.execute(f"PRAGMA user_version = {len(migrations.STEPS)}")

    @contextmanager
    def _writing(self) -> Iterator[None]:
        """One transaction. It takes the write lock first, so two instances queue up."""
        if self._connection.in_transaction:
            yield
            return
        with _explained(self.path):
            if not self._known_sound:
                _check_sound(self._connection, self.path)
                self._known_sound = True
            self._connection.execute("BEGIN IMMEDIATE")
            try:
                yield
                self._connection.commit()
            except BaseException:
                self._connection.rollback()
                raise

    def _rows(self, sql: str, *values: object) -> Sequence[Any]:
        with _explained(self.path):
            return self._db.execute(sql, values).fetchall()

    def _records(self, sql: str, *values: object) -> list[dict[str, Any]]:
        with _explained(self.path):
            return list(self._db.query(sql, values))

    @contextmanager
    def _decoding(self) -> Iterator[None]:
        """Rows that we could not have written mean a damaged file."""
        try:
            yield
        except (ValueError, TypeError) as error:
            raise StoreError(f"The database {self.path} {_DAMAGED}. ({error})") from error

    def back_up(self, target: Path) -> None:
        """Write a copy of the whole database, which `restore` can bring back."""
        with _explained(self.path):
            if target.exists() and target.samefile(self.path):
                raise StoreError(f"{target} is the database itself: choose another file.")
            _check_sound(self._connection, self.path)
        _copy(self.path, target)

    def close(self) -> None:
        self._connection.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()
