"""One list of a stat block in the editor: its items as chips, and the form for one of them."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QScrollArea, QWidget

from swtracker.core.wording import counted, figure
from swtracker.games.savage.dice.traits import CORE_SKILLS, SIDES, Die
from swtracker.games.savage.model.statblock import Feature, Power, StatBlock, Weapon
from swtracker.games.savage.model.world import World
from swtracker.games.savage.prep.library.block_lists import BlockList
from swtracker.games.savage.stats import derived
from swtracker.ui.kit.chip_list import ChipList
from swtracker.ui.kit.forms import Label
from swtracker.ui.kit.handlers import Call
from swtracker.ui.kit.layouts import across, down
from swtracker.ui.kit.marks import Adder
from swtracker.ui.kit.menus import GAP, Entry
from swtracker.ui.kit.pieces import Chip, Piece, Run, Text
from swtracker.ui.kit.tab_order import outer
from swtracker.ui.kit.theme import px
from swtracker.ui.savage.editor.editing import Editing
from swtracker.ui.savage.editor.item_form import ItemForm
from swtracker.ui.savage.editor.known_items import rule_entries
from swtracker.ui.savage.tokens import feature_chip, weapon_details

_DICE = (Die.of(4, -2), *map(Die.of, SIDES), Die.of(12, 1), Die.of(12, 2))


class ItemList(QWidget):
    """Typing starts a new item, and Delete removes the current one."""

    def __init__(
        self, editing: Editing, block_list: BlockList, make_room: Callable[[], bool]
    ) -> None:
        """`make_room` closes any other form. It gives False if what was typed there is refused."""
        super().__init__()
        self._editing, self._block_list, self._make_room = editing, block_list, make_room
        self._shown: object = None
        self._form: ItemForm | None = None
        self._chips = ChipList(block_list.title, editing.do)
        self._chips.typed.connect(lambda text: self.open(None, text))
        self._chips.delete_pressed.connect(self._remove)
        title = Label(block_list.title, "muted")
        title.setObjectName("margin")
        line = across(title, self._chips, spacing=0)
        line.setAlignment(title, Qt.AlignmentFlag.AlignTop)
        self._layout = down(line, spacing=4)
        self.setLayout(self._layout)

    def show_block(self, block: StatBlock) -> None:
        items, assumed = self._block_list.items(block), self._assumed_skills(block)
        shown = (items, assumed, self._editing.world.rulebook)
        if shown != self._shown:
            self._shown = shown
            pieces = [self._piece(index, item) for index, item in enumerate(items)]
            add = Adder(self._block_list.noun, act=Call(self.open, None))
            on_add = self._chips.currentRow() == self._chips.count() - 1 >= 0
            self._chips.show_pieces([*pieces, *map(self._core_skill, assumed), add])
            if on_add:
                self._chips.setCurrentRow(self._chips.count() - 1)
        if self._form:
            self._form.follow()

    def open(self, index: int | None, text: str = "") -> None:
        if not self._make_room():
            return
        if self._form is None:
            self._form = ItemForm(self._editing, self._block_list)
            self._form.closed.connect(self._chips.setFocus)
            self._layout.addWidget(self._form)
        self._form.open(index, text)
        if area := outer(self, QScrollArea):
            # The page has yet to grow.
            QTimer.singleShot(30, self, lambda: area.ensureWidgetVisible(self, 0, px(8)))

    def finish(self) -> bool:
        return self._form is None or self._form.finish()

    def dismiss(self) -> None:
        if self._form:
            self._form.dismiss()

    def _assumed_skills(self, block: StatBlock) -> list[str]:
        """The core skills that a hero has at d4 without their being written down."""
        has_core = self._editing.is_hero and self._editing.world.edition.core_skills
        if self._block_list.field != "skills" or block.vehicle or not has_core:
            return []
        return [name for name in CORE_SKILLS if not derived.skill(block, name)]

    def _core_skill(self, name: str) -> Piece:
        menu = [Entry(die, Call(self._set_die, name, die)) for die in _DICE]
        parts = (Text(name, "muted", gap=4), Chip("d4", bold=True))
        return Run(parts, menu=menu, tip="A core skill, which every hero has", gap=10)

    def _piece(self, index: int, item: Any) -> Piece:
        edit = Call(self.open, index)
        menu = [Entry("Edit…", edit), Entry("Remove", Call(self._remove, index))]
        if self._block_list.field != "skills":
            rule = rule_entries(self._editing, self._block_list.field, item)
            chip, menu = _chip(item, self._editing.world), [*menu, *([GAP] if rule else []), *rule]
            return chip.but(act=edit, menu=menu)
        name, now = item
        dice = [Entry(die, Call(self._set_die, name, die), die == now) for die in _DICE]
        parts = (Text(name, gap=4), Chip(figure(now), "info", bold=True))
        return Run(parts, menu=[*dice, GAP, *menu], gap=10)

    def _set_die(self, name: str, die: Die) -> None:
        self._editing.change(lambda block: block.but(skills={**block.skills, name: die}))

    def _remove(self, index: int) -> None:
        self.finish()
        self._editing.change(lambda block: self._block_list.without(block, index))


def _chip(item: Any, world: World) -> Piece:
    if isinstance(item, Feature):
        return feature_chip(item, world)
    if isinstance(item, Weapon):
        parts: list[Piece] = [Text(item.name, bold=True)]
        if item.damage:
            parts.append(Chip(figure(item.damage), "info", bold=True))
        if details := weapon_details(item):
            parts.append(Text(details, "muted", 13))
        return Run(tuple(parts), tip=item.notes, gap=12)
    if isinstance(item, Power):
        words = [item.name] if item.cost is None else [item.name, f"{item.cost} PP"]
        if item.duration is not None:
            words.append(counted(item.duration, "round") if item.duration else "instant")
        return Chip(" · ".join(words), tip=item.text)
    return Chip(item if isinstance(item, str) else ": ".join(item))
