"""A journey, a day at a time, and what can be done on one. The campaign's clock runs as it goes."""

import math
from typing import Annotated, Any

from pydantic import Field

from swtracker.core.cards import Card
from swtracker.core.commands import Command, Timing
from swtracker.core.prompts import Prompt
from swtracker.core.refusal import Refused
from swtracker.core.wording import counted, listed
from swtracker.games.savage.combat import dealing
from swtracker.games.savage.combat.log import log
from swtracker.games.savage.model.clock import DAY, HOUR
from swtracker.games.savage.model.journey import Draws, Journey, Miles, TravelMode
from swtracker.games.savage.model.world import Table, World
from swtracker.games.savage.scenes import durations
from swtracker.games.savage.scenes.clock import passing
from swtracker.games.savage.scenes.due_events import TimeTerms
from swtracker.games.savage.scenes.hooks import SceneRules, change_scene
from swtracker.games.savage.scenes.travel import tables
from swtracker.games.savage.stats import scene_queries

MOST_DAYS = 365


def speed(journey: Journey) -> int:
    """Miles a day."""
    return journey.speed or tables.MODES[journey.mode].miles


def _day() -> int:
    return tables.HOURS_A_DAY * HOUR


def duration(miles: int, daily: int) -> str:
    """In days of travel, and the hours of the last if it is a short one."""
    days, minutes = divmod(math.ceil(miles * _day() / daily), _day())
    hours = math.ceil(minutes / HOUR)
    if hours == tables.HOURS_A_DAY:
        days, hours = days + 1, 0
    return durations.span(days * DAY + (hours * HOUR if days or minutes >= HOUR else minutes))


def to_go(journey: Journey) -> int:
    return max(journey.miles - journey.covered, 0)


def go(table: Table, key: str, *, auto: bool) -> bool:
    """Rest until it is time to set out, and travel for a day. Gives whether to go on."""
    stood, journey = table.state, scene_queries.find(table.state, key, Journey)
    if not journey.days or journey.today >= _day():
        night = min(journey.set_out + DAY - table.state.clock, DAY - _day()) if journey.days else 0
        passing.pass_time(table, max(night, 0), TimeTerms(auto=auto))
        if passing.reason_to_stop(table, stood):
            return False
        change_scene(table, key, days=journey.days + 1, today=0, set_out=table.state.clock)
    if not _travel_today(table, key, auto):
        return False
    journey = scene_queries.find(table.state, key, Journey)
    met = bool(journey.draws) and draw(table, key, journey.draws)
    if not to_go(journey):
        change_scene(table, key, over=True)
        log(
            table,
            "scene",
            "The party arrives",
            f"{durations.moment(table.state.clock)} · {journey.miles:,} miles",
        )
    return bool(to_go(journey)) and not (met or passing.reason_to_stop(table, stood))


def _travel_today(table: Table, key: str, auto: bool) -> bool:
    journey = scene_queries.find(table.state, key, Journey)
    daily, tiring = speed(journey), tables.MODES[journey.mode].tiring
    wanted = min(_day() - journey.today, math.ceil(to_go(journey) * _day() / daily))
    terms = TimeTerms(() if tiring else None, hardships=int(tiring), auto=auto)
    today = journey.today + passing.pass_time(table, wanted, terms)
    miles = min(daily * today // _day() - daily * journey.today // _day(), to_go(journey))
    change_scene(table, key, today=today, covered=journey.covered + miles, cards=())
    log(
        table,
        "scene",
        "Day {days} of the journey: {miles:,} miles, and {to_go:,} to go",
        f"{tables.MODES[journey.mode].label}, {daily:,} miles a day",
        days=journey.days,
        miles=miles,
        to_go=to_go(journey) - miles,
    )
    return today - journey.today == wanted


def draw(table: Table, key: str, count: int) -> bool:
    """For the journey with this key, if there is one. Gives whether there is an encounter."""
    cards: list[Card] = []
    while len(cards) < count:
        cards.append(_card(table))
        if cards[-1].joker:
            count += tables.JOKER_DRAWS
    met = list(filter(None, tables.readings(cards)))
    log(
        table,
        "prep",
        "Encounter: {names}" if met else "No encounter",
        f"Drew the {listed(card.name for card in cards)}",
        names=listed(met),
    )
    if not table.state.fight.round:
        dealing.gather(table)
    if key:
        change_scene(table, key, cards=tuple(cards))
    return bool(met)


def _card(table: Table) -> Card:
    step = table.step("encounter-card")
    if table.state.cards != "table":
        return dealing.draw(table, "travel")
    question = Prompt(kind="cards", title="Type a card for a travel encounter", takes="cards")
    words = step.ask(question).words
    if len(words) != 1:
        raise Refused(f"Expected 1 card, not {len(words)}")
    return Card.read(words[0])


class _Rules(SceneRules[Journey]):
    def progress(self, world: World, scene: Journey) -> str:
        return f"{scene.covered:,} of {scene.miles:,} miles"

    def outline(self, scene: Journey) -> str:
        cards = f"; {counted(scene.draws, 'encounter card')} a day" if scene.draws else ""
        time = duration(to_go(scene), speed(scene))
        return f"{tables.MODES[scene.mode].label}, {to_go(scene):,} miles: {time}{cards}"

    def entry(self, world: World, scene: Journey) -> dict[str, Any]:
        return {
            "miles": scene.miles,
            "covered": scene.covered,
            "day": scene.days,
            "days_left": math.ceil(to_go(scene) / speed(scene)),
            "encounters": list(filter(None, tables.readings(scene.cards))),
            "over": scene.over,
        }


RULES = _Rules()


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
            if not go(table, self.scene, auto=self.auto):
                break


class DrawTravelCard(Command):
    def label(self, state: World) -> str:
        return "encounter card"

    def run(self, table: Table) -> None:
        draw(table, next(iter(scene_queries.of_kind(table.state, Journey)), ""), 1)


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
        log(table, "prep", "The journey is changed", RULES.outline(journey))


class PlanJourney(Command):
    timing = Timing.QUERY
    miles: Miles

    def label(self, state: World) -> str:
        return f"time to travel {counted(self.miles, 'mile')}"

    def run(self, table: Table) -> None:
        for mode in tables.MODES.values():
            time = duration(self.miles, mode.miles)
            table.tell(f"{mode.label}: {time}", f"{mode.miles:,} miles a day")
