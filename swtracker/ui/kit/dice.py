"""Painted dice."""

import math
from functools import cache

from PySide6.QtCore import QPointF, QRect, QSize, Qt
from PySide6.QtGui import QPainter, QPen, QPolygonF

from swtracker.ui.kit.pieces import Piece, write
from swtracker.ui.kit.theme import colour, px, text_width

_CAPTION = 15
_OUTLINES = {
    4: ((50, 4), (102, 92), (-2, 92)),
    6: ((10, 10), (90, 10), (90, 90), (10, 90)),
    8: ((50, 0), (100, 50), (50, 100), (0, 50)),
    10: ((50, 2), (98, 40), (98, 62), (50, 98), (2, 62), (2, 40)),
}


@cache
def _outline(sides: int) -> tuple[tuple[float, float], ...]:
    """In a box of 100 by 100. A die of no usual size is a plain token."""
    if sides in _OUTLINES:
        return _OUTLINES[sides]
    corners, radius, middle = {12: (5, 52, 54), 20: (6, 50, 50)}.get(sides, (40, 46, 50))
    angles = (2 * math.pi * corner / corners for corner in range(corners))
    return tuple((50 + radius * math.sin(a), middle - radius * math.cos(a)) for a in angles)


class Die(Piece):
    """Its shape gives its size. It shows a face, or else its number of sides."""

    sides: int
    face: str = ""
    tone: str = "info"
    caption: str = ""
    span: int = 38
    hollow: bool = False

    @property
    def name(self) -> str:
        die = f"d{self.sides}" if self.sides else ""
        return " ".join(dict.fromkeys(filter(None, (self.caption, die, self.face))))

    def size(self) -> QSize:
        width = max(px(self.span), text_width(self.caption, 11) + 2)
        return QSize(width, px(self.span + _CAPTION * bool(self.caption)))

    def paint(self, painter: QPainter, rect: QRect) -> None:
        span, ink = px(self.span), "muted" if self.hollow else f"{self.tone}_ink"
        body = QRect(rect.x() + (rect.width() - span) // 2, rect.y(), span, span)
        scale = (span - 3) / 100
        corners = (QPointF(x * scale + 1.5, y * scale + 1.5) for x, y in _outline(self.sides))
        edge = colour("faint" if self.hollow or self.tone == "plain" else ink)
        painter.setPen(QPen(edge, 1.3, j=Qt.PenJoinStyle.RoundJoin))
        painter.setBrush(Qt.BrushStyle.NoBrush if self.hollow else colour(self.tone))
        painter.drawPolygon(QPolygonF(list(corners)).translated(body.topLeft()))
        # A triangle has its room low down.
        drop = span // 7 if self.sides == 4 else span // 25 if self.sides == 12 else 0
        text = self.face or (f"d{self.sides}" if self.span > 32 else str(self.sides))
        points = max(round(self.span * (0.42 if self.face else 0.3)), 12)
        write(painter, body.translated(0, drop), text, ink, points, bold=True)
        below = QRect(rect.x(), body.bottom() + 1, rect.width(), px(_CAPTION))
        write(painter, below, self.caption, "muted", 11)
