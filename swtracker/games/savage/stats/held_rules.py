"""The rules that someone has now: everyone's, and those of their block, statuses and effects."""

from collections.abc import Callable, Collection, Iterator, Sequence
from functools import lru_cache
from typing import Literal

from swtracker.games.savage.model.combatant import Combatant, Timed
from swtracker.games.savage.model.world import World
from swtracker.games.savage.rules.index import Entry, Index, Source, entries_of, indexed
from swtracker.games.savage.rules.rows import PowerRow
from swtracker.games.savage.rules.rulebook import Rulebook
from swtracker.games.savage.rules.spelling import slug
from swtracker.games.savage.stats import abilities, counters, statuses


@lru_cache(maxsize=64)
def common(book: Rulebook, settings: tuple[str, ...]) -> Index:
    rows = (*book.common.values(), *(book.settings[e] for e in settings if e in book.settings))
    shared = (each for each in book.counters.values() if each.shared)
    return indexed(entries_of(Source(row, row.name) for row in (*rows, *shared)))


@lru_cache(maxsize=64)
def _of_counters(book: Rulebook, ids: tuple[str, ...]) -> Index:
    return indexed(entries_of(Source(book.counters[e], book.counters[e].name) for e in ids))


@lru_cache(maxsize=1024)
def _of_statuses(book: Rulebook, names: tuple[str, ...]) -> Index:
    rows = filter(None, map(book.statuses.get, names))
    return indexed(entries_of(Source(row, row.name) for row in rows))


def of_effect(book: Rulebook, effect: Timed) -> Iterator[Entry]:
    entries = entries_of(abilities.of_effects(book, effect.name, effect.effects, effect.trait))
    entries = [Entry(rule, source._replace(key=slug(effect.rule))) for rule, source in entries]
    if row := book.row(effect.row):
        source = Source(row, effect.name, amount=effect.amount, trait=effect.trait)
        entries += [Entry(each, source) for each in row.lasting]
    for rider in filter(None, map(book.modifiers.get, effect.modifiers)):
        entries += [Entry(each, Source(rider, rider.name)) for each in rider.lasting]
    for rule, source in entries:
        yield Entry(
            rule,
            source._replace(
                against=effect.against,
                facts=effect.facts,
                by=effect.caster or effect.source,
                since=effect.since,
                for_weapon=effect.weapon,
                is_power=bool(effect.caster),
            ),
        )


def _counting(combatant: Combatant, book: Rulebook) -> Iterator[Timed]:
    """The same power from two casters counts once, at its strongest. Its modifiers all count."""
    seen = set()
    weaker = []
    for each in sorted(combatant.effects, key=lambda e: "effect:raise" not in e.facts):
        row = book.row(each.row) if each.caster else None
        if isinstance(row, PowerRow) and not row.for_each_caster:
            own = (f"with:{option.id}" for option in row.options)
            chosen = tuple(fact for key in own for fact in each.facts if fact.startswith(key))
            casting = (row.id, each.trait, each.weapon, chosen)
            if casting in seen:
                weaker.append(each)
            seen.add(casting)
    return (e.but(effects={}, row="") if e in weaker else e for e in combatant.effects)


def own(combatant: Combatant, book: Rulebook) -> Index:
    """Those of their stat block, injuries and timed effects."""
    if not (combatant.effects or combatant.injuries):
        return abilities.index(combatant.block, book)
    if book not in combatant.rules_by_book:
        also = [each.effect for each in combatant.injuries if each.effect]
        also += [each.name for each in combatant.effects if each.ability]
        also += [each.lends for each in combatant.effects if each.lends]
        entries = entries_of(abilities.sources(combatant.block, book, also))
        entries += [entry for each in _counting(combatant, book) for entry in of_effect(book, each)]
        combatant.rules_by_book[book] = indexed(entries)
    return combatant.rules_by_book[book]


def personal(world: World, combatant: Combatant) -> tuple[Index, ...]:
    book, kept = world.rulebook, combatant.all_rules_by_book
    # A grappler's statuses depend on whom they hold.
    if book in kept and not combatant.grappling:
        return kept[book]
    found: tuple[Index, ...] = (own(combatant, book),)
    if now := statuses.current(combatant, world):
        found = (_of_statuses(book, tuple(now)), *found)
    if book.counters.own:
        rows = (row for row in book.counters.values() if row.rules and counters.has(combatant, row))
        found = (*found, _of_counters(book, tuple(row.id for row in rows)))
    kept[book] = found
    return found


def looked_up(
    world: World,
    combatant: Combatant,
    kind: str,
    to: Literal["self", "attackers"],
    selectors: Sequence[str],
    lent: tuple[Index, ...] = (),
) -> Sequence[Entry]:
    """Their rules of one kind on any of these selectors, each once."""
    key, kept = (world.rulebook, world.rules, kind, to, *selectors), combatant.lookups
    # A grappler's statuses depend on whom they hold.
    lasts = not combatant.grappling
    for index in lent:
        if any((kind, to, each) in index for each in selectors):
            lasts = False
    if lasts and (known := kept.get(key)) is not None:
        return known
    everyones = (common(world.rulebook, world.rules),) if to == "self" else ()
    found = {
        id(entry): entry
        for index in (*personal(world, combatant), *lent, *everyones)
        for selector in selectors
        for entry in index.get((kind, to, selector), ())
    }
    entries = tuple(found.values())
    if lasts:
        kept[key] = entries
    return entries


def for_allies(world: World) -> dict[tuple[str, str], list[tuple[Combatant, Entry]]]:
    """The rules that reach from one character to others on their side, by kind and selector."""
    if "allies" not in world.memo:
        found: dict[tuple[str, str], list[tuple[Combatant, Entry]]] = {}
        book = world.rulebook
        for each in world.present:
            for (kind, to, selector), entries in own(each, book).items():
                if to in ("allies", "troops") and not each.out:
                    found.setdefault((kind, selector), []).extend((each, e) for e in entries)
        world.memo["allies"] = found
    reaching: dict[tuple[str, str], list[tuple[Combatant, Entry]]] = world.memo["allies"]
    return reaching


def may_reach(world: World, keys: Collection[tuple[str, str]]) -> Callable[[Combatant], bool]:
    """A quick test for having a rule of any of these kinds and selectors. Few of hundreds do."""
    own_keys = [(kind, "self", selector) for kind, selector in keys]
    everyones = common(world.rulebook, world.rules)
    if not (for_allies(world).keys().isdisjoint(keys) and everyones.keys().isdisjoint(own_keys)):
        return lambda each: True
    return lambda each: not all(e.keys().isdisjoint(own_keys) for e in personal(world, each))
