"""What a power that works does to each of its targets."""

from collections.abc import Callable
from functools import partial
from itertools import cycle
from typing import Any, NamedTuple

from swtracker.core.events import Modifier, net, spelled
from swtracker.core.wording import counted
from swtracker.games.savage.actions import steps
from swtracker.games.savage.actions.attacks import declaration, landing
from swtracker.games.savage.actions.attacks.plan import against_parry, blow
from swtracker.games.savage.actions.attacks.situation import Situation, selectors
from swtracker.games.savage.actions.powers import bodies, in_chase, resisting, spells
from swtracker.games.savage.actions.powers.spells import AIMING, Spell
from swtracker.games.savage.actions.step_context import Context, plain_roll
from swtracker.games.savage.combat import active_effects, conditions, power_points
from swtracker.games.savage.combat.fanatics import intercepted
from swtracker.games.savage.combat.log import log
from swtracker.games.savage.dice import arithmetic
from swtracker.games.savage.dice.arithmetic import USUAL_TARGET
from swtracker.games.savage.dice.checks import Roll
from swtracker.games.savage.model.clock import HOUR
from swtracker.games.savage.model.combatant import Combatant, Timed
from swtracker.games.savage.model.statblock import Weapon
from swtracker.games.savage.model.world import Table, World
from swtracker.games.savage.rules.index import Source
from swtracker.games.savage.rules.kinds import selectors_of
from swtracker.games.savage.rules.power_steps import (
    DispelStep,
    DrainStep,
    SummonStep,
    TransformStep,
)
from swtracker.games.savage.rules.steps import ApplyStep, DamageStep, by_result
from swtracker.games.savage.stats import arcane, stats, timed_effects, weapons
from swtracker.games.savage.stats.modifiers import adjustment


def take_effect(table: Table, spell: Spell, roll: Roll) -> None:
    """A hostile power with no target is for someone whom the tracker does not know."""
    steps.run(_context(table, spell, spell.caster, roll.successes), spell.row.on_caster)
    targets = spell.targets or ([] if spell.row.hostile else [spell.caster])
    for who, total in zip(targets, cycle(roll.totals)):
        if spell.dice > 1 and table.state.cast[who].past_harm:
            log(table, "reminder", "{who} is already out", who=who)
        elif successes := _successes(table, spell, who, roll.but(totals=(total,))):
            affect(table, spell, who, successes)


def affect(table: Table, spell: Spell, who: str, successes: int) -> None:
    """It has reached them."""
    row, context = spell.row, _context(table, spell, who, successes)
    steps.run(context, row.first)
    saving = row.saved_by and spell.is_unwelcome(table.state, who)
    if not (saving and resisting.saves(table, spell, who, raised=context.raised)):
        steps.run(context, row.steps)
        _modifiers_follow(context, spell, who)


def _context(table: Table, spell: Spell, who: str, successes: int) -> Context:
    handlers = {name: partial(handler, spell) for name, handler in _HANDLERS.items()}
    return Context(table, spell.match(table.state, who), successes, handlers=handlers)


def _opponent(world: World, spell: Spell, who: str) -> tuple[Combatant, str] | None:
    """Who opposes it, and with which Trait."""
    trait = spell.row.resisted_by
    if not (trait == "arcane" and spell.row.dispels):
        trait = arcane.skill(world, world.cast[who]) if trait == "arcane" else trait
        return (world.cast[who], trait) if trait and spell.is_unwelcome(world, who) else None
    for effect in _to_dispel(world, spell, who)[:1]:
        maker = world.cast.get(effect.caster or effect.source)
        if maker and maker.id != spell.caster:
            by_skill = effect.skill and not arcane.is_device(effect.skill)
            return maker, effect.skill if by_skill else arcane.skill(world, maker)
    return None


class Hurdle(NamedTuple):
    """What stands between a power that works and one of its targets."""

    wards: list[Modifier]
    aiming: list[Modifier]
    """Cover, light and the rest, for a power that deals damage."""
    number: int
    opponent: tuple[Combatant, str] | None


def hurdle(world: World, spell: Spell, who: str) -> Hurdle:
    row, opponent = spell.row, _opponent(world, spell, who)
    wards: list[Modifier] = []
    if opponent or spell.is_unwelcome(world, who):
        rival, trait = opponent or (world.cast[who], "")
        theirs = trait if row.resisted_by == "arcane" else arcane.skill(world, rival)
        facts = spell.match(world, rival.id).facts.also({"power:foreign": theirs != spell.skill})
        wards = adjustment(("cast:hostile",), facts).modifiers
    if not row.damage or row.area:
        return Hurdle(wards, [], USUAL_TARGET, opponent)
    at = aimed(world, spell, who)
    aiming = adjustment(selectors(at.style), at.facts, after=at.exposure).modifiers
    number = stats.parry(at.target, world) if against_parry(at) else USUAL_TARGET
    return Hurdle(wards, aiming, number, opponent)


