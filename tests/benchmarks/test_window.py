"""The window's speed and memory. Times are on the clock, as the student feels them."""

import gc
import json
import os
import random
import statistics
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtWidgets import QApplication

from trainer.gui.practise.result import ResultPanel
from trainer.gui.services import Services
from trainer.gui.window import MainWindow
from trainer.language import shipped_names

FIRST_HAND = """
import os, time
from trainer.cli import main
from trainer.gui.widgets.cards import HandFan
paint = HandFan.paintEvent
def painted(self, event):
    paint(self, event)
    if self.hand:
        print(time.time(), time.process_time(), flush=True)
        os._exit(0)
HandFan.paintEvent = painted
main()
"""


def tell(capsys, text):
    with capsys.disabled():
        print(f"\n{text}")


def clocks():
    return np.array([time.perf_counter(), time.process_time()])


def percentile_95(spans):
    """In milliseconds: on the clock, and of CPU, which is the guide on a busy machine."""
    return np.percentile(spans, 95, axis=0) * 1000


def resident_megabytes():
    gc.collect()
    pages = int(Path("/proc/self/statm").read_text("ascii").split()[1])
    return pages * os.sysconf("SC_PAGE_SIZE") / 1e6


class Bidder:
    """Bids random boards by mouse: right four times in five, and otherwise playing on."""

    def __init__(self, qtbot, tmp_path, system):
        self.qtbot, self.services = qtbot, Services(tmp_path / "trainer.db")
        self.services.settings.set("system", system)
        self.window = MainWindow(self.services)
        qtbot.addWidget(self.window)
        self.window.resize(1280, 720)
        self.window.show()
        self.screen, self.rng = self.window.practise, random.Random(1)
        self.graded, self.followed, self.stalls = [], [], []
        self.wait()
        self.screen.rng.seed(1)

    def wait(self, is_done=None):
        """Run the window until the test holds; by default, until only the solver may be busy."""
        tasks = self.services.tasks
        is_done = is_done or (lambda: all(task.lane == "double dummy" for task in tasks.running))
        while True:
            was_done, started = is_done(), time.perf_counter()
            QApplication.processEvents()
            self.stalls.append(time.perf_counter() - started)
            if was_done:
                break
            time.sleep(0.002)
        QApplication.sendPostedEvents(None, QEvent.DeferredDelete)

    def bid_board(self):
        view = self.screen.board
        self.screen.next_board()
        self.wait()
        while not (table := view.play.table).is_finished:
            call = view.play.exercise.expected(table.position)
            if self.rng.random() < 0.2:
                call = self.rng.choice(table.position.auction.legal_calls[:5])
            old, started = view.inspector.shown.report, clocks()
            self.qtbot.mouseClick(view.felt.bidding.box.buttons[call], Qt.LeftButton)
            QApplication.processEvents()  # which paints the grade
            self.graded.append(clocks() - started)
            view.commands.play_on.trigger()
            self.wait(lambda old=old: view.view.is_open or view.inspector.shown.report is not old)
            self.followed.append(clocks() - started)
            self.wait()  # the student thinks, and the window looks ahead


@pytest.mark.parametrize("system", shipped_names())
def test_the_first_hand(benchmark, capsys, user_folder, system):
    runs = []
    user_folder.mkdir(exist_ok=True)
    (user_folder / "settings.json").write_text(json.dumps({"system": system}))

    def start():
        started = time.time()
        answer = subprocess.run([sys.executable, "-c", FIRST_HAND], capture_output=True, check=True)
        painted, cpu = map(float, answer.stdout.split())
        runs.append((painted - started, cpu))

    benchmark.pedantic(start, rounds=5)
    clock, cpu = map(statistics.median, zip(*runs, strict=True))
    tell(capsys, f"{system}: first hand in {clock:.2f} s, {cpu:.2f} s of CPU (target 1.5 s)")
    assert clock <= 1.5


@pytest.mark.parametrize("system", shipped_names())
def test_a_click(benchmark, qtbot, tmp_path, capsys, system):
    bidder = Bidder(qtbot, tmp_path, system)
    bidder.stalls.clear()
    benchmark.pedantic(bidder.bid_board, rounds=50)
    bidder.services.close()
    graded, followed = percentile_95(bidder.graded), percentile_95(bidder.followed)
    tell(
        capsys,
        f"{system}, 95th percentile of {len(bidder.graded)} clicks: graded, saved and painted in "
        f"{graded[0]:.0f} ms, {graded[1]:.0f} of CPU (target 100); panel in {followed[0]:.0f} ms, "
        f"{followed[1]:.0f} of CPU (target 400); the window's "
        f"longest pause meanwhile was {max(bidder.stalls) * 1000:.0f} ms",
    )
    assert graded[0] <= 100
    assert followed[0] <= 400


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_memory_over_a_thousand_boards(benchmark, qtbot, tmp_path, capsys, monkeypatch):
    monkeypatch.setattr(ResultPanel, "show_result", lambda *_: None)  # without the solver
    bidder, sizes = Bidder(qtbot, tmp_path, "natural"), []

    def bid():
        for _ in range(250):
            bidder.bid_board()
            bidder.stalls.clear()
        sizes.append(resident_megabytes())

    benchmark.pedantic(bid, rounds=4)
    figures = ", ".join(f"{size:.0f}" for size in sizes)
    tell(capsys, f"After 250, 500, 750 and 1,000 boards: {figures} MB (target: flat, under 300)")
    assert max(sizes) < 300
    assert sizes[-1] <= sizes[1] * 1.05
