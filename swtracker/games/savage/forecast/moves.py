"""What a fighter can do with an action. Each move asks the real rules about its own parts.

A move has a first roll, whose result is a grade for each die or target. What follows from each
grade is a rule of play, which `branches` runs.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, field, replace  # noqa: TID251
from functools import cached_property
from typing import Any, NamedTuple, Self

from swtracker.core.commands import Command
from swtracker.core.events import net
from swtracker.games.savage.actions.attacks import cost, landing, templates
from swtracker.games.savage.actions.attacks import plan as planning
from swtracker.games.savage.actions.attacks.attack import Attack
from swtracker.games.savage.actions.attacks.situation import Situation
from swtracker.games.savage.actions.powers import backlash, casting, outcome, resisting
from swtracker.games.savage.actions.powers.casting import Cast
from swtracker.games.savage.combat import active_effects
from swtracker.games.savage.combat.events import RuleEvent, emit
from swtracker.games.savage.combat.roll_resolution import criticals_in
from swtracker.games.savage.dice import arithmetic
from swtracker.games.savage.dice.arithmetic import RAISE
from swtracker.games.savage.dice.checks import Roll, TraitCheck
from swtracker.games.savage.forecast import branches, grading
from swtracker.games.savage.forecast.fighter_kinds import text_of
from swtracker.games.savage.forecast.grading import CERTAIN, FAILED, Contest, Grades
from swtracker.games.savage.forecast.rerolling import CRITICAL, HIT, MISS, chance_of_a_one
from swtracker.games.savage.model.combatant import Timed
from swtracker.games.savage.model.world import Table, World
from swtracker.games.savage.rules.rows import PowerRow
from swtracker.games.savage.stats import damage_types, gear

Rule = Callable[[Table, str, str], object]
"""Is given the ids of the one who acts and of their target."""


class Part(NamedTuple):
    """A rule that a move sets off."""

    rule: Rule
    forced: tuple[int, ...] = ()
    """The totals of its first rolls."""
    events: tuple[str, ...] = ()
    """If any, it does nothing unless the actor or the target has a trigger for one of them."""
    any_state: tuple[bool, bool] = (False, False)
    """For the actor and the target: their Wounds matter only if it changes them or they roll."""
    emits: tuple[str, ...] | None = None
    """For a rule about one fighter that has no eye for their Vulnerability: the events in it."""
    of: "CastMove | None" = None
    """The power whose damage is all that it deals, so that a stand-in may take it."""


@dataclass(frozen=True, eq=False)
class Move(ABC):
    label: str
    melee: bool = False
    several: bool = False
    """Its one roll is against several targets."""
    afflicts: bool = False
    """It is wasted on someone who is under something already."""
    points: int = 0
    gun: str = ""
    shots: int = 0
    """What it takes from the gun."""
    reloads: int = 0
    """For a reload, the turns that it takes."""
    once: bool = False
    """What it uses is then gone, as a thrown weapon is."""
    dice: int = 1
    second: "Move | None" = None
    """The other action of a Multi-Action."""

    def but(self, **changes: Any) -> Self:
        return replace(self, **changes)

    @abstractmethod
    def command(self, who: str, targets: tuple[str, ...], gang: int = 0) -> Command: ...

    @property
    def resisted(self) -> bool:
        """Whether the target's Wounds can bear on its first roll, as when they roll against it."""
        return False

    def grades(self, world: World, who: str, target: str) -> Grades:
        return CERTAIN

    def before(self) -> Part | None:
        return None

    def own(self, grade: int) -> Part | None:
        """What comes of it for the one who acts, whoever the targets are."""
        return None

    def follows(self, grade: int, *, hurt: bool) -> Part | None:
        return Part(lambda table, who, target: self.command(who, (target,)).run(table))


