"""What the numbers in the forecast's tables stand for."""

from collections.abc import Callable, Hashable
from typing import Any, Generic, TypeVar

from swtracker.games.savage.combat import active_effects
from swtracker.games.savage.combat.roll_resolution import criticals_in
from swtracker.games.savage.dice.checks import SumCheck, Use
from swtracker.games.savage.forecast import turn_rules
from swtracker.games.savage.forecast.fighter_kinds import PLAIN_CARD
from swtracker.games.savage.forecast.fighter_states import States
from swtracker.games.savage.forecast.moves import Move, Part, Rule
from swtracker.games.savage.forecast.outcome_tables import NONE
from swtracker.games.savage.forecast.stand_ins import StandIns
from swtracker.games.savage.model.world import World
from swtracker.games.savage.stats.defenses import Damage

T = TypeVar("T")
STATE, CARD, NUMBER, PART, COMPANY = 15, 4, 14, 18, 6
"""The widths of a key's parts, in bits."""
PAIR = (STATE, STATE, CARD, COMPANY)
"""The one who acts, their target, their card and their leaders."""


class Numbered(Generic[T]):
    """Gives each new thing the next number."""

    def __init__(self) -> None:
        self.things: list[T] = []
        self._numbers: dict[Hashable, int] = {}

    def number(self, key: Hashable, thing: T) -> int:
        if key not in self._numbers:
            self._numbers[key] = len(self.things)
            self.things.append(thing)
        return self._numbers[key]


class Catalog:
    def __init__(self, setting: World) -> None:
        self.setting, self.states = setting, States(setting)
        self.stand_ins = StandIns(self.states)
        self.criticals = criticals_in(setting)
        self.moves: Numbered[Move] = Numbered()
        self.parts: Numbered[Part] = Numbered()
        self.hits: Numbered[tuple[SumCheck, Damage]] = Numbered()
        self.has_spendings = False
        """Whether any table so far has a reroll that is used up."""
        self._memo: dict[Hashable, Any] = {}

    def number_of(self, move: Move) -> int:
        return self.moves.number(move, move)

    def part_for(self, rule: Rule) -> int:
        return self.parts.number(rule, Part(rule, emits=turn_rules.EMITS.get(rule)))

    def spending(self, uses: tuple[Use, ...]) -> int:
        """The part that uses these up, or NONE."""
        if not uses:
            return NONE
        self.has_spendings = True
        return self.parts.number(uses, Part(lambda table, *_: active_effects.use(table, uses)))

    def pose(
        self, actor: int, target: int, card: int, company: int, target_card: int = PLAIN_CARD
    ) -> tuple[World, str, str]:
        states = self.states
        world = states.posed((actor, card), (target, target_card), company=company, acting=True)
        return world, states.bodies[actor].id, states.bodies[target].id

    def kept(self, key: Hashable, make: Callable[[], T]) -> T:
        if key not in self._memo:
            self._memo[key] = make()
        found: T = self._memo[key]
        return found

    @property
    def is_full(self) -> bool:
        """Whether one more forecast might not fit in the keys."""
        counts = (
            (self.moves.things, NUMBER),
            (self.hits.things, NUMBER),
            (self.parts.things, PART),
            (self.states.bodies, STATE),
        )
        many = any(len(each) > 1 << bits - 3 for each, bits in counts)
        return many or len(self.states.companies) > 3 << COMPANY - 2
