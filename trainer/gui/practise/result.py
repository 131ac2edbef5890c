"""How a finished board scores: double dummy, par, and over other layouts."""

from trainer.bidding import Position
from trainer.bridge import Board, Seat
from trainer.gui.practise.setup import experience_in
from trainer.gui.practise.tricks import TricksGrid
from trainer.gui.services import Services
from trainer.gui.widgets.layout import Panel, button, row
from trainer.gui.widgets.text import Text
from trainer.judgement.solver import Par, TrickTable
from trainer.support.errors import InputError
from trainer.support.progress import Progress
from trainer.table.experience import Extra
from trainer.table.results import par_line, result_lines


class ResultPanel(Panel):
    """Scores are for the student's side."""

    def __init__(self, services: Services) -> None:
        super().__init__("Result with best play")
        self._services = services
        self._subject: tuple[Board, Seat, Position, Position] | None = None
        self.contract = Text(role="heading")
        self.scores = Text()
        self.tricks = TricksGrid()
        self.luck = Text()
        self.luck_button = button("Was it luck?", self._try_layouts, flat=True)
        self.luck_button.setToolTip("Score the contract over other layouts of the opponents' cards")
        for part in (self.contract, self.scores, self.tricks, self.luck):
            self.body.addWidget(part)
        self.body.addLayout(row(self.luck_button, None))

    def clear(self) -> None:
        self._subject = None
        for lane in ("double dummy", "layouts"):
            self._services.tasks.cancel(lane)

    def show_result(self, board: Board, seat: Seat, own: Position, model: Position) -> None:
        if self._subject == (board, seat, own, model):
            return
        self.clear()
        self._subject, contract = (board, seat, own, model), own.auction.contract
        self.contract.set_text(contract.words if contract else "Passed out")
        self.scores.set_text("Working out the tricks…")
        self.tricks.set_table(None)
        self.luck.show_text("")
        in_full = experience_in(self._services.settings).sees(Extra.BEST_PLAY)
        self.tricks.setVisible(in_full)
        self.luck_button.setVisible(in_full and bool(contract or model.auction.contract))
        solver = self._services.double_dummy

        def solve(_progress: Progress) -> tuple[TrickTable, Par]:
            table = solver.trick_table(board.deal)
            return table, solver.par(table, board.dealer, board.vulnerability)

        self._services.tasks.run(solve, self._show_scores, failed=self._fail, lane="double dummy")

    def _fail(self, error: InputError) -> None:
        self.scores.set_text(str(error))

    def _show_scores(self, solved: tuple[TrickTable, Par]) -> None:
        assert self._subject is not None
        (table, par), (board, seat, own, model) = solved, self._subject
        contract = own.auction.contract
        lines = result_lines(table, board.vulnerability, seat, contract, model.auction.contract)
        if not self.tricks.isHidden():
            lines.append(par_line(par, seat))
        self.scores.set_text("\n".join(lines))
        self.tricks.set_table(table, contract)

    def _try_layouts(self) -> None:
        from trainer.judgement.luck import compare_contracts

        assert self._subject is not None
        (board, seat, own, model), solver = self._subject, self._services.double_dummy
        contracts = list(dict.fromkeys((own.auction.contract, model.auction.contract)))
        self._services.tasks.run(
            lambda progress: compare_contracts(
                own, board, seat, contracts, many_tricks=solver.many_tricks, progress=progress
            ),
            lambda comparison: self._show_luck(comparison.sentence),
            "Trying other layouts…",
            lambda error: self._show_luck(str(error)),
            lane="layouts",
        )

    def _show_luck(self, sentence: str) -> None:
        self.luck.show_text(sentence)
        self.luck_button.hide()
