"""Many fights, in batches that follow from a seed alone, and what they add up to."""

from collections import Counter
from dataclasses import dataclass, field
from itertools import accumulate
from math import ceil, sqrt
from typing import NamedTuple

from swtracker.games.savage.forecast.sides import headcount, require_sides
from swtracker.games.savage.forecast.tactics import StartingBennies, Tactics
from swtracker.games.savage.model.world import World

MOST_ROUNDS = 100
_FIGHTERS_A_BATCH = 1_200_000
"""It bounds a big battle's memory."""
_LARGEST_BATCH = 20_000
PUSHOVER, PUSHOVER_WOUNDS = 0.98, 0.5
"""The share of fights in which nobody falls, and the Wounds that the whole party takes."""
VERDICTS = {"Easy": (0.97, 0.85), "Fair": (0.88, 0.0), "Hard": (0.6, 0.0), "Deadly": (0.0, 0.0)}
"""Each with the least chance of a win, and of a win in which nobody falls."""
MEANINGS = {
    "Pushover": "The heroes are hardly scratched",
    "Easy": "The heroes win, and seldom does one fall",
    "Fair": "The heroes should win, but one may well fall",
    "Hard": "The heroes win more often than not",
    "Deadly": "The heroes lose 4 fights in 10, or more",
    "Stalemate": "Neither side can finish the other",
}
_MOST_FIGHTS = 0.95
_Z = 1.96


class Trial(NamedTuple):
    world: World
    tactics: Tactics
    benny_level: StartingBennies
    seed: str

    @staticmethod
    def of(
        world: World, tactics: Tactics, benny_level: StartingBennies = "current", seed: str = ""
    ) -> "Trial":
        """Raises Refused if there is no fight to forecast."""
        require_sides(world)
        return Trial(bare(world), tactics, benny_level, seed)

    def batches(self, fights: int) -> list[int]:
        most = min(_FIGHTERS_A_BATCH // headcount(self.world), _LARGEST_BATCH)
        count = ceil(fights / most)
        return [(fights + n) // count for n in range(count)]


def bare(world: World) -> World:
    """Only what bears on the fight, so that it is quick to send to a worker and to compare."""
    return World.model_construct(
        **{name: getattr(world, name) for name in World.RULE_FIELDS},
        gm_bennies=world.gm_bennies,
        cast={each.id: each for each in world.present},
        fight=world.fight.but(notes=""),
        deck=world.deck,
        serial=world.serial,
    )


class Fate(NamedTuple):
    """One hero's, on average."""

    name: str
    falls: float
    wounds: float
    bennies: float
    cause: str
    """What Wounds them most."""


@dataclass
class Tally:
    endings: Counter[str] = field(default_factory=Counter)
    """`clean` is a win in which no hero falls, and `won` any other."""
    routs: Counter[str] = field(default_factory=Counter)
    """The wins in which some foes ran."""
    rounds: Counter[int] = field(default_factory=Counter)
    falls: Counter[str] = field(default_factory=Counter)
    wounds: Counter[str] = field(default_factory=Counter)
    bennies: Counter[str] = field(default_factory=Counter)
    causes: Counter[tuple[str, str]] = field(default_factory=Counter)
    """Wounds, by the hero and what dealt them."""
    standing: Counter[tuple[int, str]] = field(default_factory=Counter)
    """By the rounds played and the side, `ours` or `theirs`."""

    def plus(self, other: "Tally") -> "Tally":
        both = Tally()
        for name, counts in (*vars(self).items(), *vars(other).items()):
            getattr(both, name).update(counts)
        return both

    @property
    def fights(self) -> int:
        return self.endings.total()

    def share(self, *endings: str) -> float:
        return sum(self.endings[each] for each in endings) / self.fights

    @property
    def win(self) -> float:
        return self.share("clean", "won")

    @property
    def margin(self) -> float:
        """To the further end of Wilson's 95% interval, which is sound even if all are won."""
        spread = sqrt(self.win * (1 - self.win) * self.fights + _Z * _Z / 4)
        return _Z * (spread + _Z * abs(self.win - 0.5)) / (self.fights + _Z * _Z)

    @property
    def mean_rounds(self) -> float:
        return sum(rounds * count for rounds, count in self.rounds.items()) / self.fights

    def fates(self) -> list[Fate]:
        def cause(name: str) -> str:
            return next((what for (who, what), _ in worst_first if who == name), "")

        worst_first = sorted(self.causes.items(), key=lambda each: (-each[1], each[0]))
        return [
            Fate(
                name,
                self.falls[name] / self.fights,
                self.wounds[name] / self.fights,
                self.bennies[name] / self.fights,
                cause(name),
            )
            for name in self.falls
        ]

    @property
    def most_at_risk(self) -> Fate | None:
        return max(
            (e for e in self.fates() if e.falls or e.wounds),
            key=lambda e: (e.falls, e.wounds),
            default=None,
        )

    @property
    def risk(self) -> str:
        worst = self.most_at_risk
        if worst is None:
            return "No hero is Wounded"
        return f"{worst.name} is most at risk" + f", from {worst.cause}" * bool(worst.cause)

    @property
    def verdict(self) -> str:
        harmless = sum(self.wounds.values()) / self.fights < PUSHOVER_WOUNDS
        if self.share("undecided") > 0.5:
            return "Stalemate"
        if harmless and self.share("clean") >= PUSHOVER:
            return "Pushover"
        return next(
            word
            for word, (win, clean) in VERDICTS.items()
            if self.win >= win and self.share("clean") >= clean
        )

    def standing_by_round(self) -> list[tuple[float, float]]:
        """The heroes' side and the foes, on average: now, and after each round."""
        ended = accumulate(self.rounds[each] for each in range(MOST_ROUNDS + 1))
        last = next(n for n, count in enumerate(ended) if count >= _MOST_FIGHTS * self.fights)
        totals = ((self.standing[n, "ours"], self.standing[n, "theirs"]) for n in range(last + 1))
        return [(ours / self.fights, theirs / self.fights) for ours, theirs in totals]
