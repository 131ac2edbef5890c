"""The sampler for four hands that compete for the same honours.

When all four players have bid strongly, hardly any way of placing the aces, kings, queens and
jacks suits them all. Here those sixteen cards are shared out first, with exact weights. Three seats
then draw, each by itself, how many lower cards they have in each suit, and the fourth has the rest.
How often that suits the fourth hardly depends on how rare the case is.

A suit's lower cards can be dealt in n! / (a! b! c! d!) ways, so a seat that takes k of them has
weight 1 / k!. That weight is also multiplied by a *tilt* to the power k. Every deal has all n, so
a tilt favours no deal over another; it only makes more tries succeed. The fourth seat's honours are
drawn as if it would have its heaviest lengths, and the try is kept in proportion to the weight of
those that it gets.
"""

from functools import cache
from math import factorial, prod

import numpy as np

from trainer.bridge import SUITS, Seat
from trainer.dealing.batches import Batch, members, pick_cards, pick_columns
from trainer.dealing.one_seat import SeatHands
from trainer.dealing.orders import Case, Predeal
from trainer.hands.classes import CLASS_COUNT, CLASS_OF_HOLDING, SHAPES, Floats, Ints
from trainer.hands.diagram import Level
from trainer.hands.sets import HandSet

_LOWER = 9
"""The cards below the jack, which are the low bits of a holding."""
_LOWER_CARDS = (1 << _LOWER) - 1
_TOPS, _COUNTS = np.arange(16)[:, None], np.arange(_LOWER + 1)
_CLASSES = CLASS_OF_HOLDING[_TOPS << _LOWER | (1 << _COUNTS) - 1]
"""Honours in a suit x lower cards: one of the classes that have them."""
_LENGTHS = np.bitwise_count(_TOPS) + _COUNTS
_FACTORIALS = np.array([factorial(count) for count in _COUNTS], float)
_ALL_HONOURS = (1 << 16) - 1
"""A set of honours has four bits for each suit, with clubs the highest."""
_TEN, _NINE = 16, 8  # as bits of a class

_PILOT = 400
_GOOD_ENOUGH = 0.002
_MOST_TILTS = 3
_CAUTION = 0.7
"""Holds a change of tilt back, since a few tries say little about a large one."""
_NO_DEAL = 0.5
_CELLS_AT_ONCE = 1 << 18


def _exchanged(card: int) -> Ints:
    """For each class, that with a small card in place of this card or the reverse, if it can."""
    classes = np.arange(CLASS_COUNT)
    small = (classes & 7) + np.where(classes & card, 1, -1)
    return np.where((small >= 0) & (small <= 7), (classes & ~7 ^ card) + small, classes)


def _with_any_lower_cards(hands: HandSet) -> HandSet:
    """The hands that some choice of tens and nines would put in the set."""
    for suit in SUITS:
        for card in (_NINE, _TEN, _NINE):  # a lone nine becomes a ten by way of a small card
            columns, table = hands.levels[suit]
            if ((other := columns[_exchanged(card)]) != columns).any():
                levels = list(hands.levels)
                levels[suit] = Level(other, table)
                hands |= HandSet(tuple(levels))
    return hands


def _total(targets: Ints, weights: Floats, below: Floats) -> Floats:
    rows, (nodes, sets) = 16 * len(targets), below.shape
    if nodes * (8 + sets) > 160 * sets:  # a row reaches so few of the nodes that a product is waste
        return sum(
            (below[targets[:, :, count]] * weights[:, count, None] for count in _COUNTS),
            start=np.zeros((len(targets), 16, sets)),
        ).reshape(rows, sets)
    cells = np.arange(rows).reshape(-1, 16, 1) * nodes + targets
    flow = np.broadcast_to(weights, targets.shape).ravel()
    return np.bincount(cells.ravel(), flow, rows * nodes).reshape(rows, -1) @ below


def _greatest(targets: Ints, weights: Floats, below: Floats) -> Floats:
    here = np.zeros((len(targets), 16, below.shape[1]))
    for count in _COUNTS:
        np.maximum(here, below[targets[:, :, count]] * weights[:, count, None], out=here)
    return here


class _Hands:
    """One seat's hands, by their honours and their numbers of lower cards."""

    def __init__(self, hands: HandSet, own: Ints, free: Ints, longest: Ints) -> None:
        levels = _with_any_lower_cards(hands).levels
        self.targets = [table.take(columns[_CLASSES], axis=1) for columns, table in levels]
        """For each suit, nodes x honours x lower cards: the node reached."""
        self.given = np.bitwise_count(own & _LOWER_CARDS).astype(np.intp)
        """The lower cards that are predealt."""
        own, free = own[:, None, None], free[:, None, None]
        taken = _COUNTS - self.given[:, None, None]
        allowed = (_TOPS & ~(free >> _LOWER) == own >> _LOWER) & (taken >= 0)
        self.weights: Floats = (allowed & (longest[:, None, None] >= _LENGTHS)) / _FACTORIALS[taken]


