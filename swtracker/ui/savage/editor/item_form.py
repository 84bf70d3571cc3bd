"""The form for one item of a list, such as a weapon. It opens in place, under its list."""

from collections.abc import Collection, Mapping, Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QHBoxLayout, QWidget

from swtracker.core.wording import sentence
from swtracker.games.savage.dice.traits import D6
from swtracker.games.savage.model.statblock import Feature
from swtracker.games.savage.prep.library import typed
from swtracker.games.savage.prep.library.block_lists import BlockList, ItemField
from swtracker.games.savage.prep.own_rules import known_weapons
from swtracker.ui.kit.button import Button
from swtracker.ui.kit.button_rows import ButtonRows
from swtracker.ui.kit.field import Field
from swtracker.ui.kit.forms import CheckBox, Label, captioned
from swtracker.ui.kit.handlers import Call
from swtracker.ui.kit.keys import ENTERS
from swtracker.ui.kit.layouts import across, down
from swtracker.ui.kit.search_list import SearchList
from swtracker.ui.kit.stepper import Stepper
from swtracker.ui.kit.tab_order import enter
from swtracker.ui.savage.editor.editing import Editing
from swtracker.ui.savage.editor.effect_fields import EffectFields
from swtracker.ui.savage.editor.known_items import rule_entries, suggestions
from swtracker.ui.savage.tokens import applied_text

_COMPLETED = ("skills", "edges", "hindrances", "abilities", "powers")
"""In these lists, part of a word is a rule's name cut short. Bow is not short for Bowie knife."""


