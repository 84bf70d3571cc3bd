"""The forecast's commands. They change nothing, and use none of the campaign's dice."""

from collections.abc import Callable, Iterator

from swtracker.app.savage import workers
from swtracker.core.commands import Command, Timing
from swtracker.core.frozen import without
from swtracker.core.wording import listed
from swtracker.games.savage.dice.odds_text import percent
from swtracker.games.savage.dice.traits import Die
from swtracker.games.savage.forecast import tuning
from swtracker.games.savage.forecast.omissions import omissions
from swtracker.games.savage.forecast.tactics import StartingBennies, Tactics
from swtracker.games.savage.forecast.trials import Trial
from swtracker.games.savage.model.encounter import Encounter
from swtracker.games.savage.model.group import Group
from swtracker.games.savage.model.statblock import StatBlock
from swtracker.games.savage.model.world import Table, World
from swtracker.games.savage.prep import encounters, running

USUAL_FIGHTS = 10_000
MOST_FIGHTS = 1_000_000


def try_out(world: World, encounter: str, entry: str) -> Trial:
    """The encounter, if any, with a library entry or else a few plain foes added to it.

    Its only use is the tables that it leaves in the worker.
    """
    plain = Group(block=StatBlock(name="Foe", skills={"Fighting": Die.of(12)}), count=6)
    added = Group(block=world.library[entry]) if entry in world.library else plain
    prepared = world.encounters.get(encounter) or Encounter(name="")
    groups = {**prepared.groups, "": added}
    return Trial.of(running.ready(world, prepared.but(groups=groups)), Tactics())


class ForecastQuery(Command):
    timing = Timing.QUERY
    encounter: str = ""
    """Empty for the fight as it stands."""
    tactics: Tactics = Tactics()
    benny_level: StartingBennies = "current"

    def label(self, state: World) -> str:
        return "forecast"

    def trial(self, world: World, seed: str = "") -> Trial:
        if self.encounter:
            world = running.ready(world, encounters.find(world, self.encounter))
        return Trial.of(world, self.tactics, self.benny_level, seed)

    def seeded(self, table: Table) -> Trial:
        trial = self.trial(table.state)
        # Asking for dice stops a preview here, once any refusal has been made.
        return trial._replace(seed=str(table.step("seed").roller().pick(10**9)))


class Forecast(ForecastQuery):
    fights: int = USUAL_FIGHTS

    def run(self, table: Table) -> None:
        trial = self.seeded(table)
        tally = workers.forecast(trial, self.fights)
        left_out = omissions(trial.world)
        table.step("forecast").conclude(
            {
                "fights": tally.fights,
                "win": tally.win,
                "margin": tally.margin,
                "nobody_falls": tally.share("clean"),
                "lose": tally.share("lost"),
                "undecided": tally.share("undecided"),
                "rounds": tally.mean_rounds,
                "verdict": tally.verdict.lower(),
                "foes_run": tally.routs.total() / tally.fights,
                "standing": tally.standing_by_round(),
                "heroes": {each.name: without(each._asdict(), "name") for each in tally.fates()},
                "left_out": [f"{who}: {what}" for who, what in left_out],
            }
        )
        endings = [f"nobody falls in {percent(tally.share('clean'))}"]
        if undecided := tally.share("undecided"):
            endings.append(f"nobody can finish {percent(undecided)}")
        table.tell(
            "The heroes win {win} ± {margin:.1%} of {fights:,} fights",
            f"{listed(endings)}; {tally.mean_rounds:.1f} rounds on average; {self.tactics}",
            win=percent(tally.win),
            margin=tally.margin,
            fights=tally.fights,
        )
        table.tell("Verdict: {verdict}", tally.risk, verdict=tally.verdict)
        for each in tally.fates():
            cost = f"{each.wounds:.1f} Wounds taken, {each.bennies:.1f} Bennies spent"
            table.tell("{name} falls in {falls}", cost, name=each.name, falls=percent(each.falls))
        for who, what in left_out:
            table.tell("Left out for {name}", what, name=who)


class SampleFight(ForecastQuery):
    number: int = 1

    def run(self, table: Table) -> None:
        table.events += workers.sample(self.seeded(table), self.number)


class TuneGroup(ForecastQuery):
    group: str
    percent: int

    def ways(
        self, world: World, seed: str, go_on: Callable[[], bool] | None = None
    ) -> Iterator[tuning.Tuned]:
        """Raises Cancelled once `go_on` says no."""

        def win_of(version: World) -> float:
            trial = Trial.of(version, self.tactics, self.benny_level, seed)
            return workers.forecast(trial, tuning.FIGHTS, go_on).win

        return tuning.tune(world, self.encounter, self.group, self.percent / 100, win_of)

    def run(self, table: Table) -> None:
        sized, *others = self.ways(table.state, self.seeded(table).seed)
        others, group = [each for each in others if each.change], sized.groups[0]
        ways = {each.way: {"change": each.change, "win": each.win} for each in others}
        table.step("tune").conclude({"count": group.count, "win": sized.win, "ways": ways})
        table.tell(
            "With {block} ×{size}, the heroes win {win}",
            f"The nearest to {self.percent}%, from {tuning.FIGHTS:,} fights at each size tried",
            block=group.block.name,
            size=group.count,
            win=percent(sized.win),
        )
        for each in others:
            table.tell("{change}, instead: {win}", change=each.change, win=percent(each.win))
