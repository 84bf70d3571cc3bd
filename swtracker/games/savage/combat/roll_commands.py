"""Rolls that the GM calls for, and changing a roll once it is made."""

from collections.abc import Mapping
from typing import Literal

from swtracker.core.commands import Command, Timing
from swtracker.core.events import Modifier
from swtracker.core.play import Addition, Play, Revision
from swtracker.core.prompts import USUAL, Answer, Given, Mark, Prompt
from swtracker.core.refusal import Refused
from swtracker.core.wording import counted, listed, signed
from swtracker.games.savage.combat import bennies
from swtracker.games.savage.combat.damage_rolls import damage_roll
from swtracker.games.savage.combat.log import log
from swtracker.games.savage.combat.roll_resolution import Call, settle
from swtracker.games.savage.combat.rolls import announce_fumble, trait_check, trait_roll
from swtracker.games.savage.dice import arithmetic
from swtracker.games.savage.dice.checks import Roll, SumCheck, TraitCheck
from swtracker.games.savage.dice.notation import read_dice
from swtracker.games.savage.model.statblock import Weapon
from swtracker.games.savage.model.world import Table, World
from swtracker.games.savage.stats import weapons
from swtracker.games.savage.stats.facts import Facts


class RollTrait(Command):
    who: str
    trait: str
    roll: Given = USUAL
    group: bool = False
    """One roll, with a Wild Die, for the whole of their squad."""
    cap: str = ""
    """A skill whose die this one's cannot exceed."""
    unspecialized: bool = False
    """As release 0.1 saved it. It is a toggle now."""

    def label(self, state: World) -> str:
        return f"{state.cast[self.who].name}'s {self.trait} roll"

    def _modifiers(self) -> list[Modifier]:
        return [Modifier(-2 if self.unspecialized else 0, "Unspecialized")]

    def check(self, world: World) -> TraitCheck:
        """What would be rolled."""
        modifiers = [*self._modifiers(), Modifier(self.roll.modifier, "")]
        check = trait_check(world, self.who, self.trait, modifiers, group=self.group, cap=self.cap)
        return check.given(self.roll.toggles)

    def run(self, table: Table) -> None:
        purpose = "for the group" if self.group else ""
        roll = trait_roll(
            table,
            self.who,
            self.trait,
            purpose,
            given=self.roll,
            group=self.group,
            cap=self.cap,
            modifiers=self._modifiers(),
            fumbles=False,
        )
        if self.group:
            row = table.state.fight.row_of[self.who].id
            log(
                table,
                "roll",
                "{who} rolls {trait} as a group: {verdict}",
                roll.working,
                who=row,
                trait=self.trait,
                verdict=roll.verdict,
            )
        else:
            log(
                table,
                "roll",
                "{who} rolls {trait}: {verdict}",
                roll.working,
                who=self.who,
                trait=self.trait,
                verdict=roll.verdict,
            )
        world = table.state
        announce_fumble(table, roll, Facts(world, world.cast[self.who], trait=self.trait))


class RollTogether(Command):
    """One roll each."""

    whom: tuple[str, ...]
    trait: str
    roll: Given = USUAL
    """With one number for each of them, in order."""

    def label(self, state: World) -> str:
        return (
            f"{self.trait} roll for {listed((state.cast[who].name for who in self.whom), most=3)}"
        )

    def run(self, table: Table) -> None:
        typed, names = self.roll.values, [table.state.cast[who].name for who in self.whom]
        if not self.whom:
            raise Refused("There is nobody to roll")
        if typed and len(typed) != len(names):
            raise Refused(f"Expected a roll for each of {listed(names)}, not {len(typed)}")
        rolls = {}
        for index, (who, name) in enumerate(zip(self.whom, names, strict=True)):
            given = self.roll.but(values=typed[index : index + 1])
            rolls[name] = roll = trait_roll(table, who, self.trait, given=given)
            message, verdict = "{who} rolls {trait}: {verdict}", roll.verdict
            log(table, "roll", message, roll.working, who=who, trait=self.trait, verdict=verdict)
        table.result = {"totals": {name: roll.total for name, roll in rolls.items()}}
        log(table, "summary", "{trait}: {outcome}", trait=self.trait, outcome=_who_succeeds(rolls))


def _who_succeeds(rolls: Mapping[str, Roll]) -> str:
    def named(name: str, roll: Roll) -> str:
        if roll.critical:
            return f"{name} (Critical Failure)"
        return f"{name} (raise)" if roll.successes > 1 else name

    passed = [named(name, roll) for name, roll in rolls.items() if roll.successes]
    failed = [named(name, roll) for name, roll in rolls.items() if not roll.successes]
    parts = [f"{listed(passed)} {'succeed' if passed[1:] else 'succeeds'}"] if passed else []
    parts += [f"{listed(failed)} {'fail' if failed[1:] else 'fails'}"] if failed else []
    return "; ".join(parts)


