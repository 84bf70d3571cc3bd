"""Savage Worlds in the main window."""

from collections.abc import Callable, Mapping, Sequence

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

from swtracker.core.prompts import Mark
from swtracker.core.wording import shortened
from swtracker.games.savage.actions.ending import EndFight
from swtracker.games.savage.combat import recovery
from swtracker.games.savage.combat.roster import NameFight
from swtracker.games.savage.model.combatant import Combatant
from swtracker.games.savage.model.statblock import StatBlock
from swtracker.games.savage.stats import setting_rules
from swtracker.ui.actions import Action, Listing, only_in
from swtracker.ui.asking_dock import AskingDock
from swtracker.ui.controller import CampaignController
from swtracker.ui.game_view import PLAY, Column, Workspace
from swtracker.ui.kit.dock import Dock
from swtracker.ui.kit.handlers import Call
from swtracker.ui.kit.menus import GAP, Entry
from swtracker.ui.kit.name_box import NameBox
from swtracker.ui.kit.pieces import Glyph, Piece, Run, Text
from swtracker.ui.question import Question
from swtracker.ui.savage import questions, roll_tools
from swtracker.ui.savage.acting.actions import acting_actions, light_chip
from swtracker.ui.savage.acting.card import TurnCard
from swtracker.ui.savage.bennies_dock import BenniesDock
from swtracker.ui.savage.block_dock import BlockDock
from swtracker.ui.savage.fight_actions import (
    fight_actions,
    other_fights,
    selected_actions,
    turn_actions,
)
from swtracker.ui.savage.forecast.opening import Forecasts
from swtracker.ui.savage.initiative_dock import InitiativeDock
from swtracker.ui.savage.night import menus
from swtracker.ui.savage.night.chips import shared_counters
from swtracker.ui.savage.notes.opening import Notes
from swtracker.ui.savage.prep.workspace import PREP, Prep
from swtracker.ui.savage.reference import Reference
from swtracker.ui.savage.rules.opening import OwnRules
from swtracker.ui.savage.scenes.workspace import Scenes
from swtracker.ui.savage.selection import Selection

FIGHT = Workspace(
    "Fight",
    (
        Column(36, {"Initiative": 20, "Bennies": 1}),
        Column(40, {"Turn": 1, "Log": 5}),
        Column(24, {"Acting": 1, "Target": 1}),
    ),
    tabs={"Forecast": "Log"},
    small=(
        Column(34, {"Initiative": 20, "Bennies": 1}),
        Column(42, {"Turn": 1, "Log": 5}),
        Column(24, {"Acting": 1, "Target": 1}),
    ),
    tiny=(
        Column(44, {"Initiative": 20, "Bennies": 1}),
        Column(56, {"Turn": 1, "Log|Acting|Target": 5}),
    ),
)


