"""The moves that one kind of fighter has against another, found from their stat block and rows."""

import re
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from swtracker.core.commands import Command
from swtracker.core.refusal import Refused
from swtracker.games.savage.actions import opposed, own_actions, tests
from swtracker.games.savage.actions.attacks import declaration, special, swarming
from swtracker.games.savage.actions.attacks.attack import Attack
from swtracker.games.savage.actions.powers import casting
from swtracker.games.savage.actions.powers.casting import Cast
from swtracker.games.savage.forecast import moves, worth
from swtracker.games.savage.forecast.compiled_rules import CompiledRules
from swtracker.games.savage.forecast.fighter_kinds import PLAIN_CARD, Kind
from swtracker.games.savage.forecast.moves import AttackMove, CastMove, Move, OtherMove, TestMove
from swtracker.games.savage.forecast.omissions import is_followed
from swtracker.games.savage.forecast.sides import usable_weapons
from swtracker.games.savage.model.statblock import Weapon
from swtracker.games.savage.rules.kinds import ON, Option
from swtracker.games.savage.stats import gear, known_powers, stats, weapons
from swtracker.games.savage.stats.facts import has_flag

MOST_RATE = 4
WILD_ATTACK_RISK = 0.5
"""How much more harm the target's own attack does to someone who has let their guard down."""
_PISTOL = re.compile(r"(?i)pistol|revolver|derringer|handgun|flintlock|sidearm|six-?shooter")
_RELOAD = re.compile(r"(?i)reload:? ?(\d)|(\d) (?:actions?|rounds?) to reload")


