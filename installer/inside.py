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
    from PySide6.QtGui import QFont, QFontDatabase
    from PySide6.QtWidgets import QApplication, QMessageBox

    from trainer.gui.messages import reporting_errors
    from trainer.gui.services import Services
    from trainer.gui.sidebar import SCREENS
    from trainer.gui.window import USUAL_SIZE, MainWindow

    application = QApplication([])
    usual = QFontDatabase.systemFont(QFontDatabase.SystemFont.GeneralFont).family()
    QFont.insertSubstitution(usual, "DejaVu Sans")
    window = MainWindow(Services())
    assert not window.windowIcon().pixmap(32).isNull(), "SVG icons cannot be read"

    def photograph(name: str) -> None:
        application.processEvents()
        while not window.services.tasks.is_idle:
            time.sleep(0.02)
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
        board, store, student = (
            window.practise.board,
            window.services.store,
            window.services.student,
        )
        before = len(store.answers(student))
        board.make_call(board.turns.calls[-1])
        photograph("marked")
        assert len(store.answers(student)) == before + 1, "the call is not stored"
        window.show_help()
        said = [box.text() + box.detailedText() for box in window.findChildren(QMessageBox)]
        assert not said, said
        assert window.close()


def main(folder: Path) -> None:
    try:
        assert sys.stdout is None, "there is a console"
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
