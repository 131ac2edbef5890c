"""Writing whole batches of deals as PBN or JSON Lines, without a Python object for each."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from trainer.bridge import RANKS, Seat, Vulnerability
from trainer.dealing.batches import HOLDINGS, Batch

PBN_HEADER = b"% PBN 2.1\n% EXPORT\n\n"

_DEAL_WIDTH = 52 + 15
_SLOT = 16
_VULNERABLE = {"none": "None", "ns": "NS", "ew": "EW", "both": "All"}
_PBN_RECORD = """\
[Event "?"]
[Site "?"]
[Date "????.??.??"]
[Board "{number}"]
[West "?"]
[North "?"]
[East "?"]
[South "?"]
[Dealer "{dealer}"]
[Vulnerable "{vulnerable}"]
[Deal "N:{deal}"]
[Scoring "?"]
[Declarer "?"]
[Contract "?"]
[Result "?"]
{note}
"""


def pbn_records(
    batch: Batch, first_number: int, dealer: Seat, vulnerability: Vulnerability, note: str = ""
) -> bytes:
    """A record for each deal, in UTF-8, with the note as its commentary."""
    numbers = np.arange(first_number, first_number + batch.shape[2])
    commentary = " ".join(note.replace("{", "(").replace("}", ")").split())
    pieces = []
    for digits in range(len(str(first_number)), len(str(numbers[-1])) + 1):
        chosen = slice(*np.searchsorted(numbers, [10 ** (digits - 1), 10**digits]))
        record = _PBN_RECORD.format(
            number="#" * digits,
            dealer=dealer,
            vulnerable=_VULNERABLE[vulnerability.value],
            deal="@" * _DEAL_WIDTH,
            note=commentary and f"{{{commentary}}}\n",
        ).encode()
        rows = _rows(record, batch[:, :, chosen])
        start = record.index(b"#")
        places = 10 ** np.arange(digits)[::-1]
        rows[:, start : start + digits] = numbers[chosen, None] // places % 10 + ord("0")
        pieces.append(rows.tobytes())
    return b"".join(pieces)


def json_lines(batch: Batch, dealer: Seat, vulnerability: Vulnerability, more: str = "") -> bytes:
    """A line for each deal. `more` is further members of each object, with a comma before."""
    deal = "@" * _DEAL_WIDTH
    line = f'{{"deal": "N:{deal}", "dealer": "{dealer}", "vul": "{vulnerability}"{more}}}\n'
    return _rows(line.encode(), batch).tobytes()


def _rows(record: bytes, batch: Batch) -> NDArray[np.uint8]:
    """A copy of the record for each deal, with the deal in the place of the @ signs."""
    rows = np.tile(np.frombuffer(record, np.uint8), (batch.shape[2], 1))
    start = record.index(b"@")
    rows[:, start : start + _DEAL_WIDTH] = _deal_texts(batch)
    return rows


def _deal_texts(batch: Batch) -> NDArray[np.uint8]:
    """Each suit is written with its padding, which the next suit then overwrites."""
    width = _DEAL_WIDTH + _SLOT
    text = np.empty((batch.shape[2], width), np.uint8)
    slots = np.ndarray(text.size - _SLOT + 1, f"V{_SLOT}", text, strides=(1,))
    places = np.arange(batch.shape[2]) * width
    for hands in batch:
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
