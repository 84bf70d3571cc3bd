"""Making moves in many fights at once: their rolls, their damage, and what they set off."""

from collections import Counter

import numpy as np

from swtracker.games.savage.forecast import turn_rules
from swtracker.games.savage.forecast.change_tables import ACTOR, Step
from swtracker.games.savage.forecast.damage_tables import Struck
from swtracker.games.savage.forecast.fighter_kinds import JOKER
from swtracker.games.savage.forecast.fights import Fights
from swtracker.games.savage.forecast.move_table import (
    ALWAYS,
    ATTACKING,
    BEFORE,
    BUSY,
    FOLLOWS,
    OWN,
    bits,
)
from swtracker.games.savage.forecast.moves import Rule
from swtracker.games.savage.forecast.outcome_tables import NONE, Int, Ints, where
from swtracker.games.savage.forecast.rerolling import HIT, MISS
from swtracker.games.savage.forecast.targeting import Targeting

MOST_NESTED = 3
_MOST_UNCOUNTED = 100
"""Harms are counted up while they are still in the processor's cache."""


class Resolver:
    def __init__(self, fights: Fights, targeting: Targeting) -> None:
        self._fights, self._targeting, self._rules = fights, targeting, fights.rules
        self._moves = fights.rules.move_table
        hears = np.array([list(map(bits, kind.hears)) for kind in fights.fight.kinds], np.uint8)
        self._any_heard = int(np.bitwise_or.reduce(hears, axis=None))
        self._actor_hears = fights.each(hears[:, 0] | ALWAYS)
        self._target_hears = fights.each(hears[:, 1])
        self._hit_in = fights.zeros(np.int16) + NONE
        """The last round in which they hit with a Joker, whose doubling is then spent."""
        self._fanatics = fights.fight.world.rule("fanatics")
        self._harms: list[tuple[Ints, ...]] = []
        self._causes: Counter[tuple[int, str]] = Counter()

    def make(self, move: Ints, who: Ints, target: Ints, depth: int = 0) -> None:
        fights, moves = self._fights, self._moves.brought_up_to_date()
        parts = moves.parts[move]
        if self._any_heard & ATTACKING and self._part(parts + BEFORE, move, who, target, depth):
            able = where(fights.known.can_act[fights.state_of(who)])
            move, who, target, parts = move[able], who[able], target[able], parts[able]
        chance, gang = fights.chances(who), self._targeting.gang_up(move, target)
        found = self._roll(chance, move, who, target, gang)
        further = self._further(chance, move, who, target)
        self._use_up(self._rules.traits.rolls.all.spends, found, who, target)
        if fights.tactics.spending == "freely" and not depth:
            found = self._reroll(found, move, who, target, gang)
        rolled = self._rules.traits.rolls.all
        busy = fights.known.once[fights.state_of(who)] * BUSY
        self._part(parts + (OWN + rolled.own[found]), move, who, who, depth, busy | ALWAYS)
        self._land(move, who, target, rolled.first[found], depth)
        for place, (rows, victim, grades) in enumerate(further, 1):
            own_die = rolled.dice[found[rows]] >> 2 * place & 3
            grades = np.where(grades == NONE, own_die, grades)
            self._land(move[rows], who[rows], victim, grades, depth)
        second = moves.second[move]
        if len(more := where(second != NONE)):
            able = fights.known.can_act[fights.state_of(who[more])] & fights.standing[target[more]]
            if len(more := more.compress(able)):
                self.make(second[more], who[more], target[more], depth)

    def _roll(
        self, chance: Ints, move: Ints, who: Ints, target: Ints, gang: Int, again: int = 0
    ) -> Ints:
        fights, known = self._fights, self._fights.known
        actors, states = known.as_roller[fights.state_of(who)], fights.state_of(target)
        targets, their_card = known.as_target[states], 0
        if np.count_nonzero(resisted := self._moves.all.resisted[move]):
            targets = np.where(resisted, known.as_resister[states], targets)
            their_card = fights.card[target] * resisted
        card, company = fights.card[who], fights.company(who)
        return self._rules.traits.rolls.draw(
            chance, move, actors, targets, card, company, gang, again, their_card
        )

    def _reroll(self, found: Ints, move: Ints, who: Ints, target: Ints, gang: Ints) -> Ints:
        """A miss, for a Benny."""
        fights, moves, rolls = self._fights, self._moves.all, self._rules.traits.rolls
        rows = where((rolls.all.own[found] == MISS) & moves.is_attack[move] & ~moves.several[move])
        if len(rows := rows.compress(fights.spend(who[rows], keeping=1))):
            who, target = who[rows], target[rows]
            found[rows] = self._roll(fights.chances(who), move[rows], who, target, gang[rows], 1)
            self._use_up(rolls.all.spends, found[rows], who, target)
        return found

    def _further(
        self, chance: Ints, move: Ints, who: Ints, target: Ints
    ) -> list[tuple[Ints, Ints, Ints]]:
        """For each further die or target: the rows that have one, the victims and their grades.

        A grade is NONE where a die of its own decides.
        """
        moves, further = self._moves.all, []
        if not len(many := where(moves.many[move])):
            return []
        for column in self._targeting.victims(move[many], who[many], target[many]).T:
            if not len(some := where(column != NONE)):
                continue
            rows, victim, grades = many[some], column[some], np.full(len(some), NONE)
            if len(each := where(moves.several[move[rows]])):
                same = rows[each]
                again = self._roll(chance[same], move[same], who[same], victim[each], 0)
                grades[each] = self._rules.traits.rolls.all.first[again]
            further.append((rows, victim, grades))
        return further

    def _use_up(self, spends: Ints, found: Ints, who: Ints, target: Ints) -> None:
        """The free rerolls that these outcomes took."""
        if self._rules.has_spendings and len(some := where(spends[found] != NONE)):
            self._run(spends[found[some]], who[some], target[some])

    def _land(self, move: Ints, who: Ints, target: Ints, grades: Ints, depth: int) -> None:
        fights, moves = self._fights, self._moves.all
        is_attack, follows = moves.is_attack[move], moves.parts[move] + grades + grades + FOLLOWS
        if len(hits := where((grades >= HIT) & is_attack & fights.standing[target])):
            if self._fanatics:
                target = target.copy()
                target[hits] = self._intercepted(target[hits])
            made, strikers, victims, known = move[hits], who[hits], target[hits], fights.known
            blows, card = self._rules.damage.blows, fights.card[strikers]
            found = blows.draw(
                fights.chances(hits),
                made,
                known.as_striker[fights.state_of(strikers)],
                known.as_target[fights.state_of(victims)],
                card,
                fights.company(strikers),
                grades[hits] - HIT,
                self._has_hit(strikers, card),
            )
            follows[hits[self._harm(blows.all, found, made, strikers, victims)]] += 1
        # A move for a friend may be for one who is down.
        self._part(follows, move, who, target, depth, skipping=is_attack)

    def _has_hit(self, who: Ints, card: Ints) -> Int:
        """Who has a Joker, and has hit with it before."""
        if not len(jokers := where(card == JOKER)):
            return 0
        before, who = np.zeros(len(who), np.int64), who[jokers]
        before[jokers] = self._hit_in[who] == self._fights.round
        self._hit_in[who] = self._fights.round
        return before

    def _intercepted(self, target: Ints) -> Ints:
        """Under Fanatics, an Extra takes every hit that is meant for an enemy Wild Card."""
        fights, fight = self._fights, self._fights.fight
        henchmen = fights.rows(fights.standing, fights.copy(target)) & fight.foe & ~fight.wild_card
        guarded = (fight.foe & fight.wild_card)[fights.number(target)] & henchmen.any(axis=1)
        return np.where(guarded, fights.first(target) + henchmen.argmax(axis=1), target)

    def _harm(self, struck: Struck, found: Ints, move: Ints, dealer: Ints, victim: Ints) -> Ints:
        """Gives the rows of those who were left Shaken or worse."""
        fights = self._fights
        self._use_up(struck.spends, found, dealer, victim)
        if not len(hurt := where(struck.harms[found])):
            return hurt
        found, victim = found[hurt], victim[hurt]
        shaken = fights.known.shaken[fights.state_of(victim)]
        wounds = np.where(shaken, struck.wounds_if_shaken[found], struck.wounds[found])
        faced = where((wounds != 0) & fights.wild_card[victim])
        if fights.tactics.spending != "never" and len(faced):
            soaking = faced.compress(fights.spend(victim[faced], keeping=0))
            if len(spared := self._soak(soaking, victim, wounds)):
                self.run_rule(turn_rules.unshake, victim[spared.compress(shaken[spared])])
                left = where(wounds != NONE)
                hurt, found, victim, wounds = hurt[left], found[left], victim[left], wounds[left]
                if not len(hurt):
                    return hurt
        # Any more than it takes to put them out come to the same.
        most = np.minimum(struck.most_wounds[found], fights.fight.enough[fights.number(victim)])
        wounds, suffering = np.minimum(wounds, most), self._rules.changes.suffering
        state, card = fights.state_of(victim), fights.card[victim]
        steps = suffering.draw(fights.chances(victim), state, wounds, struck.damage[found], card)
        self._apply(suffering.all, steps, victim, victim)
        self._harms.append((victim, dealer[hurt], move[hurt], wounds))
        if len(self._harms) == _MOST_UNCOUNTED:
            self._count_harms()
        return hurt

    def _soak(self, rows: Ints, victim: Ints, wounds: Ints) -> Ints:
        """Gives the rows of those who Soak every Wound, and makes their `wounds` NONE."""
        if not len(rows):
            return rows
        fights, soaks, who = self._fights, self._rules.traits.soaks, victim[rows]

        def roll(who: Ints, again: int) -> Ints:
            states, card = fights.known.as_roller[fights.state_of(who)], fights.card[who]
            found = soaks.draw(fights.chances(who), states, card, fights.company(who), again)
            self._use_up(soaks.all.spends, found, who, who)
            return found

        found = roll(who, 0)
        if fights.tactics.spending == "freely":
            again = where(soaks.all.may_reroll[found])
            again = again.compress(fights.spend(who[again], keeping=1))
            found[again] = roll(who[again], 1)
        wounds[rows] = left = wounds[rows] - soaks.all.successes[found]
        spared = rows.compress(left <= 0)
        wounds[spared] = NONE
        return spared

    def harm_by_cause(self) -> Counter[tuple[int, str]]:
        """The Wounds that each hero has faced, by the kind of foe and the move that dealt them."""
        if self._harms:
            self._count_harms()
        return self._causes

    def _count_harms(self) -> None:
        fights, fight, size = self._fights, self._fights.fight, self._fights.size
        victim, dealer, move, wounds = map(np.concatenate, zip(*self._harms, strict=True))
        self._harms.clear()
        some = where(fight.hero[fights.number(victim)] & (wounds > 0))
        names = [each.block.name for each in fight.fighters]
        namesakes = np.array(list(map(names.index, names)))
        hero, dealer = fights.number(victim[some]), namesakes[fights.number(dealer[some])]
        packed = ((move[some] + 1) * size + dealer) * size + hero
        causes, which = np.unique(packed, return_inverse=True)
        totals = np.bincount(which, wounds[some]).tolist()
        for cause, total in zip(causes.tolist(), totals, strict=True):
            rest, hurt = divmod(cause, size)
            number, foe = divmod(rest, size)
            what = self._rules.moves.things[number - 1].label.partition(",")[0] if number else ""
            self._causes[hurt, f"{names[foe]}'s {what}" if what else names[foe]] += round(total)

    def _part(
        self,
        part: Ints,
        move: Ints,
        who: Ints,
        target: Ints,
        depth: int,
        heard: Int = None,
        skipping: Int = None,
    ) -> bool:
        """Run one of each move's parts, where it can matter. Gives whether it could for any.

        Those rows that are `skipping` leave out a target who is down.
        """
        parts = self._moves.parts.all
        if heard is None:
            heard = (
                self._actor_hears[who] | self._target_hears[target] if self._any_heard else ALWAYS
            )
        some = where(parts.needs[part] & heard != 0)
        if len(some) and skipping is not None:
            some = some.compress(self._fights.standing[target[some]] | ~skipping[some])
        if len(some):
            self._run(parts.number[part[some]], who[some], target[some], move[some], depth)
        return bool(len(some))

    def run_rule(
        self, rule: Rule, who: Ints, target: Ints | None = None, *, recovering: bool = False
    ) -> None:
        if len(who):
            on = who if target is None else target
            self._run(self._rules.part_for(rule), who, on, recovering=recovering)

    def _run(
        self,
        part: Int,
        who: Ints,
        target: Ints,
        move: Ints | None = None,
        depth: int = 0,
        recovering: bool = False,
    ) -> None:
        fights, steps = self._fights, self._rules.changes.steps
        state, card = fights.state_of(who), fights.card[who]
        theirs = (state, card) if target is who else (fights.state_of(target), fights.card[target])
        company = fights.company(who, recovering)
        found = steps.draw(fights.chances(who), part, state, theirs[0], card, company, theirs[1])
        rows, changes = self._apply(steps.all, found, who, target)
        if len(rows) and depth < MOST_NESTED:
            cause = np.full(len(rows), NONE) if move is None else move[rows]
            self._follow(changes, cause, who[rows], target[rows], depth)

    def _apply(self, steps: Step, found: Ints, who: Ints, target: Ints) -> tuple[Ints, Ints]:
        """Gives the rows whose change was eventful, and which change that was."""
        fights, alone = self._fights, target is who
        fights.state[who] = steps.state[found]
        if not len(rows := where(steps.eventful[found])):
            return rows, rows
        change, which, who = self._rules.changes.eventful.all, steps.change[found[rows]], who[rows]
        fights.become(who, change.actor[which])
        if np.count_nonzero(points := change.points[which]):
            fights.gain_points(who, points)
        if np.count_nonzero(bennies := change.bennies[which]):
            fights.bennies[who] = np.maximum(fights.bennies[who] + bennies, 0)
        if not alone:
            fights.become(target[rows], change.target[which])
            if np.count_nonzero(points := change.target_points[which]):
                fights.gain_points(target[rows], points)
        return rows, which

    def _follow(self, which: Ints, move: Ints, who: Ints, target: Ints, depth: int) -> None:
        """The damage and the attacks that a rule set off."""
        fights, change = self._fights, self._rules.changes.eventful.all
        if len(some := where(change.hit[which] != NONE)):
            victim = np.where(change.hit_on[which] == ACTOR, who, target)
            some = some.compress(fights.standing[victim[some]])
            victim, dealer = victim[some], (who + target - victim)[some]
            looks, hits = (
                fights.known.as_target[fights.state_of(victim)],
                self._rules.damage.lone_hits,
            )
            hit, company = change.hit[which[some]], fights.company(victim)
            found = hits.draw(fights.chances(some), hit, looks, company)
            self._harm(hits.all, found, move[some], dealer, victim)
        if len(some := where(change.attack[which] != NONE)):
            some = some.compress(fights.standing[who[some]] & fights.standing[target[some]])
            which, who, target = which[some], who[some], target[some]
            attacker = np.where(change.attack_by[which] == ACTOR, who, target)
            if len(some):
                self.make(change.attack[which], attacker, who + target - attacker, depth + 1)
