"""Lines for chases and vehicles."""

from typing import Any, get_args

from swtracker.core.cards import Card
from swtracker.core.commands import Command
from swtracker.core.game import Verb
from swtracker.core.refusal import Refused
from swtracker.core.wording import quoted
from swtracker.core.words import Words
from swtracker.games.savage.model.chase import LONGEST_TRACK, Chase, Start, Way
from swtracker.games.savage.model.world import World
from swtracker.games.savage.rules import chase_tables
from swtracker.games.savage.rules.vocabulary import Mode
from swtracker.games.savage.scenes.chase import commands, repair
from swtracker.games.savage.scenes.chase.advantage import AssistDriver
from swtracker.games.savage.scenes.chase.commands import (
    ChaseRange,
    Maneuver,
    ManeuverWord,
    ShowChase,
)
from swtracker.games.savage.scenes.chase.overrides import (
    CastOff,
    ExtendTrack,
    LeaveChase,
    LineUp,
    PlaceInChase,
    RejoinChase,
    SetChase,
    SetChaseCard,
    SetTravel,
    TrimTrack,
)
from swtracker.games.savage.scenes.chase.repair import RepairVehicle, SetCriticalHit, VehicleMishap
from swtracker.games.savage.scenes.commands import StartScene
from swtracker.games.savage.verbs import who
from swtracker.games.savage.verbs.parts import phrase
from swtracker.games.savage.verbs.who import Reader

_LINKS = ("drives", "rides", "in", "on", ",")


def _new(words: Words, world: World) -> Command:
    made = Chase(mode=words.one_of(get_args(Mode)))
    if chase_tables.EDITIONS[world.game].track:
        grid = words.among(["grid", "dogfight"]) is not None
        increment = words.number("the Range") if words.flag("increment") else 0
        made = made.but(grid=grid, increment=increment, cards=_cards(words))
        most = chase_tables.GRID_SIDE**2 if made.grid else LONGEST_TRACK
        if len(made.cards) > most:
            raise Refused(f"That is {len(made.cards)} cards, and there is room for {most}")
    elif length := words.among(chase_tables.DELUXE_LENGTHS):
        made = made.but(rounds=chase_tables.DELUXE_LENGTHS[length])
    elif words.peek() not in ("", ":"):
        raise Refused("A Deluxe chase has no cards to lay; it is standard, extended or dogfight")
    lineup: list[Start] = []
    while words.flag("," if lineup else ":"):
        lineup.append(_start(words))
    return StartScene(scene=made.but(lineup=tuple(lineup)))


def _cards(words: Words) -> tuple[Card, ...]:
    cards: list[Card] = []
    while words.peek() not in ("", ":"):
        if (card := words.card()) in cards:
            raise Refused(f"The {card.name} is named twice")
        cards.append(card)
        words.flag(",")
    return tuple(cards)


def _phrase(words: Words) -> str:
    return phrase(words, "a name", lambda: words.peek() in _LINKS and not words.ahead()[0].quoted)


def _start(words: Words) -> Start:
    """`NAME [drives|rides|in NAME] [on N]`"""
    name, link = _phrase(words), words.among(["drives", "rides", "in"])
    aboard = _phrase(words) if link else ""
    card = words.number("the card", 1, LONGEST_TRACK) if words.flag("on") else None
    if not (aboard or card):
        raise Refused(f"Say where {quoted(name)} starts: on N, drives NAME or in NAME")
    return Start(name=name, card=card, aboard=aboard, drives=link == "drives")


def _whom(words: Words, world: World, *, last: bool = False) -> tuple[str, ...]:
    """A squad's name is all of it that is standing."""
    found = who.anyone(words, world, last=last)
    if row := world.fight.rows.get(found):
        return tuple(each.id for each in world.members(row) if not each.out) or row.members
    return (found,)


def _one(words: Words, world: World, *, last: bool = False) -> str:
    return _whom(words, world, last=last)[0]


