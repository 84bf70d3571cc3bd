"""A forecast that is being worked out, away from the window's thread."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from itertools import chain, product, repeat
from math import ceil

from swtracker.app.savage import workers
from swtracker.app.savage.forecasting import TuneGroup
from swtracker.core.events import Event
from swtracker.games.savage.combat import bennies
from swtracker.games.savage.forecast import matchups
from swtracker.games.savage.forecast.omissions import omissions
from swtracker.games.savage.forecast.tactics import StartingBennies
from swtracker.games.savage.forecast.trials import Tally, Trial
from swtracker.games.savage.forecast.tuning import Tuned
from swtracker.games.savage.model.world import World

Report = Callable[[int, int], bool]
_ENOUGH_FOR_A_VERDICT = 100


class Study:
    """One thread fills it in while the window reads it, so each field is only ever replaced."""

    def __init__(self, trial: Trial, fights: int) -> None:
        self.trial, self.fights = trial, fights
        self.benny_levels = _benny_levels(trial.world)
        self.tallies: dict[StartingBennies, Tally] = {}
        self.left_out: list[tuple[str, str]] | None = None
        self.grid: matchups.Grid | None = None
        self.samples: dict[tuple[StartingBennies, int], list[Event]] = {}
        self.tuned: dict[tuple[StartingBennies, str, int], tuple[Tuned, ...]] = {}

    @property
    def done(self) -> int:
        """The fights so far, on average over the levels of Bennies."""
        return ceil(sum(each.fights for each in self.tallies.values()) / len(self.benny_levels))

    def is_settled(self, benny_level: StartingBennies) -> bool:
        """Whether there have been fights enough for a verdict."""
        return self.tallies[benny_level].fights >= min(self.fights, _ENOUGH_FOR_A_VERDICT)

    def run(self, first: StartingBennies, report: Report) -> None:
        first = first if first in self.benny_levels else "current"
        benny_levels = sorted(self.benny_levels, key=lambda each: each != first)

        def go_on() -> bool:
            return report(self.done, self.fights)

        trials = {each: self.trial._replace(benny_level=each) for each in benny_levels}
        runs = {each: workers.tallies(trials[each], self.fights, go_on) for each in benny_levels}
        early = zip(repeat(first), workers.early_estimates(trials[first], self.fights, go_on))
        turns = product(self.trial.batches(self.fights), benny_levels)
        later = ((each, next(runs[each])) for _, each in turns)
        with suppress(workers.Cancelled), workers.watched:
            for benny_level, tally in chain(early, later):
                self.tallies = {**self.tallies, benny_level: tally}
                # Finding these any sooner would hold up the first estimate's painting.
                if go_on() and self.left_out is None and self.is_settled(benny_level):
                    self.left_out = omissions(self.trial.world)

    def match_up(self, report: Report) -> None:
        self.grid = matchups.grid(self.trial.world)

    def tell_sample(self, benny_level: StartingBennies, number: int, report: Report) -> None:
        playing = partial(workers.sample, self.trial._replace(benny_level=benny_level), number)
        self.samples = {(benny_level, number): workers.in_worker(playing)}

    def tune(self, query: TuneGroup, world: World, report: Report) -> None:
        key = (query.benny_level, query.group, query.percent)
        self.tuned = {**self.tuned, key: ()}
        with suppress(workers.Cancelled):
            for found in query.ways(world, self.trial.seed, lambda: report(0, 0)):
                self.tuned = {**self.tuned, key: (*self.tuned[key], found)}


def _benny_levels(world: World) -> dict[StartingBennies, str]:
    """Each with its label. What the heroes hold now is not run twice."""
    heroes = [each for each in world.heroes if not each.out]
    full = all(each.bennies == bennies.starting(each, world) for each in heroes)
    empty = not any(each.bennies for each in heroes)
    now = "Full, as now" if full else "None, as now" if empty else "As now"
    labels: dict[StartingBennies, str] = {"full": "Full", "current": now, "none": "No Bennies"}
    repeated = {"full": full, "none": empty}
    return {
        benny_level: label for benny_level, label in labels.items() if not repeated.get(benny_level)
    }