@dataclass(frozen=True, eq=False)
class OtherMove(Move):
    """An action that is sure to happen, such as Support or a Swarm's damage."""

    make: Callable[[str, tuple[str, ...]], Command] = field(kw_only=True)
    """The command, given who makes it and on whom."""

    def command(self, who: str, targets: tuple[str, ...], gang: int = 0) -> Command:
        return self.make(who, targets)


@dataclass(frozen=True, eq=False)
class AttackMove(Move):
    attack: Attack = field(kw_only=True)
    planned: planning.Plan = field(kw_only=True)
    """Against the first target for whom it was thought of."""
    triggers: bool = False
    """The weapon has some of its own."""

    def command(self, who: str, targets: tuple[str, ...], gang: int = 0) -> Attack:
        options = {**self.attack.options, "gang": str(gang)} if gang else self.attack.options
        return self.attack.but(who=who, targets=targets, options=options)

    def situation(self, world: World, who: str, target: str, gang: int = 0) -> Situation:
        # The parts of a move ask the same of one World.
        kept: dict[object, Situation] = world.memo.setdefault("situations", {})
        if (key := (self, target, gang)) not in kept:
            kept[key] = planning.situation(world, self.command(who, (target,), gang), target)
        return kept[key]

    @property
    def resisted(self) -> bool:
        return self.planned.style.area

    def grades(self, world: World, who: str, target: str) -> Grades:
        at, criticals = self.situation(world, who, target), criticals_in(world)
        found = CERTAIN if self.planned.sure else grading.of_attack(criticals, planning.to_hit(at))
        evasion = templates.evasion(at)
        return grading.unless_evaded(criticals, found, evasion) if evasion else found

    def blow(self, world: World, who: str, target: str) -> planning.Blow:
        return planning.blow(self.situation(world, who, target))

    def before(self) -> Part | None:
        if self.planned.style.ranged or "free" in self.attack.options:
            return None

        def rule(table: Table, who: str, target: str) -> None:
            emit(table, RuleEvent("attacking", target, who))

        return Part(rule, events=("attacking",), any_state=(True, True))

    def own(self, grade: int) -> Part | None:
        def rule(table: Table, who: str, target: str) -> None:
            cost.pay(table, self.command(who, (target,)), self.planned)
            active_effects.use(
                table, (use for use in self.planned.check.uses if use.limit == "fight")
            )

        lasting = any(use.limit == "fight" for use in self.planned.check.uses)
        return Part(rule, events=() if lasting or "wild" in self.attack.options else ("busy",))

    def follows(self, grade: int, *, hurt: bool) -> Part | None:
        def rule(table: Table, who: str, target: str) -> None:
            at = self.situation(table.state, who, target)
            if grade >= HIT:
                landing.announce_hit(table, at, raises=grade - HIT, hurt=hurt, wounded=hurt)
            else:
                emit(table, RuleEvent("missed", target, who, attack=at.facts))

        if grade < HIT and self.planned.style.area:
            return None
        events = () if self.triggers else ("hit" if grade >= HIT else "missed",)
        return Part(rule, events=events, any_state=(True, True))


