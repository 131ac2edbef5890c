"""DLM: lines of ``key=value``, with a letter for each two cards of a board."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import reduce
from operator import xor

from trainer.bridge import Deal, Seat
from trainer.bridge.strains import SYMBOLS_AS_LETTERS
from trainer.formats.machines.pack import CARDS, hand_at, numbered_record, places_in_pack
from trainer.formats.markup import one_line
from trainer.formats.records import NAME_LIMIT, Reading, board_number
from trainer.support.errors import InputError, quoted

LAST_BOARD = 99

_SIZE_LIMIT = 200_000
_START = re.compile(r"\s{0,999}(?:[^\[{|\n]{0,200}\n){0,9}[ \t]*\[document\]", re.IGNORECASE)
_LONGEST_START = 4000
_BOARD_KEY = re.compile(r"board ?(\d{1,3})", re.ASCII)
_CARDS = re.compile(r"([a-p]{26})(\d{3})", re.ASCII)
_HARMLESS = re.compile(r"duplicates ?\d*|next board to duplimate|printouts")
_HEADER = ("headline", "status", "duplicates", "from board", "to board", "crypto key", "checksum")
_UNUSED = Deal(tuple(hand_at(range(13 * seat, 13 * seat + 13)) for seat in Seat))
"""What stands in the place of a board that the file does not have."""

_Entries = dict[str, tuple[int, str]]
"""The line and the value of each key."""


def write_dlm(deals: Sequence[Deal], first: int, title: str) -> bytes:
    last, boards = first + len(deals) - 1, dict(enumerate(deals, first))
    plain = unicodedata.normalize("NFKD", one_line(title).translate(SYMBOLS_AS_LETTERS))
    lines = [
        "[Document]",
        f"Headline={one_line(plain.encode('ascii', 'ignore').decode())[:NAME_LIMIT]}",
        *("Status=Show", "Duplicates=0", f"From board={first}", f"To board={last}"),
        *("Next board to duplimate=0", "PrintOuts=0", "Crypto key=0"),
        f"Checksum={first ^ last ^ 1}",
    ]
    for number in range(1, LAST_BOARD + 1):
        letters = _letters(boards.get(number, _UNUSED))
        lines.append(f"Duplicates {number:02}=0")
        lines.append(f"Board {number:02}={letters}{_checksum(number, letters):03}")
    return "".join(f"{line}\r\n" for line in lines).encode()


def _letters(deal: Deal) -> str:
    seats = {place: seat for seat in Seat for place in places_in_pack(deal[seat])}
    return "".join(chr(ord("a") + 4 * seats[at] + seats[at + 1]) for at in range(0, CARDS, 2))


def _checksum(number: int, letters: Iterable[str]) -> int:
    return reduce(xor, map(ord, letters), number)


def holds(text: str) -> bool:
    return bool(_START.match(text[:_LONGEST_START]))


def read_dlm(text: str) -> Reading:
    if len(text) > _SIZE_LIMIT:
        raise InputError(f"It is too long for DLM: the limit is {_SIZE_LIMIT:,} characters.")
    reading = Reading()
    entries = _entries(text, reading)
    reading.title = entries.get("headline", (0, ""))[1][:NAME_LIMIT]
    if _count(entries, "crypto key", 0):
        raise InputError("Its boards are encrypted: have it saved again without a key.")
    first, last = _count(entries, "from board", 1), _count(entries, "to board", LAST_BOARD)
    if not 1 <= first <= last <= LAST_BOARD:
        raise InputError(f"It runs from board {first} to {last}, and DLM has 1 to {LAST_BOARD}.")
    is_shown = entries.get("status", (0, ""))[1].lower() == "show"
    total = _count(entries, "duplicates", 0) ^ first ^ last ^ is_shown
    if _count(entries, "checksum", total) != total:
        reading.warn(entries["checksum"][0], "The heading does not match its checksum.")
    for number in range(1, LAST_BOARD + 1):
        line, value = entries.get(f"board {number}", (text.count("\n") + 1, ""))
        is_unused = value.lower().startswith(_letters(_UNUSED))
        if not first <= number <= last:
            if value and not is_unused:
                reading.warn(line, f"Board {number} is outside {first} to {last}, and is not read.")
        elif "to board" in entries or (value and not is_unused):
            try:
                reading.records.append(numbered_record(number, _deal(number, value), line))
            except InputError as error:
                reading.skip(line, f"Board {number}: {error}")
    return reading


def _entries(text: str, reading: Reading) -> _Entries:
    entries: _Entries = {}
    for line, words in enumerate(text.split("\n"), 1):
        key, _, value = words.partition("=")
        key = one_line(key).lower()
        board = _BOARD_KEY.fullmatch(key)
        if board and 1 <= int(board[1]) <= LAST_BOARD:
            key = f"board {int(board[1])}"
        elif key not in _HEADER:
            if key not in ("", "[document]") and not _HARMLESS.fullmatch(key):
                reading.warn(line, f"{quoted(words)} is not read.")
            continue
        if entries.setdefault(key, (line, value.strip()))[1] != value.strip():
            reading.warn(line, f"{quoted(key)} is given twice: only the first is read.")
    return entries


def _count(entries: _Entries, key: str, default: int) -> int:
    line, value = entries.get(key, (0, str(default)))
    if (number := board_number(value)) is None and value.strip("0"):
        raise InputError(f"On line {line}, {quoted(value)} is not a number.")
    return number or 0


def _deal(number: int, value: str) -> Deal:
    if not value:
        raise InputError("It is missing.")
    if not (found := _CARDS.fullmatch(value.lower())):
        raise InputError(f"{quoted(value)} is not 26 letters from a to p and three digits.")
    if int(found[2]) != _checksum(number, found[1]):
        raise InputError("Its cards do not match their checksum.")
    seats = [seat for letter in found[1] for seat in divmod(ord(letter) - ord("a"), 4)]
    for seat in Seat:
        if (count := seats.count(seat)) != 13:
            raise InputError(f"{seat.word} has {count} cards, not 13.")
    return Deal(tuple(hand_at(at for at in range(CARDS) if seats[at] == seat) for seat in Seat))
