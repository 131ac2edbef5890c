"""What the program offers to scripts and to users' systems, as data that a release can pin.

``python -m tests.released.offered version-3`` writes it beside that version's stored files. Add a
line to `SCRIPT` for each new command first.
"""

import gzip
import json
import shlex
import shutil
import sys
import tempfile
from contextlib import chdir
from pathlib import Path

import click
from click.testing import CliRunner

from tests.released.test_commands import DEAL, FILES, keys_in
from trainer.agreements.library import entries
from trainer.cli import program
from trainer.course.course import course_for
from trainer.language import load_system, shipped_names
from trainer.language.names import SEPARATOR
from trainer.support.locations import SYSTEMS

HERE = Path(__file__).parent
SET, ANN, BOB = "'Raising 1NT'", "match --name Ann", "match --name Bob"
LOOSE = {
    "loose.bid": 'system "Loose"\ninclude strong\non strong\nstart a\nrecovery a\nalways a\n'
    'place first "First"\ncontext a after any\n  use first\n  1C "Club"  hcp 10+\n'
    '  P "Pass"  by judgement\n',
    "strong.bid": 'convention strong "Strong"\n  about "Ours."\n  option least "Least" 30, 31\n'
    '  example "" AKQJ.AKQ.AKQ.AKQ 2C\nat first\n  2C "Strong"  hcp >= least\n',
}
SCRIPT = [
    "bid --system low.bid --hand AK2.Q432.K2.KJ32",
    "bid --system loose.bid --judgement --auction '1C P' --hand AKQJT9876.A.A3.2",
    "explain --system low.bid --auction 1C",
    "grade --system natural --auction '1N P' --hand K43.AQ2.K54.7652 --call P",
    f"tricks --quick --deal '{DEAL}'",
    "conventions --system loose.bid",
    "lessons --system natural",
    "deal -n 1 --machine boards.dlm",
    "check gap.bid",
    "diff low.bid high.bid --budget 5",
    "match low.bid high.bid -n 2 --seed 1 --quick",
    "review evening.pbn --system low.bid",
    "notes low.bid card.html --card",
    "drills list",
    f"drills page {SET}",
    f"drills export {SET} table.pbn --for-table",
    f"drills pack {SET} pack",
    "drills class Monday --folder pack --student Sam",
    "drills classes",
    f"drills homework Monday {SET} --due 2027-01-31",
    f"drills hand-in {SET} pack --student Zoë",
    "drills collect Monday",
    "drills term Monday",
    "drills report zoe.results",
    "drills student Monday Sam --rename Samuel",
    f"partner start {ANN} -n 1 --system high.bid --opponents silent --seed 1",
    f"partner status {BOB}",
    f"partner call {BOB} --board 1 --call 1C",
    f"partner call {ANN} --board 1 --call P",
    f"partner comment {ANN} --board 1 --at 1 --text Why",
    f"partner send {ANN} mail.match",
    f"partner receive {BOB} mail.match",
    f"partner review {ANN}",
    "partner list",
]


def commands(group=program, before=""):
    """For each command, its arguments in order, and each option's default and choices."""
    found, context = {}, click.Context(group)
    for name in group.list_commands(context):
        command = group.get_command(context, name)
        if isinstance(command, click.Group):
            found |= commands(command, f"{before}{name} ")
            continue
        arguments = [each for each in command.params if isinstance(each, click.Argument)]
        options = [each for each in command.params if each not in arguments]
        found[before + name] = {
            "arguments": [each.name for each in arguments],
            "required": [each.name for each in command.params if each.required],
            "defaults": {word: _default(each) for each in options for word in each.opts},
            "choices": [
                f"{each.opts[0]} {choice}"
                for each in options
                for choice in getattr(each.type, "choices", ())
            ],
        }
    return found


def _default(option):
    return option.default or None if isinstance(option.default, str | int | float) else None


def answers(lines, folder):
    """The JSON keys of each command line, run in turn on version 1's files and its database."""
    shutil.copytree(HERE / "version-1", folder)
    for name, text in (FILES | LOOSE).items():
        (folder / name).write_text(text, "utf-8")
    found, runner = {}, CliRunner(env={"BIDTRAINER_HOME": str(folder)})
    with chdir(folder):
        for line in lines:
            result = runner.invoke(program, [*shlex.split(line), "--json"], catch_exceptions=False)
            assert result.exit_code == line.startswith(("check", "diff")), (line, result.stderr)
            found[line] = sorted(keys_in(json.loads(result.stdout)))
    return found


def names(name):
    """What a user's file may refer to in a system. A convention's private names may change."""
    system = load_system(name)
    declared, compiled = system.declared, system.compiled

    def public(keys):
        return [key for key in keys if SEPARATOR not in key]

    def kinds(parameters):
        return ", ".join(parameter.kind.name.lower() for parameter in parameters)

    return sorted(
        [
            *(
                f"context {k}({kinds(compiled.context(k)[0])})"
                for k in public(declared.context_lines)
            ),
            *(
                f"formula {key}({kinds(compiled.formula(key).parameters)})"
                for key in public(declared.formula_lines)
            ),
            *(f"switch {key}" for key in public(declared.switches)),
            *(f"tag {key}" for key in public(declared.tags)),
            *(f"id {each.id}" for each in system.definitions),
        ]
    )


def choices(name):
    """Each ``set`` that a user's file may have."""
    system = load_system(name)
    return sorted(
        f"{key} {choice}" for key, option in system.options.items() for choice in option.choices
    )


def conventions(name):
    return [each.switch.name for each in entries(load_system(name)) if each.available]


def lessons(name):
    return [each.id for each in course_for(load_system(name)).lessons]


def files():
    return sorted(file.relative_to(SYSTEMS).as_posix() for file in SYSTEMS.rglob("*.bid"))


def pin(folder):
    with tempfile.TemporaryDirectory() as scratch:
        scripts = {"commands": commands(), "answers": answers(SCRIPT, Path(scratch, "files"))}
    (folder / "commands.json").write_text(json.dumps(scripts, ensure_ascii=False), "utf-8")
    offered = {
        ask.__name__: {name: ask(name) for name in shipped_names()}
        for ask in (names, choices, conventions, lessons)
    }
    offered["names"]["common"], offered["files"] = names("common"), files()
    (folder / "names.json.gz").write_bytes(gzip.compress(json.dumps(offered).encode(), mtime=0))


if __name__ == "__main__":
    pin(HERE / sys.argv[1])
