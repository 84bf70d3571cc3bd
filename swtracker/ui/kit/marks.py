"""Pieces for forms: a tick box, a backdrop, a place to add something, and a progress bar."""

from PySide6.QtCore import QRect, QSize
from PySide6.QtGui import QPainter

from swtracker.ui.kit import glyphs
from swtracker.ui.kit.pieces import LEFT, Piece, write
from swtracker.ui.kit.theme import px, text_width


class TickBox(Piece):
    ticked: bool

    @property
    def name(self) -> str:
        return self.tip or ("Ticked" if self.ticked else "Unticked")

    @property
    def checked(self) -> bool:
        return self.ticked

    def size(self) -> QSize:
        return QSize(px(20), px(20))

    def paint(self, painter: QPainter, rect: QRect) -> None:
        body = rect.adjusted(px(2), px(2), -px(2), -px(2))
        if self.ticked:
            glyphs.box(painter, body, px(4), "accent")
            glyphs.draw(painter, "tick", body, "accent_ink", px(10))
        else:
            glyphs.box(painter, body, px(4), outline="faint", weight=1.2)


class Ground(Piece):
    """A rounded backdrop for other pieces. Whoever places it gives it its size."""

    def size(self) -> QSize:
        return QSize()

    def paint(self, painter: QPainter, rect: QRect) -> None:
        glyphs.box(painter, rect, px(8), "field", "line")


class Adder(Piece):
    """An outline, so that it is not taken for one of the chips beside it."""

    noun: str

    @property
    def name(self) -> str:
        return f"Add {self.noun}"

    def size(self) -> QSize:
        return QSize(text_width(self.noun, 12) + px(29), px(20))

    def paint(self, painter: QPainter, rect: QRect) -> None:
        glyphs.box(painter, rect, rect.height() / 2, outline="edge", dashed=True)
        glyphs.draw(painter, "plus", QRect(rect.x() + px(8), rect.y(), px(9), px(20)), "muted")
        write(painter, rect.adjusted(px(21), 0, 0, 0), self.noun, "muted", 12, align=LEFT)


class Progress(Piece):
    share: float

    def size(self) -> QSize:
        return QSize(px(2000), px(8))

    def paint(self, painter: QPainter, rect: QRect) -> None:
        glyphs.box(painter, rect, px(4), "raised")
        width = max(round(rect.width() * self.share), px(8))
        glyphs.box(painter, QRect(rect.x(), rect.y(), width, rect.height()), px(4), "accent")
