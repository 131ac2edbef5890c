"""System notes as a web page or a PDF."""

import html
from collections.abc import Iterator
from pathlib import Path

from trainer.formats.notes import Chapter, Notes, Row, Table
from trainer.pages.markup import marked
from trainer.support.files import write_atomically
from trainer.support.progress import Progress, unwatched

_ROWS_KEPT_TOGETHER = 14
_INDENT = 22

# Qt reads this too, so it keeps to tables and plain properties.
STYLE = """
p { margin-top: 0; margin-bottom: 4px }
h1 { font-size: 22pt; color: #14603f; margin-top: 0; margin-bottom: 4px }
h2 { font-size: 15pt; color: #14603f; margin-top: 10px; margin-bottom: 6px }
td { font-size: 9pt; padding: 2px 5px; vertical-align: top }
td.band { background-color: #dfece4; font-weight: bold; font-size: 10pt; padding: 3px 5px }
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
        body.append(f'<h2 id="part-{number}">{marked(chapter.title)}</h2>')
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
    from trainer.pages.pdf import write_pdf  # Qt, which a web page does not need

    contents = " · ".join(marked(chapter.title) for chapter in notes.chapters)
    blocks = [f'{_front(notes)}<p class="muted"><b>Contents.</b> {contents}</p>']
    for chapter in notes.chapters:
        first, *others = _pieces(chapter)
        blocks += [f"<h2>{marked(chapter.title)}</h2>{first}", *others]
    return write_pdf(blocks, path, notes.title, STYLE, progress)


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
            parts.append(f"<p><b>{heading}:</b> {marked('; '.join(titles))}.</p>")
    key = "The opponents' calls are in brackets, and their passes are left out."
    if any(row.own for each in notes.chapters for table in each.tables for row in table.rows):
        key += ' <span class="ours">★</span> marks what we have changed.'
    return "".join(parts) + f'<p class="muted">{key}</p>'


def _band(table: Table) -> str:
    if table.auction is None:
        return table.title
    return f"{table.title} – ?" if table.auction.calls else "As dealer"


def _table(band: str, rows: tuple[Row, ...]) -> str:
    lines = [f'<tr><td class="band" colspan="3">{marked(band)}</td></tr>']
    for number, row in enumerate(rows):
        shade = ' class="odd"' * (number % 2)
        star = ' <span class="ours">★</span>' * row.own
        indent = f' style="padding-left: {5 + _INDENT * row.depth}px"' if row.depth else ""
        call = f'<td{shade} width="13%"{indent}><span class="call">{marked(row.label)}</span></td>'
        if meaning := meaning_of(row):
            rest = f'<td{shade} width="30%">{marked(row.name)}{star}</td><td{shade}>{meaning}</td>'
        else:
            rest = f'<td{shade} colspan="2">{marked(row.name)}{star}</td>'
        lines.append(f"<tr>{call}{rest}</tr>")
    return f'<table width="100%" cellspacing="0">{"".join(lines)}</table>'


def meaning_of(row: Row) -> str:
    """What a row shows, as HTML."""
    said = row.shows[:1].upper() + row.shows[1:]
    parts = [marked(said + ".")] if said and said.lower() != row.name.lower() else []
    if row.traits:
        parts.append(f"<b>{marked(', '.join(row.traits).capitalize())}.</b>")
    if row.example:
        parts.insert(
            0, f'<span class="muted">{marked(row.example[0].upper() + row.example[1:])}:</span>'
        )
    parts += (f'<span class="note">{marked(note)}</span>' for note in row.notes)
    return " ".join(parts)
