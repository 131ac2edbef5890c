"""The card table: the players, the auction, the bidding box and the cards; at the end, all four."""

from PySide6.QtCore import QEvent, QRectF, Qt, Signal
from PySide6.QtGui import QContextMenuEvent, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QFrame, QMenu, QSizePolicy, QWidget

from trainer.bridge import Auction, Board, Call
from trainer.gui.practise.cloth import RAIL, SeatMarker, draw_cloth, well
from trainer.gui.practise.commands import Commands
from trainer.gui.practise.review import ReviewView
from trainer.gui.widgets.actions import button_for
from trainer.gui.widgets.auction_grid import NO_CALL, AuctionGrid
from trainer.gui.widgets.bidding_box import BiddingBox
from trainer.gui.widgets.cards import HandFan
from trainer.gui.widgets.diagram import hand_in_a_line
from trainer.gui.widgets.layout import GAP, Flow, Panel, button, column, holding, row, scrolling
from trainer.gui.widgets.painting import KeptPicture
from trainer.gui.widgets.text import Text, set_tone
from trainer.table.score import EXPLANATION
from trainer.table.seats import AuctionView, SeatView

_ROOM_FOR_PARTNER, _ROOM_FOR_OPPONENTS = 26, 30
"""In lines of type. With less, the players give way to the cards."""


