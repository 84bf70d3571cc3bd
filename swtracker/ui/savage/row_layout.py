"""Where the pieces of an initiative row go."""

import re
from collections.abc import Sequence

from msgspec.structs import asdict, replace
from PySide6.QtCore import QRect, QSize
from PySide6.QtGui import QPainter

from swtracker.core.record import Record
from swtracker.ui.kit import glyphs
from swtracker.ui.kit.handlers import Call
from swtracker.ui.kit.menus import Entry
from swtracker.ui.kit.pieces import Chip, Piece, write
from swtracker.ui.kit.sheet import Placed, Sheet
from swtracker.ui.kit.theme import px, text_width

ROW_HEIGHT, SECOND_LINE = 34, 22
PARRY_WIDTH, TOUGHNESS_WIDTH = 32, 48
_NAME_LEFT, _MARGIN = 59, 4
_NAME_SHARE, _WIDEST_NAME = 0.265, 170
_NARROW = 360
"""Below this, the state has a line of its own."""


class Cell(Piece):
    """A figure under one of the list's captions."""

    cached = True
    value: str
    caption: str
    width: int
    faint: bool = False

    @property
    def name(self) -> str:
        return f"{self.caption} {self.value}"

    def size(self) -> QSize:
        return QSize(px(self.width), px(20))

    def paint(self, painter: QPainter, rect: QRect) -> None:
        points = 14 if text_width(self.value, 14, True) <= rect.width() else 12
        write(painter, rect, self.value, "muted" if self.faint else "text", points, not self.faint)


class SmallChip(Chip):
    whole: str = ""
    """What it says, if it has been cut short or stands for others."""

    @property
    def name(self) -> str:
        return self.whole or self.text

    def size(self) -> QSize:
        return QSize(text_width(self.text, 11, self.bold) + px(10), px(18))

    def paint(self, painter: QPainter, rect: QRect) -> None:
        glyphs.box(painter, rect, px(4), self.tone)
        write(painter, rect, self.text, f"{self.tone}_ink", 11, self.bold)


def small(piece: Piece) -> Piece:
    return SmallChip(**asdict(piece)).but(gap=3) if isinstance(piece, Chip) else piece


class SideMark(Piece):
    """A bar beside those on the party's side, so that sides do not rest on colour."""

    side: str

    def size(self) -> QSize:
        return QSize(px(3), px(18))

    def paint(self, painter: QPainter, rect: QRect) -> None:
        glyphs.box(painter, rect, px(1.5), self.side)


class Outline(Piece):
    @property
    def name(self) -> str:
        return "Also a target"

    def size(self) -> QSize:
        return QSize(0, 0)

    def paint(self, painter: QPainter, rect: QRect) -> None:
        glyphs.box(painter, rect, px(4), outline="focus", weight=2)


class Looks(Record):
    text: str
    current: bool
    card: Piece
    title: tuple[Piece, ...] = ()
    tracks: tuple[Piece, ...] = ()
    """Pips, which are always all shown."""
    chips: tuple[Piece, ...] = ()
    """The most pressing first."""
    figures: tuple[Piece, ...] = ()
    side: str = "foe"
    targeted: bool = False
    """It is one of several targets. The list itself outlines the last."""

    def arrange(self, sheet: Sheet, *, crowded: bool) -> None:
        """In a `crowded` list, chips that would need a second line are folded into one."""
        self._fill(sheet, crowded)
        if self.targeted:
            sheet.placed.append(Placed(QRect(1, 0, sheet.width - 2, sheet.height - 1), Outline()))

    def _fill(self, sheet: Sheet, crowded: bool) -> None:
        left = px(_NAME_LEFT)
        _centre(sheet, self.card, px(10) + (px(38) - self.card.size().width()) // 2)
        if self.side != "foe":
            _centre(sheet, SideMark(self.side, tip=self.side.title()), px(51))
        right = sheet.to_right(self.figures, px(7), px(_MARGIN)) + px(2)
        if sheet.width < px(_NARROW):
            self._put_name(sheet, sheet.width - left - right)
            sheet.height = px(ROW_HEIGHT - 6)
            sheet.flow((*self.tracks, *self.chips), left, px(_MARGIN))
            sheet.height += px(6)
            return
        column = min(round(sheet.width * _NAME_SHARE), px(_WIDEST_NAME))
        spare = sheet.width - left - right - column - _width((*self.tracks, *self.chips))
        # A long name takes what the chips leave over.
        column = max(column, min(_width(self.title), column + spare))
        self._put_name(sheet, column - px(6))
        room = sheet.width - left - column - right
        chips: Sequence[Piece] = self.chips
        line, room = room, room - _width(self.tracks)
        if self._needs_second_line(room):
            room = line if room >= 0 else line // 2
        if not _fits(chips, room) and (crowded or _fits(_brief(chips), room)):
            chips = _folded(_brief(chips), room)
        sheet.height = px(7)
        sheet.flow((*self.tracks, *chips), left + column, right, leading=4)
        sheet.height = max(sheet.height + px(7), px(ROW_HEIGHT))

    def _needs_second_line(self, room: int) -> bool:
        """Counters must not push a status such as Shaken out of sight."""
        if not any(each.reserve for each in self.tracks) or _fits(_brief(self.chips), room):
            return False
        tones = {each.tone for each in self.chips if isinstance(each, Chip)}
        return room < 0 or bool(tones & {"bad", "warn"})

    def _put_name(self, sheet: Sheet, width: int) -> None:
        left = x = px(_NAME_LEFT)
        for piece in self.title:
            _centre(sheet, piece, x, min(piece.size().width(), max(left + width - x, 1)))
            x += piece.size().width() + px(piece.gap)


def _centre(sheet: Sheet, piece: Piece, x: int, width: int = 0) -> None:
    sheet.put(piece, x, (px(ROW_HEIGHT) - piece.size().height()) // 2, width)


def _width(pieces: Sequence[Piece]) -> int:
    return sum(each.size().width() + px(each.gap) for each in pieces)


def _fits(chips: Sequence[Piece], room: int) -> bool:
    return not chips or _width(chips) - px(chips[-1].gap) <= room


def _brief(chips: Sequence[Piece]) -> tuple[Piece, ...]:
    """“Protection: +2 Armor · 5 rounds” becomes “Protection”, with the rest in its tooltip."""

    def cut(chip: SmallChip) -> Piece:
        name = re.split(": | · ", chip.text)[0]
        return replace(chip, text=name, whole=chip.text, tip=f"{chip.text}\n{chip.tip}".strip())

    return tuple(cut(each) if isinstance(each, SmallChip) else each for each in chips)


def _folded(chips: Sequence[Piece], room: int) -> Sequence[Piece]:
    if _fits(chips, room):
        return chips
    # That someone is Shaken or out is never folded away, even if it takes a second line.
    least = int(isinstance(chips[0], Chip) and chips[0].tone in ("warn", "bad"))
    if len(chips) == least:
        return chips
    for kept in reversed(range(least, len(chips))):
        rest = chips[kept:]
        tip = ", ".join(each.name for each in rest)
        more = SmallChip("…", bold=True, whole=tip, tip=tip, menu=Call(_entries, rest), gap=0)
        if _width((*chips[:kept], more)) <= room:
            break
    return (*chips[:kept], more)


def _entries(chips: Sequence[Piece]) -> list[Entry]:
    return [
        Entry(each.name, each.act, children=() if each.act else each.entries(), tip=each.tip)
        for each in chips
    ]
