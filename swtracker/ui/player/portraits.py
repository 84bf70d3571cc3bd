"""A seat's portrait, or its initials. The frame's shape tells the side, as its colour does."""

import math
import zlib

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import (
    QBrush,
    QColor,
    QLinearGradient,
    QPainterPath,
    QPen,
    QPolygonF,
    QTransform,
)

from swtracker.core.board import Seat, Side
from swtracker.ui.kit import picture
from swtracker.ui.kit.theme import colour
from swtracker.ui.player.canvas import CENTRE, SMALL, Canvas, width_of

_HUES = {"hero": 218, "ally": 150, "foe": 2}
_HUE_SPREAD = 44


def _frame(side: Side, rect: QRectF) -> QPainterPath:
    path = QPainterPath()
    if side == "hero":
        path.addEllipse(rect)
    elif side == "ally":
        inset = rect.width() * 0.04
        path.addRoundedRect(rect.adjusted(inset, inset, -inset, -inset), 5 * inset, 5 * inset)
    else:
        reach = rect.width() * 0.53
        turns = (math.pi * corner / 3 for corner in range(6))
        corners = [rect.center() + QPointF(math.sin(a), math.cos(a)) * reach for a in turns]
        path.addPolygon(QPolygonF(corners))
        path.closeSubpath()
    return path


def initials(name: str) -> str:
    firsts = [next(filter(str.isalnum, word), "") for word in name.split()]
    letters = list(filter(None, firsts))
    return "".join(letters[:1] + letters[1:][-1:]).upper()[:2] or "?"


def _tint(seat: Seat, rect: QRectF) -> QLinearGradient:
    """Each name has a shade of its own, the same from one evening to the next."""
    shift = zlib.crc32(seat.name.encode(errors="replace")) % _HUE_SPREAD - _HUE_SPREAD // 2
    hue = _HUES[seat.side] + shift
    gradient = QLinearGradient(rect.topLeft(), rect.bottomRight())
    light = 80 if seat.side == "ally" else 112
    gradient.setStops(
        [(0, QColor.fromHsl(hue % 360, 125, light)), (1, QColor.fromHsl((hue - 12) % 360, 140, 40))]
    )
    return gradient


def paint(canvas: Canvas, rect: QRectF, seat: Seat) -> None:
    side, frame = rect.width(), _frame(seat.side, rect)
    with canvas.saved() as painter:
        pixels = min(round(side * painter.deviceTransform().m11()), picture.SIDE)
        image = picture.square(seat.portrait, max(pixels, 1)) if seat.portrait else None
        if image is None:
            painter.fillPath(frame, _tint(seat, rect))
            letters = initials(seat.name)
            size = max(round(side * 0.35), SMALL)
            fits = width_of(letters, size) < side * 0.8
            canvas.text(rect, letters if fits else letters[0], size, "card", CENTRE)
        else:
            # A brush has smooth edges, where a clip would not.
            brush, zoom = QBrush(image), side * 1.06 / image.width()
            corner = rect.topLeft() - QPointF(side, side) * 0.03
            brush.setTransform(QTransform(zoom, 0, 0, zoom, corner.x(), corner.y()))
            painter.fillPath(frame, brush)
        rim = QPen(colour(seat.side), 2 + side / 55, j=Qt.PenJoinStyle.RoundJoin)
        painter.strokePath(frame, rim)
