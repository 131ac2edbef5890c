"""A set fitted to duplicate boards, whose numbers settle the dealer and the vulnerability.

The same set and plan always give the same boards, so papers that are made on different days agree.
"""

import zlib
from collections.abc import Iterator
from dataclasses import dataclass, replace

from trainer.bidding import Choice
from trainer.bridge import PASS, Board, Call, Seat
from trainer.dealing.orders import ImpossibleError, NothingFoundError
from trainer.drills.building import redealt
from trainer.drills.editing import rebid, settled
from trainer.drills.exercises import Exercise, Systems, load_systems
from trainer.drills.sets import DrillSet, Kind, Problem, new_id
from trainer.drills.turning import turned
from trainer.support.errors import InputError, quoted
from trainer.support.progress import Progress, unwatched
from trainer.support.words import listed

_TRIES = 3
"""Deals on which the key call may turn out to be another agreement's."""


@dataclass(frozen=True)
class Plan:
    seat: Seat | None = None
    """Where the lesson hand always sits; None to have it move round with the dealer."""
    first: int = 1
    """The number of the first board."""
    redeal: bool = False
    """Whether a board is dealt again if its vulnerability would change its answer."""


@dataclass(frozen=True)
class Difference:
    """The first call that the system makes otherwise on the duplicate board."""

    index: int
    seat: Seat
    was: Call
    now: Call
    is_kept: bool
    """Whether the old auction stands all the same, because it is the teacher's word."""

    def __str__(self) -> str:
        who, was, now = self.seat.word, self.was.symbol, self.now.symbol
        if self.is_kept:
            return f"{who}'s {was} is kept as you gave it, but the system would now choose {now}"
        return f"{who}'s {was} becomes {now}"


@dataclass(frozen=True)
class Fitted:
    number: int
    problem: Problem
    difference: Difference | None = None
    is_redealt: bool = False


@dataclass(frozen=True)
class Duplicate:
    drill: DrillSet
    """The boards as they go to the table, each labelled with its number."""
    boards: tuple[Fitted, ...]
    plan: Plan

    @property
    def changed(self) -> list[Fitted]:
        return [each for each in self.boards if each.difference]

    @property
    def redealt(self) -> list[int]:
        return [each.number for each in self.boards if each.is_redealt]

    @property
    def elsewhere(self) -> list[int]:
        """The boards whose lesson hand cannot sit in the seat that was asked for."""
        return [it.number for it in self.boards if self.plan.seat not in (None, it.problem.seat)]

    def warnings(self, most: int | None = None) -> Iterator[str]:
        """After the `most` that are told in full, changed boards are only named."""
        for each in self.changed[:most]:
            vulnerability = each.problem.board.vulnerability.words
            yield f"Board {each.number} changes ({vulnerability}): {each.difference}."
        if most is not None and (others := [each.number for each in self.changed[most:]]):
            yield f"Also changed: {boards_in_words(others)}."
        if self.plan.redeal and self.changed:
            yield "No other cards were found that keep the answer there."
        if self.plan.seat is not None and self.elsewhere:
            yield (
                f"On {boards_in_words(self.elsewhere)} the auction does not allow the lesson hand "
                f"to be {self.plan.seat.word}, so it goes with the dealer."
            )


def boards_in_words(numbers: list[int]) -> str:
    return f"board{'s' * (len(numbers) != 1)} {listed(map(str, numbers))}"


def for_table(drill: DrillSet, plan: Plan, progress: Progress = unwatched) -> Duplicate:
    """The set itself is not changed. Raises `InputError`."""
    if not drill.problems:
        raise InputError(f"{quoted(drill.name)} has no boards yet.")
    systems, boards = load_systems(drill.system, drill.opponents), list[Fitted]()

    def report(*_: int) -> None:
        progress(len(boards), len(drill.problems))

    for number, problem in enumerate(drill.problems, plan.first):
        report()
        fitted = _Fitting(number, systems, report).fitted(problem, plan)
        labelled = replace(fitted.problem, label=str(number), match=None)
        boards.append(replace(fitted, problem=labelled))
    problems = tuple(each.problem for each in boards)
    return Duplicate(replace(drill, problems=problems, id=new_id()), tuple(boards), plan)


