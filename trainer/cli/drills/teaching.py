"""``drills classes``, ``class``, ``student``, ``homework``, ``collect`` and ``term``."""

from datetime import datetime
from pathlib import Path

import click

from trainer.cli.drills.common import FILE, print_table, say, spare
from trainer.cli.shared import db_option, json_option, print_json, progress_bar
from trainer.drills.roll import Class
from trainer.drills.store import Store
from trainer.support.errors import InputError, quoted, suggestion
from trainer.support.words import counted

_CLASS = click.argument("name", metavar="CLASS")


def _class_as_json(store: Store, group: Class) -> dict[str, object]:
    return {
        "name": group.name,
        "folder": group.folder and str(group.folder),
        "students": [each.name for each in store.members(group)],
    }


@click.command("classes")
@db_option
@json_option
def list_classes(db: Path | None, as_json: bool) -> None:
    """List the classes."""
    with Store(db) as store:
        groups = store.classes()
        if as_json:
            print_json([_class_as_json(store, each) for each in groups])
        elif groups:
            rows = [(each.name, len(store.members(each)), each.folder or "") for each in groups]
            print_table(("Name", "Students", "Shared folder"), rows)
        else:
            click.echo("There are no classes yet. Make one with 'bidtrainer drills class'.")


@click.command("class")
@_CLASS
@click.option("--folder", type=FILE, help="The folder that is shared with the students.")
@click.option("--student", "students", multiple=True, help="Add a student; may be repeated.")
@click.option("--rename", metavar="NAME", help="Give the class another name.")
@click.option("--delete", is_flag=True, help="Delete it, with its students and their results.")
@db_option
@json_option
def change_class(
    name: str,
    folder: Path | None,
    students: tuple[str, ...],
    rename: str | None,
    delete: bool,
    db: Path | None,
    as_json: bool,
) -> None:
    """Make, change or delete a class."""
    if delete and (folder or students or rename is not None):
        raise InputError("--delete goes with no other change.")
    with Store(db) as store:
        old = store.class_named(name) if delete or rename is not None else store.find_class(name)
        if old and delete:
            store.delete_class(old)
            say(as_json, {"name": old.name}, f"Deleted '{old.name}'.")
            return
        if old:
            name, folder = old.name if rename is None else rename, folder or old.folder
        group = store.save_class(name, folder, old)
        for each in students:
            store.enrol(group, each)
        words = f"'{group.name}' has {counted(len(store.members(group)), 'student', 'no')}."
        say(as_json, _class_as_json(store, group), words)


@click.command("student")
@_CLASS
@click.argument("student_name", metavar="STUDENT")
@click.option("--rename", metavar="NAME", help="Give them another name.")
@click.option("--same-as", metavar="NAME", help="Merge them into this student.")
@click.option("--distinct", is_flag=True, help="They are not the student whom they seemed to be.")
@click.option("--delete", is_flag=True, help="Delete them and all their records.")
@db_option
@json_option
def student(
    name: str,
    student_name: str,
    rename: str | None,
    same_as: str | None,
    distinct: bool,
    delete: bool,
    db: Path | None,
    as_json: bool,
) -> None:
    """Rename, merge or delete a student of a class."""
    if (rename is not None) + (same_as is not None) + distinct + delete != 1:
        raise InputError("Give one of --rename, --same-as, --distinct and --delete.")
    with Store(db) as store:
        group = store.class_named(name)
        member = store.member_named(group, student_name)
        if rename is not None:
            store.rename_member(group, member, rename)
        elif same_as is not None:
            store.merge_members(member, store.member_named(group, same_as))
        elif distinct:
            store.keep_apart(member)
        else:
            store.delete_member(member)
        words = f"Deleted {member.name} and their records." if delete else "Done."
        say(as_json, _class_as_json(store, group), words)


