"""Who is selected, and who is the target."""

from collections.abc import Callable, Collection, Sequence
from typing import Any, Generic, TypeVar, cast

from PySide6.QtCore import QObject, Signal

from swtracker.core.commands import Command
from swtracker.ui.controller import CampaignController
from swtracker.ui.kit.handlers import Call

W = TypeVar("W")


class Picks(QObject, Generic[W]):
    """The selected row and the target. Docks redraw on `changed`, which follows each change."""

    changed = Signal()

    def __init__(self, controller: CampaignController) -> None:
        super().__init__()
        self.controller = controller
        self.selected = self.target = ""
        self._session, self._seen = controller.session, {*self.known()}
        controller.changed.connect(self._follow)

    @property
    def world(self) -> W:
        return cast(W, self.controller.campaign.state)

    def known(self) -> Collection[str]:
        """The ids that can be picked."""
        raise NotImplementedError

    def settle(self) -> None:
        """Bring a game's own picks into line with the campaign."""

    def welcome(self, key: str) -> None:
        """A new row is selected, since filling it in comes next."""
        self.selected = key

    def pick(self, key: str) -> None:
        self.selected = key
        self.changed.emit()

    def aim(self, key: str) -> None:
        self.target = key
        self.changed.emit()

    def aim_at_next(self, keys: Sequence[str]) -> None:
        if keys:
            at = keys.index(self.target) + 1 if self.target in keys else 0
            self.aim(keys[at % len(keys)])

    def naming(self, title: str, name: str, make: Callable[[str], Command]) -> Call:
        """An act that asks for a name, and runs the command made from it."""
        return Call(self.controller.ask_name, title, name, "Save", make)

    def _follow(self) -> None:
        known = self.known() if self._session is self.controller.session else ()
        self._session = self.controller.session
        self.selected = self.selected if self.selected in known else ""
        self.target = self.target if self.target in known else ""
        newcomers = [key for key in known if key not in self._seen]
        self._seen = {*self.known()}
        if newcomers:
            self.welcome(newcomers[-1])
        self.settle()
        self.changed.emit()


P = TypeVar("P", bound=Picks[Any])
