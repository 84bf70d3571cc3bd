"""The editor's steppers: one for each attribute, and for each figure such as Pace."""

import re
from collections.abc import Sequence
from functools import partial
from math import ceil
from typing import Any

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QGridLayout, QSizePolicy, QWidget

from swtracker.core.record import Record
from swtracker.core.wording import figure
from swtracker.games.savage.dice.traits import ATTRIBUTES, D6, Attribute
from swtracker.games.savage.model.statblock import StatBlock, Vehicle
from swtracker.games.savage.model.world import World
from swtracker.games.savage.prep.library import typed
from swtracker.games.savage.stats import derived
from swtracker.ui.kit.stepper import Stepper
from swtracker.ui.kit.theme import px
from swtracker.ui.savage.editor.editing import Editing

_FORMULAS = {"pace": derived.pace, "parry": derived.parry, "toughness": derived.toughness}
_OF_VEHICLES = ("handling", "top_speed", "acceleration", "crew")
_OF_PEOPLE = ("pace", "running", "parry", "power_points", "charisma")
_OF_DELUXE = ("charisma", "acceleration")
_GAP = 4


class Stat(Record):
    """A number. Empty, it shows in grey what is worked out or assumed."""

    field: str
    caption: str
    least: int = 0
    most: int = 9999

    def applies(self, block: StatBlock, world: World) -> bool:
        if self.field in (_OF_PEOPLE if block.vehicle else _OF_VEHICLES):
            return False
        return self.field not in _OF_DELUXE or world.game == "deluxe" or bool(self.text(block))

    def value(self, block: StatBlock) -> Any:
        return getattr(block.vehicle if self.field in _OF_VEHICLES else block, self.field)

    def with_value(self, block: StatBlock, value: Any) -> StatBlock:
        model = Vehicle if self.field in _OF_VEHICLES else StatBlock
        change = {self.field: model.model_fields[self.field].default if value is None else value}
        if block.vehicle and model is Vehicle:
            return block.but(vehicle=block.vehicle.but(**change))
        return block.but(**change)

    def text(self, block: StatBlock) -> str:
        return "" if self.value(block) is None else figure(self.value(block))

    def usual(self, block: StatBlock, world: World) -> Any:
        formula = _FORMULAS.get(self.field)
        return formula(self.with_value(block, None), world) if formula else 0

    def typed_in(self, text: str, block: StatBlock) -> StatBlock:
        if self.field == "toughness" and (both := re.fullmatch(r"(.+)\((.+)\)", text.strip())):
            text, block = both[1], block.but(armor=typed.number(both[2], "Armor") or 0)
        return self.with_value(block, typed.number(text, self.caption, self.least, self.most))

    def stepped(self, step: int, world: World, block: StatBlock) -> StatBlock:
        usual, value = self.usual(block, world), self.value(block)
        value = min(max((usual if value is None else value) + step, self.least), self.most)
        return self.with_value(block, None if self.field in _FORMULAS and value == usual else value)


class DieStat(Stat):
    def usual(self, block: StatBlock, world: World) -> Any:
        return D6

    def typed_in(self, text: str, block: StatBlock) -> StatBlock:
        return self.with_value(block, typed.die(text, self.caption))

    def stepped(self, step: int, world: World, block: StatBlock) -> StatBlock:
        return self.with_value(block, typed.stepped(self.value(block) or D6, step))


class AttributeStat(DieStat):
    """What is printed beside the die is typed beside it: `d6 (A)`."""

    def applies(self, block: StatBlock, world: World) -> bool:
        return bool(block.attributes or not block.vehicle)

    def value(self, block: StatBlock) -> Any:
        return next((die for name, die in block.attributes.items() if name == self.field), None)

    def with_value(self, block: StatBlock, value: Any) -> StatBlock:
        dice: dict[Attribute, Any] = {
            name: value if name == self.field else block.attributes.get(name) for name in ATTRIBUTES
        }
        return block.but(attributes={name: die for name, die in dice.items() if die})

    def text(self, block: StatBlock) -> str:
        note = block.trait_notes.get(self.field)
        return f"{super().text(block)} ({note})".strip() if note else super().text(block)

    def typed_in(self, text: str, block: StatBlock) -> StatBlock:
        die, _, note = text.strip().removesuffix(")").partition("(")
        notes = {**block.trait_notes, self.field: note.strip()}
        return super().typed_in(die, block.but(trait_notes={k: v for k, v in notes.items() if v}))


class CrewStat(Stat):
    """Words, such as `1+4`. A step changes the first number."""

    def typed_in(self, text: str, block: StatBlock) -> StatBlock:
        return self.with_value(block, text.strip())

    def stepped(self, step: int, world: World, block: StatBlock) -> StatBlock:
        crew = self.value(block) or "0"
        return self.with_value(
            block, re.sub("^[0-9]{1,6}", lambda n: str(max(int(n[0]) + step, 0)), crew)
        )


ATTRIBUTE_STATS = tuple(AttributeStat(name, name.title()) for name in ATTRIBUTES)
FIGURE_STATS = (
    Stat("pace", "Pace"),
    DieStat("running", "Running"),
    Stat("handling", "Handling", -99, 99),
    Stat("acceleration", "Acceleration"),
    Stat("top_speed", "Top Speed"),
    Stat("parry", "Parry"),
    Stat("toughness", "Toughness"),
    Stat("armor", "Armor"),
    Stat("size", "Size", -99, 99),
    Stat("power_points", "Power Points"),
    Stat("charisma", "Charisma", -99, 99),
    CrewStat("crew", "Crew"),
)


class StatRow(QWidget):
    def __init__(self, editing: Editing, stats: Sequence[Stat]) -> None:
        super().__init__()
        self._editing = editing
        self.steppers = {stat: Stepper(stat.caption) for stat in stats}
        for stat, stepper in self.steppers.items():
            stepper.setParent(self)
            stepper.finished.connect(partial(self._typed, stat))
            stepper.stepped.connect(partial(self._stepped, stat))
        self._lines: list[list[Stepper]] = []
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setSpacing(_GAP)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)

    def show_block(self, block: StatBlock) -> None:
        world = self._editing.world
        wanted = [stat for stat in self.steppers if stat.applies(block, world)]
        self.setVisible(bool(wanted))
        for stat, stepper in self.steppers.items():
            stepper.setVisible(stat in wanted)
            if stat in wanted:
                stepper.show_value(stat.text(block))
                stepper.setPlaceholderText(figure(stat.usual(block, world)))
        self._wrap()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._wrap()

    def _wrap(self) -> None:
        """In as few even lines as fit, so that the editor never scrolls sideways."""
        shown = [each for each in self.steppers.values() if not each.isHidden()]
        if not shown:
            return
        fit = max((self.width() + _GAP) // (px(58) + _GAP), 1)
        each_line = ceil(len(shown) / ceil(len(shown) / fit))
        lines = [shown[at : at + each_line] for at in range(0, len(shown), each_line)]
        if lines != self._lines:
            self._lines = lines
            for stepper in self.steppers.values():
                self._grid.removeWidget(stepper)
            for at, stepper in enumerate(shown):
                self._grid.addWidget(stepper, *divmod(at, each_line))

    def _typed(self, stat: Stat, text: str) -> None:
        self._editing.change(partial(stat.typed_in, text))

    def _stepped(self, stat: Stat, step: int) -> None:
        self._editing.change(partial(stat.stepped, step, self._editing.world))
