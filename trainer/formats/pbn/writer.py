"""From records to PBN 2.1 in its export format."""

from collections.abc import Iterable, Iterator

from trainer.bridge import PASS, Call, Seat, Strain, Vulnerability
from trainer.formats.markup import one_line
from trainer.formats.records import Record, board_number

_HEADER = "% PBN 2.1\n% EXPORT\n%Content-type: text/x-pbn; charset=UTF-8\n"
_VULNERABLE = dict(zip(Vulnerability, ("None", "NS", "EW", "All"), strict=True))
_BRACES = str.maketrans("{}", "()")


def write_pbn(records: Iterable[Record], title: str = "", introduction: str = "") -> str:
    parts = [_HEADER + (f"{_comment(introduction)}\n\n" if introduction.strip() else "")]
    for place, record in enumerate(records, 1):
        parts.append("\n".join(_game(record, place, title)) + "\n\n")
    return "".join(parts)


def _game(record: Record, place: int, title: str) -> Iterator[str]:
    auction = record.auction
    hands = (record.hands[seat] or "-" for seat in Seat)
    declarer, contract = _outcome(record)
    tags = {
        "Event": title,
        "Site": "",
        "Date": "",
        "Board": str(board_number(record.label) or place),
        **{seat.word: record.players[seat] for seat in map(Seat.WEST.after, range(4))},
        "Dealer": auction.dealer.letter,
        "Vulnerable": _VULNERABLE[record.vulnerability],
        "Deal": "N:" + " ".join(map(str, hands)),
        "Scoring": "",
        "Declarer": declarer,
        "Contract": contract,
        "Result": "",
    }
    yield from (_tag(name, value) for name, value in tags.items())
    if record.commentary.strip():
        yield _comment(record.commentary)
    if record.student is not None:
        yield _tag("Student", record.student.letter)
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
        if note:
            notes.append(note)
        words.append(f"{_call(call)} ={len(notes)}=" if note else _call(call))
    if not record.auction.is_over:
        words.append("*")
    yield _tag("Auction", record.auction.dealer.letter)
    yield from (" ".join(words[start : start + 4]) for start in range(0, len(words), 4))
    yield from (_tag("Note", f"{number}:{note}") for number, note in enumerate(notes, 1))


def _call(call: Call) -> str:
    if call is PASS:
        return "Pass"
    return f"{call.text}T" if call.strain is Strain.NOTRUMP else call.text


def _tag(name: str, value: str) -> str:
    value = one_line(value).replace("\\", "\\\\").replace('"', '\\"')
    if value == "#" or value.startswith("##"):  # these would mean "as on the last board"
        value = f" {value}"
    return f'[{name} "{value}"]'


def _comment(text: str) -> str:
    text = text.strip().translate(_BRACES)
    # Some readers drop a line that starts with %, and the closing brace would go with it.
    return f"{{{text}\n}}" if text.split("\n")[-1].lstrip().startswith("%") else f"{{{text}}}"
