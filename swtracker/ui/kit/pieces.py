"""The painted things that rows and panels are made of. Text is only ever drawn, never parsed."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import ClassVar

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QPainter, QStaticText

from swtracker.core.record import Record
from swtracker.core.wording import isolated
from swtracker.ui.kit import glyphs
from swtracker.ui.kit.handlers import Act
from swtracker.ui.kit.menus import Entry
from swtracker.ui.kit.pixmap_cache import paint_cached
from swtracker.ui.kit.theme import BODY, colour, font, line_height, metrics, px, text_width

CENTRE = Qt.AlignmentFlag.AlignCenter
LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter


def write(
    painter: QPainter,
    rect: QRect,
    text: str,
    role: str = "text",
    size: int = BODY,
    bold: bool = False,
    align: Qt.AlignmentFlag = CENTRE,
) -> None:
    """One line, cut short with an ellipsis if it must be."""
    text, left, width = isolated(text), rect.x(), rect.width()
    if text_width(text, size, bold) > width:
        text = metrics(size, bold).elidedText(text, Qt.TextElideMode.ElideRight, width)
    painter.setFont(font(size, bold))
    painter.setPen(colour(role))
    if align is CENTRE:
        left += (width - text_width(text, size, bold)) // 2
    top = rect.y() + (rect.height() - line_height(size, bold)) // 2
    painter.drawStaticText(left, top, _shaped(text, px(size), bold))


@lru_cache(maxsize=2048)
def _shaped(text: str, pixels: int, bold: bool) -> QStaticText:
    """Keeps its glyphs from one painting to the next, so each font needs its own."""
    shaped = QStaticText(text)
    shaped.setTextFormat(Qt.TextFormat.PlainText)
    return shaped


class Piece(Record, kw_only=True):
    cached: ClassVar[bool] = False
    """It recurs, and its positional fields decide its look, so its picture is worth keeping."""

    exclusive: ClassVar[bool] = False
    """Of its neighbours, only one is `checked` at a time."""
    tip: str = ""
    more_tip: Callable[[], str] | None = None
    """A first line for the tooltip that is costly to make, given as a `Call`."""
    act: Act | None = None
    menu: Sequence[Entry] | Callable[[], Sequence[Entry]] = ()
    """Opens on a click if there is no `act`, and on a right click if there is.

    A menu that is costly to make is given as a `Call`, and made when it opens.
    """
    gap: int = 5
    """The space after it."""
    reserve: int = 0
    """Room that its line must have after it, for pieces that belong with it."""

    @property
    def live(self) -> bool:
        return self.act is not None or bool(self.menu)

    @property
    def name(self) -> str:
        """What a screen reader calls it."""
        return self.tip

    @property
    def checked(self) -> bool | None:
        """For a screen reader, whether it is on. None if it is not the kind that can be."""
        return None

    def whole_tip(self) -> str:
        return "\n".join(filter(None, (self.more_tip() if self.more_tip else "", self.tip)))

    def entries(self) -> Sequence[Entry]:
        return self.menu() if callable(self.menu) else self.menu

    def size(self) -> QSize:
        raise NotImplementedError

    def paint(self, painter: QPainter, rect: QRect) -> None:
        raise NotImplementedError

    def show(self, painter: QPainter, rect: QRect) -> None:
        if self.cached:
            paint_cached(painter, rect, (type(self), self.positional()), self.paint)
        else:
            self.paint(painter, rect)


class Text(Piece):
    text: str
    role: str = "text"
    points: int = BODY
    bold: bool = False
    wraps: bool = True

    @property
    def name(self) -> str:
        return self.text

    def size(self) -> QSize:
        width = text_width(self.text, self.points, self.bold)
        return QSize(width, line_height(self.points, self.bold))

    def paint(self, painter: QPainter, rect: QRect) -> None:
        write(painter, rect, self.text, self.role, self.points, self.bold, LEFT)


class Glyph(Piece):
    cached = True
    shape: str
    role: str = "text"
    points: int = 13
    margin: int = 0

    def size(self) -> QSize:
        return QSize(px(self.points + 2 * self.margin), px(self.points + 2 * self.margin))

    def paint(self, painter: QPainter, rect: QRect) -> None:
        glyphs.draw(painter, self.shape, rect, self.role, px(self.points))


class Chip(Piece):
    cached = True
    text: str
    tone: str = "plain"
    glyph: str = ""
    bold: bool = False
    """A bold chip is squared off, as dice are."""
    caret: bool = False

    @property
    def name(self) -> str:
        return self.text

    def _points(self) -> int:
        return 13 if self.bold else 12

    def size(self) -> QSize:
        extras = 13 * bool(self.glyph) + 12 * self.caret + (12 if self.bold else 16)
        return QSize(text_width(self.text, self._points(), self.bold) + px(extras), px(20))

    def paint(self, painter: QPainter, rect: QRect) -> None:
        ink, pad = f"{self.tone}_ink", px(6 if self.bold else 8)
        glyphs.box(painter, rect, px(5) if self.bold else rect.height() / 2, self.tone)
        inner = rect.adjusted(pad, 0, 1 - pad, 0)
        if self.glyph:
            glyphs.draw(painter, self.glyph, QRect(inner.x(), rect.y(), px(9), rect.height()), ink)
            inner.adjust(px(13), 0, 0, 0)
        if self.caret:
            end = QRect(inner.right() - px(9), rect.y(), px(9), rect.height())
            glyphs.draw(painter, "caret", end, ink)
            inner.adjust(0, 0, 1 - px(12), 0)
        write(painter, inner, self.text, ink, self._points(), self.bold, LEFT)


class Figure(Piece):
    """A large value over its small caption."""

    cached = True
    value: str
    caption: str
    width: int = 54
    fill: str = ""
    role: str = "text"

    @property
    def name(self) -> str:
        return f"{self.caption} {self.value}"

    def size(self) -> QSize:
        return QSize(px(self.width), px(42))

    def paint(self, painter: QPainter, rect: QRect) -> None:
        if self.fill:
            glyphs.box(painter, rect, px(6), self.fill)
        top = rect.adjusted(0, px(2), 0, -px(17))
        points = 16 if text_width(self.value, 16, True) <= rect.width() else 13
        write(painter, top, self.value, self.role, points, bold=True)
        write(painter, rect.adjusted(0, px(23), 0, -px(3)), self.caption, "muted", 11)


class Pip(Piece):
    """A box on a track: filled or empty, round or square."""

    cached = True
    role: str
    filled: bool
    square: bool = False

    @property
    def checked(self) -> bool:
        return self.filled

    def size(self) -> QSize:
        return QSize(px(14), px(20))

    def paint(self, painter: QPainter, rect: QRect) -> None:
        side = px(11 if self.square else 12)
        body = QRect(rect.x() + px(1), rect.y() + (rect.height() - side) // 2, side, side)
        radius = px(2.5) if self.square else side / 2
        if self.filled:
            glyphs.box(painter, body, radius, self.role)
        else:
            glyphs.box(painter, body, radius, outline="faint", weight=1.2)


class Run(Piece):
    """Pieces that stay on one line, and are clicked as one."""

    parts: tuple[Piece, ...]

    @property
    def name(self) -> str:
        return " ".join(filter(None, (part.name for part in self.parts)))

    def size(self) -> QSize:
        sizes = [part.size() for part in self.parts]
        gaps = sum(px(part.gap) for part in self.parts[:-1])
        return QSize(sum(s.width() for s in sizes) + gaps, max(s.height() for s in sizes))

    def paint(self, painter: QPainter, rect: QRect) -> None:
        x, short = rect.x(), max(self.size().width() - rect.width(), 0)
        for part in self.parts:
            size = part.size()
            cut = min(short, size.width()) if isinstance(part, Text) else 0
            short -= cut
            top = rect.y() + (rect.height() - size.height()) // 2
            part.show(painter, QRect(x, top, size.width() - cut, size.height()))
            x += size.width() - cut + px(part.gap)
