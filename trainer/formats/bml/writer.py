"""System notes as BML."""

import textwrap
import zlib
from collections.abc import Sequence

from trainer.bridge import DOUBLE, PASS, REDOUBLE, Auction, Call
from trainer.formats.notes import Notes, Row

GENERATOR = "bidtrainer"
"""Tells the importer that each description is a name, a colon and the meaning."""

_CODES = str.maketrans({"♣": "!c", "♦": "!d", "♥": "!h", "♠": "!s", "–": "--"})
_WIDTH = 96
_SEAL = f"// Checksum of the notes as {GENERATOR} wrote them: "


def write_bml(notes: Notes) -> str:
    """Auctions become bidding tables. Rules that hold in many auctions become lists.

    BML's own tools tell what a paragraph is by its start, and take one keyword from each.
    """
    metadata = {"TITLE": notes.title, "DESCRIPTION": notes.about, "GENERATOR": GENERATOR}
    blocks = [f"#+{key}: {_coded(text)}" for key, text in metadata.items() if text]
    for chapter in notes.chapters:
        blocks.append(f"* {_coded(chapter.title)}")
        for table in chapter.tables:
            if table.auction is None:
                blocks += [f"** {_coded(table.title)}", "\n".join(map(_item, table.rows))]
            elif table.rows:
                blocks += _table(table.rows, table.auction)
    text = "\n\n".join(filter(None, blocks)) + "\n\n"
    return text + _seal(text.encode("utf-8", "replace"))


def is_as_written(data: bytes) -> bool:
    """Whether a file is from `write_bml`, and has not been edited since."""
    text, mark, rest = data.replace(b"\r\n", b"\n").rpartition(_SEAL.encode())
    return mark + rest == _seal(text).encode()


def _seal(text: bytes) -> str:
    return f"{_SEAL}{zlib.crc32(text):08x}\n"


def _coded(text: str) -> str:
    return " ".join(text.split()).translate(_CODES)


def _call(call: Call) -> str:
    return {DOUBLE: "D", REDOUBLE: "R"}.get(call, call.text)


def _table(rows: Sequence[Row], auction: Auction) -> list[str]:
    """Its paragraphs. A table must start with a bid, so #SEAT stands for any passes before one."""
    passes = next((i for i, call in enumerate(auction.calls) if call is not PASS), len(auction))
    contested = any(call is not PASS for call in auction.calls[::-2])
    calls = [
        f"({_call(call)})" if theirs else _call(call)
        for index, call in enumerate(auction.calls)
        if (not (theirs := (len(auction) - index) % 2) or contested) and index >= passes
    ]
    lines = ["-".join(calls) + "-"] if calls else []
    for row in rows if calls else _pass_last(rows):
        assert row.call is not None
        lines.append(f"{'  ' * row.depth}{_call(row.call):2} = {_coded(_description(row))}")
    table = "\n".join(["#BIDTABLE"] * lines[0].startswith("P") + lines)
    seat = "34" if passes >= 2 and not contested else str(passes + 1)
    return [f"#SEAT {seat}", table, "#SEAT 0"] if passes else [table]


def _pass_last(rows: Sequence[Row]) -> list[Row]:
    """Each row keeps its replies."""
    bids, passes = list[Row](), list[Row]()
    taking = bids
    for row in rows:
        if not row.depth:
            taking = passes if row.call is PASS else bids
        taking.append(row)
    return bids + passes


def _description(row: Row) -> str:
    meaning = ", ".join(filter(None, (row.shows, *row.traits)))
    notes = " ".join(row.notes) if row.text_only or not row.shows else ""
    return ": ".join(filter(None, (row.name.replace(": ", ", "), f"{meaning} {notes}".strip())))


def _item(row: Row) -> str:
    example = f" (as {row.example})" if row.example else ""
    text = _coded(f"{row.label}{example} {_description(row)}")
    lines = textwrap.wrap(text, _WIDTH, break_long_words=False, break_on_hyphens=False)
    return "- " + "\n  ".join(lines).replace("\n  -", " -")  # a dash would start another item
