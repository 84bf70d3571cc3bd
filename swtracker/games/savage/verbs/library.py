"""Lines for the library of stat blocks."""

from functools import partial

from swtracker.core.commands import Command, Timing
from swtracker.core.game import Verb
from swtracker.core.refusal import Refused
from swtracker.core.wording import counted, quoted
from swtracker.core.words import Words
from swtracker.games.savage.combat.arrivals import checked_name
from swtracker.games.savage.model.world import Table, World
from swtracker.games.savage.prep import library
from swtracker.games.savage.prep.library import entries, tiers
from swtracker.games.savage.prep.library.commands import CLASHES, Clash, Shelve
from swtracker.games.savage.verbs import who
from swtracker.games.savage.verbs.blocks import merged, read_part

_MOST_LISTED = 200


class FindEntries(Command):
    timing = Timing.QUERY
    query: str

    def label(self, state: World) -> str:
        return "search of the library"

    def run(self, table: Table) -> None:
        from swtracker.games.savage.prep.library.search import INDEX

        INDEX.follow(table.state)
        found = INDEX.find(self.query)
        table.tell(f"Found {counted(len(found), 'stat block')}")
        for card in (INDEX.cards[key] for key in found[:_MOST_LISTED]):
            figures = [f"Parry {card.parry}"] if not card.block.vehicle else []
            figures += [f"Toughness {card.toughness}", *card.block.tags]
            table.tell(card.block.name, ", ".join(figures))


def _entry(words: Words, world: World) -> str:
    names = library.names(world)
    return who.pick(words, names, "a stat block's name", "The library has no", last=True)


def _entries(words: Words, world: World) -> tuple[str, ...]:
    """Names with commas between them, or `tag:TAG` for all that have just that tag."""
    if [token.text.casefold() for token in words.ahead()[:2]] == ["tag", ":"]:
        words.at += 2
        tag = words.take("a tag") if len(words.ahead()) < 2 else words.rest()
        found = [k for k, b in world.library.items() if entries.with_tags(b, [tag]) is b]
        if not found:
            raise Refused(f"Nothing in the library has the tag {quoted(tag)}")
        return tuple(found)
    keys = [_entry(words, world)]
    while words.flag(","):
        keys.append(_entry(words, world))
    return tuple(dict.fromkeys(keys))


def _clash(words: Words) -> Clash | None:
    return words.among(CLASHES) if len(words.ahead()) != 1 else None


def _name(words: Words) -> str:
    parts = []
    while not words.done and words.peek() != ":":
        parts.append(words.take("a name"))
    return checked_name(" ".join(parts).replace(" ,", ","))


def _add(words: Words, world: World) -> Command:
    clash = _clash(words)
    kind = words.one_of((*tiers.KINDS, "wildcard")) if words.flag("as") else "blank"
    block = tiers.starting_block("blank" if kind == "wildcard" else kind, _name(words), world)
    if words.flag(":"):
        block = merged(block, read_part(words, block.name))
    return Shelve(blocks=(block.but(wild_card=block.wild_card or kind == "wildcard"),), clash=clash)


def _keep(words: Words, world: World) -> Command:
    clash = _clash(words)
    kept = who.front(world, who.anyone(words, world, last=True))
    return Shelve(blocks=(kept.block,), clash=clash)


def _edit(words: Words, world: World) -> Command:
    key = _entry(words, world)
    words.one_of([":"])
    block = world.library[key]
    edited = merged(block, read_part(words, block.name))
    return entries.EditEntry(key=key, block=edited, logged=True)


def _rename(words: Words, world: World) -> Command:
    key = _entry(words, world)
    return entries.EditEntry(key=key, block=world.library[key].but(name=_name(words)))


def _tag(words: Words, world: World, *, on: bool) -> Command:
    tags = entries.tags_in(words.take("a tag"))
    return entries.TagEntries(tags=tags, keys=_entries(words, world), on=on)


VERBS: tuple[Verb[World], ...] = (
    Verb(
        "library add [replace|both|skip] [as KIND] NAME [: TEXT]",
        "Add a stat block. KIND is filler, threat, named, boss, vehicle or wildcard",
        _add,
    ),
    Verb(
        "library keep [replace|both|skip] WHO", "Keep someone from the fight in the library", _keep
    ),
    Verb("library edit NAME: TEXT", "Change any part of a stat block in the library", _edit),
    Verb("library rename NAME NEW", "Rename a stat block", _rename),
    Verb(
        "library duplicate NAME, …",
        "Make a copy of each",
        lambda words, world: entries.DuplicateEntries(keys=_entries(words, world)),
    ),
    Verb(
        "library delete NAME, …|tag:TAG",
        "Delete from the library",
        lambda words, world: entries.DeleteEntries(keys=_entries(words, world)),
    ),
    Verb("library tag TAG NAME, …|tag:TAG", "Tag each", partial(_tag, on=True)),
    Verb("library untag TAG NAME, …|tag:TAG", "Take a tag off each", partial(_tag, on=False)),
    Verb(
        "library find [WORDS]",
        "Search by name, tag, Edge or ability, as in tag:harbor",
        lambda words, world: FindEntries(query=words.rest()),
    ),
)
