"""The installer's life under Wine: installing, each kind of work, upgrading and uninstalling."""

import json
import shutil
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from installer.downloads import fetch
from installer.tools import PROGRAM_FOLDER, ROOT, SETUP_NAME, require, run
from installer.wine import PATIENCE_SECONDS, USER, Wine
from trainer import PRODUCT
from trainer.support.errors import InputError
from trainer.support.file_types import OUR_OWN, SHARED

_FONTS = [Path(f"/usr/share/fonts/truetype/dejavu/DejaVuSans{each}.ttf") for each in ("", "-Bold")]
_NEEDED = {
    "wine": "Debian's wine and wine64",
    "pdftotext": "Debian's poppler-utils",
    str(_FONTS[0]): "Debian's fonts-dejavu-core",
}
_CLASSES = r"HKCU\Software\Classes"
_LISTINGS = r"HKCU\Software\Microsoft\Windows\CurrentVersion\Uninstall"
_ANOTHERS = (".pbn", ".results")
"""Suffixes that another program is made to have first."""
_RELEASED = ROOT / "tests" / "released" / "version-1"
_STILL_OPEN = 2


def try_under_wine(folder: Path, say: Callable[[str], object]) -> None:
    """Raises `InputError` at the first step that fails."""
    require(_NEEDED)
    if not (setup := folder / SETUP_NAME).is_file():
        raise InputError(f"There is no {setup}: build it first.")
    runtime = fetch(folder / "cache").windows_python / "ucrtbase.dll"
    with Wine(folder / "wine", runtime, _FONTS) as wine:
        trial = Trial(wine, setup)
        for step in (
            trial.install,
            trial.bid,
            trial.print_a_card,
            trial.bid_apart,
            trial.work_without_a_console,
            trial.open_from_the_menu,
            trial.double_click,
            trial.upgrade,
            trial.uninstall,
        ):
            step()
            say(f"Passed: {step.__doc__}")
    say(f"The card, and a picture of each screen, are in {trial.papers}")


def _expect(is_so: object, claim: str) -> None:
    if not is_so:
        raise InputError(f"It is not so that {claim}.")


def _await(is_so: Callable[[], object], claim: str) -> None:
    deadline = time.monotonic() + PATIENCE_SECONDS / 4
    while not is_so() and time.monotonic() < deadline:
        time.sleep(0.5)
    _expect(is_so(), claim)


def _contents(folder: Path) -> dict[Path, bytes]:
    return {each: each.read_bytes() for each in folder.rglob("*") if each.is_file()}


