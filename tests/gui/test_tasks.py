import gc
import threading

from trainer.gui.tasks import TaskBar
from trainer.support.errors import InputError


def endless(progress):
    while True:
        progress(1, 4)
        threading.Event().wait(0.005)


def refuse(_progress):
    raise InputError("No such deal.")


def test_work_runs_elsewhere_and_its_result_comes_back_here(services, settle):
    seen = []
    services.tasks.run(
        lambda _: threading.current_thread(),
        lambda worker: seen.extend([worker, threading.current_thread()]),
    )
    settle()
    assert seen[0] is not threading.main_thread()
    assert seen[1] is threading.main_thread()


def test_work_that_gives_way_stands_still_until_the_urgent_work_is_done(services, settle):
    order, may_end = [], threading.Event()
    services.tasks.run(lambda _: may_end.wait(), lambda _: order.append("urgent"), is_urgent=True)
    patient = services.tasks.run(lambda _: order.append("patient"), id, gives_way=True)
    assert not patient.ended.wait(0.1)
    may_end.set()
    settle()
    assert sorted(order) == ["patient", "urgent"]


def test_the_bar_shows_progress_and_cancel_stops_the_work(qtbot, services, settle):
    bar, seen = TaskBar(services.tasks), []
    qtbot.addWidget(bar)
    services.tasks.run(endless, seen.append, "Dealing…", stopped=lambda: seen.append("stopped"))
    qtbot.waitUntil(lambda: bar.isVisible() and bar.bar.value() == 250)
    assert bar.title.plain == "Dealing…"
    bar.cancel_button.click()
    settle()
    assert seen == ["stopped"]
    assert not bar.isVisible()


def test_only_the_newest_task_in_a_lane_answers(services, settle):
    seen = []
    for work in (endless, lambda _: "older", lambda _: "newest"):
        services.tasks.run(work, seen.append, lane="panel")
    settle()
    assert seen == ["newest"]


def test_bad_input_is_a_warning_unless_the_caller_claims_it(services, settle):
    warnings, claimed = [], []
    services.warned.connect(warnings.append)
    services.tasks.run(refuse, print)
    services.tasks.run(refuse, print, failed=claimed.append)
    settle()
    assert warnings == [str(error) for error in claimed] == ["No such deal."]


def test_a_fault_of_ours_reaches_the_interface_thread(qtbot, services, settle):
    with qtbot.captureExceptions() as faults:
        services.tasks.run(lambda _: 1 / 0, print)
        settle()
    assert [kind for kind, *_ in faults] == [ZeroDivisionError]


def test_garbage_is_collected_here_and_never_in_a_task(qtbot, services, settle):
    collectors = []

    class Circle:
        def __del__(self):
            collectors.append(threading.current_thread())

    def litter(_progress):
        circle = Circle()
        circle.itself = circle
        del circle
        return [[] for _ in range(3 * gc.get_threshold()[0])]

    kept = []
    services.tasks.run(litter, kept.append)
    settle()
    qtbot.waitUntil(lambda: bool(collectors))
    assert collectors == [threading.main_thread()]
