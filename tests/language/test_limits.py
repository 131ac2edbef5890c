"""A system either plays whole or is refused with the line and the limit. It is never cut short."""

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from tests.helpers import bid
from trainer.hands.classes import SHAPES
from trainer.language import SystemFileError, load_system

HEAD = "start openings\ncontext openings\n"
HAND = "AQ2.KJ3.A832.Q43"
"""16 points and 3=3=4=3."""
OTHER_SHAPES = [text for s in SHAPES if (text := "=".join(map(str, s))) != "3=3=4=3"]


def alternatives(count):
    others = (OTHER_SHAPES[n % len(OTHER_SHAPES)] for n in range(count))
    return f'{HEAD}  1C "a"  ' + "\n    or ".join([*others, "3=3=4=3"])


def loop(count):
    return f'{HEAD}  for n from 0 to {count}\n    1C "a"  when n = {count}'


def meanings(count):
    return HEAD + '  1C "a"  hcp 0, shares\n' * count + '  1C "a"  hcp 16, shares'


def formulas(count):
    chain = "".join(f"define f{n} = f{n + 1}\n" for n in range(count))
    return f'{HEAD}  1C "a"  f0\n{chain}define f{count} = hcp 16'


def contexts(count):
    chain = "".join(f"context c{n}\n  use c{n + 1}\n" for n in range(count))
    return f'{HEAD}  use c0\n{chain}context c{count}\n  1C "a"  hcp 16'


def blocks(count):
    return (
        HEAD + "".join(f"{' ' * n} with hcp 1+\n" for n in range(count)) + " " * count + ' 1C "a"'
    )


def long_line(count):
    return f'{HEAD}  1C "a"  ' + "hcp 1 or " * count + "hcp 16"


@settings(max_examples=40)
@given(
    st.sampled_from([alternatives, loop, meanings, formulas, contexts, blocks, long_line]),
    st.integers(0, 100) | st.integers(0, 600),
)
@example(alternatives, 64)
@example(loop, 60)
@example(loop, 2500)
@example(meanings, 250)
@example(formulas, 30)
@example(contexts, 200)
@example(long_line, 500)
def test_the_last_of_many_parts_counts_or_the_system_is_refused(tmp_path, make, count):
    """In each of these systems, it is the last part that opens 1♣."""
    path = tmp_path / "ours.bid"
    try:
        outcome = bid(load_system(path, {path: make(count)}), "", HAND)
    except SystemFileError as error:
        outcome = error.mistakes[0]
    if isinstance(outcome, str):
        assert outcome == "1C"
    else:
        assert outcome.file == path
        assert any(word.strip(".,").replace(",", "").isdigit() for word in outcome.problem.split())


@pytest.mark.parametrize(("make", "count"), [(alternatives, 64), (alternatives, 559), (loop, 500)])
def test_a_reasonable_system_just_works(written, make, count):
    assert bid(written(make(count)), "", HAND) == "1C"


@pytest.mark.parametrize(
    ("text", "line", "limit"),
    [
        (loop(5000), 3, "2,000"),
        (f'{HEAD} with {"S 1+, " * 500}S 1+\n  1C "a"' + "\n   or H 1" * 50, 4, "20,000"),
    ],
    ids=["loop", "rules"],
)
def test_a_limit_is_named_on_loading(written, text, line, limit):
    with pytest.raises(SystemFileError, match=rf"system.bid:{line}: .*{limit}"):
        written(text)


def test_a_list_of_mistakes_says_when_it_is_not_whole(written):
    with pytest.raises(SystemFileError, match="There may be more"):
        written(HEAD + "contxt a\n" * 300)


@pytest.mark.parametrize("part", ["slam", "notrump", "competition"])
def test_a_part_of_the_core_is_included_with_all_that_it_relies_on(written, part):
    system = written(f'include common/{part}\n{HEAD}  1C "Club"')
    system.verify()
    assert system.definition("slam.key-cards").name == "Key-card Blackwood"
