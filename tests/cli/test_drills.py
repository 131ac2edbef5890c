import json

import pytest
from click.testing import CliRunner

from tests.drills.lessons import BOARD, answer
from trainer.cli import program
from trainer.coach.marks import Mark
from trainer.drills.answers import Answer
from trainer.drills.store import Store
from trainer.formats.boards import read_boards

PBN = (
    f'[Board "1"]\n[Deal "{BOARD.deal}"]\n[Auction "N"]\n1NT Pass 3NT AP\n\n'
    '[Board "2"]\n[Deal "N:AK.AK.AK.AK - - -"]\n\n'
    f'[Board "3"]\n[Deal "{BOARD.deal}"]\n'
)


@pytest.fixture
def drills(tmp_path, monkeypatch):
    """Runs a command, and gives its JSON or, if it fails as bad input does, its message."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / "club.pbn").write_text(PBN)

    def run(*words, as_json=True):
        arguments = ["drills", *map(str, words), "--db", "test.db", *["--json"] * as_json]
        result = CliRunner().invoke(program, arguments, catch_exceptions=False)
        if result.exit_code:
            assert (result.exit_code, result.stdout) == (2, "")
            return result.stderr
        return json.loads(result.stdout) if as_json else result.stdout

    return run


@pytest.fixture
def club(drills):
    return drills("import", "club.pbn", "--name", "Club", "--system", "Natural")


def test_import_reports_what_it_kept_and_skipped(drills, club):
    assert (club["name"], club["boards"], club["auctions"]) == ("Club", 2, 1)
    assert club["skipped"] == [{"line": 7, "reason": "The hand 'AK.AK.AK.AK' has 8 cards, not 13."}]
    assert drills("list") == [{"name": "Club", "system": "natural", "boards": 2}]
    assert "Club  2       natural" in drills("list", as_json=False)
    assert "Skipped line 7" in drills("import", "club.pbn", "--system", "natural", as_json=False)


@pytest.mark.parametrize("file", ["out.pbn", "OUT.LIN", "out.drill"])
def test_export_and_import_keep_the_boards(drills, club, file):
    drills("export", "club", file)
    assert drills("import", file, "--name", "Again", "--system", "natural")["skipped"] == []
    with Store("test.db") as store:
        first, again = (
            [(p.board, p.calls) for p in store.load_set(n).problems] for n in ("Club", "Again")
        )
    assert first == again


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (("import", "club.pbn", "--name", "club"), "already a set"),
        (("import", "club.pbn", "--name", " "), "needs a name"),
        (("import", "absent.pbn", "--name", "X"), "Cannot read absent.pbn"),
        (("import", "test.db", "--name", "X"), "is a database"),
        (("import", "club.pbn", "--name", "X", "--system", "naturel"), "Did you mean 'natural'"),
        (("export", "Clubs", "out.pbn"), "Did you mean 'Club'"),
        (("export", "Club", "out.docx"), "use .drill, .pbn, .lin or .pdf"),
        (("export", "Club", "absent/out.pbn"), "Cannot write"),
        (("results", "Club", "test.db"), "the database itself"),
        (("results", "Club", "out.results"), "has not answered"),
        (("report", "club.pbn"), "not a results file"),
        (("restore", "club.pbn"), "not a database"),
    ],
)
def test_bad_input_names_its_cause_and_changes_nothing(drills, club, words, message):
    assert message in drills(*words)
    assert [each["boards"] for each in drills("list")] == [2]


def test_a_back_up_brings_a_deleted_set_back(drills, club):
    drills("backup", "copy.db")
    drills("delete", "Club")
    assert drills("list") == []
    drills("restore", "copy.db")
    assert [each["name"] for each in drills("list")] == ["Club"]


def test_results_become_a_class_report_and_a_partners_quiz(drills, club, tmp_path):
    with Store("test.db") as store:
        question = {
            "system": "natural",
            "definition": "d",
            "definition_name": "Game",
            "expected": "3N",
        }
        question |= {"set_id": store.list_sets()[0].id, "hand": "K43.AQ2.K54.7652"}
        store.record(Answer(student="Ann", given="3N", mark=Mark.RIGHT, **question))
        store.record(Answer(student="Bo", given="2N", mark=Mark.WRONG, **question))
    assert "one of: Ann, Bo" in drills("results", "Club", "a.results")
    for name in ("Ann", "Bo"):
        drills("results", "Club", f"{name}.results", "--student", name)
    [row] = drills("report", ".", "--csv", "class.csv")["definitions"]
    assert (row["right"], row["asked"], row["commonest_wrong"]) == (1, 2, "2N")
    assert "definition,Game,2,1,50,2N,3N,1,Bo" in (tmp_path / "class.csv").read_text("utf-8")
    assert "2NT for 3NT, once" in drills("report", ".", as_json=False)
    pair = ("compare", "Ann.results", "Bo.results")
    assert drills(*pair)["disagreements"][0]["calls"] == ["3N", "2N"]
    assert "Bo differs from the notes" in drills(*pair, as_json=False)


@pytest.mark.filterwarnings("ignore")
def test_real_files_keep_their_boards_and_endplay_reads_them_back(drills, shared, tmp_path):
    from endplay.parsers import pbn

    for name, facts in json.loads((shared / "corpus/expected.json").read_text("utf-8")).items():
        found = drills("import", shared / "corpus" / name, "--name", name, "--system", "natural")
        drills("export", name, "out.pbn")
        deals = [str(record.board.deal) for record in read_boards("out.pbn").records]
        assert (found["boards"], len(deals)) == (facts["boards"],) * 2
        assert deals[0] == facts["first_deal"]
        theirs = pbn.loads((tmp_path / "out.pbn").read_text("utf-8"))
        assert [board.deal.to_pbn() for board in theirs] == deals


def test_a_class_from_homework_to_the_terms_record(drills, club, tmp_path):
    (tmp_path / "shared").mkdir()
    assert "no folder" in drills("class", "Tuesday", "--folder", "missing")
    drills("class", "Tuesday", "--folder", "shared", "--student", "Bo")
    assert "Did you mean" in drills("term", "Tusday")
    [file] = drills("homework", "tuesday", "Club", "--due", "2027-01-31")["files"]
    assert file == str(tmp_path / "shared" / "Club.drill")
    with Store(tmp_path / "test.db") as store:
        question = {"hand": "K43.AQ2.K54.7652", "auction": "1N P", "definition": ""}
        set_id = store.load_set("Club").id
        store.record(answer(**question, given="P", mark=Mark.WRONG, set_id=set_id))
    drills("hand-in", "Club", "shared")
    assert drills("collect", "Tuesday") == {"taken": ["Ann"], "repeats": 0, "skipped": []}
    term = drills("term", "Tuesday", "--homework", "club", "--csv", "term.csv")
    assert [(each["missing"], each["unfinished"]) for each in term["students"]] == [
        ([], ["Club"]),
        (["Club"], []),
    ]
    assert (term["homework"][0]["due"], term["mistakes"][0]["imps"] > 3) == ("2027-01-31", True)
    assert "Pass instead of 3NT" in drills("term", "Tuesday", "--brief", as_json=False)
    assert drills("homework", "Tuesday", "--mistakes", "--student", "bo")["skipped"] == {
        "Bo": "No results yet."
    }
    assert "merge them" in drills("student", "Tuesday", "Bo", "--rename", "ANN")
    assert drills("student", "Tuesday", "Ann", "--delete")["students"] == ["Bo"]
    drills("class", "Tuesday", "--delete")
    assert drills("classes") == []
