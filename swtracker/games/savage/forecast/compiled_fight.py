"""One fight, as the numbers that its simulation starts from."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from swtracker.core import table as core
from swtracker.games.savage.combat import bennies, dealing
from swtracker.games.savage.combat.conditions import FATES
from swtracker.games.savage.forecast import sides, turn_rules, worth
from swtracker.games.savage.forecast.choosing import MOST_CHOICES, Choice, Choices, Stance
from swtracker.games.savage.forecast.compiled_rules import compiled
from swtracker.games.savage.forecast.fighter_kinds import JOKER, PLAIN_CARD, Kind
from swtracker.games.savage.forecast.fighter_states import GM_BENNIES, counting_turns
from swtracker.games.savage.forecast.outcome_tables import Bools, Ints
from swtracker.games.savage.forecast.tactics import StartingBennies, Tactics
from swtracker.games.savage.model.combatant import FATIGUE_LIMIT, Combatant
from swtracker.games.savage.model.fight import Row
from swtracker.games.savage.model.world import World
from swtracker.games.savage.stats import arcane, statuses, weapons
from swtracker.games.savage.stats.facts import has_flag

MOST_LEADERS = 3
"""The kinds of leader whose fall is followed."""


class DrawEdges(NamedTuple):
    hesitant: int = 0
    extra: int = 0
    quick: int = 0
    spare: int = 0


@dataclass
class Hand:
    """Those who act on one Action Card."""

    row: Row
    fighters: list[int]
    holders: list[int]
    """Those whose Edges count for the draw."""


def _starting(world: World, each: Combatant) -> Combatant:
    """Without what a forecast cannot follow. Whoever is held is free after one turn."""
    kept = tuple(
        status.but(turns=1) if status.name in statuses.HELD else status for status in each.statuses
    )
    effects = tuple(
        counting_turns(world, effect).but(source="")
        for effect in each.effects
        if not (effect.once or effect.against)
    )
    return each.but(statuses=kept, effects=effects)


def _standing(body: Combatant) -> Combatant:
    """The kind of someone who is Shaken or Incapacitated is that of them on their feet."""
    able = tuple(each for each in body.statuses if each.name not in ("shaken", *FATES))
    return body.but(
        incapacitated=False, statuses=able, fatigue=min(body.fatigue, FATIGUE_LIMIT - 1)
    )


class CompiledFight:
    def __init__(self, world: World, tactics: Tactics) -> None:
        sides.require_sides(world)
        self.world, arriving = sides.with_everyone(world)
        self.tactics, self.rules = tactics, compiled(world)
        world, states = self.world, self.rules.states
        self.fighters = sorted(
            filter(sides.takes_part, world.present), key=lambda e: e.side == "foe"
        )
        """The heroes' side comes first."""
        bodies = [_starting(world, each) for each in self.fighters]
        self.kinds = [states.kind_of(_standing(each)) for each in bodies]
        self.distinct = list(dict.fromkeys(self.kinds))
        self.choices = Choices(self.rules, self.distinct, tactics)
        self.state = _ints(self.state_of(n, world, each) for n, each in enumerate(self.fighters))
        self.kind = _ints(map(self.distinct.index, self.kinds))
        """An index into `distinct`."""
        self.foe = np.array([each.side == "foe" for each in self.fighters])
        self.hero = np.array([each.side == "hero" for each in self.fighters])
        self.wild_card = np.array([each.wild_card for each in self.fighters])
        self.arrives = _ints(arriving.get(world.fight.row_of[e.id].id, 0) for e in self.fighters)
        pools = [arcane.pools(world, each) for each in self.fighters]
        self.points = _ints(sum(pool.left for pool in each) for each in pools)
        self.most_points = _ints(sum(pool.most for pool in each) for each in pools)
        self.guns = [[gun for gun in each.block.weapons if gun.shots] for each in self.fighters]
        self.hands = self._hands()
        self.edges = [
            DrawEdges(*(found.total() for found in dealing.card_edges(world, each)))
            for each in bodies
        ]
        leading = (
            kind
            for kind in self.distinct
            if any(to in ("allies", "troops") for _, to, _ in kind.rules)
        )
        self.leaders = list(leading)[:MOST_LEADERS]
        self.enough = _ints(
            worth.enough(self.rules, states.first(kind)) + kind.body.wounds for kind in self.kinds
        )
        """The Wounds that put each out."""
        self.can_break = self.foe & self.where(lambda e: turn_rules.can_break(*self.posed(e)))
        self.stirs = self.where(self._stirs)
        """Who has something to do as a round starts."""

    def _stirs(self, kind: Kind) -> bool:
        world, body = self.posed(kind)
        return "round-start" in kind.events or has_flag(body, "fast-regeneration", world)

    @cached_property
    def may_rise(self) -> Bools:
        """The Wild Cards who could be back up after a fall, so that their fate matters."""
        healers = self.where(self.choices.healing)
        tended = np.where(self.foe, healers[self.foe].any(), healers[~self.foe].any())
        rising: Bools = self.wild_card & (tended | self.stirs)
        return rising

    def state_of(self, fighter: int, world: World, body: Combatant) -> int:
        return self.rules.states.number(
            _starting(world, body).but(name=self.kinds[fighter].body.name)
        )

    def _hands(self) -> list[Hand]:
        fight, by_side = self.world.fight, self.world.rule("one-card-per-side")
        hands: dict[object, Hand] = {}
        for number, each in enumerate(self.fighters):
            row = fight.row_of[each.id]
            lead = fight.lead(row)
            hand = hands.setdefault(each.side == "foe" if by_side else lead.id, Hand(lead, [], []))
            hand.fighters.append(number)
            if by_side or row.id == lead.id or not hand.holders:
                hand.holders.append(number)
        return list(hands.values())

    def where(self, test: Callable[[Kind], object]) -> Bools:
        """For each fighter."""
        return np.array([bool(test(kind)) for kind in self.distinct])[self.kind]

    def posed(self, kind: Kind) -> tuple[World, Combatant]:
        world = self.rules.states.posed((self.rules.states.first(kind), PLAIN_CARD))
        return world, world.cast[kind.id]

    def shots(self, fighter: int) -> list[int]:
        each = self.fighters[fighter]
        return [weapons.shots_left(each, gun) or 0 for gun in self.guns[fighter]]

    def partner(self, kind: Kind, asker: int) -> int:
        """One of that kind for each of the asker's. In their own kind, that is themself."""
        theirs = [number for number, each in enumerate(self.kinds) if each is kind]
        return theirs[self.kinds[:asker].count(self.kinds[asker]) % len(theirs)]

    def menu(self, kind: int, enemy: int, stance: Stance, crowd: int) -> list[Choice]:
        ours, theirs = self.distinct[kind], self.distinct[enemy]
        if ours.body.allied_with(theirs.body):
            return []
        return self.choices.menu(ours, theirs, stance, crowd)[:MOST_CHOICES]

    @cached_property
    def spending(self) -> Ints:
        """What a Benny takes from their own and the pool, by fighter and whether they have any."""

        def ask(kind: Kind, has_own: int) -> tuple[int, int]:
            world, body = self.posed(kind)
            table = core.Table(world.but(cast={body.id: body.but(bennies=has_own)}), "")
            if not bennies.within_reach(table.state, body.id):
                return 0, 0
            bennies.spend(table, body.id)
            return has_own - table.state.cast[body.id].bennies, GM_BENNIES - table.state.gm_bennies

        by_kind = np.array([[ask(kind, 0), ask(kind, 1)] for kind in self.distinct])
        found: Ints = by_kind[self.kind].reshape(-1, 2).T.copy()
        return found

    @cached_property
    def joker_pays(self) -> list[tuple[Ints, int]]:
        """For each hand, the Bennies that its Joker brings each fighter and the GM pool."""
        states = self.rules.states
        everyone = [(states.first(kind), PLAIN_CARD) for kind in self.distinct]

        def ask(holder: Kind) -> tuple[Ints, int]:
            table = core.Table(states.posed((states.first(holder), JOKER), *everyone), "")
            bennies.pay_for_jokers(table, [holder.id])
            gained = _ints(table.state.cast[kind.id].bennies - 1 for kind in self.kinds)
            return gained, table.state.gm_bennies - GM_BENNIES

        return [ask(self.kinds[hand.holders[0]]) for hand in self.hands]

    def starting_bennies(self, which: StartingBennies) -> list[int]:
        def held(each: Combatant) -> int:
            if each.side != "hero" or which == "current":
                return each.bennies
            return bennies.starting(each, self.world) if which == "full" else 0

        return [held(each) for each in self.fighters]


def _ints(numbers: Iterable[int]) -> Ints:
    return np.array(list(numbers), np.int64)
