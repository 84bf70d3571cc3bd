"""The campaign's clock, what it will bring next, and ways to move it on."""

from PySide6.QtCore import QRect, QRectF, QSize
from PySide6.QtGui import QPainter

from swtracker.core.commands import Command
from swtracker.core.words import read_whole
from swtracker.games.savage.model.clock import DAY, FIRST_MORNING, HOUR
from swtracker.games.savage.model.combatant import Combatant
from swtracker.games.savage.scenes import durations
from swtracker.games.savage.scenes.clock import schedule
from swtracker.games.savage.scenes.clock.commands import PassTime, SetClock
from swtracker.games.savage.scenes.due_events import Pending
from swtracker.games.savage.verbs.clock import read_span
from swtracker.ui.kit import glyphs
from swtracker.ui.kit.grid import MARGIN, Line, Push, grid
from swtracker.ui.kit.handlers import Call
from swtracker.ui.kit.layouts import across, down
from swtracker.ui.kit.menus import GAP, Entry
from swtracker.ui.kit.numbers import switch
from swtracker.ui.kit.pieces import Chip, Piece, Text, write
from swtracker.ui.kit.sheet import Sheet
from swtracker.ui.kit.sheet_view import SheetView
from swtracker.ui.kit.theme import px
from swtracker.ui.savage.scenes.panel import ScenePanel
from swtracker.ui.savage.scenes.parts import command_field

_MOST_ROWS = 6
_WAITS = (10, HOUR, 4 * HOUR, 8 * HOUR, DAY)
_DAYLIGHT = range(6, 18)


class DayStrip(Piece):
    """The next 24 hours, with a dot for each thing that falls due in them."""

    clock: int
    waits: tuple[int, ...]

    def size(self) -> QSize:
        return QSize(px(4000), px(38))

    def paint(self, painter: QPainter, rect: QRect) -> None:
        scale = rect.width() / DAY
        for start in range(-(self.clock % HOUR), DAY, HOUR):
            hour = (self.clock + start) % DAY // HOUR
            left, right = max(start, 0) * scale, min(start + HOUR, DAY) * scale
            cell = QRectF(rect.x() + left, rect.y() + px(9), max(right - left - px(2), 0), px(12))
            glyphs.box(painter, cell, px(2), "warn" if hour in _DAYLIGHT else "info")
            if hour % 6 == 0 and px(16) < left < rect.width() - px(16):
                label = QRect(round(cell.x()) - px(24), rect.y() + px(23), px(48), px(15))
                write(painter, label, f"{hour:02}:00", "muted", 11)
        for wait in self.waits:
            x = rect.x() + min(max(wait * scale - px(4), 0), rect.width() - px(7))
            glyphs.box(painter, QRectF(x, rect.y(), px(7), px(7)), px(3.5), "accent_line")


