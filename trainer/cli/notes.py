"""``notes`` and ``import-bml``."""

import os
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from trainer.agreements.card.forms import FORMS
from trainer.agreements.card.pair import PAPERS, details_for, keep_details
from trainer.agreements.editing.importing import import_notes
from trainer.cli import shared
from trainer.formats.bml import Remark
from trainer.language import load_system
from trainer.language.sources import MAIN_FILE
from trainer.pages.system import write_card, write_notes
from trainer.support.errors import InputError, quoted

_PATH = click.Path(path_type=Path)


@click.command("notes")
@click.argument("system")
@click.argument("file", type=_PATH)
@click.option("--card", is_flag=True, help="A convention card, to hand to opponents.")
@click.option("--form", type=click.Choice(FORMS, False), help="The card's layout and alerts.")
@click.option("--paper", type=click.Choice(PAPERS, False), help="The card's paper.")
@click.option("--names", help="The pair's names, for the card.")
@click.option("--carding", multiple=True, metavar="LINE=TEXT", help="Such as discards=Revolving.")
@click.option("--keep", is_flag=True, help="Keep these choices for this system's later cards.")
@shared.json_option
@shared.unused_db_option
def notes_command(
    system: str,
    file: Path,
    card: bool,
    carding: tuple[str, ...],
    keep: bool,
    as_json: bool,
    **choices: str | None,
) -> None:
    """Write system notes to a .html, .pdf or .bml file, or a convention card."""
    given: dict[str, Any] = {key: value for key, value in choices.items() if value is not None}
    if not card and (given or carding or keep):
        raise InputError("--form, --paper, --names, --carding and --keep need --card.")
    loaded = load_system(system)
    with shared.progress_bar("steps") as progress:
        if card:
            kept = details_for(loaded)
            lines = {**kept.carding, **dict(map(_carding_line, carding))}
            details = replace(kept, carding=lines, **given)
            write_card(loaded, file, details, progress)
            if keep:
                keep_details(loaded, details)
        else:
            write_notes(loaded, file, progress)
    if as_json:
        shared.print_json({"file": str(file), "definitions": len(loaded.definitions)})
    else:
        print(f"Wrote {file}.")


def _carding_line(text: str) -> tuple[str, str]:
    key, equals, value = text.partition("=")
    if not equals:
        raise InputError(f"{quoted(text)} names no line of the card: write --carding LINE=TEXT.")
    return key.strip().lower(), value.strip()


def _plain(remarks: Iterable[Remark]) -> list[dict[str, object]]:
    return [{"file": str(each.file), "line": each.line, "reason": each.reason} for each in remarks]


@click.command("import-bml")
@click.argument("file", type=_PATH)
@click.argument("out")
@shared.json_option
@shared.unused_db_option
def import_bml_command(file: Path, out: str, as_json: bool) -> None:
    """Turn notes written in BML into a system."""
    is_folder = out.endswith(("/", os.sep))
    imported, target = import_notes(file, Path(out, MAIN_FILE) if is_folder else Path(out))
    remarks = {
        "not_understood": imported.not_understood,
        "assumed": imported.assumed,
        "skipped": imported.skipped,
    }
    if as_json:
        counts = {"definitions": imported.definitions, "text_only": imported.text_only}
        shared.print_json(counts | {key: _plain(found) for key, found in remarks.items()})
        return
    for key, found in remarks.items():
        if found:
            print(key.replace("_", " ").capitalize(), *found, sep="\n  ", end="\n\n")
    print(f"Wrote {target}. {imported.summary}")
