"""A painted poker chip, at any size."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPen

from swtracker.ui.kit import glyphs
from swtracker.ui.kit.theme import colour


def poker_chip(painter: QPainter, disc: QRectF) -> None:
    side = disc.width()
    glyphs.box(painter, disc, side / 2, "accent", "accent_line", weight=side / 19)
    rim = disc.adjusted(side * 0.14, side * 0.14, -side * 0.14, -side * 0.14)
    painter.setPen(QPen(colour("card"), side * 0.14, c=Qt.PenCapStyle.FlatCap))
    for notch in range(6):
        painter.drawArc(rim, notch * 60 * 16, 26 * 16)
