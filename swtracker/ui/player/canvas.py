"""Painting for a far-off screen. Sizes are in 1080ths of the window's shorter side."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache

from PySide6.QtCore import QPoint, QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QRadialGradient

from swtracker.core.board import Tag
from swtracker.core.record import Record
from swtracker.core.wording import isolated
from swtracker.ui.kit import glyphs
from swtracker.ui.kit.pieces import Piece
from swtracker.ui.kit.theme import colour

SHORT_SIDE = 1080
NAME = 46
SMALL = 30
"""No text is smaller."""
TAG_HEIGHT = 42
GAP = 16

LEFT, CENTRE, RIGHT = 0.0, 0.5, 1.0
_TAG_PAD = 15


class Written(Record):
    """In the window's own pixels."""

    text: str
    rect: QRectF


@lru_cache(maxsize=64)
def _font(size: int, bold: bool) -> tuple[QFont, QFontMetricsF]:
    font = QFont("Inter")
    font.setPixelSize(size)
    font.setWeight(QFont.Weight.DemiBold if bold else QFont.Weight.Normal)
    # Hinted widths would not hold once they were scaled.
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    font.setStyleStrategy(QFont.StyleStrategy.NoSubpixelAntialias)
    return font, QFontMetricsF(font)


@lru_cache(maxsize=1024)
def width_of(text: str, size: int, bold: bool = True) -> float:
    return _font(size, bold)[1].horizontalAdvance(text)


def tag_width(tag: Tag) -> float:
    return width_of(tag.text, SMALL) + 2 * _TAG_PAD


def wrapped(text: str, size: int, width: float) -> list[str]:
    """One line or two, as even as the spaces allow. A text with no space breaks anywhere."""
    if width_of(text, size) <= width or len(text) < 2:
        return [text]
    cuts = [at for at, letter in enumerate(text) if letter == " "] or range(1, len(text))
    fitting = [at for at in cuts if width_of(text[:at], size) <= width] or cuts[:1]
    cut = min(fitting, key=lambda at: max(width_of(text[:at], size), width_of(text[at:], size)))
    return [text[:cut], text[cut:].lstrip()]


def cells(area: QRectF, columns: int, height: float, gap: float = GAP) -> Iterator[QRectF]:
    """Left to right and then down, without end."""
    width, top = (area.width() - GAP * (columns - 1)) / columns, area.y()
    while True:
        for column in range(columns):
            yield QRectF(area.x() + column * (width + GAP), top, width, height)
        top += height + gap


def take_top(area: QRectF, height: float) -> QRectF:
    """Cut a strip off the area, which keeps the rest."""
    strip = QRectF(area.x(), area.y(), area.width(), height)
    area.setTop(strip.bottom() + GAP)
    return strip


def take_left(area: QRectF, width: float, gap: float = GAP) -> QRectF:
    strip = QRectF(area.x(), area.y(), width, area.height())
    area.setLeft(strip.right() + gap)
    return strip


def take_right(area: QRectF, width: float, gap: float = GAP) -> QRectF:
    strip = QRectF(area.right() - width, area.y(), width, area.height())
    area.setRight(strip.left() - gap)
    return strip


def centred(area: QRectF, width: float, height: float) -> QRectF:
    return QRectF(area.center().x() - width / 2, area.center().y() - height / 2, width, height)


