"""Course file 1, in which a lesson is an introduction and a drill."""

import tomllib
from pathlib import Path

from trainer.course.lessons import Lesson, OpenDrill
from trainer.course.markup import Words
from trainer.dealing.modes import Mode
from trainer.drills.plain import Plain, take, take_list, take_word
from trainer.drills.sets import Kind, clean_name
from trainer.support.errors import InputError, quoted, suggestion
from trainer.support.files import MEGABYTE, read_text

VERSION = 1
_KEYS = "title introduction definitions auctions question boards mode opponents asks to-the-end"


def read_course(path: Path) -> list[Lesson]:
    """Raises `InputError`."""
    try:
        content = tomllib.loads(read_text(path, MEGABYTE))
        if take(content, "version", int) > VERSION:
            raise InputError("It is for a newer version of this program.")
        for key in content.keys() - {"version", "lesson"}:
            raise InputError(
                f"A course has no {quoted(key)}. {suggestion(key, ['lesson'])}".strip()
            )
        return [_lesson(data, path) for data in take_list(content, "lesson", dict)]
    except (tomllib.TOMLDecodeError, InputError) as error:
        raise InputError(f"{path}: {error}") from None


def _lesson(data: Plain, path: Path) -> Lesson:
    for key in data.keys() - set(_KEYS.split()):
        raise InputError(f"A lesson has no {quoted(key)}. {suggestion(key, _KEYS.split())}")
    title = clean_name(take(data, "title", str), "lesson")
    # A brace in these words was never a figure to fill in.
    introduction = " ".join(take(data, "introduction", str, "").split())
    introduction = introduction.replace("{", "(").replace("}", ")")
    drill = OpenDrill(
        tuple(take_list(data, "definitions", str)),
        tuple(take_list(data, "auctions", str)),
        take_word(data, "question", Kind, Kind.BID),
        take(data, "boards", int, 12),
        Mode.parse(take(data, "mode", str, "spread")),
        tuple(take_list(data, "asks", str)),
        take(data, "to-the-end", bool, False),
    )
    return Lesson(
        "own-" + "-".join(title.casefold().split()),
        title,
        lambda _: [Words(introduction)] if introduction else [],
        order=1000,
        topic="Your own lessons",
        was=(title,),
        opponents=take(data, "opponents", str, ""),
        drill=drill,
        path=path,
    )
