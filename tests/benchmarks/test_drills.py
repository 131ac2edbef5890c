"""Importing large files, and opening Progress on a long history. Times are CPU times."""

import json
import random
import subprocess
import sys
import time
from dataclasses import replace
from datetime import timedelta

import pytest

from trainer.bridge import Auction, Deal, Seat, Vulnerability
from trainer.coach.marks import Mark
from trainer.drills.answers import Answer, now
from trainer.drills.store import Store
from trainer.formats.lin import write_lin
from trainer.formats.pbn import write_pbn
from trainer.formats.records import Record
from trainer.language import DEFAULT_SYSTEM, load_system

AUCTIONS = ("1N P 2C P 2H P 4H P P P", "P 1S X 2S P P 3D P P P", "1C 1H 1S 2H 2S P 3N P P P")

TIMED = """
import atexit, sys, time
atexit.register(lambda: print(time.process_time(), file=sys.stderr))
from trainer.cli import main
main()
"""

# In a new process, so that the screen's imports are counted as a student would wait for them.
OPEN_PROGRESS = """
import sys, time
from pathlib import Path
from PySide6.QtWidgets import QApplication
from trainer.gui.services import Services
from trainer.gui.window import MainWindow
application = QApplication([])
services = Services(Path(sys.argv[1]))
window = MainWindow(services)
window.show()
def settle():
    while not services.tasks.is_idle:
        application.processEvents()
        time.sleep(0.005)
    application.processEvents()
def visit():
    settle()
    began, own = time.process_time(), time.thread_time()
    screen = window.go_to("progress")
    window.repaint()
    print(time.thread_time() - own)
    settle()
    print(time.process_time() - began)
    assert screen.answered.value.plain == "100,000" and screen.tree.rows()
    window.go_to("practise")
visit()
visit()
window.close()
"""


def tell(capsys, text):
    with capsys.disabled():
        print(f"\n{text}")


def records(count):
    rng = random.Random(count)
    for number in range(1, count + 1):
        auction = Auction.parse(rng.choice(AUCTIONS), Seat.dealer_of_board(number))
        notes = {2: "4+ ♠, forcing"}
        yield Record(Deal.shuffled(rng).hands, auction, Vulnerability.of_board(number), notes)


@pytest.mark.parametrize(
    ("count", "write", "target"),
    [(10_000, write_pbn, 5), (10_000, write_lin, 5), (100_000, write_pbn, 50)],
)
def test_import(benchmark, capsys, tmp_path, count, write, target):
    (tmp_path / "boards").write_text(write(records(count)), "utf-8")
    command = [sys.executable, "-c", TIMED, "drills", "import", tmp_path / "boards", "--json"]
    done = benchmark.pedantic(subprocess.run, (command,), {"capture_output": True, "check": True})
    assert json.loads(done.stdout)["auctions"] == count
    seconds = float(done.stderr)
    tell(
        capsys, f"{count:,} boards from {write.__name__[-3:]}: {seconds:.1f} s (target {target} s)"
    )
    assert seconds <= target


def test_progress_with_a_long_history(benchmark, capsys, tmp_path):
    rng, today, definitions = random.Random(1), now(), load_system(DEFAULT_SYSTEM).definitions
    answers = [
        Answer(
            student="Student",
            system=DEFAULT_SYSTEM,
            definition=definition.id,
            definition_name=definition.name,
            given="2H",
            expected="2H",
            mark=Mark.RIGHT if rng.random() < 0.8 else Mark.WRONG,
            at=today - timedelta(minutes=10 * (100_000 - place)),
        )
        for place, definition in enumerate(rng.choices(definitions, k=100_000))
    ]
    with Store(tmp_path / "long.db") as store:
        store.record_all(answers)
    with Store(tmp_path / "long.db") as store:
        times = []
        for answer in answers[:2]:
            began = time.process_time()
            store.record(replace(answer, student="Another"))
            times.append(1000 * (time.process_time() - began))
    command = [sys.executable, "-c", OPEN_PROGRESS, tmp_path / "long.db"]
    done = benchmark.pedantic(subprocess.run, (command,), {"capture_output": True, "check": True})
    first, first_whole, again, again_whole = map(float, done.stdout.split())
    tell(
        capsys,
        f"Progress with 100,000 answers (target 0.3 s): first visit {first:.2f} s to be on screen "
        f"and {first_whole:.2f} s with the tree; later {again:.2f} s and {again_whole:.2f} s\n"
        f"Recording an answer: the first {times[0]:.0f} ms, then {times[1]:.0f} ms",
    )
    assert first <= 0.3
