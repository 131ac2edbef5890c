"""The pieces of HTML that the system notes are made of, on the screen and on paper."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from trainer.formats.notes import Chapter, Notes, NotesTable, Row
from trainer.pages.markup import marked
from trainer.support.words import capitalised

STAR = ' <span class="ours">★</span>'
_INDENT = 20
_MOST_CHANGES = 40
_KEY = (
    "The opponents' calls are in brackets, and their passes are left out. An indented call is "
    "partner's reply to the one above. Late in an auction only what is new is listed."
)
_BY_TOPIC = "These rules hold in many auctions. An auction that is shown is only an example."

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
.or { color: #4a544e; font-style: italic }
.red { color: #c4161c }
"""


def front_matter(notes: Notes, listed: Callable[[list[str]], str]) -> list[str]:
    """The title and the conventions, in blocks. `listed` sets out a list of them."""
    basis = f"Based on {notes.basis}." if notes.basis else ""
    key = _KEY
    if _changes(notes) or any(each.own for each in notes.conventions):
        key += f"{STAR} marks what we have changed."
    about = marked(f"{notes.about} {basis}".strip())
    blocks = [f'<h1>{marked(notes.title)}</h1><p>{about}</p><p class="small">{key}</p>']
    conventions = sorted(notes.conventions, key=lambda each: each.title.casefold())
    for heading, wanted in (("We play", True), ("We do not play", False)):
        if items := [marked(c.title) + STAR * c.own for c in conventions if c.is_played is wanted]:
            blocks.append(f"<h3>{heading}</h3>{listed(items)}")
    return blocks


def chapters_of(notes: Notes) -> list[Chapter]:
    """With a partnership's own changes gathered at the start, if they are few enough to help."""
    changes = _changes(notes)
    if not 0 < len(changes) <= _MOST_CHANGES:
        return list(notes.chapters)
    table = NotesTable(f"Added to {notes.basis}, or changed in it", None, tuple(changes))
    return [Chapter("Our changes", (table,)), *notes.chapters]


def _changes(notes: Notes) -> list[Row]:
    found: dict[tuple[str, ...], Row] = {}
    for table in (table for chapter in notes.chapters for table in chapter.tables):
        above: list[str] = []
        for row in table.rows:
            above[row.depth :] = [row.label]
            if row.own:
                example = row.example or _place(table, above[:-1])
                found.setdefault(
                    (row.label, row.name, row.shows), replace(row, depth=0, example=example)
                )
    return list(found.values())


def _place(table: NotesTable, above: list[str]) -> str:
    if table.auction is None:
        return table.title
    return f"after {' – '.join([table.title, *above])}" if table.auction.calls else ""


def parts_of(chapters: Sequence[Chapter]) -> dict[str, list[int]]:
    """The headings of the contents, each with the places of its chapters."""
    parts: dict[str, list[int]] = {}
    for place, chapter in enumerate(chapters):
        parts.setdefault("By topic" if chapter.is_general else "By auction", []).append(place)
    return parts


def preface(chapter: Chapter) -> str:
    return f'<p class="small">{_BY_TOPIC}</p>' * chapter.is_general


def band(table: NotesTable) -> str:
    """The cell that heads a table."""
    if table.auction is None:
        title = table.title
    else:
        title = f"{table.title} – ?" if table.auction.calls else "As dealer"
    return f'<td class="band" colspan="3">{marked(title)}</td>'


def table_rows(table: NotesTable, links: Sequence[str] = ()) -> str:
    """`links` has, for each row, the id of the table of its replies, or nothing."""
    width = 17 if any(row.depth > 1 or row.call is None for row in table.rows) else 12
    lines = []
    for number, row in enumerate(table.rows):
        shade = ' class="odd"' * (number % 2)
        indent = f' style="padding-left: {5 + _INDENT * row.depth}px"' if row.depth else ""
        label = f'<span class="call">{marked(row.label)}</span>'
        if links and links[number]:
            label = f'<a href="#{links[number]}">{label}</a>'
        lines.append(
            f'<tr><td{shade} width="{width}%"{indent}>{label}</td>'
            f'<td{shade} width="{40 - width}%">{_name(row)}</td>'
            f'<td{shade} width="60%">{_meaning(row)}</td></tr>'
        )
    return "".join(lines)


def _name(row: Row) -> str:
    return ("" if row.name == row.label else marked(row.name)) + STAR * row.own


def _meaning(row: Row) -> str:
    ways = [] if row.shows.lower() == row.name.lower() else list(row.ways)
    if ways and not row.example:
        ways[0] = capitalised(ways[0])
    parts = [_alternatives(ways)] if ways else []
    if row.name == row.label and not (ways or row.notes):
        parts.append("No other call fits.")
    if row.traits:
        parts.append(f"<b>{marked(', '.join(row.traits).capitalize())}.</b>")
    parts += (f'<span class="note">{marked(note)}</span>' for note in row.notes)
    if row.example:
        example = marked(capitalised(row.example)) + (":" if parts else ".")
        parts.insert(0, f'<span class="muted">{example}</span>')
    return " ".join(parts)


def _alternatives(ways: list[str]) -> str:
    """Each on a line of its own, after whatever they have in common."""
    first, *others = map(marked, ways)
    if others:
        first = first.replace(" and either ", ' and<br><span class="or">either</span> ', 1)
    return ';<br><span class="or">or</span> '.join([first, *others]) + "."
