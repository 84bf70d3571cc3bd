"""Laying pieces out: lines that wrap, on a sheet of a given width."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from PySide6.QtCore import QPoint, QRect
from PySide6.QtGui import QPainter

from swtracker.ui.kit import glyphs
from swtracker.ui.kit.pieces import Piece, Text
from swtracker.ui.kit.theme import px, text_width


class Placed(NamedTuple):
    rect: QRect
    piece: Piece


class Sheet:
    def __init__(self, width: int) -> None:
        self.width = width
        self.height = 0
        self.placed: list[Placed] = []

    def put(self, piece: Piece, x: int, y: int, width: int = 0) -> QRect:
        size = piece.size()
        rect = QRect(x, y, width or size.width(), size.height())
        self.placed.append(Placed(rect, piece))
        return rect

    def skip(self, space: int) -> None:
        self.height += px(space)

    def flow(
        self, pieces: Iterable[Piece], left: int = 0, right: int = 0, leading: int = 3
    ) -> None:
        """Add lines below what is there, between two margins."""
        end = max(self.width - right, left + px(20))
        line: list[Placed] = []
        x = left
        for whole in pieces:
            for piece, fresh_line in _broken(whole, end - x, end - left):
                size = piece.size()
                width = min(size.width(), end - left)
                if line and (fresh_line or x + width + piece.reserve > end):
                    self._set_line(line)
                    self.skip(leading)
                    line, x = [], left
                line.append(Placed(QRect(x, 0, width, size.height()), piece))
                x += width + px(piece.gap)
        if line:
            self._set_line(line)

    def captioned(
        self, caption: Piece, pieces: Sequence[Piece], indent: int, leading: int = 4
    ) -> None:
        """Lines with a caption in the margin, or above them if a piece needs the margin too."""
        below = self.put(caption, 2, self.height + px(3)).bottom() + px(4)
        if indent + widest(pieces) + 2 > self.width:
            self.height, indent = below, 2
        self.flow(pieces, indent, 2, leading)

    def to_right(self, pieces: Iterable[Piece], y: int, right: int = 0) -> int:
        """Set one line against the right margin, and give the width it took, margin included."""
        x = self.width - right
        for piece in reversed(list(pieces)):
            x -= piece.size().width()
            self.put(piece, x, y)
            x -= px(piece.gap)
        return self.width - x

    def _set_line(self, line: list[Placed]) -> None:
        tallest = max(rect.height() for rect, _ in line)
        for rect, _ in line:
            rect.moveTop(self.height + (tallest - rect.height()) // 2)
        self.placed += line
        self.height += tallest

    def at(self, point: QPoint) -> Placed | None:
        near = (each for each in self.placed if each.rect.adjusted(-1, -1, 1, 1).contains(point))
        return next((each for each in near if each.piece.live or each.piece.tip), None)

    def paint(
        self, painter: QPainter, marked: Placed | None = None, within: QRect | None = None
    ) -> None:
        """`within` is the part that can be seen, if not all."""
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        # A ring or a dot may reach a little past its piece.
        seen = within.adjusted(-px(4), -px(4), px(4), px(4)) if within else None
        for rect, piece in self.placed:
            if seen is None or seen.intersects(rect):
                piece.show(painter, rect)
        if marked:
            ring(painter, marked.rect)

    def paint_at(self, painter: QPainter, rect: QRect) -> None:
        painter.translate(rect.topLeft())
        self.paint(painter)


def widest(pieces: Iterable[Piece]) -> int:
    """The least width in which they would wrap with nothing cut short."""
    return max(
        (part.size().width() for each in pieces for part, _ in _broken(each, 0, 0)), default=0
    )


def ring(painter: QPainter, rect: QRect) -> None:
    """Marks the piece under the mouse or the keyboard."""
    glyphs.box(painter, rect.adjusted(-1, -1, 1, 1), px(6), outline="focus", weight=1.5)


def _broken(piece: Piece, room: int, full: int) -> Iterator[tuple[Piece, bool]]:
    """A text as the lines it needs, each with whether it must start a new one."""
    if not isinstance(piece, Text) or not piece.wraps or piece.size().width() <= room:
        yield piece, False
        return
    space = text_width(" ", piece.points, piece.bold)
    line: list[str] = []
    used, fresh = 0, False
    for word in piece.text.split():
        width = text_width(word, piece.points, piece.bold)
        # Kerning and rounding make a line a little wider than the sum of its words.
        if used + width + len(line) > room:
            if line:
                yield piece.but(text=" ".join(line)), fresh
            line, used, room, fresh = [], 0, full, True
        line.append(word)
        used += width + space
    yield piece.but(text=" ".join(line)), fresh
