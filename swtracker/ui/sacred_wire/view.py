"""Sacred Wire 28's docks, menus and keys."""

from collections.abc import Callable, Mapping, Sequence

from PySide6.QtWidgets import QWidget

from swtracker.games.sacred_wire.activations import (
    ActivateModel,
    EndActivation,
    EndSquadGame,
    MoveModel,
    StartSquadRound,
)
from swtracker.games.sacred_wire.squads import RetireModel
from swtracker.ui.actions import Action, Listing
from swtracker.ui.controller import CampaignController
from swtracker.ui.game_view import Column, Workspace
from swtracker.ui.kit.dock import Dock
from swtracker.ui.kit.handlers import Act
from swtracker.ui.kit.menus import Entry, pop_up
from swtracker.ui.kit.pieces import Piece, Text
from swtracker.ui.plain_dice.view import PlainDiceView, name_menu, round_pieces
from swtracker.ui.question import Question
from swtracker.ui.sacred_wire import menus, questions
from swtracker.ui.sacred_wire.attack_dock import AttackDock
from swtracker.ui.sacred_wire.model_dock import ModelDock
from swtracker.ui.sacred_wire.picks import ModelPicks
from swtracker.ui.sacred_wire.small_docks import DefaultsDock, LockersDock, TablesDock
from swtracker.ui.sacred_wire.squads_dock import SquadsDock

_SQUADS = Column(31, {"Squads": 1})
GAME = Workspace(
    "Game",
    (
        _SQUADS,
        Column(42, {"Prompt": 1, "Attack": 2, "Log": 4}),
        Column(27, {"Model": 45, "Tables": 55}),
    ),
    small=(
        _SQUADS,
        Column(42, {"Prompt": 1, "Attack|Tables": 5}),
        Column(27, {"Log|Model": 1}),
    ),
)
ROSTER = Workspace(
    "Roster",
    (
        _SQUADS,
        Column(42, {"Prompt": 10, "Model": 29, "Log": 26}),
        Column(27, {"Lockers": 15, "Tables": 36, "Defaults": 14}),
    ),
    small=(
        _SQUADS,
        Column(42, {"Prompt": 1, "Model|Lockers|Tables|Defaults": 5}),
        Column(27, {"Log": 1}),
    ),
)


class View(PlainDiceView):
    def __init__(self, controller: CampaignController, window: QWidget) -> None:
        super().__init__(controller)
        self.picks = picks = ModelPicks(controller)
        self.squads, self.attack = SquadsDock(picks), AttackDock(picks)
        self.workspaces: Sequence[Workspace] = (GAME, ROSTER)
        self.docks: Mapping[str, Callable[[], Dock]] = {
            "Squads": lambda: self.squads,
            "Attack": lambda: self.attack,
            "Model": lambda: ModelDock("Model", picks),
            "Tables": lambda: TablesDock("Tables", picks),
            "Lockers": lambda: LockersDock("Lockers", picks),
            "Defaults": lambda: DefaultsDock("Defaults", picks),
        }

    def actions(self) -> Sequence[Action | Listing]:
        picks, start = self.picks, self.controller.start_line

        def game(name: str, label: str, key: str, act: Callable[[], Act | None]) -> Action:
            gap = name in ("attack", "add", "end")
            return Action(name, "Encounter", label, act, (key,), gap=gap)

        def nudge(label: str, key: str, figure: str, amount: int) -> Action:
            def act() -> Act:
                return menus.adjust(picks.needed().id, figure, amount, relative=True)

            return Action(f"{figure}{amount}", "Selected", label, act, (key,))

        return [
            *self.dice_actions(),
            Action("next", "Encounter", "Go on", self._next, ("Space",), wording=self._wording),
            game("round", "Start the next round", "R", StartSquadRound),
            game("attack", "Roll the attack or power", "A", self._attack),
            game("target", "Next target", "T", self._next_target),
            game("means", "Next weapon or power", "W", self.attack.choose_next),
            game("clash", "Look up two totals…", "L", lambda: start("clash ")),
            game("add", "Add a model by name", "N", self.squads.start_adding),
            game("squad", "New squad…", "Shift+N", lambda: menus.new_squad(picks)),
            game("end", "End the game", "Ctrl+E", EndSquadGame),
            nudge("Lose 1 Health", "H", "health", -1),
            nudge("Regain 1 Health", "Shift+H", "health", 1),
            nudge("Award a merit", "G", "merits", 1),
            Action("move", "Selected", "Move", lambda: MoveModel(who=picks.needed().id), ("M",)),
            Listing("Selected/More", self._more),
            Action(
                "remove", "Selected", "Remove", lambda: RetireModel(who=picks.needed().id), ("Del",)
            ),
        ]

    def headline(self) -> Sequence[Piece]:
        world, name = self.picks.world, self.controller.campaign.name[:40]
        if not world.round:
            return [Text(name, bold=True)]
        menu = [Entry("Next round", StartSquadRound()), Entry("End the game", EndSquadGame())]
        return [name_menu(f"{name} · game {world.games}", "text", menu), *round_pieces(world.round)]

    def question(self) -> Question:
        return questions.question(self.picks)

    def inks(self) -> Mapping[str, str]:
        world = self.picks.world
        squads = {each.name: self.picks.ink(each.id) for each in world.squads.values()}
        return squads | {each.name: self.picks.ink(each.squad) for each in world.models.values()}

    def take_number(self, digit: str) -> None:
        if self.attack.isVisible():
            self.attack.start_typing(digit)
        else:
            self.controller.said.emit("No panel on show takes a number", True)

    def home(self) -> QWidget:
        return self.squads.list

    def _wording(self) -> str:
        world = self.picks.world
        if not world.round:
            return "Start the game"
        return "End activation" if world.active else "Activate" if world.waiting else "Next round"

    def _next(self) -> Act | None:
        world = self.picks.world
        if world.active:
            return EndActivation()
        if not (world.round and world.waiting):
            return StartSquadRound()
        if any(each.id == self.picks.selected for each in world.waiting):
            return ActivateModel(who=self.picks.selected)
        at = self.squads.mapToGlobal(self.squads.rect().topRight())
        pop_up(self.squads, at, menus.waiting_entries(world), self.controller.do)
        return None

    def _attack(self) -> None:
        if self.attack.isVisible():
            self.attack.roll()
        else:
            self.controller.workspace_wanted.emit(GAME.name)
            self.attack.bring_up()

    def _next_target(self) -> None:
        self.picks.aim_at_next([each.id for each in self.attack.targets()])

    def _more(self) -> Sequence[Entry]:
        selected = self.picks.selected
        return self.squads.row_entries(selected) if selected else [Entry("Select a row first")]
