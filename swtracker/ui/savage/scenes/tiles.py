"""Each kind of scene and tool as something to click, in whatever room the running ones leave."""

import math
from collections.abc import Callable

from PySide6.QtCore import QPoint, QRect, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from swtracker.core.cards import Card
from swtracker.ui.kit import glyphs
from swtracker.ui.kit.controls import drop_link
from swtracker.ui.kit.handlers import Call
from swtracker.ui.kit.menus import Entry, drop_down
from swtracker.ui.kit.pieces import LEFT, Chip, Glyph, Piece, Run, Text, write
from swtracker.ui.kit.playing_card import PlayingCard
from swtracker.ui.kit.sheet import Sheet
from swtracker.ui.kit.sheet_view import SheetView
from swtracker.ui.kit.theme import colour, font, px, text_width
from swtracker.ui.kit.tracks import Tick, Token
from swtracker.ui.savage.scenes.kinds import SCENE_KINDS, SceneKind
from swtracker.ui.savage.selection import Selection
from swtracker.ui.savage.tokens import Benny

_MARGIN, _GAP = 12, 8
_LOW, _TALL, _TALLEST = 56, 130, 170
_KINDS = sorted(SCENE_KINDS, key=lambda each: each.tool)
_WON, _OPEN = Token("ally", True, 20, gap=4), Token("ally", False, 20, gap=4)
_EMBLEMS: dict[str, tuple[Piece, ...]] = {
    "chase": tuple(PlayingCard(Card.read(code), gap=4) for code in ("9D", "4C", "QS")),
    "task": (_WON, _WON, _WON, _OPEN, _OPEN),
    "quick": (Chip("Stealth d8", "info", bold=True), Chip("Raise", "good")),
    "social": (Tick(1, 2, gap=3), Tick(2, 2, gap=3), Tick(3, 2, gap=9), _WON, _WON),
    "battle": (*[Token("hero", True, 20, gap=3)] * 3, *[Token("foe", True, 20, gap=3)] * 4),
    "interlude": (PlayingCard(Card.read("7H"), gap=9), Benny()),
    "travel": (Chip("Day 2"), Glyph("arrow", "faint"), Chip("Strangers", "warn")),
    "hazards": (Chip("Cold", "info"), Chip("Fire", "bad"), Chip("Poison", "good")),
    "time": (Chip("+1 hour"), Chip("+1 day")),
    "network": (Chip("Persuasion d6", "info", bold=True), Chip("+2", "good")),
    "wealth": (
        Chip("d8", "info", bold=True),
        Glyph("arrow", "faint"),
        Chip("d6", "warn", bold=True),
    ),
}
"""A glimpse of each one's panel."""


class KindTile(Piece):
    offer: SceneKind
    width: int
    height: int

    @property
    def name(self) -> str:
        return self.offer.title

    def size(self) -> QSize:
        return QSize(self.width, self.height)

    def paint(self, painter: QPainter, rect: QRect) -> None:
        glyphs.box(painter, rect, px(8), "field", "line")
        inner = rect.adjusted(px(13), px(7), -px(11), -px(12))
        top = QRect(inner.x(), inner.y(), inner.width(), px(22))
        write(painter, top, self.name, "text", 15, True, LEFT)
        corner = QRect(top.right() - px(11), top.y(), px(11), top.height())
        glyphs.draw(painter, "plus", corner, "muted", px(10))
        if self.height < px(_TALL):
            write(painter, top.translated(0, px(21)), self.offer.blurb, "muted", 12, align=LEFT)
            return
        painter.setFont(font(13))
        painter.setPen(colour("muted"))
        painter.drawText(
            inner.adjusted(0, px(25), 0, 0), Qt.TextFlag.TextWordWrap, self.offer.blurb
        )
        if parts := _EMBLEMS.get(self.offer.kind):
            size = (emblem := Run(parts)).size()
            emblem.paint(painter, QRect(QPoint(inner.x(), inner.bottom() - size.height()), size))


class Tiles(QWidget):
    """While a scene runs it folds to a line, which shows only if there is room left for it."""

    def __init__(self, selection: Selection, entry: Callable[[SceneKind], Entry]) -> None:
        super().__init__()
        self._selection, self._entry = selection, entry
        self._alone = True
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Expanding)
        self._view = SheetView("New scenes", selection.controller.do)
        self._view.setParent(self)

    def refresh(self, *, alone: bool) -> None:
        if alone != self._alone:
            self._alone = alone
            self._fit()

    def _open(self, offer: SceneKind) -> None:
        """Its ways to start, under its tile; or its only way, at once."""
        entry, do = self._entry(offer), self._selection.controller.do
        if entry.act:
            do(entry.act)
            return
        act = Call(self._open, offer)
        tile = next(rect for rect, piece in self._view.sheet.placed if piece.act == act)
        drop_down(self._view, entry.children, do, tile)

    def _as_tiles(self, sheet: Sheet) -> None:
        """They share the height that there is."""
        margin, room = px(_MARGIN), sheet.width - 2 * px(_MARGIN) + px(_GAP)
        narrowest = max(text_width(each.blurb, 12) for each in _KINDS) + px(24 + _GAP)
        across = max(min(room // narrowest, 4), 1)
        sheet.skip(9)
        sheet.flow([Text("START A SCENE OR OPEN A TOOL", "muted", 11, bold=True)], margin)
        sheet.skip(8)
        spare = self.height() - sheet.height - margin + px(_GAP)
        height = spare // math.ceil(len(_KINDS) / across) - px(_GAP)
        height = min(height, px(_TALLEST)) if height >= px(_TALL) else px(_LOW)
        width = room // across - px(_GAP)
        tiles = (KindTile(e, width, height, act=Call(self._open, e), gap=_GAP) for e in _KINDS)
        sheet.flow(tiles, margin, leading=_GAP)
        sheet.height += margin

    def _as_chips(self, sheet: Sheet) -> None:
        chips: list[Piece] = [Text("ADD", "muted", 11, bold=True, gap=9)]
        for each in _KINDS:
            chips.append(Chip(each.title, act=Call(self._open, each), tip=each.blurb))
        sheet.skip(9)
        sheet.flow(chips, px(_MARGIN), px(_MARGIN), leading=6)
        sheet.skip(9)

    def _as_line(self, sheet: Sheet) -> None:
        sheet.skip(6)
        sheet.flow([drop_link("Start another scene, or open a tool", self._entries)], px(_MARGIN))
        sheet.skip(6)

    def _entries(self) -> list[Entry]:
        return [self._entry(each) for each in _KINDS]

    def _fit(self) -> None:
        view = self._view
        view.resize(self.width(), view.height())
        view.show_sheet(self._as_tiles if self._alone else self._as_line)
        if self._alone and view.height() > self.height():
            view.show_sheet(self._as_chips)
        view.setVisible(self._alone or view.height() <= self.height())
        self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._alone:
            with QPainter(self) as painter:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                glyphs.box(painter, self.rect(), px(8), "panel", "line")
