"""The party: heroes, the followers who belong to them, and allies who travel along."""

from typing import Annotated

from pydantic import Field

from swtracker.core.commands import Command, Timing
from swtracker.core.refusal import Refused
from swtracker.games.savage.combat import arrivals, roster
from swtracker.games.savage.combat.log import Name, log
from swtracker.games.savage.combat.squads import Share
from swtracker.games.savage.model.combatant import Combatant
from swtracker.games.savage.model.statblock import StatBlock
from swtracker.games.savage.model.world import Table, World, change, change_row

Unit = tuple[Combatant, ...]
"""One member of the party, or a squad of them."""


def member(world: World, who: str) -> Combatant:
    if who not in world.cast:
        raise Refused("They are no longer in the campaign")
    return world.cast[who]


def heroes(world: World) -> list[Combatant]:
    """Absent ones too."""
    return [each for each in world.cast.values() if each.side == "hero"]


def followed_hero(world: World, each: Combatant) -> Combatant | None:
    hero = world.cast.get(each.follows)
    return hero if hero and hero.side == "hero" and each.side == "ally" else None


def unit_name(world: World, unit: Unit) -> str:
    if row := world.fight.row_of.get(unit[0].id):
        return world.row_name(row)
    return unit[0].block.name if len(unit) > 1 else unit[0].name


def units(world: World) -> list[Unit]:
    """Each hero with their followers after them, and then the other allies."""
    led = [each for hero in heroes(world) for each in (hero, *world.followers_of(hero.id))]
    others = filter(world.in_party, world.cast.values())
    seen: set[str] = set()
    found = []
    for each in (*led, *others):
        if each.id not in seen:
            found.append(tuple(arrivals.squadmates(world, each.id)))
            seen.update(mate.id for mate in found[-1])
    return found


def _hero(world: World, who: str) -> Combatant:
    hero = member(world, who)
    if hero.side != "hero":
        raise Refused(f"Only a hero has followers, and {hero.name} is not one")
    return hero


class Recruit(Command):
    """A new hero. Unlike `Join`, it does not wait for an open prompt."""

    timing = Timing.APART
    block: StatBlock

    def label(self, state: World) -> str:
        return f"arrival of {self.block.name}"

    def run(self, table: Table) -> None:
        arrivals.arrive(table, self.block, "hero", 1)


class Hire(Command):
    """New followers for a hero."""

    timing = Timing.APART
    hero: str
    block: StatBlock
    count: Annotated[int, Field(ge=1)] = 1

    def label(self, state: World) -> str:
        return f"arrival of {self.block.name}"

    def run(self, table: Table) -> None:
        hero = _hero(table.state, self.hero)
        told = len(table.events)
        row = arrivals.arrive(table, self.block, "ally", self.count)
        fight = table.state.fight
        members, name = fight.rows[row].members, table.state.row_name(fight.rows[row])
        for who in members:
            change(table, who, follows=hero.id)
        if lead := fight.lead_of(hero.id):
            change_row(table, row, leader=lead.id)
        else:
            roster.unseat(table, *members)
            del table.events[told:]
        log(table, "prep", "{who} follows {target}", who=Name(members, name, ""), target=hero.id)


class Follow(Command):
    """Someone, with their squad, becomes a hero's follower; or with no `hero`, stops being one."""

    who: str
    hero: str = ""

    def label(self, state: World) -> str:
        return f"change of whom {member(state, self.who).name} follows"

    def run(self, table: Table) -> None:
        world = table.state
        one = member(world, self.who)
        unit = tuple(arrivals.squadmates(world, self.who))
        name = unit_name(world, unit)
        if one.side == "hero":
            raise Refused(f"{name} is a hero; make them an ally first")
        if not (self.hero or one.follows):
            raise Refused(f"{name} follows nobody")
        hero = _hero(world, self.hero) if self.hero else None
        for each in unit:
            change(table, each.id, follows=self.hero, side="ally" if hero else each.side)
        message = "{who} follows {target}" if hero else "{who} follows nobody"
        whom = Name(tuple(each.id for each in unit), name, "")
        log(table, "prep", message, who=whom, target=self.hero)
        row, lead = world.fight.row_of.get(self.who), world.fight.lead_of(self.hero)
        if row is None:
            return
        if hero and not lead:
            roster.Remove(whom=row.members).run(table)
        elif lead and lead.id not in (row.id, row.leader):
            Share(row=row.id, leader=lead.id).run(table)
        elif not hero and row.leader:
            Share(row=row.id).run(table)
