"""Disease and poison, and what a healer can do about them and about bruises."""

import math
from collections.abc import Iterator
from functools import partial

from swtracker.core.events import Modifier
from swtracker.core.prompts import USUAL, Given
from swtracker.core.refusal import Refused
from swtracker.core.wording import counted, dice_text
from swtracker.games.savage.actions.healing.treatment import Treatment
from swtracker.games.savage.combat import (
    active_effects,
    conditions,
    dying,
    fatigue,
    harm,
    rolls,
    timers,
)
from swtracker.games.savage.combat.events import RuleEvent
from swtracker.games.savage.combat.log import log
from swtracker.games.savage.combat.rolls import table_roll
from swtracker.games.savage.model.clock import BRUISES, DAY, HOUR, HazardKey
from swtracker.games.savage.model.combatant import Combatant, Timed
from swtracker.games.savage.model.world import Table
from swtracker.games.savage.rules import own_text
from swtracker.games.savage.scenes import durations
from swtracker.games.savage.scenes.due_events import Pending
from swtracker.games.savage.scenes.hazards import exposure, tables
from swtracker.games.savage.scenes.hazards.exposure import Case
from swtracker.games.savage.stats import timed_effects

_COURSE, _RELAPSE, _DOSE = "course disease", "relapse disease", "dose disease"
ROUNDS_A_MINUTE = 10
LONGEST_DOOM = 5000
"""In rounds."""
_LAST_NIGHT = Timed(name="Last night", note="Dies before this game night is over", lasting=True)
_PARALYSIS = Timed(name="Paralysis", effects={"no_recovery": 1})


def _levels(each: Combatant, source: str) -> int:
    return timers.fatigue_sources(each).count(source)


def _set_levels(table: Table, case: Case, levels: int) -> None:
    source = case.hazard.name
    if change := levels - _levels(table.state.cast[case.who], source):
        fatigue.tire(table, case.who, change, source, source)


def infect(table: Table, case: Case, given: Given) -> None:
    who, kind = case.who, case.degree("kind")
    roll = exposure.resist(table, case, given)
    if roll.successes:
        case.log(table, "{who} does not catch the disease", roll.working)
        return
    exposure.end(table, case)
    exposure.keep(table, case)
    case.log(table, "{who} catches a {degree} disease", roll.working, degree=kind.label)
    if kind.word != "chronic":
        _set_levels(table, case, 1)
    if kind.word == "debilitating":
        days = table_roll(table, who, "Days of illness", *tables.DEBILITATING_DAYS)
        timers.start(table, who, _COURSE, days * DAY)
        working = f"{dice_text(tables.DEBILITATING_DAYS)} = {days}"
        case.log(table, "{who} will be ill for {days}", working, days=counted(days, "day"))


def worsen(table: Table, case: Case, given: Given) -> None:
    """A Lethal disease's roll for a turn, or a Chronic one's for a game night."""
    who, kind = case.who, case.degree("kind").word
    if kind == "debilitating":
        raise Refused("A Debilitating disease calls for no more rolls; it runs its course")
    roll = exposure.resist(table, case, given)
    if kind == "chronic":
        message = ("{who} has a bad spell", "{who} is unwell", "{who} feels well")[
            min(roll.successes, 2)
        ]
        case.log(table, message, roll.working)
        timers.clear(table, who, _RELAPSE)
        _set_levels(table, case, tables.CHRONIC_LEVELS[min(roll.successes, 2)])
        if roll.critical:
            active_effects.put(table, who, _LAST_NIGHT)
            case.log(table, "{who} will die before this game night is over")
    elif roll.successes:
        case.log(table, "{who} holds the disease off", roll.working)
    else:
        harm.wound(table, who, 1, f"Disease: {roll.working}", injures=False, shakes=False)


