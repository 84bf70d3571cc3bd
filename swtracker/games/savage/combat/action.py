"""What applies to every action, be it an attack, a Test or a power."""

from collections.abc import Iterable, Sequence

from swtracker.core.refusal import Refused
from swtracker.games.savage.combat import active_effects
from swtracker.games.savage.combat.log import log
from swtracker.games.savage.dice.checks import Use
from swtracker.games.savage.model.combatant import Combatant
from swtracker.games.savage.model.world import Table, change_row, get_underway
from swtracker.games.savage.rules.kinds import WarningRule
from swtracker.games.savage.rules.vocabulary import Condition
from swtracker.games.savage.stats import statuses, timed_effects
from swtracker.games.savage.stats.facts import Facts, matching

MULTI_ACTION, RUNNING, AIM = "Multi-Action", "Running", "Aim"
RECOVERING = "Recovering"
"""From Shaken, under the 2011 rule: free actions only."""
WHOLE_TURN = "whole turn"
_HINDERING: tuple[Condition, ...] = ("shaken", "stunned", "bound", "defending")


def impediment(actor: Combatant) -> str:
    """Why the rules would not let them act. The GM may know better, so it is only a warning."""
    names = [statuses.title(each) for each in _HINDERING if actor.has(each)]
    if timed_effects.named(actor, RECOVERING):
        names.append(RECOVERING)
    return f"{actor.name} is {names[0]}" if names else ""


def warnings(facts: Facts, on: Sequence[str]) -> tuple[str, ...]:
    """All that the rules have against an action of this sort."""
    texts = (each.rule.text for each in matching(WarningRule, on, facts.on(on)))
    return tuple(dict.fromkeys(filter(None, (impediment(facts.actor), *texts))))


def warn(table: Table, who: str, found: Iterable[str]) -> None:
    for text in found:
        log(table, "reminder", "{text}", "You may allow it", who=who, text=text)


def require_standing(actor: Combatant) -> None:
    if actor.out:
        raise Refused(f"{actor.name} is out, and cannot act")


def spend(table: Table, who: str, *, free: bool = False, whole_turn: bool = False) -> None:
    """They have taken an action. A `free` one leaves them their turn."""
    get_underway(table)
    if not free:
        active_effects.drop(table, who, lambda each: each.rule == AIM)
    if whole_turn:
        active_effects.use(table, [Use(who, WHOLE_TURN, "turn")])
    row = table.state.fight.row_of.get(who)
    if row and not free and who not in row.acted:
        change_row(table, row.id, acted=(*row.acted, who))