def _successes(table: Table, spell: Spell, who: str, roll: Roll) -> int:
    """Those that are left against one target. A total from the table has its aiming in it."""
    wards, aiming, number, opponent = hurdle(table.state, spell, who)
    modifiers = wards if roll.final else wards + aiming
    total = roll.total + net(modifiers)
    successes = arithmetic.successes(total, number)
    if modifiers or not successes:
        if spell.row.damage:
            message = "{who} is hit by {power}" if successes else "{who} is missed by {power}"
        else:
            message = "{power} reaches {who}" if successes else "{who} is untouched by {power}"
        log(
            table,
            "power",
            message,
            f"{roll.total}{spelled(modifiers)} against {number}",
            who=who,
            by=spell.caster,
            # That it was told at all would give away the ward.
            gm_only=bool(successes and wards),
            power=spell.name,
        )
    if successes and opponent:
        rival, trait = opponent
        return resisting.opposed(table, spell, rival.id, trait, roll.but(totals=(total,)))
    return successes


def aimed(world: World, spell: Spell, who: str, dice: str = "") -> Situation:
    """A power that deals damage, as a ranged attack on one target."""
    facts = spell.match(world).facts
    weapon = Weapon(
        name=spell.name,
        damage=dice or spell.row.damage,
        range=(0, 0, 0),
        notes="magic",
    )
    style = weapons.Style(weapon, "", ranged=True, thrown=False, area=spell.row.area)
    options = in_chase.power_options(world, spell.caster, who) if world.fight.chase else {}
    options |= {word: value for word, value in spell.declared.options.items() if word in AIMING}
    declared = declaration.Declaration(who=spell.caster, targets=(who,), options=options)
    picks = declaration.picks(world, declared, style, who)
    return Situation(world, facts.actor, world.cast[who], style, picks, power=facts.lent[0])


def _strike(spell: Spell, context: Context, step: DamageStep, who: str) -> None:
    table = context.table
    who = intercepted(table, who)
    rolled = landing.damage_step(table, spell.caster, who, raised=context.raised)
    at = aimed(table.state, spell, who, (step.with_raise if context.raised else None) or step.roll)
    struck = blow(at)
    landing.strike(table, rolled, at, struck, raised=False)
    active_effects.use(table, struck.damage.uses if struck.damage else ())


def _effect(spell: Spell, context: Context) -> Timed:
    """What it leaves on someone, timed by its Duration."""
    world, row = context.table.state, spell.row
    effect = Timed(
        name=spell.name,
        row=f"power.{row.id}" if row.id and not spell.declared.effects else "",
        facts=(*spell.kept, *([resisting.RAISED] if context.raised else [])),
        trait=spell.declared.trait,
        skill=spell.pool,
    )
    if not (row.duration or row.minutes):
        note = f"They roll {row.shaken_off_by} to shake it off, as each of their turns ends"
        return effect.but(source=spell.caster, note=note if row.shaken_off_by else "")
    effect = effect.but(
        caster=spell.caster,
        duration=row.duration,
        minutes=row.upkeep_minutes or row.minutes,
        lasting=bool(row.minutes),
        modifiers=tuple(each.id for each in spell.modifiers if each.lasting and not each.steps),
    )
    if world.rule("no-power-points"):
        return effect
    if row.minutes:
        return effect.but(ends_at=world.clock + row.minutes)
    return effect.but(last_round=timed_effects.last_round(world, row.duration))


def _strength(effect: Timed) -> int:
    return abs(effect.amount) + sum(map(abs, effect.effects.values()))


def _apply(spell: Spell, context: Context, step: ApplyStep, who: str) -> None:
    table, raised = context.table, context.raised
    effect = _effect(spell, context).but(
        effects=(step.with_raise if raised else {}) or step.effects,
        amount=by_result(step.amounts, raised) * context.match.number(step.times),
        does=by_result(step.does, raised),
    )
    effect = _with_choice(table.state, spell, effect, who)
    if not effect.caster:
        if step.until_next_turn:
            effect = effect.but(turns=1, moment="start")
        elif not (spell.row.shaken_off_by or spell.row.lasting):
            return
        # Two castings do not add, and no timer restarts: the stronger stands.
        same = active_effects.identity(effect)
        earlier = (e for e in table.state.cast[who].effects if active_effects.identity(e) == same)
        effect = max((effect, *earlier), key=_strength)
    active_effects.put(table, who, effect)
    active_effects.tell_of_start(table, who, effect)