class Trial:
    """Each step builds on those before it."""

    def __init__(self, wine: Wine, setup: Path) -> None:
        self.wine, self.setup = wine, setup
        self.installed = wine.home / "AppData/Local/Programs" / PRODUCT
        self.program = self.installed / PROGRAM_FOLDER
        self.data = wine.home / "AppData/Local/bidtrainer"
        self.entry = (
            wine.home / f"AppData/Roaming/Microsoft/Windows/Start Menu/Programs/{PRODUCT}.lnk"
        )
        self.papers = wine.home / "Leçons ♠"
        self.papers.mkdir()
        for suffix in _ANOTHERS:
            wine.run("reg", "add", rf"{_CLASSES}\{suffix}", "/d", "another.program")
        self.registry_before = wine.registry(_CLASSES, _LISTINGS)

    def _ask(self, *arguments: str | Path) -> Any:
        command = (self.program / "python.exe", "-m", "trainer", *arguments, "--json")
        return json.loads(self.wine.run(*command))

    def install(self) -> None:
        """It installs, with its notices and file types, and takes no other program's."""
        self.data.mkdir(parents=True)
        shutil.copy(_RELEASED / "trainer.db", self.data)
        self.wine.run(self.setup, "/S")
        notices = (self.installed / "Licences.txt").read_text("utf-8")
        _expect("GNU LESSER GENERAL PUBLIC LICENSE" in notices, "Qt's licence is installed")
        _expect(PRODUCT in self.wine.registry(_LISTINGS), "Windows lists the program")
        for suffix in (*OUR_OWN, *SHARED):
            own, _, offers = self.wine.registry(rf"{_CLASSES}\{suffix}").partition("OpenWith")
            is_ours = suffix in OUR_OWN and suffix not in _ANOTHERS
            _expect(("bidtrainer" in own) == is_ours, f"{suffix} goes to the right program")
            _expect("bidtrainer" in offers, f"the trainer is offered for {suffix}")

    def bid(self) -> None:
        """The commands bid, find the lessons, and open the first release's database."""
        command = (self.installed / "bidtrainer.cmd", "bid", "--hand", "AQ2.KJ3.A832.Q43")
        _expect(self.wine.run(*command).startswith("1N"), "a balanced 16 opens 1NT")
        lessons = self.wine.run(command[0], "lessons", "--system", "acol")
        _expect("Level 1" in lessons, "there are lessons")
        _expect(self._ask("drills", "list"), "the database has its sets")

    def print_a_card(self) -> None:
        """It prints a convention card as a PDF."""
        self._ask("notes", "acol", card := self.papers / "carte.pdf", "--card")
        text = run("pdftotext", card, "-")
        _expect("Stayman" in text and "♠" in text, "the card has its words and suit symbols")

    def bid_apart(self) -> None:
        """Two partners bid through a shared folder."""
        folder = self.papers / "Équipe"
        start = self._ask("partner", "start", folder, "--name", USER, "-n", "2")
        board = str(start["turns"][0]["board"])
        self._ask("partner", "call", folder, "--name", USER, "--board", board, "--call", "1N")
        theirs = self._ask("partner", "status", folder, "--name", "Łukasz")
        _expect(theirs["partner"] == USER, "partner's name arrives whole")
        _expect(any("1N" in each["auction"] for each in theirs["turns"]), "the call arrives")

    def work_without_a_console(self) -> None:
        """With no console it solves in the worker, shows every screen, and marks a call."""
        script = Path(__file__).with_name("inside.py")
        self.wine.run("start", "/wait", self.program / "pythonw.exe", script, self.papers)
        verdict = self.papers / "verdict.txt"
        said = verdict.read_text("utf-8") if verdict.exists() else "it crashed"
        _expect(said == "passed", f"{script.name} passed:\n{said}")

    def open_from_the_menu(self) -> None:
        """The Start-menu entry opens the window, and no upgrade runs while that is open."""
        (log := self.data / "bidtrainer.log").unlink()
        self.wine.double_click(self.entry)
        _await(log.exists, "the window starts its log")
        files = set(self.program.rglob("*"))
        self.wine.run(self.setup, "/S", statuses=(_STILL_OPEN,))
        _expect(set(self.program.rglob("*")) == files, "an open program is left whole")
        self.wine.restart()
        _expect(not log.read_bytes(), f"{log} is empty")

    def double_click(self) -> None:
        """A double click opens a drill file, and runs no code that lies beside it."""
        drill = Path(shutil.copy(_RELEASED / "lesson.drill", self.papers / "Leçon [1].drill"))
        for decoy in ("Leçon 1.drill", "trainer.py"):
            (self.papers / decoy).write_text("raise SystemExit")
        for key in (".drill", "bidtrainer.drill"):  # unlike Windows, Wine reads only the machine's
            self.wine.run("reg", "copy", rf"{_CLASSES}\{key}", rf"HKCR\{key}", "/s", "/f")
        self.wine.double_click(drill)
        settings, name = self.data / "settings.json", json.dumps(self.wine.name_of(drill))
        _await(
            lambda: settings.exists() and name in settings.read_text("utf-8"),
            "the drill is among the recent files",
        )
        self.wine.restart()

    def upgrade(self) -> None:
        """An upgrade keeps the data, and removes the old program's files."""
        (stale := self.program / "libraries" / "trainer" / "retired.py").touch()
        sets, data = self._ask("drills", "list"), _contents(self.data)
        self.wine.run(self.setup, "/S")
        _expect(not stale.exists(), "the old files have gone")
        _expect(_contents(self.data) == data, "the data is unchanged")
        _expect(self._ask("drills", "list") == sets, "the new program has the same sets")

    def uninstall(self) -> None:
        """The uninstaller leaves the data, and puts the registry back as it was."""
        data = _contents(self.data)
        self.wine.run(self.installed / "Uninstall.exe", "/S")  # it ends by handing over to a copy
        _await(lambda: not self.installed.exists(), "the program has gone")
        _await(
            lambda: self.wine.registry(_CLASSES, _LISTINGS) == self.registry_before,
            "the registry is as it was",
        )
        _expect(not self.entry.exists(), "the Start-menu entry has gone")
        _expect(_contents(self.data) == data, "the data is unchanged")
