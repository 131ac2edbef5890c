"""The command line. It parses options and prints answers, and holds no bridge logic."""

import importlib
import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NoReturn

import click

from trainer import __version__
from trainer.cli.shared import unexpected
from trainer.support.collector import collect_less_often
from trainer.support.errors import InputError
from trainer.support.notices import listening
from trainer.support.windows import is_closed_pipe, show_if_no_console

_BAD_INPUT = 2
_OUR_FAULT = 3
_INTERRUPTED = 130
_BROKEN_PIPE = 141

# Each command's module is imported only when it runs, so that no command pays for another.
_COMMAND_MODULES = {
    "auction": "bidding",
    "bid": "bidding",
    "check": "agreements",
    "conventions": "conventions",
    "deal": "deal",
    "desktop": "desktop",
    "diff": "agreements",
    "drills": "drills",
    "explain": "bidding",
    "grade": "grade",
    "import-bml": "notes",
    "lessons": "lessons",
    "match": "match",
    "notes": "notes",
    "open": "window",
    "partner": "partner",
    "review": "review",
    "ruling": "ruling",
    "systems": "systems",
    "tricks": "tricks",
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

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        with _one_message():
            return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> object:
        with _one_message(), listening(lambda text: click.echo(f"Warning: {text}", err=True)):
            return super().invoke(ctx)


@contextmanager
def _one_message() -> Iterator[None]:
    """Turn whatever the user can mend into one message and an exit status."""
    try:
        yield
    except click.exceptions.NoArgsIsHelpError:
        raise
    except click.UsageError as error:
        command = error.ctx.command_path if error.ctx else "bidtrainer"
        _stop(f"Error: {error.format_message()} See '{command} --help'.", _BAD_INPUT)
    except InputError as error:
        _stop(f"Error: {error}", _BAD_INPUT)
    except KeyboardInterrupt:
        _stop("Stopped.", _INTERRUPTED)
    except BrokenPipeError:  # click would exit with 1, which here means "found something"
        raise SystemExit(_BROKEN_PIPE) from None


def _stop(message: str, status: int) -> NoReturn:
    click.echo(message, err=True)
    show_if_no_console(message)
    raise SystemExit(status)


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
    _leave_an_ascii_locale()
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # idle threads cost 80 ms at every start
    collect_less_often()
    for name in ("stdout", "stderr"):
        if getattr(sys, name) is None:  # started without a console
            setattr(sys, name, Path(os.devnull).open("w", encoding="utf-8"))  # noqa: SIM115
        if isinstance(stream := getattr(sys, name), io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")  # for the suit symbols
    try:
        try:
            program(prog_name="bidtrainer", windows_expand_args=_has_wildcard(sys.argv[1:]))
        finally:
            sys.stdout.flush()
    except BrokenPipeError:  # the reader has all that it wants
        _discard_output()
        raise SystemExit(_BROKEN_PIPE) from None
    except OSError as error:
        _discard_output()
        if is_closed_pipe(error):
            raise SystemExit(_BROKEN_PIPE) from None
        what = f"use {error.filename}" if error.filename else "finish the output"
        _stop(f"Error: Cannot {what}: {error.strerror or error}.", _BAD_INPUT)
    except Exception as error:
        _stop(f"Error: {unexpected(error)}", _OUR_FAULT)


def _has_wildcard(arguments: list[str]) -> bool:
    """Only then may click act as a shell on Windows: it takes ``Week [1]`` to mean ``Week 1``."""
    return any("*." in each for each in arguments)


def _leave_an_ascii_locale() -> None:
    """Start again in Python's UTF-8 mode, if names of files and arguments would be ASCII only."""
    if sys.getfilesystemencoding() == "ascii" and "utf8" not in sys._xoptions:
        os.execv(sys.executable, [sys.executable, "-X", "utf8", *sys.orig_argv[1:]])


def _discard_output() -> None:
    """Or Python would try once more to write it on the way out, and complain."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
