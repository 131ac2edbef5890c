"""What the commands for drills have in common."""

from collections.abc import Sequence
from pathlib import Path

import click

from trainer.cli.shared import (
    print_json,
)
from trainer.drills.store import Store
from trainer.support.errors import InputError

FILE = click.Path(path_type=Path)


def spare(store: Store, file: Path) -> None:
    """Raise `InputError` if writing the file would destroy the database."""
    if file.resolve() == store.path.resolve():
        raise InputError(f"{file} is the database itself: choose another file.")


def say(as_json: bool, answer: object, words: str) -> None:
    if as_json:
        print_json(answer)
    else:
        click.echo(words)


def print_table(headings: Sequence[str], rows: Sequence[Sequence[object]]) -> None:
    lines = [list(map(str, row)) for row in (headings, *rows)]
    widths = [max(map(len, cells)) for cells in zip(*lines, strict=True)]
    for line in lines:
        click.echo("  ".join(map(str.ljust, line, widths)).rstrip())
