"""A BML file's paragraphs: its bidding tables as trees of rows, and the prose between them."""

import re
from dataclasses import dataclass
from itertools import groupby

from trainer.formats.bml.rows import Layout, Row, row_of
from trainer.formats.bml.source import HASH, Remark, SourceLine
from trainer.support.errors import quoted

_HEADING = re.compile(r"\s*\*+\s+(.*)")
_SETTING = re.compile(rf"{HASH}((?i:SEAT|VUL|HIDE|BIDTABLE))\b\s*(.*)")
_FOUR_CALLS = re.compile(r"\s*(?:\(?(?:[1-7](?:NT|[CDHSN])|[PDR])\)?(?:\s+|$)){4}$")
_VALUES = {"SEAT": r"0|[1-4]|12|34", "VUL": r"[YN0]{2}"}


@dataclass
class BiddingTable:
    rows: list[Row]
    prose: list[str]
    """The headings and paragraphs since the last table."""
    seat: str
    vulnerability: str


class Tables:
    def __init__(self, lines: list[SourceLine]) -> None:
        self.tables: list[BiddingTable] = []
        self.prose: list[str] = []
        """What follows the last table."""
        self.skipped: list[Remark] = []
        self.assumed: list[Remark] = []
        self.has_headings = False
        self._settings = {"SEAT": "0", "VUL": "00"}
        self._heading: Row | None = None
        paragraphs = self._paragraphs(lines)
        self._layout = Layout(paragraphs)
        for paragraph in paragraphs:
            self._read(paragraph)
        self.assumed += self._layout.assumed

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
        row = row_of(SourceLine(line.file, line.number, title))
        is_auction = row and len(row.words) > 1 and not row.description
        self._heading = row if is_auction else None

    def _add_table(self, lines: list[SourceLine]) -> None:
        """Take the lines gathered so far, and leave the list empty."""
        if not lines:
            return
        rows = self._layout.tree(lines)
        if self._heading and not rows[0].is_sequence:
            heading = self._heading
            reason = f"The table names no auction, so it is put under its heading, {heading.token}."
            self.assumed.append(Remark.at(lines[0], reason))
            restates = len(rows) == 1 and rows[0].words == heading.words[-1:]
            words = heading.words[:-1] if restates else heading.words
            rows = [Row(heading.line, heading.token, words, True, "", 0, False, rows)]
        self.tables.append(
            BiddingTable(rows, self.prose, self._settings["SEAT"], self._settings["VUL"])
        )
        self.prose = []
        lines.clear()


def _starts_a_table(line: SourceLine, in_prose: bool) -> bool:
    """A sentence may begin with a call too, so the less certain forms need more to go on."""
    row = row_of(line)
    if row is None or _FOUR_CALLS.match(line.text):  # the diagram of an auction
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
    head, row = row_of(above[0]), row_of(line)
    if not head or not row or row.is_sequence:
        return False
    is_bare = len(above) == 1 and head.is_sequence and not head.description
    are_tables = all(_starts_a_table(each, in_prose=False) for each in (above[0], line))
    return are_tables and (is_bare or line.indent > above[0].indent)
