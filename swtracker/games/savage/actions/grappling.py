"""Grappling: taking hold, crushing, breaking free and letting go."""

from collections.abc import Mapping

from swtracker.core.commands import Command, Timing
from swtracker.core.events import Modifier
from swtracker.core.prompts import USUAL, Given
from swtracker.core.refusal import Refused
from swtracker.games.savage.actions.attacks import plan
from swtracker.games.savage.actions.attacks.declaration import Declaration
from swtracker.games.savage.actions.opposed import Side, act, contest
from swtracker.games.savage.combat import action, conditions, damage_rolls, harm, rolls
from swtracker.games.savage.combat.log import log
from swtracker.games.savage.model.combatant import Combatant
from swtracker.games.savage.model.world import Table, World, change
from swtracker.games.savage.rules.vocabulary import Condition
from swtracker.games.savage.stats import choices, stats, statuses, weapons
from swtracker.games.savage.stats.defenses import Damage
from swtracker.games.savage.stats.facts import Facts
from swtracker.games.savage.stats.modifiers import modifiers

ESCAPES = {"opposed": {"Athletics": 0, "Strength": -2}, "attack": {"Strength": 0, "Agility": 0}}
"""For each way of grappling, the Traits that break free, with their modifiers."""


HOLDING = ("holding",)


def _best(world: World, combatant: Combatant) -> str:
    """The Trait with the highest average, for someone who has not chosen."""

    def average(trait: str) -> float:
        die = stats.trait(combatant, trait, world)
        return (die.sides / 2 + die.bonus if die else 0) + traits[trait]

    traits = ESCAPES[world.edition.grapple]
    return max(traits, key=average)


def _take_hold(table: Table, who: str, victim: str, name: Condition) -> None:
    if table.state.cast[who].out:
        return
    conditions.gain(table, victim, name)
    if table.state.cast[victim].has("bound"):
        conditions.lose(table, victim, "entangled")
    held = table.state.cast[who].grappling
    change(table, who, grappling=tuple(dict.fromkeys((*held, victim))))
    log(
        table,
        "status",
        "{who} is {status} by {target}",
        who=victim,
        target=who,
        status=statuses.title(name),
    )


class Grapple(Command):
    who: str
    target: str
    options: Mapping[str, str] = {}
    """Gang Up, and what cancels it."""
    roll: Given = USUAL
    against: Given = USUAL

    def label(self, state: World) -> str:
        return f"{state.cast[self.who].name}'s grapple"

    def run(self, table: Table) -> None:
        if self.who == self.target:
            raise Refused("Nobody can grapple themselves")
        for who in (self.who, self.target):
            if who not in table.state.fight.row_of:
                raise Refused(f"{table.state.cast[who].name} is sitting out")
        _PROCEDURES[table.state.edition.grapple](table, self)


def _by_athletics(table: Table, grapple: Grapple) -> None:
    world, who, victim = table.state, grapple.who, grapple.target
    apart = abs(stats.scale(world.cast[who], world) - stats.scale(world.cast[victim], world))
    on, scale = (*HOLDING, "attack:grapple"), Modifier(-apart, "Scale", "scale")
    facts = Facts(world, world.cast[who], world.cast[victim])
    picks = choices.chosen(on, facts, grapple.options, "a grapple")
    actor = Side(who, "Athletics", grapple.roll, [scale], on=on, picks=picks)
    if wins := contest(table, actor, Side(victim, "Athletics", grapple.against), "grapple"):
        again = any(map(table.state.cast[victim].has, statuses.HELD))
        _take_hold(table, who, victim, "bound" if wins > 1 or again else "entangled")


def _by_fighting(table: Table, grapple: Grapple) -> None:
    who, victim = grapple.who, grapple.target
    step = table.step("attack", who)
    attack = Declaration(
        who=who, targets=(victim,), weapon=weapons.FISTS.name, options=grapple.options
    )
    check = plan.plan(table.state, attack).check
    own = modifiers(HOLDING, Facts(table.state, table.state.cast[who]))
    check = check.but(modifiers=(*check.modifiers, *own))
    purpose = f"to grapple {table.state.cast[victim].name}"
    roll = rolls.roll_check(table, step, check, purpose, kind="attack", given=grapple.roll)
    log(
        table,
        "attack",
        "{who} rolls Fighting to grapple {target}: {verdict}",
        roll.working,
        who=who,
        target=victim,
        verdict=roll.verdict,
    )
    action.spend(table, who)
    rolls.use_up(table, who, "Fighting", victim)
    if roll.successes:
        _take_hold(table, who, victim, "entangled")
    if roll.successes > 1:
        harm.shake(table, victim, "A raise on the grapple")