def party(world: World) -> tuple[str, ...]:
    """The heroes who are there and can roll."""
    return tuple(each.id for each in world.heroes if not each.out)


class RollDamage(Command):
    """A weapon's damage, applied to nobody."""

    who: str
    weapon: str
    damage: str
    roll: Given = USUAL

    def label(self, state: World) -> str:
        return f"{self.weapon} damage"

    def run(self, table: Table) -> None:
        title = f"{table.state.cast[self.who].name} rolls {self.weapon} damage"
        wielder = table.state.cast[self.who]
        carried = (each for each in wielder.block.weapons if each.name == self.weapon)
        weapon = next(carried, Weapon(name=self.weapon, damage="")).but(damage=self.damage)
        damage = weapons.damage_of(table.state, wielder, weapon)
        roll = damage_roll(table, self.who, damage, title, given=self.roll)
        log(
            table,
            "roll",
            "{who} rolls {weapon} damage: {total}",
            roll.working,
            who=self.who,
            weapon=self.weapon,
            total=roll.total,
        )


class RollDice(Command):
    timing = Timing.APART
    dice: str
    roll: Given = USUAL

    def label(self, state: World) -> str:
        return f"roll of {self.dice}"

    def run(self, table: Table) -> None:
        notation = read_dice(self.dice)
        check = notation.check
        summed = isinstance(check, SumCheck)
        question = Prompt(kind="roll", title=f"Roll {self.dice}", detail=str(check))
        call = Call(check, "damage" if summed else "trait", question, asked=False)
        for index in range(notation.repeats):
            roll = settle(table.step("dice"), call, self.roll)
            verdict = _against_toughness(roll) if summed else roll.verdict
            log(
                table,
                "dice",
                "Rolled {dice} ({number}): {verdict}"
                if notation.repeats > 1
                else "Rolled {dice}: {verdict}",
                roll.working,
                dice=self.dice,
                number=index + 1,
                verdict=verdict,
            )


def _against_toughness(roll: Roll) -> str:
    if roll.target is None:
        return roll.verdict
    if roll.total < roll.target:
        return f"{roll.total}, no effect"
    wounds = arithmetic.wounds_dealt(roll.total - roll.target, shaken=False, hardy=False)
    return f"{roll.total}, Shaken" + (f" and {counted(wounds, 'Wound')}" if wounds else "")


class Revise(Revision):
    """Reroll, amend or correct a roll of the last action. All that followed from it is redone."""

    how: Literal["reroll", "amend", "correct"]
    roll: Given = USUAL
    pay: Literal["", "free", "benny", "forced"] = ""
    """The GM's gift, a Benny, or the target's doing. Else a free reroll goes before a Benny."""

    def label(self, state: World) -> str:
        if self.how == "amend":
            return (
                f"amendment of {signed(self.roll.modifier)}" if self.roll.modifier else "amendment"
            )
        return "reroll" if self.how == "reroll" else "corrected roll"

    def addition(self, play: Play) -> Addition:
        mark = self._mark(play)
        answer = Answer(revision=self.how, roll=self.roll)
        if self.how != "reroll":
            return Addition(mark.step, answer)
        if self.pay == "forced" and not mark.forced:
            raise Refused("Nothing lets the target force a reroll of that")
        if self.pay in ("free", "forced"):
            return Addition(mark.step, answer.but(choice=self.pay))
        if mark.name and not self.pay:
            return Addition(mark.step, answer.but(choice=mark.name))
        if mark.no_reroll:
            raise Refused(mark.no_reroll)
        if not mark.who:
            return Addition(mark.step, answer)
        assert isinstance(play.state, World)
        if mark.who not in play.state.cast:
            raise Refused("Whoever made that roll has left the fight")
        bennies.require(play.state, mark.who)
        return Addition(mark.step, answer, price=bennies.SpendBenny(who=mark.who, quiet=True))

    def _mark(self, play: Play) -> Mark:
        fitting = [e for e in play.marks if not e.offer and self.which in ("", e.kind, e.step)]
        # A toggle goes to the last roll that can take it.
        able = [e for e in fitting if any(each.word in self.roll.toggles for each in e.toggles)]
        able += [e for e in fitting if e.forced and self.pay == "forced"]
        if fitting:
            return (able or fitting)[-1]
        roll = f"{self.which} roll" if self.which else "roll"
        kinds = dict.fromkeys(mark.kind for mark in play.marks if not mark.offer)
        others = f", only {listed(kinds)}" if kinds else ""
        raise Refused(f"The last action has no {roll} to {self.how}{others}")
