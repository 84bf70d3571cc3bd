"""Playing many copies of a fight to their ends, one turn of each at a time."""

from collections import Counter
from collections.abc import Callable

import numpy as np

from swtracker.core.cards import PACK
from swtracker.games.savage.combat import recovery
from swtracker.games.savage.forecast import initiative, turn_rules
from swtracker.games.savage.forecast.compiled_fight import CompiledFight
from swtracker.games.savage.forecast.fighter_kinds import PLAIN_CARD
from swtracker.games.savage.forecast.fights import Fights
from swtracker.games.savage.forecast.menus import Menus
from swtracker.games.savage.forecast.outcome_tables import NONE, Bools, Ints, where
from swtracker.games.savage.forecast.resolving import Resolver
from swtracker.games.savage.forecast.sides import MOST_FIGHTERS
from swtracker.games.savage.forecast.tactics import Tactics
from swtracker.games.savage.forecast.targeting import Targeting
from swtracker.games.savage.forecast.trials import MOST_ROUNDS, Tally, Trial
from swtracker.games.savage.forecast.upkeep import Upkeep
from swtracker.games.savage.model.world import World

_ON_HOLD = len(PACK)
"""As the place of a card, it comes before any other."""
_NUMBER_BITS = MOST_FIGHTERS.bit_length()


