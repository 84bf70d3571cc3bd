"""Steps that Special Abilities need. Most go by the stat block's own line."""

from typing import Any

from swtracker.core.prompts import Prompt
from swtracker.games.savage.combat import active_effects, conditions, damage_rolls, harm
from swtracker.games.savage.combat.events import RuleEvent, emit
from swtracker.games.savage.combat.log import log
from swtracker.games.savage.combat.roll_resolution import Call, settle
from swtracker.games.savage.dice.checks import SumCheck
from swtracker.games.savage.model.combatant import Timed
from swtracker.games.savage.model.world import Table
from swtracker.games.savage.rules import own_text
from swtracker.games.savage.rules.steps import (
    HazardStep,
    LiftStep,
    RemindStep,
    SufferStep,
    WoundStep,
)
from swtracker.games.savage.stats.defenses import Damage
from swtracker.games.savage.stats.facts import Match


def expose(table: Table, match: Match[Any], step: HazardStep, who: str) -> None:
    if step.hazard != "fire":
        amount, line = match.number(step.add), match.source.line
        emit(table, RuleEvent("exposed", who, amount=amount, hazard=step.hazard, line=line))
    elif not table.state.cast[who].past_harm:
        emit(table, RuleEvent("ignited", who, match.owner.id))


def remind(table: Table, match: Match[Any], step: RemindStep, who: str) -> None:
    # The printed text may lean on its heading, as in "Weakness (Crown): Knock it off".
    printed = step.as_printed and own_text.text(match.source.line)
    text = match.source.line if printed else f"{match.label}: {step.text}"
    log(table, "reminder", "{who}, {text}", who=who, text=text)


def suffer(table: Table, match: Match[Any], step: SufferStep, who: str) -> None:
    victim, roll_step = table.state.cast[who], table.step("damage")
    dice = own_text.damage(match.source.line) or step.roll
    check = SumCheck(damage_rolls.damage_dice(table.state, victim, dice))
    title = f"{match.label} damage to {victim.name}"
    question = Prompt(kind="damage", title=title, detail=str(check), who=who)
    roll = settle(roll_step, Call(check, "damage", question, table.state.dice == "table"))
    log(
        table,
        "hazard",
        "{who} takes {total} damage from {cause}",
        roll.working,
        who=who,
        public="{who} takes {total} damage",
        total=roll.total,
        cause=match.label,
    )
    types = (
        *own_text.damage_types(match.source.line),
        *(["weakness"] if who == match.owner.id else []),
    )
    harm.hit(table, who, Damage(total=roll.total, heavy=True, types=types))


def wound(table: Table, match: Match[Any], step: WoundStep, who: str) -> None:
    count = match.number(step.wounds)
    if count < 1 or table.state.cast[who].past_harm:
        return
    if harm.face(table, who, count, match.label):
        conditions.gain(table, who, "shaken")


def lift(table: Table, match: Match[Any], step: LiftStep, who: str) -> None:
    def is_it(effect: Timed) -> bool:
        return effect.rule == step.name and effect.source == match.owner.id

    for bearer in list(table.state.cast) if step.from_everyone else [who]:
        active_effects.tell_of_end(table, bearer, active_effects.drop(table, bearer, is_it))