class Canvas:
    def __init__(self, painter: QPainter) -> None:
        self.painter = painter
        self.written: list[Written] = []

    def text(
        self,
        rect: QRectF,
        text: str,
        size: int,
        role: str = "text",
        align: float = LEFT,
        bold: bool = True,
    ) -> None:
        """One line, cut short if it must be."""
        font, metrics = _font(size, bold)
        text = isolated(text)
        if width_of(text, size, bold) > rect.width() + 0.5:
            text = metrics.elidedText(text, Qt.TextElideMode.ElideRight, rect.width())
        width = width_of(text, size, bold)
        left = rect.x() + (rect.width() - width) * align
        self.painter.setFont(font)
        self.painter.setPen(colour(role))
        self.painter.drawText(QPointF(left, rect.center().y() + metrics.capHeight() / 2), text)
        taken = QRectF(left, rect.center().y() - size / 2, width, size)
        if text:
            self.written.append(Written(text, self.painter.transform().mapRect(taken)))

    def heading(self, rect: QRectF, text: str, sizes: Sequence[int], role: str = "text") -> None:
        """Centred, at the largest of the sizes that fits whole on one line or two."""
        for size in sizes:
            lines = wrapped(text, size, rect.width())
            whole = all(width_of(line, size) <= rect.width() for line in lines)
            split_word = len(lines) > 1 and " " not in text
            if whole and not split_word and len(lines) * size * 1.15 <= rect.height():
                break
        block = centred(rect, rect.width(), len(lines) * size * 1.15)
        for line, cell in zip(lines, cells(block, 1, size * 1.15, 0), strict=False):
            self.text(cell, line, size, role, CENTRE)

    def panel(self, rect: QRectF, fill: str = "panel", outline: str = "line") -> None:
        weight = 4 if outline == "accent_line" else 2
        glyphs.box(self.painter, rect, 18, fill, outline, weight=weight)

    def tags(self, rect: QRectF, tags: Sequence[Tag], align: float = LEFT) -> float:
        """On one line, with a count of those that do not fit. Gives the width that they took."""

        def needed(some: Sequence[Tag]) -> float:
            return sum(tag_width(tag) + 8 for tag in some) - 8

        shown, kept = list(tags), len(tags)
        while kept > 1 and needed(shown) > rect.width():
            kept -= 1
            shown = [*tags[:kept], Tag(f"+{len(tags) - kept}")]
        short = max(needed(shown) - rect.width(), 0)
        if not shown or (short and tag_width(shown[0]) - short < 110):
            return 0
        width = needed(shown) - short
        line = centred(rect, rect.width(), TAG_HEIGHT)
        line.setLeft(rect.x() + (rect.width() - width) * align)
        for tag in shown:
            body, short = take_left(line, tag_width(tag) - short, 8), 0
            glyphs.box(self.painter, body, TAG_HEIGHT / 2, tag.tone)
            self.text(body.adjusted(_TAG_PAD, 0, -_TAG_PAD, 0), tag.text, SMALL, f"{tag.tone}_ink")
        return width

    def piece(self, piece: Piece, rect: QRectF, tilt: float = 0) -> None:
        """One of the main window's pieces, enlarged to this height."""
        size = piece.size()
        with self.saved() as painter:
            painter.translate(rect.center())
            painter.rotate(tilt)
            painter.scale(*[rect.height() / size.height()] * 2)
            painter.translate(-size.width() / 2, -size.height() / 2)
            piece.paint(painter, QRect(QPoint(), size))

    def glow(self, centre: QPointF, radius: float, role: str) -> None:
        light, clear = QColor(colour(role)), QColor(colour(role))
        light.setAlpha(70)
        clear.setAlpha(0)
        gradient = QRadialGradient(centre, radius)
        gradient.setStops([(0.35, light), (1, clear)])
        self.painter.setPen(Qt.PenStyle.NoPen)
        self.painter.setBrush(gradient)
        self.painter.drawEllipse(centre, radius, radius)

    @contextmanager
    def enlarged(self, area: QRectF, zoom: float) -> Iterator[QRectF]:
        """Gives the area as it measures to what is painted that much larger."""
        with self.saved() as painter:
            painter.translate(area.topLeft())
            painter.scale(zoom, zoom)
            yield QRectF(0, 0, area.width() / zoom, area.height() / zoom)

    @contextmanager
    def saved(self) -> Iterator[QPainter]:
        self.painter.save()
        try:
            yield self.painter
        finally:
            self.painter.restore()