_PROCEDURES = {"opposed": _by_athletics, "attack": _by_fighting}


class Escape(Command):
    """From a grappler, who resists, or from anything else."""

    who: str
    trait: str = ""
    """Empty for their best."""
    roll: Given = USUAL
    against: Given = USUAL

    def label(self, state: World) -> str:
        return f"{state.cast[self.who].name}'s attempt to break free"

    def run(self, table: Table) -> None:
        world, who = table.state, self.who
        victim, edition = world.cast[who], world.edition
        if not any(map(victim.has, statuses.HELD)):
            raise Refused(f"{victim.name} is not held by anything")
        traits, trait = ESCAPES[edition.grapple], self.trait or _best(world, victim)
        if trait not in traits:
            raise Refused(f"Breaking free takes {' or '.join(traits)}")
        own = (
            Modifier(traits[trait], "by force"),
            Modifier(-statuses.row(world, "entangled").amount("action"), "to escape"),
        )
        side = Side(who, trait, self.roll, own)
        if grappler := statuses.grappler_of(world, who):
            holder = Side(grappler.id, _resisting(world, grappler), self.against, on=HOLDING)
            wins = contest(table, side, holder, "escape")
        else:
            roll = act(table, side.but(on=("grapple",)), "to break free", "test")
            log(
                table,
                "opposed",
                "{who} rolls {trait} to break free: {verdict}",
                roll.working,
                who=who,
                trait=trait,
                verdict=roll.verdict,
            )
            wins = roll.successes
        if wins == 1 and table.state.cast[who].has("bound"):
            conditions.gain(table, who, "entangled")
            conditions.lose(table, who, "bound")
            log(table, "status", "{who} is now only Entangled", who=who)
        elif wins:
            conditions.lose(table, who, *statuses.HELD)
            log(table, "status", "{who} is free", who=who)


def _resisting(world: World, combatant: Combatant) -> str:
    return "Athletics" if world.edition.grapple == "opposed" else _best(world, combatant)


class Crush(Command):
    """A grappler hurts their victim, for Strength damage. In SWADE the contest is optional."""

    who: str
    target: str
    roll: Given = USUAL
    against: Given = USUAL

    def label(self, state: World) -> str:
        return f"{state.cast[self.who].name}'s crush"

    def run(self, table: Table) -> None:
        world = table.state
        grappler, victim = world.cast[self.who], world.cast[self.target]
        if victim.id not in grappler.grappling:
            raise Refused(f"{grappler.name} is not grappling {victim.name}")
        given = self.roll
        nimble = world.edition.grapple == "attack"
        if nimble or self.against != USUAL or table.from_format_1:
            ours, theirs = (_best(world, c) if nimble else "Strength" for c in (grappler, victim))
            holder = Side(self.who, ours, self.roll, on=HOLDING)
            if not contest(table, holder, Side(self.target, theirs, self.against), "crush"):
                return
            given = USUAL
        action.require_standing(grappler)
        title = f"{grappler.name} rolls Strength damage"
        roll = damage_rolls.damage_roll(table, self.who, "Str", title, given=given)
        action.spend(table, self.who)
        log(
            table,
            "damage",
            "{who} deals {total} damage to {target}",
            roll.working,
            who=self.who,
            target=victim.id,
            total=roll.total,
        )
        harm.hit(table, self.target, Damage(total=roll.total))


class Release(Command):
    timing = Timing.ASIDE
    who: str

    def label(self, state: World) -> str:
        return f"{state.cast[self.who].name}'s letting go"

    def run(self, table: Table) -> None:
        if not table.state.cast[self.who].grappling:
            raise Refused(f"{table.state.cast[self.who].name} is not grappling anyone")
        conditions.let_go(table, self.who)
