"""A convention card on paper or as a web page: each side is boxes in columns."""

from collections.abc import Sequence
from itertools import accumulate
from pathlib import Path

from trainer.agreements.card.alerts import ALERT, ANNOUNCE
from trainer.agreements.card.entries import CardEntry, with_suit_symbols
from trainer.agreements.card.filling import Box, Card
from trainer.agreements.card.forms import BlankSide
from trainer.pages.markup import marked
from trainer.pages.notes_html import web_page
from trainer.pages.notes_parts import STAR, STYLE
from trainer.support.files import write_atomically

_SIZES = (10, 9, 8.5, 8, 7.5, 7.25, 7, 6.75, 6.5, 6.25, 6, 5.75)
_SMALLEST_FOR_ONE_PAGE = 7
_SIZE_TO_RUN_ON = 7.5
_MARGIN, _FINENESS = 20, 4
_FEWEST_LINES_ON_A_SIDE = 6
_LETTERS_IN_A_LINE = 75
_MARKS = {
    ALERT: '<span class="alert">▲&nbsp;</span>',
    ANNOUNCE: '<span class="announce">●&nbsp;</span>',
}
_BLANK = '<span class="muted">' + "_" * 22 + "</span>"
_STYLE = """
.alert { color: #c4161c } .announce { color: #1249b8 }
p.names { font-size: 11pt; font-weight: bold; margin: 0 }
p.line { margin: 0 0 1px 8px; text-indent: -8px }
td.box { padding: 2px 3px; border: 0.5px solid #7d8a82 }
td.band { padding: 1px 3px; border: 0.5px solid #7d8a82 }
td.heading { padding: 2px 3px; background-color: #14603f; color: #ffffff; font-weight: bold }
table.boxes { border-collapse: collapse; margin-top: 3px }
"""
_PDF_STYLE = "p.line { margin: 0 0 2px 28px; text-indent: -28px } td.box { padding: 4px 8px }"
_WEB_STYLE = """
body { max-width: 75em } table.boxes { margin-bottom: 0 } section { margin-bottom: 2em }
@media print { body { font-size: 7pt; line-height: 1.15 } section + section { break-before: page }
               tr { break-inside: auto } }
"""


def write_card_html(card: Card, path: Path) -> None:
    """Raises `InputError`."""
    body = "\n".join(f"<section>{_head(card)}{s}{_key(card)}</section>" for s in _sides(card))
    size = f"{card.details.paper} {'landscape' if card.form.landscape else 'portrait'}"
    style = f"{_STYLE}{_WEB_STYLE}@page {{ size: {size}; margin: 8mm }}"
    write_atomically(path, web_page(card.title, body, style))


def write_card_pdf(card: Card, path: Path) -> None:
    """A page for each side, or one for a short card, in the largest type that fits.

    Nothing is left out: a side that fits in no type runs on. Raises `InputError`.
    """
    from trainer.pages.pdf import Pages, Sheet  # a web page needs no Qt

    sheet = Sheet(card.details.paper, card.form.landscape, _MARGIN, _FINENESS)

    def laid_out(body: str, points: float) -> Pages:
        sizes = f"td, td.band, .line, .small, .alert, .announce, .ours {{ font-size: {points}pt }}"
        pages = Pages(STYLE + _STYLE + _PDF_STYLE + sizes, sheet)
        pages.add(_head(card) + body + _key(card))
        return pages

    def fitted(body: str) -> Pages:
        tried = (laid_out(body, points) for points in _SIZES)
        return next((p for p in tried if len(p) == 1), None) or laid_out(body, _SIZE_TO_RUN_ON)

    sides = _sides(card)
    if len(laid_out("".join(sides), _SMALLEST_FOR_ONE_PAGE)) == 1:
        sides = ["".join(sides)]
    front, *others = map(fitted, sides)
    for each in others:
        front.follow_with(each)
    front.write(path, f"{card.title}: convention card, in the order of the {card.form.title}'s")


def _head(card: Card) -> str:
    names = marked(card.details.names) or f"Names {'_' * 30}"
    parts = dict.fromkeys((names, marked(card.title)))  # a system may be named after its pair
    return f'<p class="names">{" &nbsp;·&nbsp; ".join(parts)}</p>'


