"""A lesson page, ready to be shown: its words, with tables and calls that agree with the system.

`read_page` is all that a page needs. It does not have to be part of a course.
"""

import re
from contextlib import suppress
from dataclasses import dataclass

from trainer.bidding import Position
from trainer.bridge import Auction, Call, Hand, Vulnerability
from trainer.coach.marker import grade
from trainer.coach.marks import Mark
from trainer.coach.portraits import portrait
from trainer.course.figures import Figures, position_after
from trainer.course.markup import (
    Draft,
    HandDraft,
    RowDraft,
    Style,
    TableDraft,
    Words,
    at_line,
    parse_page,
)
from trainer.course.recounting import recounted
from trainer.course.teaching import meanings_in, position_of
from trainer.language import Forcing, System
from trainer.support.errors import InputError
from trainer.support.progress import Progress, unwatched
from trainer.support.words import capitalised

_FORCES = {Forcing.NONE: "", Forcing.ROUND: "Forcing.", Forcing.GAME: "Forcing to game."}


@dataclass(frozen=True)
class Prose:
    text: str
    style: Style = Style.PARAGRAPH


@dataclass(frozen=True)
class Row:
    calls: tuple[Call, ...]
    name: str
    shows: str


@dataclass(frozen=True)
class CallTable:
    caption: str
    rows: tuple[Row, ...]


@dataclass(frozen=True)
class WorkedHand:
    """South is to call."""

    auction: Auction
    vulnerability: Vulnerability
    hand: Hand
    call: Call
    """The right one."""
    reasoning: str
    mistake: Call | None = None
    """The wrong call, if the hand is there to warn against one."""

    @property
    def situation(self) -> str:
        return (recounted(self.auction) or "You deal") + {
            Vulnerability.NS: ", with your side vulnerable",
            Vulnerability.EW: ", with their side vulnerable",
            Vulnerability.BOTH: ", with both sides vulnerable",
        }.get(self.vulnerability, "")


Block = Prose | CallTable | WorkedHand


@dataclass(frozen=True)
class Page:
    """All of its text is plain, and is never markup."""

    title: str
    blocks: tuple[Block, ...]
    faults: tuple[str, ...] = ()
    """For the writer: each part that the system contradicts, and that was therefore left out."""


def read_page(text: str, system: System, title: str = "", progress: Progress = unwatched) -> Page:
    """Raises `InputError`, with the line, if the text cannot be read. Run it in a task."""
    return page_of(parse_page(text, system), system, title, progress)


def page_of(
    draft: Draft,
    system: System,
    title: str,
    progress: Progress = unwatched,
    *,
    is_borrowed: bool = False,
) -> Page:
    """A page that `is_borrowed` was written for another system, so its tables are worded anew."""
    writer = _Writer(system, is_borrowed)
    blocks: list[Block] = []
    for done, part in enumerate(draft):
        progress(done, len(draft))
        try:
            with at_line(part.line):
                blocks += writer.blocks(part)
        except InputError as error:
            writer.faults.append(str(error))
    return Page(title, tuple(blocks), tuple(writer.faults))


def _repeats(text: str, name: str) -> bool:
    """Whether a row's own words have most of those in its name."""
    said, named = (set(re.findall(r"\w{3,}", each.casefold())) for each in (text, name))
    return len(named & said) > len(named - said)


class _Writer:
    def __init__(self, system: System, is_borrowed: bool) -> None:
        self._system, self._is_borrowed = system, is_borrowed
        self._figures = Figures(system)
        self.faults: list[str] = []

    def blocks(self, part: Words | TableDraft | HandDraft) -> list[Block]:
        if isinstance(part, Words):
            return [Prose(self._figures.filled(part.text), part.style)]
        if isinstance(part, HandDraft):
            return [self._worked(part)]
        position, rows = position_after(self._system, part.auction), []
        for row in part.rows:
            try:
                rows.append(self._row(row, position))
            except InputError as error:
                self.faults.append(f"Line {row.line}: {error}")
        usual = recounted(part.auction) or "Opening the bidding"
        caption = self._figures.filled(part.caption) or usual
        return [CallTable(caption, tuple(rows))] if rows else []

    def _row(self, row: RowDraft, position: Position) -> Row:
        options = meanings_in(row, position)
        for call in row.calls:
            if not any(option.call is call for option in options):
                raise InputError(f"{self._system.title} has no such meaning for {call.symbol}.")
        first = options[0]
        own = tuple(option for option in options if option.call is first.call)
        name = first.name if len({o.name for o in options if o.call is not first.call}) < 2 else ""
        if row.text and not self._is_borrowed:
            label, bar, text = self._figures.filled(row.text, (position, own)).rpartition("|")
            name = label.strip() if bar else "" if _repeats(text, name) else name
            return Row(row.calls, name, capitalised(text.strip()))
        sentences = []
        for call in row.calls:
            meanings = [option for option in options if option.call is call]
            main = [option for option in meanings if option.name == meanings[0].name]
            shows = ""
            with suppress(InputError):
                shows = str(portrait(position, main))
            words = f"{capitalised(shows)}." if shows else " ".join(meanings[0].notes[:1])
            sentences.append(f"{call.symbol}: {words}" if row.calls[1:] else words)
        if len({each.partition(": ")[2] for each in sentences}) == 1 and row.calls[1:]:
            sentences = [sentences[0].partition(": ")[2]]
        force = _FORCES[position.after(first.call).steps[-1].forcing]
        return Row(row.calls, name, " ".join(filter(None, (*sentences, force))))

    def _worked(self, worked: HandDraft) -> WorkedHand:
        position = position_of(self._system, worked)
        marked = grade(position, worked.hand, worked.call, strict=True)
        right, title = marked.choice.call, self._system.title
        if worked.is_mistake and marked.mark is not Mark.WRONG:
            raise InputError(f"{worked.call.symbol} is no mistake with this hand in {title}.")
        if not worked.is_mistake and marked.mark is not Mark.RIGHT:
            raise InputError(f"{title} calls {right.symbol} here, not {worked.call.symbol}.")
        if worked.remedy not in (None, right):
            raise InputError(f"{title} calls {right.symbol} here, not {worked.remedy.symbol}.")
        own = (position, position.meanings(right))
        return WorkedHand(
            worked.auction,
            worked.vulnerability,
            worked.hand,
            right,
            self._figures.filled(worked.text, own if own[1] else None) or marked.reason,
            worked.call if worked.is_mistake else None,
        )
