"""Many copies of one fight, held in arrays, and the changes that rules make to them.

Each array has one place for each fighter of each copy. `who` is always an array of such places,
each in a different copy. The numbers are as narrow as they can be, so that those of a large
battle still fit in the processor's cache.
"""

from collections.abc import Sized
from typing import Any

import numpy as np

from swtracker.games.savage.forecast.compiled_fight import CompiledFight
from swtracker.games.savage.forecast.fighter_states import FighterState
from swtracker.games.savage.forecast.outcome_tables import (
    CHANCE_BITS,
    NONE,
    Bools,
    Int,
    Ints,
    where,
)

BADLY_HURT = 2
"""The Wounds at which a Wild Card is healed, or thinks of running."""
_RECOVERY = {"recover:shaken", "recover:stunned", "spare-cards"}
_CHANCES_AHEAD = 1 << 14


class Fights:
    def __init__(self, fight: CompiledFight, count: int, bennies: list[int], seed: str) -> None:
        self.fight, self.rules, self.tactics = fight, fight.rules, fight.tactics
        self.count, self.size = count, len(fight.fighters)
        self._size: Ints = np.array(self.size)
        self._foes: Ints = np.array(np.count_nonzero(fight.foe))
        self._states = fight.rules.states.table
        self.random = np.random.default_rng(list(seed.encode()))
        self._chances = np.zeros(0, np.int64)
        self.round = fight.world.fight.round
        self.state = self.each(fight.state.astype(np.int16))
        self.points = self.each(fight.points.astype(np.int32))
        self.bennies = self.each(np.array(bennies, np.int32))
        self.pool = self.each(np.array([0, fight.world.gm_bennies]))
        """By side, the Bennies that they share."""
        self.wild_card: Bools = self.each(fight.wild_card)
        self.here: Bools = fight.arrives == 0
        """By fighter."""
        standing = self.here & ~self.known.down[fight.state]
        self.standing: Bools = self.each(standing)
        self.strength = self.each(np.bincount(fight.foe[standing], minlength=2))
        """By side, how many are standing."""
        self.live: Bools = np.ones(count, np.bool_)
        self.card, self.in_melee = self.zeros(np.uint8), self.zeros(np.uint8)
        self.target = self.each(np.arange(self.size, dtype=np.uint8))
        """The number of the fighter whom they are attacking, or else their own."""
        self.attackers, self.mob = self.zeros(np.uint8), self.zeros(np.uint8)
        """How many are attacking them, and how many of those are in melee."""
        self.fell: Bools = self.zeros(np.bool_)
        self.need = self.each(self.known.need[fight.state].astype(np.uint8))
        self.powers_ended: list[Ints] = []
        """The casters who have just stopped keeping one up."""
        self.fates_due: list[Ints] = []
        """Those who have just fallen, and might be healed if they live."""
        self.wounds_taken, self.bennies_spent = self.zeros(np.int16), self.zeros(np.int16)
        self._leads = np.array([[e is kind for e in fight.kinds] for kind in fight.leaders], bool)
        self._is_leader: Int = self._leads.reshape(-1, self.size).any(axis=0)
        self._by_leaders = self._leader_tables()
        self._company = np.zeros((2, count), np.int64)
        self._find_leaders(np.arange(count))
        self._take_stock()

    @property
    def known(self) -> FighterState:
        """What is known of each state, by its number."""
        return self._states.all

    def each(self, by_fighter: Any) -> Any:
        return np.tile(by_fighter, self.count)

    def zeros(self, kind: Any) -> Any:
        return np.zeros(self.count * self.size, kind)

    def by_copy(self, array: Any) -> Any:
        return array.reshape(self.count, self.size)

    def rows(self, array: Any, copies: Ints) -> Any:
        return array.reshape(self.count, self.size).take(copies, axis=0)

    def stretches(self, array: Any, starts: Ints, length: int) -> Any:
        """For each start, a row of so many places."""
        item = array.itemsize
        every = np.ndarray(len(array) - length + 1, f"V{length * item}", array, strides=(item,))
        return every[starts].view(array.dtype).reshape(-1, length)

    def copy(self, who: Ints) -> Ints:
        return who // self._size

    def first(self, who: Ints) -> Ints:
        """The place of fighter 0 in their copy."""
        return who // self._size * self._size

    def number(self, who: Ints) -> Ints:
        """Which fighter each is."""
        return who - who // self._size * self._size

    def state_of(self, who: Ints) -> Ints:
        states: Ints = self.state[who].astype(np.int64)
        return states

    def side_of(self, who: Ints) -> Ints:
        """Each copy has two: the heroes' and then the foes'."""
        sides: Ints = (who + self._foes) // self._size + who // self._size
        return sides

    def chances(self, who: Sized) -> Ints:
        count = len(who)
        if count > len(self._chances):
            drawn = self.random.integers(
                1 << CHANCE_BITS, size=count + _CHANCES_AHEAD, dtype=np.uint32
            )
            self._chances = drawn.astype(np.int64)
        taken, self._chances = self._chances[:count], self._chances[count:]
        return taken

    def _leader_tables(self) -> Ints:
        """By the bits of those standing: the company for everything else, and for recovery."""
        leaders, states = self.fight.leaders, self.rules.states
        in_combat = [
            any(key[2] not in _RECOVERY for key in kind.rules if key[1] in ("allies", "troops"))
            for kind in leaders
        ]
        every, fighting = [], []
        for bits in range(1 << len(leaders)):
            present = [place for place in range(len(leaders)) if bits >> place & 1]
            every.append(states.company(leaders[place].doer for place in present))
            fighting.append(states.company(leaders[p].doer for p in present if in_combat[p]))
        self._is_led = (bool(fighting[-1]), bool(every[-1]))
        return np.array([fighting, every])

    def _find_leaders(self, copies: Ints) -> None:
        bits, standing = np.zeros(len(copies), np.int64), self.rows(self.standing, copies)
        for place, leads in enumerate(self._leads):
            bits |= standing[:, leads].any(axis=1) << place
        self._company[:, copies] = self._by_leaders[:, bits]

    def company(self, who: Ints, recovering: bool = False) -> Int:
        return self._company[int(recovering)][self.copy(who)] if self._is_led[recovering] else 0

    def bring_in(self) -> Ints:
        """The reinforcements that are due, to the fights that go on. Gives their numbers."""
        due = where((self.fight.arrives <= self.round) & ~self.here)
        if len(due):
            self.here[due], copies = True, where(self.live)
            self.by_copy(self.standing)[np.ix_(copies, due)] = True
            self.strength.reshape(-1, 2)[copies] += np.bincount(self.fight.foe[due], minlength=2)
            self._find_leaders(copies)
            self._take_stock()
        return due

    def _take_stock(self) -> None:
        foe = self.fight.foe
        self._awaited = np.array([not self.here[side].all() for side in (~foe, foe)])
        """By side. One is not beaten while it has reinforcements to come."""
        self._half_the_foes = np.array(np.count_nonzero(foe & self.here) // 2)

    def beaten(self) -> Bools:
        """By copy and side."""
        beaten: Bools = (self.strength.reshape(-1, 2) == 0) & ~self._awaited
        return beaten

    def wavering(self, who: Ints) -> Ints:
        """Once half of the foes are down: Extras, and Wild Cards who are badly hurt."""
        who = who.compress(self.fight.can_break[self.number(who)])
        if len(who := who.compress(self.strength[1::2][self.copy(who)] <= self._half_the_foes)):
            hurt = self.known.wounds[self.state_of(who)] >= BADLY_HURT
            who = who.compress((hurt | ~self.wild_card[who]) & self.standing[who])
        return who

    def become(self, who: Ints, states: Ints) -> None:
        if not len(changed := where(states != NONE)):
            return
        who, states, known = who[changed], states[changed], self.known
        before = self.state_of(who)
        self.state[who], self.need[who] = states, known.need[states]
        self.wounds_taken[who] += np.maximum(known.wounds[states] - known.wounds[before], 0)
        if len(ended := who.compress(known.keeps_power[before] > known.keeps_power[states])):
            self.powers_ended.append(ended)
        was, now = known.down[before], known.down[states]
        if len(fallen := who.compress(now > was)):
            self._fall(fallen)
        if len(risen := who.compress(now < was)):
            self.standing[risen] = self.fell[risen] = True
            self.strength[self.side_of(risen)] += 1
            self._find_leaders(self.copy(risen))

    def _fall(self, who: Ints) -> None:
        self.standing[who], self.fell[who] = False, True
        self.release(who)
        side, number = self.side_of(who), self.number(who)
        self.strength[side] = left = self.strength[side] - 1
        if len(gone := side.compress(left == 0)):
            self.live[gone.compress(~self._awaited[gone & 1]) >> 1] = False
        if len(leaders := who.compress(self._is_leader[number])):
            self._find_leaders(self.copy(leaders))
        if len(hoping := who.compress(self.fight.may_rise[number])):
            self.fates_due.append(hoping.compress(~self.known.lost[self.state_of(hoping)]))

    def release(self, who: Ints) -> None:
        first = self.first(who)
        target = first + self.target[who]
        if len(some := where(target != who)):
            who, target = who[some], target[some]
            self.attackers[target] -= 1
            self.mob[target] -= self.in_melee[who]
            self.target[who], self.in_melee[who] = who - first[some], 0

    def spend(self, who: Ints, keeping: int) -> Bools:
        """Gives who did. Only Wild Cards spend Bennies, and only foes reach for the pool."""
        held, side = self.bennies[who], self.side_of(who)
        spends: Bools = self.wild_card[who] & (held + self.pool[side] > keeping)
        if len(some := where(spends)):
            who, held, (own, pool) = who[some], held[some], self.fight.spending
            way = 2 * self.number(who) + (held > 0)
            self.bennies[who] = held - own[way]
            self.pool[side[some] | 1] -= pool[way]
            self.bennies_spent[who] += 1
        return spends

    def gain_points(self, who: Ints, points: Ints) -> None:
        most = self.fight.most_points[self.number(who)]
        self.points[who] = np.minimum(np.maximum(self.points[who] + points, 0), most)
