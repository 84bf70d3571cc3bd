"""Looking over a fighter's enemies for the best, in rows of one byte for each."""

from functools import partial
from typing import Any

import numpy as np

from swtracker.games.savage.forecast.fights import Fights
from swtracker.games.savage.forecast.menus import Menus
from swtracker.games.savage.forecast.outcome_tables import NONE, Ints

_BYTES = np.arange(256)


class Opponents:
    def __init__(self, fights: Fights, menus: Menus) -> None:
        self._fights, fight = fights, fights.fight
        self._width = width = max(np.bincount(fight.foe))
        self._first_enemy = np.where(fight.foe, 0, fights.size - width)
        """By fighter, where a stretch of that width starts that has all their enemies."""
        facing = np.arange(fights.size)[:, None], self._first_enemy[:, None] + np.arange(width)
        self._facing_kinds = fight.kind[facing[1]].astype(np.uint8)
        self._facing_enemies = fight.foe[facing[1]] != fight.foe[:, None]
        self._enough = fight.enough[facing[1]]
        self._from_afar = menus.can_from_afar[facing]
        self._changed_by_closing = self._from_afar ^ menus.can_close_in[facing]
        """By fighter, for each place of that stretch."""

    def retarget(self, who: Ints) -> Ints:
        """Gives their own place for those who find nobody."""
        fights = self._fights
        fights.release(who)
        number = fights.number(who)
        starts = who - number + self._first_enemy[number]
        facing = partial(fights.stretches, starts=starts, length=self._width)
        able = self._from_afar.take(number, axis=0)
        if fights.round > fights.tactics.shooting:
            has_room = facing(fights.mob) < fights.tactics.gang
            has_room &= self._changed_by_closing.take(number, axis=0)
            able ^= has_room
        able &= facing(fights.standing)
        if fights.tactics.targeting == "focus":
            left = self._enough.take(number, axis=0) - fights.known.wounds[facing(fights.state)]
            rank = 16 * _at_most(facing(fights.attackers), 14) + 16
            rank -= left.clip(0, 15).astype(np.uint8)
        else:
            # The least attacked come first, and of those, one who is attacking them.
            rank = _at_most(facing(fights.attackers), 126)
            rank += rank
            np.subtract(253, rank, out=rank)
            rank += (facing(fights.target) == number.astype(np.uint8)[:, None]).view(np.uint8)
        rank *= able.view(np.uint8)
        best = self._highest(rank)
        target = np.where(best == NONE, who, starts + best)
        fights.target[who] = target - who + number
        fights.attackers[target] += target != who
        return target

    def others(self, who: Ints, target: Ints, count: int) -> Ints:
        """For each, so many more enemies at random, or NONE. The target's like come first."""
        fights, number, rows = self._fights, self._fights.number(who), np.arange(len(who))
        starts = who - number + self._first_enemy[number]
        able = fights.stretches(fights.standing, starts, self._width)
        hostile = fights.fight.foe[number] != fights.fight.foe[fights.number(target)]
        able &= self._facing_enemies.take(number, axis=0) & hostile[:, None]
        kinds, last = self._facing_kinds.take(number, axis=0), (target - starts) * hostile
        alike = kinds == fights.fight.kind[fights.number(target), None].astype(np.uint8)
        rank = able.view(np.uint8) + (able & alike).view(np.uint8)
        found = np.empty((len(who), count), np.int64)
        for place in range(count):
            rank[rows, last] = 0
            last = self._highest(rank)
            found[:, place] = np.where(last == NONE, NONE, starts + last)
        return found

    def _highest(self, rank: Any) -> Ints:
        """For each row of bytes, the place of a highest one at random, or NONE if all are 0.

        Ties are broken by a shuffle of the bytes, which moves along by a place with each row. The
        byte that wins tells the place, and `max` is three times as quick as `argmax` on long rows.
        """
        places = self._fights.random.permutation(256)
        line = np.empty((sum(rank.shape) // 256 + 1, 256), np.uint16)
        line[:, places] = _BYTES
        scores = rank.astype(np.uint16)
        scores *= 256
        scores |= np.ndarray(rank.shape, np.uint16, line, strides=(2, 2))
        best = scores.max(axis=1)
        return np.where(best > 255, places[best & 255] - np.arange(len(best)) & 255, NONE)


def _at_most(counts: Any, most: int) -> Any:
    """Looking is ten times as quick as `minimum`, and few counts are ever so high."""
    return np.minimum(counts, most) if counts.max() > most else counts
