"""A row as lines of words, with a slot wherever there is something to change."""

import re
from collections.abc import Iterator
from itertools import pairwise, zip_longest
from typing import Any, NamedTuple

from msgspec import Struct

from swtracker.core.wording import sentence, shortened
from swtracker.games.savage.rules.rulebook import Raw, Rulebook
from swtracker.games.savage.views.sentences import words
from swtracker.games.savage.views.sentences.edits import Path, members
from swtracker.games.savage.views.sentences.shapes import (
    CONDITION,
    Key,
    Model,
    Shape,
    keys_of,
    model_for,
)

_ALWAYS_SHOWN = {"power": ("steps",), "table": ("results",), "deck": ("cards",)}
_WITHOUT_RULES = ("alias", "skill", "weapon", "power", "table", "deck")
"""These seldom have any, so the heading waits until they do."""
_ANY_OF = (
    "on",
    "trait",
    "penalty",
    "bonus",
    "aliases",
    "excludes",
    "unless",
    "text",
    "does",
    "amounts",
)


_PLURAL = re.compile(r"^(Power Point|Wound|Extra|round|minute|point|die type|time|target)s\b")


class Slot(NamedTuple):
    text: str
    key: str
    shape: Shape
    path: Path
    value: Any
    removes: Path | None = None
    """What goes when it is taken away, if it can be."""
    next: Path | None = None
    """Where a further member of its list would go."""


class Adding(NamedTuple):
    noun: str
    key: str
    shape: Shape
    path: Path


class More(NamedTuple):
    """Stands for the keys that are not given, and for the whole of a rule or step."""

    model: Model
    path: Path
    keys: tuple[Key, ...]


Part = str | Slot | Adding | More


class Line(NamedTuple):
    depth: int
    parts: list[Part]
    heading: bool = False


