"""From records to LIN, one board a line, as Bridge Base Online's deal archive takes it."""

from collections.abc import Iterable, Iterator

from trainer.bridge import DOUBLE, PASS, REDOUBLE, SUITS_DOWN, Hand, Seat, Vulnerability
from trainer.formats.markup import one_line
from trainer.formats.records import Record, board_number

_SEATS = (Seat.SOUTH, Seat.WEST, Seat.NORTH, Seat.EAST)
_VULNERABLE = dict(zip(Vulnerability, "oneb", strict=True))
_CALLS = {PASS: "p", DOUBLE: "d", REDOUBLE: "r"}


def write_lin(records: Iterable[Record]) -> str:
    lines = (
        # LIN cannot escape a bar, so a broken one stands in for it.
        "".join(f"{name}|{value.replace('|', '¦')}|" for name, value in _pairs(record, place))
        for place, record in enumerate(records, 1)
    )
    return "".join(f"{line}\n" for line in lines)


def _pairs(record: Record, place: int) -> Iterator[tuple[str, str]]:
    dealer = _SEATS.index(record.auction.dealer) + 1
    yield "qx", f"o{place}"
    yield "pn", ",".join(one_line(record.players[seat].replace(",", " ")) for seat in _SEATS)
    yield "st", ""
    yield "md", f"{dealer}{','.join(_hand(record.hands[seat]) for seat in _SEATS)}"
    yield "rh", ""
    yield "ah", f"Board {board_number(record.label) or place}"
    yield "sv", _VULNERABLE[record.vulnerability]
    for index, call in enumerate(record.auction.calls):
        yield "mb", _CALLS.get(call, call.text) + "!" * (index in record.alerts)
        if note := one_line(record.notes.get(index, "")):
            yield "an", note
    for line in record.commentary.splitlines():
        yield "nt", line
    yield "pg", ""


def _hand(hand: Hand | None) -> str:
    return "".join(suit.letter + hand.ranks(suit) for suit in SUITS_DOWN) if hand else ""
