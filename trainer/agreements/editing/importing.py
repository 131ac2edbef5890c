"""Saving imported notes as a system of one's own."""

from pathlib import Path

from trainer.agreements.editing.document import save_keeping_version
from trainer.formats.bml import Imported, import_bml
from trainer.language.sources import MAIN_FILE, is_shipped
from trainer.support.errors import InputError
from trainer.support.files import make_folder


def import_notes(source: Path, target: Path) -> tuple[Imported, Path]:
    """Import BML into a file, or into a folder's main file, and say which file that was.

    A file that is replaced is kept as an earlier version. Raises `InputError`.
    """
    target = (target / MAIN_FILE if target.is_dir() else target).resolve()
    if target == source.resolve():
        raise InputError(f"The system would replace {source} itself: name another file.")
    if is_shipped(target):
        raise InputError(f"{target} is among the shipped systems: choose a folder of your own.")
    imported = import_bml(source)
    make_folder(target.parent)
    save_keeping_version(target, imported.text)
    return imported, target
