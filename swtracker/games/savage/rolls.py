"""How a rule gets a roll: from the tracker's dice or the table's, with every revision applied."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from swtracker.core.dice import Sum, Term, read_sum
from swtracker.core.events import Modifier
from swtracker.core.prompts import USUAL, Given, Prompt
from swtracker.core.refusal import Refused
from swtracker.core.table import Step
from swtracker.games.savage import figures, timed
from swtracker.games.savage.arithmetic import USUAL_TARGET
from swtracker.games.savage.checks import WILD_DIE, Attempt, Check, Roll, SumCheck, TraitCheck
from swtracker.games.savage.combatant import Combatant, Timed
from swtracker.games.savage.editions import edition_of
from swtracker.games.savage.effect_kinds import Effect
from swtracker.games.savage.forecast import phrases
from swtracker.games.savage.traits import D4
from swtracker.games.savage.world import Table, World

UNSKILLED = Modifier(-2, "unskilled")
ACING_D6 = Term(1, 6, explodes=True)
Criticals = Literal["stand", "one reroll", "reroll"]


def asks(world: World, who: str) -> bool:
    """Whether this character's rolls are made at the table."""
    return world.dice == "table" or (world.dice == "mixed" and world.cast[who].side == "hero")


@dataclass(frozen=True)
class Call:
    """A roll that a rule calls for."""

    check: Check
    kind: str
    """The word by which `reroll` and `amend` pick it."""
    prompt: Prompt
    asked: bool
    on_reroll: Sequence[Modifier] = ()
    criticals: Criticals = "stand"
    no_reroll: str = ""


def criticals_in(world: World) -> Criticals:
    if not (edition_of(world).criticals_stand or world.rule("critical-failures")):
        return "reroll"
    return "one reroll" if world.rule("dumb-luck") else "stand"


def _kept(attempts: list[Attempt], criticals: Criticals) -> tuple[Attempt, str]:
    """The attempt that counts, and why there can be no other."""
    failures = [index for index, each in enumerate(attempts) if each.critical]
    if not failures or criticals == "reroll":
        return max(attempts, key=lambda each: (not each.critical, sorted(each.totals)[::-1])), ""
    # A Critical Failure replaces every earlier result.
    if criticals == "stand":
        return attempts[-1], "A Critical Failure cannot be rerolled"
    spent = failures[0] < len(attempts) - 1
    return attempts[-1], "Dumb Luck allows only one Benny after a Critical Failure" * spent


def settle(step: Step, call: Call, given: Given = USUAL) -> Roll:
    first = step.obtain(call.prompt, given, call.asked)
    extra = [Modifier(first.modifier, "")]
    attempts = [_attempt(step, call, first, extra)]
    for answer in step.revisions:
        if answer.revision == "amend":
            extra.append(Modifier(answer.roll.modifier, "amended"))
            attempts = [each.amended(extra[-1]) for each in attempts]
            continue
        if answer.revision == "correct":
            attempts.pop()
        part = step.part(answer.revision)
        again = part.obtain(call.prompt, answer.roll, call.asked)
        own = [Modifier(again.modifier, ""), *(call.on_reroll if attempts else ())]
        attempts.append(_attempt(part, call, again, [*extra, *own]))

    kept, no_reroll = _kept(attempts, call.criticals)
    working = "; reroll: ".join(map(str, attempts))
    if len(attempts) > 1 and not kept.critical:
        working += f"; keeps {', '.join(map(str, kept.totals))}"
    if call.check.target is not None and not kept.critical:
        working += f" against {call.check.target}"
    roll = Roll(kept.totals, kept.critical, call.check.target, working, kept.faces)
    no_reroll = call.no_reroll or no_reroll
    for_a_benny = call.kind and step.who and not no_reroll
    odds = phrases.of_reroll(call.check, [*extra, *call.on_reroll], roll) if for_a_benny else ""
    step.conclude(call.check.result(roll), call.kind, no_reroll, odds)
    return roll


def _attempt(step: Step, call: Call, given: Given, extra: Sequence[Modifier]) -> Attempt:
    if given.kind in ("total", "die", "crit"):
        return call.check.told(given, extra)
    return call.check.thrown(step.cup(), extra)


def trait_check(
    world: World,
    who: str,
    trait: str,
    modifiers: Sequence[Modifier] = (),
    *,
    target: int | None = USUAL_TARGET,
    group: bool = False,
    wounds: bool = True,
    against: str = "",
    cap: str = "",
) -> TraitCheck:
    """`against` is the foe that it is aimed at. `cap` is a skill whose die it cannot exceed."""
    combatant = world.cast[who]
    die = figures.trait(combatant, trait)
    name = trait
    if cap and die:
        limit = figures.trait(combatant, cap)
        if limit is None or limit.height < die.height:
            die, name = limit, f"{trait} (capped by {cap})"
    known = figures.trait_modifiers(world, who, wounds=wounds, trait=trait, against=against)
    wild = WILD_DIE if combatant.wild_card or group else 0
    return TraitCheck(
        name,
        die or D4,
        wild,
        (*([] if die else [UNSKILLED]), *known, *modifiers),
        target,
        bonus_dice=tuple(figures.sources(combatant, Effect.CONVICTION, world, against=against)),
    )


