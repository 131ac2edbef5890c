"""``drills list``, ``import``, ``page`` and ``delete``."""

from dataclasses import asdict, replace
from pathlib import Path

import click

from trainer.cli.drills.common import FILE, print_table, say
from trainer.cli.shared import (
    db_option,
    json_option,
    print_json,
    progress_bar,
    system_option,
)
from trainer.drills.store import Store
from trainer.support.errors import InputError
from trainer.support.notices import notify

_SHOWN_FAULTS = 20


@click.command("list")
@db_option
@json_option
def list_sets(db: Path | None, as_json: bool) -> None:
    """List the sets."""
    with Store(db) as store:
        sets = store.list_sets()
    if as_json:
        print_json([{"name": s.name, "system": s.system, "boards": s.boards} for s in sets])
    elif sets:
        print_table(("Name", "Boards", "System"), [(s.name, s.boards, s.system) for s in sets])
    else:
        click.echo("There are no drill sets yet. Make one with 'bidtrainer drills import'.")


@click.command("import")
@click.argument("file")
@click.option("--name", help="The new set's name. [default: the file's title or name]")
@system_option
@db_option
@json_option
def import_set(
    file: str, name: str | None, system: str | None, db: Path | None, as_json: bool
) -> None:
    """Make a set from a file.

    FILE may be PBN, LIN, DUP, DLM, BRI or a drill file, or a handviewer link.
    """
    from trainer.drills.exchange import import_text, received_systems
    from trainer.formats.boards import source_text
    from trainer.language import DEFAULT_SYSTEM

    text, source = source_text(file)
    with Store(db) as store, progress_bar("boards") as progress:
        if name is not None:
            store.check_name_is_free(name)
        home = received_systems(store.path)
        found = import_text(
            text, source, system or DEFAULT_SYSTEM, home, insist=bool(system), progress=progress
        )
        name = store.unused_name(found.drill.name) if name is None else name
        drill = store.create_set(replace(found.drill, name=name), progress)
    counts = {"name": drill.name, "boards": len(drill.problems), "auctions": found.auctions}
    faults = {"skipped": found.skipped, "warnings": found.warnings}
    if as_json:
        print_json({**counts, **{key: list(map(asdict, each)) for key, each in faults.items()}})
        return
    click.echo("Imported '{name}'. Boards: {boards}; with an auction: {auctions}.".format(**counts))
    for word, listed in (("Skipped", found.skipped), ("Note on", found.warnings)):
        for fault in listed[:_SHOWN_FAULTS]:
            click.echo(f"{word} {fault}")
        if len(listed) > _SHOWN_FAULTS:
            click.echo(f"... and {len(listed) - _SHOWN_FAULTS} more; --json lists them all.")


@click.command("page")
@click.argument("name")
@click.argument("file", type=FILE, required=False)
@click.option("--remove", is_flag=True, help="Take the page out of the set.")
@db_option
@json_option
def page(name: str, file: Path | None, remove: bool, db: Path | None, as_json: bool) -> None:
    """Show a set's lesson page, or replace it with the text in FILE."""
    from trainer.course.set_pages import page_for
    from trainer.support.files import read_text

    if file and remove:
        raise InputError("Give a file or --remove, not both.")
    with Store(db) as store:
        old = store.load_set(name)
        text = read_text(file).rstrip() if file else "" if remove else old.page
        new = replace(old, page=text)
        read = page_for(new)
        if file and not read.blocks:
            raise InputError(f"{file}: {read.faults[0] if read.faults else 'It has no text.'}")
        store.update_set(old, new)
    for fault in read.faults:
        notify(f"Left out of the lesson page: {fault}")
    words = f"'{new.name}' has {'its new' if text else 'no'} lesson page."
    answer = {"name": new.name, "page": text, "faults": list(read.faults)}
    say(as_json, answer, text if text and not file else words)


@click.command("delete")
@click.argument("name")
@db_option
@json_option
def delete(name: str, db: Path | None, as_json: bool) -> None:
    """Delete a set. The answers given to it stay in each student's history."""
    with Store(db) as store:
        store.delete_set(name)
    say(as_json, {"name": name}, f"Deleted '{name}'.")
