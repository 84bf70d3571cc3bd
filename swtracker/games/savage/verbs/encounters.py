"""Lines for prepared encounters, reinforcements and parked fights."""

from collections.abc import Callable, Mapping
from typing import Any, get_args

from swtracker.core.commands import Command
from swtracker.core.game import Verb
from swtracker.core.names import matching, typed_name
from swtracker.core.refusal import Refused
from swtracker.core.wording import quoted
from swtracker.core.words import Words
from swtracker.games.savage.model.fight import Light
from swtracker.games.savage.model.group import LARGEST_GROUP, LAST_ROUND, Group
from swtracker.games.savage.model.world import World
from swtracker.games.savage.prep import encounter_edits, encounters, parking, running
from swtracker.games.savage.verbs import who
from swtracker.games.savage.verbs.blocks import library_entry, name_and_count, read_part

_MARKS: dict[str, dict[str, Any]] = {
    "ally": {"side": "ally"},
    "foe": {"side": "foe"},
    "hidden": {"hidden": True},
    "seen": {"hidden": False},
}


def encounter_key(words: Words, world: World) -> str:
    names = {key: each.name for key, each in world.encounters.items()}
    key = who.pick(words, names, "the encounter", "No encounter is called", last=True)
    words.flag(":")
    return key


def group_key(words: Words, groups: Mapping[str, Group]) -> str:
    """By name or, since two may have the same, by its place in the list."""
    if words.at_number() and groups:
        return list(groups)[words.number("the group's place", 1, len(groups)) - 1]
    names = {key: group.block.name for key, group in groups.items()}
    query = typed_name(words, names, "the group")
    numbered = {key: f"{place} ({name})" for place, (key, name) in enumerate(names.items(), 1)}
    return who.only(query, matching(query, names), numbered, f"No group is called {quoted(query)}")


def _place(words: Words, world: World) -> dict[str, Any]:
    key = encounter_key(words, world)
    group = group_key(words, encounters.groups(world, world.encounters[key]))
    return {"encounter": key, "group": group}


def _text(words: Words) -> str:
    return words.take("a name") if len(words.ahead()) == 1 else words.rest()


def _marks(words: Words) -> dict[str, Any]:
    marks: dict[str, Any] = {}
    while word := words.among([*_MARKS, "from", "round"]):
        if word == "from":
            words.flag("round")
        marks |= _MARKS.get(word) or {"round": words.number("the round", 1, LAST_ROUND)}
    return marks


def _at_marks(words: Words) -> bool:
    """Whether nothing but marks is left before any colon, so that a name may hold their words."""
    at, noted = words.at, len(words.expected)
    try:
        _marks(words)
        return words.done or words.peek() == ":"
    finally:
        words.at = at
        del words.expected[noted:]


def read_group(words: Words, world: World) -> Group:
    """`[N] [ally] [hidden] NAME [xN] [round N] [: TEXT]`"""
    count = words.number("the count", 1, LARGEST_GROUP) if words.at_number() else 0
    marks: dict[str, Any] = {}
    whole = library_entry(world, " ".join(token.text for token in words.ahead()), exact=True)
    while not whole and len(words.ahead()) > 1 and (word := words.among(["ally", "hidden"])):
        marks |= _MARKS[word]
    wild_card = len(words.ahead()) > 1 and words.flag("wildcard")
    words.expect(block.name for block in world.library.values())
    name, count = name_and_count(words, count, until=lambda: not whole and _ends_name(words))
    marks |= _marks(words) | {"count": count}
    if words.flag(":"):
        block = read_part(words, name)
        return Group(block=block.but(wild_card=block.wild_card or wild_card), **marks)
    entry = library_entry(world, name)
    if not entry:
        raise Refused(f"The library has no {quoted(name)}; add its figures after a colon")
    return Group(block=world.library[entry], entry=entry, **marks)


def _ends_name(words: Words) -> bool:
    first, *rest = words.ahead()
    timed = bool(rest) and (rest[0].text.isdigit() or rest[0].text.casefold() == "round")
    return not first.quoted and (words.peek() in _MARKS or timed) and _at_marks(words)


def _add(words: Words, world: World) -> Command:
    return encounter_edits.Enlist(
        encounter=encounter_key(words, world), groups=(read_group(words, world),)
    )


