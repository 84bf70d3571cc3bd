"""Carrying out the steps of a trigger or a power."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from swtracker.core.events import Modifier
from swtracker.core.prompts import USUAL, Given
from swtracker.games.savage.actions import (
    creature_steps,
    final_steps,
    own_steps,
)
from swtracker.games.savage.actions.step_context import Context
from swtracker.games.savage.combat import (
    picking,
    roll_tables,
)
from swtracker.games.savage.combat.log import log
from swtracker.games.savage.combat.rolls import table_roll, trait_roll
from swtracker.games.savage.dice import arithmetic
from swtracker.games.savage.dice.arithmetic import USUAL_TARGET
from swtracker.games.savage.model.combatant import Combatant
from swtracker.games.savage.model.statblock import StatBlock
from swtracker.games.savage.model.world import Table, World
from swtracker.games.savage.rules.index import Source
from swtracker.games.savage.rules.kinds import TriggerRule
from swtracker.games.savage.rules.own_rows import TableRow
from swtracker.games.savage.rules.power_steps import PowerStep
from swtracker.games.savage.rules.rows import RuleRow
from swtracker.games.savage.rules.steps import (
    ArriveStep,
    CardStep,
    CaughtStep,
    ChanceStep,
    ContestStep,
    CounterStep,
    LinkedStep,
    OfferStep,
    RollStep,
    Step,
    TableStep,
)
from swtracker.games.savage.stats import (
    arcane,
    stats,
)
from swtracker.games.savage.stats.facts import Facts, Match

MOST_NESTED_TABLES = 12
MOST_STEPS, MOST_STEPS_EACH = 300, 20
"""In one action, and more for each character."""


Handler = Callable[[Context, Any, str], None]


def run(context: Context, steps: Iterable[PowerStep]) -> None:
    for step in steps:
        if _is_overworked(context):
            return
        now = context.now()
        people = {"self": now.owner, "attacker": now.facts.actor, "target": now.facts.target}
        person = people[step.target]
        if person and _can_have(context.table.state, person, step) and now.holds(step.when):
            (context.handlers.get(step.do) or _STEPS[step.do])(
                context.but(match=now), step, person.id
            )


def _is_overworked(context: Context) -> bool:
    """Rules that each set off several others would take hours, however shallow they are kept."""
    table = context.table
    if table.steps_left is None:
        table.steps_left = MOST_STEPS + MOST_STEPS_EACH * len(table.state.cast)
    table.steps_left -= 1
    if table.steps_left == 0:
        why = "Rules keep setting each other off"
        log(table, "reminder", "{rule} is stopped", why, rule=context.match.label)
    return table.steps_left <= 0


def needs_someone(world: World, step: PowerStep) -> bool:
    if isinstance(step, CounterStep):
        row = world.rulebook.counters.get(step.counter)
        return not (row and row.shared)
    return not isinstance(step, TableStep | ArriveStep | CardStep)


def _can_have(world: World, person: Combatant, step: PowerStep) -> bool:
    return person.id in world.cast or (not person.id and not needs_someone(world, step))


def run_for(
    table: Table, row: RuleRow, who: str, steps: tuple[Step, ...], known: Mapping[str, int] = {}
) -> None:
    """The steps of a table's result or of a card, for someone or for nobody."""
    world = table.state
    person = world.cast.get(who) or Combatant(id="", name="", side="foe", block=StatBlock(name=""))
    if not who and any(needs_someone(world, each) for each in steps):
        log(
            table, "reminder", "Nobody was named, so its effect on someone is left to you", row.name
        )
    rule = TriggerRule(kind="trigger", event="table-due", steps=())
    match = Match(rule, Source(row, row.name), person, Facts(world, person, person, known))
    run(Context(table, match), steps)


def roll_on(
    table: Table, row: TableRow, who: str, given: Given, known: Mapping[str, int] = {}
) -> None:
    if table.depth > MOST_NESTED_TABLES:
        log(table, "reminder", "{rule} is stopped", "Tables keep rolling each other", rule=row.name)
        return
    result = roll_tables.roll(table, row, who, given)
    table.depth += 1
    try:
        run_for(table, row, who, result.steps, known)
    finally:
        table.depth -= 1


def _table(context: Context, step: TableStep, who: str) -> None:
    table, match = context.table, context.match
    if row := table.state.rulebook.tables.get(step.table):
        roll_on(table, row, who, Given(modifier=match.number(step.add)), match.facts.known)


