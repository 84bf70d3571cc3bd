"""Settling one roll: from the tracker's dice or the table's, with every revision applied."""

from collections.abc import Sequence
from typing import Literal

from swtracker.core.events import Modifier
from swtracker.core.prompts import USUAL, Choice, Given, Prompt
from swtracker.core.record import Record
from swtracker.core.refusal import Refused
from swtracker.core.table import Step
from swtracker.games.savage.dice import odds_text
from swtracker.games.savage.dice.checks import (
    CONFIRMING_DIE,
    Attempt,
    Check,
    FreeReroll,
    Rerolls,
    Roll,
    SumCheck,
    Toggle,
    TraitCheck,
    Use,
    toggled,
)
from swtracker.games.savage.model.world import World

FORCED = "forced"
"""A reroll that the roll's target demands."""
Criticals = Literal["stand", "one reroll", "reroll"]


class Call(Record):
    """A roll that a rule calls for."""

    check: Check
    kind: str
    """The word by which `reroll` and `amend` pick it."""
    prompt: Prompt
    asked: bool
    criticals: Criticals = "stand"


def criticals_in(world: World) -> Criticals:
    if not (world.edition.criticals_stand or world.rule("critical-failures")):
        return "reroll"
    return "one reroll" if world.rule("dumb-luck") else "stand"


def describing(prompt: Prompt, check: TraitCheck) -> Prompt:
    detail = str(check) if check.target is None else f"{check} against {check.target}"
    return prompt.but(detail=detail, odds=odds_text.of_trait(check), totals=check.count)


def _prompt(call: Call, extra: Sequence[Modifier], unsaid: Sequence[Toggle] = ()) -> Prompt:
    """The call's prompt, with its damage dice, or what has been added since, such as Elan."""
    prompt = call.prompt
    if isinstance(call.check, SumCheck) and prompt.kind == "damage":
        prompt = prompt.but(dice=str(call.check.dice.but(bonus=0)))
    elif isinstance(call.check, TraitCheck) and any(each.amount for each in extra):
        prompt = describing(prompt, call.check.but(modifiers=(*call.check.modifiers, *extra)))
    if unsaid:
        return prompt.but(detail=f"{prompt.detail} · not counted: {', '.join(map(str, unsaid))}")
    return prompt


def settle(step: Step, call: Call, given: Given = USUAL) -> Roll:
    if step.simulation:
        simulated: Roll = step.simulation.roll(step.who, call)
        return simulated
    offered, rerolls = call.check.toggles, call.check.rerolls
    said = toggled(offered, given.toggles)
    first = step.obtain(_prompt(call, _added(given, said), _unsaid(call, said)), given, call.asked)
    said = toggled(offered, first.toggles)
    extra = _added(first, said)
    attempts = [_attempt(step, call, first, extra)]
    bought: Sequence[Modifier] = ()
    taken: list[str] = []
    for answer in step.revisions:
        if answer.revision == "amend":
            said = toggled(offered, (*(each.word for each in said), *answer.roll.toggles))
            for modifier in _added(answer.roll, said, "amended"):
                extra.append(modifier)
                attempts = [each.amended(modifier) for each in attempts]
            continue
        if answer.revision == "correct":
            attempts.pop()
        else:
            bought = () if answer.choice else rerolls.bought
            taken.append(answer.choice)
        if answer.choice == FORCED:
            attempts.clear()
        part = step.part(answer.revision)
        prompt = _prompt(call, [*extra, Modifier(answer.roll.modifier, ""), *bought])
        again = part.obtain(prompt, answer.roll, call.asked)
        if again.toggles:
            raise Refused("Add that word to the roll with amend")
        own = [Modifier(again.modifier, ""), *bought]
        attempts.append(_attempt(part, call, again, [*extra, *own]))
    kept, no_reroll = _kept(attempts, call.criticals)
    free, uses = _free_rerolls(rerolls, said, taken)
    working = _working(call, attempts, kept)
    roll = Roll(
        kept.totals, kept.critical, call.check.target, working, kept.faces, kept.final,
        toggles=tuple(said), uses=(*uses, *(use for each in said for use in each.uses)),
    )  # fmt: skip
    free = [each for each in free if each.suits(roll) and (each.after_critical or not no_reroll)]
    forced = rerolls.forced if roll.successes and FORCED not in taken else None
    no_reroll = rerolls.refusal or no_reroll
    for_a_benny = call.kind and step.who and not no_reroll
    next_time = extra if free else [*extra, *rerolls.bought]
    unsaid = [] if kept.critical else _unsaid(call, said)
    step.conclude(
        call.check.result(roll),
        call.kind,
        no_reroll=no_reroll,
        odds=odds_text.of_reroll(call.check, next_time, roll) if for_a_benny else "",
        name=free[0].name if free else "",
        forced=forced.name if forced else "",
        toggles=tuple(Choice(word=each.word, label=str(each)) for each in unsaid),
    )
    return roll


def _attempt(step: Step, call: Call, given: Given, extra: Sequence[Modifier]) -> Attempt:
    if isinstance(call.check, TraitCheck) and call.check.confirms(given) and len(given.values) == 1:
        given = given.but(values=(1, step.roller().throw(CONFIRMING_DIE).total))
    if given.kind in ("total", "die", "crit"):
        return call.check.told(given, extra)
    return call.check.thrown(step.roller(), extra)


def _kept(attempts: list[Attempt], criticals: Criticals) -> tuple[Attempt, str]:
    """The attempt that counts, and why there can be no other."""
    failures = [index for index, each in enumerate(attempts) if each.critical]
    if not failures or criticals == "reroll":
        return max(attempts, key=lambda each: (not each.critical, sorted(each.totals)[::-1])), ""
    # A Critical Failure replaces every earlier result.
    if criticals == "stand":
        return attempts[-1], "A Critical Failure cannot be rerolled"
    spent = failures[0] < len(attempts) - 1
    return attempts[-1], "Dumb Luck allows only one Benny after a Critical Failure" if spent else ""


def _unsaid(call: Call, said: Sequence[Toggle]) -> list[Toggle]:
    """Those that could still make a difference."""
    taken = {each.option for each in said}
    telling = (each for each in call.check.toggles if each.add or each.free or each.resisted_by)
    return [each for each in telling if each.option not in taken]


def _added(given: Given, said: Sequence[Toggle], cause: str = "") -> list[Modifier]:
    """The last of `said` are this one's own."""
    own = said[len(said) - len(given.toggles) :]
    added = (Modifier(given.modifier, cause), *(each.modifier for each in own))
    return [each for each in added if each.amount]


def _free_rerolls(
    rerolls: Rerolls, said: Sequence[Toggle], taken: Sequence[str]
) -> tuple[list[FreeReroll], list[Use]]:
    """Those that are left, and what the others used up."""
    left = [*(free for each in said for free in each.free), *rerolls.free]
    forced = rerolls.forced
    uses = [forced.use] if forced and forced.use and FORCED in taken else []
    for name in taken:
        if found := next((each for each in left if each.name == name), None):
            left.remove(found)
            uses += [found.use] if found.use else []
    return left, uses


def _working(call: Call, attempts: list[Attempt], kept: Attempt) -> str:
    working = "; reroll: ".join(map(str, attempts))
    if len(attempts) > 1 and not kept.critical:
        working += f"; keeps {', '.join(map(str, kept.totals))}"
    if call.check.target is not None and not kept.critical:
        working += f" against {call.check.target}"
    return working
