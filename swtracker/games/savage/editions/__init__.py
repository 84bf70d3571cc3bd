"""SWADE and Deluxe, as two values that the same rules read."""

from swtracker.games.savage.editions.deluxe import DELUXE
from swtracker.games.savage.editions.edition import Edition
from swtracker.games.savage.editions.swade import EARLY_SWADE, SWADE
from swtracker.games.savage.world import World

EDITIONS = {each.key: each for each in (SWADE, DELUXE)}


def edition_of(world: World) -> Edition:
    found = EDITIONS[world.game]
    return EARLY_SWADE if found is SWADE and world.rule("early-printing") else found
