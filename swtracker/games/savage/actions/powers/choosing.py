"""What a caster can choose from, for any window that lets the GM put a casting together."""

from collections.abc import Sequence

from swtracker.core.events import Modifier
from swtracker.core.wording import counted, signed
from swtracker.games.savage.actions.attacks.plan import blow
from swtracker.games.savage.actions.powers import casting, odds, outcome, spells
from swtracker.games.savage.model.career import RANKS
from swtracker.games.savage.model.combatant import Combatant
from swtracker.games.savage.model.world import World
from swtracker.games.savage.rules.kinds import Option, Pick
from swtracker.games.savage.rules.rows import PowerRow
from swtracker.games.savage.rules.steps import ApplyStep, by_result
from swtracker.games.savage.stats import arcane, known_powers, timed_effects
from swtracker.games.savage.stats.facts import has_flag

MOST_IMPROVISED = 3
"""The cost of a power that a Gadgeteer rigs up."""


def powers(world: World, caster: Combatant) -> dict[str, PowerRow]:
    """By name. Someone whose powers were never entered can cast any."""
    own = known_powers.known(world, caster)
    own += [known_powers.find(world, caster, each) for each in arcane.devices(caster)]
    if not own:
        return {each.name: each for each in known_powers.usual(world)}
    found = {each.name: each for each in own}
    for row in known_powers.usual(world) if has_flag(caster, "any-power", world) else ():
        if row.cost <= MOST_IMPROVISED and _within_rank(caster, row.rank):
            found.setdefault(row.name, row)
    return found


def _within_rank(caster: Combatant, rank: str) -> bool:
    return RANKS.index(rank.title()) <= RANKS.index(caster.career.rank)


def targets(
    world: World, caster: Combatant, row: PowerRow, selected: Sequence[str]
) -> tuple[str, ...]:
    """A helpful power stays on its caster while it is a foe who is selected."""
    if row.range.word == "self":
        return ()
    if row.summons:
        return tuple(who for who in selected if row.asks and world.cast[who].out)
    return tuple(w for w in selected if row.aim != "friend" or caster.allied_with(world.cast[w]))


def choices(world: World, caster: Combatant, row: PowerRow, bearer: Combatant) -> dict[str, str]:
    """The weapons, Edges, forms or powers that it can be cast with, by key."""
    found = spells.askable(world, row, bearer)
    if row.asks == "edge" and caster.career.count:
        edges = world.rulebook.edges
        return {n: n for n in found if (edge := edges.named(n)) and _within_rank(caster, edge.rank)}
    if row.asks == "form":
        return {"": "Any corpse" if row.summons else "Choose a form"} | found
    return found


def options(world: World, cast: casting.Cast) -> list[Option]:
    """Its modifiers, labelled with their costs, and then what bears on its hitting."""
    row = known_powers.find(world, world.cast[cast.who], cast.power)
    modifiers = sorted(spells.open_options(world, cast), key=lambda each: not each.usual)
    return [*map(_priced, modifiers), *(casting.options_for(world) if row.damage else ())]


def _priced(option: Option) -> Option:
    def label(each: Option | Pick) -> str:
        return f"{each.label} ({signed(each.cost)} PP)" if each.cost else each.label

    if option.is_switch:
        return option.but(label=label(option))
    return option.but(picks=tuple(each.but(label=label(each)) for each in option.picks))


def outline(world: World, plan: casting.Plan) -> str:
    """Its cost, its Duration, what it does, who rolls against it, and its odds."""
    spell, row = plan.spell, plan.spell.row
    match = spell.match(world)
    due = [each for each in row.steps if match.holds(each.when)]
    lasts = any(each.do in ("apply", "summon", "transform") for each in due)
    cost = f"{plan.payable} PP from the device" if spell.device else f"{plan.payable} PP"
    parts = [cost] if plan.payable else []
    if lasts and (row.duration or row.minutes):
        parts.append(
            counted(row.minutes, "minute") if row.minutes else counted(row.duration, "round")
        )
    if row.damage and spell.targets:
        struck = blow(outcome.aimed(world, spell, spell.targets[0]))
        parts.append(
            f"damage {struck.damage}" + (f", AP {struck.carries.ap}" if struck.carries.ap else "")
        )
    for step in (each for each in due if isinstance(each, ApplyStep)):
        does = spell.worded(by_result(step.does, False))
        parts.append(does or timed_effects.effects_text(step.effects, spell.declared.trait))
    if any(spell.is_unwelcome(world, who) for who in spell.targets):
        parts.append("after a Touch attack" if row.touches else "")
        if row.resisted_by:
            whose = "its caster" if row.dispels else "their arcane skill"
            parts.append(f"opposed by {whose if row.resisted_by == 'arcane' else row.resisted_by}")
        elif trait := row.saved_by or row.shaken_off_by:
            parts.append(f"{trait} {'resists' if row.saved_by else 'shakes it off'}")
    return " · ".join(filter(None, (*parts, odds.text(world, plan))))


def against_target(world: World, plan: casting.Plan) -> list[Modifier]:
    """What counts against the first target once the roll is made, and the GM did not choose."""
    if not plan.spell.targets:
        return []
    found = outcome.hurdle(world, plan.spell, plan.spell.targets[0])
    chosen = plan.spell.declared.options
    # The table must leave these out of its total.
    wards = [Modifier(e.amount, f"after the roll: {e.cause}", e.key) for e in found.wards]
    return wards + [each for each in found.aiming if each.key not in chosen]
