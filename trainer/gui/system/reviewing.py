"""The Review page."""

from dataclasses import replace
from pathlib import Path

from trainer.agreements.ranking import Group, Ranked, grouped, loss_words, ranked
from trainer.agreements.review import (
    PAIRS,
    Reviewed,
    players_in,
    review,
    summary,
)
from trainer.coach.costs import Scoring, cost_words
from trainer.coach.marks import HEADINGS
from trainer.formats.boards import read_boards
from trainer.formats.records import Reading
from trainer.gui import dialogs
from trainer.gui.practise.setup import scoring_in
from trainer.gui.system.current import CurrentSystem
from trainer.gui.system.detail import Item
from trainer.gui.system.results import ResultsPage, auction_cell, caption
from trainer.gui.system.scope import OtherSystem
from trainer.gui.widgets.layout import button, holding, row
from trainer.gui.widgets.pickers import Picker
from trainer.support.file_types import WITH_AUCTIONS, file_filter
from trainer.support.progress import Progress
from trainer.support.words import counted

_SEATS = {("all", ""): "All four seats", ("ns", ""): "North-South", ("ew", ""): "East-West"}
_DEEDS = {"P": "passed", "X": "doubled", "XX": "redoubled"}
_ORDERS = {"agreement": "By agreement", "cost": "Dearest first", "board": "By board"}
_MOST_PLAYERS = 60


class ReviewPage(ResultsPage):
    def __init__(self, current: CurrentSystem) -> None:
        self._reading: Reading | None = None
        self._reviewed: list[Reviewed] = []
        self.order = Picker("Order of the list", _ORDERS)
        self.pair = Picker("Whose calls", _SEATS)
        self.opponents = OtherSystem(current, or_same=True)
        self.opponents.setToolTip("The system by which the opponents' calls are read")
        self._against = holding(row(caption("against"), self.opponents))
        super().__init__(
            current,
            (
                button("Open boards…", self.choose_file, primary=True),
                caption("for"),
                self.pair,
                self._against,
                self.order,
            ),
            ("Board", "Seat", "Auction", "Called", "System", "Mark", "Cost"),
            (
                "Go over the evening's boards",
                "Open a PBN or LIN file with the auctions. You get each call that was not the "
                "system's, with its reason and cost, for one pair or for all four seats.",
            ),
            elastic=(0, 2),
        )
        self._against.hide()
        self.order.picked.connect(self._reorder)
        self.pair.picked.connect(self._review)
        self.opponents.picked.connect(self._review)

    def choose_file(self) -> None:
        settings = self.current.services.settings
        kinds = file_filter("Boards", *WITH_AUCTIONS, ".txt")
        if path := dialogs.file_to_open(self, settings, "Open boards to review", kinds):
            self.open_file(path)

    def open_file(self, path: Path) -> None:
        self.run(lambda progress: read_boards(path, progress), self._take, "Reading the boards…")

    def _take(self, reading: Reading) -> None:
        self._reading, chosen = reading, self.pair.value
        players = players_in(reading.records)[:_MOST_PLAYERS]
        self.pair.set_choices(_SEATS | {("all", n): f"{n[:24]} and partner" for n in players})
        self.pair.set_value(chosen)
        self._review()

    def _review(self) -> None:
        is_one_pair = self.pair.currentIndex() > 0
        self._against.setVisible(is_one_pair)
        if (reading := self._reading) is None:
            return
        system, (pair, player) = self.current.system, self.pair.value
        load, theirs = self.current.services.system, self.opponents.value

        def work(progress: Progress) -> list[Reviewed]:
            return review(
                reading.records,
                system,
                seats=PAIRS[pair],
                player=player,
                opponents=load(theirs) if is_one_pair else None,
                priced=True,
                progress=progress,
            )

        self.run(work, lambda reviewed: self._show(reviewed, reading), "Reviewing…")

    def _reorder(self) -> None:
        if self.items and self._reading:
            self._show(self._reviewed, self._reading)

    def _show(self, reviewed: list[Reviewed], reading: Reading) -> None:
        self._reviewed, scoring = reviewed, scoring_in(self.current.services.settings)
        ranking = ranked(reviewed, scoring)
        if self.order.value == "board":
            ranking.sort(key=lambda each: (each.place, each.departure.index))
        if self.order.value == "agreement":
            items = [_group(each, scoring) for each in grouped(ranking)]
        else:
            items = [_departure(each, scoring) for each in ranking]
        text = summary(reviewed)
        if faults := [*reading.skipped, *reading.warnings]:
            text += f" {counted(len(faults), 'board')} could not be read in full: {faults[0]}"
        self.show_items(items, text, ("Nothing to discuss", text))


def _group(group: Group, scoring: Scoring) -> Item:
    """Its own row shows its dearest departure."""
    members = tuple(_departure(each, scoring) for each in group.members)
    cells = (group.name, *[""] * 5, loss_words(group.loss, scoring))
    text = f"{group.name}: {group.words(scoring)}.\n{members[0].text}"
    return replace(members[0], cells=cells, text=text, children=members)


def _departure(each: Ranked, scoring: Scoring) -> Item:
    record, label, found = each.record, each.board, each.departure
    hand, board, definition = record.hands[found.seat], record.board, found.source
    assert hand is not None
    who = record.players[found.seat] or found.seat.word
    before = record.auction.first(found.index)
    deed = _DEEDS.get(found.call.text, f"bid {found.call.symbol}")
    return Item(
        (
            label,
            found.seat.word,
            auction_cell(before),
            found.call.symbol,
            found.system_call.symbol,
            HEADINGS[found.mark],
            loss_words(each.loss, scoring),
        ),
        f"Board {label}: {who} {deed}",
        "\n".join(
            [
                found.reason,
                cost_words(found.cost, scoring, found.mark, found.reason) if found.cost else "",
            ]
        ),
        before,
        record.vulnerability,
        hand,
        (definition.file, definition.line) if definition else None,
        board.deal if board else None,
        tables={"At the table": record.auction},
    )
