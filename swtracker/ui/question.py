"""What the prompt panel shows: a question, and the ways to answer it."""

from collections.abc import Callable, Sequence
from functools import partial

from swtracker.core.commands import Command
from swtracker.core.play import Respond, waiting
from swtracker.core.prompts import AUTO, USUAL, Given, Prompt
from swtracker.core.record import Record
from swtracker.core.refusal import Refused
from swtracker.core.wording import quoted
from swtracker.core.words import Words
from swtracker.ui.kit.handlers import Act, Call
from swtracker.ui.kit.keys import ENTER
from swtracker.ui.kit.menus import Entry
from swtracker.ui.kit.pieces import Piece

TOTAL = "or type the roll"


class Option(Record):
    label: str
    act: Act | None = None
    key: str = ""
    menu: Sequence[Entry] | Call = ()
    """One that is costly to make is given as a `Call`."""

    def entries(self) -> Sequence[Entry]:
        return self.menu() if isinstance(self.menu, Call) else self.menu


class Question(Record):
    title: str
    detail: str = ""
    options: Sequence[Option] = ()
    typed: Callable[[str], Command] | None = None
    """Reads what is typed in the panel's field. Without it there is no field."""
    takes_cards: bool = False
    urgent: bool = False
    chips: Sequence[Piece] = ()
    order: str = ""
    """Whom typed totals are for. A phone's answer changes it, and so spoils what is half typed."""

    @property
    def waits(self) -> bool:
        """It asks for something, where another only tells what could be done next."""
        return self.urgent or any(each.key == ENTER for each in self.options)


def typed_roll(text: str) -> Given:
    return _answer_roll(text).roll


def _answer_roll(text: str, *, several: bool = False) -> Respond:
    words = Words(f"total {text}" if text.strip().startswith(("-", "−")) else text)
    answer = Respond(roll=words.roll(), further=words.further_rolls() if several else ())
    if answer.roll.kind == "usual" or not words.done:
        raise Refused(f"{quoted(text)} is not a roll: type the total, or die and what it showed")
    return answer


def answer_to(prompt: Prompt, text: str) -> Command:
    """For a roll that is typed in another panel's box while the prompt is open."""
    read = asking(prompt).typed
    if read is None:
        raise Refused(waiting(prompt))
    return read(text)


def _answer_cards(text: str) -> Command:
    return Respond(words=Words(text).cards())


def asking(prompt: Prompt, chips: Sequence[Piece] = ()) -> Question:
    options = [
        Option(each.label, Respond(choice=each.word, roll=AUTO if each.rolls else USUAL), each.key)
        for each in prompt.choices
    ]
    typed: Callable[[str], Command] | None = None
    if prompt.takes == "cards":
        typed = _answer_cards
    elif prompt.takes == "roll":
        label = f"Roll all {len(prompt.waiting)}" if prompt.waiting else "Roll"
        roll = Option(label, Respond(roll=AUTO, every=bool(prompt.waiting)), ENTER)
        options, typed = [roll, *options], partial(_answer_roll, several=bool(prompt.waiting))
    elif any(each.rolls for each in prompt.choices):
        typed = _answer_roll
    detail = " · ".join(filter(None, (prompt.detail, prompt.odds)))
    if prompt.waiting:
        detail = f"Type the totals in this order: {prompt.order} · {detail}"
    return Question(
        prompt.title, detail, options, typed, prompt.takes == "cards", True, chips, prompt.order
    )
