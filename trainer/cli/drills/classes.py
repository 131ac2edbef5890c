"""``drills results``, ``hand-in``, ``report`` and ``compare``: what students answered."""

from dataclasses import asdict
from pathlib import Path

import click

from trainer.cli.drills.common import FILE, print_table, say, spare
from trainer.cli.shared import (
    db_option,
    json_option,
    print_json,
    unused_db_option,
)
from trainer.drills import reports
from trainer.drills.answers import DEFAULT_STUDENT
from trainer.drills.results import Results, read_results, write_results
from trainer.drills.store import Store
from trainer.support.errors import InputError


@click.command("results")
@click.argument("name")
@click.argument("file", type=FILE)
@click.option("--student", help="Whose answers. [default: the only student]")
@db_option
@json_option
def results(name: str, file: Path, student: str | None, db: Path | None, as_json: bool) -> None:
    """Write a student's answers, to send to the teacher."""
    with Store(db) as store:
        spare(store, file)
        sent = _results_of(store, name, student)
    write_results(sent, file)
    _say_sent(sent, file, as_json)


@click.command("hand-in")
@click.argument("name")
@click.argument("folder", type=FILE)
@click.option("--student", help="Whose answers. [default: the only student]")
@db_option
@json_option
def hand_in(name: str, folder: Path, student: str | None, db: Path | None, as_json: bool) -> None:
    """Put a student's answers in a class's shared folder."""
    from trainer.drills.classes.folder import hand_in

    with Store(db) as store:
        sent = _results_of(store, name, student)
    _say_sent(sent, hand_in(sent, folder), as_json)


def _results_of(store: Store, name: str, student: str | None) -> Results:
    students = store.students() or [DEFAULT_STUDENT]
    if student is None and len(students) > 1:
        raise InputError(f"Add --student with one of: {', '.join(students)}.")
    student, drill = student or students[0], store.load_set(name)
    return Results.of(drill, student, store.answers(student, drill.id))


def _say_sent(sent: Results, file: Path, as_json: bool) -> None:
    answer = {"student": sent.student, "file": str(file), "answers": len(sent.answers)}
    say(as_json, answer, f"Wrote {sent.student}'s answers to {file}.")


@click.command("report")
@click.argument("files", nargs=-1, required=True, type=FILE)
@click.option("--csv", type=FILE, help="Also write the report as a spreadsheet.")
@unused_db_option
@json_option
def report(files: tuple[Path, ...], csv: Path | None, as_json: bool) -> None:
    """Show a class's results by student and by definition.

    FILES are results files, or folders of them.
    """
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
        cells = [(r.name, r.score, r.mistake) for r in rows]
        print_table((key.title(), "Right", "Commonest wrong call"), cells)
        click.echo()
    for fault in faults:
        click.echo(f"Left out: {fault}")


@click.command("compare")
@click.argument("first", type=FILE)
@click.argument("second", type=FILE)
@unused_db_option
@json_option
def compare(first: Path, second: Path, as_json: bool) -> None:
    """List where two partners' results differ.

    Their answers are compared with each other and with the notes.
    """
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