def trait_roll(
    table: Table,
    who: str,
    trait: str,
    purpose: str = "",
    *,
    kind: str = "trait",
    given: Given = USUAL,
    modifiers: Sequence[Modifier] = (),
    target: int | None = USUAL_TARGET,
    group: bool = False,
    wounds: bool = True,
    prompt: str = "roll",
    cap: str = "",
) -> Roll:
    """The caller tells of the roll in its next event. `purpose` follows “Ada rolls Vigor”."""
    step = table.step(kind, who)
    check = trait_check(
        table.state, who, trait, modifiers, target=target, group=group, wounds=wounds, cap=cap
    )
    roll = roll_check(table, step, check, purpose, kind=kind, given=given, prompt=prompt)
    use_up(table, who, trait)
    return roll


def roll_check(
    table: Table,
    step: Step,
    check: TraitCheck,
    purpose: str,
    *,
    kind: str,
    given: Given = USUAL,
    prompt: str = "roll",
    assumed: Sequence[str] = (),
) -> Roll:
    """Roll a check that was worked out after its step was taken."""
    world = table.state
    roller = world.cast[step.who]
    question = Prompt(
        kind=prompt,
        title=f"{roller.name} rolls {check.name} {purpose}".strip(),
        detail=f"{check} against {check.target}" if check.target is not None else str(check),
        assumed=(*[check.name] * figures.assumed(roller, check.name), *assumed),
        odds=phrases.of_trait(check),
    )
    elan = on_reroll(world, step.who, check)
    call = Call(check, kind, question, asks(world, step.who), elan, criticals_in(world))
    return settle(step, call, given)


def on_reroll(world: World, who: str, check: TraitCheck) -> list[Modifier]:
    # Deluxe's Elan is in a Soak from the start, and must not count twice.
    elan = figures.bonuses(world.cast[who], Effect.BENNY_REROLL, world)
    return [each for each in elan if each not in check.modifiers]


def use_up(table: Table, who: str, trait: str, against: str = "") -> None:
    """Drop the effects that were good for the one roll just made."""
    timed.drop(
        table,
        who,
        lambda each: each.once and not _for_damage(each) and figures.applies(each, trait, against),
    )


def _for_damage(effect: Timed) -> bool:
    return bool(effect.effects.keys() & {Effect.DAMAGE, Effect.MELEE_DAMAGE}) and (
        Effect.TRAIT not in effect.effects
    )


def damage_dice(combatant: Combatant, damage: str) -> Sum:
    """The dice for damage such as `Str+d6`. All of them Ace."""
    strength = figures.attribute(combatant, "strength")
    text = re.sub(r"str(?:ength)?", strength, damage.partition("/")[0], flags=re.IGNORECASE)
    return read_sum(re.sub(r"(d[0-9]+)[!x]?", r"\1!", text, flags=re.IGNORECASE))


def with_d6(dice: Sum, count: int = 1) -> Sum:
    return replace(dice, terms=(*dice.terms, *[ACING_D6] * count))


def damage_check(
    world: World, who: str, damage: str, modifiers: Sequence[Modifier] = ()
) -> SumCheck:
    wielder = world.cast[who]
    conviction = len(figures.sources(wielder, Effect.CONVICTION, world))
    dice = with_d6(damage_dice(wielder, damage), conviction)
    return SumCheck(dice, (*figures.damage_modifiers(world, who), *modifiers))


def damage_roll(table: Table, who: str, damage: str, title: str, *, given: Given = USUAL) -> Roll:
    step = table.step("damage", who)
    return roll_damage(table, step, damage_check(table.state, who, damage), title, given=given)


def roll_damage(
    table: Table,
    step: Step,
    check: SumCheck,
    title: str,
    *,
    given: Given = USUAL,
    assumed: Sequence[str] = (),
) -> Roll:
    world = table.state
    question = Prompt(kind="damage", title=title, detail=str(check), assumed=tuple(assumed))
    may_reroll = edition_of(world).free_damage_rerolls or figures.effect(
        world.cast[step.who], Effect.DAMAGE_REROLL, world
    )
    no_reroll = "" if may_reroll else "Rerolling damage takes the No Mercy Edge"
    call = Call(check, "damage", question, asks(world, step.who), no_reroll=no_reroll)
    roll = settle(step, call, given)
    causes = {each.cause for each in check.modifiers}
    timed.drop(table, step.who, lambda each: each.once and each.name in causes)
    return roll


def table_roll(
    table: Table, who: str, name: str, count: int, sides: int, *, aces: bool = False
) -> int:
    """The bare sum of dice for one of the rulebook's tables."""
    step = table.step(name.lower().replace(" ", "-"), who)
    dice = f"{count if count > 1 else ''}d{sides}"
    check = SumCheck(read_sum(dice + "!" * aces))
    title = f"{name} for {table.state.cast[who].name}"
    question = Prompt(kind="table", title=title, detail=f"The sum of {dice}")
    total = settle(step, Call(check, "", question, table.state.dice == "table")).total
    if total < count or (total > count * sides and not aces):
        raise Refused(f"{dice} gives {count} to {count * sides}, not {total}")
    return total
