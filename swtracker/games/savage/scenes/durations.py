"""Times and lengths of time, in words."""

from swtracker.core.wording import counted
from swtracker.games.savage.model.clock import DAY, HOUR

UNITS = {"day": DAY, "hour": HOUR, "minute": 1}


def span(minutes: int) -> str:
    """As `2 days 4 hours`."""
    parts = []
    for unit, size in UNITS.items():
        count, minutes = divmod(minutes, size)
        if count:
            parts.append(counted(count, unit))
    return " ".join(parts) or "no time"


def every(minutes: int) -> str:
    text = span(minutes)
    return f"every {text.removeprefix('1 ') if minutes in UNITS.values() else text}"


def day_of(clock: int) -> int:
    return clock // DAY + 1


def hour_of(clock: int) -> str:
    return f"{clock % DAY // HOUR:02}:{clock % HOUR:02}"


def moment(clock: int) -> str:
    return f"Day {day_of(clock)}, {hour_of(clock)}"


def until(clock: int, time: int) -> int:
    """The minutes until it is next this time of day."""
    return (time - clock - 1) % DAY + 1
