"""Preparing encounters. Nothing here touches the fight, so it all works while a prompt is open."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import Any

from swtracker.core.commands import Command, Timing
from swtracker.core.frozen import without
from swtracker.core.refusal import Refused
from swtracker.core.wording import counted, folded, quoted
from swtracker.games.savage.combat.arrivals import LONGEST_NAME, checked_name, free_numbers
from swtracker.games.savage.combat.log import log
from swtracker.games.savage.model.encounter import Encounter
from swtracker.games.savage.model.fight import Light
from swtracker.games.savage.model.group import LARGEST_GROUP, LAST_ROUND, Group, GroupSide
from swtracker.games.savage.model.statblock import StatBlock
from swtracker.games.savage.model.world import Table, World
from swtracker.games.savage.scenes import registry

UNNAMED = "Encounter"


def next_key(prefix: str, keys: Iterable[str]) -> str:
    """Not from the campaign's serial, which shifts under an aside when its action runs again."""
    numbers = (key.removeprefix(prefix) for key in keys)
    return f"{prefix}{max((int(each) for each in numbers if each.isdecimal()), default=0) + 1}"


def unused_name(name: str, names: Iterable[str]) -> str:
    taken = set(map(folded, names))
    stem = name[: LONGEST_NAME - 5]
    return f"{stem} {next(free_numbers(stem, taken, 2))}" if folded(name) in taken else name


def find(world: World, key: str) -> Encounter:
    if key not in world.encounters:
        raise Refused("That encounter has been deleted")
    return world.encounters[key]


def groups(world: World, encounter: Encounter) -> dict[str, Group]:
    """Each with its stat block as the library now has it."""
    return {
        key: group.but(block=world.library[group.entry]) if group.entry in world.library else group
        for key, group in encounter.groups.items()
    }


def with_own_copies(world: World) -> World:
    """To go before a deletion from the library, so that encounters keep the latest version."""
    library = world.library
    behind = {
        key: each.but(groups=groups(world, each))
        for key, each in world.encounters.items()
        if any(library.get(g.entry, g.block) is not g.block for g in each.groups.values())
    }
    return world.but(encounters={**world.encounters, **behind})


def blocks(world: World, encounter: Encounter) -> list[StatBlock]:
    """One of each, as for printing."""
    every = [group.block for group in groups(world, encounter).values()]
    return [block for at, block in enumerate(every) if block not in every[:at]]


def remarks(group: Group) -> list[str]:
    found = ["allies" if group.count > 1 else "ally"] if group.side == "ally" else []
    found += [f"from round {group.round}"] if group.round > 1 else []
    return found + (["hidden"] if group.hidden else [])


def checked_group(group: Group) -> Group:
    if not 1 <= group.count <= LARGEST_GROUP:
        raise Refused(f"A group has 1 to {LARGEST_GROUP:,} members, not {group.count:,}")
    if not 1 <= group.round <= LAST_ROUND:
        raise Refused(f"A group arrives in round 1 to {LAST_ROUND}, not {group.round}")
    return group


def _free(world: World, name: str, own: str = "") -> str:
    name = checked_name(name)
    if any(folded(each.name) == folded(name) for each in without(world.encounters, own).values()):
        raise Refused(f"There is already an encounter called {quoted(name)}")
    return name


def _keys_in_use(world: World) -> list[str]:
    """A fight remembers its encounter's key, which must not come to mean another."""
    fights = (world.fight, *(each.fight for each in world.parked.values()))
    return [*world.encounters, *(fight.encounter for fight in fights)]


def _add(table: Table, encounter: Encounter, name: str, usual: str) -> None:
    world = table.state
    others = (each.name for each in world.encounters.values())
    name = _free(world, name) if name else unused_name(usual, others)
    key = next_key("e", _keys_in_use(world))
    table.state = world.but(encounters={**world.encounters, key: encounter.but(name=name)})
    log(table, "library", "{name} is prepared", name=name)


def joined(held: Mapping[str, Group], new: Group) -> dict[str, Group]:
    """Several make a group of their own. One more of the same swells the last of its kind."""
    for key, old in reversed(list(held.items())) if new.count == 1 else ():
        same_block = old.entry == new.entry and (new.entry or old.block == new.block)
        if same_block and (old.side, old.hidden, old.round) == (new.side, new.hidden, new.round):
            return {**held, key: checked_group(new.but(count=old.count + new.count))}
    return {**held, next_key("g", held): new}


