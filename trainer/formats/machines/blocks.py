"""BRI and DUP: a block of fixed size for each board, which starts with three hands as numbers."""

import re
from collections.abc import Iterator, Sequence

from trainer.bridge import SUITS_DOWN, Deal
from trainer.bridge.cards import fourth_hand
from trainer.formats.machines.pack import CARDS, hand_at, numbered_record, places_in_pack
from trainer.formats.records import BOARD_LIMIT, Reading
from trainer.support.errors import InputError, quoted
from trainer.support.progress import Progress

LAST_BOARD = 999

_DIGITS = 78
_BRI_SIZE = 128
_DUP_SIZE = 156
_DIAGRAM = slice(_DIGITS, 146)
_TRAILER = slice(146, _DUP_SIZE)
_SUIT_MARKS = "\x06\x03\x04\x05"
_MOST_DAMAGE = 8
"""A file whose first hands have more characters than this that are not digits is not ours."""
_RANGE = re.compile(r"[YN]{2}([ \d]{3})[ \d]{2}([ \d]{0,3})", re.ASCII)
_LINE = re.compile(r"^[^\S\n]*+(\S.*)", re.MULTILINE)


def write_bri(deals: Sequence[Deal]) -> bytes:
    return "".join(_numbers(deal) + " " * 32 + "\0" * 18 for deal in deals).encode()


def write_dup(deals: Sequence[Deal], first: int) -> bytes:
    trailer = f"YN{first:<3}{0:<2}{first + len(deals) - 1:<3}"
    return "".join(_numbers(deal) + _diagram(deal) + trailer for deal in deals).encode()


def _numbers(deal: Deal) -> str:
    return "".join(f"{place + 1:02}" for hand in deal.hands[:3] for place in places_in_pack(hand))


def _diagram(deal: Deal) -> str:
    return "".join(
        mark + hand.ranks(suit)
        for hand in deal.hands
        for mark, suit in zip(_SUIT_MARKS, SUITS_DOWN, strict=True)
    )


def holds(text: str) -> bool:
    start = text[:1000].lstrip()[:_DIGITS]
    return sum(map(str.isdigit, start)) >= _DIGITS - _MOST_DAMAGE


def read_blocks(text: str, progress: Progress) -> Reading:
    """A bad board keeps its number, so that the later ones keep their dealers."""
    head = text[:1000].lstrip().partition("\n")[0]
    span = _RANGE.match(head[_TRAILER])
    size = _DUP_SIZE if span or _SUIT_MARKS[0] in head[_DIGITS:_BRI_SIZE] else _BRI_SIZE
    if len(text) > BOARD_LIMIT * size:
        raise InputError(f"It has too many boards: the limit is {BOARD_LIMIT:,}.")
    first, last = (_number(span[1]) or 1, _number(span[2])) if span else (1, 0)
    reading, number, line = Reading(), first, 1
    for number, (line, block) in enumerate(_blocks(text, size), first):
        progress(number - first, len(text) // size + 1)
        try:
            deal = _deal(block[:_DIGITS])
        except InputError as error:
            reading.skip(line, f"Board {number}: {error}")
            continue
        reading.records.append(numbered_record(number, deal, line))
        if size == _DUP_SIZE and block[_DIAGRAM].strip() not in ("", _diagram(deal)):
            reading.warn(
                line, f"Board {number}: its two copies of the cards differ. The first is read."
            )
    if last and last != number:
        reading.warn(line, f"The file says that it ends at board {last}, but ends at {number}.")
    return reading


def _number(field: str) -> int:
    return int(field.replace(" ", "") or 0)


def _blocks(text: str, size: int) -> Iterator[tuple[int, str]]:
    """Each with its line: a file that has been through an editor may have a board on each."""
    line, done = 1, 0
    for found in _LINE.finditer(text):
        line, done = line + text.count("\n", done, found.start()), found.start()
        for start in range(*found.span(1), size):
            block = text[start : min(start + size, found.end())]
            if block.strip(" \t\0"):
                yield line, block


def _deal(digits: str) -> Deal:
    if len(digits) < _DIGITS:
        raise InputError("It is cut short.")
    places = []
    for start in range(0, _DIGITS, 2):
        card = digits[start : start + 2]
        if not (card.isascii() and card.isdigit() and 1 <= int(card) <= CARDS):
            raise InputError(f"{quoted(card)} is not a card: they run from 01 to {CARDS}.")
        if int(card) - 1 in places:
            raise InputError(f"Card {card} is dealt twice.")
        places.append(int(card) - 1)
    hands = [hand_at(places[start : start + 13]) for start in (0, 13, 26)]
    return Deal((*hands, fourth_hand(hands)))
