"""Setting a chase up: its cards, and who starts where."""

from collections.abc import Sequence

from swtracker.core.frozen import without
from swtracker.core.names import matching
from swtracker.core.refusal import Refused
from swtracker.core.wording import quoted
from swtracker.games.savage.combat.log import log
from swtracker.games.savage.model.chase import Chase, Start
from swtracker.games.savage.model.world import Table, World
from swtracker.games.savage.rules import chase_tables
from swtracker.games.savage.scenes.chase import boarding, track
from swtracker.games.savage.scenes.chase.running import group_name, update
from swtracker.games.savage.stats import crews, position
from swtracker.games.savage.stats.position import chase_rules, on_track, running

HEROES, FOES = "heroes", "foes"


def lay(table: Table) -> None:
    """The cards are laid in either edition, since a campaign can change edition at any time."""
    chase = running(table.state)
    wanted = (
        chase_tables.GRID_SIDE**2 if chase.grid else len(chase.cards) or chase_tables.TRACK_LENGTH
    )
    cards = chase.cards + track.fresh_cards(table, chase.cards, wanted - len(chase.cards))
    update(table, cards=cards, lineup=())
    for start in chase.lineup:
        try:
            _take_place(table, start)
        except Refused as refusal:
            # The party may have changed since it was prepared, and the chase must still start.
            log(table, "prep", "{start} cannot start as planned", str(refusal), start=start.name)
    boarding.share_cards(table)


def side(world: World, *, foes: bool) -> list[str]:
    """Its movers, in or out of the chase."""
    free = (each.id for each in world.present if each.id not in world.carrier_of and not each.out)
    return [who for who in free if crews.is_foe(world, who) == foes]


def _named(world: World, name: str) -> list[str]:
    if name.casefold() in (HEROES, FOES):
        return side(world, foes=name.casefold() == FOES)
    rows = world.fight.rows
    names = {key: world.row_name(row) for key, row in rows.items()}
    found = [rows[key].members for key in matching(name, names)]
    people = {each.id: each.name for each in world.present}
    found = found or [(who,) for who in matching(name, people)]
    if len(found) != 1:
        raise Refused(f"{'More than one' if found else 'Nobody'} here is called {quoted(name)}")
    return list(found[0])


def _take_place(table: Table, start: Start) -> None:
    world, whom = table.state, _named(table.state, start.name)
    the_rest = start.name.casefold() in (HEROES, FOES)
    whom = [who for who in whom if not (the_rest and position.place_of(world, who))]
    if start.aboard:
        crafts = _named(world, start.aboard)
        if the_rest:
            busy = {*crafts, *world.carrier_of.values()}
            whom = [who for who in whom if not (who in busy or world.cast[who].block.vehicle)]
        embark(table, whom, crafts, drives=start.drives)
    if start.card and whom and chase_rules(table.state).track:
        place(table, whom, start.card)


def embark(table: Table, whom: Sequence[str], crafts: Sequence[str], *, drives: bool) -> None:
    """A squad is shared out among a squad of vehicles or mounts."""
    for index, craft in enumerate(crafts):
        if share := tuple(whom[index :: len(crafts)]):
            boarding.embark(table, share, craft, drives=drives)


def place(table: Table, whom: Sequence[str], card: int, side: str = "") -> None:
    world = table.state
    crews.require_present(world, *whom)
    chase = on_track(world)
    if chase.grid and not 1 <= card <= len(chase.cards):
        raise Refused(f"The grid has cards 1 to {len(chase.cards)}")
    placing = list(dict.fromkeys(crews.mover(world, who) for who in whom))
    card = track.put(table, placing, card)
    under = on_track(table.state).cards[card - 1]
    message = (
        "The {side} are on card {number}, the {card}"
        if side
        else "{who} is on card {number}, the {card}"
    )
    who = group_name(world, placing)
    log(table, "chase", message, who=who, side=side, number=card, card=under.name)


def forget(table: Table, chase: Chase, whom: Sequence[str]) -> None:
    """They have left the fight. Whoever was aboard them stays on their card."""
    world, at = table.state, without(chase.at, *whom)
    for craft in (world.cast[who] for who in whom if who in chase.at and who in world.cast):
        crew = (craft.vehicle_state.driver, *craft.vehicle_state.passengers)
        at |= {who: chase.at[craft.id] for who in crew if who in world.fight.row_of}
    update(
        table,
        at=at,
        modes=without(chase.modes, *whom),
        boarded={who: hold for who, hold in chase.boarded.items() if {who, hold.by} <= at.keys()},
        escaped=tuple(who for who in chase.escaped if who not in whom),
        dropped=tuple(who for who in chase.dropped if who not in whom),
    )