def _several(words: Words, world: World, *, last: bool = False) -> tuple[str, ...]:
    found = _whom(words, world, last=last)
    while words.flag(","):
        found += _whom(words, world, last=last)
    return tuple(dict.fromkeys(found))


def _place(words: Words, world: World) -> Command:
    whom = _several(words, world)
    card = 0 if words.flag("rear") else words.number("the card", 1, 54 + _length(world))
    return PlaceInChase(whom=whom, card=card)


def _length(world: World) -> int:
    return len(world.fight.chase.cards) if world.fight.chase else 0


def _move(words: Words, world: World) -> Command:
    mover, first = _one(words, world), words.one_of(get_args(Way))
    ways = (first, second) if (second := words.among(get_args(Way))) else (first,)
    acts = words.flag("action")
    return Maneuver(word="move", who=mover, ways=ways, acts=acts, roll=words.roll())


def _drop(words: Words, world: World) -> Command:
    mover = _one(words, world)
    cards = 1 if words.done else words.number("the number of cards", 1, 2)
    back: Way = "back"
    return Maneuver(word="drop", who=mover, ways=(back,) * cards)


def _opposed(word: ManeuverWord) -> Reader:
    def read(words: Words, world: World) -> Command:
        parties: dict[str, Any] = {"who": _one(words, world), "foe": _one(words, world)}
        made = Maneuver(word=word, **parties, grapples=word == "board" and words.flag("grapple"))
        made = made.but(roll=words.roll())
        return made.but(against=words.roll()) if words.flag("vs") else made

    return read


def _extend(words: Words, world: World) -> Command:
    rear = words.one_of(["front", "rear"]) == "rear"
    count = 1 if words.done else words.number("the number of cards", 1, 54)
    return ExtendTrack(rear=rear, count=count)


def _lead(words: Words, world: World) -> Command:
    lead = LineUp(heroes_lead=words.one_of(["heroes", "foes"]) == "heroes")
    return lead if words.done else lead.but(gap=words.number("the gap", 0, 54))


def _mode(words: Words, world: World) -> Command:
    mode = words.one_of(get_args(Mode))
    return SetTravel(mode=mode, whom=() if words.done else _several(words, world, last=True))


def _embark(*, drives: bool) -> Reader:
    return lambda words, world: commands.Embark(
        whom=_several(words, world), crafts=_whom(words, world, last=True), drives=drives
    )


def _repair(words: Words, world: World) -> Command:
    craft = who.individual(words, world)
    words.flag("by")
    made = RepairVehicle(craft=craft, mechanic=who.individual(words, world))
    return made.but(place=words.among(chase_tables.REPAIR_PLACES) or made.place, roll=words.roll())


def _set_hit(*, on: bool) -> Reader:
    def read(words: Words, world: World) -> Command:
        craft = repair.vehicle_of(world, who.individual(words, world))
        parts = (*repair.lasting_hits(world), *(each.name for each in craft.block.weapons))
        names = {part: part for part in parts}
        what = who.pick(words, names, "the part", "It has no part", last=True)
        return SetCriticalHit(craft=craft.id, what=what, on=on)

    return read


def _mishap(what: Any) -> Reader:
    return lambda words, world: VehicleMishap(
        craft=who.individual(words, world, last=True), what=what
    )


