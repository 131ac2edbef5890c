"""Where a new set's boards come from. Each page turns what was entered into work for a task."""

from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtWidgets import QLineEdit, QPlainTextEdit, QWidget

from trainer.bridge import PASS, Auction, Call, Seat
from trainer.bridge.shorthand import auction_before, jotted
from trainer.drills import building
from trainer.drills.building import Recipe
from trainer.drills.sets import Problem
from trainer.formats.dealer import parse_script
from trainer.gui import dialogs
from trainer.gui.settings import Settings
from trainer.gui.widgets.layout import GAP, button, column, row
from trainer.gui.widgets.parts import form, heading_row
from trainer.gui.widgets.pickers import Picker, SeatPicker
from trainer.gui.widgets.text import Text
from trainer.support.file_types import DEALER_SCRIPTS, file_filter
from trainer.support.files import MEGABYTE, read_text
from trainer.support.notices import notify
from trainer.support.progress import Progress

Work = Callable[[Recipe, Progress], Sequence[Problem]]


class Source(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.body = column()
        self.body.setContentsMargins(0, GAP, 0, 0)
        self.setLayout(self.body)

    def work(self) -> Work:
        """Reads the fields now, on the interface thread."""
        raise NotImplementedError

    def suggested_name(self) -> str:
        """It names the topic, and never the answer."""
        return "New set"


class AuctionSource(Source):
    def __init__(self) -> None:
        super().__init__()
        self.auction = QLineEdit(placeholderText="e.g. 1NT-2C")
        self.which = Picker("Which call", {False: "The next call", True: "The last bid typed"})
        advice = Text(
            "1NT asks for the response to 1NT, 1NT-2C for the answer to Stayman, and 1H (1S) for "
            "the response after an overcall. Or type every call, passes included. Leave it empty "
            "for opening bids.",
            "muted",
        )
        fields = form(("Auction", self.auction), ("Ask about", self.which))
        self.body.addLayout(column(fields, advice, None))

    def work(self) -> Work:
        calls, last = self._auction().calls, self.which.value
        return lambda recipe, progress: building.from_auction(
            recipe, calls, last_call=last, progress=progress
        )

    def before_the_question(self) -> Sequence[Call]:
        calls = self._auction().calls
        return calls[: building.key_of(calls, last_call=self.which.value)]

    def _auction(self) -> Auction:
        text = self.auction.text().strip()
        return auction_before(text, Seat.SOUTH) if text else Auction()

    def suggested_name(self) -> str:
        auction = self._auction()
        if self.which.value:
            bids = [index for index, call in enumerate(auction.calls) if call is not PASS]
            auction = auction.first(max(bids, default=0))
        return (
            f"After {jotted(auction).replace(' (Pass)', '')}" if auction.calls else "Opening bids"
        )


class ScriptSource(Source):
    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self._settings = settings
        self._name = "Script"
        self.script = QPlainTextEdit(tabChangesFocus=True)
        self.script.setPlaceholderText("e.g. hcp(north) >= 15 and spades(south) >= 5")
        self.script.setAccessibleName("Dealer script")
        advice = Text("Conditions in the language of the dealer program.", "muted")
        foot = heading_row(advice, row(button("Open…", self._choose)))
        self.body.addLayout(column(self.script, foot))

    def _choose(self) -> None:
        kinds = file_filter("Dealer scripts", *DEALER_SCRIPTS, ".txt")
        if path := dialogs.file_to_open(self, self._settings, "Open a script", kinds):
            self.open(path)

    def open(self, path: Path) -> None:
        self.script.setPlainText(read_text(path, MEGABYTE))
        self._name = path.stem

    def work(self) -> Work:
        text, name = self.script.toPlainText(), self._name

        def deal(recipe: building.Recipe, progress: Progress) -> list[Problem]:
            script = parse_script(text, name)
            for warning in script.warnings:
                notify(warning)
            return building.from_script(recipe, script, progress)

        return deal

    def suggested_name(self) -> str:
        return self._name


class BoardSource(Source):
    def __init__(self) -> None:
        super().__init__()
        self.hands = {seat: QLineEdit() for seat in Seat}
        self.hands[Seat.SOUTH].setPlaceholderText("e.g. xx KQxx Axxx xxx")
        self.dealer = SeatPicker(Seat.NORTH)
        self.auction = QLineEdit(placeholderText="As the system bids it")
        fields = form(
            *((seat.word, field) for seat, field in self.hands.items()),
            ("Dealer", self.dealer),
            ("Auction", self.auction),
        )
        advice = Text(
            "Spades first, with x for any small card. Hands left empty are dealt to fit the "
            "auction. Calls that you type are the answer, whatever the system says.",
            "muted",
        )
        self.body.addLayout(column(fields, advice, None))

    def work(self) -> Work:
        hands = {seat: field.text() for seat, field in self.hands.items()}
        dealer, auction = self.dealer.value, self.auction.text()
        return lambda recipe, _: [building.typed_in(recipe, hands, dealer, auction)]
