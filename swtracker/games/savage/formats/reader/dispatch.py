"""Hands each labelled piece to the reader of its part.

Besides the labels of a printed block, a field's key may be:

- `edge`, `hindrance`, `ability`, `power`, `weapon` or `item`: one entry, named by the label;
- `described`: a Special Ability that may turn out to be a natural weapon;
- `figure` or `note`: a setting's own figure, or a paragraph of the notes, as it stands;
- `loose` or `typed`: text with no label, which is description in a book and a slip when typed;
- `aside`: text between blocks, which is left out;
- `warning`: something that the format has to tell the GM.
"""

import json
import re
from itertools import chain

from pydantic import ValidationError

from swtracker.games.savage.formats.reader import (
    features,
    figures,
    gear,
    leftovers,
    names,
    pieces,
    powers,
    unlabelled,
    vocabulary,
)
from swtracker.games.savage.formats.reader.draft import Draft
from swtracker.games.savage.formats.reader.pieces import Field, Piece, final
from swtracker.games.savage.formats.reader.weapons import read_weapon
from swtracker.games.savage.model.statblock import Feature, StatBlock, Weapon

_PARAGRAPH = re.compile(r"# .*|(?>(?:[^\n]++|(?<![.!?:\n\"”])\n(?=[^\n•#])|\n(?=[a-z]))+)")
_YES = re.compile(r"(?i)y|yes|true|1|x|wc|wild[ -]?card|[✓✔★*]")
_NO = re.compile(r"(?i)n|no|false|0|e|extras?")
_KINDS = ("type", "rank", "role", "status", "class", "category", "tier", "concept", "npc type")
_RULESETS = ("swade", "swd", "deluxe", "savage worlds")


def read_field(draft: Draft, field: Field) -> None:
    key, label, value = field
    if key == "powers" and (points := re.search(r"(?i)\((\d{1,3}) ?p", label)):
        draft.implied["power_points"] = int(points[1])
    if key == "armor" and not re.match(r"\+?\d|[-–—]?$", value.text):
        gear.read_gear(draft, value)
    elif key in vocabulary.NUMBERS:
        figure, rest = unlabelled.after_figure(value)
        figures.read_figure(draft, key, label, figure)
        unlabelled.read_unlabelled(draft, rest)
    elif key in unlabelled.READERS:
        unlabelled.READERS[key](draft, value)
        leftovers.check_brackets(draft, value)
    elif key in features.LISTS:
        draft.add(features.LISTS[key], Feature(name=label, text=value.text))
    else:
        _read_other(draft, key, label, value)


def _read_other(draft: Draft, key: str, label: str, value: Piece) -> None:
    text = value.text
    match key:
        case "described":
            features.add_ability(draft, label, text)
        case "power":
            draft.add("powers", powers.read_power(label, text))
        case "weapon":
            draft.add("weapons", read_weapon(label, text) or Weapon(name=label, damage=""))
        case "item":
            draft.add("gear", text)
        case "figure":
            draft.put("figures", label, text)
        case "note":
            draft.notes.append(text)
        case "warning":
            draft.warnings.append(text)
        case "both":
            features.read_both(draft, label, value)
        case "loose" | "heading":
            _read_prose(draft, value)
        case "aside":
            for paragraph in _paragraphs(value):
                leftovers.leave_out(draft, paragraph)
        case "typed":
            unlabelled.read_unlabelled(draft, value)
        case "data":
            _read_exact(draft, label, value)
        case _:
            _read_remark(draft, key, label, value.rstrip("; "))


def _read_remark(draft: Draft, key: str, label: str, value: Piece) -> None:
    text = value.text.rstrip(";, ")
    if key == "name":
        _read_name(draft, value)
    elif key == "tags":
        tags = [] if vocabulary.is_nothing(text) else pieces.entries(value)
        draft.add("tags", *(final(tag.text.lstrip("#")) for tag in tags))
        draft.mark(value)
        if any(names.says_wild_card(tag.text.rpartition("/")[2]) for tag in tags):
            draft.values.setdefault("wild_card", True)
    elif key == "notes":
        draft.notes += [final(line.text) for line in _paragraphs(value)]
        draft.mark(value)
    elif label.casefold() == "advances" and text.isdecimal():
        figures.read_extra(draft, "Advances", value)
    elif key == "prose":
        for paragraph in [value] if label and value.text else _paragraphs(value):
            leftovers.keep(draft, paragraph.cut(2 * paragraph.text.startswith("# ")), label)
    elif key == "wild_card":
        if _YES.fullmatch(text) or _NO.fullmatch(text) or vocabulary.is_nothing(text):
            draft.values["wild_card"] = bool(_YES.fullmatch(text))
            draft.mark(value)
        else:
            draft.fault(value, "is neither yes nor no", label)
    elif names.STATUS.fullmatch(text):
        unlabelled.read_stray(draft, value)
    elif label.casefold() == "ruleset" and text.casefold() in _RULESETS:
        draft.mark(value)
    else:
        is_kind = label.casefold() in _KINDS and re.search(r"(?i)(?<!not a )\bwild[ -]?card", text)
        if is_kind or ("attributes" not in draft.values and names.says_wild_card(text)):
            draft.values["wild_card"] = True
        features.read_ancestry(draft, label, text)
        if not unlabelled.read_labelled(draft, label, value):
            figures.read_extra(draft, label, value)


def _read_exact(draft: Draft, label: str, value: Piece) -> None:
    """The fields that an export could not put into words, as JSON."""
    try:
        exact = json.loads(final(value.text))
        StatBlock(**{"name": "", **exact})
    except (ValueError, TypeError, ValidationError, RecursionError):
        figures.read_extra(draft, label, value)
    else:
        draft.exact |= exact
        draft.mark(value)


def _read_name(draft: Draft, line: Piece) -> None:
    name = names.read_name(line.text)
    draft.mark(line)
    draft.values["name"] = name.text or draft.values["name"]
    if name.wild_card is not None:
        draft.values["wild_card"] = name.wild_card
    if name.rank:
        draft.put("figures", "Rank", name.rank)
    if name.doubt:
        draft.warnings.append(name.doubt)


def _paragraphs(piece: Piece) -> list[Piece]:
    """Lines, joined again where a narrow column broke a sentence."""
    return [part for part in piece.matches(_PARAGRAPH) if part.text.strip("•#;,.| ")]


def _read_prose(draft: Draft, piece: Piece) -> None:
    for paragraph in chain.from_iterable(map(_paragraphs, unlabelled.read_lines(draft, piece))):
        if paragraph.text.startswith("# "):
            paragraph = paragraph.cut(2)
            if names.is_section(paragraph.text):
                continue
        if any(map(names.says_wild_card, paragraph.text.split("\n")[:2])):
            draft.values.setdefault("wild_card", True)
        leftovers.keep(draft, paragraph.lstrip("-–—:, "))
