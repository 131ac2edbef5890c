"""System notes as a web page."""

import html
from collections.abc import Iterator, Mapping
from pathlib import Path

from trainer.bridge import PASS, Call
from trainer.formats.notes import Chapter, Notes, NotesTable
from trainer.pages import notes_parts as parts
from trainer.pages.markup import marked
from trainer.support.files import write_atomically

_SCREEN_STYLE = """
body { font-family: system-ui, "Segoe UI", "DejaVu Sans", sans-serif; line-height: 1.4;
       color: #1b2420; background: #fff; max-width: 58em; margin: 2em auto; padding: 0 1em;
       overflow-wrap: break-word; print-color-adjust: exact }
h1 { font-size: 2em }
h2 { font-size: 1.4em; margin-top: 1.6em; border-bottom: 2px solid #14603f }
h2 a { float: right; font-size: 0.65em; font-weight: normal; line-height: 2.2 }
h3 { font-size: 1.1em; margin-top: 1em }
h2, h3, h2 + p { break-after: avoid }
.small { font-size: 0.9em }
table { margin-bottom: 1em; border-collapse: collapse }
td, td.band { font-size: inherit }
tr, li { break-inside: avoid }
a { color: #14603f }
ul { columns: 20em; margin: 0; padding: 0 }
li { margin-left: 1.2em }
nav div { columns: 16em }
nav a { display: block; text-decoration: none; padding: 1px 0 }
nav a:hover { text-decoration: underline }
.notes a { color: inherit }
.notes thead { position: sticky; top: 0 }
@media screen and (max-width: 40em) {
  .notes, .notes thead, .notes tbody { display: block }
  .notes tr { display: grid; grid-template-columns: minmax(3.4em, max-content) 1fr }
  .notes td { width: auto }
  .notes td.band { grid-column: span 2 }
  .notes td:first-child { grid-row: span 2; max-width: 7em }
  .notes td.band { max-width: none }
  .notes td:nth-child(2) { font-weight: 600 }
  .notes td:empty { padding: 0 }
  .columns, .columns > tbody, .columns > tbody > tr, .columns > tbody > tr > td {
    display: block; width: 100%; padding: 0 !important }
}
@media print {
  body { margin: 0; max-width: none; font-size: 9.5pt }
  nav, h2 a { display: none }
  a { color: inherit; text-decoration: none }
  .notes thead { position: static }
}
"""

_Anchors = Mapping[tuple[Call, ...], NotesTable]
"""The table for each auction."""


def write_html(notes: Notes, path: Path) -> None:
    """One file that needs no other. Raises `InputError`."""
    chapters = parts.chapters_of(notes)
    tables = [table for chapter in chapters for table in chapter.tables]
    anchors = {each.auction.calls: each for each in tables[::-1] if each.auction is not None}
    body = [*parts.front_matter(notes, _listed), *_contents(chapters)]
    for place, chapter in enumerate(chapters):
        back = '<a href="#contents">Contents</a>'
        body += [f'<h2 id="part-{place}">{marked(chapter.title)} {back}</h2>']
        body += [parts.preface(chapter), *(_table(table, anchors) for table in chapter.tables)]
    write_atomically(path, web_page(notes.title, "\n".join(filter(None, body))))


def web_page(title: str, body: str, style: str = "") -> str:
    return (
        '<!DOCTYPE html>\n<html lang="en">\n<head>\n<meta charset="utf-8">\n'
        '<meta name="generator" content="bidtrainer">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>{html.escape(title)}</title>\n"
        f"<style>{parts.STYLE}{_SCREEN_STYLE}{style}</style>\n</head>\n"
        f"<body>\n{body}\n</body>\n</html>\n"
    )


def _listed(items: list[str]) -> str:
    return f"<ul>{''.join(f'<li>{item}</li>' for item in items)}</ul>"


def _contents(chapters: list[Chapter]) -> Iterator[str]:
    yield '<nav><h2 id="contents">Contents</h2>'
    for heading, places in parts.parts_of(chapters).items():
        links = "".join(f'<a href="#part-{n}">{marked(chapters[n].title)}</a>' for n in places)
        yield f"<h3>{heading}</h3><div>{links}</div>"
    yield "</nav>"


def _table(table: NotesTable, anchors: _Anchors) -> str:
    identity, links = "", list[str]()
    if table.auction is not None:
        calls = table.auction.calls
        identity = f' id="{_anchor(calls)}"' * (anchors[calls] is table)
        links = list(_links(table, calls, anchors))
    return (
        f'<table class="notes" width="100%"{identity}><thead><tr>{parts.band(table)}</tr></thead>'
        f"<tbody>{parts.table_rows(table, links)}</tbody></table>"
    )


def _links(table: NotesTable, start: tuple[Call, ...], anchors: _Anchors) -> Iterator[str]:
    """Each call leads to the table of partner's replies, if there is one."""
    calls = start
    for row in table.rows:
        calls = (*calls[: len(start) + 2 * row.depth], row.call or PASS, PASS)
        yield _anchor(calls) if calls in anchors else ""


def _anchor(calls: tuple[Call, ...]) -> str:
    return "-".join(["after", *(call.text for call in calls)])