@click.command("homework")
@_CLASS
@click.argument("set_name", metavar="[SET]", required=False)
@click.option("--mistakes", is_flag=True, help="Make each student a set from their own mistakes.")
@click.option("--student", "students", multiple=True, help="With --mistakes, only for these.")
@click.option("-n", "--boards", type=click.IntRange(1, 100), help="With --mistakes. [default: 8]")
@click.option("--due", type=click.DateTime(["%Y-%m-%d"]), help="The last day for handing in.")
@click.option("--to", type=FILE, help="The folder to write in. [default: the class's]")
@db_option
@json_option
def homework(
    name: str,
    set_name: str | None,
    mistakes: bool,
    students: tuple[str, ...],
    boards: int | None,
    due: datetime | None,
    to: Path | None,
    db: Path | None,
    as_json: bool,
) -> None:
    """Set homework, and put it in the class's folder."""
    from trainer.drills.classes.homework import OWN_BOARDS, Sent, set_homework, set_own_homework
    from trainer.drills.classes.term import term_of

    if mistakes == (set_name is not None):
        raise InputError("Give either the name of a set or --mistakes.")
    if not mistakes and (students or boards):
        raise InputError("--student and --boards go with --mistakes.")
    day = due.date() if due else None
    with Store(db) as store, progress_bar("students") as progress:
        group = store.class_named(name)
        if not (to or group.folder):
            raise InputError(f"{quoted(group.name)} has no shared folder: add --to FOLDER.")
        if set_name is not None:
            sent = Sent([set_homework(store, group, store.load_set(set_name), day, to)])
        else:
            record, wanted = term_of(store, group), [store.member_named(group, s) for s in students]
            chosen = [each for each in record.students if not wanted or each.member in wanted]
            sent = set_own_homework(store, record, chosen, boards or OWN_BOARDS, day, to, progress)
    lines = [f"Wrote {path}." for path in sent.files]
    lines += [f"None for {who}: {why}" for who, why in sent.left_out.items()]
    answer = {"files": list(map(str, sent.files)), "skipped": sent.left_out}
    say(as_json, answer, "\n".join(lines) or "The class has no students yet.")


@click.command("collect")
@_CLASS
@click.argument("files", nargs=-1, type=FILE)
@db_option
@json_option
def collect(name: str, files: tuple[Path, ...], db: Path | None, as_json: bool) -> None:
    """Take results into a class's record.

    FILES are results files, or folders of them. With none, it takes what is new in the class's
    shared folder.
    """
    from trainer.drills.classes import intake

    with Store(db) as store, progress_bar("files") as progress:
        group = store.class_named(name)
        if files:
            taken = intake.take_files(store, group, files, progress)
        else:
            taken = intake.collect(store, group, progress)
    faults = list(taken.faults.values())
    answer = {"taken": taken.students, "repeats": taken.repeats, "skipped": faults}
    say(as_json, answer, "\n".join([taken.words, *(f"Left out: {each}" for each in faults)]))


@click.command("term")
@_CLASS
@click.option("--homework", "title", metavar="TITLE", help="Only this homework.")
@click.option("--brief", is_flag=True, help="Do not work out the costs of new mistakes.")
@click.option("--csv", type=FILE, help="Also write the record as a spreadsheet.")
@db_option
@json_option
def term(
    name: str, title: str | None, brief: bool, csv: Path | None, db: Path | None, as_json: bool
) -> None:
    """Show a class's record, and what to teach again."""
    from trainer.cli.drills.record import print_term, term_as_json
    from trainer.drills.classes.spreadsheet import write_term
    from trainer.drills.classes.term import term_of

    with Store(db) as store, progress_bar("mistakes") as progress:
        group = store.class_named(name)
        only = None if title is None else _homework_number(store, group, title)
        if csv:
            spare(store, csv)
        if not brief:
            from trainer.drills.classes.costing import work_out_costs

            work_out_costs(store, group, progress=progress)
        record = term_of(store, group, only)
    if csv:
        write_term(record, csv)
    if as_json:
        print_json(term_as_json(record))
    else:
        print_term(record)


def _homework_number(store: Store, group: Class, title: str) -> int:
    """The latest with that title."""
    everything = store.homework(group)
    for each in reversed(everything):
        if each.title.casefold() == title.strip().casefold():
            return each.number
    hint = suggestion(title, (each.title for each in everything))
    raise InputError(f"{quoted(group.name)} has no homework {quoted(title)}. {hint}".strip())