# fmt: off
_LINES: tuple[tuple[str, str, Reader], ...] = (
    ("chase new foot|mount|ground|water|air|space [grid] [increment N] [CARD…] [: LINEUP]",
     "Start a chase. LINEUP is such as `Ada drives Van on 1, heroes in Van, foes on 3`", _new),
    ("chase place WHO N|rear", "Put someone on a Chase Card; card 1 is the rear", _place),
    ("chase lead heroes|foes [GAP]", "Put everyone on the track, with this side ahead", _lead),
    ("chase move WHO forward|back [action] [ROLL]", "Change Position; a grid has up and down too",
     _move),
    ("chase drop WHO [1|2]", "Drop back, with no roll", _drop),
    ("chase evade WHO [action]", "Evade", lambda words, world: Maneuver(
        word="evade", who=_one(words, world, last=True), acts=words.flag("action"))),
    ("chase steady WHO", "Hold Steady", lambda words, world: Maneuver(
        word="steady", who=_one(words, world, last=True))),
    ("chase flee WHO [ROLL]", "Flee, from a gap of four or more", lambda words, world: Maneuver(
        word="flee", who=_one(words, world), roll=words.roll())),
    ("chase force WHO FOE [ROLL] [vs ROLL]", "Force a foe on the same card", _opposed("force")),
    ("chase ram WHO FOE [ROLL] [vs ROLL]", "Ram a foe on the same card", _opposed("ram")),
    ("chase board WHO FOE [grapple] [ROLL] [vs ROLL]", "Board a craft on the same card",
     _opposed("board")),
    ("chase free WHO", "Part a boarded craft from its boarder, by hand",
     lambda words, world: CastOff(who=_one(words, world, last=True))),
    ("chase complication WHO [anyway] [ROLL]", "The roll that a Club brings",
     lambda words, world: commands.FaceComplication(
         who=_one(words, world), anyway=words.flag("anyway"), roll=words.roll())),
    ("chase range WHO WHO", "The Range between two", lambda words, world: ChaseRange(
        who=_one(words, world), other=_one(words, world, last=True))),
    ("chase extend front|rear [N]", "Lay more cards", _extend),
    ("chase trim", "Take up the empty cards at the rear", lambda *_: TrimTrack()),
    ("chase card N CARD", "Set a Chase Card by hand", lambda words, _: SetChaseCard(
        number=words.number("the card's place", 1, LONGEST_TRACK), card=words.card())),
    ("chase mode MODE [WHO]", "How the chase travels, or someone in it", _mode),
    ("chase increment N", "The Range of each card; 0 is the mode's own",
     lambda words, _: SetChase(what="increment", value=words.number("the Range"))),
    ("chase leave WHO [escaped]", "Take someone out of the chase",
     lambda words, world: LeaveChase(
         whom=_several(words, world, last=True), escapes=words.flag("escaped"))),
    ("chase join WHO", "Deluxe: bring someone back into the chase",
     lambda words, world: RejoinChase(whom=_several(words, world, last=True))),
    ("chase assist WHO [ROLL]", "Deluxe: a passenger helps the driver's next roll",
     lambda words, world: AssistDriver(who=_one(words, world), roll=words.roll())),
    ("chase rounds N", "Deluxe: how long it lasts; 0 is a dogfight",
     lambda words, _: SetChase(what="rounds", value=words.number("the rounds", 0, 99))),
    ("chase rough on|off", "Deluxe: rough terrain", lambda words, _: SetChase(
        what="rough", value=int(words.one_of(["on", "off"]) == "on"))),
    ("chase show", "List who is where", lambda *_: ShowChase()),
    ("vehicle drive WHO VEHICLE", "Take the controls of a vehicle or mount", _embark(drives=True)),
    ("vehicle ride WHO[, WHO…] VEHICLE", "Get aboard, or mount up", _embark(drives=False)),
    ("vehicle leave WHO[, WHO…]", "Get off",
     lambda words, world: commands.Disembark(whom=_several(words, world, last=True))),
    ("vehicle repair VEHICLE by WHO [field|garage|workshop] [ROLL]", "A Repair roll", _repair),
    ("vehicle control VEHICLE", "It goes Out of Control", _mishap("control")),
    ("vehicle critical VEHICLE", "It takes a Critical Hit", _mishap("critical")),
    ("vehicle wreck VEHICLE", "It is wrecked, with damage to all aboard", _mishap("wreck")),
    ("vehicle damage VEHICLE PART", "A lasting Critical Hit, by hand", _set_hit(on=True)),
    ("vehicle mend VEHICLE PART", "Take one off, by hand", _set_hit(on=False)),
)
# fmt: on
VERBS: tuple[Verb[World], ...] = tuple(Verb(*line) for line in _LINES)
