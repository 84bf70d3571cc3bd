"""The exact chances of a casting, against its first target."""

from typing import NamedTuple

from swtracker.core.commands import Command, Timing
from swtracker.core.events import net
from swtracker.games.savage.actions.attacks import attack
from swtracker.games.savage.actions.attacks.plan import blow
from swtracker.games.savage.actions.powers import casting, outcome, resisting
from swtracker.games.savage.actions.powers.spells import Spell
from swtracker.games.savage.dice.arithmetic import RAISE, USUAL_TARGET
from swtracker.games.savage.dice.chances import NEGLIGIBLE, at_least
from swtracker.games.savage.dice.odds_text import percent
from swtracker.games.savage.model.world import Table, World
from swtracker.games.savage.rules.steps import DamageStep
from swtracker.games.savage.stats import defenses

HIGHEST_TOTAL = 200
"""Nothing above it has a chance that could show."""


class CastOdds(NamedTuple):
    works: float
    affects: float | None
    """Past their wards and their roll; for damage, leaving them Shaken or worse."""


def of(world: World, plan: casting.Plan) -> CastOdds:
    spell, check = plan.spell, plan.check
    works = at_least(check, USUAL_TARGET)
    if not spell.targets:
        return CastOdds(works, None)
    who, check = spell.targets[0], check.but(count=1)
    wards, aiming, number, opponent = outcome.hurdle(world, spell, who)
    if not (opponent or spell.is_unwelcome(world, who)):
        return CastOdds(works, None)
    plain, raised = (_follows(world, spell, who, raised=each) for each in (False, True))
    theirs = None
    if opponent:
        theirs = resisting.check(
            world, opponent[0].id, opponent[1], spell.facts.lent[0], target=None
        )
    affects = 0.0
    for rolled in range(USUAL_TARGET, HIGHEST_TOTAL):
        if (left := at_least(check, rolled)) < NEGLIGIBLE:
            break
        total = rolled + net(wards + aiming)
        if total < number:
            continue
        wins, by_a_raise = 1.0, float(total >= number + RAISE)
        if theirs:
            wins, by_a_raise = (1 - at_least(theirs, n) for n in (total, total - RAISE + 1))
        exactly = left - at_least(check, rolled + 1)
        affects += exactly * ((wins - by_a_raise) * plain + by_a_raise * raised)
    if spell.row.touches:
        touch = attack.plan(
            world, casting.touch(casting.Cast(who=spell.caster, power=spell.name), who)
        )
        affects *= at_least(touch.check, touch.shots[0].number)
    return CastOdds(works, affects)


def _follows(world: World, spell: Spell, who: str, *, raised: bool) -> float:
    """The chance that a power which reaches them does something."""
    chance, row = 1.0, spell.row
    if row.saved_by:
        save = resisting.check(world, who, row.saved_by, spell.facts.lent[0], raised=raised)
        chance -= at_least(save, USUAL_TARGET)
    for step in [each for each in row.steps if isinstance(each, DamageStep)][:1]:
        dice = (step.with_raise if raised else None) or step.roll
        struck, target = blow(outcome.aimed(world, spell, who, dice)), world.cast[who]
        if struck.damage is None or defenses.stopped_by(world, target, struck.carries):
            return 0.0
        chance *= at_least(struck.damage, defenses.to_beat(world, target, struck.carries))
    return chance


def text(world: World, plan: casting.Plan) -> str:
    works, affects = of(world, plan)
    if affects is None:
        return f"{percent(works)} to work"
    each = ", with one alone" if plan.spell.dice > 1 else ""
    return (
        f"{percent(affects)} to {'Shake or worse' if plan.spell.row.damage else 'take hold'}{each}"
    )


class OddsOfCast(Command):
    timing = Timing.QUERY

    cast: casting.Cast

    def label(self, state: World) -> str:
        return f"odds of {self.cast.power}"

    def run(self, table: Table) -> None:
        plan = casting.plan(table.state, self.cast)
        plan = plan.but(check=plan.check.given(self.cast.roll.toggles))
        table.step("odds").conclude(of(table.state, plan)._asdict())
        table.tell(f"{plan.spell.name}: {text(table.state, plan)}", str(plan.check))