def _with_choice(world: World, spell: Spell, effect: Timed, who: str) -> Timed:
    """For an Edge, an amount stands for its Improved form."""
    choice, row = spell.declared.choice, spell.row
    does = spell.worded(effect.does)
    if row.asks == "weapon" and not spell.declared.effects:
        names = spells.askable(world, row, world.cast[who])
        weapon = choice if choice in names else next(iter(names))
        return effect.but(weapon=weapon, does=f"{weapon} {does}")
    if row.asks == "edge" and (edge := world.rulebook.edges.named(choice)):
        greater = (each for each in world.rulebook.edges.values() if each.replaces == edge.id)
        name = (next(greater, edge) if effect.amount else edge).name
        return effect.but(lends=name, does=name)
    return effect.but(does=does)


def _modifiers_follow(context: Context, spell: Spell, who: str) -> None:
    """On an instant power, what a modifier leaves lasts until the target's next turn ends."""
    table = context.table
    for row in spell.modifiers:
        match = context.match.but(source=Source(row, row.name, facts=spell.kept))
        steps.run(context.but(match=match, handlers={}), row.steps)
        rides = (spell.row.duration or spell.row.minutes) and not row.steps
        if row.lasting and not (rides or table.state.cast[who].out):
            turns = conditions.next_turn(table.state, who)
            effect = Timed(name=row.name, row=f"modifier.{row.id}", note=row.summary, turns=turns)
            effect = effect.but(source=spell.caster, facts=spell.kept)
            if any("turn-start" in selectors_of(each) for each in row.lasting):
                # Someone on Hold ends a turn before they start another.
                effect = effect.but(turns=1, moment="start")
            active_effects.put(table, who, effect)
            active_effects.tell_of_start(table, who, effect)


def _summon(spell: Spell, context: Context, step: SummonStep, who: str) -> None:
    table, match = context.table, context.match
    form = spell.form or (table.state.cast[who].block if who != spell.caster else None)
    block = bodies.servant(match, step, form)
    effect = _effect(spell, context).but(summons=True)
    if step.hours and effect.ends_at is not None and spell.declared.rounds is None:
        time = step.hours[min(context.successes, len(step.hours)) - 1]
        hours = time if isinstance(time, int) else plain_roll(context, spell.caster, time)
        effect = effect.but(ends_at=max(effect.ends_at, table.state.clock + hours * HOUR))
        effect = effect.but(caster="", source=spell.caster, minutes=0)
    if match.number(step.permanent):
        effect = effect.but(locks=spell.row.cost)
        effect = effect.but(
            caster="", source=spell.caster, last_round=None, ends_at=None, lasting=True
        )
    bodies.summon(table, spell.caster, block, max(match.number(step.count), 1), effect)


def _transform(spell: Spell, context: Context, step: TransformStep, who: str) -> None:
    """With no form it is only a timer."""
    table, effect = context.table, _effect(spell, context)
    if spell.form:
        shape = bodies.transform(table, who, spell.form, step)
        effect = effect.but(shape=shape, does=spell.form.name)
    active_effects.put(table, who, effect)
    active_effects.tell_of_start(table, who, effect)


def _to_dispel(world: World, spell: Spell, who: str) -> list[Timed]:
    """The chosen one first, or else the latest."""
    latest = reversed(spells.powers_on(world, world.cast[who]))
    return sorted(latest, key=lambda each: each.name != spell.declared.choice)


def _dispel(spell: Spell, context: Context, step: DispelStep, who: str) -> None:
    table = context.table
    found = _to_dispel(table.state, spell, who)
    ending = found if context.match.number(step.every) else found[:1]
    if not ending:
        log(table, "reminder", "{who} is under no power that the tracker knows of", who=who)
    active_effects.tell_of_end(table, who, active_effects.drop(table, who, ending.__contains__))


def _drain(spell: Spell, context: Context, step: DrainStep, who: str) -> None:
    table = context.table
    dice = (step.with_raise if context.raised else None) or step.dice
    lost = power_points.pay(table, who, plain_roll(context, spell.caster, dice))
    points = counted(lost, "Power Point")
    log(table, "power-points", "{who} loses {points}", spell.name, who=who, points=points)
    if lost and context.raised and not step.with_raise:
        pool = arcane.pool(table.state, table.state.cast[spell.caster], spell.skill)
        power_points.set_left(table, spell.caster, pool, pool.left + lost)
        log(
            table,
            "power-points",
            "{who} gains {points}",
            spell.name,
            who=spell.caster,
            points=points,
        )


_HANDLERS: dict[str, Callable[[Spell, Context, Any, str], None]] = {
    "damage": _strike,
    "apply": _apply,
    "summon": _summon,
    "transform": _transform,
    "dispel": _dispel,
    "drain": _drain,
}
