"""Every kind of scene, and what the fight asks of them all."""

from collections.abc import Iterator, Mapping
from importlib import import_module
from typing import Any

from swtracker.core.frozen import without
from swtracker.core.refusal import Refused
from swtracker.games.savage.combat.events import RuleEvent
from swtracker.games.savage.combat.log import log
from swtracker.games.savage.model.fight import Row
from swtracker.games.savage.model.scene import Scene
from swtracker.games.savage.model.scenes import AnyScene, Scenes
from swtracker.games.savage.model.world import Table, World, change_fight, new_id
from swtracker.games.savage.scenes.hooks import MOST_SCENES, SceneRules

_ALWAYS_REPORTED = ("task", "chase", "social", "battle")

MODULES = {
    "chase": "chase.rules",
    "task": "task.rules",
    "quick": "quick",
    "social": "social",
    "battle": "battle.rules",
    "interlude": "interlude",
    "travel": "travel.rules",
}
"""Where each kind has its `RULES`. Most launches have no scene, so they are imported on use."""


def rules_of(scene: Scene) -> SceneRules[Any]:
    rules: SceneRules[Any] = import_module(f"{__package__}.{MODULES[scene.kind]}").RULES
    return rules


def hear(table: Table, event: RuleEvent) -> None:
    """Pass one of the fight's events on to the scenes."""
    if event.name == "scene-changed":
        rules_of(table.state.fight.scenes[event.scene]).changed(table, event.scene)
    elif event.name == "left":
        for key, scene in table.state.fight.scenes.items():
            rules_of(scene).leaves(table, key, event.whom)
    else:
        for rules, key in running(table):
            _call_hook(table, rules, key, event)


def _call_hook(table: Table, rules: SceneRules[Any], key: str, event: RuleEvent) -> None:
    match event.name:
        case "turn-begun":
            for who in event.whom:
                rules.turn_starts(table, key, who)
        case "turn-end":
            rules.turn_ends(table, key, event.target)
        case "round-start":
            rules.round_starts(table, key)
        case "round-end":
            rules.round_ends(table, key)
        case "deal":
            event.rows[:] = rules.deals(table, key, event.rows)
        case "cards-dealt":
            rules.cards_dealt(table, key)


def running(table: Table) -> Iterator[tuple[SceneRules[Any], str]]:
    """Each scene that is not over, even once the hooks of those before it have run."""
    for key in list(table.state.fight.scenes):
        scene = table.state.fight.scenes.get(key)
        if scene and not scene.over:
            yield rules_of(scene), key


def start(table: Table, scene: AnyScene) -> str:
    scenes = table.state.fight.scenes
    kept = without(
        scenes,
        *(
            key
            for key, old in scenes.items()
            if old.kind == scene.kind and (old.over or old.single)
        ),
    )
    if len(kept) >= MOST_SCENES:
        raise Refused(f"At most {MOST_SCENES} scenes run at once; close one first")
    key = new_id(table, "n")
    change_fight(table, scenes={**kept, key: scene})
    rules = rules_of(scene)
    log(table, "scene", "{scene} begins", rules.outline(scene), heading=True, scene=key)
    rules.begins(table, key)
    if found := faults(table.state.fight.scenes, table.state.fight.row_of):
        raise Refused(f"{scene.title} cannot start: {found[0]}")
    return key


def badges(world: World, who: str) -> list[str]:
    live = (each for each in world.fight.scenes.values() if not each.over)
    return list(dict.fromkeys(b for each in live for b in rules_of(each).badges(world, each, who)))


def due(world: World) -> list[dict[str, str]]:
    live = (each for each in world.fight.scenes.values() if not each.over)
    owed = (item for each in live for item in rules_of(each).due(world, each))
    return [{"kind": kind, "who": name} for kind, name in owed]


def report(world: World) -> dict[str, Any]:
    found: dict[str, Any] = dict.fromkeys(_ALWAYS_REPORTED)
    scenes = world.fight.scenes.values()
    for kind in dict.fromkeys(each.kind for each in scenes):
        same = [each for each in scenes if each.kind == kind]
        found |= rules_of(same[0]).report(world, same)
    return found


def faults(scenes: Scenes, seated: Mapping[str, Row]) -> list[str]:
    return [
        f"{who} is in the scene {key} but not in the fight"
        for key, scene in scenes.items()
        for who in rules_of(scene).named(scene)
        if who not in seated
    ]
