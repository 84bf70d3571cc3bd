"""Checking rows that someone else has written: each by itself, and then against each other."""

import re
from collections.abc import Container, Iterator
from functools import partial
from graphlib import CycleError, TopologicalSorter
from typing import Any

from pydantic import ValidationError

from swtracker.core.frozen import without
from swtracker.core.nesting import deeper
from swtracker.core.wording import listed, quoted
from swtracker.games.savage.model.statblock import StatBlock
from swtracker.games.savage.rules import spelling
from swtracker.games.savage.rules.kinds import Option
from swtracker.games.savage.rules.power_steps import SummonStep
from swtracker.games.savage.rules.predicates import vocabulary
from swtracker.games.savage.rules.rows import PowerModifierRow, PowerRow, RuleRow
from swtracker.games.savage.rules.rulebook import (
    VARIANTS,
    BadRow,
    Raw,
    Rows,
    Rulebook,
    built_in,
    in_edition,
    is_among,
    rulebook,
    validated,
    why_of,
)

MOST_ROWS = 2000
DEEPEST = 16
LONGEST_TEXT = 2000
LONGEST_LIST = 200
MOST_RULES = 60
"""Rules and steps in one row, however they are nested."""
ID_PATTERN = r"[^\W_]+(?:-[^\W_]+)*"
_EDITIONS = (("swade", "swade"), ("swade", "early"), ("deluxe", "deluxe"))
_FEATURES = ("edge", "hindrance", "ability")
FOUND_BY_LETTERS = (*_FEATURES, "power", "alias")
"""Stat blocks name these rows, and only the letters of a name count."""
_ROLL_WORDS = ("die", "total", "crit", "auto", "ask", "with", "on", "vs")
_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def kinds() -> dict[str, type[RuleRow]]:
    """The sections that a pack can have. Saved stat blocks name effects, so those are fixed."""
    sections = without(rulebook("swade").sections, "effect")
    return {name: each.kind for name, each in sections.items()}


def each_row(rows: Rows) -> Iterator[tuple[str, str, Raw]]:
    for section, by_id in rows.items():
        for row_id, row in by_id.items():
            yield section, row_id, row


def faults(rows: Rows, file: str) -> Iterator[BadRow]:
    """The rows that cannot be used, and then any that need one of those."""
    while new := list(_row_faults(rows, file)) or list(_joint_faults(rows, file)):
        yield from new
        rows = less(rows, {each.row for each in new})


def less(rows: Rows, paths: Container[str]) -> Rows:
    left = {
        section: {key: row for key, row in by_id.items() if f"{section}.{key}" not in paths}
        for section, by_id in rows.items()
    }
    return {section: by_id for section, by_id in left.items() if by_id}


def _row_faults(rows: Rows, file: str) -> Iterator[BadRow]:
    known, exists = kinds(), partial(is_among, rows)
    for section, row_id, row in each_row(rows):
        path = f"{section}.{row_id}"
        if section not in known:
            yield BadRow(file, path, section, f"a section is one of {listed(known, 'or', most=30)}")
        elif fault := _shape_fault(row_id, row):
            yield BadRow(file, path, *fault)
        else:
            try:
                for variant in ("", *(each for each in VARIANTS if each in row)):
                    keys = without(row, *VARIANTS) | row.get(variant, {})
                    checked = validated(known[section], section, row_id, keys, file, exists)
                    if fault := next(_faults_of(checked), None):
                        raise BadRow(file, path, *fault)
            except BadRow as bad:
                yield BadRow(file, path, f"{variant}.{bad.key}".removeprefix("."), bad.why)


def _shape_fault(row_id: str, row: Raw) -> tuple[str, str] | None:
    if not re.fullmatch(ID_PATTERN, row_id) or row_id != row_id.casefold() or len(row_id) > 90:
        return "id", "an id is a few words in small letters, joined by hyphens"
    if deeper(row, DEEPEST):
        return "rules", f"it is nested more than {DEEPEST} levels deep"
    for key in ("id", "section"):
        if key in row:
            return key, "there is no such key"
    for variant in VARIANTS:
        if not isinstance(row.get(variant, {}), dict):
            return variant, "it must be a table of the keys that differ"
    parts = list(_parts(row, ""))
    if sum(key.endswith((".kind", ".do")) for key, _ in parts) > MOST_RULES:
        return "rules", f"a row has at most {MOST_RULES} rules and steps"
    return next(((key, why) for key, value in parts if (why := _value_fault(value))), None)


def _parts(value: Any, key: str) -> Iterator[tuple[str, Any]]:
    yield key.removeprefix("."), value
    if isinstance(value, dict):
        for name, each in value.items():
            yield from _parts(each, f"{key}.{name}")
    elif isinstance(value, list):
        for number, each in enumerate(value, 1):
            yield from _parts(each, f"{key}[{number}]")


def _value_fault(value: Any) -> str:
    if isinstance(value, str):
        if _CONTROLS.search(value):
            return "it holds a control character"
        return (
            f"a text has at most {LONGEST_TEXT:,} characters" if len(value) > LONGEST_TEXT else ""
        )
    if isinstance(value, list | dict):
        return f"a list has at most {LONGEST_LIST} entries" if len(value) > LONGEST_LIST else ""
    return "" if isinstance(value, int) else "it must be a text, a whole number, true or false"