@dataclass(frozen=True)
class _Fitting:
    number: int
    systems: Systems
    progress: Progress

    def fitted(self, problem: Problem, plan: Plan) -> Fitted:
        old = turned(problem, Seat.dealer_of_board(self.number) - problem.board.dealer)
        if plan.seat is not None and old.seat is not plan.seat:
            seated = turned(problem, plan.seat - problem.seat)
            if found := self._with_the_same_cards(seated) or self._dealt_again(seated):
                return found
        fitted = self._at_its_vulnerability(old)
        return (plan.redeal and fitted.difference and self._dealt_again(old)) or fitted

    def _at_its_vulnerability(self, old: Problem) -> Fitted:
        new = replace(old, board=Board.numbered(self.number, old.board.deal))
        if new.board == old.board:
            return Fitted(self.number, new)
        whole = settled(old, self.systems)
        differences = list(self._differences(whole, replace(new, calls=whole.calls), 0))
        if kept := {each.index for each in differences if each.is_kept}:
            new = replace(new, fixed=new.fixed | kept)
        free = next((each for each in differences if not each.is_kept), None)
        if free and free.index < len(new.calls):
            new = rebid(new, free.index, free.now, self.systems)
        last = len(whole.calls) if old.kind is Kind.BID or old.key is None else old.key
        return Fitted(self.number, new, next((it for it in differences if it.index <= last), None))

    def _differences(self, old: Problem, new: Problem, added: int) -> Iterator[Difference]:
        """`new` has the calls of `old`, with so many more passes in front."""
        before = self._choices(old)
        for index, (call, now) in enumerate(zip(new.calls, self._choices(new), strict=True)):
            was = before[index - added].call if index >= added else None
            if call is not now.call and call not in now.accepted and now.call is not was:
                is_kept = index <= max(new.fixed, default=-1)
                yield Difference(index, new.board.dealer.after(index), call, now.call, is_kept)

    def _choices(self, problem: Problem) -> list[Choice]:
        exercise = Exercise(problem, *self.systems)
        steps = exercise.beginning.following(problem.calls).steps
        return [exercise.choice(step.before) for step in steps]

    def _agreement(self, problem: Problem, index: int) -> str:
        """The name under which the system makes that call; empty if it would make another."""
        choice = self._choices(replace(problem, calls=problem.calls[: index + 1]))[index]
        is_own = choice.call is problem.calls[index]
        return choice.option.name if choice.option and is_own else ""

    def _shifted(self, old: Problem, key: int) -> tuple[Problem, int]:
        """On this board, with the passes in front that leave each call in its seat; and how many
        more those are."""
        passes = next((at for at, call in enumerate(old.calls[:key]) if call is not PASS), key)
        board = Board.numbered(self.number, old.board.deal)
        added = (old.board.dealer.after(passes) - board.dealer) % 4 - passes
        calls = (PASS,) * (passes + added) + old.calls[passes:]
        cues = (it for it in old.cues if it.call is None or it.call + added >= 0)
        new = replace(
            old,
            board=board,
            calls=calls if any(call.is_bid for call in calls[:4]) else calls[: key + added + 1],
            key=None if old.key is None else old.key + added,
            fixed=frozenset(at + added for at in old.fixed if at + added >= 0),
            remarks={at + added: it for at, it in old.remarks.items() if at + added >= 0},
            cues=tuple(it if it.call is None else replace(it, call=it.call + added) for it in cues),
        )
        return new, added

    def _with_the_same_cards(self, old: Problem) -> Fitted | None:
        """Cards that are bid the same from the new dealer are kept, and so are their notes."""
        old = settled(old, self.systems)
        key = _keys(old)[0]
        if all(call is PASS for call in old.calls[: key + 1]):
            return None
        new, added = self._shifted(old, key)
        if any(self._differences(old, new, added)):
            return None
        is_same = self._agreement(old, key) == self._agreement(new, key + added)
        return Fitted(self.number, new) if is_same else None

    def _dealt_again(self, old: Problem) -> Fitted | None:
        """Other cards, on which the lesson hand makes the same call for the same reason."""
        old = settled(old, self.systems)
        seed = zlib.crc32(f"{old.board.deal} {self.number}".encode())
        for key in _keys(old):
            model, added = self._shifted(old, key)
            model = replace(model, calls=model.calls[: key + added + 1], key=key + added)
            for attempt in range(_TRIES):
                try:
                    new = redealt(model, self.systems, self.progress, seed=seed + attempt)
                except (ImpossibleError, NothingFoundError):
                    break
                if self._agreement(old, key) in ("", self._agreement(new, key + added)):
                    new = replace(new, key=None, definition="") if old.key is None else new
                    return Fitted(self.number, new, is_redealt=True)
        return None


def _keys(problem: Problem) -> list[int]:
    """The calls up to which a new deal might follow the auction, the best first."""
    if problem.key is not None:
        return [problem.key]
    own = [at for at in range(len(problem.calls)) if problem.auction.seat_of(at) is problem.seat]
    return [at for at in own if problem.calls[at] is not PASS][1::-1] or own[:1]
