"""Finding stat blocks as the GM types: by name, tag, Edge or ability, and despite a slip."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache
from operator import attrgetter
from typing import Literal

from rapidfuzz import process
from rapidfuzz.distance import OSA

from swtracker.core.names import fold
from swtracker.core.patch import replaced
from swtracker.core.record import Record
from swtracker.games.savage.model.statblock import StatBlock
from swtracker.games.savage.model.world import World
from swtracker.games.savage.rules.rulebook import Rulebook
from swtracker.games.savage.stats import derived

Order = Literal["name", "parry", "toughness"]

FIELDS: dict[str, Callable[[StatBlock], Iterable[str]]] = {
    "name": lambda block: [block.name],
    "tag": lambda block: block.tags,
    "edge": lambda block: (each.name for each in block.edges),
    "hindrance": lambda block: (each.name for each in block.hindrances),
    "ability": lambda block: (each.name for each in block.abilities),
    "power": lambda block: (each.name for each in block.powers),
    "weapon": lambda block: (each.name for each in block.weapons),
    "is": lambda block: [
        "vehicle" if block.vehicle else "wildcard" if block.wild_card else "extra"
    ],
}
"""What can be written before a colon, as in `tag:harbor`."""

_TERM = re.compile(rf'(?i)(?:\b({"|".join(FIELDS)})s?:\s*)?(?:["“]([^"”]*)["”]?|(\S+)|$)')
_MOST_TERMS = 12
_MOST_SPELLINGS = 20


@lru_cache(maxsize=8192)
def _plain(text: str) -> str:
    """Words with no case, accents or signs, each after a space."""
    letters = fold(text).replace("'", "")
    return "".join(f" {word}" for word in re.findall(r"[^\W_]+", letters))


class IndexEntry(Record):
    """One block's entry in the index."""

    block: StatBlock
    texts: Mapping[str, str]
    """By field, and all together under the empty name."""
    name: str
    """In a form that sorts Guard 2 before Guard 10."""
    parry: int
    toughness: int


def _card(block: StatBlock, world: World) -> IndexEntry:
    texts = {name: "|".join(map(_plain, read(block))) for name, read in FIELDS.items()}
    name = re.sub(r"[0-9]+", lambda number: number[0].zfill(9), texts["name"])
    texts[""] = "|".join(texts.values())
    parry = 0 if block.vehicle else derived.parry(block, world)
    return IndexEntry(block, texts, name, parry, derived.toughness(block, world))


def _words(card: IndexEntry) -> list[str]:
    return card.texts[""].replace("|", " ").split()