def _faults_of(row: RuleRow) -> Iterator[tuple[str, str]]:
    """What its model allows, but play could not use."""
    if row.name != " ".join(row.name.split()):
        yield "name", "a name is one line, with single spaces between its words"
    if row.section == "status" and row.id in vocabulary()["people"]:
        yield "id", f"`self:{row.id}` has another meaning, so a status needs another id"
    for option in row.options:
        if option.id in _ROLL_WORDS or re.fullmatch(r"[+-]?\d+", option.id):
            yield "rules", f"an option cannot be called {option.id}, which is typed for a roll"
    if isinstance(row, PowerModifierRow) and not _can_count(row):
        yield "rules", "a power's modifier needs an option, by which it is chosen"
    if row.section == "option" and not _picks(row) >= _built_in_picks(row.id):
        yield "rules", "a combat option must keep the choices that it has, in its first option"
    summons = row.steps if isinstance(row, PowerRow) else ()
    for part in (part for step in summons if isinstance(step, SummonStep) for part in step.parts):
        try:
            StatBlock.model_validate({"name": row.name, **part.block})
        except ValidationError as error:
            fault = error.errors()[0]
            yield f"steps.parts.block.{fault['loc'][0]}", why_of(fault)


def _picks(row: RuleRow) -> set[tuple[str, str]]:
    return {(option.id, pick.word) for option in row.options[:1] for pick in option.values}


def _built_in_picks(row_id: str) -> set[tuple[str, str]]:
    rows = filter(None, (rulebook(game).common.get(row_id) for game in ("swade", "deluxe")))
    picks = [_picks(row) for row in rows]
    return set.intersection(*picks) if picks else set()


def _joint_faults(rows: Rows, file: str) -> Iterator[BadRow]:
    found: dict[str, BadRow] = {}
    for game, variant in _EDITIONS:
        own = {section: in_edition(by_id, game, variant) for section, by_id in rows.items()}
        book = Rulebook(game, variant, rows)
        for path, key, why in (*_misnamed(own), *_dangling(own, book), *_circles(own, book)):
            found.setdefault(path, BadRow(file, path, key, why))
    yield from found.values()


def _misnamed(own: Rows) -> Iterator[tuple[str, str, str]]:
    for section in FOUND_BY_LETTERS:
        seen: dict[str, str] = {}
        for row_id, row in own.get(section, {}).items():
            path = f"{section}.{row_id}"
            if not all(map(spelling.key, (row["name"], *row.get("aliases", ())))):
                yield path, "name", "a name needs a letter"
            elif (first := seen.setdefault(spelling.key(row["name"]), row_id)) != row_id:
                other = quoted(own[section][first]["name"])
                yield path, "name", f"it has the same letters as {other}, and only letters count"


def _dangling(own: Rows, book: Rulebook) -> Iterator[tuple[str, str, str]]:
    def is_anywhere(section: str, row_id: str) -> bool:
        if section not in book.sections:
            return False
        return row_id in book.sections[section] or row_id in built_in(section)

    for section, row_id, row in each_row(own):
        path = f"{section}.{row_id}"
        if section == "alias":
            meant, _, meant_id = row["means"].partition(".")
            if meant not in (*_FEATURES, "power") or not is_anywhere(meant, meant_id):
                yield path, "means", f"there is no ability or power {quoted(row['means'])}"
        if row.get("replaces") and not is_anywhere(section, row["replaces"]):
            yield path, "replaces", f"there is no {section} {quoted(row['replaces'])}"
        for name in _granted(row):
            if not any(
                each.feature(name) for each in (book, rulebook("swade"), rulebook("deluxe"))
            ):
                yield path, "rules", f"it grants {quoted(name)}, which the tracker does not know"
        for modifier in row.get("modifiers", ()) if section == "power" else ():
            if not is_anywhere("modifier", modifier):
                yield path, "modifiers", f"there is no modifier {quoted(modifier)}"


def _granted(row: Raw) -> list[str]:
    return [rule["row"] for rule in row.get("rules", ()) if rule["kind"] == "grant"]


def _circles(own: Rows, book: Rulebook) -> Iterator[tuple[str, str, str]]:
    def links(key: str, section: str, row: Raw) -> list[str]:
        if key == "rules":
            granted = filter(None, map(book.feature, _granted(row)))
            return [f"{each.section}.{each.id}" for each in granted]
        ids = row.get(key, [])
        return [f"{section}.{each}" for each in ([ids] if isinstance(ids, str) else ids) if each]

    for key, verb, sections in (
        ("rules", "grant", _FEATURES),
        ("replaces", "replace", _FEATURES),
        ("implies", "imply", ("status",)),
        ("leaves", "leave", ("status",)),
    ):
        if not any(links(key, e, row) for e in sections for row in own.get(e, {}).values()):
            continue
        graph = {
            f"{section}.{row_id}": links(key, section, book.sections[section].written(row_id))
            for section in sections
            for row_id in book.sections[section]
        }
        try:
            TopologicalSorter(graph).prepare()
        except CycleError as error:
            circle = error.args[1]
            ours = {f"{section}.{row_id}" for section, row_id, _ in each_row(own)}
            first = next((each for each in circle if each in ours), min(ours))
            yield first, key, f"rows {verb} each other in a circle: {listed(circle[1:])}"


def _can_count(row: PowerModifierRow) -> bool:
    """A general one's rules hold for every casting, but anything else waits to be chosen."""
    always = row.general and row.rules and not (row.steps or row.lasting or row.area)
    return bool(always) or any(isinstance(each, Option) for each in row.rules)
