"""Which rule each hazard follows: on meeting it, on each later roll, and as it ends."""

from collections.abc import Callable, Iterator

from swtracker.core.prompts import USUAL, Given
from swtracker.core.refusal import Refused
from swtracker.core.wording import counted, quoted
from swtracker.games.savage.combat import active_effects
from swtracker.games.savage.combat.events import RuleEvent
from swtracker.games.savage.dice.checks import Use
from swtracker.games.savage.model.clock import Exposure, HazardKey
from swtracker.games.savage.model.combatant import Combatant
from swtracker.games.savage.model.world import Table, World
from swtracker.games.savage.rules import own_text
from swtracker.games.savage.scenes import durations
from swtracker.games.savage.scenes.due_events import Pending
from swtracker.games.savage.scenes.hazards import ailments, exposure, immediate, over_time, tables
from swtracker.games.savage.scenes.hazards.exposure import Case
from swtracker.games.savage.stats import timed_effects

Rule = Callable[[Table, Case, Given], None]

_BEGINS: dict[HazardKey, Rule] = {
    "falling": immediate.fall,
    "fire": immediate.ignite,
    "electricity": immediate.shock,
    "drowning": immediate.submerge,
    "bruises": immediate.bruise,
    "climbing": immediate.climb,
    "disease": ailments.infect,
    "poison": ailments.poison,
    **dict.fromkeys(tables.OVER_TIME, over_time.begin),
}
_GOES_ON: dict[HazardKey, Rule] = {
    "fire": immediate.burn,
    "electricity": immediate.let_go,
    "drowning": immediate.struggle,
    "climbing": immediate.climb,
    "disease": ailments.worsen,
    **dict.fromkeys(tables.OVER_TIME, over_time.again),
}


def begin(table: Table, case: Case, given: Given) -> None:
    world, each = table.state, table.state.cast[case.who]
    if not exposure.matters(each):
        case.log(table, "{who} is beyond the reach of {hazard}")
    elif ability := exposure.spared_by(world, each, case.hazard):
        case.log(table, "{who} is untouched by {hazard}", ability)
    else:
        _BEGINS[case.key](table, case, given)
        row = table.state.fight.lead_of(case.who)
        if row and row.begun:
            active_effects.use(table, [Use(case.who, case.key, "round")])


def require_known_options(key: HazardKey, circumstances: Exposure) -> None:
    hazard = tables.HAZARDS[key]
    known = {(f.word, degree.word) for f in hazard.factors for degree in f.degrees}
    wrong = [word for factor, word in circumstances.picks.items() if (factor, word) not in known]
    wrong += circumstances.amounts.keys() - {each.word for each in hazard.amounts}
    if wrong:
        raise Refused(f"{hazard.name} has no option {quoted(wrong[0])}")


def rolls_again(case: Case) -> bool:
    runs_its_course = case.key == "disease" and case.degree("kind").word == "debilitating"
    return case.key in _GOES_ON and not runs_its_course


def again(table: Table, who: str, key: HazardKey, given: Given) -> None:
    if case := exposure.case_of(table.state.cast[who], key):
        _GOES_ON[key](table, case, given)


def end(table: Table, case: Case) -> None:
    case.log(table, "{who} is no longer {state}")
    (ailments.cure if case.key in ("disease", "poison") else exposure.end)(table, case)


def strike(table: Table, who: str) -> None:
    """Once a turn, as it starts, or as it goes by if a deal skips it."""
    for key in exposure.by_the_round(table.state.cast[who]):
        if not timed_effects.used(table.state, who, key):
            active_effects.use(table, [Use(who, key, "round")])
            again(table, who, key, USUAL)


def pending(world: World, each: Combatant) -> Iterator[Pending]:
    for case in exposure.cases(each):
        if case.key == "disease":
            yield from ailments.pending(each, case)
        elif case.key in tables.OVER_TIME and not exposure.spared_by(world, each, case.hazard):
            yield from over_time.pending(each, case)


def title(world: World, case: Case) -> str:
    """For a chip."""
    state = case.hazard.state
    if left := over_time.time_to_live(world.cast[case.who], case):
        return f"{state}: dies in {durations.span(left)}"
    if case.key == "fire":
        return f"{state} {immediate.fire_dice(case).dice}"
    if case.key == "drowning":
        left = immediate.breath_left(world, world.cast[case.who], case)
        return f"Breath: {counted(left, 'round')}" if left else case.hazard.name
    if case.key == "climbing" and (sections := case.degree("length").value) > 1:
        return f"{state} {case.exposure.count} of {sections}"
    return f"{case.degree('kind').label} {case.key}" if case.key in tables.TREATABLE else state


def outlook(world: World, case: Case) -> str:
    """The roll that they would make, or the damage that they would take."""
    each = world.cast[case.who]
    if ability := exposure.spared_by(world, each, case.hazard):
        return f"Untouched: {ability}"
    if case.key == "fire":
        return f"{immediate.fire_dice(case)} damage"
    if case.key == "falling":
        dice = immediate.falling_dice(case)
        dive = ""
        if immediate.can_dive(case):
            dive = f"; {exposure.check(world, case.but(modifier=0))} to dive"
        return f"{dice} damage{dive}" if dice else "No damage"
    check = str(exposure.check(world, case))
    if case.key == "drowning" and (left := immediate.breath_left(world, each, case)):
        return f"Breath for {counted(left, 'round')}, then {check}"
    return f"{check}, {durations.every(case.interval)}" if case.interval else check


def on_turn(table: Table, event: RuleEvent) -> None:
    if table.state.cast[event.target].hazard_state.exposures:
        strike(table, event.target)


def on_ignited(table: Table, event: RuleEvent) -> None:
    """Whether someone whom flames have hit is flammable is the GM's call."""
    case = Case(event.target, "fire", Exposure())
    victim = table.state.cast[case.who]
    if exposure.spared_by(table.state, victim, case.hazard) or exposure.case_of(victim, "fire"):
        return
    if table.step("ignite", case.who).offer("ignite", f"{victim.name} may catch fire", "Fire"):
        immediate.catch_fire(table, case)


def on_exposed(table: Table, event: RuleEvent) -> None:
    """A creature's own poison or disease."""
    assert event.hazard
    said = {
        factor.word: own_text.first_said(event.line, ((e.word, e.words) for e in factor.degrees))
        for factor in tables.HAZARDS[event.hazard].factors
    }
    picks = {factor: word for factor, word in said.items() if word}
    met = Exposure(picks=picks, modifier=event.amount)
    begin(table, Case(event.target, event.hazard, met, event.line), USUAL)
