"""Lines for travel."""

from typing import Any, get_args

from swtracker.core.commands import Command
from swtracker.core.game import Verb
from swtracker.core.words import Words
from swtracker.games.savage.model.journey import MOST_DRAWS, MOST_MILES, Journey, TravelMode
from swtracker.games.savage.model.world import World
from swtracker.games.savage.scenes.commands import StartScene
from swtracker.games.savage.scenes.travel import rules
from swtracker.games.savage.stats import scene_queries
from swtracker.games.savage.verbs import parts

_RANGES = {
    "speed": (1, MOST_MILES),
    "draws": (0, MOST_DRAWS),
    "miles": (1, MOST_MILES),
    "covered": (0, MOST_MILES),
}


def _figures(words: Words, *names: str) -> dict[str, Any]:
    found = {}
    while name := words.once(names):
        found[name] = words.number(f"the figure for {name}", *_RANGES[name])
    return found


def read_miles(words: Words) -> int:
    miles = words.number("the miles", *_RANGES["miles"])
    words.flag("miles")
    return miles


def _new(words: Words, world: World) -> Command:
    mode = words.one_of(get_args(TravelMode))
    journey = Journey(mode=mode, miles=read_miles(words), **_figures(words, "speed", "draws"))
    if words.peek() == ":":
        journey = journey.but(name=parts.title(words))
    return StartScene(scene=journey)


def _go(words: Words, world: World) -> Command:
    key, days = scene_queries.latest(world, Journey), 1
    if words.flag("all"):
        days = rules.MOST_DAYS
    elif words.at_number():
        days = words.number("the days", 1, rules.MOST_DAYS)
    return rules.TravelOn(scene=key, days=days, auto=words.flag("auto"))


def _set(words: Words, world: World) -> Command:
    key, mode = scene_queries.latest(world, Journey), words.among(get_args(TravelMode))
    return rules.ReviseJourney(scene=key, mode=mode, **_figures(words, *_RANGES))


VERBS: tuple[Verb[World], ...] = (
    Verb(
        "travel new MODE MILES [speed N] [draws N] [: NAME]",
        "Start a journey, with up to three encounter cards a day",
        _new,
    ),
    Verb("travel go [DAYS|all] [auto]", "Travel until something happens", _go),
    Verb("travel draw", "Draw an encounter card", lambda *_: rules.DrawTravelCard()),
    Verb(
        "travel set [MODE] [miles N] [covered N] [speed N] [draws N]",
        "Change the journey by hand",
        _set,
    ),
    Verb(
        "travel plan MILES",
        "Show how long a distance takes by each mode",
        lambda words, _: rules.PlanJourney(miles=read_miles(words)),
    ),
)
