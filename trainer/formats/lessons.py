"""The directives in a lesson's text, such as ``[show S]`` and ``[BID 3NT]``.

They are taken out of the text and kept as cues. The question before a ``[BID]`` and the answer
after it become the note on that call.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import takewhile

from trainer.formats.markup import one_line
from trainer.formats.records import Cue, Record
from trainer.formats.spellings import call_named
from trainer.support.errors import quoted

_BRACKETS = re.compile(r"\[\s*([A-Za-z][\w-]{1,30})(?:[\s:=]([^\[\]\"]{0,300}))?\]")
_SEATS = r"(?:[NESW]{1,4}|all|none|north|east|south|west)"
_CARDS = r"(?:\w{1,3}:)?[SHDC♠♥♦♣]\w\w?\b.*"
# What may follow each name. "[show your work]" and "[play low]" are prose.
_VALUES = {
    name: re.compile(value, re.IGNORECASE)
    for names, value in {
        "show hide reveal": rf"{_SEATS}(?:[ ,+&/-]+{_SEATS})*",
        "next rotate reset pause clear": "",
        "auction": "on|off",
        "play": _CARDS,
        "showcards show_lead show-lead choose-card clear-commentary post-auction": ".*",
    }.items()
    for name in names.split()
}
_OF_CALLS = ("bid", "accept")
_ENDING_A_STEP = ("bid", "next", "rotate", "pause", "choose-card", "post-auction")


@dataclass
class _Step:
    """Text and directives up to one at which the lesson waits for the student."""

    parts: list[str | Cue] = field(default_factory=list)
    call: int | None = None


def has_directives(text: str) -> bool:
    return "[" in text and any(map(_is_known, _BRACKETS.finditer(text)))


def without_directives(text: str) -> str:
    return _joined(list(_parts(text)), "", None, []) if has_directives(text) else text


def with_lesson(record: Record, comments: Sequence[str], warn: Callable[[str], None]) -> Record:
    """The record, whose commentary was made of these comments, with no directive in its text."""
    if not (has_directives(record.commentary) or any(map(has_directives, record.notes.values()))):
        return record
    cues: list[Cue] = []
    record, asked = _with_its_answer(record, comments), list[int]()
    steps = [step for comment in comments for step in _steps(comment, record, asked, warn)]
    notes = {
        i: _joined(list(_parts(note)), "", i, cues)
        for i, note in record.notes.items()
        if i not in asked
    }
    commentary = ""
    for step in steps:
        if step.call is None:
            commentary = _joined(["\n\n", *step.parts], commentary, None, cues)
        else:
            notes[step.call] = _joined(step.parts, notes.get(step.call, ""), step.call, cues)
    for name in dict.fromkeys(cue.name for cue in cues):
        if name not in _VALUES and name not in _OF_CALLS:
            warn(f"{quoted(f'[{name.upper()}]')} is taken as a lesson's directive, and is hidden.")
    seats = {record.auction.seat_of(index) for index in asked}
    return replace(
        record,
        notes={index: note for index, note in sorted(notes.items()) if note},
        commentary=commentary,
        student=seats.pop() if record.student is None and len(seats) == 1 else record.student,
        cues=tuple(cues),
    )


def _with_its_answer(record: Record, comments: Sequence[str]) -> Record:
    """A quiz's blank is filled by the call that the text asks for, if it asks for just one."""
    parts = (part for comment in comments for part in _parts(comment))
    bids = [part for part in parts if isinstance(part, Cue) and part.name == "bid"]
    call = call_named(bids[0].value) if record.blank is not None and len(bids) == 1 else None
    if call is None or not record.auction.allows(call):
        return record
    return replace(record, auction=record.auction.after(call))


def _is_known(found: re.Match[str]) -> bool:
    name, value = found[1].lower(), one_line(found[2] or "")
    if name in _OF_CALLS:
        calls = [value] if call_named(value) else re.split("[ ,]+", value)
        return found[1].isupper() or all(map(call_named, calls))
    return name in _VALUES and (found[1].isupper() or bool(_VALUES[name].fullmatch(value)))


def _is_directive(found: re.Match[str]) -> bool:
    """In a lesson, a name in capitals or with a hyphen is one too, unless it is cards."""
    name = found[1]
    is_capitals = name.isupper() and len(name) > 3 and bool(name.strip("AKQJTX0123456789"))
    return _is_known(found) or is_capitals or bool(re.fullmatch("[a-z]{3,}[_-][a-z_-]{3,}", name))


def _parts(text: str) -> Iterator[str | Cue]:
    done = 0
    for found in filter(_is_directive, _BRACKETS.finditer(text)):
        yield text[done : found.start()]
        yield Cue(found[1].lower(), one_line(found[2] or ""))
        done = found.end()
    yield text[done:]


def _steps(
    comment: str, record: Record, asked: list[int], warn: Callable[[str], None]
) -> list[_Step]:
    """Adds to `asked` the index of each call that the comment asks for."""
    steps = [_Step()]
    for part in _parts(comment):
        step = steps[-1]
        step.parts.append(part)
        if isinstance(part, str) or part.name not in _ENDING_A_STEP:
            continue
        index = _index_of(part.value, record, asked) if part.name == "bid" else None
        if index is not None:
            asked.append(index)
            for earlier in takewhile(lambda each: each.call is None, reversed(steps)):
                earlier.call = index
            own = record.notes.get(index, "")  # it may name the call, so it starts the answer
            own += "." * own[-1:].isalnum()
            steps.append(_Step([step.parts.pop(), *_parts(own)], index))
            continue
        if part.name == "bid":
            warn(
                f"The lesson asks for {quoted(part.value)}, which is not a call of the auction at "
                "that point. Its text is kept as commentary."
            )
        steps.append(_Step())
    return steps


def _index_of(word: str, record: Record, asked: list[int]) -> int | None:
    """The next such call: the student's if possible, since everybody passes."""
    auction, call = record.auction, call_named(word)
    seat = auction.seat_of(asked[-1]) if asked and record.student is None else record.seat
    start = asked[-1] + 1 if asked else 0
    found = [i for i in range(start, len(auction)) if auction.calls[i] is call]
    if record.blank in found:
        return record.blank
    order = (seat, seat.partner, seat.after(1), seat.after(3))
    return min(found, key=lambda index: order.index(auction.seat_of(index)), default=None)


def _joined(parts: Sequence[str | Cue], text: str, call: int | None, cues: list[Cue]) -> str:
    """The text with these parts after it. Their directives are added to `cues`."""
    pieces, length, gap = [text], len(text), " "
    for part in parts:
        if isinstance(part, Cue):
            cues.append(Cue(part.name, part.value, call, length))
            continue
        words = part.strip() if call is None else one_line(part)
        gap += part[: len(part) - len(part.lstrip())]
        if words:
            breaks = "\n" * min(2, gap.count("\n")) if call is None else ""
            joint = "" if not length or words[0] in ",.;:?!" else breaks or " "
            pieces += joint, words
            length += len(joint) + len(words)
            gap = part[len(part.rstrip()) :]
    return "".join(pieces)
