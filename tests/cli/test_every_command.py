"""What holds for every command, seen from outside its process."""

import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from trainer.cli import batch, program
from trainer.support.errors import InputError
from trainer.support.locations import DOCS

HAND = "AK64.AT5.T9.Q954"
DEAL = f"N:{HAND} QJ2.K98.8765.J32 T987.QJ4.AKQ.AK6 53.7632.J432.T87"
BID = ["bid", "--system", "natural"]
REQUEST = json.dumps({"hand": HAND}) + "\n"
PROGRAM = [sys.executable, "-m", "trainer"]
PIPES = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"}

posix_only = pytest.mark.skipif(os.name != "posix", reason="about signals, devices and locales")


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(DOCS.parent))
    monkeypatch.chdir(tmp_path)


def run(*arguments, **streams):
    return subprocess.run([*PROGRAM, *arguments], **PIPES | streams, timeout=120)


def invoke(*arguments, stdin=None):
    return CliRunner().invoke(program, arguments, input=stdin, catch_exceptions=False)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("frob", "No such command 'frob'"),
        ("--frob", "No such option"),
        ("bid --hnd x", "--hand"),
        ("deal -n many", "'many' is not a valid"),
        ("deal --system nonesuch", "no system 'nonesuch'"),
        ("drills export", "Missing argument 'NAME'"),
    ],
)
def test_a_mistyped_command_gets_one_line(line, cause):
    result = invoke(*line.split())
    assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (2, "", 1)
    assert cause in result.stderr


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a full device")
@pytest.mark.parametrize("line", ["deal", f"bid --system natural --hand {HAND}"])
def test_a_full_disk_gets_one_line(line):
    with Path("/dev/full").open("w") as full:
        done = run(*line.split(), stdout=full)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert "No space left" in done.stderr


@posix_only
@pytest.mark.parametrize(("how", "status", "words"), [("stop", 130, "Stopped.\n"), ("go", 141, "")])
def test_ctrl_c_and_a_reader_that_goes_away_end_it_cleanly(how, status, words):
    def hear_ctrl_c():  # a background job is started deaf to it
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    line = [*PROGRAM, "deal", "-n", "1000000000"]
    with subprocess.Popen(line, **PIPES, preexec_fn=hear_ctrl_c) as process:
        process.stdout.readline()
        if how == "stop":
            process.send_signal(signal.SIGINT)
            process.stdout.read()
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (words, status)


def test_a_fault_of_ours_is_logged_and_has_a_status_of_its_own(user_folder):
    code = "from trainer.cli import conditions, main; conditions.Search = None; main()"
    done = subprocess.run([sys.executable, "-c", code, "deal"], **PIPES)
    assert (done.returncode, done.stderr.count("\n")) == (3, 1)
    assert "Traceback" in (user_folder / "bidtrainer.log").read_text("utf-8")


def test_a_batch_answers_each_line_before_it_reads_the_next():
    line = [*PROGRAM, *BID, "--batch", "-"]
    with subprocess.Popen(line, stdin=subprocess.PIPE, **PIPES) as process:
        for _ in range(2):
            print(REQUEST, end="", file=process.stdin, flush=True)
            assert json.loads(process.stdout.readline())["call"] == "1C"
    assert process.returncode == 0


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("line_end", ["\r\n", "\r"])
def test_a_batch_is_read_however_it_was_saved(encoding, line_end):
    lines = [f'{{"hand": "{HAND}", "auction": "P–P"}}', "", '{"hand": "é"}']
    Path("lines.jsonl").write_bytes(line_end.join(lines).encode(encoding))
    result = invoke(*BID, "--batch", "lines.jsonl")
    good, bad = map(json.loads, result.stdout.splitlines())
    assert (good["call"], bad["error"][:3]) == ("1C", "'é'")
    assert "In lines.jsonl, 1 of 2 lines failed, first line 3" in result.stderr


def test_an_overlong_line_or_a_fault_of_ours_does_not_stop_a_batch(monkeypatch, capsys):
    monkeypatch.setattr(batch, "LINE_LIMIT", 100)
    Path("lines").write_text("[" * 450 + '\n{"n": 0}\n{"n": 2}')
    with pytest.raises(InputError, match="2 of 3 lines failed"):
        batch.run_batch("lines", {}, lambda request: 1 / request["n"])
    long, faulty, good = map(json.loads, capsys.readouterr().out.splitlines())
    assert "too long" in long["error"]
    assert "ZeroDivisionError" in faulty["error"]
    assert good == 0.5


@posix_only
def test_names_and_paths_need_no_utf8_locale(monkeypatch):
    for name, value in {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}.items():
        monkeypatch.setenv(name, value)
    for name, text in {
        "Zoë.bid": 'system "Ours" extends natural\ninclude "süd"',
        "süd.bid": "change open.1N hcp 13-15",
        "leçon.pbn": f'[Deal "{DEAL}"]',
    }.items():
        Path(os.fsdecode(name.encode())).write_text(text, "utf-8")
    found = run(*map(str.encode, ["bid", "--system", "Zoë.bid", "--hand", "♠AK64♥AT5♦T9♣Q954"]))
    assert found.stdout.startswith("1N")
    found = run(*map(str.encode, ["drills", "import", "leçon.pbn", "--db", "é.db", "--json"]))
    assert json.loads(found.stdout)["name"] == "leçon"


def test_no_command_imports_qt_or_the_solver_until_it_needs_them():
    code = (
        "import sys, trainer.cli as cli, trainer.drills.exchange\n"
        "[cli.program.get_command(None, name) for name in cli.program.list_commands(None)]\n"
        "print({'PySide6', 'endplay'} & sys.modules.keys())"
    )
    assert subprocess.run([sys.executable, "-c", code], **PIPES).stdout == "set()\n"


@pytest.mark.skipif(not sys.platform.startswith("linux"), reason="about names that are not text")
def test_a_file_whose_name_is_not_utf8_is_used_or_refused_by_name():
    name = os.fsdecode(b"caf\xe9")
    Path(f"{name}.bml").write_text("1N 15--17 hcp")
    Path("a.pbn").write_text(f'[Deal "{DEAL}"]')
    for _ in range(2):
        assert invoke("import-bml", f"{name}.bml", f"{name}.bid", "--json").exit_code == 0
    assert "not UTF-8" in invoke("drills", "import", "a.pbn", "--system", f"{name}.bid").stderr
