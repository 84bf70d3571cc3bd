"""A game in progress: its state, its dice, its log and the last action."""

from collections.abc import Mapping
from typing import Any, ClassVar

from msgspec import field

from swtracker.core.cards import Card
from swtracker.core.commands import Command, Recorded
from swtracker.core.events import Log
from swtracker.core.frozen import Frozen
from swtracker.core.patch import Patch
from swtracker.core.prompts import USUAL, Answer, Given, Mark, Prompt
from swtracker.core.record import Record
from swtracker.core.refusal import Refused
from swtracker.core.table import Listener, ignore
from swtracker.core.waiting_rolls import shared_out

START, END = "start", "end"


class GameState(Frozen):
    game: str
    prepared: ClassVar[tuple[str, ...]] = ()
    """The fields that hold the GM's prep, which a correction of the past leaves as they are."""


class Line(Frozen):
    """A command that was given."""

    command: Recorded
    position: int
    void: str = ""
    """If it no longer counts, what the log says in its place."""
    struck: bool = False
    """The GM made it void. Otherwise a correction did, and another may bring it back."""


class Aside(Line):
    """A command given in the middle of an action, or after it."""

    prep: bool = False
    """It changed nothing but the GM's prep."""
    at: str = END
    """The step before which it applies."""
    pays_for: str = ""
    """The step whose revision it is the price of. It is dropped along with that step."""


class Action(Line):
    """A command, with all that is needed to run it again."""

    first_event: int
    """Where its events start on the log's last page."""
    answers: Mapping[str, tuple[Answer, ...]] = {}
    asides: tuple[Aside, ...] = ()
    prompt: Prompt | None = None
    marks: tuple[Mark, ...] = ()
    rewind: Patch = ()
    """Takes the state back to where the command found it."""
    cards: Mapping[str, Card] = {}
    """By step, those that it drew."""
    from_format_1: bool = False
    """It must ask for the same rolls as release 0.1 did."""

    def with_answer(self, addition: "Addition") -> "Action":
        step = addition.step
        answers = {**self.answers, step: (*self.answers.get(step, ()), addition.answer)}
        answers |= {later: (answer,) for later, answer in addition.ahead.items()}
        return self.but(answers=answers)


class PastAction(Frozen):
    """An earlier action of this fight. It is unpacked only to be corrected."""

    lines: tuple[int, ...]
    """The positions of its command and its asides, unless they are void."""
    seed: int
    packed: str


class Correction(Frozen):
    """One that is waiting for an answer. Until it has them all, nothing is changed."""

    command: Recorded
    prompt: Prompt


class Play(Frozen):
    state: GameState
    seed: int = 0
    position: int = 0
    """How many commands have run. With the seed, it decides the next one's dice."""
    action: Action | None = None
    log: Log = ()
    past: tuple[PastAction, ...] = ()
    correction: Correction | None = None

    @property
    def listener(self) -> Listener:
        return ignore

    @property
    def prompt(self) -> Prompt | None:
        waits = self.correction or self.action
        return waits.prompt if waits else None

    @property
    def marks(self) -> tuple[Mark, ...]:
        return self.action.marks if self.action and not self.correction else ()


class Addition(Record):
    step: str
    answer: Answer
    price: Command | None = None
    ahead: Mapping[str, Answer] = field(default_factory=dict)
    """For later steps."""


class Reply(Command):
    """A command that adds an answer to the last action, instead of starting another."""

    def addition(self, play: Play) -> Addition:
        raise NotImplementedError


class Revision(Reply):
    """Changes a roll that has been made."""

    which: str = ""
    """A kind of roll or one step's key; empty for the last roll."""


class Respond(Reply):
    """Answer the open prompt."""

    choice: str = ""
    roll: Given = USUAL
    further: tuple[Given, ...] = ()
    """For the waiting rolls that `roll` does not reach."""
    words: tuple[str, ...] = ()
    every: bool = False
    """The tracker rolls all the waiting rolls, and not only the first."""

    def label(self, state: Any) -> str:
        return self.choice or ("typed cards" if self.words else "roll")

    def addition(self, play: Play) -> Addition:
        prompt = play.prompt
        if prompt is None:
            raise Refused("Nothing is waiting for an answer")
        choice = self.choice
        if prompt.takes == "choice":
            choice = choice or next((each.word for each in prompt.choices if each.rolls), "")
        if choice not in ([each.word for each in prompt.choices] or [""]):
            raise Refused(waiting(prompt))
        rolls = shared_out(prompt, [self.roll, *self.further])
        if self.every:
            rolls |= {each.step: self.roll for each in prompt.waiting}
        answer = Answer(choice=choice, roll=rolls.pop(prompt.step), words=self.words)
        ahead = {step: Answer(roll=roll, ahead=True) for step, roll in rolls.items()}
        return Addition(prompt.step, answer, ahead=ahead)


class RespondAhead(Reply):
    """Answer one of the waiting rolls, out of its order."""

    step: str
    roll: Given = USUAL

    def label(self, state: Any) -> str:
        return "roll"

    def addition(self, play: Play) -> Addition:
        if not play.prompt or self.step not in (each.step for each in play.prompt.waiting):
            raise Refused("That roll is not waiting for an answer")
        return Addition(self.step, Answer(roll=self.roll, ahead=True))


class Correct(Command):
    """Change an earlier action or strike it out, and play the later ones again."""

    back: int = 1
    """Which action, where 1 is the last."""
    revision: Recorded | None = None
    """A reply to that action. With none, it is struck out."""
    answers: tuple[Respond, ...] = ()
    """In order, to whatever was not asked the first time."""

    def label(self, state: Any) -> str:
        return "correction of an earlier action"


def waiting(prompt: Prompt) -> str:
    """Names the open prompt and the ways to answer it."""
    ways = {"roll": "type the roll, or auto", "cards": "type the cards"}
    if prompt.waiting:
        ways["roll"] = f"type the totals for {prompt.order}, or auto, or auto all"
    choices = " or ".join(choice.word for choice in prompt.choices)
    return f"The {prompt.kind} prompt is open ({prompt.title}): {ways.get(prompt.takes, choices)}"
