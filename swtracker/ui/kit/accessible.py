"""What a screen reader is told of things that are painted, and so unknown to Qt.

Nothing is made until a screen reader is running, and then only the parts that it asks about.
"""

from collections.abc import Callable, Mapping

from msgspec import field
from PySide6.QtCore import QRect, QTimer
from PySide6.QtGui import (
    QAccessible,
    QAccessibleAnnouncementEvent,
    QAccessibleEvent,
    QAccessibleInterface,
)
from PySide6.QtWidgets import QAccessibleWidget, QWidget
from shiboken6 import isValid

from swtracker.core.record import Record

Role = QAccessible.Role
PRESS, SHOW_MENU = "Press", "ShowMenu"
"""Qt's names for the actions that every platform knows."""


class Part(Record):
    role: Role
    name: str
    rect: QRect
    """In the coordinates of the widget that paints it."""
    description: str = ""
    checked: bool | None = None
    selected: bool | None = None
    actions: Mapping[str, Callable[[], object]] = field(default_factory=dict)
    count: int = 0
    child: Callable[[int], "Part"] = field(default=[].__getitem__)
    focus: int | None = None
    """Which child has the keyboard, whenever this part has it."""


class _Node(QAccessibleWidget):
    """Qt ties each to a widget and deletes it with that, so a painted part gets a hidden one."""

    def __init__(self, widget: QWidget, part: Part, tree: "Tree", above: "_Node | None") -> None:
        super().__init__(widget)
        self.part, self._tree, self._above, self.holder = part, tree, above, widget
        self._children: dict[int, _Node] = {}
        QAccessible.deleteAccessibleInterface(
            QAccessible.uniqueId(QAccessible.queryAccessibleInterface(widget))
        )
        QAccessible.registerAccessibleInterface(self)
        _alive[id(self)] = self

    def become(self, part: Part) -> None:
        """Screen readers keep what they have read, so a child that reads otherwise is replaced."""
        self.part = part
        for index, node in list(self._children.items()):
            old, new = node.part, part.child(index) if index < part.count else None
            if new and (new.role, new.name, new.checked) == (old.role, old.name, old.checked):
                node.become(new)
            else:
                self._children.pop(index).holder.deleteLater()

    def node(self, index: int) -> "_Node":
        if index not in self._children:
            holder = QWidget(self.holder)
            holder.hide()
            self._children[index] = _Node(holder, self.part.child(index), self._tree, self)
        return self._children[index]

    def focused(self) -> "_Node":
        return self if self.part.focus is None else self.node(self.part.focus).focused()

    def childCount(self) -> int:
        if self._above is None:
            self.become(self._tree.describe())
        return self.part.count

    def child(self, index: int) -> QAccessibleInterface | None:  # type: ignore[override]
        return self.node(index) if 0 <= index < self.childCount() else None

    def indexOfChild(self, child: QAccessibleInterface) -> int:
        return next((index for index, node in self._children.items() if node is child), -1)

    def focusChild(self) -> QAccessibleInterface | None:  # type: ignore[override]
        has_one = self._tree.widget.hasFocus() and self.part.focus is not None
        return self.focused() if has_one else None

    def role(self) -> Role:
        return self.part.role

    def text(self, kind: QAccessible.Text) -> str:
        if kind == QAccessible.Text.Name:
            return self.part.name
        return self.part.description if kind == QAccessible.Text.Description else ""

    def rect(self) -> QRect:
        return QRect(self._tree.widget.mapToGlobal(self.part.rect.topLeft()), self.part.rect.size())

    def state(self) -> QAccessible.State:
        if self._above is None:
            return super().state()
        part, widget, state = self.part, self._tree.widget, QAccessible.State()
        state.invisible = not widget.isVisible()
        state.offscreen = not widget.rect().intersects(part.rect)
        state.focusable = bool(part.actions)
        state.focused = widget.hasFocus() and self._tree.focused is self
        state.checkable, state.checked = part.checked is not None, bool(part.checked)
        state.selectable, state.selected = part.selected is not None, bool(part.selected)
        state.hasPopup = SHOW_MENU in part.actions
        return state

    def actionNames(self) -> list[str]:
        return list(self.part.actions)

    def doAction(self, name: str) -> None:
        if action := self.part.actions.get(name):
            # It may well replace the part that is being asked.
            QTimer.singleShot(0, self._tree.widget, action)


_alive: dict[int, _Node] = {}
"""Python must not free a node before Qt does."""


class Tree:
    """Stands for one widget, which calls `follow` whenever it may have changed."""

    def __init__(self, widget: QWidget, describe: Callable[[], Part]) -> None:
        self.widget, self.describe = widget, describe
        self.focused: _Node | None = None
        self._root: _Node | None = None

    def follow(self) -> None:
        if not QAccessible.isActive():
            return
        for key in [key for key, node in _alive.items() if not isValid(node)]:
            del _alive[key]
        if self._root is None:
            self._root = _Node(self.widget, self.describe(), self, None)
        self._root.become(self.describe())
        before = self.focused
        self.focused = self._root.focused() if self.widget.hasFocus() else None
        if self.focused not in (None, before, self._root):
            assert self.focused is not None
            event = QAccessibleEvent(self.focused.holder, QAccessible.Event.Focus)
            QAccessible.updateAccessibility(event)


def announce(widget: QWidget, text: str) -> None:
    """Have a screen reader say it, wherever the keyboard is."""
    if text and QAccessible.isActive():
        QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(widget, text))
