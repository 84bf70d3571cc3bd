"""Rounds and turns: the countdown, and what happens as a turn starts and ends."""

from swtracker.core.commands import Command
from swtracker.core.refusal import Refused
from swtracker.games.savage.combat import (
    active_effects,
    arrivals,
    conditions,
    dealing,
    recovery,
    sightings,
)
from swtracker.games.savage.combat.events import RuleEvent, emit
from swtracker.games.savage.combat.log import log
from swtracker.games.savage.combat.rolls import asks
from swtracker.games.savage.model.combatant import Passing
from swtracker.games.savage.model.fight import EXTRA_TURN, Due, Row
from swtracker.games.savage.model.world import Table, World, change_fight, change_row
from swtracker.games.savage.stats.facts import has_flag

SECOND_TURN = "second turn"


def begin_turn(table: Table, row_id: str) -> None:
    row = table.state.fight.rows[row_id]
    change_row(table, row_id, phase="acting", begun=True)
    change_fight(table, turn=row_id)
    if row.begun:
        return
    acting = table.state.fight.on_card(row)
    lapsed = open_turn(table, acting)
    if not table.state.fight.underway:
        change_row(table, row_id, lapsed=lapsed)
    owed = [item for who in acting for item in recovery.owed(table.state, table.state.cast[who])]
    change_row(table, row_id, due=tuple(item for item in owed if item not in row.failed))
    for item in recovery.due(table.state):
        if not asks(table.state, item.who):
            recovery.recover(table, item)


def open_turn(table: Table, whom: list[str]) -> dict[str, Passing]:
    """All that comes before the rolls to recover. Gives what its timers counted down."""
    for who in whom:
        emit(table, RuleEvent("turn-start", who))
    lapsed = _start_timers(table.state, whom)
    conditions.tick(table, whom, "start")
    emit(table, RuleEvent("turn-begun", whom=tuple(whom)))
    return lapsed


def close_turn(table: Table, whom: list[str]) -> None:
    for who in whom:
        emit(table, RuleEvent("turn-end", who))
    conditions.tick(table, whom, "end")


def _start_timers(world: World, whom: list[str]) -> dict[str, Passing]:
    """What the start of their turn counts down, such as Defend."""
    found = {
        each.id: Passing(
            statuses=tuple(s for s in each.statuses if s.turns and s.moment == "start"),
            effects=tuple(e for e in each.effects if e.turns and e.moment == "start"),
        )
        for each in map(world.cast.__getitem__, whom)
        if each.statuses or each.effects
    }
    return {who: had for who, had in found.items() if had.statuses or had.effects}


def _put_back(table: Table, row: Row) -> None:
    """A turn that had only just begun is still to come, and so is whatever ends at its start."""
    change_row(table, row.id, phase="waiting", begun=False, due=(), lapsed={})
    for who in table.state.fight.on_card(row):
        had = row.lapsed.get(who, Passing())
        for status in had.statuses:
            conditions.gain(table, who, status.name, turns=status.turns)
        for effect in had.effects:
            active_effects.put(table, who, effect)


def end_turn(table: Table, row: Row) -> None:
    _pass_turn(table, row)
    change_row(table, row.id, phase="done", due=())


def _pass_turn(table: Table, row: Row) -> None:
    if not row.begun:
        for each in map(table.state.cast.__getitem__, table.state.fight.on_card(row)):
            # What is working on them, such as fire, does not wait for a turn to be played.
            if each.effects or each.hazard_state.exposures:
                emit(table, RuleEvent("turn-start", each.id))
        conditions.tick(table, table.state.fight.on_card(row), "start")
        _bleed_unasked(table, row)
    close_turn(table, table.state.fight.on_card(row))


def _bleed_unasked(table: Table, row: Row) -> None:
    """Nobody stops bleeding because their turn was skipped. A deal waits for no table's dice."""
    if not table.state.edition.cards_for_the_fallen:
        return
    for who in table.state.fight.on_card(row):
        item = Due(kind="bleed", who=who)
        if item not in recovery.owed(table.state, table.state.cast[who]) or item in row.failed:
            continue
        if asks(table.state, who):
            log(table, "reminder", "{who} still owes a roll against Bleeding Out", who=who)
        else:
            recovery.recover(table, item)


def _pass_skipped_turns(table: Table) -> None:
    """Turns that a deal skips still pass, so that timers run for a GM who never uses `next`."""
    skipped = [
        row
        for row in table.state.fight.rows.values()
        if row.phase == "acting" or (row.phase == "waiting" and (row.card or row.begun))
    ]
    for row in skipped:
        _pass_turn(table, row)
    rows = table.state.fight.rows
    done = {row.id: rows[row.id].but(phase="done", due=()) for row in skipped}
    change_fight(table, rows={**rows, **done})


def upcoming(world: World) -> Row | None:
    """The row that goes after the current one, if any is left this round."""
    fight = world.fight
    queued = [fight.rows[row] for row in fight.up_next]
    waiting = (row for row in fight.order if row.phase == "waiting")
    candidates = (*(row for row in queued if row.phase != "done"), *waiting)
    return next((row for row in candidates if dealing.in_the_fight(world, row)), None)


def advance(table: Table) -> bool:
    """Start the next turn of this round, if there is one."""
    row = upcoming(table.state)
    if row is None:
        change_fight(table, turn=None, up_next=())
        return False
    change_fight(table, up_next=tuple(each for each in table.state.fight.up_next if each != row.id))
    begin_turn(table, row.id)
    return True


