"""How someone travels: their skill, Handling and speed, and the maneuvering roll made of them."""

from collections.abc import Sequence
from dataclasses import replace

from swtracker.core.events import Modifier
from swtracker.core.prompts import USUAL, Given
from swtracker.games.savage import arithmetic, figures, rolls
from swtracker.games.savage.actions import modifiers as action
from swtracker.games.savage.checks import WILD_DIE, Roll, TraitCheck
from swtracker.games.savage.combatant import Combatant
from swtracker.games.savage.scenes.chase import crews, tables
from swtracker.games.savage.scenes.chase.running import movers, rules_of
from swtracker.games.savage.scenes.chase.saved import Mode
from swtracker.games.savage.world import Table, World

BY_VEHICLE: tuple[Mode, ...] = ("ground", "water", "air", "space")
STILL_PARRY = 2


def mode(world: World, who: str) -> Mode:
    """As the GM set it; else by a vehicle's tags or the fact of a rider; else the chase's."""
    craft, chase = world.cast[crews.mover(world, who)], world.fight.chase
    if chase and craft.id in chase.modes:
        return chase.modes[craft.id]
    usual = chase.mode if chase else "foot"
    if not craft.block.vehicle:
        return "mount" if crews.driver(world, craft.id) else usual
    tagged = next((each for each in BY_VEHICLE if each in craft.block.tags), None)
    if usual == "mount" and tagged in (None, "ground"):
        return "mount"
    return tagged or (usual if usual in BY_VEHICLE else "ground")


def in_vehicle(world: World, who: str) -> bool:
    """In a chase of vehicles, someone with none listed is taken to have one."""
    return bool(world.cast[crews.mover(world, who)].block.vehicle) or mode(world, who) in BY_VEHICLE


def skill(world: World, who: str) -> str:
    travel = mode(world, who)
    return rules_of(world).foot_trait if travel == "foot" else tables.MODES[travel].skill


def handling(craft: Combatant) -> int:
    if craft.block.vehicle is None:
        return 0
    printed = craft.block.vehicle.handling
    lost = craft.wounds + craft.craft.hits.count("guidance")
    return max(printed - lost, min(printed, tables.WORST_HANDLING))


def top_speed(craft: Combatant) -> int:
    """In the unit of its stat block."""
    printed = craft.block.vehicle.top_speed if craft.block.vehicle else 0
    hits = craft.craft.hits
    percent = 100 - tables.LOCOMOTION_PERCENT * hits.count("locomotion")
    return round(printed * max(percent, tables.SLOWEST_PERCENT) / 100 / 2.0 ** hits.count("drive"))


def acceleration(craft: Combatant) -> int | None:
    """In inches a round, for a stat block that has one."""
    printed = craft.block.vehicle.acceleration if craft.block.vehicle else None
    return None if printed is None else round(printed / 2.0 ** craft.craft.hits.count("engine"))


def top_speed_text(craft: Combatant) -> str:
    return f"{top_speed(craft)}{' mph' if acceleration(craft) is None else '″'}"


def figure_hit(craft: Combatant, word: str) -> str:
    """The speed that a Critical Hit lowers, as it now stands. Empty if it lowers none."""
    if word == "engine" and acceleration(craft) is not None:
        return f"Acceleration {acceleration(craft)}″"
    return f"Top Speed {top_speed_text(craft)}" if word in ("locomotion", "drive") else ""


def speed(world: World, craft: str) -> float | None:
    """In inches a round. None for a mount or vehicle that was never listed."""
    each = world.cast[craft]
    if vehicle := each.block.vehicle:
        in_miles = vehicle.acceleration is None
        return top_speed(each) * (rules_of(world).inches_a_mile if in_miles else 1) or None
    on_its_feet = mode(world, craft) == "foot" or crews.driver(world, craft)
    return figures.pace(each, world) if on_its_feet else None


def miles_an_hour(world: World, craft: str) -> int:
    return round((speed(world, craft) or 0) / rules_of(world).inches_a_mile)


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
    faster, twice = rules_of(world).speed_bonus
    if own <= best:
        return []
    return [Modifier(twice, "twice as fast") if own >= 2 * best else Modifier(faster, "faster")]


def parry(world: World, craft: str) -> int:
    """A vehicle's. It is moving if it has a driver who is up to it, or is in a chase."""
    moving = crews.driver(world, craft) or craft in movers(world)
    if not moving or crews.is_down(world, craft):
        return STILL_PARRY
    die = figures.trait(world.cast[crews.pilot(world, craft)], skill(world, craft))
    return max(STILL_PARRY + (die.half if die else 0) + handling(world.cast[craft]), 0)


def check(
    world: World,
    who: str,
    modifiers: Sequence[Modifier] = (),
    *,
    acts: bool = False,
    alone: bool = False,
) -> TraitCheck:
    """The maneuvering roll of their group or, if `alone`, of their own mover."""
    group = [crews.mover(world, who)] if alone else crews.group(world, who)
    roller = crews.pilot(world, group[0])
    known = [Modifier(handling(world.cast[group[0]]), "Handling"), *modifiers]
    known += action.own(world, roller) if acts else []
    found = rolls.trait_check(world, roller, skill(world, group[0]), known)
    relief = action.calculating(world, roller, found.modifiers) if acts else []
    wild = WILD_DIE if len(group) > 1 else found.wild
    return replace(found, modifiers=(*found.modifiers, *relief), wild=wild)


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
    target: int | None = arithmetic.USUAL_TARGET,
) -> Roll:
    """The caller tells of the roll in its next event."""
    roller = crews.pilot(table.state, who) if alone else crews.leader(table.state, who)
    step = table.step(kind, roller)
    made = replace(check(table.state, who, modifiers, acts=acts, alone=alone), target=target)
    result = rolls.roll_check(table, step, made, purpose, kind=kind, given=given)
    if acts:
        action.spend(table, roller, made.modifiers)
    rolls.use_up(table, roller, made.name)
    return result
