"""What a chase tells an attack: its range, the footing, and whether it can be made at all."""

from collections.abc import Mapping

from swtracker.core.events import Modifier
from swtracker.core.refusal import Refused
from swtracker.core.wording import counted
from swtracker.games.savage.model.combatant import Combatant
from swtracker.games.savage.model.statblock import Weapon
from swtracker.games.savage.model.world import World
from swtracker.games.savage.rules import chase_tables
from swtracker.games.savage.rules.kinds import ON
from swtracker.games.savage.stats import (
    crews,
    derived,
    position,
    statuses,
    timed_effects,
    vehicle_stats,
    weapons,
)
from swtracker.games.savage.stats.position import chase_rules, movers, running
from swtracker.games.savage.stats.weapons import Style

STEADY = "Hold Steady"
OVERRULE = "overrule the chase to attack anyway"
EXTREME = 4
"""How many times Long range an aimed shot can carry."""


def both_racing(world: World, who: str, target: str) -> bool:
    ours, theirs, racing = crews.mover(world, who), crews.mover(world, target), movers(world)
    return ours != theirs and ours in racing and theirs in racing


def out_of_reach(world: World, who: str, target: str) -> str:
    """Why there can be no melee between them."""
    if not both_racing(world, who, target):
        return ""
    if chase_rules(world).track:
        gap, name = position.gap(world, who, target), world.cast[target].name
        return (
            f"Melee needs the same card, and {name} is {counted(gap, 'card')} away" if gap else ""
        )
    card = world.card_of(who)
    far = card is not None and position.reach(card).band != "short"
    return "Melee needs a King, an Ace or a Joker" if far else ""


def weapon(world: World, who: str, target: str, given: Mapping[str, str]) -> Weapon | None:
    """What to attack with, unless told, when the target is too far off for melee."""
    if "anyway" in given or not out_of_reach(world, who, target):
        return None
    block = world.cast[who].block
    ranged = [each for each in weapons.carried(world.cast[who], world) if each.range]
    real = [each for each in ranged if each not in weapons.STAND_INS]
    may_shoot = not block.skills or derived.skill(block, "Shooting")
    return next(iter(real or (ranged if may_shoot else [])), None)


def options(
    world: World, who: str, target: str, style: Style, given: Mapping[str, str]
) -> dict[str, str]:
    """The attack options that the chase supplies. Those that were `given` take their place."""
    found = {}
    moving = crews.mover(world, who) in movers(world) and vehicle_stats.mode(world, who) != "foot"
    steady = "stable" in given or timed_effects.named(world.cast[who], STEADY)
    if style.ranged and moving and not steady:
        found["unstable"] = ON
    if style.ranged and "melee" not in given and both_racing(world, who, target):
        band = _band(world, who, target, style) or "long"
        found |= {} if band == "short" else {"range": band}
    return found


def distance(world: World, who: str, target: str) -> int:
    return position.gap(world, who, target) * position.increment(running(world))


def _band(world: World, who: str, target: str, style: Style) -> str:
    """Empty if they are out of range."""
    if not chase_rules(world).track:
        card = world.card_of(who)
        return position.reach(card).band if card else "short"
    if style.weapon.range is None:
        return "short"
    short, medium, long = style.weapon.range
    limits = {"short": short, "medium": medium, "long": long}
    limits |= {} if style.thrown else {"extreme": long * EXTREME}
    return next((band for band, most in limits.items() if distance(world, who, target) <= most), "")


def no_advantage(world: World, who: str, target: str) -> str:
    """Why the Action Cards of a Deluxe chase allow no attack on this target."""
    behind = not position.has_advantage(world, who, target)
    outranked = f"{world.cast[target].name} has the Advantage" if behind else ""
    return position.no_attack(world, who) or outranked


def require(world: World, who: str, target: str, style: Style, given: Mapping[str, str]) -> None:
    """Raises Refused for an attack that the chase does not allow."""
    if "anyway" in given or not both_racing(world, who, target):
        return
    reason, name = "", world.cast[target].name
    if not chase_rules(world).track and world.fight.round:
        reason = no_advantage(world, who, target)
    if not style.ranged or "melee" in given:
        reason = reason or out_of_reach(world, who, target)
    elif not (reason or "range" in given or _band(world, who, target, style)):
        reason = f"{name} is at Range {distance(world, who, target)}, beyond {style.weapon.name}"
    if reason:
        raise Refused(f"{reason}; {OVERRULE}")


def exposure(world: World, target: Combatant) -> list[Modifier]:
    vulnerable = "vulnerable" in statuses.current(target, world)
    steady = timed_effects.named(target, STEADY) and not vulnerable
    return [Modifier(chase_tables.STEADY_TARGET, "target Holds Steady")] if steady else []
