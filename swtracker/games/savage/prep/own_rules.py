"""Adding, changing and removing the campaign's own rules."""

import re
from itertools import chain, count
from typing import Any

from swtracker.core.commands import Command, Timing
from swtracker.core.frozen import without
from swtracker.core.refusal import Refused
from swtracker.core.wording import folded, listed, quoted
from swtracker.games.savage.combat.log import log
from swtracker.games.savage.model import checking
from swtracker.games.savage.model.homebrew import Homebrew
from swtracker.games.savage.model.statblock import StatBlock, Weapon
from swtracker.games.savage.model.world import Table, World, change
from swtracker.games.savage.prep import choosing_rules
from swtracker.games.savage.rules import spelling
from swtracker.games.savage.rules.predicates import vocabulary
from swtracker.games.savage.rules.rows import RuleRow, WeaponRow
from swtracker.games.savage.rules.rulebook import BadRow, Raw, Section, built_in
from swtracker.games.savage.stats import gear


def free_id(world: World, section: str, name: str) -> str:
    stem = spelling.slug(name.replace("_", " "))[:80].strip("-") or section
    taken = {*built_in(section), *world.homebrew.rows.get(section, {})}
    taken |= {*vocabulary()["people"]} if section == "status" else set()
    numbered = (f"{stem}-{number}" for number in count(2))
    return next(each for each in chain([stem], numbered) if each not in taken)


def new_faults(before: Homebrew, after: Homebrew) -> list[BadRow]:
    old = {each.row for each in before.faults}
    return [each for each in after.faults if each.row not in old]


def with_row(world: World, section: str, row_id: str, row: Raw) -> World:
    """Raises BadRow if the row is faulty, or would make another so."""
    after, path = world.homebrew.with_row(section, row_id, row), f"{section}.{row_id}"
    own_faults = [each for each in after.faults if each.row == path]
    if faults := own_faults or new_faults(world.homebrew, after):
        raise faults[0]
    return with_homebrew(world, after)


def with_homebrew(world: World, homebrew: Homebrew) -> World:
    """New Setting Rules come on, and those that are gone go off, as statuses that are gone do."""
    if sum(map(len, homebrew.rows.values())) > checking.MOST_ROWS:
        raise Refused(f"A campaign has at most {checking.MOST_ROWS:,} rules of its own")
    old, after = world.rulebook, world.but(homebrew=homebrew)
    settings = after.rulebook.settings
    on = {each for each in settings if each in world.rules or each not in old.settings}
    after = after.but(rules=tuple(sorted(on)))
    if world.homebrew.rows.get("status", {}).keys() <= homebrew.rows.get("status", {}).keys():
        return after
    return choosing_rules.converted(after, world.edition)


def copy_of(world: World, row: RuleRow, name: str, row_id: str) -> Raw:
    """It speaks of itself and of its own options wherever the original does."""
    written = world.rulebook.sections[row.section].written(row.id)
    options = {each.id for each in row.options if row.section != "power"}
    ids = {each: row_id if len(options) == 1 else f"{row_id}-{each}" for each in options}
    ids[row.id] = row_id

    def renamed(value: Any) -> Any:
        if isinstance(value, list):
            return [renamed(each) for each in value]
        if isinstance(value, dict):
            own = {"id": ids[value["id"]]} if value.get("id") in options else {}
            return {key: renamed(each) for key, each in value.items()} | own
        if isinstance(value, str):
            about = r"^(option:|with:|worn-off:|self:used:|\w+:under:)([^:]+)"
            if value == row.name:
                return name
            return re.sub(about, lambda found: found[1] + ids.get(found[2], found[2]), value)
        return value

    copy: Raw = renamed(without(written, "aliases", "only", "twin"))
    return copy | {"name": name}


def check_name_is_free(world: World, section: str, name: str) -> None:
    if taken := namesake(world, section, name):
        raise Refused(f"{quoted(taken.name)} has that name already; change it, or choose another")


class SetRow(Command):
    """A new row, or one that replaces the row with its id."""

    timing = Timing.ASIDE
    section: str
    id: str
    row: Raw

    def label(self, state: World) -> str:
        return f"change to the rule {self.row.get('name', self.id)}"

    def run(self, table: Table) -> None:
        is_new = table.state.rulebook.row(f"{self.section}.{self.id}") is None
        table.state = with_row(table.state, self.section, self.id, self.row)
        message = "{name} is added to the rules" if is_new else "{name} is changed"
        log(table, "library", message, name=self.row["name"])


