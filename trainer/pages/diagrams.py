"""The parts that a set's papers share, as HTML: hands, auctions and each board's band."""

from collections.abc import Iterator, Mapping, Sequence

from trainer.bridge import SUITS_DOWN, Auction, Board, Hand, Seat
from trainer.drills.sets import DrillSet
from trainer.pages.markup import marked
from trainer.support.errors import InputError, quoted

BOARD_LIMIT = 2000
STYLE = """
p { margin-top: 0; margin-bottom: 4px }
a { color: #14603f }
.title { font-size: 21pt; font-weight: bold; color: #14603f }
.part { font-size: 15pt; font-weight: bold; color: #14603f }
.band { background-color: #e9f1ec; padding: 3px 6px }
.muted { color: #444444; font-size: 9pt }
.seat { color: #444444; font-size: 8pt }
.cards { font-size: 12pt }
.small { font-size: 9.5pt }
.freak { font-size: 7pt }
.red { color: #c4161c }
.asked { background-color: #fdf0c4; font-weight: bold }
.slip { border: 1px dashed #888888; padding: 6px }
"""

_COLUMNS = (Seat.WEST, Seat.NORTH, Seat.EAST, Seat.SOUTH)
_SPACED_WIDTH = {"cards": 8, "small": 6}
"""In characters. A longer suit is set close, to stay on its line."""
_CLOSE_WIDTH = 9
"""A longer one still is set in smaller type."""
_LONG_TITLE = 45


def check_size(drill: DrillSet) -> None:
    if not 0 < len(drill.problems) <= BOARD_LIMIT:
        raise InputError(
            f"A handout has from 1 to {BOARD_LIMIT:,} boards, and {quoted(drill.name)} has "
            f"{len(drill.problems):,}."
        )


def title(text: str) -> str:
    kind = "part" if len(text) > _LONG_TITLE else "title"
    return table([f'<td class="{kind}" style="padding-bottom: 6px">{marked(text)}</td>'])


def table(rows: Sequence[str], attributes: str = 'width="100%"') -> str:
    body = "".join(f"<tr>{cells}</tr>" for cells in rows)
    return f'<table cellspacing="0" {attributes}>{body}</table>'


def in_pairs(cells: Sequence[str]) -> Iterator[str]:
    for first in range(0, len(cells), 2):
        left, right = [*cells[first : first + 2], ""][:2]
        yield table(
            [f'<td width="48%">{left}</td><td width="4%"></td><td width="48%">{right}</td>']
        )


def band(number: int, board: Board, more: str = "") -> str:
    """`more` is HTML."""
    facts = f"{board.dealer.word} deals · {board.vulnerability.words}{more}"
    return table(
        [f'<td class="band"><b>Board {number}</b> &nbsp;<span class="muted">{facts}</span></td>']
    )


def suits(hand: Hand, kind: str) -> str:
    lines = []
    for suit in SUITS_DOWN:
        ranks = hand.ranks(suit)
        width = len(ranks) + ("T" in ranks)
        cards = ("\u202f" * (width <= _SPACED_WIDTH[kind])).join(ranks).replace("T", "10")
        line = marked(f"{suit.symbol}\u00a0{cards or '—'}")
        lines.append(f'<span class="freak">{line}</span>' if width > _CLOSE_WIDTH else line)
    return f'<span class="{kind}">{"<br>".join(lines)}</span>'


def titled_hand(hand: Hand, caption: str, kind: str) -> str:
    return f'<span class="seat">{caption}</span><br>{suits(hand, kind)}'


def auction_table(auction: Auction, marks: Mapping[int, str]) -> str:
    """`marks` gives the text of each call to pick out, which may be the one still to come."""
    cells = ["<td></td>"] * _COLUMNS.index(auction.dealer)
    for index in range(len(auction) + (len(auction) in marks)):
        text = marked(marks.get(index) or auction.calls[index].symbol)
        cells.append(f'<td align="center" class="{"asked" if index in marks else ""}">{text}</td>')
    heads = "".join(f'<td width="25%" align="center" class="seat">{s.word}</td>' for s in _COLUMNS)
    rows = ["".join(cells[first : first + 4]) for first in range(0, len(cells), 4)]
    return table([heads, *rows], 'width="100%" cellpadding="1" class="small"')
