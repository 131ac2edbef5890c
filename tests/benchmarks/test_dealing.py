"""Whole ``deal`` commands beside Debian's ``dealer``, and how soon a system's auctions are dealt.

Times are CPU time, so that other work on the machine matters less. Run with ``-s`` for the figures.
"""

import os
import random
import re
import shutil
import subprocess
import sys
import time

import pytest

from trainer.bidding import Position, bid_board
from trainer.bridge import PASS
from trainer.dealing.boards import boards_for_auction
from trainer.dealing.orders import ImpossibleError, NothingFoundError
from trainer.dealing.search import deals
from trainer.formats.dealer import parse_script
from trainer.language import load_system, shipped_names

pytestmark = pytest.mark.skipif(not hasattr(os, "wait4"), reason="measures with os.wait4")

DEALER = shutil.which("dealer") or shutil.which("dealer", path="/usr/games")
BOARDS = 200_000
DEALERS_TRIES = 20_000_000
"""It would need a day for the last job, so its rate is taken over at most so many tries."""

NOTRUMP = "hcp(north) >= 15 and hcp(north) <= 17 and shape(north, any 4333 + any 4432 + any 5332)"
JOBS = {
    "one hand": (NOTRUMP, 1.5),
    "two hands": (
        f"{NOTRUMP} and hcp(south) >= 8 and spades(south) == 5 and hearts(south) == 4",
        100,
    ),
    "two rare hands": (
        "hcp(north) >= 22 and hcp(south) >= 8 and shape(south, 65xx + 56xx)",
        10_000,
    ),
}


@pytest.fixture(scope="module")
def environment(tmp_path_factory):
    """With compiled modules kept, as they are in an installed program."""
    variables = {**os.environ, "PYTHONPYCACHEPREFIX": str(tmp_path_factory.mktemp("compiled"))}
    variables.pop("PYTHONDONTWRITEBYTECODE", None)
    warm_up = deal_command("--system", "natural", "--auction", "1N", "--where", "1", "-n", 1)
    subprocess.run(warm_up, env=variables, capture_output=True, check=True)
    return variables


def deal_command(*arguments):
    return [sys.executable, "-m", "trainer", "deal", "--seed", "1", *map(str, arguments)]


def measured(command, output, environment=None, status=0):
    """The CPU seconds of a command."""
    with output.open("wb") as file:
        process = subprocess.Popen(command, stdout=file, stderr=subprocess.DEVNULL, env=environment)
        _, ended, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(ended)
    assert process.returncode == status
    return usage.ru_utime + usage.ru_stime


def boards_in(path):
    return path.read_bytes().count(b"[Deal ")


@pytest.mark.skipif(not DEALER, reason="needs the dealer program")
@pytest.mark.parametrize("job", JOBS)
def test_boards_a_second_beside_dealer(benchmark, tmp_path, environment, job):
    condition, target = JOBS[job]
    script, output = tmp_path / "job.dlr", tmp_path / "boards.pbn"
    script.write_text(
        f"generate {DEALERS_TRIES}\nproduce {BOARDS}\ncondition {condition}\naction printpbn\n",
        "ascii",
    )
    seconds = measured([DEALER, "-s", "1", script], output)
    theirs = boards_in(output) / seconds
    command = deal_command("--where", condition, "-n", BOARDS)
    ours = BOARDS / benchmark.pedantic(measured, (command, output, environment))
    assert boards_in(output) == BOARDS
    print(f"\n{job}: {ours:,.0f} boards a second, and dealer {theirs:,.1f}")
    print(f"ratio {ours / theirs:,.1f} (target {target:,})")
    assert ours / theirs >= target


