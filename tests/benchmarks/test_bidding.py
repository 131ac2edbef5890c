"""Bidding a whole board against solving it double dummy, both in CPU time in the same run."""

import json
import random
import resource
import subprocess
import sys
import time

import pytest

from trainer.bridge import Board, Deal
from trainer.judgement import solver
from trainer.language import shipped_names

BOARDS, SOLVED = 1000, 60
TARGET = 0.1


@pytest.fixture(scope="module")
def boards():
    rng = random.Random(1)
    return [Board.numbered(number, Deal.shuffled(rng)) for number in range(1, BOARDS + 1)]


@pytest.fixture(scope="module")
def table_seconds(boards):
    solver.trick_table(boards[-1].deal)  # loads the solver
    started = time.process_time()
    for board in boards[:SOLVED]:
        solver.trick_table(board.deal)
    return (time.process_time() - started) / SOLVED


@pytest.mark.parametrize("system", shipped_names())
def test_a_board_is_bid_in_a_tenth_of_the_time_of_its_table(
    benchmark, capsys, system, boards, table_seconds
):
    lines = "\n".join(
        json.dumps({"deal": str(b.deal), "dealer": str(b.dealer), "vul": str(b.vulnerability)})
        for b in boards
    )
    command = [sys.executable, "-m", "trainer", "auction", "--brief", "--system", system]

    def whole_command():
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        subprocess.run(
            [*command, "--batch", "-"], input=lines, text=True, capture_output=True, check=True
        )
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
        return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime

    seconds = benchmark.pedantic(whole_command, rounds=1) / BOARDS
    with capsys.disabled():
        print(
            f"\n{system}: {seconds * 1000:.1f} ms a board, start-up included; a table takes "
            f"{table_seconds * 1000:.0f} ms; ratio {seconds / table_seconds:.3f} (target {TARGET})"
        )
    assert seconds / table_seconds <= TARGET
