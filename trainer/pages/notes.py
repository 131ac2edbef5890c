"""System notes as a web page or a PDF."""

import html
from collections.abc import Iterator
from pathlib import Path

from trainer.formats.notes import Chapter, Notes, Row, Table
from trainer.pages.markup import marked
from trainer.support.files import write_atomically
from trainer.support.progress import Progress, unwatched
from trainer.support.words import capitalised

_ROWS_KEPT_TOGETHER = 14
_INDENT = 22

# Qt reads this too, so it keeps to tables and plain properties.
STYLE = """
p { margin-top: 0; margin-bottom: 4px }
h1 { font-size: 22pt; color: #14603f; margin-top: 0; margin-bottom: 4px }
h2 { font-size: 15pt; color: #14603f; margin-top: 10px; margin-bottom: 6px }
td { font-size: 9pt; padding: 2px 5px; vertical-align: top }
td.band { background-color: #dfece4; font-weight: bold; font-size: 10pt; padding: 3px 5px }
td.tight { padding: 1px 8px 1px 0 }
h3 { font-size: 11pt; color: #14603f; margin-top: 10px; margin-bottom: 2px }
.small { color: #4a544e; font-size: 9pt }
td.odd { background-color: #f5f5f1 }
.call { font-weight: bold }
.muted { color: #4a544e }
.note { color: #4a544e; font-style: italic }
.ours { color: #8a4b00; font-weight: bold }
.red { color: #c4161c }
"""
_SCREEN_STYLE = """
body { font-family: system-ui, "Segoe UI", "DejaVu Sans", sans-serif; line-height: 1.4;
       color: #1b2420; background: #fff; max-width: 58em; margin: 2em auto; padding: 0 1em }
h2 { margin-top: 1.6em; border-bottom: 2px solid #14603f; break-after: avoid }
table { margin-bottom: 1em; border-collapse: collapse; table-layout: auto }
td, td.band { font-size: inherit; overflow-wrap: anywhere }
tr { break-inside: avoid }
.call { white-space: nowrap }
nav { columns: 16em; margin: 1em 0 }
nav a { display: block; color: #14603f; text-decoration: none; padding: 1px 0 }
nav a:hover { text-decoration: underline }
@media print { body { margin: 0; max-width: none; font-size: 10pt } nav { display: none } }
"""


def write_html(notes: Notes, path: Path) -> None:
    """One file that needs no other. Raises `InputError`."""
    chapters = list(enumerate(notes.chapters, 1))
    links = "".join(f'<a href="#part-{n}">{marked(each.title)}</a>' for n, each in chapters)
    body = [_front(notes), f'<nav aria-label="Contents">{links}</nav>']
    for number, chapter in chapters:
        body.append(_heading(chapter, f' id="part-{number}"'))
        body += (_table(_band(table), table.rows) for table in chapter.tables)
    write_atomically(path, web_page(notes.title, "\n".join(body)))


def web_page(title: str, body: str) -> str:
    return (
        '<!DOCTYPE html>\n<html lang="en">\n<head>\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>{html.escape(title)}</title>\n<style>{STYLE}{_SCREEN_STYLE}</style>\n</head>\n"
        f"<body>\n{body}\n</body>\n</html>\n"
    )


def write_notes_pdf(notes: Notes, path: Path, progress: Progress = unwatched) -> int:
    """Returns the number of pages. Raises `InputError`."""
    from trainer.pages.pdf import NEW_PAGE, first_pages, write_pdf  # a web page needs no Qt

    body: list[str] = []
    starts = []
    for chapter in notes.chapters:
        first, *others = _pieces(chapter)
        starts.append(len(body))
        body += [_heading(chapter, "") + first, *others]
    # The contents take the same room whatever their numbers, so one trial layout is enough.
    front = [_front(notes), _contents(notes, [0] * len(starts)), NEW_PAGE]
    pages = first_pages([*front, *body], STYLE, progress)[len(front) :]
    front[1] = _contents(notes, [pages[start] for start in starts])
    return write_pdf([*front, *body], path, notes.title, STYLE, progress)


