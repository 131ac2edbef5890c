"""Check, diff, an edit and a match, each as a user meets it."""

import os
import resource
import subprocess
import sys
import time

import pytest

from trainer.bidding import Position
from trainer.language import load_system, shipped_names

SECONDS_TO_CHECK = 30
SECONDS_TO_RELOAD = 1
SPEED_UP = 1.6
MATCH_BOARDS = 1000


def cpu_seconds(*arguments):
    """Of a whole command, which may exit with 1 for having found something."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    done = subprocess.run([sys.executable, "-m", "trainer", *arguments], capture_output=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    assert done.returncode in (0, 1)
    assert not done.stderr
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def changed(system, folder, low=10):
    """A file that changes the range of the system's cheapest opening."""
    bids = (each for each in Position.start(load_system(system)).options if each.call.is_bid)
    opening = min(bids, key=lambda option: option.call.index).definition
    path = folder / "ours.bid"
    path.write_text(f'system "Ours" extends {system}\nchange {opening.id} hcp {low}-19\n', "utf-8")
    return path


def report(capsys, text):
    with capsys.disabled():
        print(f"\n{text}")


@pytest.mark.parametrize("system", shipped_names())
def test_check(benchmark, capsys, system):
    seconds = benchmark.pedantic(cpu_seconds, ("check", system), rounds=1)
    report(capsys, f"check {system}: {seconds:.1f} s of CPU (target {SECONDS_TO_CHECK})")
    assert seconds <= SECONDS_TO_CHECK


@pytest.mark.parametrize("system", shipped_names())
@pytest.mark.parametrize("against", ["a changed range", "another system"])
def test_diff(benchmark, capsys, tmp_path, system, against):
    names = shipped_names()
    other = changed(system, tmp_path) if "range" in against else names[names.index(system) - 1]
    seconds = benchmark.pedantic(cpu_seconds, ("diff", system, str(other)), rounds=1)
    report(capsys, f"diff {system}, {against}: {seconds:.1f} s of CPU (target {SECONDS_TO_CHECK})")
    assert seconds <= SECONDS_TO_CHECK


@pytest.mark.parametrize("system", shipped_names())
def test_an_edit_is_reloaded(benchmark, capsys, tmp_path, system):
    load_system(changed(system, tmp_path))

    def reload():
        path = changed(system, tmp_path, low=9)
        started = time.process_time()
        assert Position.start(load_system(path)).options
        return time.process_time() - started

    seconds = benchmark.pedantic(reload, rounds=1)
    report(capsys, f"an edit of {system}: {seconds:.2f} s of CPU (target {SECONDS_TO_RELOAD})")
    assert seconds <= SECONDS_TO_RELOAD


@pytest.mark.skipif((os.cpu_count() or 1) < 2, reason="needs two cores")
def test_a_match_uses_both_cores(benchmark, capsys):
    """By the clock, so it needs two idle cores."""

    def seconds(jobs):
        started = time.perf_counter()
        cpu_seconds("match", "two-over-one", "natural", f"-n{MATCH_BOARDS}", "--seed=1", jobs)
        return time.perf_counter() - started

    one, two = benchmark.pedantic(lambda: (seconds("--jobs=1"), seconds("--jobs=2")), rounds=1)
    report(
        capsys,
        f"a match of {MATCH_BOARDS} boards: {one:.1f} s on one core and {two:.1f} s on two, "
        f"{one / two:.2f} times as fast (target {SPEED_UP})",
    )
    assert one / two >= SPEED_UP
