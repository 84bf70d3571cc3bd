"""The tables of every other rule: each way that it goes, and what it changes."""

from collections import defaultdict
from collections.abc import Hashable
from functools import partial
from operator import attrgetter
from typing import NamedTuple

from swtracker.games.savage.combat import harm
from swtracker.games.savage.forecast import branches, moves
from swtracker.games.savage.forecast.branches import Branch
from swtracker.games.savage.forecast.catalog import CARD, NUMBER, PAIR, PART, STATE, Catalog
from swtracker.games.savage.forecast.damage_tables import DamageTables
from swtracker.games.savage.forecast.moves import Part
from swtracker.games.savage.forecast.outcome_tables import NONE, Columns, Flag, Int, OutcomeTables
from swtracker.games.savage.forecast.stand_ins import FOR_DAMAGE
from swtracker.games.savage.model.combatant import Combatant
from swtracker.games.savage.model.world import Table
from swtracker.games.savage.stats import arcane

ACTOR, TARGET = 0, 1
_WATCHED = attrgetter("wounds", "down", "need", "keeps_power")
"""A change in any of these is one that the fights must act on."""


class Change(NamedTuple):
    """One way that a rule goes. A state is NONE if it is as it was."""

    actor: Int = NONE
    target: Int = NONE
    points: Int = 0
    target_points: Int = 0
    bennies: Int = 0
    hit: Int = NONE
    hit_on: Int = TARGET
    attack: Int = NONE
    attack_by: Int = ACTOR


class Step(NamedTuple):
    """A Change, as the fights take it. Most change only the actor's state, and harm nobody."""

    state: Int
    eventful: Flag
    """It does more than that, and `state` is the old one."""
    change: Int
    """An index into `eventful`."""


class _Ran(NamedTuple):
    changes: list[tuple[float, Change]]
    touches: list[int]
    """Which of the two it changed, or had roll."""


