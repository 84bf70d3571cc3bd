"""What a slot of a sentence can be changed to, as trees for menus."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from itertools import count
from typing import Any, get_args

from msgspec import Struct

from swtracker.core.record import Record
from swtracker.core.refusal import Refused
from swtracker.core.wording import plain_minus, quoted, sentence
from swtracker.games.savage.dice.traits import ATTRIBUTES
from swtracker.games.savage.model.statblock import StatBlock
from swtracker.games.savage.model.world import World
from swtracker.games.savage.rules.predicates import SUBJECTS, vocabulary
from swtracker.games.savage.rules.rulebook import Raw
from swtracker.games.savage.rules.spelling import slug
from swtracker.games.savage.rules.vocabulary import Flag
from swtracker.games.savage.views.sentences import words
from swtracker.games.savage.views.sentences.shapes import Key, Model, Shape, keys_of, tag_of

_DICE = ("d4", "d6", "d8", "d10", "d12", "2d4", "2d6", "2d8", "2d10", "3d6", "4d6")
_TRAIT_KEYS = ("trait", "against", "skill", "resisted_by", "saved_by", "shaken_off_by")


class Choice(Record):
    label: str
    value: Any = None
    children: Sequence["Choice"] = ()
    read: Callable[[str], Any] | None = None
    """It asks for a text, and makes the value of that. Raises Refused."""

    def then(self, change: Callable[[Any], Any]) -> "Choice":
        """The same tree, with each value changed."""
        read = self.read
        if self.children:
            return self.but(children=[each.then(change) for each in self.children])
        if read:
            return self.but(read=lambda text: change(read(text)))
        return self.but(value=change(self.value))


def _number(text: str) -> int:
    if not re.fullmatch(r"[+-]?[0-9]{1,6}", number := plain_minus(text).replace(" ", "")):
        raise Refused(f"{quoted(text)} is not a whole number")
    return int(number)


def _numbers(text: str) -> list[int]:
    return [_number(each) for each in text.split("/")]


class Chooser(Struct, dict=True):
    world: World
    section: str
    id: str
    row: Raw

    def of(self, key: str, shape: Shape) -> list[Choice]:
        match shape.kind:
            case "flag":
                return []
            case "number" | "amount":
                return self._numbers(key, shape)
            case "selector":
                return self._grouped("selectors")
            case "fact" | "condition":
                return self._facts
            case "model":
                return self._models(shape)
            case "list" if shape.count:
                usual = [
                    Choice(e, _numbers(e)) for e in ("3/6/12", "5/10/20", "12/24/48", "24/48/96")
                ]
                return [*usual, Choice("Other…", read=_numbers)]
            case "list":
                return [each.then(lambda one: [one]) for each in self.of(key, shape.parts[0])]
            case "mapping":
                return self._entries(key, shape)
            case "block":
                return self._blocks()
            case "dice":
                melee = [f"Str+{each}" for each in _DICE[:5]] if key == "damage" else []
                return [*(Choice(e, e) for e in (*melee, *_DICE)), Choice("Other…", read=str)]
        values = self._values(key, shape)
        found = [Choice(sentence(self._text(key, shape, each)), each) for each in values]
        return [*found, Choice("Other…", read=str)] if shape.kind == "text" else found

    def _text(self, key: str, shape: Shape, value: Any) -> str:
        return words.value_text(self.world.rulebook, key, shape, value, self.section)

    def _values(self, key: str, shape: Shape) -> list[Any]:
        book, worded = self.world.rulebook, words.values_of(key)
        if shape.kind == "choice":
            order = {word: place for place, word in enumerate(worded)}
            usable = (e for e in shape.choices if worded.get(str(e), e) != "")
            return sorted(usable, key=lambda each: order.get(str(each), len(order)))
        if section := words.section_of(key, shape, self.section, book):
            return [*self._ids(section), *worded]
        if key in _TRAIT_KEYS:
            return [*map(str.title, ATTRIBUTES if key != "skill" else ()), *book.skill_names]
        if key in ("attributes", "lowest"):
            return list(ATTRIBUTES)
        if key == "row":
            names = {e.written(row_id)["name"] for e in book.features for row_id in e}
            return sorted(names, key=str.casefold)
        if key == "block":
            return sorted(each.name for each in self.world.library.values())
        if key == "means":
            section = str(self.row["means"]).partition(".")[0]
            return [f"{section}.{each}" for each in self._ids(section)]
        return list(book.common) if key == "excludes" else list(worded)

    def _ids(self, section: str) -> list[str]:
        rows = self.world.rulebook.sections.get(section)
        return sorted(rows, key=lambda each: rows.written(each)["name"].casefold()) if rows else []

    def _numbers(self, key: str, shape: Shape) -> list[Choice]:
        is_signed = self._text(key, shape, 1).startswith("+")
        usual = (4, 3, 2, 1, -1, -2, -3, -4) if is_signed else (*range(7), 8, 10, 12, 20)
        numbers = (each for each in usual if shape.least <= each <= shape.most)
        found = [Choice(self._text(key, shape, each), each) for each in numbers]
        found.append(Choice("Other…", read=_number))
        if shape.kind == "amount":
            found.append(Choice("As much as", children=self._facts))
        return found

    def _entries(self, key: str, shape: Shape) -> list[Choice]:
        value = self.blank(key, shape.parts[1])
        if key in ("effects", "with_raise"):
            rows = sorted(
                self.world.rulebook.effects.values(), key=lambda each: each.name.casefold()
            )
            return [Choice(sentence(each.name), {each.id: 1}) for each in rows]
        return [Choice("Other…", read=lambda text: {plain_minus(text): value})]

    def _blocks(self) -> list[Choice]:
        def written(block: StatBlock) -> Raw:
            return block.model_dump(
                mode="json", exclude_defaults=True, exclude={"portrait", "notes"}
            )

        blocks = sorted(self.world.library.values(), key=lambda each: each.name)
        return [Choice(each.name, written(each)) for each in blocks]

    def _models(self, shape: Shape) -> list[Choice]:
        found = []
        order = {name: place for place, name in enumerate(words.wording())}
        for model in sorted(shape.models, key=lambda each: order.get(each.__name__, len(order))):
            plain = sentence(words.spaced(next(iter(tag_of(model).values()), "new")))
            starts = words.wording().get(model.__name__, {}).get("starts", {plain: {}})
            found += [Choice(label, self._started(model, keys)) for label, keys in starts.items()]
        return found

    def _started(self, model: Model, keys: Raw) -> Raw:
        needed = (
            each for each in keys_of(model).values() if each.required and each.name not in keys
        )
        made: Raw = tag_of(model) | keys | {e.name: self.blank(e.name, e.shape) for e in needed}
        if "up_to" in made and self.row.get("results"):
            made["up_to"] = self.row["results"][-1]["up_to"] + 1
        taken = {*self._options(), *self.world.rulebook.options}
        if made.get("kind") == "option" and self.id in taken:
            numbered = (f"{self.id}-{number}" for number in count(2))
            made["id"] = next(each for each in numbered if each not in taken)
        return made

    def blank(self, key: str, shape: Shape) -> Any:
        """A value to start with."""
        if shape.kind == "list":
            return [] if shape.is_block else [self.blank(key, shape.parts[0])] * (shape.count or 1)
        if shape.kind in ("number", "amount"):
            return min(max(1, shape.least), shape.most)
        if shape.kind == "dice":
            return "d6"
        if shape.kind == "model":
            return self._models(shape)[0].value
        values = self._values(key, shape)
        return values[0] if values else sentence(words.spaced(key))

    def more(self, model: Model, key: Key) -> Choice:
        """For a key that is not given yet."""
        label = sentence(words.clause(model, key.name, key.shape).replace("{}", "…"))
        if key.shape.kind == "flag":
            return Choice(f"Not {label.lower()}" if key.default else label, not key.default)
        found = [
            each
            for each in self.of(key.name, key.shape)
            if each.children or each.read or each.value != key.default
        ]
        if len(found) == 1 and not found[0].children and (found[0].read or key.shape.kind != "id"):
            return found[0].but(label=label)
        return Choice("Make it an offer" if label == "…" else label, children=found)

    def _options(self) -> list[str]:
        rules = (*self.row.get("rules", ()), *self.row.get("lasting", ()))
        return [each.get("id", self.id) for each in rules if each.get("kind") == "option"]

    def _grouped(self, group: str) -> list[Choice]:
        starts: dict[str, list[str]] = words.wording()["groups"][group]
        found: dict[str, list[Choice]] = {label: [] for label in (*starts, "Other")}
        for name in vocabulary()[group]:
            label = next((e for e in starts if name.startswith(tuple(starts[e]))), "Other")
            found[label].append(self._named(group, name))
        return [Choice(label, children=each) for label, each in found.items() if each]

    def _named(self, group: str, name: str) -> Choice:
        book = self.world.rulebook
        text = {
            "selectors": words.selector_text,
            "facts": words.fact_text,
            "people": words.about_text,
        }[group]
        label = sentence(vocabulary()[group][name].split(", such as")[0])
        if not name.endswith("*"):
            return Choice(label, name)
        stem = name.removesuffix("*")
        typed = Choice("Other…", read=lambda text: stem + slug(text))
        known = [Choice(sentence(text(book, stem + e)), stem + e) for e in self._family(name)]
        if section := words.family_of(name)[1]:
            known = [
                e.but(label=words.name_in(book, section, e.value.removeprefix(stem))) for e in known
            ]
        return Choice(label, children=[*known, typed]) if known else typed.but(label=f"{label}…")

    def _family(self, name: str) -> Iterable[str]:
        book, section = self.world.rulebook, words.family_of(name)[1]
        if section == "skill":
            return (*ATTRIBUTES, *(() if name == "linked:*" else map(slug, book.skill_names)))
        if name == "has:*":
            ids = {row_id for each in book.features for row_id in each}
            return sorted(ids, key=lambda each: words.name_in(book, section, each).casefold())
        if name == "with:*":
            return (*self._options(), *self._ids(section))
        if name == "option:*":
            return (
                *self._options(),
                *sorted(each for each in book.common if book.common_option(each)),
            )
        return get_args(Flag) if name == "is:*" else self._ids(section)

    @cached_property
    def _facts(self) -> list[Choice]:
        book = self.world.rulebook
        about = [Choice(sentence(words.about_text(book, e)), e) for e in book.statuses]
        about.append(
            Choice("More", children=[self._named("people", e) for e in vocabulary()["people"]])
        )
        people = [
            Choice(sentence(words.values_of("target")[who]), children=about).then(f"{who}:".__add__)
            for who in ("target", *(each for each in SUBJECTS if each != "target"))
        ]
        *facts, other = self._grouped("facts")
        return [*people, *facts, Choice("The roll is", children=self._grouped("selectors")), other]

    def new_row(self, name: str) -> Raw:
        """The least that a row of this section needs."""
        model: Model = self.world.rulebook.sections[self.section].kind
        starts = words.wording().get(model.__name__, {}).get("new", {})
        return {"name": name, **self._started(model, starts)}