@pytest.mark.skipif(not sys.platform.startswith("linux"), reason="reads /proc")
def test_memory_is_flat(benchmark, environment):
    # The peak that the system reports for a child would start from that of this process.
    code = (
        "import atexit, pathlib, sys; from trainer.cli import main;"
        "atexit.register(lambda: sys.stderr.write(pathlib.Path('/proc/self/status').read_text()));"
        "main()"
    )

    def megabytes(count):
        command = [
            sys.executable,
            "-c",
            code,
            "deal",
            "--where",
            JOBS["two hands"][0],
            "-n",
            str(count),
        ]
        run = subprocess.run(
            command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, env=environment, check=True
        )
        return int(re.search(rb"VmHWM:\s*(\d+)", run.stderr)[1]) / 1000

    few, many = megabytes(100_000), benchmark.pedantic(megabytes, (1_000_000,))
    print(
        f"\n{few:.0f} MB for 100,000 boards, {many:.0f} MB for 1,000,000 (target: flat, within 10%)"
    )
    assert many <= 1.1 * few


def test_an_impossible_condition_is_refused_within_two_seconds(benchmark, tmp_path, environment):
    command = deal_command("--where", "hcp(north) >= 22 and hcp(south) >= 19")
    seconds = benchmark.pedantic(measured, (command, tmp_path / "none", environment, 2))
    print(f"\nrefused in {seconds:.2f} s (target 2)")
    assert seconds < 2


def seconds_to_deal(position):
    """None if no deal is bid that way."""
    began = time.process_time()
    try:
        dealt = boards_for_auction(position, 24, seed=1)
    except ImpossibleError:
        return None
    except NothingFoundError:
        return time.process_time() - began, str(position.auction), None
    seconds, start = time.process_time() - began, position.steps[0].before
    for each in dealt.boards:
        assert (
            bid_board(start, each.board.deal)[0].auction.first(len(position.auction))
            == position.auction
        )
    return seconds, str(position.auction), dealt.odds


def any_four_calls(system, rng):
    """Each defined call is as likely as any other, so most of these auctions are freaks."""
    position = Position.start(system)
    for _ in range(4):
        calls = [*dict.fromkeys(option.call for option in position.options if option.playable)]
        position = position.after(rng.choice(calls) if calls and rng.random() < 0.8 else PASS)
    return position


@pytest.mark.parametrize("name", shipped_names())
def test_any_four_call_auction_within_a_second(benchmark, tmp_path, environment, name):
    rng = random.Random(1)
    positions = [any_four_calls(load_system(name), rng) for _ in range(100)]
    results = benchmark.pedantic(lambda: [*filter(None, map(seconds_to_deal, positions))])
    results.sort(key=lambda result: result[0])
    slow = [(auction, f"{seconds:.1f} s") for seconds, auction, _ in results if seconds >= 1]
    given_up = [auction for _, auction, odds in results if odds is None]
    print(f"\n{name}: over a second {slow}; neither dealt nor proved impossible {given_up}")
    results = [result for result in results if result[2]]
    for label, (seconds, auction, odds) in (
        ("median", results[len(results) // 2]),
        ("slowest", results[-1]),
    ):
        command = deal_command("--system", name, "--auction", auction, "-n", 24)
        whole = measured(command, tmp_path / "boards.pbn", environment)
        print(
            f"\n{name}, {label} of {len(results)}: {auction} ({odds}) in {seconds:.2f} s"
            f" (target 1), or {whole:.2f} s with starting the program"
        )
    assert not slow
    assert not given_up


def test_a_long_relay_auction_within_three_seconds(benchmark):
    start = Position.start(load_system("moscito"))
    shapely = "hcp(north) > 17 and hcp(south) > 12 and shape(south, any 65xx + any 74xx + any 5440)"
    strong = deals(parse_script(shapely).order, 40, seed=1)
    ends = sorted((bid_board(start, deal)[0] for deal in strong), key=lambda end: -len(end.auction))
    results = benchmark.pedantic(lambda: [seconds_to_deal(end) for end in ends[:10]])
    seconds, auction, odds = max(results, key=lambda result: result[0])
    print(f"\nslowest of 10: {auction} ({odds}) in {seconds:.2f} s (target 3)")
    rarest = min(results, key=lambda result: result[2].probability)
    print(f"rarest: {rarest[2]}, in {rarest[0]:.2f} s")
    assert rarest[2].probability < 1e-9
    assert seconds < 3
