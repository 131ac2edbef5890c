"""The options and the output that the commands have in common."""

import json
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import click

from trainer.support.errors import InputError
from trainer.support.progress import Progress, unwatched

Request = Mapping[str, Any]
"""Option names and their values, from the command line or from one line of a batch."""
Answer = dict[str, Any]
"""What a command prints as JSON."""
_Command = Callable[..., None]

json_option = click.option("--json", "as_json", is_flag=True, help="Answer in JSON.")
system_option = click.option(
    "--system", metavar="SYSTEM", help="A shipped system or a file. [default: two-over-one]"
)
opponents_option = click.option(
    "--opponents", metavar="SYSTEM", help="East-West's system, or 'silent'. [default: the same]"
)
dealer_option = click.option("--dealer", metavar="SEAT", help="N, E, S or W. [default: N]")
vul_option = click.option("--vul", metavar="VUL", help="none, ns, ew or both. [default: none]")
batch_option = click.option(
    "--batch", metavar="FILE", help="Answer each line of a JSON Lines file; - is standard input."
)
db_option = click.option(
    "--db", type=click.Path(path_type=Path), help="The database. [default: in your data folder]"
)
# Scripts may pass --db to every command, whether or not it stores anything.
unused_db_option = click.option("--db", hidden=True, expose_value=False)


def options(*decorators: Callable[[_Command], _Command]) -> Callable[[_Command], _Command]:
    """Several options as one decorator, in the order in which the help lists them."""

    def decorate(command: _Command) -> _Command:
        for decorator in reversed(decorators):
            command = decorator(command)
        return command

    return decorate


def print_json(answer: object) -> None:
    print(json.dumps(answer), flush=True)


def text_of(request: Request, key: str, default: str | None = None) -> str:
    """A request's text for an option, which is required unless there is a default."""
    value = request.get(key)
    if value is None:
        value = default
    if value is None:
        raise InputError(f"No {key} was given: add --{key}.")
    if isinstance(value, list) and all(isinstance(item, str) for item in value):
        return " ".join(value)
    if isinstance(value, bool) or not isinstance(value, str | int):
        raise InputError(f"'{key}' must be text, not {json.dumps(value)[:40]}.")
    return str(value)


def flag_of(request: Request, key: str) -> bool:
    return str(request.get(key)).lower() in ("true", "1", "yes")


def unexpected(error: Exception) -> str:
    """Log an error that is the program's fault, and say so in a sentence."""
    from trainer.support.log import keeping_log, log_path

    with keeping_log() as log:
        log.error("Unexpected error", exc_info=error)
    return (
        f"The program has a fault ({type(error).__name__}: {error}). "
        f"If you report it, please send {log_path()}."
    )


@contextmanager
def progress_bar(unit: str) -> Iterator[Progress]:
    """A bar on standard error, if that is a terminal."""
    if not sys.stderr.isatty():
        yield unwatched
        return
    from tqdm import tqdm

    with tqdm(unit=f" {unit}", delay=0.5, leave=False) as bar:

        def report(done: int, total: int) -> None:
            bar.total = total
            bar.update(done - bar.n)

        yield report
