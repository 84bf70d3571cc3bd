"""A stat block that is imported again: what the new version takes over from the old."""

from collections.abc import Sequence
from typing import Any

from swtracker.core.wording import folded
from swtracker.games.savage.dice.traits import Die, attribute_named
from swtracker.games.savage.model.career import Advance, stated_career, with_career
from swtracker.games.savage.model.combatant import Combatant
from swtracker.games.savage.model.statblock import Feature, StatBlock
from swtracker.games.savage.model.world import World
from swtracker.games.savage.prep import advance_effects, advance_rules
from swtracker.games.savage.rules import spelling
from swtracker.games.savage.stats import abilities, derived

_FEATURES = ("edges", "hindrances", "abilities")
_FIGURES = ("pace", "running", "parry", "toughness", "charisma", "size", "power_points")


def updated_entry(old: StatBlock, new: StatBlock) -> StatBlock:
    """The new block, with what only the GM can have given: portrait, tags, notes and homebrew."""
    known = set(old.notes.splitlines())
    fresh = [line for line in new.notes.splitlines() if line not in known]
    tags = set(map(folded, old.tags))
    return new.but(
        portrait=new.portrait or old.portrait,
        tags=(*old.tags, *(tag for tag in new.tags if folded(tag) not in tags)),
        notes="\n".join([old.notes, *fresh]) if old.notes else new.notes,
        **{field: _with_homebrew(getattr(old, field), getattr(new, field)) for field in _FEATURES},
    )


def _with_homebrew(old: Sequence[Feature], new: Sequence[Feature]) -> tuple[Feature, ...]:
    before = {folded(each.name): each for each in old}
    found = []
    for each in new:
        had = before.pop(folded(each.name), each)
        own = each if each.effects else had
        found.append(each.but(text=each.text or had.text, effects=own.effects, trait=own.trait))
    return (*found, *(each for each in before.values() if each.effects))


def updated_hero(world: World, hero: Combatant, sheet: StatBlock) -> StatBlock:
    """The player's new sheet, with all that it does not speak of, and the Advances it lacks."""
    old = hero.block
    block = printed = _as_printed(_filled_in(old, sheet), sheet, hero)
    for advance in hero.career.history:
        block = _with_advance(world, old, block, advance)
    # The sheet's figures were worked out without those Advances.
    block = advance_effects.with_figures_moved(world, printed, block)
    unprinted = {name: getattr(old, name) for name in _FIGURES if not _gives(sheet, name)}
    moved = advance_effects.with_figures_moved(world, old, block.but(**unprinted))
    block = block.but(**{name: getattr(moved, name) for name in unprinted})
    stated = stated_career(sheet, hero.career)
    return with_career(block, stated if stated.count > hero.career.count else hero.career)


def _gives(sheet: StatBlock, figure: str) -> bool:
    return bool(getattr(sheet, figure) != StatBlock.model_fields[figure].default)


def _as_printed(filled: StatBlock, sheet: StatBlock, hero: Combatant) -> StatBlock:
    """A whole sheet that lists no Edges does not count those that Advances bought."""
    if sheet.edges or not sheet.attributes:
        return filled
    bought = {folded(each.names[0]) for each in hero.career.history if each.kind == "edge"}
    return filled.but(edges=tuple(e for e in filled.edges if folded(e.name) not in bought))


def _filled_in(old: StatBlock, sheet: StatBlock) -> StatBlock:
    new = updated_entry(old, sheet)
    kept: dict[str, Any] = {}
    for field in ("edges", "hindrances", "powers", "size", "vehicle"):
        if not getattr(sheet, field):
            kept[field] = getattr(old, field)
    if sheet.toughness is None and not sheet.armor:
        kept["armor"] = old.armor
    for field in ("attributes", "skills", "trait_notes", "figures"):
        given = getattr(sheet, field)
        spelling = {folded(name): name for name in given}
        before = {spelling.get(folded(name), name): v for name, v in getattr(old, field).items()}
        kept[field] = {**before, **given}
    # A player drops gear and trades Edges, but a curse or a claw is the GM's to take away.
    listed = {folded(each.name) for each in new.features}
    listed |= {folded(each.name) for each in new.weapons}
    unlisted = (each for each in old.abilities if folded(each.name) not in listed)
    kept["abilities"] = (*new.abilities, *unlisted)
    lists_gear = sheet.gear or any(not weapon.natural for weapon in sheet.weapons)
    weapons = (each for each in old.weapons if each.natural or not lists_gear)
    kept["weapons"] = (*new.weapons, *(each for each in weapons if folded(each.name) not in listed))
    kept["gear"] = sheet.gear if lists_gear else old.gear
    return new.but(**kept)


def _with_advance(world: World, old: StatBlock, block: StatBlock, advance: Advance) -> StatBlock:
    if had := advance.bought_off:
        left = advance_rules.lessened(had)
        kept = (left if folded(e.name) == folded(had.name) else e for e in block.hindrances)
        given_again = any(folded(e.name) == folded(had.name) and e != left for e in old.hindrances)
        return block if given_again else block.but(hindrances=tuple(filter(None, kept)))
    for name in advance.names:
        if advance.kind != "edge":
            if _worth(block, name) < _worth(old, name):
                block = advance_effects.stepped(block, name, 1)
        elif edge := _lacking(world, old, block, spelling.key(name)):
            block = advance_effects.with_figures_of(world, block, advance, 1)
            block = block.but(edges=(*block.edges, edge))
    return block


def _lacking(world: World, old: StatBlock, block: StatBlock, key: str) -> Feature | None:
    """The old block's Edge, if the new has fewer of it. A sheet may list only its greater form."""
    had = [each for each in old.edges if spelling.key(each.name) == key]
    held = [spelling.key(each.name) for each in block.edges]
    lesser = {spelling.key(row.replaces) for row in abilities.known(block, world)}
    if held.count(key) >= len(had):
        return None
    greater = f"improved{key}"
    return None if key in lesser or greater in held else had[0]


def _worth(block: StatBlock, trait: str) -> tuple[int, int]:
    attribute = attribute_named(trait)
    die: Die | None = block.attributes.get(attribute) if attribute else derived.skill(block, trait)
    return die.height if die else (0, 0)
