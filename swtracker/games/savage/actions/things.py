"""Gaining, using up and handing over counted things, and the loot of a fight."""

from typing import Annotated

from pydantic import Field

from swtracker.core.commands import Command, Timing
from swtracker.core.refusal import Refused
from swtracker.core.wording import listed, quoted
from swtracker.games.savage.combat import night_tally
from swtracker.games.savage.combat.arrivals import checked_name
from swtracker.games.savage.combat.events import RuleEvent, emit
from swtracker.games.savage.combat.log import log
from swtracker.games.savage.model.combatant import Combatant
from swtracker.games.savage.model.night import MOST_THINGS
from swtracker.games.savage.model.statblock import Weapon
from swtracker.games.savage.model.world import Recap, Table, World, change
from swtracker.games.savage.rules.index import Source, entries_of, indexed
from swtracker.games.savage.stats import things
from swtracker.games.savage.stats.facts import Facts
from swtracker.games.savage.stats.things import Thing, worded

MOST_KINDS = 500


def _with_number(holder: Combatant, name: str, number: int) -> Combatant:
    if number > MOST_THINGS:
        raise Refused(f"Nobody can have more than {MOST_THINGS:,} of one thing")
    others = {e: n for e, n in holder.items.items() if things.key(e) != things.key(name)}
    if len(others) >= MOST_KINDS:
        raise Refused(f"Nobody can have more than {MOST_KINDS} kinds of thing")
    return holder.but(
        items={**holder.items, name: number} if name in holder.items else {**others, name: number}
    )


def _held(holder: Combatant, name: str, number: int) -> Thing:
    thing = things.find(holder, name)
    if thing is None or not thing.number:
        raise Refused(f"{holder.name} has no {quoted(name)}")
    if thing.number < number:
        raise Refused(f"{holder.name} has only {worded(thing.name, thing.number)}")
    return thing


def _less(holder: Combatant, thing: Thing, number: int) -> Combatant:
    """The last one takes its line off the stat block, so that a shield no longer counts."""
    if thing.number > number:
        return _with_number(holder, thing.name, thing.number - number)
    block, key = holder.block, things.key(thing.name)
    gear = tuple(e for e in block.gear if things.key(things.name_and_count(e)[0]) != key)
    weapons = tuple(each for each in block.weapons if each != thing.weapon)
    if thing.gear or thing.weapon:
        holder = holder.but(block=block.but(gear=gear, weapons=weapons))
    return _with_number(holder, thing.name, 0) if thing.counted else holder


def _receive(table: Table, who: str, thing: Thing, number: int) -> None:
    """A weapon brings its figures, and gear its notes."""
    taker = table.state.cast[who]
    had, block = things.find(taker, thing.name), taker.block
    if thing.weapon and not (had and had.weapon):
        block = block.but(weapons=(*block.weapons, thing.weapon.but(name=thing.name)))
    elif not had and "(" in thing.gear and things.name_and_count(thing.gear)[1] is None:
        block = block.but(gear=(*block.gear, thing.gear))
    taker, total = taker.but(block=block), number + (had.number if had else 0)
    if thing.counted or total > 1 or had:
        taker = _with_number(taker, had.name if had else thing.name, total)
    change(table, who, block=block, items=taker.items)
    night_tally.gain(table, who, thing.name, number)


def _set(table: Table, who: str, name: str, before: int, number: int) -> None:
    change(table, who, items=_with_number(table.state.cast[who], name, number).items)
    night_tally.gain(table, who, name, number - before)


def throw(table: Table, who: str, weapon: Weapon) -> None:
    """The GM may know better than the count, so an attack with none left goes ahead."""
    thing = things.of_weapon(table.state.cast[who], weapon)
    if thing is None:
        return
    if not thing.number:
        log(table, "reminder", "{who} had no {name} left to throw", who=who, name=thing.name)
        return
    _set(table, who, thing.name, thing.number, thing.number - 1)
    log(table, "gear", "{who} has {left} left", who=who, left=_left(thing.name, thing.number - 1))


def _left(name: str, number: int) -> str:
    return worded(name, number) if number else f"no {name}"


class ThingCommand(Command):
    timing = Timing.ASIDE

    who: str
    name: str

    def label(self, state: World) -> str:
        return f"change to {state.cast[self.who].name}'s {self.name}"


class SetThing(ThingCommand):
    count: int
    relative: bool = False

    def run(self, table: Table) -> None:
        holder, name = table.state.cast[self.who], checked_name(self.name)
        thing = things.find(holder, name)
        if self.relative and self.count < 0:
            thing = _held(holder, name, -self.count)
        before = thing.number if thing and (thing.counted or self.count < 0) else 0
        name, number = thing.name if thing else name, self.count + (before if self.relative else 0)
        _set(table, self.who, name, before, number)
        log(table, "gear", "{who} now has {left}", who=self.who, left=_left(name, number))


