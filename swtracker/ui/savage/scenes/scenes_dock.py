"""The room that the running scenes share. What they leave over offers more."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtGui import QPaintEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from swtracker.games.savage.scenes.commands import CloseScene
from swtracker.ui.kit.dock import Dock
from swtracker.ui.kit.handlers import Act, Call
from swtracker.ui.kit.layouts import down, widget_of
from swtracker.ui.kit.menus import Entry
from swtracker.ui.kit.sheet_view import scrolling
from swtracker.ui.kit.tab_order import enter
from swtracker.ui.savage.scenes.kinds import SCENE_KINDS, SceneKind
from swtracker.ui.savage.scenes.panel import ScenePanel
from swtracker.ui.savage.scenes.tiles import Tiles
from swtracker.ui.savage.selection import Selection


class ScenesDock(Dock):
    def __init__(self, selection: Selection, entry: Callable[[SceneKind], Entry]) -> None:
        super().__init__("Scenes", selection.controller.do)
        self._selection = selection
        self.setFeatures(Dock.DockWidgetFeature.NoDockWidgetFeatures)
        bar = self.titleBarWidget()
        self.setTitleBarWidget(QWidget())
        bar.hide()
        self.panels: dict[str, ScenePanel] = {}
        self._tools: list[str] = []
        self._tiles = Tiles(selection, entry)
        self._stack = down(self._tiles)
        self._area = scrolling(widget_of(self._stack))
        self.body.setLayout(down(self._area))
        selection.changed.connect(self._follow)

    def open_tool(self, kind: str) -> None:
        if kind not in self._tools:
            self._tools.append(kind)
        self.refresh()
        self._reveal(kind)

    def _close_tool(self, kind: str) -> None:
        self._tools.remove(kind)
        self.refresh()

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    def paintEvent(self, event: QPaintEvent) -> None:
        """Each panel paints its own frame."""

    def _follow(self) -> None:
        if self.isVisible():
            self.refresh()

    def _wanted(self) -> Sequence[tuple[str, SceneKind]]:
        world = self._selection.world
        kinds = {key: each.kind for key, each in world.fight.scenes.items()}
        return [
            (key, offer)
            for offer in SCENE_KINDS
            for key, kind in (kinds | {kind: kind for kind in self._tools}).items()
            if kind == offer.kind
        ]

    def refresh(self) -> None:
        wanted = dict(self._wanted())
        for key, panel in list(self.panels.items()):
            # After an undo, or in another campaign, a key may stand for a scene of another kind.
            if key not in wanted or panel.property("kind") != wanted[key].kind:
                self._drop(self.panels.pop(key))
        for place, (key, offer) in enumerate(wanted.items()):
            if key not in self.panels:
                self._add(place, key, offer)
            self.panels[key].refresh()
        self._tiles.refresh(alone=not wanted)

    def _add(self, place: int, key: str, offer: SceneKind) -> None:
        tool = key in self._tools
        close: Act = Call(self._close_tool, key) if tool else CloseScene(scene=key)
        panel = self.panels[key] = offer.panel(self._selection, key, offer.title, close)
        panel.setProperty("kind", offer.kind)
        panel.tool_wanted.connect(self.open_tool)
        self._stack.insertWidget(place, panel)
        panel.show()

    def _drop(self, panel: ScenePanel) -> None:
        if panel.isAncestorOf(self.window().focusWidget()):
            self._selection.controller.released.emit()
        self._stack.removeWidget(panel)
        panel.hide()
        panel.deleteLater()

    def sections(self) -> Sequence[QWidget]:
        return [*(self.panels[key] for key, _ in self._wanted() if key in self.panels), self._tiles]

    def _reveal(self, key: str) -> None:
        if panel := self.panels.get(key):
            QTimer.singleShot(0, panel, partial(self._area.ensureWidgetVisible, panel, 0, 0))
            enter(panel)

    def reveal_newest(self) -> None:
        self._reveal(next(reversed(list(self._selection.world.fight.scenes)), ""))

    def take_keyboard(self) -> bool:
        return any(map(enter, self.sections()))
