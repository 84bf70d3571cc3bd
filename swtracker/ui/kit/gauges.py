"""Pieces that show an amount: a track, a bar of chances, and a tile with a price."""

from typing import NamedTuple

from PySide6.QtCore import QRect, QRectF, QSize
from PySide6.QtGui import QPainter, QPainterPath

from swtracker.ui.kit import glyphs
from swtracker.ui.kit.pieces import LEFT, Piece, write
from swtracker.ui.kit.theme import colour, px, text_width

_MOST_NOTCHES = 20


class Meter(Piece):
    """A notched track, with its figures beside it."""

    what: str
    level: int
    most: int
    width: int = 84

    @property
    def name(self) -> str:
        return f"{self.what} {self.level} of {self.most}"

    def size(self) -> QSize:
        return QSize(px(self.width + 6) + text_width(f"{self.most}/{self.most}", 12, True), px(20))

    def paint(self, painter: QPainter, rect: QRect) -> None:
        notches = min(self.most, _MOST_NOTCHES)
        filled = -(-self.level * notches // max(self.most, 1))
        role = "wound" if self.level * 3 <= self.most else "ally"
        step = px(self.width) / max(notches, 1)
        for notch in range(notches):
            box = QRectF(rect.x() + notch * step, rect.y() + px(5), step - px(1.5), px(10))
            glyphs.box(painter, box, px(1.5), role if notch < filled else "hover")
        figures = rect.adjusted(px(self.width + 5), 0, 1, 0)
        write(painter, figures, f"{self.level}/{self.most}", "text", 12, True, LEFT)


class Share(NamedTuple):
    label: str
    chance: float
    tone: str

    def __str__(self) -> str:
        return f"{self.label} {self.chance:.0%}"


class ChanceBar(Piece):
    """Fills the line. A thin share is widened enough to be read."""

    shares: tuple[Share, ...]

    @property
    def name(self) -> str:
        return ", ".join(str(each) for each in self.shares if each.chance)

    def size(self) -> QSize:
        return QSize(px(4000), px(26))

    def paint(self, painter: QPainter, rect: QRect) -> None:
        shares = [each for each in self.shares if each.chance]
        least = [text_width(str(each), 12) + px(12) for each in shares]
        widths = [max(e.chance * rect.width(), w) for e, w in zip(shares, least, strict=True)]
        excess, slack = sum(widths) - rect.width(), sum(widths) - sum(least)
        outline = QPainterPath()
        outline.addRoundedRect(QRectF(rect), px(6), px(6))
        painter.save()
        painter.setClipPath(outline)
        x = float(rect.x())
        for share, width, floor in zip(shares, widths, least, strict=True):
            width -= excess * ((width - floor) / slack if slack > excess else width / sum(widths))
            part = QRect(round(x), rect.y(), round(width) - 1, rect.height())
            painter.fillRect(part, colour(share.tone))
            write(painter, part, str(share), f"{share.tone}_ink", 12)
            x += width
        painter.restore()


def _coin(painter: QPainter, rect: QRectF, bright: bool) -> None:
    glyphs.draw(painter, "D", rect, "accent_line" if bright else "edge")


class Coins(Piece):
    """Points to spend. Those already spent stay, dimmed."""

    left: int
    spent: int = 0

    def size(self) -> QSize:
        return QSize(px(16) * (self.left + self.spent), px(20))

    def paint(self, painter: QPainter, rect: QRect) -> None:
        for index in range(self.left + self.spent):
            place = QRectF(rect.x() + px(16) * index, rect.y() + px(2), px(16), px(16))
            _coin(painter, place, index < self.left)


class PriceTile(Piece):
    """Something to buy. It is an outline unless it can be bought now."""

    title: str
    detail: str
    cost: int
    key: str = ""

    @property
    def name(self) -> str:
        return self.title

    def size(self) -> QSize:
        return QSize(px(160), px(46))

    def paint(self, painter: QPainter, rect: QRect) -> None:
        glyphs.box(
            painter, rect, px(6), "raised" if self.live else "", "edge" if self.live else "line"
        )
        top = QRect(rect.x() + px(9), rect.y() + px(5), rect.width() - px(18), px(19))
        write(painter, top, self.title, "text" if self.live else "muted", 13, True, LEFT)
        write(painter, top.translated(0, px(17)), self.detail, "muted", 12, align=LEFT)
        x = top.x() + text_width(self.title, 13, True) + px(6)
        for index in range(self.cost):
            _coin(painter, QRectF(x + px(11) * index, top.y() + px(4), px(11), px(11)), self.live)
        if self.key:
            cap = QRect(top.right() - px(16), top.y() + px(2), px(18), px(16))
            glyphs.box(painter, cap, px(4), outline="muted" if self.live else "edge")
            write(painter, cap, self.key, "muted", 11)