class Rounds:
    def __init__(
        self, menus: Menus, count: int, bennies: list[int], seed: str, check: Callable[[], None]
    ) -> None:
        self._check = check
        self._fight = fight = menus.fight
        self._fights = fights = Fights(fight, count, bennies, seed)
        self._items, self._targeting = menus.items, Targeting(fights, menus)
        self._resolver = Resolver(fights, self._targeting)
        self._run = self._resolver.run_rule
        self._upkeep = Upkeep(fights, menus, self._resolver, self._targeting.keeps_for)
        self._decks = initiative.Decks(fight.world.deck, count, fights.random)
        self._hand = np.zeros(fights.size, np.int64)
        for place, hand in enumerate(fight.hands):
            self._hand[hand.fighters] = place
        by_card = np.array([kind.cards for kind in fight.kinds])[:, initiative.RANKS]
        self._cards = np.insert(by_card, 0, PLAIN_CARD, axis=1).astype(np.uint8)
        """By fighter, and one more than the place of their card."""
        self._any_may_rise = bool(fight.may_rise.any())
        self._rounds = np.zeros(count, np.int64)
        """Those played, counting the one that was under way."""
        self._hopeful: Bools = np.ones(count, np.bool_)
        """Someone has made a move this round, or might have."""
        self._played = 0
        self._standing: list[Ints] = []

    def play(self) -> Tally:
        fights = self._fights
        self._count_the_standing()
        if fights.round:
            self._finish_round()
        else:
            self._see_each_other()
        while self._played < MOST_ROUNDS and len(copies := where(fights.live)):
            fights.round += 1
            self._hopeful[:] = fights.round <= max(
                fights.tactics.shooting, self._fight.arrives.max(), 1
            )
            self._start_round(copies)
            cards = initiative.deal(fights, self._decks, copies)
            self._pay_for_jokers(copies, cards)
            holding = [
                hand.row.phase == "holding" and fights.round == 1 for hand in self._fight.hands
            ]
            self._play(copies, cards, cards + _ON_HOLD * np.array(holding))
            fights.live &= self._hopeful
        return self._tally()

    def _count_the_standing(self) -> None:
        strength = self._fights.strength
        self._standing.append(np.array([strength[::2].sum(), strength[1::2].sum()]))

    def _finish_round(self) -> None:
        """Whoever is acting goes first, and then whoever is on Hold."""
        fights, rows = self._fights, [hand.row for hand in self._fight.hands]
        cards = np.array([row.card.place if row.card else NONE for row in rows])
        ahead = {"acting": 2 * _ON_HOLD, "holding": _ON_HOLD, "waiting": 0}
        places = [
            card + ahead[row.phase] if row.phase in ahead else NONE
            for row, card in zip(rows, cards, strict=True)
        ]
        if max(places) != NONE:
            shape = (fights.count, 1)
            self._play(
                np.arange(fights.count), np.tile(cards, shape), np.tile(places, shape), begun=True
            )

    def _see_each_other(self) -> None:
        """Such as a creature's Fear, once for all of one name."""
        fight, fights = self._fight, self._fights
        firsts = np.arange(fights.count) * fights.size
        sights = reversed(where(fight.where(lambda kind: "sighted" in kind.events)))
        for creature in sorted({fight.fighters[each].block.name: each for each in sights}.values()):
            for enemy in where((fight.foe != fight.foe[creature]) & fights.here):
                self._run(turn_rules.see, firsts + creature, firsts + enemy)

    def _start_round(self, copies: Ints) -> None:
        fights, fight = self._fights, self._fight
        fights.bring_in()
        states = fights.known.renewed[fights.rows(fights.state, copies)]
        fights.by_copy(fights.state)[copies] = states
        bleeding = fight.may_rise & (not fight.world.edition.cards_for_the_fallen)
        for number in where((fight.stirs | bleeding) & fights.here):
            who = copies * fights.size + number
            if not fight.stirs[number]:
                who = who.compress(fights.known.bleeding[fights.state_of(who)])
            fights.card[who] = PLAIN_CARD
            self._run(turn_rules.start_round, who)

    def _pay_for_jokers(self, copies: Ints, cards: Ints) -> None:
        fights, jokers = self._fights, cards.T >= initiative.FIRST_JOKER
        for place in where(jokers.any(axis=1)):
            lucky, (gained, for_the_pool) = copies[jokers[place]], self._fight.joker_pays[place]
            fights.by_copy(fights.bennies)[lucky] += gained * fights.here
            fights.pool[2 * lucky + 1] += for_the_pool
            for number in self._fight.hands[place].fighters:
                if "joker" in self._fight.kinds[number].events:
                    self._run(turn_rules.joker, lucky * fights.size + number)

    def _play(self, copies: Ints, cards: Ints, places: Ints, *, begun: bool = False) -> None:
        """One round. Those with the highest `places` go first, and those with NONE not at all."""
        fights, numbers = self._fights, np.arange(self._fights.size)
        self._played += 1
        self._rounds[copies] = self._played
        held = cards[:, self._hand] + (1 + numbers * self._cards.shape[1])
        fights.by_copy(fights.card)[copies] = self._cards.take(held)
        # A Wild Card who is healed before their card comes up still has their turn.
        able = fights.rows(fights.standing, copies) | (self._fight.may_rise & fights.here)
        soonest = -(places + 1).astype(np.int32)[:, self._hand] * able
        order = np.sort(soonest << _NUMBER_BITS | numbers.astype(np.int32), axis=1).T.copy()
        firsts, rows = copies * fights.size, np.arange(len(copies))
        for slot in order:
            self._check()
            rows = rows.compress((slot[rows] < 0) & fights.live[copies[rows]])
            if not len(rows):
                break
            self._turn(firsts[rows] + (slot[rows] & (1 << _NUMBER_BITS) - 1), begun=begun)
        self._count_the_standing()

    def _turn(self, who: Ints, *, begun: bool) -> None:
        fights = self._fights
        if self._any_may_rise and self._fight.world.edition.cards_for_the_fallen:
            # The fallen have a turn, in which to roll against Bleeding Out.
            taking = fights.standing[who] | fights.known.bleeding[fights.state_of(who)]
            who = who.compress(taking)
        else:
            who = who.compress(fights.standing[who])
        if len(busy := who.compress(fights.known.busy[fights.state_of(who)])):
            self._start_turn(busy, begun=begun)
        if fights.tactics.morale:
            self._run(turn_rules.hold_nerve, fights.wavering(who))
        able = fights.known.can_act[fights.state_of(who)]
        if len(acting := who.compress(able)) < len(who):
            held_up = who.compress(~able)
            if len(held_up := held_up.compress(~self._hopeful[fights.copy(held_up)])):
                hoping = self._targeting.has_enemy(held_up) & fights.standing[held_up]
                self._hopeful[fights.copy(held_up)] = hoping
        if len(acting):
            self._act(acting)
        self._upkeep.after_turn(who)
        self._run(turn_rules.end_turn, who.compress(fights.known.timed[fights.state_of(who)]))
        while fights.fates_due:
            fallen = fights.fates_due.pop()
            self._run(turn_rules.meet_fate, fallen.compress(~fights.standing[fallen]))

    def _start_turn(self, who: Ints, *, begun: bool) -> None:
        fights, fight = self._fights, self._fight
        if begun:
            due = {item.who for item in recovery.due(fight.world)}
            rows = (fight.world.fight.lead_of(each.id) for each in fight.fighters)
            started = np.array([bool(row and row.begun) for row in rows])[fights.number(who)]
            owing = np.array([each.id in due for each in fight.fighters])[fights.number(who)]
            self._run(turn_rules.recover, who[started & owing], recovering=True)
            self._run(turn_rules.start_turn, who[~started], recovering=True)
        else:
            self._run(turn_rules.start_turn, who, recovering=True)
        if fights.tactics.spending in ("recover", "freely"):
            shaken = who.compress(fights.known.shaken[fights.state_of(who)] & fights.standing[who])
            if len(shaken):
                self._run(turn_rules.unshake, shaken.compress(fights.spend(shaken, keeping=1)))
        self._run(turn_rules.get_free, who.compress(fights.known.held_down[fights.state_of(who)]))

    def _act(self, who: Ints) -> None:
        fights, items = self._fights, self._items
        item, target = self._targeting.decide(who, self._played)
        if np.count_nonzero(item) < len(item):
            acting = where(item != 0)
            who, item, target = who[acting], item[acting], target[acting]
        self._hopeful[fights.copy(who)] = True
        if len(paying := where(items.costs[item])):
            self._targeting.pay(who[paying], item[paying])
            moving = where(items.reloads[item] == 0)
            who, item, target = who[moving], item[moving], target[moving]
        if len(who):
            self._resolver.make(items.move[item], who, target)
            self._upkeep.note_openings(who, item, target)

    def _tally(self) -> Tally:
        fights, fight = self._fights, self._fight
        beaten = fights.beaten()
        heroes = [
            n for n, each in enumerate(fight.fighters) if each.side == "hero" and not each.out
        ]
        fell = fights.by_copy(fights.fell)[:, heroes]
        won, lost = beaten[:, 1], beaten[:, 0] & ~beaten[:, 1]
        clean = won & ~fell.any(axis=1)
        ran = fights.known.fled[fights.by_copy(fights.state)].any(axis=1)
        tally = Tally(routs=Counter(won=int((won & ran).sum())))
        endings = {"clean": clean, "won": won & ~clean, "lost": lost, "undecided": ~(won | lost)}
        tally.endings.update({name: int(each.sum()) for name, each in endings.items()})
        tally.rounds.update(
            {n: count for n, count in enumerate(np.bincount(self._rounds).tolist()) if count}
        )
        for counts, array in (
            (tally.falls, fights.fell),
            (tally.wounds, fights.wounds_taken),
            (tally.bennies, fights.bennies_spent),
        ):
            totals = fights.by_copy(array).sum(axis=0)
            counts.update({fight.fighters[n].name: int(totals[n]) for n in heroes})
        for (hero, cause), wounds in self._resolver.harm_by_cause().items():
            tally.causes[fight.fighters[hero].name, cause] += wounds
        by_round = self._standing + self._standing[-1:] * MOST_ROUNDS
        for number, (ours, theirs) in enumerate(by_round[: MOST_ROUNDS + 1]):
            tally.standing.update({(number, "ours"): int(ours), (number, "theirs"): int(theirs)})
        return tally


_last: list[tuple[World, Tactics, Menus]] = []
"""The batches of one forecast come one after another."""


def fight_batch(trial: Trial, index: int, count: int, check: Callable[[], None]) -> Tally:
    """`check` is called between steps, and may raise to stop it."""
    if not _last or _last[0][:2] != (trial.world, trial.tactics):
        menus = Menus(CompiledFight(trial.world, trial.tactics), check)
        _last[:] = [(trial.world, trial.tactics, menus)]
    menus = _last[0][2]
    bennies = menus.fight.starting_bennies(trial.benny_level)
    return Rounds(menus, count, bennies, f"{trial.seed}/{index}", check).play()
