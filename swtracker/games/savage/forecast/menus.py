"""What each fighter of one fight would do to each other, as arrays."""

from collections.abc import Callable
from itertools import product
from typing import NamedTuple

import numpy as np

from swtracker.games.savage.forecast.choosing import Stance, all_shots
from swtracker.games.savage.forecast.compiled_fight import CompiledFight
from swtracker.games.savage.forecast.moves import Move
from swtracker.games.savage.forecast.outcome_tables import NONE, Columns, Flag, Int, Ints


class MenuItem(NamedTuple):
    """A move, with what it takes."""

    move: Int = NONE
    friend: Int = NONE
    """The number of the fighter whom it is for."""
    points: Int = 0
    gun: Int = 0
    shots: Int = 0
    reloads: Int = 0
    once: Flag = False
    afflicts: Flag = False
    melee: Int = 0
    costs: Flag = False
    """It changes what they have left to shoot or throw."""
    conditional: Flag = False
    otherwise: Int = 0
    """The item for one who cannot take this. Item 0 is nothing."""


class Menus:
    def __init__(self, fight: CompiledFight, check: Callable[[], None] = lambda: None) -> None:
        self.fight = fight
        self._items: Columns[MenuItem] = Columns(MenuItem)
        self._numbers = {MenuItem(): self._items.add(MenuItem())}
        kinds, crowds = range(len(fight.distinct)), range(fight.tactics.area)
        self.best = np.zeros((len(kinds), len(kinds), len(Stance), len(crowds) + 1), np.int64)
        """By kind, enemy's kind, stance and crowd."""
        for kind, enemy, stance, crowd in product(kinds, kinds, Stance, crowds):
            check()
            item = 0
            for choice in reversed(fight.menu(kind, enemy, stance, crowd + 1)):
                friend = fight.kinds.index(choice.friend) if choice.friend else NONE
                item = self._item(kind, choice.move, friend, item)
            self.best[kind, enemy, stance, crowd + 1] = item
        can = self.best[..., 1][np.ix_(fight.kind, fight.kind)] != 0
        self.can_from_afar = can[:, :, Stance.AFAR].copy()
        self.can_close_in = can[:, :, Stance.FREE].copy()
        """By fighter and enemy."""
        self.openings, self.healing = self._powers_for_friends()
        """The item of each fighter."""
        self.any_opening, self.any_healing = self.openings.any(), self.healing.any()
        self.items = self._items.all
        self.any_for_friends = (self.items.friend[: len(self._numbers)] != NONE).any()

    def _item(self, kind: int, move: Move, friend: int = NONE, otherwise: int = 0) -> int:
        fight = self.fight
        guns = [gun.name for gun in fight.distinct[kind].body.block.weapons if gun.shots]
        costs = bool(all_shots(move) or move.reloads or move.once)
        item = MenuItem(
            move=fight.rules.number_of(move),
            friend=friend,
            points=move.points,
            gun=guns.index(move.gun) if move.gun else 0,
            shots=all_shots(move),
            reloads=move.reloads,
            once=move.once,
            afflicts=move.afflicts,
            melee=move.melee,
            costs=costs,
            conditional=bool(costs or move.points or move.afflicts or friend != NONE),
            otherwise=otherwise,
        )
        if item not in self._numbers:
            self._numbers[item] = self._items.add(item)
        return self._numbers[item]

    def _powers_for_friends(self) -> tuple[Ints, Ints]:
        fight, openings, healing = self.fight, [], []
        chosen = {
            kind: (fight.choices.opening_power(kind), fight.choices.healing(kind))
            for kind in fight.distinct
        }
        for number, kind in enumerate(fight.kinds):
            opening, heals = chosen[kind]
            friend = fight.partner(opening.friend, number) if opening and opening.friend else NONE
            openings.append(self._item(fight.kind[number], opening.move, friend) if opening else 0)
            healing.append(self._item(fight.kind[number], heals) if heals else 0)
        return np.array(openings), np.array(healing)