@dataclass(frozen=True, eq=False)
class CastMove(Move):
    cast: Cast = field(kw_only=True)
    planned: casting.Plan = field(kw_only=True)

    @property
    def row(self) -> PowerRow:
        return self.planned.spell.row

    def command(self, who: str, targets: tuple[str, ...], gang: int = 0) -> Cast:
        return self.cast.but(who=who, targets=targets)

    @property
    def resisted(self) -> bool:
        return bool(self.row.resisted_by) or "power:wounds" in text_of(self.row.rules)

    @cached_property
    def only_harms(self) -> bool:
        """Whether it is just a roll to hit and a roll of damage."""
        row = self.row
        more = self.resisted or row.saved_by or row.first or self.planned.spell.modifiers
        burns = row.area and "fire" in damage_types.named_in(row.name)
        return (
            bool(row.damage)
            and not (more or burns)
            and all(step.do == "damage" for step in row.steps)
        )

    def check(self, world: World, who: str, target: str) -> TraitCheck:
        return casting.plan(world, self.command(who, (target,))).check

    def contest(self, check: TraitCheck, world: World, target: str) -> Contest:
        spell = self.planned.spell.but(targets=(target,))
        wards, aiming, number, opponent = outcome.hurdle(world, spell, target)
        opposing = None
        if opponent:
            (rival, trait), rules = opponent, spell.facts.lent[0]
            opposing = resisting.check(world, rival.id, trait, rules, target=None)
        shift = net(wards + aiming) + arithmetic.USUAL_TARGET - number
        return Contest(check, shift, opposing)

    def own(self, grade: int) -> Part | None:
        def rule(table: Table, who: str, target: str) -> None:
            roll = _roll_of(grade, self.planned.check)
            if table.state.edition.backlash != "fatigue":
                one = chance_of_a_one(grade, self.planned.check)
                roll = roll.but(faces=table.simulation.one_of([(one, (1,)), (1 - one, (2,))]))
            alone = self.planned.but(spell=self.planned.spell.but(targets=()))
            casting.pay(table, self.command(who, ()), alone, roll)
            if roll.successes:
                backlash.follow(table, who, roll, critical=False)

        return Part(rule)

    def follows(self, grade: int, *, hurt: bool) -> Part | None:
        def rule(table: Table, who: str, target: str) -> None:
            spell = self.planned.spell.but(targets=(target,))
            outcome.affect(table, spell, target, grade - MISS)
            if who != target and spell.row.duration and not spell.row.hostile:
                # Backlash and disruption end the powers of a caster whom they can see.
                active_effects.put(table, who, Timed(name=f"Keeping {spell.name}", caster=who))

        harm = self if self.only_harms else None
        return (
            Part(rule, any_state=(True, bool(self.row.damage)), of=harm) if grade >= HIT else None
        )


@dataclass(frozen=True, eq=False)
class TestMove(OtherMove):
    __test__ = False  # Despite its name, it is nothing for pytest to collect.

    @property
    def resisted(self) -> bool:
        return True

    def grades(self, world: World, who: str, target: str) -> Grades:
        run = branches.Run(world, forced=(arithmetic.USUAL_TARGET, 99))
        self.command(who, (target,)).run(run)
        ours, theirs = [*run.checks, None, None][:2]
        if isinstance(ours, TraitCheck) and isinstance(theirs, TraitCheck):
            return grading.of_contest(criticals_in(world), Contest(ours, 0, theirs))
        return FAILED

    def follows(self, grade: int, *, hurt: bool) -> Part | None:
        part = super().follows(grade, hurt=hurt)
        assert part is not None
        theirs = arithmetic.USUAL_TARGET - 1
        return (
            part._replace(forced=(theirs + 1 + RAISE * (grade - HIT), theirs))
            if grade >= HIT
            else None
        )


def _roll_of(grade: int, check: TraitCheck) -> Roll:
    total = arithmetic.USUAL_TARGET + RAISE * (max(grade, MISS) - HIT)
    return branches.rolled(total, check, critical=grade == CRITICAL)


def attacking(world: World, attack: Attack) -> AttackMove:
    """Raises Refused for an attack that cannot be made."""
    planned = planning.plan(world, attack)
    style, named = (
        planned.style,
        (each for each in attack.options if each not in ("cover", "melee")),
    )
    own = gear.weapon_rules(world.rulebook, style.weapon)
    return AttackMove(
        style.weapon.name + "".join(f", {world.rulebook.options[each].label}" for each in named),
        melee=not style.area and (not style.ranged or "melee" in attack.options),
        several=style.area or planned.against_each,
        afflicts=not style.weapon.damage,
        gun=style.weapon.name if planned.ammunition else "",
        shots=planned.ammunition,
        once=style.thrown and not style.weapon.natural,
        dice=planned.check.count,
        attack=attack,
        planned=planned,
        triggers=any(kind == "trigger" for kind, _, _ in own),
    )
