"""Whose turn each typed call was: what dashes, brackets and a heading of seats stand for."""

from collections.abc import Callable
from dataclasses import replace
from itertools import pairwise

from trainer.bridge import PASS, Auction, Seat
from trainer.formats.pbn.typed import Turn, Typed
from trainer.support.errors import InputError

Warn = Callable[[str], None]


def in_turn(typed: Typed, first: Seat, dealer: Seat | None, warn: Warn) -> tuple[Seat, list[Turn]]:
    """The first caller, and a turn with a call for each seat from there on.

    `first` is the seat in the Auction tag, and `dealer` that in the Dealer tag.
    """
    turns, heading = typed.turns, typed.heading
    if not heading and all(turn.call and not turn.is_bracketed for turn in turns):
        return first, turns
    blanks = next((place for place, turn in enumerate(turns) if turn.call), len(turns))
    if len(heading) == 2:
        return _partnership(turns, heading[0], first if dealer is None else dealer)
    if heading and blanks:
        first = heading[0]
    elif heading and heading[0] is not first:
        row = [turn for turn in turns if turn.line == turns[0].line]
        if len(row) > 4 - (first - heading[0]) % 4:
            warn(
                f"The first column is headed {heading[0].word}, but the first call is taken to be "
                f"{first.word}'s, as the Auction tag says."
            )
    rest = _without_dashes(turns[blanks:], warn)
    skipped = blanks
    if dealer is not None and (dealer - first) % 4 < blanks:
        passes_by_dash = any(turn.call is None for turn in turns[blanks:])
        is_spelt = any(turn.call is PASS and not turn.ends_all for turn in turns)
        if (passes_by_dash or not rest or rest[-1].ends_all) and not is_spelt:
            skipped = (dealer - first) % 4
    for turn in turns[:skipped]:
        typed.before += [mark for mark in turn.marks if not isinstance(mark, str)]
    return first.after(skipped), [*map(_as_pass, turns[skipped:blanks]), *rest]


def _as_pass(turn: Turn) -> Turn:
    return turn if turn.call else replace(turn, call=PASS)


def _unwritten(before: Turn) -> Turn:
    return Turn("", PASS, before.line)


def _partnership(turns: list[Turn], first: Seat, dealer: Seat) -> tuple[Seat, list[Turn]]:
    """Two columns: the opponents pass throughout."""
    calls = [each for turn in turns for each in (_as_pass(turn), _unwritten(turn))]
    if turns and turns[0].call is None:
        first, calls = first.partner, calls[2:]
    waiting = [_unwritten(turn) for turn in calls[:1]] * ((first - dealer) % 4)
    if len(waiting) > 1:  # the other column would have had a call before it
        return first, calls
    return dealer, [*waiting, *calls]


def _without_dashes(turns: list[Turn], warn: Warn) -> list[Turn]:
    """A dash is a pass, unless dashes only part the calls, as in ``1NT - Pass - 3NT``."""
    calls: list[Turn] = []
    for turn in turns:
        if turn.call:
            calls.append(replace(turn, marks=list(turn.marks)))
        else:
            calls[-1].marks += turn.marks
    passes = list(map(_as_pass, turns))
    if any(turn.is_bracketed for turn in turns):
        return _by_sides(calls if _could_part(turns) else passes, warn)
    if len(calls) == len(turns):
        return turns
    is_spelt = any(turn.call is PASS and not turn.ends_all for turn in turns)
    if not _could_part(turns):
        if is_spelt and turns[-1].call is None and not _ends(passes[:-1]) and not _ends(calls):
            warn("The dash that ends the auction is taken as a pass.")
        return passes
    if is_spelt:
        return _better_of(calls, passes, warn)
    if any(turn.word.upper().startswith(("X", "D")) for turn in turns) and _ends(passes) is None:
        return calls
    if all(not (one.call and other.call) or other.ends_all for one, other in pairwise(turns)):
        return passes
    warn("The calls are taken as one side's, with the opponents passing.")
    return [each for turn in calls for each in (turn, _unwritten(turn))][:-1]


def _could_part(turns: list[Turn]) -> bool:
    """Whether there is just one dash between any two calls of a line."""
    return all(
        (one.call is None) != (other.call is None) or other.ends_all
        for one, other in pairwise(turns)
        if one.line == other.line or not (one.call or other.call)
    )


def _ends(turns: list[Turn]) -> bool | None:
    """Whether the calls finish an auction; None if they are not legal."""
    auction = Auction()
    try:
        for turn in turns:
            auction = auction.passed_out() if turn.ends_all else auction.after(turn.call or PASS)
    except InputError:
        return None
    return auction.is_over


def _better_of(calls: list[Turn], passes: list[Turn], warn: Warn) -> list[Turn]:
    parted, passed = _ends(calls), _ends(passes)
    if passed is None or (parted and not passed):
        return calls
    if parted is not None:
        warn("A dash might be a pass or only part two calls: it is taken as a pass.")
    return passes


def _by_sides(turns: list[Turn], warn: Warn) -> list[Turn]:
    """With the opponents' calls in brackets, their passes are often left out."""
    if len({place % 2 for place, turn in enumerate(turns) if turn.is_bracketed}) == 1 and all(
        one.is_bracketed != other.is_bracketed or PASS in (one.call, other.call)
        for one, other in pairwise(turns)
    ):
        return turns
    warn("The calls in brackets are taken as the opponents', with a pass wherever one is missing.")
    filled = turns[:1]
    for one, other in pairwise(turns):
        is_same_side = one.is_bracketed == other.is_bracketed and one.call is not PASS
        filled += [_unwritten(one)] * (is_same_side and not other.ends_all) + [other]
    return filled
