"""The chance of each grade of a move's first roll, from worst to best.

In that order, one chance can stand for one roll against several targets.
"""

from collections import defaultdict
from functools import lru_cache
from typing import NamedTuple

from swtracker.core.events import Modifier, net
from swtracker.games.savage.combat.roll_resolution import Criticals
from swtracker.games.savage.dice import arithmetic, chances
from swtracker.games.savage.dice.checks import TraitCheck
from swtracker.games.savage.forecast import attack_odds, branches
from swtracker.games.savage.forecast.rerolling import (
    CRITICAL,
    HIT,
    MISS,
    Uses,
    grade_of,
    grade_of_total,
    rerolled,
)

Grades = list[tuple[float, int, tuple[int, ...], Uses]]
"""Each with its chance, the roller's own grade, that of each die, and the rerolls used up."""
CERTAIN: Grades = [(1.0, HIT, (HIT,), ())]
FAILED: Grades = [(1.0, MISS, (MISS,), ())]


class Contest(NamedTuple):
    check: TraitCheck
    shift: int
    """What counts only against its target."""
    opposing: TraitCheck | None


def of_attack(criticals: Criticals, check: TraitCheck, shift: int = 0) -> Grades:
    target = (check.target or 0) - shift - net(check.modifiers)
    bare = check.but(name="", modifiers=(), target=target)
    return rerolled(criticals, bare, _by_die(bare))


@lru_cache(maxsize=4096)
def _by_die(check: TraitCheck) -> list[tuple[float, int, tuple[int, ...]]]:
    found = [(chances.critical(check), CRITICAL, (CRITICAL,) * check.count)]
    by_dice = attack_odds.successes_by_die(check)
    for dice, chance in sorted(by_dice.items(), key=lambda each: max(each[0])):
        found.append((chance, grade_of(max(dice)), tuple(map(grade_of, dice))))
    return found


def unless_evaded(criticals: Criticals, grades: Grades, evasion: TraitCheck) -> Grades:
    tries = rerolled(criticals, evasion, branches.results(evasion))
    return [
        (p * share, own, (MISS,) if evaded >= HIT else dice, uses + more)
        for p, own, dice, uses in grades
        for share, evaded, _, more in tries
    ]


def of_contest(criticals: Criticals, contest: Contest, penalty: int = 0) -> Grades:
    check, shift, opposing = contest
    check = check.but(name="", modifiers=(Modifier(net(check.modifiers) + penalty, ""),))
    rerolls = (check.rerolls, opposing and opposing.rerolls)
    return _contested(criticals, check, shift, opposing, rerolls)


def _totals(criticals: Criticals, check: TraitCheck) -> list[tuple[float, int, int, Uses]]:
    critical = (chances.critical(check), CRITICAL, 1 + check.die.bonus + net(check.modifiers))
    others = ((p, grade_of_total(total, check), total) for p, total in branches.totals(check))
    return rerolled(criticals, check, [critical, *others])


@lru_cache(maxsize=1024)
def _contested(
    criticals: Criticals, check: TraitCheck, shift: int, opposing: TraitCheck | None, _: object
) -> Grades:
    """Checks that differ only in their rerolls are equal, so the cache is given those too."""
    found: defaultdict[tuple[int, int, Uses], float] = defaultdict(float)
    theirs = _totals(criticals, opposing) if opposing else []
    for chance, own, total, uses in _totals(criticals, check.but(target=arithmetic.USUAL_TARGET)):
        reached = total + shift
        against = own if own < HIT else grade_of(arithmetic.successes(reached))
        if against < HIT or not theirs:
            found[own, against, uses] += chance
            continue
        for share, grade, resisted, more in theirs:
            to_beat = min(resisted, reached - 1) if grade == CRITICAL else resisted
            wins = arithmetic.opposed(reached, to_beat)
            found[own, grade_of(wins), uses + more] += chance * share
    return [(p, own, (against,), uses) for (own, against, uses), p in sorted(found.items())]
