import multiprocessing
import os
import random
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace
from datetime import UTC, datetime, timedelta, timezone

import pytest

from tests.drills.disks import protect
from trainer.bridge import Auction, Board, Call, Deal, Seat
from trainer.coach.marks import Mark
from trainer.drills.answers import Answer, Tally
from trainer.drills.mastery import Overview
from trainer.drills.sets import DrillSet, Kind, Problem, Remark
from trainer.drills.store import Store, StoreError, migrations, restore
from trainer.formats.records import Cue, Match
from trainer.support.errors import InputError
from trainer.support.progress import Cancelled

MONDAY = datetime(2026, 3, 2, 19, 0, tzinfo=UTC)


def problems(count):
    rng = random.Random(count)
    return tuple(Problem(Board.numbered(n, Deal.shuffled(rng))) for n in range(1, count + 1))


def answer(mark=Mark.RIGHT, at=MONDAY, definition="raise", student="Ann", **rest):
    return Answer(
        student=student,
        system="natural",
        definition=definition,
        definition_name=definition.title(),
        given="2H",
        expected="2H",
        mark=mark,
        at=at,
        **rest,
    )


@pytest.fixture
def path(tmp_path):
    return tmp_path / "data" / "trainer.db"


@pytest.fixture
def store(path):
    with Store(path) as opened:
        yield opened


def run_sql(path, script):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(script)


def test_a_set_comes_back_as_it_was_saved(path):
    problem = replace(
        problems(1)[0],
        seat=Seat.SOUTH,
        calls=Auction.parse("1N P 2C P").calls,
        kind=Kind.CALL,
        key=2,
        fixed=frozenset({2}),
        remarks={2: Remark("Ask first", True, (Call.parse("3N"),))},
        commentary="<b>é</b>",
    )
    drill = DrillSet(
        "Bob's'); DROP TABLE sets; --", "natural", (problem,), "silent", "T", "I", True
    )
    with Store(path) as store:
        store.create_set(drill)
    with Store(path) as store:
        assert store.load_set(drill.name.upper()) == drill


def test_adding_boards_creates_the_set_and_keeps_their_order(store):
    boards = problems(3)
    assert [store.add_problem("Échecs", each, "natural") for each in boards] == [1, 2, 3]
    assert store.load_set("échecs").problems == boards
    assert [(s.name, s.system, s.boards) for s in store.list_sets()] == [("Échecs", "natural", 3)]
    with pytest.raises(InputError, match="is for natural"):
        store.add_problem("Échecs", boards[0], "moscito")


def test_names_are_unique_and_a_near_miss_is_suggested(store):
    store.create_set(DrillSet("Stayman", "natural"))
    with pytest.raises(InputError, match="already a set"):
        store.create_set(DrillSet(" STAYMAN ", "natural"))
    with pytest.raises(InputError, match="Did you mean 'Stayman'"):
        store.load_set("Staymen")
    assert store.unused_name("stayman") == "stayman (2)"


def test_an_edit_is_stored_unless_the_set_changed_elsewhere(store):
    old = store.create_set(DrillSet("A", "natural", problems(4)))
    new = replace(old, name="B", problems=old.problems[:0:-1])
    store.update_set(old, new)
    assert store.load_set("B") == new
    store.add_problem("B", problems(1)[0], "natural")
    with pytest.raises(InputError, match="changed elsewhere"):
        store.update_set(new, replace(new, problems=()))
    assert store.list_sets()[0].boards == 4


def test_history_outlives_its_set_and_follows_a_renamed_student(store):
    drill = store.create_set(DrillSet("A", "natural", problems(1)))
    given = answer(set_id=drill.id, hinted=True)
    store.record(given)
    store.record(answer(student="Bo"))
    store.delete_set("A")
    store.rename_student("ann", "Anna")
    assert store.answers("Anna", drill.id) == [replace(given, student="Anna")]
    with pytest.raises(InputError, match="already a student"):
        store.rename_student("Anna", "bo")
    store.delete_student("Anna")
    assert (store.students(), store.standings("Anna", "natural")) == (["Bo"], [])


