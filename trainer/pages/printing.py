"""Pages on a printer, and as pictures for a preview."""

from collections.abc import Sequence
from enum import StrEnum

from PySide6.QtCore import QBuffer
from PySide6.QtGui import QImage, QPagedPaintDevice, QPainter

from trainer.pages.pdf import Pages, Sheet
from trainer.support.errors import InputError
from trainer.support.progress import Progress, unwatched

_PIXELS_A_POINT = 2


class PageSize(StrEnum):
    A4 = "a4"
    LETTER = "letter"

    @classmethod
    def usual(cls) -> "PageSize":
        return cls.LETTER if Sheet().is_letter else cls.A4


def as_png(pages: Pages, page: int, title: str) -> bytes:
    image = QImage(
        pages.layout.fullRectPoints().size() * _PIXELS_A_POINT, QImage.Format.Format_RGB32
    )
    image.fill("white")
    with QPainter(image) as painter:
        _paint(painter, pages, page, title)
    buffer = QBuffer()
    image.save(buffer, "PNG")  # type: ignore[call-overload]
    return bytes(buffer.data().data())


def print_pages(
    pages: Pages,
    printer: QPagedPaintDevice,
    chosen: Sequence[int],
    title: str,
    progress: Progress = unwatched,
) -> None:
    """The printer's origin must be the corner of its paper. Raises `InputError`."""
    painter = QPainter()
    if not painter.begin(printer):
        raise InputError("The printer did not answer. Save a PDF, and print that.")
    with painter:
        for done, page in enumerate(chosen):
            progress(done, len(chosen))
            if done:
                printer.newPage()
            _paint(painter, pages, page, title)


def _paint(painter: QPainter, pages: Pages, page: int, title: str) -> None:
    """As large as the device allows, since a printer may be given other paper."""
    whole, device = pages.layout.fullRectPoints(), painter.device()
    scale = min(device.width() / whole.width(), device.height() / whole.height())
    painter.save()
    painter.scale(scale, scale)
    painter.translate(pages.layout.paintRectPoints().topLeft())
    pages.paint(painter, page, title)
    painter.restore()
