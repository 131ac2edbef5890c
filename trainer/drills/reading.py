"""Reading the auction: the student says what partner has shown, in ranges."""

import math
import re
from collections.abc import Mapping
from dataclasses import dataclass

from trainer.bidding import Range, disclose, explain
from trainer.bridge import SUITS_DOWN
from trainer.coach.marks import Mark
from trainer.coach.summaries import summary
from trainer.drills.answers import Answer
from trainer.drills.exercises import Exercise
from trainer.drills.sets import Kind
from trainer.hands.quantities import HCP
from trainer.hands.wording import number
from trainer.support.errors import InputError, quoted
from trainer.support.words import capitalised

Bounds = tuple[float, float]
ANY: Bounds = (0, math.inf)

_SYMBOLS = {suit.letter: suit.symbol for suit in SUITS_DOWN}
_NUMBER = r"(\d{1,2}(?:\.\d{1,2})?)"
_RANGE = re.compile(rf"{_NUMBER}?(-|\+|<=|>=)?{_NUMBER}?")
_SPELLINGS = (("–", "-"), ("to", "-"), ("..", "-"), ("½", ".5"), ("≤", "<="), ("≥", ">="))
_SHORTAGE = 1
_SUIT = 3
_LONG_SUIT = 6
_ANY_STRONG_HAND = 21
"""Players say "17+" of a hand that only the top of an opening bid limits."""
_REAL_LIMIT = 4
"""A bound on strength this near to the likely range is a limit that a player should know."""


def parse_range(text: str) -> Bounds:
    """From ``15-17``, ``4``, ``5+``, ``3-`` or ``<=3``. Nothing at all means no limit."""
    plain = "".join(text.lower().split())
    for spelling, usual in _SPELLINGS:
        plain = plain.replace(spelling, usual)
    if plain in ("", "any", "?"):
        return ANY
    match = _RANGE.fullmatch(plain)
    first, sign, second = match.groups() if match else (None, None, None)
    if first and second and sign == "-":
        return min(float(first), float(second)), max(float(first), float(second))
    if bool(first) != bool(second):
        value = float(first or second or 0)
        return (value, math.inf) if sign in ("+", ">=") else (0 if sign else value, value)
    raise InputError(f"{quoted(text)} is not a range: write it like 15-17, 5+, 0-3 or 4.")


def range_words(bounds: Bounds) -> str:
    low, high = bounds
    if high == math.inf:
        return f"{number(low)}+" if low else "any"
    return number(low) if low == high else f"{number(low)}–{number(high)}"


def _as_taught(key: str, shown: Range) -> Bounds:
    """Open at the top if only freak hands set a limit: 12+ HCP and not 12-37."""
    low, high = shown.bounds
    beyond = high - shown.likely[1]
    is_freak = beyond > 0 and high >= _LONG_SUIT if key in _SYMBOLS else beyond >= _REAL_LIMIT
    return low, math.inf if is_freak else high


@dataclass(frozen=True)
class Reply:
    """The student's range for one measure, beside what partner disclosed."""

    key: str
    given: Bounds
    shown: Range
    in_points: Range | None = None
    """For HCP, the same strength in the system's own points, which is as good an answer."""
    is_side_suit: bool = False
    """Whether it is a suit whose length a player would not think to mention."""

    @property
    def mark(self) -> Mark:
        marks = {self._against(each) for each in (self.shown, self.in_points) if each}
        return next(mark for mark in Mark if mark in marks)

    @property
    def words(self) -> str:
        exact, likely = self.shown.bounds, self.shown.likely
        words = range_words(exact) + f", usually {range_words(likely)}" * (likely != exact)
        return f"{words} ({range_words(self.in_points.bounds)} points)" if self.in_points else words

    def _against(self, shown: Range) -> Mark:
        """Each end may lie anywhere from the usual hands out to the exact bound.

        Players leave out freaks, and what merely follows from the rest: a reverse is "17+, four
        hearts and five or more clubs". To leave out a real limit is true, if not complete; to leave
        out a promised suit, or the end of a narrow range, is wrong.
        """
        marks = [self._end_against(shown, end) for end in (0, 1)]
        return next(mark for mark in (Mark.WRONG, Mark.ALSO, Mark.RIGHT) if mark in marks)

    def _end_against(self, shown: Range, end: int) -> Mark:
        sign, is_suit = (1 if end else -1), self.key in _SYMBOLS
        ranges = (self.given, shown.bounds, shown.likely, shown.usual)
        given, exact, likely, usual = (sign * bounds[end] for bounds in ranges)
        is_sharp = exact == likely
        is_wide = shown.likely[1] - shown.likely[0] > _REAL_LIMIT
        if given < (usual if is_suit else likely - (not is_sharp or (is_wide and not end))):
            return Mark.WRONG
        if given <= exact:
            return Mark.RIGHT
        if is_suit:
            is_open = self.given[end] == ANY[end]
            if self.is_side_suit or (not is_sharp and (end or -exact < _SUIT)):
                return Mark.RIGHT
            is_promise = exact <= _SHORTAGE if end else -exact >= _SUIT
            return Mark.ALSO if is_open and not is_promise else Mark.WRONG
        if end and exact >= _ANY_STRONG_HAND and exact - shown.bounds[0] > _REAL_LIMIT - 1:
            return Mark.RIGHT
        if is_sharp:
            return Mark.WRONG
        return Mark.ALSO if exact - likely <= _REAL_LIMIT else Mark.RIGHT


