"""Files that version 1 stored. Every later version must open them, so they are never changed."""

import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner

from tests.helpers import bid
from trainer.bridge import Call
from trainer.cli import program
from trainer.drills.results import read_results
from trainer.drills.sets import Kind
from trainer.drills.store import Store
from trainer.language import load_system


@pytest.fixture
def stored(tmp_path):
    """A copy, since opening a database may upgrade it."""
    return Path(shutil.copytree(Path(__file__).with_name("version-1"), tmp_path / "stored"))


def assert_is_the_lesson(drill):
    first, second = drill.problems
    assert str(first.hand) == "K43.AQ2.K54.7652"
    assert (str(first.auction), first.fixed, first.commentary) == (
        "1N P 3N P P P",
        {2},
        "Count first.",
    )
    assert first.remark(2).note == "Enough for game ♠"
    assert first.remark(2).accepted == (Call.parse("2N"),)
    assert (second.kind, second.asks, drill.opponents) == (Kind.READ, ("hcp",), "silent")


def assert_is_our_system(system):
    assert system.title == "Zoë and Sam"
    assert bid(system, "", "AK32.K32.KJ2.432") == "1N"
    assert bid(system, "", "AK32.KQ432.2.432") == "2D"
    assert bid(system, "2D P 2N P", "AK32.KQ432.432.2") == "3D"
    assert not system.switches["cappelletti"].on


def test_the_database(stored):
    with Store(stored / "trainer.db") as store:
        assert_is_the_lesson(store.load_set("Raising 1NT"))
        assert [answer.given for answer in store.answers("Zoë")] == ["P", "3N"]
        assert len(store.standings("Zoë", "natural")) == 1


def test_the_drill_file_with_the_system_that_it_carries(stored):
    database = stored / "new.db"
    command = [
        "drills",
        "import",
        str(stored / "lesson.drill"),
        "--name",
        "A",
        "--db",
        str(database),
    ]
    assert CliRunner().invoke(program, command, catch_exceptions=False).exit_code == 0
    with Store(database) as store:
        drill = store.load_set("A")
    assert_is_the_lesson(drill)
    assert_is_our_system(load_system(drill.system))


def test_the_results_file(stored):
    results = read_results(stored / "zoe.results")
    assert results.student == "Zoë"
    assert (results.answers[0].given, results.answers[0].expected) == ("P", "3N")


def test_a_users_system(stored):
    assert_is_our_system(load_system(stored / "our-system"))
