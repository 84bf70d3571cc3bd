"""Who does what to whom. There is no map: only how many have closed with each fighter."""

import numpy as np

from swtracker.games.savage.forecast.choosing import Stance
from swtracker.games.savage.forecast.fights import BADLY_HURT, Fights
from swtracker.games.savage.forecast.menus import Menus
from swtracker.games.savage.forecast.opponents import Opponents
from swtracker.games.savage.forecast.outcome_tables import NONE, Bools, Ints, where
from swtracker.games.savage.forecast.sides import MOST_FIGHTERS

OPENING_ROUNDS = 2
MOST_GANG_UP = 4
_GANG_UP = np.clip(np.arange(MOST_FIGHTERS + 1) - 1, 0, MOST_GANG_UP)
"""By how many are in melee with the target."""
_FREE = np.array(Stance.FREE.value)


class Targeting:
    def __init__(self, fights: Fights, menus: Menus) -> None:
        self._fights, self._menus, self._items = fights, menus, menus.items
        fight, (_, kinds, stances, crowds) = fights.fight, menus.best.shape
        self._as_actor = fight.kind * kinds * stances * crowds
        self._as_enemy = fight.kind * stances * crowds
        """By fighter, their share of an index into the menus."""
        self._opponents, self._allies = Opponents(fights, menus), fight.foe == fight.foe[:, None]
        guns = max(map(len, fight.guns)) or 1
        self._full_guns = np.array(
            [[gun.shots for gun in each] + [0] * (guns - len(each)) for each in fight.guns]
        )
        loaded = [fight.shots(n) + [0] * (guns - len(each)) for n, each in enumerate(fight.guns)]
        self._shots = np.tile(np.array(loaded, np.int32), (fights.count, 1))
        self.reloading, self._thrown = fights.zeros(np.int8), fights.zeros(np.bool_)
        self.keeps_for = fights.zeros(np.int32) + NONE
        """On whom each caster's opening power rests."""

    def decide(self, who: Ints, rounds: int) -> tuple[Ints, Ints]:
        """For each, the item that they take, or 0, and whom it is on."""
        opening = self._menus.any_opening and rounds <= OPENING_ROUNDS
        if not (opening or self._menus.any_healing):
            return self._fight_on(who)
        item, target = np.zeros(len(who), np.int64), who.copy()
        number = self._fights.number(who)
        for powers, choose in (
            (self._menus.openings, self._open),
            (self._menus.healing, self._heal),
        )[not opening :]:
            if len(casters := where(powers[number] != 0)):
                power = powers[number[casters]]
                affords = self._fights.points[who[casters]] >= self._items.points[power]
                wanted, friend = choose(who[casters], power)
                casting = where(affords & wanted)
                item[casters[casting]], target[casters[casting]] = power[casting], friend[casting]
        if len(fighting := where(item == 0)):
            item[fighting], target[fighting] = self._fight_on(who[fighting])
        return item, target

    def _open(self, who: Ints, power: Ints) -> tuple[Bools, Ints]:
        friend = self._fights.first(who) + self._items.friend[power]
        return (self.keeps_for[who] == NONE) & self._fights.standing[friend], friend

    def _heal(self, who: Ints, _: Ints) -> tuple[Bools, Ints]:
        fights = self._fights
        need = fights.rows(fights.need, fights.copy(who))
        need *= (self._allies & fights.here).take(fights.number(who), axis=0)
        worst, badly = fights.first(who), need.max(axis=1) >= BADLY_HURT
        worst[badly] += need[badly].argmax(axis=1)
        return badly, worst

    def _fight_on(self, who: Ints) -> tuple[Ints, Ints]:
        """Each keeps a target until it falls."""
        fights, items = self._fights, self._items
        first = fights.first(who)
        target = first + fights.target[who]
        if len(lost := where((target == who) | ~fights.standing[target])):
            target[lost] = self._opponents.retarget(who[lost])
        in_melee, mob = fights.in_melee[who], fights.mob[target]
        crowd = np.minimum(fights.strength[fights.side_of(target)], fights.tactics.area)
        menu = self._as_actor[who - first] + self._as_enemy[target - first] + crowd
        if fights.round > fights.tactics.shooting:
            stance = (_FREE + (fights.mob[who] > 0)) * (mob - in_melee < fights.tactics.gang)
            menu += stance * (fights.tactics.area + 1)
        item = self._menus.best.take(menu)
        doubtful = where(items.conditional[item])
        while len(doubtful):
            affords = self._affords(who[doubtful], target[doubtful], item[doubtful])
            doubtful = doubtful.compress(~affords)
            item[doubtful] = instead = items.otherwise[item[doubtful]]
            doubtful = doubtful.compress(items.conditional[instead])
        melee = items.melee[item]
        if len(moved := where(melee != in_melee)):
            fights.mob[target[moved]] = (mob + melee - in_melee)[moved]
            fights.in_melee[who[moved]] = melee[moved]
        if np.count_nonzero(item) < len(item):
            fights.release(who.compress(item == 0))
        if self._menus.any_for_friends:
            friend = items.friend[item]
            target = np.where(friend == NONE, target, first + friend)
        return item, target

    def _affords(self, who: Ints, target: Ints, item: Ints) -> Bools:
        fights, items = self._fights, self._items
        able: Bools = fights.points[who] >= items.points[item]
        able &= ~(items.afflicts[item] & fights.known.afflicted[fights.state_of(target)])
        if self._menus.any_for_friends:
            friend = items.friend[item]
            able &= (friend == NONE) | fights.standing[fights.first(who) + friend]
        if len(some := where(items.costs[item])):
            who, item = who[some], item[some]
            gun = items.gun[item]
            shots, full = self._shots[who, gun], self._full_guns[fights.number(who), gun]
            loaded = np.where(items.reloads[item], shots < full, shots >= items.shots[item])
            able[some] &= loaded & ~(items.once[item] & self._thrown[who])
        return able

    def gang_up(self, move: Ints, target: Ints) -> Ints:
        gangs_up = self._fights.rules.move_table.all.gangs_up[move]
        bonus: Ints = _GANG_UP.take(self._fights.mob[target] * gangs_up)
        return bonus

    def victims(self, move: Ints, who: Ints, target: Ints) -> Ints:
        """After the first: the others under a template, or the target of each further die."""
        fights, moves = self._fights, self._fights.rules.move_table.all
        several = moves.several[move]
        count = np.where(several, fights.tactics.area, moves.dice[move]) - 1
        wanted = np.arange(count.max()) < count[:, None]
        victims = np.where(wanted, target[:, None], NONE)
        shared = where(several | (moves.spreads[move] & ~fights.wild_card[target]))
        if len(shared) and wanted.size:
            target, looks = target[shared, None], fights.known.as_target
            others = self._opponents.others(who[shared], target[:, 0], wanted.shape[1])
            alike = (others != NONE) & (
                looks[fights.state_of(others)] == looks[fights.state_of(target)]
            )
            others = np.where(alike | several[shared, None], others, target)
            victims[shared] = np.where(wanted[shared], others, NONE)
        return victims

    def pay(self, who: Ints, item: Ints) -> None:
        """Ammunition, and what is thrown."""
        items = self._items
        self._thrown[who] |= items.once[item]
        self._shots[who, items.gun[item]] -= items.shots[item]
        if len(some := where(items.reloads[item] != 0)):
            who, item = who[some], item[some]
            self.reloading[who] += 1
            done = self.reloading[who] >= items.reloads[item]
            who, gun = who[done], items.gun[item[done]]
            self._shots[who, gun] = self._full_guns[self._fights.number(who), gun]
            self.reloading[who] = 0

    def has_enemy(self, who: Ints) -> Bools:
        """Whether anyone is standing whom they could do something about."""
        fights = self._fights
        standing = fights.rows(fights.standing, fights.copy(who))
        found: Bools = (standing & self._menus.can_close_in[fights.number(who)]).any(axis=1)
        return found
