"""What comes round by itself, as a turn or a round starts or ends."""

from collections.abc import Callable
from functools import partial

from swtracker.core.prompts import USUAL, Given
from swtracker.games.savage.actions import fear, heroics
from swtracker.games.savage.actions.attacks import swarming
from swtracker.games.savage.actions.healing import treatment
from swtracker.games.savage.actions.powers import resisting, running
from swtracker.games.savage.combat import active_effects, dying, recovery
from swtracker.games.savage.combat.events import RuleEvent
from swtracker.games.savage.combat.rolls import asks
from swtracker.games.savage.model.combatant import Combatant, Timed
from swtracker.games.savage.model.fight import Due
from swtracker.games.savage.model.world import Table, World
from swtracker.games.savage.stats import timed_effects

Rule = Callable[[Table, str, Given], None]


def _roll_or_offer(table: Table, who: str, kind: str, label: str, rule: Rule) -> None:
    """The tracker makes its own rolls. One that is the table's is offered, and play goes on."""
    if not asks(table.state, who):
        rule(table, who, USUAL)
    elif answer := table.step(kind, who).offer(kind, f"{table.state.cast[who].name} {label}"):
        rule(table, who, answer.roll)


def turn_starts(table: Table, event: RuleEvent) -> None:
    """Before the timers tick."""
    who = event.target
    swarming.offer_to_engulf(table, who)
    if not table.state.cast[who].effects:
        return
    heroics.offer_more_conviction(table, who)
    if timed_effects.named(table.state.cast[who], fear.PANICKED) and not table.state.cast[who].out:
        _roll_or_offer(table, who, "calm", "rolls to stop running", fear.calm_down)


def turn_ends(table: Table, event: RuleEvent) -> None:
    """Before the timers tick."""
    who = event.target
    actor = table.state.cast[who]
    running.offer_upkeep(table, who)
    for effect in [] if actor.out else resisting.to_shake_off(table.state, actor):
        label = f"rolls to shake off {effect.name}" + (f" ({effect.trait})" if effect.trait else "")
        _roll_or_offer(table, who, "shakeoff", label, partial(resisting.shake_off, effect))
    swarming.offer_to_engulf(table, who)


def bleeding_before_the_deal(world: World) -> list[Combatant]:
    if world.edition.cards_for_the_fallen:
        return []
    return [each for each in world.present if each.has("bleeding-out") and not each.has("dead")]


def round_starts(table: Table, event: RuleEvent) -> None:
    """Before any card is dealt."""
    for bearer in [each for each in table.state.cast.values() if each.effects]:
        _lapse(table, bearer.id)
    for each in table.state.present:
        if (each.wounds or each.incapacitated) and treatment.can_regenerate(table.state, each):
            _roll_or_offer(
                table, each.id, "regenerate", "rolls to regenerate", treatment.regenerate
            )
    for each in bleeding_before_the_deal(table.state):
        recovery.recover(table, Due(kind="bleed", who=each.id))


def _lapse(table: Table, who: str) -> None:
    """Whatever belonged to an earlier round ends, unless it waits on someone's Hold."""
    world = table.state

    def over(effect: Timed) -> bool:
        if effect.last_round is None or effect.last_round >= world.fight.round:
            return False
        row = world.fight.lead_of(timed_effects.clock(world, who, effect))
        return effect.moment == "round" or not (row and row.phase == "holding")

    gone = active_effects.drop(table, who, over)
    fatal = [each for each in gone if "dying" in each.effects]
    active_effects.tell_of_end(table, who, (each for each in gone if each not in fatal))
    if fatal and not world.cast[who].has("dead"):
        dying.die(table, who, fatal[0].name)
