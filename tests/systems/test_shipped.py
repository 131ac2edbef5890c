"""What every shipped system must get right: its cases, and its conduct on random boards.

The cases are model-labelled.
"""

import json
import random
from functools import cache
from pathlib import Path

import pytest

from trainer.bidding import Position, bid_board, choose, disclose, explain
from trainer.bridge import PASS, Auction, Board, Call, Deal, Hand, Seat, Vulnerability
from trainer.coach.marker import grade
from trainer.coach.marks import Mark
from trainer.language import Forcing, load_system, shipped_names

CASES = [
    json.loads(line)
    for file in sorted(Path(__file__).with_name("cases").glob("*.jsonl"))
    for line in file.read_text("utf-8").splitlines()
]
HCP_SLACK = 2  # denials and points for shape move a stated range a little


def position_of(case):
    dealer, vul = Seat.parse(case["dealer"]), Vulnerability.parse(case["vul"])
    start = Position.start(load_system(case["system"]), None, dealer, vul)
    return start.following(Auction.parse(case["auction"]).calls)


def of_kind(kind):
    return [pytest.param(case, id=case["id"]) for case in CASES if case["kind"] == kind]


@pytest.mark.parametrize("case", of_kind("bid"))
def test_the_hand_makes_the_call(case):
    assert choose(position_of(case), Hand.parse(case["hand"])).call.text in case["expect"]


@pytest.mark.parametrize("case", of_kind("sound"))
def test_a_textbook_call_that_the_robots_judge_otherwise_is_not_marked_wrong(case):
    found = grade(position_of(case), Hand.parse(case["hand"]), Call.parse(case["expect"][0]))
    assert found.mark is not Mark.WRONG, found.reason


@pytest.mark.parametrize("case", of_kind("meaning"))
def test_the_call_shows_what_the_source_says(case):
    position = position_of(case)
    step = position.steps[-1]
    assert step.options
    assert step.artificial == case.get("artificial", step.artificial)
    if "forcing" in case:
        assert case["forcing"] in (step.forcing.value, step.forcing is Forcing.GAME and "round")
    ranges = disclose(position, step.seat).ranges
    for stated, shown in zip(case.get("hcp", ()), ranges["hcp"].bounds, strict=False):
        assert stated is None or abs(stated - shown) <= HCP_SLACK
    for key in {"rp", "S", "H", "D", "C"} & case.keys():
        (low, high), (least, most) = case[key], ranges[key].bounds
        assert low is None or least >= low
        assert high is None or most <= high


@cache
def robots_bid(name, count, opponents=None):
    rng, found = random.Random(name), []
    for number in range(1, count + 1):
        board = Board.numbered(number, Deal.shuffled(rng))
        theirs = load_system(opponents or name)
        start = Position.start(load_system(name), theirs, board.dealer, board.vulnerability)
        found.append((board.deal, *bid_board(start, board.deal)))
    return found


@pytest.mark.parametrize("name", shipped_names())
def test_the_system_has_no_mistake(name):
    system = load_system(name)
    system.verify()
    assert len({definition.id for definition in system.definitions}) == len(system.definitions)


@pytest.mark.parametrize("opponents", [None, "moscito"])
@pytest.mark.parametrize("name", shipped_names())
def test_robots_honour_forces_and_seldom_need_the_last_resort(name, opponents, thorough):
    calls = last_resorts = 0
    for _, end, choices in robots_bid(
        name, 150 if thorough else 25 if opponents else 50, opponents
    ):
        calls += len(choices)
        last_resorts += sum(choice.fallback for choice in choices)
        for step, choice in zip(end.steps, choices, strict=True):
            if step.call is PASS and step.before.forced:
                assert "penalty" in choice.option.tags, end
    assert last_resorts / calls <= 0.01


@pytest.mark.parametrize("name", shipped_names())
def test_every_hand_lies_within_what_it_disclosed(name, thorough):
    for deal, end, choices in robots_bid(name, 12 if thorough else 5):
        last_resorts = {index for index, choice in enumerate(choices) if choice.fallback}
        for seat in Seat:
            assert deal[seat] in disclose(end, seat, last_resorts).hands, end
        assert not any("{" in explain(step).exact for step in end.steps)


@pytest.mark.parametrize("name", shipped_names())
def test_nearly_every_call_has_a_note_that_says_why(name, thorough):
    boards = robots_bid(name, 150 if thorough else 50, None)
    options = [choice.option for _, _, choices in boards for choice in choices]
    assert sum(bool(each and each.notes) for each in options) / len(options) >= 0.95
