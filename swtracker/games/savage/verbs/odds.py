"""Lines for the odds."""

from swtracker.core.commands import Command
from swtracker.core.game import Verb
from swtracker.core.words import Words
from swtracker.games.savage.actions.powers.odds import OddsOfCast
from swtracker.games.savage.combat.roll_commands import RollDice
from swtracker.games.savage.model.world import World
from swtracker.games.savage.verbs import attacks, encounters, powers, rolls, who


def _odds(words: Words, world: World) -> Command:
    from swtracker.games.savage.forecast import queries

    if words.flag("attack"):
        return queries.OddsOfAttack(attack=attacks.read_attack(words, world))
    if words.flag("cast"):
        return OddsOfCast(cast=powers.read_cast(words, world))
    if isinstance(free := rolls.free_dice(words, world), RollDice):
        return queries.DiceOdds(dice=free.dice)
    roller = world.cast[who.individual(words, world)]
    trait = who.trait(words, roller)
    toggles: list[str] = []
    modifier = words.additions(toggles)
    return queries.TraitOdds(who=roller.id, trait=trait, modifier=modifier, toggles=tuple(toggles))


def _grid(words: Words, world: World) -> Command:
    from swtracker.games.savage.forecast import queries

    key = encounters.encounter_key(words, world) if words.flag("of") else ""
    return queries.OddsGrid(encounter=key)


def _task(words: Words, world: World) -> Command:
    from swtracker.games.savage.forecast import queries

    return queries.OddsOfTask()


VERBS: tuple[Verb[World], ...] = (
    Verb(
        "odds DICE, odds WHO TRAIT [±N] [TOGGLE…], odds attack WHO TARGET [with WEAPON] [OPTION…], "
        "odds cast …",
        "The exact chances of a roll, an attack or a power",
        _odds,
    ),
    Verb("odds task", "The chance of finishing a Dramatic Task", _task),
    Verb("odds grid [of ENCOUNTER]", "Each hero against each foe, both ways", _grid),
)
