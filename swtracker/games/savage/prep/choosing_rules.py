"""Choosing the edition and the Setting Rules, and what a change of edition does to everyone."""

from typing import Literal, TypeVar

from swtracker.core.commands import Command, Timing
from swtracker.core.refusal import Refused
from swtracker.core.wording import quoted
from swtracker.games.savage.combat.log import log
from swtracker.games.savage.model.combatant import Combatant, Passing
from swtracker.games.savage.model.world import Table, World
from swtracker.games.savage.rules.edition import Edition
from swtracker.games.savage.rules.editions import EDITIONS
from swtracker.games.savage.stats import setting_rules, statuses
from swtracker.games.savage.stats.setting_rules import available, in_force

Bearer = TypeVar("Bearer", Combatant, Passing)


def converted(world: World, old: Edition) -> World:
    """The campaign, parked fights included, with nothing left of the edition that it had."""
    new = world.edition
    renamed = dict(zip(_injury_effects(old), _injury_effects(new), strict=True))

    def convert(each: Combatant) -> Combatant:
        injuries = tuple(i.but(effect=renamed.get(i.effect, i.effect)) for i in each.injuries)
        after = _suited(world, each).but(injuries=injuries)
        return each if after == each else after

    parked = {
        key: fight.but(
            cast={who: convert(each) for who, each in fight.cast.items()},
            party={who: _suited(world, each) for who, each in fight.party.items()},
        )
        for key, fight in world.parked.items()
    }
    return world.but(cast={who: convert(each) for who, each in world.cast.items()}, parked=parked)


def _injury_effects(edition: Edition) -> tuple[str, ...]:
    return (*edition.leg_injuries, *edition.head_injuries.values())


def _suited(world: World, bearer: Bearer) -> Bearer:
    kept = {
        name: each.but(name=name)
        for each in bearer.statuses
        if (name := statuses.nearest(world, each.name))
    }
    hesitates = "hesitant" in world.rulebook.hindrances
    effects = (each for each in bearer.effects if hesitates or "hesitant" not in each.effects)
    return bearer.but(statuses=tuple(kept.values()), effects=tuple(effects))


class SetRule(Command):
    timing = Timing.ASIDE
    rule: str
    on: bool = True

    def label(self, state: World) -> str:
        return f"{setting_rules.every(state)[self.rule].name} {'on' if self.on else 'off'}"

    def run(self, table: Table) -> None:
        world, rule = table.state, setting_rules.every(table.state).get(self.rule)
        if rule is None:
            raise Refused(f"There is no Setting Rule called {quoted(self.rule)}")
        if self.on and rule not in available(world):
            raise Refused(f"{rule.id} is a switch for {EDITIONS[rule.only].title} only")
        others = (each for each in world.rules if each != rule.id)
        table.state = world.but(rules=tuple(sorted((*others, *([rule.id] if self.on else [])))))
        log(
            table,
            "setting",
            "{rule} is on" if self.on else "{rule} is off",
            rule.summary if self.on else "",
            rule=rule.name,
        )


class SetEdition(Command):
    """Switches that the new edition lacks are dropped."""

    timing = Timing.ASIDE
    game: Literal["swade", "deluxe"]

    def label(self, state: World) -> str:
        return f"change to {EDITIONS[self.game].title}"

    def run(self, table: Table) -> None:
        before, world = table.state, table.state.but(game=self.game)
        table.state = world.but(rules=tuple(sorted(each.id for each in in_force(world))))
        table.state = converted(table.state, before.edition)
        log(table, "setting", "The campaign uses {edition}", edition=world.edition.title)
