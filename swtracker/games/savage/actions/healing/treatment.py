"""The Healing skill, and Regeneration."""

from swtracker.core.commands import Command
from swtracker.core.events import ByWounds, Modifier
from swtracker.core.prompts import USUAL, Given, Prompt
from swtracker.core.refusal import Refused
from swtracker.core.wording import counted
from swtracker.games.savage.combat import (
    active_effects,
    conditions,
    harm,
    roll_resolution,
    rolls,
    timers,
)
from swtracker.games.savage.combat.log import log
from swtracker.games.savage.dice import arithmetic
from swtracker.games.savage.dice.checks import WILD_DIE, Roll, TraitCheck
from swtracker.games.savage.dice.traits import D6
from swtracker.games.savage.model.combatant import Combatant
from swtracker.games.savage.model.world import Table, World, change
from swtracker.games.savage.stats import stats
from swtracker.games.savage.stats.facts import has_flag

MOST_HEALED = 2
"""By one roll, with a raise."""
POISON = "Poison"


def mend(table: Table, who: str, count: int, working: str = "") -> None:
    """Heal Wounds. Even one ends Incapacitation, and Bleeding Out with it."""
    patient = table.state.cast[who]
    if patient.has("dead") or not (patient.wounds or patient.incapacitated):
        log(table, "healing", "{who} has no Wounds that can be healed", working, who=who)
        return
    healed = min(count, patient.wounds)
    harm.set_wounds(table, who, patient.wounds - healed)
    conditions.lose(table, who, "bleeding-out")
    if patient.incapacitated:
        message = "{who} heals {wounds} and is back up" if healed else "{who} is back up"
        seen = ByWounds("{who} is back up", "{who} is back up and {wounded}", message)
    else:
        message = "{who} heals {wounds}"
        seen = ByWounds("", "{who} is {wounded}", message)
    log(table, "healing", message, working, who=who, if_foe=seen, wounds=counted(healed, "Wound"))
    for injury in patient.injuries:
        if injury not in table.state.cast[who].injuries:
            log(
                table,
                "healing",
                "{who} is rid of the {location} injury",
                who=who,
                location=injury.location,
            )


def revive(table: Table, who: str, working: str = "") -> None:
    harm.set_wounds(table, who, table.state.cast[who].wounds)
    conditions.lose(table, who, "unconscious")
    log(table, "recovery", "{who} comes round", working, who=who)


def mend_injury(table: Table, who: str, working: str = "") -> None:
    """The oldest permanent one, or else the oldest."""
    injuries = sorted(table.state.cast[who].injuries, key=lambda each: each.lasts != "permanent")
    if not injuries:
        log(table, "healing", "{who} has no injury to heal", working, who=who)
        return
    change(table, who, injuries=tuple(injuries[1:]))
    message = "{who} is rid of the {location} injury"
    log(table, "healing", message, working, who=who, location=injuries[0].location)


def resurrect(table: Table, who: str, wounds: int, working: str = "") -> None:
    conditions.lose(table, who, "dead", "shaken")
    change(table, who, fatigue=0)
    limit = stats.wound_limit(table.state.cast[who], table.state)
    harm.set_wounds(table, who, min(wounds, limit))
    log(table, "recovery", "{who} lives again", working, who=who)


def is_dying(world: World, patient: Combatant) -> bool:
    return has_flag(patient, "dying", world)


def skill_for(world: World, patient: Combatant) -> str:
    return "Repair" if has_flag(patient, "repaired", world) else "Healing"


class Treatment(Command):
    who: str
    healer: str = ""
    """Empty if nobody is named: the roll is then the table's, or a Wild Card's d6."""
    kit: bool = True
    roll: Given = USUAL

    def attempt(self, table: Table, modifiers: list[Modifier]) -> Roll:
        world = table.state
        patient = world.cast[self.who]
        skill, purpose = skill_for(world, patient), f"on {patient.name}"
        modifiers = [*modifiers, Modifier(0 if self.kit else world.edition.no_kit, "no kit")]
        if self.healer:
            return rolls.trait_roll(
                table,
                self.healer,
                skill,
                purpose,
                kind="heal",
                given=self.roll,
                modifiers=modifiers,
            )
        check = TraitCheck(skill, D6, WILD_DIE, tuple(modifiers))
        question = Prompt(kind="roll", title=f"{skill} {purpose}", detail=str(check), who=self.who)
        call = roll_resolution.Call(
            check, "heal", question, world.dice != "app", roll_resolution.criticals_in(world)
        )
        return roll_resolution.settle(table.step("heal"), call, self.roll)

    def stabilize(self, table: Table) -> None:
        fatal = [e for e in table.state.cast[self.who].effects if "dying" in e.effects]
        if any(each.rule == POISON for each in fatal):
            timers.attempt_once(table, self.who, POISON, self.healer)
        roll = self.attempt(table, [Modifier(each.cure, each.name.lower()) for each in fatal])
        log(
            table,
            "fate",
            "{who} is stable" if roll.successes else "{who} is still dying",
            roll.working,
            who=self.who,
        )
        if roll.successes:
            conditions.lose(table, self.who, "bleeding-out")
            active_effects.drop(table, self.who, lambda each: "dying" in each.effects)


