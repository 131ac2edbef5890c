"""Where a new set's boards come from. Each page turns what was entered into work for a task."""

from collections.abc import Callable, Collection, Iterator, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLineEdit, QPlainTextEdit, QTreeWidgetItem, QWidget

from trainer.bridge import PASS, Auction, Seat
from trainer.bridge.shorthand import auction_before, jotted
from trainer.drills import building
from trainer.drills.building import Recipe
from trainer.drills.sets import Problem
from trainer.drills.topics import Topic
from trainer.formats.dealer import parse_script
from trainer.gui import dialogs
from trainer.gui.settings import Settings
from trainer.gui.widgets.layout import GAP, button, column, row
from trainer.gui.widgets.parts import form, heading_row
from trainer.gui.widgets.pickers import Picker, SeatPicker
from trainer.gui.widgets.tables import VALUE, TickTable
from trainer.gui.widgets.text import Text
from trainer.support.files import MEGABYTE, read_text
from trainer.support.notices import notify
from trainer.support.progress import Progress
from trainer.support.words import counted

Work = Callable[[Recipe, Progress], Sequence[Problem]]
_TICKED, _CLEAR = Qt.CheckState.Checked, Qt.CheckState.Unchecked
_PARTLY = Qt.CheckState.PartiallyChecked
_GROUP = Qt.ItemDataRole.UserRole + 5
_SEARCHED = Qt.ItemDataRole.UserRole + 6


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


class DefinitionsSource(Source):
    """Ticking a heading ticks the definitions under it, but not their replies."""

    def __init__(self) -> None:
        super().__init__()
        self.search = QLineEdit(placeholderText="Search, e.g. Stayman", clearButtonEnabled=True)
        self.search.setAccessibleName("Search the agreements")
        self.search.textChanged.connect(self._filter)
        self.tree = TickTable("Agreements", ("Agreement", "Call"))
        self.tree.setRootIsDecorated(True)
        self.tree.stretch(1, 0)
        self.tree.setMinimumHeight(300)
        self.tree.itemChanged.connect(self._follow_tick)
        self.count = Text(role="muted", wrap=False)
        self._items: list[QTreeWidgetItem] = []
        untick = button("Untick all", partial(self.tick, ()), flat=True)
        self.body.addLayout(column(self.search, self.tree, row(self.count, None, untick)))

    def set_topics(self, topics: Sequence[Topic], ticked: Collection[str] = ()) -> None:
        self._items = []
        self.tree.blockSignals(True)
        self.tree.clear()
        for topic in topics:
            self._items += self._add(topic, None, topic.name)
        self.tick(ticked)
        self._filter(self.search.text())

    def _add(
        self, topic: Topic, parent: QTreeWidgetItem | None, group: str
    ) -> Iterator[QTreeWidgetItem]:
        identity = topic.definition.id if topic.definition else ""
        item = self.tree.add([topic.name, topic.calls], identity, parent)
        group = group if topic.definition else topic.name
        above = parent.data(0, _SEARCHED) if parent else ""
        item.setData(0, _GROUP, group)
        item.setData(0, _SEARCHED, f"{above} {topic.name} {topic.calls}".casefold())
        item.setCheckState(0, _CLEAR)
        yield item
        for child in topic.children:
            yield from self._add(child, item, group)

    def tick(self, identities: Collection[str]) -> None:
        self.tree.blockSignals(True)
        for item in self._items:
            item.setCheckState(0, _TICKED if item.data(0, VALUE) in identities else _CLEAR)
        self.tree.blockSignals(False)
        for item in self._ticked():
            self.tree.scrollToItem(item)  # which opens the branches above it
        self._count()

    def _ticked(self) -> list[QTreeWidgetItem]:
        return [i for i in self._items if i.data(0, VALUE) and i.checkState(0) is _TICKED]

    def _follow_tick(self, item: QTreeWidgetItem) -> None:
        self.tree.blockSignals(True)
        self._pass_tick_down(item)
        self.tree.blockSignals(False)
        self._count()

    def _pass_tick_down(self, item: QTreeWidgetItem) -> None:
        if not item.data(0, VALUE):
            item.setExpanded(True)
            for child in _in_view(item):  # what an earlier search ticked stays ticked
                child.setCheckState(0, item.checkState(0))
                self._pass_tick_down(child)

    def _count(self) -> None:
        """And make each heading show what is ticked under it."""
        self.tree.blockSignals(True)
        for item in self._items[::-1]:
            if not item.data(0, VALUE):
                states = {child.checkState(0) for child in _in_view(item)} or {_CLEAR}
                item.setCheckState(0, states.pop() if len(states) == 1 else _PARTLY)
        self.tree.blockSignals(False)
        self.count.set_text(f"{counted(len(self._ticked()), 'agreement')} ticked")

    def _filter(self, text: str) -> None:
        words = text.casefold().split()
        for item in self._items:  # parents come before their children
            parent = item.parent()
            item.setHidden(not all(word in item.data(0, _SEARCHED) for word in words))
            while words and parent and not item.isHidden():
                parent.setHidden(False)
                parent.setExpanded(True)
                parent = parent.parent()
        self._count()

    def identities(self) -> list[str]:
        return [item.data(0, VALUE) for item in self._ticked()]

    def work(self) -> Work:
        ticked = self.identities()
        return lambda recipe, progress: building.from_definitions(recipe, ticked, progress)

    def suggested_name(self) -> str:
        groups = list(dict.fromkeys(item.data(0, _GROUP) for item in self._ticked()))
        return " and ".join(groups) if 0 < len(groups) <= 2 else "Mixed topics"


def _in_view(item: QTreeWidgetItem) -> list[QTreeWidgetItem]:
    """Its children that the search has not hidden."""
    children = filter(None, map(item.child, range(item.childCount())))
    return [child for child in children if not child.isHidden()]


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
        kinds = "Dealer scripts (*.dlr *.dl *.txt)"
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
        self.hands[Seat.SOUTH].setPlaceholderText("e.g. AK2.Q432.K2.QJ32")
        self.dealer = SeatPicker(Seat.NORTH)
        self.auction = QLineEdit(placeholderText="As the system bids it")
        fields = form(
            *((seat.word, field) for seat, field in self.hands.items()),
            ("Dealer", self.dealer),
            ("Auction", self.auction),
        )
        advice = Text(
            "Spades first. Hands left empty are dealt to fit the auction. "
            "Calls that you type are the answer, whatever the system says.",
            "muted",
        )
        self.body.addLayout(column(fields, advice, None))

    def work(self) -> Work:
        hands = {seat: field.text() for seat, field in self.hands.items()}
        dealer, auction = self.dealer.value, self.auction.text()
        return lambda recipe, _: [building.typed_in(recipe, hands, dealer, auction)]
