"""The lines that a Savage Worlds campaign takes."""

from functools import cache

from swtracker.core.game import Verb
from swtracker.games.savage.model.world import World


@cache
def all_verbs() -> tuple[Verb[World], ...]:
    """They import every rule between them, which opening the window need not wait for."""
    from swtracker.games.savage.verbs import (
        actions,
        attacks,
        battles,
        chase,
        clock,
        counters,
        encounters,
        harm,
        hazards,
        healing,
        initiative,
        library,
        night,
        odds,
        party,
        powers,
        rolls,
        roster,
        scenes,
        settings,
        small_scenes,
        tasks,
        things,
        travel,
    )

    return (
        *roster.VERBS,
        *library.VERBS,
        *initiative.VERBS,
        *harm.VERBS,
        *rolls.VERBS,
        *attacks.VERBS,
        *actions.VERBS,
        *powers.VERBS,
        *healing.VERBS,
        *party.VERBS,
        *encounters.VERBS,
        *scenes.VERBS,
        *chase.VERBS,
        *tasks.VERBS,
        *battles.VERBS,
        *small_scenes.VERBS,
        *travel.VERBS,
        *hazards.VERBS,
        *clock.VERBS,
        *odds.VERBS,
        *settings.VERBS,
        *counters.VERBS,
        *things.VERBS,
        *night.VERBS,
    )
