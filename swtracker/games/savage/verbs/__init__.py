"""The lines that a Savage Worlds campaign takes."""

from functools import cache
from importlib import import_module

from swtracker.core.game import Verb
from swtracker.games.savage.model.world import World

_MODULES = (
    "roster",
    "library",
    "initiative",
    "harm",
    "rolls",
    "attacks",
    "actions",
    "powers",
    "healing",
    "party",
    "encounters",
    "scenes",
    "chase",
    "tasks",
    "battles",
    "small_scenes",
    "travel",
    "hazards",
    "clock",
    "odds",
    "settings",
    "counters",
    "things",
    "night",
)
"""Each has `VERBS`. Help lists them in this order."""


@cache
def all_verbs() -> tuple[Verb[World], ...]:
    """They import every rule between them, which opening the window need not wait for."""
    return tuple(verb for name in _MODULES for verb in import_module(f"{__name__}.{name}").VERBS)
