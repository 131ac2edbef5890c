"""``bidtrainer drills``: sets, their files, results and the database."""

from collections.abc import Sequence
from dataclasses import asdict, replace
from pathlib import Path

import click

from trainer.cli.shared import (
    db_option,
    json_option,
    print_json,
    progress_bar,
    system_option,
    unused_db_option,
)
from trainer.drills import reports
from trainer.drills.answers import DEFAULT_STUDENT
from trainer.drills.results import Results, read_results, write_results
from trainer.drills.store import Store, default_path, restore
from trainer.support.errors import InputError

_FILE = click.Path(path_type=Path)
_SHOWN_FAULTS = 20


@click.group("drills")
def drills_command() -> None:
    """Drill sets, class reports and back-ups."""


@drills_command.command("list")
@db_option
@json_option
def list_sets(db: Path | None, as_json: bool) -> None:
    """List the sets."""
    with Store(db) as store:
        sets = store.list_sets()
    if as_json:
        print_json([{"name": s.name, "system": s.system, "boards": s.boards} for s in sets])
    elif sets:
        _print_table(("Name", "Boards", "System"), [(s.name, s.boards, s.system) for s in sets])
    else:
        click.echo("There are no drill sets yet. Make one with 'bidtrainer drills import'.")


@drills_command.command("import")
@click.argument("file")
@click.option("--name", help="The new set's name. [default: the file's title or name]")
@system_option
@db_option
@json_option
def import_set(
    file: str, name: str | None, system: str | None, db: Path | None, as_json: bool
) -> None:
    """Make a new set from a PBN, LIN or drill file, or from a handviewer link."""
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


@drills_command.command("export")
@click.argument("name")
@click.argument("file", type=_FILE)
@db_option
@json_option
def export(name: str, file: Path, db: Path | None, as_json: bool) -> None:
    """Write a set as .drill (to share), .pbn, .lin or .pdf (a handout)."""
    from trainer.drills.exchange import export_set

    with Store(db) as store, progress_bar("boards") as progress:
        _spare(store, file)
        drill = store.load_set(name, progress)
        if file.suffix.lower() == ".pdf":
            from trainer.pages.handout import write_handout

            write_handout(drill, file, progress)
        else:
            export_set(drill, file)
    answer = {"name": drill.name, "file": str(file), "boards": len(drill.problems)}
    _report(as_json, answer, f"Wrote '{drill.name}' to {file}.")


@drills_command.command("delete")
@click.argument("name")
@db_option
@json_option
def delete(name: str, db: Path | None, as_json: bool) -> None:
    """Delete a set. The answers given to it stay in each student's history."""
    with Store(db) as store:
        store.delete_set(name)
    _report(as_json, {"name": name}, f"Deleted '{name}'.")


@drills_command.command("results")
@click.argument("name")
@click.argument("file", type=_FILE)
@click.option("--student", help="Whose answers. [default: the only student]")
@db_option
@json_option
def results(name: str, file: Path, student: str | None, db: Path | None, as_json: bool) -> None:
    """Write a student's answers to a set, to send to the teacher."""
    with Store(db) as store:
        _spare(store, file)
        students = store.students() or [DEFAULT_STUDENT]
        if student is None and len(students) > 1:
            raise InputError(f"Add --student with one of: {', '.join(students)}.")
        student, drill = student or students[0], store.load_set(name)
        sent = Results.of(drill, student, store.answers(student, drill.id))
    write_results(sent, file)
    answer = {"student": sent.student, "file": str(file), "answers": len(sent.answers)}
    _report(as_json, answer, f"Wrote {sent.student}'s answers to {file}.")


