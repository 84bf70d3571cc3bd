"""The actions that a row gives its owner, such as Inspire."""

from itertools import cycle, islice

from swtracker.core.commands import Command, Timing
from swtracker.core.events import Modifier
from swtracker.core.prompts import USUAL, Given
from swtracker.core.refusal import Refused
from swtracker.core.wording import quoted
from swtracker.games.savage.actions import steps
from swtracker.games.savage.actions.step_context import Context
from swtracker.games.savage.combat import action, active_effects, power_points, rolls
from swtracker.games.savage.combat.log import log
from swtracker.games.savage.dice.checks import Roll
from swtracker.games.savage.model.combatant import Combatant
from swtracker.games.savage.model.world import Table, World
from swtracker.games.savage.rules.kinds import ActionRule
from swtracker.games.savage.rules.steps import CounterStep
from swtracker.games.savage.stats import arcane, stats
from swtracker.games.savage.stats.facts import Facts, Match, allies_of, candidates


def _all_of(world: World, owner: Combatant) -> list[Match[ActionRule]]:
    found = candidates(ActionRule, ("use",), Facts(world, owner))
    return list({each.label: each for each in found}.values())


def names(world: World, owner: Combatant) -> list[str]:
    return [each.label for each in _all_of(world, owner)]


def available(world: World, owner: Combatant) -> list[Match[ActionRule]]:
    found = [] if owner.out else _all_of(world, owner)
    return [each for each in found if each.holds(each.rule.when) and not each.is_spent]


def find(world: World, owner: Combatant, name: str) -> Match[ActionRule]:
    match = next((each for each in _all_of(world, owner) if each.label == name), None)
    if match is None:
        raise Refused(f"{owner.name} has nothing called {quoted(name)} to use")
    return match


class UseAbility(Command):
    who: str
    name: str
    targets: tuple[str, ...] = ()
    trait: str = ""
    roll: Given = USUAL

    def label(self, state: World) -> str:
        return f"{state.cast[self.who].name}'s {self.name}"

    def run(self, table: Table) -> None:
        world = table.state
        match = find(world, world.cast[self.who], self.name)
        self._require_possible(match)
        log(
            table,
            "ability",
            "{who} uses {name} on {target}" if self.targets else "{who} uses {name}",
            match.rule.tip or match.source.row.summary,
            who=self.who,
            target=self.targets,
            name=self.name,
        )
        if not match.rule.free:
            action.warn(table, self.who, action.warnings(match.facts, ("action",)))
        if match.rule.limit:
            active_effects.use(table, [match.use])
        given, successes, rule = self.roll, 1, match.rule
        if rule.trait:
            roll = self._roll(table, match)
            given, successes = USUAL, roll.successes
            match = match.but(facts=match.facts.also({"roll:total": roll.total}))
        power_points.charge(table, self.who, rule.cost)
        if not rule.free:
            action.spend(table, self.who, whole_turn=rule.whole_turn)
        if not (successes or rule.even_if_failed):
            return
        targets = self.targets or (self.who,)
        for target in islice(cycle(targets), match.number(rule.times) or len(targets)):
            facts = match.facts.but(target=world.cast[target], trait=self.trait)
            context = Context(table, match.but(facts=facts), successes, given)
            steps.run(context, rule.steps)
            given = USUAL

    def _roll(self, table: Table, match: Match[ActionRule]) -> Roll:
        trait = stats.first_skill(match.owner, *match.rule.trait)
        roll = rolls.trait_roll(
            table,
            self.who,
            trait,
            f"for {self.name}",
            given=self.roll,
            modifiers=[Modifier(match.number(match.rule.add), self.name)],
            on=("action",),
        )
        message = "{who} rolls {trait}: {verdict}"
        log(
            table, "ability", message, roll.working, who=self.who, trait=trait, verdict=roll.verdict
        )
        return roll

    def _require_possible(self, match: Match[ActionRule]) -> None:
        rule, owner = match.rule, match.owner
        action.require_standing(owner)
        if not match.holds(rule.when):
            raise Refused(f"{self.name} {rule.needs}")
        if not arcane.can_pay(match.facts.world, owner, rule.cost):
            raise Refused(f"{owner.name} has too few Power Points for {self.name}")
        if match.is_spent:
            what = self.name if match.use.name == self.name else f"a {match.use.name}"
            raise Refused(f"{owner.name} has already used {what} this {rule.limit}")
        if bool(rule.other) != bool(self.targets):
            on = "on someone: add “on WHO”" if rule.other else "on nobody else"
            raise Refused(f"{self.name} is used {on}")
        if len(self.targets) > 1 and not rule.several:
            raise Refused(f"{self.name} is used on one at a time")
        for target in (match.facts.world.cast[who] for who in self.targets):
            if not suits(match, target):
                raise Refused(f"{self.name} cannot be used on {target.name}")
        most = rule.most or match.number(rule.times)
        if 0 < most < len(self.targets):
            raise Refused(f"{self.name} reaches {most} at most")
        if rule.takes_trait and not self.trait:
            raise Refused(f"{self.name} is for one Trait: add “for TRAIT”")


class UseAtAnyTime(UseAbility):
    timing = Timing.ASIDE


def command(match: Match[ActionRule], targets: tuple[str, ...] = ()) -> UseAbility:
    kind = UseAtAnyTime if match.rule.at_any_time else UseAbility
    return kind(who=match.owner.id, name=match.label, targets=targets)


def benny_gifts(world: World, needy: Combatant) -> list[Match[ActionRule]]:
    """The ways in which an ally could hand them a Benny."""
    return [
        match
        for ally in allies_of(needy, world)
        if ally.bennies
        for match in available(world, ally)
        if suits(match, needy)
        and any(isinstance(e, CounterStep) and e.counter == "bennies" for e in match.rule.steps)
    ]


def suits(match: Match[ActionRule], target: Combatant) -> bool:
    aimed = match.but(facts=match.facts.but(target=target))
    return aimed.holds(match.rule.target_when)
