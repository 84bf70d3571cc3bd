"""The panel of one scene or tool."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from PySide6.QtCore import Signal
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from swtracker.core.commands import Command
from swtracker.games.savage.model.scene import Scene
from swtracker.games.savage.model.scenes import AnyScene
from swtracker.games.savage.model.world import World
from swtracker.games.savage.scenes.commands import NameScene
from swtracker.games.savage.stats import scene_queries
from swtracker.ui.controller import CampaignController
from swtracker.ui.kit import glyphs
from swtracker.ui.kit.handlers import Act, Call
from swtracker.ui.kit.layouts import down
from swtracker.ui.kit.menus import Entry
from swtracker.ui.kit.pieces import Chip, Piece
from swtracker.ui.kit.theme import px
from swtracker.ui.kit.title_bar import TitleBar
from swtracker.ui.question import Question
from swtracker.ui.savage.selection import Selection

S = TypeVar("S", bound=Scene)
Start = Callable[[AnyScene], Act]
"""Gives the act that starts a scene now or, in Prep, adds it to an encounter."""


def naming_entry(
    controller: CampaignController, name: str, make: Callable[[str], Command]
) -> Entry:
    return Entry("Rename…", Call(controller.ask_name, "Name this scene", name, "Rename", make))


class ScenePanel(QWidget):
    """Give `body` a layout, and fill it in `refresh`. The panel is as tall as that needs."""

    tool_wanted = Signal(str)

    asks_anywhere = True
    """Its `question` is put in the Fight workspace too, since it is part of someone's turn."""

    def __init__(self, selection: Selection, key: str, title: str, close: Act) -> None:
        super().__init__()
        self.selection, self.controller, self.key = selection, selection.controller, key
        self._close = close
        self._marked = False
        self.setAccessibleName(title)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)
        self._bar, self.body = TitleBar(title, self.controller.do), QWidget()
        self.setLayout(down(self._bar, self.body, spacing=0))
        self.set_heading()
        self.set_corner()
        self.build()

    @classmethod
    def start_entries(cls, selection: Selection, start: Start) -> Sequence[Entry]:
        """The ways to start a scene of this kind."""
        return ()

    @classmethod
    def question(cls, selection: Selection, key: str) -> Question | None:
        """What the prompt panel shows for it, when no prompt is open and no recovery is due."""
        return None

    @classmethod
    def edit_act(cls, selection: Selection, scene: AnyScene, start: Start) -> Act | None:
        """What opens a prepared scene to be changed."""
        return None

    def build(self) -> None:
        """Make the widgets of `body`, once."""

    def refresh(self) -> None:
        """Called after any change of the campaign or the selection, while it is on show."""

    @property
    def world(self) -> World:
        return self.selection.world

    def scene(self, kind: type[S]) -> S:
        return scene_queries.find(self.world, self.key, kind)

    def set_heading(self, *pieces: Piece) -> None:
        self._bar.set_heading(self._bar.title, *pieces)

    def set_corner(self, *pieces: Piece) -> None:
        self._bar.corner.show_lines([*pieces, Chip("Close", act=self._close)])

    def mark(self, has_keyboard: bool) -> None:
        self._marked = has_keyboard
        self.update()

    def open_tool(self, kind: str) -> None:
        self.tool_wanted.emit(kind)

    def rename_entry(self) -> Entry:
        key, name = self.key, self.scene(Scene).name
        return naming_entry(self.controller, name, lambda new: NameScene(scene=key, name=new))

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            glyphs.box(painter, self.rect(), px(8), "panel", "focus" if self._marked else "line")
