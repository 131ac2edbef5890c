from collections import Counter

import pytest

from tests.drills.lessons import PROBLEM
from tests.drills.test_building import by_points
from trainer.bridge import parse_calls
from trainer.drills.building import Recipe
from trainer.drills.duplicate import Plan, for_table
from trainer.drills.mixes import (
    OTHERS,
    Part,
    deal_mix,
    mix_after,
    mix_in_words,
    mix_of_agreements,
    scaled,
)
from trainer.drills.sets import DrillSet
from trainer.drills.topics import Topic
from trainer.language import SILENT
from trainer.support.errors import InputError
from trainer.support.notices import listening

ONE_NAME = """
system "Doubles"
start openings

context openings
  1N "Strong notrump"  hcp 15-17, S 2-4, H 2-4, D 2-5, C 2-5
     4N "Game raise"  hcp 12+  id strong
     3N "Game raise"  hcp 10-11  id plain
     2N "Invitation"  hcp 8-9  id invite
     7N "Never"  hcp 30+  id never
     P "Too weak"
  P "No bid"  after any
"""


def ticked(system, *ids):
    return mix_of_agreements(Topic(each.name, each) for each in map(system.definition, ids))


def test_several_agreements_of_one_name_get_most_of_the_boards(written):
    system = written(ONE_NAME)
    mix = scaled(ticked(system, "strong", "plain"), 12)
    assert {part.name: count for part, count in mix.items()} == {
        "Game raise": 8,
        OTHERS.name: 4,
    }
    problems = deal_mix(Recipe((system, SILENT), seed=1), mix)
    assert (len(problems), Counter(map(by_points, problems))["3N"]) == (12, 8)
    assert sum(each.definition in ("strong", "plain") for each in problems) == 8


def test_the_teacher_sets_how_many_of_each_answer_to_an_auction(systems):
    recipe = Recipe(systems, seed=1)
    parts = {part.name: part for part in mix_after(recipe, parse_calls("1N P"))}
    mix = {parts["2NT: Invitation"]: 5, parts["Pass: Too weak"]: 2, parts["3NT: Game raise"]: 0}
    problems = deal_mix(recipe, mix)
    assert Counter(map(by_points, problems)) == {"2N": 5, "P": 2}
    assert mix_in_words(problems) == "7 boards: 5 × 2NT, 2 × Pass"
    assert mix_in_words([*problems, PROBLEM], most=1) == "8 boards: 5 × 2NT, 3 others"


def test_each_seat_gets_its_share_of_the_lesson_hands_on_duplicate_boards(systems):
    calls = ("1N P 3N", "P 1N P 3N", "P P 1N P 3N")
    mix = {Part(each, calls=parse_calls(each)): 4 for each in calls}
    drill = DrillSet("Mixed", systems[0].name, tuple(deal_mix(Recipe(systems, seed=1), mix)))
    assert set(Counter(each.problem.seat for each in for_table(drill, Plan()).boards).values()) == {
        3
    }


@pytest.mark.parametrize("seed", range(3))
def test_a_new_lesson_keeps_its_answers_on_duplicate_boards(written, seed):
    timid = ONE_NAME.replace("hcp 8-9  id invite", "hcp 8-9  when not vulnerable  id invite")
    system = written(timid)
    mix = {Part(each, calls=parse_calls(each)): 3 for each in ("1N P 3N", "1N P 2N")}
    problems = deal_mix(Recipe((system, SILENT), seed=seed), mix)
    drill = DrillSet("Raises", system.name, tuple(problems), SILENT.name)
    assert for_table(drill, Plan()).changed == []
    assert for_table(drill, Plan(first=13)).changed + for_table(drill, Plan(first=2)).changed


@pytest.mark.parametrize("seed", range(3))
def test_a_lesson_starts_with_its_own_call(written, seed):
    system = written(ONE_NAME)
    mix = dict.fromkeys(ticked(system, "invite"), 5) | {OTHERS: 7}
    assert by_points(deal_mix(Recipe((system, SILENT), seed=seed), mix)[0]) == "2N"


def test_an_answer_with_no_deal_is_named_and_the_others_fill_in(written):
    system, told = written(ONE_NAME), []
    recipe = Recipe((system, SILENT), seed=1)
    with listening(told.append):
        problems = deal_mix(recipe, scaled(ticked(system, "invite", "never"), 4))
    assert list(map(by_points, problems)) == ["2N"] * 4
    assert "No deal was found for: Never" in told[0]
    with pytest.raises(InputError, match="at least one board"):
        deal_mix(recipe, {OTHERS: 3})


@pytest.mark.parametrize("count", [1, 5, 16, 1000])
def test_a_mix_keeps_its_proportions_at_any_size(count):
    shares = {Part(str(place)): share for place, share in enumerate((3, 0, 1, 7))}
    mix = scaled(shares, count)
    assert sum(mix.values()) == count
    assert all(abs(mix[part] - count * shares[part] / 11) < 1 for part in shares)
