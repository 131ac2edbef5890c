"""The table during the auction: the calls so far, the bidding box and the student's cards."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QWidget

from trainer.gui.widgets.auction_grid import AuctionGrid
from trainer.gui.widgets.bidding_box import BiddingBox
from trainer.gui.widgets.cards import HandFan
from trainer.gui.widgets.layout import MARGIN, Panel, column, row, scrolling
from trainer.gui.widgets.text import Text, set_tone


def felt_text(role: str = "body") -> Text:
    text = Text(role=role)
    set_tone(text, "felt")
    return text


class Felt(QFrame):
    """Green baize."""

    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("felt")


class BiddingView(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.auction = AuctionGrid(scale=1.35)
        self.box = BiddingBox()
        self.fan = HandFan()
        self.holder = felt_text()
        self.holder.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.other_hand = Text()
        """Partner's cards, for a student who bids both hands."""
        self._auction_area = scrolling(self.auction)
        self._auction_area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._auction_area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._auction_area.verticalScrollBar().rangeChanged.connect(self._show_latest_call)
        calls, choices = Panel(), Panel()
        calls.body.addWidget(self._auction_area, 1)
        calls.body.addWidget(self.other_hand)
        choices.body.addWidget(self.box)
        for panel in (calls, choices):
            panel.body.setContentsMargins(8, 8, 8, 8)
        upper = row(calls, choices, gap=MARGIN)
        upper.setStretch(0, 1)
        upper.setStretch(1, 1)
        layout = column(upper, self.fan, self.holder, gap=10)
        layout.setStretch(0, 12)
        layout.setStretch(1, 5)
        self.setLayout(layout)

    def _show_latest_call(self, _least: int, most: int) -> None:
        self._auction_area.verticalScrollBar().setValue(most)
