"""The real program, with a player at its keyboard who notes down all that the window shows."""

import json
import os
import random
import sys
import time
from pathlib import Path

from PySide6.QtCore import Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.partners.homes import book_call
from trainer.bridge import PASS
from trainer.gui import application, dialogs
from trainer.gui.partners.playing import MatchPage
from trainer.gui.partners.starting import SitDownDialog
from trainer.gui.window import MainWindow


class Player:
    def __init__(self, root, name, by_mail):
        self.name, self.by_mail, self.root = name, by_mail, root
        self.folder, self.rng = root / f"{name}-folder", random.Random()
        self.log = os.open(root / f"{name}.log", os.O_WRONLY | os.O_APPEND | os.O_CREAT)
        self.opened, self.has_begun = set(), False

    def note(self, event, **facts):
        os.write(
            self.log, (json.dumps({"event": event, "at": time.time(), **facts}) + "\n").encode()
        )

    def watch(self):
        show = MatchPage._show

        def noted(page):
            show(page)
            sheet = page.link.standing.sheet
            reviewed = len(page.link.reviews)
            self.note("shown", auctions=list(map(str, sheet.auctions)), reviewed=reviewed)

        MatchPage._show = noted
        dialogs.file_to_save = lambda *_: self.root / f"{self.name}-out" / f"{time.time()}.match"

    def act(self):
        window = next(it for it in QApplication.topLevelWidgets() if isinstance(it, MainWindow))
        if dialog := window.findChild(SitDownDialog):
            dialog.name.setText(self.name)
            dialog.go_button.click()
            return
        screen = window.screens.get("partners") or window.go_to("partners")
        if not self.has_begun:
            self.begin(window, screen)
        elif screen.page.isVisible() and not screen.page.link._errands:
            self.play(window, screen.page)

    def begin(self, window, screen):
        if not window.services.tasks.is_idle:
            return
        self.has_begun = True
        if screen.lobby.table.rows():
            screen.lobby._choose()
        elif self.name == "Ann":
            screen.start()
            form = screen.starting
            form.name.setText(self.name)
            form.by_mail.set_value(self.by_mail)
            form.folder.setText(str(self.folder))
            form.start_button.click()
        elif whole := [it for it in self.folder.iterdir() if it.read_bytes().endswith(b"}\n")]:
            window.open_file(whole[0])
        else:
            self.has_begun = False

    def play(self, window, page):
        standing = page.link.standing
        if page.number in standing.sheet.turns:
            call = book_call(standing.sheet, page.number)
            if self.rng.random() < 0.08:
                call = self.rng.choice([PASS, *page.bidding.seen.legal_calls[:3]])
            self.note("typing")
            QTest.keyClicks(page, call.text.lower())
            if not page.link._errands:  # a double waits to see if it is to be a redouble
                QTest.keyClick(page, Qt.Key.Key_Return)
        elif standing.sheet.turns:
            QTest.keyClick(page, Qt.Key.Key_Return)
        elif standing.has_news_to_mail:
            page.send.trigger()
        elif self.by_mail and (letters := set(self.folder.iterdir()) - self.opened):
            self.opened.add(letter := letters.pop())
            window.open_file(letter)


if __name__ == "__main__":
    player = Player(Path(sys.argv[1]), sys.argv[2], sys.argv[3] == "mail")
    qt = QApplication([])
    player.watch()
    timer = QTimer(interval=300)
    timer.timeout.connect(player.act)
    timer.start()
    player.note("started")
    sys.exit(application.run())
