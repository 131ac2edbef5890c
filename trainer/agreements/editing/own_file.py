"""Starting a file of one's own, and setting its switches and options."""

import re
from pathlib import Path

from trainer.agreements.editing.splicing import appended, lines_of, removal, spliced, whole
from trainer.language import System, load_system
from trainer.language.printing import quote
from trainer.language.sources import SUFFIX, is_shipped
from trainer.language.syntax import margin
from trainer.support.encodings import decode
from trainer.support.errors import InputError
from trainer.support.files import file_stem, make_folder, write_atomically
from trainer.support.locations import user_folder

_HEADER_BYTES = 32_000
_OPENING_TEXT = """\
system {title} extends {base}

# Whatever is not changed below is as in {base}.
# Help describes the language.
"""


def suggested_path(title: str) -> Path:
    """A file that does not exist yet, in the user's own folder of systems."""
    stem = file_stem("-".join(re.findall(r"\w+", title.lower()))[:60] or "our-system")
    folder, number = user_folder() / "systems", 1
    while (path := folder / f"{stem}{f'-{number}' * (number > 1)}{SUFFIX}").exists():
        number += 1
    return path


def make_our_own(base: str, title: str, path: Path) -> System:
    """Write a new file that extends a shipped system. Raises `InputError`; replaces nothing."""
    if not title.strip():
        raise InputError("Give the system a name, such as your own names.")
    path = path.expanduser().resolve()
    path = path if path.suffix == SUFFIX else path.with_name(path.name + SUFFIX)
    if path.exists():
        raise InputError(f"{path} already exists: choose another file.")
    if is_shipped(path):
        raise InputError("That folder is the program's own: choose one of yours.")
    text = _OPENING_TEXT.format(title=quote(title), base=base)
    load_system(path, {path: text})
    make_folder(path.parent)
    write_atomically(path, text)
    return load_system(path)


def with_switch(text: str, name: str, on: bool) -> str:
    """The text of a main file, with one switch set by a single line."""
    setting = f"{'on' if on else 'off'} {name}"
    while mentions := [
        (line, statement)
        for line in lines_of(text)
        if isinstance(statement := line.statement, margin.OnOff) and name in statement.names
    ]:
        line, statement = mentions[-1]
        if len(mentions) == 1 and statement.names == [name]:
            return spliced(text, [whole(line, setting)])
        gone = removal(line, statement.fields, statement.names.index(name))
        text = spliced(text, [gone if statement.names[1:] else whole(line, "")])
    return appended(text, setting)


def with_option(text: str, name: str, value: str) -> str:
    """The text of a main file, with one option set by a single line.

    A convention's option is named after the convention: ``negative-doubles through``.
    """
    setting, words = f"set {name} {value}", name.split()
    earlier = [
        line
        for line in lines_of(text)
        if line.word == "set"
        and [each.text for each in line.statement.fields[: len(words)]] == words
    ]
    if not earlier:
        return appended(text, setting)
    return spliced(text, [whole(line, setting * (line is earlier[0])) for line in earlier])


def title_of(path: Path) -> str:
    """What a main file calls its system, found without loading it; empty if it does not say."""
    try:
        if not path.is_file():
            return ""
        with path.open("rb") as file:
            statements = [line.statement for line in lines_of(decode(file.read(_HEADER_BYTES)))]
        return next((each.title for each in statements if isinstance(each, margin.Header)), "")
    except (OSError, ValueError, InputError):
        return ""
