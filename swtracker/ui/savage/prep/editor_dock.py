"""The Prep workspace's editor, in which each change is saved as it is made."""

from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from swtracker.core.refusal import Refused
from swtracker.games.savage.model.statblock import StatBlock, Vehicle
from swtracker.games.savage.model.world import World
from swtracker.ui.kit import picture
from swtracker.ui.kit.dock import Dock
from swtracker.ui.kit.forms import CheckBox, Label
from swtracker.ui.kit.handlers import Act
from swtracker.ui.kit.layouts import across, down, widget_of
from swtracker.ui.kit.menu_button import MenuButton
from swtracker.ui.kit.menus import Entry
from swtracker.ui.kit.pieces import Text
from swtracker.ui.kit.sheet_view import scrolling
from swtracker.ui.savage.editor.block_editor import BlockEditor
from swtracker.ui.savage.editor.editing import Editing
from swtracker.ui.savage.prep.prep_context import PrepContext, Saved

Entries = Callable[[], Sequence[Entry]]


class _SubjectEditing(Editing):
    def __init__(self, context: PrepContext) -> None:
        self._context, self.controller = context, context.controller

    @property
    def world(self) -> World:
        return self._context.world

    @property
    def block(self) -> StatBlock | None:
        return self._context.subject.block if self._context.subject else None

    @property
    def is_hero(self) -> bool:
        subject = self._context.subject
        member = self.world.cast.get(subject.key) if isinstance(subject, Saved) else None
        return member is not None and member.side == "hero"

    def put(self, block: StatBlock) -> None:
        assert self._context.subject
        self._context.subject.put(block)
        self._context.controller.said.emit("", False)

    def do(self, act: Act) -> bool:
        return self._context.controller.do(act)


class EditorDock(Dock):
    def __init__(self, context: PrepContext, new: Entries, imports: Entries) -> None:
        super().__init__("Editor", context.controller.do)
        self._context = context
        self._editing = editing = _SubjectEditing(context)
        self._shown: tuple[object, ...] = ()
        self.editor = editor = BlockEditor(editing)
        self._wild_card, self._vehicle = CheckBox("Wild Card"), CheckBox("Vehicle")
        self._wild_card.edited.connect(lambda on: self._set(wild_card=on))
        self._vehicle.edited.connect(lambda on: self._set(vehicle=Vehicle() if on else None))
        kinds = down(self._wild_card, self._vehicle, spacing=0)
        head = across(editor.portrait, editor.name, kinds, spacing=8)
        self._area = scrolling(widget_of(down(head, editor, margins=(10, 0, 10, 10))))
        self._area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAsNeeded)
        self._nothing = _empty_page(new, imports, editing)
        self.body.setLayout(down(self._area, self._nothing, margins=(1, 0, 1, 4)))
        self.setFocusProxy(editor.name)
        context.save_wanted.connect(self._finish)
        context.subject_changed.connect(self.refresh)
        context.editor_wanted.connect(self._take_keyboard)
        context.hero_added.connect(self.bring_up)
        context.controller.changed.connect(self.refresh)
        self.refresh()

    def refresh(self) -> None:
        subject, block = self._context.subject, self._editing.block
        before, self._shown = self._shown, (subject, block, self._context.world.rulebook)
        if before == self._shown:
            return
        self._area.setVisible(block is not None)
        self._nothing.setVisible(block is None)
        self.set_corner(*[Text(subject.whereabouts, "muted", 12)] if subject and block else [])
        if block is None:
            return
        if before[:1] != (subject,):
            self._area.verticalScrollBar().setValue(0)
        self._wild_card.show_value(block.wild_card)
        self._vehicle.show_value(block.vehicle is not None)
        self.editor.show_block(block)

    def take_portrait(self, path: Path) -> bool:
        """False if the file is no picture."""
        if path.suffix.lower().removeprefix(".") not in picture.SUFFIXES:
            return False
        if self._editing.block is None:
            raise Refused("Select the stat block that this is a portrait of, then drop it again")
        self.editor.portrait.take([path])
        return True

    def _set(self, **fields: object) -> None:
        self._editing.set(**fields)
        # The box must go back if nothing came of it: a hero is always a Wild Card.
        self._shown = self._shown[:1]
        self.refresh()

    def _finish(self) -> None:
        self.editor.finish()
        self.editor.close_forms()

    def _take_keyboard(self, new: bool) -> None:
        self.bring_up()
        self.editor.name.setFocus()
        if new:
            self.editor.name.selectAll()


def _empty_page(new: Entries, imports: Entries, editing: Editing) -> QWidget:
    hint = "Select a stat block in the library, paste one, or drop a file on the window."
    words = (Label("Bring in a foe", "title"), Label(hint, "muted", wrap=True))
    buttons = (MenuButton("New", new, editing.do), MenuButton("Import", imports, editing.do))
    return widget_of(down(None, *words, across(*buttons, None), None, margins=(24, 0, 24, 4)))
