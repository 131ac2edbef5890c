"""Turning a board on the table: the hands, and all that is said of them, move to other seats."""

import re
from dataclasses import replace
from typing import TypeVar

from trainer.bridge import Board, Deal, Seat, Vulnerability
from trainer.drills.sets import Problem
from trainer.formats.records import Cue

T = TypeVar("T")

_SIDES = (
    *((f"North{joint}South", f"East{joint}West") for joint in ("-", "–", "/", " and ")),
    *((f"N{joint}S", f"E{joint}W") for joint in ("-", "–", "/", "")),
)
_OTHER_SIDE = dict(_SIDES) | {theirs: ours for ours, theirs in _SIDES}
_SEATS = (*(seat.word for seat in Seat), *(seat.name for seat in Seat))
_NAMED = re.compile(rf"\b(?:{'|'.join([*_OTHER_SIDE, *_SEATS])})\b(?! Africa| America)")
_LETTERS = re.compile("[NESW]+", re.IGNORECASE)


def turned_deal(deal: Deal, turns: int) -> Deal:
    """With each hand so many seats further clockwise."""
    return Deal(_moved(deal.hands, turns))


def turned(problem: Problem, turns: int) -> Problem:
    """The same problem so many seats further clockwise, vulnerability and all."""
    if not turns % 4:
        return problem
    board, swapped = problem.board, {Vulnerability.NS, Vulnerability.EW}
    vulnerability = board.vulnerability
    if turns % 2 and vulnerability in swapped:
        [vulnerability] = swapped - {vulnerability}
    return replace(
        problem,
        board=Board(turned_deal(board.deal, turns), board.dealer.after(turns), vulnerability),
        seat=problem.seat.after(turns),
        players=_moved(problem.players, turns),
        commentary=_reworded(problem.commentary, turns),
        remarks={
            index: replace(remark, note=_reworded(remark.note, turns))
            for index, remark in problem.remarks.items()
        },
        cues=tuple(_turned_cue(cue, problem, turns) for cue in problem.cues),
    )


def _moved(by_seat: tuple[T, ...], turns: int) -> tuple[T, ...]:
    return tuple(by_seat[seat.after(-turns)] for seat in Seat)


def _reworded(text: str, turns: int) -> str:
    def moved(found: re.Match[str]) -> str:
        if found[0] in _OTHER_SIDE:
            return _OTHER_SIDE[found[0]] if turns % 2 else found[0]
        seat = Seat.parse(found[0]).after(turns)
        return seat.name if found[0].isupper() else seat.word

    return _NAMED.sub(moved, text)


def _turned_cue(cue: Cue, problem: Problem, turns: int) -> Cue:
    text = problem.commentary if cue.call is None else problem.remark(cue.call).note
    cue = replace(cue, place=len(_reworded(text[: cue.place], turns)))
    if cue.name == "show" and _LETTERS.fullmatch(cue.value):
        return replace(cue, value="".join(Seat.parse(it).after(turns).letter for it in cue.value))
    return cue
