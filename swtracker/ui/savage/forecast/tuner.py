"""The lines that offer ways to bring an encounter to a chance to win."""

from collections.abc import Callable

from PySide6.QtCore import QObject

from swtracker.app.savage.forecasting import Forecast, TuneGroup
from swtracker.games.savage.dice.odds_text import percent
from swtracker.games.savage.forecast.tuning import Tuned
from swtracker.games.savage.model.world import World
from swtracker.games.savage.prep import encounter_edits, encounters
from swtracker.ui.kit.handlers import Call
from swtracker.ui.kit.job import Job
from swtracker.ui.kit.menus import Entry
from swtracker.ui.kit.pieces import Chip, Piece, Text
from swtracker.ui.kit.sheet import Sheet
from swtracker.ui.savage.forecast.outcome import caption, line
from swtracker.ui.savage.forecast.study import Study

_CHANCES = (99, 95, 90, 85, 80, 75, 70, 60, 50, 40, 25, 10)


class Tuner:
    def __init__(self, parent: QObject, changed: Callable[[], None]) -> None:
        self.job = Job(parent, alone=False)
        self.group, self.percent = "", 75
        self._changed = changed

    def start(self, world: World, query: Forecast, study: Study) -> None:
        tuning = TuneGroup(
            encounter=query.encounter,
            tactics=query.tactics,
            benny_level=query.benny_level,
            group=self.group,
            percent=self.percent,
        )
        self.job.start(lambda report: study.tune(tuning, world, report))
        self._changed()

    def _choose(self, group: str, chance: int) -> None:
        self.job.cancel()
        self.group, self.percent = group, chance
        self._changed()

    def arrange(self, sheet: Sheet, world: World, query: Forecast, study: Study) -> None:
        encounter = world.encounters.get(query.encounter)
        groups = encounters.groups(world, encounter) if encounter else {}
        if not groups:
            return
        if self.group not in groups:
            self.group = max(groups, key=lambda key: (groups[key].side == "foe", groups[key].count))
        group = groups[self.group]
        others = [
            Entry(each.title, Call(self._choose, key, self.percent), key == self.group)
            for key, each in groups.items()
        ]
        chances = [
            Entry(f"{each}%", Call(self._choose, self.group, each), each == self.percent)
            for each in _CHANCES
        ]
        asked: list[Piece] = [
            Chip(group.block.name, caret=True, menu=others, tip="The group to change"),
            Text("for a win of", points=13, wraps=False),
            Chip(f"{self.percent}%", caret=True, menu=chances, tip="The chance to aim for", gap=8),
        ]
        found = study.tuned.get((query.benny_level, self.group, self.percent), ())
        if self.job.running:
            asked += [
                Text("Trying…", "muted", 13),
                Chip("Stop", act=Call(self._choose, self.group, self.percent)),
            ]
        elif not found:
            asked.append(Chip("Tune", "accent", act=Call(self.start, world, query, study)))
        line(sheet, 14, caption("Tune a group"))
        line(sheet, 4, *asked)
        if ways := [self._way(query.encounter, each) for each in found if each.change]:
            line(sheet, 6, *ways)
        elif found and not self.job.running:
            line(sheet, 6, Text("No change comes nearer than it is now.", points=13))

    def _way(self, encounter: str, way: Tuned) -> Piece:
        change = encounter_edits.ReplaceGroup(
            encounter=encounter, group=self.group, groups=way.groups
        )
        tip = "Change the encounter so. The library's stat block stays as it is."
        return Chip(f"{way.change} · {percent(way.win)}", "info", act=change, tip=tip, gap=4)
