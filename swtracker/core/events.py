"""What happened, and the log that keeps it."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace  # noqa: TID251
from typing import Any, Literal, NamedTuple, Self

from swtracker.core.board import FoeWounds
from swtracker.core.frozen import Frozen
from swtracker.core.wording import signed

PAGE_LENGTH = 100
Audience = Literal["gm", "players"]


class ByWounds(NamedTuple):
    """A wording for each way of showing foes' Wounds. An empty one leaves the event out."""

    none: str
    words: str
    exact: str


@dataclass(frozen=True, slots=True)
class Event:
    """A dataclass, since pydantic reads and writes it as part of the log."""

    text: str
    working: str = ""
    """The dice, each modifier with its cause, and the number to beat."""
    heading: bool = False
    kind: str = ""
    """What happened, for code to go by. Every game has `round`, and may have `night`."""
    who: tuple[str, ...] = ()
    """The ids of those whom it concerns, its subject first."""
    audience: Audience = "gm"
    public_text: str = ""
    """The players' wording, if it is not the GM's."""
    by_wounds: ByWounds | None = None
    """The players' wordings, if they depend on how foes' Wounds are shown."""
    public_working: bool = False
    line: int = 0
    """Which command told of it: one more than that command's position, or 0 if it is not known."""

    def but(self, **changes: Any) -> Self:
        return replace(self, **changes)

    def for_players(self, wordings: Sequence[str], working: bool = False) -> "Event":
        """With one wording, or the three of `ByWounds`. With none left, it stays the GM's."""
        if not any(wordings):
            return self
        shared = self.but(audience="players", public_working=working and bool(self.working))
        if len(set(wordings)) > 1:
            return shared.but(by_wounds=ByWounds(*wordings))
        return shared if wordings[0] == self.text else shared.but(public_text=wordings[0])


def public(events: Iterable[Event], wounds: FoeWounds) -> Iterator[Event]:
    """The events that the players may have, with nothing in them but what they may read."""
    for event in events:
        if event.audience != "players":
            continue
        text = event.public_text or event.text
        if event.by_wounds:
            text = getattr(event.by_wounds, wounds)
        if text:
            working = event.working if event.public_working else ""
            yield Event(text, working, event.heading, event.kind, audience="players")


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
    key: str = ""
    """The name by which a rule can cancel it."""

    def __str__(self) -> str:
        return f"{signed(self.amount)} {self.cause}".strip()


def net(modifiers: Iterable[Modifier]) -> int:
    return sum(modifier.amount for modifier in modifiers)


def spelled(modifiers: Iterable[Modifier]) -> str:
    """The modifiers that count, each after a space, to follow the dice in a line of working."""
    return "".join(f" {modifier}" for modifier in modifiers if modifier.amount)


def told_by(position: int, events: Iterable[Event]) -> list[Event]:
    """With those that have no command yet put down to the one at this position."""
    return [event if event.line else event.but(line=position + 1) for event in events]
