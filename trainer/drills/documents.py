"""The envelope of the files that teachers and students send each other: versioned JSON."""

import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from trainer.drills.plain import Plain, take
from trainer.support.errors import InputError
from trainer.support.files import write_atomically
from trainer.support.keys import once_each

VALUE_LIMIT = 4_000_000
"""JSON values in a file. A few bytes of text can stand for far more in memory."""

_BY_HAND = 500_000
"""More values than anybody edits, and too many to look through for a repeated key."""

_CUT_SHORT = "it stops short, as if only part of it had arrived. Ask for it again"

_FORMAT = re.compile(r'format["”]\s{0,99}:\s{0,99}["“]bidtrainer-(\w+)')


@dataclass(frozen=True)
class Format:
    name: str
    version: int

    @property
    def suffix(self) -> str:
        return f".{self.name}"

    def holds(self, text: str) -> bool:
        """Whether the text says that it is in this format, even if it is damaged."""
        head = text[:1000]
        found = _FORMAT.search(text if head.lstrip().startswith("{") else head)
        return found is not None and found[1] == self.name

    def write(self, path: Path, content: Plain) -> None:
        """One line for each field and for each item of a list, so that files compare well."""
        fields = {"format": f"bidtrainer-{self.name}", "version": self.version, **content}
        lines = [f'"{key}": {_dumped(value)}' for key, value in fields.items()]
        write_atomically(path, "{\n" + ",\n".join(lines) + "\n}\n")

    @contextmanager
    def reading(self, text: str, source: object) -> Iterator[Plain]:
        """The checked document. Errors raised while it is in use come to name the file."""
        if not self.holds(text):
            what = f"not a {self.name} file" if text.strip() else "empty"
            raise InputError(f"{source} is {what}.")
        if (values := sum(map(text.count, ",[{"))) > VALUE_LIMIT:
            raise InputError(f"{source} is too large: the limit is {VALUE_LIMIT:,} values.")
        try:
            content = json.loads(text, object_pairs_hook=once_each if values < _BY_HAND else None)
        except InputError as error:
            raise InputError(f"{source} is damaged: {error}") from None
        except json.JSONDecodeError as error:
            why = _CUT_SHORT if _is_cut_short(text, error) else error.msg
            raise InputError(f"{source} is damaged at line {error.lineno}: {why}.") from None
        except (ValueError, RecursionError):
            raise InputError(f"{source} is damaged: a value is too long or too deep.") from None
        try:
            if (version := take(content, "version", int)) > self.version:
                raise InputError(
                    f"It was written by a newer version of this program (format {version}; "
                    f"this one reads {self.version}). Upgrade the program."
                )
            yield content
        except InputError as error:
            raise InputError(f"{source}: {error}") from None


def _is_cut_short(text: str, error: json.JSONDecodeError) -> bool:
    is_in_the_last_word = re.fullmatch(r"[\w.\\-]*[\s\0]*", text[error.pos :]) is not None
    return error.msg != "Extra data" and (is_in_the_last_word or "Unterminated" in error.msg)


def _dumped(value: object) -> str:
    if isinstance(value, list) and value:
        return "[\n" + ",\n".join(json.dumps(item, ensure_ascii=False) for item in value) + "\n]"
    return json.dumps(value, ensure_ascii=False)


DRILL = Format("drill", 1)
RESULTS = Format("results", 1)
WAITING = Format("waiting", 1)