class _Seat:
    """One seat's hands, weighed for each set of honours."""

    def __init__(self, hands: _Hands, tilts: Floats, *, heaviest: bool = False) -> None:
        """The weights of the lengths that go with a set are summed, or the `heaviest` is taken."""
        self._targets, self._given = hands.targets, hands.given
        taken = _COUNTS - hands.given[:, None, None]
        self._weights = hands.weights * tilts[:, None, None] ** taken
        self._below = [np.array([[0.0], [1.0]])]
        """For each level, nodes x the honours in the suits still to come."""
        for targets, weights in zip(self._targets[::-1], self._weights[::-1], strict=True):
            here = (_greatest if heaviest else _total)(targets, weights, self._below[0])
            self._below.insert(0, here.reshape(len(targets), -1))
        self.by_honours: Floats = self._below[0][1]

    @property
    def usual_honours(self) -> float:
        held = np.bitwise_count(np.arange(_ALL_HONOURS + 1))
        return float(self.by_honours @ held / (self.by_honours.sum() or 1))

    def lower_cards(self, rng: np.random.Generator, honours: Ints) -> Ints:
        """Suits x tries: how many of the free lower cards go with each set of honours."""
        counts = np.empty((4, len(honours)), np.intp)
        nodes: Ints = np.ones(len(honours), np.intp)
        for suit in SUITS:
            tops, later = np.divmod(honours & _ALL_HONOURS >> 4 * suit, 16 ** (3 - suit))
            cells, below = (nodes * 16 + tops) * len(_COUNTS), self._below[suit + 1]
            targets = self._targets[suit].take(cells + _COUNTS[:, None])
            ways = below.take(targets * below.shape[1] + later)
            ways *= self._weights[suit].T.take(tops, axis=1)
            for row, earlier in zip(ways[1:], ways, strict=False):  # far quicker than `cumsum`
                row += earlier
            counts[suit] = (ways <= rng.random(len(honours)) * ways[-1]).sum(axis=0)
            nodes = self._targets[suit].take(cells + counts[suit])
        counts -= self._given[:, None]
        return counts

    def chance(self, honours: Ints, counts: Ints) -> Floats:
        """The weight of each hand, over that of its honours."""
        chance = 1 / self.by_honours[honours]
        nodes: Ints = np.ones(len(honours), np.intp)
        for suit, (tops, taken) in enumerate(zip(_by_suit(honours), counts, strict=True)):
            chance *= self._weights[suit, tops, taken + self._given[suit]]
            nodes = self._targets[suit][nodes, tops, taken + self._given[suit]]
        return chance * nodes


def _by_suit(honours: Ints) -> Ints:
    return np.asarray(honours[..., None, :] >> np.array([[12], [8], [4], [0]]) & 15)


def _subsets(sets: Ints) -> Ints:
    """A row of all the subsets of each of some sets, which have the same number of members."""
    found = np.zeros((len(sets), 1), np.intp)
    while sets[0]:
        lowest = sets & -sets
        found, sets = np.hstack((found, found | lowest[:, None])), sets ^ lowest
    return found


@cache
def _splits() -> list[tuple[Ints, Ints]]:
    """For each set of the honours in two suits, every way of parting it between two seats."""
    parts = [_subsets(np.array([whole]))[0] for whole in range(256)]
    return [(part, whole ^ part) for whole, part in enumerate(parts)]


class _Pair:
    """Two seats, weighed for each set of honours that they may hold between them."""

    def __init__(self, first: _Seat, second: _Seat) -> None:
        self._first, self._second = first.by_honours, second.by_honours
        ours, theirs = self._first.reshape(256, 256), self._second.reshape(256, 256)
        ours_live, theirs_live = ours.sum(axis=1) > 0, theirs.sum(axis=1) > 0
        cells = np.concatenate([part * 256 + rest for part, rest in _splits()])
        starts = np.cumsum([0, *(len(part) for part, _ in _splits()[:-1])])
        table = np.zeros((256, 256))  # the minors' honours x the majors'
        for row, (part, rest) in zip(table, _splits(), strict=True):
            if (live := ours_live[part] & theirs_live[rest]).any():
                products = ours[part[live]].T @ theirs[rest[live]]
                row[:] = np.add.reduceat(products.take(cells), starts)
        self.by_honours: Floats = table.ravel()

    def parted(self, rng: np.random.Generator, honours: Ints) -> tuple[Ints, Ints]:
        """The first seat's share of each set, and the second's."""
        first, sizes = np.empty_like(honours), np.bitwise_count(honours)
        for size in np.unique(sizes).tolist():
            places = np.flatnonzero(sizes == size)
            distinct, rows = np.unique(honours[places], return_inverse=True)
            at_once = _CELLS_AT_ONCE >> size
            for start in range(0, len(distinct), at_once):
                parts = _subsets(distinct[start : start + at_once])
                ways = self._first.take(parts) * self._second.take(parts[:, ::-1])
                here = np.flatnonzero((rows >= start) & (rows < start + at_once))
                row = rows[here] - start
                first[places[here]] = parts[row, pick_columns(rng, ways, row)]
        return first, honours ^ first


