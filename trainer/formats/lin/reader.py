"""From LIN's pairs to records."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import partial

from trainer.bridge import Auction, Hand, Seat, Vulnerability
from trainer.formats.hands import read_hands
from trainer.formats.lessons import with_lesson
from trainer.formats.lin.auctions import Bidding
from trainer.formats.lin.pairs import Pairs
from trainer.formats.markup import one_line, plain
from trainer.formats.records import (
    NAME_LIMIT,
    PART_LIMIT,
    Match,
    Reading,
    Record,
    board_number,
    too_large,
)
from trainer.support.errors import InputError, quoted
from trainer.support.progress import Progress, unwatched

_NUMBER = re.compile(r"\d+")
_JUST_A_NUMBER = re.compile(r"(?:[^\W\d]*\W*\d+)?")
_MOVIE_CODE = re.compile(r"\^\*\w|\^-")
_CLOSED_ROOM = re.compile(r"\|(?:(?<=qx\|)|(?<=q\nx\|)|(?<=qx\n\|))\n?c", re.IGNORECASE)
_VULNERABLE = dict(zip("nsew", [Vulnerability.NS] * 2 + [Vulnerability.EW] * 2, strict=True))
_USUAL_HANDS = re.compile(r"(?:S[2-9TJQKA]*H[2-9TJQKA]*D[2-9TJQKA]*C[2-9TJQKA]*(?:,|$)){3,4}")
_AS_DOTS = str.maketrans("HDC", "...", "S")
_ROOMS = {"o": "open", "c": "closed"}
_HEADINGS = ("qx", "pn", "md", "ah", "sv")
_ACTIONS = ("mb", "an", "ub", "nt", "at", "sk")


@dataclass
class _Table:
    """What the file says about one board at one table."""

    line: int
    headings: dict[str, str] = field(default_factory=dict)
    actions: list[tuple[str, str]] = field(default_factory=list)
    is_under_way: bool = False
    match: Match | None = None

    def is_ended_by(self, name: str) -> bool:
        """Whether a heading belongs to the next board. They come before or after the cards."""
        if "md" not in self.headings:
            return name == "qx" and self.is_under_way
        return name in self.headings or name == "qx" or (name == "pn" and self.is_under_way)


def read_lin(text: str, progress: Progress = unwatched, reading: Reading | None = None) -> Reading:
    """Every board in the text. A bad one is reported in the reading, and the rest are kept."""
    reading = reading or Reading()
    names: list[str] = []
    played: dict[str, Record] = {}
    lines = text.count("\n") + 1
    for count, table in enumerate(_tables(text, reading)):
        if count % 500 == 0:
            progress(table.line, lines)
        if "pn" in table.headings:
            names = [name.strip()[:NAME_LIMIT] for name in table.headings["pn"].split(",", 8)]
        if "md" in table.headings or table.is_under_way:
            try:
                record = _record(table, names, played, reading)
            except InputError as error:
                reading.skip(table.line, error)
            else:
                reading.records.append(record)
                played[record.label] = record
        elif any(value.strip(",") for _, value in (*table.headings.items(), *table.actions)):
            reading.warn(table.line, "What starts here is not read: no cards go with it.")
    for faults in (reading.skipped, reading.warnings):
        faults.sort(key=lambda fault: fault.line)
    return reading


def _tables(text: str, reading: Reading) -> Iterator[_Table]:
    table = _Table(1)
    match = Match() if _CLOSED_ROOM.search(text) else None
    for name, value, line, starts_line in Pairs(text, reading):
        if name in _ACTIONS:
            table.actions.append((name, value))
            table.is_under_way |= name == "mb"
            if len(table.actions) > PART_LIMIT:
                raise too_large(table.line)
        elif name in _HEADINGS:
            if table.is_ended_by(name) or (starts_line and _are_next_names(name, table)):
                yield table
                table = _Table(line)
            if value or name not in table.headings:
                table.headings[name] = value
            if name == "md":
                table.line = line
            if name in ("qx", "md"):
                table.match = match
        elif name == "vg":
            fields = [one_line(each)[:NAME_LIMIT] for each in value.split(",", 9)] + [""] * 8
            event = ", ".join(filter(None, fields[:2]))
            reading.title = reading.title or event
            is_a_match = value and fields[2].upper() != "P"  # for pairs
            match = Match(event, fields[5], fields[7]) if is_a_match else None
    yield table


def _are_next_names(name: str, table: _Table) -> bool:
    """Names that start a line after the cards, with no room marker to hold them, are the next's."""
    headings = table.headings
    return name == "pn" and "md" in headings and "qx" not in headings