class CopyRow(Command):
    timing = Timing.ASIDE
    name: str
    like: str
    """The section and id of the original."""

    def label(self, state: World) -> str:
        return f"addition of the rule {self.name}"

    def run(self, table: Table) -> None:
        world, name = table.state, " ".join(self.name.split())
        if not (row := world.rulebook.row(self.like)):
            raise Refused(f"There is no rule {quoted(self.like)}")
        check_name_is_free(world, row.section, name)
        row_id = free_id(world, row.section, name)
        table.state = with_row(world, row.section, row_id, copy_of(world, row, name, row_id))
        log(
            table,
            "library",
            "{name} is added to the rules, as a copy of {like}",
            name=name,
            like=row.name,
        )


def same_as(world: World, name: str, row: RuleRow) -> SetRow:
    check_name_is_free(world, row.section, name)
    alias = {"name": name, "means": f"{row.section}.{row.id}"}
    return SetRow(section="alias", id=free_id(world, "alias", name), row=alias)


class ResetRow(Command):
    """Takes away one of the campaign's own rows, which uncovers any that it replaced."""

    timing = Timing.ASIDE
    section: str
    id: str

    def _name(self, world: World) -> str:
        return str(world.homebrew.own.get(self.section, {}).get(self.id, {}).get("name", self.id))

    def label(self, state: World) -> str:
        return f"removal of the campaign's own {self._name(state)}"

    def run(self, table: Table) -> None:
        before, name = table.state.homebrew, self._name(table.state)
        if self.id not in before.own.get(self.section, {}):
            raise Refused(f"The campaign has no {quoted(name)} of its own")
        take_away(
            table, before.but(own=checking.less(before.own, {f"{self.section}.{self.id}"})), name
        )
        if self.id in table.state.rulebook.sections.get(self.section, {}):
            log(table, "library", "{name} is back as it was", name=name)
        else:
            log(table, "library", "{name} is removed from the rules", name=name)


def take_away(table: Table, left: Homebrew, what: str) -> None:
    """Refused while a rule that stays needs one that would go."""
    if faults := new_faults(table.state.homebrew, left):
        paths = (each.row.split(".", 1) for each in faults)
        names = listed(left.rows[section][row_id]["name"] for section, row_id in paths)
        raise Refused(f"{what} is needed by {names}; change or remove that first")
    table.state = with_homebrew(table.state, left)


def namesake(world: World, section: str, name: str) -> RuleRow | None:
    rows: Section[RuleRow] = world.rulebook.sections[section]
    found = rows.spelled(name)
    if section in checking.FOUND_BY_LETTERS or (found and folded(found.name) == folded(name)):
        return found
    return rows.own_called(name)


class GiveWeapon(Command):
    """Gives a weapon's figures to every stat block that has a weapon of its name."""

    timing = Timing.ASIDE
    id: str

    def label(self, state: World) -> str:
        return "change to a weapon's figures"

    def run(self, table: Table) -> None:
        world = table.state
        if not (row := world.rulebook.weapons.get(self.id)):
            raise Refused(f"The campaign has no weapon {quoted(self.id)}")
        names = carriers_of_other_figures(world, row)
        for each in world.cast.values():
            if (block := _armed(each.block, row)) is not each.block:
                change(table, each.id, block=block)
        library = {key: _armed(block, row) for key, block in world.library.items()}
        table.state = table.state.but(library=library)
        log(
            table,
            "library",
            "{weapon} is changed for {names}",
            weapon=row.name,
            names=listed(names) or "nobody",
        )


def _armed(block: StatBlock, row: WeaponRow) -> StatBlock:
    new = gear.weapon_of(row)
    weapons = tuple(
        new.but(name=each.name) if folded(each.name) == folded(row.name) else each
        for each in block.weapons
    )
    return block if weapons == block.weapons else block.but(weapons=weapons)


def carriers_of_other_figures(world: World, row: WeaponRow) -> list[str]:
    blocks = (*(each.block for each in world.cast.values()), *world.library.values())
    return list(dict.fromkeys(each.name for each in blocks if _armed(each, row) is not each))


def known_weapons(world: World) -> dict[str, Weapon]:
    """Of those with one name, the campaign's own beats the library's, and that the built-in one."""
    rows = world.rulebook.weapons
    usual = map(gear.weapon_of, rows.values())
    carried = (weapon for block in world.library.values() for weapon in block.weapons)
    own = (gear.weapon_of(row) for row in rows.values() if rows.own_called(row.name))
    by_name = {folded(each.name): each for each in (*usual, *carried, *own)}
    return {each.name: each for each in by_name.values()}