def night_begins(table: Table, who: str) -> None:
    each = table.state.cast[who]
    case = exposure.case_of(each, "disease")
    if case and active_effects.drop(table, who, lambda effect: effect == _LAST_NIGHT):
        dying.die(table, who, case.hazard.name)
    elif case and case.degree("kind").word == "chronic":
        worsen(table, case, USUAL)


def pending(each: Combatant, case: Case) -> Iterator[Pending]:
    events = (
        (_COURSE, "The disease runs its course", _recover),
        (_RELAPSE, "The treatment wears off", _relapse),
        (_DOSE, "Can be treated again", _redose),
    )
    for key, label, happen in events:
        if key in each.hazard_state.timers:
            yield Pending(key, label, each.hazard_state.timers[key], partial(happen, case))


def _recover(case: Case, table: Table, who: str, given: Given) -> None:
    case.log(table, "{who} is over the disease")
    cure(table, case)


def _relapse(case: Case, table: Table, who: str, given: Given) -> None:
    fatigue.tire(table, who, 1, "The treatment wears off", case.hazard.name)


def _redose(case: Case, table: Table, who: str, given: Given) -> None:
    case.log(table, "{who} can be treated again")


def poison(table: Table, case: Case, given: Given) -> None:
    who, kind, source = case.who, case.degree("kind").word, case.hazard.name
    roll = exposure.resist(table, case, given)
    case.log(
        table, "{who} resists the poison" if roll.successes else "{who} is poisoned", roll.working
    )
    if roll.successes:
        return
    # A lesser dose must not hide one that is killing them.
    if not timed_effects.named(table.state.cast[who], source):
        exposure.keep(table, case)
    timers.allow_treatment(table, who, source)
    exposure.distract(table, who)
    if len(own := own_text.text(case.line).split()) > 5:
        log(table, "reminder", "The poison's own line: {text}", text=" ".join(own))
    dose = tables.CRITICAL_DOSE if roll.critical else 1
    if kind == "mild":
        if own_text.says(case.line, "exhausted") and not own_text.says(case.line, "fatigue"):
            dose = tables.CRITICAL_DOSE
        fatigue.tire(table, who, dose, source, source)
    elif kind == "knockout":
        _knock_out(table, case, dose)
    elif kind == "lethal":
        _lethal_dose(table, case, dose)
    else:
        harm.stun(table, who, source)
        if rounds := case.amount("rounds") or _own_rounds(table, case, "Time paralyzed"):
            turns = conditions.next_turn(table.state, who) + rounds - 1
            active_effects.put(table, who, _PARALYSIS.but(turns=min(turns, 9999)))
            case.log(
                table, "{who} cannot try to recover for {rounds}", rounds=counted(rounds, "round")
            )


