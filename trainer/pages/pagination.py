"""Where blocks of HTML will fall in a PDF, for a table of contents."""

from collections.abc import Sequence

from PySide6.QtCore import QBuffer
from PySide6.QtGui import QPainter, QTextDocument

from trainer.pages import pdf
from trainer.support.progress import Progress


class _BlankPages(pdf._Pages):
    def _draw(self, document: QTextDocument, top: float, height: float) -> None:
        self._used += height + pdf._BLOCK_GAP


def first_pages(blocks: Sequence[str], style: str, progress: Progress) -> list[int]:
    """The page that `pdf.write_pdf` gives each block; for one of several pages, the last."""
    pdf._ensure_application()
    buffer, numbers = QBuffer(), list[int]()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = pdf._writer(buffer, "")
    with QPainter(writer) as painter:
        pages = _BlankPages(writer, painter, "")
        for block in blocks:
            progress(len(numbers), len(blocks))
            if block == pdf.NEW_PAGE:
                pages.turn()
            else:
                pages.add(block, style)
            numbers.append(pages.count)
    return numbers
