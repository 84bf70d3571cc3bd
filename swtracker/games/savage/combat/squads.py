"""How rows relate: splitting a squad, sharing a card, sides, and hidden foes."""

from swtracker.core.commands import Command, Timing
from swtracker.core.prompts import Prompt
from swtracker.core.refusal import Refused
from swtracker.games.savage.combat import arrivals, conditions, parting, roster, sightings, turns
from swtracker.games.savage.combat.action_cards import RowCommand
from swtracker.games.savage.combat.log import log
from swtracker.games.savage.model.combatant import Side
from swtracker.games.savage.model.fight import EXTRA_TURN
from swtracker.games.savage.model.world import Table, World, change, change_fight, change_row


class Split(Command):
    """One member leaves a squad. They finish this round on its card."""

    who: str
    side: Side | None = None
    hidden: bool | None = None
    leader: str | None = None
    """These three are what they split off for, if anything: another side, hiding, or a card."""

    def label(self, state: World) -> str:
        return f"splitting off of {state.cast[self.who].name}"

    def run(self, table: Table) -> None:
        fight = table.state.fight
        squad = fight.row_of.get(self.who)
        if squad is None:
            raise Refused(f"{table.state.cast[self.who].name} is sitting out")
        if len(squad.members) < 2:
            raise Refused(f"{table.state.cast[self.who].name} is already alone")
        roster.unseat(table, self.who)
        change_fight(table, scenes=fight.scenes)  # They keep their place in every scene.
        row = arrivals.seat(table, (self.who,), hidden=squad.hidden)
        used = tuple(each for each in squad.used if each != EXTRA_TURN)
        acted = (self.who,) if self.who in squad.acted else ()
        change_row(table, row, used=used, acted=acted, out_of_command=squad.out_of_command)
        lead = fight.lead(squad)
        if fight.round and (lead.card or lead.begun or lead.phase != "waiting" or squad.leader):
            change_row(table, row, leader=lead.id, parting=True)
        else:
            change_row(
                table, row, phase=lead.phase, surprised=lead.surprised, latecomer=squad.latecomer
            )
        log(table, "turn", "{who} splits off from {target}", who=row, target=squad.id)
        if lead.phase == "holding":
            parting.take_own_turn(table, table.state.fight.rows[row])
            for who in (self.who, lead.members[0], lead.members[-1]):
                conditions.break_hold(table, who)
        if self.side:
            SetSide(row=row, side=self.side).run(table)
        if self.hidden is not None:
            SetHidden(row=row, on=self.hidden).run(table)
        if self.leader:
            Share(row=row, leader=self.leader).run(table)


class Share(RowCommand):
    """Act on another row's card, or with no `leader`, go back to a card of one's own."""

    leader: str | None = None

    def label(self, state: World) -> str:
        return f"shared card for {self.name(state)}"

    def run(self, table: Table) -> None:
        world = table.state
        fight, row = world.fight, world.fight.rows[self.row]
        if self.leader is None:
            if not row.leader:
                raise Refused(f"{self.name(world)} already has a card of their own")
            change_row(table, row.id, leader=row.leader if fight.round else None, parting=True)
            log(table, "turn", "{who} gets a card of their own from the next deal", who=row.id)
            return
        leader = fight.lead(fight.rows[self.leader])
        if leader.id == row.id:
            raise Refused(f"{self.name(world)} already holds that card")
        joining = (row, *fight.followers.get(row.id, ()))
        rows = dict(fight.rows)
        for each in joining:
            kept = {name: getattr(each, name) for name in ("used", "acted", "spare", "latecomer")}
            rows[each.id] = each.undealt(leader=leader.id, **kept)
        change_fight(table, rows=rows, up_next=tuple(r for r in fight.up_next if r != row.id))
        log(table, "turn", "{who} acts on {target}'s card", who=row.id, target=leader.id)
        if fight.turn == row.id:
            turns.advance(table)


class SetSide(RowCommand):
    timing = Timing.ASIDE
    side: Side

    def label(self, state: World) -> str:
        return f"change of side for {self.name(state)}"

    def run(self, table: Table) -> None:
        row = table.state.fight.rows[self.row]
        if self.side == "hero" and row.squad:
            raise Refused("A hero is one person: split them off from the squad first")
        for member in table.state.members(row):
            block = member.block.but(wild_card=member.wild_card or self.side == "hero")
            change(table, member.id, side=self.side, block=block)
        log(
            table,
            "prep",
            "{who} is now an {side}" if self.side == "ally" else "{who} is now a {side}",
            who=row.id,
            side=self.side,
        )


class SetCommandRange(RowCommand):
    timing = Timing.CORRECTION
    within: bool

    def label(self, state: World) -> str:
        return f"Command Range for {self.name(state)}"

    def run(self, table: Table) -> None:
        change_row(table, self.row, out_of_command=not self.within)
        message = "{who} is in Command Range" if self.within else "{who} is out of Command Range"
        log(table, "effect", message, who=self.row)


class SetHidden(RowCommand):
    timing = Timing.ASIDE
    on: bool = True

    def label(self, state: World) -> str:
        return f"{'hiding' if self.on else 'revealing'} of {self.name(state)}"

    def run(self, table: Table) -> None:
        change_row(table, self.row, hidden=self.on, latecomer=False)
        if self.on:
            log(table, "prep", "{who} is hidden from the players", who=self.row)
        else:
            log(table, "arrival", "{who} is revealed", who=self.row, public="{who} appears")


class Reveal(SetHidden):
    """An action of its own, unlike other reveals, so that it can make an offer."""

    timing = Timing.APART
    on: bool = False

    def run(self, table: Table) -> None:
        super().run(table)
        sightings.announce(table)

    def answering(self, prompt: Prompt) -> Command:
        """No offer can be made while a prompt is open, so it is left for the next deal."""
        return SetHidden(row=self.row, on=False)


def set_hidden(world: World, row: str, *, on: bool) -> SetHidden:
    members = world.members(world.fight.rows[row])
    if not on and any(sightings.speaks_up(world, each) for each in members):
        return Reveal(row=row)
    return SetHidden(row=row, on=on)