class ChangeTables:
    def __init__(self, catalog: Catalog, damage: DamageTables) -> None:
        self._catalog, self._states, self._damage = catalog, catalog.states, damage
        self._ran: dict[Hashable, _Ran] = {}
        self._eventful: dict[Change, int] = {}
        self.eventful: Columns[Change] = Columns(Change)
        self.steps: OutcomeTables[Step] = OutcomeTables(Step, self._stepped, PART, *PAIR, CARD)
        self.suffering: OutcomeTables[Step] = OutcomeTables(
            Step, lambda *key: self._steps(key[0], self.suffered(*key)), STATE, 5, NUMBER, CARD
        )

    def _stepped(self, part: int, actor: int, *others: int) -> list[tuple[float, Step]]:
        return self._steps(actor, self.changed(part, actor, *others))

    def _steps(self, actor: int, changes: list[tuple[float, Change]]) -> list[tuple[float, Step]]:
        records = self._states.table.records

        def step(change: Change) -> Step:
            after = actor if change.actor == NONE else change.actor
            if change[1:] == _NOTHING[1:] and _WATCHED(records[actor]) == _WATCHED(records[after]):
                return Step(after, False, NONE)
            if change not in self._eventful:
                self._eventful[change] = self.eventful.add(change)
            return Step(actor, True, self._eventful[change])

        return [(chance, step(change)) for chance, change in changes]

    def suffered(self, state: int, wounds: int, sort: int, card: int) -> list[tuple[float, Change]]:
        """No Wounds is Shaken."""
        damage, injures = self._damage.sorts.things[sort]

        def rule(table: Table, who: str, _: str) -> None:
            harm.suffer(table, who, wounds, damage, injures=injures)

        name, part = ("suffer", wounds, sort), Part(rule, emits=("harmed", "incapacitated"))
        return self._alone(name, part, state, card, 0, False)

    def _alone(
        self, name: Hashable, part: Part, state: int, card: int, company: int, acting: bool
    ) -> list[tuple[float, Change]]:
        """Where a part allows it, what cannot matter is taken off first and put back after."""
        states = self._states
        core = state if part.emits is None else states.without_passing(state, part.emits)
        changes = self._run(name, part, (core, core), (card, card), company, acting).changes
        if core == state:
            return changes
        return [
            (
                chance,
                each
                if each.actor == NONE
                else each._replace(actor=states.with_passing(each.actor, state)),
            )
            for chance, each in changes
        ]

    def changed(
        self, part: int, actor: int, target: int, card: int, company: int, target_card: int
    ) -> list[tuple[float, Change]]:
        """Where a part allows it, each of the two is tried in their simplest state first."""
        rule, states = self._catalog.parts.things[part], self._states
        if actor == target:
            return self._alone(part, rule, actor, card, company, True)
        if (twin := states.apart(target, actor)) != target:
            return [
                (
                    p,
                    each
                    if each.target == NONE
                    else each._replace(target=states.recast(each.target, target)),
                )
                for p, each in self.changed(part, actor, twin, card, company, target_card)
            ]
        exact, records = (actor, target), states.table.records
        tried = list(exact)
        for side, simplest in enumerate((records[actor].as_striker, records[target].as_target)):
            if rule.any_state[side]:
                kind = states.kinds[records[exact[side]].kind]
                if kind.hears[side].isdisjoint(rule.events):
                    tried[side] = simplest
        if rule.of:
            like = self._catalog.stand_ins.of(rule.of, tried[0], tried[1], company, FOR_DAMAGE)
            ran = self._run(part, rule, (tried[0], like), (card, target_card), company, True)
            if not ran.touches:
                return ran.changes
        while True:
            ran = self._run(part, rule, (tried[0], tried[1]), (card, target_card), company, True)
            touched = [side for side in ran.touches if tried[side] != exact[side]]
            if not touched:
                return ran.changes
            for side in touched:
                tried[side] = exact[side]

    def _run(
        self,
        name: Hashable,
        part: Part,
        pair: tuple[int, int],
        cards: tuple[int, int],
        company: int,
        acting: bool,
    ) -> _Ran:
        """A card matters only to one who rolls, or who has a rule that asks about it."""
        keys = [(name, pair), (name, pair, cards[ACTOR], company), (name, pair, cards, company)]
        if known := next(filter(None, map(self._ran.get, keys)), None):
            return known
        states = self._states
        world = states.posed(*zip(pair, cards, strict=True), company=company, acting=acting)
        ids = [states.bodies[each].id for each in pair]
        found = branches.branches(
            world, lambda table: part.rule(table, ids[0], ids[1]), part.forced
        )
        changes = self.as_changes(found, *pair)
        rolls = [any(who in each.rollers for each in found) for who in ids]
        changed = [any(change[side] != NONE for _, change in changes) for side in (ACTOR, TARGET)]
        ran = _Ran(changes, [side for side in (ACTOR, TARGET) if rolls[side] or changed[side]])
        if rolls[TARGET] or any(states.kind(states.bodies[each]).reads_cards for each in pair):
            self._ran[keys[2]] = ran
        else:
            self._ran[keys[rolls[ACTOR] or any(each.hits for each in found)]] = ran
        return ran

    def as_changes(
        self, found: list[Branch], actor: int, target: int
    ) -> list[tuple[float, Change]]:
        merged: defaultdict[Change, float] = defaultdict(float)
        for branch in found:
            merged[self._change(branch, actor, target)] += branch.chance
        return [(chance, change) for change, chance in merged.items()]

    def _change(self, branch: Branch, actor: int, target: int) -> Change:
        world, catalog, states = branch.world, self._catalog, self._states
        ours, theirs = states.bodies[actor], states.bodies[target]

        def state(before: int) -> int:
            who = states.bodies[before].id
            after = states.after(world, who) if who in world.fight.rows else before
            return NONE if after == before else after

        def points(before: Combatant) -> int:
            after = world.cast.get(before.id, before)
            if (after.points_spent, after.other_points_spent) == (
                before.points_spent,
                before.other_points_spent,
            ):
                return 0
            had, has = (arcane.pools(world, each) for each in (before, after))
            return sum(each.left for each in has) - sum(each.left for each in had)

        change = Change(state(actor), points=points(ours), bennies=world.cast[ours.id].bennies - 1)
        if theirs.id != ours.id:
            change = change._replace(target=state(target), target_points=points(theirs))
        for victim, dice, carries in branch.hits[:1]:
            key = (dice, dice.rerolls.free, *vars(carries).values())
            hit = catalog.hits.number(key, (dice, carries))
            change = change._replace(hit=hit, hit_on=ACTOR if victim == ours.id else TARGET)
        for attack in branch.attacks[:1]:
            move = catalog.kept(repr(attack), partial(moves.attacking, world, attack))
            by = ACTOR if attack.who == ours.id else TARGET
            change = change._replace(attack=catalog.number_of(move), attack_by=by)
        return change


_NOTHING = Change()
