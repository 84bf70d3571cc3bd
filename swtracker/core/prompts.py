"""The questions that rules ask, and their answers. All of it is saved with the campaign."""

from typing import Literal

from swtracker.core.frozen import Frozen


class Given(Frozen):
    """A roll as the table gave it, or how it is to be got. `usual` leaves that to the settings."""

    kind: Literal["total", "die", "crit", "auto", "ask", "usual"] = "usual"
    values: tuple[int, ...] = ()
    modifier: int = 0
    toggles: tuple[str, ...] = ()
    """What the table says is so for this roll, as `town` or `effort:2`."""


USUAL = Given()
AUTO = Given(kind="auto")
ASK = Given(kind="ask")


class Choice(Frozen):
    word: str
    label: str
    key: str = ""
    rolls: bool = False
    """A roll follows, so a typed roll means this choice."""


class PlayerPrompt(Frozen):
    """A prompt as its hero's player reads it: with no foe, modifier or number to beat."""

    title: str
    dice: str = ""
    critical: bool = False
    """It can be a Critical Failure."""


class Waiting(Frozen):
    """One of several rolls of a kind that a line of totals answers in order."""

    step: str
    subject: str
    totals: int = 1
    who: str = ""
    for_player: PlayerPrompt | None = None
    """If its player may answer it ahead of the others."""


class Prompt(Frozen):
    kind: str
    title: str
    detail: str = ""
    who: str = ""
    """The id of whoever it concerns."""
    takes: Literal["roll", "cards", "choice"] = "roll"
    choices: tuple[Choice, ...] = ()
    assumed: tuple[str, ...] = ()
    """The figures behind it that nobody entered."""
    odds: str = ""
    """The chances, in words."""
    dice: str = ""
    """What a damage roll would throw, without its flat bonuses."""
    step: str = ""
    subject: str = ""
    """The name that tells it from other rolls of its kind, if its title is not to."""
    totals: int = 1
    """How many it takes: one for each Trait die."""
    waiting: tuple[Waiting, ...] = ()
    """If more rolls of its kind are sure to follow: this one, and then those."""
    for_player: PlayerPrompt | None = None
    """With none, only the GM can answer it."""

    @property
    def order(self) -> str:
        """Whom the waiting rolls are for, in words."""
        names = (
            each.subject + (f" ({each.totals} dice)" if each.totals > 1 else "")
            for each in self.waiting
        )
        return ", ".join(names)


class Answer(Frozen):
    choice: str = ""
    roll: Given = USUAL
    words: tuple[str, ...] = ()
    revision: Literal["", "reroll", "amend", "correct"] = ""
    """How it changes a roll already made; empty if it answers a prompt."""
    ahead: bool = False
    """It came in a line of totals, and is kept until the run gets to its step."""
    sender: str = ""
    """Who gave it, if not the GM."""


class Mark(Frozen):
    """A step of the last action that can still be revised, or an offer that is still open."""

    step: str
    kind: str
    who: str = ""
    event: int = 0
    """Which of the action's events tells of it."""
    offer: str = ""
    """For an offer, the words of its button."""
    name: str = ""
    """The rule that makes the offer, or that has a free reroll left."""
    forced: str = ""
    """The rule by which its target can have it rolled again."""
    no_reroll: str = ""
    """Why it cannot be rolled again."""
    odds: str = ""
    """What rolling again might gain, in words."""
    toggles: tuple[Choice, ...] = ()
    """What could still be added to it."""
