"""Reading what the scenes' lines have in common."""

import re
from collections.abc import Callable
from typing import Any

from swtracker.core.commands import Command
from swtracker.core.game import Verb
from swtracker.core.names import matching, typed_name
from swtracker.core.refusal import Refused
from swtracker.core.wording import quoted
from swtracker.core.words import Words
from swtracker.games.savage.combat.arrivals import checked_name
from swtracker.games.savage.dice.traits import SIDES, Die
from swtracker.games.savage.model.combatant import Combatant
from swtracker.games.savage.model.scenes import Scenes
from swtracker.games.savage.model.statblock import StatBlock
from swtracker.games.savage.model.world import World
from swtracker.games.savage.scenes.participants import SetPart
from swtracker.games.savage.verbs import who

_GROUPED = re.compile(r"[+−-]?[0-9]{1,3}(?:,[0-9]{3})+\b")
Finder = Callable[[Words, World], str]
"""Gives the key of the scene that a line is for."""


def title(words: Words) -> str:
    """`[: NAME]`"""
    return checked_name(name_text(words)) if words.flag(":") else ""


def phrase(words: Words, what: str, ends: Callable[[], bool]) -> str:
    """At least one word, and then those up to where it `ends` or the line does."""
    taken = [words.take(what)]
    while not (words.done or ends()):
        taken.append(words.take(what))
    return " ".join(taken)


def large_number(words: Words, what: str, least: int, most: int) -> int:
    """With or without commas between the thousands."""
    grouped = None if words.done else _GROUPED.match(words.line, words.ahead()[0].start)
    if not grouped:
        return words.number(what, least, most)
    words.at += 2 * grouped[0].count(",") + 1
    return Words(grouped[0].replace(",", "")).number(what, least, most)


def any_skill(words: Words) -> str:
    """For a scene that is set up before it is known who will roll."""
    return who.trait(words, Combatant(id="", name="", side="hero", block=StatBlock(name="Anyone")))


def roller(words: Words, world: World) -> dict[str, Any]:
    """`WHO SKILL [ROLL]`"""
    actor = who.individual(words, world)
    return {"who": actor, "skill": who.trait(words, world.cast[actor]), "roll": words.roll()}


def helper(words: Words, world: World) -> dict[str, Any]:
    """`WHO LEAD SKILL [ROLL]`"""
    actor, lead = who.individual(words, world), who.individual(words, world)
    skill = who.trait(words, world.cast[actor])
    return {"who": actor, "lead": lead, "skill": skill, "roll": words.roll()}


def die(words: Words) -> Die | None:
    found = words.among(f"d{sides}" for sides in SIDES)
    return Die.read(found) if found else None


def representative(words: Words, world: World, field: str) -> dict[str, Any]:
    """`WHO|DIE [TRAIT] [cap SKILL] [±N]`, as changes to a scene."""
    own = die(words)
    named = "" if own else who.individual(words, world)

    def skill() -> str:
        return who.trait(words, world.cast[named]) if named else any_skill(words)

    trait = "" if words.done or words.at_signed() or words.peek() == "cap" else skill()
    cap = skill() if named and words.flag("cap") else ""
    found = {"who": named, "die": own, "trait": trait, "cap": cap, "modifier": words.modifier()}
    return {f"{field}.{name}": value for name, value in found.items()}


def participant_verbs(
    head: str, scene: Finder, *, supports: bool = False
) -> tuple[Verb[World], ...]:
    def join(words: Words, world: World) -> Command:
        key, actor = scene(words, world), who.individual(words, world)
        bare = words.done or words.peek() == "for"
        skill = None if bare else who.trait(words, world.cast[actor])
        lead = who.individual(words, world, last=True) if supports and words.flag("for") else ""
        return SetPart(scene=key, who=actor, skill=skill, helps=lead)

    def leave(words: Words, world: World) -> Command:
        key = scene(words, world)
        return SetPart(scene=key, who=who.individual(words, world, last=True), away=True)

    usage = f"{head} join WHO [SKILL]{' [for LEAD]' if supports else ''}"
    return (
        Verb(usage, "Give someone a part, or change it", join),
        Verb(f"{head} leave WHO", "They take no part", leave),
    )


def which_scene(words: Words, scenes: Scenes) -> str:
    """By name, by kind, or by its place in the list. The only one need not be named."""
    if not scenes:
        raise Refused("There is no scene")
    names = {key: each.title for key, each in scenes.items()}
    words.expect(names.values())
    if len(scenes) == 1 and words.peek() in ("", ":"):
        return next(iter(scenes))
    if words.at_number():
        return list(scenes)[words.number("the scene's place", 1, len(scenes)) - 1]
    query = typed_name(words, names, "the scene", last=True)
    found = matching(query, names) or [k for k, s in scenes.items() if s.kind == query.casefold()]
    numbered = {key: f"{place} ({name})" for place, (key, name) in enumerate(names.items(), 1)}
    return who.only(query, found, numbered, f"No scene is called {quoted(query)}")


def name_text(words: Words) -> str:
    """The rest of the line, after any colon."""
    words.flag(":")
    return words.take("a name") if len(words.ahead()) == 1 else words.rest()