def _roll(context: Context, step: RollStep, who: str) -> None:
    table, match = context.table, context.match
    trait = stats.first_skill(table.state.cast[who], *step.trait)
    raised = context.raised or bool(match.value("attack:raise"))
    rival = match.value("roll:total")
    roll = trait_roll(
        table,
        who,
        trait,
        f"for {match.label}" if who == match.owner.id else f"against {match.label}",
        kind=step.kind or match.key,
        given=context.given,
        modifiers=[
            Modifier(match.number(step.add), match.label),
            Modifier(step.after_raise if raised else 0, "a raise"),
        ],
        target=rival if step.opposed else USUAL_TARGET,
        on=step.on,
    )
    log(
        table,
        "ability",
        "{who} rolls {trait}: {verdict}",
        roll.working,
        who=who,
        trait=trait,
        verdict=roll.verdict,
    )
    if roll.successes:
        following = (step.with_raise if roll.successes > 1 else ()) or step.success
    else:
        following = (step.critical if roll.critical else ()) or step.failure
    successes = roll.successes
    if step.opposed and not successes:
        successes = max(arithmetic.opposed(rival, roll.total), 1)
    run(context.but(successes=successes, given=USUAL), following)


def _offer(context: Context, step: OfferStep, who: str) -> None:
    table, match = context.table, context.match
    label = f"{table.state.cast[who].name} {step.label}"
    if answer := table.step(match.key, who).offer("power", label, match.label):
        run(context.but(given=answer.roll, handlers={}), step.steps)


def _contest(context: Context, step: ContestStep, who: str) -> None:
    table, match = context.table, context.match
    owner, against = match.owner.id, step.against
    rival = table.state.cast.get(match.source.by) if against == "arcane" else match.facts.target
    if rival is None:
        return
    against = arcane.skill(table.state, rival) if against == "arcane" else against
    purpose = f"for {match.label}"
    ours = trait_roll(table, owner, step.trait, purpose, given=context.given)
    message = "{who} rolls {trait}: {verdict}"
    log(table, "ability", message, ours.working, who=owner, trait=step.trait, verdict=ours.verdict)
    if not ours.successes:
        return
    theirs = trait_roll(
        table, rival.id, against, f"to resist {ours.total}", kind="resist", target=None
    )
    log(
        table,
        "ability",
        message,
        theirs.working,
        who=rival.id,
        trait=against,
        verdict=theirs.verdict,
    )
    if wins := arithmetic.opposed(ours.total, theirs.total_against(ours)):
        run(context.but(successes=wins, given=USUAL), step.success)


def _caught(context: Context, step: CaughtStep, who: str) -> None:
    table, match = context.table, context.match
    for victim in picking.victims(table, who, f"Who is caught by {match.label}?"):
        turned = match.but(facts=match.facts.but(target=table.state.cast[victim]))
        run(context.but(match=turned), step.steps)


def _linked(context: Context, step: LinkedStep, who: str) -> None:
    match = context.match
    for other in context.table.state.bearers:
        if (
            other.id != who
            and not other.out
            and any(final_steps.brought(match.source, e) for e in other.effects)
        ):
            turned = match.but(facts=match.facts.but(target=other))
            run(context.but(match=turned), step.steps)


def _chance(context: Context, step: ChanceStep, who: str) -> None:
    if table_roll(context.table, who, context.match.label, 1, 6) <= step.in_six:
        run(context, step.steps)


def _plain(handler: Callable[[Table, Match[Any], Any, str], None]) -> Handler:
    """For a step that leads to no others."""
    return lambda context, step, who: handler(context.table, context.match, step, who)


_STEPS: dict[str, Callable[[Context, Any, str], None]] = {
    **final_steps.HANDLERS,
    "roll": _roll,
    "table": _table,
    "card": _plain(own_steps.draw),
    "injure": _plain(own_steps.injure),
    "offer": _offer,
    "contest": _contest,
    "caught": _caught,
    "linked": _linked,
    "hazard": _plain(creature_steps.expose),
    "remind": _plain(creature_steps.remind),
    "suffer": _plain(creature_steps.suffer),
    "wound": _plain(creature_steps.wound),
    "lift": _plain(creature_steps.lift),
    "chance": _chance,
}
