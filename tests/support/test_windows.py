"""What Windows does differently, played out on any system."""

import io
import os
import sys
from pathlib import Path

import pytest

from trainer.cli.batch import run_batch
from trainer.support import files, windows
from trainer.support.errors import InputError


@pytest.fixture
def held_open(monkeypatch):
    """Makes renaming fail so many times, as it does while another program has the file."""

    def hold(times):
        refusals, replace = iter(range(times)), Path.replace

        def refuse(draft, target):
            if next(refusals, None) is not None:
                raise PermissionError(13, "Access is denied")
            return replace(draft, target)

        monkeypatch.setattr(Path, "replace", refuse)

    for module in (files, windows):
        monkeypatch.setattr(module, "is_windows", lambda: True)
    monkeypatch.setattr(windows.time, "sleep", lambda _: None)
    return hold


def test_a_file_that_is_open_for_a_moment_is_still_saved(tmp_path, held_open):
    held_open(3)
    files.write_atomically(tmp_path / "ann.match", "1N")
    assert (tmp_path / "ann.match").read_text() == "1N"


def test_a_file_that_stays_open_is_left_whole_with_advice(tmp_path, held_open):
    (report := tmp_path / "class.csv").write_text("old")
    held_open(1000)
    with pytest.raises(InputError, match="another program has it open"):
        files.write_atomically(report, "new")
    assert [each.read_text() for each in tmp_path.iterdir()] == ["old"]


@pytest.mark.parametrize(
    ("name", "stem"),
    [
        ("Con", "_Con"),
        ("aux. hands", "_aux. hands"),
        ("COM1", "_COM1"),
        ("Contracts", "Contracts"),
        ("Comp", "Comp"),
        ("Week\t1: what?", "Week-1- what-"),
    ],
)
def test_a_file_is_never_given_a_name_that_windows_refuses(name, stem):
    assert files.file_stem(name) == stem


def test_a_batch_is_not_used_up_by_counting_a_pipe(monkeypatch):
    class WindowsPipe(io.FileIO):
        def seekable(self):
            return True

        def seek(self, *_):
            return 0

        tell = seek

    reading, writing = os.pipe()
    os.write(writing, b"{}\n{}\n")
    os.close(writing)
    asked = []
    with io.TextIOWrapper(io.BufferedReader(WindowsPipe(reading)), "utf-8") as pipe:
        monkeypatch.setattr(sys, "stdin", pipe)
        monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
        run_batch("-", {}, asked.append)
    assert len(asked) == 2
