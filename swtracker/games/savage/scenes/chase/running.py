"""Finding and changing the chase that is running."""

from typing import Any

from swtracker.core.refusal import Refused
from swtracker.games.savage.scenes import frame
from swtracker.games.savage.scenes.chase import tables
from swtracker.games.savage.scenes.chase.saved import Chase
from swtracker.games.savage.world import Table, World

LOST_TURN = "Lost turn"
COLLISION = "collision"
"""The type of damage that a Ram or a crash deals."""


def rules_of(world: World) -> tables.ChaseRules:
    return tables.EDITIONS[world.game]


def running(world: World) -> Chase:
    frame.latest(world, Chase)
    if (chase := world.fight.chase) is None:
        raise Refused("The chase is over")
    return chase


def on_track(world: World) -> Chase:
    chase = running(world)
    if not rules_of(world).track:
        raise Refused("A Deluxe chase has no track or maneuvers: Action Cards give the Advantage")
    return chase


def without_track(world: World) -> Chase:
    chase = running(world)
    if rules_of(world).track:
        raise Refused("That is only for a Deluxe chase")
    return chase


def update(table: Table, **changes: Any) -> None:
    frame.update(table, frame.latest(table.state, Chase), **changes)


def movers(world: World) -> list[str]:
    """Everything in the chase that goes by its own power, whether or not it still can."""
    chase = world.fight.chase
    if chase is None:
        return []
    if rules_of(world).track:
        return [who for who in chase.at if who not in world.carrier_of]
    gone = {*chase.escaped, *chase.dropped, *world.carrier_of}
    return [who for who in world.fight.row_of if who not in gone]
