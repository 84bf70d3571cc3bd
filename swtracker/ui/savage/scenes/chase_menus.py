"""The menus of a chase: maneuvers with their rolls worked out, and changes by hand."""

from functools import partial

from swtracker.core.events import net
from swtracker.core.refusal import objection
from swtracker.core.wording import counted
from swtracker.games.savage.model.chase import Way
from swtracker.games.savage.model.world import World
from swtracker.games.savage.rules.chase_tables import EVADE, EVADE_AS_AN_ACTION, MODES
from swtracker.games.savage.scenes.chase import (
    commands,
    maneuvers,
    motion,
    opposed_maneuvers,
    track,
)
from swtracker.games.savage.scenes.chase.commands import Maneuver, ManeuverWord
from swtracker.games.savage.scenes.chase.overrides import (
    CastOff,
    LeaveChase,
    LineUp,
    PlaceInChase,
    RejoinChase,
    SetChase,
    SetChaseCard,
    SetTravel,
    TrimTrack,
)
from swtracker.games.savage.stats import crews, position, vehicle_stats
from swtracker.games.savage.stats.position import chase_rules, movers, running
from swtracker.ui.kit.menus import GAP, Entry
from swtracker.ui.kit.playing_card import card_entries
from swtracker.ui.savage.scenes.vehicle_menus import vehicle_entries

_BACK: Way = "back"


def _entry(world: World, label: str, made: Maneuver) -> Entry:
    reason = objection(partial(maneuvers.require, world, made.who, made.word, acts=made.acts))
    return Entry(label, None if reason else made, tip=reason)


def groups(world: World, whom: list[str]) -> list[list[str]]:
    found: dict[str, list[str]] = {}
    for who in whom:
        if who not in found:
            group = crews.group(world, who)
            found |= dict.fromkeys(group, group)
    return list({group[0]: group for group in found.values()}.values())


def _moves(world: World, who: str) -> list[Entry]:
    entries = []
    for acts in (False, True):
        check = motion.check(world, who, maneuvers.move_modifiers(world, who, acts=acts), acts=acts)
        for way in track.ways(running(world)):
            label = f"{way.title()}{', as an action' if acts else ''}: {check}"
            entries.append(
                _entry(world, label, Maneuver(word="move", who=who, ways=(way,), acts=acts))
            )
        entries.append(GAP)
    for cards in (1, 2):
        made = Maneuver(word="drop", who=who, ways=(_BACK,) * cards)
        entries.append(_entry(world, f"Drop back {counted(cards, 'card')}, with no roll", made))
    return entries


def _opposed(world: World, who: str, word: ManeuverWord) -> list[Entry]:
    entries = []
    for foe in motion.rivals(world, who):
        if objection(partial(opposed_maneuvers.require, world, who, word, foe)):
            continue
        name, made = world.cast[foe].name, Maneuver(word=word, who=who, foe=foe)
        label = f"{name}: {motion.check(world, who, acts=True)}"
        tip = f"Resisted by {motion.check(world, foe, alone=True)}"
        if word == "ram":
            own = crews.mover(world, who)
            dealt, taken = (
                net(opposed_maneuvers.ram_dice(world, *pair, attacker=own, raised=False))
                for pair in ((own, foe), (foe, own))
            )
            label += f"; deals {dealt}d6, takes {taken}d6"
        entries.append(Entry(label, made, tip=tip))
        if word == "board" and vehicle_stats.in_vehicle(world, who):
            entries.append(Entry(f"{name}, with grapples", made.but(grapples=True), tip=tip))
    return entries


def maneuver_entries(world: World, who: str, word: ManeuverWord) -> list[Entry]:
    if word == "move":
        return _moves(world, who)
    if word == "evade":
        free, as_action = (Maneuver(word=word, who=who, acts=acts) for acts in (False, True))
        return [
            _entry(world, f"Free: −{-EVADE} to attacks on and by them", free),
            _entry(world, f"As an action: −{-EVADE_AS_AN_ACTION}", as_action),
        ]
    return _opposed(world, who, word)


def token_entries(world: World, whom: tuple[str, ...]) -> list[Entry]:
    chase, who = running(world), whom[0]
    racing, laid = who in movers(world), chase_rules(world).track
    entries = []
    if laid:
        entries.append(Entry("Put on card", children=_places(world, whom)))
    if laid and len(whom) > 1:
        apart = [Entry(world.cast[each].name, children=_places(world, (each,))) for each in whom]
        entries.append(Entry("Put just one on card", children=apart))
    modes = [
        Entry(travel.label, SetTravel(mode=mode, whom=whom), vehicle_stats.mode(world, who) == mode)
        for mode, travel in MODES.items()
    ]
    entries += [Entry("Travels by", children=modes), *vehicle_entries(world, world.cast[who]), GAP]
    if not racing:
        return entries + ([Entry("Join the chase", RejoinChase(whom=whom))] if not laid else [])
    if who in chase.boarded:
        entries.append(Entry("Part from the boarder", CastOff(who=who)))
    return [
        *entries,
        Entry("Face a Complication", commands.FaceComplication(who=who, anyway=True)),
        Entry("Has escaped", LeaveChase(whom=whom, escapes=True)),
        Entry("Leave the chase", LeaveChase(whom=whom)),
    ]


def _places(world: World, whom: tuple[str, ...]) -> list[Entry]:
    now = position.place_of(world, whom[0])
    return [
        Entry(f"{n}: {card.name}", PlaceInChase(whom=whom, card=n), n == now)
        for n, card in enumerate(running(world).cards, 1)
    ]


def chase_card_entries(world: World, number: int, who: str) -> list[Entry]:
    pack = card_entries(lambda card: SetChaseCard(number=number, card=card))
    entries = [Entry("Change this card", children=pack)]
    if who:
        put = PlaceInChase(whom=tuple(crews.group(world, who)), card=number)
        entries.insert(0, Entry(f"Put {crews.name(world, who)} here", put))
    return entries


def setup_entries(world: World) -> list[Entry]:
    chase = running(world)
    modes = [
        Entry(travel.label, SetTravel(mode=mode), mode == chase.mode)
        for mode, travel in MODES.items()
    ]
    if not chase_rules(world).track:
        lengths = [
            Entry(
                counted(n, "round") if n else "Until one side quits",
                SetChase(what="rounds", value=n),
                n == chase.rounds,
            )
            for n in (3, 5, 10, 0)
        ]
        return [*modes, GAP, *lengths]
    steps = [
        Entry(str(n), SetChase(what="increment", value=n), n == position.increment(chase))
        for n in (1, 2, 5, 10, 25, 50, 100)
    ]
    return [
        *modes,
        GAP,
        Entry("Range between cards", children=steps),
        Entry("Line up, heroes ahead", LineUp(heroes_lead=True)),
        Entry("Line up, foes ahead", LineUp(heroes_lead=False)),
        Entry("Take up the empty cards at the rear", None if chase.grid else TrimTrack()),
    ]
