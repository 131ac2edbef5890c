"""A student who bids boards in a window. Run as a program, so that each measurement starts fresh.

``python -m tests.benchmarks.student clicks|judgements|memory SYSTEM`` prints its figures as JSON.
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

from trainer.bridge import PASS
from trainer.gui.practise.result import ResultPanel
from trainer.gui.services import Services
from trainer.gui.window import MainWindow
from trainer.support.collector import collect_less_often
from trainer.support.heap import give_back_free_memory, share_one_heap


def clocks():
    return np.array([time.perf_counter(), time.process_time()])


def percentile_95(spans):
    """In milliseconds: on the clock, and of CPU, which is the guide on a busy machine."""
    return np.percentile(spans or [[0, 0]], 95, axis=0) * 1000


def resident_megabytes():
    pages = int(Path("/proc/self/statm").read_text("ascii").split()[1])
    return pages * os.sysconf("SC_PAGE_SIZE") / 1e6


class Bidder:
    """Bids random boards by mouse: right four times in five, and otherwise playing on."""

    ponders = False

    def __init__(self, system):
        self.services = Services()
        self.services.settings.set("system", system)
        self.window = MainWindow(self.services)
        self.window.resize(1280, 720)
        self.window.show()
        self.screen, self.rng = self.window.practise, random.Random(1)
        self.graded, self.weighed, self.followed, self.stalls = [], [], [], []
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

    def pick(self, exercise, position):
        if self.rng.random() < 0.2:
            return self.rng.choice(position.auction.legal_calls[:5])
        return exercise.expected(position)

    def a_matter_of_judgement(self, exercise, position):
        near = [PASS, *position.auction.legal_calls[:7]]
        slow = [call for call in near if exercise.is_slow_to_grade(position, call)]
        is_early = len(position.auction) < 12
        return self.rng.choice(slow) if slow and is_early else exercise.expected(position)

    def bid_board(self):
        view = self.screen.board
        self.screen.next_board()
        self.wait()
        while not (table := view.play.table).is_finished:
            if self.ponders:
                self.wait(lambda: not view.commentary.pondering_timer.isActive())
                self.wait()
            call = self.pick(view.play.exercise, table.position)
            old, started = view.commentary.shown.report, clocks()
            QTest.mouseClick(view.felt.bidding.box.buttons[call], Qt.LeftButton)
            QApplication.processEvents()  # which paints the grade
            if view.view.weighing:
                self.wait(lambda: not view.view.weighing)
                self.weighed.append(clocks() - started)
                started = clocks()
            else:
                self.graded.append(clocks() - started)
            view.commands.play_on.trigger()
            self.wait(lambda old=old: view.view.is_open or view.commentary.shown.report is not old)
            self.followed.append(clocks() - started)
            self.wait()  # the student thinks, and the window looks ahead


def clicks(bidder):
    bidder.stalls.clear()
    for _ in range(50):
        bidder.bid_board()
    return {
        "clicks": len(bidder.graded),
        "graded": list(percentile_95(bidder.graded)),
        "simulated": len(bidder.weighed),
        "weighed": list(percentile_95(bidder.weighed)),
        "followed": list(percentile_95(bidder.followed)),
        "pause": max(bidder.stalls) * 1000,
    }


def judgements(bidder):
    """Nearly every call is one that only a simulation can mark, and is made after some thought."""
    bidder.ponders = True
    bidder.pick = bidder.a_matter_of_judgement
    return clicks(bidder)


def memory(bidder):
    """Megabytes after every 250 boards: as they stand, and just after the window's tidying."""
    sizes = {"held": [], "tidied": []}
    most = 0
    for board in range(1, 1001):
        bidder.bid_board()
        bidder.stalls.clear()
        most = max(most, resident_megabytes())
        if board % 250 == 0:
            gc.collect()
            sizes["held"].append(resident_megabytes())
            give_back_free_memory()
            sizes["tidied"].append(resident_megabytes())
        if board % 50 == 0:
            now = f"{resident_megabytes():.0f} MB, at most {most:.0f} after any board"
            print(f"{board} boards, {time.process_time():.0f} s: {now}", sizes, file=sys.stderr)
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
    print(json.dumps({"clicks": clicks, "judgements": judgements, "memory": memory}[job](student)))
    student.services.close()
