"""Each table that a forecast made is compared with the rule of play that it stands for."""

from functools import partial
from itertools import product

import pytest

from swtracker.app.savage import workers
from swtracker.core import table as core
from swtracker.core.dice import Sum
from swtracker.core.events import net
from swtracker.core.prompts import Answer, Given
from swtracker.games.savage import listeners
from swtracker.games.savage.actions.attacks import plan as planning
from swtracker.games.savage.combat import harm
from swtracker.games.savage.dice import chances
from swtracker.games.savage.dice.checks import SumCheck
from swtracker.games.savage.forecast import branches, moves
from swtracker.games.savage.forecast.compiled_rules import CompiledRules, compiled
from swtracker.games.savage.forecast.fighter_kinds import PLAIN_CARD
from swtracker.games.savage.forecast.outcome_tables import NONE
from swtracker.games.savage.stats.defenses import Damage
from tests.games.savage.forecast import parties

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module", params=[("swade", parties.CASTERS), ("deluxe", parties.MONSTERS)])
def rules(request) -> CompiledRules:
    game, lines = request.param
    trial = parties.trial_of(lines, game)
    workers.forecast(trial, 30)
    return compiled(trial.world)


def test_every_attack_roll(rules):
    attacks = 0
    for key in rules.traits.rolls.made():
        number, actor, target, card, company, gang, _, _ = key
        move = rules.moves.things[number]
        if isinstance(move, moves.AttackMove) and not move.planned.style.area:
            world, who, foe = rules.pose(actor, target, card, company)
            real = planning.plan(world, move.command(who, (foe,), gang)).check
            check, shift = rules.traits.to_hit(move, actor, target, card, company, gang)
            assert (check.die, check.wild, check.count) == (real.die, real.wild, real.count)
            assert check.target - net(check.modifiers) - shift == real.target - net(real.modifiers)
            assert sum(chance for chance, _ in rules.traits.rolled(*key)) == pytest.approx(1)
            attacks += 1
    assert attacks > 100


def test_a_simpler_state_stands_for_the_whole_one(rules):
    records, compared = rules.states.table.records, 0
    attacks = [each for each in rules.moves.things if isinstance(each, moves.AttackMove)]
    for move in attacks[::11]:
        ours = [n for n, body in enumerate(rules.states.bodies) if body.id == move.attack.who]
        theirs = [n for n, body in enumerate(rules.states.bodies) if body.id in move.attack.targets]
        for actor, target in product(ours[::9], theirs[::5]):
            if records[actor].down or records[target].down or move.planned.style.area:
                continue
            whole = rules.pose(actor, target, PLAIN_CARD, 0)
            aimed = records[target].as_target
            roller = rules.pose(records[actor].as_roller, aimed, PLAIN_CARD, 0)
            striker = rules.pose(records[actor].as_striker, aimed, PLAIN_CARD, 0)
            assert move.grades(*whole) == move.grades(*roller)
            assert move.blow(*whole) == move.blow(*striker)
            compared += 1
    assert compared > 20


def test_every_total_of_damage_with_and_without_a_soak(rules):
    states = rules.states
    simple = (n for n, body in enumerate(states.bodies) if not (body.out or body.effects))
    for state, total, soak in product(list(simple)[::4], range(4, 30, 3), (0, 3, 4, 8)):
        body, damage = states.bodies[state], Damage(total=total)
        if soak and not body.wild_card:
            continue
        table = core.Table(states.posed((state, PLAIN_CARD)), "", listener=listeners.dispatch)
        answer = Answer(choice="soak" if soak else "take", roll=Given(kind="total", values=(soak,)))
        table.guess = lambda prompt, answer=answer: answer
        harm.hit(table, body.id, damage)
        real = states.table.records[states.after(table.state, body.id)]

        sure = (SumCheck(Sum((), total)), Damage(total=0))
        hit = rules.hits.number(("sure", total), sure)
        (struck,) = (
            e for p, e in rules.damage.hit(hit, states.table.records[state].as_target, 0) if p
        )
        faced = struck.wounds_if_shaken if body.has("shaken") else struck.wounds
        if not struck.harms or 0 < faced <= soak // 4:
            assert (real.wounds, real.shaken) == (body.wounds, body.has("shaken") and not faced)
            continue
        wounds = min(max(faced - soak // 4, 0), struck.most_wounds)
        ways = [
            change.actor for _, change in rules.changes.suffered(state, wounds, struck.damage, 0)
        ]
        seen = [states.table.records[state if each == NONE else each] for each in ways]
        assert real in seen or (real.down and all(each.down for each in seen))


def test_every_other_rule_on_the_whole_states(rules):
    """A rule that was tried on simpler states goes the same ways on the whole ones."""
    for key in list(rules.changes.steps.made())[::3]:
        part, actor, target, card, company, theirs = key
        key[2] = target = rules.states.apart(target, actor)
        rule, ids = rules.parts.things[part], [rules.states.bodies[e].id for e in (actor, target)]
        world = rules.states.posed((actor, card), (target, theirs), company=company, acting=True)
        found = branches.branches(world, lambda t, r=rule, ids=ids: r.rule(t, *ids), rule.forced)
        real = {change: chance for chance, change in rules.changes.as_changes(found, actor, target)}
        assert {change: chance for chance, change in rules.changes.changed(*key)} == pytest.approx(
            real
        )
        assert sum(real.values()) == pytest.approx(1, abs=1e-4)


def test_harm_to_a_simpler_state_stands_for_harm_to_the_whole_one(rules):
    keys = rules.changes.suffering.made()[::3]
    for state, wounds, sort, card in keys:
        (damage, injures), who = rules.damage.sorts.things[sort], rules.states.bodies[state].id
        suffer = partial(harm.suffer, who=who, wounds=wounds, damage=damage, injures=injures)
        found = branches.branches(rules.states.posed((state, card)), suffer)
        real = {change: chance for chance, change in rules.changes.as_changes(found, state, state)}
        ours = rules.changes.suffered(state, wounds, sort, card)
        assert {change: chance for chance, change in ours} == pytest.approx(real)
    assert len(keys) > 20


def test_the_results_of_a_roll_have_its_exact_chances(rules):
    move = next(each for each in rules.moves.things if isinstance(each, moves.AttackMove))
    check = move.planned.check
    succeeding = sum(chance for chance, _, roll in branches.results(check) if roll.successes)
    assert succeeding == pytest.approx(chances.at_least(check, check.target))
