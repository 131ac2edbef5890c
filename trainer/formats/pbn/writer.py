"""From records to PBN 2.1 in its export format."""

from collections.abc import Iterable, Iterator

from trainer.bridge import PASS, Call, Seat, Strain, Vulnerability
from trainer.formats.markup import one_line
from trainer.formats.pbn.auctions import BAD_CALL
from trainer.formats.pbn.lines import CUT, FLOWED, ROOM, broken, fitting
from trainer.formats.records import Match, Record, board_number

HEADER = ("% PBN 2.1", "% EXPORT", "%Content-type: text/x-pbn; charset=UTF-8", FLOWED)
MANDATORY = (
    *("Event", "Site", "Date", "Board", "West", "North", "East", "South", "Dealer", "Vulnerable"),
    *("Deal", "Scoring", "Declarer", "Contract", "Result"),
)
VULNERABLE = dict(zip(Vulnerability, ("None", "NS", "EW", "All"), strict=True))
_BRACES = str.maketrans("{}", "()")


def write_pbn(records: Iterable[Record], title: str = "", introduction: str = "") -> str:
    """`title` is the event, but for boards that come from a match."""
    parts = [as_lines([*HEADER, *([comment(introduction), ""] if introduction.strip() else [])])]
    for place, record in enumerate(records, 1):
        parts.append(as_lines([*_game(record, place, title), ""]))
    return "".join(parts)


def as_lines(texts: Iterable[str]) -> str:
    """With the line ends that the standard asks for."""
    return "".join(f"{text}\n" for text in texts).replace("\n", "\r\n")


def _game(record: Record, place: int, title: str) -> Iterator[str]:
    auction = record.auction
    hands = (record.hands[auction.seat_of(place)] or "-" for place in range(4))
    match = record.match or Match()
    declarer, contract = _outcome(record)
    tags = {
        **dict.fromkeys(MANDATORY, ""),
        "Event": match.event or title,
        "Board": str(board_number(record.label) or place),
        **{seat.word: record.players[seat] for seat in Seat},
        "Dealer": auction.dealer.letter,
        "Vulnerable": VULNERABLE[record.vulnerability],
        "Deal": f"{auction.dealer}:" + " ".join(map(str, hands)),
        "Declarer": declarer,
        "Contract": contract,
    }
    yield from (tag(name, value) for name, value in tags.items())
    if record.commentary.strip():
        yield comment(record.commentary)
    others = {
        "HomeTeam": match.home,
        "Room": match.room.title(),
        "Student": "" if record.student is None else record.student.letter,
        "VisitTeam": match.visitors,
    }
    yield from (tag(name, value) for name, value in others.items() if value)
    if auction.calls:
        yield from _auction(record)


def _outcome(record: Record) -> tuple[str, str]:
    contract = record.auction.contract
    if not record.auction.is_over:
        return "?", "?"
    if contract is None:
        return "", "Pass"
    bid = _call(Call.bid(contract.level, contract.strain))
    return contract.declarer.letter, bid + "X" * contract.doubled


def _auction(record: Record) -> Iterator[str]:
    words, notes = [], []
    for index, call in enumerate(record.auction.calls):
        note = one_line(record.notes.get(index, ""))
        if index in record.alerts:  # PBN has no mark for an alert: "!" means a good call
            note = f"Alert: {note}" if note else "Alert"
        if index in record.poor:
            note = f"{BAD_CALL}: {note}" if note else BAD_CALL
        if note:
            notes.append(note)
        words.append(_call(call) + f" ={len(notes)}=" * bool(note))
    if not record.auction.is_over:
        words.append("*")
    yield tag("Auction", record.auction.dealer.letter)
    yield from (" ".join(words[start : start + 4]) for start in range(0, len(words), 4))
    yield from (tag("Note", f"{number}:{note}") for number, note in enumerate(notes, 1))


def _call(call: Call) -> str:
    if call is PASS:
        return "Pass"
    return f"{call.text}T" if call.strain is Strain.NOTRUMP else call.text


def tag(name: str, value: str) -> str:
    """A value that is too long for a line goes on in a comment."""
    value = one_line(value)
    if value == "#" or value.startswith("##"):  # these would mean "as on the last board"
        value = f" {value}"
    room, rest = ROOM - len(name) - len(CUT), ""
    if len(_escaped(value).encode("utf-8", "replace")) > room:
        head = fitting(value, room)
        head = head if head == _escaped(head) else fitting(value, room // 2)
        value, rest = head + CUT, "\n" + comment(CUT + value[len(head) :])
    return f'[{name} "{_escaped(value)}"]{rest}'


def _escaped(value: str) -> str:
    return value.replace("\\", "\\\\").replace('"', '\\"')


def comment(text: str) -> str:
    lines = [
        part
        for line in text.strip().translate(_BRACES).splitlines()
        for part in broken(line.rstrip())
    ]
    # Some readers drop a line that starts with %, and the closing brace would go with it.
    return "{" + "\n".join(lines + [""] * lines[-1].lstrip().startswith("%")) + "}"
