"""What can be done on a journey."""

from typing import Annotated

from pydantic import Field

from swtracker.core.commands import Command, Timing
from swtracker.core.refusal import Refused
from swtracker.core.wording import counted
from swtracker.games.savage.combat.log import log
from swtracker.games.savage.model.journey import Draws, Journey, Miles, TravelMode
from swtracker.games.savage.model.world import Table, World
from swtracker.games.savage.scenes.hooks import change_scene
from swtracker.games.savage.scenes.travel import rules, tables
from swtracker.games.savage.stats import scene_queries

MOST_DAYS = 365


class TravelOn(Command):
    """It stops early on arrival, at an encounter, or when one of the party falls."""

    scene: str
    days: Annotated[int, Field(ge=1, le=MOST_DAYS)] = 1
    auto: bool = False

    def label(self, state: World) -> str:
        return "travel" if self.days > 1 else "day's travel"

    def run(self, table: Table) -> None:
        if scene_queries.find(table.state, self.scene, Journey).over:
            raise Refused("The party has arrived; `travel new` starts another journey")
        for _ in range(self.days):
            if not rules.go(table, self.scene, auto=self.auto):
                break


class DrawTravelCard(Command):
    def label(self, state: World) -> str:
        return "encounter card"

    def run(self, table: Table) -> None:
        rules.draw(table, next(iter(scene_queries.of_kind(table.state, Journey)), ""), 1)


class ReviseJourney(Command):
    timing = Timing.ASIDE
    scene: str
    mode: TravelMode | None = None
    miles: Miles | None = None
    covered: Miles | None = None
    speed: Miles | None = None
    draws: Draws | None = None

    def label(self, state: World) -> str:
        return "change to the journey"

    def run(self, table: Table) -> None:
        changes = self.given_fields("scene")
        if not changes:
            raise Refused("Say what to change: a mode, or miles, covered, speed or draws")
        if self.mode:
            changes.setdefault("speed", 0)
        journey = scene_queries.find(table.state, self.scene, Journey).but(**changes)
        if journey.covered > journey.miles:
            raise Refused(f"{journey.covered:,} miles is more than the {journey.miles:,} in all")
        change_scene(table, self.scene, **changes, over=journey.covered == journey.miles)
        log(table, "prep", "The journey is changed", rules.RULES.outline(journey))


class PlanJourney(Command):
    timing = Timing.QUERY
    miles: Miles

    def label(self, state: World) -> str:
        return f"time to travel {counted(self.miles, 'mile')}"

    def run(self, table: Table) -> None:
        for mode in tables.MODES.values():
            time = rules.duration(self.miles, mode.miles)
            table.tell(f"{mode.label}: {time}", f"{mode.miles:,} miles a day")
