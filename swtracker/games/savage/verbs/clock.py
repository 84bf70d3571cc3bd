"""Lines for passing time and setting the clock."""

import re

from swtracker.core.commands import Command
from swtracker.core.game import Verb
from swtracker.core.refusal import Refused
from swtracker.core.words import Words
from swtracker.games.savage.model.clock import DAY, HOUR, LAST_DAY, LONGEST_WAIT
from swtracker.games.savage.model.world import World
from swtracker.games.savage.scenes import durations
from swtracker.games.savage.scenes.clock.commands import PassTime, SetClock, ShowClock

_UNITS = {
    word: size
    for size, words in (
        (1, "minutes minute min mins m"),
        (HOUR, "hours hour hr hrs h"),
        (DAY, "days day d"),
        (7 * DAY, "weeks week w"),
    )
    for word in words.split()
}
_JOINED = re.compile(r"([0-9]{1,6})([a-z]+)")


def read_span(words: Words) -> int:
    """As `2 days 4 hours`, `90m`, or a bare number of hours."""
    minutes = 0
    while True:
        joined = _JOINED.fullmatch(words.peek())
        if joined and joined[2] in _UNITS:
            words.take("a time")
            minutes += int(joined[1]) * _UNITS[joined[2]]
        elif words.at_number() or not minutes:
            count = words.number("the time", 1, LONGEST_WAIT)
            words.expect(("minutes", "hours", "days", "weeks"))
            unit = words.take("a unit").casefold() if words.peek() in _UNITS else "hours"
            minutes += count * _UNITS[unit]
        elif minutes > LONGEST_WAIT:
            raise Refused(f"At most {durations.span(LONGEST_WAIT)} can pass at once")
        else:
            return minutes


def _time(words: Words, world: World) -> Command:
    until = words.flag("until")
    if words.done and not until:
        return ShowClock()
    minutes = durations.until(world.clock, _time_of_day(words)) if until else read_span(words)
    command = PassTime(minutes=minutes)
    options = ["busy", "auto", *(["hardships"] if world.edition.poor_care else [])]
    while option := words.once(options):
        value = words.number("the hardships", 0, 3) if option == "hardships" else True
        command = command.but(**{option: value})
    return command


def _time_of_day(words: Words) -> int:
    hour = words.number("the hour", 0, 23)
    return hour * HOUR + (words.number("the minutes", 0, HOUR - 1) if words.flag(":") else 0)


def read_moment(words: Words, world: World) -> SetClock:
    """As `day 3 18:30`. Either part may be left as it is."""
    day, time = divmod(world.clock, DAY)
    if dated := words.flag("day"):
        day = words.number("the day", 1, LAST_DAY) - 1
        words.flag(",")
    return SetClock(clock=day * DAY + (time if dated and words.done else _time_of_day(words)))


VERBS: tuple[Verb[World], ...] = (
    Verb(
        "time [N minutes|hours|days…|until HOUR] [busy] [auto]",
        "Pass time, and bring due what comes with it; alone, show what is coming",
        _time,
    ),
    Verb("time set [day N] [HOUR[:MINUTES]]", "Set the clock by hand", read_moment),
)
