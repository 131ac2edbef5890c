"""The end of a board: all four hands and both auctions."""

from PySide6.QtCore import QEvent
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QWidget

from trainer.gui import theme
from trainer.gui.practise.cloth import well
from trainer.gui.widgets.auction_grid import AuctionGrid
from trainer.gui.widgets.diagram import DealDiagram
from trainer.gui.widgets.layout import MARGIN, column, row, scrolling

_DEAL_WIDTH, _DEAL_HEIGHT, _AUCTION_WIDTH = 27, 22.5, 17  # in sizes of type
_SMALLEST = 0.8
"""The deal's type may shrink to this share of the rest, to keep the auctions beside it."""
_ACROSS, _DOWN = QBoxLayout.Direction.LeftToRight, QBoxLayout.Direction.TopToBottom


class ReviewView(QWidget):
    """The auctions go beside the deal, where a long one stays in sight; with large type, below."""

    def __init__(self) -> None:
        super().__init__()
        self.deal = DealDiagram(on_felt=True)
        self.own = AuctionGrid(on_felt=True)
        self.model = AuctionGrid(on_felt=True)
        self.model.setAccessibleName("The system's auction")
        cards = column(None, self.deal, None, gap=0)
        self._own_panel, self._model_panel = well("Your auction"), well("Model")
        for panel, grid in ((self._own_panel, self.own), (self._model_panel, self.model)):
            panel.body.addWidget(grid, 1)
        self._auctions = row(self._own_panel, self._model_panel)
        self._auctions.setStretch(0, 1)
        self._auctions.setStretch(1, 1)
        self._whole = column(cards, self._auctions, gap=MARGIN)
        self.setLayout(column(scrolling(self._whole)))

    def name_auctions(self, whose: str) -> None:
        """`whose` is the owner of the model auction, which is shown only if it differs."""
        is_same = self.own.auction == self.model.auction
        self._own_panel.title.set_text("Your auction" + f", and the {whose}'s" * is_same)
        self._model_panel.title.set_text(f"The {whose}'s auction")
        self._model_panel.setVisible(not is_same)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.FontChange:
            self._arrange()

    def _arrange(self) -> None:
        """The deal grows with a large window, and with large type as far as it stays in sight."""
        pixels, both = self.fontInfo().pixelSize(), _DEAL_WIDTH + _AUCTION_WIDTH
        is_wide = self.width() >= both * pixels * _SMALLEST
        self._whole.setDirection(_ACROSS if is_wide else _DOWN)
        self._auctions.setDirection(_DOWN if is_wide else _ACROSS)
        self._whole.setStretch(0, _DEAL_WIDTH if is_wide else 0)
        self._whole.setStretch(1, _AUCTION_WIDTH)
        across = self.width() / both if is_wide else min(pixels, self.width() / _DEAL_WIDTH)
        fitting = min(across, self.height() / _DEAL_HEIGHT)
        self.deal.set_type_size(max(theme.NORMAL_PIXELS * 0.9, fitting))
