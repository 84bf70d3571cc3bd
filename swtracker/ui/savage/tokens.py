"""Painted Bennies, squad pips and tracks, and the chips for a character's state."""

from PySide6.QtCore import QLineF, QRect, QRectF, QSize
from PySide6.QtGui import QPainter, QPen

from swtracker.core.prompts import ASK, AUTO
from swtracker.core.wording import counted, signed
from swtracker.games.savage.combat import injuries, recovery
from swtracker.games.savage.combat.bennies import SetBennies, SpendBenny
from swtracker.games.savage.combat.overrides import SetFatigue, SetStatus, SetWounds
from swtracker.games.savage.model.combatant import Combatant
from swtracker.games.savage.model.statblock import Feature, Weapon
from swtracker.games.savage.model.world import World
from swtracker.games.savage.rules.vocabulary import Condition
from swtracker.games.savage.stats import abilities, stats, statuses
from swtracker.games.savage.views.report import summary
from swtracker.ui.kit import glyphs
from swtracker.ui.kit.glyphs import poker_chip
from swtracker.ui.kit.handlers import Act
from swtracker.ui.kit.menus import Entry
from swtracker.ui.kit.pieces import Chip, Glyph, Piece, Pip, Text, write
from swtracker.ui.kit.theme import BODY, colour, px, text_width


class Benny(Piece):
    cached = True

    def size(self) -> QSize:
        return QSize(px(15), px(20))

    def paint(self, painter: QPainter, rect: QRect) -> None:
        side = px(15)
        poker_chip(painter, QRectF(rect.x(), rect.y() + (rect.height() - side) / 2, side, side))


class Bennies(Piece):
    """A poker chip, and how many."""

    cached = True
    count: int

    @property
    def name(self) -> str:
        return counted(self.count, "Benny", "Bennies")

    def size(self) -> QSize:
        return QSize(px(18) + text_width(str(self.count), 13, True), px(20))

    def paint(self, painter: QPainter, rect: QRect) -> None:
        painter.save()
        painter.setOpacity(1 if self.count else 0.35)
        Benny().paint(painter, rect)
        painter.restore()
        ink = "accent_line" if self.count else "muted"
        write(painter, rect.adjusted(px(18), 0, 0, 0), str(self.count), ink, 13, bold=True)


class Member(Piece):
    """One of a squad. Shape tells the state too: round is Shaken, and struck through is out."""

    cached = True
    number: int
    shaken: bool = False
    out: bool = False
    marked: bool = False
    """Wounded, Fatigued, or under some other status."""
    chosen: bool = False
    acted: bool = False

    @property
    def checked(self) -> bool:
        return self.chosen

    def size(self) -> QSize:
        return QSize(max(px(20), text_width(str(self.number), 12, True) + px(6)), px(20))

    def paint(self, painter: QPainter, rect: QRect) -> None:
        radius = rect.height() / 2 if self.shaken and not self.out else px(4)
        if self.out:
            glyphs.box(painter, rect, radius, outline="faint", dashed=True)
            slash = QRectF(rect).adjusted(px(4), px(4), -px(4), -px(4))
            painter.setPen(QPen(colour("faint"), 1.2))
            painter.drawLine(QLineF(slash.bottomLeft(), slash.topRight()))
        elif self.acted and not self.shaken:
            glyphs.box(painter, rect, radius, outline="edge")
        else:
            glyphs.box(painter, rect, radius, "mild" if self.shaken else "dull")
        ink = "muted" if self.out else "mild_ink" if self.shaken else "text"
        write(painter, rect, str(self.number), ink, 12, bold=self.shaken or self.chosen)
        if self.chosen:
            glyphs.box(painter, rect.adjusted(-2, -2, 2, 2), radius + 2, outline="focus", weight=2)
        if self.marked and not self.out:
            dot = QRectF(rect.right() - px(5), rect.y() - px(2), px(8), px(8))
            glyphs.box(painter, dot, px(4), "wound", "panel")


def member(world: World, each: Combatant, act: Act | None, chosen: bool = False) -> Member:
    acted = each.id in world.fight.row_of[each.id].acted
    return Member(
        each.number or 0,
        shaken=each.has("shaken"),
        out=each.out,
        marked=bool(each.wounds or each.fatigue or len(each.statuses) > each.has("shaken")),
        chosen=chosen,
        acted=acted,
        act=act,
        tip=f"{each.name}: {'acted. ' if acted else ''}{summary(each, world)}",
        gap=4,
    )


def name_pieces(name: str, side: str, wild_card: bool, points: int = BODY) -> list[Piece]:
    star = [Glyph("star", side, points - 2, tip="Wild Card", gap=4)] if wild_card else []
    return [*star, Text(name, side, points, bold=True, gap=7)]


