"""The calls that a definition claims or survives: ``1N``, ``2C-3S``, ``3x``, ``jump M``."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from trainer.bridge import BIDS, CALLS, MAJORS, MINORS, SUITS, Call, Strain
from trainer.language.expressions import Compiler, bid_range, is_literal_bid
from trainer.language.mistakes import Fault
from trainer.language.syntax import parse_one
from trainer.language.terms import (
    SITUATION,
    Kind,
    NoSuit,
    Run,
    Scope,
    as_calls,
    as_number,
    as_suits,
    public,
)
from trainer.support.errors import InputError, quoted

EVERY_CALL = (1 << len(CALLS)) - 1
VARIABLES = {"M": MAJORS, "m": MINORS, **dict.fromkeys("xyzwvuR", SUITS)}
"""The names that a call may bind, and the suits that each ranges over."""

_EVERY_BID = (1 << len(BIDS)) - 1
_JUMPS = {"cheapest": 0, "jump": 1, "double-jump": 2}
_REMEDY = "Write calls such as 1N, P, X, 2C-3S, 3x, cheapest M, jump x, game M, step 2 or next."


def mask_of(calls: Iterable[Call]) -> int:
    """A set of calls, as a bit for each `Call.index`."""
    return sum(1 << call.index for call in set(calls))


_IN_STRAIN = {strain: mask_of(BIDS[strain::5]) for strain in Strain}
_IN_SUITS = _EVERY_BID ^ _IN_STRAIN[Strain.NOTRUMP]
_FIXED_LEVELS = {
    "any": _EVERY_BID,
    "game": mask_of(Call.bid(strain.game_level, strain) for strain in Strain),
    **{str(level): 31 << 5 * (level - 1) for level in range(1, 8)},
}


@dataclass(frozen=True, slots=True)
class Pattern:
    text: str
    fixed: int
    varying: tuple[Run, ...] = ()
    variable: str | None = None
    """A new suit variable, which takes the strain of the call."""
    step: Run | None = None
    """For an answer by steps, its number; 0 is the next step not yet used."""

    def mask(self, scope: Scope) -> int:
        mask = self.fixed
        for run in self.varying:
            try:
                mask |= run(scope)
            except NoSuit:
                continue
        return mask


def compile_pattern(text: str, compiler: Compiler, *, own: bool) -> Pattern:
    """In a definition's `own` calls a range skips notrump, unless both of its ends are notrump."""
    words = list(_words(text))
    if not words:
        raise Fault("The call is missing.", _REMEDY)
    text = " ".join(words)
    if own and words == ["next"]:
        return Pattern(text, 0, step=lambda _: 0)
    if own and words[0] == "step" and len(words) == 2:
        return Pattern(text, 0, step=public(as_number(compiler.term(parse_one(words[1])))).run)
    fixed, varying, fresh = 0, [], set()
    while words:
        word = words.pop(0)
        if word in ("any", "game", *_JUMPS) and words:
            height, suit = word, words.pop(0)
        elif (literal := _literal(word, own)) is not None:
            fixed |= literal
            continue
        elif word[0] == "(":
            calls = public(as_calls(compiler.term(parse_one(word)))).run
            varying.append(_mask_of_calls(calls))
            continue
        elif re.match(r"[1-7][A-Za-z(\[]", word):
            height, suit = word[0], word[1:]
        else:
            raise Fault(f"{quoted(word)} is not a call.", _REMEDY)
        if suit in VARIABLES and suit not in compiler.variables:
            fresh.add(suit)
            varying.append(_at_height(height, _new_suits(suit, compiler)))
        else:
            suits = public(as_suits(compiler.term(parse_one(suit)))).run
            varying.append(_at_height(height, _known_suits(suits)))
    if len(fresh) > 1:
        raise Fault("One call cannot name two new suits.", "Use the same letter throughout.")
    return Pattern(text, fixed, tuple(varying), next(iter(fresh), None))


def _words(text: str) -> Iterator[str]:
    """Split at spaces and commas, but not inside brackets."""
    word, depth = "", 0
    for character in text + " ":
        depth += (character in "([") - (character in ")]")
        if depth > 0 or not (character.isspace() or character == ","):
            word += character
        elif word:
            yield word
            word = ""
    if word:
        yield word


def _literal(word: str, own: bool) -> int | None:
    if word == "any":
        return EVERY_CALL
    ends = word.split("-")
    if len(ends) == 2 and all(map(is_literal_bid, ends)):
        bids = bid_range(word)
        if not own:
            return mask_of(bids)
        notrump = bids[0].strain is bids[-1].strain is Strain.NOTRUMP
        return mask_of(bids) & (_IN_STRAIN[Strain.NOTRUMP] if notrump else _IN_SUITS)
    try:
        return 1 << Call.parse(word).index
    except InputError:
        return None


def _mask_of_calls(calls: Run) -> Run:
    return lambda scope: mask_of(calls(scope))


def _known_suits(suits: Run) -> Run:
    def run(scope: Scope) -> int:
        mask = 0
        for suit in suits(scope):
            mask |= _IN_STRAIN[suit]
        return mask

    return run


def _new_suits(name: str, compiler: Compiler) -> Run:
    """A new variable differs from every suit variable already in force."""
    domain = sum(_IN_STRAIN[suit] for suit in VARIABLES[name])
    others = [each.name for each in compiler.variables.values() if each.kind is Kind.SUIT]

    def run(scope: Scope) -> int:
        mask = domain
        for other in others:
            mask &= ~_IN_STRAIN.get(scope[other], 0)
        return mask

    return run


def _at_height(height: str, strains: Run) -> Run:
    if height in _FIXED_LEVELS:
        bids = _FIXED_LEVELS[height]
        return lambda scope: bids & strains(scope)
    five_bids = 31 << 5 * _JUMPS[height]
    return lambda scope: five_bids << scope[SITUATION].floor & strains(scope)
