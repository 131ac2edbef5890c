"""``drills backup`` and ``restore``."""

from pathlib import Path

import click

from trainer.cli.drills.common import FILE, say
from trainer.cli.shared import (
    db_option,
    json_option,
)
from trainer.drills.store import Store, default_path, restore
from trainer.support.errors import InputError


@click.command("backup")
@click.argument("file", type=FILE)
@db_option
@json_option
def back_up(file: Path, db: Path | None, as_json: bool) -> None:
    """Copy the database, with every set and answer, to a file."""
    if not (db or default_path()).exists():
        raise InputError(f"There is no database at {db or default_path()} to back up.")
    if not (db or default_path()).stat().st_size:  # its copy might replace the last good one
        raise InputError(f"The database {db or default_path()} is damaged: it is empty.")
    with Store(db) as store:
        store.back_up(file)
    say(as_json, {"file": str(file)}, f"Backed up {store.path} to {file}.")


@click.command("restore")
@click.argument("file", type=FILE)
@db_option
@json_option
def restore_back_up(file: Path, db: Path | None, as_json: bool) -> None:
    """Replace the database with a back-up. The one replaced is kept beside it."""
    kept = restore(file, db or default_path())
    words = f"Restored {file}." + (f" The database that it replaced is {kept}." if kept else "")
    say(as_json, {"file": str(file), "replaced": kept and str(kept)}, words)