class UseThing(ThingCommand):
    """One is used up, and the rules of any gear row with its name hear of it."""

    timing = Timing.APART

    def label(self, state: World) -> str:
        return f"{state.cast[self.who].name}'s use of {self.name}"

    def run(self, table: Table) -> None:
        thing = _held(table.state.cast[self.who], self.name, 1)
        _set(table, self.who, thing.name, thing.number, thing.number - 1)
        left = f"{thing.number - 1:,} left"
        log(table, "gear", "{who} uses {name}", left, who=self.who, name=thing.name)
        world, user = table.state, table.state.cast[self.who]
        rows = world.rulebook.gear
        named = [rows[e] for e in rows.own if things.key(rows[e].name) == things.key(thing.name)]
        sources = (
            Source(row, row.name, thing.gear)
            for row in named or rows.mentioned_in(thing.name)
            if not row.worn
        )
        facts = Facts(world, user, lent=(indexed(entries_of(sources)),))
        emit(table, RuleEvent("used", self.who, self.who, attack=facts))


class GiveThing(ThingCommand):
    count: Annotated[int, Field(ge=1)] = 1
    to: str

    def run(self, table: Table) -> None:
        giver = table.state.cast[self.who]
        if self.to == self.who:
            raise Refused(f"{giver.name} has it already")
        thing = _held(giver, self.name, self.count)
        giver = _less(giver, thing, self.count)
        change(table, self.who, block=giver.block, items=giver.items)
        night_tally.gain(table, self.who, thing.name, -self.count)
        _receive(table, self.to, thing, self.count)
        what = worded(thing.name, self.count)
        log(
            table, "gear", "{who} gives {what} to {target}", who=self.who, target=self.to, what=what
        )


def _loot(world: World) -> list[Thing]:
    if not (found := things.loot(world)):
        raise Refused("The fallen foes have nothing left" if world.recap else "End the fight first")
    return found


class TakeLoot(Command):
    timing = Timing.ASIDE

    who: str
    name: str = ""
    """With none, they take everything."""
    count: Annotated[int, Field(ge=0)] = 0
    """With 0, they take all that there is of it."""

    def label(self, state: World) -> str:
        return f"{state.cast[self.who].name}'s loot"

    def run(self, table: Table) -> None:
        wanted = [
            e for e in _loot(table.state) if things.key(self.name) in ("", things.key(e.name))
        ]
        if not wanted:
            raise Refused(f"There is no {quoted(self.name)} among the loot")
        if self.count > wanted[0].number:
            raise Refused(f"There is only {worded(wanted[0].name, wanted[0].number)}")
        for thing in wanted:
            _take_from_the_fallen(table, thing.name, self.count or thing.number)
            _receive(table, self.who, thing, self.count or thing.number)
        what = listed(worded(each.name, self.count or each.number) for each in wanted)
        log(table, "gear", "{who} takes {what}", who=self.who, what=what)


class ShareLoot(Command):
    """Evenly among the heroes. What does not divide stays among the loot."""

    timing = Timing.ASIDE

    name: str

    def label(self, state: World) -> str:
        return f"sharing of {self.name}"

    def run(self, table: Table) -> None:
        heroes, key = table.state.heroes, things.key(self.name)
        number = sum(each.number for each in _loot(table.state) if things.key(each.name) == key)
        if not heroes or number < len(heroes):
            raise Refused(f"There is not enough {quoted(self.name)} to go round the heroes")
        for hero in heroes:
            TakeLoot(who=hero.id, name=self.name, count=number // len(heroes)).run(table)


def _take_from_the_fallen(table: Table, name: str, number: int) -> None:
    recap, foes = table.state.recap or Recap(), []
    for foe in recap.foes:
        thing = things.find(foe, name) if foe.out and number else None
        taken = min(thing.number, number) if thing else 0
        # Their stat blocks are left whole, so that a squad still shares one in the file.
        foes.append(_with_number(foe, thing.name, thing.number - taken) if thing else foe)
        number -= taken
    table.state = table.state.but(recap=recap.but(foes=tuple(foes)))


class ShowThings(Command):
    timing = Timing.QUERY

    who: str = ""
    """With nobody, it is the loot."""

    def label(self, state: World) -> str:
        return f"{state.cast[self.who].name}'s things" if self.who else "loot"

    def run(self, table: Table) -> None:
        world = table.state
        found = things.all_of(world.cast[self.who]).values() if self.who else _loot(world)
        held = {each.name: each.number for each in found if each.number}
        table.result = {"items": held}
        for line in [worded(*each) for each in held.items()] or ["Nothing"]:
            table.tell(line)
