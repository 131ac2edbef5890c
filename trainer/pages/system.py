"""Writing a system's notes or its card to a file, in the format that the file's name asks for."""

from pathlib import Path

from trainer.agreements.card.filling import card_of
from trainer.agreements.card.pair import PairDetails
from trainer.agreements.notes.notes import notes_of
from trainer.formats.bml import is_as_written, write_bml
from trainer.language import System
from trainer.pages.card import write_card_html, write_card_pdf
from trainer.pages.notes_html import write_html
from trainer.support.errors import InputError
from trainer.support.files import SIZE_LIMIT, keep_copy, opened, write_atomically
from trainer.support.notices import notify
from trainer.support.progress import Progress, unwatched
from trainer.support.words import listed

_OUR_MARKS = (b'<meta name="generator" content="bidtrainer">', b"(bidtrainer)")


def _is_ours(path: Path) -> bool:
    with opened(path) as file:
        data = file.read(SIZE_LIMIT)
    if path.suffix.lower() == ".bml":
        return not data or is_as_written(data)
    return not data or any(
        mark in data.replace(b"\xfe\xff", b"").replace(b"\0", b"") for mark in _OUR_MARKS
    )


def _make_way(path: Path, *suffixes: str) -> str:
    """Gives the suffix. A file of the user's own that is in the way is kept under another name."""
    suffix = path.suffix.lower()
    if suffix not in (".htm", *suffixes):
        choices = listed(suffixes, "or")
        raise InputError(f"Cannot tell which format {path.name} is to be: end it with {choices}.")
    if not path.resolve().parent.is_dir():
        raise InputError(f"Cannot write {path}: there is no such folder.")
    if path.is_file() and not _is_ours(path):
        notify(f"{path} was not as this program wrote it, so it is kept as {keep_copy(path)}.")
    return suffix


def write_card(
    system: System, path: Path, details: PairDetails, progress: Progress = unwatched
) -> None:
    """``.html`` or ``.pdf``. Raises `InputError`."""
    write = write_card_pdf if _make_way(path, ".html", ".pdf") == ".pdf" else write_card_html
    write(card_of(system, details, progress), path)


def write_notes(system: System, path: Path, progress: Progress = unwatched) -> None:
    """``.html``, ``.pdf`` or ``.bml``. Raises `InputError`."""
    suffix = _make_way(path, ".html", ".pdf", ".bml")
    if suffix == ".pdf":
        from trainer.pages.notes_pdf import write_pdf  # a web page needs no Qt

        write_pdf(notes_of(system, progress), path, progress)
    elif suffix == ".bml":
        write_atomically(path, write_bml(notes_of(system, progress)))
    else:
        write_html(notes_of(system, progress), path)
