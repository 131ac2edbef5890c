"""The options and the output that the commands have in common."""

import json
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import click

from trainer.support.errors import InputError
from trainer.support.files import SIZE_LIMIT, decode, read_text
from trainer.support.progress import Progress, unwatched

Request = Mapping[str, Any]
"""Option names and their values, from the command line or from one line of a batch."""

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


def print_json(answer: object) -> None:
    print(json.dumps(answer))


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


def run_batch(source: str, defaults: Request, answer: Callable[[Request], object]) -> None:
    """Print one JSON answer for each line, and exit with 2 if any line was bad."""
    if source == "-":
        data = sys.stdin.buffer.read(SIZE_LIMIT + 1)
        if len(data) > SIZE_LIMIT:
            raise InputError("The batch is too large: split it into parts of under 100 MB.")
        text = decode(data)
    else:
        text = read_text(Path(source))
    lines = [(number, line) for number, line in enumerate(text.split("\n"), 1) if line.strip()]
    failures = []
    with progress_bar("lines") as progress:
        for done, (number, line) in enumerate(lines):
            progress(done, len(lines))
            try:
                print_json(answer({**defaults, **_request(line)}))
            except InputError as error:
                print_json({"error": str(error)})
                failures.append(f"line {number}: {error}")
    if failures:
        raise InputError(f"{len(failures)} of {len(lines)} lines failed, first {failures[0]}")


def _request(line: str) -> Request:
    try:
        request = json.loads(line)
    except (ValueError, RecursionError) as error:
        raise InputError(f"The line is not JSON: {error}.") from None
    if not isinstance(request, dict):
        raise InputError('The line must be a JSON object, such as {"auction": "1N P"}.')
    return {key: value for key, value in request.items() if value is not None}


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
