"""Writes a record whose keys are anybody's choice as labelled lines, matching keys by alias."""

import json
import re
from collections.abc import Mapping
from typing import Any

from swtracker.core.wording import sentence
from swtracker.games.savage.dice.traits import ATTRIBUTES
from swtracker.games.savage.formats.reader import vocabulary

_HOUSEKEEPING = frozenset(
    {"layout", "statblock", "image", "cssclass", "cssclasses", "aliases", "columns", "dice"}
    | {"img", "portrait", "picture", "token", "avatar", "banner", "art"}
    | {"id", "uuid", "created", "updated", "modified", "date", "publish", "ruleset"}
)
_ALIASES = {
    "traits": "abilities",
    "actions": "abilities",
    "speed": "pace",
    "features": "abilities",
    "title": "name",
}
_NAME_KEYS = ("name", "skill", "weapon", "attack")
_DIE_KEYS = ("value", "die", "dice", "sides")
_TEXT_KEYS = (*_DIE_KEYS, "desc", "description", "notes", "text", "effect")


def labelled_lines(record: Mapping[Any, Any]) -> list[str]:
    # Special Abilities go last, since any `Name: text` line after them would be one more.
    lines: dict[str, list[str]] = {"name": [], "attributes": [], "": [], "abilities": []}
    for written, raw in _lifted(record).items():
        label = vocabulary.spaced(str(written))
        value = unwrapped(raw)
        if label.casefold() in _HOUSEKEEPING or value in (None, "", [], {}):
            continue
        if label.casefold() == "heavy armor":
            label = "abilities"
            value = ["Heavy Armor"] if str(value).lower() in ("1", "true") else []
        # A note's title names a character only if the figures are here too.
        if label.casefold() == "title" and ("name" in record or not has_figures(record)):
            continue
        label = _ALIASES.get(label.casefold(), label)
        key = vocabulary.key_of(label)
        # A template's figures are 0 until its plug-in works them out.
        if key in ("parry", "toughness") and str(value) == "0":
            continue
        if vocabulary.attribute_named(label):
            lines["attributes"].append(f"{label} {vocabulary.with_d(_joined(value))}")
        elif key == "attributes" or (key == "abilities" and _gives_attributes(value)):
            lines["attributes"].append(_traits(value))
        elif key == "skills" or vocabulary.skill_named(label):
            lines[""].append(f"Skills: {_traits(value if key else {label: value})}")
        elif not key and isinstance(value, dict):
            lines[""] += labelled_lines(value)
        else:
            line = f"{sentence(label)}: {_listing(value)}"
            lines[key if key in lines else ""].append(line)
    if lines["attributes"]:
        lines["attributes"] = [f"Attributes: {', '.join(lines['attributes'])}"]
    if len(lines["abilities"]) > 1:
        first, *others = lines["abilities"]
        lines["abilities"] = ["\n".join([first, *(each.partition(":")[2] for each in others)])]
    return [line for part in lines.values() for line in part]


def _lifted(record: Mapping[Any, Any]) -> dict[Any, Any]:
    """With what is grouped under a key such as `traits` or `derivedStats` beside the rest."""
    lifted: dict[Any, Any] = {}
    for key, value in record.items():
        groups = vocabulary.key_of(vocabulary.spaced(str(key))) in ("attributes", "heading")
        labels = isinstance(value, dict) and any(vocabulary.key_of(str(each)) for each in value)
        lifted |= value if groups and labels else {key: value}
    return lifted


def unwrapped(value: Any) -> Any:
    """Some programs keep a list as a string of JSON inside their JSON."""
    if isinstance(value, str) and value[:1] in ("[", "{"):
        try:
            return json.loads(value)
        except (ValueError, RecursionError):
            return value
    return value


def _gives_attributes(value: Any) -> bool:
    return bool(re.match(r"(?i)agi\w* d\d", _traits(value)))


def _pairs(value: Any) -> list[tuple[str, str]]:
    if isinstance(value, list):
        return [pair for item in value for pair in _pairs(unwrapped(item))]
    if not isinstance(value, dict):
        return [("" if value is None else str(value), "")]
    keyed = {str(key).casefold(): _joined(each) for key, each in value.items()}
    naming = next((key for key in _NAME_KEYS if key in keyed), "")
    if not (naming or keyed.keys() & _DIE_KEYS):
        return [(str(key), _joined(each)) for key, each in value.items()]
    name = keyed.pop(naming, "")
    bonus = keyed.pop("mod", "") or keyed.pop("modifier", "")
    details = [
        text if key in _TEXT_KEYS else f"{key} {text}"
        for key, text in keyed.items()
        if text and (key in _DIE_KEYS or key not in _HOUSEKEEPING)
    ]
    return [(name, ", ".join(details) + re.sub(r"^\+?0$", "", re.sub(r"^(?=\d)", "+", bonus)))]


def _joined(value: Any) -> str:
    text = ", ".join(" ".join(f"{name} {text}".split()) for name, text in _pairs(value))
    # Three numbers in a list are a range.
    return re.sub(r"^(\d+), (\d+), (\d+)$", r"\1/\2/\3", text)


def _traits(value: Any) -> str:
    pairs = _pairs(value)
    if len(pairs) == len(ATTRIBUTES) and all(re.match(r"d?\d", name) for name, _ in pairs):
        pairs = list(zip(ATTRIBUTES, (name for name, _ in pairs), strict=True))
    return ", ".join(
        f"{name.replace('_', ' ')} {vocabulary.with_d(die)}".strip() for name, die in pairs
    )


def _listing(value: Any) -> str:
    if not isinstance(value, list | dict):
        return str(value)
    if isinstance(value, dict) and not any(name for name, _ in _pairs(value)):
        return _joined(value)
    return "".join(f"\n• {name}: {text}" if text else f"\n• {name}" for name, text in _pairs(value))


def has_figures(record: Mapping[Any, Any]) -> bool:
    keys = [str(key) for key in _lifted(record)]
    figures = {vocabulary.key_of(key) or vocabulary.attribute_named(key) for key in keys}
    return len(figures & {"attributes", "agility", "vigor", "skills", "parry", "toughness"}) > 1
