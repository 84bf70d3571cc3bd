"""The window in which the GM chooses keys."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QWidget

from swtracker.core.record import Record
from swtracker.core.refusal import Refused
from swtracker.core.wording import listed
from swtracker.ui.action_table import Actions
from swtracker.ui.actions import Action
from swtracker.ui.kit.button import Button
from swtracker.ui.kit.dialog import Dialog
from swtracker.ui.kit.field import Field
from swtracker.ui.kit.forms import MessageLine
from swtracker.ui.kit.handlers import Call
from swtracker.ui.kit.keys import ENTER, MOVES, key_name, pressed_key, typed_text
from swtracker.ui.kit.layouts import across, down
from swtracker.ui.kit.pieces import Chip, Piece, Text
from swtracker.ui.kit.row_list import RowList
from swtracker.ui.kit.sheet import Sheet
from swtracker.ui.kit.theme import px

_HINT = "Click a key to change it, or select an action and press Enter."


class _Row(Record):
    key: str
    label: str
    place: str
    chips: tuple[Piece, ...]
    current: bool

    @property
    def text(self) -> str:
        return ", ".join([self.label, self.place, *(chip.name for chip in self.chips)])

    def arrange(self, sheet: Sheet) -> None:
        sheet.skip(7)
        right = sheet.to_right(self.chips, px(6), px(10))
        sheet.flow([Text(self.label, gap=10), Text(self.place, "muted", 12)], px(12), right)
        sheet.skip(8)


class KeysWindow(Dialog):
    def __init__(self, parent: QWidget, actions: Actions) -> None:
        super().__init__(parent, "Change keys")
        self._actions, self._keymap = actions, actions.keymap
        self._table = {each.id: each for each in actions.offered()}
        self._awaited: tuple[Action, Sequence[str]] | None = None
        """Whose key is being waited for, and the keys that it keeps."""
        self.search = Field("Find an action", "Find an action, or a key")
        self.search.textChanged.connect(self._refresh)
        self.message = MessageLine()
        self.list: RowList[_Row] = RowList("Actions", self.message.do, "No action has those words.")
        self.message.setMinimumHeight(px(36))
        left = [
            self._button("Set the key", self._replace, ENTER),
            self._button("Add a key", lambda each: self._await(each, self._keymap[each])),
            self._button("No key", lambda each: self._assign(each, ())),
            self._button("Usual key", lambda each: self._assign(each, each.keys)),
        ]
        reset, close = Button("Reset all"), Button("Close", "Esc")
        reset.clicked.connect(self._reset)
        close.clicked.connect(self.reject)
        foot = across(*left, None, reset, close)
        self.setLayout(down(self.search, self.list, self.message, foot, margins=(14,) * 4))
        for each in (self.search, self.list, *left, reset, close):
            each.installEventFilter(self)
        self.size_within(parent, 720, 600)
        self.message.say(_HINT)
        self._refresh()

    def _button(self, label: str, act: Callable[[Action], None], key: str = "") -> Button:
        button = Button(label, key, "primary" if key else "plain")
        button.clicked.connect(lambda: self._with_selected(act))
        return button

    def _with_selected(self, act: Callable[[Action], None]) -> None:
        if row := self.list.selected:
            act(self._table[row.key])

    def _refresh(self) -> None:
        words = self.search.text().casefold().split()
        rows = map(self._row, self._table.values())
        self.list.show_items([r for r in rows if all(w in r.text.casefold() for w in words)])
        if self.list.rows.items and not self.list.selected:
            self.list.select(self.list.rows.items[0].key)

    def _row(self, action: Action) -> _Row:
        keys, waiting = self._keymap[action], bool(self._awaited and self._awaited[0] is action)
        kept = self._awaited[1] if self._awaited and waiting else keys
        chips: list[Piece] = [Text("changed", "muted", 12, gap=8)] if keys != action.keys else []
        for key in kept:
            others = [each for each in keys if each != key]
            chips.append(
                Chip(key_name(key), "info", bold=True, act=Call(self._await, action, others))
            )
        if waiting:
            chips.append(Chip("Press a key", "warn", bold=True))
        elif not keys:
            chips.append(Chip("Set a key", act=Call(self._replace, action)))
        place = action.menu.replace("/", " > ")
        return _Row(action.id, action.name, place, tuple(chips), waiting)

    def _replace(self, action: Action) -> None:
        self._await(action, ())

    def _await(self, action: Action, kept: Sequence[str]) -> None:
        self._awaited = action, kept
        self.message.say(f"Press the key for {action.name}, or Esc to leave it as it is.", "text")
        self._refresh()

    def _assign(self, action: Action, keys: Sequence[str]) -> None:
        try:
            losers = self._keymap.assign(action, keys)
        except Refused as refusal:
            self.message.say(f"{refusal}. Press another key, or Esc.", "error")
            return
        now = f"{action.name}: {listed(map(key_name, keys), 'or') or 'no key'}."
        taken = f" That key is taken from {listed(each.name for each in losers)}." if losers else ""
        self._settle(now + taken)

    def _reset(self) -> None:
        self._keymap.reset()
        self._settle("Every action has its usual key again.")

    def _settle(self, message: str) -> None:
        self._awaited = None
        self._actions.rebind()
        self.message.say(message, "text")
        self._refresh()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent) or event.type() == QEvent.Type.KeyRelease:
            return False
        if event.type() == QEvent.Type.ShortcutOverride:
            # On a Mac the menu bar's keys reach into every window.
            event.setAccepted(self._awaited is not None)
            return self._awaited is not None
        if self._awaited:
            key, (action, kept) = pressed_key(event), self._awaited
            if key == "Esc":
                self._settle(_HINT)
            elif key and not event.isAutoRepeat():
                self._assign(action, [*kept, key])
        elif typed_text(event) == ENTER and not isinstance(watched, Button):
            self._with_selected(self._replace)
        elif watched is self.search and event.key() in MOVES:
            QApplication.sendEvent(self.list, event)
        else:
            return False
        return True
