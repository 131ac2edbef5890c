"""The command line. It parses options and prints answers, and holds no bridge logic."""

import importlib
import io
import os
import sys

import click

from trainer import __version__
from trainer.support.collector import collect_less_often
from trainer.support.errors import InputError

# Each command's module is imported only when it runs, so that no command pays for another.
_COMMAND_MODULES = {
    "auction": "bidding",
    "bid": "bidding",
    "check": "agreements",
    "deal": "deal",
    "diff": "agreements",
    "drills": "drills",
    "explain": "bidding",
    "import-bml": "notes",
    "match": "agreements",
    "notes": "notes",
    "open": "window",
    "review": "agreements",
    "ruling": "ruling",
    "systems": "bidding",
}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMAND_MODULES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMAND_MODULES:
            return None
        module = importlib.import_module(f"{__name__}.{_COMMAND_MODULES[cmd_name]}")
        command: click.Command = getattr(module, f"{cmd_name.replace('-', '_')}_command")
        return command

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        """``bidtrainer lesson.pbn`` means ``bidtrainer open lesson.pbn``."""
        if args[0] not in _COMMAND_MODULES and "." in args[0]:
            args = ["open", *args]
        return super().resolve_command(ctx, args)

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except InputError as error:
            click.echo(f"Error: {error}", err=True)
            ctx.exit(2)
        except KeyboardInterrupt:
            click.echo("Stopped.", err=True)
            ctx.exit(130)


@click.group(
    "bidtrainer",
    cls=_Commands,
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(__version__, prog_name="bidtrainer")
@click.pass_context
def program(ctx: click.Context) -> None:
    """A trainer for bridge bidding. With no command, it opens the window."""
    if ctx.invoked_subcommand is None:
        from trainer.cli.window import open_command

        ctx.invoke(open_command)


def main() -> None:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # idle threads cost 80 ms at every start
    collect_less_often()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # suit symbols must not depend on the locale
            stream.reconfigure(encoding="utf-8", errors="replace")
    program(prog_name="bidtrainer")
