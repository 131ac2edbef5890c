"""Every convention in the library: what it says of itself, its examples, and its conduct."""

import random
from collections import Counter
from functools import cache

import pytest

from scripts.played import Played
from scripts.try_conventions import random_card
from trainer.agreements.library import entries
from trainer.bridge import Board, Deal
from trainer.language import load_system, shipped_names
from trainer.language.sources import library_files

LIBRARY = list(library_files())


@cache
def card(system):
    return {each.switch.name: each for each in entries(load_system(system))}


def on_offer(name):
    return [card(each)[name] for each in shipped_names() if card(each)[name].available]


@pytest.mark.parametrize("name", LIBRARY)
def test_it_describes_itself(name):
    switch = card("two-over-one")[name].switch
    assert switch.source.file.stem == name
    assert switch.convention.about.endswith(".")
    assert switch.convention.card


@pytest.mark.parametrize("name", LIBRARY)
def test_it_changes_a_call_wherever_it_is_offered_and_each_example_holds_somewhere(name, thorough):
    """The sample is the default system, one other, and as many more as the examples need."""
    examples, held = card("two-over-one")[name].switch.convention.examples, set()
    first, *others = on_offer(name)
    random.Random(name).shuffle(others)
    for place, entry in enumerate((first, *others)):
        if place > 1 and held.issuperset(examples) and not thorough:
            break
        shown = entry.examples()
        assert any(each.otherwise is not each.example.call for each in shown), entry.system
        held |= {each.example for each in shown}
    assert examples
    assert [f"{e.auction}: {e.hand}" for e in examples if e not in held] == []


@pytest.mark.parametrize("name", ["two-over-one", "kaplan-sheinwold"])
def test_a_random_card_is_bid_honestly(name, thorough):
    """scripts/try_conventions.py does this at length, and deals boards for each convention."""
    system, rng = load_system(name), random.Random(1)
    ours, faults = system.with_choices(*random_card(system, seed=1)), Counter()
    for number in range(1, 101 if thorough else 41):
        played = Played.of(Board.numbered(number, Deal.shuffled(rng)), ours)
        faults.update(played.faults(exact=number <= 4), calls=len(played.choices))
    assert faults["force passed"] == faults["untrue"] == 0
    assert faults["last resort"] <= 0.003 * faults["calls"]