def test_a_mistake_comes_back_today_and_right_answers_ever_more_rarely(store):
    store.record(answer(Mark.WRONG))
    store.record(answer(definition="opening"))
    assert [each.definition for each in Overview.of(store, "Ann", "natural", MONDAY).due] == [
        "raise"
    ]
    assert Overview.of(store, "Bo", "natural", MONDAY).due == []
    moment, waits = MONDAY, []
    for _ in range(7):
        store.record(answer(at=moment))
        [memory] = [s.memory for s in store.standings("Ann", "natural") if s.definition == "raise"]
        waits.append(memory.due - moment)
        moment = memory.due
    assert waits == sorted(set(waits))
    assert waits[0] >= timedelta(1)
    assert memory.is_mastered


def test_a_hinted_answer_does_not_count_as_learnt(store):
    store.record(answer(hinted=True))
    assert len(Overview.of(store, "Ann", "natural", MONDAY).due) == 1


def test_answers_are_counted_on_the_students_own_day(store):
    auckland = MONDAY.astimezone(timezone(timedelta(hours=13)))
    store.record_all([answer(), answer(Mark.WRONG), answer(Mark.ALSO, at=auckland)])
    assert store.tally_by_day("Ann", "natural") == {
        MONDAY.date(): Tally(1, 2),
        MONDAY.date() + timedelta(1): Tally(1, 1),
    }


def test_a_cancelled_import_leaves_nothing(store):
    def cancel_late(done, total):
        if done:
            raise Cancelled

    with pytest.raises(Cancelled):
        store.create_set(DrillSet("A", "natural", problems(1) * 1500), cancel_late)
    assert store.list_sets() == []


def test_a_process_killed_in_mid_write_loses_only_that_write(path, store):
    store.create_set(DrillSet("Kept", "natural", problems(2)))
    script = (
        "import os, random; from pathlib import Path\n"
        "from trainer.bridge import Board, Deal\n"
        "from trainer.drills.sets import DrillSet, Problem\n"
        "from trainer.drills.store import Store\n"
        "board = Board(Deal.shuffled(random.Random(1)))\n"
        "boards = (Problem(board, commentary='x' * 5000),) * 3000\n"
        f"Store(Path({str(path)!r})).create_set(\n"
        "    DrillSet('Lost', 'natural', boards), lambda done, _: done and os._exit(9))"
    )
    size = path.stat().st_size
    child = multiprocessing.get_context("spawn").Process(target=exec, args=(script, {}))
    child.start()
    child.join()
    assert child.exitcode == 9
    assert path.stat().st_size > size  # it died with half its pages already in the file
    assert [(each.name, each.boards) for each in store.list_sets()] == [("Kept", 2)]


def test_instances_that_start_and_write_at_once_lose_nothing(path):
    def work(_):
        with Store(path) as store:
            for problem in problems(5):
                store.add_problem("Shared", problem, "natural")
                store.record(answer())

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(work, range(4)))
    with Store(path) as store:
        assert (store.list_sets()[0].boards, len(store.answers("Ann"))) == (20, 20)


def with_pragma(monkeypatch, pragma):
    connect = sqlite3.connect

    def limited(*arguments, **options):
        connection = connect(*arguments, **options)
        connection.execute(pragma)
        return connection

    monkeypatch.setattr(sqlite3, "connect", limited)


@pytest.mark.parametrize(
    ("pragma", "message"),
    [("PRAGMA max_page_count = 30", "disk is full"), ("PRAGMA query_only = ON", "read-only")],
)
def test_a_write_that_the_disk_refuses_changes_nothing(path, store, monkeypatch, pragma, message):
    store.create_set(DrillSet("Kept", "natural", problems(2)))
    with_pragma(monkeypatch, pragma)
    with Store(path) as limited:
        with pytest.raises(StoreError, match=message):
            limited.create_set(DrillSet("Big", "natural", problems(1) * 2000))
        assert [each.name for each in limited.list_sets()] == ["Kept"]


