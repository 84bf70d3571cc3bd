"""The selected model's card. Everything on it can be changed where it stands."""

from collections.abc import Sequence
from functools import partial

from swtracker.core.names import as_typed
from swtracker.core.wording import counted, signed
from swtracker.games.sacred_wire.equipment import ArmModel
from swtracker.games.sacred_wire.tables import POWERS
from swtracker.games.sacred_wire.world import (
    ARMORS,
    ATTRIBUTES,
    KINDS,
    REACHES,
    THRESHOLDS,
    Model,
    Weapon,
)
from swtracker.ui.kit.dice import Die
from swtracker.ui.kit.gauges import Meter
from swtracker.ui.kit.marks import Adder
from swtracker.ui.kit.menus import GAP, Entry
from swtracker.ui.kit.numbers import die_entries, nudges
from swtracker.ui.kit.pieces import Chip, Figure, Piece, Text
from swtracker.ui.kit.sheet import Sheet
from swtracker.ui.kit.theme import px
from swtracker.ui.plain_dice.sheet_dock import SheetDock, labelled
from swtracker.ui.sacred_wire import menus
from swtracker.ui.sacred_wire.picks import ModelPicks

_DAMAGE = ("d4", "d6", "d8", "d10", "d12", "2d4", "2d6", "2d8")
_INDENT = 68


class ModelDock(SheetDock[ModelPicks]):
    def tools(self) -> Sequence[Piece]:
        model = self.picks.shown
        return (
            [Chip("More", caret=True, menu=menus.model_entries(self.picks, model))] if model else []
        )

    def arrange(self, sheet: Sheet) -> None:
        picks, model = self.picks, self.picks.shown
        if model is None:
            sheet.flow([Text("Add a model under the squads, and its card appears here.", "muted")])
            return
        name = Text(model.name, picks.ink(model.squad), 17, bold=True, gap=8)
        sheet.flow([name, Text(picks.world.squads[model.squad].name, "muted", 13, wraps=False)], 2)
        sheet.skip(8)
        self._figures(sheet, model)
        sheet.skip(2)
        labelled(sheet, "Health", self._health(model), _INDENT)
        labelled(sheet, "Merits", self._merits(model), _INDENT)
        for index, weapon in enumerate(model.weapons):
            labelled(sheet, "" if index else "Weapons", self._weapon(model, weapon), _INDENT)
        powers = menus.power_entries(model)
        known = [
            Chip(POWERS[p].name, "info", tip=POWERS[p].effect, menu=powers) for p in model.powers
        ]
        if known:
            labelled(sheet, "Powers", known, _INDENT)
        state = menus.state_chips(model)
        if model.ranged_loss:
            menu = menus.figure_entries(picks, model, "ranged-loss", 4)
            state.append(Chip(f"Ranged {signed(-model.ranged_loss)} DT", "warn", menu=menu))
        if state:
            labelled(sheet, "Status", state, _INDENT)
        adders = [
            Adder("weapon", menu=menus.new_weapon_entries(picks, model)),
            Adder("power", menu=powers),
            Adder("status", menu=menus.status_entries(model)),
        ]
        labelled(sheet, "", adders, _INDENT)

    def _figures(self, sheet: Sheet, model: Model) -> None:
        pieces: list[Piece] = []
        for each in ATTRIBUTES:
            sides, act = getattr(model, each), partial(menus.adjust, model.id, each)
            menu = die_entries(sides, self.picks.world.ladder, act)
            pieces.append(Die(sides, caption=each.title(), span=44, menu=menu, gap=10))
        move = menus.figure_entries(self.picks, model, "move")
        armor = ARMORS[model.armor].title()
        pieces.append(Figure(f"{model.move}″", "Move", 54, "raised", menu=move))
        pieces.append(Figure(armor, "Armor", 76, "raised", menu=menus.armor_entries(model)))
        sheet.flow(pieces, px(4))

    def _health(self, model: Model) -> list[Piece]:
        now = menus.figure_entries(self.picks, model, "health", model.max_health)
        most = menus.figure_entries(self.picks, model, "max-health")
        return [
            Meter("Health", model.health, model.max_health, 92, menu=now, gap=2),
            *nudges("Health", partial(menus.adjust, model.id, "health", relative=True)),
            Chip("Max", caret=True, menu=most),
        ]

    def _merits(self, model: Model) -> list[Piece]:
        later = [each for each in THRESHOLDS if each > model.merits]
        menu = menus.figure_entries(self.picks, model, "merits")
        return [
            Chip(counted(model.merits, "merit"), "warn", "star", menu=menu, gap=2),
            *nudges("merits", partial(menus.adjust, model.id, "merits", relative=True)),
            Text(f"Promotion at {later[0]}" if later else "", "muted", 12, wraps=False),
        ]

    def _weapon(self, model: Model, weapon: Weapon) -> list[Piece]:
        def entries(field: str, values: Sequence[str]) -> list[Entry]:
            return [
                Entry(
                    each if field == "damage" else each.title(),
                    ArmModel(
                        who=model.id, weapon=weapon.but(**{field: each}), replaces=weapon.name
                    ),
                    each == getattr(weapon, field),
                )
                for each in values
            ]

        line = (
            f"weapon {as_typed(model.name)} {as_typed(weapon.name)} {weapon.kind} {weapon.reach} "
        )
        damage = [
            *entries("damage", _DAMAGE),
            GAP,
            Entry("Type it…", self.picks.controller.start_line(line)),
        ]
        menu = menus.weapon_entries(self.picks, model, weapon)
        kinds = [*entries("kind", KINDS), GAP, *entries("reach", REACHES)]
        return [
            Chip(weapon.damage, "info", bold=True, menu=damage),
            Text(weapon.name, "muted" if weapon.dropped else "text", 13, True, False, menu=menu),
            Text(f"{weapon.kind}, {weapon.reach}", "muted", 12, wraps=False, menu=kinds),
        ]