@drills_command.command("report")
@click.argument("files", nargs=-1, required=True, type=_FILE)
@click.option("--csv", type=_FILE, help="Also write the report as a spreadsheet.")
@unused_db_option
@json_option
def report(files: tuple[Path, ...], csv: Path | None, as_json: bool) -> None:
    """Show the class by student and by definition, from results files or folders of them."""
    found, faults = reports.read_many(files)
    whole = reports.class_report(found)
    if csv:
        reports.write_csv(whole, csv)
    parts = {"student": whole.students, "definition": whole.definitions}
    if as_json:
        tables = {f"{key}s": list(map(_row_as_json, rows)) for key, rows in parts.items()}
        print_json({**tables, "skipped": faults})
        return
    for key, rows in parts.items():
        cells = [(r.name, f"{r.tally.right} of {r.tally.asked}", r.mistake) for r in rows]
        _print_table((key.title(), "Right", "Commonest wrong call"), cells)
        click.echo()
    for fault in faults:
        click.echo(f"Left out: {fault}")


@drills_command.command("compare")
@click.argument("first", type=_FILE)
@click.argument("second", type=_FILE)
@unused_db_option
@json_option
def compare(first: Path, second: Path, as_json: bool) -> None:
    """List where two partners' results differ from each other and from the notes."""
    quiz = reports.compare_partners(read_results(first), read_results(second))
    if as_json:
        listed = list(map(_disagreement_as_json, quiz.disagreements))
        print_json(
            {"students": quiz.students, "in_common": quiz.in_common, "disagreements": listed}
        )
        return
    click.echo(f"Questions in common: {quiz.in_common}. To talk over: {len(quiz.disagreements)}.")
    for each in quiz.disagreements:
        calls = [f"{a.student}: {reports.shown(a.given)}" for a in (each.first, each.second)]
        notes = f"the notes: {reports.shown(each.first.expected)} {each.first.definition_name}"
        click.echo("\n{}   {}".format(*reports.question_words(each.first)))
        click.echo(f"  {'; '.join(calls)}; {notes.strip()}\n  {each.verdict}.")


@drills_command.command("backup")
@click.argument("file", type=_FILE)
@db_option
@json_option
def back_up(file: Path, db: Path | None, as_json: bool) -> None:
    """Copy the database, with every set and answer, to a file."""
    if not (db or default_path()).exists():
        raise InputError(f"There is no database at {db or default_path()} to back up.")
    with Store(db) as store:
        store.back_up(file)
    _report(as_json, {"file": str(file)}, f"Backed up {store.path} to {file}.")


@drills_command.command("restore")
@click.argument("file", type=_FILE)
@db_option
@json_option
def restore_back_up(file: Path, db: Path | None, as_json: bool) -> None:
    """Replace the database with a back-up. The one replaced is kept beside it."""
    kept = restore(file, db or default_path())
    words = f"Restored {file}." + (f" The database that it replaced is {kept}." if kept else "")
    _report(as_json, {"file": str(file), "replaced": kept and str(kept)}, words)


def _spare(store: Store, file: Path) -> None:
    if file.resolve() == store.path.resolve():
        raise InputError(f"{file} is the database itself: choose another file.")


def _report(as_json: bool, answer: object, words: str) -> None:
    if as_json:
        print_json(answer)
    else:
        click.echo(words)


def _row_as_json(row: reports.Row) -> dict[str, object]:
    fields = asdict(row)
    return {**fields.pop("tally"), **fields}


def _disagreement_as_json(each: reports.Disagreement) -> dict[str, object]:
    first = each.first
    return {
        "dealer": first.dealer,
        "vul": first.vulnerability,
        "auction": first.auction,
        "hand": first.hand,
        "calls": [first.given, each.second.given],
        "system_call": first.expected,
        "definition": first.definition,
        "verdict": each.verdict,
    }


def _print_table(headings: Sequence[str], rows: Sequence[Sequence[object]]) -> None:
    lines = [list(map(str, row)) for row in (headings, *rows)]
    widths = [max(map(len, cells)) for cells in zip(*lines, strict=True)]
    for line in lines:
        click.echo("  ".join(map(str.ljust, line, widths)).rstrip())
