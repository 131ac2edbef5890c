"""A board that is still being bid: the player's own cards, the auction and the bidding box."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QFrame, QPushButton

from trainer.bridge import Auction, Seat
from trainer.coach.summaries import summary
from trainer.gui.practise.cloth import RAIL, draw_cloth
from trainer.gui.practise.felt import BiddingView
from trainer.gui.services import Services
from trainer.gui.widgets.auction_grid import NO_CALL
from trainer.gui.widgets.layout import column, row
from trainer.gui.widgets.painting import KeptPicture
from trainer.gui.widgets.text import Text, set_tone
from trainer.partners.match import Standing
from trainer.partners.sheets import Sheet

_LANE = "opponent's call"


def conditions(sheet: Sheet, number: int) -> str:
    board = sheet.terms.boards[number - 1]
    return f"{board.dealer.word} deals · {board.vulnerability.words}"


def captions(sheet: Sheet) -> dict[Seat, str]:
    return {seat: sheet.names.get(seat, "robot")[:14] for seat in Seat}


class BiddingPane(QFrame):
    def __init__(self, services: Services, onward: QPushButton) -> None:
        super().__init__()
        self.setObjectName("felt")
        self._services = services
        self._shown: tuple[Sheet, int] | None = None
        self._cloth = KeptPicture(self, lambda painter: draw_cloth(painter, QRectF(self.rect())))
        self._view = view = BiddingView()
        self.auction, self.box, self.fan = view.auction, view.box, view.fan
        self.meaning = view.other_hand
        view.left.hide()
        view.right.hide()
        self.heading, self.prompt, self._conditions = Text(role="heading"), Text(), Text(wrap=False)
        for text in (self.heading, self.prompt, self._conditions):
            set_tone(text, "felt")
        top, foot = row(self.heading, self._conditions), row(self.prompt, onward)
        layout = column(top, view, foot, margin=RAIL + 9)
        for box, place in ((top, 0), (foot, 0), (layout, 1)):
            box.setStretch(place, 1)
        self.setLayout(layout)
        self.auction.clicked.connect(self._explain)

    def paintEvent(self, event: QPaintEvent) -> None:
        self._cloth.paint()

    @property
    def seen(self) -> Auction:
        return self.auction.auction

    def show_board(self, standing: Standing, number: int, *, may_call: bool) -> None:
        """What is half typed in the box, or being read, survives news of other boards."""
        sheet = standing.sheet
        board, auction = sheet.terms.boards[number - 1], sheet.auction(number)
        before, self._shown = self._shown, (sheet, number)
        is_new = before is None or (before[0].terms.id, before[1]) != (sheet.terms.id, number)
        is_new = is_new or auction != self.seen
        is_my_turn = auction.turn is sheet.seat
        selected = NO_CALL if is_new else self.auction.selected
        names = captions(sheet) | {sheet.seat: "you"}
        self.auction.set_auction(auction, board.vulnerability, captions=names, asking=is_my_turn)
        self.auction.select(selected)
        if is_new:
            self._services.tasks.cancel(_LANE)
            self._view.show_other_hand("")
        legal = set(auction.legal_calls if is_my_turn and may_call else ())
        if is_new or legal != {call for call, it in self.box.buttons.items() if it.isEnabled()}:
            self.box.set_legal(legal)
        self.box.set_wanted(is_my_turn)
        self.fan.set_hand(board.deal[sheet.seat])
        self.heading.set_text(f"Board {number}")
        self._conditions.set_text(conditions(sheet, number))
        waiting = f"Waiting for {sheet.partner[:30] or 'partner'}."
        if standing.has_news_to_mail and not sheet.turns:
            waiting = "That is all for now. Choose Send, and mail the file."
        self.prompt.set_text("Your call. It cannot be taken back." if is_my_turn else waiting)

    def _explain(self, index: int) -> None:
        """As at the table, a player may ask about the opponents' calls but not about partner's."""
        assert self._shown is not None
        (sheet, number), auction = self._shown, self.seen
        self._services.tasks.cancel(_LANE)
        self.auction.select(index)
        is_ours = index != NO_CALL and auction.seat_of(index).side == sheet.seat.side
        self._view.show_other_hand(
            "Your side's calls are explained when the board is over." * is_ours
        )
        if index != NO_CALL and not is_ours:
            self._services.tasks.run(
                lambda _: summary(sheet.terms.position(number, auction).steps[index]),
                self._view.show_other_hand,
                lane=_LANE,
            )
