"""What the rules make of a Trait roll or a damage roll, before any die is thrown."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache

from swtracker.core.events import Modifier, net
from swtracker.games.savage.dice import arithmetic
from swtracker.games.savage.dice.checks import FreeReroll, Rerolls, Toggle
from swtracker.games.savage.dice.traits import attribute_named
from swtracker.games.savage.model.world import World
from swtracker.games.savage.rules.kinds import Option, RerollRule
from swtracker.games.savage.rules.rulebook import Rulebook
from swtracker.games.savage.rules.spelling import slug
from swtracker.games.savage.stats import arcane, stats
from swtracker.games.savage.stats.facts import Chosen, Facts, matching
from swtracker.games.savage.stats.modifiers import Adjustment, adjustment, modifiers


def trait_selectors(world: World, trait: str) -> tuple[str, ...]:
    """`Knowledge (Battle)` is a roll of Knowledge too."""
    return _trait_selectors(world.rulebook, trait)


@lru_cache(maxsize=1024)
def _trait_selectors(book: Rulebook, trait: str) -> tuple[str, ...]:
    if not trait:
        return ("trait",)
    names = dict.fromkeys((slug(trait), slug(trait.partition("(")[0])))
    attribute = attribute_named(trait) or book.linked(trait)
    sorts = ("trait",) if attribute_named(trait) else ("trait", "skill")
    return (*sorts, *(f"trait:{each}" for each in names), f"linked:{attribute}")


def of_trait(facts: Facts, on: Sequence[str] = (), more: Iterable[Modifier] = ()) -> Adjustment:
    """`on` is what sort of roll it is, and `more` is the caller's own modifiers."""
    world, actor = facts.world, facts.actor
    selectors = (*trait_selectors(world, facts.trait), *on)
    state = [
        Modifier(stats.wound_penalty(actor, world), "Wounds", "wounds"),
        Modifier(arithmetic.fatigue_penalty(actor.fatigue), "Fatigue", "fatigue"),
    ]
    if "linked:agility" in selectors:
        weighed_down = stats.armor_penalty(actor, world)
        state.append(Modifier(weighed_down, "armor's Minimum Strength", "minimum-strength"))
    if facts.trait.title() in world.edition.charisma_skills:
        state.append(Modifier(stats.charisma(actor, world), "Charisma", "charisma"))
    return adjustment(selectors, facts, state, more)


def on_every_roll(world: World, who: str) -> list[Modifier]:
    return of_trait(Facts(world, world.cast[who])).modifiers


def rerolls(selectors: Sequence[str], facts: Facts) -> Rerolls:
    facts = facts.on(selectors)
    offered = matching(RerollRule, selectors, facts)
    free, forced = [], None
    # One that can be used only so often is kept for last.
    for match in sorted(offered, key=lambda each: each.rule.limit not in ("", "roll")):
        rule = match.rule
        use = None if rule.limit in ("", "roll") else match.use
        reroll = FreeReroll(match.label, use, rule.after_critical, rule.only_after)
        if rule.to == "attackers":
            forced = reroll
        elif not rule.cost:
            free += [reroll] * (1 if use else rule.uses)
    is_damage = "damage" in selectors
    bought = modifiers(("reroll:damage" if is_damage else "reroll:trait",), facts)
    refusal = "Rerolling damage takes the No Mercy Edge" if is_damage and not offered else ""
    return Rerolls(tuple(free), tuple(bought), refusal, forced)


def toggles(
    selectors: Sequence[str], facts: Facts, terms: Callable[[Facts], Adjustment]
) -> tuple[Toggle, ...]:
    """Each option of a roll that was not declared with it, as the difference that it would make."""
    known = [each for each in selectors if not each.startswith("attack")]
    offered = [
        each
        for each in matching(Option, known, facts.on(selectors))
        if not (each.rule.id in facts.picks or each.rule.for_several)
        and each.rule.id in facts.world.rulebook.toggles
    ]
    if not offered:
        return ()
    usual, free = terms(facts), rerolls(selectors, facts).free
    found: dict[str, Toggle] = {}
    for match in offered:
        option = match.rule
        for pick in (each for each in option.values if match.holds(each.when)):
            chosen = facts.but(picks={**facts.picks, option.id: Chosen(option, pick)})
            made = terms(chosen)
            word = option.id if option.is_switch else f"{option.id}:{pick.word}"
            uses = [each for each in made.uses if each not in usual.uses]
            found[word] = Toggle(
                word,
                pick.label,
                option.tip,
                add=net(made.modifiers) - net(usual.modifiers),
                free=tuple(each for each in rerolls(selectors, chosen).free if each not in free),
                uses=(*uses, match.use) if option.limit else tuple(uses),
                spares=tuple(each for each in usual.uses if each not in made.uses),
                cost=pick.cost,
                resisted_by=option.resisted_by,
            )
    left = arcane.pool(facts.world, facts.actor, facts.trait).left
    return tuple(each for each in found.values() if each.cost <= left)