def _side_suits(ranges: Mapping[str, Range]) -> set[str]:
    """The suits beside those that were shown; none if the whole shape is what was shown."""
    bounds = {key: ranges[key].bounds for key in _SYMBOLS}
    longest = max(least for least, _ in bounds.values())
    if longest < _SUIT or all(least == most for least, most in bounds.values()):
        return set()
    shown = min(longest, _SUIT + 1)
    return {key for key, (least, most) in bounds.items() if least < shown and most > _SHORTAGE}


class AuctionReading:
    """The question of a `Kind.READ` problem."""

    def __init__(self, exercise: Exercise) -> None:
        self.problem = exercise.problem
        self.position = exercise.start
        partner = self.problem.seat.partner
        disclosure = disclose(self.position, partner)
        ranges, points = disclosure.ranges, disclosure.system.points
        self._in_points = {} if points is HCP else {"hcp": disclosure.range_of(points)}
        asked = [key for key in self.problem.asks if key in ranges] or list(ranges)
        self.ranges = {key: ranges[key] for key in asked}
        self._side_suits = _side_suits(ranges)
        self.steps = [step for step in self.position.steps if step.seat is partner]

    def label(self, key: str) -> str:
        words = "HCP or points" if key in self._in_points else self.ranges[key].label or key
        return f"{_SYMBOLS.get(key, '')} {capitalised(words)}".strip()

    def replies(self, given: Mapping[str, Bounds]) -> list[Reply]:
        return [
            Reply(
                key, given.get(key, ANY), shown, self._in_points.get(key), key in self._side_suits
            )
            for key, shown in self.ranges.items()
        ]

    @property
    def solution(self) -> str:
        """Without the side suits; and in points, if only freak hands set the least HCP."""
        asked = {key: it for key, it in self.ranges.items() if key not in self._side_suits}
        asked = asked or self.ranges
        points, hcp = self._in_points.get("hcp"), asked.get("hcp")
        if points and hcp and hcp.bounds[0] < hcp.likely[0] - 1:
            others = self._words({k: _as_taught(k, it) for k, it in asked.items() if k != "hcp"})
            strength = f"{range_words(_as_taught('hcp', points))} {points.label}"
            return strength if others == "nothing" else f"{strength}, {others}"
        return self._words({key: _as_taught(key, shown) for key, shown in asked.items()})

    @property
    def explanations(self) -> list[str]:
        """What each of partner's calls meant."""
        return [f"{step.call.symbol}  {summary(step)}" for step in self.steps]

    def answer(
        self, replies: list[Reply], *, student: str, system: str, set_id: str, exam: bool
    ) -> Answer:
        """The record for the store. It counts towards the definition of partner's last call."""
        step, marks = self.steps[-1], {reply.mark for reply in replies}
        return Answer(
            student=student,
            system=system,
            definition=step.options[0].definition.id if step.options else "",
            definition_name=explain(step).name,
            given=self._words({reply.key: reply.given for reply in replies}),
            expected=self.solution,
            mark=next(mark for mark in (Mark.WRONG, Mark.ALSO, Mark.RIGHT) if mark in marks),
            hand=str(self.problem.hand),
            auction=str(self.position.auction),
            dealer=self.position.auction.dealer.letter,
            vulnerability=self.position.vulnerability.value,
            kind=Kind.READ,
            exam=exam,
            set_id=set_id,
            problem_id=self.problem.id,
        )

    def _words(self, ranges: Mapping[str, Bounds]) -> str:
        named = [
            f"{range_words(bounds)} {_SYMBOLS.get(key) or self.ranges[key].label or key}"
            for key, bounds in ranges.items()
            if bounds != ANY
        ]
        return ", ".join(named) or "nothing"
