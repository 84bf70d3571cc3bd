"""The parts of a game's view that need none of its rules."""

from collections.abc import Sequence

from swtracker import games
from swtracker.core.plain_dice import DICE_MODES, ChooseDice, DiceMode, DiceState, ThrowDice
from swtracker.core.prompts import AUTO, Mark, Prompt
from swtracker.ui.actions import Action
from swtracker.ui.asking_dock import AskingDock
from swtracker.ui.controller import CampaignController
from swtracker.ui.frame.prompt_dock import PromptDock
from swtracker.ui.kit.handlers import Call
from swtracker.ui.kit.keys import ENTER
from swtracker.ui.kit.menus import GAP, Entry
from swtracker.ui.kit.pieces import Chip, Glyph, Piece, Run, Text
from swtracker.ui.question import Option, Question, asking

_MOST_BUTTONS = 3
_DICE = ("d4", "d6", "d8", "d10", "d12", "2d6")


def name_menu(name: str, role: str, entries: Sequence[Entry], points: int = 14) -> Piece:
    parts = Text(name, role, points, bold=True), Glyph("caret", "muted", 9)
    return Run(parts, menu=entries, gap=8)


def round_pieces(number: int) -> list[Piece]:
    return [Text("Round", "muted", gap=7), Text(str(number), points=22, bold=True)]


def prompt_question(prompt: Prompt) -> Question:
    """More answers than fit as buttons become chips, and a menu for the keyboard."""
    question = asking(prompt)
    usual = [each for each in question.options if each.key == ENTER]
    rest = [each for each in question.options if each.key != ENTER]
    if len(question.options) <= _MOST_BUTTONS:
        return question.but(options=[*usual, *rest])
    menu = Option("Choose", key="C", menu=[Entry(each.label, each.act) for each in rest])
    chips = [Chip(each.label, "info", act=each.act) for each in rest]
    return question.but(options=[*usual, menu], chips=chips)


class PlainDiceView:
    roll_words: Sequence[str] = ()

    def __init__(self, controller: CampaignController) -> None:
        self.controller = controller

    def edition(self) -> str:
        return games.TITLES[self.controller.campaign.state.game]

    def has_new_target(self) -> bool:
        return False

    def roll_chips(self, mark: Mark) -> Sequence[Piece]:
        return ()

    def dice_tray(self) -> Sequence[Piece]:
        dice = [Entry(each, ThrowDice(dice=each, roll=AUTO)) for each in _DICE]
        typed = Entry("Type the dice…", self.controller.start_line("roll "))
        return [Chip("Dice", caret=True, menu=[*dice, GAP, typed])]

    def dice_actions(self) -> list[Action]:
        def in_force(mode: DiceMode) -> bool:
            state = self.controller.campaign.state
            return isinstance(state, DiceState) and state.dice == mode

        return [
            Action(
                f"dice-{mode}",
                "Campaign/Dice",
                label,
                Call(lambda mode=mode: ChooseDice(mode=mode)),
                checked=Call(in_force, mode),
            )
            for mode, label in DICE_MODES.items()
        ]

    def question(self) -> Question:
        """The open prompt, or else what to do next."""
        raise NotImplementedError

    def prompt_dock(self) -> AskingDock:
        return PromptDock(self.controller, self.question)
