"""A stat block, leading with what matters in a fight. Every die on it rolls."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Protocol

from PySide6.QtCore import QRect, QSize
from PySide6.QtGui import QPainter

from swtracker.core.prompts import ASK, AUTO, Given
from swtracker.core.wording import figure, sentence, signed
from swtracker.games.savage.combat import rolls
from swtracker.games.savage.combat.roll_commands import RollDamage, RollDice, RollTrait
from swtracker.games.savage.dice import odds_text
from swtracker.games.savage.dice.traits import ATTRIBUTES
from swtracker.games.savage.model.combatant import Combatant
from swtracker.games.savage.model.statblock import Feature, Power, Weapon
from swtracker.games.savage.model.world import World
from swtracker.games.savage.stats import (
    abilities,
    arcane,
    counters,
    derived,
    known_powers,
    stats,
    things,
)
from swtracker.games.savage.stats.weapons import shots_left
from swtracker.ui.kit import glyphs
from swtracker.ui.kit.controls import drop_link
from swtracker.ui.kit.handlers import Act, Call
from swtracker.ui.kit.menus import GAP, Entry
from swtracker.ui.kit.picture import Picture
from swtracker.ui.kit.pieces import Chip, Piece, Run, Text, write
from swtracker.ui.kit.sheet import Sheet
from swtracker.ui.kit.theme import look, px, text_width
from swtracker.ui.savage import tokens
from swtracker.ui.savage.assumed import corrections
from swtracker.ui.savage.night import chips
from swtracker.ui.savage.rules.page import RulesPage
from swtracker.ui.savage.selection import Selection

_LONG_NAME = 20
_ROLL_TIP = "Click to roll; right-click to type what was rolled"


class Links(Protocol):
    """Where a click on a weapon, a power or an ability leads."""

    def wield(self, who: str, weapon: str) -> None: ...

    def cast(self, who: str, power: str) -> None: ...

    def homebrew(self, who: str, ability: str) -> None: ...


class DieChip(Piece):
    """An assumed one is only an outline."""

    cached = True
    dice: str
    assumed: bool = False

    @property
    def name(self) -> str:
        return self.dice

    def size(self) -> QSize:
        return QSize(text_width(self.dice, 12, True) + px(9), px(18))

    def paint(self, painter: QPainter, rect: QRect) -> None:
        if self.assumed:
            glyphs.box(painter, rect, px(4), outline="edge", dashed=True)
        else:
            glyphs.box(painter, rect, px(4), "info")
        write(painter, rect, self.dice, "muted" if self.assumed else "info_ink", 12, bold=True)


class TraitDie(Run):
    """An attribute's label is cut to three letters, and its name is not."""

    cached = True
    in_full: str

    @property
    def name(self) -> str:
        return self.in_full


