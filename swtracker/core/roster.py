"""Named things in a game's state: finding them, naming them, and how many there can be."""

from collections.abc import Collection, Iterable, Mapping
from typing import Protocol

from swtracker.core.names import matching, typed_name
from swtracker.core.refusal import Refused
from swtracker.core.wording import folded, listed, quoted
from swtracker.core.words import Words

LONGEST_NAME = 40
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
