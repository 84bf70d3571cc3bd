"""The lists in a stat block, each as the fields that the editor shows for one of its items."""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any, Literal

from swtracker.core.record import Record
from swtracker.core.refusal import Refused
from swtracker.core.wording import folded, quoted
from swtracker.games.savage.dice.traits import D6, LINKED
from swtracker.games.savage.formats.text import read_part
from swtracker.games.savage.model.statblock import Feature, Power, StatBlock, Weapon
from swtracker.games.savage.prep.library import typed
from swtracker.games.savage.prep.library.entries import tags_in, with_tags
from swtracker.games.savage.stats.armor import layered

Values = Mapping[str, Any]


class ItemField(Record):
    key: str
    caption: str
    hint: str = ""
    kind: Literal["text", "number", "die", "flag", "effects"] = "text"
    share: int = 1
    """Of the width of its line."""


class BlockList(Record):
    field: str
    title: str
    noun: str
    lines: Sequence[Sequence[ItemField]]
    shown: Callable[[Any], Values]
    """An item, as what its fields hold."""
    read: Callable[[Values], Any]
    paired: bool = False
    """The field is a mapping, and its items are pairs."""

    def items(self, block: StatBlock) -> tuple[Any, ...]:
        held = getattr(block, self.field)
        return tuple(held.items()) if self.paired else held

    def without(self, block: StatBlock, index: int) -> StatBlock:
        items = self.items(block)
        return self._holding(block, (*items[:index], *items[index + 1 :]))

    def replaced(self, block: StatBlock, index: int, values: Values) -> StatBlock:
        items, item = self.items(block), self._item(values)
        others = (*items[:index], *items[index + 1 :])
        if self.paired and any(folded(name) == folded(item[0]) for name, _ in others):
            raise Refused(f"{block.name} already has {quoted(item[0])}")
        return self._holding(block, (*items[:index], item, *items[index + 1 :]))

    def added(self, block: StatBlock, values: Values) -> StatBlock:
        """A name typed by itself may be a list, in a book's words: `Notice d8, Stealth d6`."""
        alone = not any(value for key, value in values.items() if key != "name")
        if self.field == "tags":
            return with_tags(block, tags_in(self._item(values)))
        if alone and (fuller := self._as_printed(block, values["name"])):
            return fuller
        return self._holding(block, (*self.items(block), self._item(values)))

    def _item(self, values: Values) -> Any:
        name = " ".join(values["name"].split())
        if not name:
            raise Refused(f"The {self.noun} needs a name")
        return self.read({**values, "name": name})

    def _holding(self, block: StatBlock, items: Sequence[Any]) -> StatBlock:
        if not self.paired:
            return block.but(**{self.field: tuple(items)})
        spellings: dict[str, str] = {}
        pairs = {spellings.setdefault(folded(name), name): value for name, value in items}
        return block.but(**{self.field: pairs})

    def _as_printed(self, block: StatBlock, text: str) -> StatBlock | None:
        if self.field == "figures" or not re.search(r"[,(:\d]", text):
            return None
        reading = read_part(f"{self.label}: {text}", block.name)
        part = reading.block
        if reading.faults and self.field == "skills":
            raise Refused(reading.faults[0])
        if reading.faults or part.notes or part == StatBlock(name=block.name):
            return None
        for each in LISTS.values():
            block = each._holding(block, (*each.items(block), *each.items(part)))
        others = {name: getattr(part, name) for name in part.model_fields_set - LISTS.keys()}
        for name in ("attributes", "trait_notes"):
            others[name] = {**getattr(block, name), **getattr(part, name)}
        armor = max(block.armor, part.armor, layered(block) if part.armor else 0)
        return block.but(**others | {"armor": armor})

    @property
    def label(self) -> str:
        return {"weapons": "Gear", "abilities": "Special Abilities"}.get(self.field, self.title)


def _fields(item: Weapon | Power | Feature) -> Values:
    """Numbers become text, and those at their defaults are left empty."""
    fields = type(item).model_fields
    return {
        name: ("" if value == fields[name].default else str(value))
        if value is None or type(value) is int
        else value
        for name, value in item
        if name in fields
    }


