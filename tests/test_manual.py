"""The manual's commands run, its links lead somewhere, and nothing is left out of it."""

import re
import shlex

import click
import pytest
from click.testing import CliRunner

from trainer.cli import program
from trainer.support.locations import DOCS

README = DOCS.parent / "README.md"
PAGES = [README, *sorted(DOCS.rglob("*.md"))]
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


def links(page):
    """Each file that the page links to, with the heading named, if any."""
    found = re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8"))
    return [((page.parent / path if path else page).resolve(), part) for path, part in found]


def headings(page):
    found = re.findall(r"^#+ (.+)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in found}


def test_every_link_leads_to_a_file_and_its_heading():
    broken = [
        (page.name, target.name, part)
        for page in PAGES
        for target, part in links(page)
        if not target.exists() or (part and part not in headings(target))
    ]
    assert broken == []


def test_the_readme_links_to_every_page():
    assert {page.resolve() for page in PAGES[1:]} - {path for path, _ in links(README)} == set()


def test_every_picture_is_shown():
    shown = {path for page in PAGES for path, _ in links(page) if path.suffix == ".png"}
    assert shown == {path.resolve() for path in (DOCS / "images").iterdir()}


def options_by_command(group, prefix=""):
    context = click.Context(group)
    for name in group.list_commands(context):
        command = group.get_command(context, name)
        if isinstance(command, click.Group):
            yield from options_by_command(command, f"{name} ")
        else:
            flags = {flag for each in command.params for flag in each.opts if flag[0] == "-"}
            yield prefix + name, flags - {"--db", "--json"}


def test_the_list_of_commands_has_each_with_exactly_its_options():
    text = (DOCS / "commands.md").read_text("utf-8").split("\n## ")[1]
    text = text.replace("| Table,", "| `--system` `--opponents` `--dealer` `--vul`")
    rows = re.findall(r"^\| `([a-z -]+).*\|(.*)\|$", text, re.MULTILINE)
    listed = {name.strip(): set(re.findall(r"`(.+?)`", options)) for name, options in rows}
    assert listed == dict(options_by_command(program))
