"""What an importer hands back."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace  # noqa: TID251
from enum import StrEnum, auto
from functools import cached_property
from typing import Any, NamedTuple, Self

from swtracker.core.record import Record
from swtracker.games.savage.model.statblock import StatBlock


class Mark(StrEnum):
    READ = auto()
    EXTRA = auto()
    """Kept as one of a setting's own figures."""
    UNREAD = auto()
    """Kept in the notes."""
    MISSED = auto()
    """It looks like part of a stat block, but was not used. A warning quotes it."""


class Span(NamedTuple):
    """`source[start:end]`, counted in code points."""

    start: int
    end: int
    mark: Mark


@dataclass(frozen=True)
class Reading:
    """One stat block, and how well it was understood."""

    block: StatBlock
    warnings: tuple[str, ...] = ()
    """Everything worth telling the GM, the faults included."""
    faults: tuple[str, ...] = ()
    """The warnings about text that could not be understood, and is kept in the notes."""
    source: str = field(default="", repr=False)
    """The whole text that the block was found in. Empty for JSON and spreadsheets."""
    place: str = ""
    """Such as `page 12` or `row 4`."""
    start: int = 0
    """Where in the source the block begins."""
    picture: str = ""
    """The link to a portrait, as the source wrote it."""
    find_spans: Callable[[], tuple[Span, ...]] = field(default=tuple, repr=False, compare=False)

    def but(self, **changes: Any) -> Self:
        return replace(self, **changes)

    @property
    def has_figures(self) -> bool:
        block = self.block
        return any((block.attributes, block.skills, block.vehicle, block.parry, block.toughness))

    @cached_property
    def spans(self) -> tuple[Span, ...]:
        """In order and without overlap. Only a preview needs them, so they are found late."""
        return self.find_spans()


class Batch(Record):
    """Everything found in one file or paste."""

    readings: tuple[Reading, ...] = ()
    problems: tuple[str, ...] = ()
    """Each names a record that was left out, and why."""

    def named(self, filename: str) -> "Batch":
        """As one of several files, so that each block and problem says which it is from."""
        base = filename.rpartition("/")[2]
        return Batch(
            tuple(r.but(place=f"{filename}, {r.place}".rstrip(", ")) for r in self.readings),
            tuple(each if base in each else f"{filename}: {each}" for each in self.problems),
        )


Progress = Callable[[int, int], bool | None]
"""Told how many pages or blocks are done, and how many there are. It returns False to cancel."""


class Cancelled(Exception):
    """The progress callback asked to stop."""


def report(progress: Progress | None, done: int, total: int) -> None:
    if progress and progress(done, total) is False:
        raise Cancelled


def held_at(progress: Progress | None, done: int, total: int) -> Progress | None:
    """For a step that does not move the count, but can be cancelled."""
    return progress and (lambda *_: progress(done, total))