def test_a_read_only_database_can_be_read_but_not_written(path, store, monkeypatch):
    store.create_set(DrillSet("Kept", "natural"))
    protect(monkeypatch)
    with Store(path) as protected:
        assert protected.has_set("Kept")
        with pytest.raises(StoreError, match="read-only"):
            protected.record(answer())
    assert store.answers(answer().student) == []


def scribble(path):
    with path.open("r+b") as file:
        file.seek(-4096, os.SEEK_END)
        file.write(b"\xff" * 4096)


@pytest.mark.parametrize(
    ("harm", "message"),
    [
        (lambda path: path.write_text("a letter" * 99), "damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:9000]), "damaged"),
        (scribble, "damaged"),
        (lambda path: run_sql(path, "PRAGMA user_version = 99"), "newer version"),
        (lambda path: run_sql(path, "PRAGMA application_id = 0"), "another program"),
    ],
)
def test_a_bad_database_is_left_untouched_and_can_be_restored(path, tmp_path, harm, message):
    with Store(path) as store:
        store.create_set(DrillSet("Kept", "natural", problems(50)))
        store.back_up(tmp_path / "backup.db")
    harm(path)
    before = path.read_bytes()
    with pytest.raises(StoreError, match=message), Store(path) as store:
        store.create_set(DrillSet("New", "natural"))
    assert path.read_bytes() == before
    assert restore(tmp_path / "backup.db", path).stat().st_size == len(before)
    with Store(path) as store:
        assert store.load_set("Kept").problems[0].board == problems(50)[0].board


def test_restoring_keeps_what_it_replaces_and_refuses_what_is_no_back_up(path, store, tmp_path):
    store.back_up(tmp_path / "empty.db")
    store.create_set(DrillSet("Later", "natural"))
    (tmp_path / "letter.db").write_text("a letter" * 99)
    for wrong in (tmp_path / "letter.db", tmp_path / "absent.db", path):
        with pytest.raises(StoreError):
            restore(wrong, path)
    assert store.has_set("Later")
    with Store(restore(tmp_path / "empty.db", path)) as kept:
        assert kept.has_set("Later")
    assert store.list_sets() == []


def test_what_an_imported_board_brings_with_it_is_stored(store):
    imported = replace(
        problems(1)[0],
        calls=Auction.parse("1N").calls,
        remarks={0: Remark("Too weak", poor=True)},
        cues=(Cue("show", "S"), Cue("bid", "1NT", 0, 4)),
        match=Match("Final", "Aces", "Kings", "closed"),
    )
    store.create_set(DrillSet("Match", "natural", (imported,)))
    assert store.load_set("Match").problems == (imported,)


def test_an_old_database_is_backed_up_and_upgraded_whole_or_not_at_all(path, monkeypatch):
    steps = migrations.STEPS
    with Store(path.with_name("new.db")) as store:
        drill = store.create_set(DrillSet("Old", "natural", problems(2)))
    run_sql(
        path,
        f"{steps[0]} PRAGMA user_version = 1; PRAGMA application_id = {migrations.APPLICATION_ID}",
    )
    with closing(sqlite3.connect(path)) as old, old:
        old.execute("ATTACH ? AS new", [str(path.with_name("new.db"))])
        for table in ("sets", "problems"):
            columns = ", ".join(row[1] for row in old.execute(f"PRAGMA main.table_info({table})"))
            old.execute(f"INSERT INTO main.{table} SELECT {columns} FROM new.{table}")
    before = path.read_bytes()
    monkeypatch.setattr(migrations, "STEPS", (*steps, "CREATE TABLE sets (twice);"))
    with pytest.raises(sqlite3.OperationalError):
        Store(path)
    assert path.read_bytes() == before
    monkeypatch.setattr(migrations, "STEPS", steps)
    with Store(path) as store:
        store.record(answer())
        assert store.load_set("Old") == drill
    with closing(sqlite3.connect(min(path.parent.glob("trainer-schema-1-*.db")))) as backup:
        assert backup.execute("SELECT name FROM sets").fetchall() == [("Old",)]
        assert backup.execute("PRAGMA user_version").fetchone() == (1,)
