"""The selected character's sheet. Everything on it can be changed where it stands."""

from collections.abc import Sequence
from functools import partial

from swtracker.core.commands import Command
from swtracker.games.tcw import characters
from swtracker.games.tcw.world import APPROACHES, APTITUDES, SIDES, Calling, Character, Weapon
from swtracker.ui.kit.dice import Die
from swtracker.ui.kit.marks import Adder
from swtracker.ui.kit.menus import GAP, Entry
from swtracker.ui.kit.numbers import die_entries, nudges, number_entries
from swtracker.ui.kit.pieces import Chip, Figure, Piece, Run, Text
from swtracker.ui.kit.sheet import Sheet
from swtracker.ui.plain_dice.sheet_dock import SheetDock, labelled
from swtracker.ui.tcw import menus
from swtracker.ui.tcw.roll_setup import RollSetup

_NOBODY = "Select a character to see their sheet, and to roll with their dice."
_UNSET = "Not entered, so a d6 stands in. Click to set it"
_INDENT = 68


class CharacterSheetDock(SheetDock[RollSetup]):
    def tools(self) -> Sequence[Piece]:
        each = self.picks.actor
        return (
            [Chip("More", caret=True, menu=menus.character_entries(self.picks, each))]
            if each
            else []
        )

    def arrange(self, sheet: Sheet) -> None:
        setup, each = self.picks, self.picks.actor
        if each is None:
            sheet.flow([Text(_NOBODY, "muted", 13)], 2)
            return
        sheet.flow([Text(each.name, each.side, 17, bold=True)], 2)
        sheet.skip(6)
        tiles = [
            Figure(
                str(amount),
                name.title(),
                58,
                "raised",
                menu=menus.figure_entries(setup, each, name),
            )
            for name, amount in (("defense", each.defense), ("wounds", each.wounds))
        ]
        sheet.flow([*(self._die(each, trait, 40) for trait in APTITUDES), *tiles], 2, 2)
        sheet.skip(8)
        sheet.flow([self._die(each, trait, 34) for trait in APPROACHES], 2, 2)
        labelled(
            sheet,
            "Vitality",
            self._track(each, "vitality", [menus.vitality(setup, each, 92)]),
            _INDENT,
        )
        labelled(sheet, "Vigor", self._track(each, "vigor", menus.vigor(setup, each)), _INDENT)
        weapons = [self._weapon(each, weapon) for weapon in each.weapons]
        labelled(sheet, "Weapons", [*weapons, self._adder(each)], _INDENT)
        labelled(sheet, "Calling", [self._calling(each)], _INDENT)

    def _die(self, each: Character, trait: str, span: int) -> Piece:
        unset = trait not in each.dice
        menu = die_entries(each.dice.get(trait, 0), SIDES, partial(menus.adjust, each.id, trait))
        tone = "info" if trait in APTITUDES else "plain"
        return Die(
            each.die(trait),
            "",
            tone,
            trait.title(),
            span,
            unset,
            menu=menu,
            tip=_UNSET if unset else "",
            gap=8,
        )

    def _track(self, each: Character, figure: str, track: Sequence[Piece]) -> list[Piece]:
        return [
            *track,
            *nudges(figure.title(), partial(menus.adjust, each.id, figure, relative=True)),
            Chip("Max", caret=True, menu=menus.figure_entries(self.picks, each, f"max-{figure}")),
        ]

    def _weapon(self, each: Character, weapon: Weapon) -> Piece:
        def changed(**changes: object) -> Command:
            new = weapon.but(**changes)
            return characters.ArmCharacter(who=each.id, weapon=new, replaces=weapon.name)

        damage = number_entries(weapon.damage, lambda amount: changed(damage=amount))
        menu = [
            Entry("Base damage", children=damage),
            Entry("Ranged", changed(ranged=not weapon.ranged), weapon.ranged),
            Entry("Rename…", self.picks.naming("Rename", weapon.name, lambda n: changed(name=n))),
            GAP,
            Entry("Remove", characters.DropArms(who=each.id, weapon=weapon.name)),
        ]
        parts = Text(weapon.name, points=13, bold=True), Chip(str(weapon.damage), "info", bold=True)
        return Run(parts, menu=menu, tip="Ranged" if weapon.ranged else "Melee", gap=10)

    def _adder(self, each: Character) -> Piece:
        def armed(name: str) -> Command:
            return characters.ArmCharacter(who=each.id, weapon=Weapon(name=name, damage=1))

        name = f"Weapon {len(each.weapons) + 1}"
        return Adder("weapon", act=self.picks.naming("New weapon", name, armed))

    def _calling(self, each: Character) -> Piece:
        now = each.calling or Calling()

        def changed(field: str, amount: int) -> Command:
            return characters.SetCalling(who=each.id, calling=now.but(**{field: amount}))

        if each.calling is None:
            return Adder("trigger", act=characters.SetCalling(who=each.id, calling=now))
        menu = [
            Entry("Face", children=number_entries(now.face, partial(changed, "face"), 1, 12)),
            Entry(
                "Momentum",
                children=number_entries(now.momentum, partial(changed, "momentum"), 1, 9),
            ),
            GAP,
            Entry("No trigger", characters.SetCalling(who=each.id)),
        ]
        return Chip(
            f"{now.momentum} Momentum on a natural {now.face}", "warn", caret=True, menu=menu
        )
