"""The small docks: the tables, the Lockers, and the figures that the cards leave open."""

from PySide6.QtCore import QRect, QSize
from PySide6.QtGui import QPainter

from swtracker.games.sacred_wire.equipment import DiscardFromLockers, DrawFromLockers, item_name
from swtracker.games.sacred_wire.overrides import SetLadder, SetReduction, SetTies
from swtracker.games.sacred_wire.tables import CHARTS, Chart
from swtracker.games.sacred_wire.world import ARMORS, Squad, Weapon
from swtracker.ui.kit import glyphs
from swtracker.ui.kit.dice import Die
from swtracker.ui.kit.handlers import Act, Call
from swtracker.ui.kit.menus import GAP, Entry
from swtracker.ui.kit.numbers import number_entries, switch
from swtracker.ui.kit.pieces import LEFT, Chip, Piece, Text, write
from swtracker.ui.kit.sheet import Sheet
from swtracker.ui.kit.theme import px
from swtracker.ui.plain_dice.sheet_dock import SheetDock, labelled
from swtracker.ui.sacred_wire.picks import ModelPicks

_USUAL_DICE = (4, 6, 8, 10, 12, 20)
_NO_LOCKERS = "Each squad has Lockers, for what its models stow or leave behind."


class TableRow(Piece):
    roll: str
    title: str
    effect: str
    latest: bool
    striped: bool

    @property
    def name(self) -> str:
        return f"{self.roll} {self.title}{' (rolled)' if self.latest else ''}: {self.effect}"

    def size(self) -> QSize:
        return QSize(px(4000), px(20))

    def paint(self, painter: QPainter, rect: QRect) -> None:
        if self.latest:
            glyphs.box(painter, rect, px(5), "turn", "accent_line")
        elif self.striped:
            glyphs.box(painter, rect, px(5), "raised")
        write(
            painter, QRect(rect.x(), rect.y(), px(30), rect.height()), self.roll, "muted", 12, True
        )
        write(painter, rect.adjusted(px(31), 0, 0, 0), self.title, "text", 12, True, LEFT)
        write(painter, rect.adjusted(px(120), 0, -2, 0), self.effect, "muted", 12, align=LEFT)


def _roll(chart: Chart, roll: int) -> str:
    if chart.dice == "d6" and roll == len(chart.entries):
        return f"{roll}+"
    return f"≤{roll}" if roll == chart.first > 2 else str(roll)


class TablesDock(SheetDock[ModelPicks]):
    _word = "bladed"
    _followed = ("", "")

    def refresh(self) -> None:
        latest = self.picks.world.looked_up
        if latest != self._followed and latest[0] in CHARTS:
            self._word = latest[0]
        self._followed = latest
        super().refresh()

    def tools(self) -> list[Piece]:
        chart = CHARTS[self._word]
        return [Text(f"{chart.title} · {chart.dice}", "muted", 12)]

    def arrange(self, sheet: Sheet) -> None:
        chart = CHARTS[self._word]
        tabs = [
            Chip(w.title(), "info" if w == self._word else "plain", act=Call(self._turn, w), gap=4)
            for w in CHARTS
        ]
        sheet.flow(tabs, 2, 2, leading=4)
        sheet.skip(8)
        for index, entry in enumerate(chart.entries):
            latest = (self._word, entry.name) == self._followed
            roll = _roll(chart, index + chart.first)
            row = TableRow(roll, entry.name, entry.effect, latest, index % 2 == 0, tip=entry.effect)
            sheet.flow([row], 2, 2)
        sheet.skip(6)
        sheet.flow([Text(chart.note, "muted", 12)], 2, 2, leading=1)

    def _turn(self, word: str) -> None:
        self._word = word
        self.refresh()


class LockersDock(SheetDock[ModelPicks]):
    def arrange(self, sheet: Sheet) -> None:
        squads = self.picks.world.squads.values()
        if not squads:
            sheet.flow([Text(_NO_LOCKERS, "muted", 13)], 2)
        for squad in squads:
            sheet.flow([Text(squad.name, self.picks.ink(squad.id), 13, bold=True)], 2)
            sheet.skip(4)
            stored: list[Weapon | int] = [*squad.lockers, *squad.spare_armor]
            empty = Text("Empty. Stow a weapon or armor from a model's card.", "muted", 12)
            sheet.flow([self._item(squad, each) for each in stored] or [empty], 2, 2, leading=4)
            sheet.skip(8)

    def _item(self, squad: Squad, item: Weapon | int) -> Piece:
        gifts = [
            Entry(f"Give to {each.name}", DrawFromLockers(who=each.id, item=item))
            for each in self.picks.world.members(squad.id)
        ]
        menu = [*gifts, GAP, Entry("Discard", DiscardFromLockers(squad=squad.id, item=item))]
        damage = f" {item.damage}" if isinstance(item, Weapon) else ""
        return Chip(item_name(item) + damage, caret=True, menu=menu)


class DefaultsDock(SheetDock[ModelPicks]):
    def tools(self) -> list[Piece]:
        return [Text("where the cards are silent", "muted", 12)]

    def arrange(self, sheet: Sheet) -> None:
        world = self.picks.world
        labelled(
            sheet, "Tiers", [*map(self._ladder_die, sorted({*_USUAL_DICE, *world.ladder}))], 56
        )
        labelled(sheet, "Armor", [self._stops(tier) for tier in range(len(world.reduction))], 56)
        ties = [
            switch("Defender wins", world.ties == "defender", SetTies(winner="defender")),
            switch("Attacker wins", world.ties == "attacker", SetTies(winner="attacker")),
        ]
        labelled(sheet, "Ties", ties, 56)

    def _ladder_die(self, sides: int) -> Piece:
        ladder = self.picks.world.ladder
        act = SetLadder(ladder=tuple(sorted({*ladder} ^ {sides})))
        tip = "Take it off the ladder" if sides in ladder else "Put it on the ladder"
        return Die(sides, span=30, hollow=sides not in ladder, act=act, tip=tip)

    def _stops(self, tier: int) -> Piece:
        now = self.picks.world.reduction

        def act(amount: int) -> Act:
            light, medium, heavy = (amount if n == tier else each for n, each in enumerate(now))
            return SetReduction(reduction=(light, medium, heavy))

        label, menu = (
            f"{ARMORS[tier + 1].title()} {now[tier]}",
            number_entries(now[tier], act, 0, 12),
        )
        return Chip(label, caret=True, menu=menu, tip="The damage that it stops", gap=4)