class NewEncounter(Command):
    timing = Timing.ASIDE
    name: str = ""
    groups: tuple[Group, ...] = ()

    def label(self, state: World) -> str:
        return "new encounter"

    def run(self, table: Table) -> None:
        held: dict[str, Group] = {}
        for group in self.groups:
            held = joined(held, group)
        _add(table, Encounter(name="", groups=held), self.name, UNNAMED)


class KeepFight(Command):
    """The fight's foes as they arrived, as an encounter to run again."""

    timing = Timing.ASIDE
    name: str = ""

    def label(self, state: World) -> str:
        return "keeping of this fight as an encounter"

    def run(self, table: Table) -> None:
        world = table.state
        fight = world.fight
        found = []
        for row in fight.rows.values():
            first = world.cast[row.members[0]]
            if not world.in_party(first):
                side: GroupSide = "ally" if first.side == "ally" else "foe"
                own = [each.block for each in world.members(row)]
                found += [
                    Group(block=block, count=own.count(block), side=side, hidden=row.hidden)
                    for at, block in enumerate(own)
                    if block not in own[:at]
                ]
        found += fight.to_come.values()
        if not found:
            raise Refused("There are no foes in the fight to keep")
        library, named, kept = world.library, defaultdict(list), {}
        for key, block in library.items():
            named[block.name].append(key)
        for number, group in enumerate(found, 1):
            entry = next((k for k in named[group.block.name] if library[k] == group.block), "")
            kept[f"g{number}"] = group.but(entry=entry)
        encounter = Encounter(name="", groups=kept, light=fight.light, notes=fight.notes)
        reminders = {key: each.but(due=False) for key, each in fight.reminders.items()}
        _add(table, encounter.but(reminders=reminders), self.name, fight.name or UNNAMED)


class EncounterCommand(Command):
    timing = Timing.ASIDE
    encounter: str

    def name_in(self, world: World) -> str:
        return find(world, self.encounter).name

    def label(self, state: World) -> str:
        return f"change to {self.name_in(state)}"

    def change(self, table: Table, said: str, **changes: Any) -> None:
        world = table.state
        old = find(world, self.encounter)
        table.state = world.but(encounters={**world.encounters, self.encounter: old.but(**changes)})
        if said:
            log(table, "library", "{encounter}: {change}", encounter=old.name, change=said)


class SetEncounter(EncounterCommand):
    name: str | None = None
    light: Light | None = None
    notes: str | None = None

    def run(self, table: Table) -> None:
        if self.light is not None:
            self.change(table, f"the light is {self.light}", light=self.light)
        if self.notes is not None:
            self.change(table, "", notes=self.notes.strip())
        if self.name is not None:
            name = _free(table.state, self.name, self.encounter)
            self.change(table, f"now called {name}", name=name)


class CopyEncounter(EncounterCommand):
    name: str = ""

    def label(self, state: World) -> str:
        return f"copy of {self.name_in(state)}"

    def run(self, table: Table) -> None:
        _add(table, find(table.state, self.encounter), self.name, self.name_in(table.state))


class DeleteEncounter(EncounterCommand):
    def label(self, state: World) -> str:
        return f"deletion of {self.name_in(state)}"

    def run(self, table: Table) -> None:
        log(table, "library", "{name} is deleted", name=self.name_in(table.state))
        table.state = table.state.but(encounters=without(table.state.encounters, self.encounter))


class ShowEncounters(Command):
    timing = Timing.QUERY
    encounter: str = ""

    def label(self, state: World) -> str:
        return find(state, self.encounter).name if self.encounter else "encounters"

    def run(self, table: Table) -> None:
        world = table.state
        if self.encounter:
            encounter = find(world, self.encounter)
            table.tell(f"{encounter.name}, in {encounter.light} light", encounter.notes)
            for number, group in enumerate(groups(world, encounter).values(), 1):
                table.tell(f"{number}. {group.title}", ", ".join(remarks(group)))
            for reminder in encounter.reminders.values():
                table.tell(f"{reminder.when}: {reminder.text}")
            for scene in encounter.scenes.values():
                table.tell(scene.title, registry.rules_of(scene).outline(scene))
            return
        for each in world.encounters.values():
            table.tell(each.name, counted(len(each.groups), "group"))
        for parked in world.parked.values():
            table.tell(parked.fight.name, f"parked in round {parked.fight.round}")
        if not table.events:
            table.tell("No encounter is prepared", "`encounter new NAME` starts one")
