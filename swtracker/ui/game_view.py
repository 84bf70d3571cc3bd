"""What a game gives the main window."""

from collections.abc import Callable, Mapping, Sequence
from typing import Protocol

from msgspec import field
from PySide6.QtWidgets import QWidget

from swtracker.core.prompts import Mark
from swtracker.core.record import Record
from swtracker.ui.actions import Action, Listing
from swtracker.ui.asking_dock import AskingDock
from swtracker.ui.kit.dock import Dock
from swtracker.ui.kit.pieces import Piece

PLAY = "play"


class Column(Record):
    share: int
    docks: Mapping[str, int]
    """Each place, top to bottom, with its share of the height. `A|B` is two docks as tabs."""

    @property
    def places(self) -> list[list[str]]:
        return [each.split("|") for each in self.docks]

    @property
    def largest(self) -> str:
        return max(self.docks, key=self.docks.__getitem__).split("|")[0]


class Workspace(Record):
    name: str
    columns: Sequence[Column]
    mode: str = PLAY
    """Only in play do the prompt's keys, typed damage, the round and the main button apply."""
    within: str = ""
    """The workspace that it is a page of. It has no tab, and is made only when it is called for."""
    home: str = ""
    """The dock where the keyboard rests, if not at the view's own home."""
    tabs: Mapping[str, str] = field(default_factory=dict)
    """The docks that are made only when called for, each with the one whose place it shares."""
    small: Sequence[Column] = ()
    """The columns for a window that is small, or whose text is large."""
    tiny: Sequence[Column] = ()
    wide: Sequence[Column] = ()
    tools: Callable[[], Sequence[QWidget]] = tuple
    """Makes its own buttons for the top bar."""


class GameView(Protocol):
    workspaces: Sequence[Workspace]
    docks: Mapping[str, Callable[[], Dock]]
    """Each is made when a workspace first needs it. The prompt's and the log are not among them."""
    roll_words: Sequence[str]
    """The words that a roll typed in one of its boxes may start with."""

    def actions(self) -> Sequence[Action | Listing]:
        """It must have one called `next`, which gets the top bar's main button."""

    def headline(self) -> Sequence[Piece]:
        """For the middle of the top bar."""

    def edition(self) -> str: ...

    def prompt_dock(self) -> AskingDock:
        """It shows the open prompt, or else what to do next."""

    def inks(self) -> Mapping[str, str]:
        """The names to pick out in the log, each with its colour's role."""

    def roll_chips(self, mark: Mark) -> Sequence[Piece]:
        """For the log, beside a roll that can still be revised."""

    def dice_tray(self) -> Sequence[Piece]: ...

    def has_new_target(self) -> bool:
        """Whether the GM has turned from a roll that is due, and may be left, to someone else."""

    def take_number(self, digit: str) -> None:
        """Start a box with a digit that was typed outside any field, and answers no question."""

    def home(self) -> QWidget:
        """Where the keyboard rests."""
