"""A Dramatic Task's chance of success, as a chip."""

from swtracker.games.savage.model.scenes import AnyScene, Task
from swtracker.games.savage.model.world import World
from swtracker.ui.kit.pieces import Chip, Piece

_ASSUMES = (
    "If everyone rolls unless passing is the better bet, helpers go first, and no Benny is spent."
)


def finishing_chip(world: World, scene: AnyScene) -> list[Piece]:
    """Empty for any other scene, and for a task that has no odds."""
    if not isinstance(scene, Task):
        return []
    from swtracker.games.savage.forecast.task_odds import task_odds

    odds = task_odds(world, scene)
    if odds is None:
        return []
    tone = "good" if odds.chance >= 2 / 3 else "warn" if odds.chance >= 1 / 5 else "bad"
    advice = "\nName the skills for the heroes' own odds." if odds.assumed else ""
    return [Chip(str(odds), tone, tip=_ASSUMES + advice, gap=12)]
