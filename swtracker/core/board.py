"""What the players may see. The player screen is given a `Board` and nothing else.

It holds only words, numbers and cards that are ready to show: no id, and no part of a campaign.
"""

from typing import Literal

from swtracker.core.cards import Card
from swtracker.core.record import Record
from swtracker.core.wording import counted

FoeWounds = Literal["none", "words", "exact"]
USUAL_WOUNDS: FoeWounds = "words"
Side = Literal["hero", "ally", "foe"]
Phase = Literal["waiting", "acting", "next", "holding", "done", "out"]


class Tag(Record):
    text: str
    tone: str = "plain"


class Tally(Record):
    count: int = 0
    most: int = 0


class Seat(Record):
    """One individual, or a squad."""

    name: str
    side: Side
    portrait: str = ""
    card: Card | None = None
    phase: Phase = "waiting"
    shares: bool = False
    """It acts on the card of the seat above."""
    standing: Tally | None = None
    """For a squad."""
    wounds: Tally = Tally()
    fatigue: Tally = Tally()
    bennies: int | None = None
    tags: tuple[Tag, ...] = ()


class Runner(Record):
    name: str
    side: Side
    crew: str = ""
    acting: bool = False
    down: bool = False


class Place(Record):
    card: Card | None
    runners: tuple[Runner, ...] = ()
    caption: str = ""


class Track(Record):
    title: str
    detail: str
    places: tuple[Place, ...]
    """From the rear, or in a grid, row by row."""
    grid: int = 0
    """How many places make a row of the grid, if it is one."""


class Meter(Record):
    caption: str
    tally: Tally
    side: Side | None = None


class Gauge(Record):
    """How a scene stands."""

    title: str
    state: Tag
    meters: tuple[Meter, ...] = ()


class Board(Record):
    """With nothing in it, it is the curtain."""

    title: str = ""
    round: int = 0
    """0 between fights."""
    seats: tuple[Seat, ...] = ()
    tags: tuple[Tag, ...] = ()
    track: Track | None = None
    gauges: tuple[Gauge, ...] = ()

    def first(self, phase: Phase) -> Seat | None:
        return next((each for each in self.seats if each.phase == phase), None)


def wounds_shown(count: int, shown: FoeWounds, word: str = "wounded") -> tuple[Tag, ...]:
    """A foe's Wounds. How many more they can take is one of their figures, so it plays no part."""
    if not count or shown == "none":
        return ()
    if shown == "exact":
        return (Tag(counted(count, "Wound"), "bad"),)
    return (Tag(word.title() if count == 1 else f"Badly {word}", "bad"),)


def wounds_in_words(count: int, word: str = "wounded") -> str:
    """The same words, for the middle of a sentence."""
    tags = wounds_shown(count, "words", word)
    return tags[0].text.lower() if tags else f"not {word}"
