"""What a player may see and do of their own hero. Like a `Board`, it is ready to show."""

from collections.abc import Callable

from swtracker.core.board import Seat
from swtracker.core.commands import Command
from swtracker.core.record import Record


class Figure(Record):
    name: str
    value: str


class Button(Record):
    """Something that a phone can send."""

    label: str
    dice: str = ""
    numbers: int = 0
    """How many numbers its roll takes; 0 if it takes no roll."""
    critical: bool = False
    """Its roll can be a Critical Failure."""
    ticket: str = ""
    """What the phone sends. It stands for one command, and only while that is on offer."""


class Request(Record):
    """What play is waiting for from this player."""

    title: str
    roll: Button | None = None
    choices: tuple[Button, ...] = ()


class Hero(Record):
    seat: Seat
    figures: tuple[Figure, ...]
    hand: tuple[str, ...]
    attributes: tuple[Button, ...]
    skills: tuple[Button, ...]
    unskilled: tuple[Button, ...]
    lines: tuple[Figure, ...]
    """The rest of the stat block."""
    request: Request | None
    bennies: tuple[Button, ...]
    """The ways to spend one, and free rerolls."""
    hold: Button | None


Offer = Callable[[Button, Command, object], Button]
"""Gives the button its ticket. The last argument tells this occasion from any later one."""
