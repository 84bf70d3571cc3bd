"""Maneuvers, Complications, getting on and off vehicles, and asking who is where."""

from typing import Annotated, Literal

from pydantic import Field

from swtracker.core.commands import Command, Timing
from swtracker.core.play import Respond
from swtracker.core.prompts import USUAL, Given, Prompt
from swtracker.core.wording import counted, listed
from swtracker.games.savage.model.chase import Way
from swtracker.games.savage.model.world import Table, World
from swtracker.games.savage.rules import chase_tables
from swtracker.games.savage.scenes.chase import (
    boarding,
    lineup,
    maneuvers,
    mishaps,
    opposed_maneuvers,
    track,
)
from swtracker.games.savage.stats import chase_attacks, crews, position
from swtracker.games.savage.stats.position import chase_rules, movers, running

ManeuverWord = Literal["move", "drop", "evade", "steady", "flee", "force", "ram", "board"]
Whom = Annotated[tuple[str, ...], Field(min_length=1)]


class Maneuver(Command):
    word: ManeuverWord
    who: str
    ways: Annotated[tuple[Way, ...], Field(min_length=1, max_length=2)] = ("forward",)
    """The steps of Change Position, or one for each card of dropping back."""
    acts: bool = False
    """As an action, where it could be free."""
    foe: str = ""
    grapples: bool = False
    roll: Given = USUAL
    against: Given = USUAL

    def label(self, state: World) -> str:
        return f"{state.cast[self.who].name}'s {chase_tables.MANEUVERS[self.word].name}"

    def run(self, table: Table) -> None:
        who, rolls = self.who, (self.roll, self.against)
        track.join(table, who)
        match self.word:
            case "move":
                maneuvers.move(table, who, self.ways, self.roll, acts=self.acts)
            case "drop":
                maneuvers.drop_back(table, who, len(self.ways))
            case "evade":
                maneuvers.evade(table, who, acts=self.acts)
            case "steady":
                maneuvers.hold_steady(table, who)
            case "flee":
                maneuvers.flee(table, who, self.roll)
            case "force":
                opposed_maneuvers.force(table, who, self.foe, *rolls)
            case "ram":
                opposed_maneuvers.ram(table, who, self.foe, *rolls)
            case "board":
                opposed_maneuvers.board(table, who, self.foe, *rolls, grapples=self.grapples)


class FaceComplication(Command):
    who: str
    roll: Given = USUAL
    anyway: bool = False

    def label(self, state: World) -> str:
        return f"{state.cast[self.who].name}'s Complication"

    def answering(self, prompt: Prompt) -> Command:
        return Respond(roll=self.roll) if prompt.step == f"complication:{self.who}" else self

    def run(self, table: Table) -> None:
        mishaps.face(table, self.who, self.roll, anyway=self.anyway)


class Embark(Command):
    timing = Timing.APART
    whom: Whom
    crafts: Whom
    drives: bool = False

    def label(self, state: World) -> str:
        return f"boarding of {state.cast[self.crafts[0]].name}"

    def run(self, table: Table) -> None:
        lineup.embark(table, self.whom, self.crafts, drives=self.drives)


class Disembark(Command):
    timing = Timing.APART
    whom: Whom

    def label(self, state: World) -> str:
        return f"{state.cast[self.whom[0]].name}'s getting off"

    def run(self, table: Table) -> None:
        for who in self.whom:
            boarding.disembark(table, who)


def _tell_distance(table: Table, names: str, *pair: str) -> None:
    world, chase = table.state, running(table.state)
    unplaced = [who for who in pair if position.is_unplaced(world, who)]
    gap = position.apart(
        chase, *(1 if who in unplaced else position.placed(world, who) for who in pair)
    )
    distance = gap * position.increment(chase)
    notes = [f"{world.cast[who].name} is not placed, and counts as on card 1" for who in unplaced]
    table.step("range").conclude({"range": distance, "gap": gap})
    table.tell(f"{names}: Range {distance}", " · ".join((f"{counted(gap, 'card')} apart", *notes)))


def _tell_band(table: Table, names: str, who: str, other: str) -> None:
    """With no track there is no distance: the first one's Action Card gives a band."""
    world = table.state
    card, together = world.card_of(who), crews.mover(world, who) == crews.mover(world, other)
    band = "short" if together else position.reach(card).band if card else ""
    ahead = together or position.has_advantage(world, who, other)
    table.step("range").conclude({"range": band or None, "advantage": ahead})
    bar = "" if together else chase_attacks.no_advantage(world, who, other)
    table.tell(f"{names}: {band.title()} range" if band else f"{names}: out of range", bar)


class ShowChase(Command):
    timing = Timing.QUERY

    def label(self, state: World) -> str:
        return "the chase as it stands"

    def run(self, table: Table) -> None:
        world = table.state
        chase = running(world)
        if not chase_rules(world).track:
            names = listed((world.cast[who].name for who in movers(world)), most=30)
            table.tell(f"{chase.title}, round {chase.round}: {names}")
            return
        for number, card in enumerate(chase.cards, 1):
            here = crews.everyone(world, [who for who in movers(world) if chase.at[who] == number])
            names = listed((world.cast[who].name for who in here), most=30)
            table.tell(f"{number:>2} {card:<3} {names}".rstrip())


class ChaseRange(Command):
    timing = Timing.QUERY
    who: str
    other: str

    def label(self, state: World) -> str:
        return "range"

    def run(self, table: Table) -> None:
        who, other = self.who, self.other
        world = table.state
        running(world)
        crews.require_present(world, who, other)
        names = f"{world.cast[who].name} to {world.cast[other].name}"
        if chase_rules(world).track:
            _tell_distance(table, names, who, other)
        else:
            _tell_band(table, names, who, other)