class Repertoire:
    """Of one kind against one other, each as they start."""

    def __init__(self, rules: CompiledRules, kind: Kind, other: Kind) -> None:
        self._rules, self._kind, self._other = rules, kind, other
        self.actor, self.target = rules.states.first(kind), rules.states.first(other)
        self._world = rules.states.posed(
            (self.actor, PLAIN_CARD), (self.target, PLAIN_CARD), acting=True
        )
        self._body = self._world.cast[kind.id]

    def harm(self, move: Move) -> float:
        return worth.of_harm(self._rules, move, self.actor, self.target)

    def _attack(self, weapon: str, options: Mapping[str, str]) -> AttackMove | None:
        def make() -> AttackMove | None:
            attack = Attack(
                who=self._kind.id, targets=(self._other.id,), weapon=weapon, options=options
            )
            try:
                return moves.attacking(self._world, attack)
            except Refused:
                return None

        key = ("attack", self._kind.id, weapon, *sorted(options.items()))
        return self._rules.kept(key, make)

    def attacks(self, cover: str) -> list[AttackMove]:
        """Each way of using each weapon, and of using it with one of their Edges."""
        found = []
        for weapon in usable_weapons(self._world, self._body):
            style = weapons.style(self._world, self._body, weapon, {})
            ways: list[dict[str, str]] = [{"cover": cover} if cover and style.ranged else {}]
            if (
                style.ranged
                and not style.area
                and (weapons.in_hand(weapon) or _PISTOL.search(weapon.name))
            ):
                ways.append({"melee": ON})
            for way in ways:
                if not (plain := self._attack(weapon.name, way)):
                    continue
                more = [{each.id: ON} for each in self._tactics(plain)]
                if "melee" not in way and style.ranged:
                    more += [{"rof": str(n)} for n in range(2, min(weapon.rof, MOST_RATE) + 1)]
                found += [plain, *filter(None, (self._attack(weapon.name, way | e) for e in more))]
        return found

    def _tactics(self, plain: AttackMove) -> list[Option]:
        """Their own options that are a choice. The others say what is so, such as “in a town”."""
        if not (self._kind.rules or gear.notes(self._world.rulebook, plain.planned.style.weapon)):
            return []
        offered = declaration.options_for(self._world, plain.attack.but(targets=(self._other.id,)))
        own = (each for each in offered if each.id not in self._world.rulebook.common)
        return [each for each in own if each.is_switch and (each.limit or each.excludes)]

    def improved(
        self, move: AttackMove, plain: AttackMove, risk: float
    ) -> list[tuple[float, Move]]:
        """With a Wild Attack, a Called Shot and a second action, each added if it pays."""
        best, most, name = move, self.harm(move), move.attack.weapon
        price = 0.0
        for option, cost in (({"wild": ON}, WILD_ATTACK_RISK * risk), ({"called": "head"}, 0.0)):
            suits = not move.planned.style.ranged if "wild" in option else not move.several
            tried = self._attack(name, {**best.attack.options, **option}) if suits else None
            if tried and self.harm(tried) - cost > most:
                best, most, price = tried, self.harm(tried), price + cost
        found: list[tuple[float, Move]] = [(most - price, best)]
        if not self._body.wild_card:
            return found  # Few tables have their Extras make Multi-Actions.
        skilled = {k: v for k, v in best.attack.options.items() if k in ("wild", "called")}
        first = self._attack(name, {**best.attack.options, "actions": "2"})
        second = self._attack(name, {**plain.attack.options, **skilled, "actions": "2"})
        if (
            first
            and second
            and not (first.once or first.planned.style.area or self._is_slow(first))
        ):
            both = self._rules.kept((first, second), lambda: first.but(second=second))
            found.append((self.harm(both) - price, both))
        return found

    def _is_slow(self, move: AttackMove) -> bool:
        return move.planned.style.weapon.shots == 1

    def reload(self, weapon: Weapon) -> Move:
        """It takes one turn, or as many as the weapon's notes say."""
        given = _RELOAD.search(weapon.notes)
        turns = max(int(given[1] or given[2]), 1) if given else 1

        def make() -> Move:
            def command(who: str, _: tuple[str, ...]) -> Command:
                return special.Reload(who=who, weapon=weapon.name)

            return OtherMove(
                f"reloading the {weapon.name}", make=command, gun=weapon.name, reloads=turns
            )

        return self._rules.kept(("reload", self._kind.id, weapon.name), make)

    def powers(self, *, hostile: bool, cover: str = "", trait: str = "") -> list[CastMove]:
        found = []
        for row in known_powers.known(self._world, self._body):
            if not is_followed(row):
                continue
            if row.aim != ("friend" if hostile else "foe"):
                aiming = {"cover": cover} if cover and row.damage else {}
                cast = Cast(
                    who=self._kind.id, power=row.name, targets=(self._other.id,), options=aiming
                )
                cast = cast.but(trait=trait) if row.asks == "trait" else cast
                found.append(self._cast(cast))
                if hostile and row.damage:
                    found.append(self._cast(cast.but(options={**aiming, "damage": ON})))
        return list(filter(None, found))

    def _cast(self, cast: Cast) -> CastMove | None:
        def make() -> CastMove | None:
            try:
                planned = casting.plan(self._world, cast)
            except Refused:
                return None
            row = planned.spell.row
            return CastMove(
                row.name,
                several=row.area and not row.resisted_by,
                afflicts=not row.damage,
                points=planned.payable if self._body.block.power_points else 0,
                cast=cast,
                planned=planned,
            )

        # Its cost can depend on the target's Size, and its modifiers on their side.
        other = self._other.body
        at = (other.allied_with(self._body), other.block.size)
        return self._rules.kept(
            ("cast", cast.who, cast.power, cast.trait, *cast.options.items(), at), make
        )

    def abilities(self) -> list[Move]:
        """A Swarm's damage, and the actions against a foe that their rows give them."""
        found = []
        if has_flag(self._body, "swarm", self._world):
            found.append(
                self._sure(
                    "swarming",
                    lambda who, targets: swarming.Engulf(who=who, targets=targets),
                    melee=True,
                    several=True,
                )
            )
        for match in own_actions.available(self._world, self._body):
            rule = match.rule
            if rule.other == "foe" and not (rule.free or rule.takes_trait):
                command = partial(_use, match.label)
                found.append(
                    self._sure(
                        match.label, command, several=rule.several, once=rule.limit == "fight"
                    )
                )
        return found

    def _sure(
        self, label: str, make: Callable[[str, tuple[str, ...]], Command], **keys: Any
    ) -> Move:
        return self._rules.kept((label, self._kind.id), lambda: OtherMove(label, make=make, **keys))

    def best_skill(self) -> str:
        dice = {
            name: stats.trait(self._body, name, self._world)
            for name in tests.traits_for(self._world, self._body)
        }
        usable = {name: die for name, die in dice.items() if die and name in _FOR_TESTS}
        return max(usable, key=lambda name: usable[name].height, default="")

    def test(self) -> Move | None:
        if not (trait := self.best_skill()):
            return None
        outcome: tests.Outcome | None = (
            "vulnerable" if self._world.edition.tests == "skills" else None
        )

        def command(who: str, targets: tuple[str, ...]) -> Command:
            return tests.TestFoe(who=who, target=targets[0], trait=trait, outcome=outcome)

        label = f"a Test with {trait}"
        return self._rules.kept(
            (label, self._kind.id), lambda: TestMove(label, make=command, afflicts=True)
        )

    def support(self, their_skill: str) -> Move | None:
        if not (trait := self.best_skill()):
            return None

        def command(who: str, targets: tuple[str, ...]) -> Command:
            return opposed.Support(who=who, trait=trait, ally=targets[0], ally_trait=their_skill)

        return self._sure(f"Support for {their_skill}", command)


_FOR_TESTS = ("Athletics", "Fighting", "Shooting", "Intimidation", "Taunt", "Agility", "Smarts")


def _use(name: str, who: str, targets: tuple[str, ...]) -> Command:
    return own_actions.UseAbility(who=who, name=name, targets=targets)
