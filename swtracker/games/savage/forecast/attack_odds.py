"""The exact odds of a whole attack, from the Trait roll to the Wounds, before any Soak."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from itertools import count, product
from math import prod
from typing import NamedTuple

from swtracker.core.events import net
from swtracker.core.record import Record
from swtracker.games.savage.actions.attacks import templates
from swtracker.games.savage.actions.attacks.attack import Attack, plan
from swtracker.games.savage.actions.attacks.plan import Plan, situation
from swtracker.games.savage.dice import arithmetic, chances
from swtracker.games.savage.dice.arithmetic import RAISE, USUAL_TARGET
from swtracker.games.savage.dice.chances import acing
from swtracker.games.savage.dice.checks import SumCheck, TraitCheck
from swtracker.games.savage.model.world import World
from swtracker.games.savage.stats import defenses
from swtracker.games.savage.stats.defenses import Guard

MISS, NO_EFFECT, SHAKEN = range(3)
MOST_WOUNDS = 4
OUTCOMES = SHAKEN + MOST_WOUNDS + 1
"""An outcome is one of the three above, or SHAKEN plus a number of Wounds."""

Reaches = Callable[[int], float]
"""The chance that a die gives a value or more."""


class AttackOdds(Record):
    miss: float
    no_effect: float
    shaken: float
    wounds: tuple[float, ...]
    """For 1, 2, 3, and 4 or more."""

    @property
    def wounding(self) -> float:
        return sum(self.wounds)

    @property
    def hurting(self) -> float:
        return self.shaken + self.wounding


class Way(NamedTuple):
    """A way to hit: through an obstacle, plainly, or with a raise."""

    needs: int
    """On the die, before modifiers."""
    damage: SumCheck | None
    guard: Guard


def attack_odds(world: World, attack: Attack, planned: Plan | None = None) -> AttackOdds:
    """Against the first target, with every die aimed at them. Raises Refused as the attack would.

    For a squad, these are the odds of its first attacker.
    """
    planned = planned or plan(world, attack)
    shot, check = planned.shots[0], planned.check
    target, blow = world.cast[shot.target], shot.blow
    usual = defenses.guard(world, target, blow.carries)
    if target.past_harm or "disarm" in attack.options:
        usual = usual._replace(stopped="it deals no damage")
    needs = shot.number - check.die.bonus - net(check.modifiers)
    grades = [Way(needs, blow.damage, usual), Way(needs + RAISE, blow.with_raise, usual)]
    if shot.cover:
        through = blow.carries.but(obstacle=int(attack.options["obstacle"]))
        behind = usual._replace(to_beat=defenses.to_beat(world, target, through))
        grades.insert(0, Way(needs - shot.cover, blow.damage, behind))
    aimed = tuple(each.target == shot.target for each in planned.shots[: check.count])
    once = bool(blow.damage and blow.damage.uses)
    if planned.sure and blow.damage:
        odds = swarm_odds(blow.damage, usual, shaken=target.has("shaken"))
    else:
        odds = graded_odds(check, tuple(grades), aimed, target.has("shaken"), once)
    if planned.style.area and (evasion := templates.evasion(situation(world, attack, target.id))):
        return _unless(chances.at_least(evasion, USUAL_TARGET), odds)
    return odds


def _unless(evaded: float, odds: AttackOdds) -> AttackOdds:
    """To Evade counts as a miss."""
    caught = 1 - evaded
    wounds = tuple(each * caught for each in odds.wounds)
    return AttackOdds(
        evaded + odds.miss * caught, odds.no_effect * caught, odds.shaken * caught, wounds
    )


def swarm_odds(damage: TraitCheck | SumCheck, guard: Guard, *, shaken: bool = False) -> AttackOdds:
    """For damage that needs no attack roll."""
    assert isinstance(damage, SumCheck)
    found = _landing(damage, guard, shaken, MISS)
    return AttackOdds(0.0, found[NO_EFFECT], found[SHAKEN], tuple(found[SHAKEN + 1 :]))


@lru_cache(maxsize=1024)
def graded_odds(
    check: TraitCheck,
    grades: tuple[Way, ...],
    aimed: tuple[bool, ...],
    shaken: bool,
    doubles_once: bool,
) -> AttackOdds:
    def after(before: int, grade: Way) -> list[float]:
        damage = grade.damage
        if damage and doubles_once and before != MISS:
            damage = damage.but(factor=1)
        return _landing(damage, grade.guard, shaken or before >= SHAKEN, before)

    starts = range(OUTCOMES if check.count > 1 else 1)
    landings = [[after(before, grade) for grade in grades] for before in starts]
    found = [0.0] * OUTCOMES
    for weight, dice in _throws(check, [grade.needs for grade in grades]):
        now = [weight] + [0.0] * (OUTCOMES - 1)
        for reached, is_aimed in zip(dice, aimed, strict=True):
            if is_aimed:
                now = _one_die(now, reached, landings)
        found = [so_far + more for so_far, more in zip(found, now, strict=True)]
    miss = max(1 - sum(found[NO_EFFECT:]), 0.0)
    return AttackOdds(miss, found[NO_EFFECT], found[SHAKEN], tuple(found[SHAKEN + 1 :]))


def _landing(damage: SumCheck | None, guard: Guard, shaken: bool, before: int) -> list[float]:
    """The chance of each outcome once a hit is added to the outcome so far."""
    found = [0.0] * OUTCOMES
    tails = [0.0]
    if damage and not guard.stopped:
        margins = range(0, (MOST_WOUNDS + 1) * RAISE, RAISE)
        tails = [*(chances.at_least(damage, guard.to_beat + margin) for margin in margins), 0.0]
    found[max(before, NO_EFFECT)] = 1 - tails[0]
    for raises in range(len(tails) - 1):
        wounds = guard.wounds_taken(guard.wounds_faced(raises * RAISE, shaken=shaken))
        found[min(max(before, SHAKEN) + wounds, OUTCOMES - 1)] += tails[raises] - tails[raises + 1]
    return found


def _one_die(
    now: list[float], reached: list[float], landings: list[list[list[float]]]
) -> list[float]:
    """`reached` is the die's chance of each grade or better."""
    after = [chance * (1 - reached[0]) for chance in now]
    for grade, (own, better) in enumerate(zip(reached, [*reached[1:], 0.0], strict=True)):
        for before, chance in enumerate(now):
            if share := chance * (own - better):
                landing = landings[before][grade]
                for outcome in range(before, OUTCOMES):
                    after[outcome] += share * landing[outcome]
    return after


