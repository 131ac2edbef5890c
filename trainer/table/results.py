"""How a finished board scores with best play, in words. Scores are for the student's side."""

from trainer.bridge import Contract, Seat, Vulnerability, imps
from trainer.judgement.solver import Par, TrickTable
from trainer.support.words import counted, signed


def result_lines(
    table: TrickTable,
    vulnerability: Vulnerability,
    seat: Seat,
    contract: Contract | None,
    model: Contract | None,
) -> list[str]:
    """On the student's contract, and on the `model` auction's if that is another."""
    score, rival = (_for(seat, table.score(each, vulnerability)) for each in (contract, model))
    lines = [f"It {_result(contract, table)}: {signed(score)} for you."] if contract else []
    if model != contract:
        fate = f"'s {model.words} {_result(model, table)}" if model else " passes it out"
        swing = imps(score - rival)
        gain = f" You {'gain' if swing > 0 else 'lose'} {counted(abs(swing), 'IMP')}."
        lines.append(f"The system{fate}: {signed(rival)}." + gain * bool(swing))
    return lines


def par_line(par: Par, seat: Seat) -> str:
    return f"Par is {_par_words(par)}: {signed(_for(seat, par.score))}."


def _for(seat: Seat, north_south: int) -> int:
    return -north_south if seat.side else north_south


def _result(contract: Contract, table: TrickTable) -> str:
    over = table.tricks(contract.declarer, contract.strain) - contract.level - 6
    if over < 0:
        return f"goes {-over} down"
    return f"makes with {counted(over, 'overtrick')}" if over else "makes exactly"


def _par_words(par: Par) -> str:
    declarers: dict[str, list[str]] = {}
    for contract in par.contracts:
        declarers.setdefault(contract.words.partition(" by ")[0], []).append(contract.declarer.word)
    named = (
        f"{bid} by {seats[0] if len(seats) == 1 else '-'.join(seat[0] for seat in seats)}"
        for bid, seats in declarers.items()
    )
    return " or ".join(named) or "passed out"