class Writer(Struct):
    book: Rulebook
    section: str

    def lines(self, row: Raw) -> list[Line]:
        model: Model = self.book.sections[self.section].kind
        blocks = [key for key in keys_of(model).values() if key.shape.is_block]
        always: tuple[str, ...] = _ALWAYS_SHOWN.get(self.section, ())
        always += () if self.section in _WITHOUT_RULES else ("rules",)
        shown = [key for key in blocks if row.get(key.name) or key.name in always]
        shown.sort(key=lambda key: (key.name == "lasting", key.name not in always))
        found = [Line(0, _capital(self._sentence(model, row, (), shown)))]
        for key in shown:
            found.append(Line(0, [words.clause(model, key.name, key.shape)], heading=True))
            found += self._block(key, row.get(key.name), (key.name,), 0)
        return found

    def summary(self, row: Raw) -> str:
        """What it does, in the same words."""
        text, lines = "", [each for each in self.lines(row)[1:] if not each.heading]
        for line, following in pairwise([*lines, Line(0, [])]):
            parts = [
                e if isinstance(e, str) else e.text for e in line.parts if isinstance(e, str | Slot)
            ]
            is_empty_branch = parts[-1:] and parts[-1][-1] == ":" and following.depth <= line.depth
            if parts and not is_empty_branch:
                joint = ". " if not line.depth else " " if text.endswith(":") else ", "
                text += (joint if text else "") + " ".join(parts).replace(" ,", ",")
        return shortened(text, 400)

    def _block(self, key: Key, value: Any, path: Path, depth: int) -> Iterator[Line]:
        shape, items = key.shape.parts[0], members(value)
        for place, item in enumerate(items):
            model, where = model_for(shape, item), (*path, place)
            blocks = [each for each in keys_of(model).values() if each.shape.is_block]
            shown = [each for each in blocks if each.required or item.get(each.name)]
            if "failure" in keys_of(model):
                shown = [e for e in blocks if e in shown or e.name in ("success", "failure")]
            parts = self._sentence(model, item, where, shown)
            for steps in (each for each in blocks if each.name == "steps" and each not in shown):
                parts.insert(
                    -1, Adding("step", "steps", steps.shape.parts[0], (*where, "steps", 0))
                )
            yield Line(depth, parts if depth else _capital(parts))
            for inner in shown:
                caption = words.clause(model, inner.name, inner.shape)
                deeper = depth + 1 + bool(caption)
                lines = list(self._block(inner, item.get(inner.name), (*where, inner.name), deeper))
                if caption:
                    adding = lines.pop().parts
                    yield Line(depth + 1, [f"{caption[:1].lower()}{caption[1:]}:", *adding])
                yield from lines
        yield Line(depth, [Adding(_noun(shape, key.name), key.name, shape, (*path, len(items)))])

    def _sentence(self, model: Model, value: Raw, path: Path, blocks: list[Key]) -> list[Part]:
        keys, says = keys_of(model), words.sentences_of(model)
        fitting = (e for e in says if all(name in value for name in re.findall(r"{(\w+)}", e)))
        pieces = re.split(r"{(\w+)}", next(fitting, says[-1]))
        parts: list[Part] = []
        for text, name in zip_longest(pieces[::2], pieces[1::2]):
            parts += [text.strip()] if text.strip() else []
            if name in keys:
                parts += self._key(model, keys[name], value, path)
        if when := members(value.get("when")):
            conditions = self._conditions(when, (*path, "when"), "and", (*path, "when"))
            if parts[:1] == ["when"]:
                parts[2:2] = ["and", *conditions]
            else:
                parts[:0] = ["when", *conditions, ","]
        others = [
            e for e in keys.values() if e.name not in (*pieces[1::2], "when") and e not in blocks
        ]
        given = [e for e in others if not e.shape.is_block and (e.required or e.name in value)]
        for key in given:
            before, slot, after = words.clause(model, key.name, key.shape).partition("{}")
            clause = [before.strip(), *self._key(model, key, value, path), after.strip()]
            if parts:
                parts.append(",")
            parts += filter(None, clause) if slot else self._key(model, key, value, path)
        if "when" in keys:
            parts.append(Adding("when", "when", CONDITION, (*path, "when", len(when))))
        parts = [_singular(part, before) for before, part in pairwise(["", *parts])]
        return [*parts, More(model, path, tuple(each for each in others if each not in given))]

    def _key(self, model: Model, key: Key, owner: Raw, path: Path) -> list[Part]:
        path, value = (*path, key.name), owner.get(key.name, key.default)
        removes = path if key.name in owner and not key.required else None
        if key.shape.kind == "flag":
            text = f"{'' if value else 'not '}{words.clause(model, key.name, key.shape)}"
            return [Slot(text, key.name, key.shape, path, value, removes)]
        return self._value(key.name, key.shape, value, path, removes)

    def _value(
        self, key: str, shape: Shape, value: Any, path: Path, removes: Path | None
    ) -> list[Part]:
        if shape.kind == "model":
            return self._sentence(model_for(shape, value), value, path, [])
        if shape.kind == "mapping":
            return self._mapping(key, shape, value, path)
        if shape.kind == "list" and shape.parts[0] is CONDITION:
            return self._conditions(members(value), path, "and", removes)
        if shape.kind == "list" and not shape.count:
            return self._list(key, shape.parts[0], members(value), path, removes)
        if shape.count:
            return [Slot("/".join(map(str, value)), key, shape, path, value, removes)]
        text = words.value_text(self.book, key, shape, value, self.section)
        return [Slot(text, key, shape, path, value, removes)]

    def _list(
        self, key: str, shape: Shape, items: list[Any], path: Path, removes: Path | None
    ) -> list[Part]:
        parts: list[Part] = []
        end = (*path, len(items))
        for place, item in enumerate(items):
            text = words.value_text(self.book, key, shape, item, self.section)
            gone = (*path, place) if len(items) > 1 else removes
            if place:
                parts.append("or" if key in _ANY_OF else "and")
            parts.append(Slot(text, key, shape, (*path, place), item, gone, end))
        return parts or [Adding(words.spaced(key), key, shape, end)]

    def _mapping(self, key: str, shape: Shape, entries: Raw, path: Path) -> list[Part]:
        parts: list[Part] = []
        for name, value in entries.items():
            where = (*path, name)
            effect = self.book.effects.get(name) if key in ("effects", "with_raise") else None
            parts += [f"{effect.name if effect else name}:"]
            parts += self._value(
                key, shape.parts[1], value, where, where if len(entries) > 1 else path
            )
        return [*parts, Adding("another", key, shape, path)]

    def _conditions(
        self, items: list[Any], path: Path, joint: str, removes: Path | None
    ) -> list[Part]:
        parts: list[Part] = []
        for place, item in enumerate(items):
            where = (*path, place)
            inner = self._condition(item, where, where if len(items) > 1 else removes)
            mixed = len(items) > 1 and any(e in ("and", "or") and e != joint for e in inner)
            parts += ([joint] if place else []) + (["(", *inner, ")"] if mixed else inner)
        return parts

    def _condition(self, value: Any, path: Path, removes: Path | None) -> list[Part]:
        if isinstance(value, str):
            return [
                Slot(words.fact_text(self.book, value), "when", CONDITION, path, value, removes)
            ]
        groups: list[list[Part]] = []
        alone = len(value.keys() & {"fact", "any", "all", "not"}) == 1
        if fact := value.get("fact"):
            text, gone = words.fact_text(self.book, fact), removes if alone else None
            groups.append([Slot(text, "fact", Shape("fact"), (*path, "fact"), fact, gone)])
            for bound in (each for each in ("at_least", "at_most") if each in value):
                number = Shape("number", least=0, most=99)
                groups[-1] += [
                    words.spaced(bound),
                    *self._value(bound, number, value[bound], (*path, bound), None),
                ]
        for key, joint in (("any", "or"), ("all", "and"), ("not", "nor")):
            if items := members(value.get(key)):
                inner = self._conditions(
                    items, (*path, key), joint, removes if alone else (*path, key)
                )
                denial = Slot(
                    "not" if len(items) == 1 else "neither",
                    "not",
                    Shape("flag"),
                    path,
                    items,
                    removes if alone else (*path, key),
                )
                if key == "not":
                    inner = [
                        denial,
                        *(["(", *inner, ")"] if {"or", "and"} & set(map(str, inner)) else inner),
                    ]
                groups.append(inner)
        return [
            part
            for place, group in enumerate(groups)
            for part in (["and"] if place else []) + group
        ]


def _noun(shape: Shape, key: str) -> str:
    name = shape.models[0].__name__
    return (
        "step"
        if name.endswith("Step")
        else "rule"
        if name.endswith("Rule")
        else key.removesuffix("s")
    )


def _singular(part: Part, before: Part) -> Part:
    if isinstance(part, str) and isinstance(before, Slot) and before.text == "1":
        return _PLURAL.sub(r"\1", part)
    return part


def _capital(parts: list[Part]) -> list[Part]:
    return [sentence(parts[0]), *parts[1:]] if isinstance(parts[0], str) else parts
