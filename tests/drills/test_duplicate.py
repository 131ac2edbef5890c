from dataclasses import replace

import pytest

from tests.drills.lessons import BOARD, PROBLEM, SYSTEM
from trainer.bridge import PASS, Board, Call, Seat
from trainer.drills import editing
from trainer.drills.duplicate import Plan, for_table
from trainer.drills.exchange import link_to
from trainer.drills.exercises import Exercise, load_systems
from trainer.drills.sets import DrillSet, Problem
from trainer.drills.showing import Showing
from trainer.drills.turning import turned
from trainer.formats.boards import read_boards
from trainer.formats.records import Cue

TIMID = SYSTEM.replace(
    '     3N "Game', '     2N "Caution"  hcp 10-12, vulnerable  id caution\n     3N "Game'
)
"""South's twelve points bid game only when not vulnerable."""
INVITE = Call.parse("2N")


@pytest.fixture
def lesson(written):
    def make(text=SYSTEM, problem=PROBLEM, count=4):
        return DrillSet("Lesson", written(text).name, (problem,) * count)

    return make


def holds(fitted):
    """Whether each board fits its number, and the system bids it as it is stored."""
    systems = load_systems(fitted.drill.system)
    return all(
        each.board == Board.numbered(int(each.label), each.board.deal)
        and Exercise(each, *systems).change is None
        for each in fitted.drill.problems
    )


def test_the_lesson_hand_moves_round_with_the_dealer(lesson):
    fitted = for_table(lesson(count=16), Plan(first=3))
    assert holds(fitted)
    assert [each.label for each in fitted.drill.problems] == list(map(str, range(3, 19)))
    assert "".join(each.seat.letter for each in fitted.drill.problems) == "NESW" * 4
    assert {each.hand for each in fitted.drill.problems} == {PROBLEM.hand}
    assert list(fitted.warnings()) == []


def test_a_changed_answer_is_named_and_its_old_note_set_aside(lesson):
    fitted = for_table(lesson(TIMID, editing.with_note(PROBLEM, 2, "Plenty")), Plan())
    assert holds(fitted)
    assert list(fitted.warnings()) == ["Board 4 changes (Both vulnerable): East's 3NT becomes 2NT."]
    assert list(fitted.warnings(most=0)) == ["Also changed: board 4."]
    last = fitted.drill.problems[3]
    assert (last.calls[2], last.remark(2).note) == (INVITE, "")
    assert last.commentary == "On East's 3NT in another auction: Plenty"


def test_a_redeal_keeps_the_answer_and_is_the_same_every_time(lesson):
    drill = lesson(TIMID)
    one, two = (for_table(drill, Plan(redeal=True)) for _ in range(2))
    assert holds(one)
    assert (one.redealt, one.changed) == ([4], [])
    assert one.drill.problems[3].calls[:3] == PROBLEM.calls[:3]
    assert one.drill.problems[3].board == two.drill.problems[3].board


def test_a_teachers_call_stands_but_is_named_if_the_system_no_longer_agrees(lesson):
    fitted = for_table(lesson(TIMID, replace(PROBLEM, fixed=frozenset(range(6)))), Plan())
    assert fitted.drill.problems[3].calls == PROBLEM.calls
    assert "East's 3NT is kept as you gave it" in str(*fitted.warnings())


def test_one_seat_takes_passes_in_front_and_new_cards_only_where_it_must(lesson):
    opener = Problem(BOARD, Seat.NORTH, PROBLEM.calls, key=0)
    fitted = for_table(lesson(problem=opener), Plan(Seat.SOUTH))
    assert holds(fitted)
    assert [(each.seat, each.key) for each in fitted.drill.problems] == [
        (Seat.SOUTH, passes) for passes in (2, 1, 0, 3)
    ]
    assert fitted.redealt == []
    eager = SYSTEM.replace('  P "No bid"', '  1C "Any twelve"  hcp 12-14  id club\n  P "No bid"')
    fitted = for_table(lesson(eager, opener), Plan(Seat.SOUTH))
    assert holds(fitted)
    assert fitted.redealt == [1, 4]  # partner would have opened first


def test_a_board_that_passes_in_front_would_spoil_goes_with_the_dealer(lesson):
    eager = SYSTEM.replace('  P "No bid"', '  1C "Any ten"  hcp 10+  id club\n  P "No bid"')
    fitted = for_table(lesson(eager), Plan(Seat.SOUTH))
    assert holds(fitted)
    assert fitted.elsewhere == [2, 3]
    assert "On boards 2 and 3 the auction does not allow" in str(*fitted.warnings())


def test_what_is_said_of_the_seats_turns_with_them():
    text = "South has 12, so North-South bid game. No South African Texas."
    cues = (Cue("show", "NS", None, text.index(",")), Cue("bid", "3N"))
    moved = turned(replace(PROBLEM, commentary=text, cues=cues), 1)
    assert moved.commentary == "West has 12, so East-West bid game. No South African Texas."
    assert moved.cues == (Cue("show", "EW", None, len("West has 12")), cues[1])


def test_a_bbo_link_holds_the_board(lesson):
    problem = for_table(lesson(problem=editing.with_note(PROBLEM, 2, "A & B + 1%")), Plan())
    problem = problem.drill.problems[1]
    [record] = read_boards(link_to(problem, 2)).records
    assert (record.board, record.auction, record.label) == (problem.board, problem.auction, "2")
    assert record.notes == {2: "A & B + 1%"}


def test_an_overruled_board_no_longer_argues_for_the_old_call(systems):
    contrast = "With the ♠2 for the ♠K, the call would be 2NT. The system bids 3NT."
    old = replace(editing.with_note(PROBLEM, 2, "Bid 3NT"), commentary=f"{contrast}\n\nCount.")
    new = editing.overruled(old, 2, INVITE, systems)
    assert new.commentary == "Count.\n\nOn South's 3NT in another auction: Bid 3NT"
    assert new.remark(2).note == ""
    ready = editing.with_note(PROBLEM, 2, "Flat, so only 2NT and not 3NT")
    assert editing.overruled(ready, 2, INVITE, systems).remark(2) == ready.remark(2)


def test_the_meaning_of_a_plain_pass_does_not_just_name_it_again(written):
    system = written(SYSTEM.replace('P "No bid"', 'P "Pass"'))
    exercise = Exercise(PROBLEM, system)
    for step in exercise.model.steps[1::2]:
        assert exercise.meaning(step.before, PASS)[:4] not in ("", "Pass")


def test_a_room_sees_each_call_and_then_each_hand(systems):
    showing = Showing(Exercise(replace(PROBLEM, commentary="North has 16."), *systems))
    seen = [(0, 1, "")]
    while showing.forward():
        seen.append((len(showing.auction), len(showing.seats), showing.words))
    assert [each[:2] for each in seen] == [*((n, 1) for n in range(7)), (6, 2), (6, 3), (6, 4)]
    assert [words for *_, words in seen if "has 16" in words] == [seen[-1][2]]
    assert sum(iter(showing.back, False)) == len(seen) - 1
    assert showing.seats == [Seat.SOUTH]
