"""From LIN's ``name|value|`` pairs to records."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from trainer.bridge import PASS, Auction, Call, Hand, Seat, Vulnerability
from trainer.bridge.strains import SYMBOLS_AS_LETTERS
from trainer.formats.markup import one_line, plain
from trainer.formats.records import (
    NAME_LIMIT,
    PART_LIMIT,
    Reading,
    Record,
    board_number,
    checked_hands,
    too_large,
)
from trainer.support.errors import InputError, quoted
from trainer.support.progress import Progress, unwatched

# A value normally ends at a bar, but a line's last bar is often missing.
_PAIR = re.compile(
    r"(?<![a-z0-9])([a-z]{2})\|([^|]*?)(?:\||(?=\n(?:qx|pn|md|st|vg)\|)|\Z)", re.IGNORECASE
)
_CALL = re.compile(r"[1-7](?:NT|[CDHSN])|PASS|AP|RDBL|DBL|XX|[PDRX]|[^\s\-,?]")
_NUMBER = re.compile(r"\d+")
_MOVIE_CODE = re.compile(r"\^\*\w|\^-")
_VULNERABLE = {"n": Vulnerability.NS, "e": Vulnerability.EW}
_HEADINGS = ("qx", "pn", "md", "ah", "sv")
_ACTIONS = ("mb", "an", "ub", "nt", "at")


@dataclass
class _Table:
    """What the file says about one board at one table."""

    line: int
    headings: dict[str, str] = field(default_factory=dict)
    actions: list[tuple[str, str]] = field(default_factory=list)
    is_under_way: bool = False

    def is_ended_by(self, name: str) -> bool:
        """Whether a heading belongs to the next board. They come before or after the cards."""
        if "md" not in self.headings:
            return name == "qx" and self.is_under_way
        return name in self.headings or name == "qx" or (name == "pn" and self.is_under_way)


def read_lin(text: str, progress: Progress = unwatched) -> Reading:
    """Every board in the text. A bad one is reported in the reading, and the rest are kept."""
    reading = Reading()
    names: list[str] = []
    lines = text.count("\n") + 1
    for count, table in enumerate(_tables(text, reading)):
        if count % 500 == 0:
            progress(table.line, lines)
        if "pn" in table.headings:
            names = [name.strip()[:NAME_LIMIT] for name in table.headings["pn"].split(",", 8)]
        if "md" in table.headings or table.is_under_way:
            try:
                reading.records.append(_record(table, names, reading))
            except InputError as error:
                reading.skip(table.line, error)
    return reading


def _tables(text: str, reading: Reading) -> Iterator[_Table]:
    table, line, counted = _Table(1), 1, 0
    for pair in _PAIR.finditer(text):
        name, value = pair[1].lower(), pair[2].strip()
        if len(table.actions) > PART_LIMIT:
            raise too_large(line)
        if name in _ACTIONS:
            table.actions.append((name, value))
            table.is_under_way |= name == "mb"
        elif name in _HEADINGS:
            line += text.count("\n", counted, pair.start())
            counted = pair.start()
            if table.is_ended_by(name) or _starts_line(name, table, line):
                yield table
                table = _Table(line)
            if value or name not in table.headings:
                table.headings[name] = value
            if name == "md":
                table.line = line
        elif name == "vg" and not reading.title:
            reading.title = one_line(", ".join(filter(None, value.split(",")[:2])))
    yield table


def _starts_line(name: str, table: _Table, line: int) -> bool:
    """Names on a later line than the cards, with no room marker to hold them, are the next's."""
    headings = table.headings
    return name == "pn" and "md" in headings and "qx" not in headings and line > table.line


def _record(table: _Table, names: list[str], reading: Reading) -> Record:
    headings = table.headings
    room, _, caption = headings.get("qx", "").partition(",")
    numbers = _NUMBER.findall(f"{headings.get('ah', '')} {caption} {room}")
    label = numbers[0] if numbers else ""
    cards = headings.get("md", "")
    if cards[:1] in ("1", "2", "3", "4"):
        dealer = Seat.EAST.after(int(cards[0]))
    elif cards[:1].isdigit() and cards[0] != "0":
        raise InputError(f"{quoted(cards[0])} is not a dealer: use 1 (South) to 4 (East).")
    else:
        dealer = Seat.dealer_of_board(board_number(label) or 3)
    hands = _hands(cards.lstrip("01234"))
    vulnerable = headings.get("sv", "").lower()
    vulnerability = _VULNERABLE.get(vulnerable) or Vulnerability.parse(vulnerable or "none")
    try:
        auction, notes, alerts = _bidding(dealer, table.actions)
    except InputError as error:
        reading.warn(table.line, f"The board is kept without its auction. {error}")
        auction, notes, alerts = Auction(dealer), {}, set()
    talk = [value for name, value in table.actions if name in ("nt", "at")]
    return Record(
        hands,
        auction,
        vulnerability,
        notes,
        frozenset(alerts),
        plain(_MOVIE_CODE.sub("", "\n".join(talk)).replace("^^", "\n")) if talk else "",
        label,
        _players(names, is_closed_room=room[:1] in ("c", "C")),
        line=table.line,
    )


def _hands(cards: str) -> tuple[Hand | None, ...]:
    words = ["".join(word.split()) for word in cards.rstrip(", ").split(",", 5)]
    if len(words) > 4:
        raise InputError(f"The deal {quoted(cards)} has more than four hands.")
    hands = [Hand.parse(word) if word.upper().strip("SHDC-") else None for word in words]
    south, west, north, east = hands + [None] * (4 - len(hands))
    return checked_hands((north, east, south, west))


def _players(names: list[str], is_closed_room: bool) -> tuple[str, ...]:
    """A match lists the open room's four names, from South, and then the closed room's."""
    listed = names[4:] if is_closed_room and len(names) >= 8 else names
    south, west, north, east = [*listed, "", "", "", ""][:4]
    return north, east, south, west


def _bidding(
    dealer: Seat, actions: list[tuple[str, str]]
) -> tuple[Auction, dict[int, str], set[int]]:
    stages = [Auction(dealer)]
    notes: dict[int, str] = {}
    alerts: set[int] = set()
    for name, value in actions:
        if name == "mb":
            for word in _CALL.findall(value.translate(SYMBOLS_AS_LETTERS).upper()):
                if word not in ("!", "*"):
                    stages += _stages_after(stages[-1], word, value)
                elif stages[-1].calls:
                    alerts.add(len(stages[-1]) - 1)
        elif name == "an" and stages[-1].calls and value:
            notes[len(stages[-1]) - 1] = one_line(plain(value))
        elif name == "ub":  # a movie takes calls back
            for _ in range(min(board_number(value) or 0, len(stages) - 1)):
                index = len(stages.pop()) - 1
                notes.pop(index, None)
                alerts.discard(index)
    return stages[-1], notes, alerts


def _stages_after(auction: Auction, word: str, whole: str) -> Iterator[Auction]:
    """The auction after each call that the word makes. A pass after the end makes none."""
    if word == "AP":
        while not auction.is_over:
            yield (auction := auction.after(PASS))
        return
    call = Call.parse(word if len(word) > 1 or word in "PDRX" else whole)
    if not (auction.is_over and call is PASS):
        yield auction.after(call)