class TimePanel(ScenePanel):
    def build(self) -> None:
        self._terms = PassTime(minutes=1)
        self._everything = False
        self._clock = SheetView("Clock", self.controller.do)
        self._coming = SheetView("Coming up", self.controller.do)
        field = command_field(
            self.controller, "Time to pass", "or 2 days 4 hours", "Pass that time", self._typed
        )
        field.keep_width(150)
        self._waits = SheetView("Waits", self.controller.do)
        row = across(self._waits, field, margins=(MARGIN - 2, 6, MARGIN, 10))
        row.setStretch(0, 1)
        self.body.setLayout(down(self._clock, row, self._coming, spacing=0, margins=(0, 0, 0, 4)))

    def _pass(self, minutes: int) -> PassTime:
        return self._terms.but(minutes=minutes)

    def _typed(self, text: str) -> Command:
        return self._pass(read_whole(text, read_span))

    def _set(self, name: str, value: object) -> None:
        self._terms = self._terms.but(**{name: value})
        self.refresh()

    def _show_all(self, on: bool) -> None:
        self._everything = on
        self.refresh()

    def refresh(self) -> None:
        self._due = schedule.coming(self.world, resting=not self._terms.busy)
        self.set_corner(*self._switches(), Chip("Set the clock", caret=True, menu=self._settings))
        waits = {durations.span(minutes): minutes for minutes in _WAITS}
        waits["Until morning"] = durations.until(self.world.clock, FIRST_MORNING)
        self._waits.show_lines([Push(text, act=self._pass(n)) for text, n in waits.items()])
        self._clock.show_sheet(self._arrange_clock)
        self._coming.show_sheet(self._arrange_coming)

    def _switches(self) -> list[Piece]:
        terms = self._terms
        resting = "Power Points and lost sleep come back with rest"
        auto = "Without asking for the players' dice"
        chips: list[Piece] = [
            switch("Resting", not terms.busy, Call(self._set, "busy", not terms.busy), tip=resting),
            switch("Tracker rolls", terms.auto, Call(self._set, "auto", not terms.auto), tip=auto),
        ]
        if self.world.edition.poor_care:
            tip = "For natural healing: rough travel, no medical care, bad conditions"
            now = terms.hardships
            menu = [Entry(str(n), Call(self._set, "hardships", n), n == now) for n in range(4)]
            chips.append(Chip(f"Hardships {now}", caret=True, menu=menu, tip=tip))
        return chips

    def _settings(self) -> list[Entry]:
        clock = self.world.clock
        midnight = clock - clock % DAY
        hours = [
            Entry(durations.hour_of(n), SetClock(clock=midnight + n)) for n in range(0, DAY, HOUR)
        ]
        return [
            Entry("The hour", children=hours),
            Entry("A day later", SetClock(clock=clock + DAY)),
            Entry("A day earlier", SetClock(clock=clock - DAY) if midnight else None),
            GAP,
            Entry(
                "Type it…", self.controller.start_line(f"time set day {durations.day_of(clock)} ")
            ),
        ]

    def _arrange_clock(self, sheet: Sheet) -> None:
        clock, margin = self.world.clock, px(MARGIN)
        now = [
            Text(f"Day {durations.day_of(clock)}", "muted", 16, gap=9),
            Text(durations.hour_of(clock), points=26, bold=True),
        ]
        waits = tuple({item.wait for _, item in self._due if item.wait <= DAY})
        start = margin + sum(piece.size().width() for piece in now) + px(34)
        sheet.flow(now, margin)
        sheet.height = 0
        sheet.flow([DayStrip(clock, waits)], start, margin)

    def _arrange_coming(self, sheet: Sheet) -> None:
        alike: dict[tuple[int, str], list[tuple[Combatant, Pending]]] = {}
        for each, item in self._due:
            alike.setdefault((item.wait, item.label), []).append((each, item))
        lines = [self._line(group) for group in alike.values()]
        columns = (("In", 20), ("Coming up", 46), ("Who", 34))
        if lines:
            grid(sheet, columns, lines[: None if self._everything else _MOST_ROWS], least=22)
        else:
            idle = "Nothing is waiting. Fatigue, Wounds, spent Power Points and hazards show here."
            sheet.flow([Text(idle, "muted", 13)], px(MARGIN), px(MARGIN))
            sheet.skip(6)
        if (more := len(lines) - _MOST_ROWS) > 0:
            label = "Show fewer" if self._everything else f"Show {more} more"
            sheet.flow([Chip(label, act=Call(self._show_all, not self._everything))], px(MARGIN))
            sheet.skip(4)

    def _line(self, group: list[tuple[Combatant, Pending]]) -> Line:
        item = group[0][1]
        cells = (
            [Text(durations.span(item.wait) if item.wait else "Now", points=13, bold=True)],
            [Chip(item.label, "bad", "alert") if item.grave else Text(item.label, points=13)],
            [Text(each.name, each.side, 13, wraps=False, gap=12) for each, _ in group],
        )
        return Line(cells, [Chip("Go to then", act=self._pass(max(item.wait, 1)))])
