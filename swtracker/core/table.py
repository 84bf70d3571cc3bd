"""The Table: all that a rule can reach while a command runs.

A rule reads top to bottom. When it needs an answer that has not been given, the run stops; once
the answer is recorded, the command runs again from its starting state. Each step's dice follow
from the seed and the step's name, so they fall the same way every time.
"""

from collections import Counter
from collections.abc import Callable, Collection, Mapping
from typing import Any, Generic, TypeVar

from swtracker.core.cards import Card, Deck
from swtracker.core.dice import DiceRoller
from swtracker.core.events import Audience, Event
from swtracker.core.prompts import Answer, Given, Mark, Prompt

S = TypeVar("S")
Result = dict[str, Any]


Listener = Callable[["Table[Any]", Any], None]
"""Hears what one rule announces to the others."""


FINISHED = "finished"
"""The event that follows each whole action, when nothing more will ask about those in it."""


def ignore(table: "Table[Any]", event: Any) -> None:
    """The listener of a game whose rules announce nothing."""


class Needs(Exception):
    def __init__(self, prompt: Prompt) -> None:
        self.prompt = prompt


class Unforeseeable(Exception):
    """A preview has come to dice or cards, which it must not give away."""


def is_part(step: str) -> bool:
    """Whether a step's key is that of a part of another."""
    return "/" in step


class Table(Generic[S]):
    def __init__(
        self,
        state: S,
        seed: str,
        answers: Mapping[str, tuple[Answer, ...]] | None = None,
        listener: Listener = ignore,
    ) -> None:
        self.state = state
        self.seed = seed
        self.answers = answers or {}
        self.listener = listener
        self.events: list[Event] = []
        self.marks: list[Mark] = []
        self.results: dict[str, Result | None] = {}
        """Every step taken so far, in order, with its outcome if it has one."""
        self.result: Result | None = None
        """The outcome of the whole command, if it is more than that of one step."""
        self.guess: Callable[[Prompt], Answer] | None = None
        """Stands in for missing answers, in a run that only looks ahead."""
        self.cards: dict[str, Card] = {}
        """By step, those drawn so far."""
        self.had: Mapping[str, Card] = {}
        """By step, those drawn when the command last ran."""
        self.spoken_for: Collection[Card] = ()
        """Those that a new draw should leave to the steps that had them."""
        self.from_format_1 = False
        self.blind = False
        self.simulation: Any = None
        """Stands in for rolls, damage and attacks, in a run that only works out odds."""
        self.depth = 0
        """How many listeners are running, one inside another."""
        self.steps_left: int | None = None
        """For rules that are data, from when the first of them runs."""
        self.on_step: Callable[[str], None] = lambda key: None
        self._taken: Counter[str] = Counter()
        self._senders: dict[int, str] = {}

    def tell(
        self,
        message: str,
        working: str = "",
        /,
        *,
        kind: str = "info",
        who: tuple[str, ...] = (),
        heading: bool = False,
        audience: Audience = "gm",
        **fields: object,
    ) -> None:
        """Log a sentence: with no fields, as it stands. The usual kind is a query's answer."""
        text = message.format_map(fields) if fields else message
        self.events.append(Event(text, working, heading, kind, who, audience))

    def note_sender(self, sender: str) -> None:
        """The next event follows from what they sent."""
        if sender:
            self._senders[len(self.events)] = sender

    def name_senders(self) -> None:
        """Add each to the working of its event."""
        for index, sender in self._senders.items():
            for event in self.events[index : index + 1]:
                working = " · ".join(filter(None, (event.working, f"Sent from {sender}")))
                self.events[index] = event.but(working=working)

    def step(self, name: str, who: str = "") -> "Step":
        """Begin a roll, draw or question. Asides may change the state here: read it afterwards."""
        stem = f"{name}:{who}" if who else name
        self._taken[stem] += 1
        key = stem if self._taken[stem] == 1 else f"{stem}#{self._taken[stem]}"
        self.on_step(key)
        self.results[key] = None
        return Step(self, key, who)


class Step:
    def __init__(self, table: Table[Any], key: str, who: str) -> None:
        self._table = table
        self.key = key
        self.who = who
        self.simulation = table.simulation
        answers = table.answers.get(key, ())
        self.reply = next((answer for answer in answers if not answer.revision), None)
        self.revisions = [answer for answer in answers if answer.revision]
        for revision in self.revisions:
            table.note_sender(revision.sender)

    def part(self, name: str) -> "Step":
        """A step within this one, such as a reroll, whose outcome is this one's."""
        part = self._table.step(f"{self.key}/{name}")
        part.who = self.who
        return part

    def ask(self, prompt: Prompt) -> Answer:
        if self.reply:
            self._table.note_sender(self.reply.sender)
            return self.reply
        prompt = prompt.but(step=self.key, who=prompt.who or self.who)
        if self._table.guess:
            return self._table.guess(prompt)
        raise Needs(prompt)

    def obtain(self, prompt: Prompt, given: Given, asked: bool) -> Given:
        """The roll as it was given or, if it is one that is `asked` for, the prompt's answer."""
        if self.reply or given.kind == "ask" or (given.kind == "usual" and asked):
            reply = self.ask(prompt).roll
            toggles = (*given.toggles, *reply.toggles)
            return reply.but(modifier=reply.modifier + given.modifier, toggles=toggles)
        return given

    def offer(self, kind: str, label: str, name: str = "") -> Answer | None:
        """A question that play does not wait for. It can be answered until the next action."""
        if self.reply is None:
            self._mark(Mark(step=self.key, kind=kind, who=self.who, offer=label, name=name))
        return self.reply

    def roller(self) -> DiceRoller:
        if self._table.blind:
            raise Unforeseeable
        return DiceRoller(f"{self._table.seed}/{self.key}")

    def draw(self, deck: Deck) -> Card:
        """The card that this step had before, if it is to be had. The deck must not be empty."""
        table = self._table
        card = table.had.get(self.key)
        if card is None or not (card in deck.undrawn or card in deck.discards):
            card = deck.sparing(table.spoken_for).next_card(lambda count: self.roller().pick(count))
        table.cards[self.key] = card
        return card

    def conclude(self, result: Result, kind: str = "", **revising: Any) -> None:
        """Give the step's outcome. With a `kind`, the next event told can be revised.

        `revising` has more fields of its Mark.
        """
        self._table.results[self.key] = result
        if kind:
            given = {name: value for name, value in revising.items() if value}
            self._mark(Mark(step=self.key, kind=kind, who=self.who, **given))

    def _mark(self, mark: Mark) -> None:
        self._table.marks.append(mark.but(event=len(self._table.events)))
