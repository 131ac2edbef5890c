"""Relaying a hand to the end, whatever the relayer's own cards would say."""

import itertools

from tests.helpers import position, uncontested
from trainer.bidding import choose
from trainer.bridge import PASS, Hand

RANKS = "AKQJT98765432"
SHAPES = [s for s in itertools.product(range(14), repeat=4) if sum(s) == 13]
"""All 560, spades first."""


def hand_of(shape, rng):
    suits = (sorted(rng.sample(RANKS, length), key=RANKS.index) for length in shape)
    return Hand.parse(".".join(map("".join, suits)))


def holdings(hand):
    return dict(zip("SHDC", str(hand).split("."), strict=True))


def relay_points(hand):
    """Counted here from the cards, so that the system's own measure is checked too."""
    values = {"A": 3, "K": 2, "Q": 1}
    return sum(
        sum(values.get(card, 0) for card in cards) - (cards in ("K", "Q"))
        for cards in holdings(hand).values()
    )


def relay_bid(at):
    return next((option.call for option in at.options if option.name == "Relay"), None)


def answers(calls, hand, start=None):
    """The position after each of the hand's answers, for as long as there is a relay."""
    at = start or position("moscito", uncontested(calls))
    while True:
        choice = choose(at, hand)
        assert not choice.fallback, (at, hand)
        assert choice.option.definition.context.startswith("mo-"), (at, hand)
        at = at.after(choice.call)
        yield at
        at = at.after(PASS)
        if (asking := relay_bid(at)) is None:
            return
        at = at.following([asking, PASS])


def tags(at):
    return frozenset().union(*(option.tags for option in at.steps[-1].options))
