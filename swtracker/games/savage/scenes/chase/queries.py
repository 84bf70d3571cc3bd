"""Telling the GM who is where in a chase, and how far apart two are."""

from swtracker.core.commands import Command, Timing
from swtracker.core.wording import counted, listed
from swtracker.games.savage.model.world import Table, World
from swtracker.games.savage.stats import chase_attacks, crews, position
from swtracker.games.savage.stats.position import chase_rules, movers, running


def _tell_distance(table: Table, names: str, *pair: str) -> None:
    world, chase = table.state, running(table.state)
    unplaced = [who for who in pair if position.is_unplaced(world, who)]
    gap = position.apart(
        chase, *(1 if who in unplaced else position.placed(world, who) for who in pair)
    )
    distance = gap * position.increment(chase)
    notes = [f"{world.cast[who].name} is not placed, and counts as on card 1" for who in unplaced]
    table.step("range").conclude({"range": distance, "gap": gap})
    table.tell(f"{names}: Range {distance}", " · ".join((f"{counted(gap, 'card')} apart", *notes)))


def _tell_band(table: Table, names: str, who: str, other: str) -> None:
    """With no track there is no distance: the first one's Action Card gives a band."""
    world = table.state
    card, together = world.card_of(who), crews.mover(world, who) == crews.mover(world, other)
    band = "short" if together else position.reach(card).band if card else ""
    ahead = together or position.has_advantage(world, who, other)
    table.step("range").conclude({"range": band or None, "advantage": ahead})
    bar = "" if together else chase_attacks.no_advantage(world, who, other)
    table.tell(f"{names}: {band.title()} range" if band else f"{names}: out of range", bar)


class ShowChase(Command):
    timing = Timing.QUERY

    def label(self, state: World) -> str:
        return "the chase as it stands"

    def run(self, table: Table) -> None:
        world = table.state
        chase = running(world)
        if not chase_rules(world).track:
            names = listed((world.cast[who].name for who in movers(world)), most=30)
            table.tell(f"{chase.title}, round {chase.round}: {names}")
            return
        for number, card in enumerate(chase.cards, 1):
            here = crews.everyone(world, [who for who in movers(world) if chase.at[who] == number])
            names = listed((world.cast[who].name for who in here), most=30)
            table.tell(f"{number:>2} {card:<3} {names}".rstrip())


class ChaseRange(Command):
    timing = Timing.QUERY
    who: str
    other: str

    def label(self, state: World) -> str:
        return "range"

    def run(self, table: Table) -> None:
        who, other = self.who, self.other
        world = table.state
        running(world)
        crews.require_present(world, who, other)
        names = f"{world.cast[who].name} to {world.cast[other].name}"
        if chase_rules(world).track:
            _tell_distance(table, names, who, other)
        else:
            _tell_band(table, names, who, other)
