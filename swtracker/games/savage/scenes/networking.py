"""Networking: hours of asking around, in one roll."""

from swtracker.core.commands import Command
from swtracker.core.events import Modifier
from swtracker.core.prompts import USUAL, Given
from swtracker.core.refusal import Refused
from swtracker.core.wording import listed
from swtracker.games.savage.combat import fatigue, rolls
from swtracker.games.savage.combat.action import require_standing
from swtracker.games.savage.combat.log import log
from swtracker.games.savage.model.clock import BRUISES
from swtracker.games.savage.model.world import Table, World
from swtracker.games.savage.scenes import tables


def modifiers(money: bool) -> list[Modifier]:
    return [Modifier(tables.MONEY_TALKS, "money")] if money else []


class Network(Command):
    who: str
    skill: str
    money: bool = False
    roll: Given = USUAL

    def label(self, state: World) -> str:
        return f"{state.cast[self.who].name}'s Networking"

    def run(self, table: Table) -> None:
        ways = tables.NETWORKING_SKILLS[table.state.game]
        if self.skill not in ways:
            raise Refused(f"Networking uses {listed(ways, 'or')}")
        require_standing(table.state.cast[self.who])
        roll = rolls.trait_roll(
            table,
            self.who,
            self.skill,
            "to Network",
            given=self.roll,
            modifiers=modifiers(self.money),
            on=("networking",),
        )
        outcome = tables.NETWORKING[ways[self.skill]].of(roll.successes, roll.critical)
        log(
            table,
            "roll",
            "{who} asks around, and {outcome}",
            roll.working,
            who=self.who,
            outcome=outcome,
        )
        if roll.critical and self.skill == "Intimidation":
            fatigue.tire(table, self.who, 1, BRUISES, BRUISES)
