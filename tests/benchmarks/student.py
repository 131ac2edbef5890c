"""A student who bids boards in a window. Run as a program, so that each measurement starts fresh.

``python -m tests.benchmarks.student clicks|memory SYSTEM`` prints its figures as JSON.
"""

import gc
import json
import os
import random
import sys
import time
from pathlib import Path

import numpy as np
from PySide6.QtCore import QEvent, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from trainer.gui.practise.result import ResultPanel
from trainer.gui.services import Services
from trainer.gui.window import MainWindow
from trainer.support.collector import collect_less_often
from trainer.support.heap import give_back_free_memory, share_one_heap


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

    def __init__(self, system):
        self.services = Services()
        self.services.settings.set("system", system)
        self.window = MainWindow(self.services)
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
            QTest.mouseClick(view.felt.bidding.box.buttons[call], Qt.LeftButton)
            QApplication.processEvents()  # which paints the grade
            self.graded.append(clocks() - started)
            view.commands.play_on.trigger()
            self.wait(lambda old=old: view.view.is_open or view.inspector.shown.report is not old)
            self.followed.append(clocks() - started)
            self.wait()  # the student thinks, and the window looks ahead


def clicks(bidder):
    bidder.stalls.clear()
    for _ in range(50):
        bidder.bid_board()
    return {
        "clicks": len(bidder.graded),
        "graded": list(percentile_95(bidder.graded)),
        "followed": list(percentile_95(bidder.followed)),
        "pause": max(bidder.stalls) * 1000,
    }


def memory(bidder):
    """Megabytes after every 250 boards: as they stand, and just after the window's tidying."""
    sizes = {"held": [], "tidied": []}
    for _ in range(4):
        for _ in range(250):
            bidder.bid_board()
            bidder.stalls.clear()
        sizes["held"].append(resident_megabytes())
        give_back_free_memory()
        sizes["tidied"].append(resident_megabytes())
    return sizes


if __name__ == "__main__":
    job, system = sys.argv[1:]
    if job == "memory":  # the solver's memory is in another process, and it would take minutes
        ResultPanel.show_result = lambda *_: None
    collect_less_often()
    share_one_heap()
    application = QApplication([])
    student = Bidder(system)
    gc.freeze()  # as the program does
    print(json.dumps({"clicks": clicks, "memory": memory}[job](student)))
    student.services.close()
