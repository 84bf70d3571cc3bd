"""The menus of a row and of its card."""

from collections.abc import Callable
from typing import get_args

from PySide6.QtGui import QGuiApplication

from swtracker.core.cards import Card
from swtracker.core.prompts import AUTO
from swtracker.core.wording import folded
from swtracker.games.savage.actions.attacks import cover
from swtracker.games.savage.combat import holding, injuries, parting
from swtracker.games.savage.combat.action_cards import (
    DealIn,
    GiveCard,
    Redraw,
    SetCard,
    spare_card_takers,
)
from swtracker.games.savage.combat.bennies import SetBennies, SpendBenny
from swtracker.games.savage.combat.overrides import SetFatigue, SetStatus, SetWounds
from swtracker.games.savage.combat.roll_commands import RollTrait
from swtracker.games.savage.combat.roster import Remove
from swtracker.games.savage.combat.squads import (
    SetCommandRange,
    SetSide,
    Share,
    Split,
    set_hidden,
)
from swtracker.games.savage.dice.traits import ATTRIBUTES
from swtracker.games.savage.model.combatant import SIDES, Combatant
from swtracker.games.savage.model.fight import Row
from swtracker.games.savage.model.world import World
from swtracker.games.savage.rules.vocabulary import Condition, Location
from swtracker.games.savage.stats import statuses
from swtracker.games.savage.stats.facts import allies_of
from swtracker.games.savage.stats.modifiers import bonus
from swtracker.ui.kit.handlers import Call
from swtracker.ui.kit.menus import GAP, Entry
from swtracker.ui.kit.playing_card import card_entries
from swtracker.ui.savage.night import menus
from swtracker.ui.savage.selection import Selection


def card_menu(world: World, row: Row) -> list[Entry]:
    fight = world.fight
    lead, row = fight.lead(row), parting.turn_taker(world, row)
    entries = []
    if holding.may_act(row, world) and fight.round:
        entries.append(Entry("Act now", holding.Act(row=row.id)))
        entries.append(Entry("Interrupt", holding.Interrupt(row=row.id)))
    if row.phase != "holding":
        entries.append(Entry("Go on Hold", holding.Hold(row=row.id)))
    if not fight.round:
        surprise = holding.SetSurprised(row=row.id, on=not row.surprised)
        return [*entries, Entry("Surprised", surprise, checked=row.surprised)]
    for card in row.drawn:
        if card != row.card:
            entries.append(Entry(f"Keep the {card.name} instead", SetCard(row=row.id, card=card)))
    if lead.card and world.edition.benny_for_card:
        redraw = None if fight.underway else Redraw(row=row.id)
        entries.append(Entry("Spend a Benny for a new card", redraw))
    elif lead.card is None and lead.phase == "waiting":
        entries.append(Entry("Deal in", DealIn(row=row.id)))
    pack = card_entries(lambda card: SetCard(row=row.id, card=card))
    return [*entries, Entry("Set the card", children=pack)]


def spare_entries(world: World, row: Row, card: Card) -> list[Entry]:
    return [
        Entry(
            f"Give it to {world.row_name(taker)}, in place of {taker.card}",
            GiveCard(row=row.id, to=taker.id, card=card),
        )
        for taker in spare_card_takers(world, row)
    ] or [Entry("No allied Extras have a card")]


def toggle_status(each: Combatant, name: Condition) -> SetStatus:
    if each.has(name):
        return SetStatus(who=each.id, loses=(name,))
    return SetStatus(who=each.id, gains=(name,))


def status_entries(world: World, each: Combatant) -> list[Entry]:
    return [
        Entry(
            statuses.title(name, world),
            toggle_status(each, name),
            checked=each.has(name),
            tip=statuses.explain(each, name, world),
        )
        for name in statuses.available(world)
    ]


def cover_entries(each: Combatant, whom: tuple[str, ...]) -> list[Entry]:
    kept = cover.kept_by(each) or "none"
    names: dict[cover.Cover, str] = {"none": "In the open", **cover.NAMES}
    return [
        Entry(name, cover.TakeCover(whom=whom, cover=word), word == kept)
        for word, name in names.items()
    ]


