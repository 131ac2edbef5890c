"""Whatever a rule says, its exact set holds just the hands that a robot finds to fit it."""

import random

from hypothesis import given, settings
from hypothesis import strategies as st

from tests.helpers import position
from trainer.bridge import Deal
from trainer.hands.classes import profile
from trainer.hands.sets import HandSet
from trainer.language import load_system

SUITS = st.sampled_from("SHDC")
MEASURES = st.one_of(
    st.sampled_from(["hcp", "aces", "kings", "tens", "longest", "second-longest", "shortest"]),
    SUITS,
    st.builds("hcp({})".format, SUITS),
    st.builds("top({}, {})".format, SUITS, st.integers(1, 6)),
)
AMOUNTS = MEASURES | st.builds(
    str.format,
    st.sampled_from(["{} + {}", "{} - {}", "{} * 0.5 + {}", "max({}, {})", "({} if S 4+ else {})"]),
    MEASURES,
    MEASURES,
)
TESTS = st.one_of(
    st.builds(lambda it, n, more: f"{it} {n}-{n + more}", AMOUNTS, *[st.integers(0, 9)] * 2),
    st.builds("{} {} {}".format, MEASURES, st.sampled_from(["<", "=", "!=", ">="]), MEASURES),
    st.builds("has({}, {})".format, SUITS, st.sampled_from(["A", "KQ", "JT9"])),
    st.sampled_from(["4-4-3-2", "5-x-x-x", "4=x=x=3", "any(x in majors: x 5+)"]),
)
RULES = st.recursive(
    TESTS,
    lambda rules: st.builds(
        str.format, st.sampled_from(["({}, {})", "({} or {})", "(not ({}, {}))"]), rules, rules
    ),
    max_leaves=4,
)


@settings(max_examples=60)
@given(RULES, st.integers(0, 1 << 30))
def test_an_exact_set_agrees_with_its_condition(tmp_path, rule, seed):
    path, rng = tmp_path / "ours.bid", random.Random(seed)
    (option,) = position(load_system(path, {path: f'start a\ncontext a\n 1C "a" {rule}'})).options
    inside = HandSet.of(option.meaning)
    hands = [hand for _ in range(5) for hand in Deal.shuffled(rng).hands]
    hands += [side.draw(rng) for side in (inside, ~inside) if side for _ in range(5)]
    assert [hand in inside for hand in hands] == [option.meaning.holds(profile(h)) for h in hands]
