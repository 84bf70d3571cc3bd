"""Packs of rules, which are copied into the campaign."""

from collections.abc import Collection
from functools import cache

from swtracker.core.commands import Command, Timing
from swtracker.core.refusal import Refused
from swtracker.core.wording import counted, folded, listed, quoted
from swtracker.games.savage.combat.log import log
from swtracker.games.savage.model import checking
from swtracker.games.savage.model.homebrew import Homebrew, Pack
from swtracker.games.savage.model.statblock import StatBlock
from swtracker.games.savage.model.world import Table, World
from swtracker.games.savage.prep import own_rules
from swtracker.games.savage.prep.library.commands import Shelve
from swtracker.games.savage.rules import spelling
from swtracker.games.savage.rules.rows import RuleRow
from swtracker.games.savage.rules.rulebook import Rows
from swtracker.games.savage.stats import abilities


def named(world: World, name: str) -> Pack | None:
    return next((each for each in world.homebrew.packs if folded(each.name) == folded(name)), None)


def with_pack(world: World, pack: Pack) -> Homebrew:
    """It takes the place of one with its name."""
    old, packs = named(world, pack.name), world.homebrew.packs
    if old:
        return world.homebrew.but(packs=tuple(pack if each is old else each for each in packs))
    return world.homebrew.but(packs=(*packs, pack))


def overridden(world: World, pack: Pack) -> list[str]:
    """The names of the rows now in force that it would replace."""
    found = []
    for section, row_id, row in checking.each_row(pack.rows):
        rows = world.rulebook.sections[section]
        old = rows.get(row_id) or own_rules.namesake(world, section, row["name"])
        if old and old.id not in world.homebrew.own.get(section, {}):
            source = world.homebrew.pack_of(section, old.id)
            if source is None or source is not named(world, pack.name):
                found.append(f"{old.name} (of {source.name})" if source else old.name)
    return found


def outranked(world: World, pack: Pack) -> list[str]:
    """The names of its rows that the campaign's own would still replace."""
    return [
        row["name"]
        for section, row_id, row in checking.each_row(pack.rows)
        if world.homebrew.own.get(section, {}).get(row_id, row) != row
    ]


def paths_of(rows: Rows) -> set[str]:
    return {f"{section}.{row_id}" for section, row_id, _ in checking.each_row(rows)}


def users(world: World, paths: Collection[str]) -> list[str]:
    """The characters and stat blocks that name any of these rows."""
    book, sections = world.rulebook, {each.partition(".")[0] for each in paths}
    aliases = {spelling.key(e.name) for e in book.aliases.values() if f"alias.{e.id}" in paths}

    def is_wanted(row: RuleRow | None) -> bool:
        return row is not None and f"{row.section}.{row.id}" in paths

    # A large library has few different names, and each is looked up once.
    @cache
    def names_one(section: str, name: str, text: str = "") -> bool:
        if section == "gear":
            return any(map(is_wanted, book.gear.mentioned_in(name)))
        if section in ("skill", "weapon"):
            return is_wanted(book.sections[section].own_called(name))
        row = book.powers.named(name) if section == "power" else book.feature(name, section, text)
        return is_wanted(row) or spelling.keys(name)[1] in aliases

    def uses(block: StatBlock) -> bool:
        names = [
            (section, each.name, each.text[:12])
            for field, section in {**abilities.SECTIONS, "powers": "power"}.items()
            for each in getattr(block, field)
        ]
        if "skill" in sections:
            names += [("skill", name, "") for name in block.skills]
        if "weapon" in sections:
            names += [("weapon", e, "") for e in (*block.gear, *(w.name for w in block.weapons))]
        if "gear" in sections:
            things = (*block.gear, *(f"{each.name}; {each.notes}" for each in block.weapons))
            names += [("gear", each, "") for each in things]
        return any(names_one(*each) for each in names)

    parked = (each for fight in world.parked.values() for each in fight.cast.values())
    found = [
        each.name
        for each in (*world.cast.values(), *parked)
        if uses(each.block) or any(f"status.{status.name}" in paths for status in each.statuses)
    ]
    found += [block.name for block in world.library.values() if uses(block)]
    return list(dict.fromkeys(found))


def contents(pack: Pack, blocks: Collection[StatBlock] = ()) -> str:
    rows = sum(map(len, pack.rows.values()))
    parts = ((rows, "rule"), (len(blocks), "stat block"))
    return listed(counted(count, thing) for count, thing in parts if count) or "no rules"


class AddPack(Command):
    timing = Timing.ASIDE
    pack: Pack
    blocks: tuple[StatBlock, ...] = ()

    def label(self, state: World) -> str:
        return f"addition of the pack {self.pack.name}"

    def run(self, table: Table) -> None:
        world, pack = table.state, self.pack
        after = with_pack(world, pack)
        if faults := own_rules.new_faults(world.homebrew, after):
            raise Refused(f"{pack.name} does not fit the rules that are here. {faults[0]}")
        table.state = own_rules.with_homebrew(world, after)
        if self.blocks:
            Shelve(blocks=self.blocks, clash="skip").run(table)
        verb = "Updated" if named(world, pack.name) else "Added"
        parts = [f"{verb} the pack {pack.name}, with {contents(pack, self.blocks)}"]
        if names := overridden(world, pack):
            parts.append(f"It overrides {listed(names, most=20)}")
        if names := outranked(world, pack):
            parts.append(f"The campaign keeps its own {listed(names, most=20)}")
        log(table, "library", "{outcome}", outcome=". ".join(parts))


class RemovePack(Command):
    """Its stat blocks stay in the library."""

    timing = Timing.ASIDE
    name: str

    def label(self, state: World) -> str:
        return f"removal of the pack {self.name}"

    def run(self, table: Table) -> None:
        world = table.state
        if not (pack := named(world, self.name)):
            raise Refused(f"The campaign has no pack called {quoted(self.name)}")
        left = tuple(each for each in world.homebrew.packs if each is not pack)
        own_rules.take_away(table, world.homebrew.but(packs=left), pack.name)
        if names := users(world, paths_of(pack.rows)):
            message = "Removed the pack {pack}, which was used by {names}"
            log(table, "library", message, pack=pack.name, names=listed(names, most=20))
        else:
            log(table, "library", "Removed the pack {pack}, which nobody used", pack=pack.name)
