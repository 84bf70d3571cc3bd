"""The state as `run --json` gives it, and as `show` prints it."""

from typing import Any

from swtracker.core.commands import Command, Timing
from swtracker.core.wording import counted
from swtracker.games.tcw.characters import statuses
from swtracker.games.tcw.world import Character, Table, World


def report(world: World) -> dict[str, Any]:
    return {
        "game": world.game,
        "scene": world.scene,
        "round": world.round,
        "momentum": world.throw.left if world.throw else 0,
        "who": {each.name: _individual(each) for each in world.characters.values()},
    }


def _individual(character: Character) -> dict[str, Any]:
    figures = {"side", "vitality", "max_vitality", "vigor", "max_vigor", "wounds", "aid", "dice"}
    return {
        **character.model_dump(mode="json", include={*figures, "weapons", "calling"}),
        "defense": character.hit_target,
        "conditions": statuses(character),
        "out": bool(character.fate),
    }


def summary(character: Character) -> str:
    parts = [
        f"Defense {character.hit_target}",
        f"Vitality {character.vitality} of {character.max_vitality}",
        f"Vigor {character.vigor} of {character.max_vigor}",
        counted(character.wounds, "Wound"),
        *([f"Aid +{character.aid}"] if character.aid else []),
    ]
    return ", ".join([*parts, *statuses(character)])


class ShowCharacters(Command):
    timing = Timing.QUERY

    def label(self, state: World) -> str:
        return "the characters as they stand"

    def run(self, table: Table) -> None:
        world = table.state
        left = world.throw.left if world.throw else 0
        table.tell(f"Scene {world.scene}, round {world.round}; {left} Momentum to spend")
        for each in world.characters.values():
            table.tell(each.name, summary(each))
