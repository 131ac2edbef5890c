"""A BML file's paragraphs: its bidding tables as trees of rows, and the prose between them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby

from trainer.formats.bml.calls import Word, words_of
from trainer.formats.bml.source import Remark, SourceLine
from trainer.support.errors import InputError, quoted

MAX_NESTING = 60

_ROW = re.compile(r"(\s*+)([^\s=]+)(\s*[=:]\s*|\s*)(.*)")
_UNKNOWN_ROW = re.compile(r"(\s*+)([^=]{1,30}?)(\s++=\s*)(.*)")
_SPACED_SEQUENCE = re.compile(r"(?<=[\w)♣♦♥♠]) +([-–;]+) *(?=\(?(?:[1-7][A-Z♣♦♥♠!]|[PDRX]\b)|$)")
_HEADING = re.compile(r"\s*\*+\s+(.*)")
_SETTING = re.compile(r"\s*#(SEAT|VUL|HIDE|BIDTABLE)\b\s*(.*)", re.IGNORECASE)
_VALUES = {"SEAT": r"0|[1-4]|12|34", "VUL": r"[YN0]{2}"}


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


@dataclass
class Table:
    rows: list[Row]
    prose: list[str]
    """The headings and paragraphs since the last table."""
    seat: str
    vulnerability: str


class Tables:
    def __init__(self, lines: list[SourceLine]) -> None:
        self.tables: list[Table] = []
        self.prose: list[str] = []
        """What follows the last table."""
        self.skipped: list[Remark] = []
        self.assumed: list[Remark] = []
        self.has_headings = False
        self._settings = {"SEAT": "0", "VUL": "00"}
        self._heading: Row | None = None
        for paragraph in self._paragraphs(lines):
            self._read(paragraph)

    def _paragraphs(self, lines: list[SourceLine]) -> list[list[SourceLine]]:
        """An empty line ends a table, unless what follows can only be its replies."""
        paragraphs: list[list[SourceLine]] = []
        for is_text, group in groupby(lines, lambda line: bool(line.text)):
            if not is_text:
                continue
            paragraph = list(group)
            if paragraphs and _replies_to(paragraphs[-1], paragraph[0]):
                reason = "This is taken as part of the table above, in spite of the empty line."
                self.assumed.append(Remark.at(paragraph[0], reason))
                paragraphs[-1] += paragraph
            else:
                paragraphs.append(paragraph)
        return paragraphs

    def _read(self, paragraph: list[SourceLine]) -> None:
        table: list[SourceLine] = []
        in_prose = False
        for line in paragraph:
            setting, heading = _SETTING.match(line.text), _HEADING.match(line.text)
            if setting and setting[1].upper() in self._settings:
                self._add_table(table)
                self._set(line, setting[1].upper(), setting[2].upper())
            elif heading and (not table or not line.indent):
                self._add_table(table)
                self._start_section(line, heading[1])
            elif setting:
                continue
            elif re.match(r"\s*#[A-Za-z]{3}", line.text):
                self.skipped.append(Remark.at(line, f"{quoted(line.text)} is not a BML command."))
            elif table or _starts_a_table(line, in_prose):
                table.append(line)
            else:
                in_prose = True
                self.prose.append(line.text.strip())
        self._add_table(table)
        if self.prose:
            self.prose.append("")

    def _set(self, line: SourceLine, word: str, value: str) -> None:
        if re.fullmatch(_VALUES[word], value):
            self._settings[word] = value
        else:
            self.skipped.append(Remark.at(line, f"{quoted(value)} is not a value for #{word}."))

    def _start_section(self, line: SourceLine, title: str) -> None:
        self.has_headings = True
        self.prose.append(line.text.strip())
        row = _row(SourceLine(line.file, line.number, title))
        is_auction = row and len(row.words) > 1 and not row.description
        self._heading = row if is_auction else None

    def _add_table(self, lines: list[SourceLine]) -> None:
        """Take the lines gathered so far, and leave the list empty."""
        if not lines:
            return
        rows = _tree(_rows(lines))
        if self._heading and not rows[0].is_sequence:
            heading = self._heading
            reason = f"The table names no auction, so it is put under its heading, {heading.token}."
            self.assumed.append(Remark.at(lines[0], reason))
            restates = len(rows) == 1 and rows[0].words == heading.words[-1:]
            words = heading.words[:-1] if restates else heading.words
            rows = [Row(heading.line, heading.token, words, True, "", 0, False, rows)]
        self.tables.append(Table(rows, self.prose, self._settings["SEAT"], self._settings["VUL"]))
        self.prose = []
        lines.clear()


def _row(line: SourceLine) -> Row | None:
    """The line as a row, if it begins with a call."""
    joined = _SPACED_SEQUENCE.sub(r"\1", line.text)
    is_sequence = joined != line.text and words_of(joined.strip())
    found = _ROW.fullmatch(joined if is_sequence else line.text)
    token = found[2].rstrip(":") if found else ""
    if not found or not (read := words_of(token)):
        return None
    description = re.sub(r"^[-–]\s+", "", found[4])
    return Row(line, token, *read, description, found.start(4), "=" in found[3])


def _starts_a_table(line: SourceLine, in_prose: bool) -> bool:
    """A sentence may begin with a call too, so the less certain forms need more to go on."""
    row = _row(line)
    if row is None:
        return False
    if row.is_sequence and not row.description:
        return True
    certain = row.has_equals or row.is_sequence
    if in_prose:
        return False
    first = row.words[0]
    return (
        certain
        or first.text == "P"
        or ("!" not in row.token and (first.theirs or first.text[0].isdigit()) and not first.is_any)
    )


def _replies_to(above: list[SourceLine], line: SourceLine) -> bool:
    """Whether the line is a call that is set in under a table, or follows a bare ``1N-``."""
    head, row = _row(above[0]), _row(line)
    if not head or not row or row.is_sequence:
        return False
    is_bare = len(above) == 1 and head.is_sequence and not head.description
    are_tables = all(_starts_a_table(each, in_prose=False) for each in (above[0], line))
    return are_tables and (is_bare or line.indent > above[0].indent)


def _rows(lines: list[SourceLine]) -> list[Row]:
    rows: list[Row] = []
    for line in lines:
        row, last = _row(line), rows[-1] if rows else None
        unknown = _UNKNOWN_ROW.fullmatch(line.text)
        if last and _goes_on(last, line, row, bool(unknown)):
            last.description = f"{last.description} {line.text.strip()}".strip()
        elif row:
            rows.append(row)
        else:
            parts = unknown or _ROW.fullmatch(line.text)
            token, description = (parts[2], parts[4]) if parts else (line.text.strip(), "")
            column = parts.start(4) if parts else len(line.text)
            rows.append(Row(line, token, [], False, description, column, bool(unknown)))
    return rows


def _goes_on(last: Row, line: SourceLine, row: Row | None, has_equals: bool) -> bool:
    """Whether the line is more of the last description, which it is if it is set under it."""
    if line.indent <= last.line.indent:
        return False
    if row is None:
        return line.indent >= last.column and not (has_equals and line.indent != last.column)
    if line.indent != last.column or row.has_equals or not last.description:
        return False
    # With an indent of three or four, replies stand under the description by chance.
    return last.has_equals or (row.token.islower() and not row.token[0].isdigit())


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
