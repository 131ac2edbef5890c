"""Answers that the database refused, kept in a file beside it until it will take them."""

import glob
from collections.abc import Sequence
from pathlib import Path

from trainer.drills.answers import Answer
from trainer.drills.documents import WAITING
from trainer.drills.plain import answer_as_plain, answer_from_plain, take_list
from trainer.drills.sets import new_id
from trainer.support.files import read_text


def put_by(answers: Sequence[Answer], database: Path) -> None:
    """Raises `InputError` if not even a small file can be written."""
    if answers:
        path = database.with_name(f"{database.name}-{new_id()}{WAITING.suffix}")
        WAITING.write(path, {"answers": list(map(answer_as_plain, answers))})


def files_waiting(database: Path) -> list[Path]:
    return sorted(database.parent.glob(f"{glob.escape(database.name)}-*{WAITING.suffix}"))


def read_waiting(path: Path) -> list[Answer]:
    """Raises `InputError`."""
    with WAITING.reading(read_text(path), path) as content:
        return list(map(answer_from_plain, take_list(content, "answers", dict)))
