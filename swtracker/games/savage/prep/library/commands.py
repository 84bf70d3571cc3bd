"""Stat blocks that arrive in the library or the party, and what becomes of a taken name."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from itertools import count, islice
from typing import Literal

from msgspec import Struct, field

from swtracker.core.commands import Command, Timing
from swtracker.core.refusal import Refused
from swtracker.core.wording import counted, folded, quoted
from swtracker.games.savage.combat import arrivals, roster
from swtracker.games.savage.combat.block_changes import with_changes
from swtracker.games.savage.combat.log import log
from swtracker.games.savage.model.statblock import StatBlock
from swtracker.games.savage.model.world import Table, World
from swtracker.games.savage.prep.library import updating, with_entries

Clash = Literal["replace", "both", "skip"]
Place = Literal["library", "party"]
CLASHES: tuple[Clash, ...] = ("replace", "both", "skip")
_MOST_DETAILED = 12
"""Of the blocks that one import updates, how many have their changes listed."""


class Plan(Struct):
    added: list[StatBlock] = field(default_factory=list)
    replaced: dict[str, StatBlock] = field(default_factory=dict)
    skipped: list[StatBlock] = field(default_factory=list)


def held(world: World, place: Place) -> Mapping[str, StatBlock]:
    if place == "library":
        return world.library
    return {who: each.block for who, each in world.cast.items() if each.side == "hero"}


def by_name(blocks: Mapping[str, StatBlock]) -> dict[str, str]:
    """Each key, under its block's folded name."""
    return {folded(block.name): key for key, block in blocks.items()}


def tidy_name(name: str) -> str:
    """An import's name is cut to fit, where a typed one is refused."""
    return " ".join(name.split())[: arrivals.LONGEST_NAME].rstrip() or "Unnamed"


def _stem(name: str) -> str:
    return re.sub(r" \([0-9]+\)$", "", name)[: arrivals.LONGEST_NAME - 8]


class FreeNames:
    """Hands out a name, or else the name with the first number that makes it free."""

    def __init__(self, taken: Iterable[str]) -> None:
        """`taken` are folded names."""
        self._taken = set(taken)
        self._numbers: defaultdict[str, Iterator[int]] = defaultdict(lambda: count(2))

    def is_taken(self, name: str) -> bool:
        return folded(name) in self._taken

    def take(self, name: str) -> str:
        stem = _stem(name)
        while self.is_taken(name):
            name = f"{stem} ({next(self._numbers[folded(stem)])})"
        self._taken.add(folded(name))
        return name


def _content(block: StatBlock) -> tuple[str, str]:
    """The same for a block and for the numbered copy that was kept of it, with any tags since."""
    return folded(_stem(block.name)), block.model_dump_json(exclude={"name", "portrait", "tags"})


def updated(world: World, place: Place, key: str, block: StatBlock) -> StatBlock:
    """What the block that is held under this key would become, if it were replaced."""
    if place == "library":
        return updating.updated_entry(world.library[key], block)
    return updating.updated_hero(world, world.cast[key], block.but(wild_card=True))


def plan(world: World, blocks: Iterable[StatBlock], place: Place, clash: Clash | None) -> Plan:
    """Without a `clash`, a taken name is refused. A block that is there already is skipped."""
    present = held(world, place)
    keys = by_name(present)
    names = FreeNames(keys if place == "library" else arrivals.taken_names(world))
    arriving = [
        each.but(name=tidy_name(each.name), wild_card=each.wild_card or place == "party")
        for each in blocks
    ]
    stems = {folded(_stem(block.name)) for block in arriving}
    copies = {
        _content(each): each for each in present.values() if folded(_stem(each.name)) in stems
    }
    seen: set[str] = set()
    made = Plan()
    for block in arriving:
        key = keys.get(folded(block.name))
        new = updated(world, place, key, block) if key else block
        if key and (clash == "skip" or new == present[key]):
            made.skipped.append(block)
        elif key and clash is None:
            choices = "say replace, both or skip"
            raise Refused(f"The {place} already has {quoted(present[key].name)}; {choices}")
        elif key and clash == "replace" and key not in seen:
            made.replaced[key] = new
        elif names.is_taken(block.name) and _adds_nothing(block, copies.get(_content(block))):
            made.skipped.append(copies[_content(block)])
        else:
            made.added.append(block.but(name=names.take(block.name)))
            copies[_content(block)] = made.added[-1]
        seen.add(key or "")
    return made


def _adds_nothing(block: StatBlock, copy: StatBlock | None) -> bool:
    return copy is not None and updating.updated_entry(copy, block.but(name=copy.name)) == copy


def named(blocks: Iterable[StatBlock]) -> str:
    """One block's name, or how many there are."""
    names = [block.name for block in blocks]
    return names[0] if len(names) == 1 else counted(len(names), "stat block")


class Shelve(Command):
    """Add to the library or the party. A hero who is replaced keeps Wounds and Bennies."""

    timing = Timing.ASIDE
    blocks: tuple[StatBlock, ...]
    place: Place = "library"
    clash: Clash | None = None

    def label(self, state: World) -> str:
        return f"addition of {named(self.blocks)} to the {self.place}"

    def run(self, table: Table) -> None:
        world = table.state
        made = plan(world, self.blocks, self.place, self.clash)
        if self.place == "library":
            table.state = with_entries(
                world.but(library={**world.library, **made.replaced}), made.added
            )
        else:
            for who, block in made.replaced.items():
                roster.replace_block(table, who, block)
            for block in made.added:
                arrivals.arrive(table, block, "hero", 1)
        before = held(world, self.place)
        updates = [
            with_changes(f"Updated {block.name}", before[key], block)
            for key, block in islice(made.replaced.items(), _MOST_DETAILED)
        ]
        if len(made.replaced) > len(updates):
            updates.append(f"Updated {len(made.replaced) - len(updates):,} more")
        log(table, "library", "{outcome}", outcome=self._outcome(made, updates))

    def _outcome(self, made: Plan, updates: list[str]) -> str:
        parts = (
            made.added and f"Added {named(made.added)} to the {self.place}",
            *updates,
            made.skipped and f"The {self.place} already has {named(made.skipped)}",
        )
        return ". ".join(part for part in parts if part) or "There was nothing to add"
