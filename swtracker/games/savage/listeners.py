"""Who hears each of the rules' events, and in which order."""

from collections.abc import Callable

from swtracker.games.savage.actions import decks, own_tables, triggers, turn_events
from swtracker.games.savage.actions.powers import bodies
from swtracker.games.savage.actions.powers import running as powers
from swtracker.games.savage.combat.events import RuleEvent
from swtracker.games.savage.model.world import Table
from swtracker.games.savage.prep import nights, reminders
from swtracker.games.savage.rules.vocabulary import EventName
from swtracker.games.savage.scenes import registry as scenes
from swtracker.games.savage.scenes.chase import boarding, riding, track, vehicles
from swtracker.games.savage.scenes.hazards import ailments
from swtracker.games.savage.scenes.hazards import rules as hazards

Listener = Callable[[Table, RuleEvent], None]

LISTENERS: dict[EventName, tuple[Listener, ...]] = {
    "session-start": (ailments.on_session_start, nights.on_session_start, decks.on_session_start),
    "table-due": (own_tables.on_due,),
    "round-start": (turn_events.round_starts, scenes.hear),
    "before-deal": (boarding.before_deal,),
    "deal": (scenes.hear,),
    "cards-dealt": (scenes.hear,),
    "round-end": (scenes.hear,),
    "turn-start": (hazards.on_turn, turn_events.turn_starts),
    "turn-begun": (scenes.hear,),
    "turn-end": (hazards.on_turn, turn_events.turn_ends, scenes.hear),
    "hold-lost": (powers.on_hold_lost,),
    "left": (scenes.hear,),
    "scene-changed": (scenes.hear,),
    "harmed": (powers.on_harmed, track.on_harmed, riding.on_harmed),
    "ignited": (hazards.on_ignited,),
    "exposed": (hazards.on_exposed,),
    "cured": (ailments.on_cured,),
    "vehicle-hit": (vehicles.on_hit,),
    "vehicle-wounded": (vehicles.on_wounded,),
}


def dispatch(table: Table, event: RuleEvent | str) -> None:
    if isinstance(event, str):  # The action is finished.
        bodies.release(table)
        reminders.bring_up(table)
        return
    for listener in LISTENERS.get(event.name, ()):
        listener(table, event)
    if event.name not in ("deal", "before-deal", "scene-changed", "table-due"):
        triggers.hear(table, event)
