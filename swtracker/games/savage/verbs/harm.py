"""Lines for damage, recovery, statuses and Bennies."""

from functools import partial
from typing import TypeVar, get_args

from swtracker.core.commands import Command
from swtracker.core.game import Verb
from swtracker.core.play import Respond
from swtracker.core.words import Words
from swtracker.games.savage.combat import bennies, harm, overrides, recovery, soaking
from swtracker.games.savage.combat.arrivals import checked_name
from swtracker.games.savage.combat.injuries import SetInjury
from swtracker.games.savage.dice.traits import attribute_named
from swtracker.games.savage.model.fight import DueKind
from swtracker.games.savage.model.world import World
from swtracker.games.savage.rules.vocabulary import CONDITIONS, Condition, Location
from swtracker.games.savage.stats import damage_types, statuses
from swtracker.games.savage.stats.defenses import Damage
from swtracker.games.savage.verbs import who

T = TypeVar("T", bound=str)


def read_damage(words: Words) -> Damage:
    damage = Damage(total=words.number("the damage"))
    types = (*damage_types.COMMON, "magic", "weakness", "area")
    while option := words.once(["ap", "heavy", "nonlethal", *types]):
        if option in types:
            damage = damage.but(types=(*damage.types, option))
        else:
            damage = damage.but(**{option: words.number("AP", 0, 999) if option == "ap" else True})
    return damage


def _hit(words: Words, world: World) -> Command:
    return harm.Hit(targets=who.individuals(words, world), damage=read_damage(words))


def _soak(words: Words, world: World) -> Command:
    named = not (words.done or words.at_roll() or words.at_signed())
    return soaking.Soak(who=who.individual(words, world) if named else "", roll=words.roll())


def _recover(kind: DueKind, words: Words, world: World) -> Command:
    patient = who.individual(words, world)
    if kind == "unshake" and words.flag("benny"):
        return recovery.UnshakeWithBenny(who=patient)
    return recovery.Recover(kind=kind, who=patient, roll=words.roll())


def _level(
    command: type[overrides.SetWounds | overrides.SetFatigue], words: Words, world: World
) -> Command:
    patient = who.individual(words, world)
    return command(who=patient, relative=words.at_signed(), count=words.number("a count", -99, 99))


def _fatigue(words: Words, world: World) -> Command:
    command = _level(overrides.SetFatigue, words, world)
    if not words.flag("from"):
        return command

    # The turn card reads with this module, and a launch needs no hazards.
    from swtracker.games.savage.scenes.hazards.tables import HAZARDS

    key = words.among(HAZARDS)
    text = HAZARDS[key].name if key else checked_name(words.rest())
    named = (each.name for each in HAZARDS.values() if each.name.casefold() == text.casefold())
    return command.but(source=next(named, text))


def _benny(words: Words, world: World) -> Command:
    named = any(each.name.casefold() == words.peek() for each in world.present)
    holder = (not named and words.among([bennies.GM, bennies.PARTY])) or who.individual(
        words, world
    )
    relative = words.at_signed()
    return bennies.SetBennies(
        holder=holder, relative=relative, count=words.number("a count", -99, 99)
    )


def _switch(words: Words, names: tuple[T, ...]) -> tuple[T, bool]:
    """`+name` or `-name`; a bare name is `+`."""
    words.expect(sign + name for sign in "+-" for name in names)
    on = not words.peek().startswith("-")
    for name in names:
        if words.peek().lstrip("+-") == name:
            words.take("a name")
            return name, on
    return Words(words.peek().lstrip("+-")).one_of(names), on


def _status(words: Words, world: World) -> Command:
    bearer = who.individual(words, world)
    names = statuses.available(world)
    every = tuple(dict.fromkeys((*CONDITIONS, *names)))
    changes: list[tuple[Condition, bool]] = []
    while not (changes and words.done):
        # A status of the other edition is read, so that its refusal can say so.
        changes.append(_switch(words, names if words.done else every))
    words.expect(sign + name for sign in "+-" for name in names)
    wanted = dict(changes)
    return overrides.SetStatus(
        who=bearer,
        gains=tuple(name for name, on in wanted.items() if on),
        loses=tuple(name for name, on in wanted.items() if not on),
    )


def _injury(words: Words, world: World) -> Command:
    patient = who.individual(words, world)
    location, on = _switch(words, get_args(Location))
    permanent = words.flag("permanent")
    effect = words.rest()
    effect = attribute_named(effect) or effect
    return SetInjury(who=patient, location=location, on=on, effect=effect, permanent=permanent)


VERBS: tuple[Verb[World], ...] = (
    Verb(
        "hit WHO[, WHO…] DAMAGE [ap N] [heavy] [nonlethal] [TYPE…]",
        "Apply final damage. `all` before a squad's name hits each member",
        _hit,
    ),
    Verb("soak [WHO] [ROLL]", "Spend a Benny to Soak the Wounds just dealt", _soak),
    Verb("take", "Take the Wounds without Soaking", lambda *_: Respond(choice="take")),
    Verb("unshake WHO [ROLL|benny]", "Recover from Shaken", partial(_recover, "unshake")),
    Verb("unstun WHO [ROLL]", "Recover from Stunned", partial(_recover, "unstun"), only="swade"),
    Verb("bleed WHO [ROLL]", "Roll against Bleeding Out", partial(_recover, "bleed")),
    Verb("wounds WHO N|+N|-N", "Set Wounds by hand", partial(_level, overrides.SetWounds)),
    Verb("fatigue WHO N|+N|-N [from SOURCE]", "Set Fatigue by hand", _fatigue),
    Verb("status WHO +STATUS -STATUS…", "Set statuses by hand", _status),
    Verb(
        "injury WHO +PLACE|-PLACE [permanent] [EFFECT]", "Add or remove an injury by hand", _injury
    ),
    Verb("benny WHO|gm|party N|+N|-N", "Set Bennies by hand", _benny),
    Verb(
        "spend WHO",
        "Spend a Benny on something that the tracker does not handle",
        who.alone(bennies.SpendBenny),
    ),
    Verb("session", "Reset all Bennies for a new game night", lambda *_: bennies.NewSession()),
)
