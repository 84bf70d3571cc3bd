"""Menus for counters, tables, decks, things and reminders. Each imports its rules when used."""

from collections.abc import Callable, Mapping

from swtracker.core.wording import shortened
from swtracker.games.savage.actions.counters import setting
from swtracker.games.savage.model.combatant import Combatant
from swtracker.games.savage.model.night import Reminder
from swtracker.games.savage.model.world import World
from swtracker.games.savage.rules.own_rows import DeckRow, TableRow
from swtracker.games.savage.stats import counters, decks
from swtracker.games.savage.stats.counters import Reading
from swtracker.ui.actions import Action
from swtracker.ui.controller import CampaignController
from swtracker.ui.kit.handlers import Call
from swtracker.ui.kit.menu_button import in_groups
from swtracker.ui.kit.menus import GAP, Entry, searchable
from swtracker.ui.kit.pieces import Chip, Piece
from swtracker.ui.savage.night import chips
from swtracker.ui.savage.selection import Selection, world_of


def ask_row(
    controller: CampaignController,
    section: str,
    row_id: str = "",
    then: Callable[[str, str], object] | None = None,
) -> None:
    """With no id, for a new one. `then` is given its section and id once it is saved."""
    from swtracker.ui.savage.night.row_windows import CounterWindow, DeckWindow, TableWindow

    kind = {"counter": CounterWindow, "table": TableWindow, "deck": DeckWindow}[section]
    kind(controller, row_id, then).show()


def open_things(controller: CampaignController, who: str) -> None:
    from swtracker.ui.savage.night.thing_windows import ThingsWindow

    ThingsWindow(controller, who).show()


def open_loot(controller: CampaignController) -> None:
    from swtracker.ui.savage.night.thing_windows import LootWindow

    LootWindow(controller).show()


def ask_reminder(controller: CampaignController, encounter: str = "") -> None:
    from swtracker.ui.savage.night.reminder_window import ReminderWindow

    ReminderWindow(controller, encounter).show()


def reminder_chips(reminders: Mapping[str, Reminder], encounter: str) -> list[Piece]:
    """Those that have yet to come up."""
    from swtracker.games.savage.prep.reminders import DropReminder

    return [
        Chip(
            f"{each.when}: {shortened(each.text, 24)}",
            caret=True,
            tip=each.text,
            menu=[Entry("Remove this reminder", DropReminder(encounter=encounter, key=key))],
        )
        for key, each in reminders.items()
        if not each.due
    ]


def _table_entry(selection: Selection, row: TableRow) -> Entry:
    from swtracker.games.savage.actions.own_tables import RollTable, needs_someone

    world, label = selection.world, f"Roll on {row.name}"
    if not needs_someone(world, row):
        return Entry(label, RollTable(table=row.id), tip=row.summary)
    picked = (world.cast[who] for who in selection.targets)
    people = {each.id: each.name for each in (*picked, *world.heroes)} | {"": "nobody"}
    rolls = [Entry(f"For {name}", RollTable(table=row.id, who=who)) for who, name in people.items()]
    return Entry(label, children=rolls)


def _deck_entry(world: World, row: DeckRow) -> Entry:
    from swtracker.games.savage.actions.decks import DealHands, DrawCard, GatherDeck, TurnUpCard

    left = len(decks.undrawn(row, decks.piles(world, row)))
    draws = [Entry(each.name, DrawCard(deck=row.id, who=each.id)) for each in world.heroes]
    entries = [
        Entry("Deal every hero a card", DealHands(deck=row.id)),
        Entry("Draw for", children=draws),
        Entry("Turn a card up", TurnUpCard(deck=row.id)),
        Entry("Shuffle every card back in", GatherDeck(deck=row.id)),
    ]
    return Entry(f"{row.name} ({left} left)", children=entries)


def _play_entries(selection: Selection) -> list[Entry]:
    world, book = selection.world, selection.world.rulebook
    tables = [_table_entry(selection, row) for row in book.tables.values()]
    return [*tables, *(_deck_entry(world, row) for row in book.decks.values())]


def _tray_entries(selection: Selection) -> list[Entry]:
    return searchable(_play_entries(selection))


def tray_chips(selection: Selection) -> list[Piece]:
    book = selection.world.rulebook
    label = "Tables" if book.tables else "Decks" if book.decks else ""
    return [Chip(label, caret=True, menu=Call(_tray_entries, selection), gap=4)] if label else []


def own_entries(selection: Selection) -> list[Entry]:
    controller, world = selection.controller, selection.world
    titles = {"counter": "New counter…", "table": "New roll table…", "deck": "New deck…"}
    changes = [
        Entry(f"{row.name}…", Call(ask_row, controller, section, row.id))
        for section in titles
        for row in world.rulebook.sections[section].values()
    ]
    moves = [entry for each in counters.shared(world) for entry in _moves(world, "", each)]
    return [
        *(Entry(title, Call(ask_row, controller, section)) for section, title in titles.items()),
        *([Entry("Change", children=in_groups(changes))] if changes else []),
        GAP,
        *moves,
        *in_groups(_play_entries(selection)),
    ]


def _moves(world: World, who: str, reading: Reading) -> list[Entry]:
    return [
        Entry(f"{word} {reading.name}", setting(world, reading.id, who, step, relative=True))
        for word, step in (("Lower", -1), ("Raise", 1))
    ]


def row_entries(controller: CampaignController, each: Combatant) -> list[Entry]:
    world = world_of(controller)
    rows = (row for row in world.rulebook.counters.values() if not row.shared)
    moves = [e for row in rows for e in _moves(world, each.id, counters.reading(world, row, each))]
    entries = [Entry("Counters", children=moves)] if moves else []
    if world.rulebook.decks:
        entries.append(Entry("Hand", children=chips.hand_entries(world, each)))
    return [*entries, Entry("Things…", Call(open_things, controller, each.id))]


def actions(selection: Selection) -> list[Action]:
    controller = selection.controller
    return [
        Action("remind", "Encounter", "Add a reminder…", lambda: ask_reminder(controller)),
        Action(
            "loot", "Encounter/After a fight", "Hand out the loot…", lambda: open_loot(controller)
        ),
        Action(
            "things", "Selected", "Things…", lambda: open_things(controller, selection.needed().id)
        ),
    ]
