"""Double-dummy tricks and par, worked out in this process.

This is the only module that imports endplay, and it does so on first use, because the import
takes most of a second. A window should use `trainer.judgement.double_dummy` instead.
"""

import threading
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from trainer.bridge import Contract, Deal, Seat, Strain, Vulnerability
from trainer.support.errors import InputError

Play = tuple[Deal, Seat, Strain]
"""A deal, its declarer and the strain."""

_LOCK = threading.Lock()  # the solver gives wrong answers, or crashes, when called from two threads
_DENOMINATIONS = ("clubs", "diamonds", "hearts", "spades", "nt")


@dataclass(frozen=True, slots=True)
class TrickTable:
    """The tricks that each declarer takes in each strain, with best play all round."""

    rows: tuple[tuple[int, ...], ...]
    """Indexed by `Seat`, then by `Strain`."""

    def tricks(self, declarer: Seat, strain: Strain) -> int:
        return self.rows[declarer][strain]

    def score(self, contract: Contract | None, vulnerability: Vulnerability) -> int:
        """North-South's score for the contract; 0 for a board that is passed out."""
        if contract is None:
            return 0
        taken = self.tricks(contract.declarer, contract.strain)
        return contract.north_south_score(taken, vulnerability)


@dataclass(frozen=True, slots=True)
class Par:
    """The result that neither side can better by bidding on."""

    score: int
    """For North-South."""
    contracts: tuple[Contract, ...]
    """Empty if the board should be passed out."""


def trick_table(deal: Deal) -> TrickTable:
    """All twenty results. Raises `InputError` unless the deal is four hands of thirteen cards."""
    from endplay.dds import calc_dd_table
    from endplay.types import Player

    with _LOCK:
        table = calc_dd_table(_their_deal(deal))
    return TrickTable(
        tuple(
            tuple(table[_denomination(strain), Player(seat)] for strain in Strain) for seat in Seat
        )
    )


def tricks(deal: Deal, declarer: Seat, strain: Strain) -> int:
    """One result, at about a twentieth of the cost of the table."""
    from endplay.dds import analyse_start
    from endplay.types import Player

    layout = _their_deal(deal)
    layout.first = Player(declarer.after(1))
    layout.trump = _denomination(strain)
    with _LOCK:
        return int(analyse_start(layout))


def many_tricks(plays: Iterable[Play]) -> list[int]:
    return [tricks(*play) for play in plays]


def par(table: TrickTable, dealer: Seat, vulnerability: Vulnerability) -> Par:
    from endplay import _dds
    from endplay.dds import par as their_par
    from endplay.dds.ddtable import DDTable
    from endplay.types import Player, Vul

    results = _dds.ddTableResults()
    for seat in Seat:
        for strain in Strain:
            results.resTable[_denomination(strain)][seat] = table.tricks(seat, strain)
    with _LOCK:
        found = their_par(DDTable(results), Vul[vulnerability.value], Player(dealer))
    contracts = tuple(
        Contract(
            each.level,
            Strain(_DENOMINATIONS.index(each.denom.name)),
            int(each.result < 0),
            Seat(each.declarer),
        )
        for each in found
        if found.score
    )
    return Par(found.score, contracts)


def _denomination(strain: Strain) -> Any:
    from endplay.types import Denom

    return Denom[_DENOMINATIONS[strain]]


def _their_deal(deal: Deal) -> Any:
    from endplay.types import Deal as TheirDeal

    # On a bad deal the solver writes dump.txt into the current folder, or returns nonsense.
    if any(sum(hand.lengths) != 13 for hand in Deal.of(deal.hands).hands):
        raise InputError("Double-dummy analysis needs four hands of thirteen cards.")
    return TheirDeal(str(deal))
