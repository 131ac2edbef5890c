"""Disks that refuse to be written."""

import errno
import os
import sqlite3
from contextlib import contextmanager
from pathlib import Path

import pytest

from trainer.drills.store.database import Database


def protect(monkeypatch):
    """Open databases as SQLite does a file that it may not write. Permissions do not bind root."""
    connect = sqlite3.connect

    def read_only(file, **options):
        is_file = isinstance(file, Path)
        return connect(f"{file.as_uri()}?mode=ro" if is_file else file, uri=True, **options)

    monkeypatch.setattr(sqlite3, "connect", read_only)


@contextmanager
def full_disk(*, room_for_a_small_file=False):
    """Meanwhile every transaction fails at its end, and so does the writing of any other file."""
    writing = Database._writing

    @contextmanager
    def refusing(database):
        with writing(database):
            yield
            error = sqlite3.OperationalError("database or disk is full")
            error.sqlite_errorcode = sqlite3.SQLITE_FULL
            raise error

    def refuse(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Database, "_writing", refusing)
        if not room_for_a_small_file:
            patch.setattr(os, "fsync", refuse)
        yield
