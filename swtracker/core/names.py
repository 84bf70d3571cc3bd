"""Finding who or what a typed name means."""

import re
import unicodedata
from collections.abc import Mapping
from functools import lru_cache
from itertools import compress

from swtracker.core.wording import folded
from swtracker.core.words import Token, Words

_QUOTES = str.maketrans("", "", '"“”')
_UNTYPED = re.compile('[\u0300-\u036f"“”]')
_MOST_NAMES = 32768


def fold(name: str) -> str:
    """As any keyboard can type it: no case, accents, double quotes or curled apostrophes."""
    letters = unicodedata.normalize("NFKD", name).casefold()
    return _UNTYPED.sub("", letters).replace("’", "'")


def letters(name: str) -> str:
    """Folded, and with no spaces, signs or digits, for looking a name up in a table of rules."""
    return "".join(filter(str.isalpha, fold(name)))


@lru_cache(maxsize=_MOST_NAMES)
def _exact(name: str) -> str:
    return folded(fold(name))


@lru_cache(maxsize=_MOST_NAMES)
def _tails(name: str) -> str:
    """The name from each of its words on, each after a space, so that one search covers all."""
    words = fold(name).split()
    return "".join(" " + "".join(words[index:]).lstrip("('") for index in range(len(words)))


def matching(query: str, names: Mapping[str, str]) -> list[str]:
    """The ids of the exact name, or else of every name with a word that starts this way."""
    wanted, spelling = folded(fold(query)), folded(query)
    if not wanted:
        return []
    # This runs on every key, over a whole library, so its loops are left to the built-ins.
    exact = list(compress(names, map(wanted.__eq__, map(_exact, names.values()))))
    if exact:
        return [key for key in exact if folded(names[key]) == spelling] or exact
    # A number is meant whole: thug1 is not the start of Thug 12.
    start = re.compile(f" {re.escape(wanted)}" + (r"(?!\d)" if wanted[-1].isdigit() else ""))
    return list(compress(names, map(start.search, map(_tails, names.values()))))


def typed_name(words: Words, names: Mapping[str, str], what: str, *, last: bool = False) -> str:
    """The next word, or the next few if together they spell out a name.

    A number at the end of the line is left for the command, unless the name comes `last`.
    """
    words.expect(names.values())
    ahead = _joinable(words.ahead())
    exact = set(map(_exact, names.values()))
    for count in range(len(ahead), 1, -1):
        texts = [token.text for token in ahead[:count]]
        if texts[-1].isdigit() and count == len(words.ahead()) and not last:
            continue
        if folded(fold("".join(texts))) in exact:
            words.at += count
            return " ".join(texts)
    return words.take(what)


def _joinable(tokens: list[Token]) -> list[Token]:
    """Those that could spell one name. `Thug 1 5` is never Thug 15, nor `"Thug" 2` Thug 2."""
    for index in range(1, min(len(tokens), 6)):
        before = tokens[index - 1]
        if tokens[index].text.isdigit() and (before.quoted or before.text[-1:].isdigit()):
            return tokens[:index]
    return tokens[:6]


def as_typed(name: str) -> str:
    """A name in the form that a line takes it."""
    name = name.translate(_QUOTES)
    return f'"{name}"' if any(sign in name for sign in " :,") else name
