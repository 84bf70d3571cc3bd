"""How the fight and its scenes reach each other."""

from collections.abc import Sequence
from typing import Any, Generic, TypeVar

from swtracker.core.refusal import Refused
from swtracker.games.savage.actions.opposed import Side
from swtracker.games.savage.combat import night_tally
from swtracker.games.savage.combat.events import RuleEvent, emit
from swtracker.games.savage.model.fight import Row
from swtracker.games.savage.model.scene import Scene
from swtracker.games.savage.model.world import Table, World, change_fight

S = TypeVar("S", bound=Scene)


MOST_SCENES = 12


class SceneRules(Generic[S]):
    """The hooks that take a `table` are called only for a scene that is not over."""

    def begins(self, table: Table, key: str) -> None:
        """It has just been put on the table, new or from an encounter whose foes are now there."""

    def round_ends(self, table: Table, key: str) -> None:
        """Before the next round is announced. It is not called before the first."""

    def round_starts(self, table: Table, key: str) -> None:
        """Before any card is dealt."""

    def deals(self, table: Table, key: str, rows: list[Row]) -> list[Row]:
        """It may deal to some rows in its own way, and gives back those left for the usual deal."""
        return rows

    def cards_dealt(self, table: Table, key: str) -> None: ...

    def turn_starts(self, table: Table, key: str, who: str) -> None: ...

    def turn_ends(self, table: Table, key: str, who: str) -> None: ...

    def leaves(self, table: Table, key: str, whom: Sequence[str]) -> None:
        """They are out of the fight, and may be out of the cast. Even if the scene is over."""

    def changed(self, table: Table, key: str) -> None:
        """Its figures have changed, perhaps by hand, so it may now be over, or no longer be."""

    def support(self, table: Table, key: str, helper: Side, lead: str) -> None:
        """The helper rolls to Support the lead's roll in it."""
        raise Refused(f"{table.state.fight.scenes[key].title} has no roll to Support")

    def progress(self, world: World, scene: S) -> str:
        """Where it stands, in two or three words."""
        return ""

    def outline(self, scene: S) -> str:
        """What it is set up to be, for a list of prepared scenes."""
        return ""

    def badges(self, world: World, scene: S, who: str) -> list[str]:
        """Warnings for someone's row in the initiative list, such as “Complication”."""
        return []

    def due(self, world: World, scene: S) -> list[tuple[str, str]]:
        """The kind of each roll that the current row owes it, and the name of who owes it."""
        return []

    def entry(self, world: World, scene: S) -> dict[str, Any]:
        """Its object in `run --json`."""
        return {}

    def report(self, world: World, scenes: Sequence[S]) -> dict[str, Any]:
        return {scenes[-1].kind: self.entry(world, scenes[-1])}

    def named(self, scene: S) -> Sequence[str]:
        """The id of everyone who must be in the fight for it to make sense."""
        return ()


def change_scene(table: Table, key: str, **changes: Any) -> None:
    scenes = table.state.fight.scenes
    change_fight(table, scenes={**scenes, key: scenes[key].but(**changes)})
    if scenes[key].over or changes.get("over"):
        night_tally.scene(table, key)


def scene_changed(table: Table, key: str) -> None:
    """Have its rules check whether it is now over, or no longer is."""
    emit(table, RuleEvent("scene-changed", scene=key))