def _knock_out(table: Table, case: Case, dose: int) -> None:
    who, working = case.who, "Its own time"
    minutes = math.ceil(_own_rounds(table, case, "Time unconscious") / ROUNDS_A_MINUTE)
    if not minutes:
        hours = table_roll(table, who, "Hours unconscious", *tables.KNOCKOUT_HOURS)
        minutes, working = hours * HOUR, f"{dice_text(tables.KNOCKOUT_HOURS)} = {hours}"
    minutes, working = minutes * dose, working + (f", times {dose}" if dose > 1 else "")
    conditions.gain(table, who, "unconscious")
    timers.start(table, who, timers.KNOCKOUT, minutes)
    time = counted(minutes, "minute") if minutes % HOUR else counted(minutes // HOUR, "hour")
    log(table, "ailment", "{who} is unconscious for {time}", working, who=who, time=time)


def _lethal_dose(table: Table, case: Case, dose: int) -> None:
    who, source = case.who, case.hazard.name
    harm.stun(table, who, source)
    harm.wound(table, who, dose, source, injures=False, shakes=False)
    victim = table.state.cast[who]
    if not (victim.has("dead") or timed_effects.named(victim, source)):
        rounds = min(_own_rounds(table, case, "Time to live"), LONGEST_DOOM)
        rounds = rounds or table_roll(table, who, "Rounds to live", *tables.POISON_ROUNDS)
        dying.doom(table, who, source, rounds, case.exposure.modifier)


def cure(table: Table, case: Case) -> None:
    """The disease or poison goes, with all that it was doing to them but its Wounds."""
    who = case.who
    exposure.end(table, case)
    own = (case.hazard.name, (_PARALYSIS if case.key == "poison" else _LAST_NIGHT).name)
    active_effects.drop(table, who, lambda effect: effect.rule in own)
    if case.degree("kind").word == "knockout":
        conditions.lose(table, who, "unconscious")
    _set_levels(table, case, 0)


def treatable(each: Combatant) -> list[HazardKey]:
    """The most pressing first."""
    found = list(exposure.active(each))
    if BRUISES in timers.fatigue_sources(each):
        found.append("bruises")
    return [key for key in tables.TREATABLE if key in found and exposure.matters(each)]


def treat(table: Table, treatment: Treatment, key: HazardKey | None) -> None:
    patient = table.state.cast[treatment.who]
    ailing = [each for each in treatable(patient) if key in (None, each)]
    if not ailing:
        raise Refused(f"{patient.name} has no {key or 'poison, disease or bruises'} to treat")
    if case := exposure.case_of(patient, ailing[0]):
        (_treat_poison if case.key == "poison" else _treat_disease)(table, treatment, case)
        return
    timers.attempt_once(table, patient.id, BRUISES, treatment.healer)
    roll = treatment.attempt(table, [])
    bruised = _levels(table.state.cast[patient.id], BRUISES)
    if levels := min(roll.successes, tables.BRUISES_TREATED, bruised):
        fatigue.tire(table, patient.id, -levels, roll.working, BRUISES)
    else:
        log(table, "ailment", "{who} is no better", roll.working, who=patient.id)


def _treat_poison(table: Table, treatment: Treatment, case: Case) -> None:
    timers.attempt_once(table, case.who, case.hazard.name, treatment.healer)
    roll = treatment.attempt(table, [Modifier(case.exposure.modifier, "poison")])
    case.log(
        table,
        "{who} is rid of the poison" if roll.successes else "{who} is no better",
        roll.working,
    )
    if roll.successes:
        cure(table, case)


def _treat_disease(table: Table, treatment: Treatment, case: Case) -> None:
    who, source = case.who, case.hazard.name
    patient = table.state.cast[who]
    if wait := patient.hazard_state.timers.get(_DOSE):
        raise Refused(f"{patient.name} can be treated again in {durations.span(wait)}")
    if not _levels(patient, source):
        raise Refused(f"Treatment only eases Fatigue, and the disease gives {patient.name} none")
    roll = treatment.attempt(table, [])
    timers.start(table, who, _DOSE, tables.DOSE_EVERY)
    if not roll.successes:
        case.log(table, "{who} is no better", roll.working)
        return
    timers.start(table, who, _RELAPSE, tables.DOSE_LASTS)
    fatigue.tire(
        table, who, -1, f"{roll.working} · for {durations.span(tables.DOSE_LASTS)}", source
    )


def on_session_start(table: Table, event: RuleEvent) -> None:
    for each in table.state.present:
        if "disease" in each.hazard_state.exposures:
            night_begins(table, each.id)


def _own_rounds(table: Table, case: Case, name: str) -> int:
    """The time that a creature's own line gives, or 0."""
    time = own_text.duration(case.line)
    return rolls.rounds_roll(table, case.who, name, *time) if time else 0


def on_cured(table: Table, event: RuleEvent) -> None:
    who = event.target
    ills = exposure.active(table.state.cast[who])
    if not (found := [key for key in ills if key in ("poison", "disease")]):
        log(table, "healing", "{who} has no poison or disease to cure", who=who, gm_only=True)
    for key in found:
        cure(table, Case(who, key, ills[key]))
        log(table, "ailment", "{who} is cured of {ailment}", event.working, who=who, ailment=key)