class BlockSheet:
    def __init__(self, each: Combatant, selection: Selection, links: Links) -> None:
        self._each, self._block = each, each.block
        self._selection, self._links = selection, links
        self._rules = RulesPage.of(selection.controller)
        self._laid, self._laid_for = Sheet(0), (0, 0.0)

    @property
    def _world(self) -> World:
        """The odds in its tooltips are worked out as they are shown, from the latest world."""
        return self._selection.world

    def __call__(self, sheet: Sheet) -> None:
        if (sheet.width, look.zoom) != self._laid_for:
            self._laid_for, self._laid = (sheet.width, look.zoom), Sheet(sheet.width)
            self._lay_out(self._laid)
        sheet.placed, sheet.height = self._laid.placed, self._laid.height

    def _lay_out(self, sheet: Sheet) -> None:
        right = below = 0
        if portrait := self._block.portrait:
            right, below = sheet.to_right([Picture(portrait, 52)], 2, 2), px(56)
        for space, line in self._kept_lines:
            sheet.skip(space)
            sheet.flow(line, 2, right if sheet.height < below else 2)
        sheet.height = max(sheet.height + px(6), below)

    def _roll(self, trait: str, given: Given = AUTO) -> Act:
        return RollTrait(who=self._each.id, trait=trait, roll=given)

    def _odds(self, trait: str) -> str:
        if self._each.id not in self._world.cast:
            return ""
        check = rolls.trait_check(self._world, self._each.id, trait)
        return f"{check}: {odds_text.of_trait(check)}"

    def _unskilled_menu(self) -> list[Entry]:
        own = stats.skills(self._each, self._world)
        lacking = [name for name in self._world.rulebook.skill_names if name not in own]
        return [Entry(name, self._roll(name)) for name in lacking]

    def _roll_menu(self, trait: str) -> list[Entry]:
        menu = [
            Entry("Roll", self._roll(trait)),
            Entry("Type what was rolled", self._roll(trait, ASK)),
        ]
        return [*menu, GAP, Entry("Change the die", children=corrections(self._each, trait))]

    def _attributes(self) -> list[Piece]:
        if self._block.vehicle and not self._block.attributes:
            return []
        pieces: list[Piece] = []
        for name in ATTRIBUTES:
            title, assumed = name.title(), name not in self._block.attributes
            note = self._block.trait_notes.get(name, "")
            die = figure(stats.attribute(self._each, name, self._world))
            label = f"{die} ({note})" if len(note) == 1 else die
            tip = "\n".join(filter(None, ("Assumed" if assumed else "", note, _ROLL_TIP)))
            pieces.append(self._trait(title, title[:3], label, tip, assumed))
        return pieces

    @cached_property
    def _kept_lines(self) -> list[tuple[int, Sequence[Piece]]]:
        return [(space, line) for space, line in self._lines() if line]

    def _lines(self) -> Iterator[tuple[int, Sequence[Piece]]]:
        block = self._block
        yield 2, self._figures()
        for weapon in block.weapons:
            yield 4, self._weapon(weapon)
        yield 4, _labelled("Hand", chips.hand(self._selection, self._each))
        yield 4, _labelled("Powers", self._powers())
        yield 4, _labelled("Edges", self._features(block.edges, "edge"))
        yield 4, _labelled("Abilities", self._features(block.abilities, "ability"))
        yield 7, self._attributes()
        yield 4, self._skills()
        hindrances = self._features(block.hindrances, "hindrance")
        yield 7, _labelled("Hindrances", hindrances)
        yield 4, _labelled("Injuries", tokens.injury_chips(self._each))
        yield 4, self._assumed()
        for each in block.abilities:
            if each.text:
                yield 4, _labelled(each.name, [Text(each.text, "muted", 13)])
        yield 4, _labelled("Gear", chips.gear(self._selection, self._each))
        for paragraph in filter(str.strip, block.notes.splitlines()):
            yield 4, [Text(paragraph, "muted", 13)]

    def _power_tip(self, power: Power) -> str:
        rows = (each for each in known_powers.rows_of(self._world, power) if each.summary)
        return "\n".join(filter(None, (power.text, *(f"{e.name}: {e.summary}" for e in rows))))

    def _figures(self) -> list[Piece]:
        each, block = self._each, self._block
        toughness = stats.toughness_text(each, self._world)
        if vehicle := block.vehicle:
            shown = {"Handling": signed(vehicle.handling), "Top Speed": str(vehicle.top_speed)}
            shown |= {"Toughness": toughness, "Crew": vehicle.crew}
        else:
            shown = {
                "Pace": str(stats.pace(each, self._world)),
                "Parry": str(stats.parry(each, self._world)),
                "Toughness": toughness,
            }
        if self._world.edition.charisma_skills and not block.vehicle:
            shown["Charisma"] = signed(stats.charisma(each, self._world))
        shown["Size"] = figure(block.size) if block.size else ""
        pieces: list[Piece] = [
            Run((_label(name), Text(value, points=13)), gap=9)
            for name, value in (shown | counters.figures(self._world, each)).items()
            if value
        ]
        if not block.vehicle and derived.pace(block, self._world):
            die = stats.running_die(each, self._world)
            pieces.append(Run((_label("Run"), DieChip(die)), act=RollDice(dice=die)))
        return pieces

    def _skills(self) -> list[Piece]:
        pieces = [
            self._trait(name, name, figure(die), _ROLL_TIP, name not in self._block.skills)
            for name in stats.skills(self._each, self._world)
            if (die := stats.trait(self._each, name, self._world))
        ]
        return [*pieces, drop_link("Unskilled", self._unskilled_menu, "d4, at −2")]

    def _weapon(self, weapon: Weapon) -> list[Piece]:
        def roll(given: Given) -> Act:
            return RollDamage(
                who=self._each.id, weapon=weapon.name, damage=weapon.damage, roll=given
            )

        wield = Call(self._links.wield, self._each.id, weapon.name)
        pieces: list[Piece] = [
            Text(weapon.name, points=13, bold=True, act=wield, tip="Attack with it")
        ]
        if weapon.damage:
            menu = [Entry("Roll", roll(AUTO)), Entry("Type what was rolled", roll(ASK))]
            pieces.append(DieChip(weapon.damage, act=roll(AUTO), menu=menu, tip=_ROLL_TIP))
        details = (tokens.weapon_details(weapon, shots_left(self._each, weapon)), weapon.notes)
        if thing := things.of_weapon(self._each, weapon):
            pieces.append(Text(f"{thing.number} left", points=13, wraps=False))
        return [*pieces, Text(", ".join(filter(None, details)), "muted", 13)]

    def _trait(self, name: str, label: str, die: str, tip: str, assumed: bool = False) -> Piece:
        return TraitDie(
            (Text(label, points=13, gap=3), DieChip(die, assumed)),
            f"{name} {die}",
            act=self._roll(name),
            menu=Call(self._roll_menu, name),
            tip=tip,
            more_tip=Call(self._odds, name),
            gap=5,
        )

    def _assumed(self) -> list[Piece]:
        each = self._each
        names = [] if each.block.vehicle else ["Parry", "Toughness", *map(str.title, ATTRIBUTES)]
        if not (assumed := [name for name in names if stats.assumed(each, name)]):
            return []
        return [Text(f"Assumed until you edit them: {', '.join(assumed)}.", "muted", 12)]

    def _powers(self) -> list[Piece]:
        powers: list[Piece] = [
            Chip(
                sentence(each.name),
                "info",
                more_tip=Call(self._power_tip, each),
                act=Call(self._links.cast, self._each.id, each.name),
                gap=4,
            )
            for each in self._block.powers
        ]
        for pool in arcane.pools(self._world, self._each) if self._block.power_points else ():
            left = f"{pool.left} of " if pool.left != pool.most else ""
            words = f"{left}{pool.most} Power Points" + (f" ({pool.name})" if pool.name else "")
            powers.append(Text(words, "muted", 13, wraps=False))
        return powers

    def _features(self, features: Sequence[Feature], section: str) -> list[Piece]:
        """Those that are the GM's to remember are marked, and mere story is faint."""
        pieces: list[Piece] = []
        for feature in features:
            menu = Call(self._feature_menu, feature, section)
            tip = Call(self._feature_tip, feature, section)
            handling = abilities.handling(feature, self._world, section)
            if handling == "unknown":
                pieces.append(Chip(feature.name, "warn", "alert", menu=menu, more_tip=tip, gap=4))
                continue
            name, ink = (
                feature.name + ("," if feature is not features[-1] else ""),
                "muted" if handling == "story" else "text",
            )
            pieces.append(
                Text(name, ink, 13, wraps=len(name) > _LONG_NAME, menu=menu, more_tip=tip, gap=4)
            )
        return pieces

    def _feature_tip(self, feature: Feature, section: str) -> str:
        return f"{feature.text}\n{tokens.applied_text(feature, self._world, section)}".strip()

    def _feature_menu(self, feature: Feature, section: str) -> list[Entry]:
        homebrew = Call(self._links.homebrew, self._each.id, feature.name)
        return [Entry("Set what it does…", homebrew), *self._rules.entries_for(feature, section)]


def _labelled(label: str, pieces: Sequence[Piece]) -> list[Piece]:
    return [_label(label), *pieces] if pieces else []


def _label(label: str) -> Text:
    return Text(label, points=13, bold=True, gap=4)
