"""Force, Ram and Board: the opposed maneuvers, made against a foe on the same card."""

from swtracker.core.dice import Sum, Term
from swtracker.core.events import Modifier, net
from swtracker.core.prompts import Given
from swtracker.core.refusal import Refused
from swtracker.core.wording import counted
from swtracker.games.savage.combat import conditions, damage_rolls, harm
from swtracker.games.savage.combat.log import log
from swtracker.games.savage.dice import arithmetic
from swtracker.games.savage.dice.checks import SumCheck
from swtracker.games.savage.model.chase import Boarded
from swtracker.games.savage.model.world import Table, World, change_row
from swtracker.games.savage.rules import chase_tables
from swtracker.games.savage.rules.edition import row_for
from swtracker.games.savage.scenes.chase import boarding, maneuvers, mishaps, motion, track
from swtracker.games.savage.scenes.chase.running import COLLISION, log_group, update
from swtracker.games.savage.stats import crews, position, stats, vehicle_stats
from swtracker.games.savage.stats.defenses import Damage
from swtracker.games.savage.stats.position import on_track


def require(world: World, who: str, word: str, foe: str) -> None:
    maneuvers.require(world, who, word)
    name, other = chase_tables.MANEUVERS[word].name, world.cast[crews.mover(world, foe)]
    if other.id in crews.group(world, who):
        raise Refused(f"{crews.name(world, who)} needs someone else to {name}")
    if gap := position.gap(world, who, foe):
        raise Refused(
            f"{name} needs the same card, and {other.name} is {counted(gap, 'card')} away"
        )
    if word == "board" and not (
        vehicle_stats.in_vehicle(world, foe) or crews.aboard(world, other.id)
    ):
        raise Refused(f"{other.name} has no craft to board")


def _contest(table: Table, who: str, word: str, foe: str, given: Given, against: Given) -> int:
    """The attacker's successes. A Critical Failure on either side has its usual cost."""
    require(table.state, who, word, foe)
    foe = crews.mover(table.state, foe)
    purpose = f"to {chase_tables.MANEUVERS[word].name} {table.state.cast[foe].name}"
    ours = motion.roll(table, who, purpose, given, acts=True, against=foe)
    log_group(
        table,
        who,
        "{who} tries to {maneuver} {target}: {verdict}",
        ours.working,
        target=foe,
        maneuver=chase_tables.MANEUVERS[word].name,
        verdict=ours.verdict,
    )
    if ours.critical:
        mishaps.critical_failure(table, who)
    if not ours.successes or crews.is_down(table.state, foe):
        return ours.successes
    theirs = motion.roll(
        table, foe, f"to resist {ours.total}", against, kind="resist", alone=True, target=None
    )
    wins = arithmetic.opposed(ours.total, theirs.total_against(ours))
    message = (
        "{who} resists: {verdict}, and wins",
        "{who} resists: {verdict}, and loses",
        "{who} resists: {verdict}, and loses by a raise",
    )[min(wins, 2)]
    log(table, "opposed", message, theirs.working, who=foe, target=who, verdict=theirs.verdict)
    if theirs.critical and not (word == "force" and wins > 1):
        mishaps.critical_failure(table, foe, alone=True)
    return wins


def force(table: Table, who: str, foe: str, given: Given, against: Given) -> None:
    wins = _contest(table, who, "force", foe, given, against)
    if wins and position.place_of(table.state, foe):
        track.bump_for_harm(
            table, crews.mover(table.state, foe), "Forced", crews.leader(table.state, who)
        )
    if wins > 1:
        mishaps.critical_failure(table, foe, alone=True)


def ram_dice(
    world: World, dealer: str, other: str, *, attacker: str, raised: bool
) -> list[Modifier]:
    """The d6s that one mover deals the other, each with its cause."""
    own, theirs = (stats.toughness(world.cast[each], world) for each in (dealer, other))
    tougher = (
        chase_tables.RAM_TWICE_AS_TOUGH_DICE if own >= 2 * theirs else chase_tables.RAM_TOUGHER_DICE
    )
    speed = motion.miles_an_hour(world, attacker)
    dice = (
        Modifier(row_for(chase_tables.RAM_DICE, stats.scale(world.cast[dealer], world)), "Scale"),
        Modifier(chase_tables.RAM_RAISE_DICE if raised and dealer == attacker else 0, "raise"),
        Modifier(tougher if own > theirs else 0, "tougher"),
        Modifier(row_for(chase_tables.RAM_SPEED_DICE, speed), "speed"),
    )
    return [each for each in dice if each.amount]


def ram(table: Table, who: str, foe: str, given: Given, against: Given) -> None:
    ours, theirs = crews.mover(table.state, who), crews.mover(table.state, foe)
    wins = _contest(table, who, "ram", foe, given, against)
    if not wins:
        return
    # Both blows land at once, so neither depends on what the other does.
    before = table.state
    for dealer, other in ((ours, theirs), (theirs, ours)):
        dice = ram_dice(before, dealer, other, attacker=ours, raised=wins > 1)
        roller, names = crews.pilot(before, dealer), (before.cast[w].name for w in (dealer, other))
        step = table.step("damage", roller)
        own = damage_rolls.damage_check(before, roller, "d6")
        bonus = own.modifiers if dealer == ours else ()
        check = SumCheck(Sum((Term(net(dice), 6, explodes=True),)), bonus, rerolls=own.rerolls)
        roll = damage_rolls.roll_damage(
            table, step, check, "Ramming damage from {} to {}".format(*names)
        )
        causes = ", ".join(f"{each.amount}d6 {each.cause}" for each in dice)
        log(
            table,
            "damage",
            "{who} deals {total} damage to {target}",
            f"{roll.working} · {causes}",
            who=dealer,
            target=other,
            total=roll.total,
        )
        heavy = stats.heavy_armor(before.cast[dealer], before)
        damage = Damage(total=roll.total, heavy=heavy, types=(COLLISION,), attacker=roller)
        harm.hit(table, other, damage)


def board(
    table: Table, who: str, foe: str, given: Given, against: Given, *, grapples: bool
) -> None:
    """A vehicle is joined to the other. Anyone else leaps aboard it."""
    ours, theirs = crews.mover(table.state, who), crews.mover(table.state, foe)
    wins = _contest(table, who, "board", foe, given, against)
    world = table.state
    if not wins or not position.place_of(world, theirs):
        return
    if vehicle_stats.in_vehicle(world, ours):
        hold = Boarded(by=ours, grappled=grapples)
        update(table, boarded={**on_track(world).boarded, theirs: hold})
        log(
            table,
            "chase",
            "{who} is joined to {target}",
            "Boarders can now cross",
            who=ours,
            target=theirs,
        )
    else:
        leapers = tuple(crews.pilot(world, each) for each in crews.group(world, ours))
        boarding.embark(table, leapers, theirs, drives=False)
    if wins == 1:
        _offer_hold(table, theirs)


def _offer_hold(table: Table, craft: str) -> None:
    row = table.state.fight.lead_of(crews.pilot(table.state, craft))
    idle = row and table.state.fight.round and row.phase in ("waiting", "done")
    if not (row and idle and conditions.can_hold(table.state, row)):
        return
    if table.step("repel", craft).offer("repel", "Defenders were posted: put them on Hold"):
        change_row(table, row.id, phase="holding")
        log(table, "chase", "{who} has defenders on Hold", who=craft)
