"""Every way that a real rule can go, with its chance.

The rule runs once for each combination of results. Damage and attacks that it sets off are
only noted, since the forecast has tables of its own for those.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple, TypeVar

from swtracker.core import table as core
from swtracker.core.dice import Sum
from swtracker.core.events import net
from swtracker.core.prompts import Answer, Prompt
from swtracker.core.refusal import Refused
from swtracker.games.savage import listeners
from swtracker.games.savage.actions.attacks.attack import Attack
from swtracker.games.savage.combat.roll_resolution import Call
from swtracker.games.savage.dice import chances
from swtracker.games.savage.dice.arithmetic import RAISE
from swtracker.games.savage.dice.checks import Roll, SumCheck, TraitCheck
from swtracker.games.savage.forecast.rerolling import CRITICAL, MISS, grade_of_total, rerolled
from swtracker.games.savage.model.world import Table, World
from swtracker.games.savage.stats.defenses import Damage

MOST_BRANCHES = 200
"""Past this many, each further roll is taken to give its middle result."""
_SHARES = 8
"""A roll that is compared with another is split into this many equally likely totals."""
_HIGHEST_TOTAL = 60

T = TypeVar("T")
Results = Sequence[tuple[float, int, Roll]]
"""Each with its chance and its grade, from worst to best."""


class Hit(NamedTuple):
    victim: str
    dice: SumCheck
    carries: Damage


class Branch(NamedTuple):
    chance: float
    world: World
    hits: tuple[Hit, ...]
    attacks: tuple[Attack, ...]
    rollers: frozenset[str]


def rolled(total: int, check: TraitCheck | SumCheck, *, critical: bool = False) -> Roll:
    dice = check.count if isinstance(check, TraitCheck) else 1
    return Roll((total,) * dice, critical, check.target, "")


def totals(check: TraitCheck | SumCheck) -> list[tuple[float, int]]:
    """The chance of each total. A Critical Failure has none."""
    if isinstance(check, TraitCheck):
        lowest = 1 + check.die.bonus + net(check.modifiers)
    else:
        lowest = check.dice.bonus + net(check.modifiers)
    found, total = [], lowest
    while (tail := chances.at_least(check, total)) > 1e-5 and total < lowest + _HIGHEST_TOTAL:
        found.append((tail - chances.at_least(check, total + 1), total))
        total += 1
    return [each for each in (*found, (tail, total)) if each[0] > 0]


@lru_cache(maxsize=4096)
def results(check: TraitCheck | SumCheck, *, exact_failures: bool = False) -> Results:
    """What a rule can tell apart: a Critical Failure, a failure, a success and a raise."""
    if isinstance(check, SumCheck):
        return [(chance, MISS, rolled(total, check)) for chance, total in totals(check)]
    critical = chances.critical(check)
    if check.target is None:
        spread = list(_in_shares(totals(check)))
    else:
        success, raised = (chances.at_least(check, check.target + more) for more in (0, RAISE))
        spread = [(1 - critical - success, check.target - 1)]
        if exact_failures:
            spread = [each for each in totals(check) if each[1] < check.target]
        spread += [(success - raised, check.target), (raised, check.target + RAISE)]
    found = [(p, grade_of_total(n, check), rolled(n, check)) for p, n in spread if p > 1e-12]
    return [(critical, CRITICAL, rolled(1, check, critical=True)), *found]


def _in_shares(spread: list[tuple[float, int]]) -> Iterator[tuple[float, int]]:
    share: list[tuple[float, int]] = []
    for each in spread:
        share.append(each)
        chance = sum(p for p, _ in share)
        if chance >= 1 / _SHARES or each is spread[-1]:
            yield chance, round(sum(p * total for p, total in share) / chance)
            share = []


class _Step(core.Step):
    """It takes up what a trigger offers, and the first choice of any question."""

    def ask(self, prompt: Prompt) -> Answer:
        return Answer(choice=prompt.choices[0].word if prompt.choices else "")

    def offer(self, kind: str, label: str, name: str = "") -> Answer | None:
        return Answer(choice=kind) if kind in self._table.state.rulebook.offer_kinds else None


class Run(core.Table[World]):
    """One run of a rule. `path` is the result to take for each of its first rolls."""

    def __init__(self, world: World, path: Sequence[int] = (), forced: Sequence[int] = ()) -> None:
        super().__init__(world, "", listener=listeners.dispatch)
        self.simulation = self
        self.path, self.chance = list(path), 1.0
        self.forced = list(forced)
        """The totals of the very first rolls, which another table has settled."""
        self.checks: list[TraitCheck | SumCheck] = []
        self.others: list[list[int]] = []
        self.hits: list[Hit] = []
        self.attacks: list[Attack] = []
        self.rollers: set[str] = set()
        self.may_branch = True
        self._damage: SumCheck | None = None
        self._rolls = 0

    def step(self, name: str, who: str = "") -> core.Step:
        return _Step(self, name, who)

    def roll(self, who: str, call: Call) -> Roll:
        check = call.check
        assert isinstance(check, TraitCheck | SumCheck)
        self.checks.append(check)
        if self.forced:
            return rolled(self.forced.pop(0), check)
        if isinstance(check, SumCheck) and call.kind == "damage":
            self._damage = check
            return rolled(0, check)
        self.rollers.add(who)
        # In Deluxe, a low enough total on Incapacitation is death.
        ways = results(check, exact_failures=call.kind == "incapacitation")
        kept = rerolled(call.criticals, check, ways)
        roll, uses = self.one_of([(chance, (roll, uses)) for chance, _, roll, uses in kept])
        return roll.but(uses=uses) if uses else roll

    def one_of(self, ways: Sequence[tuple[float, T]]) -> T:
        if self._rolls == len(self.path):
            if not self.may_branch:
                return ways[len(ways) // 2][1]
            self.others += [[*self.path, other] for other in range(1, len(ways))]
            self.path.append(0)
        chance, taken = ways[self.path[self._rolls]]
        self._rolls += 1
        self.chance *= chance
        return taken

    def hit(self, who: str, damage: Damage) -> None:
        dice = self._damage or SumCheck(Sum((), damage.total))
        self.hits.append(Hit(who, dice, damage.but(total=0)))
        self._damage = None

    def attack(self, attack: Attack) -> None:
        self.attacks.append(attack)


def branches(
    world: World, rule: Callable[[Table], object], forced: Sequence[int] = ()
) -> list[Branch]:
    found: list[Branch] = []
    paths: list[list[int]] = [[]]
    while paths:
        run = Run(world, paths.pop(), forced)
        run.may_branch = len(found) + len(paths) < MOST_BRANCHES
        with suppress(Refused):
            rule(run)
        paths += reversed(run.others)
        found.append(
            Branch(
                run.chance, run.state, tuple(run.hits), tuple(run.attacks), frozenset(run.rollers)
            )
        )
    return found
