"""Finds the labels in one stat block. The same words can be a label or prose."""

import re
from typing import NamedTuple

from msgspec import Struct

from swtracker.games.savage.formats.reader import names, traits, vocabulary
from swtracker.games.savage.formats.reader.pieces import Field, Piece, line_before
from swtracker.games.savage.formats.reader.vocabulary import KEYS, LISTED, NUMBERS, SIGN
from swtracker.games.savage.formats.text import extent


class _Label(NamedTuple):
    key: str
    text: str
    start: int
    end: int


_WORDS = sorted(KEYS, key=len, reverse=True)
_KNOWN = "|".join(word.replace(" ", r"\s+") for word in _WORDS)
# Nearly every word fails on its first two letters, which is far quicker than on each label.
_OPENINGS = "|".join(sorted({word[:3] for word in _WORDS}))
_ATTRIBUTE = "|".join(vocabulary.ATTRIBUTE_WORDS)
_CANDIDATE = re.compile(
    rf"""(?xm) (?<![\w/&'’-]) (?=[^\s\d,.;:()]) (?:
        (?=(?i:{_OPENINGS})) (?P<known>(?i:{_KNOWN}))
        (?: (?P<colon>[ \t]*(?:\([^():\n]{{1,20}}\))?[ \t]*:+)
          | (?:\ \([^():\n]{{1,20}}\)$|;(?=\ \d)|(?=\s|\Z)) )
      | (?: ^ | (?<=•\ ) ) (?P<trait>(?=(?i:(?:{_ATTRIBUTE})\.?[ :\t]+d\ ?\d)))
      | (?: ^ | (?<=[;•#]\ ) | (?<=;) | (?<=\d[ ,]) | (?<=\d,\ ) )
        (?P<other>[^\s\d•#():;,.][^\n•():;,.]{{0,29}}+) : (?=\s|\Z|[-+\d]) )"""
)
_QUALIFIER = re.compile(
    r"(?i)\b(?:fl[iy]\w*|swim\w*|burrow\w*|climb\w*|innate|melee|ranged|the|following)\s$"
)
_RUN_ON = LISTED | {"both"} | NUMBERS - {"armor", "size", "running"}
"""The labels that may follow other words on a line with nothing between."""
_REPEATING = ("notes", "prose", "abilities", "gear")
_DESCRIBED = re.compile(r"\n+[A-Z][^:,\n]{1,30}: ")
_NEXT_BULLET = re.compile(r" *\S.*(?:\n[^•#\n].*)*\n+(?=•)")
_NEXT_NAMED = re.compile(r" *\S.*(?:\n[^:#\n]+)*\n+(?=[A-Z][^:,\n]{1,30}:)")
_FEW_WORDS = r"(?i)(?! (?:is|are|and|or|of|as|in|that|var(?:y|ies))\b)(?: [^\s,;:.(]+){1,3}"
_ITEM_NEXT = re.compile(rf"{_FEW_WORDS}(?:[,;\n]| ?\(| \d|\Z)| • ")
_WEAPON_NEXT = re.compile(rf"{_FEW_WORDS} ?\([^()]*(?:d\d|\d/\d)")
_WEAPON_DETAIL = re.compile(r"(?i) ?(?:str\b|range|damage|\dd\d)")
_NUMBER_NEXT = re.compile(rf"\s+(?:{SIGN}?\d|[-–—](?:[;,]|$))")


def fields(block: Piece, unlabelled: str = "loose") -> list[Field]:
    """The text as labelled pieces, in order. What belongs to no label gets the key given."""
    block, heads = extent.without_running_heads(block)
    labels = _labels(block.text)
    ends = [*(label.start for label in labels), len(block.text)]
    found, loose = [], [block.cut(0, ends[0])]
    for label, end in zip(labels, ends[1:], strict=True):
        value = block.cut(label.end, end)
        remarked = label.text and block.text[label.start] == "#" and _is_remark(label.key, value)
        length = 0 if remarked else extent.value_length(label.key, value.text)
        if length < len(value.text):
            loose.append(value.cut(length))
        found.append(Field(label.key, label.text, value.cut(0, length)))
    found += [Field(unlabelled, "", each) for each in loose + heads if each.text.strip("•#;,.| \n")]
    return sorted(found, key=lambda each: each.value.start)


