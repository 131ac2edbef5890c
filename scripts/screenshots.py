"""Make the pictures under docs/images. Without a desktop: xvfb-run -a python scripts/screenshots.py

Each function in `SCENES` makes one. Name some on the command line to make only those.
"""

import os
import sys
import tempfile
import time
from pathlib import Path

from PIL import Image  # it comes with endplay
from PySide6.QtWidgets import QApplication

from trainer.bridge import Board, Deal
from trainer.drills.sets import Problem
from trainer.gui.practise.sittings import BoardInPlay
from trainer.gui.services import Services
from trainer.gui.window import MainWindow

IMAGES = Path(__file__).resolve().parent.parent / "docs" / "images"
DEAL = "N:AQ52.K8.AJ72.Q94 T87.J53.KT64.T53 KJ43.AQ74.Q5.872 96.T962.983.AKJ6"
BOARD = Board.numbered(5, Deal.parse(DEAL))


def settle(window: MainWindow) -> None:
    for _ in range(5):  # a layout takes a few turns of the loop to come to rest
        QApplication.processEvents()
        while not window.services.tasks.is_idle:
            time.sleep(0.01)
            QApplication.processEvents()


def bid(window: MainWindow, turns: int) -> None:
    """Sit down at the board, and make the system's call so many times."""
    system, view = window.services.system(), window.practise.board
    play = BoardInPlay(Problem(BOARD), system, system, "Board 5")
    view.show_board(play)
    for _ in range(turns):
        if not play.table.is_finished:
            view.make_call(play.exercise.expected(play.table.position))
            settle(window)


def practise(window: MainWindow) -> None:
    bid(window, 1)


def review(window: MainWindow) -> None:
    window.services.settings.set("theme", "dark")
    bid(window, 10)


SCENES = (practise, review)


def main(names: list[str]) -> None:
    application = QApplication([])
    IMAGES.mkdir(exist_ok=True)
    for scene in SCENES:
        if names and scene.__name__ not in names:
            continue
        with tempfile.TemporaryDirectory() as home:
            os.environ["BIDTRAINER_HOME"] = home
            services = Services()
            services.settings.set("theme", "light")
            window = MainWindow(services)
            window.resize(1280, 760)
            window.show()
            settle(window)
            scene(window)
            settle(window)
            save(window, IMAGES / f"{scene.__name__}.png")
            window.close()
    application.quit()


def save(window: MainWindow, path: Path) -> None:
    """In 256 colours, which makes the file a third of the size."""
    window.grab().save(str(path))
    with Image.open(path) as full:
        small = full.convert("RGB").quantize(256, Image.Quantize.MAXCOVERAGE, kmeans=1)
    small.save(path, optimize=True)


if __name__ == "__main__":
    main(sys.argv[1:])
