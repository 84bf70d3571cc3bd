"""Puts the parts of a stat block into the words that the text reader takes back.

Words that would be misread are quoted, one item at a time, so that ordinary blocks stay plain.
"""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import product
from typing import Any, TypeVar

from swtracker.games.savage.dice.traits import ATTRIBUTES
from swtracker.games.savage.formats.reader.literal import quote
from swtracker.games.savage.formats.text import read_part
from swtracker.games.savage.model.statblock import Feature, Power, StatBlock, Weapon

T = TypeVar("T")
Spelling = Callable[[str], str]


def _trait(
    key: str, is_attribute: bool, die: str | None, note: str, name: Spelling, text: Spelling
) -> str:
    written = key.title() if is_attribute else name(key)
    if die is None and note in ("-", "—", "n/a"):
        return f"{written} {note}"
    return f"{written} {die or '—'}" + (f" ({text(note)})" if note or not die else "")


def feature(item: Feature, name: Spelling, text: Spelling) -> str:
    return name(item.name) + (f": {text(item.text)}" if item.text else "")


def power(item: Power, name: Spelling, text: Spelling) -> str:
    details = [] if item.cost is None else [f"{item.cost} PP"]
    if item.duration is not None:
        details.append(f"Duration {item.duration}" if item.duration else "Instant")
    head = name(item.name) + (f" ({', '.join(details)})" if details else "")
    return head + (f": {text(item.text)}" if item.text else "")


def details(item: Weapon, text: Spelling) -> list[str]:
    details = [f"Range {'/'.join(map(str, item.range))}"] if item.range else []
    plain = item.damage.startswith("Str") and not item.range
    details.append(item.damage if plain else f"Damage {item.damage or '—'}")
    optional = (
        (item.ap, f"AP {item.ap}"),
        (item.rof != 1, f"RoF {item.rof}"),
        (item.shots, f"Shots {item.shots}"),
        (item.reach, f"Reach {item.reach}"),
        (item.parry, f"Parry {item.parry:+}"),
        (item.heavy, "Heavy Weapon"),
        (item.skill, f"Skill {text(item.skill)}"),
    )
    return details + [words for given, words in optional if given]


def carried(item: Weapon, name: Spelling, text: Spelling) -> str:
    parts = details(item, text) + (["Natural"] if item.natural else [])
    if item.notes:
        parts.append(text(item.notes))
    return f"{name(item.name)} ({', '.join(parts)})"


def natural(item: Weapon, name: Spelling, text: Spelling) -> str:
    notes = f". {text(item.notes)}" if item.notes else ""
    return f"{name(item.name)}: {', '.join(details(item, text))}{notes}"


def words(item: str, name: Spelling, text: Spelling) -> str:
    return name(item)


Entry = tuple[Callable[[Spelling, Spelling], str], dict[str, Any]]
"""How to write one item, and the fields that it should read back as."""


def entries(
    write: Callable[[T, Spelling, Spelling], str], field: str, items: Sequence[T]
) -> list[Entry]:
    return [(partial(write, item), {field: (item,)}) for item in items]


def traits(block: StatBlock, field: str) -> list[Entry]:
    dice, notes = getattr(block, field), block.trait_notes
    noted = [key for key in ATTRIBUTES if key in dice or key in notes]
    found: list[Entry] = []
    for key in noted if field == "attributes" else dice:
        die, note = dice.get(key), notes.get(key, "")
        own = {field: {key: die} if die else {}, "trait_notes": {key: note} if note else {}}
        found.append((partial(_trait, key, field == "attributes", die, note), own))
    return found


def section(label: str, items: list[Entry]) -> str:
    """The plainest wording of a list that reads back as it."""
    for careful in (False, True):
        written = [_safest(label, item) if careful else item[0](str, str) for item in items]
        for text in (_joined(written), _joined(written, bulleted=True)):
            if not items or _reads_back(label, text, items):
                return text
    return _joined([write(quote, quote) for write, _ in items])


def _joined(items: Sequence[str], bulleted: bool = False) -> str:
    """With commas, unless any item has a description."""
    if bulleted or any(": " in item for item in items):
        return "\n".join(f"• {item}" for item in items)
    return ", ".join(items)


def _safest(label: str, entry: Entry) -> str:
    spellings: tuple[Spelling, ...] = (str, quote)
    for spelling in product(spellings, repeat=2):
        if _reads_back(label, _joined([text := entry[0](*spelling)]), [entry]):
            break
    return text


def _reads_back(label: str, text: str, items: list[Entry]) -> bool:
    wanted: dict[str, Any] = {}
    for _, fields in items:
        for field, value in fields.items():
            had = wanted.get(field, type(value)())
            wanted[field] = had | value if isinstance(value, dict) else had + value
    block = read_part(f"{label}: {text}", "").block
    return not block.notes and all(
        _worded(getattr(block, key)) == _worded(wanted[key]) for key in wanted
    )


def _worded(value: Any) -> Any:
    """A feature is written as its name and text, whatever else it holds."""
    if isinstance(value, tuple):
        return [(each.name, each.text) if isinstance(each, Feature) else each for each in value]
    return value
