"""A small table on a sheet: cells of pieces in columns, with buttons at the end of each line."""

from collections.abc import Sequence
from itertools import accumulate, pairwise

from PySide6.QtCore import QRect, QSize
from PySide6.QtGui import QPainter

from swtracker.core.record import Record
from swtracker.ui.kit import glyphs
from swtracker.ui.kit.pieces import LEFT, Piece, Text, write
from swtracker.ui.kit.sheet import Placed, Sheet, widest
from swtracker.ui.kit.theme import colour, px, text_width

MARGIN = 12
Cell = Sequence[Piece]


class Push(Piece):
    """A painted button. With neither an act nor a menu, it is disabled."""

    label: str
    primary: bool = False
    least: int = 0
    """Its width at the least, so that the buttons of several lines stay in columns."""

    @property
    def name(self) -> str:
        return self.label

    def _caret(self) -> bool:
        return self.act is None and bool(self.menu)

    def size(self) -> QSize:
        width = text_width(self.label, 13, True) + px(20 + 13 * self._caret())
        return QSize(max(width, px(self.least)), px(26))

    def paint(self, painter: QPainter, rect: QRect) -> None:
        if not self.live:
            fill, outline, ink = "", "line", "faint"
        elif self.primary:
            fill, outline, ink = "accent", "", "accent_ink"
        else:
            fill, outline, ink = "raised", "edge", "text"
        glyphs.box(painter, rect, px(6), fill, outline)
        if self._caret():
            end = QRect(rect.right() - px(18), rect.y(), px(9), rect.height())
            glyphs.draw(painter, "caret", end, ink)
            write(painter, rect.adjusted(px(10), 0, 0, 0), self.label, ink, 13, self.primary, LEFT)
        else:
            write(painter, rect, self.label, ink, 13, self.primary)


class Band(Piece):
    """The rule above a line and, with a `fill`, its backdrop."""

    fill: str = ""

    def size(self) -> QSize:
        return QSize(1, 1)

    def paint(self, painter: QPainter, rect: QRect) -> None:
        if self.fill:
            painter.fillRect(rect, colour(self.fill))
        painter.fillRect(rect.x(), rect.y(), rect.width(), 1, colour("line"))


class Line(Record):
    cells: Sequence[Cell]
    tail: Cell = ()
    """Set against the right margin."""
    fill: str = ""


def _width(pieces: Cell) -> int:
    return sum(each.size().width() + px(each.gap) for each in pieces)


def _block(pieces: Cell, width: int) -> Sheet:
    block = Sheet(width)
    block.flow(pieces)
    return block


def _set(sheet: Sheet, blocks: Sequence[tuple[int, Sheet]], padding: int, least: int) -> None:
    """Side by side, each from its left edge, and centred on the tallest."""
    tallest = max(block.height for _, block in blocks)
    wrapped = 0 < px(least) < tallest
    height = max(px(least), tallest) + 2 * px(padding + 2 * wrapped)
    for left, block in blocks:
        top = sheet.height + (height - block.height + 1) // 2
        sheet.placed += [Placed(rect.translated(left, top), piece) for rect, piece in block.placed]
    sheet.height += height


def _tail(sheet: Sheet, pieces: Cell, free: int = 0) -> tuple[int, Sheet]:
    """It wraps at half the sheet's width, unless more than that is free."""
    width = min(_width(pieces), max(sheet.width // 2, free))
    overhang = px(pieces[-1].gap) if pieces else 0
    return sheet.width - px(MARGIN) - width + overhang, _block(pieces, width)


def spread(sheet: Sheet, left: Cell, right: Cell = (), padding: int = 4) -> None:
    """Pieces from each margin, on one line."""
    start, tail = _tail(sheet, right, sheet.width - _width(left) - 3 * px(MARGIN))
    _set(sheet, [(px(MARGIN), _block(left, start - 2 * px(MARGIN))), (start, tail)], padding, 0)


def _widths(room: int, shares: Sequence[int], needs: Sequence[int]) -> list[int]:
    """A column whose share would cut a piece short borrows from those with room to spare."""
    if sum(needs) > room:
        return [room * need // sum(needs) for need in needs]
    spares = [max(room * s // sum(shares) - need, 0) for s, need in zip(shares, needs, strict=True)]
    left = room - sum(needs)
    return [n + left * spare // max(sum(spares), 1) for n, spare in zip(needs, spares, strict=True)]


def grid(
    sheet: Sheet, columns: Sequence[tuple[str, int]], lines: Sequence[Line], least: int = 26
) -> None:
    """Each column has a caption, and its share of the width that the buttons leave.

    Where that is too little, the buttons go on a line of their own.
    """
    tails = min(max((_width(each.tail) for each in lines), default=0), sheet.width // 2)
    needs = [
        max((widest(each.cells[place]) for each in lines), default=0) + px(8)
        for place in range(len(columns))
    ]
    room = sheet.width - 2 * px(MARGIN) - tails
    stacked = bool(tails) and sum(needs) > room
    widths = _widths(room + tails * stacked, [share for _, share in columns], needs)
    edges = list(accumulate(widths, initial=px(MARGIN)))

    def add(line: Line, padding: int, least: int) -> None:
        top, at = sheet.height, len(sheet.placed)
        spans = zip(pairwise(edges), line.cells, strict=True)
        blocks = [(left, _block(cell, right - left - px(8))) for (left, right), cell in spans]
        tail = _tail(sheet, line.tail)
        for part in (blocks, [tail]) if stacked and line.tail else ([*blocks, tail],):
            _set(sheet, part, padding, least)
        band = QRect(1, top, sheet.width - 2, sheet.height - top)
        sheet.placed.insert(at, Placed(band, Band(line.fill)))

    if any(caption for caption, _ in columns):
        add(Line([[Text(caption, "muted", 11)] for caption, _ in columns]), 3, 0)
    for each in lines:
        add(each, 3, least)
