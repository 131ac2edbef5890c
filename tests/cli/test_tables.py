import json
import shutil
import subprocess
from dataclasses import replace
from pathlib import Path

import pytest
from click.testing import CliRunner

from tests.drills.lessons import PROBLEM
from tests.drills.test_duplicate import TIMID
from trainer.bridge import Seat
from trainer.cli import program
from trainer.drills.sets import DrillSet
from trainer.drills.store import Store
from trainer.formats.boards import read_boards


@pytest.fixture
def run(tmp_path, monkeypatch, written):
    monkeypatch.chdir(tmp_path)
    problems = tuple(replace(PROBLEM, id=str(number)) for number in range(4))
    with Store() as store:
        store.create_set(DrillSet("A/B", written(TIMID).name, problems))
    return lambda line: CliRunner().invoke(program, line, catch_exceptions=False)


def boards(path):
    return [(each.label, each.board) for each in read_boards(Path(path)).records]


def test_an_export_for_the_table_names_what_changed_and_imports_again(run):
    result = run("drills export A/B t.dlm --for-table --json")
    changed = {"board": 4, "seat": "E", "was": "3N", "now": "2N", "kept": False}
    assert json.loads(result.stdout)["changed"] == [changed]
    assert "--redeal" in result.stderr
    assert json.loads(run("drills import t.dlm --system natural --json").stdout)["boards"] == 4
    assert "3 boards another dealer" in run("drills export A/B plain.dup").stderr
    assert "for a file that ends in .pdf" in run("drills export A/B t.dup --paper slips").stderr


@pytest.mark.skipif(not shutil.which("pdftotext"), reason="needs pdftotext")
def test_every_file_in_the_folder_has_the_same_boards(run, qapp):
    assert run("drills pack A/B class --first-board 17 --redeal --page letter").exit_code == 0
    run("drills export A/B alone.pbn --first-board 17 --redeal")
    for name in (".pbn", ".dup", ".dlm", " - Teaching table.lin", " - BBO links.txt"):
        assert boards(f"class/A-B{name}") == boards("alone.pbn")
    assert "mb|" not in Path("class/A-B - Teaching table.lin").read_text()
    texts = {
        path.stem.removeprefix("A-B - "): subprocess.check_output(["pdftotext", path, "-"]).decode()
        for path in Path("class").glob("*.pdf")
    }
    assert all("Board 17" in text and "Board 20" in text for text in texts.values())
    assert [name for name, text in texts.items() if "Game raise" in text] == ["Answer sheet"]
    assert texts["Hand records"].count("Par:") == texts["Slips"].count("Board 18") == 4
    assert b"612" in Path("class/A-B - Slips.pdf").read_bytes().partition(b"/MediaBox")[2][:30]


def test_boards_dealt_for_a_machine_turn_with_the_dealer(run):
    run("deal --dealer S --where hcp(south)>20 -n 4 --machine d.bri")
    assert [board.deal[board.dealer].hcp > 20 for _, board in boards("d.bri")] == [True] * 4
    run("deal --where hcp(south)>20 -n 4 --machine d.dup")
    assert [board.deal[Seat.SOUTH].hcp > 20 for _, board in boards("d.dup")] == [True] * 4
    assert "up to number 99" in run("deal -n 100 --machine d.dlm").stderr
