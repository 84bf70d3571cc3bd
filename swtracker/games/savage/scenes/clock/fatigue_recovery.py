"""How Fatigue fades, which depends on where it came from."""

from collections import Counter
from collections.abc import Iterator
from functools import partial

from swtracker.core.prompts import Given
from swtracker.core.wording import counted, dice_text
from swtracker.games.savage.actions.healing import rest
from swtracker.games.savage.combat import fatigue, timers
from swtracker.games.savage.combat.log import log
from swtracker.games.savage.combat.rolls import table_roll
from swtracker.games.savage.model.clock import BRUISES, HOUR
from swtracker.games.savage.model.combatant import FATIGUE_LIMIT, Combatant
from swtracker.games.savage.model.world import Table, World
from swtracker.games.savage.scenes import durations
from swtracker.games.savage.scenes.due_events import Pending, TimeTerms
from swtracker.games.savage.scenes.hazards import tables
from swtracker.games.savage.stats.facts import flags

USUAL = HOUR
COLLAPSE_HOURS = (2, 6)
_SLEEP = "Lack of sleep"


def interval(world: World, source: str) -> int:
    if source == BRUISES:
        return rest.hours_for_bruises(world) * HOUR
    row = world.rulebook.feature(source) if source else None
    if row and (hours := row.amount("fatigue-hours")):
        return hours * HOUR
    return tables.SLEEP_NEEDED if source == _SLEEP else USUAL


def held_until(world: World, each: Combatant, source: str) -> str:
    """What must happen before Fatigue from this source can fade, if anything."""
    if any(match.label == source for match in flags(each, "holds-fatigue", world)):
        return "that ends"
    going = (tables.HAZARDS[key] for key in each.hazard_state.exposures)
    return next((f"they have {e.relief}" for e in going if e.name == source and e.relief), "")


def explain(world: World, each: Combatant) -> list[str]:
    """A line for each source of their Fatigue, with what it takes to be rid of it."""
    lines = []
    for source, levels in Counter(timers.fatigue_sources(each)).items():
        if until := held_until(world, each, source):
            cure = f"stays until {until}"
        elif source == _SLEEP:
            cure = f"goes with {durations.span(interval(world, source))} of rest"
        else:
            cure = f"one fades {durations.every(interval(world, source))}"
        lines.append(f"{counted(levels, 'level')}{f' from {source}' if source else ''}: {cure}")
    return lines


def pending(world: World, each: Combatant, terms: TimeTerms) -> Iterator[Pending]:
    free = [
        source for source in timers.fatigue_sources(each) if not held_until(world, each, source)
    ]
    if each.fatigue >= FATIGUE_LIMIT:
        if free and not timers.of_kind(each, timers.DOOM):
            yield _collapsed(each, min(free, key=partial(interval, world)))
        return
    # Sources that fade at the same rate share a timer, so that only one level goes at a time.
    rates = {interval(world, s): s for s in free if s != _SLEEP or terms.rests(each.id)}
    for minutes, source in rates.items():
        key = f"{timers.FADING} {minutes}"
        label = f"Fatigue from {source} fades" if source else "Fatigue fades"
        levels = free.count(source) if source == _SLEEP else 1
        yield Pending(key, label, timers.left(each, key, minutes), partial(_fade, source, levels))


def _collapsed(each: Combatant, source: str) -> Pending:
    if (left := each.hazard_state.timers.get(timers.COLLAPSE)) is None:
        return Pending("collapse roll", "Rolls for how long they are out", 0, _roll_collapse)
    return Pending(timers.COLLAPSE, "Comes round", left, partial(_fade, source, 1))


def _roll_collapse(table: Table, who: str, given: Given) -> None:
    hours = table_roll(table, who, "Hours Incapacitated", *COLLAPSE_HOURS)
    timers.start(table, who, timers.COLLAPSE, hours * HOUR)
    working = f"Incapacitated by Fatigue: {dice_text(COLLAPSE_HOURS)} = {hours}"
    log(
        table,
        "reminder",
        "{who} will be out for {hours}",
        working,
        who=who,
        hours=counted(hours, "hour"),
    )


def _fade(source: str, levels: int, table: Table, who: str, given: Given) -> None:
    fatigue.tire(table, who, -levels, f"Recovers from {source}" if source else "Recovers", source)
