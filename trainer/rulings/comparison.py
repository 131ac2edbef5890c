"""Two meanings side by side: an insufficient bid's, and a possible replacement's."""

import random

from trainer.bidding import Position, Step, choose, chosen, disclose, disclosed
from trainer.bidding.view import SUIT_LENGTH
from trainer.bridge import SUITS, Call, Hand, Strain
from trainer.hands.quantities import HCP, LENGTHS
from trainer.hands.sets import NO_HAND, HandSet
from trainer.support.lazy import cached_property

SIMILAR_POINTS = 3
"""How far a replacement's likely range may stray and still be put to the Director as similar."""
NEGLIGIBLE_SHARE = 0.01
"""Fewer of a replacement's hands than this may break a promise: no player would agree on those."""


class Shown:
    """What one call tells the table, beyond the caller's earlier calls."""

    def __init__(self, step: Step) -> None:
        self.step = step
        self.past = disclose(step.before, step.seat).hands

    @cached_property
    def promise(self) -> HandSet:
        """The hands that fit what the call states, whatever it denies."""
        return disclosed(self.step, denials=False)

    @cached_property
    def exact(self) -> HandSet:
        """The hands that would make the call, having made the earlier ones."""
        return disclosed(self.step, self.past)

    @cached_property
    def hands(self) -> HandSet:
        """As partner would read it, even where the system prefers another call with every hand."""
        return self.exact or self.past & self.promise or self.promise

    @cached_property
    def denominations(self) -> frozenset[Strain]:
        """A natural bid specifies its own denomination; another call, the suits that it shows."""
        strain = self.step.call.strain
        if strain is not None and not self.step.artificial:
            return frozenset({strain})
        now = self.past & self.promise or self.promise
        return frozenset(
            suit
            for suit in SUITS
            if now and _least(now, suit) >= max(SUIT_LENGTH, _least(self.past, suit) + 1)
        )

    @property
    def tags(self) -> frozenset[str]:
        return frozenset[str]().union(*(option.tags for option in self.step.options))

    @property
    def names(self) -> set[str]:
        return {option.name for option in self.step.options}


def _least(hands: HandSet, suit: Strain) -> float:
    return hands.spread(LENGTHS[suit]).bounds[0]


class Comparison:
    def __init__(self, withdrawn: Shown, position: Position, call: Call) -> None:
        self.withdrawn = withdrawn
        self.replacement = Shown(position.after(call).steps[-1])

    @property
    def is_possible(self) -> bool:
        """Whether the system gives both calls a meaning that some hand fits."""
        return all(
            each.step.options and each.promise for each in (self.withdrawn, self.replacement)
        )

    @cached_property
    def outside(self) -> HandSet:
        """The hands that the replacement shows and the insufficient bid's promise leaves out."""
        return self.replacement.hands - self.withdrawn.promise if self.is_possible else NO_HAND

    @property
    def is_subset(self) -> bool:
        """But for a negligible share, such as a different way of counting points leaves over."""
        return self.share is not None and self.share < NEGLIGIBLE_SHARE

    @cached_property
    def share(self) -> float | None:
        return self.outside.count / self.replacement.hands.count if self.is_possible else None

    @cached_property
    def strict_share(self) -> float | None:
        """The same share, with the insufficient bid's denials counted too."""
        if not self.is_possible:
            return None
        hands = self.replacement.hands
        return (
            hands - (disclosed(self.withdrawn.step) or self.withdrawn.promise)
        ).count / hands.count

    @cached_property
    def witness(self) -> Hand | None:
        """A hand that would make the replacement but not the insufficient bid."""
        step = self.replacement.step
        hands = self.outside & self.replacement.exact
        if not hands:
            return None
        hand = (hands.where(chosen(step.before, step.call)) or hands).draw(random.Random(27))
        choice = choose(step.before, hand)
        return hand if step.call is choice.call or step.call in choice.accepted else None

    @cached_property
    def is_similar(self) -> bool:
        """Whether the suits agree and the strength is close, so that a Director might allow it."""
        if not self.outside:
            return False
        promise, hands = self.withdrawn.promise, self.replacement.hands
        suits = [suit for suit in SUITS if _least(promise, suit) >= SUIT_LENGTH - 1]
        if any(
            hands.spread(LENGTHS[suit]).likely[0] < min(_least(promise, suit), SUIT_LENGTH)
            for suit in suits
        ):
            return False
        (least, most), (low, high) = promise.spread(HCP).bounds, hands.spread(HCP).likely
        close = low >= least - SIMILAR_POINTS and high <= most + SIMILAR_POINTS
        return close and (bool(suits) or self.outside.count * 2 <= hands.count)
