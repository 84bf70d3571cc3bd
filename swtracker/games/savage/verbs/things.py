"""Lines for counted things and loot."""

from collections.abc import Iterable

from swtracker.core.commands import Command
from swtracker.core.game import Verb
from swtracker.core.names import matching
from swtracker.core.words import Words
from swtracker.games.savage.actions.things import (
    GiveThing,
    SetThing,
    ShareLoot,
    ShowThings,
    TakeLoot,
    UseThing,
)
from swtracker.games.savage.model.night import MOST_THINGS
from swtracker.games.savage.model.world import World
from swtracker.games.savage.stats import things
from swtracker.games.savage.stats.things import Thing
from swtracker.games.savage.verbs import who
from swtracker.games.savage.verbs.parts import large_number, phrase


def _name(words: Words, held: Iterable[Thing], *, until: int = 0, loosely: bool = True) -> str:
    """A part of a name is enough, but only where the thing must be there already."""
    names = {each.name: each.name for each in held}
    words.expect(names)
    name = phrase(words, "the thing's name", lambda: 0 < until <= words.at)
    name = name.replace(" ,", ",").replace(" :", ":")
    if not loosely or any(things.key(each) == things.key(name) for each in names):
        return name
    found = matching(name, names)
    return who.only(name, found, names, "") if found else name


def _amount(words: Words, least: int) -> int:
    return large_number(words, "the amount", least, MOST_THINGS)


def _item(words: Words, world: World) -> Command:
    holder = who.individual(words, world, last=True)
    held = things.all_of(world.cast[holder]).values()
    word = words.among(["give", "use"])
    if word == "use":
        return UseThing(who=holder, name=_name(words, held))
    if word == "give":
        count = _amount(words, 1) if words.at_number() else 1
        joints = [
            at
            for at, each in enumerate(words.tokens)
            if each.text.casefold() == "to" and not each.quoted
        ]
        name = _name(words, held, until=joints[-1] if joints else 0)
        words.one_of(["to"])
        return GiveThing(
            who=holder, name=name, count=count, to=who.individual(words, world, last=True)
        )
    if words.done:
        return ShowThings(who=holder)
    relative = words.at_signed()
    count = _amount(words, -MOST_THINGS if relative else 0)
    return SetThing(
        who=holder, name=_name(words, held, loosely=count < 0), count=count, relative=relative
    )


def _loot(words: Words, world: World) -> Command:
    words.expect(each.name for each in world.heroes)
    if words.done:
        return ShowThings()
    if words.flag("party"):
        return ShareLoot(name=_name(words, things.loot(world)))
    taker = who.individual(words, world)
    if words.flag("all"):
        return TakeLoot(who=taker)
    count = _amount(words, 1) if words.at_number() else 0
    return TakeLoot(who=taker, name=_name(words, things.loot(world)), count=count)


VERBS: tuple[Verb[World], ...] = (
    Verb(
        "item WHO [N|+N|-N NAME], or WHO use NAME, or WHO give [N] NAME to WHO",
        "Count things and money, use one up, or hand some over",
        _item,
    ),
    Verb(
        "loot [WHO [N] NAME], or WHO all, or party NAME",
        "List what the fallen foes left, or hand it out",
        _loot,
    ),
)
