"""Lines for notes, reminders, the end of a game night, and looking up a rule."""

from swtracker.core.commands import Command
from swtracker.core.game import Verb
from swtracker.core.names import matching, typed_name
from swtracker.core.refusal import Refused
from swtracker.core.wording import quoted
from swtracker.core.words import Words
from swtracker.games.savage.model.group import LAST_ROUND
from swtracker.games.savage.model.night import Reminder
from swtracker.games.savage.model.world import World
from swtracker.games.savage.prep import nights, notes, reminders
from swtracker.games.savage.verbs import who
from swtracker.games.savage.verbs.encounters import encounter_key
from swtracker.games.savage.verbs.parts import phrase
from swtracker.games.savage.views.reference.commands import LookUpRule


def note_key(words: Words, world: World) -> str:
    names = {key: each.title for key, each in world.notes.items()}
    query = typed_name(words, names, "the note's title", last=True)
    words.flag(":")
    return who.only(query, matching(query, names), names, f"No note is called {quoted(query)}")


def _new_note(words: Words, world: World) -> Command:
    title = phrase(words, "a title", lambda: words.flag(":"))
    return notes.NewNote(title=title.replace(" ,", ","), text=words.rest())


def _add_to_note(words: Words, world: World) -> Command:
    key = note_key(words, world)
    if words.done:
        raise Refused("The text to add is missing")
    return notes.EditNote(note=key, text=f"{world.notes[key].text}\n\n{words.rest()}".lstrip("\n"))


def _remind(words: Words, world: World, encounter: str = "") -> Command:
    word = words.among(["round", "when", "off"])
    if word is None and words.done:
        return reminders.ShowReminders(encounter=encounter)
    if word == "off":
        keys = list(reminders.held(world, encounter))
        if not keys:
            raise Refused("There are no reminders")
        place = words.number("the reminder's place", 1, len(keys))
        return reminders.DropReminder(encounter=encounter, key=keys[place - 1])
    if word == "round":
        reminder = Reminder(text="", round=words.number("the round", 1, LAST_ROUND))
    else:
        names = {name: name for name in reminders.awaited_names(world, encounter)}
        name = who.pick(words, names, "a name", "Nobody in it is called")
        words.one_of(["falls", "fall"])
        reminder = Reminder(text="", falls=name)
    words.flag(":")
    return reminders.AddReminder(encounter=encounter, reminder=reminder.but(text=words.rest()))


def _end_night(words: Words, world: World) -> Command:
    advances = words.number("the Advances", 0, 9) if words.flag("advances") else 1
    return nights.EndNight(whom=tuple(each.id for each in world.heroes), advances=advances)


def _award(words: Words, world: World) -> Command:
    whom = (
        tuple(e.id for e in world.heroes) if words.flag("party") else who.individuals(words, world)
    )
    if not whom:
        raise Refused("There are no heroes in the fight")
    return nights.AwardAdvances(
        whom=whom, count=1 if words.done else words.number("the Advances", -9, 9)
    )


VERBS: tuple[Verb[World], ...] = (
    Verb(
        "notes [WORDS]",
        "List the campaign's notes, or search them",
        lambda words, _: notes.ShowNotes(query=words.rest()),
    ),
    Verb("notes new NAME [: TEXT]", "Start a note", _new_note),
    Verb("notes add TITLE: TEXT", "Add a paragraph to it", _add_to_note),
    Verb(
        "notes show TITLE",
        "Read it",
        lambda words, world: notes.ShowNotes(note=note_key(words, world)),
    ),
    Verb(
        "notes rename TITLE: NAME",
        "Give it a new title",
        lambda words, world: notes.EditNote(note=note_key(words, world), title=words.rest()),
    ),
    Verb(
        "notes delete TITLE",
        "Delete it",
        lambda words, world: notes.DeleteNote(note=note_key(words, world)),
    ),
    Verb(
        "remind [round N: TEXT], or when WHO falls: TEXT, or off N",
        "Set a reminder in this fight, or drop one; alone, list them",
        _remind,
    ),
    Verb(
        "encounter remind ENCOUNTER: [round N: TEXT], or ENCOUNTER: when WHO falls: TEXT",
        "The same, for a prepared encounter",
        lambda words, world: _remind(words, world, encounter_key(words, world)),
    ),
    Verb(
        "night recap", "Show the players' recap of the night so far", lambda *_: nights.ShowNight()
    ),
    Verb(
        "night end [advances N]",
        "Award each hero who is here an Advance, or N, and keep the recap as a note",
        _end_night,
    ),
    Verb(
        "night award WHO|party [N]",
        "Award Advances to spend later, or take some away with -N",
        _award,
    ),
    Verb(
        "rule [WORDS]",
        "Look something up in the GM reference; alone, list its topics",
        lambda words, _: LookUpRule(query=words.rest()),
    ),
)
