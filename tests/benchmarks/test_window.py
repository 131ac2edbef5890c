"""The window's speed and memory. Times are on the clock, as the student feels them."""

import compileall
import json
import statistics
import subprocess
import sys
import time
from pathlib import Path

import pytest

import trainer
from trainer.language import shipped_names

FIRST_HAND = """
import os, time
from trainer.cli import main, window
def painted(self, event):
    paint(self, event)
    if self.hand:
        stop()
def stop(*_):
    print(time.time(), time.process_time(), flush=True)
    os._exit(0)
def watch_the_hand(name):  # at the point where the program itself goes on to load Qt
    global paint
    load(name)
    from trainer.gui.widgets.cards import HandFan
    paint, HandFan.paintEvent = HandFan.paintEvent, painted
    from trainer.gui.today.fortnight import Fortnight
    Fortnight.paintEvent = stop
load, window.import_module = window.import_module, watch_the_hand
main()
"""


def tell(capsys, text):
    with capsys.disabled():
        print(f"\n{text}")


@pytest.fixture
def student(benchmark, pytestconfig):
    def measure(job, system):
        command = [sys.executable, "-m", "tests.benchmarks.student", job, system]
        return json.loads(subprocess.check_output(command, cwd=pytestconfig.rootpath))

    return lambda *arguments: benchmark.pedantic(measure, arguments)


@pytest.mark.parametrize("welcome", ["system", "done"], ids=["first start", "today"])
@pytest.mark.parametrize("system", shipped_names())
def test_the_first_hand(benchmark, capsys, user_folder, system, welcome):
    compileall.compile_dir(Path(trainer.__file__).parent, quiet=1)  # as installing does
    runs = []
    user_folder.mkdir(exist_ok=True)
    settings = {"system": system, "welcome": welcome, "start on today": True}
    (user_folder / "settings.json").write_text(json.dumps(settings))

    def start():
        started = time.time()
        answer = subprocess.run([sys.executable, "-c", FIRST_HAND], capture_output=True, check=True)
        painted, cpu = map(float, answer.stdout.split())
        runs.append((painted - started, cpu))

    benchmark.pedantic(start, rounds=5)
    clock, cpu = map(statistics.median, zip(*runs, strict=True))
    tell(capsys, f"{system}: on the screen in {clock:.2f} s, {cpu:.2f} s of CPU (target 1.5 s)")
    assert clock <= 1.5


@pytest.mark.parametrize("system", shipped_names())
def test_a_click(student, capsys, system):
    found = student("clicks", system)
    graded, followed = found["graded"], found["followed"]
    tell(
        capsys,
        f"{system}, 95th percentile of {found['clicks']} clicks: graded, saved and painted in "
        f"{graded[0]:.0f} ms, {graded[1]:.0f} of CPU (target 100); panel in {followed[0]:.0f} ms, "
        f"{followed[1]:.0f} of CPU (target 400); the window's "
        f"longest pause meanwhile was {found['pause']:.0f} ms",
    )
    assert graded[0] <= 100
    assert followed[0] <= 400


@pytest.mark.parametrize("system", shipped_names())
def test_a_mark_that_needs_a_simulation(student, capsys, system):
    found = student("judgements", system)
    clock, cpu = found["weighed"]
    tell(
        capsys,
        f"{system}, 95th percentile of {found['simulated']} simulated marks: {clock:.0f} ms, "
        f"{cpu:.0f} of CPU (target 1000); the window's longest pause was {found['pause']:.0f} ms",
    )
    assert found["simulated"] >= 40
    assert clock <= 1000
    assert found["pause"] <= 250


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
@pytest.mark.parametrize("system", shipped_names())
def test_memory_over_a_thousand_boards(student, capsys, system):
    sizes = student("memory", system)
    held, tidied = (", ".join(f"{size:.0f}" for size in each) for each in sizes.values())
    tell(capsys, f"{system}, every 250 boards: {held} MB (target 300); tidied {tidied} (flat)")
    assert max(sizes["held"]) < 300
    # Between two tidyings the size swings by 10 MB, which would hide a trend or look like one.
    assert sizes["tidied"][-1] <= sizes["tidied"][1] * 1.05
