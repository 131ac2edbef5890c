"""System notes as a PDF, with a table of contents."""

from pathlib import Path

from trainer.formats.notes import Chapter, Notes
from trainer.pages import notes_parts as parts
from trainer.pages.markup import marked
from trainer.pages.pdf import Pages
from trainer.support.progress import Progress, unwatched

_ENTRIES_A_PAGE = 96


def write_pdf(notes: Notes, path: Path, progress: Progress = unwatched) -> None:
    """Raises `InputError`."""
    chapters = parts.chapters_of(notes)
    body, starts = Pages(parts.STYLE), []
    for done, chapter in enumerate(chapters):
        heading = f"<h2>{marked(chapter.title)}</h2>{parts.preface(chapter)}"
        for table in chapter.tables:
            progress(done, len(chapters))
            rows = f"<tr>{parts.band(table)}</tr>{parts.table_rows(table)}"
            block = f'{heading}<table width="100%" cellspacing="0">{rows}</table>'
            page = body.add_table(block, [row.depth for row in table.rows])
            starts += [page] * bool(heading)
            heading = ""
    # The contents take the same room whatever their numbers, so one trial is enough.
    before = len(_front(notes, chapters, starts))
    whole = _front(notes, chapters, [before + page for page in starts])
    whole.follow_with(body)
    whole.write(path, notes.title, progress)


def _front(notes: Notes, chapters: list[Chapter], starts: list[int]) -> Pages:
    pages = Pages(parts.STYLE)
    for block in parts.front_matter(notes, _listed):
        pages.add(block)
    for part, places in parts.parts_of(chapters).items():
        entries = [
            f'<td class="tight" width="40%">{marked(chapters[place].title)}</td>'
            f'<td class="tight" align="right" width="6%">{starts[place]}</td>'
            '<td class="tight" width="4%"></td>'
            for place in places
        ]
        for first in range(0, len(entries), _ENTRIES_A_PAGE):
            columns = _in_two_columns(entries[first : first + _ENTRIES_A_PAGE])
            pages.add(f"<h3>Contents, {part.lower()}</h3>{columns}")
    return pages


def _listed(items: list[str]) -> str:
    cells = '<td class="tight" width="3%">•</td><td class="tight" width="47%">{}</td>'
    return _in_two_columns(list(map(cells.format, items)))


def _in_two_columns(cells: list[str]) -> str:
    """A table that reads down each column in turn."""
    height = -(-len(cells) // 2)
    rows = "".join(f"<tr>{''.join(cells[first::height])}</tr>" for first in range(height))
    return f'<table width="100%" cellspacing="0">{rows}</table>'
