"""HTML to PDF, with or without a display.

The HTML is Qt's rich-text subset: tables, simple CSS and ``page-break-before``. Give sizes in
points; a pixel is one point too.
"""

import os
from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QBuffer, QLocale, QMarginsF, QRectF, QSizeF, Qt, QUrl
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
)
from PySide6.QtWidgets import QApplication

from trainer.support.files import write_atomically
from trainer.support.progress import Progress, unwatched

_POINTS_AN_INCH = 72
_MARGINS = QMarginsF(48, 44, 48, 30)
_FOOTER_HEIGHT = 24
_BLOCK_GAP = 10
_LETTER_COUNTRIES = (QLocale.Country.UnitedStates, QLocale.Country.Canada)

NEW_PAGE = "\f"
"""As a block, starts a new page."""


class _SealedDocument(QTextDocument):
    """A document that loads no picture or style sheet, so a page cannot read the user's files."""

    def loadResource(self, kind: int, name: QUrl | str) -> object:
        if kind != QTextDocument.ResourceType.ImageResource:
            return ""
        blank = QImage(1, 1, QImage.Format.Format_ARGB32)  # given nothing, Qt would open the file
        blank.fill(0)
        return blank


def write_pdf(
    html: str | Sequence[str],
    path: Path,
    title: str,
    style: str = "",
    progress: Progress = unwatched,
) -> int:
    """Write pages with the title and the page number at the foot, and return how many.

    Given several blocks of HTML, it keeps each on one page if it fits on one. `style` is CSS for
    them all. It may run on any thread once the application exists. Raises `InputError` if the
    file cannot be written.
    """
    _ensure_application()
    blocks = [html] if isinstance(html, str) else html
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = _writer(buffer, title)
    painter = QPainter(writer)
    try:
        pages = _Pages(writer, painter, title)
        for done, block in enumerate(blocks):
            progress(done, len(blocks))
            if block == NEW_PAGE:
                pages.turn()
            else:
                pages.add(block, style)
    finally:
        painter.end()
    write_atomically(path, bytes(buffer.data().data()))
    return pages.count


def first_pages(blocks: Sequence[str], style: str, progress: Progress = unwatched) -> list[int]:
    """The page that `write_pdf` gives each block; for a block of several pages, the last."""
    _ensure_application()
    buffer, numbers = QBuffer(), list[int]()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = _writer(buffer, "")
    with QPainter(writer) as painter:
        pages = _BlankPages(writer, painter, "")
        for block in blocks:
            progress(len(numbers), len(blocks))
            if block == NEW_PAGE:
                pages.turn()
            else:
                pages.add(block, style)
            numbers.append(pages.count)
    return numbers


def _ensure_application() -> None:
    """Fonts need an application. Ours needs no screen, whatever the desktop would have chosen."""
    if QGuiApplication.instance() is None:
        # Windows' offscreen platform finds no fonts, and Windows always has a desktop.
        QApplication(["bidtrainer", *([] if os.name == "nt" else ["-platform", "offscreen"])])


def _writer(buffer: QBuffer, title: str) -> QPdfWriter:
    is_letter = QLocale.system().territory() in _LETTER_COUNTRIES
    size = QPageSize(QPageSize.PageSizeId.Letter if is_letter else QPageSize.PageSizeId.A4)
    writer = QPdfWriter(buffer)
    writer.setResolution(_POINTS_AN_INCH)
    writer.setPageLayout(QPageLayout(size, QPageLayout.Orientation.Portrait, _MARGINS))
    writer.setTitle(title)
    writer.setCreator("bidtrainer")
    return writer


def _font(points: float) -> QFont:
    """The interface's family, at a size that does not follow the user's type setting."""
    font = QFont(QGuiApplication.font().family())
    font.setPointSizeF(points)
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    return font


class _Pages:
    def __init__(self, writer: QPdfWriter, painter: QPainter, title: str) -> None:
        self._writer, self._painter, self._title = writer, painter, title
        self._width = writer.width()
        self._height = writer.height() - _FOOTER_HEIGHT
        self._used = 0.0
        self.count = 1
        self._draw_footer()

    def turn(self) -> None:
        if self._used:
            self._writer.newPage()
            self._used = 0
            self.count += 1
            self._draw_footer()

    def add(self, html: str, style: str) -> None:
        document = self._document(html, style)
        height = document.size().height()
        if self._used + height > self._height or "page-break" in html:
            self.turn()
        if height <= self._height and "page-break" not in html:
            self._draw(document, 0, height)
            return
        document.setPageSize(QSizeF(self._width, self._height))
        for page in range(document.pageCount()):
            self.turn()
            self._draw(document, page * self._height, self._height)

    def _document(self, html: str, style: str) -> QTextDocument:
        document = _SealedDocument()
        document.documentLayout().setPaintDevice(self._writer)
        document.setUseDesignMetrics(True)
        document.setDocumentMargin(0)
        document.setDefaultFont(_font(10.5))
        document.setDefaultStyleSheet(style)
        document.setHtml(html)
        document.setTextWidth(self._width)
        return document

    def _draw(self, document: QTextDocument, top: float, height: float) -> None:
        context = QAbstractTextDocumentLayout.PaintContext()
        context.palette.setColor(QPalette.ColorRole.Text, QColor("black"))  # even in a dark theme
        # A line that only touches the page's edge belongs to its neighbour.
        context.clip = QRectF(-1, top + 2, self._width + 2, height - 4)
        self._painter.save()
        self._painter.translate(0, self._used - top)
        self._painter.setClipRect(context.clip.adjusted(0, -2, 0, 2))
        document.documentLayout().draw(self._painter, context)
        self._painter.restore()
        self._used += height + _BLOCK_GAP

    def _draw_footer(self) -> None:
        self._painter.setFont(_font(8))
        self._painter.setPen(QColor("#555555"))
        foot = QRectF(0, self._height, self._width, _FOOTER_HEIGHT)
        title = self._painter.fontMetrics().elidedText(
            self._title, Qt.TextElideMode.ElideRight, self._width - 40
        )
        bottom = Qt.AlignmentFlag.AlignBottom
        self._painter.drawText(foot, bottom | Qt.AlignmentFlag.AlignLeft, title)
        self._painter.drawText(foot, bottom | Qt.AlignmentFlag.AlignRight, str(self.count))


class _BlankPages(_Pages):
    """Pages that are laid out but not drawn."""

    def _draw(self, document: QTextDocument, top: float, height: float) -> None:
        self._used += height + _BLOCK_GAP
