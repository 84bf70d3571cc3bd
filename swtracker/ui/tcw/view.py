"""TCW's docks, menus and keys."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from PySide6.QtWidgets import QWidget

from swtracker.core.refusal import Refused
from swtracker.core.wording import listed
from swtracker.games.tcw import characters
from swtracker.games.tcw.momentum import (
    SPENDS,
    DeflectConsequence,
    NextTcwRound,
    NextTcwScene,
    SpendMomentum,
    SpendWord,
)
from swtracker.games.tcw.presets import PRESETS
from swtracker.games.tcw.rolling import ChangeZone
from swtracker.games.tcw.world import Throw
from swtracker.ui.actions import Action, Listing
from swtracker.ui.controller import CampaignController
from swtracker.ui.game_view import Column, Workspace
from swtracker.ui.kit.dock import Dock
from swtracker.ui.kit.handlers import Act, Call
from swtracker.ui.kit.keys import bound
from swtracker.ui.kit.menus import Entry, pop_up
from swtracker.ui.kit.pieces import Piece
from swtracker.ui.plain_dice.view import PlainDiceView, name_menu, prompt_question, round_pieces
from swtracker.ui.question import Option, Question
from swtracker.ui.tcw import menus
from swtracker.ui.tcw.characters_dock import CharactersDock
from swtracker.ui.tcw.momentum_dock import KEYS, MomentumDock, aid_entries, spending
from swtracker.ui.tcw.pool_dock import PoolDock
from swtracker.ui.tcw.roll_setup import RollSetup
from swtracker.ui.tcw.sheet_dock import CharacterSheetDock

TABLE = Workspace(
    "Table",
    (
        Column(26, {"Characters": 1}),
        Column(47, {"Prompt": 1, "Pool": 3, "Momentum": 2}),
        Column(27, {"Sheet": 1, "Log": 1}),
    ),
    small=(
        Column(27, {"Characters": 1}),
        Column(46, {"Prompt": 1, "Pool|Momentum": 5}),
        Column(27, {"Log|Sheet": 1}),
    ),
)
_ACTION_KEYS = {"roll": "P", "attack": "A", "ranged": "Shift+A", "cast": "C", "recover": "V"}


class View(PlainDiceView):
    def __init__(self, controller: CampaignController, window: QWidget) -> None:
        super().__init__(controller)
        self.setup = setup = RollSetup(controller)
        self.characters, self.pool = CharactersDock(setup), PoolDock(setup)
        setup.pick(next(iter(setup.world.characters), ""))
        self.workspaces: Sequence[Workspace] = (TABLE,)
        self.docks: Mapping[str, Callable[[], Dock]] = {
            "Characters": lambda: self.characters,
            "Pool": lambda: self.pool,
            "Momentum": lambda: MomentumDock("Momentum", setup),
            "Sheet": lambda: CharacterSheetDock("Sheet", setup),
        }

    def actions(self) -> Sequence[Action | Listing]:
        return [*self.dice_actions(), *self._scene_actions(), *self._selected_actions()]

    def _scene_actions(self) -> list[Action]:
        setup = self.setup

        def keyed(menu: str, label: str, key: str, act: Callable[[], Act | None]) -> Action:
            return Action(label, f"Encounter{menu}", label, act, (key,) if key else ())

        def effort() -> None:
            setup.set_edge("effort", int("effort" not in setup.intent.edge))

        return [
            *(
                Action(
                    f"negative-{rule}",
                    "Campaign/Negative Edge",
                    label,
                    partial(characters.SetNegativeEdge, rule=rule),
                    checked=Call(lambda rule=rule: setup.world.negative == rule),
                )
                for rule, label in characters.NEGATIVE_RULES.items()
            ),
            Action("next", "Encounter", "Next round", NextTcwRound, ("Space",)),
            keyed("", "New scene", "Ctrl+E", NextTcwScene),
            Action("roll", "Encounter", "Roll the pool", self.pool.roll, ("R",), gap=True),
            keyed("", "Next target", "T", self._next_target),
            keyed("", "Effort, on or off", "E", effort),
            keyed("", "Lower the Hit Target", "[", partial(self.pool.nudge_target, -1)),
            keyed("", "Raise the Hit Target", "]", partial(self.pool.nudge_target, 1)),
            *(
                keyed(
                    "/Action", each.title, _ACTION_KEYS.get(word, ""), partial(setup.choose, word)
                )
                for word, each in PRESETS.items()
            ),
            *(
                keyed(
                    "/Spend Momentum",
                    spending(word),
                    KEYS.get(word, ""),
                    partial(self._spend, word),
                )
                for word in SPENDS
            ),
            Action(
                "add", "Encounter", "Add by name", self.characters.start_adding, ("N",), gap=True
            ),
        ]

    def _selected_actions(self) -> list[Action | Listing]:
        def action(label: str, key: str, act: Callable[[str], Act]) -> Action:
            return Action(label, "Selected", label, lambda: act(self.setup.needed().id), (key,))

        def step(figure: str, amount: int) -> Callable[[str], Act]:
            return lambda who: menus.adjust(who, figure, amount, relative=True)

        def more() -> Sequence[Entry]:
            who = self.setup.selected
            return self.characters.row_entries(who) if who else [Entry("Select someone first")]

        return [
            action("Move to another Zone", "M", lambda who: ChangeZone(who=who)),
            action("Lose 1 Vitality", "H", step("vitality", -1)),
            action("Regain 1 Vitality", "Shift+H", step("vitality", 1)),
            action("Add a Wound", "W", step("wounds", 1)),
            action("Heal a Wound", "Shift+W", step("wounds", -1)),
            Listing("Selected/More", more),
            action("Remove", "Del", lambda who: characters.RemoveCharacter(who=who)),
        ]

    def headline(self) -> Sequence[Piece]:
        world, menu = self.setup.world, [Entry("New scene", NextTcwScene())]
        title = name_menu(
            f"{self.controller.campaign.name[:40]} · scene {world.scene}", "text", menu
        )
        return [title, *round_pieces(world.round)]

    def question(self) -> Question:
        world, prompt = self.setup.world, self.controller.campaign.prompt
        if prompt:
            return prompt_question(prompt)
        throw = world.throw
        if throw and not throw.success and not throw.deflected:
            return self._consequence(throw)
        options = [Option("Next round", NextTcwRound()), Option("New scene", NextTcwScene())]
        if throw and throw.left:
            title = f"{throw.title} has {throw.left} Momentum to spend"
            return Question(title, "It is gone when the next action starts.", options)
        waiting = [e.name for e in world.characters.values() if not (e.acted or e.fate)]
        detail = f"Yet to act: {listed(waiting, most=4)}" if waiting else "Everyone has acted."
        if not world.characters:
            press = bound.hint("roll", "press {} or ")
            detail = f"Pick the dice and any Edge below, then {press}type the faces."
        return Question("Build a pool", detail, options)

    def _consequence(self, throw: Throw) -> Question:
        cast = self.setup.world.characters.values()
        holders = [each for each in cast if each.deflect_until and not each.fate]
        options = [
            Option(
                f"{each.name} deflects it",
                DeflectConsequence(who=each.id),
                "X" if not index else "",
            )
            for index, each in enumerate(holders[:2])
        ]
        if others := [Entry(each.name, DeflectConsequence(who=each.id)) for each in holders[2:]]:
            options.append(Option("Another", menu=others))
        options.append(Option("Note it in the log", self.controller.start_line("note ")))
        detail = (
            "It is the one announced for Daring." if throw.daring else "The GM says what changes."
        )
        return Question(
            f"{throw.title} fails: a Consequence", detail, options, urgent=bool(holders)
        )

    def inks(self) -> Mapping[str, str]:
        return {each.name: each.side for each in self.setup.world.characters.values()}

    def take_number(self, digit: str) -> None:
        self.pool.start_typing(digit)

    def home(self) -> QWidget:
        return self.characters.list

    def _next_target(self) -> None:
        self.setup.aim_at_next([each.id for each in self.setup.targets()])

    def _spend(self, word: SpendWord) -> Act | None:
        if word != "aid":
            return SpendMomentum(on=word)
        if not (allies := aid_entries(self.setup.world)):
            raise Refused("Aid needs 1 Momentum, and an ally to give it to")
        pop_up(
            self.pool,
            self.pool.mapToGlobal(self.pool.rect().bottomLeft()),
            allies,
            self.controller.do,
        )
        return None
