"""The end of a board: all four hands and both auctions."""

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from trainer.gui import theme
from trainer.gui.widgets.auction_grid import AuctionGrid
from trainer.gui.widgets.diagram import DealDiagram
from trainer.gui.widgets.layout import MARGIN, Panel, column, row, scrolling

_DEAL_WIDTH, _DEAL_HEIGHT = 30, 20.5  # in sizes of type


class ReviewView(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.deal = DealDiagram()
        self.own = AuctionGrid()
        self.model = AuctionGrid()
        self.model.setAccessibleName("The system's auction")
        cards, own, self.model_panel = Panel(), Panel("Your auction"), Panel("The system's auction")
        cards.body.addLayout(row(None, self.deal, None))
        cards.body.setContentsMargins(MARGIN, 6, MARGIN, 6)
        for panel, grid in ((own, self.own), (self.model_panel, self.model)):
            panel.body.addWidget(grid, 1)
        auctions = row(own, self.model_panel, gap=MARGIN)
        auctions.setStretch(0, 1)
        auctions.setStretch(1, 1)
        layout = column(cards, auctions, gap=MARGIN)
        layout.setStretch(1, 1)
        self.setLayout(column(scrolling(layout)))

    def resizeEvent(self, event: QResizeEvent) -> None:
        """The deal grows with a large window, and with large type as far as it stays in sight."""
        fitting = min(self.height() / _DEAL_HEIGHT, self.width() / _DEAL_WIDTH)
        wanted = max(self.fontInfo().pixelSize(), self.height() * 0.55 / _DEAL_HEIGHT)
        self.deal.set_type_size(max(theme.NORMAL_PIXELS * 0.9, min(wanted, fitting)))
