"""Dealing machines' files. They hold only cards: dealer and vulnerability go by the number."""

from collections.abc import Sequence

from trainer.bridge import Deal
from trainer.formats.machines import blocks, dlm
from trainer.formats.records import Reading
from trainer.support.errors import InputError
from trainer.support.notices import notify
from trainer.support.progress import Progress, unwatched

MACHINES = {".dup": "DUP", ".dlm": "DLM", ".bri": "BRI"}
LAST_BOARD = {".dup": blocks.LAST_BOARD, ".dlm": dlm.LAST_BOARD, ".bri": blocks.LAST_BOARD}


def read_machine_file(text: str, progress: Progress = unwatched) -> Reading | None:
    """None if the text is of another kind."""
    if dlm.holds(text):
        return dlm.read_dlm(text)
    return blocks.read_blocks(text, progress) if blocks.holds(text) else None


def check_room(suffix: str, last: int) -> None:
    """Raise `InputError` if the format has no board of that number."""
    if last > LAST_BOARD[suffix]:
        raise InputError(
            f"{MACHINES[suffix]} holds boards up to number {LAST_BOARD[suffix]}, "
            f"and these run to {last:,}."
        )


def machine_file(suffix: str, deals: Sequence[Deal], first: int = 1, title: str = "") -> bytes:
    """The deals as boards numbered from `first`. Raises `InputError` if there are too many."""
    check_room(suffix, first + len(deals) - 1)
    if suffix == ".dlm":
        return dlm.write_dlm(deals, first, title)
    if suffix == ".dup":
        return blocks.write_dup(deals, first)
    if first != 1:
        notify(f"A BRI file has no board numbers: start the machine at board {first}.")
    return blocks.write_bri(deals)
