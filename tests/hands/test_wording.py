import random

import pytest

from tests.helpers import position
from trainer.bridge import Hand
from trainer.hands import misses, tidying, wording
from trainer.hands.classes import profile
from trainer.hands.conditions import all_of
from trainer.hands.sets import HandSet


@pytest.fixture
def meaning(written):
    def of(rules):
        top = 'measure stop(x) "a stopper in {x}" = has(x, A)\nstart a\ncontext a\n'
        return position(written(f'{top} 1C "Call" {rules}')).options[0].meaning

    return of


@pytest.mark.parametrize(
    ("rules", "words"),
    [
        ("hcp 12-14, S 4+, H 0-1", "12-14 HCP, 4+ spades, at most 1 heart"),
        ("hcp > 11, hcp < 15, D 0, not stop(C)", "12-14 HCP, no diamonds, no stopper in clubs"),
        ("hcp + 12 25+, S 0-7", "13+ HCP"),
        (
            "S = longest, has(S, A), S > H",
            "no suit longer than spades, the ♠A, more spades than hearts",
        ),
        ("H 4+\n  or H 5+, hcp 3+", "4+ hearts"),
        ("C 2+ or C 7+", "2+ clubs"),
        ("S 5+, not 4-3-3-3 or S 6+", "5+ spades"),
        ("hcp 12+, hcp 10+ or S 5+", "12+ HCP"),
        ("S 5+, S 4 or H 4, hcp 8+", "5+ spades, exactly 4 hearts, 8+ HCP"),
        ("cards(S, AKQ) 1+, cards(H, AKQ) 2+", "the ♠A, K or Q, 2+ of ♥AKQ"),
        ("longest 6+, shortest 1+", "a suit of 6+ cards, no void"),
        (
            "second-longest 0-4, shortest 0-1",
            "no second suit longer than 4 cards, a singleton or void",
        ),
        ("longest 0-5, second-longest 0-3, shortest 2+", "4-3-3-3 or 5-3-3-2 shape"),
        ("S 5+, hcp 6+\n  or S 4, hcp 10+", "5+ spades, 6+ HCP; or exactly 4 spades, 10+ HCP"),
        (
            "hcp 12+, stop(H), S 5+\n  or hcp 12+, stop(H), 4-4-4-1",
            "12+ HCP, a stopper in hearts, and either 5+ spades; or 4-4-4-1 shape",
        ),
        (
            "S 6+ or (S 5, H 5), hcp 8+",
            "8+ HCP, and either 6+ spades or (exactly 5 spades, exactly 5 hearts)",
        ),
    ],
)
def test_rules_in_words(meaning, rules, words):
    assert wording.describe(meaning(rules)) == words


@pytest.mark.parametrize(
    ("rules", "failure"),
    [
        ("S 4+, hcp 7-9", ("7-9 HCP", "10")),
        ("H 7+, hcp 20+\n  or D 1+, hcp 10", ("1+ diamonds", "none")),
        ("4-3-3-3", ("4-3-3-3 shape", "5=4=0=4")),
        ("shortest 1+", ("no void", "5=4=0=4")),
        ("hcp 10", None),
    ],
)
def test_the_nearest_failing_rule_is_named_with_what_is_held(meaning, rules, failure):
    assert misses.failure(meaning(rules), profile(Hand.parse("AK432.K432..5432"))) == failure


RULES = [
    *("S 5+", "S 0-4", "H 4", "not 4-3-3-3", "longest 0-5", "shortest 2+", "second-longest 4+"),
    *("S 6+ or H 4", "(S 5, hcp 10+) or H 0-3", "hcp 8+", "hcp 12+ or 4-4-3-2", "not (S 4, H 4)"),
]


def test_tidied_rules_hold_for_exactly_the_same_hands(meaning):
    rng = random.Random(1)
    for _ in range(60):
        condition = meaning(", ".join(rng.sample(RULES, 4)))
        stated, tidied = HandSet.of(condition), HandSet.of(all_of(tidying.rules_of(condition)))
        assert tidied <= stated <= tidied