def _is_remark(key: str, value: Piece) -> bool:
    """A heading such as `Skills` may have a sentence under it before any die."""
    first = value.text.partition("\n")[0]
    is_trait = re.search(r"\d|^•", first) or vocabulary.names_a_figure(first)
    return key in ("attributes", "skills") and not is_trait


def _labels(text: str) -> list[_Label]:
    labels: list[_Label] = []
    seen: set[str] = set()
    position = 0
    resumed: _Label | None = None
    while match := _CANDIDATE.search(text, position):
        start = match.start()
        if resumed and start >= resumed.start:
            labels.append(resumed)
            resumed = None
        line = line_before(text, start, 1000)
        last = labels[-1] if labels else _Label("", "", 0, 0)
        before = line[max(len(line) - (start - last.end), 0) :]
        place = _Place(match, before, line in ("", "• ", "# "), last.key, last.end, seen)
        position = match.end("known") if match["known"] else start + 1
        if label := place.label():
            if place.opens_line:
                resumed = _next_ability(text, last, label)
            labels.append(label)
            seen.add(label.key)
            position = max(position, label.end)
    return [*labels, resumed] if resumed else labels


class _Place(Struct):
    """Words that may be a label, and where they stand."""

    match: re.Match[str]
    before: str
    """The text since the start of the line or the last label."""
    opens_line: bool
    within: str
    """The key of the last label."""
    value_start: int
    """Where the last label's value starts."""
    seen: set[str]

    def label(self) -> _Label | None:
        match = self.match
        start = match.start() - len(self.before) * self.opens_line
        if extent.in_brackets(match.string, match.start()):
            return None
        if match["trait"] is not None:
            is_ability = self.within == "abilities" and self.before
            fresh = self.opens_line and not is_ability and "attributes" not in self.seen
            return _Label("attributes", "", start, match.start()) if fresh else None
        if match["other"]:
            return _Label("", match["other"].strip(), start, match.end()) if self._other() else None
        key = vocabulary.key_of(match["known"])
        if not match["colon"]:
            accepted = (key == "abilities" or key not in self.seen) and self._bare(key)
        elif self.within == "abilities":
            repeats = self.opens_line and self.before != "• " and key in _REPEATING
            accepted = (repeats or key not in self.seen) and self._ends_abilities(key)
        else:
            accepted = self._usual(key)
        return _Label(key, match[0].rstrip(": \t"), start, match.end()) if accepted else None

    def _after(self, length: int) -> str:
        return self.match.string[self.match.end() : self.match.end() + length]

    def _follows(self, marks: str) -> bool:
        return self.before.rstrip().endswith(tuple(marks))

    def _is_bulleted(self) -> bool:
        return self.match.string[self.value_start : self.value_start + 9].lstrip().startswith("•")

    def _usual(self, key: str) -> bool:
        if self.opens_line:
            is_item = self.before == "• " and self.within in ("gear", "powers")
            return not (is_item and self._is_bulleted() and key in ("gear", "armor", "notes"))
        if self.within in ("notes", "prose") and key in self.seen:
            return False
        if self._follows(";,.|•") or (self.within in NUMBERS and self._follows("0123456789)")):
            return True
        in_a_sentence = key in self.seen - {"gear"} or _QUALIFIER.search(self.before[-12:])
        return key in _RUN_ON and not in_a_sentence

    def _bare(self, key: str) -> bool:
        """A label with no colon: a heading, or a figure such as `Parry 5`."""
        if key in NUMBERS:
            return self._bare_figure(key)
        if self.before == "• " and self.within in ("abilities", "gear"):
            return False
        heads_line = self.opens_line and not self.match[0].islower()
        if self._after(1) in ("", "\n"):
            if self.match[0].endswith(")") and key not in LISTED | {"both"}:
                return False
            return heads_line and (key in _RUN_ON or key in ("notes", "prose", "heading"))
        if self.before == "# " and names.is_section(self.match[0] + self._after(60).split("\n")[0]):
            return False
        word, after = self.match["known"].lower(), self._after(80)
        if word in ("weapons", "weapon", "equipment"):
            # These also start names, such as Weapon Master.
            return self._between_values(heads_line) and bool(_WEAPON_NEXT.match(after))
        if word not in LISTED - {"abilities"} | {"special abilities"}:
            return False
        if heads_line and re.match(r" +[A-Z]|\t", after):
            return True
        return self._between_values(heads_line) and bool(_ITEM_NEXT.match(after))

    def _between_values(self, heads_line: bool) -> bool:
        if self.within in ("abilities", "notes", "prose"):
            return heads_line and bool(_WEAPON_NEXT.match(self._after(80)))
        after_figure = self.within in NUMBERS and self._follows("0123456789),.")
        return heads_line or after_figure or self._follows(";") or self.match.start() == 0

    def _bare_figure(self, key: str) -> bool:
        if self.match[0].endswith(")"):
            return False
        if key == "running":
            return self.within == "pace" and bool(re.match(r" d\d", self._after(3)))
        if not _NUMBER_NEXT.match(self._after(12)) or re.match(r" \S+: ", self._after(6)):
            return False
        if self.within == "abilities":
            return key in _RUN_ON and self._follows(";") and ":" not in self.before
        if self.within in ("edges", "hindrances", "powers") and re.search("[:–—] ", self.before):
            return False
        if self.within == "gear" and (key not in _RUN_ON or self._after(2) in (" +", " -")):
            return False
        after_a_word = re.search(r"[^\W\d]\s*$", self.before[-4:])
        return self.opens_line or self.within in NUMBERS or not after_a_word

    def _ends_abilities(self, key: str) -> bool:
        """Abilities have names such as `Armor:` and `Powers:`, and mention labels in their text."""
        if not self.opens_line:
            bulleted = "•" in self.before and not self._follows("0123456789)")
            in_a_name = bulleted or _QUALIFIER.search(self.before[-12:])
            in_a_list = not in_a_name and ":" not in self.before
            return (key in _RUN_ON or key == "tags") and (self._follows(";.") or in_a_list)
        if self.before == "• " or key == "powers":
            first_item = re.split(r"[,(\n]", self._after(80))[0]
            return key in _RUN_ON and len(first_item.split()) <= 4
        return key not in ("armor", "size", "kind", "running")

    def _other(self) -> bool:
        """A setting's own figure, such as `Grit: 2`."""
        *leading, last_word = self.match["other"].split()
        if self.within == "abilities" or len(leading) > 2:
            return False
        if vocabulary.attribute_named(self.match["other"]):
            return False
        if self._ends_in_a_label([*leading, last_word]):
            return False
        after = self._after(40)
        if self.within in ("skills", "attributes") and re.match(r"(?i)[^,;:\n]*?\bd ?\d", after):
            # `Knowledge: Law d6` is one more skill, but `Talents: Fighting d8` starts a list.
            first = after.partition(",")[0].strip()
            return self.opens_line and self.within == "attributes" and traits.are_traits(first)
        is_item = self.before.endswith("• ") or _WEAPON_DETAIL.match(after)
        if self.within == "gear" and _DESCRIBED.match(self.match.string, self.value_start):
            return False
        if is_item and self.within in ("gear", "edges", "hindrances", "powers"):
            return False
        return self.opens_line or self._follows(";") or self.within in NUMBERS

    @staticmethod
    def _ends_in_a_label(words: list[str]) -> bool:
        """`Ida Attributes:` does, but `Flying Pace:` is a label of its own."""
        return any(
            vocabulary.key_of(" ".join(words[index:]))
            and not _QUALIFIER.search(f"{words[index - 1]} ")
            for index in range(1, len(words))
        )


def _next_ability(text: str, last: _Label, label: _Label) -> _Label | None:
    """Where the Special Abilities go on, after one of them that is a label such as `Powers:`."""
    if last.key != "abilities" or label.key == "abilities":
        return None
    if text[label.start] == "•":
        following = _NEXT_BULLET.match(text, label.end)
    elif label.key == "powers" and "•" not in text[last.end : label.start]:
        following = _NEXT_NAMED.match(text, label.end)
    else:
        return None
    return following and _Label("abilities", "", following.end(), following.end())
