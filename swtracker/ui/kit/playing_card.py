"""A painted playing card."""

from collections.abc import Callable

from PySide6.QtCore import QRect, QSize
from PySide6.QtGui import QPainter

from swtracker.core.cards import RANKS, SUITS, Card
from swtracker.core.wording import sentence
from swtracker.ui.kit import glyphs
from swtracker.ui.kit.handlers import Act
from swtracker.ui.kit.menus import Entry
from swtracker.ui.kit.pieces import Piece, write
from swtracker.ui.kit.theme import px, text_width


class PlayingCard(Piece):
    spent_opacity = 0.5
    cached = True
    card: Card | None
    """None is an empty place, or with a `word`, a card face down."""
    word: str = ""
    spent: bool = False

    @property
    def name(self) -> str:
        return self.word or (self.card.name if self.card else "no card")

    def size(self) -> QSize:
        return QSize(px(38), px(52))

    def paint(self, painter: QPainter, rect: QRect) -> None:
        card, radius = self.card, px(5)
        painter.save()
        if self.spent:
            painter.setOpacity(self.spent_opacity)
        if self.word:
            glyphs.box(painter, rect, radius, "info", "focus")
            write(painter, rect, self.word, "info_ink", 11, bold=True)
        elif card is None:
            glyphs.box(painter, rect, radius, outline="edge", dashed=True)
        elif card.joker:
            glyphs.box(painter, rect, radius, "joker")
            self._paint_joker(painter, rect)
        else:
            glyphs.box(painter, rect, radius, "card", "edge")
            self._paint_face(painter, rect, card, "card_red" if card.red else "card_black")
        painter.restore()

    def _paint_joker(self, painter: QPainter, rect: QRect) -> None:
        upper, lower = _halves(rect)
        glyphs.draw(painter, "star", upper.translated(0, px(3)), "joker_ink", px(17))
        write(painter, lower.translated(0, px(2)), "JOKER", "joker_ink", 9, bold=True)

    def _paint_face(self, painter: QPainter, rect: QRect, card: Card, ink: str) -> None:
        upper, lower = _halves(rect)
        write(painter, upper, card[:-1], ink, 19, bold=True)
        glyphs.draw(painter, card.suit, lower, ink, px(16))


def _halves(rect: QRect) -> tuple[QRect, QRect]:
    return rect.adjusted(0, px(4), 0, -px(25)), rect.adjusted(0, px(26), 0, -px(6))


class SmallCard(PlayingCard):
    """On its side, for a row of one line."""

    spent_opacity = 0.55

    def size(self) -> QSize:
        return QSize(px(38), px(26))

    def _paint_joker(self, painter: QPainter, rect: QRect) -> None:
        write(painter, rect, "JOKER", "joker_ink", 10, bold=True)

    def _paint_face(self, painter: QPainter, rect: QRect, card: Card, ink: str) -> None:
        rank, suit = text_width(card[:-1], 15, True), px(12)
        left = rect.x() + (rect.width() - rank - suit - px(1)) // 2
        write(painter, QRect(left, rect.y(), rank, rect.height()), card[:-1], ink, 15, True)
        beside = QRect(left + rank + px(1), rect.y(), suit, rect.height())
        glyphs.draw(painter, card.suit, beside, ink, suit)


def card_entries(choose: Callable[[Card], Act]) -> list[Entry]:
    """A menu of the whole pack."""

    def entry(code: str) -> Entry:
        card = Card.read(code)
        return Entry(sentence(card.name), choose(card))

    suits = [
        Entry(name, children=[entry(rank + suit) for rank in reversed(RANKS)])
        for suit, name in reversed(SUITS.items())
    ]
    return [*suits, entry("RJ"), entry("BJ")]
