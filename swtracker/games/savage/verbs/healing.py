"""Lines for Fear, healing, rest and the aftermath."""

from functools import partial

from swtracker.core.commands import Command
from swtracker.core.game import Verb
from swtracker.core.words import Words
from swtracker.games.savage.actions import fear
from swtracker.games.savage.actions.healing import aftermath, rest, treatment
from swtracker.games.savage.model.world import World
from swtracker.games.savage.scenes.clock.commands import Rest
from swtracker.games.savage.verbs import who


def party_or_some(words: Words, world: World) -> tuple[str, ...]:
    named = any(each.name.casefold() == "party" for each in world.present)
    if not named and words.flag("party"):
        return tuple(each.id for each in world.present if each.side != "foe")
    return who.individuals(words, world)


def _fear(words: Words, world: World) -> Command:
    whom = party_or_some(words, world)
    if len(whom) > 1:
        whom = tuple(each for each in whom if not world.cast[each].out)
    source = words.one_of(fear.SOURCES)
    if words.flag("from"):
        penalty = fear.penalty_of(world, who.front(world, who.anyone(words, world)))
    else:
        penalty = words.number("the penalty", -99, 99) if words.at_signed() else 0
    return fear.Fear(whom=whom, source=source, penalty=penalty, roll=words.roll())


def _treat(command: type[treatment.Treatment], words: Words, world: World) -> Command:
    patient = who.individual(words, world)
    healer = who.individual(words, world) if words.flag("by") else ""
    return command(who=patient, healer=healer, kit=not words.flag("nokit"), roll=words.roll())


def _mend(words: Words, world: World) -> Command:
    patient = who.individual(words, world)
    hardships = words.number("the hardships", 0, 3) if words.flag("hardships") else 0
    return rest.HealNaturally(who=patient, hardships=hardships, roll=words.roll())


def _rest(words: Words, world: World) -> Command:
    whom = party_or_some(words, world)
    return Rest(whom=whom, hours=1 if words.done else words.number("the hours", 1))


VERBS: tuple[Verb[World], ...] = (
    Verb("fear WHO[, WHO…]|party nausea|terror [-N|from WHO] [ROLL]", "A Fear check", _fear),
    Verb("heal WHO [by HEALER] [nokit] [ROLL]", "A Healing roll", partial(_treat, treatment.Heal)),
    Verb(
        "stabilize WHO [by HEALER] [nokit] [ROLL]",
        "A Healing roll to stop someone dying",
        partial(_treat, treatment.Stabilize),
    ),
    Verb("mend WHO [hardships N] [ROLL]", "A natural healing roll", _mend),
    Verb("wake WHO [ROLL]", "Roll to come round", who.with_roll(rest.Wake)),
    Verb("regenerate WHO [ROLL]", "A Fast Regeneration roll", who.with_roll(treatment.Regenerate)),
    Verb("rest WHO[, WHO…]|party [HOURS]", "Pass time, with these resting", _rest),
    Verb(
        "aftermath [ROLL]",
        "Each fallen Extra rolls to live",
        lambda words, _: aftermath.Aftermath(roll=words.roll()),
    ),
    Verb("recap", "Show how the last fight ended", lambda *_: aftermath.ShowRecap()),
)