def _contents(notes: Notes, pages: list[int]) -> str:
    entries = [
        f'<td width="40%">{marked(chapter.title)}</td>'
        f'<td align="right" width="5%">{page}</td><td width="5%"></td>'
        for chapter, page in zip(notes.chapters, pages, strict=True)
    ]
    return "<h2>Contents</h2>" + _in_columns(entries, 2)


def _in_columns(cells: list[str], columns: int) -> str:
    """A table that reads down each column in turn."""
    height = -(-len(cells) // columns)
    rows = ("".join(cells[first::height]) for first in range(height))
    body = "".join(f"<tr>{row}</tr>" for row in rows).replace("<td", '<td class="tight"')
    return f'<table width="100%" cellspacing="0">{body}</table>'


def _heading(chapter: Chapter, attributes: str) -> str:
    note = (
        '<p class="small">These rules hold in many auctions: the auctions shown are examples.</p>'
    )
    return f"<h2{attributes}>{marked(chapter.title)}</h2>" + note * chapter.is_general


def _pieces(chapter: Chapter) -> Iterator[str]:
    """The chapter's tables, the long ones cut so that no page is left half empty."""
    for table in chapter.tables:
        count = len(table.rows)
        size = -(-count // -(-count // (2 * _ROWS_KEPT_TOGETHER)))
        for start in range(0, count, size):
            band = _band(table) + " (continued)" * bool(start)
            yield _table(band, table.rows[start : start + size])


def _front(notes: Notes) -> str:
    parts = [f"<h1>{marked(notes.title)}</h1>"]
    if notes.about:
        parts.append(f"<p>{marked(notes.about)}</p>")
    for heading, wanted in (("We play", True), ("We do not play", False)):
        if titles := [title for title, on in notes.conventions if on is wanted]:
            cells = [f'<td width="50%">• {marked(title)}</td>' for title in sorted(titles)]
            parts.append(f"<h3>{heading}</h3>{_in_columns(cells, 2)}")
    key = "The opponents' calls are in brackets, and their passes are left out."
    if any(row.own for each in notes.chapters for table in each.tables for row in table.rows):
        key += ' <span class="ours">★</span> marks what we have changed.'
    parts.insert(1 + bool(notes.about), f'<p class="small">{key}</p>')
    return "".join(parts)


def _band(table: Table) -> str:
    if table.auction is None:
        return table.title
    return f"{table.title} – ?" if table.auction.calls else "As dealer"


def _table(band: str, rows: tuple[Row, ...]) -> str:
    lines = [f'<tr><td class="band" colspan="3">{marked(band)}</td></tr>']
    width = 14 if any(row.depth or row.call is None for row in rows) else 8
    for number, row in enumerate(rows):
        shade = ' class="odd"' * (number % 2)
        star = ' <span class="ours">★</span>' * row.own
        indent = f' style="padding-left: {5 + _INDENT * row.depth}px"' if row.depth else ""
        label = f'<span class="call">{marked(row.label)}</span>'
        call = f'<td{shade} width="{width}%"{indent}>{label}</td>'
        name = marked(row.name) + star
        if meaning := meaning_of(row):
            rest = f'<td{shade} width="{36 - width}%">{name}</td><td{shade}>{meaning}</td>'
        else:
            rest = f'<td{shade} colspan="2">{name}</td>'
        lines.append(f"<tr>{call}{rest}</tr>")
    return f'<table width="100%" cellspacing="0">{"".join(lines)}</table>'


def meaning_of(row: Row) -> str:
    """What a row shows, as HTML."""
    said = capitalised(row.shows)
    parts = [marked(said + ".")] if said and said.lower() != row.name.lower() else []
    if row.traits:
        parts.append(f"<b>{marked(', '.join(row.traits).capitalize())}.</b>")
    if row.example:
        parts.insert(0, f'<span class="muted">{marked(capitalised(row.example))}:</span>')
    parts += (f'<span class="note">{marked(note)}</span>' for note in row.notes)
    return " ".join(parts)
