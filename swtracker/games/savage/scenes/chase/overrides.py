"""Changing a chase by hand."""

from typing import Literal

from swtracker.core.cards import Card
from swtracker.core.commands import Command, Timing
from swtracker.core.frozen import without
from swtracker.core.refusal import Refused
from swtracker.core.wording import counted
from swtracker.games.savage.combat.log import Name, log
from swtracker.games.savage.model.chase import Count, Place
from swtracker.games.savage.model.world import Table, World
from swtracker.games.savage.rules import chase_tables
from swtracker.games.savage.rules.vocabulary import Mode
from swtracker.games.savage.scenes.chase import lineup, track
from swtracker.games.savage.scenes.chase.commands import Whom
from swtracker.games.savage.scenes.chase.running import group_name, log_group, update
from swtracker.games.savage.stats import crews, position
from swtracker.games.savage.stats.position import (
    chase_rules,
    movers,
    on_track,
    running,
    without_track,
)


class ChaseOverride(Command):
    timing = Timing.ASIDE

    def label(self, state: World) -> str:
        return "change to the chase"


class PlaceInChase(ChaseOverride):
    whom: Whom
    card: Count
    """0 is a new card at the rear."""

    def label(self, state: World) -> str:
        return f"placing of {state.cast[self.whom[0]].name}"

    def run(self, table: Table) -> None:
        lineup.place(table, self.whom, self.card)


class ExtendTrack(ChaseOverride):
    rear: bool = False
    count: Place = 1

    def run(self, table: Table) -> None:
        track.extend(table, self.count, rear=self.rear)
        log(
            table,
            "chase",
            "The track gains {cards} at the rear"
            if self.rear
            else "The track gains {cards} at the front",
            cards=counted(self.count, "card"),
        )


class LineUp(ChaseOverride):
    heroes_lead: bool
    gap: Count = 2

    def run(self, table: Table) -> None:
        """The pursuers start on card 1."""
        chase, world = on_track(table.state), table.state
        if not world.present:
            raise Refused("There is nobody in the fight to line up")
        gap = len(chase.cards) - 1 if chase.grid else self.gap
        for foes in (self.heroes_lead, not self.heroes_lead):
            if whom := lineup.side(world, foes=foes):
                card = 1 if foes == self.heroes_lead else 1 + gap
                lineup.place(table, whom, card, lineup.FOES if foes else lineup.HEROES)


class LeaveChase(ChaseOverride):
    whom: Whom
    escapes: bool = False

    def run(self, table: Table) -> None:
        world = table.state
        chase = running(world)
        crews.require_present(world, *self.whom)
        going = list(dict.fromkeys(crews.mover(world, who) for who in self.whom))
        if not set(going) & set(movers(world)):
            raise Refused(f"{crews.title(world, going)} is not in the chase")
        if chase_rules(world).track:
            track.take_off(table, going)
        if self.escapes:
            update(table, escaped=tuple(dict.fromkeys((*chase.escaped, *going))))
        elif not chase_rules(world).track:
            update(table, dropped=tuple(dict.fromkeys((*chase.dropped, *going))))
        log(
            table,
            "chase",
            "{who} escapes" if self.escapes else "{who} leaves the chase",
            who=group_name(world, going),
        )


class RejoinChase(ChaseOverride):
    whom: Whom

    def run(self, table: Table) -> None:
        world = table.state
        chase = running(world)
        crews.require_present(world, *self.whom)
        if chase_rules(world).track:
            raise Refused("To join this chase, they must be placed on a card")
        back = [crews.mover(world, who) for who in self.whom]
        update(
            table,
            escaped=tuple(who for who in chase.escaped if who not in back),
            dropped=tuple(who for who in chase.dropped if who not in back),
        )
        log(table, "chase", "{who} is in the chase", who=group_name(world, back))


class TrimTrack(ChaseOverride):
    def run(self, table: Table) -> None:
        """Take up the cards behind the rearmost, who is then on card 1."""
        chase = on_track(table.state)
        behind = 0 if chase.grid else min(chase.at.values(), default=1) - 1
        if not behind:
            raise Refused("There are no empty cards at the rear")
        at = {who: place - behind for who, place in chase.at.items()}
        update(table, cards=chase.cards[behind:], at=at)
        if (short := chase_tables.TRACK_LENGTH - len(chase.cards) + behind) > 0:
            track.extend(table, short, rear=False)
        log(table, "chase", "The track moves on by {cards}", cards=counted(behind, "card"))


class SetChaseCard(ChaseOverride):
    number: Place
    card: Card

    def run(self, table: Table) -> None:
        number, card = self.number, self.card
        cards = on_track(table.state).cards
        if number > len(cards):
            raise Refused(f"The track has {counted(len(cards), 'card')}")
        laid, working = list(cards), ""
        if card in cards and cards[number - 1] != card:
            laid[cards.index(card)] = cards[number - 1]
            working = f"Swapped with card {cards.index(card) + 1}"
        laid[number - 1] = card
        update(table, cards=tuple(laid))
        log(
            table,
            "chase",
            "Chase Card {number} is the {card}",
            working,
            number=number,
            card=card.name,
        )


class SetTravel(ChaseOverride):
    mode: Mode
    whom: tuple[str, ...] = ()

    def run(self, table: Table) -> None:
        """With nobody named, it is the chase's own."""
        world = table.state
        chase, travel = running(world), chase_tables.MODES[self.mode]
        crews.require_present(world, *self.whom)
        going = [crews.mover(world, who) for who in self.whom]
        if going:
            update(table, modes={**chase.modes, **dict.fromkeys(going, self.mode)})
        else:
            update(table, mode=self.mode)
        who = group_name(world, going) if going else Name((), chase.title, chase.title)
        log(table, "chase", "{who}: {mode}", who=who, mode=travel.label.lower())


class SetChase(ChaseOverride):
    what: Literal["increment", "rounds", "rough"]
    value: Count

    def run(self, table: Table) -> None:
        value = self.value
        if self.what == "increment":
            on_track(table.state)
            update(table, increment=value)
            log(
                table,
                "chase",
                "Each card is Range {increment}",
                increment=position.increment(running(table.state)),
            )
            return
        chase = without_track(table.state)
        if self.what == "rough":
            update(table, rough=bool(value))
            log(table, "chase", "The going is rough" if value else "The going is clear")
        else:
            update(table, rounds=value)
            log(
                table,
                "chase",
                "{chase} lasts {rounds}" if value else "{chase} lasts until one side quits",
                chase=chase.title,
                rounds=counted(value, "round"),
            )


class CastOff(ChaseOverride):
    who: str

    def run(self, table: Table) -> None:
        world = table.state
        chase, craft = on_track(world), crews.mover(world, self.who)
        if craft not in chase.boarded:
            raise Refused(f"{world.cast[craft].name} has not been boarded")
        update(table, boarded=without(chase.boarded, craft))
        log_group(table, craft, "{who} is free")
