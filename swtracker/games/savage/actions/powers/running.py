"""Powers that are running. Each is a timed effect on its targets, timed by its caster's turns."""

from swtracker.core.record import Record
from swtracker.core.refusal import Refused
from swtracker.core.wording import counted
from swtracker.games.savage.combat import active_effects, power_points
from swtracker.games.savage.combat.events import RuleEvent
from swtracker.games.savage.combat.log import log
from swtracker.games.savage.combat.rolls import trait_roll
from swtracker.games.savage.dice.arithmetic import USUAL_TARGET
from swtracker.games.savage.model.combatant import Timed
from swtracker.games.savage.model.world import Table, World
from swtracker.games.savage.rules.index import Source
from swtracker.games.savage.rules.kinds import BaseRule
from swtracker.games.savage.stats import arcane, known_powers, timed_effects
from swtracker.games.savage.stats.facts import Facts, Match


class Running(Record):
    effect: Timed
    targets: tuple[str, ...]

    @property
    def name(self) -> str:
        return self.effect.name


def of(world: World, caster: str) -> list[Running]:
    """One for each casting, however many targets it has."""
    found: dict[object, Running] = {}
    for bearer in world.bearers:
        for effect in bearer.effects:
            if effect.caster == caster:
                key = _casting(effect)
                others = found[key].targets if key in found else ()
                found[key] = Running(effect, (*others, bearer.id))
    return list(found.values())


def upkeep_cost(world: World, power: Running) -> int:
    row = known_powers.behind(world, power.effect)
    if row is None:
        return len(power.targets)
    source, caster = (
        Source(row, row.name, facts=power.effect.facts),
        world.cast[power.effect.caster],
    )
    each = max(Match(BaseRule(), source, caster, Facts(world, caster)).number(row.upkeep), 0)
    return each + (0 if row.area else max(len(power.targets) - row.included, 0))


def end(table: Table, power: Running) -> None:
    for who in power.targets:
        active_effects.drop(table, who, lambda each: _casting(each) == _casting(power.effect))


def maintain(table: Table, caster: str, power: Running) -> None:
    world, effect, cost = table.state, power.effect, upkeep_cost(table.state, power)
    name = world.cast[caster].name
    if effect.ends_at is not None:
        longer = {"ends_at": effect.ends_at + effect.minutes}
        span = f"for {counted(effect.minutes, 'more minute')}"
    elif effect.last_round is not None:
        longer = {"last_round": effect.last_round + world.edition.upkeep(effect.duration)}
        span = f"until round {longer['last_round']}"
    else:
        raise Refused(f"{power.name} runs until it is ended, and needs no upkeep")
    if not arcane.can_pay(world, world.cast[caster], cost, effect.skill):
        raise Refused(f"{name} needs {counted(cost, 'Power Point')} to maintain {power.name}")
    for who in power.targets:
        for each in world.cast[who].effects:
            if _casting(each) == _casting(effect):
                active_effects.put(table, who, each.but(**longer))
    paid = counted(power_points.pay(table, caster, cost, effect.skill), "Power Point")
    log(
        table,
        "power",
        "{who} maintains {power} {span}",
        paid,
        who=caster,
        power=power.name,
        span=span,
    )


def offer_upkeep(table: Table, caster: str) -> None:
    """As the caster's turn ends, for each power that would end with it."""
    for power in of(table.state, caster):
        if timed_effects.in_last_round(table.state, power.effect):
            _offer(table, power)


def disrupt(table: Table, caster: str, damage: int | None = None) -> None:
    """A caster has been Shaken, Stunned or Wounded, by this much damage if by any."""
    how = table.state.edition.disruption
    if not how or not of(table.state, caster):
        return
    trait, target = "Smarts", USUAL_TARGET
    if how == "skill" and damage is not None:
        trait, target = arcane.skill(table.state, table.state.cast[caster]), damage
    roll = trait_roll(table, caster, trait, "to keep their powers", kind="resist", target=target)
    log(
        table,
        "power",
        "{who} keeps their powers" if roll.successes else "{who} is disrupted",
        roll.working,
        who=caster,
    )
    if not roll.successes:
        active_effects.end_powers(table, caster)


def on_hold_lost(table: Table, event: RuleEvent) -> None:
    for caster in event.whom:
        if not table.state.cast[caster].out:
            offer_upkeep(table, caster)


def on_harmed(table: Table, event: RuleEvent) -> None:
    disrupt(table, event.target, event.damage.total if event.damage else None)


def _casting(effect: Timed) -> tuple[object, ...]:
    """What the effects of one casting have in common."""
    return effect.caster, effect.name, effect.trait, effect.last_round, effect.ends_at


def _offer(table: Table, power: Running) -> None:
    world, cost = table.state, upkeep_cost(table.state, power)
    caster = world.cast[power.effect.caster]
    if arcane.can_pay(world, caster, cost, power.effect.skill):
        label = f"{caster.name} maintains {power.name} ({cost} PP)"
        if table.step("maintain", caster.id).offer("maintain", label):
            maintain(table, caster.id, power)


def run_out(table: Table, effect: Timed) -> None:
    """The clock has come to the end of a power. It ends for all, unless it is maintained."""
    for power in _sharing(table.state, effect) if effect.caster in table.state.cast else ():
        _offer(table, power)
    for power in _sharing(table.state, effect):
        end(table, power)
        for bearer in power.targets:
            active_effects.tell_of_end(table, bearer, [effect])


def _sharing(world: World, effect: Timed) -> list[Running]:
    return [each for each in of(world, effect.caster) if _casting(each.effect) == _casting(effect)]