class BiddingView(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.auction = AuctionGrid(scale=1.3, on_felt=True)
        self.box = BiddingBox()
        self.fan = HandFan()
        self.left, self.right = SeatMarker(3.7), SeatMarker(3.7)
        self.other_hand = Text()
        """Partner's cards, for a student who bids both hands, and any that a lesson shows."""
        self._slip = Panel()
        self._slip.body.addWidget(self.other_hand)
        self._slip.body.setContentsMargins(GAP, 4, GAP, 4)
        area = scrolling(self.auction)
        area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._scroll_bar = area.verticalScrollBar()
        self._scroll_bar.rangeChanged.connect(self._show_latest_call)
        calls = well()
        calls.body.addWidget(area, 1)
        calls.body.addWidget(self._slip)
        upper = row(self.left, calls, self.box, self.right)
        for part in (calls, self.box):
            part.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
            upper.setStretchFactor(part, 1)
        layout = column(upper, self.fan)
        layout.setStretch(0, 13)
        layout.setStretch(1, 6)
        self.setLayout(layout)

    def show_other_hand(self, words: str) -> None:
        self.other_hand.set_text(words)
        self._slip.setVisible(bool(words))

    def _show_latest_call(self) -> None:
        self._scroll_bar.setValue(self._scroll_bar.maximum())


class Felt(QFrame):
    """Signals: `links_wanted` with the place of a right click."""

    links_wanted = Signal(object)

    def __init__(self, do: Commands) -> None:
        super().__init__()
        self.setObjectName("felt")
        self._cloth = KeptPicture(self, lambda painter: draw_cloth(painter, QRectF(self.rect())))
        self._laid: tuple[Board, Auction] | None = None
        self.label, self.conditions = Text(role="heading"), Text()
        self.tally, self.cost = Text(role="heading"), Text()
        for text in (self.label, self.conditions, self.tally, self.cost):
            set_tone(text, "felt")
        for text in (self.tally, self.cost):
            text.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignTop)
            text.setToolTip(EXPLANATION)
        self.partner = SeatMarker(8)
        self.bidding, self.review = BiddingView(), ReviewView()
        self.hint_button, self.undo_button = button_for(do.hint), button_for(do.undo)
        self.why_button = button_for(do.every_call, "Why?")
        self.add_button = button_for(do.add_to_set, "Add to set")
        self.next_button = button_for(do.next_board)
        self.boards_menu = QMenu(self)
        self.boards_button = button("Boards…", self._offer_boards)
        self.boards_button.setToolTip("Go back to an earlier board")
        self.boards_button.hide()
        board = holding(column(self.label, self.conditions, None, gap=0))
        score = holding(column(self.tally, self.cost, None, gap=0))
        self._heading = row(board, self.partner, score)
        for side in (board, score):  # so that a longer score does not move the table about
            side.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        helps = Flow(self.hint_button, self.undo_button, self.why_button, self.add_button, gap=6)
        footing = row(helps, self.boards_button, self.next_button, gap=6)
        footing.setStretch(0, 1)
        layout = column(self._heading, self.bidding, self.review, footing, margin=RAIL + 9)
        layout.setStretch(1, 1)
        layout.setStretch(2, 1)
        self.setLayout(layout)

    def show_no_board(self) -> None:
        self._laid = None
        self.label.set_text("")
        self.conditions.set_text("")
        self.show_score("", "")
        self.bidding.auction.set_auction(Auction())
        self.bidding.box.set_legal(())
        self.bidding.box.set_wanted(False)
        self.bidding.fan.set_hand(None)
        self.bidding.show_other_hand("")
        self._turn_to(self.bidding)

    def show_score(self, tally: str, cost: str) -> None:
        self.tally.set_text(tally)
        self.cost.set_text(cost)

    def show_table(self, seen: SeatView, board: Board, *, with_motion: bool) -> None:
        self.label.set_text(seen.heading)
        self.conditions.set_text(f"{board.dealer.word} deals · {board.vulnerability.words}")
        if seen.model:
            self.review.deal.set_board(board, seen.hands)
            _lay_out(self.review.own, seen.calls)
            _lay_out(self.review.model, seen.model)
            self._turn_to(self.review)
            return
        view, seat, auction = self.bidding, seen.seat, seen.calls.auction
        self._seat_players(seen)
        _lay_out(view.auction, seen.calls, seen)
        before = self._laid[1] if self._laid and self._laid[0] is board else auction
        if with_motion and len(before) < len(auction):
            view.auction.lay_down(len(before), seat)
        self._laid = board, auction
        view.fan.set_hand(seen.hands.get(seat))
        others = [] if auction.is_over else sorted(seen.hands.keys() - {seat})
        view.show_other_hand(
            "\n".join(f"{it.word} holds\n{hand_in_a_line(seen.hands[it])}" for it in others)
        )
        self._turn_to(view)

    def offer_calls(self, calls: list[Call], struck_out: list[Call]) -> None:
        self.bidding.box.set_legal(calls, dict.fromkeys(struck_out, "wrong"))
        self.bidding.box.set_wanted(bool(calls))

    def paintEvent(self, event: QPaintEvent) -> None:
        self._cloth.paint()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._make_room()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.FontChange:
            self._make_room()

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        self.links_wanted.emit(event.globalPos())

    def _offer_boards(self) -> None:
        self.boards_menu.popup(self.boards_button.mapToGlobal(self.boards_button.rect().topLeft()))

    def _turn_to(self, page: QWidget) -> None:
        other = self.review if page is self.bidding else self.bidding
        if not other.isHidden():
            other.hide()
            page.show()
            self._make_room()

    def _make_room(self) -> None:
        line = self.fontMetrics().height()
        across, down = self.width() / line, self.height() / line
        has_partner = min(across, down) >= _ROOM_FOR_PARTNER and self.review.isHidden()
        for marker in (self.partner, self.bidding.left, self.bidding.right):
            marker.set_unit(min(max(self.width() / 41, line * 0.8), self.height() / 34))
        self.partner.setVisible(has_partner)
        for opponent in (self.bidding.left, self.bidding.right):
            opponent.setVisible(has_partner and across >= _ROOM_FOR_OPPONENTS)
        self._heading.setStretch(0, 1 if has_partner else 2)
        self._heading.setStretch(2, 1)

    def _seat_players(self, seen: SeatView) -> None:
        for turns, marker in enumerate((self.bidding.left, self.partner, self.bidding.right), 1):
            seat = seen.seat.after(turns)
            marker.seat_player(
                seat.word + " · partner" * (seen.captions.get(seat) == "partner"),
                is_dealer=seen.calls.auction.dealer is seat,
                is_vulnerable=seen.calls.vulnerability.covers(seat),
            )


def _lay_out(grid: AuctionGrid, calls: AuctionView, bidder: SeatView | None = None) -> None:
    grid.set_auction(
        calls.auction,
        calls.vulnerability,
        marks=calls.marks,
        alerts=calls.alerts,
        captions=bidder.captions if bidder else None,
        asking=bidder is not None and bidder.is_asked,
        judged=calls.reasons,
    )
    grid.select(NO_CALL if calls.selected is None else calls.selected)
