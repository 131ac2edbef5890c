"""``deal``: boards to order."""

import sys
from pathlib import Path

import click

from trainer.bridge import Seat, Vulnerability
from trainer.cli import shared
from trainer.dealing.search import Search
from trainer.formats import bulk


@click.command("deal")
@click.option("--where")
@click.option("--script", type=click.Path(path_type=Path))
@click.option("-n", "count", type=int)
@click.option("--seed", type=int)
@shared.json_option
def deal_command(
    where: str | None, script: Path | None, count: int | None, seed: int | None, as_json: bool
) -> None:
    """Deal boards to order."""
    from trainer.formats.dealer import parse_script, read_script

    read = read_script(script) if script else parse_script(where or "", "--where")
    for warning in read.warnings:
        click.echo(warning, err=True)
    done = 0
    for batch in Search(read.order, seed).batches(count or read.produce or 40):
        table = Seat.NORTH, Vulnerability.NONE
        text = (
            bulk.json_lines(batch, *table) if as_json else bulk.pbn_records(batch, done + 1, *table)
        )
        sys.stdout.buffer.write(text)
        done += batch.shape[2]
