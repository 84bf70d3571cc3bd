"""What the chase panel shows, as pieces: each group's token, the cards, and those left over."""

from collections.abc import Callable

from swtracker.core.cards import SUITS
from swtracker.core.wording import listed, signed
from swtracker.games.savage.model.world import World
from swtracker.games.savage.rules import chase_tables
from swtracker.games.savage.scenes.chase import mishaps, motion
from swtracker.games.savage.stats import crews, position
from swtracker.games.savage.stats.position import chase_rules, movers, running
from swtracker.ui.kit.handlers import Call
from swtracker.ui.kit.menus import Entry
from swtracker.ui.kit.pieces import Piece, Text
from swtracker.ui.savage.scenes import chase_menus
from swtracker.ui.savage.scenes.chase_pieces import Token
from swtracker.ui.savage.scenes.chase_track import TrackPlace
from swtracker.ui.savage.scenes.vehicle_menus import speed_text
from swtracker.ui.savage.selection import Selection

_MOST_IN_TRAY = 16


def subject(selection: Selection) -> str:
    """The mover that ranges and maneuvers are shown for."""
    shown = selection.shown
    return crews.mover(selection.world, shown.id) if shown else ""


def _menu(selection: Selection, make: Callable[..., list[Entry]], *args: object) -> list[Entry]:
    return make(selection.world, *args)


def speed_of(world: World, who: str) -> str:
    if world.cast[who].block.vehicle:
        return speed_text(world.cast[who])
    pace = motion.speed(world, who)
    return "" if pace is None else f"Pace {pace:.0f}"


def token(selection: Selection, group: list[str]) -> Token:
    world, first = selection.world, group[0]
    pilot = world.cast[crews.pilot(world, first)]
    aboard = [world.cast[who].name for each in group for who in crews.aboard(world, each)]
    troubled = mishaps.must_roll(world, pilot.id)
    tip = [crews.title(world, group), speed_of(world, first), listed(aboard)]
    if troubled:
        tip.append("Faces a Complication")
    if chase_rules(world).track:
        tip.append("Drag it, or use Shift and the arrow keys")
    whole_squad = crews.title(world, group) == world.fight.row_of[first].squad
    return Token(
        crews.title(world, group) + (f" ×{len(group)}" if whole_squad else ""),
        tuple(group),
        pilot.side,
        crew=aboard[0] + (f" +{len(aboard) - 1}" if len(aboard) > 1 else "") if aboard else "",
        star=pilot.wild_card,
        chosen=subject(selection) in group,
        down=crews.is_down(world, first),
        alert=troubled,
        act=Call(selection.pick, first),
        menu=Call(_menu, selection, chase_menus.token_entries, tuple(group)),
        tip="\n".join(filter(None, tip)),
    )


def racing(selection: Selection) -> list[Token]:
    """The fallen are left out, unless they are wrecks or have someone aboard."""
    world = selection.world
    shown = [
        who
        for who in movers(world)
        if not world.cast[who].out
        or world.cast[who].wild_card
        or world.cast[who].block.vehicle
        or crews.aboard(world, who)
    ]
    return [token(selection, group) for group in chase_menus.groups(world, shown)]


def spots(selection: Selection) -> list[TrackPlace]:
    world, who = selection.world, subject(selection)
    chase, tokens = running(world), racing(selection)
    origin = position.place_of(world, who)
    found = []
    for number, card in enumerate(chase.cards, 1):
        risk = chase_tables.COMPLICATIONS[SUITS.get(card.suit, "Joker")]
        rolled = f"at {signed(risk.modifier)}" if risk.modifier else "unmodified"
        found.append(
            TrackPlace(
                number,
                card,
                position.apart(chase, origin, number) * position.increment(chase)
                if origin
                else None,
                tuple(each for each in tokens if chase.at[each.whom[0]] == number),
                f"Card {number}. With a Club here, roll {rolled} or {risk.failure}",
                Call(_menu, selection, chase_menus.chase_card_entries, number, who),
            )
        )
    return found


def tray(selection: Selection) -> list[Piece]:
    """Those who are in the fight but not in the chase."""
    world = selection.world
    chase, laid = running(world), chase_rules(world).track
    if not world.present:
        return [Text("Add heroes, foes and vehicles under the initiative list.", "muted", 13)]
    taken = {*movers(world), *world.carrier_of, *chase.escaped}
    idle = [each.id for each in world.present if not (each.id in taken or each.out)]
    escaped = [who for who in chase.escaped if who not in world.carrier_of]
    pieces: list[Piece] = []
    for label, whom in (("Drag onto a card" if laid else "Out of it", idle), ("Escaped", escaped)):
        if groups := chase_menus.groups(world, whom)[:_MOST_IN_TRAY]:
            pieces.append(Text(label, "muted", 12, wraps=False, gap=8))
            pieces += [token(selection, group) for group in groups]
    return pieces
