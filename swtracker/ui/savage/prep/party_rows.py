"""One hero, follower or squad of followers in the Party dock."""

from collections.abc import Callable, Mapping, Sequence
from itertools import groupby
from typing import Protocol

from swtracker.core.record import Record
from swtracker.core.wording import counted
from swtracker.games.savage.actions.powers.upkeep import SetPoints
from swtracker.games.savage.combat.bennies import SetBennies, SpendBenny
from swtracker.games.savage.combat.injuries import SetInjury
from swtracker.games.savage.combat.roster import Remove, Return
from swtracker.games.savage.model.combatant import Combatant
from swtracker.games.savage.model.world import World
from swtracker.games.savage.prep import party
from swtracker.games.savage.stats import stats
from swtracker.games.savage.stats.arcane import counts_points
from swtracker.games.savage.views import report
from swtracker.ui.kit.handlers import Act, Call
from swtracker.ui.kit.menus import GAP, Entry
from swtracker.ui.kit.pieces import Chip, Glyph, Piece, Run
from swtracker.ui.kit.sheet import Sheet
from swtracker.ui.kit.theme import px
from swtracker.ui.savage import tokens
from swtracker.ui.savage.night import menus
from swtracker.ui.savage.night.chips import row_counters
from swtracker.ui.savage.prep.keyed_list import OPEN
from swtracker.ui.savage.prep.prep_context import PrepContext
from swtracker.ui.savage.row_menu import harm_entries, status_entries

_LONGEST_MENU = 500
"""A larger library is only searched by typing."""


class Host(Protocol):
    context: PrepContext

    def open_advances(self, who: str) -> None: ...

    def start_hiring(self, hero: str) -> None: ...


class UnitItem(Record):
    key: str
    text: str
    follows: bool
    title: Piece
    tools: tuple[Piece, ...]
    state: tuple[Piece, ...]
    acts: Mapping[str, Act]
    show: Act
    menu: Callable[[], Sequence[Entry]]
    current = False

    def arrange(self, sheet: Sheet) -> None:
        left = px(30 if self.follows else 11)
        if self.follows:
            sheet.put(Glyph("branch", "muted"), px(12), px(7))
        more = Glyph("caret", "muted", 10, 5, menu=self.menu, tip="More")
        right = sheet.to_right((*self.tools, more), px(5), px(9))
        sheet.skip(6)
        sheet.flow([self.title], left, right)
        sheet.skip(5 if self.state else 2)
        sheet.flow(self.state, left, px(9))
        sheet.skip(5)


def _presence(world: World, unit: party.Unit) -> Act | None:
    """An ally who follows nobody has no place in the campaign outside the fight."""
    first = unit[0]
    if first.id not in world.fight.row_of:
        return Return(who=first.id)
    belongs = first.side == "hero" or party.followed_hero(world, first)
    return Remove(whom=tuple(each.id for each in unit)) if belongs else None


def _points(world: World, each: Combatant) -> list[Piece]:
    if not counts_points(world, each):
        return []
    most, now = each.block.power_points, stats.power_points(each)
    menu = _point_entries(each)
    return [Chip(f"{now} of {most} PP", "info", menu=menu, tip="Power Points")]


def _point_entries(each: Combatant) -> list[Entry]:
    steps = {"Regain 5": 5, "Regain 1": 1, "Spend 1": -1}
    return [
        Entry("Restore them all", SetPoints(who=each.id, count=each.block.power_points)),
        *(
            Entry(label, SetPoints(who=each.id, count=n, relative=True))
            for label, n in steps.items()
        ),
    ]


def _state(world: World, unit: party.Unit) -> list[Piece]:
    first = unit[0]
    if len(unit) > 1:
        return [
            tokens.Member(
                each.number or 0,
                shaken=each.has("shaken"),
                out=each.out,
                marked=bool(each.wounds or each.fatigue),
                menu=Call(_member_entries, each),
                tip=f"{each.name}: {report.summary(each, world)}",
                gap=4,
            )
            for each in unit
        ]
    chips = (*_points(world, first), *tokens.state_chips(world, first), *tokens.injury_chips(first))
    return [*tokens.tracks(world, first), *row_counters(world, first), *chips]


def _member_entries(each: Combatant) -> list[Entry]:
    leave = Remove(whom=(each.id,), for_good=True)
    return [*harm_entries(each), GAP, Entry(f"{each.name} leaves the campaign", leave)]