def _skill(values: Values) -> tuple[str, Any]:
    name = values["name"].title() if values["name"].islower() else values["name"]
    known = next((each for each in LINKED if folded(each) == folded(name)), name)
    return known, typed.die(values.get("die", ""), name) or D6


def _weapon_values(weapon: Weapon) -> Values:
    return {**_fields(weapon), "range": "/".join(map(str, weapon.range or ()))}


def _weapon(values: Values) -> Weapon:
    numbers = {
        each.key: typed.number(values[each.key], each.caption, -99 if each.key == "parry" else 0)
        for each in _WEAPON_NUMBERS
    }
    read = {"damage": typed.damage(values["damage"]), "range": typed.ranges(values["range"])}
    return typed.validated(Weapon, **{**values, **numbers, **read})


def _power(values: Values) -> Power:
    numbers = {key: typed.number(values[key], key.title()) for key in ("cost", "duration")}
    return typed.validated(Power, **{**values, **numbers})


def _figure(values: Values) -> tuple[str, str]:
    if not values["value"].strip():
        raise Refused(f"{values['name']} needs a value")
    return values["name"], values["value"].strip()


def _features(field: str, title: str, noun: str, hint: str) -> BlockList:
    lines = (
        (ItemField("name", "Name", hint, share=2), ItemField("text", "What it does", share=3)),
        (ItemField("effects", "Effects", kind="effects"),),
    )
    return BlockList(
        field, title, noun, lines, _fields, lambda values: typed.validated(Feature, **values)
    )


def _words(field: str, title: str, noun: str, hint: str) -> BlockList:
    lines = ((ItemField("name", noun.title(), hint),),)
    return BlockList(
        field, title, noun, lines, lambda name: {"name": name}, lambda each: each["name"]
    )


_WEAPON_NUMBERS = (
    ItemField("ap", "AP", "0", "number"),
    ItemField("rof", "RoF", "1", "number"),
    ItemField("shots", "Shots", "0", "number"),
    ItemField("reach", "Reach", "0", "number"),
    ItemField("parry", "Parry", "0", "number"),
)
_WEAPON = (
    (
        ItemField("name", "Name", "Sword, or sword (Str+d8)", share=2),
        ItemField("damage", "Damage", "Str+d6 or 2d6"),
        ItemField("range", "Range", "melee"),
    ),
    _WEAPON_NUMBERS,
    (ItemField("skill", "Skill", "the usual"), ItemField("notes", "Notes", share=3)),
    (ItemField("heavy", "Heavy Weapon", kind="flag"), ItemField("natural", "Natural", kind="flag")),
)
_POWER = (
    (
        ItemField("name", "Name", "Bolt", share=3),
        ItemField("cost", "Cost", "–", "number"),
        ItemField("duration", "Rounds", "–", "number"),
    ),
    (ItemField("text", "Trappings and notes"),),
)
_SKILL = (
    (
        ItemField("name", "Name", "Notice d8, Stealth d6", share=4),
        ItemField("die", "Die", "d6", "die"),
    ),
)
_FIGURE = ((ItemField("name", "Name", "Sanity", share=2), ItemField("value", "Value")),)

LISTS = {
    part.field: part
    for part in (
        BlockList(
            "skills", "Skills", "skill", _SKILL, lambda e: {"name": e[0], "die": e[1]}, _skill, True
        ),
        BlockList("weapons", "Weapons", "weapon", _WEAPON, _weapon_values, _weapon),
        _features("edges", "Edges", "Edge", "Quick, Frenzy"),
        _features("hindrances", "Hindrances", "Hindrance", "Hesitant"),
        _features("abilities", "Abilities", "ability", "Hardy, Fear (−2)"),
        BlockList("powers", "Powers", "power", _POWER, _fields, _power),
        _words("gear", "Gear", "item", "Rope, leather armor (+2)"),
        BlockList(
            "figures",
            "Other stats",
            "stat",
            _FIGURE,
            lambda e: {"name": e[0], "value": e[1]},
            _figure,
            True,
        ),
        _words("tags", "Tags", "tag", "harbor, smuggler"),
    )
}
