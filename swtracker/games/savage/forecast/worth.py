"""What a move is worth, in Wounds, for choosing between moves. It reads the forecast's tables."""

from collections.abc import Callable
from math import prod

from swtracker.games.savage.forecast.change_tables import TARGET, Change
from swtracker.games.savage.forecast.compiled_rules import CompiledRules
from swtracker.games.savage.forecast.damage_tables import Struck
from swtracker.games.savage.forecast.fighter_kinds import PLAIN_CARD
from swtracker.games.savage.forecast.moves import Move
from swtracker.games.savage.forecast.outcome_tables import NONE, Int
from swtracker.games.savage.forecast.rerolling import HIT, RAISED
from swtracker.games.savage.stats import stats

SHAKEN = 0.4
LOST_TURN = 0.8


def enough(rules: CompiledRules, state: int) -> int:
    """The Wounds that would put them out."""

    def ask() -> int:
        body, world = rules.states.bodies[state], rules.states.posed((state, PLAIN_CARD))
        return stats.wound_limit(body, world) + 1 - body.wounds

    return rules.kept(("enough", state), ask)


def together(most: int, *worths: float) -> float:
    """Of several blows at one target, where those after the telling one are wasted."""
    return most * (1 - prod(1 - min(each / most, 1) for each in worths))


def _of_damage(outcomes: list[tuple[float, Struck]], most: int) -> float:
    if not any(struck.wounds for _, struck in outcomes):
        return 0.0  # Nothing comes of only Shaking someone for ever.
    wounds = ((p, min(each.wounds, each.most_wounds, most)) for p, each in outcomes if each.harms)
    return sum(chance * (count or SHAKEN) for chance, count in wounds)


def results(
    rules: CompiledRules, move: Move, actor: int, target: int, grade: int
) -> list[tuple[float, Change]]:
    part = move.follows(grade, hurt=False)
    if part is None or part.events:
        return []
    return rules.changes.changed(
        rules.parts.number((move, grade, False), part), actor, target, PLAIN_CARD, 0, PLAIN_CARD
    )


def by_grade(rules: CompiledRules, move: Move, actor: int, target: int) -> list[tuple[int, float]]:
    """The chances that one die hits, and that it raises."""
    rolled = rules.traits.rolled(rules.number_of(move), actor, target)
    return [(grade, sum(p for p, each in rolled if each.first == grade)) for grade in (HIT, RAISED)]


def of_harm(rules: CompiledRules, move: Move, actor: int, target: int) -> float:
    """The damage that it does to one target."""
    actor = rules.states.table.records[actor].as_roller

    def work_out() -> float:
        most, number, one_die = enough(rules, target), rules.number_of(move), 0.0
        for grade, chance in by_grade(rules, move, actor, target):
            if not chance:
                continue
            struck = rules.damage.blow(number, actor, target, PLAIN_CARD, 0, grade == RAISED, 0)
            one_die += chance * _of_damage(struck, most)
            for share, change in results(rules, move, actor, target, grade):
                if change.hit != NONE and change.hit_on == TARGET:
                    one_die += (
                        chance * share * _of_damage(rules.damage.hit(change.hit, target, 0), most)
                    )
        later = [of_harm(rules, move.second, actor, target)] if move.second else []
        return together(most, *[one_die] * move.dice, *later)

    return rules.kept(("harm", move, actor, target), work_out)


def of_effect(
    rules: CompiledRules, move: Move, actor: int, target: int, value: Callable[[int], float]
) -> float:
    """`value` is that of a state in which it may leave the target."""
    total = 0.0
    for grade, chance in by_grade(rules, move, actor, target):
        for share, change in results(rules, move, actor, target, grade) if chance else ():
            state: Int = change.actor if actor == target else change.target
            total += chance * share * value(state) if state != NONE else 0
    return total
