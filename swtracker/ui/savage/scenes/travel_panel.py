"""A journey: the road, how long it will take, and the day's encounter cards."""

from collections.abc import Sequence

from PySide6.QtCore import QRect, QRectF, QSize
from PySide6.QtGui import QPainter

from swtracker.core.commands import Command
from swtracker.core.wording import counted
from swtracker.core.words import read_whole
from swtracker.games.savage.model.journey import MOST_MILES, Journey
from swtracker.games.savage.scenes import durations
from swtracker.games.savage.scenes.travel import rules, tables
from swtracker.games.savage.verbs.travel import read_miles
from swtracker.ui.kit import glyphs
from swtracker.ui.kit.grid import MARGIN, Push
from swtracker.ui.kit.handlers import Call
from swtracker.ui.kit.layouts import across, down
from swtracker.ui.kit.menus import GAP, Entry
from swtracker.ui.kit.numbers import switch
from swtracker.ui.kit.pieces import Chip, Piece, Run, Text
from swtracker.ui.kit.playing_card import PlayingCard
from swtracker.ui.kit.sheet import Sheet
from swtracker.ui.kit.sheet_view import SheetView
from swtracker.ui.kit.theme import px
from swtracker.ui.savage.scenes.panel import ScenePanel, Start
from swtracker.ui.savage.scenes.parts import command_field
from swtracker.ui.savage.selection import Selection

_MOST_STAGES = 40
_DAYS = (1, 2, 3, 4, 5, 7, 10, 14, 21, 30)


