"""Actions: each thing that the GM can do is declared once, for menus, keys and help."""

from collections.abc import Callable, Sequence

from swtracker.core.record import Record
from swtracker.ui.kit.handlers import Act
from swtracker.ui.kit.menus import Entry


class Action(Record):
    id: str
    menu: str
    """Its menu, and any submenu after a slash."""
    label: str
    act: Callable[[], Act | None]
    """Does it, or gives the act that will. It may raise Refused."""
    keys: tuple[str, ...] = ()
    """The usual ones. The `Keymap` has those in force."""
    enabled: Callable[[], bool] | None = None
    checked: Callable[[], bool] | None = None
    wording: Callable[[], str] | None = None
    """A label that follows the campaign, such as what Undo would undo."""
    shown: Callable[[], bool] | None = None
    """False where the campaign's edition has no such thing."""
    during_prompt: bool = False
    """Its letter works even while the prompt panel is taking what is typed."""
    gap: bool = False
    """Starts a new group in its menu."""
    mode: str = ""
    """Its keys work only in workspaces of this mode, and its menu entry goes to one first."""
    game: str = ""
    """The package whose view gave it; empty if every game has it."""

    @property
    def name(self) -> str:
        return self.label.removesuffix("…")

    @property
    def saved_as(self) -> str:
        return f"{self.game or 'window'}/{self.id}"


class Listing(Record):
    """A submenu whose entries are made when it opens."""

    menu: str
    entries: Callable[[], Sequence[Entry]]


def only_in(mode: str, table: Sequence[Action | Listing]) -> list[Action | Listing]:
    """Settings in the Campaign menu belong to no workspace."""
    return [
        each.but(mode=mode)
        if isinstance(each, Action) and not each.menu.startswith("Campaign")
        else each
        for each in table
    ]


def of_game(package: str, table: Sequence[Action | Listing]) -> list[Action | Listing]:
    return [each.but(game=package) if isinstance(each, Action) else each for each in table]
