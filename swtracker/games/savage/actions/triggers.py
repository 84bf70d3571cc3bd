"""Rules that speak up when something happens: triggers, and notes for the GM."""

from typing import Any, TypeVar

from swtracker.core.commands import Command
from swtracker.core.prompts import USUAL, Given
from swtracker.core.refusal import Refused
from swtracker.games.savage.actions import steps
from swtracker.games.savage.actions.step_context import Context
from swtracker.games.savage.combat import active_effects
from swtracker.games.savage.combat.events import RuleEvent
from swtracker.games.savage.combat.log import log
from swtracker.games.savage.combat.rolls import asks
from swtracker.games.savage.model.combatant import Combatant
from swtracker.games.savage.model.world import Table, World, require_round
from swtracker.games.savage.rules.kinds import NoteRule, TriggerRule
from swtracker.games.savage.rules.own_rows import CounterRow
from swtracker.games.savage.stats import held_rules
from swtracker.games.savage.stats.facts import Facts, Match, candidates

R = TypeVar("R", NoteRule, TriggerRule)
MOST_NESTED = 6
"""One trigger can set off another, and that the first again."""


def _concerned(world: World, event: RuleEvent) -> list[str]:
    named = dict.fromkeys(filter(None, (event.attacker, event.target, *event.whom)))
    return [who for who in named or world.fight.row_of if who in world.cast]


def _facts(world: World, event: RuleEvent, who: str) -> Facts:
    """An event that nobody caused is its bearer's own."""
    attacker = world.cast.get(event.attacker, world.cast[who])
    target = world.cast.get(event.target, world.cast[who])
    facts = event.attack or Facts(world, attacker)
    return facts.also(event.facts).but(world=world, actor=attacker, target=target)


def _owned(kind: type[R], world: World, event: RuleEvent, who: str) -> list[Match[R]]:
    lent = event.attack.lent if event.attack and who == event.attacker else ()
    found = candidates(kind, (event.name,), Facts(world, world.cast[who], lent=lent))
    return [each.but(facts=_facts(world, event, who)) for each in found]


def hear(table: Table, event: RuleEvent) -> None:
    heard: set[int] = set()

    def is_first(match: Match[Any]) -> bool:
        """A shared counter's rules are everyone's, but hear each event only once."""
        row, rule = match.source.row, id(match.rule)
        if not (isinstance(row, CounterRow) and row.shared):
            return True
        first = rule not in heard
        heard.add(rule)
        return first

    may_hear = held_rules.may_reach(table.state, [("note", event.name), ("trigger", event.name)])
    for who in _concerned(table.state, event):
        if who not in table.state.cast or not (event.attack or may_hear(table.state.cast[who])):
            continue
        for note in _owned(NoteRule, table.state, event, who):
            if _is_due(note) and is_first(note):
                log(table, "reminder", "{who}: {text}", note.label, who=who, text=note.rule.text)
        for trigger in _owned(TriggerRule, table.state, event, who):
            context = Context(table, trigger, given=event.roll)
            if _is_due(context.now()) and is_first(trigger):
                _offer_or_fire(context, event)


def _is_due(match: Match[Any]) -> bool:
    able = not match.owner.out or match.rule.event == "incapacitated"
    return able and match.holds(match.rule.when) and not match.is_spent


def _offer_or_fire(context: Context, event: RuleEvent) -> None:
    table, match = context.table, context.match
    rule, owner = match.rule, match.owner
    if table.depth > MOST_NESTED:
        log(
            table,
            "reminder",
            "{rule} is stopped",
            "Rules keep setting each other off",
            rule=match.label,
        )
        return
    if event.unsure or rule.optional is True or (rule.optional and asks(table.state, owner.id)):
        words = f"{owner.name} {rule.offer}" if rule.offer else f"{owner.name}: {match.label}"
        answer = table.step(match.key, owner.id).offer(match.key, words, match.label)
        if answer is None:
            return
        context = context.but(given=answer.roll)
    if rule.limit:
        active_effects.use(table, [match.use])
    steps.run(context, rule.steps)


def tactics(world: World, combatant: Combatant) -> Match[TriggerRule] | None:
    """Deluxe's Tactician, who may also roll later than the fight's start."""
    found = candidates(TriggerRule, ("cards-dealt",), Facts(world, combatant))
    return next((each for each in found if each.key == "tactics" and not combatant.out), None)


class PlanBattle(Command):
    who: str
    roll: Given = USUAL

    def label(self, state: World) -> str:
        return f"{state.cast[self.who].name}'s spare cards"

    def run(self, table: Table) -> None:
        world = table.state
        match = tactics(world, world.cast[self.who])
        if match is None or self.who not in world.fight.row_of:
            raise Refused(f"{world.cast[self.who].name} is no Tactician who rolls for cards")
        require_round(world)
        steps.run(Context(table, match, given=self.roll), match.rule.steps)
