"""The campaign's notes: writing them, finding them, and what their links lead to."""

from collections.abc import Sequence
from operator import itemgetter
from typing import Literal, NamedTuple

from swtracker.core.commands import Command, Timing
from swtracker.core.frozen import without
from swtracker.core.names import fold
from swtracker.core.refusal import Refused
from swtracker.core.wording import folded, quoted, shortened
from swtracker.games.savage.combat.arrivals import checked_name
from swtracker.games.savage.combat.log import log
from swtracker.games.savage.model.night import CampaignNote
from swtracker.games.savage.model.world import Table, World
from swtracker.games.savage.prep.encounters import next_key, unused_name

LONGEST_NOTE, MOST_NOTES = 100_000, 2000
_AROUND = 40
"""The characters shown on each side of a word that was found."""


class Link(NamedTuple):
    kind: Literal["note", "encounter", "block", "table"]
    key: str


def linkable(world: World) -> dict[Link, str]:
    """Of two with one name, a link means the first."""
    return {
        **{Link("encounter", key): each.name for key, each in world.encounters.items()},
        **{Link("block", e.id): e.name for e in world.cast.values() if e.side == "hero"},
        **{Link("block", key): each.name for key, each in world.library.items()},
        **{Link("table", each.id): each.name for each in world.rulebook.tables.values()},
        **{Link("note", key): each.title for key, each in world.notes.items()},
    }


def links(world: World) -> dict[str, Link]:
    """By folded name."""
    return {folded(name): link for link, name in reversed(linkable(world).items())}


def find(world: World, key: str) -> CampaignNote:
    if key not in world.notes:
        raise Refused("That note has been deleted")
    return world.notes[key]


def search(world: World, query: str) -> dict[str, str]:
    """The notes with all these words, each with a line around the first. Titles come first."""
    words, found = fold(query).split(), []
    for key, note in world.notes.items():
        title, text = fold(note.title), fold(note.text) if words else ""
        if all(word in title or word in text for word in words):
            in_title = all(word in title for word in words)
            found.append((not in_title, key, "" if in_title else _excerpt(note.text, words)))
    return {key: excerpt for _, key, excerpt in sorted(found, key=itemgetter(0))}


def _excerpt(text: str, words: Sequence[str]) -> str:
    line, word = next((e, word) for e in text.splitlines() for word in words if word in fold(e))
    start = max(fold(line).index(word) - _AROUND, 0)
    return ("…" if start else "") + shortened(line[start:].strip(), 3 * _AROUND)


def put(table: Table, key: str, note: CampaignNote) -> None:
    notes = table.state.notes
    if len(note.text) > LONGEST_NOTE:
        raise Refused(f"A note has at most {LONGEST_NOTE:,} characters; start another")
    if len(notes) >= MOST_NOTES and key not in notes:
        raise Refused(f"A campaign has at most {MOST_NOTES:,} notes")
    if any(folded(each.title) == folded(note.title) for each in without(notes, key).values()):
        raise Refused(f"There is already a note called {quoted(note.title)}")
    table.state = table.state.but(notes={**notes, key: note})


def free_title(world: World, title: str) -> str:
    return unused_name(title, (each.title for each in world.notes.values()))


class NewNote(Command):
    timing = Timing.ASIDE

    title: str
    text: str = ""

    def label(self, state: World) -> str:
        return "new note"

    def run(self, table: Table) -> None:
        note = CampaignNote(title=checked_name(self.title), text=self.text)
        put(table, next_key("j", table.state.notes), note)
        log(table, "library", "The note {title} is added", title=note.title)


class EditNote(Command):
    timing = Timing.ASIDE

    note: str
    title: str | None = None
    text: str | None = None

    def label(self, state: World) -> str:
        return f"change to the note {find(state, self.note).title}"

    def run(self, table: Table) -> None:
        note = find(table.state, self.note)
        title = note.title if self.title is None else checked_name(self.title)
        put(
            table,
            self.note,
            note.but(title=title, text=note.text if self.text is None else self.text),
        )


class DeleteNote(Command):
    timing = Timing.ASIDE

    note: str

    def label(self, state: World) -> str:
        return f"deletion of the note {find(state, self.note).title}"

    def run(self, table: Table) -> None:
        log(
            table,
            "library",
            "The note {title} is deleted",
            title=find(table.state, self.note).title,
        )
        table.state = table.state.but(notes=without(table.state.notes, self.note))


class ShowNotes(Command):
    timing = Timing.QUERY

    note: str = ""
    query: str = ""

    def label(self, state: World) -> str:
        return find(state, self.note).title if self.note else "notes"

    def run(self, table: Table) -> None:
        world = table.state
        if self.note:
            note = find(world, self.note)
            table.result = {"title": note.title, "text": note.text}
            for line in filter(None, (note.title, *note.text.splitlines())):
                table.tell(line)
            return
        found = search(world, self.query)
        table.result = {"notes": [world.notes[key].title for key in found]}
        for key, excerpt in found.items():
            table.tell(world.notes[key].title, excerpt)
        if not found:
            table.tell("No note has those words" if self.query else "There are no notes yet")
