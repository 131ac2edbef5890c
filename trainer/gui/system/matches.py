"""The Match page."""

from PySide6.QtWidgets import QCheckBox

from trainer.agreements.match import Match, Swing, match
from trainer.bridge import DOUBLE, PASS, REDOUBLE, Call
from trainer.gui.system.current import CurrentSystem
from trainer.gui.system.detail import Item
from trainer.gui.system.results import ResultsPage, caption
from trainer.gui.system.scope import OtherSystem
from trainer.gui.widgets.layout import button
from trainer.gui.widgets.pickers import Picker
from trainer.support.progress import Progress
from trainer.support.words import counted, signed

_LENGTHS = (24, 100, 500, 2_000, 10_000)


class MatchPage(ResultsPage):
    def __init__(self, current: CurrentSystem) -> None:
        self.other = OtherSystem(current)
        self.boards = Picker("Boards", {count: counted(count, "board") for count in _LENGTHS})
        self.boards.set_value(_LENGTHS[2])
        self.quick = QCheckBox("&Quick")
        self.quick.setToolTip("Estimate the tricks: several times as fast.")
        self.go_button = button("Play the match", self.start, primary=True)
        super().__init__(
            current,
            (self.go_button, caption("against"), self.other, self.boards, self.quick),
            ("IMPs", "Boards", "Our call", "Their call"),
            (
                "See what a change is worth",
                "Robots bid the same boards at two tables, with the systems in opposite seats, and "
                "every contract is played double dummy. You get the IMPs a board, and the "
                "agreements that won and lost them.",
            ),
            elastic=(2, 3),
        )

    def start(self) -> None:
        ours, name, boards = self.current.system, self.other.value, self.boards.value
        load, quick = self.current.services.system, self.quick.isChecked()

        def work(progress: Progress) -> tuple[Match, str]:
            other = load(name)
            result = match(ours, other, boards, quick=quick, progress=progress)
            return result, result.verdict(ours.title, other.title)

        self.run(work, lambda outcome: self._show(*outcome), "Playing the match…")

    def _show(self, result: Match, verdict: str) -> None:
        items = [_swing(swing) for swing in result.swings if round(swing.imps)]
        self.show_items(items, verdict, ("No swings", verdict))


def _made(call: Call, name: str) -> str:
    did = {PASS: "passed", DOUBLE: "doubled", REDOUBLE: "redoubled"}.get(call, f"bid {call.symbol}")
    return did if name == call.symbol else f"{did} ({name})"


def _swing(swing: Swing) -> Item:
    ours, theirs = swing.rules
    played = swing.example
    board, (one, other) = played.board, played.auctions
    before = one.first(played.parted_at)
    here, there = (other, one) if before.turn.side else (one, other)
    outcomes = (
        f"{_made(auction.calls[played.parted_at], rule.name)}, and the board ended in "
        f"{auction.contract.words if auction.contract else 'a pass-out'}"
        for auction, rule in ((here, ours), (there, theirs))
    )
    text = "With this hand we {}. The other system {}.".format(*outcomes)
    return Item(
        (signed(swing.imps, 0), str(swing.boards), ours.name, theirs.name),
        f"Largest swing: {signed(played.imps, 0)} IMPs",
        text,
        before,
        board.vulnerability,
        board.deal[before.turn],
        (ours.file, ours.line) if ours.file else None,
        board.deal,
        tables={"At our table": here, "At the other table": there},
    )
