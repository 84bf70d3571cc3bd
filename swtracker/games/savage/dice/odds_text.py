"""Odds in a few words, for wherever a decision is made."""

from collections.abc import Sequence

from swtracker.core.events import Modifier
from swtracker.core.refusal import Refused
from swtracker.games.savage.dice import arithmetic
from swtracker.games.savage.dice.arithmetic import RAISE, USUAL_TARGET
from swtracker.games.savage.dice.chances import at_least, with_free_rerolls
from swtracker.games.savage.dice.checks import Check, Roll, SumCheck, TraitCheck

_ROUNDING = 1e-12


def percent(chance: float) -> str:
    """Only what is impossible is 0%, and only what is certain 100%."""
    if _ROUNDING < chance <= 0.005:
        return "<1%"
    return ">99%" if 0.995 <= chance < 1 - _ROUNDING else f"{chance:.0%}"


def of_trait(check: TraitCheck) -> str:
    if check.target is None or check.shifts:
        return ""
    success, raised = (percent(at_least(check, check.target + more)) for more in (0, RAISE))
    if rerolled := with_free_rerolls(check, check.target):
        return f"{success} to succeed ({percent(rerolled)} rerolling free), {raised} with a raise"
    return f"{success} to succeed, {raised} with a raise"


def of_soak(check: TraitCheck, wounds: int) -> str:
    whole = percent(at_least(check, USUAL_TARGET + RAISE * (wounds - 1)))
    if wounds == 1:
        return f"{whole} to Soak it"
    every = "both" if wounds == 2 else f"all {wounds}"
    return f"{whole} to Soak {every}, {percent(at_least(check, USUAL_TARGET))} some"


def of_reroll(check: Check, extra: Sequence[Modifier], roll: Roll) -> str:
    """The chance that rolling again gains a step: a success, a raise, or else a higher total."""
    if not isinstance(check, TraitCheck | SumCheck):
        return ""
    try:
        return _gain(check.but(modifiers=(*check.modifiers, *extra)), roll)
    except Refused:
        return ""  # Dice that are too many for their odds can still be rolled.


def _gain(check: TraitCheck | SumCheck, roll: Roll) -> str:
    if check.target is None:
        return f"{percent(at_least(check, roll.total + 1))} to beat {roll.total}"
    had = 0 if roll.critical else arithmetic.successes(min(roll.totals), check.target)
    if had != roll.successes:
        return ""  # Some dice did better than others, so no one figure says what is gained.
    gain = ("to succeed", "for a raise", "for another raise")[min(had, 2)]
    return f"{percent(at_least(check, check.target + RAISE * had))} {gain}"
