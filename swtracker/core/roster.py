"""Named things in a game's state: finding them, naming them and setting their figures by hand."""

import re
from collections.abc import Collection, Iterable, Mapping
from typing import Protocol

from swtracker.core.frozen import Frozen
from swtracker.core.names import matching, typed_name
from swtracker.core.refusal import Refused
from swtracker.core.wording import folded, listed, quoted
from swtracker.core.words import Words

LONGEST_NAME = 40
MOST_FIGURE = 999
MOST_COMBATANTS = 1000


class Named(Protocol):
    @property
    def name(self) -> str: ...


def find(words: Words, among: Mapping[str, Named], what: str, *, last: bool = False) -> str:
    """The key of whichever one the next words name. `what` is a noun, such as `model`."""
    names = {key: each.name for key, each in among.items()}
    typed = typed_name(words, names, f"the {what}'s name", last=last)
    found = matching(typed, names)
    if not found:
        raise Refused(f"There is no {what} called {quoted(typed)}")
    if len(found) > 1:
        raise Refused(f"{quoted(typed)} could be {listed((names[key] for key in found), 'or')}")
    return found[0]


def new_name(words: Words, stops: Collection[str] = ()) -> str:
    """The words up to the first that means something else. Quotes keep a word in the name."""
    parts = [words.take("a name")]
    words.expect(stops)
    while not words.done and (words.ahead()[0].quoted or words.peek() not in stops):
        parts.append(words.take("a name"))
        words.expect(stops)
    return " ".join(parts)


def unused_name(name: str, others: Iterable[Named]) -> str:
    name = " ".join(name.replace('"', "").split())
    if not any(letter.isalnum() for letter in name):
        raise Refused("A name needs a letter or a digit in it")
    if len(name) > LONGEST_NAME:
        raise Refused(f"A name has at most {LONGEST_NAME} characters")
    if any(folded(each.name) == folded(name) for each in others):
        raise Refused(f"The name {quoted(name)} is taken")
    return name


def check_room(combatants: int) -> None:
    if combatants > MOST_COMBATANTS:
        raise Refused(f"A fight holds at most {MOST_COMBATANTS:,} combatants, not {combatants:,}")


def misfiled(entries: Mapping[str, object]) -> list[str]:
    """Entries that are not under their own id, as in a file that was edited by hand."""
    ids = {key: getattr(each, "id", key) for key, each in entries.items()}
    return [f"the entry {key} has the id {own}" for key, own in ids.items() if key != own]


def crowded(combatants: Collection[object]) -> list[str]:
    if len(combatants) <= MOST_COMBATANTS:
        return []
    return [f"there are {len(combatants):,} combatants, over the limit of {MOST_COMBATANTS:,}"]


class Adjustment(Frozen):
    """One figure, set by hand."""

    figure: str
    amount: int
    relative: bool = False

    def applied(self, now: int, least: int = 0, most: int = MOST_FIGURE) -> int:
        """A step stops at the limits; a figure typed outside them is refused."""
        if self.relative:
            return min(max(now + self.amount, least), most)
        if not least <= self.amount <= most:
            name = self.figure.replace("-", " ").capitalize()
            raise Refused(f"{name} must be from {least} to {most}, not {self.amount}")
        return self.amount


def at_die(words: Words) -> bool:
    return bool(re.fullmatch(r"d[0-9]{1,4}", words.peek()))


def read_die(words: Words) -> int:
    if not at_die(words):
        instead = "" if words.done else f", not {quoted(words.peek())}"
        raise Refused(f"Expected a die such as d8{instead}")
    return int(words.take("a die")[1:])


def read_adjustment(words: Words, figure: str) -> Adjustment:
    relative = words.at_signed()
    amount = words.number(figure.replace("-", " "), -MOST_FIGURE, MOST_FIGURE)
    return Adjustment(figure=figure, amount=amount, relative=relative)


def read_switch(words: Words, names: Collection[str]) -> tuple[str, bool]:
    """`+name` or `-name`; a bare name is `+`."""
    signed = words.among(sign + name for sign in "+-" for name in names)
    if signed:
        return signed[1:], signed[0] == "+"
    return words.one_of(names), True
