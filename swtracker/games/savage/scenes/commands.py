"""What can be done to a scene of any kind."""

from collections.abc import Mapping
from functools import reduce
from operator import getitem
from typing import Any, TypeVar

from pydantic import ValidationError

from swtracker.core.commands import Command, Timing
from swtracker.core.frozen import without
from swtracker.core.prompts import USUAL, Given
from swtracker.core.refusal import Refused
from swtracker.games.savage.actions.opposed import Side
from swtracker.games.savage.combat.arrivals import checked_name
from swtracker.games.savage.combat.log import log
from swtracker.games.savage.model.scene import Scene
from swtracker.games.savage.model.scenes import AnyScene
from swtracker.games.savage.model.world import Table, World, change_fight
from swtracker.games.savage.scenes import registry
from swtracker.games.savage.scenes.hooks import change_scene, scene_changed
from swtracker.games.savage.stats import scene_queries

S = TypeVar("S", bound=Scene)


class StartScene(Command):
    scene: AnyScene

    def label(self, state: World) -> str:
        return f"start of {self.scene.title}"

    def run(self, table: Table) -> None:
        registry.start(table, self.scene)


class CloseScene(Command):
    scene: str

    def label(self, state: World) -> str:
        return f"closing of {scene_queries.find(state, self.scene, Scene).title}"

    def run(self, table: Table) -> None:
        title = scene_queries.find(table.state, self.scene, Scene).title
        log(table, "prep", "{title} is closed", title=title)
        change_fight(table, scenes=without(table.state.fight.scenes, self.scene))


class NameScene(Command):
    timing = Timing.ASIDE
    scene: str
    name: str

    def label(self, state: World) -> str:
        return f"naming of {scene_queries.find(state, self.scene, Scene).title}"

    def run(self, table: Table) -> None:
        scene_queries.find(table.state, self.scene, Scene)
        change_scene(table, self.scene, name=checked_name(self.name))


def revised(scene: S, changes: Mapping[str, Any]) -> S:
    """Each change is named by its field, with dots for a field within another."""
    fields = scene.model_dump(mode="json")
    for path, value in changes.items():
        *outer, name = path.split(".")
        reduce(getitem, outer, fields)[name] = value
    try:
        return type(scene).model_validate(fields)
    except ValidationError as error:
        fault = error.errors()[0]
        raise Refused(
            f"{scene.title} cannot have that {fault['loc'][-1]}: {fault['msg']}"
        ) from None


class SetScene(Command):
    """Any of its figures, by hand."""

    timing = Timing.CORRECTION
    scene: str
    changes: Mapping[str, Any]

    def label(self, state: World) -> str:
        return f"change to {scene_queries.find(state, self.scene, Scene).title}"

    def run(self, table: Table) -> None:
        world = table.state
        scene = revised(scene_queries.find(world, self.scene, Scene), self.changes)
        if any(who not in world.fight.row_of for who in registry.rules_of(scene).named(scene)):
            raise Refused(f"Only someone who is in the fight can take part in {scene.title}")
        change_scene(table, self.scene, **dict(scene))
        said = (_change_text(world, path, value) for path, value in self.changes.items())
        log(table, "prep", "{title} is changed", ", ".join(filter(None, said)), title=scene.title)
        scene_changed(table, self.scene)


def _change_text(world: World, path: str, value: Any) -> str:
    what = " ".join(word for word in path.split(".") if word not in ("who", "factors"))
    if isinstance(value, bool):
        return what if value else f"not {what}"
    if isinstance(value, str) and path.endswith("who") and value:
        return f"{what}: {world.cast[value].name}"
    return f"{what}: {value}" if isinstance(value, int | str) and value != "" else ""


class SceneSupport(Command):
    scene: str
    who: str
    lead: str
    skill: str
    roll: Given = USUAL

    def label(self, state: World) -> str:
        return f"{state.cast[self.who].name}'s Support"

    def run(self, table: Table) -> None:
        rules = registry.rules_of(scene_queries.find(table.state, self.scene, Scene))
        rules.support(table, self.scene, Side(self.who, self.skill, self.roll), self.lead)