class ItemForm(QWidget):
    """An item that exists is saved field by field. A new one is added by Enter."""

    closed = Signal()

    def __init__(self, editing: Editing, block_list: BlockList) -> None:
        super().__init__()
        self.setObjectName("form")
        self.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        self._editing, self._block_list = editing, block_list
        self._index: int | None = None
        self._item: Any = None
        self._fields: dict[str, Field | Stepper] = {}
        lines = [
            self._line(line) for line in block_list.lines if line[0].kind not in ("flag", "effects")
        ]
        self._name = self._fields["name"]
        self._known = SearchList(f"{block_list.title} to choose from", self._name)
        self._known.chosen.connect(self._add_named)
        self._name.textChanged.connect(self._mark_completion)
        self._names: Collection[str] = ()
        specs = [spec for line in block_list.lines for spec in line]
        self._flags = {each.key: CheckBox(each.caption) for each in specs if each.kind == "flag"}
        for box in self._flags.values():
            box.edited.connect(self._save)
        self._has_effects = any(spec.kind == "effects" for spec in specs)
        self._effects: EffectFields | None = None
        self._applied, self._add_effect = Label(style="caption", wrap=True), Button("Add effect")
        self._add_effect.setToolTip("Have the tracker apply a bonus or rule of your own")
        self._define, self._same = Button("Define this"), Button("Same as…")
        for place, button in enumerate((self._define, self._same)):
            button.clicked.connect(partial(self._to_rule, place))
        self._remove, self._done = Button("Remove"), Button()
        self._cancel = Button("Close", "Esc", clicked=self.dismiss)
        self._add_effect.clicked.connect(self._show_effects)
        self._remove.clicked.connect(self._remove_item)
        self._done.clicked.connect(self._submit)
        self._name.textChanged.connect(self._show_applied)
        space, buttons = QWidget(), (self._remove, self._cancel, self._done)
        foot = ButtonRows(
            [*self._flags.values(), self._define, self._same, self._add_effect, space, *buttons],
            space,
            0,
        )
        self._layout = down(
            lines[0], self._known, *lines[1:], self._applied, foot, margins=(8, 6, 8, 8)
        )
        self.setLayout(self._layout)

    def _line(self, specs: Sequence[ItemField]) -> QHBoxLayout:
        line = across()
        for spec in specs:
            if spec.kind == "die":
                line.addWidget(self._stepper(spec), spec.share)
            else:
                line.addLayout(captioned(self._field(spec), spec.caption), spec.share)
        return line

    def _field(self, spec: ItemField) -> Field:
        name = f"{sentence(self._block_list.noun)} {spec.caption.lower()}"
        field = self._fields[spec.key] = Field(name, spec.hint)
        field.setObjectName("compact")
        field.submitted.connect(self._submit)
        field.editingFinished.connect(self._save)
        return field

    def _stepper(self, spec: ItemField) -> Stepper:
        stepper = self._fields[spec.key] = Stepper(spec.caption)
        stepper.setPlaceholderText(spec.hint)
        stepper.stepped.connect(lambda step: self._editing.do(Call(self._step, stepper, step)))
        stepper.finished.connect(stepper.show_value)
        stepper.finished.connect(self._save)
        stepper.entered.connect(self._submit)
        return stepper

    def open(self, index: int | None, text: str = "") -> None:
        """On the item at this index, or on a new one."""
        new = index is None
        known = suggestions(self._block_list.field, self._editing.world) if new else {}
        self._index = None
        self._load(None)
        self._index = index
        self.follow()
        self._names = known
        self._known.show_names(known)
        self._known.resizeColumnToContents(0)
        self._known.setVisible(bool(known))
        self._cancel.setVisible(new)
        self._remove.setVisible(not new)
        self._done.relabel("Add it" if new else "Done", "Enter")
        self.show()
        self._name.setFocus()
        self._name.insert(text)
        if not new:
            self._name.selectAll()

    def follow(self) -> None:
        """Show the item as the block now has it, as after an undo."""
        block = self._editing.block
        if self._index is None or block is None:
            return
        items = self._block_list.items(block)
        if self._index >= len(items):
            self.dismiss()
        elif items[self._index] != self._item:
            self._load(items[self._index])

    def finish(self) -> bool:
        """Keep what has been typed, and close. If it is refused, stay open for mending."""
        if self.isHidden():
            return True
        kept = self._add() if self._index is None else self._save()
        if kept:
            self.dismiss()
        return kept

    def dismiss(self) -> None:
        self._index, focused = None, self.window().focusWidget()
        if focused and self.isAncestorOf(focused):
            self.closed.emit()
        self.hide()

    def _load(self, item: Any) -> None:
        self._item = item
        values = {} if item is None else self._block_list.shown(item)
        for key, field in self._fields.items():
            if field.text() != (text := values.get(key, "")):
                field.setText(text)
                field.setCursorPosition(0)
            if isinstance(field, Stepper):
                field.show_value(text)
        for key, box in self._flags.items():
            box.show_value(values.get(key, False))
        effects, trait = values.get("effects", {}), values.get("trait", "")
        if self._effects and (item is None or self._effect_values() != (effects, trait)):
            self._effects.hide()
            self._effects.deleteLater()
            self._effects = None
        if effects and not self._effects:
            self._show_effects().show_value(effects, trait)
        self._add_effect.setVisible(self._has_effects and not self._effects)
        self._show_applied()

    def _show_effects(self) -> EffectFields:
        block = self._editing.block
        self._effects = EffectFields(self._editing.world, block.skills if block else ())
        self._effects.edited.connect(self._save)
        self._layout.insertWidget(self._layout.indexOf(self._applied), self._effects)
        self._effects.show()
        if self._add_effect.hasFocus():
            enter(self._effects)
        self._add_effect.hide()
        return self._effects

    def _effect_values(self) -> tuple[Mapping[Any, int], str]:
        return (self._effects.amounts(), self._effects.trait()) if self._effects else ({}, "")

    def _values(self) -> dict[str, Any]:
        """What has no field stays as it was."""
        values = {} if self._item is None else dict(self._block_list.shown(self._item))
        values |= {key: field.text() for key, field in self._fields.items()}
        values |= {key: box.isChecked() for key, box in self._flags.items()}
        if self._effects:
            values["effects"], values["trait"] = self._effect_values()
        return values

    def _show_applied(self) -> None:
        shown = self._has_effects and self._item is not None
        self._applied.setVisible(shown)
        unknown = len(rule_entries(self._editing, self._block_list.field, self._item)) > 1
        self._define.setVisible(unknown)
        self._same.setVisible(unknown)
        if shown:
            self._applied.show_text(applied_text(Feature(**self._values()), self._editing.world))

    def _step(self, stepper: Stepper, step: int) -> None:
        stepper.show_value(typed.stepped(typed.die(stepper.text(), "Die") or D6, step))
        self._save()

    def _add_named(self, name: str) -> None:
        self._name.setText(name)
        self._submit()

    def _completion(self) -> str:
        """The one known name that goes on from the middle of the word that was typed last."""
        start = self._name.text().rpartition(",")[2].lstrip().casefold()
        found = [name for name in self._names if name.casefold().startswith(start)]
        if self._block_list.field not in _COMPLETED or not start[-1:].isalpha() or len(found) != 1:
            return ""
        return found[0] if found[0][len(start) :][:1].isalpha() else ""

    def _mark_completion(self) -> None:
        for item in self._known.findItems(self._completion(), Qt.MatchFlag.MatchExactly):
            item.setSelected(True)

    def _add(self) -> bool:
        values = self._values()
        if not any(values.values()):
            return True
        if completion := self._completion():
            values["name"] = "".join(values["name"].rpartition(",")[:2]) + completion
        name_alone = not any(value for key, value in values.items() if key != "name")
        weapons = known_weapons(self._editing.world) if self._block_list.field == "weapons" else {}
        wanted = values["name"].strip().casefold()
        if name_alone and (known := [name for name in weapons if name.casefold() == wanted]):
            values = dict(self._block_list.shown(weapons[known[0]]))
        if added := self._editing.change(lambda block: self._block_list.added(block, values)):
            self._load(None)
        return added

    def _save(self) -> bool:
        index, values = self._index, self._values()
        if index is None or values == self._block_list.shown(self._item):
            return True
        return self._editing.change(lambda block: self._block_list.replaced(block, index, values))

    def _submit(self) -> None:
        """After adding, the form stays for the next one. Enter on an empty form closes it."""
        if self._index is not None or not any(self._values().values()):
            self.finish()
        elif self._add():
            self._name.setFocus()

    def _remove_item(self) -> None:
        index = self._index
        self.dismiss()
        if index is not None:
            self._editing.change(lambda block: self._block_list.without(block, index))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.dismiss()
        elif event.key() in ENTERS:
            self._submit()
        else:
            super().keyPressEvent(event)

    def _to_rule(self, place: int) -> None:
        entries = rule_entries(self._editing, self._block_list.field, self._item)
        if self.finish() and entries[1:] and (act := entries[place].act):
            self._editing.do(act)