def tracks(world: World, each: Combatant, *, always: bool = False) -> list[Piece]:
    """Wounds, Fatigue and Bennies. A click fills up to a pip, or clears the last filled one."""
    limit = stats.wound_limit(each, world)
    pieces: list[Piece] = []
    for level in range(1, limit + 1):
        act = SetWounds(who=each.id, count=level - (level == each.wounds))
        tip = f"Wounds: {each.wounds} of {limit}. Set to {act.count}"
        pieces.append(
            Pip("wound", level <= each.wounds, act=act, tip=tip, gap=4 * (level == limit))
        )
    if always or each.wild_card or each.fatigue:
        for level in (1, 2):
            tire = SetFatigue(who=each.id, count=level - (level == each.fatigue))
            tip = f"Fatigue: {each.fatigue}. Set to {tire.count}"
            filled = level <= each.fatigue
            pieces.append(Pip("fatigue", filled, True, act=tire, tip=tip, gap=5 * (level == 2)))
    if not (each.bennies or each.wild_card):
        return pieces
    # They lie in the middle of a row, where a click is as often meant to pick a target.
    menu = (
        Entry("Spend a Benny", SpendBenny(who=each.id)),
        Entry("Give a Benny", SetBennies(holder=each.id, count=1, relative=True)),
    )
    return [*pieces, Bennies(each.bennies, menu=menu, tip="Bennies. Click to spend or give one")]


def recovery_entries(each: Combatant, name: Condition) -> list[Entry]:
    entries = []
    for kind, condition in recovery.CONDITION.items():
        if condition == name and each.has(name):
            trait = recovery.TRAIT[kind]
            entries += [
                Entry(f"Roll {trait}", recovery.Recover(kind=kind, who=each.id, roll=AUTO)),
                Entry("Type what was rolled", recovery.Recover(kind=kind, who=each.id, roll=ASK)),
            ]
    if name == "shaken":
        entries.append(Entry("Spend a Benny", recovery.UnshakeWithBenny(who=each.id)))
    return entries


def state_chips(world: World, each: Combatant) -> list[Piece]:
    """A click opens a menu, since a slip while picking a target must not cure anyone."""
    chips: list[Piece] = []
    if each.out and not (each.has("dead") or each.has("unconscious")):
        revive = SetWounds(who=each.id, count=each.wounds) if each.incapacitated else None
        rest = SetFatigue(who=each.id, count=-1, relative=True)
        label = "Incapacitated" if each.wild_card else "Out"
        label, undo = (
            ("Wrecked", "Not wrecked") if each.block.vehicle else (label, "Back on their feet")
        )
        chips.append(Chip(label, "bad", menu=[Entry(undo, revive or rest)]))
    for name in statuses.current(each, world):
        if each.out and name not in ("bleeding-out", "unconscious", "dead"):
            continue
        remove = SetStatus(who=each.id, loses=(name,)) if each.has(name) else None
        menu = [*recovery_entries(each, name), Entry("Remove", remove)]
        tip = statuses.explain(each, name, world)
        tone = statuses.row(world, name).tone
        chips.append(Chip(statuses.title(name, world), tone, tip=tip, menu=menu))
    if not (each.hazard_state.exposures or each.hazard_state.sources):
        return chips
    # Few fights have any hazard, so a launch does without their rules.
    from swtracker.ui.savage.hazard_chips import hazard_chips

    return [*chips, *hazard_chips(world, each)]


def injury_chips(each: Combatant) -> list[Piece]:
    return [
        Chip(
            f"Injured {injury.location}",
            tip=injuries.describe(injury),
            menu=[
                Entry("Remove", injuries.SetInjury(who=each.id, location=injury.location, on=False))
            ],
        )
        for injury in each.injuries
    ]


def weapon_details(weapon: Weapon, shots_left: int | None = None) -> str:
    left = "" if shots_left in (None, weapon.shots) else f"{shots_left} of "
    details = (
        "/".join(map(str, weapon.range or ())),
        f"AP {weapon.ap}" if weapon.ap else "",
        f"RoF {weapon.rof}" if weapon.rof > 1 else "",
        f"Shots {left}{weapon.shots}" if weapon.shots else "",
        f"Reach {weapon.reach}" if weapon.reach else "",
        f"Parry {signed(weapon.parry)}" if weapon.parry else "",
        "Heavy Weapon" if weapon.heavy else "",
    )
    return ", ".join(filter(None, details))


def applied_text(feature: Feature, world: World, section: str = "") -> str:
    does = abilities.what_it_does(feature, world, section)
    return {
        "applied": f"Applied by the tracker: {does}.",
        "story": f"Story, with nothing to apply: {does}.",
        "unknown": "The tracker does not know it, so it is yours to apply.",
    }[abilities.handling(feature, world, section)]


def feature_chip(feature: Feature, world: World, section: str = "") -> Chip:
    """Ticked if the tracker applies it, plain if it is story, and marked if it is unknown."""
    tip = f"{feature.text}\n{applied_text(feature, world, section)}".strip()
    match abilities.handling(feature, world, section):
        case "applied":
            return Chip(feature.name, "info", "tick", tip=tip, gap=4)
        case "story":
            return Chip(feature.name, tip=tip, gap=4)
    return Chip(feature.name, "warn", tip=tip, gap=4)
