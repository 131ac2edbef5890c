"""Opening a term's record, and taking in a folder of results. Times are CPU times."""

import random
import subprocess
import sys
from dataclasses import replace
from datetime import timedelta

from tests.benchmarks.test_drills import tell
from trainer.bridge import Deal, Seat
from trainer.coach.marks import Mark
from trainer.drills.answers import Answer, now
from trainer.drills.classes.folder import hand_in
from trainer.drills.results import Results
from trainer.drills.sets import new_id
from trainer.drills.store import Store

QUESTIONS_A_SET = 24
"""Twelve boards, with two calls on each."""

# In a new process, from choosing the Classes tab until every row is on the screen. The answers name
# no system, so the costing that would follow in the background is not counted.
OPEN_CLASS = """
import sys, time
from pathlib import Path
from PySide6.QtWidgets import QApplication
from trainer.gui.services import Services
from trainer.gui.window import MainWindow
from trainer.support.collector import collect_less_often
collect_less_often()
application = QApplication([])
services = Services(Path(sys.argv[1]))
window = MainWindow(services)
window.show()
def settle(is_done):
    longest = 0
    while not is_done():
        time.sleep(0.005)
        own = time.thread_time()
        application.processEvents()
        longest = max(longest, time.thread_time() - own)
    return longest
drills = window.go_to("drills")
settle(lambda: services.tasks.is_idle)
application.processEvents()
room, began = drills.classroom, time.process_time()
drills.tabs.setCurrentWidget(room.parentWidget())
longest = settle(lambda: room.term and room.term.tally.asked == int(sys.argv[2]))
window.repaint()
print(time.process_time() - began, longest)
window.close()
"""


def terms_results(students, sets):
    rng, today = random.Random(1), now()
    for week in range(sets):
        asked = [
            Answer(
                student="",
                system="",
                definition=f"definition {(week * 5 + place) % 90}",
                definition_name=f"Agreement {(week * 5 + place) % 90}",
                given="2H",
                expected="2H",
                mark=Mark.RIGHT,
                hand=str(Deal.shuffled(rng)[Seat.SOUTH]),
                auction="1N P 2C P",
                problem_id=f"{week} {place // 2}",
                at=today - timedelta(days=sets - week),
            )
            for place in range(QUESTIONS_A_SET)
        ]
        for number in range(students):
            answers = (
                replace(each, id=new_id())
                if rng.random() < 0.75
                else replace(each, id=new_id(), mark=Mark.WRONG, given=rng.choice(("2D", "2S")))
                for each in asked
            )
            yield Results(f"Student {number}", f"set {week}", f"Week {week}", tuple(answers))


def opened(benchmark, database, files):
    command = [sys.executable, "-c", OPEN_CLASS, database, str(files * QUESTIONS_A_SET)]
    options = {"capture_output": True, "check": True, "timeout": 300}
    return map(float, benchmark.pedantic(subprocess.run, (command,), options).stdout.split())


def test_forty_students_with_thirty_sets_each(benchmark, capsys, tmp_path):
    with Store(tmp_path / "term.db") as store:
        store.take_results(store.save_class("Tuesday", None), terms_results(40, 30))
    seconds, _ = opened(benchmark, tmp_path / "term.db", 40 * 30)
    tell(capsys, f"A term of 40 students and 30 sets opens in {seconds:.2f} s (target 0.5 s)")
    assert seconds <= 0.5


def test_three_hundred_results_files(benchmark, capsys, tmp_path):
    (folder := tmp_path / "shared").mkdir()
    for results in terms_results(30, 10):
        hand_in(results, folder)
    with Store(tmp_path / "term.db") as store:
        store.save_class("Tuesday", folder)
    seconds, longest = opened(benchmark, tmp_path / "term.db", 300)
    tell(
        capsys,
        f"300 results files are on the screen in {seconds:.2f} s (target 3 s); "
        f"the window's longest pause is {1000 * longest:.0f} ms",
    )
    assert seconds <= 3
    assert longest <= 0.1
