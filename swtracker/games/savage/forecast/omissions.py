"""What a forecast leaves out of a fight, or has to assume about it."""

from collections.abc import Iterator

from swtracker.core.wording import listed
from swtracker.games.savage.forecast.sides import takes_part, with_everyone
from swtracker.games.savage.model.combatant import Combatant
from swtracker.games.savage.model.statblock import Feature, StatBlock
from swtracker.games.savage.model.world import World
from swtracker.games.savage.rules.index import entries_of
from swtracker.games.savage.rules.kinds import (
    ActionRule,
    FlagRule,
    Option,
    RerollRule,
    Rule,
    TriggerRule,
)
from swtracker.games.savage.rules.rows import PowerRow
from swtracker.games.savage.stats import abilities, known_powers, stats, statuses, weapons
from swtracker.games.savage.stats.facts import has_flag
from swtracker.games.savage.stats.setting_rules import in_force

FOR_EVERYONE = "movement, Hold, Defend, Aim, grappling, and moving or commanding a foe"
_UNFOLLOWED_STEPS = ("summon", "transform", "dispel")
_PASSIVE = ("modifier", "ignore", "flag", "reroll", "trigger")
_ONLY_TOLD = ("apply", "say", "remind")
_UNUSED_FLAGS = ("splits", "burrows")
_UNUSED_RULES = ("conviction", "creative-combat", "dumb-luck", "high-adventure")
_IN_THE_FIGURES = ("size", "armor", "armour", "arcane background")
_FOLLOWED_EVENTS = (
    "attacking", "missed", "hit", "harmed", "incapacitated", "joker", "sighted",
    "round-start", "turn-start", "turn-begun", "turn-end",
)  # fmt: skip


def omissions(world: World) -> list[tuple[str, str]]:
    """Each with whom it concerns. A squad is named once."""
    world, _ = with_everyone(world)
    found = []
    for row in world.fight.rows.values():
        lines = (line for each in world.members(row) for line in _of(world, each))
        if each_once := list(dict.fromkeys(lines)):
            found.append((world.row_name(row), "; ".join(each_once)))
    if rules := [each.name for each in in_force(world) if each.id in _UNUSED_RULES]:
        found.append(("Setting Rules", listed(rules)))
    return found


def is_followed(row: PowerRow) -> bool:
    """Whether a forecast can tell what the power does, and has an occasion to cast it."""
    steps = {each.do for each in row.steps}
    lasts = row.effects or any(each.kind in _PASSIVE for each in row.lasting)
    if row.aim == "friend":
        acts = "heal" in steps or bool(lasts and row.duration)
    else:
        acts = bool(row.damage or lasts) or not steps.issubset(_ONLY_TOLD)
    return bool(row.id and acts) and steps.isdisjoint(_UNFOLLOWED_STEPS)


def _of(world: World, each: Combatant) -> Iterator[str]:
    block = each.block
    if not takes_part(each):
        yield "a vehicle, which takes no part"
        return
    if each.out:
        return
    if not weapons.own(each) and not has_flag(each, "swarm", world):
        yield f"no weapon entered, so {weapons.SOME_MELEE.damage} is assumed"
    if not block.skills:
        yield "no skills entered, so attacks are unskilled"
    if stats.assumed(each, "Toughness"):
        yield f"Toughness {stats.toughness(each, world)} is assumed"
    if powers := [row.name for row in known_powers.known(world, each) if not is_followed(row)]:
        yield f"powers ({listed(powers)})"
    unused = [feature.name for feature in block.features if _unused(world, each, feature)]
    unused += [effect.name for effect in each.effects if effect.once or effect.against]
    if unused:
        yield ", ".join(unused)
    if any(map(each.has, statuses.HELD)):
        yield "being held, after one more turn"


def _unused(world: World, each: Combatant, feature: Feature) -> bool:
    if abilities.handling(feature, world) == "story":
        return False
    field = next(name for name in abilities.SECTIONS if feature in getattr(each.block, name))
    block = StatBlock(name="").but(**{field: (feature,)})
    if rules := [rule for rule, _ in entries_of(abilities.sources(block, world.rulebook))]:
        return any(map(_is_left_out, rules))
    is_weapon = any(weapon.name == feature.name for weapon in weapons.own(each))
    return not (is_weapon or feature.name.casefold().startswith(_IN_THE_FIGURES))


def _is_left_out(rule: Rule) -> bool:
    if isinstance(rule, FlagRule):
        return rule.flag in _UNUSED_FLAGS
    if isinstance(rule, Option):
        return "damage" in rule.on or not (rule.is_switch and (rule.limit or rule.excludes))
    if isinstance(rule, TriggerRule):
        return rule.event not in _FOLLOWED_EVENTS
    if isinstance(rule, ActionRule):
        return rule.other != "foe" or rule.free or rule.takes_trait
    return isinstance(rule, RerollRule) and rule.cost > 0
