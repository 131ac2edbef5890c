"""From records to LIN, one board a line, as Bridge Base Online's deal archive takes it.

The boards of a team match have its vugraph heading before them.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import groupby
from urllib.parse import quote

from trainer.bridge import DOUBLE, PASS, REDOUBLE, SUITS_DOWN, Hand, Seat, Vulnerability
from trainer.formats.markup import one_line
from trainer.formats.records import Match, Record, board_number, first_number

SEATS = (Seat.SOUTH, Seat.WEST, Seat.NORTH, Seat.EAST)
"""In LIN's order."""

_HANDVIEWER = "https://www.bridgebase.com/tools/handviewer.html?lin="
_VULNERABLE = dict(zip(Vulnerability, "oneb", strict=True))
_CALLS = {PASS: "p", DOUBLE: "d", REDOUBLE: "r"}

_Placed = tuple[int, Record]


def write_lin(records: Iterable[Record], title: str = "") -> str:
    """`title` is the event of a match that names none."""
    lines: list[str] = []
    placed = list(enumerate(records, 1))
    skipped = first_number([record.label for _, record in placed]) - 1
    groups = [(match, list(group)) for match, group in groupby(placed, _match_of)]
    for match, group in groups:
        if match:
            lines += _match(replace(match, event=match.event or title), group)
        else:
            lines += [as_lin([("vg", "")])] * (len(groups) > 1)  # these are of no match
            lines += (
                as_lin(_pairs(record, f"o{place + skipped}", place)) for place, record in group
            )
    return "".join(f"{line}\n" for line in lines)


def handviewer_link(record: Record, number: int) -> str:
    """The address at which BBO shows the board. Its commentary would make a link too long."""
    pairs = _pairs(replace(record, commentary="", label=""), "", number)
    text = as_lin(pair for pair in pairs if pair[0] not in ("qx", "rh", "pg"))
    return _HANDVIEWER + quote(text, safe="", errors="replace")


def as_lin(pairs: Iterable[tuple[str, str]]) -> str:
    """LIN cannot escape a bar, so a broken one stands in for it."""
    return "".join(f"{name}|{value.replace('|', '¦')}|" for name, value in pairs)


def listed(names: Iterable[str]) -> str:
    return ",".join(one_line(name.replace(",", " ")) for name in names)


def _match_of(placed: _Placed) -> Match | None:
    match = placed[1].match
    return match and replace(match, room="")


def _match(match: Match, boards: list[_Placed]) -> Iterator[str]:
    numbers = [board_number(record.label) or place for place, record in boards]
    markers: list[str] = []
    seen: set[int] = set()
    players: dict[str, list[str]] = {}
    for number, (_, record) in zip(numbers, boards, strict=True):
        room = (record.match and record.match.room[:1]) or "oc"[number in seen]
        markers.append(f"{room}{number}")
        seen.add(number)
        players.setdefault(room, [record.players[seat] for seat in SEATS])
    event, _, session = match.event.partition(",")
    span = str(min(numbers)), str(max(numbers))
    yield as_lin(
        [("vg", listed([event, session, "I", *span, match.home, "0", match.visitors, "0"]))]
    )
    everybody = (name for room in "oc" for name in players.get(room, [""] * 4))
    yield as_lin([("pn", listed(everybody)), ("pg", "")])
    for marker, (place, record) in zip(markers, boards, strict=True):
        yield as_lin(_pairs(record, marker, place))


def _pairs(record: Record, marker: str, place: int) -> Iterator[tuple[str, str]]:
    dealer = SEATS.index(record.auction.dealer) + 1
    yield "qx", marker
    yield "pn", listed(record.players[seat] for seat in SEATS)
    yield "st", ""
    yield "md", f"{dealer}{','.join(_hand(record.hands[seat]) for seat in SEATS)}"
    yield "rh", ""
    yield "ah", f"Board {board_number(record.label) or place}"
    yield "sv", _VULNERABLE[record.vulnerability]
    if record.student is not None and record.student is not replace(record, student=None).seat:
        yield "sk", record.student.letter.lower()
    for index, call in enumerate(record.auction.calls):
        yield "mb", _CALLS.get(call, call.text) + "!" * (index in record.alerts)
        if note := one_line(record.notes.get(index, "")):
            yield "an", note
    for line in record.commentary.splitlines():
        yield "nt", line
    yield "pg", ""


def _hand(hand: Hand | None) -> str:
    return "".join(suit.letter + hand.ranks(suit) for suit in SUITS_DOWN) if hand else ""
