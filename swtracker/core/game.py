"""What a game gives the rest of the program."""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from typing import Any, Generic, TypeVar

from msgspec import field

from swtracker.core.commands import Command
from swtracker.core.frozen import Frozen
from swtracker.core.hero import Hero, Offer
from swtracker.core.patch import Trail
from swtracker.core.play import GameState, Play
from swtracker.core.record import Record
from swtracker.core.table import Listener, ignore
from swtracker.core.words import Words

S = TypeVar("S", bound=GameState)


class Verb(Record, Generic[S], dict=True):
    """One form of command line."""

    usage: str
    """Starts with the verb's own word or words, in small letters."""
    summary: str
    read: Callable[[Words, S], Command]
    head_words: int = 2
    """At most so many. A placeholder, a choice or a bracket ends them sooner."""
    only: str = ""
    """The one edition that lists it, if the others have no use for it."""

    @cached_property
    def head(self) -> tuple[str, ...]:
        first, *rest = self.usage.split()[: self.head_words]
        return (first, *(word for word in rest if word.isalpha() and word.islower()))


class Blocks(Record, Generic[S]):
    """A game's stat blocks. One that is damaged is set apart, and the rest of a campaign opens."""

    model: type[Frozen]
    """It needs nothing but a `name`."""
    is_at: Callable[[Trail], bool]
    """Whether that is a place for one in the state."""
    shelve: Callable[[S, Sequence[Any]], S]
    """Adds some to the library."""


class Game(Record, Generic[S]):
    state_type: type[S]
    blank: Callable[[], S]
    verbs: Callable[[], Sequence[Verb[S]]]
    """Once it has been called, each of the game's commands is known by name."""
    bare: Callable[[Words, S], Command | None]
    """Reads a line that starts with no verb, such as dice, if it can."""
    stock: Callable[[S, Sequence[Any]], S] | None
    """Adds starter material, given as JSON, if the game has any."""
    report: Callable[[S], dict[str, Any]]
    """The game's keys of `run --json`."""
    name_of: Callable[[S, str], str | None]
    """The name that goes with an id."""
    faults: Callable[[S], list[str]]
    """What is wrong with a state that was read from a file, beyond its types."""
    outline: Callable[[S], list[tuple[str, str]]]
    """A few headed lines that tell one backup of a campaign from another."""
    set_aside: Callable[[S], list[str]] = lambda state: []
    """What a state keeps but cannot use, in words."""
    blocks: Blocks[S] | None = None
    counters: Mapping[str, str] = field(default_factory=dict)
    """For an id's letter, the state's field that has the last number given out."""
    listener: Listener = ignore
    toggle: Callable[[S, Words], str] = lambda state, words: ""
    """Reads a word that says what is so for one roll, if that is what comes next."""
    examples: str = ""
    """A line or two, for the empty command bar."""
    meant: Callable[[str, S], str] | None = None
    """For a line that is no command, the one that looks it up in the game's reference."""
    heroes: Callable[[S], Mapping[str, str]] = lambda state: {}
    """By id, the names of those whom a player may claim."""
    hero: Callable[[Play, str, Offer], Hero | None] = lambda play, who, offer: None
    """What the phone of that hero's player shows."""
