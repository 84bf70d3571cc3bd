"""A chase's part in the round, and its JSON."""

from collections.abc import Sequence
from typing import Any

from swtracker.core.wording import counted
from swtracker.games.savage.combat import night_tally, rolls
from swtracker.games.savage.combat.log import log
from swtracker.games.savage.model.chase import Chase
from swtracker.games.savage.model.fight import Row
from swtracker.games.savage.model.world import Table, World
from swtracker.games.savage.rules import chase_tables
from swtracker.games.savage.scenes.chase import advantage, lineup, mishaps, track
from swtracker.games.savage.scenes.chase.running import LOST_TURN, update
from swtracker.games.savage.scenes.hooks import SceneRules
from swtracker.games.savage.stats import crews, position, scene_queries, timed_effects
from swtracker.games.savage.stats.position import chase_rules, movers


class ChaseHooks(SceneRules[Chase]):
    def begins(self, table: Table, key: str) -> None:
        lineup.lay(table)

    def round_ends(self, table: Table, key: str) -> None:
        chase = scene_queries.find(table.state, key, Chase)
        if not chase_rules(table.state).track and 0 < chase.rounds <= chase.round:
            update(table, over=True)
            why = f"It has run its {counted(chase.rounds, 'round')}"
            log(
                table,
                "chase",
                "{chase} is over: whoever is still fleeing gets away",
                why,
                chase=chase.title,
            )

    def round_starts(self, table: Table, key: str) -> None:
        update(table, round=min(scene_queries.find(table.state, key, Chase).round + 1, 9999))
        night_tally.scene(table, key)

    def deals(self, table: Table, key: str, rows: list[Row]) -> list[Row]:
        return rows if chase_rules(table.state).track else advantage.deal(table, rows)

    def turn_starts(self, table: Table, key: str, who: str) -> None:
        if not rolls.asks(table.state, who) and mishaps.must_roll(table.state, who):
            mishaps.face(table, who)

    def leaves(self, table: Table, key: str, whom: Sequence[str]) -> None:
        lineup.forget(table, scene_queries.find(table.state, key, Chase), whom)

    def progress(self, world: World, scene: Chase) -> str:
        if not chase_rules(world).track and scene.rounds:
            return f"round {scene.round} of {scene.rounds}"
        return f"round {scene.round}" if scene.round else ""

    def outline(self, scene: Chase) -> str:
        return chase_tables.MODES[scene.mode].label + (", in a dogfight" if scene.grid else "")

    def badges(self, world: World, scene: Chase, who: str) -> list[str]:
        found = {
            mishaps.FACED: mishaps.must_roll(world, who),
            LOST_TURN: timed_effects.used(world, who, LOST_TURN),
            "Boarded": who in scene.boarded and track.boarded(world, who),
            "Escaped": who in scene.escaped,
        }
        return [name for name, holds in found.items() if holds]

    def due(self, world: World, scene: Chase) -> list[tuple[str, str]]:
        return [("complication", world.cast[who].name) for who in mishaps.due(world)]

    def entry(self, world: World, scene: Chase) -> dict[str, Any]:
        def names(whom: Sequence[str]) -> list[str]:
            return [world.cast[who].name for who in crews.everyone(world, list(whom))]

        laid = chase_rules(world).track
        at = {name: scene.at[who] for who in movers(world) if laid for name in names([who])}
        found = {
            "cards": list(scene.cards) if laid else [],
            "at": at,
            "escaped": names(scene.escaped),
            "mode": scene.mode,
            "round": scene.round,
            "over": scene.over,
        }
        if laid:
            return found | {"grid": scene.grid, "increment": position.increment(scene)}
        return found | {"rounds": scene.rounds, "dropped": names(scene.dropped)}

    def named(self, scene: Chase) -> Sequence[str]:
        holds = (who for craft, hold in scene.boarded.items() for who in (craft, hold.by))
        return [*scene.at, *scene.modes, *scene.escaped, *scene.dropped, *holds]


RULES = ChaseHooks()
