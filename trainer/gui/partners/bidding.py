"""A board that is still being bid: the player's own cards, the auction and the bidding box."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QPushButton, QSizePolicy

from trainer.bridge import Auction, Seat
from trainer.coach.summaries import summary
from trainer.gui.services import Services
from trainer.gui.widgets.auction_grid import NO_CALL, AuctionGrid
from trainer.gui.widgets.bidding_box import BiddingBox
from trainer.gui.widgets.cards import HandFan
from trainer.gui.widgets.layout import MARGIN, Panel, column, row, scrolling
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
        self.auction, self.box, self.fan = AuctionGrid(1.35, fades=False), BiddingBox(), HandFan()
        self.heading, self.prompt, self.meaning = Text(role="heading"), Text(), Text(role="detail")
        self._conditions = Text(wrap=False)
        for text in (self.heading, self.prompt, self._conditions):
            set_tone(text, "felt")
        onward.setObjectName("onward")
        area = scrolling(column(self.auction, self.meaning, None))
        area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        bar = area.verticalScrollBar()
        bar.rangeChanged.connect(lambda _, most: bar.setValue(most))
        calls, choices = Panel(), Panel()
        calls.body.addWidget(area)
        choices.body.addWidget(self.box)
        upper = row(calls, choices, gap=MARGIN)
        for panel in (calls, choices):
            panel.body.setContentsMargins(8, 8, 8, 8)
            panel.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
            upper.setStretchFactor(panel, 1)
        top, foot = row(self.heading, self._conditions), row(self.prompt, onward)
        layout = column(top, upper, self.fan, foot, margin=MARGIN)
        for box, place, share in ((top, 0, 1), (foot, 0, 1), (layout, 1, 12), (layout, 2, 5)):
            box.setStretch(place, share)
        self.setLayout(layout)
        self.auction.clicked.connect(self._explain)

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
            self.meaning.show_text("")
        legal = set(auction.legal_calls if is_my_turn and may_call else ())
        if is_new or legal != {call for call, it in self.box.buttons.items() if it.isEnabled()}:
            self.box.set_legal(legal)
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
        self.meaning.show_text("Your side's calls are explained when the board is over." * is_ours)
        if index != NO_CALL and not is_ours:
            self._services.tasks.run(
                lambda _: summary(sheet.terms.position(number, auction).steps[index]),
                self.meaning.show_text,
                lane=_LANE,
            )
