"""The tables of Trait rolls: a move's first roll, and a Soak."""

from functools import partial
from typing import NamedTuple

from swtracker.core.events import net
from swtracker.core.refusal import Refused
from swtracker.games.savage.actions.attacks import plan as planning
from swtracker.games.savage.combat.rolls import trait_check
from swtracker.games.savage.dice import chances
from swtracker.games.savage.dice.arithmetic import RAISE, USUAL_TARGET
from swtracker.games.savage.dice.checks import Rerolls, TraitCheck
from swtracker.games.savage.forecast import grading
from swtracker.games.savage.forecast.catalog import CARD, COMPANY, NUMBER, PAIR, STATE, Catalog
from swtracker.games.savage.forecast.damage_tables import MOST_RAISES
from swtracker.games.savage.forecast.fighter_kinds import PLAIN_CARD
from swtracker.games.savage.forecast.moves import AttackMove, CastMove
from swtracker.games.savage.forecast.outcome_tables import Flag, Int, OutcomeTables
from swtracker.games.savage.forecast.rerolling import CRITICAL, MISS, grade_of, rerolled
from swtracker.games.savage.forecast.stand_ins import for_roll
from swtracker.games.savage.stats import roll_terms, stats


class Rolled(NamedTuple):
    own: Int
    first: Int
    """The grade of the first die, against its target."""
    dice: Int
    """Two bits for the grade of each."""
    spends: Int
    """The part that uses up its rerolls."""


class Soaked(NamedTuple):
    successes: Int
    may_reroll: Flag
    spends: Int


class TraitTables:
    def __init__(self, catalog: Catalog) -> None:
        self._catalog, self._states = catalog, catalog.states
        self.rolls: OutcomeTables[Rolled] = OutcomeTables(
            Rolled, self.rolled, NUMBER, *PAIR, 3, 1, CARD
        )
        self.soaks: OutcomeTables[Soaked] = OutcomeTables(
            Soaked, self.soak, STATE, CARD, COMPANY, 1
        )

    def rolled(
        self,
        move: int,
        actor: int,
        target: int,
        card: int = PLAIN_CARD,
        company: int = 0,
        gang: int = 0,
        again: int = 0,
        target_card: int = PLAIN_CARD,
    ) -> list[tuple[float, Rolled]]:
        """`again` is for a reroll that a Benny bought."""
        catalog = self._catalog
        made, criticals = catalog.moves.things[move], catalog.criticals
        target = self._states.apart(target, actor)
        try:
            if isinstance(made, AttackMove) and not made.planned.style.area:
                check, shift = self.to_hit(made, actor, target, card, company, gang)
                grades = grading.of_attack(criticals, _bought(check) if again else check, shift)
            elif isinstance(made, CastMove):
                unhurt, shift = self._hurt(actor)
                contest = self.contest(made, unhurt, target, card, company, target_card)
                grades = grading.of_contest(criticals, contest, shift)
            else:
                grades = made.grades(*catalog.pose(actor, target, card, company, target_card))
        except Refused:
            grades = grading.FAILED
        return [
            (p, Rolled(own, dice[0], _packed(dice), catalog.spending(uses)))
            for p, own, dice, uses in grades
        ]

    def contest(
        self, move: CastMove, actor: int, target: int, card: int, company: int, target_card: int
    ) -> grading.Contest:
        catalog, aimed_later = self._catalog, move.row.damage or move.row.area
        if aimed_later and not move.resisted:
            target = catalog.stand_ins.of(move, actor, target, company, for_roll(move))
        asked = (actor, target, card, company, target_card)

        def ask() -> grading.Contest:
            world, who, foe = catalog.pose(*asked)
            key = (actor, card, company) if aimed_later and not move.resisted else asked
            check = catalog.kept(("check", move, *key), lambda: move.check(world, who, foe))
            return move.contest(check, world, foe)

        return catalog.kept((move, *asked), ask)

    def to_hit(
        self, move: AttackMove, actor: int, target: int, card: int, company: int, gang: int
    ) -> tuple[TraitCheck, int]:
        """The check at a stand-in, and what Wounds, Gang Up and the real Parry add to it."""
        catalog = self._catalog

        def check(actor: int, target: int, card: int, company: int, gang: int) -> TraitCheck:
            like = catalog.stand_ins.of(move, actor, target, company, for_roll(move))

            def ask() -> TraitCheck:
                posed = catalog.pose(actor, like, card, company)
                return planning.to_hit(move.situation(*posed, gang))

            return catalog.kept((move, actor, like, card, company, gang), ask)

        def parry() -> int:
            world = self._states.posed((target, PLAIN_CARD), company=company)
            return stats.parry(self._states.bodies[target], world)

        unhurt, shift = self._hurt(actor)
        if gang:
            first = self._states.first_of
            ganging = partial(check, first(actor), first(target), PLAIN_CARD, 0)
            shift += net(ganging(gang).modifiers) - net(ganging(0).modifiers)
        found = check(unhurt, target, card, company, 0)
        if move.melee:
            shift += (found.target or 0) - catalog.kept(("parry", target, company), parry)
        return found, shift

    def _hurt(self, state: int) -> tuple[int, int]:
        """The same state without Wounds or Fatigue, and what those take from any Trait roll."""
        states = self._states

        def any_roll(state: int) -> int:
            world = states.posed((state, PLAIN_CARD))
            return net(roll_terms.on_every_roll(world, states.bodies[state].id))

        unhurt = states.table.records[state].as_striker
        if unhurt == state:
            return state, 0
        shift = self._catalog.kept(("hurt", state), lambda: any_roll(state) - any_roll(unhurt))
        return unhurt, shift

    def soak(self, state: int, card: int, company: int, again: int) -> list[tuple[float, Soaked]]:
        world = self._states.posed((state, card), company=company)
        check = trait_check(world, self._states.bodies[state].id, "Vigor", on=("soak",))
        check = _bought(check) if again else check
        needed = range(USUAL_TARGET, MOST_RAISES * RAISE + 1, RAISE)
        critical = chances.critical(check)
        tails = [1 - critical, *(chances.at_least(check, each) for each in needed), 0.0]
        ways = [(tails[n] - tails[n + 1], grade_of(n), n) for n in range(len(needed) + 1)]
        return [
            (p, Soaked(successes, grade == MISS, self._catalog.spending(uses)))
            for p, grade, successes, uses in rerolled(
                self._catalog.criticals, check, [(critical, CRITICAL, 0), *ways]
            )
        ]


def _bought(check: TraitCheck) -> TraitCheck:
    """Rolled again for a Benny, once the free rerolls are gone."""
    modifiers = (*check.modifiers, *check.rerolls.bought)
    return check.but(modifiers=modifiers, rerolls=Rerolls(forced=check.rerolls.forced))


def _packed(dice: tuple[int, ...]) -> int:
    return sum(grade << 2 * place for place, grade in enumerate(dice))
