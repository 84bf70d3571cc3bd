"""Fear checks, and the results of the Fear and Fright Tables."""

from collections.abc import Callable
from functools import partial
from typing import Literal

from swtracker.core.commands import Command
from swtracker.core.events import Modifier
from swtracker.core.prompts import USUAL, Given
from swtracker.core.refusal import Refused
from swtracker.core.wording import counted, listed, signed
from swtracker.games.savage.combat import (
    active_effects,
    conditions,
    dying,
    fatigue,
    harm,
    roll_tables,
)
from swtracker.games.savage.combat.events import RuleEvent, emit
from swtracker.games.savage.combat.log import log
from swtracker.games.savage.combat.rolls import table_roll, trait_roll
from swtracker.games.savage.dice.checks import Roll
from swtracker.games.savage.model.combatant import Combatant, Timed
from swtracker.games.savage.model.statblock import Feature, Shift
from swtracker.games.savage.model.world import Table, World, change
from swtracker.games.savage.rules import own_text
from swtracker.games.savage.rules.edition import row_for
from swtracker.games.savage.rules.vocabulary import Condition
from swtracker.games.savage.stats import abilities, damage_types, stats, statuses, timed_effects
from swtracker.games.savage.stats.facts import has_flag
from swtracker.games.savage.stats.modifiers import bonus

Source = Literal["nausea", "terror"]
SOURCES: tuple[Source, ...] = ("nausea", "terror")
PANICKED = "Panicked"
FEAR_DIE = 20
ADRENALINE = 2
MARK_CHARISMA = -1
HEART_ATTACK = Modifier(-2, "heart attack")
HEART_ATTACK_CURE = -4
ROUNDS_TO_LIVE = (2, 6)
ROUNDS_SHAKEN = (1, 4)
Result = Callable[[Table, str, str], None]
"""Applies to someone, given the working."""


def penalty_of(world: World, creature: Combatant) -> int:
    """The modifier in a line such as `Fear (−2)`."""
    return min(map(own_text.modifier, damage_types.lines_with(world, creature, "fear")), default=0)


class Fear(Command):
    whom: tuple[str, ...]
    source: Source
    penalty: Shift = 0
    """The creature's own. It is also added to the table, as a positive number."""
    roll: Given = USUAL
    """With one number for each of them, in order."""

    def label(self, state: World) -> str:
        return f"Fear check for {listed((state.cast[who].name for who in self.whom), most=3)}"

    def run(self, table: Table) -> None:
        typed = self.roll.values
        if not self.whom:
            raise Refused("There is nobody to make the Fear check")
        if len(self.whom) == 1:
            _check(table, self, self.whom[0], self.roll)
            return
        if typed and len(typed) != len(self.whom):
            raise Refused(f"Expected a roll for each of {len(self.whom)}, not {len(typed)}")
        for index, who in enumerate(self.whom):
            _check(table, self, who, self.roll.but(values=typed[index : index + 1]))


def _check(table: Table, fear: Fear, who: str, given: Given) -> None:
    world, victim = table.state, table.state.cast[who]
    if has_flag(victim, "fearless", world):
        log(table, "fear", "{who} feels no Fear", "Fearless", who=who)
        return
    modifiers = [Modifier(fear.penalty, "Fear")]
    purpose = f"against {fear.source.title()}"
    roll = trait_roll(table, who, "Spirit", purpose, kind="fear", given=given, modifiers=modifiers)
    log(
        table,
        "fear",
        "{who} passes the Fear check" if roll.successes else "{who} fails the Fear check",
        roll.working,
        who=who,
    )
    if roll.successes:
        return
    facts = {"fear:terror": int(fear.source == "terror"), "fear:critical": int(roll.critical)}
    emit(table, RuleEvent("frightened", who, facts=facts))
    edition, bonus = world.edition, max(-fear.penalty, 0)
    if fear.source == "nausea":
        harm.shake(table, who, "Nausea")
        if _NAUSEA[edition.nausea](table, who, roll) and victim.wild_card:
            _roll_on_table(table, who, bonus)
    elif victim.wild_card:
        _roll_on_table(table, who, bonus + (edition.terror_critical if roll.critical else 0))
    else:
        RESULTS[edition.panic](table, who, "An Extra, in Terror")


def _fatigued(table: Table, who: str, roll: Roll) -> bool:
    """Gives whether the table is rolled on too."""
    fatigue.tire(table, who, 1, "Nausea", source="Nausea")
    return roll.critical


def _vigor_or_fatigued(table: Table, who: str, roll: Roll) -> bool:
    stomach = trait_roll(
        table, who, "Vigor", "against Nausea", kind="resist", on=("resist:fatigue",)
    )
    if stomach.successes:
        log(table, "fear", "{who} is not sick", stomach.working, who=who)
    else:
        fatigue.tire(table, who, 1, stomach.working, source="Nausea")
    return roll.faces[:1] == (1,)


_NAUSEA = {"fatigue": _fatigued, "vigor": _vigor_or_fatigued}


def _roll_on_table(table: Table, who: str, added: int) -> None:
    edition = table.state.edition
    added += bonus(table.state.cast[who], "fear-table", table.state)
    if own := roll_tables.replacing(table.state, "fear"):
        emit(table, RuleEvent("table-due", who, amount=added, table=own.id))
        return
    face = table_roll(table, who, edition.fear_table_name, 1, FEAR_DIE)
    working = f"{edition.fear_table_name} {face}"
    working += f" {signed(added)} = {face + added}" if added else ""
    RESULTS[row_for(edition.fear_table, face + added)](table, who, working)


