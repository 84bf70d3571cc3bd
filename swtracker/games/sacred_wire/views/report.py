"""The state as `run --json` gives it, and as `show` and `table` print it."""

from typing import Any

from swtracker.core.commands import Command, Timing
from swtracker.core.wording import counted
from swtracker.games.sacred_wire import post_game, tables
from swtracker.games.sacred_wire.equipment import item_name
from swtracker.games.sacred_wire.world import ARMORS, STATUSES, Model, Squad, Table, World


def report(world: World) -> dict[str, Any]:
    return {
        "game": world.game,
        "round": world.round,
        "turn": world.models[world.active].name if world.active else None,
        "due": [{"kind": kind, "who": each.name} for kind, each in post_game.due(world)],
        "who": {each.name: _individual(world, each) for each in world.models.values()},
        "lockers": {each.name: _stored(each) for each in world.squads.values()},
    }


def _stored(squad: Squad) -> list[str]:
    return [*map(item_name, squad.lockers), *map(item_name, squad.spare_armor)]


def _individual(world: World, model: Model) -> dict[str, Any]:
    return {
        **model.model_dump(mode="json", exclude={"id", "name", "statuses", "running"}),
        "squad": world.squads[model.squad].name,
        "armor": ARMORS[model.armor],
        "conditions": [each for each in STATUSES if model.has(each)],
        "out": model.out,
    }


def summary(model: Model) -> str:
    parts = [
        "out of action" if model.out else f"Health {model.health} of {model.max_health}",
        f"Combat d{model.combat}, Defense d{model.defense}, Wits d{model.wits}",
        f"Move {model.move}″, armor {ARMORS[model.armor]}, {counted(model.merits, 'merit')}",
        *(each.name + (" (dropped)" if each.dropped else "") for each in model.weapons),
        *(tables.POWERS[each].name for each in model.powers),
        *(title for each, (title, _) in STATUSES.items() if model.has(each)),
    ]
    return ", ".join(parts)


class ShowSquads(Command):
    timing = Timing.QUERY

    def label(self, state: World) -> str:
        return "the squads as they stand"

    def run(self, table: Table) -> None:
        world = table.state
        table.tell(f"Game {world.games}, round {world.round}" if world.round else "Between games")
        for squad in world.squads.values():
            table.tell(squad.name, f"Lockers: {', '.join(_stored(squad)) or 'empty'}")
            for each in world.members(squad.id):
                table.tell(
                    f"> {each.name}" if each.id == world.active else f"  {each.name}", summary(each)
                )


class ShowChart(Command):
    timing = Timing.QUERY
    word: str

    def label(self, state: World) -> str:
        return f"the {self.word} table"

    def run(self, table: Table) -> None:
        chart = tables.chart(self.word)
        table.tell(f"{chart.title}, {chart.dice}", chart.note)
        for roll, entry in enumerate(chart.entries, chart.first):
            table.tell(f"{roll} {entry.name}", entry.effect)
