"""The manual's commands run, and its links lead somewhere."""

import re
import shlex

import pytest
from click.testing import CliRunner

from trainer.cli import program
from trainer.support.locations import DOCS

PAGES = [DOCS.parent / "README.md", *sorted(DOCS.rglob("*.md"))]
COMMANDS = [
    line.partition(" > ")[0]
    for page in PAGES
    for line in page.read_text("utf-8").splitlines()
    if line.startswith("bidtrainer ")
]


@pytest.mark.parametrize("command", dict.fromkeys(COMMANDS))
def test_a_command_in_the_manual_runs(command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "lesson.dlr").write_text("produce 2\ncondition hcp(south) >= 15\n")
    result = CliRunner().invoke(program, shlex.split(command)[1:], catch_exceptions=False)
    assert result.exit_code == 0, result.stderr
    assert result.stdout


def test_every_link_leads_to_a_file():
    links = [
        page.parent / target
        for page in PAGES
        for target in re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text("utf-8"))
    ]
    assert links
    assert [link for link in links if not link.exists()] == []
