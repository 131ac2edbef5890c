"""Turning a board on the table: the hands, and all that is said of them, move to other seats."""

import re
from dataclasses import replace

from trainer.bridge import Seat
from trainer.drills.sets import Problem
from trainer.formats.records import Cue

_SIDES = (
    *((f"North{joint}South", f"East{joint}West") for joint in ("-", "–", "/", " and ")),
    *((f"N{joint}S", f"E{joint}W") for joint in ("-", "–", "/", "")),
)
_OTHER_SIDE = dict(_SIDES) | {theirs: ours for ours, theirs in _SIDES}
_SEATS = (*(seat.word for seat in Seat), *(seat.name for seat in Seat))
_NAMED = re.compile(rf"\b(?:{'|'.join([*_OTHER_SIDE, *_SEATS])})\b(?! Africa| America)")
_IN_A_CUE = re.compile(r"\b(?:(north|east|south|west)|[nesw]+)\b", re.IGNORECASE)


def turned(problem: Problem, turns: int) -> Problem:
    """The same problem so many seats further clockwise, vulnerability and all."""
    if not turns % 4:
        return problem
    return replace(
        problem,
        board=problem.board.turned(turns),
        seat=problem.seat.after(turns),
        players=tuple(problem.players[seat.after(-turns)] for seat in Seat),
        commentary=_reworded(problem.commentary, turns),
        remarks={
            index: replace(remark, note=_reworded(remark.note, turns))
            for index, remark in problem.remarks.items()
        },
        cues=tuple(_turned_cue(cue, problem, turns) for cue in problem.cues),
    )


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

    def moved(found: re.Match[str]) -> str:
        seats = [found[1]] if found[1] else list(found[0])
        return "".join(Seat.parse(seat).after(turns).letter for seat in seats)

    names_seats = cue.name in ("show", "hide", "reveal")
    return replace(cue, value=_IN_A_CUE.sub(moved, cue.value)) if names_seats else cue
