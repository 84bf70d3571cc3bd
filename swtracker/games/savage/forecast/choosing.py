"""Which moves each kind of fighter prefers. The forecast and its sample fight choose alike."""

from collections.abc import Iterator, Sequence
from enum import IntEnum
from functools import partial
from typing import NamedTuple

from swtracker.games.savage.forecast import worth
from swtracker.games.savage.forecast.compiled_rules import CompiledRules
from swtracker.games.savage.forecast.fighter_kinds import Kind
from swtracker.games.savage.forecast.moves import AttackMove, CastMove, Move
from swtracker.games.savage.forecast.repertoire import Repertoire
from swtracker.games.savage.forecast.tactics import Tactics

MOST_CHOICES = 4
TURNS_OF_A_POWER = 3
"""How long a power on a friend is reckoned to count for."""
TURNS_OF_A_CURSE = 2


class Stance(IntEnum):
    AFAR = 0
    """Out of reach, so only a shot, a throw or a power will do."""
    FREE = 1
    """Able to close in, or to stand off and shoot."""
    ENGAGED = 2


class Choice(NamedTuple):
    worth: float
    move: Move
    friend: Kind | None = None
    """Whom it is for, if not the enemy."""


class Choices:
    def __init__(self, rules: CompiledRules, kinds: Sequence[Kind], tactics: Tactics) -> None:
        self._rules, self._kinds, self._tactics = rules, kinds, tactics
        self._cover = "" if tactics.cover == "none" else tactics.cover
        self._all: dict[tuple[Kind, Kind], list[Choice]] = {}

    def _pair(self, kind: Kind, other: Kind) -> Repertoire:
        return self._rules.kept(("pair", kind, other), lambda: Repertoire(self._rules, kind, other))

    def _side(self, kind: Kind, *, friends: bool) -> list[Kind]:
        return [each for each in self._kinds if each.body.allied_with(kind.body) == friends]

    def _harmful(self, kind: Kind, enemy: Kind) -> list[Choice]:
        """Weapons, powers and abilities that do damage, best first."""

        def make() -> list[Choice]:
            pair = self._pair(kind, enemy)
            powers = (
                e
                for e in pair.powers(hostile=True, cover=self._cover, trait="Fighting")
                if e.row.damage
            )
            every: list[Move] = [*pair.attacks(self._cover), *powers, *pair.abilities()]
            return sorted((Choice(pair.harm(each), each) for each in every), key=_best_first)

        return self._rules.kept(("harmful", kind, enemy, self._cover), make)

    def best(self, kind: Kind, enemy: Kind) -> Choice | None:
        """Their usual way to harm this enemy."""
        usual = (each for each in self._harmful(kind, enemy) if each.worth and not each.move.once)
        return next(usual, None)

    def menu(self, kind: Kind, enemy: Kind, stance: Stance, crowd: int) -> list[Choice]:
        """Best first. A fighter takes the first that they can afford."""
        if (kind, enemy) not in self._all:
            self._all[kind, enemy] = self._every_choice(kind, enemy)
        suited = (each for each in self._all[kind, enemy] if _suits(each.move, stance))
        weighed = (e._replace(worth=e.worth * crowd) if e.move.several else e for e in suited)
        menu: list[Choice] = []
        for each in sorted(weighed, key=_best_first):
            if each.worth > 0 and not any(_needs_no_more(e, each) for e in menu):
                menu.append(each)
        sure = [each for each in menu if _needs_no_more(each, None)]
        can_harm = any(each.worth > 0 for each in self._harmful(kind, enemy))
        helps = any(each.friend for each in menu)
        if not (can_harm or helps or self._champion(kind, enemy)):
            return []
        return [*menu[: MOST_CHOICES - 1], *[e for e in sure if e not in menu[: MOST_CHOICES - 1]]]

    def _every_choice(self, kind: Kind, enemy: Kind) -> list[Choice]:
        pair, harmful = self._pair(kind, enemy), self._harmful(kind, enemy)
        found = list(harmful)
        theirs = self.best(enemy, kind)
        skill = _skill_of(theirs) or "Fighting"
        curses: list[Move] = [e for e in pair.powers(hostile=True, trait=skill) if not e.row.damage]
        curses += [each.move for each in harmful if not each.worth]
        level = self._tactics.foes if kind.body.side == "foe" else self._tactics.heroes
        if level == "skilled":
            found += self._improved(pair, harmful, theirs.worth if theirs else 0.0)
            # Neither is worth as much as a fair attack, so most fighters need not weigh them.
            if not harmful or harmful[0].worth < _FAIR_ATTACK:
                curses += filter(None, [pair.test()])
                found += self._support(kind, enemy)
        value = partial(self._harm_of_state, kind, enemy)
        for move in curses:
            found.append(
                Choice(worth.of_effect(self._rules, move, pair.actor, pair.target, value), move)
            )
        return found + list(self._reloads(pair, found))

    def _improved(self, pair: Repertoire, harmful: list[Choice], risk: float) -> Iterator[Choice]:
        attacks = [
            each.move for each in harmful if each.worth and isinstance(each.move, AttackMove)
        ]
        best = {
            (each.melee, each.planned.style.ranged, each.several): each
            for each in reversed(attacks)
        }
        for move in best.values():
            alike = (
                e for e in attacks if (e.attack.weapon, e.melee) == (move.attack.weapon, move.melee)
            )
            plain = min(alike, key=lambda each: len(each.attack.options))
            yield from (Choice(*each) for each in pair.improved(move, plain, risk))

    def _reloads(self, pair: Repertoire, found: list[Choice]) -> Iterator[Choice]:
        """A reload is worth the shots that follow it, spread over their turns and its own."""
        shooting = (each for each in sorted(found, key=_best_first) if each.move.gun)
        for choice in {each.move.gun: each for each in reversed(list(shooting))}.values():
            assert isinstance(choice.move, AttackMove)
            weapon = choice.move.planned.style.weapon
            reload, turns = pair.reload(weapon), max(weapon.shots // choice.move.shots, 1)
            least = (
                min(each.worth for each in found if each.move.gun == weapon.name and each.worth > 0)
                if choice.worth > 0
                else 0
            )
            yield Choice(min(choice.worth * turns / (turns + reload.reloads), least * 0.99), reload)

    def _champion(self, kind: Kind, enemy: Kind) -> tuple[Kind, Choice] | None:
        """Whoever on their side does this enemy most harm."""
        able = (
            (each, best)
            for each in self._side(kind, friends=True)
            if (best := self.best(each, enemy))
        )
        return max(able, key=lambda pair: pair[1].worth, default=None)

    def _harm_of_state(self, kind: Kind, enemy: Kind, state: int) -> float:
        """What it is worth to leave an enemy so."""
        rules, first = self._rules, self._rules.states.first(enemy)
        was, now = rules.states.table.records[first], rules.states.table.records[state]
        if now.down:
            return worth.enough(rules, first)
        value: float = now.wounds - was.wounds + worth.SHAKEN * (now.shaken - was.shaken)
        if not (now.can_act or now.shaken):
            value += worth.LOST_TURN
        body = rules.states.bodies[state]
        brief = all(each.turns or each.name == "shaken" for each in body.statuses)
        brief &= all(each.turns for each in body.effects)
        turns = 1 if brief else TURNS_OF_A_CURSE
        if theirs := self.best(enemy, kind):
            ours = rules.states.first(kind)
            value += turns * (theirs.worth - worth.of_harm(rules, theirs.move, now.as_roller, ours))
        if champion := self._champion(kind, enemy):
            friend, best = rules.states.first(champion[0]), champion[1]
            value += turns * (worth.of_harm(rules, best.move, friend, now.as_target) - best.worth)
        return value

    def _good_of_state(self, friend: Kind, enemy: Kind, state: int) -> float:
        """For one turn."""
        rules, value = self._rules, 0.0
        now, foe = rules.states.table.records[state], rules.states.first(enemy)
        if ours := self.best(friend, enemy):
            value += worth.of_harm(rules, ours.move, now.as_roller, foe) - ours.worth
        if theirs := self.best(enemy, friend):
            value += theirs.worth - worth.of_harm(rules, theirs.move, foe, now.as_target)
        return value

    def _for_friend(self, kind: Kind, friend: Kind, enemy: Kind, move: Move) -> Choice:
        pair, value = self._pair(kind, friend), partial(self._good_of_state, friend, enemy)
        return Choice(
            worth.of_effect(self._rules, move, pair.actor, pair.target, value), move, friend
        )

    def _support(self, kind: Kind, enemy: Kind) -> list[Choice]:
        champion = self._champion(kind, enemy)
        if champion is None or champion[0] is kind or not (skill := _skill_of(champion[1])):
            return []
        move = self._pair(kind, champion[0]).support(skill)
        return [self._for_friend(kind, champion[0], enemy, move)] if move else []

    def opening_power(self, kind: Kind) -> Choice | None:
        """The one that a caster starts with and keeps up, if it is worth their first attack."""
        enemies = self._side(kind, friends=False)
        if not (kind.body.block.powers and enemies):
            return None
        enemy = max(enemies, key=lambda each: best.worth if (best := self.best(each, kind)) else 0)
        champion, found = self._champion(kind, enemy), []
        for friend in dict.fromkeys((kind, champion[0] if champion else kind)):
            skill = _skill_of(self.best(friend, enemy)) or "Vigor"
            for move in self._pair(kind, friend).powers(hostile=False, trait=skill):
                if move.row.duration and (move.row.effects or move.row.lasting):
                    found.append(self._for_friend(kind, friend, enemy, move))
        usual = self.best(kind, enemy)
        choice = min(found, key=_best_first, default=None)
        pays = choice and choice.worth * TURNS_OF_A_POWER > (usual.worth if usual else 0.01)
        return choice if pays else None

    def healing(self, kind: Kind) -> CastMove | None:
        powers = self._pair(kind, kind).powers(hostile=False) if kind.body.block.powers else []
        return next((e for e in powers if any(step.do == "heal" for step in e.row.steps)), None)


_FAIR_ATTACK = 0.2


def _best_first(choice: Choice) -> float:
    return -round(choice.worth, 9)


def _skill_of(choice: Choice | None) -> str:
    return choice.move.planned.style.skill if choice and isinstance(choice.move, AttackMove) else ""


def _suits(move: Move, stance: Stance) -> bool:
    if stance == Stance.AFAR:
        return not move.melee
    if not isinstance(move, AttackMove) or move.planned.style.area:
        return not (move.reloads and stance == Stance.ENGAGED)
    shot_in_melee = move.melee and move.planned.style.ranged
    # A thrown weapon is gone once thrown, so it is kept for when nothing else can reach.
    return move.melee if stance == Stance.ENGAGED else not (shot_in_melee or move.once)


def _needs_no_more(better: Choice, other: Choice | None) -> bool:
    """Whether the better one is open whenever the other is, so that the other is never taken."""
    move = better.move
    if better.friend or move.afflicts or move.once or move.reloads:
        return False
    if other is None:
        return not (move.points or move.shots)
    fewer_shots = not move.shots or (
        move.gun == other.move.gun and all_shots(move) <= all_shots(other.move)
    )
    return move.points <= other.move.points and fewer_shots


def all_shots(move: Move) -> int:
    return move.shots + (move.second.shots if move.second else 0)
