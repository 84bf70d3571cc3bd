"""The maneuvers that someone makes alone, and when the rules forbid any maneuver."""

from collections.abc import Sequence

from swtracker.core.events import Modifier
from swtracker.core.frozen import without
from swtracker.core.prompts import Given
from swtracker.core.refusal import Refused
from swtracker.core.wording import counted, signed
from swtracker.games.savage.combat import active_effects
from swtracker.games.savage.model.chase import Way
from swtracker.games.savage.model.combatant import Timed
from swtracker.games.savage.model.world import Table, World, get_underway
from swtracker.games.savage.rules import chase_tables
from swtracker.games.savage.rules.edition import row_for
from swtracker.games.savage.scenes.chase import mishaps, motion, track
from swtracker.games.savage.scenes.chase.running import LOST_TURN, log_group, mark_group, update
from swtracker.games.savage.stats import crews, position, statuses, timed_effects
from swtracker.games.savage.stats.chase_attacks import STEADY
from swtracker.games.savage.stats.position import on_track

MOVE, EVADE = "Change Position", "Evade"
"""The names under which their use is saved."""
ACTIONS = ("flee", "force", "ram", "board")
_ATTACKS = ("melee", "ranged", "melee_against", "ranged_against")


def require(world: World, who: str, word: str, *, acts: bool = False) -> None:
    """Raises Refused if their group cannot make this maneuver now."""
    position.placed(world, who)
    craft, leader = world.cast[crews.mover(world, who)], world.cast[crews.leader(world, who)]
    name = crews.name(world, who)
    if craft.out:
        raise Refused(f"{craft.name} is {'wrecked' if craft.block.vehicle else 'out'}")
    if leader.out:
        raise Refused(f"{leader.name} is out; someone else must take {craft.name}'s controls")
    for each, status in ((each, s) for each in (leader, craft) for s in ("stunned", "bound")):
        if status in statuses.current(each, world):
            raise Refused(f"{each.name} is {status.title()}, and cannot maneuver")
    if craft.has("entangled"):
        raise Refused(f"{craft.name} is Entangled, and cannot move")
    if leader.has("shaken") and (acts or word in ACTIONS):
        raise Refused(f"{leader.name} is Shaken, and has only free actions")
    if timed_effects.used(world, leader.id, LOST_TURN):
        raise Refused(f"{name} has lost this turn to a Critical Failure")
    if word != "move" and track.boarded(world, who):
        raise Refused(f"{name} has been boarded, and can only {MOVE} to break free")
    if word in ("move", "drop") and timed_effects.used(world, leader.id, MOVE):
        raise Refused(f"{name} has already changed position or dropped back this turn")
    if word == "evade" and timed_effects.used(world, leader.id, EVADE):
        raise Refused(f"{name} has already Evaded this round")
    gap = nearest_foe(world, who)
    if word == "flee" and gap is not None and gap < min(chase_tables.FLEE):
        needs = f"Fleeing needs a gap of {min(chase_tables.FLEE)} cards"
        raise Refused(f"{needs}, and the foe nearest {name} is {counted(gap, 'card')} away")


def nearest_foe(world: World, who: str) -> int | None:
    return min((position.gap(world, who, each) for each in motion.rivals(world, who)), default=None)


def move_modifiers(world: World, who: str, *, acts: bool) -> list[Modifier]:
    hold = track.boarded(world, who)
    return [
        Modifier(chase_tables.AS_AN_ACTION if acts else 0, "action"),
        *motion.speed_bonus(world, who),
        Modifier(chase_tables.GRAPPLED if hold and hold.grappled else 0, "grappled"),
    ]


def flee_modifiers(world: World, who: str) -> list[Modifier]:
    gap = nearest_foe(world, who)
    return [] if gap is None else [Modifier(row_for(chase_tables.FLEE, gap), f"gap of {gap}")]


def _use(table: Table, who: str, name: str) -> None:
    mark_group(table, who, name)
    get_underway(table)


def move(table: Table, who: str, steps: Sequence[Way], given: Given, *, acts: bool) -> None:
    """A raise takes a second step: the second of `steps`, or the first again."""
    require(table.state, who, "move", acts=acts)
    chase = on_track(table.state)
    if strange := [way for way in steps if way not in track.ways(chase)]:
        raise Refused(f"Only the dogfight grid has {strange[0]}; a track has forward and back")
    start = position.placed(table.state, who)
    if track.neighbour(chase, start, steps[0]) == start:
        raise Refused(f"The grid has no card {steps[0]} from there")
    modifiers = move_modifiers(table.state, who, acts=acts)
    roll = motion.roll(table, who, f"to {MOVE}", given, modifiers, acts=acts)
    _use(table, who, MOVE)
    cards = min(roll.successes, 2)
    if not cards:
        log_group(table, who, "{who} fails to {move}", roll.working, move=MOVE)
        if roll.critical:
            mishaps.critical_failure(table, who)
        return
    working = roll.working
    if track.boarded(table.state, who):
        holds = without(on_track(table.state).boarded, crews.mover(table.state, who))
        update(table, boarded=holds)
        log_group(table, who, "{who} breaks free", working)
        cards, working = cards - 1, ""
    if cards > 1 and table.step("shorter", who).offer("shorter", "Move only one card"):
        cards = 1
    if cards:
        track.travel(table, who, [*steps, steps[0]][:cards], "move", working)


def drop_back(table: Table, who: str, cards: int) -> None:
    require(table.state, who, "drop")
    _use(table, who, MOVE)
    track.travel(table, who, ["back"] * cards, "drop")


def _until_next_turn(table: Table, who: str, effect: Timed) -> None:
    for each in crews.everyone(table.state, crews.group(table.state, who)):
        active_effects.put(table, each, effect.but(turns=1, moment="start", quiet=True))


def evade(table: Table, who: str, *, acts: bool) -> None:
    require(table.state, who, "evade", acts=acts)
    _use(table, who, EVADE)
    penalty = chase_tables.EVADE_AS_AN_ACTION if acts else chase_tables.EVADE
    _until_next_turn(table, who, Timed(name=EVADE, effects=dict.fromkeys(_ATTACKS, penalty)))
    working = f"Attacks on and by them are at {signed(penalty)} until their next turn"
    log_group(table, who, "{who} Evades", working)


def hold_steady(table: Table, who: str) -> None:
    require(table.state, who, "steady")
    note = chase_tables.MANEUVERS["steady"].text
    _use(table, who, STEADY)
    _until_next_turn(table, who, Timed(name=STEADY, note=note))
    log_group(table, who, "{who} Holds Steady", note)


def flee(table: Table, who: str, given: Given) -> None:
    require(table.state, who, "flee")
    roll = motion.roll(table, who, "to Flee", given, flee_modifiers(table.state, who), acts=True)
    log_group(
        table, who, "{who} escapes" if roll.successes else "{who} fails to Flee", roll.working
    )
    if roll.successes:
        group = crews.group(table.state, who)
        track.take_off(table, group)
        update(table, escaped=(*on_track(table.state).escaped, *group))
    elif roll.critical:
        mishaps.critical_failure(table, who)
