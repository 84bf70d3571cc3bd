"""A target's rolls against a power: opposed, saving, and shaking it off later."""

from swtracker.core.events import Modifier
from swtracker.core.prompts import USUAL, Given
from swtracker.games.savage.actions.powers import spells
from swtracker.games.savage.actions.powers.spells import Spell
from swtracker.games.savage.combat import active_effects, rolls
from swtracker.games.savage.combat.log import log
from swtracker.games.savage.dice import arithmetic
from swtracker.games.savage.dice.arithmetic import USUAL_TARGET
from swtracker.games.savage.dice.checks import Roll, TraitCheck
from swtracker.games.savage.model.combatant import Combatant, Timed
from swtracker.games.savage.model.world import Table, World
from swtracker.games.savage.rules.index import Index
from swtracker.games.savage.rules.rows import PowerRow
from swtracker.games.savage.rules.steps import ApplyStep
from swtracker.games.savage.stats import known_powers, visibility
from swtracker.games.savage.stats.facts import Facts

AFTER_A_RAISE = -2
RAISED = "effect:raise"


def _roll(
    table: Table,
    who: str,
    trait: str,
    purpose: str,
    power: Index,
    *,
    raised: bool = False,
    target: int | None = USUAL_TARGET,
    given: Given = USUAL,
) -> Roll:
    step = table.step("resist", who)
    theirs = check(table.state, who, trait, power, raised=raised, target=target)
    roll = rolls.roll_check(table, step, theirs, purpose, kind="resist", given=given)
    rolls.use_up(table, who, trait)
    return roll


def _tell(table: Table, spell: Spell, who: str, roll: Roll, *, resisted: bool) -> None:
    message = "{who} resists {power}" if resisted else "{who} fails to resist {power}"
    log(table, "power", message, roll.working, who=who, by=spell.caster, power=spell.name)


def opposed(table: Table, spell: Spell, who: str, trait: str, ours: Roll) -> int:
    """The caster's successes."""
    theirs = _roll(table, who, trait, f"to resist {spell.name}", spell.facts.lent[0], target=None)
    wins = arithmetic.opposed(ours.total, theirs.total_against(ours))
    _tell(table, spell, who, theirs, resisted=not wins)
    return wins


def saves(table: Table, spell: Spell, who: str, *, raised: bool) -> bool:
    trait, purpose = spell.row.saved_by, f"to resist {spell.name}"
    roll = _roll(table, who, trait, purpose, spell.facts.lent[0], raised=raised)
    _tell(table, spell, who, roll, resisted=bool(roll.successes))
    facts = Facts(table.state, table.state.cast[who], trait=trait, lent=spell.facts.lent)
    rolls.announce_fumble(table, roll, facts, ("resist:power",))
    return bool(roll.successes)


def to_shake_off(world: World, victim: Combatant) -> list[Timed]:
    """A power that the caster keeps up is shaken off only by the unwilling."""

    def can_be(effect: Timed) -> bool:
        row, caster = known_powers.behind(world, effect), world.cast.get(effect.caster)
        if row is None or not row.shaken_off_by:
            return False
        return row.hostile or not (caster and caster.allied_with(victim))

    return list(filter(can_be, victim.effects))


def _without_the_raise(row: PowerRow, effect: Timed) -> Timed | None:
    step = next((each for each in row.steps if isinstance(each, ApplyStep)), None)
    if not (step and row.eases):
        return None
    if RAISED not in effect.facts and not (step.with_raise and effect.effects == step.with_raise):
        return None
    return effect.but(
        effects=step.effects,
        amount=step.amounts[0],
        does=step.does[0],
        facts=tuple(each for each in effect.facts if each != RAISED),
    )


def shake_off(effect: Timed, table: Table, who: str, given: Given) -> None:
    row = known_powers.behind(table.state, effect)
    assert row is not None
    rules = spells.rules_of(table.state, row, effect.facts)
    roll = _roll(table, who, row.shaken_off_by, f"to shake off {row.name}", rules, given=given)
    unseen = not visibility.knows_effect(table.state, table.state.cast[who], effect)
    eased = _without_the_raise(row, effect)
    if not roll.successes:
        message = "{who} is still under {power}"
    elif roll.successes == 1 and eased:
        active_effects.put(table, who, eased)
        message = "{who} shakes off half of {power}"
    else:
        active_effects.drop(table, who, lambda each: each == effect)
        message = "{who} shakes off {power}"
    log(table, "status", message, roll.working, who=who, gm_only=unseen, power=row.name)


def check(
    world: World,
    who: str,
    trait: str,
    power: Index,
    *,
    raised: bool = False,
    target: int | None = USUAL_TARGET,
) -> TraitCheck:
    """The power's own rules bear on it, such as the Strong modifier's."""
    facts = Facts(world, world.cast[who], trait=trait, lent=(power,))
    on = ("resist", "resist:power", *(["opposed"] if target is None else []))
    modifiers = [Modifier(AFTER_A_RAISE if raised else 0, "the caster's raise")]
    return rolls.check_for(facts, on, modifiers, target=target)
