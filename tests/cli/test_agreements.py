import json

import pytest
from click.testing import CliRunner

from trainer.bridge import Hand
from trainer.cli import program

DEAL = "N:AK2.Q432.K2.KJ32 QJT.AKJ.AQJ.AQT9 9876.T98.T98.876 543.765.76543.54"
GAP = 'system "Gap"\nstart a\nalways a\ncontext a after any\n  P "Pass" hcp 0-{}\n'


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Runs a command in a folder of its own, after saving any files given by name."""
    monkeypatch.chdir(tmp_path)

    def invoke(line, status=0, files=None):
        for name, text in (files or {}).items():
            (tmp_path / name).write_text(text, "utf-8")
        result = CliRunner().invoke(program, line.split(), catch_exceptions=False)
        assert result.exit_code == status, result.output
        return json.loads(result.stdout) if "--json" in line else result.output

    return invoke


def test_check_exits_1_with_a_hand_that_has_no_call(run):
    (hole,) = run("check a.bid --json", 1, {"a.bid": GAP.format(19)})["findings"]
    assert (hole["kind"], hole["line"], hole["dealer"], hole["vul"]) == ("hole", 5, "N", "none")
    assert run(f"bid --system a.bid --hand {hole['hand']} --json")["definition"]["fallback"]
    assert "a.bid:5: hole, 1 in" in run("check a.bid --vul both --opponents silent", 1)
    assert run("check a.bid", 0, {"a.bid": GAP.format(37)}).startswith("No findings. Looked at")


def test_diff_is_led_by_the_hands_that_move(run):
    ours = {"a.bid": 'system "A" extends natural\nchange open.1N hcp 14-16'}
    found = run("diff natural a.bid --budget 200 --json", 1, ours)["differences"]
    assert [(Hand.parse(each["hand"]).hcp, each["kind"]) for each in found] == [
        (14, "call"),
        (17, "call"),
    ]
    assert (found[0]["calls"][1], found[1]["calls"][0]) == ("1N", "1N")
    assert "1 difference." in run("diff natural a.bid --budget 200", 1)
    assert run("diff natural natural --json")["differences"] == []


def test_a_match_against_itself_is_level(run):
    result = run("match natural natural -n 6 --seed 1 --json")
    assert (result["boards"], result["imps_per_board"], result["standard_error"]) == (6, 0, 0)
    assert "from 1 to" in run("match natural natural -n 0", 2)


def test_review_names_each_departure(run):
    pbn = {"a.pbn": f'[Dealer "N"]\n[Deal "{DEAL}"]\n[Auction "N"]\n1C Pass Pass Pass\n'}
    (board,) = run("review a.pbn --system natural --pair NS --json", 0, pbn)["boards"]
    (departure,) = board["departures"]
    assert board["deal"] == DEAL
    assert [departure[key] for key in ("index", "seat", "call", "system_call")] == [
        0,
        "N",
        "1C",
        "1N",
    ]
    assert "North bid 1C" in run("review a.pbn --system natural")


def test_bml_comes_in_and_goes_out(run, tmp_path):
    answer = run(
        "import-bml a.bml a.bid --json", 0, {"a.bml": "1N 15--17\n  2C Stayman\n  1C Low\n"}
    )
    assert (answer["definitions"], answer["text_only"]) == (2, 1)
    assert [each["line"] for each in answer["skipped"]] == [3]
    run("notes a.bid b.bml")
    assert "1N-\n2C = Stayman" in (tmp_path / "b.bml").read_text("utf-8")
    assert "itself" in run("import-bml a.bml a.bml", 2)
    assert "Cannot read" in run("import-bml none.bml a.bid", 2)