def _throws(check: TraitCheck, needs: list[int]) -> Iterator[tuple[float, list[list[float]]]]:
    """Cases in which the dice are independent: a weight, and each die's chance of each grade."""
    if check.count == 1:
        bare = check.but(modifiers=())
        yield 1.0, [[chances.at_least(bare, value + check.die.bonus) for value in needs]]
        return
    for bonus, chance in chances.bonus_spread(len(check.bonus_dice), needs[-1]):
        for weight, dice in _cases(check.die.sides, check.wild, check.count, needs[-1] - bonus):
            yield chance * weight, [[die(value - bonus) for value in needs] for die in dice]


def _cases(sides: int, wild: int, dice: int, most: int) -> Iterator[tuple[float, list[Reaches]]]:
    """Every way but a Critical Failure for several dice to fall. Values from `most` are alike."""
    for faces in product((1, 2), repeat=dice):
        # With no Wild Die, or a 1 on it, the Trait dice stand as they are.
        if not arithmetic.critical(list(faces), 1 if wild else None):
            ones = faces.count(1)
            weight = (1 / sides) ** ones * acing(sides, 2) ** (dice - ones) / (wild or 1)
            yield weight, [_only_one if face == 1 else partial(_from, sides, 2) for face in faces]
    if not wild:
        return
    # Otherwise the Wild Die may stand in for the first of the lowest dice.
    for lowest in count(1):
        same, higher = acing(sides, lowest), acing(sides, lowest + 1)
        level, above = partial(_from, sides, lowest), partial(_from, sides, lowest + 1)
        if lowest >= most or same**dice < chances.NEGLIGIBLE:
            yield same**dice * acing(wild, 2), [level] * dice
            return
        for place in range(dice):
            later = dice - place - 1
            weight = higher**place * (same - higher) * same**later * acing(wild, 2)
            yield weight, [*[above] * place, partial(_wild_or, wild, lowest), *[level] * later]


def _only_one(value: int) -> float:
    return float(value <= 1)


def _from(sides: int, floor: int, value: int) -> float:
    """For a die that is known to show `floor` or more."""
    return acing(sides, max(value, floor)) / acing(sides, floor)


def _wild_or(wild: int, shown: int, value: int) -> float:
    return 1.0 if value <= shown else _from(wild, 2, value)


def successes_by_die(check: TraitCheck) -> dict[tuple[int, ...], float]:
    """The chance of each way for its dice to miss, hit or raise. A Critical Failure is not one."""
    needs = (check.target or 0) - check.die.bonus - net(check.modifiers)
    found: defaultdict[tuple[int, ...], float] = defaultdict(float)
    for weight, dice in _throws(check, [needs, needs + RAISE]):
        # A lone die's chances leave out a Critical Failure, and several dice's weights do.
        whole = 1 - chances.critical(check) if check.count == 1 else 1.0
        ways = [(whole - hit, hit - raised, raised) for hit, raised in dice]
        for successes in product(range(3), repeat=check.count):
            found[successes] += weight * prod(
                way[n] for way, n in zip(ways, successes, strict=True)
            )
    return found
