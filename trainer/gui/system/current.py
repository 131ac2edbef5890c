"""The system that the pages of this screen are working on."""

from pathlib import Path

from PySide6.QtCore import QObject, Signal

from trainer.bidding import Position, choose
from trainer.bridge import Auction, Board, Deal, Hand, Vulnerability
from trainer.dealing.layouts import complete_deals
from trainer.drills.sets import Kind, Problem
from trainer.gui.services import Services
from trainer.language import System
from trainer.support.errors import InputError
from trainer.support.progress import Progress
from trainer.table.sessions import Session


class CurrentSystem(QObject):
    """`changed` follows another system or an edit; `browse_wanted` has a position and a hand."""

    changed = Signal()
    browse_wanted = Signal(object, object)
    change_wanted = Signal(str)
    rules_wanted = Signal(str)
    """These two carry the id of a definition: to change its ranges, or to give it some."""

    def __init__(self, services: Services) -> None:
        super().__init__()
        self.services = services
        self.name = ""
        """A shipped name or a full path. It is the student's system, unless it will not load."""
        self.loaded: System | None = None
        """As it last was when it had no mistakes."""
        self.problem = ""
        """Why it will not load now."""
        services.system_changed.connect(self._follow)
        self._follow()

    @property
    def system(self) -> System:
        """Raises `InputError` if its files have mistakes."""
        if self.loaded is None or self.problem:
            raise InputError(self.problem)
        return self.loaded

    def open(self, name: str) -> None:
        """Work on a system, and play it at the table as soon as it loads."""
        self._load(name)
        if self.problem:
            return
        if self.system.name != self.services.system_name:
            if not self.system.is_shipped:
                self.services.settings.remember("own systems", Path(name))
            self.services.settings.set("system", self.system.name)
        else:
            self.services.announce_system_edit()

    def _follow(self) -> None:
        self._load(self.services.system_name)

    def _load(self, name: str) -> None:
        before = self.name, self.loaded, self.problem
        try:
            self.loaded, self.problem = self.services.system(name), ""
            name = self.loaded.name
        except InputError as error:
            self.loaded, self.problem = self.loaded if name == self.name else None, str(error)
        self.name = name
        if before != (self.name, self.loaded, self.problem):
            self.changed.emit()

    def position(self, auction: Auction, vulnerability: Vulnerability) -> Position:
        return Position.of(auction, self.system, vulnerability)

    def practise(self, position: Position, hand: Hand, deal: Deal | None = None) -> None:
        """Put the hand on the table at this point. Without a deal, the others are dealt to fit."""

        def prepare(progress: Progress) -> Session:
            seat, auction = position.turn, position.auction
            cards = deal or complete_deals(position, {seat: hand}, progress=progress)[0]
            board = Board(cards, auction.dealer, position.vulnerability)
            calls, given = (*auction.calls, choose(position, hand).call), len(auction)
            problem = Problem(board, seat, calls, Kind.CALL, given, fixed=frozenset(range(given)))
            return Session(position.system.title, [problem], position.system.name)

        self.services.tasks.run(prepare, self.services.practise, "Dealing…", lane="practise this")
