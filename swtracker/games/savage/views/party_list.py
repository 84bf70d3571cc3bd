"""The party, as the `party` line lists it."""

from swtracker.core.commands import Command, Timing
from swtracker.games.savage.model.world import Table, World
from swtracker.games.savage.prep.party import followed_hero, units
from swtracker.games.savage.views import report


class ShowParty(Command):
    timing = Timing.QUERY

    def label(self, state: World) -> str:
        return "the party"

    def run(self, table: Table) -> None:
        world = table.state
        for each in (each for unit in units(world) for each in unit):
            hero = followed_hero(world, each)
            facts = [each.career.rank, *([f"follows {hero.name}"] if hero else [])]
            facts += [] if each.id in world.fight.row_of else ["absent"]
            table.tell(
                "{name} ({names})",
                report.summary(each, world),
                name=each.name,
                names=", ".join(facts),
            )
        if not table.events:
            table.tell("There are no heroes yet", "`new hero NAME` adds one")
