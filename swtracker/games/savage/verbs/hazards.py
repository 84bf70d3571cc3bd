"""Lines for hazards."""

from swtracker.core.commands import Command
from swtracker.core.game import Verb
from swtracker.core.refusal import Refused
from swtracker.core.words import Words
from swtracker.games.savage.model.clock import HAZARD_KEYS, Exposure, HazardKey
from swtracker.games.savage.model.world import World
from swtracker.games.savage.scenes.hazards import commands
from swtracker.games.savage.scenes.hazards.tables import HAZARDS, TREATABLE
from swtracker.games.savage.verbs import who
from swtracker.games.savage.verbs.healing import party_or_some


def _expose(words: Words, world: World) -> Command:

    hazard = HAZARDS[words.one_of(HAZARD_KEYS)]
    whom = party_or_some(words, world)
    if len(whom) > 1:
        able = (world.cast[each] for each in whom)
        whom = tuple(each.id for each in able if not (each.has("dead") or each.block.vehicle))
    factor_of = {degree.word: each.word for each in hazard.factors for degree in each.degrees}
    picks: dict[str, str] = {}
    amounts = {}
    modifier = words.modifier()
    while word := words.once([*factor_of, *(each.word for each in hazard.amounts)]):
        if factor_of.get(word) in picks:
            raise Refused(f"It is {picks[factor_of[word]]} or {word}, and cannot be both")
        if word in factor_of:
            picks[factor_of[word]] = word
        else:
            amounts[word] = words.number(f"the {word}")
        modifier += words.modifier()
    roll = words.roll()
    modifier = max(min(modifier + roll.modifier, 99), -99)
    exposure = Exposure(picks=picks, amounts=amounts, modifier=modifier)
    return commands.Expose(
        whom=whom, hazard=hazard.key, exposure=exposure, roll=roll.but(modifier=0)
    )


def _which(words: Words, world: World) -> tuple[HazardKey | None, tuple[str, ...]]:
    """A hazard and whom it concerns, each of which may be left out."""
    hazard = words.among(HAZARD_KEYS)
    words.expect(each.name for each in world.present)
    if words.done or words.at_roll() or words.at_signed():
        return hazard, tuple(world.cast)
    return hazard, party_or_some(words, world)


def _roll(words: Words, world: World) -> Command:
    hazard, whom = _which(words, world)
    return commands.RollHazard(whom=whom, hazard=hazard, roll=words.roll())


def _end(words: Words, world: World) -> Command:
    hazard, whom = _which(words, world)
    return commands.EndHazard(whom=whom, hazard=hazard)


def _treat(words: Words, world: World) -> Command:

    patient = who.individual(words, world)
    return commands.TreatAilment(
        who=patient,
        ailment=words.among(TREATABLE),
        healer=who.individual(words, world) if words.flag("by") else "",
        kit=not words.flag("nokit"),
        roll=words.roll(),
    )


VERBS: tuple[Verb[World], ...] = (
    Verb(
        "hazard KIND WHO[, WHO…]|party [OPTION…] [±N] [ROLL]",
        "Face a hazard, such as `hazard cold party light` or `hazard falling Ada yards 12`",
        _expose,
    ),
    Verb("hazard roll [KIND] [WHO…] [ROLL]", "Make a hazard's next roll now", _roll),
    Verb("hazard end [KIND] [WHO…]", "Get them out of it, or cure it", _end),
    Verb(
        "treat WHO [poison|disease|bruises] [by HEALER] [nokit] [ROLL]",
        "A Healing roll on an ailment",
        _treat,
    ),
)
