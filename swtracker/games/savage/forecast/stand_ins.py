"""Targets that a move cannot tell apart, but for Parry and Toughness, share what is worked out."""

import re
from collections.abc import Callable, Hashable
from functools import cache

from swtracker.games.savage.actions.attacks import cover
from swtracker.games.savage.forecast.fighter_kinds import PLAIN_CARD, rules_in, text_of
from swtracker.games.savage.forecast.fighter_states import States
from swtracker.games.savage.forecast.moves import AttackMove, CastMove
from swtracker.games.savage.rules.index import Entry, Index, Source
from swtracker.games.savage.rules.kinds import BaseRule
from swtracker.games.savage.rules.rows import RuleRow
from swtracker.games.savage.stats import derived, gear, held_rules, stats, statuses
from swtracker.games.savage.stats.facts import Facts, Match

Unread = tuple[str, ...]
"""The starts of the selectors that a question never looks up."""
FOR_DAMAGE: Unread = ("attack", "action", "cast")

_ON_A_ROLL = ("modifier", "ignore", "option", "reroll", "flag")
_OF_TARGET, _OF_SELF = (re.compile(f"'{who}:([^']+)'") for who in ("target", "(?:self|target)"))
_NO_SOURCE = Source(RuleRow(section="option", id="none", name="None"), "")


def for_roll(move: AttackMove | CastMove) -> Unread:
    if isinstance(move, CastMove):
        return ("attack:melee", "attack:grapple")
    return ("attack:melee" if move.planned.style.ranged else "attack:ranged", "cast")


class StandIns:
    """The first target that is seen with a look stands in for all who have it."""

    def __init__(self, states: States) -> None:
        self._states, setting = states, states.setting
        self._common = _asked_by(held_rules.common(setting.rulebook, setting.rules))
        self._first: dict[Hashable, int] = {}
        self._asked_by_move = cache(self._move_asks)
        self._asked_by_actor = cache(self._actor_asks)
        self._for: Callable[[int, int, frozenset[str], Unread], int] = cache(self._find)
        self._seen: list[Entry] = []
        """They are kept so that their ids stay their own."""

    def of(
        self, move: AttackMove | CastMove, actor: int, target: int, company: int, unread: Unread
    ) -> int:
        ours, theirs = self._states.bodies[actor], self._states.bodies[target]
        if ours.allied_with(theirs) or any(e.against or e.source for e in ours.effects):
            return target
        asked = self._asked_by_move(move) | self._asked_by_actor(actor, company)
        return self._for(target, company, asked, unread)

    def _move_asks(self, move: AttackMove | CastMove) -> frozenset[str]:
        if isinstance(move, AttackMove):
            book = self._states.setting.rulebook
            return self._common | _asked_by(gear.weapon_rules(book, move.planned.style.weapon))
        steps = _OF_TARGET.findall(text_of(move.row.steps))
        return self._common | _asked_by(move.planned.spell.facts.lent[0]) | frozenset(steps)

    def _actor_asks(self, actor: int, company: int) -> frozenset[str]:
        states = self._states
        own = held_rules.personal(states.posed((actor, PLAIN_CARD)), states.bodies[actor])
        led = (states.kinds[each].rules for each in states.companies[company])
        return frozenset().union(*map(_asked_by, (*own, *led)))

    def _find(self, target: int, company: int, asked: frozenset[str], unread: Unread) -> int:
        body = self._states.bodies[target]
        world = self._states.posed((target, PLAIN_CARD), company=company)
        wards = [
            entry
            for index in held_rules.personal(world, body)
            for (kind, to, on), entries in index.items()
            if to == "attackers" and (kind == "option" or not on.startswith(unread))
            for entry in entries
        ]
        if any(each.rule.limit for each in wards):
            return target
        self._seen += wards
        facts = sorted(asked.union(_OF_SELF.findall(text_of(each.rule for each in wards))))
        match = Match(BaseRule(), _NO_SOURCE, body, Facts(world, body, body))
        look = (
            (
                body.side,
                body.wild_card,
                body.out,
                *statuses.current(body, world),
                cover.kept_by(body),
            ),
            (stats.size(body, world) - body.block.size + derived.size(body.block, world)),
            (stats.scale(body, world), stats.armor_penalty(body, world) < 0),
            tuple(map(id, wards)),
            tuple((each, match.value(f"target:{each}")) for each in facts),
        )
        return self._first.setdefault((look, company, unread), target)


def _asked_by(index: Index) -> frozenset[str]:
    """The facts about a target."""
    return frozenset(_OF_TARGET.findall(text_of(rules_in(index, *_ON_A_ROLL))))
