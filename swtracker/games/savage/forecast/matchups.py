"""Each hero against each foe, both ways: the exact odds of one attack or power."""

from contextlib import suppress
from typing import NamedTuple

from swtracker.core.events import net
from swtracker.core.refusal import Refused
from swtracker.games.savage.actions.attacks import swarming
from swtracker.games.savage.actions.attacks.attack import Attack
from swtracker.games.savage.actions.attacks.plan import blow
from swtracker.games.savage.actions.powers import casting, outcome
from swtracker.games.savage.actions.powers.casting import Cast
from swtracker.games.savage.combat import damage_rolls
from swtracker.games.savage.dice.arithmetic import RAISE, USUAL_TARGET
from swtracker.games.savage.forecast import attack_odds
from swtracker.games.savage.forecast.attack_odds import AttackOdds, Way
from swtracker.games.savage.forecast.sides import takes_part, undealt, usable_weapons, with_everyone
from swtracker.games.savage.model.combatant import Combatant
from swtracker.games.savage.model.world import World
from swtracker.games.savage.rules.steps import DamageStep
from swtracker.games.savage.stats import defenses, known_powers
from swtracker.games.savage.stats.facts import has_flag


class Matchup(NamedTuple):
    weapon: str
    odds: AttackOdds


class Grid(NamedTuple):
    ours: list[Combatant]
    theirs: list[Combatant]
    cells: dict[tuple[str, str], Matchup | None]
    """By the attacker's id, then the target's."""


def grid(world: World) -> Grid:
    """One of each kind, reinforcements included, with nobody holding a card."""
    world = undealt(with_everyone(world)[0])
    fronts = (world.front(row) for row in world.fight.rows.values())
    kinds = {(e.side, e.block.name): e for e in fronts if takes_part(e) and not e.out}.values()
    ours, theirs = ([e for e in kinds if (e.side == "foe") == foes] for foes in (False, True))
    pairs = [(one.id, other.id) for one in ours for other in theirs]
    pairs += [(other, one) for one, other in pairs]
    return Grid(ours, theirs, {pair: matchup(world, *pair) for pair in pairs})


def matchup(world: World, who: str, target: str) -> Matchup | None:
    """With their likeliest weapon or power to Wound the target. None if none could."""
    attacker, found = world.cast[who], []
    if has_flag(attacker, "swarm", world):
        dice = damage_rolls.damage_check(world, who, swarming.swarm_damage(attacker))
        guard = defenses.guard(world, world.cast[target], swarming.SWARMING)
        found.append(Matchup("Swarm", attack_odds.swarm_odds(dice, guard)))
    for weapon in [] if found else usable_weapons(world, attacker):
        with suppress(Refused):
            attack = Attack(who=who, targets=(target,), weapon=weapon.name)
            found.append(Matchup(weapon.name, attack_odds.attack_odds(world, attack)))
    for row in (each for each in known_powers.known(world, attacker) if each.damage):
        with suppress(Refused):
            if odds := _power_odds(world, Cast(who=who, power=row.name, targets=(target,))):
                found.append(Matchup(row.name, odds))
    return max((e for e in found if e.odds.wounding), key=lambda e: e.odds.wounding, default=None)


def _power_odds(world: World, cast: Cast) -> AttackOdds | None:
    """None for one that its target can resist. Raises Refused as the casting would."""
    plan, target = casting.plan(world, cast), world.cast[cast.targets[0]]
    spell, check = plan.spell, plan.check.but(count=1)
    wards, aiming, number, opponent = outcome.hurdle(world, spell, target.id)
    step = next((each for each in spell.row.steps if isinstance(each, DamageStep)), None)
    if step is None or opponent or spell.row.saved_by or spell.row.touches:
        return None

    def way(dice: str, total: int) -> Way:
        struck = blow(outcome.aimed(world, spell, target.id, dice))
        needs = max(total - net(wards + aiming), USUAL_TARGET)
        guard = defenses.guard(world, target, struck.carries)
        return Way(needs - check.die.bonus - net(check.modifiers), struck.damage, guard)

    ways = (way(step.roll, number), way(step.with_raise or step.roll, number + RAISE))
    return attack_odds.graded_odds(check, ways, (True,), target.has("shaken"), False)
