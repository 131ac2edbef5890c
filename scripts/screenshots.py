"""Make the pictures under docs/images. Without a desktop: xvfb-run -a python scripts/screenshots.py

Each function in `SCENES` makes one. Name some on the command line to make only those.
"""

import os
import sys
import tempfile
import time
from pathlib import Path

from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication

from trainer.bridge import Board, Call, Deal
from trainer.drills.sets import Problem
from trainer.gui.practise.sittings import BoardInPlay
from trainer.gui.services import Services
from trainer.gui.window import MainWindow

IMAGES = Path(__file__).resolve().parent.parent / "docs" / "images"
TRANSFER = Board.numbered(
    5, Deal.parse("N:AQ5.K83.AJ72.Q94 T872.J5.KT6.AT53 K4.AQT74.Q53.872 J963.962.984.KJ6")
)


def settle(window: MainWindow) -> None:
    for _ in range(5):  # a layout takes a few turns of the loop to come to rest
        QApplication.processEvents()
        while not window.services.tasks.is_idle:
            time.sleep(0.01)
            QApplication.processEvents()


def bid(window: MainWindow, calls: str) -> None:
    system = window.services.system()
    window.go_to("practise")
    window.practise.board.show_board(BoardInPlay(Problem(TRANSFER), system, system, "Board 5"))
    for call in calls.split():
        window.practise.board.make_call(Call.parse(call))
        if window.practise.board.commands.play_on.isEnabled():
            window.practise.board.commands.play_on.trigger()
        settle(window)


def practise(window: MainWindow) -> None:
    bid(window, "2D")


def review(window: MainWindow) -> None:
    window.services.settings.set("theme", "dark")
    bid(window, "2D P")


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
            save(window.grab().toImage(), IMAGES / f"{scene.__name__}.png")
            window.close()
    application.quit()


def save(picture: QImage, path: Path) -> None:
    """With 256 colours, which makes the file a third of the size."""
    from PIL import Image  # it comes with endplay

    picture.save(str(path))
    with Image.open(path) as full:
        small = full.convert("RGB").quantize(
            256, Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE
        )
    small.save(path, optimize=True)


if __name__ == "__main__":
    main(sys.argv[1:])
