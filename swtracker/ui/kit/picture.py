"""Small pictures that are kept as text: making one from a file, and painting it."""

import base64
import binascii
from functools import lru_cache
from pathlib import Path

from PySide6.QtCore import QBuffer, QIODevice, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QImage, QImageReader, QPainter, QPainterPath

from swtracker.core.refusal import Refused
from swtracker.core.wording import quoted
from swtracker.storage.files import MEGABYTE, read_bytes
from swtracker.ui.kit import glyphs
from swtracker.ui.kit.pieces import Piece, write
from swtracker.ui.kit.theme import px

SUFFIXES = ("png", "jpg", "jpeg", "webp", "gif", "bmp")
SIDE = 256
_FORMATS = (b"png", b"jpeg", b"webp", b"gif", b"bmp")
_LARGEST_FILE = 40 * MEGABYTE
_MOST_PIXELS = 60_000_000
_MOST_KEPT_PIXELS = 1024 * 1024
_BACKDROP = "#6b7280"


def _decoded(data: bytes, most_pixels: int) -> QImage:
    """Raises ValueError. The size is checked before any room is made for the pixels."""
    buffer = QBuffer()
    buffer.setData(data)
    reader = QImageReader(buffer)
    reader.setAutoTransform(True)
    try:
        if reader.format().data() not in _FORMATS:
            raise ValueError("is not a PNG, JPEG, WebP, GIF or BMP picture")
        if reader.size().width() * reader.size().height() > most_pixels:
            raise ValueError(f"has more than {most_pixels // 1_000_000} million pixels")
        if (image := reader.read()).isNull():
            raise ValueError("is a damaged picture")
        return image
    finally:
        # The reader must let go of the buffer before either is collected.
        del reader


def scaled_down(path: Path) -> str:
    """The picture in a file, as a small JPEG in base64."""
    try:
        image = _decoded(read_bytes(path, _LARGEST_FILE), _MOST_PIXELS)
    except ValueError as error:
        raise Refused(f"{quoted(path.name)} {error}") from None
    size = image.size()
    if max(size.width(), size.height()) > SIDE:
        size = size.scaled(SIDE, SIDE, Qt.AspectRatioMode.KeepAspectRatio).expandedTo(QSize(1, 1))
    small = QImage(size, QImage.Format.Format_RGB32)
    small.fill(_BACKDROP)
    with QPainter(small) as painter:
        painter.drawImage(0, 0, image.scaled(size, mode=Qt.TransformationMode.SmoothTransformation))
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    small.save(buffer, "JPEG", 82)  # type: ignore[call-overload]
    return base64.b64encode(buffer.data().data()).decode()


@lru_cache(maxsize=64)
def square(text: str, side: int) -> QImage | None:
    """Cut from near the top, where a face usually is."""
    try:
        image = _decoded(base64.b64decode(text), _MOST_KEPT_PIXELS)
    except (ValueError, binascii.Error):
        return None
    least = min(image.width(), image.height())
    cut = image.copy((image.width() - least) // 2, (image.height() - least) // 6, least, least)
    return cut.scaled(side, side, mode=Qt.TransformationMode.SmoothTransformation)


class Picture(Piece):
    """With no picture, or one that cannot be read, it is an empty frame."""

    text: str
    side: int = 48

    @property
    def name(self) -> str:
        return "Portrait"

    def size(self) -> QSize:
        return QSize(px(self.side), px(self.side))

    def paint(self, painter: QPainter, rect: QRect) -> None:
        pixels = round(rect.width() * painter.device().devicePixelRatioF())
        image = square(self.text, pixels) if self.text else None
        if image is None:
            glyphs.box(painter, rect, px(8), outline="edge", dashed=True)
            glyphs.draw(painter, "plus", rect.adjusted(0, 0, 0, -px(16)), "faint", px(13))
            write(painter, rect.adjusted(0, px(22), 0, 0), self.name, "muted", 11)
            return
        frame = QPainterPath()
        frame.addRoundedRect(QRectF(rect), px(8), px(8))
        painter.save()
        painter.setClipPath(frame, Qt.ClipOperation.IntersectClip)
        painter.drawImage(rect, image)
        painter.restore()
        glyphs.box(painter, rect, px(8), outline="edge")
