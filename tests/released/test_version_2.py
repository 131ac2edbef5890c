"""What version 2 offered and stored. Later versions may add to it, and its files never change."""

import gzip
import json
import shutil
from datetime import date
from pathlib import Path

import pytest
from click.testing import CliRunner

from tests.helpers import bid
from tests.released import offered
from tests.released.test_names import resolves
from trainer.cli import program
from trainer.course.course import course_for
from trainer.drills.results import read_results
from trainer.drills.store import Store
from trainer.gui.settings import Settings
from trainer.language import load_system
from trainer.language.released import moved_files

FOLDER = Path(__file__).with_name("version-2")
SCRIPTS = json.loads((FOLDER / "commands.json").read_text("utf-8"))
NAMES = json.loads(gzip.decompress((FOLDER / "names.json.gz").read_bytes()))


@pytest.mark.parametrize("name", SCRIPTS["commands"])
def test_a_command_keeps_its_arguments_options_and_defaults(name):
    old, new = SCRIPTS["commands"][name], offered.commands()[name]
    assert new["arguments"][: len(old["arguments"])] == old["arguments"]
    assert set(new["required"]) <= set(old["required"])
    assert new["defaults"].items() >= old["defaults"].items()
    assert set(new["choices"]) >= set(old["choices"])


def test_every_answer_keeps_its_keys(tmp_path, qapp):
    found = offered.answers(SCRIPTS["answers"], tmp_path / "files")
    lost = {line: set(keys) - set(found[line]) for line, keys in SCRIPTS["answers"].items()}
    assert {line: keys for line, keys in lost.items() if keys} == {}


@pytest.mark.parametrize("name", NAMES["names"])
def test_every_name_and_id_resolves(name):
    system = load_system(name)
    assert [each for each in NAMES["names"][name] if not resolves(system, each)] == []


@pytest.mark.parametrize("name", NAMES["lessons"])
@pytest.mark.parametrize("ask", [offered.choices, offered.conventions, offered.lessons])
def test_a_system_keeps_its_options_conventions_and_lessons(name, ask):
    assert set(NAMES[ask.__name__][name]) - set(ask(name)) == set()


def test_every_file_can_still_be_named():
    gone = set(NAMES["files"]) - set(offered.files())
    assert {each.removesuffix(".bid") for each in gone} <= set(moved_files())


@pytest.fixture
def stored(user_folder):
    """A copy of a whole data folder, which was somewhere else when it was written."""
    return Path(shutil.copytree(FOLDER / "zoe", user_folder))


def run(*arguments):
    result = CliRunner().invoke(program, [*map(str, arguments), "--json"], catch_exceptions=False)
    assert (result.exit_code, result.stderr) == (0, "")
    return json.loads(result.stdout)


def assert_is_our_system(system):
    assert system.title == "Zoë and Sam"
    assert bid(system, "", "AK32.KQ432.2.432") == "2D"
    assert system.switches["bergen-raises"].on
    assert not system.switches["cappelletti"].on
    assert system.options["negative-doubles::through"].value == "2S"


def assert_is_the_lesson(drill):
    assert (drill.strict, drill.page) == (True, "Add your points to partner's.\n")
    assert str(drill.problems[0].hand) == "K43.AQ2.K54.7652"
    assert drill.problems[0].remark(2).note == "Enough for game ♠"


def test_the_database(stored):
    with Store(stored / "trainer.db") as store:
        assert_is_the_lesson(store.load_set("Raising 1NT"))
        assert [answer.given for answer in store.answers("Zoë")] == ["P", "3N", "2N"]
        assert store.places("Zoë", "acol")["stayman"].check.right == 4
        assert 7.5 in store.losses("Zoë", "natural", date(2000, 1, 1)).values()
    term = run("drills", "term", "Monday", "--brief")
    assert [each["name"] for each in term["students"]] == ["Sam", "Zoë"]
    assert [each["due"] for each in term["homework"]] == ["2027-01-31"]


def test_the_settings(stored, qapp):
    settings = Settings(stored / "settings.json")
    assert settings.student == "Zoë"
    assert_is_our_system(load_system(settings.system))


def test_the_drill_file_with_its_page_and_the_system_that_it_carries(stored):
    run("drills", "import", stored / "lesson.drill", "--name", "A")
    with Store(stored / "trainer.db") as store:
        drill = store.load_set("A")
    assert_is_the_lesson(drill)
    assert_is_our_system(load_system(drill.system))


def test_the_results_file(stored):
    answers = read_results(stored / "zoe.results").answers
    assert [str(each.mark) for each in answers if each.given == "2N"] == ["close"]


def test_a_users_lesson_and_course_file(stored):
    course = course_for(load_system(stored / "ours.bid"))
    titles = {each.title for each in course.lessons}
    assert {"Our two diamonds", "Our notrump", "Stayman"} <= titles


def test_the_names_and_carding(stored):
    run("notes", "acol", stored / "card.html", "--card")
    card = (stored / "card.html").read_text("utf-8")
    assert "Zoë and Sam" in card
    assert "Revolving" in card


@pytest.mark.parametrize("keeps_own_copy", [True, False])
def test_the_match(stored, keeps_own_copy):
    if not keeps_own_copy:
        shutil.rmtree(stored / "matches")
    [board] = run("partner", "review", stored / "tuesday", "--name", "Zoë")
    assert board["auction"].split()[-3:] == ["P"] * 3
    assert [each["text"] for each in board["comments"]] == ["Why not 3NT?"]
