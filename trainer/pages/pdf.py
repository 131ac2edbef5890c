"""HTML to PDF, with or without a display.

The HTML is Qt's rich-text subset: tables and simple CSS. Give sizes in points;
a pixel is one point too.
"""

import os
import sys
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import (
    QBuffer,
    QLocale,
    QMarginsF,
    QMessageLogContext,
    QRectF,
    QSizeF,
    Qt,
    QtMsgType,
    QUrl,
    qInstallMessageHandler,
)
from PySide6.QtGui import (
    QAbstractTextDocumentLayout,
    QColor,
    QFont,
    QGuiApplication,
    QImage,
    QPageLayout,
    QPageSize,
    QPainter,
    QPalette,
    QPdfWriter,
    QTextDocument,
    QTextTable,
)
from PySide6.QtWidgets import QApplication

from trainer.support.files import write_atomically
from trainer.support.progress import Progress, unwatched

_POINTS_AN_INCH = 72
_MARGINS = QMarginsF(48, 44, 48, 30)
_FOOTER_HEIGHT, _SLIM_FOOTER = 24, 11
_BLOCK_GAP = 10
_FEWEST_ROWS = 3
_LETTER_COUNTRIES = (QLocale.Country.UnitedStates, QLocale.Country.Canada)


class _SealedDocument(QTextDocument):
    """A document that loads no picture or style sheet, so a page cannot read the user's files."""

    def loadResource(self, kind: int, name: QUrl | str) -> object:
        if kind != QTextDocument.ResourceType.ImageResource:
            return ""
        blank = QImage(1, 1, QImage.Format.Format_ARGB32)  # given nothing, Qt would open the file
        blank.fill(0)
        return blank


class Sheet(NamedTuple):
    paper: str = ""
    """``a4`` or ``letter``; by default that of the user's country."""
    landscape: bool = False
    margin: float | None = None
    fineness: int = 1
    """Dots to a point. Type comes in whole dots."""

    @property
    def is_letter(self) -> bool:
        is_usual = QLocale.system().territory() in _LETTER_COUNTRIES
        return self.paper == "letter" if self.paper else is_usual


_USUAL_SHEET = Sheet()


class _Slice(NamedTuple):
    """A strip of a laid-out block, and how far down its page it goes."""

    document: QTextDocument
    top: float
    height: float
    place: float


class Pages:
    """Blocks of HTML, each laid out once and given its place on a page.

    It may be used on any one thread once the application exists.
    """

    def __init__(self, style: str = "", sheet: Sheet = _USUAL_SHEET) -> None:
        """`style` is CSS for every block."""
        _ensure_application()
        self._style, self._sheet = style, sheet
        self._buffer = QBuffer()
        self._measure = _writer(self._buffer, sheet)
        self.layout = self._measure.pageLayout()
        self._footer = _FOOTER_HEIGHT if sheet.margin is None else _SLIM_FOOTER * sheet.fineness
        self._width = self._measure.width()
        self._height = self._measure.height() - self._footer
        self._pages: list[list[_Slice]] = [[]]
        self._used = 0.0

    def __len__(self) -> int:
        return len(self._pages)

    def turn(self) -> None:
        if self._used:
            self._pages.append([])
            self._used = 0

    def add(self, html: str) -> None:
        """A block that is kept on one page if it fits on one."""
        document = self._document(html)
        height = document.size().height()
        if self._used + height > self._height:
            self.turn()
        if height <= self._height:
            self._place(document, 0, height)
        else:
            self._run_on(document)
        self._used += _BLOCK_GAP

    def add_table(self, html: str, depths: Sequence[int]) -> int:
        """A block that ends with a table, which may break between rows and repeats its first.

        `depths` says how far each later row is set in: those that it is under are repeated too.
        Returns the page on which it starts.
        """
        document = self._document(html)
        band, *edges = _row_edges(document)
        room = self._height - edges[0]
        tallest = max(end - start for start, end in pairwise(edges))
        if tallest > room:
            self.turn()
            first_page = len(self)
            self._run_on(document)
            return first_page
        # Neither a heading nor a last row is left alone on a page.
        is_short = len(edges) <= 2 * _FEWEST_ROWS
        if self._used + edges[-1 if is_short else _FEWEST_ROWS] > self._height:
            self.turn()
        first_page, top = len(self), 0.0
        while self._used + edges[-1] - top > self._height:
            fitting = [edge for edge in edges if top < edge <= top + self._height - self._used]
            bottom = max([e for e in fitting if e <= edges[-_FEWEST_ROWS:][0]] or fitting)
            self._place(document, top, bottom - top)
            self.turn()
            self._place(document, band, edges[0] - band)
            top = bottom
            above = [edges[row : row + 2] for row in _rows_over(edges.index(top), depths)]
            if sum(end - start for start, end in above) + tallest <= room:
                for start, end in above:
                    self._place(document, start, end - start)
        self._place(document, top, edges[-1] - top)
        self._used += _BLOCK_GAP
        return first_page

    def follow_with(self, others: "Pages") -> None:
        self._pages += others._pages

    def write(self, path: Path, title: str, progress: Progress = unwatched) -> None:
        """With the title and the page number at each foot. Raises `InputError`."""
        write_atomically(path, self.as_pdf(title, progress))

    def as_pdf(self, title: str, progress: Progress = unwatched) -> bytes:
        buffer = QBuffer()
        writer = _writer(buffer, self._sheet)
        writer.setTitle(title)
        with QPainter(writer) as painter:
            for done in range(len(self)):
                progress(done, len(self))
                if done:
                    writer.newPage()
                self.paint(painter, done, title)
        return bytes(buffer.data().data())

    def paint(self, painter: QPainter, page: int, title: str) -> None:
        """In points, from the corner of the margins. Pages count from 0."""
        self._draw_footer(painter, title, page + 1)
        for each in self._pages[page]:
            self._draw(painter, each)

    def _place(self, document: QTextDocument, top: float, height: float) -> None:
        self._pages[-1].append(_Slice(document, top, height, self._used))
        self._used += height

    def _run_on(self, document: QTextDocument) -> None:
        """Let Qt break a block that is longer than a page."""
        document.setPageSize(QSizeF(self._width, self._height))
        for page in range(document.pageCount()):
            self.turn()
            self._place(document, page * self._height, self._height)

    def _document(self, html: str) -> QTextDocument:
        document = _SealedDocument()
        document.setUndoRedoEnabled(False)
        document.setLayoutEnabled(False)  # or each setting would lay it all out again
        document.documentLayout().setPaintDevice(self._measure)
        document.setUseDesignMetrics(True)
        document.setDocumentMargin(0)
        document.setDefaultFont(_font(10.5))
        document.setDefaultStyleSheet(self._style)
        document.setTextWidth(self._width)
        document.setHtml(html)
        document.setLayoutEnabled(True)
        return document

    def _draw(self, painter: QPainter, strip: _Slice) -> None:
        context = QAbstractTextDocumentLayout.PaintContext()
        context.palette.setColor(QPalette.ColorRole.Text, QColor("black"))  # even in a dark theme
        # A line that only touches the strip's edge belongs to its neighbour.
        context.clip = QRectF(-1, strip.top + 2, self._width + 2, strip.height - 4)
        painter.save()
        painter.translate(0, strip.place - strip.top)
        painter.setClipRect(context.clip.adjusted(0, -2, 0, 2))
        strip.document.documentLayout().draw(painter, context)
        painter.restore()

    def _draw_footer(self, painter: QPainter, title: str, number: int) -> None:
        font = _font(8)
        # A size in points would follow the device, which is already scaled.
        font.setPixelSize(8 * self._sheet.fineness)
        painter.setFont(font)
        painter.setPen(QColor("#555555"))
        foot = QRectF(0, self._height, self._width, self._footer)
        title = painter.fontMetrics().elidedText(
            title, Qt.TextElideMode.ElideRight, self._width - 40
        )
        bottom = Qt.AlignmentFlag.AlignBottom
        painter.drawText(foot, bottom | Qt.AlignmentFlag.AlignLeft, title)
        painter.drawText(foot, bottom | Qt.AlignmentFlag.AlignRight, str(number))


