"""``deal``: boards to order."""

import json
import sys
from pathlib import Path
from typing import Any

import click

from trainer.cli import shared
from trainer.cli.conditions import DEFAULT_COUNT, Boards, Job, conditions, odds_in_words
from trainer.dealing.odds import Odds
from trainer.formats import bulk
from trainer.support.errors import InputError
from trainer.support.progress import Progress

MOST_BOARDS = 1_000_000_000


@click.command("deal")
@click.option(
    "-n",
    "--count",
    type=click.IntRange(0, MOST_BOARDS),
    metavar="N",
    help=f"How many boards. [default: the script's 'produce', or {DEFAULT_COUNT}]",
)
@conditions
@click.option("--odds", "odds_only", is_flag=True, help="Give the odds instead of boards.")
@click.option(
    "--machine",
    type=click.Path(path_type=Path),
    metavar="FILE",
    help="Write a dealing machine's file instead: .dup, .dlm or .bri.",
)
@shared.json_option
@shared.unused_db_option
def deal_command(odds_only: bool, machine: Path | None, as_json: bool, **options: Any) -> None:
    """Deal boards for an auction, a definition or a script.

    The conditions combine, and the boards are written as PBN.
    Odds, warnings and notes go to standard error.
    """
    if machine and (odds_only or options["vul"]):
        raise InputError("--machine takes no --odds, and no --vul: a board's number settles that.")
    job = Job.of(options)
    job.check_systems()
    with shared.progress_bar("boards") as progress:
        if odds_only:
            _print_odds(job.odds(progress), as_json)
        elif machine:
            _write_for_machine(machine, job, as_json, progress)
        else:
            _write(job.boards(progress), job, as_json)
    for remark in filter(None, job.remarks):
        click.echo(remark, err=True)


def _print_odds(odds: Odds, as_json: bool) -> None:
    if as_json:
        shared.print_json({"probability": odds.probability, "exact": odds.exact, "text": str(odds)})
    else:
        print(odds_in_words(odds))


def _write_for_machine(path: Path, job: Job, as_json: bool, progress: Progress) -> None:
    from trainer.cli.deal_machine import write_for_machine

    batches = (batch for batch, _ in job.boards(progress))
    dealer = job.dealer if job.has_a_dealer else None
    job.remarks.append(write_for_machine(path, job.count, batches, dealer, job.title))
    if as_json:
        shared.print_json({"file": str(path), "boards": job.count})


def _write(boards: Boards, job: Job, as_json: bool) -> None:
    out, done = sys.stdout.buffer, 0
    for batch, note in boards:
        if as_json:
            more = f', "note": {json.dumps(note)}' if note else ""
            out.write(bulk.json_lines(batch, job.dealer, job.vulnerability, more))
        else:
            out.write(b"" if done else bulk.PBN_HEADER)
            conditions = job.dealer, job.vulnerability
            out.write(bulk.pbn_records(batch, done + 1, *conditions, note, job.title))
        done += batch.shape[2]
    out.flush()
