"""Moving and resizing the panel that has the keyboard, as the mouse does by dragging."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMainWindow

from swtracker.core.refusal import Refused
from swtracker.ui.actions import Action
from swtracker.ui.frame.focus import Focus
from swtracker.ui.kit.dock import Dock
from swtracker.ui.kit.theme import px

_ACROSS, _DOWN = Qt.Orientation.Horizontal, Qt.Orientation.Vertical
_MENU, _STEP, _FLOATING_STEP = "View/This panel", 40, 160
_Feature = Dock.DockWidgetFeature


class Arranger:
    def __init__(self, window: QMainWindow, focus: Focus, moved: Callable[[], None]) -> None:
        self._window, self._focus, self._moved = window, focus, moved

    def actions(self) -> list[Action]:
        def row(
            label: str, change: Callable[[Dock], None], *keys: str, gap: bool = False
        ) -> Action:
            name = f"panel-{label.lower().replace(' ', '-')}"
            return Action(name, _MENU, label, partial(self._apply, change), keys, gap=gap)

        return [
            row("Wider panel", partial(self._grow, 1, 0), "Alt+Shift+Right"),
            row("Narrower panel", partial(self._grow, -1, 0), "Alt+Shift+Left"),
            row("Taller panel", partial(self._grow, 0, 1), "Alt+Shift+Down"),
            row("Shorter panel", partial(self._grow, 0, -1), "Alt+Shift+Up"),
            row("Move it left", partial(self._cross, -1), gap=True),
            row("Move it right", partial(self._cross, 1)),
            row("Move it up", partial(self._swap, -1)),
            row("Move it down", partial(self._swap, 1)),
            row("Float it, or put it back", self._float, gap=True),
            row("Close it", self._close),
        ]

    def _apply(self, change: Callable[[Dock], None]) -> None:
        dock = self._focus.dock()
        if dock is None:
            raise Refused("Go to a panel first")
        change(dock)
        self._moved()
        if layout := self._window.layout():
            layout.activate()
        if dock.isVisible():
            self._focus.enter(dock)
        else:
            self._focus.go_home()

    def _grow(self, wider: int, taller: int, dock: Dock) -> None:
        width, height = dock.width() + wider * px(_STEP), dock.height() + taller * px(_STEP)
        if dock.isFloating():
            dock.resize(width, height)
            return
        columns = self._columns()
        column, row = self._place(dock, columns)
        line, at = ([each[0] for each in columns], column) if wider else (columns[column], row)
        sizes = [each.width() if wider else each.height() for each in line]
        if len(line) == 1:
            raise Refused(f"{dock.windowTitle()} has no neighbour to trade room with")
        # Left to itself, Qt would share the change among them all, this one included.
        giver = max((i for i in range(len(line)) if i != at), key=sizes.__getitem__)
        sizes[at] += (wider + taller) * px(_STEP)
        sizes[giver] -= (wider + taller) * px(_STEP)
        self._window.resizeDocks(line, sizes, _ACROSS if wider else _DOWN)

    def _cross(self, step: int, dock: Dock) -> None:
        """To the foot of the next column, or past the last into one of its own."""
        if dock.isFloating():
            dock.move(dock.x() + step * px(_FLOATING_STEP), dock.y())
            return
        columns = self._columns()
        column, _ = self._movable(dock, columns)
        if column + step in range(len(columns)):
            self._put_below(columns[column + step][-1], dock)
        elif step > 0 and (len(columns[column]) > 1 or dock.tabbed):
            self._window.addDockWidget(Qt.DockWidgetArea.LeftDockWidgetArea, dock, _ACROSS)
        else:
            raise Refused(f"{dock.windowTitle()} can go no further that way")

    def _swap(self, step: int, dock: Dock) -> None:
        if dock.isFloating():
            dock.move(dock.x(), dock.y() + step * px(_FLOATING_STEP))
            return
        columns = self._columns()
        column, row = self._movable(dock, columns)
        if row + step not in range(len(columns[column])):
            raise Refused(f"{dock.windowTitle()} can go no further that way")
        other = columns[column][row + step]
        self._put_below(other, dock)
        if step < 0 and not other.tabbed:
            self._put_below(dock, other)

    def _put_below(self, above: Dock, dock: Dock) -> None:
        """Among tabs, Qt makes it another tab."""
        self._window.removeDockWidget(dock)
        self._window.splitDockWidget(above, dock, _DOWN)
        dock.bring_up()

    def _float(self, dock: Dock) -> None:
        _require(dock, _Feature.DockWidgetFloatable)
        dock.setFloating(not dock.isFloating())

    def _close(self, dock: Dock) -> None:
        _require(dock, _Feature.DockWidgetClosable)
        dock.hide()

    def _columns(self) -> list[list[Dock]]:
        columns: dict[int, list[Dock]] = {}
        for dock in self._focus.docks_in_view():
            columns.setdefault(dock.x(), []).append(dock)
        return list(columns.values())

    def _place(self, dock: Dock, columns: list[list[Dock]]) -> tuple[int, int]:
        return next((i, each.index(dock)) for i, each in enumerate(columns) if dock in each)

    def _movable(self, dock: Dock, columns: list[list[Dock]]) -> tuple[int, int]:
        _require(dock, _Feature.DockWidgetMovable)
        return self._place(dock, columns)


def _require(dock: Dock, feature: Dock.DockWidgetFeature) -> None:
    if not dock.features() & feature:
        raise Refused(f"The {dock.windowTitle()} panel stays where it is")