def _hiring_entries(host: Host, hero: str) -> list[Entry]:
    library = host.context.world.library
    entries = [Entry("By name and number…", Call(host.start_hiring, hero))]
    if len(library) > _LONGEST_MENU:
        return entries
    people = sorted((b for b in library.values() if not b.vehicle), key=lambda b: b.name.upper())
    return [
        *entries,
        GAP,
        *(
            Entry(letter, children=[Entry(b.name, party.Hire(hero=hero, block=b)) for b in blocks])
            for letter, blocks in groupby(people, lambda block: block.name[:1].upper())
        ),
    ]


def _menu(host: Host, unit: party.Unit) -> list[Entry]:
    world, first = host.context.world, unit[0]
    entries = [
        Entry("Edit", Call(host.context.edit_wanted.emit, first.id)),
        Entry("Advances…", Call(host.open_advances, first.id)),
        Entry("Things…", Call(menus.open_things, host.context.controller, first.id)),
        Entry("Absent", _presence(world, unit), first.id not in world.fight.row_of),
    ]
    if first.side == "hero":
        entries.append(Entry("Add a follower", children=_hiring_entries(host, first.id)))
    else:
        led = party.followed_hero(world, first)
        leaders = [
            Entry(hero.name, party.Follow(who=first.id, hero=hero.id), hero is led)
            for hero in party.heroes(world)
        ]
        nobody = Entry("Nobody", party.Follow(who=first.id) if led else None, not led)
        entries.append(Entry("Follows", children=[*leaders, nobody]))
    entries.append(GAP)
    if len(unit) > 1:
        entries += [Entry(each.name, children=_member_entries(each)) for each in unit]
    else:
        entries.append(Entry("Wounds and Fatigue", children=_harm(first)))
        entries.append(Entry("Status", children=status_entries(world, first)))
        if counts_points(world, first):
            entries.append(Entry("Power Points", children=_point_entries(first)))
        entries.append(Entry("Give a Benny", SetBennies(holder=first.id, count=1, relative=True)))
        entries.append(Entry("Spend a Benny", SpendBenny(who=first.id)))
    leave = Remove(whom=tuple(each.id for each in unit), for_good=True)
    return [*entries, GAP, Entry("Leave the campaign", leave)]


def _harm(each: Combatant) -> list[Entry]:
    cures = [
        Entry(
            f"Remove the {injury.location} injury",
            SetInjury(who=each.id, location=injury.location, on=False),
        )
        for injury in each.injuries
    ]
    return [*harm_entries(each), *cures]


def unit_item(host: Host, unit: party.Unit) -> UnitItem:
    world, first = host.context.world, unit[0]
    name, career = party.unit_name(world, unit), first.career
    here, presence = first.id in world.fight.row_of, _presence(world, unit)
    advance = Call(host.open_advances, first.id)
    title = tokens.name_pieces(name, first.side if here else "muted", first.wild_card)
    rank = f"{career.rank} · {career.count}" if career.count else career.rank
    tip = f"{counted(career.count, 'Advance')}. Click for the next"
    tools: list[Piece] = [Chip(rank, act=advance, tip=tip)]
    if first.advances_owed:
        owed = f"{counted(first.advances_owed, 'Advance')} to spend"
        tools = [Chip(owed, "warn", act=advance, tip=f"{rank}. Click to spend one")]
    acts: dict[str, Act] = {
        OPEN: Call(host.context.edit_wanted.emit, first.id),
        "A": advance,
        "Del": Remove(whom=tuple(each.id for each in unit), for_good=True),
    }
    if presence:
        acts["Space"] = presence
        tools.append(
            Chip("Here", "good", "tick", act=presence, tip="Click if they are absent tonight")
            if here
            else Chip("Absent", "warn", act=presence, tip="Click to bring them back")
        )
    led = party.followed_hero(world, first)
    facts = [name, rank, *([f"follows {led.name}"] if led else []), "here" if here else "absent"]
    return UnitItem(
        key=first.id,
        text=f"{', '.join(facts)}. {report.summary(first, world)}",
        follows=led is not None,
        title=Run(tuple(title)),
        tools=tuple(tools),
        state=tuple(_state(world, unit)),
        acts=acts,
        show=Call(host.context.show_saved, first.id),
        menu=Call(_menu, host, unit),
    )
