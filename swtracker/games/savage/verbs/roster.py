"""Lines for who is in the fight."""

from functools import partial

from swtracker.core.commands import Command
from swtracker.core.game import Verb
from swtracker.core.refusal import Refused
from swtracker.core.wording import quoted
from swtracker.core.words import Words
from swtracker.games.savage.combat import roster, squads
from swtracker.games.savage.model.combatant import SIDES, Side
from swtracker.games.savage.model.statblock import StatBlock
from swtracker.games.savage.model.world import World
from swtracker.games.savage.verbs import who
from swtracker.games.savage.verbs.blocks import (
    from_library,
    library_names,
    merged,
    name_and_count,
    read_arrival,
    read_part,
    single_name,
)
from swtracker.games.savage.views.report import Show

_KINDS: dict[str, Side] = {"hero": "hero", "wildcard": "foe", "extra": "foe", "ally": "ally"}


def _new(words: Words, world: World) -> Command:
    kind = words.one_of(_KINDS)
    side = _KINDS[kind]
    if side == "ally":
        kind = words.among(["wildcard", "extra"]) or kind
    name, count = name_and_count(words)
    block = read_part(words, name) if words.flag(":") else StatBlock(name=name)
    wild_card = block.wild_card if kind == "ally" else kind != "extra"
    if "wild_card" in block.model_fields_set and block.wild_card != wild_card:
        stated = "a Wild Card" if block.wild_card else "an Extra"
        raise Refused(f"The line says {kind}, but its text makes {name} {stated}")
    return roster.Join(block=block.but(wild_card=wild_card), side=side, count=count)


def _add(words: Words, world: World) -> Command:
    names = library_names(world)
    if all(token.text.isdigit() or token.text in ("ally", "hidden") for token in words.ahead()):
        words.expected.extend(names.values())
    name, count, side, hidden = read_arrival(words)
    missing = f"The library has no {quoted(name)}; `new` makes one up"
    key = who.only(name, from_library(world, name), names, missing)
    if key in world.cast:
        if count > 1 or hidden:
            raise Refused(f"{names[key]} comes back as they were, with no count and not hidden")
        return roster.Return(who=key)
    return roster.Join(block=world.library[key], side=side, count=count, hidden=hidden)


def _whom(words: Words, world: World) -> tuple[str, ...]:
    found = who.anyone(words, world, last=True)
    return world.fight.rows[found].members if found in world.fight.rows else (found,)


def _alone(world: World, whom: tuple[str, ...]) -> bool:
    """A squad that is sitting out has no name of its own, so any member stands for it."""
    return len(whom) == 1 and whom[0] in world.fight.row_of


def _edit(words: Words, world: World) -> Command:
    whom = _whom(words, world)
    edited, *others = (world.cast[each] for each in whom)
    words.one_of([":"])
    part = read_part(words, edited.block.name)
    variants = {
        each.id: merged(each.block, part.but(name=each.block.name))
        for each in others
        if each.block != edited.block
    }
    block = merged(edited.block, part)
    return roster.Edit(who=edited.id, block=block, alone=_alone(world, whom), variants=variants)


def _rename(words: Words, world: World) -> Command:
    whom = _whom(words, world)
    block = world.cast[whom[0]].block.but(name=single_name(words))
    return roster.Edit(who=whom[0], block=block, alone=_alone(world, whom))


def _row_or_member(words: Words, world: World) -> tuple[str, str]:
    """The row, and whichever one of a squad was named. They split off, to go their own way."""
    found = who.anyone(words, world, last=True)
    row = who.row_of(world, found)
    return row, found if found != row and len(world.fight.rows[row].members) > 1 else ""


def _share(words: Words, world: World) -> Command:
    row, member = _row_or_member(words, world)
    leader = None if words.flag("off") else who.row(words, world)
    return (
        squads.Split(who=member, leader=leader) if member else squads.Share(row=row, leader=leader)
    )


def _side(words: Words, world: World) -> Command:
    row, member = _row_or_member(words, world)
    side = words.one_of(SIDES)
    return squads.Split(who=member, side=side) if member else squads.SetSide(row=row, side=side)


def _hide(words: Words, world: World, *, on: bool) -> Command:
    row, member = _row_or_member(words, world)
    if member and world.fight.rows[row].hidden != on:
        return squads.Split(who=member, hidden=on)
    return squads.set_hidden(world, row, on=on)


VERBS: tuple[Verb[World], ...] = (
    Verb(
        "new hero|wildcard|extra|ally NAME [xN] [: TEXT]",
        "Put someone new in the fight. TEXT is any part of a stat block",
        _new,
    ),
    Verb(
        "command WHO in|out",
        "Say whether Leadership Edges reach them",
        lambda words, world: squads.SetCommandRange(
            row=who.row(words, world, last=False), within=words.one_of(("in", "out")) == "in"
        ),
    ),
    Verb("add [N] [ally] [hidden] NAME", "Add from the library, or bring a hero back", _add),
    Verb(
        "remove WHO",
        "Take out of the fight; a hero stays in the campaign",
        lambda words, world: roster.Remove(whom=_whom(words, world)),
    ),
    Verb(
        "retire WHO",
        "Take a hero out of the campaign",
        lambda words, world: roster.Remove(whom=_whom(words, world), for_good=True),
    ),
    Verb("edit WHO: TEXT", "Change any part of a stat block, for a squad or one member", _edit),
    Verb("rename WHO NAME", "Give a new name", _rename),
    Verb("split WHO", "Give a squad member a row of their own", who.alone(squads.Split)),
    Verb("share WHO LEADER|off", "Act on another row's card", _share),
    Verb("side WHO hero|ally|foe", "Change sides", _side),
    Verb("hide WHO", "Mark a row as unknown to the players", partial(_hide, on=True)),
    Verb("reveal WHO", "Stop hiding a row", partial(_hide, on=False)),
    Verb("title NAME", "Name the fight", lambda words, _: roster.NameFight(name=words.rest())),
    Verb("show", "List everyone, with their cards and state", lambda *_: Show()),
)
