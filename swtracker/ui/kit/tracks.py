"""Large tokens in a row, and a clock of rounds. A click sets either by hand."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QRect, QSize
from PySide6.QtGui import QPainter

from swtracker.ui.kit import glyphs
from swtracker.ui.kit.handlers import Act
from swtracker.ui.kit.pieces import Glyph, Piece, Text, write
from swtracker.ui.kit.theme import px

_MOST_LARGE, _MOST_TOKENS, _MOST_TICKS = 12, 30, 10


class Token(Piece):
    role: str
    filled: bool
    side: int = 24

    def size(self) -> QSize:
        return QSize(px(self.side), px(self.side))

    def paint(self, painter: QPainter, rect: QRect) -> None:
        radius = rect.height() / 2
        if not self.filled:
            glyphs.box(painter, rect, radius, outline="faint", weight=1.3)
            return
        glyphs.box(painter, rect, radius, self.role)
        inset = px(self.side / 6)
        rim = rect.adjusted(inset, inset, -inset, -inset)
        glyphs.box(painter, rim, radius - inset, outline="panel", weight=1)


class Tick(Piece):
    """One round on a clock: gone by, under way or still to come."""

    number: int
    now: int

    def size(self) -> QSize:
        return QSize(px(24), px(24))

    def paint(self, painter: QPainter, rect: QRect) -> None:
        if self.number == self.now:
            fill, outline, ink = "accent", "", "accent_ink"
        elif self.number < self.now:
            fill, outline, ink = "hover", "", "muted"
        else:
            fill, outline, ink = "", "faint", "text"
        glyphs.box(painter, rect, px(5), fill, outline)
        write(painter, rect, str(self.number), ink, 13, bold=self.number == self.now)


def token_track(
    have: int,
    lengths: Sequence[int],
    set_to: Callable[[int], Act] | None,
    role: str = "ally",
    noun: str = "Token",
    side: int = 24,
) -> list[Piece]:
    """Each length is a stretch of its own. A click fills up to a token, or clears the last one."""
    total = sum(lengths)
    if total > _MOST_TOKENS:
        return _stepper(have, set_to, noun)
    side, gap = (side, side // 5) if total <= _MOST_LARGE else (15, 3)
    pieces: list[Piece] = []
    number = 0
    for length in lengths:
        if pieces:
            pieces.append(Glyph("arrow", "faint", 13, gap=9))
        for place in range(length):
            number += 1
            act = set_to(number - (number == have)) if set_to else None
            after = 9 if place == length - 1 else gap
            tip = f"{noun} {number}"
            pieces.append(Token(role, number <= have, side, act=act, tip=tip, gap=after))
    return pieces


def _stepper(have: int, set_to: Callable[[int], Act] | None, noun: str) -> list[Piece]:
    if set_to is None:
        return []
    return [
        Glyph("minus", "muted", 12, 6, act=set_to(max(have - 1, 0)), tip=f"One {noun} fewer"),
        Glyph("plus", "muted", 12, 6, act=set_to(have + 1), tip=f"One {noun} more"),
    ]


def round_clock(now: int, rounds: int, set_to: Callable[[int], Act] | None = None) -> list[Piece]:
    caption = Text("Round", "muted", 13, gap=8)
    if rounds > _MOST_TICKS:
        return [caption, Text(f"{now} of {rounds}", bold=True)]
    ticks = (
        Tick(n, now, act=set_to(n) if set_to else None, tip=f"Round {n} of {rounds}", gap=3)
        for n in range(1, rounds + 1)
    )
    return [caption, *ticks]
