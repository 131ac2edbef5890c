"""A sitting's running score, and its list of boards to go back to."""

from functools import partial

from PySide6.QtCore import QObject, Signal

from trainer.gui.practise.felt import Felt
from trainer.gui.practise.setup import experience_in, scoring_in
from trainer.gui.services import Services
from trainer.gui.widgets.actions import action
from trainer.gui.widgets.text import literal
from trainer.table.experience import Extra
from trainer.table.score import board_line
from trainer.table.sittings import KEPT_BOARDS, Sitting


class Scoresheet(QObject):
    """Signals: `board_wanted` with its number."""

    board_wanted = Signal(int)

    def __init__(self, services: Services, felt: Felt) -> None:
        super().__init__(felt)
        self._services, self._felt = services, felt
        self._sitting: Sitting | None = None
        felt.boards_menu.aboutToShow.connect(self._list_boards)

    def follow(self, sitting: Sitting) -> None:
        """At each new board. Any cost that the last one left unfinished is worked out now."""
        self._sitting = sitting
        self._felt.boards_button.setVisible(len(sitting.open_boards) > 1)
        self.show_score()
        if not sitting.score.is_complete:
            self._services.tasks.run(
                sitting.score.price, lambda _: self.show_score(), lane="score", gives_way=True
            )

    def show_score(self) -> None:
        if sitting := self._sitting:
            settings = self._services.settings
            tally, cost = sitting.score.words(scoring_in(settings))
            has_cost = sitting.is_free or experience_in(settings).sees(Extra.COST_OF_A_SET)
            self._felt.show_score(tally, cost * has_cost)

    def _list_boards(self) -> None:
        menu, scoring = self._felt.boards_menu, scoring_in(self._services.settings)
        menu.clear()
        boards = self._sitting.open_boards if self._sitting else {}
        for number in sorted(boards, reverse=True)[:KEPT_BOARDS]:
            line = literal(board_line(boards[number], scoring))
            menu.addAction(action(menu, line, partial(self.board_wanted.emit, number)))
