"""A teacher's changes to a set. Each is saved at once, and each can be undone."""

import re
from collections.abc import Callable, Collection, Iterable
from dataclasses import replace

from trainer.bridge import Call
from trainer.coach.why_not import without_contrast_note
from trainer.drills.exercises import Exercise, Systems
from trainer.drills.narration import cues_for_note
from trainer.drills.sets import DrillSet, Kind, Problem, Remark, clean_name
from trainer.drills.store import StoreError

UNDO_LIMIT = 200


class Editor:
    """A set and its history. If `save` raises, nothing changes, unless the editor is patient."""

    def __init__(
        self,
        drill: DrillSet,
        save: Callable[[DrillSet, DrillSet], object],
        *,
        patient: bool = False,
    ) -> None:
        """`save` is given the set as it was last saved and as it is to be.

        A `patient` editor keeps a change that the database refuses, and saves it with a later one.
        """
        self.drill = self.saved = drill
        self.refusal: StoreError | None = None
        """Why there are changes that are not saved."""
        self._save, self._is_patient = save, patient
        self._undone: list[tuple[str, DrillSet]] = []
        self._done: list[tuple[str, DrillSet]] = []

    def change(self, what: str, drill: DrillSet) -> None:
        """`what` names the change for the Undo button."""
        drill = replace(drill, name=clean_name(drill.name, "drill set"))
        if drill != self.drill:
            self._store(drill)
            self._done = [*self._done[1 - UNDO_LIMIT :], (what, self.drill)]
            self._undone, self.drill = [], drill

    def try_again(self) -> None:
        if self.refusal is not None:
            self._store(self.drill)

    def _store(self, drill: DrillSet) -> None:
        try:
            if drill is not self.saved:
                self._save(self.saved, drill)
        except StoreError as error:
            if not self._is_patient:
                raise
            self.refusal = error
        else:
            self.saved, self.refusal = drill, None

    def put(self, what: str, place: int, problem: Problem) -> None:
        problems = self.drill.problems
        self._set_problems(what, (*problems[:place], problem, *problems[place + 1 :]))

    def add(self, problems: Iterable[Problem]) -> None:
        self._set_problems("adding boards", (*self.drill.problems, *problems))

    def delete(self, places: Collection[int]) -> None:
        kept = (each for place, each in enumerate(self.drill.problems) if place not in places)
        self._set_problems("deleting", kept)

    def move(self, place: int, to: int) -> None:
        problems = list(self.drill.problems)
        problems.insert(max(0, to), problems.pop(place))
        self._set_problems("moving a board", problems)

    @property
    def to_undo(self) -> str:
        """The name of the change that `undo` would take back; empty if there is none."""
        return self._done[-1][0] if self._done else ""

    @property
    def to_redo(self) -> str:
        return self._undone[-1][0] if self._undone else ""

    def undo(self) -> None:
        self._step(self._done, self._undone)

    def redo(self) -> None:
        self._step(self._undone, self._done)

    def _step(self, source: list[tuple[str, DrillSet]], other: list[tuple[str, DrillSet]]) -> None:
        if source:
            what, drill = source[-1]
            self._store(drill)
            other.append((what, self.drill))
            self.drill = source.pop()[1]

    def _set_problems(self, what: str, problems: Iterable[Problem]) -> None:
        self.change(what, replace(self.drill, problems=tuple(problems)))


def settled(problem: Problem, systems: Systems) -> Problem:
    """With the whole model auction stored, so that any of its calls can carry a remark."""
    return replace(problem, calls=Exercise(problem, *systems).model.auction.calls)


def with_note(problem: Problem, index: int, note: str) -> Problem:
    problem = replace(problem, cues=cues_for_note(problem, index, note.strip()))
    return problem.with_remark(index, replace(problem.remark(index), note=note.strip()))


def with_accepted(problem: Problem, index: int, calls: Iterable[Call]) -> Problem:
    """Also accept these calls there. Raises `IllegalCallError`."""
    before = problem.auction.first(index)
    accepted = tuple(call for call in dict.fromkeys(calls) if call is not problem.calls[index])
    for call in accepted:
        before.after(call)
    return problem.with_remark(index, replace(problem.remark(index), accepted=accepted))


