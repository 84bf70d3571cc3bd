"""How far a day goes, and what a card means on the road."""

from collections.abc import Iterable
from typing import NamedTuple

from swtracker.core.cards import Card
from swtracker.core.rows import Rows
from swtracker.games.savage.model.journey import TravelMode


class Mode(NamedTuple):
    label: str
    miles: int
    """In a day."""
    tiring: bool = False
    """Its hours are no rest, and count as rough travel."""


HOURS_A_DAY = 8
MODES = Rows("tables/scenes.toml", "travel", dict[TravelMode, Mode])
COUNTRY = ("Safe country", "Dangerous country", "Very dangerous", "Deadly country")
"""By the number of cards a day."""
LOWEST_ENCOUNTER = Card.read("JC")
ENCOUNTERS = {"S": "Enemies", "H": "Strangers", "D": "Treasure", "C": "Obstacle"}
JOKER_DRAWS = 2


def readings(cards: Iterable[Card]) -> list[str]:
    """What each card brings, if anything. Those drawn for a Joker count whatever their rank."""
    found, owed = [], 0
    for card in cards:
        counts = not card.joker and (owed > 0 or card.rank >= LOWEST_ENCOUNTER.rank)
        found.append(ENCOUNTERS[card.suit] if counts else "")
        owed = max(owed - 1, 0) + (JOKER_DRAWS if card.joker else 0)
    return found