class Index:
    def __init__(self) -> None:
        self.cards: dict[str, IndexEntry] = {}
        self.names: dict[str, str] = {}
        self._columns: dict[tuple[Order, bool, str], list[str]] = {}
        self._cut: dict[int | None, list[str]] = {}
        self._read: dict[str, StatBlock] = {}
        self._library: Mapping[str, StatBlock] | None = None
        """The one that it has caught up with."""
        self._book: Rulebook | None = None
        self._vocabulary: Counter[str] = Counter()
        self._sorted: dict[tuple[Order, bool], list[str]] = {}

    def follow(self, world: World, most: int | None = None) -> bool:
        """Catch up, reading only the blocks that changed, or `most` of them. True if any did."""
        library = world.library
        if world.rulebook is not self._book:
            self._book, self._library, self._read = world.rulebook, None, {}
        if library is self._library:
            return False
        fresh = replaced(self._read, library)
        reworded = [self._refile(key, _card(library[key], world)) for key in fresh[:most]]
        self._library = library if len(reworded) == len(fresh) else None
        thinned = self._library is not None and len(self.cards) > len(library)
        gone = self.cards.keys() - library.keys() if thinned else ()
        for key in gone:
            self._vocabulary.subtract(_words(self.cards.pop(key)))
            self._read.pop(key, None)
            del self.names[key]
        if gone or any(reworded):
            self._sorted, self._columns, self._cut = {}, {}, {}
        else:
            # Only figures can have changed, so whatever is in order of name still holds.
            self._sorted = {k: v for k, v in self._sorted.items() if k[0] == "name"}
            self._columns = {k: v for k, v in self._columns.items() if k[0] == "name"}
        return True

    def _refile(self, key: str, card: IndexEntry) -> bool:
        """True if it is new, or its words have changed."""
        stale = self.cards.get(key)
        self._vocabulary.subtract(_words(stale) if stale else ())
        self._vocabulary.update(_words(card))
        self.cards[key], self._read[key], self.names[key] = card, card.block, card.block.name
        return stale is None or stale.texts != card.texts

    def find(self, query: str, order: Order = "name", *, backwards: bool = False) -> list[str]:
        """The keys of the blocks that match every term. By name, a match of the name leads."""
        keys = self._in_order(order, backwards)
        terms = [
            (field.lower(), words)
            for field, phrase, word in _TERM.findall(query)[:_MOST_TERMS]
            if (words := _plain(phrase or word))
        ]
        if not terms and (signs := query.strip()) and not re.search(r'[\w"“]', signs):
            return [key for key in keys if signs in self.names[key]]
        if not terms:
            return list(keys)
        rows: Sequence[int] = range(len(keys))
        for field, words in terms:
            rows = self._matching(rows, self._column(order, backwards, field), words)
        loose = next((words for field, words in terms if not field), "")
        if order == "name" and loose:
            names = self._column(order, backwards, "name")
            rows = sorted(rows, key=lambda row: loose not in names[row])
        return [keys[row] for row in rows]

    def _column(self, order: Order, backwards: bool, field: str) -> list[str]:
        """A list is scanned several times faster than the cards are."""
        if (order, backwards, field) not in self._columns:
            texts = [self.cards[key].texts[field] for key in self._in_order(order, backwards)]
            self._columns[order, backwards, field] = texts
        return self._columns[order, backwards, field]

    def _in_order(self, order: Order, backwards: bool) -> list[str]:
        if (order, backwards) not in self._sorted:
            figures = dict(
                zip(self.cards, map(attrgetter(order), self.cards.values()), strict=True)
            )
            keys = self.cards if order == "name" else self._in_order("name", False)
            self._sorted[order, backwards] = sorted(
                keys, key=figures.__getitem__, reverse=backwards
            )
        return self._sorted[order, backwards]

    def _matching(self, rows: Sequence[int], texts: list[str], words: str) -> list[int]:
        """At the start of a word; failing that, inside one; failing that, misspelt."""
        bare = words.lstrip()
        if inside := [row for row in rows if bare in texts[row]]:
            return [row for row in inside if words in texts[row]] or inside
        spellings = [self._spellings(word) for word in words.split()]
        if all(len(each) == 1 for each in spellings):
            return []
        near = re.compile("".join(f" (?:{'|'.join(each)})" for each in spellings)).search
        return [row for row in rows if near(texts[row])]

    def _starts(self, length: int | None) -> list[str]:
        """Every word in the library, cut to this length."""
        if length not in self._cut:
            self._cut[length] = [word[:length] for word, uses in self._vocabulary.items() if uses]
        return self._cut[length]

    def _spellings(self, word: str) -> list[str]:
        """The word, and the library's words that it is a slip or two away from starting."""
        slips = 0 if len(word) < 3 or word.isdigit() else 1 if len(word) < 7 else 2
        if not slips:
            return [word]
        known = self._starts(None)
        near: dict[str, int] = {}
        # Three letters are a slip away from the start of too many words, so they must be whole.
        for length in (len(word), len(word) + 1, None) if len(word) > 3 else (None,):
            starts = self._starts(length)
            found = process.extract(
                word, starts, scorer=OSA.distance, score_cutoff=slips, limit=_MOST_SPELLINGS
            )
            for _, distance, place in found:
                near[known[place]] = min(distance, near.get(known[place], slips))
        best = min(near.values(), default=0)
        return [word, *(each for each, distance in near.items() if distance == best)]


INDEX = Index()
"""The one that the window and typed lines share. Whoever uses it has it `follow` first."""
