"""The robots' calls for a whole batch of hands at once: `bidding.choose`, in arrays."""

from collections.abc import Iterator, Sequence
from itertools import groupby, zip_longest
from typing import Any, NamedTuple

import numpy as np

from trainer.bidding import Option, Position, choose
from trainer.bidding.options import tie_breaks
from trainer.bridge import Call, Hand
from trainer.dealing.batches import Batch, shape_indices
from trainer.hands.arithmetic import Amount
from trainer.hands.classes import CLASS_OF_HOLDING, Bools, Floats, Ints
from trainer.hands.conditions import AllOf, AnyOf, Condition, Constant, Named, Not, Within
from trainer.hands.quantities import Cases, Offset, Quantity, Sum

_FEW_HANDS = 12
"""Up to so many are quicker to bid one at a time."""


class Answer(NamedTuple):
    """What the robot does with some of the hands."""

    call: Call
    option: Option | None
    fallback: bool
    places: Ints
    """Which hands of the batch."""


def answers(position: Position, hands: Batch) -> list[Answer]:
    """The hands, grouped by the meaning that the robot chooses for them."""
    if hands.shape[1] <= _FEW_HANDS:
        return _one_by_one(position, hands)
    found, left = [], np.arange(hands.shape[1])
    for fallback in (False, True):
        options = position.last_resorts if fallback else position.options
        unplaced = np.ones(len(left), bool)
        for option, taken in _taken(options, position, _Hands(hands.take(left, axis=1)), unplaced):
            found.append(Answer(option.call, option, fallback, left[taken]))
        if not len(left := left[unplaced]):
            return found
    (backstop,) = _one_by_one(position, hands[:, left[:1]])
    return [*found, backstop._replace(places=left)]


def meeting(condition: Condition, hands: Batch) -> Bools:
    """Which of the hands meet the condition."""
    return np.broadcast_to(_Hands(hands).meet(condition), hands.shape[1])


def measured(quantity: Quantity, hands: Batch) -> Floats:
    """Its value for each of the hands."""
    return np.broadcast_to(_Hands(hands).value(quantity), hands.shape[1])


def _one_by_one(position: Position, hands: Batch) -> list[Answer]:
    groups: dict[tuple[Call, Option | None, bool], list[int]] = {}
    for place, holdings in enumerate(hands.T.tolist()):
        choice = choose(position, Hand(tuple(holdings)))
        groups.setdefault((choice.call, choice.option, choice.fallback), []).append(place)
    return [Answer(*key, np.array(places)) for key, places in groups.items()]


def _taken(
    options: Sequence[Option], position: Position, hands: "_Hands", unplaced: Bools
) -> Iterator[tuple[Option, Ints]]:
    """Each option that some hands take, with those hands, which are struck off `unplaced`."""
    for _, group in groupby((each for each in options if each.playable), lambda each: each.rank):
        peers = list(group)
        fits = [hands.meet(option.meaning) & unplaced for option in peers]
        if len(peers) > 1 and np.sum(fits, axis=0).max() > 1:
            fits = _after_tie_breaks(peers, position, hands, np.array(fits))
        for option, fit in zip(peers, fits, strict=True):
            if len(places := np.flatnonzero(fit)):
                unplaced[places] = False
                yield option, places
        if not unplaced.any():
            return


def _after_tie_breaks(
    peers: list[Option], position: Position, hands: "_Hands", fits: Bools
) -> list[Bools]:
    for keys in zip_longest(*tie_breaks(peers, position.system.prefer), fillvalue=0):
        merits = np.full(fits.shape, -np.inf)
        for row, fit, key in zip(merits, fits, keys, strict=True):
            np.copyto(row, hands.value(key), where=fit)
        fits &= merits == merits.max(axis=0)
    return list(fits & (fits.cumsum(axis=0) == 1))


class _Hands:
    """Some hands, with what has been worked out about them so far."""

    def __init__(self, hands: Batch) -> None:
        self._classes = CLASS_OF_HOLDING.take(hands)
        self._shapes = shape_indices(hands)
        self._known: dict[object, Any] = {}

    def meet(self, condition: Condition) -> Any:
        if condition not in self._known:
            self._known[condition] = self._tested(condition)
        return self._known[condition]

    def _tested(self, condition: Condition) -> Any:
        match condition:
            case Constant():
                return np.bool_(condition.value)
            case Within():
                values = self.value(condition.quantity)
                return (values >= condition.low) & (values <= condition.high)
            case Named():
                return self.meet(condition.part)
            case Not():
                return ~self.meet(condition.part)
            case AllOf() | AnyOf():
                met = self.meet(condition.parts[0])
                for part in condition.parts[1:]:
                    met = (
                        met & self.meet(part) if type(condition) is AllOf else met | self.meet(part)
                    )
                return met
        assert condition.shapes is not None
        return condition.shapes.take(self._shapes)

    def value(self, amount: Amount) -> Any:
        if not isinstance(amount, Quantity):
            return amount
        if amount not in self._known:
            self._known[amount] = self._measured(amount)
        return self._known[amount]

    def _measured(self, quantity: Quantity) -> Any:
        if isinstance(quantity, Offset):
            return self.value(quantity.base) + quantity.amount
        if isinstance(quantity, Cases):
            yes, no = self.value(quantity.yes), self.value(quantity.no)
            return np.where(self.meet(quantity.test), yes, no)
        assert isinstance(quantity, Sum)
        if quantity.by_shape is not None:
            return quantity.by_shape.take(self._shapes)
        if quantity.on_suit is not None:
            return quantity.on_suit[1].take(self._classes[quantity.on_suit[0]])
        total = sum(map(np.take, quantity.table, self._classes))
        return total if quantity.bonus is None else total + quantity.bonus.take(self._shapes)
