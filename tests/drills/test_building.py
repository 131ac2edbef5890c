from dataclasses import replace

import pytest

from tests.drills.lessons import BOARD, PROBLEM, SYSTEM
from trainer.bridge import PASS, Seat, Vulnerability, parse_calls
from trainer.dealing.boards import Mode
from trainer.drills import building
from trainer.drills.building import Recipe
from trainer.drills.editing import with_note
from trainer.drills.exercises import Exercise
from trainer.drills.plain import problem_as_plain, problem_from_plain
from trainer.drills.reviewing import review
from trainer.drills.sets import Kind
from trainer.formats.dealer import parse_script
from trainer.language import SILENT
from trainer.support.errors import InputError


def by_points(problem):
    """The response to 1NT, worked out without the engine."""
    return "3N" if problem.hand.hcp >= 10 else "2N" if problem.hand.hcp >= 8 else "P"


@pytest.mark.parametrize("seat", [Seat.SOUTH, Seat.WEST])
def test_an_auction_is_dealt_with_every_answer_and_the_student_in_the_chosen_seat(systems, seat):
    problems = building.from_auction(Recipe(systems, 12, seat, seed=1), parse_calls("1N P"))
    assert sorted(p.calls[p.key].text for p in problems) == ["2N"] * 4 + ["3N"] * 4 + ["P"] * 4
    assert all(p.calls[p.key].text == by_points(p) for p in problems)
    assert {(p.seat, p.board.dealer, p.key) for p in problems} == {(seat, seat.partner, 2)}
    assert len({p.board.vulnerability for p in problems}) > 1
    assert all(problem_from_plain(problem_as_plain(p)) == p for p in problems)


def test_near_misses_come_in_pairs_and_explain_themselves_only_afterwards(systems):
    recipe = Recipe(systems, 4, vulnerability=Vulnerability.EW, mode=Mode.NEAR_MISSES, seed=1)
    one, two, *_ = problems = building.from_auction(recipe, parse_calls("1N P"))
    assert by_points(one) != by_points(two)
    assert [bool(p.commentary) for p in problems] == [False, True] * 2
    assert {p.board.vulnerability for p in problems} == {Vulnerability.EW}


def test_definitions_are_dealt_to_the_student_or_for_reading_to_partner(systems):
    recipe = Recipe(systems, 4, kind=Kind.CALL, seed=1)
    asked = building.from_definitions(recipe, ["game", "invite"])
    assert (
        sorted((p.definition, by_points(p)) for p in asked)
        == [("game", "3N")] * 2 + [("invite", "2N")] * 2
    )
    [read] = building.from_definitions(
        replace(recipe, count=1, kind=Kind.READ, mode=Mode.NATURAL), ["invite"]
    )
    assert (read.seat, read.auction.seat_of(read.key)) == (Seat.SOUTH, Seat.NORTH)
    assert read.board.deal[Seat.NORTH].hcp in (8, 9)


def test_a_script_keeps_its_own_dealer(systems):
    script = parse_script("dealer north\ncondition hcp(south) == 22", "test")
    problems = building.from_script(Recipe(systems, 3, kind=Kind.CALL, seed=1), script)
    assert {(p.board.dealer, p.hand.hcp, p.auction.seat_of(p.key)) for p in problems} == {
        (Seat.NORTH, 22, Seat.SOUTH)
    }


def test_one_typed_hand_is_completed_to_fit_the_auction(systems):
    hands = {Seat.SOUTH: "k43 aq2 k54 7652"}
    problem = building.typed_in(Recipe(systems, kind=Kind.CALL), hands, Seat.NORTH, "1nt pass")
    assert (problem.hand, problem.calls[problem.key].text) == (PROBLEM.hand, "3N")
    assert problem.board.deal[Seat.NORTH].hcp in (15, 16, 17)


def test_redealing_keeps_the_auction_and_the_earlier_notes(systems):
    noted = with_note(with_note(PROBLEM, 0, "15-17"), 2, "With these twelve points")
    fresh = building.redealt(noted, systems)
    assert fresh.board.deal != BOARD.deal
    assert (fresh.calls[:3], by_points(fresh), list(fresh.remarks)) == (
        PROBLEM.calls[:3],
        "3N",
        [0],
    )


@pytest.mark.parametrize(("met_after", "asked_after"), [("P P 1N P", "P P 1N P"), ("7C P", "1N P")])
def test_a_review_is_on_a_fresh_hand_where_it_was_missed_if_that_can_be_dealt(
    system, met_after, asked_after
):
    exercise = Exercise(replace(PROBLEM, kind=Kind.CALL), system)
    marking = exercise.grade(exercise.start, PASS)
    missed = exercise.answer(exercise.start, PASS, marking, student="Ann", system=system.name)
    due = {"game": [replace(missed, auction=met_after)], "gone": []}
    drill = review(system.name, due)
    [problem] = drill.problems
    assert str(problem.auction.first(problem.key)).endswith(asked_after)
    assert (problem.calls[problem.key].text, by_points(problem)) == ("3N", "3N")
    assert problem.hand not in (PROBLEM.hand, review(system.name, due).problems[0].hand)
    assert "1 of the agreements" in drill.introduction


@pytest.mark.parametrize(
    ("build", "message"),
    [
        (lambda recipe: building.from_definitions(recipe, []), "Tick at least one"),
        (lambda recipe: building.from_auction(recipe, parse_calls("7C P")), "never chooses 7♣"),
        (lambda recipe: building.from_auction(recipe, parse_calls("P P P P")), "is over"),
        (lambda recipe: building.typed_in(recipe, {}, Seat.NORTH, ""), "at least one hand"),
        (lambda recipe: building.typed_in(recipe, {Seat.EAST: "A.K.Q.J"}, Seat.NORTH, ""), "East"),
        (lambda recipe: replace(recipe, count=0), "between 1 and"),
    ],
)
def test_what_cannot_be_built_says_why(systems, build, message):
    with pytest.raises(InputError, match=message):
        build(Recipe(systems))


@pytest.mark.parametrize("seed", range(4))
def test_one_agreement_is_dealt_to_an_unpassed_hand_at_any_vulnerability(written, seed):
    system = written(SYSTEM.replace("id quiet", "then openings, id quiet"))
    problems = building.from_definitions(Recipe((system, SILENT), 8, seed=seed), ["game"])
    assert all(PASS not in p.calls[p.key % 4 : p.key : 4] for p in problems)
    assert {p.board.vulnerability for p in problems} == set(Vulnerability)
