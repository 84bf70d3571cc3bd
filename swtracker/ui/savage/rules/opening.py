"""The ways into the Rules page, whose docks are imported and made only when it is called for."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from swtracker.ui.actions import Action
from swtracker.ui.controller import CampaignController
from swtracker.ui.game_view import Column, Workspace
from swtracker.ui.kit.button import Button
from swtracker.ui.kit.dock import Dock
from swtracker.ui.kit.drop_zone import DropZone, Load
from swtracker.ui.kit.handlers import Call
from swtracker.ui.savage.rules.page import TITLE, RulesPage

_COLUMNS = (Column(22, {"Rules": 1}), Column(50, {"Rule": 1}), Column(28, {"Trial": 2, "Packs": 1}))
_SMALL = (Column(32, {"Rules|Trial|Packs": 1}), Column(68, {"Rule": 1}))


class OwnRules:
    def __init__(self, controller: CampaignController) -> None:
        self._controller = controller
        self.page = page = RulesPage(controller)
        page.definition_wanted.connect(self._define)
        page.same_wanted.connect(self._ask_same)
        DropZone(controller.window, "Drop a pack to add its rules", self._take, _is_pack)

    def workspaces(self, prep: Workspace) -> tuple[Workspace, Workspace]:
        """Prep and this page, each with a button that leads to the other."""

        def button(label: str, goal: str, tip: str = "") -> list[QWidget]:
            made = Button(label, clicked=lambda: self._controller.workspace_wanted.emit(goal))
            made.setToolTip(tip)
            return [made]

        there = partial(button, TITLE, TITLE, "Your own Edges, house rules and packs")
        back = partial(button, "Back to stat blocks", prep.name)
        page = Workspace(TITLE, _COLUMNS, "rules", prep.name, "Rules", small=_SMALL, tools=back)
        return prep.but(tools=lambda: [*prep.tools(), *there()]), page

    def docks(self) -> dict[str, Callable[[], Dock]]:
        return {title: partial(self._dock, title) for title in ("Rules", "Rule", "Trial", "Packs")}

    def _dock(self, title: str) -> Dock:
        from swtracker.ui.savage.rules.list_dock import ListDock
        from swtracker.ui.savage.rules.packs_dock import PacksDock
        from swtracker.ui.savage.rules.rule_dock import RuleDock
        from swtracker.ui.savage.rules.trial_dock import TrialDock

        kinds: dict[str, Callable[[RulesPage], Dock]]
        kinds = {"Rules": ListDock, "Rule": RuleDock, "Trial": TrialDock, "Packs": PacksDock}
        return kinds[title](self.page)

    def actions(self) -> list[Action]:
        def visit() -> None:
            self._controller.workspace_wanted.emit(TITLE)

        return [Action("own-rules", "Campaign", "Your own rules and packs", visit)]

    def _define(self, section: str, name: str, text: str) -> None:
        from swtracker.ui.savage.rules import starting

        self._controller.do(Call(starting.add, self.page, section, name, text))

    def _ask_same(self, section: str, name: str) -> None:
        from swtracker.ui.savage.rules.starting import SameAsWindow

        SameAsWindow(self.page, name, section).show()

    def _take(self, load: Load) -> None:
        from swtracker.ui.savage.rules.packs_dock import offer_pack

        for path in load:
            self._controller.do(Call(offer_pack, self.page, Path(path)))


def _is_pack(load: Load) -> bool:
    return isinstance(load, list) and all(each.suffix.casefold() == ".toml" for each in load)
