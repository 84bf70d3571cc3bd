"""What the rules add to one roll or figure. Play, the odds and the forecast all ask here."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import cache, lru_cache

from msgspec import Struct, field

from swtracker.core.events import Modifier, net
from swtracker.games.savage.dice.checks import Use
from swtracker.games.savage.model.combatant import Combatant
from swtracker.games.savage.model.world import World
from swtracker.games.savage.rules.index import Source
from swtracker.games.savage.rules.kinds import IgnoreRule, ModifierRule
from swtracker.games.savage.rules.rows import RuleRow
from swtracker.games.savage.rules.spelling import slug
from swtracker.games.savage.stats.facts import Chosen, Facts, Match, matching


class Adjustment(Struct):
    modifiers: list[Modifier] = field(default_factory=list)
    dice: int = 0
    steps: int = 0
    factor: int = 1
    bonus_dice: list[tuple[str, str]] = field(default_factory=list)
    """Each with its cause."""
    uses: list[Use] = field(default_factory=list)
    """What the roll uses up, if it is made."""


def adjustment(
    selectors: Sequence[str],
    facts: Facts,
    before: Iterable[Modifier] = (),
    after: Iterable[Modifier] = (),
) -> Adjustment:
    """`before` and `after` are the caller's own modifiers, which a rule may cancel too."""
    facts = facts.on(selectors)
    made, matches = Adjustment(), matching(ModifierRule, selectors, facts)
    if facts.picks:
        picks = facts.picks.values()
        matches = [*(e for each in picks for e in _of_option(each, selectors, facts)), *matches]
    added = []
    for match in _strongest(matches):
        rule = match.rule
        added.append(Modifier(match.number(rule.add), match.label, match.key))
        made.dice += match.number(rule.dice)
        made.steps += match.number(rule.step)
        made.factor *= max(match.number(rule.multiply), 1)
        if rule.bonus:
            made.bonus_dice.append((rule.bonus, match.label))
        if rule.limit:
            made.uses.append(match.use)
    made.modifiers = [each for each in (*before, *added, *after) if each.amount]
    if ignores := matching(IgnoreRule, selectors, facts):
        _cancel(made, ignores)
    return made


def modifiers(selectors: Sequence[str], facts: Facts) -> list[Modifier]:
    return adjustment(selectors, facts).modifiers


def bonus(combatant: Combatant, figure: str, world: World) -> int:
    """All that is added to a figure, such as `parry`."""
    return _kept(world, combatant, figure, lambda facts: net(modifiers((figure,), facts)))


def die_steps(combatant: Combatant, trait: str, world: World) -> int:
    """The die types by which a Trait is raised or lowered."""

    def steps(facts: Facts) -> int:
        return adjustment(("die", f"die:{slug(trait)}"), facts.but(trait=trait)).steps

    return _kept(world, combatant, f"die:{trait}", steps)


def _kept(world: World, combatant: Combatant, name: str, work: Callable[[Facts], int]) -> int:
    """Each panel asks for the same few figures, so one state works each out once."""
    if world.cast.get(combatant.id) is not combatant:
        return work(Facts(world, combatant))
    key = f"{combatant.id} {name}"
    if key not in world.memo:
        world.memo[key] = work(Facts(world, combatant))
    figure: int = world.memo[key]
    return figure


def multiplier(combatant: Combatant, figure: str, world: World) -> int:
    return adjustment((figure,), Facts(world, combatant)).factor


def _of_option(chosen: Chosen, selectors: Sequence[str], facts: Facts) -> list[Match[ModifierRule]]:
    """An option's own figure for this roll, as if it were a rule."""
    option, pick = chosen
    label = pick.label if option.shown == "pick" else option.label
    if "damage" in selectors:
        amount, when = pick.damage, option.damage_when
    else:
        amount, when = (0 if set(selectors).isdisjoint(option.on) else pick.add), option.add_when
        if option.shown == "both":
            label = f"{option.label} ({pick.label.lower()})"
    if not amount:
        return []
    rule = _as_rule(amount, option.id, option.group)
    match = Match(rule, Source(_no_row(), label), facts.actor, facts)
    return [match] if match.holds(when) else []


@lru_cache(maxsize=1024)
def _as_rule(amount: int, key: str, group: str) -> ModifierRule:
    return ModifierRule(kind="modifier", on=(), add=amount, key=key, group=group)


def _strongest(matches: list[Match[ModifierRule]]) -> list[Match[ModifierRule]]:
    """One of each group. The same Edge twice over, or from two leaders, counts once.

    So does the same power from two casters. Other timed effects add up.
    """
    if len(matches) < 2:
        return matches
    best: dict[object, Match[ModifierRule]] = {}
    for match in matches:
        rule, source = match.rule, match.source
        repeats = source.is_power or source.in_block
        group = rule.group or ((source.name, id(rule)) if repeats else id(match))
        if group not in best or _strength(match) > _strength(best[group]):
            best[group] = match
    return list(best.values())


def _strength(match: Match[ModifierRule]) -> int:
    return abs(match.number(match.rule.add)) + abs(match.number(match.rule.step))


def _cancel(made: Adjustment, ignores: list[Match[IgnoreRule]]) -> None:
    """The narrowest go first, so that the broad ones are left the most to do."""
    left: Counter[Modifier] = Counter()
    for modifier in made.modifiers:
        left[modifier] += abs(modifier.amount)
    # Of the same rule twice over, the strongest comes last and is kept.
    by_strength = sorted(ignores, key=lambda each: each.number(each.rule.amount or 0))
    once = {(each.label, id(each.rule)): each for each in ignores}
    once |= {(each.label, id(each.rule)): each for each in by_strength}
    for match in sorted(once.values(), key=lambda each: _breadth(each.rule)):
        rule = match.rule
        met = [each for each in left if _concerns(rule, each) and left[each]]
        total = sum(left[each] for each in met)
        most = total if rule.amount is None else match.number(rule.amount)
        relief = (total + 1) // 2 if rule.half else min(most, total)
        if (rule.amount is None or rule.whole) and not rule.half:
            if not met or most < total:
                continue
            made.modifiers = [each for each in made.modifiers if each not in met]
            left -= Counter({each: left[each] for each in met})
        elif rule.least and rule.least >= relief:
            made.modifiers.append(Modifier(rule.least, match.label, match.key))
        elif relief > 0:
            made.modifiers.append(
                Modifier(-relief if rule.bonus else relief, match.label, match.key)
            )
            for each in met:
                taken = min(left[each], relief)
                left[each], relief = left[each] - taken, relief - taken
        else:
            continue
        if rule.limit:
            made.uses.append(match.use)


def _concerns(rule: IgnoreRule, modifier: Modifier) -> bool:
    if modifier.amount > 0:
        return modifier.key in rule.bonus
    return modifier.key in rule.penalty or not (rule.penalty or rule.bonus)


def _breadth(rule: IgnoreRule) -> tuple[bool, bool, int]:
    named = len(rule.penalty) + len(rule.bonus)
    return not named, rule.half or (rule.amount is not None and not rule.whole), named


@cache
def _no_row() -> RuleRow:
    return RuleRow(section="option", id="option", name="Option")
