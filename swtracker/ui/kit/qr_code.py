"""A QR code, which is black on white in either theme, since not every camera reads the reverse."""

from PySide6.QtCore import QRect, QSize
from PySide6.QtGui import QImage, QPainter

from swtracker.ui.kit.pieces import Piece
from swtracker.ui.kit.theme import px


class QrCode(Piece):
    rows: tuple[bytes, ...]
    side: int = 232

    @property
    def name(self) -> str:
        return "QR code"

    def size(self) -> QSize:
        return QSize(px(self.side), px(self.side))

    def paint(self, painter: QPainter, rect: QRect) -> None:
        count, squares = len(self.rows), b"".join(self.rows)
        image = QImage(squares, count, count, count, QImage.Format.Format_Indexed8)
        image.setColorTable([0xFFFFFFFF, 0xFF000000])
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, False)
        painter.drawImage(rect, image)
        painter.restore()
