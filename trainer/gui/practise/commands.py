"""What the student can do with the board in play, as menu items with their keys."""

from collections.abc import Collection
from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction, QKeySequence

from trainer.gui.widgets.actions import menu_item, separator
from trainer.table.turns import Move


class Commands:
    def __init__(self, parent: QObject) -> None:
        item = partial(menu_item, parent)
        self.next_board = item("&Next board", "Ctrl+N")
        self.earlier_board = item("&Previous board", "Ctrl+P")
        self.restart = item("Bid this board &again", "Ctrl+R")
        self.add_to_set = item("A&dd to a set…", "Ctrl+D")
        self.hint = item("&Hint", "?", "F2")
        self.undo = item("&Undo", QKeySequence.StandardKey.Undo, "U")
        self.try_again = item("T&ry again", "T")
        self.show_me = item("Show &me", "M")
        self.play_on = item("Play &on", "O")
        self.bid_on = item("Bid on to the end", "B")
        self.show_cards = item("Show my cards")
        self.every_call = item("&Every call…", "E")
        self.earlier = item("Explain the call before", "[", ",")
        self.later = item("Explain the call after", "]", ".")
        self.menu: list[QAction] = [
            *(self.next_board, self.earlier_board, self.restart, self.add_to_set),
            separator(parent),
            *(self.hint, self.undo, self.try_again, self.show_me, self.play_on, self.bid_on),
            *(separator(parent), self.every_call, self.earlier, self.later),
        ]
        self.for_move = {
            Move.NEXT_BOARD: self.next_board,
            Move.RESTART: self.restart,
            Move.ADD_TO_SET: self.add_to_set,
            Move.HINT: self.hint,
            Move.UNDO: self.undo,
            Move.TRY_AGAIN: self.try_again,
            Move.SHOW_ME: self.show_me,
            Move.PLAY_ON: self.play_on,
            Move.BID_ON: self.bid_on,
            Move.SHOW_CARDS: self.show_cards,
            Move.EVERY_CALL: self.every_call,
            Move.STEP_THROUGH: self.earlier,
        }

    def allow(self, moves: Collection[Move], *, can_go_back: bool = False) -> None:
        for move, each in self.for_move.items():
            each.setEnabled(move in moves)
        self.later.setEnabled(Move.STEP_THROUGH in moves)
        self.earlier_board.setEnabled(can_go_back and Move.NEXT_BOARD in moves)
