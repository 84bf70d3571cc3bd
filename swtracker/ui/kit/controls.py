"""Painted links, tabs and toggles. Each looks like what it is."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QRect, QSize
from PySide6.QtGui import QPainter

from swtracker.ui.kit import glyphs
from swtracker.ui.kit.handlers import Act
from swtracker.ui.kit.menus import Entry
from swtracker.ui.kit.pieces import LEFT, Glyph, Piece, Run, Text, write
from swtracker.ui.kit.theme import BODY, px, text_width

Entries = Sequence[Entry] | Callable[[], Sequence[Entry]]


def link(label: str, act: Act | None = None, menu: Entries = (), tip: str = "") -> Piece:
    return Text(label, "focus", 13, wraps=False, act=act, menu=menu, tip=tip, gap=10)


def drop_link(label: str, menu: Entries, tip: str = "") -> Piece:
    parts = (Text(label, "focus", 13, gap=3), Glyph("caret", "focus", 8))
    return Run(parts, menu=menu, tip=tip, gap=10)


class Tab(Piece):
    cached = True
    exclusive = True
    label: str
    current: bool = False

    @property
    def name(self) -> str:
        return self.label

    @property
    def checked(self) -> bool:
        return self.current

    def size(self) -> QSize:
        return QSize(text_width(self.label, BODY, True) + px(16 + 11 * bool(self.menu)), px(28))

    def paint(self, painter: QPainter, rect: QRect) -> None:
        ink = "text" if self.current else "muted"
        write(painter, rect.adjusted(px(8), 0, 0, 0), self.label, ink, bold=True, align=LEFT)
        if self.menu:
            glyphs.draw(painter, "caret", rect.adjusted(rect.width() - px(22), 2, 0, 0), ink, px(8))
        if self.current:
            glyphs.box(painter, rect.adjusted(0, rect.height() - px(2), 0, 0), 1, "focus")


class Toggle(Piece):
    """An outline while it is off; filled and ticked while it is on."""

    cached = True
    label: str
    on: bool = False
    caret: bool = False

    @property
    def name(self) -> str:
        return self.label

    @property
    def checked(self) -> bool:
        return self.on

    def size(self) -> QSize:
        return QSize(text_width(self.label, 13) + px(20 + 14 * self.on + 12 * self.caret), px(24))

    def paint(self, painter: QPainter, rect: QRect) -> None:
        ink = "info_ink" if self.on else "text"
        fill, outline = ("info", "focus") if self.on else ("", "edge")
        glyphs.box(painter, rect, rect.height() / 2, fill, outline)
        if self.on:
            glyphs.draw(painter, "tick", QRect(rect.x() + px(9), rect.y(), px(10), px(24)), ink)
        if self.caret:
            glyphs.draw(
                painter, "caret", QRect(rect.right() - px(17), rect.y(), px(8), px(25)), ink
            )
        inner = rect.adjusted(px(10 + 14 * self.on), 0, 1 - px(10 + 12 * self.caret), 0)
        write(painter, inner, self.label, ink, 13, align=LEFT)


class Picker(Piece):
    """The present choice, which opens a menu of the others."""

    cached = True
    label: str

    @property
    def name(self) -> str:
        return self.label

    def size(self) -> QSize:
        return QSize(text_width(self.label, 13, True) + px(32), px(24))

    def paint(self, painter: QPainter, rect: QRect) -> None:
        glyphs.box(painter, rect, px(6), "raised", "edge")
        glyphs.draw(painter, "caret", QRect(rect.right() - px(16), rect.y(), px(8), px(25)), "text")
        write(painter, rect.adjusted(px(9), 0, 1 - px(23), 0), self.label, "text", 13, True, LEFT)
