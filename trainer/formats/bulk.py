"""Writing whole batches of deals as PBN or JSON Lines, without a Python object for each."""

from collections.abc import Sequence
from functools import cache
from itertools import starmap

import numpy as np
from numpy.typing import NDArray

from trainer.bridge import RANKS, Seat, Vulnerability
from trainer.dealing.batches import HOLDINGS, Batch
from trainer.formats.markup import one_line
from trainer.formats.pbn.writer import HEADER, MANDATORY, VULNERABLE, as_lines, comment, tag

PBN_HEADER = as_lines([*HEADER, ""]).encode()

_DEAL_WIDTH = 52 + 15
_SLOT = 16
_NUMBER_AFTER = b'\n[Board "'
_DEAL_AFTER = b'\n[Deal "'


def pbn_records(
    batch: Batch,
    first_number: int,
    dealer: Seat,
    vulnerability: Vulnerability,
    note: str = "",
    title: str = "",
) -> bytes:
    """A record for each deal, in UTF-8, with the note as its commentary."""
    numbers = np.arange(first_number, first_number + batch.shape[2])
    pieces = []
    for digits in range(len(str(first_number)), len(str(numbers[-1])) + 1):
        chosen = slice(*np.searchsorted(numbers, [10 ** (digits - 1), 10**digits]))
        tags = {
            **dict.fromkeys(MANDATORY, "?"),
            "Event": title or "?",
            "Date": "????.??.??",
            "Board": "0" * digits,
            "Dealer": dealer.letter,
            "Vulnerable": VULNERABLE[vulnerability],
            "Deal": f"{dealer}:" + "@" * _DEAL_WIDTH,
        }
        commentary = [comment(one_line(note))] if note.strip() else []
        record = as_lines([*starmap(tag, tags.items()), *commentary, ""]).encode("utf-8", "replace")
        hands = [batch[dealer.after(place), :, chosen] for place in range(4)]
        rows = _rows(record, record.index(b"@", record.index(_DEAL_AFTER)), hands)
        start = record.index(_NUMBER_AFTER) + len(_NUMBER_AFTER)
        places = 10 ** np.arange(digits)[::-1]
        rows[:, start : start + digits] = numbers[chosen, None] // places % 10 + ord("0")
        pieces.append(rows.tobytes())
    return b"".join(pieces)


def json_lines(batch: Batch, dealer: Seat, vulnerability: Vulnerability, more: str = "") -> bytes:
    """A line for each deal. `more` is further members of each object, with a comma before."""
    deal = "@" * _DEAL_WIDTH
    line = f'{{"deal": "N:{deal}", "dealer": "{dealer}", "vul": "{vulnerability}"{more}}}\n'
    return _rows(line.encode(), line.index("@"), list(batch)).tobytes()


def _rows(record: bytes, start: int, seats: Sequence[NDArray[np.uint16]]) -> NDArray[np.uint8]:
    """A copy of the record for each deal, with the hands of these seats written in at `start`."""
    rows = np.tile(np.frombuffer(record, np.uint8), (seats[0].shape[1], 1))
    rows[:, start : start + _DEAL_WIDTH] = _deal_texts(seats)
    return rows


def _deal_texts(seats: Sequence[NDArray[np.uint16]]) -> NDArray[np.uint8]:
    """Each suit is written with its padding, which the next suit then overwrites."""
    count, width = seats[0].shape[1], _DEAL_WIDTH + _SLOT
    text = np.empty((count, width), np.uint8)
    slots = np.ndarray(text.size - _SLOT + 1, f"V{_SLOT}", text, strides=(1,))
    places = np.arange(count) * width
    for hands in seats:
        for holdings, after in zip(hands[::-1], "... ", strict=True):
            slots[places] = _holding_texts(after).take(holdings)
            places += np.bitwise_count(holdings) + 1
    return text[:, :_DEAL_WIDTH]


@cache
def _holding_texts(padding: str) -> NDArray[np.void]:
    texts = np.full((len(HOLDINGS), _SLOT), ord(padding), np.uint8)
    for rank, card in enumerate(RANKS):
        holdings = HOLDINGS[HOLDINGS >> rank & 1 == 1]
        texts[holdings, np.bitwise_count(holdings >> rank + 1)] = ord(card)
    return texts.view(f"V{_SLOT}").ravel()
