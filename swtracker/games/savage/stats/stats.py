"""A combatant's figures as they stand now, with Wounds, injuries, statuses and effects counted."""

from swtracker.games.savage.dice import arithmetic
from swtracker.games.savage.dice.traits import (
    CORE_SKILLS,
    D4,
    D6,
    Attribute,
    Die,
    attribute_named,
)
from swtracker.games.savage.model.combatant import Combatant, Timed
from swtracker.games.savage.model.world import World
from swtracker.games.savage.rules import chase_tables
from swtracker.games.savage.rules.vocabulary import ArmorLocation
from swtracker.games.savage.stats import abilities, crews, derived
from swtracker.games.savage.stats import armor as armors
from swtracker.games.savage.stats.facts import Facts, has_flag
from swtracker.games.savage.stats.modifiers import adjustment, bonus, die_steps
from swtracker.games.savage.stats.position import movers
from swtracker.games.savage.stats.vehicle_stats import STILL_PARRY, handling, skill

SMALLEST_SHRUNK = -2
UNSKILLED_PARRY = 2


def applies(effect: Timed, trait: str, against: str) -> bool:
    return effect.trait.casefold() in ("", trait.casefold()) and effect.against in ("", against)


def _gained(combatant: Combatant, figure: str, world: World) -> int:
    """What play has added to a figure. The stat block's own abilities are in it already."""
    printed = abilities.printed(combatant.block, figure, world).total()
    return bonus(combatant, figure, world) - printed


def attribute(combatant: Combatant, name: Attribute, world: World) -> Die:
    injuries = sum(injury.effect == name for injury in combatant.injuries)
    usual = derived.attribute(combatant.block, name)
    return usual.stepped(-injuries).stepped(die_steps(combatant, name, world))


def is_core_skill(combatant: Combatant, name: str, world: World) -> bool:
    """Whether they have it at d4 even if their stat block leaves it out."""
    hero = combatant.side == "hero" and not combatant.block.vehicle
    return hero and world.edition.core_skills and name.title() in CORE_SKILLS


def skills(combatant: Combatant, world: World) -> list[str]:
    """The names on their stat block, and then the core skills that it leaves out."""
    block = combatant.block
    core = (name for name in CORE_SKILLS if is_core_skill(combatant, name, world))
    return [*block.skills, *(name for name in core if not derived.skill(block, name))]


def trait(combatant: Combatant, name: str, world: World) -> Die | None:
    """None for a skill that they lack."""
    if found := attribute_named(name):
        return attribute(combatant, found, world)
    die = derived.skill(combatant.block, name)
    if combatant.block.vehicle and not combatant.block.skills:
        die = D6  # It stands for a crew that was never named.
    if die is None and is_core_skill(combatant, name, world):
        die = D4
    steps = die_steps(combatant, name, world)
    if die is None:
        return D4.stepped(steps - 1) if steps > 0 else None
    return die.stepped(steps)


def first_skill(combatant: Combatant, *names: str) -> str:
    """The first of these that their stat block has, else the first."""
    return next((name for name in names if derived.skill(combatant.block, name)), names[0])


def gear_strength(combatant: Combatant, world: World) -> Die | None:
    """What counts against a Minimum Strength. None if their Strength was never entered."""
    if assumed(combatant, "Strength"):
        return None
    steps = bonus(combatant, "minimum-strength", world)
    return attribute(combatant, "strength", world).stepped(steps)


def too_weak(combatant: Combatant, world: World, *minimums: Die, steps: int = 0) -> int:
    """The penalty for gear with these Minimum Strengths: 1 for each die type that they lack."""
    strength = gear_strength(combatant, world) if minimums else None
    return (
        sum(min(strength.stepped(steps).rung - each.rung, 0) for each in minimums)
        if strength
        else 0
    )


def armor_penalty(combatant: Combatant, world: World) -> int:
    """To Pace, Agility and its skills."""
    if not (combatant.block.gear and world.edition.armor_needs_strength):
        return 0
    minimums = armors.minimums(combatant.block.gear)
    steps = bonus(combatant, "worn-strength", world) if minimums else 0
    return too_weak(combatant, world, *minimums, steps=steps)


def assumed(combatant: Combatant, name: str) -> bool:
    """Whether a Trait, Parry or Toughness rests on nothing that the GM entered."""
    block = combatant.block
    if name == "Parry":
        return block.parry is None and not (block.vehicle or derived.skill(block, "Fighting"))
    if name == "Toughness":
        return block.toughness is None and "vigor" not in block.attributes
    found = attribute_named(name)
    return found not in block.attributes if found else not block.skills