def _set(words: Words, world: World) -> Command:
    place = _place(words, world)
    marks = _marks(words)
    if words.peek()[:1] in ("x", "×"):
        marks["count"] = Words(words.take("a count")[1:]).number("the count", 1, LARGEST_GROUP)
    marks |= _marks(words)
    if not marks and words.done:
        raise Refused("Say what changes: xN, ally, foe, hidden, seen or round N")
    return encounter_edits.SetGroup(**place, **marks)


def _setter(field: str, read: Callable[[Words], Any]) -> Callable[[Words, World], Command]:
    return lambda words, world: encounters.SetEncounter(
        encounter=encounter_key(words, world), **{field: read(words)}
    )


def _parked(words: Words, world: World) -> str:
    names = {key: each.fight.name for key, each in world.parked.items()}
    if not names:
        raise Refused("No fight is parked")
    words.expect(names.values())
    if words.done and len(names) == 1:
        return next(iter(names))
    return who.pick(words, names, "the parked fight", "No parked fight is called", last=True)


def _reinforce(words: Words, world: World) -> Command:
    if not world.fight.to_come:
        raise Refused("No reinforcements are on their way")
    group = group_key(words, world.fight.to_come)
    word = words.among(["round", "off"])
    if word is None:
        return running.Reinforce(group=group)
    when = words.number("the round", 1, LAST_ROUND) if word == "round" else None
    return running.Reschedule(group=group, round=when)


VERBS: tuple[Verb[World], ...] = (
    Verb(
        "encounter new [NAME]",
        "Start preparing an encounter",
        lambda words, _: encounters.NewEncounter(name=_text(words)),
    ),
    Verb(
        "encounter keep [NAME]",
        "Make an encounter of the foes in this fight",
        lambda words, _: encounters.KeepFight(name=_text(words)),
    ),
    Verb(
        "encounter add ENCOUNTER: [N] [ally] [hidden] NAME [round N] [: TEXT]",
        "Add a group, from the library or from TEXT",
        _add,
    ),
    Verb(
        "encounter set ENCOUNTER: GROUP [xN] [ally|foe] [hidden|seen] [round N]",
        "Change a group",
        _set,
    ),
    Verb(
        "encounter drop ENCOUNTER: GROUP",
        "Take a group out",
        lambda words, world: encounter_edits.DropGroup(**_place(words, world)),
    ),
    Verb(
        "encounter shelve ENCOUNTER: GROUP",
        "Put a group's own stat block in the library",
        lambda words, world: encounter_edits.ShelveGroup(**_place(words, world)),
    ),
    Verb(
        "encounter light ENCOUNTER: normal|dim|dark|pitch",
        "The light that it starts in",
        _setter("light", lambda words: words.one_of(get_args(Light))),
    ),
    Verb(
        "encounter notes ENCOUNTER: TEXT",
        "Notes to read during the fight",
        _setter("notes", Words.rest),
    ),
    Verb("encounter rename ENCOUNTER: NAME", "Give it a new name", _setter("name", _text)),
    Verb(
        "encounter copy ENCOUNTER [: NAME]",
        "Duplicate it",
        lambda words, world: encounters.CopyEncounter(
            encounter=encounter_key(words, world), name=_text(words)
        ),
    ),
    Verb(
        "encounter delete ENCOUNTER",
        "Delete it",
        lambda words, world: encounters.DeleteEncounter(encounter=encounter_key(words, world)),
    ),
    Verb(
        "encounter run ENCOUNTER",
        "Run it with fresh foes, parking any fight in progress",
        lambda words, world: running.RunEncounter(encounter=encounter_key(words, world)),
    ),
    Verb(
        "encounter show [ENCOUNTER]",
        "List the encounters and parked fights, or one encounter's groups",
        lambda words, world: encounters.ShowEncounters(
            encounter="" if words.done else encounter_key(words, world)
        ),
    ),
    Verb("restart", "Start this fight over from its encounter", lambda *_: running.Restart()),
    Verb("reinforce GROUP [round N|off]", "Reinforcements come now, later or never", _reinforce),
    Verb("park", "Put this fight aside", lambda *_: parking.Park()),
    Verb(
        "resume [FIGHT]",
        "Take up a parked fight, parking any other",
        lambda words, world: parking.Resume(fight=_parked(words, world)),
    ),
    Verb(
        "abandon [FIGHT]",
        "Throw a parked fight away",
        lambda words, world: parking.Abandon(fight=_parked(words, world)),
    ),
)
