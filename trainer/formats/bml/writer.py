"""System notes as BML."""

import textwrap
from collections.abc import Iterator

from trainer.bridge import DOUBLE, PASS, REDOUBLE, Auction, Call
from trainer.formats.notes import Notes, Row, Table

GENERATOR = "bidtrainer"
"""Tells the importer that each description is a name, a colon and the meaning."""

_CODES = str.maketrans({"♣": "!c", "♦": "!d", "♥": "!h", "♠": "!s", "–": "--"})
_WIDTH = 96


def write_bml(notes: Notes) -> str:
    """Auctions become bidding tables. Rules that hold in many auctions become lists."""
    metadata = {"TITLE": notes.title, "DESCRIPTION": notes.about, "GENERATOR": GENERATOR}
    blocks = ["\n".join(f"#+{key}: {_coded(text)}" for key, text in metadata.items() if text)]
    for chapter in notes.chapters:
        blocks.append(f"* {_coded(chapter.title)}")
        for table in chapter.tables:
            if table.auction is None:
                blocks += [f"** {_coded(table.title)}", "\n".join(map(_item, table.rows))]
            else:
                blocks.append("\n".join(_table(table, table.auction)))
    return "\n\n".join(blocks) + "\n"


def _coded(text: str) -> str:
    return " ".join(text.split()).translate(_CODES)


def _call(call: Call) -> str:
    return {DOUBLE: "D", REDOUBLE: "R"}.get(call, call.text)


def _table(table: Table, auction: Auction) -> Iterator[str]:
    contested = any(call is not PASS for call in auction.calls[::-2])
    calls = [
        f"({_call(call)})" if theirs else _call(call)
        for index, call in enumerate(auction.calls)
        if not (theirs := (len(auction) - index) % 2) or contested
    ]
    if calls:
        yield "-".join(calls) + "-"
    for row in table.rows:
        assert row.call is not None
        yield f"{'  ' * row.depth}{_call(row.call):2} = {_coded(_description(row))}"


def _description(row: Row) -> str:
    meaning = ", ".join(filter(None, (row.shows, *row.traits)))
    notes = " ".join(row.notes) if row.text_only or not row.shows else ""
    return ": ".join(filter(None, (row.name.replace(": ", ", "), f"{meaning} {notes}".strip())))


def _item(row: Row) -> str:
    example = f" (as {row.example})" if row.example else ""
    text = _coded(f"{row.label}{example} {_description(row)}")
    return textwrap.fill(text, _WIDTH, initial_indent="- ", subsequent_indent="  ")