def parry(combatant: Combatant, world: World) -> int:
    if combatant.block.vehicle and combatant.id in world.cast:
        return _vehicle_parry(world, combatant.id)
    usual = derived.skill(combatant.block, "Fighting")
    fighting = trait(combatant, "Fighting", world)
    total = derived.parry(combatant.block, world) + _gained(combatant, "parry", world)
    total += (fighting.half if fighting else 0) - (usual.half if usual else 0)
    if combatant.effects and has_flag(combatant, "least-parry", world):
        total = min(total, UNSKILLED_PARRY)
    return max(total, 0)


def toughness(combatant: Combatant, world: World, location: ArmorLocation = "torso") -> int:
    """Armor included."""
    block = combatant.block
    lost = derived.attribute(block, "vigor").half - attribute(combatant, "vigor", world).half
    gained = _gained(combatant, "toughness", world) + size(combatant, world) - block.size
    gained += armor(combatant, world, location) - block.armor
    return max(derived.toughness(block, world) - lost + gained, 0)


def armor(combatant: Combatant, world: World, location: ArmorLocation = "torso") -> int:
    return max(armors.at(combatant.block, location) + bonus(combatant, "armor", world), 0)


def toughness_text(combatant: Combatant, world: World, location: ArmorLocation = "torso") -> str:
    total, worn = toughness(combatant, world, location), armor(combatant, world, location)
    return f"{total} ({worn})" if worn else str(total)


def pace(combatant: Combatant, world: World) -> int:
    usual = derived.pace(combatant.block, world)
    change = wound_penalty(combatant, world) + _gained(combatant, "pace", world)
    total = max(usual + change + armor_penalty(combatant, world), min(usual, 1))
    if not combatant.effects:
        return total
    total *= adjustment(("pace",), Facts(world, combatant)).factor
    return (total + 1) // 2 if has_flag(combatant, "half-pace", world) else total


def running_die(combatant: Combatant, world: World) -> Die:
    if printed := combatant.block.running:
        return printed.stepped(_gained(combatant, "running-die", world))
    return D6.stepped(bonus(combatant, "running-die", world))


def charisma(combatant: Combatant, world: World) -> int:
    if combatant.block.charisma is None:
        return bonus(combatant, "charisma", world)
    return combatant.block.charisma + _gained(combatant, "charisma", world)


def size(combatant: Combatant, world: World) -> int:
    printed = combatant.block.size
    if not (combatant.effects or combatant.injuries):
        return printed
    return max(printed + _gained(combatant, "size", world), min(printed, SMALLEST_SHRUNK))


def sizes_bigger(one: Combatant, other: Combatant, world: World) -> int:
    def now(each: Combatant) -> int:
        return size(each, world) - each.block.size + derived.size(each.block, world)

    return now(one) - now(other)


def scale(combatant: Combatant, world: World) -> int:
    """The modifier of their Scale: by Size, or else by an ability such as Large."""
    return arithmetic.scale_of(size(combatant, world)) or bonus(combatant, "scale", world)


def gargantuan(combatant: Combatant) -> bool:
    return arithmetic.scale_of(combatant.block.size) == arithmetic.GARGANTUAN


def heavy_armor(combatant: Combatant, world: World) -> bool:
    return gargantuan(combatant) or has_flag(combatant, "heavy-armor", world)


def power_points(combatant: Combatant) -> int:
    """In their first pool. `arcane.pools` has them all."""
    return max(combatant.block.power_points - combatant.points_spent, 0) + combatant.points_over


def wound_limit(combatant: Combatant, world: World) -> int:
    """The Wounds that they can carry. One more Incapacitates."""
    if combatant.block.vehicle:
        usual = chase_tables.VEHICLE_WOUNDS
    else:
        usual = arithmetic.WILD_CARD_WOUNDS if combatant.wild_card else 0
        usual += bonus(combatant, "wounds", world)
    # Large carries one more, Huge two and Gargantuan three, whether by Size or by name.
    for_scale = max(scale(combatant, world), 0) // 2
    if combatant.effects and has_flag(combatant, "no-size-wounds", world):
        own = combatant.own_shape.block if combatant.own_shape else combatant.block
        for_scale = derived.size_wounds(own.size)
    return max(usual + (for_scale if world.edition.size_wounds else 0), 0)


def wound_penalty(combatant: Combatant, world: World) -> int:
    if not combatant.wounds or combatant.block.vehicle:
        return 0
    ignored = bonus(combatant, "ignored-wounds", world)
    return arithmetic.wound_penalty(combatant.wounds, ignored)


def _vehicle_parry(world: World, craft: str) -> int:
    """A vehicle's. It is moving if it has a driver who is up to it, or is in a chase."""
    moving = crews.driver(world, craft) or craft in movers(world)
    if not moving or crews.is_down(world, craft):
        return STILL_PARRY
    die = trait(world.cast[crews.pilot(world, craft)], skill(world, craft), world)
    return max(STILL_PARRY + (die.half if die else 0) + handling(world.cast[craft]), 0)


def running_penalty(combatant: Combatant, world: World) -> int:
    return min(arithmetic.RUNNING + bonus(combatant, "running-penalty", world), 0)
