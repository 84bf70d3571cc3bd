"""Passing time, resting, and setting and reading the clock."""

from typing import Annotated

from pydantic import Field

from swtracker.core.commands import Command, Timing
from swtracker.core.refusal import Refused
from swtracker.core.wording import counted
from swtracker.games.savage.combat.log import log
from swtracker.games.savage.model.clock import HOUR, LONGEST_WAIT, Minutes
from swtracker.games.savage.model.world import Table, World
from swtracker.games.savage.scenes import durations
from swtracker.games.savage.scenes.clock import passing, schedule
from swtracker.games.savage.scenes.due_events import TimeTerms


class PassTime(Command):
    minutes: Annotated[int, Field(ge=1, le=LONGEST_WAIT)]
    busy: bool = False
    """Nobody rests."""
    hardships: Annotated[int, Field(ge=0, le=3)] = 0
    auto: bool = False

    def label(self, state: World) -> str:
        return f"passing of {durations.span(self.minutes)}"

    def run(self, table: Table) -> None:
        working = f"Until {durations.moment(table.state.clock + self.minutes)}"
        if self.minutes in durations.UNITS.values():
            message = "{span} passes, with no rest" if self.busy else "{span} passes"
        else:
            message = "{span} pass, with no rest" if self.busy else "{span} pass"
        log(table, "time", message, working, span=durations.span(self.minutes))
        terms = TimeTerms(() if self.busy else None, self.hardships, self.auto)
        passing.pass_time(table, self.minutes, terms)


class Rest(Command):
    """Time passes for everyone, and these spend it resting."""

    whom: tuple[str, ...]
    hours: Annotated[int, Field(ge=1, le=9999)] = 1

    def label(self, state: World) -> str:
        return f"rest of {counted(self.hours, 'hour')}"

    def run(self, table: Table) -> None:
        living = [table.state.cast[w] for w in self.whom if not table.state.cast[w].has("dead")]
        if not living:
            raise Refused("There is nobody to rest")
        log(
            table,
            "time",
            "{who} rests {hours}" if len(living) == 1 else "{who} rest {hours}",
            who=[each.id for each in living],
            hours=counted(self.hours, "hour"),
        )
        passing.pass_time(table, self.hours * HOUR, TimeTerms(resting=self.whom))


class SetClock(Command):
    """Nothing falls due, and everything has as long to run as it had."""

    timing = Timing.APART
    clock: Minutes

    def label(self, state: World) -> str:
        return "setting of the clock"

    def run(self, table: Table) -> None:
        table.state = table.state.but(clock=self.clock)
        log(table, "time", "It is {moment}", moment=durations.moment(self.clock))


class ShowClock(Command):
    timing = Timing.QUERY

    def label(self, state: World) -> str:
        return "the time, and what is coming"

    def run(self, table: Table) -> None:
        table.tell(f"It is {durations.moment(table.state.clock)}")
        for each, item in schedule.coming(table.state):
            when = f"in {durations.span(item.wait)}" if item.wait else "now"
            table.tell(f"{each.name}: {item.label}", when)
