"""Keeping up the power that each caster opens with."""

import numpy as np

from swtracker.games.savage.forecast import turn_rules
from swtracker.games.savage.forecast.fights import Fights
from swtracker.games.savage.forecast.menus import Menus
from swtracker.games.savage.forecast.moves import CastMove
from swtracker.games.savage.forecast.outcome_tables import NONE, Ints, where
from swtracker.games.savage.forecast.resolving import Resolver
from swtracker.games.savage.stats import arcane


class Upkeep:
    def __init__(self, fights: Fights, menus: Menus, resolver: Resolver, keeps_for: Ints) -> None:
        self._fights, self._resolver, self._keeps_for = fights, resolver, keeps_for
        self._items, self._any, fight = menus.items, menus.any_opening, fights.fight
        moves = (
            fight.rules.moves.things[menus.items.move[e]] if e else None for e in menus.openings
        )
        durations = [each.row.duration if isinstance(each, CastMove) else 0 for each in moves]
        self._duration = np.array(durations)
        self._extension = np.array([fight.world.edition.upkeep(each) for each in durations])
        """The rounds that one payment adds."""
        self._pays = np.array([arcane.counts_points(fight.world, each) for each in fight.fighters])
        self._due = fights.zeros(np.int32)

    def note_openings(self, who: Ints, item: Ints, friend: Ints) -> None:
        if not (self._any and len(helping := where(self._items.friend[item] != NONE))):
            return
        fights, who, friend = self._fights, who[helping], friend[helping]
        new = fights.known.keeps_power[fights.state_of(who)] & (self._keeps_for[who] == NONE)
        who = who[new]
        self._keeps_for[who] = friend[new]
        self._due[who] = fights.round + self._duration[fights.number(who)] - 1

    def after_turn(self, who: Ints) -> None:
        """A caster pays for as long as they can. A power that has ended for them ends for all."""
        fights, keeps_for = self._fights, self._keeps_for
        if not self._any:
            fights.powers_ended.clear()
            return
        due = who.compress(keeps_for[who] != NONE)
        if len(due) and len(due := due.compress(self._due[due] <= fights.round)):
            due = due[self._pays[fights.number(due)]]
            spent = fights.points[due] == 0
            paying = due[~spent]
            fights.points[paying] -= 1
            self._due[paying] += self._extension[fights.number(paying)]
            fights.powers_ended.append(due[spent])
        while fights.powers_ended:
            casters = fights.powers_ended.pop()
            casters = casters.compress(keeps_for[casters] != NONE)
            bearers, keeps_for[casters] = keeps_for[casters].astype(np.int64), NONE
            self._resolver.run_rule(turn_rules.end_powers, casters, bearers)
