"""Sets and progress survive a move of the data folder, and the loss of a database is noticed."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from click.testing import CliRunner

from tests.drills.disks import protect
from tests.drills.lessons import PROBLEM, SYSTEM, answer
from trainer.cli import program
from trainer.drills.sets import DrillSet
from trainer.drills.store import Store, StoreError, restore

RELEASED = Path(__file__).parents[1] / "released" / "version-1"


def drills(*arguments):
    return CliRunner().invoke(program, ["drills", *map(str, arguments)], catch_exceptions=False)


def system_in(folder):
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "ours.bid").write_text(SYSTEM, "utf-8")
    return str(folder / "ours.bid")


def study(folder, system):
    with Store(folder / "trainer.db") as store:
        store.create_set(DrillSet("Raising 1NT", system, (PROBLEM,), system))
        store.record(answer(student="Zoë", system=system))


def as_released(folder, system):
    """The database of version 1, as if its set and answers were for this system."""
    shutil.copy(RELEASED / "trainer.db", folder)
    with closing(sqlite3.connect(folder / "trainer.db")) as database, database:
        for table in ("sets", "answers", "memories"):
            database.execute(f"UPDATE {table} SET system = ?", [system])
        database.execute("UPDATE sets SET opponents = system")


def assert_uses(folder, system):
    with Store(folder / "trainer.db") as store:
        drill = store.load_set("Raising 1NT")
        assert [drill.system, drill.opponents, *store.systems_studied("Zoë")] == [str(system)] * 3
        (standing,) = store.standings("Zoë", str(system))
        assert standing.tally.asked


@pytest.mark.parametrize("fill", [study, as_released])
@pytest.mark.parametrize("inside", [".", "systems/club"])
def test_a_system_in_the_folder_moves_with_it_again_and_again(tmp_path, fill, inside):
    folder = tmp_path / "old"
    fill(folder, system_in(folder / inside))
    for name in ("new", "newer"):
        folder = folder.rename(tmp_path / name)
        assert_uses(folder, folder / inside / "ours.bid")


def test_a_folder_that_version_1_wrote_on_windows(tmp_path):
    system = system_in(tmp_path / "systems")
    as_released(tmp_path, r"C:\Users\Zoë\AppData\Local\bidtrainer\systems\ours.bid")
    assert "now use" in drills("list", "--db", tmp_path / "trainer.db").stderr
    assert_uses(tmp_path, system)


def test_a_received_system_is_exported_after_a_move(tmp_path):
    drills("import", RELEASED / "lesson.drill", "--name", "A", "--db", tmp_path / "old" / "t.db")
    new = (tmp_path / "old").rename(tmp_path / "new")
    result = drills("export", "A", tmp_path / "a.drill", "--db", new / "t.db")
    assert (result.exit_code, result.stderr) == (0, "")
    assert "Zoë and Sam" in (tmp_path / "a.drill").read_text("utf-8")


def test_a_copy_of_the_folder_uses_its_own_systems(tmp_path):
    study(tmp_path / "old", system_in(tmp_path / "old"))
    shutil.copytree(tmp_path / "old", tmp_path / "new")
    for name in ("new", "old"):
        assert_uses(tmp_path / name, tmp_path / name / "ours.bid")


def test_a_system_elsewhere_is_not_taken_for_a_namesake_in_the_folder(tmp_path):
    elsewhere = system_in(tmp_path / "stick")
    system_in(tmp_path / "old")
    study(tmp_path / "old", elsewhere)
    shutil.rmtree(tmp_path / "stick")
    assert_uses((tmp_path / "old").rename(tmp_path / "new"), elsewhere)


def test_a_system_beside_the_folder_may_move_with_it(tmp_path):
    study(tmp_path / "old" / "data", system_in(tmp_path / "old" / "notes"))
    new = (tmp_path / "old").rename(tmp_path / "new")
    assert_uses(new / "data", new / "notes" / "ours.bid")


def test_a_back_up_on_another_computer_finds_a_system_that_is_brought_later(tmp_path):
    study(tmp_path / "old", old := system_in(tmp_path / "old" / "systems"))
    restore(tmp_path / "old" / "trainer.db", tmp_path / "new" / "trainer.db")
    assert_uses(tmp_path / "new", old)
    (tmp_path / "old" / "systems").rename(tmp_path / "new" / "systems")
    assert_uses(tmp_path / "new", tmp_path / "new" / "systems" / "ours.bid")


def test_a_read_only_database_of_version_1_is_read_after_a_move(tmp_path, monkeypatch):
    as_released(tmp_path / "old", system_in(tmp_path / "old"))
    new = (tmp_path / "old").rename(tmp_path / "new")
    before = (new / "trainer.db").read_bytes()
    protect(monkeypatch)
    assert_uses(new, new / "ours.bid")
    with Store(new / "trainer.db") as store, pytest.raises(StoreError, match="read-only"):
        store.record(answer())
    assert (new / "trainer.db").read_bytes() == before


def test_a_database_cut_to_nothing_is_reported_and_never_backed_up(tmp_path):
    path, backup = tmp_path / "t.db", tmp_path / "backup.db"
    assert drills("list", "--db", path).stderr == ""
    drills("backup", backup, "--db", path)
    good = backup.read_bytes()
    path.write_bytes(b"")
    assert (drills("backup", backup, "--db", path).exit_code, backup.read_bytes()) == (2, good)
    assert f"Warning: The database {path} was empty" in drills("list", "--db", path).stderr
