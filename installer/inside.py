"""The part of the trial that the installed pythonw.exe runs, with no console.

It writes a picture of each screen into the folder that it is given, and then ``verdict.txt``.
"""

import importlib
import pkgutil
import sys
import threading
import time
import traceback
from pathlib import Path

import trainer
from trainer.support.collector import collect_less_often

EACH_HAS_A_SUIT = "N:AKQJT98765432... .AKQJT98765432.. ..AKQJT98765432. ...AKQJT98765432"


def import_everything() -> None:
    """So that nothing which was left out of the installer is missed on a rare path."""
    for module in pkgutil.walk_packages(trainer.__path__, "trainer."):
        importlib.import_module(module.name)


def solve_in_the_worker() -> None:
    from trainer.bridge import Deal, Seat, Vulnerability
    from trainer.judgement.double_dummy import DoubleDummy

    with DoubleDummy() as worker:
        table = worker.trick_table(Deal.parse(EACH_HAS_A_SUIT))
        assert table.rows[0] == (0, 13, 0, 13, 0), table  # North makes 13 in the side's two suits
        assert worker.par(table, Seat(0), Vulnerability("none")).score == 1510
    assert "endplay" not in sys.modules


def save_over_an_open_file(folder: Path) -> None:
    from trainer.support.files import write_atomically

    write_atomically(path := folder / "held.txt", "old")
    threading.Timer(0.2, path.open("rb").close).start()
    write_atomically(path, "new")
    assert path.read_text("utf-8") == "new"


def visit_every_screen(folder: Path) -> None:
    from PySide6.QtWidgets import QApplication, QMessageBox

    from trainer.gui.messages import reporting_errors
    from trainer.gui.services import Services
    from trainer.gui.sidebar import SCREENS
    from trainer.gui.window import USUAL_SIZE, MainWindow

    application = QApplication([])
    (services := Services()).settings.set("system", "natural")  # the quickest to show
    window = MainWindow(services)
    assert not window.windowIcon().pixmap(32).isNull(), "SVG icons cannot be read"

    def photograph(name: str) -> None:
        application.processEvents()
        while not services.tasks.is_idle:
            time.sleep(0.1)
            application.processEvents()
        application.processEvents()
        assert window.grab().save(str(folder / f"{name}.png"))

    with reporting_errors(window):
        window.resize(USUAL_SIZE)
        window.show()
        for name in SCREENS:
            window.go_to(name)
            photograph(name)
        window.go_to("practise")
        board, before = window.practise.board, len(services.store.answers(services.student))
        board.make_call(board.turns.calls[-1])
        photograph("marked")
        assert len(services.store.answers(services.student)) > before, "no answer is stored"
        window.show_help()
        said = [box.text() + box.detailedText() for box in window.findChildren(QMessageBox)]
        assert not said, said
        assert window.close()


def main(folder: Path) -> None:
    try:
        assert sys.stdout is None, "there is a console"
        collect_less_often()
        import_everything()
        solve_in_the_worker()
        save_over_an_open_file(folder)
        visit_every_screen(folder)
        verdict = "passed"
    except Exception:
        verdict = traceback.format_exc()
    (folder / "verdict.txt").write_text(verdict, "utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
