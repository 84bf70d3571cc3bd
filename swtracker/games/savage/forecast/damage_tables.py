"""The tables of damage rolls, each against one target's Toughness."""

from typing import NamedTuple

from swtracker.core import table as core
from swtracker.games.savage.combat import active_effects
from swtracker.games.savage.dice import chances
from swtracker.games.savage.dice.arithmetic import RAISE
from swtracker.games.savage.dice.checks import SumCheck
from swtracker.games.savage.forecast.catalog import (
    COMPANY,
    NUMBER,
    PAIR,
    STATE,
    Catalog,
    Numbered,
)
from swtracker.games.savage.forecast.fighter_kinds import JOKER, PLAIN_CARD
from swtracker.games.savage.forecast.moves import AttackMove
from swtracker.games.savage.forecast.outcome_tables import NONE, Flag, Int, OutcomeTables
from swtracker.games.savage.forecast.rerolling import MISS, rerolled
from swtracker.games.savage.forecast.stand_ins import FOR_DAMAGE
from swtracker.games.savage.stats import defenses
from swtracker.games.savage.stats.defenses import Damage, Guard
from swtracker.games.savage.stats.facts import has_flag

MOST_RAISES = 8


class Struck(NamedTuple):
    """One result of a damage roll."""

    harms: Flag = False
    wounds: Int = 0
    wounds_if_shaken: Int = 0
    most_wounds: Int = 0
    """After any Soak."""
    damage: Int = 0
    """Which of `sorts` it is."""
    spends: Int = NONE
    """The part that uses up its rerolls."""


_NO_HARM = [(1.0, Struck())]


class DamageTables:
    def __init__(self, catalog: Catalog) -> None:
        self._catalog, self._states = catalog, catalog.states
        self.sorts: Numbered[tuple[Damage, bool]] = Numbered()
        """Each has only what matters once the Wounds are known, and whether it injures."""
        self.blows: OutcomeTables[Struck] = OutcomeTables(Struck, self.blow, NUMBER, *PAIR, 1, 1)
        self.lone_hits: OutcomeTables[Struck] = OutcomeTables(
            Struck, self.hit, NUMBER, STATE, COMPANY
        )

    def blow(
        self, move: int, actor: int, target: int, card: int, company: int, raised: int, later: int
    ) -> list[tuple[float, Struck]]:
        """`later` is for a hit after the turn's first, when a limited bonus is spent."""
        catalog = self._catalog
        made = catalog.moves.things[move]
        if not isinstance(made, AttackMove):
            return _NO_HARM
        like = catalog.stand_ins.of(made, actor, target, company, FOR_DAMAGE)
        pair = (actor, like, card, company)
        blow = catalog.kept(("blow", move, *pair), lambda: made.blow(*catalog.pose(*pair)))
        if not (dice := blow.with_raise if raised else blow.damage):
            return _NO_HARM
        if later and dice.uses:
            world, who, foe = catalog.pose(*pair)
            active_effects.use(table := core.Table(world, ""), dice.uses)
            again = made.blow(table.state, who, foe)
            dice = (again.with_raise if raised else again.damage) or dice
        guard = self._guard(target, company, blow.carries)
        if guard.unstoppable and (card == JOKER or self._states.bodies[actor].effects):
            world, _, foe = catalog.pose(actor, target, card, company)
            guard = defenses.guard(world, world.cast[foe], blow.carries)
        return self._struck(target, dice, blow.carries, guard)

    def hit(self, hit: int, target: int, company: int) -> list[tuple[float, Struck]]:
        dice, carries = self._catalog.hits.things[hit]
        return self._struck(target, dice, carries, self._guard(target, company, carries))

    def _guard(self, target: int, company: int, carries: Damage) -> Guard:
        """Against any attacker who has no Joker."""
        carries = carries.but(attacker="")

        def ask() -> Guard:
            world = self._states.posed((target, PLAIN_CARD), company=company)
            return defenses.guard(world, self._states.bodies[target], carries)

        return self._catalog.kept(("guard", target, company, *vars(carries).values()), ask)

    def _struck(
        self, target: int, dice: SumCheck, carries: Damage, guard: Guard
    ) -> list[tuple[float, Struck]]:
        if guard.stopped:
            return _NO_HARM
        catalog, victim = self._catalog, self._states.bodies[target]
        world = self._states.posed((target, PLAIN_CARD))
        events = self._states.kind(victim).events
        asks = "harmed" in events or has_flag(victim, "fast-regeneration", world)
        disrupts = bool(world.edition.disruption == "skill" and victim.block.powers)
        terms = (guard, carries.types if asks else (), disrupts)
        results = catalog.kept(("results", *terms), lambda: self._results(*terms))

        def spread() -> list[tuple[float, Struck]]:
            margins = range(0, MOST_RAISES * RAISE, RAISE)
            tails = [1.0, *(chances.at_least(dice, guard.to_beat + each) for each in margins), 0.0]
            ways = [(tails[n] - tails[n + 1], MISS, each) for n, each in enumerate(results)]
            return [
                (p, each._replace(spends=catalog.spending(uses)) if uses else each)
                for p, _, each, uses in rerolled(catalog.criticals, dice, ways)
            ]

        return catalog.kept(("struck", dice, dice.rerolls.free, *terms), spread)

    def _results(self, guard: Guard, types: tuple[str, ...], disrupts: bool) -> list[Struck]:
        """Of damage that falls short, and then by its raises."""
        found, gritty = [Struck()], self._catalog.setting.rule("gritty-damage")
        for raises in range(MOST_RAISES):
            margin = raises * RAISE
            faced, if_shaken = (guard.wounds_faced(margin, shaken=each) for each in (False, True))
            total = guard.to_beat + margin if disrupts else 0
            injures = gritty and raises > 0
            sort = (Damage(total=total, types=types), injures)
            number = self.sorts.number((total, types, injures), sort)
            found.append(Struck(True, faced, if_shaken, guard.wounds_taken(MOST_RAISES), number))
        return found
