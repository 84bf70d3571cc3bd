"""Traits and weapons that were written with no label, or under one that the game does not have."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from itertools import zip_longest

from swtracker.core.wording import quoted
from swtracker.games.savage.formats.reader import (
    features,
    gear,
    names,
    pieces,
    powers,
    traits,
    vocabulary,
)
from swtracker.games.savage.formats.reader.draft import Draft
from swtracker.games.savage.formats.reader.leftovers import WEAPON_FIGURES
from swtracker.games.savage.formats.reader.pieces import Piece, final, flat
from swtracker.games.savage.formats.reader.weapons import read_weapon
from swtracker.games.savage.model.statblock import Weapon

_FIGURE = re.compile(r"[-+−–]?\d+[\"”″]?(?: ?\([^()]*\))*[.\s]*")
_BODY_PART = re.compile(r"(?i)\b(?:bite|claw|fang|horn|tusk|tail|talon|sting|slam|gore|beak)s?\b")
_KNOWN_NAME = re.compile(r"[^.:,(\d]{3,30}(?: ?\(.*\)| [-+−–]?\d)?")
_LONGEST_NAME = 3
_FEATURES = ("edges", "hindrances", "abilities")
READERS: dict[str, Callable[[Draft, Piece], None]] = {
    "attributes": partial(traits.read_traits, field="attributes"),
    "skills": partial(traits.read_traits, field="skills"),
    "edges": partial(features.read_features, field="edges"),
    "hindrances": partial(features.read_features, field="hindrances"),
    "abilities": features.read_abilities,
    "powers": powers.read_powers,
    "gear": gear.read_gear,
}


def _weapon(text: str) -> Weapon | None:
    """A roll alone does not make one, since it may be a count or a treasure."""
    if not re.search(f"(?i){WEAPON_FIGURES}|damage", text) or gear.is_sentence(text):
        return None
    weapon = gear.carried_weapon(flat(text).rstrip("."))
    return weapon if weapon and len(weapon.name.split()) <= _LONGEST_NAME else None


def _is_stray(text: str) -> bool:
    return bool(names.STATUS.fullmatch(text) or traits.are_traits(text) or _weapon(text))


def read_stray(draft: Draft, piece: Piece) -> bool:
    """False, with nothing read, unless it is Traits, a weapon or a Wild Card mark."""
    if status := names.STATUS.fullmatch(piece.text):
        draft.values["wild_card"] = bool(status[1])
        draft.mark(piece)
    elif traits.are_traits(piece.text):
        traits.read_traits(draft, piece, "skills")
    elif weapon := _weapon(piece.text):
        gear.add_weapon(draft, weapon.but(natural=bool(_BODY_PART.search(weapon.name))))
        draft.mark(piece)
        draft.warnings.append(f"{quoted(weapon.name)} has no label, and is read as a weapon")
    else:
        return False
    return True


def read_unlabelled(draft: Draft, piece: Piece) -> None:
    """Where nothing but a part of the block could stand, whatever is none is a fault."""
    for item in pieces.split(piece, r"[;,\n]"):
        if read_stray(draft, item):
            continue
        if re.search(r"(?i)\bd\d", item.text):
            traits.read_traits(draft, item)
        elif vocabulary.key_of(item.text.split()[0]) in vocabulary.NUMBERS:
            draft.fault(item, "has no number")
        else:
            draft.fault(item, "has no label, such as “Edges:” or “Gear:”")


def read_lines(draft: Draft, piece: Piece) -> list[Piece]:
    """Reads the lines that hold only strays, and gives back the text around them.

    After the figures, they are looked for as far as the first sentence or heading.
    """
    others, reached = [], 0
    lines = list(re.finditer(r"(?m)^(?:• )?(.+)", piece.text))
    for line, following in zip_longest(lines, lines[1:]):
        whole = piece.cut(*line.span(1))
        items = [whole] if traits.are_traits(whole.text) else pieces.split(whole, "[;,]")
        after_figures = bool({"attributes", "toughness"} & draft.values.keys())
        # One name by itself might be the next character's.
        in_a_list = re.search("[(,:]", whole.text) or 0 < reached == line.start() - 1
        if all(_is_stray(item.text) for item in items):
            for item in items:
                read_stray(draft, item)
        elif (
            after_figures
            and _known(whole)
            and (in_a_list or (following and _known(Piece(following[1]))))
        ):
            _read_known(draft, whole)
        elif not after_figures or line[0].startswith("#") or line[0].endswith((".", ":")):
            break
        else:
            continue
        others.append(piece.cut(reached, line.start()))
        reached = line.end()
    return [*others, piece.cut(reached)]


def _known(line: Piece) -> list[tuple[Piece, str]]:
    """Each entry with its list, if the rules have them all, as they do `Quick, Brawny`."""
    items = pieces.entries(line.rstrip(":"))
    written = [pieces.named(item.text)[0] for item in items]
    if not all(map(_KNOWN_NAME.fullmatch, written)):
        return []
    lists = list(map(features.list_of, written))
    if "powers" in lists:
        lists = ["powers" if features.is_power(name) else "" for name in written]
    return list(zip(items, lists, strict=True)) if all(lists) else []


def _read_known(draft: Draft, line: Piece) -> bool:
    for item, key in (known := _known(line)):
        READERS[key](draft, item)
        name = quoted(re.split(r" ?[(:]", item.text)[0])
        draft.warnings.append(f"{name} has no label, and is read among the {key.title()}")
    return bool(known)


def uncounted_names(draft: Draft) -> Iterator[str]:
    """A warning for each name alone on a line, which may as well be a heading or a thing."""
    had = {each.name.casefold() for key in _FEATURES for each in draft.values.get(key, ())}
    for place, names_there, lists in (
        ("in the notes", draft.notes, _FEATURES),
        ("as Gear", draft.values.get("gear", ()), ("edges",)),
    ):
        for name in filter(_KNOWN_NAME.fullmatch, names_there):
            if name.casefold() not in had and (key := features.list_of(name)) in lists:
                yield f"{quoted(name)} is kept {place}, but may belong among the {key.title()}"


def after_figure(value: Piece) -> tuple[Piece, Piece]:
    """Parts `6; Fighting d8` into the figure, with any note of its own, and what follows."""
    if (figure := _FIGURE.match(value.text)) and (rest := value.cut(figure.end())).text:
        for item in pieces.split(rest, "[;,]"):
            if _is_stray(item.text):
                start = item.start - value.start
                return value.cut(0, start), value.cut(start)
    return value, value.cut(len(value.text))


def read_labelled(draft: Draft, label: str, value: Piece) -> bool:
    """`Fighting: d8`, `Bite: Str+d6` or `Melee: axe (Str+d6)`. False if it is none of these."""
    value = value.rstrip(";,.| \n")
    text = flat(value.text)
    if re.match(r"(?i)d ?\d", text) and traits.are_traits(f"{label} {text}"):
        traits.read_traits(draft, Piece(f"{label} {text}", value.start - len(label) - 1), "skills")
        return True
    # A second list of dice would be a requirement, or another form's.
    wanted = "attributes" if vocabulary.attribute_named(text.partition(" ")[0]) else "skills"
    if wanted not in draft.values and "," in text and traits.are_traits(text):
        traits.read_traits(draft, value, wanted)
        draft.warnings.append(f"{quoted(final(label))} is read as {wanted.title()}")
        return True
    natural = bool(_BODY_PART.search(label))
    figures_first = re.match(f"(?i)(?:range )?(?:{WEAPON_FIGURES})|damage", text)
    if figures_first and (weapon := read_weapon(label, text, natural)) and weapon.damage:
        gear.add_weapon(draft, weapon)
        draft.mark(value)
        draft.warnings.append(f"{quoted(weapon.name)} is read as a weapon")
        return True
    if any(_weapon(item.text) for item in pieces.listed(value)[:1]):
        gear.read_gear(draft, value, whole=False)
        draft.warnings.append(f"{quoted(final(label))} is read as Gear")
        return True
    is_remark = label.casefold() in vocabulary.LISTS["remarks"] or " " not in text
    if is_remark or not value.start or "toughness" not in draft.values:
        return False
    return _read_known(draft, Piece(f"{label}: {text}", value.start - len(label) - 2))