class Stabilize(Treatment):
    """One action, against Bleeding Out or anything else that is killing them. It heals no Wound."""

    def label(self, state: World) -> str:
        return f"first aid for {state.cast[self.who].name}"

    def run(self, table: Table) -> None:
        patient = table.state.cast[self.who]
        if not (patient.has("bleeding-out") or is_dying(table.state, patient)):
            raise Refused(f"{patient.name} is not dying")
        self.stabilize(table)


class Heal(Treatment):
    def label(self, state: World) -> str:
        return f"Healing of {state.cast[self.who].name}"

    def run(self, table: Table) -> None:
        world, who = table.state, self.who
        patient, edition = world.cast[who], world.edition
        if is_dying(world, patient) or (patient.has("bleeding-out") and not patient.wounds):
            self.stabilize(table)
            return
        self._require_treatable(world, patient)
        wounds = Modifier(
            -patient.wounds if edition.patient_wounds_count else 0, "patient's Wounds"
        )
        roll = self.attempt(table, [wounds])
        working = f"{roll.working} · {edition.healing_minutes(patient.wounds)} minutes"
        if patient.incapacitated and edition.revive_first and roll.successes:
            revive(table, who, working)
            return
        if roll.successes:
            mend(table, who, min(roll.successes, MOST_HEALED), working)
        elif roll.critical and edition.botched_healing_wounds:
            harm.wound(table, who, 1, working, injures=False, shakes=False)
        else:
            log(table, "healing", "{who} is no better", working, who=who)
        if self.healer and table.state.cast[who].wounds:
            change(table, who, treated_by=(*patient.treated_by, self.healer))

    def _require_treatable(self, world: World, patient: Combatant) -> None:
        if patient.has("dead"):
            raise Refused(f"{patient.name} is dead")
        if not (patient.wounds or patient.incapacitated):
            raise Refused(f"{patient.name} has no Wounds")
        if patient.block.vehicle:
            raise Refused(f"{patient.name} is a vehicle; it needs a repair")
        by_hand_hint = "Wounds can still be set by hand"
        if has_flag(patient, "no-first-aid", world):
            raise Refused(f"The Healing skill does nothing for {patient.name}; {by_hand_hint}")
        if has_flag(patient, "repaired", world):
            return
        if patient.golden_hour_over:
            raise Refused(f"The Golden Hour for {patient.name}'s Wounds is over; {by_hand_hint}")
        if self.healer in patient.treated_by:
            healer = world.cast[self.healer].name
            raise Refused(f"{healer} has had their one attempt at {patient.name}'s Wounds")


def can_regenerate(world: World, patient: Combatant) -> bool:
    hurt = (
        patient.wounds + patient.incapacitated > patient.unregenerable_wounds
        and not patient.has("dead")
    )
    return hurt and has_flag(patient, "fast-regeneration", world)


def regenerate(table: Table, who: str, given: Given = USUAL) -> None:
    roll = rolls.trait_roll(table, who, "Vigor", "to regenerate", kind="heal", given=given)
    patient = table.state.cast[who]
    if not roll.successes:
        log(table, "healing", "{who} does not regenerate", roll.working, who=who)
        return
    if patient.incapacitated:
        revive(table, who, roll.working)
    healable = patient.wounds - patient.unregenerable_wounds
    if count := arithmetic.regenerated(roll.successes, patient.incapacitated, healable):
        mend(table, who, count, roll.working)


class Regenerate(Command):
    who: str
    roll: Given = USUAL

    def label(self, state: World) -> str:
        return f"{state.cast[self.who].name}'s Regeneration"

    def run(self, table: Table) -> None:
        if not can_regenerate(table.state, table.state.cast[self.who]):
            name = table.state.cast[self.who].name
            raise Refused(f"{name} has no Wounds that Fast Regeneration can heal")
        regenerate(table, self.who, self.roll)
