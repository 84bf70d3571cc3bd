"""Someone's meeting with a hazard: its circumstances, their roll against it, and its damage."""

import re
from typing import Any

from swtracker.core.dice import Sum, Term
from swtracker.core.events import Modifier
from swtracker.core.frozen import without
from swtracker.core.prompts import AUTO, USUAL, Given, Prompt
from swtracker.core.record import Record
from swtracker.games.savage.combat import conditions, roll_resolution, rolls, timers
from swtracker.games.savage.combat.log import Kind, log
from swtracker.games.savage.dice.checks import Roll, SumCheck, TraitCheck
from swtracker.games.savage.model.clock import Exposure, HazardKey
from swtracker.games.savage.model.combatant import Combatant
from swtracker.games.savage.model.world import Table, World
from swtracker.games.savage.rules.vocabulary import Flag
from swtracker.games.savage.scenes.hazards import tables
from swtracker.games.savage.scenes.hazards.tables import Degree, Hazard
from swtracker.games.savage.stats import damage_types, statuses, timed_effects
from swtracker.games.savage.stats.facts import flags


class Case(Record):
    """One hazard, in its circumstances, for one character."""

    who: str
    key: HazardKey
    exposure: Exposure
    line: str = ""
    """The words of the ability that it comes from, whose times beat the usual ones."""

    @property
    def hazard(self) -> Hazard:
        return tables.HAZARDS[self.key]

    def degree(self, factor: str) -> Degree:
        degrees = next(each.degrees for each in self.hazard.factors if each.word == factor)
        wanted = self.exposure.picks.get(factor)
        return next((each for each in degrees if each.word == wanted), degrees[0])

    def amount(self, word: str) -> int:
        usual = next(each.usual for each in self.hazard.amounts if each.word == word)
        return self.exposure.amounts.get(word, usual)

    @property
    def interval(self) -> int:
        paced = any(each.word == "pace" for each in self.hazard.factors)
        return self.degree("pace").value if paced else self.hazard.every

    def but(self, **changes: object) -> "Case":
        return Case(self.who, self.key, self.exposure.but(**changes), self.line)

    def log(self, table: Table, message: str, working: str = "", /, **fields: Any) -> None:
        """The message may name `{who}`, the `{hazard}` and the `{state}` that it puts them in."""
        # A hero may not know of these, so their lines stay the GM's.
        kind: Kind = "ailment" if self.key in ("disease", "poison", "radiation") else "hazard"
        fields |= {"hazard": self.hazard.name.lower(), "state": self.hazard.state.lower()}
        log(table, kind, message, working, who=self.who, **fields)


def matters(each: Combatant) -> bool:
    """Time and hazards do nothing more to the dead, to fallen enemy Extras or to vehicles."""
    fallen = each.incapacitated and not each.wild_card and each.side == "foe"
    return not (fallen or each.has("dead") or each.block.vehicle)


def active(each: Combatant) -> dict[HazardKey, Exposure]:
    """Their exposures, less a poison that has worn off."""
    return {
        key: exposure
        for key, exposure in each.hazard_state.exposures.items()
        if matters(each) and (key != "poison" or _shows_poison(each, Case(each.id, key, exposure)))
    }


def _shows_poison(each: Combatant, case: Case) -> bool:
    return {
        "mild": case.hazard.name in timers.fatigue_sources(each),
        "knockout": each.has("unconscious"),
        "lethal": timed_effects.named(each, case.hazard.name) is not None,
        "paralyzing": each.has("stunned") or each.has("shaken"),
    }[case.degree("kind").word]


def cases(each: Combatant) -> list[Case]:
    return [Case(each.id, key, exposure) for key, exposure in active(each).items()]


def case_of(each: Combatant, key: HazardKey) -> Case | None:
    return next((case for case in cases(each) if case.key == key), None)


def by_the_round(each: Combatant) -> list[HazardKey]:
    """The hazards that strike them as each of their turns starts."""
    return [
        case.key
        for case in cases(each)
        if case.key in ("fire", "electricity", "drowning")
        or (case.key == "disease" and case.degree("kind").word == "lethal")
    ]


def keep(table: Table, case: Case) -> None:
    exposures = table.state.cast[case.who].hazard_state.exposures
    timers.change_hazard_state(table, case.who, exposures={**exposures, case.key: case.exposure})


