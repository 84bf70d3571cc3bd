"""Puts the labels, Traits and dice of another language into English, for the reader.

Names and descriptions get their own words back once the block is read.
"""

import re
from collections.abc import Callable
from functools import cache
from typing import Any

from swtracker.games.savage.dice.traits import ATTRIBUTES
from swtracker.games.savage.formats.reader import vocabulary
from swtracker.games.savage.formats.reader.pieces import final, flat
from swtracker.games.savage.formats.reading import Reading
from swtracker.games.savage.formats.tracked import Tracked
from swtracker.games.savage.rules import languages

_TELLING = {*(name.title() for name in ATTRIBUTES), "Pace", "Parry", "Toughness"}
_ENOUGH = 3
"""How many of those, each beside a value or in a table, show that a language is in use."""
_ACCENTS = "'’`´"
"""Typed after a word in place of its last letter's accent."""
_BESIDE_A_VALUE = rf"[{_ACCENTS}]?(?=\.?\s{{0,2}}[-–—:=]?\s{{0,2}}\w?\d| ?[|\t])"
_WORD_END = rf"(?:[{_ACCENTS}](?!\w)|(?![\w’-]))"
_AFTER_A_SHORT_WORD = r"(?=\.? ?[+:|)\t]|\.? ?(?:[-–—] )?\w?\d|\.?$)"
_METRES = (
    r"(?<![\d,./])(?:(?<=Pace: )|(?<=Pace )|(?=[\d,]{1,6}/))(\d{1,4}(?:,\d)?)(?:/[\d,]{1,6}){0,2}"
    r" ?m? ?\(((\d{1,3})[”\"″](?:/\d{1,3}[”\"″]){0,2})\)"
)
_SHORT = 3
_WORDED = {"name", "text", "notes", "gear", "edges", "hindrances", "abilities", "weapons", "powers"}
Glossary = dict[str, str]
"""The English for each word, which is in lower case."""


@cache
def _glossary(language: str) -> Glossary:
    words = languages.words(language)
    labels = languages.words("en")["labels"]
    meanings = [
        *words["terms"].items(),
        ("(A)", [f"({mark})" for mark in words.get("animal", ())]),
        *words["skills"].items(),
        *((labels[key][0].title(), each) for key, each in words["labels"].items()),
        *((key.title(), each) for key, each in words["attributes"].items()),
    ]
    return {
        spelling: english
        for english, translations in meanings
        for word in translations
        for spelling in (word.lower(), languages.unaccented(word))
    }


def glossary_for(text: str) -> Glossary:
    """The words of each language that the text is in. The plainest of them has the last word."""
    lower = text.lower()
    counts = {}
    for language in languages.TRANSLATED:
        found = {
            english
            for word, english in _telling(language)
            if word in lower and re.search(rf"{word}(?<!\w{word}){_BESIDE_A_VALUE}", lower)
        }
        if len(found) >= _ENOUGH:
            counts[language] = len(found)
    glossary: Glossary = {}
    for language in sorted(counts, key=counts.__getitem__):
        glossary |= _glossary(language)
    return glossary


@cache
def _telling(language: str) -> list[tuple[str, str]]:
    return [
        (word, english)
        for word, english in _glossary(language).items()
        if english in _TELLING and not vocabulary.names_a_figure(word)
    ]


def _translator(glossary: Glossary) -> tuple[str, Callable[[re.Match[str]], str]]:
    dice = [word for word, english in glossary.items() if english == "d"]
    marks = [word for word, english in glossary.items() if english == "(A)"]
    words = glossary.keys() - {*dice, *marks}
    long = vocabulary.any_of(each for each in words if len(each) > _SHORT).replace("\\ ", r"\s")
    short = vocabulary.any_of(each for each in words if len(each) <= _SHORT)
    pattern = rf"(?i)(?<![\w'’-])(?:(?:{long}){_WORD_END}|(?:{short}){_AFTER_A_SHORT_WORD})"
    if dice:
        pattern += rf"|(?<![^\W\d])[{''.join(dice)}](?=\d)"
    if marks:
        pattern += f"|{vocabulary.any_of(marks)}"

    def english(match: re.Match[str]) -> str:
        word = glossary.get(flat(match[0]).lower().rstrip(_ACCENTS), match[0])
        # German has one word for both.
        if word == "Range" and re.match(
            r":? \d(?![\d/])", match.string[match.end() : match.end() + 5]
        ):
            return "Reach"
        return word.lower() if match[0].islower() and word != "(A)" else word

    return pattern, english


def to_english(text: Tracked) -> None:
    if glossary := glossary_for(text.text):
        text.translate(*_translator(glossary))
        text.sub(_METRES, _in_inches)


def _in_inches(match: re.Match[str]) -> str:
    """An inch on the table is 2 or 2.5 metres. Any other figure in brackets is a remark."""
    metres, inches = float(match[1].replace(",", ".")), int(match[3])
    return re.sub(r"[^\d/]", "", match[2]) if metres in (2 * inches, 2.5 * inches) else match[0]


def record_in_english(record: dict[Any, Any]) -> dict[Any, Any]:
    """With its keys, and the values that have dice, translated."""
    if not (glossary := glossary_for(str(record)[:5000].replace("'", ""))):
        return record
    english = cell_translator(glossary)

    def translated(value: Any) -> Any:
        if isinstance(value, dict):
            return {english(str(key), True): translated(each) for key, each in value.items()}
        if isinstance(value, list):
            return list(map(translated, value))
        return english(value, False) if isinstance(value, str) else value

    return dict(translated(record))


def cell_translator(glossary: Glossary) -> Callable[[str, bool], str]:
    """A cell of a spreadsheet keeps its own words unless it is a header or has dice."""
    pattern, english = _translator(glossary)

    def translated(cell: str, is_header: bool) -> str:
        if re.search(r"\b\d?[^\W\d]\d", cell):
            return re.sub(pattern, english, cell)
        word = glossary.get(cell.lower(), cell)
        return word if is_header or word in ("Yes", "No", "None") else cell

    return translated


def in_own_words(reading: Reading, text: Tracked, start: int, end: int) -> Reading:
    """Takes the English out of what was read from this stretch of the text."""
    translation = text.translation
    if translation is None:
        return reading
    start, end = text.in_translation(start), text.in_translation(end)

    def own(words: str) -> str:
        pattern = re.compile(r"\s+".join(map(re.escape, words.split())), re.IGNORECASE)
        if not (words and (found := pattern.search(translation.text, start, end + 1))):
            return words
        first, last = translation.origin(found.start()), translation.origin(found.end())
        written = translation.source[first:last]
        return words if written == found[0] else vocabulary.unshouted(final(written))

    def restored(value: Any) -> Any:
        if isinstance(value, str):
            return "".join(
                own(each) if each.strip(": \n") else each for each in re.split("(\n|: )", value)
            )
        if isinstance(value, tuple):
            return tuple(map(restored, value))
        return value.but(**{key: restored(each) for key, each in value if key in _WORDED})

    block = restored(reading.block)
    # A skill's subject is not one of the game's words.
    skills = {
        re.sub(r"(?<=\()[^()]+", lambda subject: own(subject[0]), name): die
        for name, die in block.skills.items()
    }
    return reading.but(block=block.but(skills=skills) if skills else block)
