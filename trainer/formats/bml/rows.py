"""The lines of a bidding table as a tree of rows."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from trainer.formats.bml.calls import Word, words_of
from trainer.formats.bml.source import Remark, SourceLine
from trainer.support.errors import InputError, quoted

MAX_NESTING = 60

_ROW = re.compile(r"(\s*+)([^\s=]+)(\s*[=:]\s*|\s*)(.*)")
_UNKNOWN_ROW = re.compile(r"(\s*+)([^=]{1,30}?)(\s++=\s*)(.*)")
_SPACED_SEQUENCE = re.compile(r"(?<=[\w)♣♦♥♠]) +([-–;]+) *(?=\(?(?:[1-7][A-Z♣♦♥♠!]|[PDRX]\b)|$)")
_UNFINISHED = re.compile(r"(?:[,;:(]|\b(?:then|or|and|with|over|after|to|by|if|but|a|the))$")
_TAB = 4


@dataclass(eq=False)
class Row:
    line: SourceLine
    token: str
    words: list[Word]
    """None at all if the token is not a call."""
    is_sequence: bool
    description: str
    column: int
    """Where the description starts."""
    has_equals: bool
    children: list["Row"] = field(default_factory=list)

    def as_written(self) -> Iterator[str]:
        yield f"{' ' * self.line.indent}{self.token} {self.description}"
        for child in self.children:
            yield from child.as_written()


def row_of(line: SourceLine) -> Row | None:
    """The line as a row, if it begins with a call."""
    joined = _SPACED_SEQUENCE.sub(r"\1", line.text)
    is_sequence = joined != line.text and words_of(joined.strip())
    found = _ROW.fullmatch(joined if is_sequence else line.text)
    token = found[2].rstrip(":") if found else ""
    if not found or not (read := words_of(token)):
        return None
    description = re.sub(r"^[-–]\s+", "", found[4])
    return Row(line, token, *read, description, found.start(4), "=" in found[3])


class Layout:
    """Tells more of a description from a reply, by how far the file sets its replies in.

    In BML a line that starts under a description goes on with it. But with an indent of three or
    four, replies stand there by chance.
    """

    def __init__(self, paragraphs: Sequence[Sequence[SourceLine]]) -> None:
        self.assumed: list[Remark] = []
        self._steps: set[int] = set()
        by_chance: list[int] = []
        for paragraph in paragraphs:
            for last, row in pairwise(filter(None, map(row_of, paragraph))):
                step = row.line.indent - last.line.indent
                if step > 0 and (row.line.indent != last.column or not last.description):
                    self._steps.add(step)
                elif step > 0 and not _UNFINISHED.search(last.description):
                    by_chance += [step] * (row.has_equals or not last.has_equals)
        self._is_sure = bool(self._steps) or len(by_chance) > 1
        if not self._steps:
            self._steps = {step for step in by_chance if step <= _TAB}

    def tree(self, lines: list[SourceLine]) -> list[Row]:
        """Raises `InputError` if it is too deep."""
        rows: list[Row] = []
        for line in lines:
            row, last = row_of(line), rows[-1] if rows else None
            unknown = _UNKNOWN_ROW.fullmatch(line.text)
            if last and self._goes_on(last, line, row, bool(unknown)):
                last.description = f"{last.description} {line.text.strip()}".strip()
            elif row:
                rows.append(row)
            else:
                parts = unknown or _ROW.fullmatch(line.text)
                token, description = (parts[2], parts[4]) if parts else (line.text.strip(), "")
                column = parts.start(4) if parts else len(line.text)
                rows.append(Row(line, token, [], False, description, column, bool(unknown)))
        return _tree(rows)

    def _goes_on(self, last: Row, line: SourceLine, row: Row | None, has_equals: bool) -> bool:
        step = line.indent - last.line.indent
        if step <= 0:
            return False
        if row is None:
            return line.indent >= last.column and not (has_equals and line.indent != last.column)
        if line.indent != last.column or not last.description:
            return False
        is_a_word = row.token.islower() and not row.token[0].isdigit()
        if not row.has_equals and (last.has_equals or is_a_word):
            return True
        goes_on = step not in self._steps
        if not self._is_sure:
            taken = "more of the description above it" if goes_on else "a reply"
            reason = f"{quoted(line.text.strip())} starts under a description, and is {taken}."
            self.assumed.append(Remark.at(line, reason))
        return goes_on


def _tree(rows: list[Row]) -> list[Row]:
    """The rows by indentation. A sequence also takes the rows that stand level with it."""
    top: list[Row] = []
    stack: list[Row] = []
    for row in rows:
        while stack and not _is_under(row, stack[-1], is_outermost=len(stack) == 1):
            stack.pop()
        (stack[-1].children if stack else top).append(row)
        stack.append(row)
        if len(stack) > MAX_NESTING:
            place = f"{row.line.file}:{row.line.number}"
            raise InputError(f"{place}: a table may be nested {MAX_NESTING} deep.")
    return top


def _is_under(row: Row, parent: Row, *, is_outermost: bool) -> bool:
    is_open = not parent.description or parent.token[-1] in "-;–—"
    takes_peers = is_outermost and parent.is_sequence and is_open and not row.is_sequence
    return takes_peers or row.line.indent > parent.line.indent
