"""Reading any file of boards. What it holds decides how it is read, never its name."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path

from trainer.formats.lin import LINK, links_as_lin, read_lin
from trainer.formats.pbn import read_pbn
from trainer.formats.records import BOARD_LIMIT, Reading
from trainer.support.errors import InputError
from trainer.support.files import read_text
from trainer.support.progress import Progress, unwatched

LINE_LIMIT = 10_000_000

_PBN_DEAL = re.compile(r"\[[ \t]{0,9}(?i:deal)\b")
_LIN_DEAL = re.compile(r"\|(?<=[mM][dD]\|)")


def read_boards(source: Path | str, progress: Progress = unwatched) -> Reading:
    """The boards of a PBN or LIN file, of a file of handviewer links, or of one such link.

    Raises `InputError` if the file cannot be read or has no board that can.
    """
    return parse_boards(*source_text(source), progress)


def source_text(source: Path | str) -> tuple[str, str]:
    """The text of a file or of a link, and what to call it in messages."""
    if isinstance(source, str) and LINK.search(source):
        return source, "The link"
    return read_text(Path(source)), str(source)


def parse_boards(text: str, source: str = "The text", progress: Progress = unwatched) -> Reading:
    """As `read_boards`, from text. `source` names it in messages."""
    if text.count("\n") > LINE_LIMIT:
        raise InputError(f"{source} is too long: the limit is {LINE_LIMIT:,} lines.")
    text = text.replace("\0", " ")  # fixed-width exports pad with it
    pbn_deals = _count(_PBN_DEAL, text)
    with _naming(source):
        lin = "" if pbn_deals else links_as_lin(text)
    lin_deals = _count(_LIN_DEAL, lin or text)
    if max(pbn_deals, lin_deals) > BOARD_LIMIT:
        raise InputError(f"{source} has too many boards: the limit is {BOARD_LIMIT:,}.")
    if not pbn_deals and not lin_deals:
        raise InputError(
            f'{source} has no boards: expected PBN (with a [Deal "..."] tag), LIN (with md|...|) '
            "or a handviewer link that holds the cards."
        )
    with _naming(source):
        reading = read_pbn(text, progress) if pbn_deals else Reading()
        if lin_deals and not reading.records and not reading.skipped:
            reading = read_lin(lin or text, progress)
    if not reading.records:
        first = f": {reading.skipped[0]}" if reading.skipped else "."
        raise InputError(f"{source} has no board that can be read{first}")
    return reading


@contextmanager
def _naming(source: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(f"{source}: {error}") from None


def _count(pattern: re.Pattern[str], text: str) -> int:
    return sum(1 for _ in islice(pattern.finditer(text), BOARD_LIMIT + 1))
