"""What the steps of a rule row are carried out with."""

from collections.abc import Callable, Mapping
from typing import Any

from msgspec import field

from swtracker.core.dice import read_sum
from swtracker.core.prompts import USUAL, Given
from swtracker.core.record import Record
from swtracker.games.savage.combat.rolls import table_roll
from swtracker.games.savage.model.combatant import Combatant
from swtracker.games.savage.model.world import Table
from swtracker.games.savage.stats.facts import Match


class Context(Record):
    table: Table
    match: Match[Any]
    successes: int = 1
    """Of the roll that led here."""
    given: Given = USUAL
    """For the first roll."""
    handlers: Mapping[str, Callable[["Context", Any, str], None]] = field(default_factory=dict)
    """A power's own ways of carrying out some steps."""

    @property
    def raised(self) -> bool:
        return self.successes > 1

    def now(self) -> Match[Any]:
        """Earlier steps may have changed what is so."""
        world, facts = self.table.state, self.match.facts

        def fresh(each: Combatant) -> Combatant:
            return world.cast.get(each.id, each)

        facts = facts.also({"successes": self.successes}).but(
            world=world,
            actor=fresh(facts.actor),
            target=facts.target and fresh(facts.target),
        )
        return self.match.but(owner=fresh(self.match.owner), facts=facts)


def plain_roll(context: Context, who: str, dice: str) -> int:
    """Dice that do not Ace."""
    rolled, table, label = read_sum(dice), context.table, context.match.label
    sums = (e.sign * table_roll(table, who, label, e.count, e.sides) for e in rolled.terms)
    return sum(sums) + rolled.bonus
