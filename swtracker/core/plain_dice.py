"""Dice for games whose rolls are plain sums: who rolls them, and rolling them freely."""

from typing import Any, Literal, NamedTuple

from swtracker.core.commands import Command, Timing
from swtracker.core.dice import Sum, read_sum
from swtracker.core.game import Verb
from swtracker.core.play import GameState
from swtracker.core.prompts import AUTO, USUAL, Given, Prompt
from swtracker.core.refusal import Refused
from swtracker.core.table import Step, Table
from swtracker.core.wording import figure, signed
from swtracker.core.words import Words

DiceMode = Literal["mixed", "table", "app"]
DICE_MODES: dict[DiceMode, str] = {
    "mixed": "The table rolls, unless an action starts with the tracker's dice",
    "table": "The table rolls everything",
    "app": "The tracker rolls everything",
}


class DiceState(GameState):
    dice: DiceMode = "mixed"

    def asks(self, first: Given) -> bool:
        """Whether to ask for the rolls of an action whose first roll was given this way."""
        return self.dice == "table" or (self.dice == "mixed" and first.kind != "auto")


class Rolled(NamedTuple):
    total: int
    working: str


def extremes(dice: Sum) -> tuple[int, int]:
    """The least and the most that the dice can show, without the bonus or any explosion."""
    ends = [sorted((t.sign * t.count, t.sign * t.count * t.sides)) for t in dice.terms]
    return sum(low for low, _ in ends), sum(high for _, high in ends)


def obtain(step: Step, prompt: Prompt, given: Given, asked: bool) -> Given:
    given = step.obtain(prompt, given, asked)
    if given.kind == "crit":
        raise Refused("This game has no such roll as crit: type what the dice showed")
    return given


def summed(step: Step, dice: Sum, given: Given, *, bare: bool = False) -> Rolled:
    """With `bare`, a typed total is what the dice showed, as it is for a table."""
    bonus = dice.bonus + given.modifier
    if not given.values:
        shown, working = dice.throw(step.roller())
    elif given.kind == "total" and not bare:
        if len(given.values) > 1:
            raise Refused("One total is wanted; die before several numbers adds them up")
        working = f"{figure(given.values[0])} at the table"
        shown, bonus = given.values[0], given.modifier
    else:
        shown = _possible(dice, given.values)
        working = f"{Sum(dice.terms)} [{shown}]"
    return Rolled(shown + bonus, f"{working} {signed(bonus)}" if bonus else working)


def _possible(dice: Sum, values: tuple[int, ...]) -> int:
    least, most = extremes(dice)
    if any(term.explodes for term in dice.terms):
        return sum(values)
    if len(values) > 1:
        sides = sorted(term.sides for term in dice.terms for _ in range(term.count))
        faces = sorted(values)
        if len(faces) != len(sides) or any(
            not 1 <= face <= side for face, side in zip(faces, sides, strict=True)
        ):
            raise Refused(f"{Sum(dice.terms)} cannot show {' '.join(map(str, values))}")
    if not least <= sum(values) <= most:
        raise Refused(f"{Sum(dice.terms)} gives {least} to {most}, not {sum(values)}")
    return sum(values)


class ChooseDice(Command):
    timing = Timing.ASIDE
    mode: DiceMode

    def label(self, state: DiceState) -> str:
        return "change of who rolls"

    def run(self, table: Table[DiceState]) -> None:
        table.state = table.state.but(dice=self.mode)
        table.tell(DICE_MODES[self.mode], kind="setting")


class ThrowDice(Command):
    timing = Timing.APART
    dice: str
    roll: Given = USUAL

    def label(self, state: DiceState) -> str:
        return f"roll of {self.dice}"

    def run(self, table: Table[DiceState]) -> None:
        dice, step = read_sum(self.dice), table.step("dice")
        prompt = Prompt(kind="roll", title=f"Roll {dice}")
        rolled = summed(step, dice, obtain(step, prompt, self.roll, asked=False))
        step.conclude({"total": rolled.total})
        table.tell(
            "Rolled {dice}: {total}",
            rolled.working,
            kind="dice",
            dice=dice,
            total=figure(rolled.total),
        )


def free_dice(words: Words, state: GameState) -> Command | None:
    """A line that is only dice."""
    try:
        read_sum(words.line)
    except Refused:
        return None
    return ThrowDice(dice=words.rest(), roll=AUTO)


VERBS: tuple[Verb[Any], ...] = (
    Verb(
        "roll DICE",
        "Roll any dice, such as 2d6+1",
        lambda words, _: ThrowDice(dice=words.take("the dice to roll"), roll=words.roll()),
    ),
    Verb(
        "set dice mixed|table|app",
        "Who rolls when the rules call for a roll",
        lambda words, _: ChooseDice(mode=words.one_of(DICE_MODES)),
    ),
)
