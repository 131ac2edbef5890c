"""A board as a file records it, made into a problem; and back."""

from collections.abc import Callable
from dataclasses import replace

from trainer.bidding import Position, choose
from trainer.bridge import Board, Seat
from trainer.drills.completion import completed
from trainer.drills.exercises import Exercise, Systems
from trainer.drills.sets import Kind, Problem, Remark
from trainer.formats.records import Record
from trainer.formats.spellings import call_named
from trainer.support.errors import InputError, quoted

Warn = Callable[[str], object]


def problem_of(record: Record, systems: Systems, warn: Warn = str) -> Problem:
    """The record's auction is the answer, and any hands that it lacks are dealt to fit.

    A call that is marked as bad is no answer. Raises `InputError` if no seat can then be asked.
    """
    board, seat = record.board or completed(record, systems[0]), record.seat
    if record.poor:
        seat = _seat_to_ask(record, board, systems, warn)
        record = _before_the_mistake(record, seat, warn)
    calls, poor = record.auction.calls, record.poor
    problem = Problem(
        board,
        seat,
        calls,
        fixed=frozenset(range(len(calls))) - poor,
        remarks={
            index: Remark(record.notes.get(index, ""), index in record.alerts, poor=index in poor)
            for index in sorted({*record.notes, *record.alerts, *poor})
        },
        commentary=record.commentary,
        label=record.label,
        players=record.players,
        cues=record.cues,
        match=record.match,
    )
    problem = _with_accepted(problem, warn)
    return problem if record.blank is None else _asking(problem, record.blank, systems)


def _with_accepted(problem: Problem, warn: Warn) -> Problem:
    """With the calls that a lesson's ``[ACCEPT]`` allows beside its own."""
    for cue in problem.cues:
        if cue.name != "accept":
            continue
        words = [cue.value] if call_named(cue.value) else cue.value.replace(",", " ").split()
        for word in words:
            call, index = call_named(word), cue.call
            if index is None or call is None or not problem.auction.first(index).allows(call):
                warn(f"The lesson accepts {quoted(word)}, which is no answer to a [BID] there.")
            elif call not in (problem.calls[index], *(remark := problem.remark(index)).accepted):
                accepted = (*remark.accepted, call)
                problem = problem.with_remark(index, replace(remark, accepted=accepted))
    return problem


def _asking(problem: Problem, blank: int, systems: Systems) -> Problem:
    """A quiz's one question. Where the file gives no answer, the system does."""
    if blank > len(problem.calls) or problem.board.dealer.after(blank) is not problem.seat:
        return problem  # a bad call has cut the auction, or moved the student
    if blank == len(problem.calls):
        exercise = Exercise(problem, *systems)
        answer = exercise.choice(exercise.beginning.following(problem.calls)).call
        problem = replace(problem, calls=(*problem.calls, answer))
    return replace(problem, kind=Kind.CALL, key=blank)


def record_of(problem: Problem) -> Record:
    remarks = problem.remarks.items()
    return Record(
        problem.board.deal.hands,
        problem.auction,
        problem.board.vulnerability,
        {index: remark.note for index, remark in remarks if remark.note},
        frozenset(index for index, remark in remarks if remark.alert),
        problem.commentary,
        problem.label,
        problem.players,
        problem.seat,
        poor=frozenset(index for index, remark in remarks if remark.poor),
        match=problem.match,
    )


def _first_mistake(record: Record, seat: Seat) -> int | None:
    return min((i for i in record.poor if record.auction.seat_of(i) is seat), default=None)


def _seat_to_ask(record: Record, board: Board, systems: Systems, warn: Warn) -> Seat:
    """The record's own, unless the system would give that seat's bad call as its answer."""
    calls, own = record.auction.calls, record.seat
    start = Position.start(*systems, board.dealer, board.vulnerability)
    for seat in (own, own.partner, own.after(1), own.after(3)):
        if (index := _first_mistake(record, seat)) is None:
            return seat
        choice = choose(start.following(calls[:index]), board.deal[seat])
        if calls[index] is not choice.call and calls[index] not in choice.accepted:
            return seat
        warn(
            f"{seat.word}'s {calls[index].symbol} is marked as a bad call, but the system would "
            "make it too, so the student is given another seat."
        )
    raise InputError("Every seat has a call that is marked as bad, and that the system would make.")


def _before_the_mistake(record: Record, seat: Seat, warn: Warn) -> Record:
    """The auction up to the student's first bad call. What is said of the rest is commentary."""
    index, calls = _first_mistake(record, seat), record.auction.calls
    if index is None:
        return record
    warn(
        f"{seat.word}'s {calls[index].symbol} is marked as a bad call, so the auction is kept only "
        "up to it, and the system's call is the answer."
    )
    later = [
        f"{record.auction.seat_of(i).word}'s {calls[i].symbol}{'?' * (i in record.poor)}: {note}"
        for i, note in sorted(record.notes.items())
        if i >= index
    ]
    commentary = "\n\n".join(filter(None, [record.commentary, *later]))
    gone = range(index, len(calls))
    return replace(
        record,
        auction=record.auction.first(index),
        notes={i: note for i, note in record.notes.items() if i < index},
        alerts=frozenset(i for i in record.alerts if i < index),
        poor=frozenset(i for i in record.poor if i < index),
        commentary=commentary,
        cues=tuple(
            replace(cue, call=None, place=len(commentary)) if cue.call in gone else cue
            for cue in record.cues
        ),
    )
