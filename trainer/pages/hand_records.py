"""A set's cards on paper: hand records with tricks and par, and slips for making up boards."""

from collections.abc import Iterator
from typing import Protocol

from trainer.bridge import Board, Call, Deal, Seat, Strain, Vulnerability
from trainer.drills.exchange import numbered
from trainer.drills.sets import DrillSet
from trainer.judgement.solver import Par, TrickTable
from trainer.pages.diagrams import band, in_pairs, suits, table, title
from trainer.pages.markup import marked
from trainer.support.progress import Progress, unwatched
from trainer.support.words import listed

_DECLARERS = (Seat.NORTH, Seat.SOUTH, Seat.EAST, Seat.WEST)
_BOOK = 6
_SLIPS_A_ROW = 4
_KEY = (
    "Beside each deal are the tricks that each declarer takes with best play all round, in bold "
    "where a contract makes. Par is the result that neither side can better."
)


class Solver(Protocol):
    def trick_table(self, deal: Deal) -> TrickTable: ...

    def par(self, table: TrickTable, dealer: Seat, vulnerability: Vulnerability) -> Par: ...


def record_blocks(drill: DrillSet, solver: Solver, progress: Progress = unwatched) -> list[str]:
    """The pieces that are each kept on one page."""
    records = []
    for done, (number, problem) in enumerate(numbered(drill)):
        progress(done, len(drill.problems))
        board, tricks = problem.board, solver.trick_table(problem.board.deal)
        par = solver.par(tricks, board.dealer, board.vulnerability)
        records.append(_record(number, board, tricks, par))
    heading = title(f"Hand records: {drill.heading}") + f'<p class="muted">{_KEY}</p>'
    return [heading, *in_pairs(records)]


def _record(number: int, board: Board, tricks: TrickTable, par: Par) -> str:
    north, east, south, west = (suits(hand, "small") for hand in board.deal.hands)
    rows = [
        f'<td width="33%"></td><td width="33%">{north}</td><td width="34%"></td>',
        f'<td>{west}</td><td valign="middle">{_compass()}</td><td>{east}</td>',
        f'<td valign="bottom">{_points(board.deal)}</td><td>{south}</td><td>{_tricks(tricks)}</td>',
    ]
    last = f'<p class="muted" style="margin-top: 2px"><b>Par:</b> {marked(par_words(par))}</p>'
    return band(number, board) + table(rows, 'width="100%" style="margin-top: 3px"') + last


def _compass() -> str:
    cells = ("", "N", "", "W", "", "E", "", "S", "")
    cell = '<td width="15" align="center" bgcolor="#e9f1ec" class="seat">{}</td>'
    return table(["".join(map(cell.format, cells[at : at + 3])) for at in (0, 3, 6)], "")


def _points(deal: Deal) -> str:
    north, east, south, west = (hand.hcp for hand in deal.hands)
    return f'<span class="seat">HCP<br>N {north}, S {south}<br>E {east}, W {west}</span>'


def _tricks(tricks: TrickTable) -> str:
    def cell(text: str) -> str:
        return f'<td align="center" class="seat">{text}</td>'

    def taken(count: int) -> str:
        return cell(f'<b style="color: black">{count}</b>' if count > _BOOK else str(count))

    rows = [cell("") + "".join(cell(marked(strain.symbol)) for strain in Strain)]
    for seat in _DECLARERS:
        rows.append(cell(seat.letter) + "".join(taken(tricks.tricks(seat, it)) for it in Strain))
    return table(rows, 'width="100%" bgcolor="#f3f6f4" style="margin-top: 5px"')


def par_words(par: Par) -> str:
    """``4♠ by N-S, 620 to N-S``."""
    declarers: dict[str, set[Seat]] = {}
    for each in par.contracts:
        name = Call.bid(each.level, each.strain).symbol + " doubled" * each.doubled
        declarers.setdefault(name, set()).add(each.declarer)
    by_whom: dict[str, list[str]] = {}
    for name, seats in declarers.items():
        whom = (
            "-".join(seat.letter for seat in sorted(seats)) if len(seats) > 1 else min(seats).word
        )
        by_whom.setdefault(whom, []).append(name)
    contracts = listed((f"{listed(it, 'or')} by {whom}" for whom, it in by_whom.items()), "or")
    side = "N-S" if par.score > 0 else "E-W"
    return f"{contracts}, {abs(par.score)} to {side}" if contracts else "passed out"


def slip_blocks(drill: DrillSet, seat: Seat) -> Iterator[str]:
    """One seat's hands, to be cut apart or handed whole to whoever makes up that seat."""
    slips = [_slip(number, problem.board, seat) for number, problem in numbered(drill)]
    heading = title(f"{seat.word}'s hands: {drill.heading}")
    for first in range(0, len(slips), _SLIPS_A_ROW):
        cells = slips[first : first + _SLIPS_A_ROW]
        cells += ['<td width="25%"></td>'] * (_SLIPS_A_ROW - len(cells))
        yield heading + table(["".join(cells)], 'width="100%" style="border-collapse: collapse"')
        heading = ""


def _slip(number: int, board: Board, seat: Seat) -> str:
    facts = f"{board.dealer.word} deals<br>{board.vulnerability.words}"
    return (
        f'<td width="25%" class="slip"><b>Board {number} · {seat.word}</b>'
        f'<p class="seat">{facts}</p><p>{suits(board.deal[seat], "cards")}</p></td>'
    )