class Road(Piece):
    """Each day's stage is a length of it."""

    miles: int
    covered: int
    daily: int

    def size(self) -> QSize:
        return QSize(px(4000), px(18))

    def paint(self, painter: QPainter, rect: QRect) -> None:
        scale = (rect.width() - px(18)) / max(self.miles, 1)
        start, top = rect.x() + px(9), rect.y() + px(5)
        stage = max(self.daily, -(-self.miles // _MOST_STAGES))
        for mile in range(self.covered % stage - stage, self.miles, stage):
            near, far = max(mile, 0), min(mile + stage, self.miles)
            length = QRectF(start + near * scale, top, max((far - near) * scale - px(3), 0), px(8))
            glyphs.box(painter, length, px(3), "ally" if far <= self.covered else "hover")
        party = QRectF(start + self.covered * scale - px(9), rect.y(), px(18), px(18))
        glyphs.box(painter, party, px(9), "accent", "panel", weight=2)


class TravelPanel(ScenePanel):
    @classmethod
    def start_entries(cls, selection: Selection, start: Start) -> Sequence[Entry]:
        return [
            Entry(
                mode.label,
                children=[
                    Entry(
                        _distance_label(mode.miles, days),
                        start(Journey(mode=key, miles=mode.miles * days)),
                    )
                    for days in _DAYS
                ],
            )
            for key, mode in tables.MODES.items()
        ]

    def build(self) -> None:
        self._auto = False
        self._view = SheetView("Journey", self.controller.do)
        self._buttons = SheetView("Travel on", self.controller.do)
        miles = command_field(
            self.controller, "Miles in all", "Miles in all", "Set the miles", self._typed_miles
        )
        miles.keep_width(110)
        row = across(self._buttons, miles, margins=(MARGIN - 2, 6, MARGIN, 10))
        row.setStretch(0, 1)
        self.body.setLayout(down(self._view, row, spacing=0))

    def _go(self, days: int) -> Command | None:
        onward = rules.TravelOn(scene=self.key, days=days, auto=self._auto)
        return None if self._journey.over else onward

    def _typed_miles(self, text: str) -> Command:
        miles = read_whole(text.replace(",", ""), read_miles)
        return rules.ReviseJourney(scene=self.key, miles=miles)

    def _set_auto(self, on: bool) -> None:
        self._auto = on
        self.refresh()

    def refresh(self) -> None:
        self._journey = journey = self.scene(Journey)
        self.set_heading(Text(journey.name, "muted", 13, wraps=False))
        tip = "Hazard and healing rolls are made without asking for the players' dice"
        self.set_corner(
            switch("Tracker rolls", self._auto, Call(self._set_auto, not self._auto), tip=tip),
            Chip("More", caret=True, menu=self._more),
        )
        buttons = (
            Push("Travel a day", primary=True, act=self._go(1)),
            Push("Until something happens", act=self._go(rules.MOST_DAYS)),
            Push("Draw a card", act=rules.DrawTravelCard()),
        )
        self._buttons.show_lines(buttons)
        self._view.show_sheet(self._arrange)

    def _more(self) -> list[Entry]:
        return [
            self.rename_entry(),
            Entry("Set the miles covered…", self.controller.start_line("travel set covered ")),
            Entry("Set the miles a day…", self.controller.start_line("travel set speed ")),
            GAP,
            Entry("Hazards on the way", Call(self.open_tool, "hazards")),
            Entry("Pass time in camp", Call(self.open_tool, "time")),
        ]

    def _modes(self) -> list[Entry]:
        left = rules.to_go(self._journey)
        return [
            Entry(
                f"{mode.label}: {mode.miles:,} a day, {rules.duration(left, mode.miles)}",
                rules.ReviseJourney(scene=self.key, mode=key),
                key == self._journey.mode,
            )
            for key, mode in tables.MODES.items()
        ]

    def _distances(self) -> list[Entry]:
        daily, covered = rules.speed(self._journey), self._journey.covered
        return [
            Entry(
                f"{_distance_label(daily, days)} to go",
                rules.ReviseJourney(scene=self.key, miles=covered + daily * days),
            )
            for days in _DAYS
            if covered + daily * days <= MOST_MILES
        ]

    def _countries(self) -> list[Entry]:
        return [
            Entry(
                _country(n),
                rules.ReviseJourney(scene=self.key, draws=n),
                n == self._journey.draws,
            )
            for n in range(len(tables.COUNTRY))
        ]

    def _arrange(self, sheet: Sheet) -> None:
        journey, margin = self._journey, px(MARGIN)
        daily, left = rules.speed(journey), rules.to_go(journey)
        status = "Arrived" if journey.over else f"{rules.duration(left, daily)} to go"
        progress = [
            Text(status, points=18, bold=True, gap=12),
            Text(f"{journey.covered:,} of {journey.miles:,} miles", gap=12),
            Text(durations.moment(self.world.clock), "muted", 13),
        ]
        sheet.flow(progress, margin, margin)
        sheet.skip(6)
        sheet.flow([Road(journey.miles, journey.covered, daily)], margin, margin)
        sheet.skip(10)
        mode = f"{tables.MODES[journey.mode].label} · {daily:,} a day"
        settings = [
            Chip(mode, caret=True, menu=self._modes),
            Chip("Distance", caret=True, menu=self._distances),
            Chip(_country(journey.draws), "warn" if journey.draws else "plain", caret=True,
                 menu=self._countries),
        ]  # fmt: skip
        sheet.flow(settings, margin, margin)
        if journey.cards:
            sheet.skip(10)
            sheet.flow(self._cards(), margin, margin)
        sheet.skip(4)

    def _cards(self) -> list[Piece]:
        cards, pieces = self._journey.cards, list[Piece]()
        for card, met in zip(cards, tables.readings(cards), strict=True):
            quiet = f"Draw {tables.JOKER_DRAWS} more" if card.joker else "Nothing"
            words = Text(met, points=16, bold=True) if met else Text(quiet, "muted", 13)
            pieces.append(
                Run((PlayingCard(card, spent=not (met or card.joker), gap=9), words), gap=24)
            )
        return pieces


def _distance_label(daily: int, days: int) -> str:
    return f"{counted(days, 'day')}, {daily * days:,} miles"


def _country(draws: int) -> str:
    return f"{tables.COUNTRY[draws]} · {counted(draws, 'card') + ' a day' if draws else 'no cards'}"
