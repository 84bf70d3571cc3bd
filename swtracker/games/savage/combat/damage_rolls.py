"""The damage rolls that a rule calls for. `harm` applies their totals."""

import re
from collections.abc import Sequence
from functools import partial

from swtracker.core.dice import Sum, read_sum
from swtracker.core.events import Modifier
from swtracker.core.prompts import USUAL, Given, PlayerPrompt, Prompt
from swtracker.core.table import Step
from swtracker.games.savage.combat import active_effects
from swtracker.games.savage.combat.roll_resolution import Call, settle
from swtracker.games.savage.combat.rolls import asks, pay_for
from swtracker.games.savage.dice.checks import Roll, SumCheck
from swtracker.games.savage.model.combatant import Combatant
from swtracker.games.savage.model.world import Table, World
from swtracker.games.savage.stats import roll_terms, stats
from swtracker.games.savage.stats.facts import Facts
from swtracker.games.savage.stats.modifiers import adjustment

ADDING = {"damage", "melee_damage"}


def damage_dice(world: World, combatant: Combatant, damage: str) -> Sum:
    """The dice for damage such as `Str+d6`. All of them Ace."""
    strength = stats.attribute(combatant, "strength", world)
    text = re.sub(r"str(?:ength)?", strength, damage.partition("/")[0], flags=re.IGNORECASE)
    if "spirit" in text.casefold():
        text = re.sub(r"(?i)spirit", stats.attribute(combatant, "spirit", world), text)
    return read_sum(re.sub(r"(d[0-9]+)[!x]?", r"\1!", text, flags=re.IGNORECASE))


def damage_check(
    world: World, who: str, damage: str, modifiers: Sequence[Modifier] = ()
) -> SumCheck:
    return check_for(Facts(world, world.cast[who]), damage, (), modifiers)


def damage_roll(table: Table, who: str, damage: str, title: str, *, given: Given = USUAL) -> Roll:
    step = table.step("damage", who)
    check = damage_check(table.state, who, damage)
    roll = roll_damage(table, step, check, title, given=given)
    active_effects.use(table, check.uses)
    return roll


def roll_damage(
    table: Table,
    step: Step,
    check: SumCheck,
    title: str,
    *,
    given: Given = USUAL,
    assumed: Sequence[str] = (),
    victim: str = "",
) -> Roll:
    world = table.state
    question = Prompt(
        kind="damage",
        title=title,
        detail=str(check),
        assumed=tuple(assumed),
        subject=victim,
        for_player=PlayerPrompt(title="Roll damage", dice=str(check.dice.but(bonus=0))),
    )
    call = Call(check, "damage", question, asks(world, step.who))
    roll = settle(step, call, given)
    pay_for(table, step.who, roll)
    causes = {each.cause for each in check.modifiers}
    active_effects.drop(
        table,
        step.who,
        lambda each: each.once and each.name in causes and not ADDING.isdisjoint(each.effects),
    )
    return roll


def check_for(
    facts: Facts, damage: str, on: Sequence[str] = (), modifiers: Sequence[Modifier] = ()
) -> SumCheck:
    selectors = ("damage", *on)
    facts = facts.also({"damage:strength": "str" in damage.casefold()})
    terms = partial(adjustment, selectors, after=modifiers)
    made = terms(facts)
    dice = damage_dice(facts.world, facts.actor, damage)
    for more, _ in made.bonus_dice:
        dice = _joined(dice, damage_dice(facts.world, facts.actor, more))
    return SumCheck(
        dice,
        tuple(made.modifiers),
        factor=made.factor,
        uses=tuple(made.uses),
        rerolls=roll_terms.rerolls(selectors, facts),
        toggles=roll_terms.toggles(selectors, facts, terms),
    )


def _joined(dice: Sum, more: Sum) -> Sum:
    """2d6 and a d6 make 3d6. A single die may be Strength, and stays apart."""
    terms = list(dice.terms)
    for term in more.terms:
        last = terms[-1]
        if last.count > 1 and last.but(count=term.count) == term:
            terms[-1] = last.but(count=last.count + term.count)
        else:
            terms.append(term)
    return Sum(tuple(terms), dice.bonus + more.bonus)
