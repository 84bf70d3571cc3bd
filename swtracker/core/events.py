"""What happened, and the log that keeps it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from swtracker.core.frozen import Frozen
from swtracker.core.wording import signed

PAGE_LENGTH = 100
NEW_NIGHT = "A new game night"
"""How the heading starts that a recap goes back to."""


@dataclass(frozen=True, slots=True)
class Event:
    text: str
    working: str = ""
    """The dice, each modifier with its cause, and the number to beat."""
    heading: bool = False
    secret: bool = False
    """For the GM's eyes only."""


class Page(Frozen):
    """The log is kept in pages, so that adding to it never copies the whole of it."""

    events: tuple[Event, ...] = ()


Log = tuple[Page, ...]


def with_room(log: Log) -> Log:
    """The log, ending in the page that the next action's events go on."""
    return log if log and len(log[-1].events) < PAGE_LENGTH else (*log, Page())


def rewritten(log: Log, start: int, events: Sequence[Event]) -> Log:
    """The log with these events in place of those from `start` on its last page."""
    return (*log[:-1], log[-1].but(events=(*log[-1].events[:start], *events)))


class Modifier(NamedTuple):
    amount: int
    cause: str

    def __str__(self) -> str:
        return f"{signed(self.amount)} {self.cause}".strip()


def net(modifiers: Iterable[Modifier]) -> int:
    return sum(modifier.amount for modifier in modifiers)


def spelled(modifiers: Iterable[Modifier]) -> str:
    """The modifiers that count, each after a space, to follow the dice in a line of working."""
    return "".join(f" {modifier}" for modifier in modifiers if modifier.amount)
