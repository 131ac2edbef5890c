"""The command that opens the window."""

import gc
from importlib import import_module
from pathlib import Path

import click

from trainer.cli.shared import db_option
from trainer.gui.display import advice, check_display
from trainer.support.errors import InputError


@click.command("open")
@click.argument("file", required=False)
@db_option
def open_command(file: str | None = None, db: Path | None = None) -> None:
    """Open the window, with a file or a handviewer link."""
    check_display()
    gc.disable()  # starting up makes many objects and no garbage; `run` switches it on again
    import_module("trainer.drills.exercises")  # PySide reads the source of each module after it
    try:
        from trainer.gui.application import run
    except ImportError as error:
        if (error.name or "").startswith("trainer"):
            raise
        raise InputError(advice(str(error))) from None
    raise SystemExit(run(file, db))