def end(table: Table, case: Case) -> None:
    """With all its timers, whose keys end in the hazard's."""
    hazard_state = table.state.cast[case.who].hazard_state
    exposures = {key: each for key, each in hazard_state.exposures.items() if key != case.key}
    own = (key for key in hazard_state.timers if key.split()[-1:] == [case.key])
    timers.change_hazard_state(
        table, case.who, exposures=exposures, timers=without(hazard_state.timers, *own)
    )


def _has(world: World, each: Combatant, kind: Flag, hazard: Hazard) -> bool:
    if hazard.types:
        return damage_types.has(world, each, kind, hazard.types)
    lines = damage_types.lines_with(world, each, kind) if hazard.words else ()
    return any(re.search(hazard.words, line.casefold()) for line in lines)


def spared_by(world: World, each: Combatant, hazard: Hazard) -> str:
    """The ability that makes them immune, if they have one."""
    if hazard.bodily and (unliving := flags(each, "no-poison", world)):
        return unliving[0].label
    if hazard.key == "drowning" and any(
        f.name.casefold() == "aquatic" for f in each.block.features
    ):
        return "Aquatic"
    if hazard.key == "climbing" and (climber := flags(each, "climber", world)):
        return climber[0].label
    return "Immunity" if _has(world, each, "immunity", hazard) else ""


def trait_for(world: World, hazard: Hazard) -> str:
    return (world.game == "deluxe" and hazard.deluxe_trait) or hazard.trait


def modifiers(world: World, case: Case) -> list[Modifier]:
    each, hazard = world.cast[case.who], case.hazard
    degrees = (case.degree(factor.word) for factor in hazard.factors)
    found = [
        Modifier(degree.modifier, degree.label[0].lower() + degree.label[1:]) for degree in degrees
    ]
    found.append(Modifier(case.exposure.modifier, hazard.name.lower()))
    if case.key == "sleep":
        nights = tables.SLEEPLESS_STEP * (case.exposure.count + 1)
        found.append(Modifier(max(nights, tables.SLEEPLESS_WORST), "no sleep"))
    if case.key == "electricity":
        gripping = bool(case.exposure.count)
        found.append(Modifier(tables.LETTING_GO if gripping else tables.SHOCK, "current"))
    if _has(world, each, "resistance", hazard):
        found.append(Modifier(damage_types.ENVIRONMENTAL, "Resistance"))
    if _has(world, each, "weakness", hazard):
        found.append(Modifier(-damage_types.ENVIRONMENTAL, "Weakness"))
    return [modifier for modifier in found if modifier.amount]


def check(world: World, case: Case) -> TraitCheck:
    on = ("hazard", f"hazard:{case.key}", *(["resist:fatigue"] if _brings_fatigue(case) else []))
    trait = trait_for(world, case.hazard)
    return rolls.trait_check(world, case.who, trait, modifiers(world, case), on=on)


def resist(table: Table, case: Case, given: Given, purpose: str = "") -> Roll:
    """The caller tells of the roll in its next event."""
    step = table.step("resist", case.who)
    worked_out = check(table.state, case)
    purpose = purpose or f"against {case.hazard.name}"
    roll = rolls.roll_check(table, step, worked_out, purpose, kind="resist", given=given)
    rolls.use_up(table, case.who, worked_out.name)
    return roll


def next_roll(given: Given) -> Given:
    """A typed result is for one roll, but `auto` is for all that follow from it."""
    return AUTO if given.kind == "auto" else USUAL


def damage_dice(count: int, bonus: int = 0) -> Sum:
    return Sum((Term(count, 6, explodes=True),), bonus)


def roll_damage(table: Table, case: Case, dice: SumCheck, given: Given) -> Roll:
    """The dice are the GM's, and no character's Benny is spent on them."""
    step = table.step("damage")
    title = f"{case.hazard.name} damage to {table.state.cast[case.who].name}"
    question = Prompt(kind="damage", title=title, detail=str(dice), who=case.who)
    call = roll_resolution.Call(dice, "damage", question, table.state.dice == "table")
    return roll_resolution.settle(step, call, given)


def distract(table: Table, who: str) -> None:
    if "distracted" in statuses.available(table.state):
        log(table, "status", "{who} is Distracted", who=who)
        conditions.gain(table, who, "distracted")


def _brings_fatigue(case: Case) -> bool:
    if case.key in ("poison", "disease"):
        return case.degree("kind").word in ("mild", "debilitating", "chronic")
    return case.key in (*tables.OVER_TIME, "bruises", "drowning")