def _record(table: _Table, names: list[str], played: dict[str, Record], reading: Reading) -> Record:
    headings, warn = table.headings, partial(reading.warn, table.line)
    marker, _, caption = headings.get("qx", "").partition(",")
    room, title = _ROOMS.get(marker[:1].lower(), ""), headings.get("ah", "")
    numbers = _NUMBER.findall(f"{title} {caption} {marker}")
    label = numbers[0] if numbers else ""
    hands, dealer, vulnerability = _board(headings, label, played.get(label) if room else None)
    bidding = Bidding([Auction(dealer)])
    talk = [] if _JUST_A_NUMBER.fullmatch(title) else [title]
    student, fault = None, ""
    for name, value in table.actions:
        if name in ("nt", "at") or (name == "an" and value and not bidding.auction.calls):
            talk.append(value)
        elif name == "sk":
            student = (
                Seat("NESW".index(value.upper())) if value.upper() in tuple("NESW") else student
            )
        elif not fault:
            try:
                bidding.act(name, value)
            except InputError as error:
                fault = f"The board is kept without its auction. {error}"
    if fault:
        warn(fault)
        bidding = Bidding([Auction(dealer)])
    commentary = plain(_MOVIE_CODE.sub("", "\n".join(talk)).replace("^^", "\n")) if talk else ""
    record = Record(
        hands,
        bidding.auction,
        vulnerability,
        bidding.notes,
        frozenset(bidding.alerts),
        commentary,
        label,
        _players(names, is_closed_room=room == "closed"),
        bidding.auction.turn if bidding.is_question else student,
        table.line,
        frozenset(bidding.poor),
        match=table.match and replace(table.match, room=room),
        blank=len(bidding.auction) if bidding.is_question else None,
    )
    return with_lesson(record, [commentary], warn)


def _board(
    headings: dict[str, str], label: str, first_table: Record | None
) -> tuple[tuple[Hand | None, ...], Seat, Vulnerability]:
    cards, named = headings.get("md", ""), headings.get("sv", "").lower()
    vulnerability = _VULNERABLE.get(named) or (Vulnerability.parse(named) if named else None)
    if first_table and label and not cards:
        dealer = first_table.auction.dealer
        return first_table.hands, dealer, vulnerability or first_table.vulnerability
    number = board_number(label)
    if cards[:1] in ("1", "2", "3", "4"):
        dealer, number = Seat.EAST.after(int(cards[0])), None
    elif cards[:1].isdigit() and cards[0] != "0":
        raise InputError(f"{quoted(cards[0])} is not a dealer: use 1 (South) to 4 (East).")
    else:
        dealer = Seat.dealer_of_board(number or 3)
    hands = _hands(cards[cards[:1].isdigit() :])
    return hands, dealer, vulnerability or Vulnerability.of_board(number or 1)


def _hands(cards: str) -> tuple[Hand | None, ...]:
    if _USUAL_HANDS.fullmatch(cards):  # much the quicker form to read
        cards = cards.translate(_AS_DOTS)
    words = ["".join(word.split()) for word in cards.rstrip(", ").split(",", 5)]
    if len(words) > 4:
        raise InputError(f"The deal {quoted(cards)} has more than four hands.")
    texts = [word if word.upper().strip("SHDC-.") else "" for word in words]
    south, west, north, east = texts + [""] * (4 - len(texts))
    return read_hands((north, east, south, west))


def _players(names: list[str], is_closed_room: bool) -> tuple[str, ...]:
    """A match lists the open room's four names, from South, and then the closed room's."""
    listed = names[4:] if is_closed_room and len(names) >= 8 else names
    south, west, north, east = [*listed, "", "", "", ""][:4]
    return north, east, south, west
