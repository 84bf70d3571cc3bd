"""Keeping powers up, ending them, and Power Points by hand."""

from swtracker.core.commands import Command, Timing
from swtracker.core.names import fold
from swtracker.core.refusal import Refused
from swtracker.core.wording import counted, quoted
from swtracker.games.savage.actions.powers import running
from swtracker.games.savage.combat import bennies, power_points
from swtracker.games.savage.combat.log import log
from swtracker.games.savage.model.world import Table, World
from swtracker.games.savage.stats import arcane


class PowerCommand(Command):
    who: str
    power: str

    def castings(self, world: World) -> list[running.Running]:
        found = [p for p in running.of(world, self.who) if fold(p.name) == fold(self.power)]
        if not found:
            raise Refused(f"{world.cast[self.who].name} has no {quoted(self.power)} running")
        return found


class Maintain(PowerCommand):
    def label(self, state: World) -> str:
        return f"upkeep of {self.power}"

    def run(self, table: Table) -> None:
        soonest = min(self.castings(table.state), key=lambda each: each.effect.last_round or 0)
        running.maintain(table, self.who, soonest)


class EndPower(PowerCommand):
    timing = Timing.ASIDE

    def label(self, state: World) -> str:
        return f"end of {self.power}"

    def run(self, table: Table) -> None:
        castings = self.castings(table.state)
        for power in castings:
            running.end(table, power)
        log(table, "power", "{who} ends {casting}", who=self.who, casting=castings[0].name)


def _require_points(world: World, who: str) -> None:
    if not world.cast[who].block.power_points:
        name = world.cast[who].name
        raise Refused(f"{name} has no Power Points; edit the stat block to give some")


class SetPoints(Command):
    timing = Timing.ASIDE
    who: str
    count: int
    relative: bool = False
    skill: str = ""
    """Whose pool it is, if not the first."""

    def label(self, state: World) -> str:
        return f"{state.cast[self.who].name}'s Power Points"

    def run(self, table: Table) -> None:
        _require_points(table.state, self.who)
        caster = table.state.cast[self.who]
        pool = arcane.pool(table.state, caster, self.skill)
        most, now = pool.most, pool.left
        points = min((now if self.relative else 0) + self.count, max(most, now))
        if points < 0:
            raise Refused(f"{caster.name} has only {counted(now, 'Power Point')}")
        power_points.set_left(table, self.who, pool, points)
        log(
            table,
            "power-points",
            "{who} now has {points} of {power_points}",
            pool.name,
            who=self.who,
            points=points,
            power_points=counted(most, "Power Point"),
        )


class BuyPoints(Command):
    timing = Timing.APART
    who: str

    def label(self, state: World) -> str:
        return f"{state.cast[self.who].name}'s Benny for Power Points"

    def run(self, table: Table) -> None:
        edition, caster = table.state.edition, table.state.cast[self.who]
        if not edition.benny_points:
            raise Refused(f"A Benny buys no Power Points in {edition.title}")
        _require_points(table.state, self.who)
        if not arcane.missing(table.state, caster):
            raise Refused(f"{caster.name} has all their Power Points")
        spent = bennies.spend(table, self.who)
        gained = power_points.restore(table, self.who, edition.benny_points)
        log(
            table,
            "power",
            "{who} spends {spent} for {power_points}",
            who=self.who,
            spent=spent,
            power_points=counted(gained, "Power Point"),
        )
