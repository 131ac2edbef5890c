"""What partner will take a call to show: its meanings, with the hands that remain for each."""

from collections.abc import Sequence
from dataclasses import dataclass

from trainer.bidding import Option, Position
from trainer.bidding.disclosure import PACK
from trainer.bidding.explanation import still_open
from trainer.bidding.options import passed_over
from trainer.bridge import Seat
from trainer.hands.arithmetic import within
from trainer.hands.census import Census
from trainer.hands.conditions import ALWAYS, Condition, all_of, any_of
from trainer.hands.quantities import HCP, Quantity
from trainer.hands.sketch import Sketch
from trainer.support.lazy import cached_property

_FREAKS = 0.001


@dataclass(frozen=True)
class Reading:
    """One or more meanings of a call, taken together."""

    position: Position
    options: Sequence[Option]
    way: Condition = ALWAYS
    """To take just one side of an either-or meaning."""

    @cached_property
    def _past(self) -> Sketch:
        """What the caller had promised, within the points that the other three have left."""
        position = self.position
        others = (position.promised(seat) for seat in Seat if seat is not position.turn)
        left = PACK["hcp"] - sum(promised.bounds(HCP)[0] for promised in others)
        own = position.promised(position.turn)
        room = within(HCP, 0, left)
        return own.after([(room, ())]) if own.allows(room) else own

    @cached_property
    def _start(self) -> Sketch:
        """The past, unless that leaves only freaks: then the call is told as it would be alone."""
        if any(option.artificial for option in self.options) or not self.is_possible:
            return self._past
        alone = Sketch(self._past.grid)
        left, usual = (
            Census(each.after([(self.meaning, ())])).count / Census(each).count
            for each in (self._past, alone)
        )
        return alone if left < _FREAKS and left < usual / 10 else self._past

    @cached_property
    def meaning(self) -> Condition:
        """What the call states, without the ways of fitting it that the auction rules out."""
        if self.way is not ALWAYS:
            return self.way
        return still_open(any_of(option.meaning for option in self.options), self._past)

    @property
    def is_possible(self) -> bool:
        """Whether any hand can fit it, after all that the four players have shown."""
        return self._past.allows(self.meaning)

    def share_left(self, measure: Quantity) -> float:
        """The share of the hands that the call leaves, as far as a tracked measure shows."""
        return self.after.count_by(measure) / self.before.count_by(measure)

    @cached_property
    def before(self) -> Census:
        return Census(self._start)

    @cached_property
    def stated(self) -> Census:
        """The hands that fit the call, whether or not they had a better one."""
        return Census(self._start.after([(self.meaning, ())]))

    @cached_property
    def after(self) -> Census:
        """The hands that fit the call and had no better one."""
        rivals = self.position.options
        meanings = [
            (all_of((option.meaning, self.way)), [it for _, it in passed_over(option, rivals)])
            for option in self.options
        ]
        return Census(self._start.after(meanings))