class View:
    roll_words: Sequence[str] = ("die", "crit", "total")

    def __init__(self, controller: CampaignController, window: QWidget) -> None:
        self._controller, self._window = controller, window
        self.selection = selection = Selection(controller)
        self.initiative = InitiativeDock(selection, self._edit, self._open_form)
        self.prep = Prep(controller)
        self.reference = Reference(controller)
        self.notes = Notes(self.prep.context)
        self.forecasts = Forecasts(self.prep)
        self.scenes = Scenes(selection)
        self.card = TurnCard(selection, self._question, lambda: self.scenes.on_show)
        self.rules = OwnRules(controller)
        self.workspaces: Sequence[Workspace] = (
            FIGHT,
            self.scenes.workspace,
            *self.rules.workspaces(PREP),
        )
        self.docks: Mapping[str, Callable[[], Dock]] = {
            "Initiative": lambda: self.initiative,
            "Acting": lambda: BlockDock("Acting", selection, self._edit, self.card),
            "Target": lambda: BlockDock("Target", selection, self._edit, self.card),
            "Bennies": lambda: BenniesDock(selection),
            **self.scenes.docks(),
            **self.prep.docks(),
            **self.rules.docks(),
            "Forecast": lambda: self.forecasts.dock,
        }

    def actions(self) -> Sequence[Action | Listing]:
        return [
            *only_in(PLAY, self._play_actions()),
            *only_in(PREP.mode, self.prep.actions()),
            self.reference.action(),
            *self.rules.actions(),
            *self.notes.actions(),
            Listing(
                "Campaign/Counters, tables and decks", lambda: menus.own_entries(self.selection)
            ),
            *self.forecasts.actions(),
        ]

    def _play_actions(self) -> Sequence[Action | Listing]:
        add = "Encounter/Add"
        return [
            *turn_actions(self.selection),
            *acting_actions(self.selection, self.card, self._window),
            Action("add", add, "Add by name", lambda: self._start_adding(""), ("N",), gap=True),
            Action("paste", add, "Add a pasted stat block", self._paste, ("Ctrl+V",)),
            Action("new-hero", add, "New hero…", lambda: self._open_form("hero")),
            Action("new-foe", add, "New foe…", lambda: self._open_form("extra"), ("Shift+N",)),
            *fight_actions(self.selection),
            *self.scenes.actions(),
            *menus.actions(self.selection),
            *selected_actions(self.selection, self._edit),
        ]

    def headline(self) -> Sequence[Piece]:
        fight = self.selection.world.fight
        name = shortened(fight.name or self._controller.campaign.name)
        menu = self._fight_entries
        title = Run((Text(name, bold=True), Glyph("caret", points=10)), menu=menu, gap=14)
        count = [
            Text("Round", "muted", gap=7),
            Text(str(fight.round), points=22, bold=True, gap=14),
        ]
        light = light_chip(self.selection.world)
        shared = shared_counters(self.selection.world)
        return [title, *(count if fight.round else ()), light, *shared, *self.scenes.chips()]

    def _fight_entries(self) -> list[Entry]:
        own = (Entry("Name this fight…", Call(self._ask_name)), Entry("End the fight", EndFight()))
        return [*own, GAP, *other_fights(self.selection)]

    def edition(self) -> str:
        world = self.selection.world
        rules = [each.name for each in setting_rules.in_force(world)]
        shown = rules if len(rules) <= 2 else [f"{len(rules)} Setting Rules"]
        return " · ".join((world.edition.title, *shown))

    def prompt_dock(self) -> AskingDock:
        return self.card

    def _question(self) -> Question:
        return questions.question(self._controller, self.scenes.question, self._open_form)

    def inks(self) -> Mapping[str, str]:
        world = self.selection.world
        squads = {
            row.squad: world.front(row).side for row in world.fight.rows.values() if row.squad
        }
        return squads | {each.name: each.side for each in world.cast.values()}

    def roll_chips(self, mark: Mark) -> Sequence[Piece]:
        return roll_tools.roll_chips(self._controller, mark)

    def dice_tray(self) -> Sequence[Piece]:
        return roll_tools.dice_tray(self.selection)

    def has_new_target(self) -> bool:
        selection = self.selection
        if self.card.tab:
            return True
        due = [each.who for each in recovery.due(selection.world)]
        if selection.world.fight.chase:
            from swtracker.games.savage.scenes.chase import mishaps

            due += mishaps.due(selection.world)
        if not (selection.fresh and selection.target):
            return False
        return selection.target.id != due[0] if due else selection.target != selection.actor

    def take_number(self, digit: str) -> None:
        self._controller.do(Call(self.card.take_number, digit))

    def home(self) -> QWidget:
        return self.initiative.list

    def _start_adding(self, text: str) -> None:
        self.initiative.bring_up()
        self.initiative.add.begin_with(text)

    def _paste(self) -> None:
        self._start_adding(QGuiApplication.clipboard().text())

    def _ask_name(self) -> None:
        name = self.selection.world.fight.name
        NameBox(
            self._window,
            "Name this fight",
            name,
            "Rename",
            lambda new: self._controller.do(NameFight(name=new)),
        ).show()

    def _edit(self, who: str) -> None:
        self._open_form(self.selection.world.cast[who])

    def _open_form(self, subject: Combatant | StatBlock | str) -> None:
        from swtracker.ui.savage.editor.window import EditorWindow

        EditorWindow(self._window, self._controller, subject).show()
