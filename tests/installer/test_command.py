"""``run.py installer``, up to where it would fetch anything."""

import pytest
from click.testing import CliRunner

from installer import downloads, trial
from installer.__main__ import main
from trainer.support.errors import InputError


@pytest.mark.parametrize(
    ("job", "remedies"),
    [("build", ["install micromamba", "install Debian's nsis"]), ("try", ["Debian's wine"])],
)
def test_it_names_every_tool_that_is_missing(job, remedies, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    result = CliRunner().invoke(main, [job, "--folder", str(tmp_path)], catch_exceptions=False)
    assert result.exit_code == 1
    assert [each for each in remedies if each not in result.stderr] == []
    assert list(tmp_path.iterdir()) == []


def test_a_trial_needs_an_installer(tmp_path, monkeypatch):
    monkeypatch.setattr(trial, "require", lambda _: None)
    result = CliRunner().invoke(main, ["try", "--folder", str(tmp_path)], catch_exceptions=False)
    assert result.exit_code == 1
    assert "build it first" in result.stderr


def test_a_download_is_kept_only_once_it_is_whole(tmp_path, monkeypatch):
    fetched, failing = [], ["pip"]

    def run(program, *arguments):
        tool, option = ("conda", "--prefix") if program == "micromamba" else ("pip", "--target")
        arguments[arguments.index(option) + 1].mkdir()
        fetched.append(tool)
        if tool in failing:
            raise InputError("The connection was lost.")

    monkeypatch.setattr(downloads, "run", run)
    with pytest.raises(InputError, match="lost"):
        downloads.fetch(tmp_path)
    failing.clear()
    first = downloads.fetch(tmp_path)
    assert downloads.fetch(tmp_path) == first
    assert fetched == ["conda", "conda", "pip", "pip"]
    monkeypatch.setattr(downloads, "QT", "6.9.3")
    assert downloads.fetch(tmp_path).libraries != first.libraries
    assert fetched[4:] == ["pip"]
