"""What goes with attacks: light, ammunition, free attacks, objects and finishing moves."""

from functools import partial

from swtracker.core.commands import Command, Timing
from swtracker.core.dice import Sum
from swtracker.core.frozen import without
from swtracker.core.prompts import USUAL, Given
from swtracker.core.refusal import Refused
from swtracker.core.wording import counted, listed
from swtracker.games.savage.actions.attacks.attack import in_melee, resolve
from swtracker.games.savage.actions.attacks.situation import weapon_facts
from swtracker.games.savage.combat import (
    action,
    active_effects,
    conditions,
    damage_rolls,
    dying,
    rolls,
)
from swtracker.games.savage.combat.log import log
from swtracker.games.savage.dice.arithmetic import USUAL_TARGET
from swtracker.games.savage.model.fight import Light
from swtracker.games.savage.model.statblock import Figure
from swtracker.games.savage.model.world import Table, World, change, change_fight
from swtracker.games.savage.stats import statuses, weapons
from swtracker.games.savage.stats.modifiers import bonus

LIGHTS: dict[Light, str] = {
    "normal": "The light is good",
    "dim": "The light is dim",
    "dark": "It is dark",
    "pitch": "It is pitch dark",
}
OBJECT_PARRY = 2


class SetLight(Command):
    timing = Timing.ASIDE
    light: Light

    def label(self, state: World) -> str:
        return "change of light"

    def run(self, table: Table) -> None:
        change_fight(table, light=self.light)
        log(table, "light", LIGHTS[self.light])


class Reload(Command):
    """Sets what a weapon holds, and takes no action."""

    timing = Timing.ASIDE
    who: str
    weapon: str = ""
    """Empty for all that they carry."""
    shots: int | None = None
    """How many it then holds, if it is not filled."""
    relative: bool = False
    """`shots` is added to what it holds."""

    def label(self, state: World) -> str:
        return f"{state.cast[self.who].name}'s reload"

    def run(self, table: Table) -> None:
        owner = table.state.cast[self.who]
        loaded = [
            w for w in owner.block.weapons if weapons.capacity(w) and self.weapon in ("", w.name)
        ]
        if not loaded:
            raise Refused(f"{owner.name} has no {self.weapon or 'weapon'} with its Shots entered")
        fired = without(owner.fired, *(each.name for each in loaded))
        if self.shots is not None:
            for weapon in loaded:
                left = weapons.shots_left(owner, weapon) or 0
                wanted = self.shots + left if self.relative else self.shots
                if wanted < 0:
                    raise Refused(f"{weapon.name} holds only {counted(left, 'shot')}")
                fired[weapon.name] = max(weapons.capacity(weapon) - wanted, 0)
        change(table, self.who, fired=fired)
        for weapon in loaded:
            active_effects.drop(table, self.who, partial(weapons.is_reloading, weapon))
        held = (
            counted(weapons.capacity(each) - fired.get(each.name, 0), "shot") for each in loaded
        )
        log(
            table,
            "gear",
            "{who} reloads the {weapons}",
            listed(held),
            who=self.who,
            weapons=listed(each.name for each in loaded),
        )


class Withdraw(Command):
    who: str
    foes: tuple[str, ...]

    def label(self, state: World) -> str:
        return f"{state.cast[self.who].name}'s withdrawal"

    def run(self, table: Table) -> None:
        log(table, "action", "{who} withdraws from melee", who=self.who)
        spared = _spared(table, self.who, len(self.foes))
        for who in self.foes[:spared]:
            log(table, "ability", "{who} gets no free attack", "Extraction", who=who)
        for who in self.foes[spared:]:
            foe = table.state.cast[who]
            if foe.out or foe.has("shaken") or foe.has("stunned"):
                log(
                    table,
                    "reminder",
                    "{who} gets no free attack",
                    "Shaken, Stunned or out",
                    who=who,
                )
            elif not table.state.cast[self.who].out:
                resolve(table, in_melee(foe, self.who, free=True))


class Smash(Command):
    """Breaking a thing: Parry 2, with no raise die and no Aces on the damage."""

    who: str
    toughness: Figure
    weapon: str = ""
    frees: str = ""
    """Whose bonds it is. Those are hit with no roll, so `roll` is then the damage."""
    roll: Given = USUAL

    def label(self, state: World) -> str:
        return f"{state.cast[self.who].name}'s attack on an object"

    def run(self, table: Table) -> None:
        world, who = table.state, self.who
        action.require_standing(world.cast[who])
        weapon = weapons.chosen(world, world.cast[who], self.weapon, {})
        if not weapon.damage:
            raise Refused(f"{weapon.name} has no damage to roll")
        style = weapons.style(world, world.cast[who], weapon, {})
        if self.frees and not any(map(world.cast[self.frees].has, statuses.HELD)):
            raise Refused(f"{world.cast[self.frees].name} is not held by anything")
        hit = self.frees or self._hits(table, style)
        action.spend(table, who)
        if not hit:
            return
        step = table.step("damage", who)
        facts = weapon_facts(table.state, table.state.cast[who], style)
        dice = weapons.damage_of(table.state, facts.actor, weapon)
        check = damage_rolls.check_for(facts, dice, ("damage:object",))
        dull = Sum(tuple(t.but(explodes=False) for t in check.dice.terms), check.dice.bonus)
        check = check.but(dice=dull, target=self.toughness)
        title, given = f"{weapon.name} damage, with no Aces", self.roll if self.frees else USUAL
        damage = damage_rolls.roll_damage(table, step, check, title, given=given)
        log(
            table,
            "attack",
            "{who} breaks it" if damage.successes else "{who} fails to break it",
            damage.working,
            who=who,
        )
        if self.frees and damage.successes:
            conditions.lose(table, self.frees, *statuses.HELD)
            log(table, "status", "{who} is free", who=self.frees)

    def _hits(self, table: Table, style: weapons.Style) -> bool:
        roll = rolls.trait_roll(
            table, self.who, style.skill, "at an object",
            kind="attack", given=self.roll, on=("action",),
            target=USUAL_TARGET if style.ranged else OBJECT_PARRY,
        )  # fmt: skip
        message = "{who} hits the object" if roll.successes else "{who} misses the object"
        log(table, "attack", message, roll.working, who=self.who)
        return bool(roll.successes)


class Finish(Command):
    """A helpless victim is killed outright."""

    who: str

    def label(self, state: World) -> str:
        return f"finishing move on {state.cast[self.who].name}"

    def run(self, table: Table) -> None:
        if table.state.cast[self.who].has("dead"):
            raise Refused(f"{table.state.cast[self.who].name} is already dead")
        dying.die(table, self.who, "A finishing move")


def _spared(table: Table, who: str, foes: int) -> int:
    """How many foes get no free attack, counting from the first that was named."""
    most = bonus(table.state.cast[who], "spared-attacks", table.state)
    if most <= 0 or not table.state.edition.extraction_roll:
        return max(most, 0)
    roll = rolls.trait_roll(table, who, "Agility", "to get away")
    log(
        table,
        "action",
        "{who} rolls Agility: {verdict}",
        roll.working,
        who=who,
        verdict=roll.verdict,
    )
    return foes if most > 1 and roll.successes > 1 else min(roll.successes, 1)
