"""Opposed rolls: the die that each side has, and what two totals come to."""

from collections import Counter
from collections.abc import Iterable
from itertools import product
from typing import Literal

from swtracker.core.events import Modifier, net
from swtracker.core.prompts import Given
from swtracker.core.record import Record
from swtracker.core.wording import signed
from swtracker.games.sacred_wire.prompts import Dice
from swtracker.games.sacred_wire.world import Attribute, Contest, Model, Reach, World

Outcome = Literal["fumble", "miss", "hit", "critical"]
OUTCOMES: tuple[Outcome, ...] = ("fumble", "miss", "hit", "critical")
TRIPLE = 3


def judge(world: World, attack: int, defense: int) -> tuple[Outcome, int]:
    """The outcome, and the bonus on its table."""
    multiple = max(attack, defense, 1) // max(min(attack, defense), 1)
    wins = attack > defense or (attack == defense and world.ties == "attacker")
    if multiple < TRIPLE:
        return "hit" if wins else "miss", 0
    return "critical" if wins else "fumble", multiple - TRIPLE


class Roller(Record):
    """What one side rolls. With nobody behind it, it is a support power's 2d6."""

    who: str = ""
    trait: str = ""
    sides: int = 6
    tiers: tuple[Modifier, ...] = ()

    @property
    def dice(self) -> str:
        return f"d{self.sides}" if self.who else "2d6"

    @property
    def causes(self) -> str:
        return ", ".join(f"{signed(each.amount)} DT {each.cause}".strip() for each in self.tiers)

    def totals(self) -> list[int]:
        """Every way that it can fall."""
        faces = range(1, self.sides + 1)
        return list(faces) if self.who else [sum(pair) for pair in product(faces, faces)]


def roller(
    world: World, model: Model, attribute: Attribute, tiers: Iterable[Modifier] = ()
) -> Roller:
    jam = Modifier(-("signal-jam" in model.running), "Signal Jam")
    counted = tuple(each for each in (*tiers, jam) if each.amount)
    sides = world.shifted(getattr(model, attribute), net(counted))
    return Roller(model.id, attribute.title(), sides, counted)


def attack_rollers(
    world: World, attacker: Model, target: Model, reach: Reach, tiers: tuple[int, int] = (0, 0)
) -> tuple[Roller, Roller]:
    ranged = reach == "ranged"
    attacking = (
        Modifier(-attacker.ranged_loss if ranged else 0, "Burned Out"),
        Modifier(-attacker.has("misaligned"), "Misaligned"),
        Modifier(tiers[0], ""),
    )
    defending = (
        Modifier(-target.has("off-balance"), "Off Balance"),
        Modifier(2 if ranged and target.has("force-field") else 0, "Force Field"),
        Modifier(tiers[1], ""),
    )
    return roller(world, attacker, "combat", attacking), roller(world, target, "defense", defending)


def chances(world: World, rollers: tuple[Roller, Roller]) -> dict[Outcome, float]:
    pairs = list(product(rollers[0].totals(), rollers[1].totals()))
    counts = Counter(judge(world, attack, defense)[0] for attack, defense in pairs)
    return {outcome: counts[outcome] / len(pairs) for outcome in OUTCOMES}


def oppose(
    dice: Dice,
    rollers: tuple[Roller, Roller],
    given: tuple[Given, Given],
    verdicts: dict[Outcome, str],
) -> tuple[Outcome, int, str]:
    """Roll both sides, and give the outcome, its table's bonus and the working."""
    table, first = dice.table, given[0]
    if first.kind == "auto" and given[1].kind == "usual":
        given = first, given[1].but(kind="auto")
    names, totals, workings = [], [], []
    for each, roll in zip(rollers, given, strict=True):
        name = table.state.models[each.who].name if each.who else each.dice
        title = f"{name} rolls {each.trait}" if each.who else "The 2d6 to beat"
        causes = f"({each.causes})" if each.tiers else ""
        rolled = dice.roll("roll", each.who, title, each.dice, roll, causes)
        names.append(name)
        totals.append(rolled.total)
        workings.append(" ".join(filter(None, (each.trait, rolled.working, causes))))
    outcome, bonus = judge(table.state, *totals)
    contest = Contest(
        names=(names[0], names[1]),
        sides=(rollers[0].sides, rollers[1].sides if rollers[1].who else 0),
        totals=(totals[0], totals[1]),
        verdict=verdicts[outcome],
    )
    table.state = table.state.but(contest=contest)
    return outcome, bonus, " against ".join(workings)
