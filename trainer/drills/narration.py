"""An imported lesson as its author meant it: what is said and shown, call by call.

A ``[BID]`` cue parts a call's note into the question before the call and the answer after it.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from trainer.bridge import Auction, Seat
from trainer.drills.sets import Problem
from trainer.formats.records import Cue

_SEAT = re.compile(r"north|east|south|west|all|none|\b[nesw]{1,4}\b")


class Narration:
    def __init__(self, problem: Problem) -> None:
        self._problem = problem
        self._bids = {
            cue.call: at
            for at, cue in enumerate(problem.cues)
            if cue.name == "bid" and cue.call is not None and 0 <= cue.call < len(problem.calls)
        }
        """For each call that the lesson asks for, where that cue is among the cues."""

    def asked_of(self, seat: Seat) -> list[int]:
        """The indexes of the calls that the author asks this seat for."""
        return sorted(at for at in self._bids if self._problem.board.dealer.after(at) is seat)

    def question(self, index: int) -> str:
        return self._problem.remark(index).note[: self._parting(index)].strip()

    def answer(self, index: int) -> str:
        """The whole of an ordinary note."""
        return self._problem.remark(index).note[self._parting(index) :].strip()

    def tells_of(self, index: int) -> bool:
        return index in self._bids

    def since(self, first: int, auction: Auction) -> list[str]:
        """What is said from the making of one call up to now. From -1, it is all that is said."""
        followed, said = self._followed(auction), []
        for index in sorted(self._bids):
            if first < index <= followed and (index < followed or followed == len(auction)):
                said.append(self.question(index))
            if first <= index < followed:
                said.append(self.answer(index))
        return list(filter(None, said))

    def missed(self, auction: Auction) -> list[str]:
        """What was never said, because the auction left the lesson's."""
        followed, calls = self._followed(auction), self._problem.calls
        return [
            f"On the lesson's {calls[index].symbol}: {answer}"
            for index in sorted(self._bids)
            if followed < len(auction) and index >= followed and (answer := self.answer(index))
        ]

    def face_up(self, auction: Auction) -> set[Seat]:
        """The hands that the author has shown by this point."""
        followed, seats = self._followed(auction), set[Seat]()
        for calls, cue in sorted(self._turnings(), key=lambda each: each[0]):
            if calls <= followed:
                named = _seats_in(cue.value)
                seats = seats - named if cue.name == "hide" else seats | named if named else set()
        return seats

    def _turnings(self) -> Iterator[tuple[int, Cue]]:
        """Each with the number of calls that are made before it."""
        for at, cue in enumerate(self._problem.cues):
            if cue.call is not None and cue.name in ("show", "reveal", "hide"):
                yield cue.call + (at > self._bids.get(cue.call, -1)), cue

    def _parting(self, index: int) -> int:
        return max(0, self._problem.cues[self._bids[index]].place) if index in self._bids else 0

    def _followed(self, auction: Auction) -> int:
        """How many of the calls are the lesson's."""
        return _alike(auction.calls, self._problem.calls)


def _alike(one: Sequence[object], other: Sequence[object]) -> int:
    """For how long they start the same."""
    length = min(len(one), len(other))
    return next((at for at in range(length) if one[at] != other[at]), length)


def _seats_in(value: str) -> set[Seat]:
    seats: set[Seat] = set()
    for word in _SEAT.findall(value.lower()):
        letters = {"all": "nesw", "none": ""}.get(word, word if not word.strip("nesw") else word[0])
        seats.update(map(Seat.parse, letters))
    return seats


def cues_for_note(problem: Problem, index: int, note: str) -> tuple[Cue, ...]:
    """With each cue kept in its place in a reworded note. Doubtful words go to the answer."""
    old = problem.remark(index).note
    head = _alike(old, note)
    tail = _alike(old[head:][::-1], note[head:][::-1])

    def moved(place: int) -> int:
        if place <= head:
            return place
        return place + len(note) - len(old) if place >= len(old) - tail else head

    return tuple(
        replace(cue, place=moved(cue.place)) if cue.call == index else cue for cue in problem.cues
    )
