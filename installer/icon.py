"""The trainer's icon, at each size that Windows shows."""

import struct

from PySide6.QtCore import QBuffer, Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

from trainer.support.locations import RESOURCES

SIZES = (16, 24, 32, 48, 64, 256)
_HEADER, _ENTRY = struct.Struct("<3H"), struct.Struct("<4B2H2I")


def windows_icon() -> bytes:
    """Qt can write an ICO file of one size only, so the list of pictures is written here."""
    pictures = list(map(_png, SIZES))
    index = _HEADER.pack(0, 1, len(SIZES))
    start = _HEADER.size + _ENTRY.size * len(SIZES)
    for size, picture in zip(SIZES, pictures, strict=True):
        index += _ENTRY.pack(size % 256, size % 256, 0, 0, 1, 32, len(picture), start)
        start += len(picture)
    return index + b"".join(pictures)


def _png(size: int) -> bytes:
    image = QImage(size, size, QImage.Format.Format_ARGB32)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        QSvgRenderer(str(RESOURCES / "icons" / "bidtrainer.svg")).render(painter)
    buffer = QBuffer()
    image.save(buffer, "PNG")  # type: ignore[call-overload]
    return bytes(buffer.data().data())
