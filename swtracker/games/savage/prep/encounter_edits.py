"""The groups and scenes of a prepared encounter: adding, changing and removing them."""

from functools import reduce

from swtracker.core.frozen import without
from swtracker.core.refusal import Refused
from swtracker.core.wording import listed
from swtracker.games.savage.model.group import Group, GroupSide
from swtracker.games.savage.model.scenes import AnyScene
from swtracker.games.savage.model.world import Table, World, new_id
from swtracker.games.savage.prep import encounters
from swtracker.games.savage.prep.encounters import (
    EncounterCommand,
    checked_group,
    find,
    groups,
    joined,
    remarks,
    unused_name,
)
from swtracker.games.savage.scenes import hooks


class Enlist(EncounterCommand):
    groups: tuple[Group, ...]

    def run(self, table: Table) -> None:
        for group in self.groups:
            held = joined(find(table.state, self.encounter).groups, group)
            self.change(table, ", ".join([f"adds {group.title}", *remarks(group)]), groups=held)


class GroupCommand(EncounterCommand):
    group: str

    def found(self, world: World) -> Group:
        held = groups(world, find(world, self.encounter))
        if self.group not in held:
            raise Refused(f"That group is no longer in {self.name_in(world)}")
        return held[self.group]

    def put(self, table: Table, group: Group, said: str) -> None:
        held = find(table.state, self.encounter).groups
        self.change(table, said, groups={**held, self.group: group})


class SetGroup(GroupCommand):
    count: int | None = None
    side: GroupSide | None = None
    hidden: bool | None = None
    round: int | None = None

    def run(self, table: Table) -> None:
        changes = self.given_fields("encounter", "group")
        group = checked_group(self.found(table.state).but(**changes))
        self.put(table, group, ", ".join([f"now has {group.title}", *remarks(group)]))


class DropGroup(GroupCommand):
    def run(self, table: Table) -> None:
        title, held = self.found(table.state).title, find(table.state, self.encounter).groups
        self.change(table, f"drops {title}", groups=without(held, self.group))


class ShelveGroup(GroupCommand):
    """Put a group's own stat block in the library, where it can be edited."""

    def run(self, table: Table) -> None:
        group, library = self.found(table.state), table.state.library
        if group.entry in library:
            raise Refused(f"{group.block.name} is already in the library")
        name = unused_name(group.block.name, (block.name for block in library.values()))
        group = group.but(entry=new_id(table, "s"), block=group.block.but(name=name))
        table.state = table.state.but(library={**library, group.entry: group.block})
        self.put(table, group, f"{name} is now in the library")


class ReplaceGroup(GroupCommand):
    """The first of the new groups takes its place."""

    groups: tuple[Group, ...]

    def run(self, table: Table) -> None:
        self.found(table.state)
        first, *others = map(checked_group, self.groups)
        held = {**find(table.state, self.encounter).groups, self.group: first}
        titles = listed(each.title for each in self.groups)
        self.change(table, f"now has {titles}", groups=reduce(joined, others, held))


class PrepareScene(encounters.EncounterCommand):
    scene: AnyScene
    instead_of: str = ""

    def run(self, table: Table) -> None:
        held = encounters.find(table.state, self.encounter).scenes
        rivals = (key for key, old in held.items() if old.kind == self.scene.kind and old.single)
        key = self.instead_of or next(rivals, "") or encounters.next_key("n", held)
        if key not in held and len(held) >= hooks.MOST_SCENES:
            raise Refused(f"An encounter holds at most {hooks.MOST_SCENES} scenes")
        self.change(table, f"{self.scene.title} is prepared", scenes={**held, key: self.scene})


class UnprepareScene(encounters.EncounterCommand):
    scene: str

    def run(self, table: Table) -> None:
        held = encounters.find(table.state, self.encounter).scenes
        if self.scene not in held:
            raise Refused(f"That scene is no longer in {self.name_in(table.state)}")
        self.change(table, f"drops {held[self.scene].title}", scenes=without(held, self.scene))