def _key(card: Card) -> str:
    marks = {rule.mark for rule in card.form.alerts}
    parts = [f"{sign}{mark.capitalize()}." for mark, sign in _MARKS.items() if mark in marks]
    if any(entry.own for entry in card.entries):
        parts.append(f"{STAR} Our change to {marked(card.basis)}.")
    parts.append(
        "F: forcing. GF: forcing to game. Their calls are in brackets. “Points” may include shape; "
        "HCP do not. Meanings are for the auction shown, with nobody vulnerable, unless marked. "
        "The event's own rules on alerts come first."
    )
    return f'<p class="small" style="margin: 3px 0 0 0">{" ".join(parts)}</p>'


def _sides(card: Card) -> list[str]:
    """One with only a few lines goes under the one before."""
    sides: list[str] = []
    for blank, boxes in card.sides:
        if lines := sum(len(_lines(box)) for box in boxes):
            joins = sides and lines < _FEWEST_LINES_ON_A_SIDE
            sides.append((sides.pop() if joins else "") + _side(blank, boxes))
    return sides


def _side(blank: BlankSide, boxes: Sequence[Box]) -> str:
    if blank.across:
        return _grid(blank, boxes)
    shown = [box for box in boxes if box.blank.heading or _lines(box)]
    cells = "".join(
        f'<td width="{width}%" style="padding: 0 2px">{_column(column)}</td>'
        for width, column in zip(blank.columns, _in_columns(shown), strict=True)
    )
    return f'<table class="columns" width="100%" cellspacing="0"><tr>{cells}</tr></table>'


_Part = tuple[Box, str, list[str]]
"""A box, or as much of one as is in a column, with its title and lines."""


def _in_columns(boxes: Sequence[Box]) -> list[list[_Part]]:
    """A heading starts a column. Without any there are two, which are made about as long."""
    parts = [(box, box.blank.title, _lines(box)) for box in boxes]
    if starts := [place for place, box in enumerate(boxes) if box.blank.heading]:
        return [parts[a:b] for a, b in zip(starts, [*starts[1:], len(parts)], strict=True)]
    places = [(n, row) for n, (_, _, lines) in enumerate(parts) for row in range(len(lines))]
    heights = list(accumulate(_height(parts[n][2][row]) + 2 * (row == 0) for n, row in places))
    middle = next(n for n, height in enumerate(heights) if 2 * height > heights[-1])
    place, row = places[middle]
    box, title, lines = parts[place]
    if row < 3 or len(lines) - row < 3:
        place += 2 * row > len(lines) or not place
        return [parts[:place], parts[place:]]
    rest = box, f"{title}, continued", lines[row:]
    return [[*parts[:place], (box, title, lines[:row])], [rest, *parts[place + 1 :]]]


def _height(line: str) -> int:
    """Roughly, in lines of type."""
    letters = sum(len(part.partition(">")[2]) for part in line.split("<"))
    return 1 + letters // _LETTERS_IN_A_LINE


def _column(parts: Sequence[_Part]) -> str:
    rows = []
    for box, title, lines in parts:
        if box.blank.heading:
            rows.append(f'<td class="heading">{marked(box.blank.heading)}</td>')
        rows += [f'<td class="band">{marked(title)}</td>', f'<td class="box">{"".join(lines)}</td>']
    return _table(rows)


def _grid(blank: BlankSide, boxes: Sequence[Box]) -> str:
    headings = zip(blank.across, blank.columns, strict=True)
    rows = ["".join(f'<td class="heading" width="{w}%">{marked(h)}</td>' for h, w in headings)]
    for start in range(0, len(boxes), len(blank.across)):
        cells = ["".join(_lines(box)) for box in boxes[start : start + len(blank.across)]]
        if any(cells):
            rows.append("".join(f'<td class="box">{cell}</td>' for cell in cells))
    return _table(rows)


def _table(rows: Sequence[str]) -> str:
    body = "".join(f"<tr>{cells}</tr>" for cells in rows)
    return f'<table class="boxes" width="100%" cellspacing="0">{body}</table>'


def _lines(box: Box) -> list[str]:
    lines = [marked(box.about)] * bool(box.about) + list(map(_entry, box.entries))
    lines += [f"<b>{marked(title)}:</b> {marked(text) or _BLANK}" for title, text in box.carding]
    return [f'<p class="line">{line}</p>' for line in lines]


def _entry(entry: CardEntry) -> str:
    note = f" <i>({marked(entry.note)})</i>" * bool(entry.note)
    label = f"<b>{marked(entry.label)}</b>{note}{STAR * entry.own}"
    words = marked(with_suit_symbols(entry.words))
    gap = ": " if entry.convention and words else "&nbsp; "
    return f"{_MARKS.get(entry.mark, '')}{label}{gap}{words}"
