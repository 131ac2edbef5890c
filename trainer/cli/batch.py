"""``--batch``: a request on each line of JSON Lines, and an answer to each as it is read."""

import io
import json
import os
import stat
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from difflib import get_close_matches
from functools import lru_cache
from itertools import islice
from pathlib import Path

from trainer.cli.shared import Answer, Request, print_json, progress_bar, unexpected
from trainer.support.encodings import lines_of
from trainer.support.errors import InputError, quoted
from trainer.support.files import SIZE_LIMIT, opened
from trainer.support.keys import once_each
from trainer.support.notices import notify

LINE_LIMIT = 1_000_000
_MOST_OTHER_KEYS = 20


def respond(
    options: Answer, answer: Callable[[Request], Answer], show: Callable[[Answer], None]
) -> None:
    if options["batch"] is not None:
        run_batch(options["batch"], options, answer)
    else:
        (print_json if options["as_json"] else show)(answer(options))


def run_batch(source: str, defaults: Request, answer: Callable[[Request], object]) -> None:
    """Print one JSON answer for each line, and exit with 2 if any line was bad."""
    done, failed, first = 0, 0, ""
    with _stream(source) as stream, progress_bar("lines") as progress:
        total = _count(stream) if sys.stderr.isatty() and _is_a_file(stream) else 0
        for number, line in _lines(stream):
            progress(done, total)
            done += 1
            try:
                reply = answer({**defaults, **_request(line, tuple(defaults))})
            except Exception as error:
                cause = str(error) if isinstance(error, InputError) else unexpected(error)
                reply, failed = {"error": cause}, failed + 1
                first = first or f"line {number}: {cause}"
            print_json(reply)
    if failed:
        name = "the batch" if source == "-" else source
        raise InputError(f"In {name}, {failed} of {done} lines failed, first {first}")


@contextmanager
def _stream(source: str) -> Iterator[io.BufferedReader]:
    if source != "-":
        with opened(Path(source)) as file:
            yield file
    elif sys.stdin is None:
        raise InputError("There is no standard input to read the batch from.")
    elif isinstance(sys.stdin.buffer, io.BufferedReader):
        yield sys.stdin.buffer
    else:
        yield io.BufferedReader(io.BytesIO(sys.stdin.buffer.read()))


def _is_a_file(stream: io.BufferedReader) -> bool:
    """On Windows a pipe claims that it can seek, and counting its lines would use them up."""
    try:
        return stat.S_ISREG(os.fstat(stream.fileno()).st_mode)
    except OSError:
        return False


def _count(stream: io.BufferedReader) -> int:
    start = stream.tell()
    count = sum(1 for _ in _lines(stream))
    stream.seek(start)
    return count


def _lines(stream: io.BufferedReader) -> Iterator[tuple[int, str]]:
    """Those that are not blank, with their numbers. Of a line past the limit, only its start."""
    number, length = 0, 0
    for piece in lines_of(stream, LINE_LIMIT):
        if not length:
            number += 1
            if piece.strip():
                yield number, piece
        length = 0 if piece.endswith("\n") else length + LINE_LIMIT
        if length > SIZE_LIMIT:
            raise InputError(f"Line {number} of the batch does not end: it is not JSON Lines.")


def _request(line: str, options: tuple[str, ...]) -> Request:
    if len(line.rstrip("\n")) > LINE_LIMIT:
        raise InputError(f"The line is too long: the limit is {LINE_LIMIT:,} characters.")
    try:
        request = json.loads(line, object_pairs_hook=once_each)
    except InputError:
        raise
    except json.JSONDecodeError as error:
        raise InputError(f"The line is not JSON at column {error.pos + 1}: {error.msg}.") from None
    except (ValueError, RecursionError):
        raise InputError("The line has a value that is too long or too deep.") from None
    if not isinstance(request, dict):
        raise InputError('The line must be a JSON object, such as {"auction": "1N P"}.')
    for key in islice((key for key in request if key not in options), _MOST_OTHER_KEYS):
        if (meant := _option_like(key[:100], options)) and meant not in request:
            notify(f"The batch's key {quoted(key)} is ignored. Did you mean '{meant}'?")
    return {key: value for key, value in request.items() if value is not None}


@lru_cache(256)
def _option_like(key: str, options: tuple[str, ...]) -> str:
    """Other keys are the sender's own business, unless they look like a slip."""
    word = key.strip().lower().lstrip("-")
    if word.startswith("vul") and "vul" in options:
        return "vul"
    return next(iter(get_close_matches(word, options, 1, 0.84)), "")