def _row_edges(document: QTextDocument) -> list[float]:
    """How far down each row of the last table starts, and where the last row ends."""
    table, layout = document.rootFrame().childFrames()[-1], document.documentLayout()
    assert isinstance(table, QTextTable)
    cells = (table.cellAt(row, 0) for row in range(table.rows()))
    tops = [
        layout.blockBoundingRect(document.findBlock(cell.firstPosition())).top()
        - cell.format().toTableCellFormat().topPadding()
        for cell in cells
    ]
    return [*tops, document.size().height()]


def _rows_over(row: int, depths: Sequence[int]) -> list[int]:
    """The rows under which this one is set in, outermost first."""
    over: list[int] = []
    for earlier in range(row):
        over[depths[earlier] :] = [earlier]
    return over[: depths[row]]


def _ensure_application() -> None:
    """Fonts need an application. Ours needs no screen, whatever the desktop would have chosen."""
    if QGuiApplication.instance() is None:
        previous = qInstallMessageHandler(_pass_on)
        # Windows' offscreen platform finds no fonts, and Windows always has a desktop.
        QApplication(["bidtrainer", *([] if os.name == "nt" else ["-platform", "offscreen"])])
        qInstallMessageHandler(previous)


def _pass_on(_kind: QtMsgType, _context: QMessageLogContext, message: str) -> None:
    """That Qt has changed to a UTF-8 locale is nothing that the user needs to know."""
    if not message.startswith("Detected locale"):
        print(message, file=sys.stderr)


def _writer(buffer: QBuffer, sheet: Sheet) -> QPdfWriter:
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    size = QPageSize(QPageSize.PageSizeId.Letter if sheet.is_letter else QPageSize.PageSizeId.A4)
    writer = QPdfWriter(buffer)
    writer.setResolution(_POINTS_AN_INCH * sheet.fineness)
    ways = QPageLayout.Orientation
    margins = _MARGINS if sheet.margin is None else QMarginsF(*[sheet.margin] * 4)
    way = ways.Landscape if sheet.landscape else ways.Portrait
    writer.setPageLayout(QPageLayout(size, way, margins))
    writer.setCreator("bidtrainer")
    return writer


def _font(points: float) -> QFont:
    """The interface's family, at a size that does not follow the user's type setting."""
    font = QFont(QGuiApplication.font().family())
    font.setPointSizeF(points)
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    return font
