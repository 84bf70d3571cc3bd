"""The pieces for counters, hands and things. Each is there only if the campaign uses it."""

from collections.abc import Callable
from typing import Literal

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QPainter

from swtracker.core.wording import counted, shortened
from swtracker.games.savage.actions.counters import setting
from swtracker.games.savage.actions.things import GiveThing, SetThing, UseThing
from swtracker.games.savage.model.combatant import Combatant
from swtracker.games.savage.model.world import World
from swtracker.games.savage.stats import counters, decks, things
from swtracker.games.savage.stats.counters import Reading
from swtracker.games.savage.stats.decks import HeldCard
from swtracker.ui.kit import glyphs
from swtracker.ui.kit.handlers import Call
from swtracker.ui.kit.menus import GAP, Entry
from swtracker.ui.kit.pieces import Chip, Piece, Text, write
from swtracker.ui.kit.theme import px, text_width
from swtracker.ui.savage.selection import Selection

_LONGEST_IN_A_ROW, _VALUES_LISTED = 7, 20


class Segment(Piece):
    """One of a counter's three parts: its minus, its value and its plus."""

    cached = True
    part: Literal["minus", "value", "plus"]
    text: str
    points: int
    tone: str
    spoken: str

    @property
    def name(self) -> str:
        return self.spoken

    def size(self) -> QSize:
        height = px(self.points + 8)
        if self.part == "value":
            return QSize(text_width(self.text, self.points, False) + px(2), height)
        return QSize(px(self.points + 6), height)

    def paint(self, painter: QPainter, rect: QRect) -> None:
        radius = px(4)
        whole = rect.adjusted(
            -radius * (self.part != "minus"), 0, radius * (self.part != "plus"), 0
        )
        painter.save()
        painter.setClipRect(rect, Qt.ClipOperation.IntersectClip)
        glyphs.box(painter, whole, radius, self.tone)
        painter.restore()
        if self.part == "value":
            write(painter, rect, self.text, f"{self.tone}_ink", self.points)
        else:
            glyphs.draw(painter, self.part, rect, f"{self.tone}_ink", px(self.points - 3))


def counter_entries(world: World, who: str, reading: Reading) -> list[Entry]:
    first = max(
        min(reading.value - _VALUES_LISTED // 2, (reading.most or 9999) - _VALUES_LISTED), 0
    )
    values = range(first, min(first + _VALUES_LISTED, reading.most or 9999) + 1)
    return [
        Entry(str(n), setting(world, reading.id, who, n, relative=False), n == reading.value)
        for n in values
    ]


def _stepper(world: World, who: str, reading: Reading, name: str, points: int) -> list[Piece]:
    def end(part: Literal["minus", "plus"], step: int, word: str) -> Segment:
        act = setting(world, reading.id, who, step, relative=True)
        tip = f"{word} {reading.name} by 1"
        return Segment(part, "", points, "info", tip, act=act, tip=tip, gap=4 * (step > 0))

    amount = f"{reading.value} of {reading.most}" if reading.most else str(reading.value)
    value = Segment(
        "value",
        f"{name} {reading.value if who else amount}",
        points,
        "info",
        str(reading),
        menu=Call(counter_entries, world, who, reading),
        tip=f"{reading.name}: {amount}. The players {'see' if reading.public else 'do not see'} it",
        gap=0,
    )
    more = end("plus", 1, "Raise")
    less = end("minus", -1, "Lower").but(reserve=value.size().width() + more.size().width())
    return [less, value, more]


def row_counters(world: World, each: Combatant) -> list[Piece]:
    def short(name: str) -> str:
        return name if len(name) <= _LONGEST_IN_A_ROW else f"{name[:4].strip()}."

    readings = counters.of(world, each)
    return [piece for e in readings for piece in _stepper(world, each.id, e, short(e.name), 11)]


def shared_counters(world: World) -> list[Piece]:
    readings = counters.shared(world)
    return [piece for e in readings for piece in _stepper(world, "", e, shortened(e.name, 16), 13)]


def others(world: World, each: Combatant) -> list[Combatant]:
    """Those to whom they might hand something."""
    return [e for e in world.present if e.id != each.id and e.side == "hero"] + [
        e for e in world.present if e.id != each.id and e.side == "ally" and not e.number
    ]


def _card_entries(world: World, each: Combatant, card: HeldCard) -> list[Entry]:
    from swtracker.games.savage.actions.decks import PassCard, PlayCard

    discard = PassCard(deck=card.deck, who=each.id, name=card.name)
    takers = [Entry(e.name, discard.but(to=e.id)) for e in others(world, each)]
    return [
        Entry("Play it", PlayCard(deck=card.deck, who=each.id, name=card.name), tip=card.text),
        Entry("Give it to", children=takers),
        Entry("Discard it", discard),
    ]


def hand_entries(world: World, each: Combatant) -> list[Entry]:
    from swtracker.games.savage.actions.decks import DrawCard

    held = decks.hand(world, each.id)
    draws = (
        Entry(f"Draw from {row.name}", DrawCard(deck=row.id, who=each.id))
        for row in world.rulebook.decks.values()
    )
    return [*(Entry(e.name, children=_card_entries(world, each, e)) for e in held), GAP, *draws]


def hand_chip(selection: Selection, each: Combatant) -> list[Piece]:
    """For a row."""
    held = decks.hand(selection.world, each.id)
    tip = "\n".join(f"{card.name}: {card.text}".removesuffix(": ") for card in held)
    menu = Call(_entries_now, hand_entries, selection, each.id)
    return [Chip(counted(len(held), "card"), tip=tip, menu=menu)] if held else []


def _entries_now(
    entries: Callable[..., list[Entry]], selection: Selection, who: str, *more: object
) -> list[Entry]:
    return entries(selection.world, selection.world.cast[who], *more)


def hand(selection: Selection, each: Combatant) -> list[Piece]:
    """For a stat block."""
    return [
        Chip(
            e.name,
            "good",
            tip=e.text,
            menu=Call(_entries_now, _card_entries, selection, each.id, e),
            gap=4,
        )
        for e in decks.hand(selection.world, each.id)
    ]


def _thing_entries(world: World, each: Combatant, name: str) -> list[Entry]:
    takers = [
        Entry(e.name, GiveThing(who=each.id, name=name, to=e.id)) for e in others(world, each)
    ]
    return [
        Entry("Use one up", UseThing(who=each.id, name=name)),
        Entry("Add one", SetThing(who=each.id, name=name, count=1, relative=True)),
        Entry("Give one to", children=takers),
    ]


def gear(selection: Selection, each: Combatant) -> list[Piece]:
    """For a stat block: what they have now, besides weapons."""
    held = [e for e in things.all_of(each).values() if e.number and not e.weapon]
    return [
        Text(
            things.described(thing) + ("," if thing is not held[-1] else ""),
            "muted",
            13,
            menu=Call(_entries_now, _thing_entries, selection, each.id, thing.name),
            gap=4,
        )
        for thing in held
    ]
