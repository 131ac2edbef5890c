"""What the student can do with the board in play, as menu items with their keys."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtGui import QAction, QKeySequence

from trainer.gui.practise.sittings import BoardInPlay
from trainer.gui.practise.viewpoint import Viewpoint
from trainer.gui.widgets.actions import action, separator

if TYPE_CHECKING:
    from trainer.gui.practise.board import BoardView


class Commands:
    def __init__(self, view: BoardView) -> None:
        item = partial(action, view)
        self.next_board = item("&Next board", view.next_wanted.emit, "Ctrl+N")
        self.restart = item(
            "Bid this board &again", lambda: view.act(lambda play: play.table.restart()), "Ctrl+R"
        )
        self.add_to_set = item("A&dd to a set…", view.add_to_set, "Ctrl+D")
        self.hint = item("&Hint", view.hint, "?", "F2")
        self.undo = item("&Undo", view.undo, QKeySequence.StandardKey.Undo, "U")
        self.try_again = item(
            "T&ry again", lambda: view.act(lambda play: play.table.try_again()), "T"
        )
        self.show_me = item("Show &me", lambda: view.act(lambda play: play.table.show_me()), "M")
        self.play_on = item("Play &on", lambda: view.act(lambda play: play.table.play_on()), "O")
        self.bid_on = item("Bid on to the end", lambda: view.act(BoardInPlay.bid_on), "B")
        self.show_cards = item("Show my cards", view.show_cards)
        self.every_call = item("&Every call…", view.show_every_call, "E")
        self.earlier = item("Explain the call before", partial(view.step_selection, -1), "[", ",")
        self.later = item("Explain the call after", partial(view.step_selection, 1), "]", ".")
        self.menu: list[QAction] = [
            *(self.next_board, self.restart, self.add_to_set, separator(view)),
            *(self.hint, self.undo, self.try_again, self.show_me, self.play_on, self.bid_on),
            *(separator(view), self.every_call, self.earlier, self.later),
        ]

    def follow(self, view: Viewpoint, *, is_ruled: bool) -> None:
        """Enable what can be done now. `is_ruled`: the Director is in charge of the next call."""
        table = view.table
        is_free = not table.exam
        if view.weighing:
            self.allow()
            return
        self.allow(
            (is_free or table.is_finished) and self.next_board,
            *[self.add_to_set, self.earlier, self.later] * is_free,
            *[self.undo, self.restart] * (table.can_undo or is_ruled),
            *[self.try_again, self.show_me, self.play_on] * (table.mistake is not None),
            is_free and view.is_asking and not is_ruled and self.hint,
            is_free and table.is_finished and not view.is_open and self.bid_on,
            view.is_handing_over and self.show_cards,
            view.evaluable is not None and self.every_call,
        )

    def allow(self, *allowed: QAction | bool) -> None:
        """Enable just the actions among these."""
        for each in (*self.menu, self.show_cards):
            each.setEnabled(each.isSeparator() or any(each is other for other in allowed))