def follow_order(table: Table) -> None:
    """After a change of cards: until someone has acted, the turn goes to the highest."""
    fight = table.state.fight
    row = fight.current
    if row is None:
        advance(table)
    elif not fight.underway:
        live = (each for each in fight.order if dealing.in_the_fight(table.state, each))
        first = next((each for each in live if each.phase in ("waiting", "acting")), row)
        if first.id != row.id:
            _put_back(table, row)
            begin_turn(table, first.id)


def deal(table: Table) -> None:
    world = table.state
    # Rounds pass even when everyone is out, since some may be dying.
    if not (world.fight.rows or world.fight.to_come):
        raise Refused("There is nobody in the fight to deal to")
    if world.fight.round:
        _pass_skipped_turns(table)
        emit(table, RuleEvent("round-end"))
    fight = table.state.fight
    rows = {key: _fresh(row, first=not fight.round) for key, row in fight.rows.items()}
    change_fight(table, rows=rows, round=fight.round + 1, turn=None, up_next=(), underway=False)
    log(table, "round", "Round {round}", heading=True, round=fight.round + 1)
    dealing.gather(table)
    if world.edition.keeps_spare_cards:
        dealing.keep_spares(table, fight)
    arrivals.reinforce(table)
    emit(table, RuleEvent("round-start"))
    emit(table, RuleEvent("before-deal"))
    if table.state.rule("one-card-per-side"):
        dealing.close_ranks(table)
    # Ambushers start on Hold, and are dealt a card in case it is a Joker.
    dealt = [
        row
        for row in table.state.fight.rows.values()
        if not (row.leader or row.surprised or (row.phase == "holding" and fight.round))
        and dealing.in_the_fight(table.state, row)
    ]
    emit(table, RuleEvent("deal", rows=dealt))
    dealing.deal_to(table, dealt)
    emit(table, RuleEvent("cards-dealt"))
    sightings.announce(table)
    advance(table)


def _fresh(row: Row, *, first: bool) -> Row:
    holding = row.phase == "holding"
    return row.undealt(
        phase="holding" if holding else "waiting",
        begun=holding and row.begun,
        leader=None if row.parting else row.leader,
        surprised=row.surprised and first,
    )


def move_on(table: Table) -> None:
    change_fight(table, underway=True)
    if not advance(table):
        deal(table)


class Deal(Command):
    def label(self, state: World) -> str:
        return f"deal of round {state.fight.round + 1}"

    def run(self, table: Table) -> None:
        deal(table)

    def again(self, before: World, after: World, now: World, *, last: bool) -> Command:
        passing = self if last else _passing(self, before, after, now)
        return passing if passing is self else passing.but(ends=None, skips=True)


def _has_two_turns(world: World, row: Row) -> bool:
    on_card = map(world.cast.__getitem__, world.fight.on_card(row))
    return any(e.effects and not e.out and has_flag(e, "two-turns", world) for e in on_card)


class NextTurn(Command):
    def label(self, state: World) -> str:
        row = state.fight.current
        return f"end of {state.row_name(row)}'s turn" if row else Deal().label(state)

    def run(self, table: Table) -> None:
        if row := table.state.fight.current:
            twice = SECOND_TURN not in row.used and _has_two_turns(table.state, row)
            end_turn(table, row)
            if twice or EXTRA_TURN in row.used:
                second = (SECOND_TURN,) if twice or SECOND_TURN in row.used else ()
                change_row(table, row.id, begun=False, used=second, failed=(), acted=())
                log(table, "turn", "{who} goes again", who=row.id)
                begin_turn(table, row.id)
                return
        move_on(table)

    def again(self, before: World, after: World, now: World, *, last: bool) -> Command:
        return (
            self if last and _place(now) == _place(before) else _passing(self, before, after, now)
        )


class PassTurn(Command):
    """A turn's end or a deal, played again after a correction has changed who is standing.

    It leads where it led before, so that later actions stay in their own turns and rounds.
    """

    ends: str | None
    round: int
    turn: str | None
    skips: bool = False
    """It was a deal, which waits for nobody's turn."""

    def label(self, state: World) -> str:
        return "passing of the turn"

    def run(self, table: Table) -> None:
        row = table.state.fight.current
        if row and row.id == self.ends:
            end_turn(table, row)
            change_fight(table, underway=True)
            advance(table)
        if table.state.fight.round < self.round:
            if not self.skips:
                _miss_turns_until(table, None)
            deal(table)
        due = table.state.fight.rows.get(self.turn or "")
        if due and due.phase == "waiting" and due.card and dealing.in_the_fight(table.state, due):
            _miss_turns_until(table, due.id)


def _miss_turns_until(table: Table, turn: str | None) -> None:
    while (row := table.state.fight.current) and row.id != turn:
        log(table, "reminder", "{who} had no turn here", "They were out at the time", who=row.id)
        end_turn(table, row)
        advance(table)


def _place(world: World) -> tuple[int, str | None]:
    return world.fight.round, world.fight.turn


def _passing(command: Command, before: World, after: World, now: World) -> Command:
    def standing(world: World) -> list[str]:
        return [row.id for row in world.fight.rows.values() if dealing.in_the_fight(world, row)]

    if _place(before) == _place(after) or (
        _place(now) == _place(before) and standing(now) == standing(before)
    ):
        return command
    return PassTurn(ends=before.fight.turn, round=after.fight.round, turn=after.fight.turn)
