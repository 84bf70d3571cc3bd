"""Which column of a sheet holds what. It is guessed, and the GM can change it."""

import re
from collections.abc import Sequence
from typing import Literal

from swtracker.core.record import Record
from swtracker.games.savage.dice.traits import ATTRIBUTES
from swtracker.games.savage.formats.reader import vocabulary

Rows = tuple[tuple[str, ...], ...]
HEADER_ROWS = 30
"""How far down the header is looked for."""
_SAMPLE = 500
"""How many of a column's filled cells say what it holds."""

_RENAMED = {
    "ignore": "Leave out",
    "skill": "The skill in the header",
    "both": "Hindrances and Edges",
    "abilities": "Special Abilities",
    "speeds": "Acc/Top Speed",
    "figure": "An extra figure",
    "text": "Stat block text",
    "data": "Exact",
}
_KINDS = (
    *("ignore", "name", "wild_card", *ATTRIBUTES, "attributes", "skill", "skills"),
    *("pace", "running", "parry", "toughness", "armor", "size", "charisma", "power_points"),
    *("edges", "hindrances", "both", "gear", "powers", "abilities"),
    *("handling", "top_speed", "acceleration", "speeds", "crew"),
    *("figure", "text", "tags", "notes", "data"),
)
COLUMNS = {kind: _RENAMED.get(kind, vocabulary.spaced(kind).title()) for kind in _KINDS}
"""Everything that a column can hold, with the words to offer it in."""


class Layout(Record):
    header_row: int
    """Counted from 0, or -1 if there is none. The rows above it are titles."""
    columns: tuple[str, ...]
    """A key of COLUMNS for each column."""
    dice: Literal["sides", "steps"] = "sides"
    """What a bare number means: 4 is a d4 in sides, and a d10 in steps, where 1 is a d4."""


def known_kind(header: str) -> str:
    words = vocabulary.spaced(header).casefold().strip("?:*. ")
    for word in (words, re.sub(r" ?\(.*\)$| die$", "", words), words.replace(" ", "")):
        key = (
            vocabulary.COLUMN_WORDS.get(word)
            or vocabulary.attribute_named(word)
            or vocabulary.key_of(word)
        )
        if key:
            return {"kind": "figure", "prose": "notes", "heading": "text"}.get(key, key)
        if vocabulary.skill_named(word):
            return "skill"
    return ""


def header_score(row: Sequence[str]) -> int:
    return len({known_kind(cell) for cell in row[:200] if 0 < len(cell) < 40} - {"", "ignore"})


def guess_layout(rows: Rows, header_row: int | None = None) -> Layout:
    if header_row is None:
        scores = [header_score(row) for row in rows[:HEADER_ROWS]]
        header_row = scores.index(max(scores)) if any(scores) else -1
    headers = rows[header_row] if header_row >= 0 else ()
    body = [row for row in rows[header_row + 1 :] if any(row) and row != headers]
    values: list[list[str]] = [[] for _ in max([headers, *body], key=len)]
    for row in body:
        for cells, cell in zip(values, row, strict=False):
            if cell and len(cells) < _SAMPLE:
                cells.append(cell)
    width = len(values)
    titles = [*headers, *[""] * (width - len(headers))]
    kinds = [known_kind(title) for title in titles]
    numbers = [
        int(cell)
        for kind, cells in zip(kinds, values, strict=True)
        if kind in ATTRIBUTES or kind == "skill"
        for cell in cells
        if re.fullmatch(r"[0-9]{1,2}", cell)
    ]
    steps = sum(each in (1, 2, 3, 5) for each in numbers) > sum(
        each in (6, 8, 10, 12) for each in numbers
    )
    for index in [index for index, kind in enumerate(kinds) if kind == "name"][1:]:
        kinds[index] = "figure"
    if "name" not in kinds:
        worded = (index for index in range(width) if not kinds[index] and _is_worded(values[index]))
        if (first := next(worded, None)) is not None:
            kinds[first] = "name"
    for index in range(width):
        among_skills = bool(numbers) and index > 0 and kinds[index - 1] == "skill"
        kinds[index] = kinds[index] or _unknown_kind(
            titles[index], values[index], among_skills, steps
        )
    return Layout(header_row, tuple(kinds), "steps" if steps else "sides")


def _is_worded(cells: list[str]) -> bool:
    return any(re.search(r"[^\W\d]{2}", cell) for cell in cells)


def _unknown_kind(title: str, cells: list[str], among_skills: bool, steps: bool) -> str:
    if not title:
        return "notes" if _is_worded(cells) else "ignore"
    bare = "|[0-5]" if steps else "|0|4|6|8|10|12"
    die = re.compile(r"(?i)d ?\d+(?:[-+−]\d+)?|[-–—]" + (bare if among_skills else ""))
    if (cells or among_skills) and all(die.fullmatch(cell) for cell in cells):
        return "skill"
    return "figure"
