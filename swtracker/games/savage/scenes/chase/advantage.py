"""Deluxe's chase: a roll each round earns the Action Cards, and the higher card has Advantage."""

import re

from swtracker.core.cards import highest
from swtracker.core.commands import Command
from swtracker.core.events import Modifier
from swtracker.core.prompts import USUAL, Given
from swtracker.core.refusal import Refused
from swtracker.core.wording import counted, plain_minus, signed
from swtracker.games.savage.actions import opposed
from swtracker.games.savage.combat import active_effects, bennies, dealing, fatigue
from swtracker.games.savage.combat.log import log
from swtracker.games.savage.model.combatant import Timed
from swtracker.games.savage.model.fight import Row
from swtracker.games.savage.model.world import Table, World, change_row
from swtracker.games.savage.rules import chase_tables
from swtracker.games.savage.scenes.chase import motion, vehicles
from swtracker.games.savage.scenes.chase.running import log_group, update
from swtracker.games.savage.stats import crews, timed_effects, vehicle_stats
from swtracker.games.savage.stats.position import movers, running, without_track

ASSISTED = "Assisted"


def _climb(world: World, craft: str) -> int | None:
    listed = world.cast[craft].block.figures.items()
    text = next((value for name, value in listed if name.casefold() == "climb"), "")
    found = re.match(r"[+-]?[0-9]{1,4}", plain_minus(text).strip())
    return int(found[0]) if found else None


def modifiers(world: World, who: str) -> list[Modifier]:
    own = _climb(world, crews.mover(world, who))
    theirs = [_climb(world, each) or 0 for each in motion.rivals(world, who)]
    climbs = own is not None and bool(theirs) and own > max(theirs)
    shaken = world.cast[crews.leader(world, who)].has("shaken")
    return [
        *motion.speed_bonus(world, who),
        Modifier(chase_tables.DELUXE_CLIMB if climbs else 0, "better Climb"),
        Modifier(chase_tables.DELUXE_ROUGH if running(world).rough else 0, "rough terrain"),
        Modifier(chase_tables.DELUXE_SHAKEN if shaken else 0, "Shaken"),
    ]


def _card_roller(world: World, row: Row) -> str:
    """Who rolls for a row's card, if anyone on it steers something in the chase."""
    racing = (each for each in movers(world) if not crews.is_down(world, each))
    pilots = {crews.pilot(world, each) for each in racing}
    return next((who for who in world.fight.on_card(row) if who in pilots), "")


def deal(table: Table, rows: list[Row]) -> list[Row]:
    """Deal to the rows that are in the chase, and give the rest."""
    runners = {row.id: who for row in rows if (who := _card_roller(table.state, row))}
    earned = {}
    for row, who in runners.items():
        roll = motion.roll(table, who, "for Action Cards", modifiers=modifiers(table.state, who))
        log_group(
            table,
            who,
            "{who} earns {cards}" if roll.successes else "{who} earns no card",
            roll.working,
            cards=counted(roll.successes, "card"),
        )
        if roll.successes:
            earned[row] = roll.successes
    winners = [row for row in rows if row.id in earned]
    typed = dealing.typed_cards(table, winners) if winners else []
    for index, (row, count) in enumerate(earned.items()):
        drawn = typed[index : index + 1] or [dealing.draw(table, row) for _ in range(count)]
        change_row(table, row, card=highest(drawn), drawn=tuple(drawn))
        if len(drawn) > 1:
            log(
                table,
                "card",
                "{who} keeps the {card}",
                f"Drew {', '.join(drawn)}",
                who=row,
                card=highest(drawn).name,
            )
        bennies.jokers_wild(table, row)
    return [row for row in rows if row.id not in runners]


def fail_complication(table: Table, who: str, word: str) -> None:
    """A failed Complication."""
    group = crews.group(table.state, who)
    if vehicle_stats.in_vehicle(table.state, who):
        vehicles.collide(table, group[0], 1 if word == "crash" else 0.5)
    elif word == "collide":
        fatigue.tire(table, crews.pilot(table.state, group[0]))
    if word == "crash":
        log_group(table, who, "{who} is out of the chase")
        update(table, dropped=(*running(table.state).dropped, *group))


class AssistDriver(Command):
    who: str
    roll: Given = USUAL

    def label(self, state: World) -> str:
        return f"{state.cast[self.who].name}'s help"

    def run(self, table: Table) -> None:
        """A passenger's cooperative roll, which counts on the driver's next."""
        who = self.who
        without_track(table.state)
        crews.require_present(table.state, who)
        pilot, skill = crews.pilot(table.state, who), vehicle_stats.skill(table.state, who)
        if pilot == who or who not in table.state.carrier_of:
            raise Refused(f"{table.state.cast[who].name} is not a passenger")
        helped = f"{table.state.cast[pilot].name}'s next {skill} roll"
        roll = opposed.act(
            table, opposed.Side(who, skill, self.roll), f"to assist {helped}", "support"
        )
        bonus = table.state.edition.support(roll.successes, roll.critical)
        log(
            table,
            "action",
            "{who} adds {bonus} to {target}'s next {skill} roll",
            roll.working,
            who=who,
            target=pilot,
            bonus=signed(bonus),
            skill=skill,
        )
        had = timed_effects.named(table.state.cast[pilot], ASSISTED)
        total = min(bonus + (had.effects["trait"] if had else 0), chase_tables.DELUXE_MOST_HELP)
        if total:
            effect = Timed(name=ASSISTED, effects={"trait": total}, trait=skill, once=True)
            active_effects.put(table, pilot, effect.but(quiet=True))