class _Tries:
    """The draw of honours and lengths, at some tilts. The first seat takes what is left."""

    def __init__(self, hands: dict[Seat, _Hands], pack: Ints, tilts: Floats) -> None:
        self._pack, self.tilts = pack, tilts
        self._last, second, third, strongest = hands
        self._seats = {at: _Seat(it, tilts, heaviest=at is self._last) for at, it in hands.items()}
        # The strongest goes with the weakest, since a pair's honours are slow to part if many.
        self._pairs = {
            (one, other): _Pair(self._seats[one], self._seats[other])
            for one, other in ((self._last, strongest), (second, third))
        }
        near, far = (pair.by_honours for pair in self._pairs.values())
        self._by_honours = near * far[::-1]
        self.size = float(self._by_honours.sum() * prod(_FACTORIALS[pack] / tilts**pack))

    def draw(self, rng: np.random.Generator, tries: int) -> tuple[Ints, Ints, Floats]:
        """Each seat's honours; its lower cards, by suit; and the chance of keeping each try."""
        near = pick_columns(rng, self._by_honours[None], np.zeros(tries, np.intp))
        honours, counts = np.empty((4, tries), np.intp), np.zeros((4, 4, tries), np.intp)
        for seats, held in zip(self._pairs, (near, _ALL_HONOURS ^ near), strict=True):
            honours[list(seats)] = self._pairs[seats].parted(rng, held)
        for seat in list(self._seats)[1:]:
            counts[seat] = self._seats[seat].lower_cards(rng, honours[seat])
        counts[self._last] = rest = self._pack[:, None] - counts.sum(axis=0)
        chances = self._seats[self._last].chance(honours[self._last], rest.clip(min=0))
        return honours, counts, chances * (rest.min(axis=0) >= 0)

    def better_tilts(self) -> Floats | None:
        """Tilts that a few tries suggest, if these fail too often.

        The tries needed are in proportion to the mean of each tilt's change to the power of the
        cards too many in its suit. That is convex in the logarithms, so Newton's steps serve.
        """
        rng = np.random.default_rng(0)
        honours, counts, chances = self.draw(rng, _PILOT)
        if chances.mean() > _GOOD_ENOUGH:
            return None
        wanted = self._seats[self._last].lower_cards(rng, honours[self._last])
        excess, logs = (wanted - counts[self._last]).T, np.zeros(4)
        for _ in range(6):
            weights = np.exp(excess @ logs)
            spread = np.cov(excess.T, aweights=weights, ddof=0) + _CAUTION * np.eye(4)
            slope = np.average(excess, axis=0, weights=weights) + _CAUTION * logs
            logs -= np.linalg.solve(spread, slope) / 2
        return self.tilts * np.exp(logs) if np.exp(excess @ logs).mean() < 1 / 2 else None


class HonoursFirst:
    """Tries for one case."""

    cost = 8
    overhead = 12_000.0
    work = 300_000
    """About how long it takes to set up, in tries of `ShapesFirst`."""

    def __init__(self, case: Case, predeal: Predeal) -> None:
        self._case, self._predeal = case, predeal
        cards, free = predeal.cards.astype(np.intp), predeal.free.astype(np.intp)
        pack = np.bitwise_count(free & _LOWER_CARDS).astype(np.intp)
        shapes = [SeatHands.of(case.seats[seat], seat, predeal).shape_counts > 0 for seat in Seat]
        shortest = np.array([SHAPES[each].min(axis=0) for each in shapes])
        longest = 13 - (shortest.sum(axis=0) - shortest)
        hands = {at: _Hands(case.seats[at], cards[at], free, longest[at]) for at in Seat}
        level = np.ones(4)
        # The weakest hand has the most shapes to choose from, so it takes what the others leave.
        hands = dict(sorted(hands.items(), key=lambda each: _Seat(each[1], level).usual_honours))
        tries = _Tries(hands, pack, level)
        for _ in range(_MOST_TILTS):
            if tries.size < _NO_DEAL or (tilts := tries.better_tilts()) is None:
                break
            if (tilted := _Tries(hands, pack, tilts)).size >= tries.size:
                break
            tries = tilted
        self._tries = tries
        self.size = 0.0 if tries.size < _NO_DEAL else tries.size
        """How many deals the tries are drawn from, so the case can have no more than that."""

    def attempt(self, rng: np.random.Generator, tries: int) -> Batch:
        """The tries that turn out to be in the case."""
        honours, counts, chances = self._tries.draw(rng, tries)
        kept = np.flatnonzero(rng.random(tries) < chances)
        tops = _by_suit(honours[:, kept])
        batch: Batch = (tops << _LOWER).astype(np.uint16) | self._predeal.cards[:, :, None]
        pool = np.repeat(self._predeal.free[:, None] & np.uint16(_LOWER_CARDS), len(kept), axis=1)
        for seat in Seat:
            batch[seat] |= pick_cards(rng, pool, counts[seat][:, kept])
            pool &= ~batch[seat]
        for seat in Seat:
            batch = batch.compress(members(self._case.seats[seat], batch[seat]), axis=2)
        return batch