def _joker(table: Table, who: str, why: str) -> None:
    this_round = timed_effects.last_round(table.state, 1)
    surge = Timed(name="Adrenaline", effects={"joker": 1}, last_round=this_round)
    active_effects.put(table, who, surge.but(moment="round"))
    log(table, "fear", "{who} acts as if holding a Joker, this round", why, who=who)


def _adrenaline(table: Table, who: str, why: str) -> None:
    bonus = {"trait": ADRENALINE, "damage": ADRENALINE}
    active_effects.put(table, who, Timed(name="Adrenaline", effects=bonus, turns=1))
    log(
        table,
        "fear",
        "{who} has +{bonus} to Trait and damage rolls on their next action",
        why,
        who=who,
        bonus=ADRENALINE,
    )


def _status(name: Condition, table: Table, who: str, why: str) -> None:
    log(table, "status", "{who} is {status}", why, who=who, status=statuses.title(name))
    conditions.gain(table, who, name)


def _stunned_and_marked(table: Table, who: str, why: str) -> None:
    log(table, "fear", "{who} bears a lasting mark of the fright", why, who=who)
    harm.stun(table, who)


def _shaken_and_marked(table: Table, who: str, why: str) -> None:
    block = table.state.cast[who].block
    charisma = block.charisma
    if charisma is None:
        charisma = abilities.printed(block, "charisma", table.state).total()
    change(table, who, block=block.but(charisma=max(charisma + MARK_CHARISMA, -99)))
    log(
        table,
        "fear",
        "{who} bears a lasting mark of the fright, for {penalty} Charisma",
        why,
        who=who,
        penalty=signed(MARK_CHARISMA),
    )
    harm.shake(table, who)


def _hesitant(table: Table, who: str, why: str) -> None:
    if has_flag(table.state.cast[who], "hesitant", table.state):
        _panicked_and_shaken(table, who, f"{why}, and already Hesitant")
    else:
        active_effects.put(table, who, Timed(name="Hesitant", effects={"hesitant": 1}))
        log(table, "fear", "{who} is Hesitant for the rest of the encounter", why, who=who)


def _flight(table: Table, who: str) -> str:
    runner = table.state.cast[who]
    return f"{stats.pace(runner, table.state)}″ + {stats.running_die(runner, table.state)}"


def _panicked_and_shaken(table: Table, who: str, why: str) -> None:
    log(
        table,
        "fear",
        "{who} is Panicked, and flees {distance} at once",
        why,
        who=who,
        distance=_flight(table, who),
    )
    harm.shake(table, who)


def _panicked(table: Table, who: str, why: str) -> None:
    note = "Keeps running until a free Spirit roll, made each round, succeeds"
    active_effects.put(table, who, Timed(name=PANICKED, note=note))
    log(
        table,
        "fear",
        "{who} is Panicked, and flees {distance} at once",
        why,
        who=who,
        distance=_flight(table, who),
    )


def _phobia(grade: str, table: Table, who: str, why: str) -> None:
    block = table.state.cast[who].block
    hindrances = (*block.hindrances, Feature(name=f"Phobia ({grade})"))
    change(table, who, block=block.but(hindrances=hindrances))
    log(table, "fear", "{who} gains a {grade} Phobia", why, who=who, grade=grade)


def _heart_attack(survived: Result, table: Table, who: str, why: str) -> None:
    log(table, "fear", "{who} has a heart attack", why, who=who)
    modifiers = [HEART_ATTACK]
    roll = trait_roll(table, who, "Vigor", "to live", kind="resist", modifiers=modifiers)
    if roll.successes:
        survived(table, who, roll.working)
        return
    log(table, "fear", "{who} is Incapacitated", roll.working, who=who)
    change(table, who, incapacitated=True)
    conditions.drop_out(table, who)
    rounds = table_roll(table, who, "Rounds to live", *ROUNDS_TO_LIVE)
    dying.doom(table, who, "Heart attack", rounds, HEART_ATTACK_CURE)


def _shaken_for_a_while(table: Table, who: str, why: str) -> None:
    harm.shake(table, who, why)
    rounds = table_roll(table, who, "Rounds Shaken", *ROUNDS_SHAKEN)
    reeling = Timed(name="Reeling", effects={"no_recovery": 1})
    active_effects.put(
        table, who, reeling.but(turns=conditions.next_turn(table.state, who) + rounds - 1)
    )
    log(
        table,
        "fear",
        "{who} cannot try to recover for {rounds}",
        who=who,
        rounds=counted(rounds, "round"),
    )


RESULTS: dict[str, Result] = {
    "joker": _joker,
    "adrenaline": _adrenaline,
    "distracted": partial(_status, "distracted"),
    "vulnerable": partial(_status, "vulnerable"),
    "shaken": harm.shake,
    "stunned and marked": _stunned_and_marked,
    "shaken and marked": _shaken_and_marked,
    "hesitant": _hesitant,
    "panicked": _panicked,
    "panicked and shaken": _panicked_and_shaken,
    "minor phobia": partial(_phobia, "Minor"),
    "major phobia": partial(_phobia, "Major"),
    "heart attack, or stunned": partial(_heart_attack, harm.stun),
    "heart attack, or shaken": partial(_heart_attack, _shaken_for_a_while),
}


def calm_down(table: Table, who: str, given: Given = USUAL) -> None:
    roll = trait_roll(table, who, "Spirit", "to stop running", kind="fear", given=given)
    log(
        table,
        "fear",
        "{who} stops running" if roll.successes else "{who} keeps running",
        roll.working,
        who=who,
    )
    if roll.successes:
        active_effects.drop(table, who, lambda each: each.rule == PANICKED)
