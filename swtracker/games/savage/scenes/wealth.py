"""The Wealth die, in place of counting money."""

from swtracker.core.commands import Command, Timing
from swtracker.core.events import Modifier
from swtracker.core.prompts import USUAL, Choice, Given, PlayerPrompt, Prompt
from swtracker.core.refusal import Refused
from swtracker.core.wording import folded
from swtracker.games.savage.actions.opposed import SUPPORT, support_held
from swtracker.games.savage.combat import active_effects, rolls
from swtracker.games.savage.combat.log import log
from swtracker.games.savage.dice.checks import WILD_DIE, TraitCheck
from swtracker.games.savage.dice.traits import SIDES, Die
from swtracker.games.savage.model.combatant import Combatant
from swtracker.games.savage.model.world import Table, World, change
from swtracker.games.savage.scenes import tables

WEALTH = "Wealth"
BROKE = 0


def usual(each: Combatant) -> int:
    """The sides of their die when their finances are sound."""
    has = {folded(feature.name.partition("(")[0]) for feature in each.block.features}
    granted = (sides for name, sides in tables.WEALTH_BY_FEATURE.items() if folded(name) in has)
    return each.base_wealth_die or next(granted, tables.USUAL_WEALTH)


def current(each: Combatant) -> int:
    return usual(each) if each.wealth_die is None else each.wealth_die


def stepped(sides: int, steps: int) -> int:
    ladder = (BROKE, *SIDES)
    return ladder[max(min(ladder.index(sides) + steps, len(SIDES)), 0)]


def text(sides: int) -> str:
    return f"d{sides}" if sides else "broke"


def check(world: World, who: str) -> TraitCheck:
    """It is no Trait, so Wounds and the like leave it alone. Support does count."""
    each = world.cast[who]
    if not current(each):
        raise Refused(f"{each.name} is broke, and can pay only for food, water and shelter")
    lent = support_held(each, WEALTH)
    wild = WILD_DIE if each.wild_card else 0
    return TraitCheck(WEALTH, Die.of(current(each)), wild, (Modifier(lent, SUPPORT),))


def _set(table: Table, who: str, sides: int) -> None:
    change(table, who, wealth_die=None if sides == usual(table.state.cast[who]) else sides)
    log(
        table,
        "wealth",
        "{who} now has a Wealth die of d{sides}" if sides else "{who} is broke",
        who=who,
        sides=sides,
    )


class RollWealth(Command):
    who: str
    roll: Given = USUAL

    def label(self, state: World) -> str:
        return f"{state.cast[self.who].name}'s Wealth roll"

    def run(self, table: Table) -> None:
        who, step = self.who, table.step("trait", self.who)
        made = check(table.state, who)
        roll = rolls.roll_check(table, step, made, "", kind="trait", given=self.roll)
        active_effects.drop(table, who, lambda each: (each.rule, each.trait) == (SUPPORT, WEALTH))
        log(
            table,
            "wealth",
            "{who} {outcome}",
            roll.working,
            who=who,
            outcome=tables.WEALTH.of(roll.successes, roll.critical),
        )
        if roll.successes == 1:
            _set(table, who, stepped(made.die.sides, -1))
        elif not (roll.successes or roll.critical) and self._buys_anyway(table):
            _set(table, who, BROKE)

    def _buys_anyway(self, table: Table) -> bool:
        question = Prompt(
            kind="choice",
            title=f"Does {table.state.cast[self.who].name} buy it anyway?",
            for_player=PlayerPrompt(title="Do you buy it anyway?"),
            takes="choice",
            choices=(
                Choice(word="forgo", label="Go without", key="N"),
                Choice(word="buy", label="Buy it and go broke", key="Y"),
            ),
        )
        return table.step("buy", self.who).ask(question).choice == "buy"


class ShowWealth(Command):
    timing = Timing.QUERY

    def label(self, state: World) -> str:
        return "the heroes' Wealth"

    def run(self, table: Table) -> None:
        if not table.state.heroes:
            raise Refused("There are no heroes in the fight")
        for each in table.state.heroes:
            table.tell(f"{each.name}: {text(current(each))}", f"Usually {text(usual(each))}")


class SetWealth(Command):
    """With no `sides`, their finances recover by one die type."""

    timing = Timing.ASIDE
    who: str
    sides: int | None = None
    usual: bool = False
    """It is the die that they recover to as well."""

    def label(self, state: World) -> str:
        return f"{state.cast[self.who].name}'s Wealth"

    def run(self, table: Table) -> None:
        each, sides = table.state.cast[self.who], self.sides
        if sides is None:
            if current(each) >= usual(each):
                raise Refused(f"{each.name}'s Wealth has nothing to recover")
            sides = stepped(current(each), 1)
        if sides not in SIDES and (self.usual or sides != BROKE):
            raise Refused("A Wealth die is d4 to d12")
        if self.usual:
            change(table, self.who, base_wealth_die=sides)
        _set(table, self.who, sides)
