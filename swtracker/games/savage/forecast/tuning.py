"""Ways to change one group of an encounter, so that the heroes have a chosen chance to win."""

from bisect import bisect_left
from collections.abc import Callable, Iterator
from functools import reduce
from typing import NamedTuple

from swtracker.core.wording import counted
from swtracker.games.savage.model.group import Group
from swtracker.games.savage.model.statblock import StatBlock
from swtracker.games.savage.model.world import World
from swtracker.games.savage.prep import encounter_edits, running
from swtracker.games.savage.prep.encounters import find, joined
from swtracker.games.savage.stats import derived

LARGEST = 60
FIGHTS = 2000
"""For each version that is tried."""
MOST_STEPS = 4
MOST_LEADERS = 3
Version = tuple[str, tuple[Group, ...]]
"""What is changed, in words, and the groups that take the old one's place."""


class Tuned(NamedTuple):
    way: str
    change: str
    """Empty if the group is best as it is."""
    groups: tuple[Group, ...]
    win: float


def _sizes(group: Group, world: World) -> list[Version]:
    resized = (group.but(count=count) for count in range(1, max(LARGEST, group.count) + 1))
    return [(f"{each.block.name} ×{each.count}", (each,)) for each in resized]


def _leaders(group: Group, world: World) -> list[Version]:
    if group.block.wild_card:
        return []
    block = group.block.but(name=f"{group.block.name} leader", wild_card=True)
    leaders = (group.but(block=block, entry="", count=n) for n in range(1, MOST_LEADERS + 1))
    more = [(f"Add {counted(each.count, 'Wild Card')}", (group, each)) for each in leaders]
    return [("", (group,)), *more]


def _fighting(group: Group, world: World) -> list[Version]:
    """A printed Parry goes up and down with it."""
    block = group.block
    found: list[Version] = []
    if not (usual := derived.skill(block, "Fighting")):
        return []
    for die in dict.fromkeys(usual.stepped(n) for n in range(-MOST_STEPS, MOST_STEPS + 1)):
        skills = {
            name: die if name.casefold() == "fighting" else e for name, e in block.skills.items()
        }
        parry = block.parry and max(block.parry + die.half - usual.half, 0)
        changed = block.but(skills=skills, parry=parry)
        found.append((f"Fighting {die}", (group if die == usual else _own(group, changed),)))
    return found


def _toughness(group: Group, world: World) -> list[Version]:
    usual = derived.toughness(group.block, world)
    steps = range(max(usual - MOST_STEPS, group.block.armor + 1), usual + 2 * MOST_STEPS + 1)
    changed = (group if n == usual else _own(group, group.block.but(toughness=n)) for n in steps)
    return [(f"Toughness {n}", (each,)) for n, each in zip(steps, changed, strict=True)]


def _own(group: Group, block: StatBlock) -> Group:
    """The library's stat block stays as it is."""
    return group.but(block=block, entry="")


WAYS = {"count": _sizes, "wild_card": _leaders, "fighting": _fighting, "toughness": _toughness}
"""Each gives versions of a group, from the weakest to the strongest."""


def tune(
    world: World, encounter: str, group: str, wanted: float, win_of: Callable[[World], float]
) -> Iterator[Tuned]:
    """The nearest size, and then each other way that gets half as far. `win_of` forecasts one."""
    prepared = find(world, encounter)
    usual = encounter_edits.GroupCommand(encounter=encounter, group=group).found(world)
    known: list[tuple[tuple[Group, ...], float]] = []

    def win(groups: tuple[Group, ...]) -> float:
        if not any(each == groups for each, _ in known):
            held = reduce(joined, groups[1:], {**prepared.groups, group: groups[0]})
            known.append((groups, win_of(running.ready(world, prepared.but(groups=held)))))
        return next(chance for each, chance in known if each == groups)

    def strong_enough(version: Version) -> bool:
        return win(version[1]) <= wanted if usual.side == "foe" else win(version[1]) >= wanted

    for way, make in WAYS.items():
        versions = make(usual, world)
        now = next((place for place, each in enumerate(versions) if each[1] == (usual,)), None)
        if now is None:
            continue
        first = _first(versions, now, strong_enough)
        near = versions[max(first - 1, 0) : first + 1]
        change, groups = min(near, key=lambda each: abs(win(each[1]) - wanted))
        halfway = abs(win(groups) - wanted) <= abs(win((usual,)) - wanted) / 2
        if halfway or way == "count":
            yield Tuned(way, "" if groups == (usual,) else change, groups, win(groups))


def _first(versions: list[Version], start: int, enough: Callable[[Version], bool]) -> int:
    """It searches outward from `start`, since the largest versions are the slowest to try."""
    low, high = 0, start
    while high < len(versions) - 1 and not enough(versions[high]):
        low, high = high + 1, min(2 * high + 1, len(versions) - 1)
    return bisect_left(versions, True, low, high, key=enough)
