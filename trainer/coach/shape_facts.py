"""The few things that a player would say about the shape of a set of hands."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from trainer.bridge import MAJORS, MINORS, SUITS_DOWN, Hand, Strain
from trainer.hands.census import ShapeShares
from trainer.hands.classes import SHAPE_INDEX, SHAPES, Bools
from trainer.hands.conditions import Condition
from trainer.hands.wording import amount, describe
from trainer.support.words import listed

SURE = 0.995
"""A fact that only freak hands break is stated without "usually"."""
_USUAL, _NEARLY_ALWAYS = 0.75, 0.9
_NEWS = 0.12
"""A fact is worth a word if it rules out this share of the hands that were still possible."""
_PATTERNS = -np.sort(-SHAPES, axis=1)


@dataclass(frozen=True, eq=False)
class ShapeFact:
    words: str
    shapes: Bools
    suits: tuple[Strain, ...] = ()
    """Those that it is about; none if it is about the whole hand."""
    is_length: bool = False
    """Whether it promises cards, as opposed to denying them."""
    is_sure: bool = True

    def holds(self, hand: Hand) -> bool:
        return bool(self.shapes[SHAPE_INDEX[hand.lengths]])

    def __str__(self) -> str:
        return self.words if self.is_sure else f"usually {self.words}"


def length_fact(suit: Strain, least: int, most: int = 13) -> ShapeFact:
    if least == most:
        words = {0: f"no {suit.word}", 1: f"a singleton {suit.word[:-1]}"}.get(least)
        words = words or f"exactly {least} {suit.word}"
    elif most == 13:
        words = f"{least}+ {suit.word}"
    elif least:
        words = f"{least}-{most} {suit.word}"
    else:
        words = (
            f"a singleton or void in {suit.word}" if most == 1 else f"at most {most} {suit.word}"
        )
    flags = (SHAPES[:, suit] >= least) & (SHAPES[:, suit] <= most)
    return ShapeFact(
        words, flags, (suit,), is_length=least > 1 and most > 2 and (least, most) != (2, 3)
    )


BALANCED = ShapeFact("a balanced hand", (_PATTERNS[:, 3] >= 2) & (_PATTERNS[:, 2] >= 3))


def _five_four(name: str, suits: tuple[Strain, ...]) -> ShapeFact:
    flags = (SHAPES[:, suits].min(axis=1) >= 4) & (SHAPES[:, suits].max(axis=1) >= 5)
    return ShapeFact(f"at least 5-4 in the {name}", flags, suits, is_length=True)


_FIVE_FOURS = (_five_four("majors", MAJORS[::-1]), _five_four("minors", MINORS[::-1]))


def _general_facts() -> Iterator[ShapeFact]:
    longest, second, _, shortest = _PATTERNS.T
    yield BALANCED
    for name, suits in (("major", MAJORS[::-1]), ("minor", MINORS[::-1])):
        best = SHAPES[:, suits].max(axis=1)
        for length, word in ((4, "four"), (5, "five"), (6, "six")):
            yield ShapeFact(f"a {word}-card {name}", best >= length, suits, is_length=True)
            if length < 6 and (name == "major" or length == 4):
                yield ShapeFact(f"no {word}-card {name}", best < length, suits)
    yield from _FIVE_FOURS
    yield ShapeFact("a fairly balanced hand", (shortest >= 2) & (longest <= 6))
    for length, words in ((6, "a six"), (7, "a seven"), (8, "an eight")):
        yield ShapeFact(f"{words}-card suit", longest >= length, is_length=True)
    yield ShapeFact("two five-card suits", second >= 5, is_length=True)
    yield ShapeFact("a three-suited hand", _PATTERNS[:, 2] >= 4, is_length=True)
    yield ShapeFact("a singleton or void", shortest <= 1)
    yield ShapeFact("no singleton or void", shortest >= 2)
    yield ShapeFact("an unbalanced hand", ~BALANCED.shapes)


GENERAL_FACTS = tuple(_general_facts())


def true_facts(hands: ShapeShares) -> list[ShapeFact]:
    """All that can be said of every one of the hands but freaks."""
    facts = [fact for fact in GENERAL_FACTS if hands.share(fact.shapes) >= SURE]
    for suit in SUITS_DOWN:
        least, most = hands.lengths(suit)[0], hands.lengths(suit, 1 - SURE)[1]
        if least >= 2 and (least == most or (least, most) == (2, 3)):
            facts.append(length_fact(suit, least, most))
        elif least >= 2:
            facts.append(length_fact(suit, least))
        elif most <= 3:
            facts.append(length_fact(suit, least if least == most else 0, most))
    return facts


def telling_facts(
    hands: ShapeShares,
    before: ShapeShares,
    *,
    named: Sequence[Strain],
    watched: Iterable[Strain],
    most: int,
) -> list[ShapeFact]:
    """The facts that say most about the hands, beyond what was known before.

    The lengths of the `named` suits come first. Of the others, a short or middling length is given
    only for a major or a `watched` suit.
    """
    watched = {*MAJORS, *named, *watched}
    facts = [fact for fact in true_facts(hands) if _is_worth_saying(fact, watched, hands)]
    news = [fact for fact in facts if before.share(fact.shapes) < SURE]
    lengths = {fact.suits[0]: fact for fact in news if fact.is_length and len(fact.suits) == 1}
    chosen = [_usual_length(lengths.pop(suit), hands) for suit in named if suit in lengths]
    long = [fact for suit, fact in lengths.items() if hands.lengths(suit)[0] >= 4]
    chosen += [it for it in (*long, BALANCED) if it in news and _news(it, before, []) >= _NEWS]
    usual = [
        replace(fact, is_sure=False)
        for fact in (*GENERAL_FACTS, *(length_fact(suit, 4) for suit in sorted(watched)))
        if SURE > hands.share(fact.shapes) >= max(_USUAL, before.share(fact.shapes) + 0.3)
    ]
    for both in (fact for fact in news if fact in _FIVE_FOURS):
        fours = [fact for fact in chosen if set(fact.suits) < set(both.suits) and fact.suits]
        if len(fours) == 2 and all(hands.lengths(suit)[0] == 4 for suit in both.suits):
            chosen = [both, *(fact for fact in chosen if fact not in fours)]
    spare = len(chosen) - len(in_words(chosen))
    for candidates, limit in ((news, most + spare), (usual, 1)):
        while len(chosen) < limit and candidates:
            best = max(candidates, key=lambda fact: round(_news(fact, before, chosen), 2))
            if _news(best, before, chosen) < _NEWS * (1 if best.suits else 2):
                break
            chosen.append(best)
    return chosen


def _is_worth_saying(fact: ShapeFact, watched: set[Strain], hands: ShapeShares) -> bool:
    if len(fact.suits) != 1:
        return fact.is_length or fact.suits != MINORS[::-1]
    least, most = hands.lengths(fact.suits[0], 1 - SURE)
    return least >= 4 or most <= 1 or fact.suits[0] in watched


def _usual_length(fact: ShapeFact, hands: ShapeShares) -> ShapeFact:
    """A suit that is nearly always a card longer than it must be is given as it usually is.

    Four cards are left as they are, since that is the length at which a suit may be bid.
    """
    (suit,) = fact.suits
    if hands.lengths(suit)[0] == 4:
        return fact
    longer = length_fact(suit, hands.lengths(suit)[0] + 1)
    return replace(longer, is_sure=False) if hands.share(longer.shapes) >= _NEARLY_ALWAYS else fact


def _news(fact: ShapeFact, before: ShapeShares, said: list[ShapeFact]) -> float:
    """The share of the hands still possible that the fact rules out."""
    left = before.shapes.copy()
    for each in said:
        left *= each.shapes
    return float(left[~fact.shapes].sum() / left.sum()) if left.any() else 0


def exact_shapes(hands: ShapeShares) -> ShapeFact:
    flags = hands.shapes > 0
    names = ["=".join(map(str, shape[::-1])) for shape in SHAPES[flags][::-1]]
    return ShapeFact(f"{' or '.join(names)} shape", flags, is_length=True)


def in_words(facts: Sequence[ShapeFact]) -> list[str]:
    """A phrase for each fact, but one for three suits of the same length."""
    lengths = [fact for fact in facts if fact.is_length and len(fact.suits) == 1]
    counts = {str(fact).rpartition(" ")[0] for fact in lengths}
    if len(lengths) < 3 or len(counts) > 1:
        return list(map(str, facts))
    together = f"{counts.pop()} cards in {listed(fact.suits[0].word for fact in lengths)}"
    return [together, *(str(fact) for fact in facts if fact not in lengths)]


def shape_words(rule: Condition) -> str:
    """A rule on shape, in the usual words if there are any."""
    usual = (fact for fact in GENERAL_FACTS if (fact.shapes == rule.shapes).all())
    return next((fact.words for fact in usual), describe(rule))


def holding_words(hand: Hand, suits: Iterable[Strain] = ()) -> str:
    """``4 spades and 1 heart``; with no suits, what is notable about the whole shape."""
    lengths = hand.lengths
    if named := [amount(lengths[it], it.word) if lengths[it] else f"no {it.word}" for it in suits]:
        return listed(named)
    pattern = "-".join(map(str, sorted(lengths, reverse=True)))
    if min(lengths) > 1:
        return f"{pattern} shape"
    least = min(lengths)
    return f"{pattern} shape, with {length_fact(Strain(lengths.index(least)), least, least)}"
