"""The Scenes workspace's place in the window. Nothing of it is imported until it is needed."""

from collections.abc import Callable, Sequence
from functools import cached_property, partial
from typing import TYPE_CHECKING

from PySide6.QtGui import QCursor
from PySide6.QtWidgets import QWidget

from swtracker.core.commands import Command
from swtracker.core.refusal import Refused
from swtracker.games.savage.model.chase import Way
from swtracker.games.savage.model.scenes import AnyScene
from swtracker.games.savage.scenes import registry
from swtracker.ui.actions import Action, Listing
from swtracker.ui.game_view import Column, Workspace
from swtracker.ui.kit.dock import Dock
from swtracker.ui.kit.handlers import Call
from swtracker.ui.kit.menu_button import MenuButton
from swtracker.ui.kit.menus import GAP, Entry, pop_up
from swtracker.ui.kit.pieces import Chip, Piece
from swtracker.ui.question import Question
from swtracker.ui.savage.scenes.kinds import SCENE_KINDS, SceneKind
from swtracker.ui.savage.selection import Selection

if TYPE_CHECKING:
    from swtracker.ui.savage.scenes.scenes_dock import ScenesDock

SCENES = "Scenes"
_MOST_CHIPS = 2


class Scenes:
    def __init__(self, selection: Selection) -> None:
        self._selection, self._controller = selection, selection.controller
        stacked = {"Turn": 1, SCENES: 8}
        self.workspace = Workspace(
            SCENES,
            (Column(36, {"Initiative": 14, "Bennies": 1, "Log": 6}), Column(64, stacked)),
            small=(Column(31, {"Initiative|Log": 20, "Bennies": 1}), Column(69, stacked)),
            wide=(
                Column(36, {"Initiative": 20, "Bennies": 1}),
                Column(45, stacked),
                Column(19, {"Acting|Target": 1, "Log": 1}),
            ),
            tools=self._tools,
        )

    @cached_property
    def dock(self) -> "ScenesDock":
        from swtracker.ui.savage.scenes.scenes_dock import ScenesDock

        return ScenesDock(self._selection, self._entry)

    @property
    def on_show(self) -> bool:
        return "dock" in vars(self) and self.dock.isVisible()

    def docks(self) -> dict[str, Callable[[], Dock]]:
        return {SCENES: lambda: self.dock}

    def actions(self) -> list[Action | Listing]:
        return [
            Action("new-scene", "Scene", "New scene…", self._pick, ("Ctrl+Shift+N",)),
            Listing("Scene/Start", self.new_entries),
            Listing("Scene/Close", self._close_entries),
            Action("scene-focus", "Scene", "Go to the first scene", self._focus, ("Ctrl+G",)),
            Action(
                "time", "Scene", "Pass time", lambda: self.open_tool("time"), ("Ctrl+T",), gap=True
            ),
            Action("hazards", "Scene", "Hazards", lambda: self.open_tool("hazards"), ("Ctrl+D",)),
            *_chase_actions(self._selection),
        ]

    def new_entries(self) -> list[Entry]:
        scenes = [self._entry(each) for each in SCENE_KINDS if not each.tool]
        return [*scenes, GAP, *(self._entry(each) for each in SCENE_KINDS if each.tool)]

    def open_tool(self, kind: str) -> None:
        self._show()
        self.dock.open_tool(kind)

    def chips(self) -> list[Piece]:
        """The running scenes at a glance, for the top bar of another workspace."""
        world = self._selection.world
        running = [each for each in world.fight.scenes.values() if not each.over]
        if not running or self.on_show:
            return []
        progress = [registry.rules_of(each).progress(world, each) for each in running]
        lines = [f"{s.title} {text}" for s, text in zip(running, progress, strict=True)]
        labels = [f"{s.kind.title()} {text}" for s, text in zip(running, progress, strict=True)]
        if len(running) > _MOST_CHIPS:
            labels = [f"{len(running)} scenes"]
        tip = "\n".join([*lines, "Click to go to the Scenes workspace"])
        return [Chip(label.strip(), "info", act=Call(self._show), tip=tip) for label in labels]

    def question(self) -> Question | None:
        scenes = self._selection.world.fight.scenes
        for offer in SCENE_KINDS:
            for key in (key for key, each in scenes.items() if each.kind == offer.kind):
                wanted = not scenes[key].over and (offer.panel.asks_anywhere or self.on_show)
                if wanted and (asked := offer.panel.question(self._selection, key)):
                    return asked
        return None

    def _entry(self, offer: SceneKind) -> Entry:
        if offer.tool:
            return Entry(offer.title, Call(self.open_tool, offer.kind), tip=offer.blurb)
        return offer.entry(self._selection, lambda scene: Call(self._start, scene))

    def _start(self, scene: AnyScene) -> None:
        from swtracker.games.savage.scenes.commands import StartScene

        if self._controller.do(StartScene(scene=scene)):
            self._show()
            self.dock.reveal_newest()

    def _show(self) -> None:
        self._controller.workspace_wanted.emit(SCENES)

    def _pick(self) -> None:
        window, mouse = self._controller.window, QCursor.pos()
        middle = window.mapToGlobal(window.rect().center())
        at = mouse if window.geometry().contains(mouse) else middle
        pop_up(window, at, self.new_entries(), self._controller.do)

    def _close_entries(self) -> list[Entry]:
        from swtracker.games.savage.scenes.commands import CloseScene

        scenes = self._selection.world.fight.scenes
        entries = [Entry(each.title, CloseScene(scene=key)) for key, each in scenes.items()]
        return entries or [Entry("No scene is running")]

    def _focus(self) -> None:
        self._show()
        if not self.dock.take_keyboard():
            raise Refused("There is nothing in the Scenes workspace to go to")

    def _tools(self) -> Sequence[QWidget]:
        return [MenuButton("New scene", self.new_entries, self._controller.do)]


_CHASE_KEYS: dict[Way, str] = {"forward": "]", "back": "["}


def _change_position(selection: Selection, way: Way) -> Command:
    from swtracker.games.savage.scenes.chase.commands import Maneuver

    if selection.shown is None:
        raise Refused("There is nobody in the fight to move")
    return Maneuver(word="move", who=selection.shown.id, ways=(way,))


def _chase_actions(selection: Selection) -> list[Action]:
    return [
        Action(
            f"chase-{way}",
            "Scene",
            f"Change Position {way}",
            partial(_change_position, selection, way),
            (key,),
            enabled=lambda: selection.world.fight.chase is not None,
            gap=way == "forward",
        )
        for way, key in _CHASE_KEYS.items()
    ]
