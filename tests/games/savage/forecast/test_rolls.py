"""Free rerolls, opposed rolls and the fate of the fallen, each against its exact chance."""

import numpy as np
import pytest

from swtracker.games.savage.dice import chances
from swtracker.games.savage.dice.checks import FreeReroll, Rerolls, TraitCheck, Use
from swtracker.games.savage.dice.traits import D6
from swtracker.games.savage.forecast import branches, turn_rules
from swtracker.games.savage.forecast.compiled_fight import CompiledFight
from swtracker.games.savage.forecast.fights import Fights
from swtracker.games.savage.forecast.menus import Menus
from swtracker.games.savage.forecast.outcome_tables import NONE
from swtracker.games.savage.forecast.repertoire import Repertoire
from swtracker.games.savage.forecast.rerolling import CRITICAL, HIT, rerolled
from swtracker.games.savage.forecast.resolving import Resolver
from swtracker.games.savage.forecast.targeting import Targeting
from tests.games.savage.forecast import parties

CHECK = TraitCheck("Fighting", D6, wild=6)
SUCCESS, SNAKE_EYES = 0.75, 1 / 36
FAILURE = 1 - SUCCESS - SNAKE_EYES
CHI = Use("Ada", "Chi", "fight")
SWORD = "Skills: Fighting d6; Gear: sword (Str+d8)"


@pytest.mark.parametrize(
    ("rerolls", "criticals", "success", "used"),
    [
        (Rerolls(free=(FreeReroll("Luck"),)), "stand", SUCCESS * (1 + FAILURE), 0),
        (Rerolls(free=(FreeReroll("Luck"),)), "reroll", 1 - (1 - SUCCESS) ** 2, 0),
        (Rerolls(free=(FreeReroll("Chi", CHI, True),)), "stand", 1 - (1 - SUCCESS) ** 2, 0.25),
        (Rerolls(free=(FreeReroll("Ones", only_after="one"),)), "reroll", SUCCESS * 13 / 12, 0),
        (Rerolls(forced=FreeReroll("Chi", CHI)), "stand", SUCCESS**2, SUCCESS),
    ],
)
def test_free_rerolls(rerolls, criticals, success, used):
    check = CHECK.but(rerolls=rerolls)
    ways = rerolled(criticals, check, branches.results(check))
    assert sum(way[0] for way in ways) == pytest.approx(1)
    assert sum(p for p, grade, _, _ in ways if grade >= HIT) == pytest.approx(success)
    assert sum(p for p, _, _, uses in ways if uses) == pytest.approx(used)


def test_a_critical_failure_on_a_free_reroll_stands():
    check = CHECK.but(rerolls=Rerolls(free=(FreeReroll("Luck"),) * 2))
    ways = rerolled("stand", check, branches.results(check))
    critical = SNAKE_EYES * (1 + FAILURE + FAILURE**2)
    assert sum(p for p, grade, _, _ in ways if grade == CRITICAL) == pytest.approx(critical)
    succeeding = sum(p for p, grade, _, _ in ways if grade >= HIT)
    assert succeeding == pytest.approx(chances.with_free_rerolls(check, 4))


class Duel:
    """Many copies of a fight between the first two who are made."""

    def __init__(self, *lines, game="swade", count=4000):
        trial = parties.trial_of(lines, game)
        self.fight = fight = CompiledFight(trial.world, trial.tactics)
        self.fights = Fights(fight, count, [0, 0], "1")
        self.resolver = Resolver(self.fights, Targeting(self.fights, Menus(fight)))
        self.first = np.arange(count) * 2
        self.repertoire = Repertoire(fight.rules, *fight.kinds)

    def make(self, move):
        number = np.full(len(self.first), self.fight.rules.number_of(move))
        self.resolver.make(number, self.first, self.first + 1)

    def share(self, test, of=0):
        bodies = self.fight.rules.states.bodies
        return np.mean([bool(test(bodies[each])) for each in self.fights.state[self.first + of]])


def test_wounds_count_against_a_test():
    duel = Duel(f"new hero Ada: {SWORD}", f"new wildcard Cy: {SWORD}", "wounds Cy 3")
    test, rules = duel.repertoire.test(), duel.fight.rules
    hurt = duel.fight.state_of(1, duel.fight.world, duel.fight.fighters[1])
    # Cy's kind is unhurt in one of these, and starts with his Wounds in the other.
    fresh = Duel(f"new hero Ada: {SWORD}", f"new wildcard Cy: {SWORD}")
    fresh_test = fresh.repertoire.test()

    def wins(move, fight, state):
        rolled = rules.traits.rolled(rules.number_of(move), fight.state[0], state)
        return sum(chance for chance, each in rolled if each.first >= HIT)

    expected = wins(test, duel.fight, hurt)
    assert expected > wins(fresh_test, fresh.fight, fresh.fight.state[1]) + 0.15
    body = rules.states.bodies[fresh.fight.state[1]]
    fresh.fights.state[fresh.first + 1] = rules.states.number(body.but(wounds=3))
    fresh.make(fresh_test)
    assert fresh.share(lambda e: e.has("vulnerable"), of=1) == pytest.approx(expected, abs=0.03)


def test_a_reroll_that_comes_once_a_fight_is_used_up():
    duel = Duel(f"new hero Ada: {SWORD}; Edges: Chi", "new extra Wall: Parry: 4; Toughness: 90")
    attack, rules = duel.repertoire.attacks("")[0], duel.fight.rules

    def outcomes(state):
        roller = rules.states.table.records[state].as_roller
        return rules.traits.rolled(rules.number_of(attack), roller, duel.fight.state[1])

    duel.make(attack)
    states = duel.fights.state[duel.first]
    (spent,) = set(states.tolist()) - {duel.fight.state[0]}
    assert np.mean(states == spent) == pytest.approx(1 - SUCCESS, abs=0.03)
    assert all(each.spends == NONE for _, each in outcomes(spent))
    assert sum(p for p, each in outcomes(spent) if each.own >= HIT) == pytest.approx(SUCCESS)


@pytest.mark.parametrize(
    ("game", "dead", "bleeding"),
    # With three Wounds, it takes a 7 to succeed, and in Deluxe a 5 to live.
    [("swade", SNAKE_EYES, 25 / 36 - SNAKE_EYES), ("deluxe", 16 / 36, 9 / 36)],
)
def test_the_fate_of_the_fallen(game, dead, bleeding):
    duel = Duel(f"new hero Ada: {SWORD}", f"new extra Thug: {SWORD}", game=game)
    states = duel.fight.rules.states
    fallen = states.bodies[duel.fight.state[0]].but(wounds=3, incapacitated=True)
    duel.fights.state[duel.first] = states.number(fallen)
    duel.resolver.run_rule(turn_rules.meet_fate, duel.first)
    assert duel.share(lambda each: each.has("dead")) == pytest.approx(dead, abs=0.025)
    assert duel.share(lambda each: each.has("bleeding-out")) == pytest.approx(bleeding, abs=0.025)
    duel.resolver.run_rule(turn_rules.start_turn, duel.first)
    bled_to_death = bleeding * 25 / 36
    assert duel.share(lambda e: e.has("dead")) == pytest.approx(dead + bled_to_death, abs=0.025)
