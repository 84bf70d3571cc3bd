"""The state as `run --json` gives it, and as `show` prints it."""

from typing import Any

from swtracker.core.commands import Command, Timing
from swtracker.core.events import net
from swtracker.core.wording import counted
from swtracker.games.savage.combat import recovery, timers
from swtracker.games.savage.model.combatant import Combatant
from swtracker.games.savage.model.fight import Row
from swtracker.games.savage.model.world import Table, World
from swtracker.games.savage.scenes import durations, registry
from swtracker.games.savage.stats import (
    abilities,
    arcane,
    counters,
    decks,
    roll_terms,
    stats,
    statuses,
    things,
)
from swtracker.games.savage.stats.weapons import capacity, shots_left


def report(world: World) -> dict[str, Any]:
    fight = world.fight
    return {
        "game": world.game,
        "rules": list(world.rules),
        "light": fight.light,
        "clock": durations.moment(world.clock),
        "to_come": [
            {"name": each.block.name, "count": each.count, "round": each.round}
            for each in fight.to_come.values()
        ],
        "parked": [each.fight.name for each in world.parked.values()],
        "round": fight.round,
        "turn": world.row_name(fight.current) if fight.current else None,
        "order": [world.row_name(row) for row in fight.order],
        "deck": world.deck.count,
        "gm_bennies": world.gm_bennies,
        "due": [
            {"kind": item.kind, "who": world.cast[item.who].name} for item in recovery.due(world)
        ]
        + registry.due(world),
        "counters": {each.name: each.value for each in counters.shared(world)},
        "reminders": [each.text for each in fight.reminders.values() if each.due],
        "who": {each.name: _individual(world, each) for each in world.present},
        **registry.report(world),
    }


def _individual(world: World, combatant: Combatant) -> dict[str, Any]:
    row = world.fight.row_of[combatant.id]
    lead = world.fight.lead(row)
    return {
        "card": lead.card,
        "hold": lead.phase == "holding",
        "acted": combatant.id in row.acted,
        "wounds": combatant.wounds,
        "fatigue": combatant.fatigue,
        "fatigue_from": list(timers.fatigue_sources(combatant)),
        "hazards": _hazards(combatant),
        "bennies": combatant.bennies,
        "parry": stats.parry(combatant, world),
        "toughness": stats.toughness(combatant, world),
        "modifier": net(roll_terms.on_every_roll(world, combatant.id)),
        "conditions": statuses.current(combatant, world),
        "injuries": [injury.location for injury in combatant.injuries],
        "out": combatant.out,
        "side": combatant.side,
        "rank": combatant.career.rank,
        "hidden": row.hidden,
        "pace": stats.pace(combatant, world),
        "power_points": stats.power_points(combatant),
        "pools": {e.name: e.left for e in arcane.pools(world, combatant) if e.name},
        "shots": {
            each.name: shots_left(combatant, each)
            for each in combatant.block.weapons
            if capacity(each)
        },
        "conviction": combatant.conviction,
        "counters": {each.name: each.value for each in counters.of(world, combatant)},
        "hand": [each.name for each in decks.hand(world, combatant.id)],
        "items": things.carried(combatant),
        "advances_owed": combatant.advances_owed,
        "effects": [each.name for each in combatant.effects],
        **{str(k): names for k, names in abilities.by_handling(combatant.block, world).items()},
    }


def _hazards(combatant: Combatant) -> list[str]:
    if not combatant.hazard_state.exposures:
        return []
    from swtracker.games.savage.scenes.hazards import exposure

    return list(exposure.active(combatant))


def standing(world: World) -> list[Row]:
    """Every row, top to bottom: holders, the countdown, then those with no card."""
    fight = world.fight
    cardless = [row for row in fight.rows.values() if not (row.card or row.leader)]
    held_over = [row for row in cardless if fight.round and (row.begun or row.phase != "waiting")]
    first = {row.id for row in held_over}
    leads = (*held_over, *fight.order, *(row for row in cardless if row.id not in first))
    return [each for row in leads for each in (row, *fight.followers.get(row.id, ()))]


def summary(combatant: Combatant, world: World) -> str:
    """Their state in a few words."""
    parts = ["out"] if combatant.out else []
    if combatant.wounds:
        parts.append(counted(combatant.wounds, "Wound"))
    if combatant.fatigue:
        sources = ", ".join(dict.fromkeys(filter(None, combatant.hazard_state.sources)))
        parts.append(f"Fatigue {combatant.fatigue}{f' ({sources})' if sources else ''}")
    parts += _hazards(combatant)
    parts += (statuses.title(name, world) for name in statuses.current(combatant, world))
    parts += (each.name for each in combatant.effects)
    parts += map(str, counters.of(world, combatant))
    if combatant.block.power_points:
        parts.append(counted(stats.power_points(combatant), "Power Point"))
    if combatant.wild_card:
        parts.append(counted(combatant.bennies, "Benny", "Bennies"))
    parts.append(f"Parry {stats.parry(combatant, world)}")
    parts.append(f"Toughness {stats.toughness_text(combatant, world)}")
    return ", ".join(parts)


class Show(Command):
    timing = Timing.QUERY

    def label(self, state: World) -> str:
        return "the table as it stands"

    def run(self, table: Table) -> None:
        world = table.state
        fight = world.fight
        title = f"Round {fight.round}" if fight.round else "Not dealt yet"
        table.tell(f"{title}; {world.deck.count} in the deck; GM pool {world.gm_bennies}")
        for row in standing(world):
            lead = fight.lead(row)
            place = "Hold" if lead.phase == "holding" else lead.card or "-"
            for each in world.members(row):
                pointer = ">" if lead.id == fight.turn else " "
                table.tell(f"{pointer} {place:<4} {each.name}: {summary(each, world)}")
        for scene in fight.scenes.values():
            rules = registry.rules_of(scene)
            progress = "over" if scene.over else rules.progress(world, scene)
            table.tell(f"{scene.title}: {progress}", rules.outline(scene))
