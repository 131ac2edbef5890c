"""Going over an evening's boards: each call that was not the system's, with the reason."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

from trainer.bidding import Option, Position
from trainer.bridge import PASS, Call, Seat
from trainer.coach.marker import Grade, cost_of, grade
from trainer.coach.marks import Mark
from trainer.formats.records import Record
from trainer.judgement.simulation import Cost
from trainer.language import Definition, System
from trainer.support.errors import InputError, quoted, suggestion
from trainer.support.progress import Progress, unwatched
from trainer.support.words import counted

PAIRS = {"ns": (Seat.NORTH, Seat.SOUTH), "ew": (Seat.EAST, Seat.WEST), "all": tuple(Seat)}
NO_AGREEMENT = "No agreement"


@dataclass(frozen=True)
class Departure:
    index: int
    """Of the call in the auction, from 0."""
    seat: Seat
    call: Call
    system_call: Call
    mark: Mark
    """Close or wrong."""
    reason: str
    cost: Cost | None
    definition: Definition | None
    """That of the system's call."""
    agreement: str = NO_AGREEMENT
    """The name of the agreement that was left: see `_agreement`."""
    source: Definition | None = None
    """Where that agreement is written."""


@dataclass(frozen=True)
class Reviewed:
    record: Record
    departures: tuple[Departure, ...]
    calls: int
    """How many calls were judged."""


def seats_named(text: str) -> tuple[Seat, ...]:
    """From ``NS``, ``E-W``, ``all`` or one seat. Raises `InputError`."""
    word = "".join(filter(str.isalpha, text.lower()))
    word = {"northsouth": "ns", "sn": "ns", "eastwest": "ew", "we": "ew"}.get(word, word)
    try:
        return PAIRS.get(word) or (Seat.parse(text),)
    except InputError:
        raise InputError(f"{quoted(text)} is not a pair: use NS, EW, all or one seat.") from None


def players_in(records: Sequence[Record]) -> list[str]:
    """Those who played the most boards first."""
    names = Counter(name.strip() for record in records for name in record.players)
    return [name for name, _ in names.most_common() if name]


def review(
    records: Sequence[Record],
    system: System,
    *,
    seats: Collection[Seat] = PAIRS["all"],
    player: str = "",
    opponents: System | None = None,
    priced: bool = False,
    progress: Progress = unwatched,
) -> list[Reviewed]:
    """One entry for each record. With a `player`, that player's pair is judged wherever it sat.

    The pair judged plays `system` and the other `opponents`; when all four seats are judged it is
    North-South who play `system`. Unless `priced`, a cost is worked out only where the mark needs
    it. Raises `InputError` if the player is on no board.
    """
    known = players_in(records)
    wanted = player.strip().casefold()
    if wanted and wanted not in map(str.casefold, known):
        hint = suggestion(player, known) or (
            f"The players are {', '.join(known[:8])}." if known else "The file names no players."
        )
        raise InputError(f"{quoted(player)} plays on none of these boards. {hint}")
    reviewed: list[Reviewed] = []

    def report(*_: int) -> None:
        progress(len(reviewed), len(records))

    for record in records:
        report()
        judged = set(_pair_of(wanted, record) if wanted else seats)
        north_south = any(seat.side == 0 for seat in judged)
        systems = (system, opponents or system)[:: 1 if north_south else -1]
        start = Position.start(*systems, record.auction.dealer, record.vulnerability)
        verdicts = list(_judged(record, start, judged, priced, report))
        reviewed.append(Reviewed(record, tuple(filter(None, verdicts)), len(verdicts)))
    return reviewed


def _pair_of(player: str, record: Record) -> Iterator[Seat]:
    for seat in Seat:
        if record.players[seat].strip().casefold() == player:
            yield from (seat, seat.partner)


def _judged(
    record: Record, position: Position, seats: set[Seat], priced: bool, progress: Progress
) -> Iterator[Departure | None]:
    for call in record.auction.calls if seats else ():
        seat = position.turn
        if seat in seats and (hand := record.hands[seat]) is not None:
            graded = grade(position, hand, call, progress=progress)
            if graded.mark.is_right:
                yield None
            else:
                cost = cost_of(position, hand, graded, progress) if priced else graded.cost
                yield departure_of(position, call, graded, cost)
        position = position.after(call)


def departure_of(position: Position, call: Call, graded: Grade, cost: Cost | None) -> Departure:
    best = graded.choice
    left = _agreement(position, best.option, call)
    return Departure(
        len(position.auction),
        position.turn,
        call,
        best.call,
        graded.mark,
        graded.reason,
        cost,
        best.option.definition if best.option else None,
        left.name if left else NO_AGREEMENT,
        left.definition if left else None,
    )


def _agreement(position: Position, right: Option | None, made: Call) -> Option | None:
    """That of the system's call; but where it would pass, that of the call which was made."""
    if right is None or right.call is PASS:
        return next(iter(position.meanings(made)), right)
    return right


def summary(reviewed: Sequence[Reviewed]) -> str:
    calls = sum(each.calls for each in reviewed)
    departures = sum(len(each.departures) for each in reviewed)
    boards = sum(1 for each in reviewed if each.calls)
    if not calls:
        return "There is no call to review: these boards have no auctions for those seats."
    found = counted(departures, "departure", "No")
    words = f"{found} from the system in {counted(calls, 'call')} on {counted(boards, 'board')}."
    close = sum(it.mark is Mark.CLOSE for each in reviewed for it in each.departures)
    return f"{words} Of those, {close:,} {'is' if close == 1 else 'are'} close." if close else words
