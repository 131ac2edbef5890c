import configparser
import json
import shutil
import sys

import pytest
from click.testing import CliRunner

from trainer.cli import program
from trainer.drills.exchange import SUFFIXES
from trainer.drills.results import RESULTS
from trainer.formats.machines import MACHINES
from trainer.language.sources import SUFFIX
from trainer.partners.sheets import MATCH
from trainer.support.file_types import OUR_OWN, SHARED

pytestmark = pytest.mark.skipif(not sys.platform.startswith("linux"), reason="a Linux command")


@pytest.fixture(autouse=True)
def share(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "share"))
    return tmp_path / "share"


def desktop(*options):
    return CliRunner().invoke(program, ["desktop", *options], catch_exceptions=False)


def entry(share):
    parser = configparser.ConfigParser(interpolation=None)
    parser.read(share / "applications" / "bidtrainer.desktop", "utf-8")
    return parser["Desktop Entry"]


def test_what_is_added_is_removed_and_nothing_else(share):
    (other := share / "applications" / "other.desktop").parent.mkdir(parents=True)
    other.write_text("[Desktop Entry]\n")
    added = json.loads(desktop("--json").stdout)["added"]
    assert entry(share)["Name"] == "Bidding Trainer"
    assert json.loads(desktop("--remove", "--json").stdout)["removed"] == added
    assert list(share.rglob("bidtrainer*")) == []
    assert other.exists()
    assert "was not in your menu" in desktop("--remove").stdout


@pytest.mark.skipif(not shutil.which("update-mime-database"), reason="needs shared-mime-info")
def test_the_desktop_learns_our_types_and_no_others(share):
    desktop()
    rows = (share / "mime" / "globs2").read_text().splitlines()
    types = {row.split(":")[2][1:]: row.split(":")[1] for row in rows if row[0] != "#"}
    assert types.keys() == OUR_OWN.keys()
    assert set(entry(share)["MimeType"].split(";")) == {*types.values(), ""}


def test_an_awkward_folder_is_quoted(share, monkeypatch):
    monkeypatch.setattr(sys, "executable", "/home/Zoë B/$5/python")
    desktop()
    assert entry(share)["Exec"] == r'"/home/Zoë B/\\$5/python" -P -m trainer open %f'


def test_a_missing_program_is_named_as_its_package(monkeypatch):
    monkeypatch.setenv("PATH", "")
    assert "install shared-mime-info" in desktop().stderr


def test_a_folder_that_cannot_be_written_is_named(share):
    share.write_text("")
    result = desktop()
    assert result.exit_code == 2
    assert str(share) in result.stderr


def test_elsewhere_it_says_what_to_use(monkeypatch):
    monkeypatch.setattr(sys, "platform", "darwin")
    assert "Bidding Trainer.command" in desktop().stderr


def test_the_desktop_is_offered_every_kind_of_file_that_we_write_and_read():
    written = {*SUFFIXES, *MACHINES, RESULTS.suffix, MATCH.suffix, SUFFIX}
    assert written <= {*OUR_OWN, *SHARED}
