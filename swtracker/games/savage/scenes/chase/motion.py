"""How someone travels: their skill, Handling and speed, and the maneuvering roll made of them."""

from collections.abc import Sequence

from swtracker.core.events import Modifier
from swtracker.core.prompts import USUAL, Given
from swtracker.games.savage.combat import action, rolls
from swtracker.games.savage.dice import arithmetic
from swtracker.games.savage.dice.checks import WILD_DIE, Roll, TraitCheck
from swtracker.games.savage.model.world import Table, World
from swtracker.games.savage.stats import crews, stats
from swtracker.games.savage.stats.position import chase_rules, movers
from swtracker.games.savage.stats.vehicle_stats import handling, mode, skill, top_speed


def speed(world: World, craft: str) -> float | None:
    """In inches a round. None for a mount or vehicle that was never listed."""
    each = world.cast[craft]
    if vehicle := each.block.vehicle:
        in_miles = vehicle.acceleration is None
        return top_speed(each) * (chase_rules(world).inches_a_mile if in_miles else 1) or None
    on_its_feet = mode(world, craft) == "foot" or crews.driver(world, craft)
    return stats.pace(each, world) if on_its_feet else None


def miles_an_hour(world: World, craft: str) -> int:
    return round((speed(world, craft) or 0) / chase_rules(world).inches_a_mile)


def rivals(world: World, who: str) -> list[str]:
    """The other side's movers that are still going."""
    foe = crews.is_foe(world, who)
    return [
        each
        for each in movers(world)
        if crews.is_foe(world, each) != foe and not crews.is_down(world, each)
    ]


def finished(world: World) -> bool:
    """Whether someone has got away, and left only one side in the chase."""
    chase = world.fight.chase
    if not (chase and (chase.escaped or chase.dropped)):
        return False
    going = (each for each in movers(world) if not crews.is_down(world, each))
    return len({crews.is_foe(world, each) for each in going}) < 2


def speed_bonus(world: World, who: str) -> list[Modifier]:
    """A group goes at the pace of its slowest."""
    ours = [speed(world, each) for each in crews.group(world, who)]
    theirs = [speed(world, each) for each in rivals(world, who)]
    if not theirs or None in ours or None in theirs:
        return []
    own, best = min(each or 0 for each in ours), max(each or 0 for each in theirs)
    faster, twice = chase_rules(world).speed_bonus
    if own <= best:
        return []
    return [Modifier(twice, "twice as fast") if own >= 2 * best else Modifier(faster, "faster")]


def check(
    world: World,
    who: str,
    modifiers: Sequence[Modifier] = (),
    *,
    acts: bool = False,
    alone: bool = False,
    against: str = "",
) -> TraitCheck:
    """The maneuvering roll of their group or, if `alone`, of their own mover."""
    group = [crews.mover(world, who)] if alone else crews.group(world, who)
    roller = crews.pilot(world, group[0])
    known = [Modifier(handling(world.cast[group[0]]), "Handling"), *modifiers]
    on = ("action", "maneuver") if acts else ("maneuver",)
    found = rolls.trait_check(world, roller, skill(world, group[0]), known, on=on, against=against)
    wild = WILD_DIE if len(group) > 1 else found.wild
    return found.but(wild=wild)


def roll(
    table: Table,
    who: str,
    purpose: str,
    given: Given = USUAL,
    modifiers: Sequence[Modifier] = (),
    *,
    kind: str = "maneuver",
    acts: bool = False,
    alone: bool = False,
    against: str = "",
    target: int | None = arithmetic.USUAL_TARGET,
) -> Roll:
    """The caller tells of the roll in its next event."""
    roller = crews.pilot(table.state, who) if alone else crews.leader(table.state, who)
    step = table.step(kind, roller)
    made = check(table.state, who, modifiers, acts=acts, alone=alone, against=against).but(
        target=target
    )
    result = rolls.roll_check(table, step, made, purpose, kind=kind, given=given)
    if acts:
        action.spend(table, roller)
    rolls.use_up(table, roller, made.name)
    return result