def overruled(problem: Problem, index: int, call: Call, systems: Systems) -> Problem:
    """With another call as the answer there, and the system bidding on from it.

    Naming the system's own call takes an overruling back. Raises `IllegalCallError`.
    """
    exercise = Exercise(problem, *systems)
    before = exercise.beginning.following(problem.calls[:index])
    own = exercise.choice(before).call
    if problem.calls[index : index + 1] not in ((), (call,)):
        problem = _without_the_old_reasons(problem, index, call)
    remark, earlier = problem.remark(index), problem.fixed.intersection(range(index))
    changed = replace(
        problem,
        calls=before.after(call).auction.calls,
        fixed=earlier if call is own else earlier | {index},
        remarks={i: each for i, each in problem.remarks.items() if i < index},
    )
    accepted = tuple(each for each in remark.accepted if each is not call)
    changed = settled(changed.with_remark(index, Remark(remark.note, accepted=accepted)), systems)
    changed = _with_later_remarks(changed, problem, index)
    if problem.key is None or problem.key < index:
        return changed
    is_still_asked = problem.key < len(changed.calls)
    question = changed if is_still_asked else replace(changed, kind=Kind.BID, key=None)
    return replace(question, definition="")


def rebid(problem: Problem, index: int, call: Call, systems: Systems) -> Problem:
    """As `overruled`, where any note on the call is known to be about the old one."""
    return overruled(_note_set_aside(problem, index), index, call, systems)


def _without_the_old_reasons(problem: Problem, index: int, call: Call) -> Problem:
    """A near miss's note argues for the old call. So does a note that came with it, or names it."""
    if problem.key is None or index <= problem.key:
        problem = replace(problem, commentary=without_contrast_note(problem.commentary))
    note = problem.remark(index).note
    is_stale = index in problem.fixed or _names(note, problem.calls[index])
    return _note_set_aside(problem, index) if is_stale and not _names(note, call) else problem


def _names(text: str, call: Call) -> bool:
    spellings = [call.symbol, call.text if call.is_bid else call.verb]
    return bool(re.search(rf"(?<!\w)({'|'.join(spellings)})(?!\w)", text, re.IGNORECASE))


def _note_set_aside(problem: Problem, index: int) -> Problem:
    if not problem.remark(index).note:
        return problem
    commentary = "\n\n".join(filter(None, (problem.commentary, _stray(problem, index))))
    return replace(with_note(problem, index, ""), commentary=commentary)


def _stray(problem: Problem, index: int) -> str:
    whose = f"{problem.board.dealer.after(index).word}'s {problem.calls[index].symbol}"
    return f"On {whose} in another auction: {problem.remark(index).note}"


def _with_later_remarks(new: Problem, old: Problem, index: int) -> Problem:
    """A remark follows its call to the new auction, or else its note joins the commentary."""
    places = {
        place: _same_call(new, old, index, place) for place in range(index + 1, len(old.calls))
    }
    strays = []
    for place, same in places.items():
        remark = old.remark(place)
        if same is not None:
            accepted = tuple(filter(new.auction.first(same).allows, remark.accepted))
            new = new.with_remark(same, Remark(remark.note, remark.alert, accepted))
        elif remark.note:
            strays.append(_stray(old, place))
    cues = (
        replace(cue, call=places[cue.call]) if cue.call in places else cue
        for cue in old.cues
        if cue.call not in places or places[cue.call] is not None
    )
    commentary = "\n\n".join(filter(None, (new.commentary, *strays)))
    return replace(new, commentary=commentary, cues=tuple(cues))


def _same_call(new: Problem, old: Problem, index: int, place: int) -> int | None:
    """A bid is made only once, so it may be known at another turn of the same player."""
    call = old.calls[place]
    turns = range(place % 4, len(new.calls), 4) if call.is_bid else [place]
    return next((i for i in turns if i > index and new.calls[i : i + 1] == (call,)), None)


def brought_up_to_date(problem: Problem, systems: Systems) -> Problem:
    """With the system's present calls in place of any that it no longer makes."""
    change = Exercise(problem, *systems).change
    return overruled(problem, change.index, change.now, systems) if change else problem


def asking(problem: Problem, kind: Kind, index: int) -> Problem:
    """With a question about that call, and the student in the seat to answer it."""
    caller = problem.board.dealer.after(index)
    return replace(
        problem,
        kind=kind,
        key=index,
        seat=caller.partner if kind is Kind.READ else caller,
        definition=problem.definition if index == problem.key else "",
    )
