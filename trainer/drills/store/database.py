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
from trainer.drills.store.moving import Move
from trainer.support.errors import InputError
from trainer.support.locations import user_folder
from trainer.support.notices import notify
from trainer.support.windows import put_in_place

WAIT_SECONDS = 20.0
"""How long to wait for another copy of the program, which may be in the middle of an import."""

_UNWRITABLE = (sqlite3.SQLITE_READONLY, sqlite3.SQLITE_PERM, sqlite3.SQLITE_CANTOPEN)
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


def _connect(path: Path) -> sqlite3.Connection:
    return sqlite3.connect(path, timeout=WAIT_SECONDS)


def _transfer(source: sqlite3.Connection, target: sqlite3.Connection, path: Path) -> None:
    """Left to itself, `backup` would go on trying for as long as the file at `path` is busy."""

    def check(status: int, _remaining: int, _total: int) -> None:
        if status in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
            raise StoreError(f"The database {path} {_CIRCUMSTANCES[status]}.")

    source.backup(target, progress=check)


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
                closing(_connect(source)) as original,
                closing(sqlite3.connect(draft)) as copy,
            ):
                _transfer(original, copy, source)
            put_in_place(draft, target)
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
        with closing(_connect(backup)) as source:
            if not _version(source, backup):
                raise StoreError(f"{backup} is empty, so it is not a back-up.")
            _check_sound(source, backup)
    with _explained(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        kept = _beside(path, "before-restore") if path.is_file() else None
        spare = kept if kept is not None and _is_readable(path) else None
        if spare is not None:
            _copy(path, spare)
        elif kept is not None:
            path.rename(kept)
        # Copying through SQLite takes its locks, so other open connections see the new contents.
        with (
            closing(_connect(backup)) as source,
            closing(_connect(path)) as target,
        ):
            try:
                _transfer(source, target, path)
            except StoreError:
                if spare is not None:
                    spare.unlink()  # nothing was replaced
                raise
    Database(path).close()  # an old back-up is upgraded now, before anybody reads it
    return kept


def _is_readable(path: Path) -> bool:
    try:
        with closing(_connect(path)) as connection:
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
            was_there = self.path.exists()
            self._use(_connect(self.path))
            try:
                self._open(was_there)
            except BaseException:
                self.close()
                raise

    def _use(self, connection: sqlite3.Connection) -> None:
        self._connection = connection
        self._db = sqlite_utils.Database(connection, execute_plugins=False)

    def _open(self, was_there: bool) -> None:
        self._db.execute("PRAGMA foreign_keys = ON")
        version = _version(self._connection, self.path)
        try:
            if version < len(migrations.STEPS):
                self._upgrade(was_there, back_up=True)
            self._catch_up()
        except StoreError as error:
            code = getattr(error.__cause__, "sqlite_errorcode", 0) & 0xFF
            if code in _UNWRITABLE and version:
                self._read_from_a_copy()
            elif _version(self._connection, self.path) < len(migrations.STEPS):
                raise  # otherwise it can be read, and the next opening catches up

    def _read_from_a_copy(self) -> None:
        """A file that may not be written is brought up to date in memory."""
        with closing(self._connection) as file:
            self._use(sqlite3.connect(":memory:"))
            _transfer(file, self._connection, self.path)
        self._upgrade(was_there=True, back_up=False)
        self._follow_move()
        self._db.execute("PRAGMA query_only = ON")

    def _catch_up(self) -> None:
        """Take account of what has happened since the file was last open."""
        self._follow_move()

    def _follow_move(self) -> None:
        with _explained(self.path):
            move = Move.of(self._connection, self.path.parent.resolve())
        if move is not None:
            with self._writing():
                move.write(self._connection)
            for old, new in move.systems.items() if move.is_guess else ():
                notify(f"The system {old} has gone, so its sets and progress now use {new}.")

    def _upgrade(self, was_there: bool, *, back_up: bool) -> None:
        with self._writing():
            version = _version(self._connection, self.path)  # another instance may have won
            if was_there and not version:
                notify(
                    f"The database {self.path} was empty, so a new one has been started in it. "
                    "If it held sets or answers, it was damaged: restore a back-up."
                )
            if back_up and 0 < version < len(migrations.STEPS):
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
