"""Reading any file of boards. What it holds decides how it is read, never its name."""

import re
from pathlib import Path

from trainer.formats import lin
from trainer.formats.machines import read_machine_file
from trainer.formats.mail import as_sent
from trainer.formats.pbn import read_pbn
from trainer.formats.records import Reading, places_of
from trainer.support.errors import InputError, naming
from trainer.support.files import read_text
from trainer.support.garbling import garbling
from trainer.support.progress import Progress, unwatched
from trainer.support.spaces import with_plain_spaces

LINE_LIMIT = 10_000_000

_PBN_DEAL = re.compile(r"""\[\s{0,9}(?i:d\n?e\n?a\n?l\s{0,99}(?:["“”„'‘]|[nesw]:))""")
_LIN_START = re.compile(r"\s{0,99}(?i:qx|pn|md|st|vg)\|")  # its chat may quote PBN
_OTHER_FORMAT = re.compile(r"\n(?:(?:qx|pn|md|st|vg)\||https?://\S{0,99}handviewer)")


def read_boards(source: Path | str, progress: Progress = unwatched) -> Reading:
    """The boards of a PBN, LIN or dealing machine's file, or of one or more handviewer links.

    Raises `InputError` if the file cannot be read or has no board that can.
    """
    return parse_boards(*source_text(source), progress)


def source_text(source: Path | str) -> tuple[str, str]:
    """The text of a file or of a link, and what to call it in messages."""
    if isinstance(source, str) and lin.LINK.search(source):
        return source, "The link"
    return read_text(Path(source)), str(source)


def parse_boards(text: str, source: str = "The text", progress: Progress = unwatched) -> Reading:
    """As `read_boards`, from text. `source` names it in messages."""
    if text.count("\n") > LINE_LIMIT:
        raise InputError(f"{source} is too long: the limit is {LINE_LIMIT:,} lines.")
    with naming(source):
        reading = read_machine_file(text, progress)
    if reading is None:
        text = with_plain_spaces(as_sent(text))
        reading = _pbn_or_lin(text, source, progress)
    if not reading.records:
        first = f": {reading.skipped[0]}" if reading.skipped else "."
        raise InputError(f"{source} has no board that can be read{first}")
    if garbled := garbling(text):
        reading.warn(*garbled)
    return reading


def _pbn_or_lin(text: str, source: str, progress: Progress) -> Reading:
    with naming(source):
        is_pbn = not _LIN_START.match(text) and bool(places_of(_PBN_DEAL, text))
        reading = read_pbn(text, progress) if is_pbn else Reading()
        if not (reading.records or reading.skipped):
            reading = Reading()
            text = lin.links_as_lin(text, reading)
            if places_of(lin.DEAL, text):
                lin.read_lin(text, progress, reading)
        elif (other := _OTHER_FORMAT.search(text)) and not _is_in_comment(text, other.start()):
            line = text.count("\n", 0, other.end()) + 1
            reading.warn(line, "A file of PBN cannot also hold LIN or links: this is not read.")
    if not (is_pbn or reading.records or reading.skipped):
        raise InputError(
            f'{source} has no boards: expected PBN (with a [Deal "..."] tag), LIN (with md|...|), '
            "DUP, DLM, BRI or a handviewer link that holds the cards."
        )
    return reading


def _is_in_comment(text: str, at: int) -> bool:
    return text.rfind("{", 0, at) > text.rfind("}", 0, at)
