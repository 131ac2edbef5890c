"""``drills export`` and ``drills pack``: a set as files and papers."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from trainer.bridge import Seat
from trainer.cli.drills.common import FILE, say, spare
from trainer.cli.shared import db_option, json_option, progress_bar
from trainer.drills.sets import DrillSet
from trainer.drills.store import Store
from trainer.support.errors import InputError
from trainer.support.notices import notify
from trainer.support.progress import Progress

if TYPE_CHECKING:
    from trainer.drills.duplicate import Duplicate

_PAPERS = ("handout", "student", "answers", "records", "slips", "lesson")


def _table_options(command: Callable[..., None]) -> Callable[..., None]:
    for option in (
        click.option(
            "--page",
            type=click.Choice(("a4", "letter"), case_sensitive=False),
            help="The size of the paper. [default: the country's]",
        ),
        click.option(
            "--redeal", is_flag=True, help="Deal again any board whose answer would change."
        ),
        click.option(
            "--first-board",
            type=click.IntRange(1, 999),
            metavar="N",
            help="The number of the first board. [default: 1]",
        ),
        click.option(
            "--seat",
            metavar="SEAT",
            help="Keep the lesson hand in this seat. [default: it moves round with the dealer]",
        ),
    ):
        command = option(command)
    return command


@click.command("export")
@click.argument("name")
@click.argument("file", type=FILE)
@click.option(
    "--for-table",
    is_flag=True,
    help="Turn and number the boards to have the dealer and vulnerability of their numbers.",
)
@_table_options
@click.option(
    "--paper",
    type=click.Choice(_PAPERS, case_sensitive=False),
    help="What a PDF holds. [default: handout]",
)
@click.option("--cards-only", is_flag=True, help="No auctions or notes, as for a teaching table.")
@db_option
@json_option
def export(
    name: str,
    file: Path,
    for_table: bool,
    page: str | None,
    paper: str | None,
    cards_only: bool,
    db: Path | None,
    as_json: bool,
    **choices: Any,
) -> None:
    """Write a set as a file of boards, or as a PDF.

    FILE ends in .drill (for sharing), .pbn, .lin or .pdf; in .dup, .dlm or .bri for a dealing
    machine; or in .txt for BBO links. --seat, --first-board and --redeal imply --for-table.
    """
    from trainer.drills.exchange import export_set, without_answers

    is_pdf = file.suffix.lower() == ".pdf"
    if (paper or page) and not is_pdf:
        raise InputError("--paper and --page are for a file that ends in .pdf.")
    if cards_only and is_pdf:
        raise InputError("--cards-only is not for a PDF: use --paper records or --paper slips.")
    with Store(db) as store, progress_bar("boards") as progress:
        spare(store, file)
        drill = store.load_set(name, progress)
        fitted = _fitted(drill, choices, progress) if for_table or any(choices.values()) else None
        drill = fitted.drill if fitted else drill
        if is_pdf:
            from trainer.pages.papers import Paper, write_paper
            from trainer.pages.printing import PageSize

            size = PageSize(page) if page else None
            write_paper(drill, file, Paper(paper or "handout"), size, progress=progress)
        else:
            export_set(without_answers(drill) if cards_only else drill, file)
    answer = {"name": drill.name, "file": str(file), "boards": len(drill.problems)}
    say(as_json, answer | (_report(fitted) if fitted else {}), f"Wrote '{drill.name}' to {file}.")


@click.command("pack")
@click.argument("name")
@click.argument("folder", type=FILE)
@_table_options
@db_option
@json_option
def pack(
    name: str, folder: Path, page: str | None, db: Path | None, as_json: bool, **choices: Any
) -> None:
    """Write all that a class needs into one folder.

    The boards are fitted as by 'export --for-table', and are the same in every file.
    """
    from trainer.pages.papers import write_folder
    from trainer.pages.printing import PageSize

    with Store(db) as store, progress_bar("boards") as progress:
        fitted = _fitted(store.load_set(name, progress), choices, progress)
        drill = fitted.drill
        files = write_folder(drill, folder, PageSize(page) if page else None, progress=progress)
    answer = {"name": drill.name, "files": list(map(str, files)), "boards": len(drill.problems)}
    say(as_json, answer | _report(fitted), f"Wrote {len(files)} files to {folder}.")


def _fitted(drill: DrillSet, choices: dict[str, Any], progress: Progress) -> Duplicate:
    from trainer.drills.duplicate import Plan, for_table

    seat = None if choices["seat"] is None else Seat.parse(choices["seat"])
    return for_table(drill, Plan(seat, choices["first_board"] or 1, choices["redeal"]), progress)


def _report(fitted: Duplicate) -> dict[str, object]:
    """Warn of what has changed, and give the same for JSON."""
    from trainer.drills.duplicate import boards_in_words

    for warning in fitted.warnings():
        notify(warning)
    if fitted.changed and not fitted.plan.redeal:
        notify("Add --redeal for other cards that keep the answers.")
    if fitted.redealt:
        notify(f"Dealt again: {boards_in_words(fitted.redealt)}.")
    changed = [
        {"board": each.number, "seat": it.seat.letter, "was": it.was.text, "now": it.now.text}
        | {"kept": it.is_kept}
        for each in fitted.boards
        if (it := each.difference)
    ]
    return {"changed": changed, "redealt": fitted.redealt, "elsewhere": fitted.elsewhere}
