"""The painted parts of a chase: its cards, the ends of the track, and the tokens on it."""

from PySide6.QtCore import QRect, QSize
from PySide6.QtGui import QPainter

from swtracker.core.cards import Card
from swtracker.ui.kit import glyphs
from swtracker.ui.kit.pieces import LEFT, Piece, write
from swtracker.ui.kit.theme import px, text_width

_TONES = {"hero": "info", "ally": "good", "foe": "bad"}


class ChaseCard(Piece):
    card: Card
    number: int
    width: int
    height: int
    here: bool = False
    """Whoever is selected is on it."""

    @property
    def name(self) -> str:
        return f"Card {self.number}, the {self.card.name}"

    def size(self) -> QSize:
        return QSize(px(self.width), px(self.height))

    def paint(self, painter: QPainter, rect: QRect) -> None:
        card, half = self.card, rect.height() // 2
        upper = rect.adjusted(0, half // 4, 0, -half)
        lower = rect.adjusted(0, half, 0, -half // 4)
        points = min(self.width // 2, self.height // 3)
        if self.here:
            glyphs.box(painter, rect.adjusted(-3, -3, 3, 3), px(8), outline="accent_line", weight=2)
        glyphs.box(painter, rect, px(6), "joker" if card.joker else "card", "edge")
        ink = "joker_ink" if card.joker else "card_red" if card.red else "card_black"
        if card.joker:
            glyphs.draw(painter, "star", upper.translated(0, px(2)), ink, px(points))
            write(painter, lower, "JOKER", ink, 11 if self.width > 44 else 8, bold=True)
        else:
            write(painter, upper, card[:-1], ink, points, bold=True)
            glyphs.draw(painter, card.suit, lower, ink, px(points - 2))


class TrackEnd(Piece):
    label: str
    height: int

    @property
    def name(self) -> str:
        return self.label

    def size(self) -> QSize:
        return QSize(px(20), px(self.height))

    def paint(self, painter: QPainter, rect: QRect) -> None:
        glyphs.box(painter, rect, px(6), outline="edge", dashed=True)
        glyphs.draw(painter, "plus", rect, "muted", px(10))


class Token(Piece):
    """A group that moves as one. Those aboard are named on a second line."""

    text: str
    whom: tuple[str, ...]
    side: str
    crew: str = ""
    star: bool = False
    chosen: bool = False
    down: bool = False
    alert: bool = False

    @property
    def name(self) -> str:
        return self.text

    def _glyph(self) -> str:
        return "cross" if self.down else "alert" if self.alert else "star" if self.star else ""

    def size(self) -> QSize:
        title = text_width(self.text, 12, bold=True) + px(13) * bool(self._glyph())
        return QSize(max(title, text_width(self.crew, 11)) + px(15), px(36 if self.crew else 22))

    def paint(self, painter: QPainter, rect: QRect) -> None:
        tone = "plain" if self.down else _TONES[self.side]
        ink, radius = f"{tone}_ink", px(8 if self.crew else 11)
        glyphs.box(painter, rect, radius, tone)
        if self.chosen:
            glyphs.box(painter, rect, radius, outline="accent_line", weight=2)
        line = QRect(rect.x() + px(7), rect.y(), rect.width() - px(13), px(22))
        write(painter, line.translated(0, px(14)), self.crew, ink, 11, align=LEFT)
        if glyph := self._glyph():
            glyphs.draw(painter, glyph, QRect(line.x(), line.y(), px(10), px(22)), ink, px(10))
            line.adjust(px(13), 0, 0, 0)
        write(painter, line, self.text, ink, 12, bold=True, align=LEFT)