def harm_entries(each: Combatant) -> list[Entry]:
    places = get_args(Location)
    return [
        Entry("Add a Wound", SetWounds(who=each.id, count=1, relative=True)),
        Entry("Heal a Wound", SetWounds(who=each.id, count=-1, relative=True)),
        Entry("Add Fatigue", SetFatigue(who=each.id, count=1, relative=True)),
        Entry("Remove Fatigue", SetFatigue(who=each.id, count=-1, relative=True)),
        Entry(
            "Add an injury",
            children=[
                Entry(place.title(), injuries.SetInjury(who=each.id, location=place, on=True))
                for place in places
            ],
        ),
    ]


def _sharing_entries(world: World, row: Row) -> list[Entry]:
    leaders = [
        Entry(world.row_name(each), Share(row=row.id, leader=each.id), each.id == row.leader)
        for each in world.fight.rows.values()
        if each is not row and not each.leader and world.front(each).allied_with(world.front(row))
    ]
    return [Entry("Their own", Share(row=row.id) if row.leader else None, not row.leader), *leaders]


def _command_entries(world: World, row: Row) -> list[Entry]:
    """Only where their side has a leader."""
    front = world.front(row)
    inches = max((bonus(e, "command-range", world) for e in allies_of(front, world)), default=0)
    if not (inches or row.out_of_command):
        return []
    label = f"Out of Command Range ({inches}″)" if inches else "Out of Command Range"
    toggle = SetCommandRange(row=row.id, within=row.out_of_command)
    return [Entry(label, toggle, checked=row.out_of_command)]


def _keep_entry(world: World, each: Combatant) -> Entry:
    from swtracker.games.savage.prep.library.commands import Shelve, by_name

    label, blocks = "Keep in the library", (each.block,)
    if folded(each.block.name) not in by_name(world.library):
        return Entry(label, Shelve(blocks=blocks))
    choices = [
        Entry(f"Replace its {each.block.name}", Shelve(blocks=blocks, clash="replace")),
        Entry("Keep both", Shelve(blocks=blocks, clash="both")),
    ]
    return Entry(label, children=choices)


def row_menu(selection: Selection, each: Combatant, edit: Callable[[str], None]) -> list[Entry]:
    from swtracker.ui.savage.scenes.vehicle_menus import vehicle_entries
    from swtracker.ui.savage.special_menus import row_entries

    world = selection.world
    row = world.fight.row_of[each.id]
    entries = [
        *card_menu(world, row),
        GAP,
        *row_entries(selection, each),
        Entry("Status", children=status_entries(world, each)),
        Entry("Cover", children=cover_entries(each, (each.id,))),
        Entry("Wounds and Fatigue", children=harm_entries(each)),
        Entry("Give a Benny", SetBennies(holder=each.id, count=1, relative=True)),
        Entry("Spend a Benny", SpendBenny(who=each.id)),
        *menus.row_entries(selection.controller, each),
        GAP,
    ]
    if len(row.members) > 1:
        traits = (*map(str.title, ATTRIBUTES), *each.block.skills)
        front = world.front(row).id
        rolls = [Entry(t, RollTrait(who=front, trait=t, roll=AUTO, group=True)) for t in traits]
        entries.append(Entry("Group roll", children=rolls))
        entries.append(Entry(f"Split off {each.name}", Split(who=each.id)))
    entries += _command_entries(world, row)
    sides = [Entry(s.title(), SetSide(row=row.id, side=s), s == each.side) for s in SIDES]
    if riding := vehicle_entries(world, each):
        entries.append(Entry("Vehicle" if each.block.vehicle else "Ride", children=riding))
    entries += [
        Entry("Act on the card of", children=_sharing_entries(world, row)),
        Entry("Side", children=sides),
        Entry("Hidden", set_hidden(world, row.id, on=not row.hidden), checked=row.hidden),
        Entry("Edit…", Call(edit, each.id)),
        _keep_entry(world, each),
        GAP,
    ]
    if each.side == "hero":
        entries.append(Entry("Sit out", Remove(whom=(each.id,))))
        entries.append(Entry("Leave the campaign", Remove(whom=(each.id,), for_good=True)))
    else:
        entries.append(Entry(f"Remove {each.name}", Remove(whom=(each.id,))))
    if len(row.members) > 1:
        entries.append(Entry("Remove the whole squad", Remove(whom=row.members)))
    return entries


def copy_block(selection: Selection, who: str) -> None:
    from swtracker.games.savage.formats.export import as_text

    each = selection.world.cast[who]
    QGuiApplication.clipboard().setText(as_text(each.block))
    selection.controller.said.emit(f"{each.name}'s stat block is on the clipboard", False)
