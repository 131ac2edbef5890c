"""A file from somebody else reads and writes nothing outside its place."""

import json
import os
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from tests.drills.lessons import BOARD
from trainer.cli import program

PRIVATE = 'context private\n  P "Not for others"\n'
WAYS_OUT = [
    "../private/own",
    "../" * 4 + "private/own",
    "..\\\\private\\\\own.bid",
    "part/../../private/own",
    "{private}/own.bid",
    "~/own",
    "file://{private}/own.bid",
    "common/../../../../../../../../..{private}/own",
    "link/own",
]

_watchers: list[list[Path]] = []


def _note(event, arguments):
    if _watchers and event in ("open", "os.mkdir") and not isinstance(arguments[0], int):
        _watchers[-1].append(Path(os.fsdecode(arguments[0])).resolve())


sys.addaudithook(_note)


@pytest.fixture
def private(tmp_path, monkeypatch):
    """The user's own folder, which no test here may open or write to."""
    folder = tmp_path / "private"
    folder.mkdir()
    (folder / "own.bid").write_text(PRIVATE)
    monkeypatch.setenv("HOME", str(folder))
    _watchers.append(touched := [])
    yield folder
    _watchers.pop()
    assert touched
    assert not [path for path in touched if path.is_relative_to(folder)]


@pytest.fixture
def place(tmp_path, private, monkeypatch):
    """Where the received file is, beside a link that an archive might have held."""
    folder = tmp_path / "received"
    folder.mkdir()
    if os.name == "posix":
        (folder / "link").symlink_to(private)
    monkeypatch.chdir(folder)
    return folder


def run(*arguments):
    return CliRunner().invoke(program, arguments, catch_exceptions=False)


def drill(system):
    boards = [{"deal": str(BOARD.deal)}]
    content = {"format": "bidtrainer-drill", "version": 1, "system": system, "boards": boards}
    Path("set.drill").write_text(json.dumps(content))
    return run("drills", "import", "set.drill", "--db", "trainer.db")


def carrying(text, path="system.bid", folder="ours"):
    return {"folder": folder, "files": [{"path": path, "text": text}]}


@pytest.mark.parametrize("way", WAYS_OUT)
def test_nothing_outside_is_read(place, private, way):
    name = way.format(private=private.as_posix())
    for text in (f'include "{name}"\nstart private', f'system "Ours" extends "{name}"'):
        Path("ours.bid").write_text(text)
        assert run("explain", "--system", "ours.bid").exit_code == 2
        assert drill(carrying(text)).exit_code == 2
    assert drill(name).exit_code == 2
    Path("notes.bml").write_text(f"#INCLUDE {name}.bid\n#INCLUDE {name}")
    assert run("import-bml", "notes.bml", "out.bid").stdout.count("is not included") == 2


@pytest.mark.parametrize("way", WAYS_OUT)
def test_nothing_outside_is_written(place, private, tmp_path, way):
    name, text = way.format(private=private.as_posix()), PRIVATE + "start private\n"
    before = set(tmp_path.rglob("*"))
    drill(carrying(text, path=name))
    assert drill(carrying(text, folder=name)).exit_code == 0
    made = set(tmp_path.rglob("*")) - before - {place / "set.drill", place / "trainer.db"}
    assert all(path.is_relative_to(place / "received-systems") for path in made)
