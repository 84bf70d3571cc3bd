"""One fight of a forecast, played through the real commands with the forecast's own choices.

It is the sample that a GM reads, and what the simulation is checked against.
"""

from contextlib import suppress
from typing import Any, Literal, Self

import numpy as np

from swtracker.core import engine
from swtracker.core import table as core
from swtracker.core.commands import Command
from swtracker.core.events import Event, rewritten
from swtracker.core.play import Play, Respond
from swtracker.core.prompts import Mark
from swtracker.core.refusal import Refused
from swtracker.core.wording import counted
from swtracker.games.savage import listeners
from swtracker.games.savage.actions.powers import running
from swtracker.games.savage.combat import bennies, offers, recovery, turns
from swtracker.games.savage.combat.events import RuleEvent
from swtracker.games.savage.combat.roll_commands import Revise
from swtracker.games.savage.forecast import turn_rules
from swtracker.games.savage.forecast.compiled_fight import CompiledFight
from swtracker.games.savage.forecast.fighter_states import SPENT
from swtracker.games.savage.forecast.fights import Fights
from swtracker.games.savage.forecast.menus import Menus
from swtracker.games.savage.forecast.moves import Move
from swtracker.games.savage.forecast.outcome_tables import NONE
from swtracker.games.savage.forecast.targeting import Targeting
from swtracker.games.savage.forecast.trials import MOST_ROUNDS, Trial
from swtracker.games.savage.model.combatant import Combatant
from swtracker.games.savage.model.world import Table, World
from swtracker.games.savage.stats import arcane

_ENDINGS = {"won": "The heroes win", "lost": "The heroes lose", "undecided": "Nobody wins"}
_MOST_REPLIES = 50


class _Play(Play):
    state: World
    results: dict[str, Any]
    """By step, its latest outcome, which a mark does not hold."""

    @property
    def listener(self) -> core.Listener:
        return self._hear

    def _hear(self, table: Table, event: RuleEvent | str) -> None:
        listeners.dispatch(table, event)
        if event == core.FINISHED:
            self.results.update(table.results)


class ForecastRule(Command):
    """One of `turn_rules` for which a GM has no single line."""

    name: Literal["get_free", "hold_nerve"]
    who: str

    def run(self, table: Table) -> None:
        getattr(turn_rules, self.name)(table, self.who, self.who)


class PlayedFight:
    def __init__(self, menus: Menus, starting_bennies: list[int], seed: str) -> None:
        fight, self._items = menus.fight, menus.items
        self._fight, self._tactics = fight, fight.tactics
        self._fights = Fights(fight, 1, starting_bennies, seed)
        """Only for its choices. It is told how things stand before each."""
        self._targeting = Targeting(self._fights, menus)
        self._ids = [each.id for each in fight.fighters]
        held = zip(fight.fighters, starting_bennies, strict=True)
        cast = {each.id: each.but(bennies=count) for each, count in held}
        world = fight.world.but(cast={**fight.world.cast, **cast}, dice="app", cards="app")
        self.play = _Play(state=world, results={}, seed=int(self._fights.random.integers(1 << 48)))
        self._before = world.fight.round - bool(world.fight.current)
        self._seen: list[Combatant] = list(fight.fighters)
        self.ending = "undecided"
        self.fallen: set[str] = set()

    @property
    def world(self) -> World:
        return self.play.state

    @property
    def rounds(self) -> int:
        return self.world.fight.round - self._before

    @property
    def events(self) -> list[Event]:
        return [event for page in self.play.log for event in page.events]

    def to_the_end(self) -> Self:
        fights, hopeful_until = (
            self._fights,
            max(self._tactics.shooting, self._fight.arrives.max(), 1),
        )
        while self.rounds <= MOST_ROUNDS:
            fight = self.world.fight
            for who in fight.on_card(fight.current) if fight.current else ():
                self._look()
                if who in self._ids and fights.standing[number := self._ids.index(who)]:
                    hopeful_until = max(hopeful_until, fights.round * self._turn(number))
                    if self._is_over():
                        return self
            if (
                turns.upcoming(self.world) is None
                and fight.round > hopeful_until
                and self.rounds > 1
            ):
                break
            self._do(turns.NextTurn())
            if self._is_over():
                break
        return self

    def _is_over(self) -> bool:
        self._look()
        ours, theirs = self._fights.beaten()[0]
        self.ending = "won" if theirs else "lost" if ours else "undecided"
        return bool(ours or theirs)

    def _look(self) -> None:
        fights, fight, world = self._fights, self._fight, self.world
        fights.round = world.fight.round
        for number in fights.bring_in():
            arrival = Event(f"{fight.fighters[number].name} joins the fight", kind="arrival")
            self.play = self.play.but(
                log=rewritten(self.play.log, len(self.play.log[-1].events), [arrival])
            )
        for number, who in enumerate(self._ids):
            body = world.cast[who]
            if body is not self._seen[number]:
                self._seen[number] = body
                fights.become(np.array([number]), np.array([fight.state_of(number, world, body)]))
                fights.points[number] = sum(pool.left for pool in arcane.pools(world, body))
                if body.out:
                    self.fallen.add(body.name)

    def _turn(self, number: int) -> bool:
        """Gives whether they did anything to end the fight, or might have."""
        who, one, targeting = self._ids[number], np.array([number]), self._targeting
        if self.world.cast[who].has("shaken") and self._spends(who, "recover", "freely", keeping=1):
            self._do(recovery.UnshakeWithBenny(who=who))
        if self.world.cast[who].has("prone") or self.world.cast[who].has("bound"):
            self._do(ForecastRule(name="get_free", who=who))
        self._look()
        if self._tactics.morale and len(self._fights.wavering(one)):
            self._do(ForecastRule(name="hold_nerve", who=who))
            self._look()
        spent = f"{who} {SPENT}" in self.world.fight.row_of[who].used
        if spent or not self._fights.known.can_act[self._fights.state[number]]:
            return bool(targeting.has_enemy(one)[0])
        item, target = targeting.decide(one, self.rounds)
        if item[0]:
            move = self._fight.rules.moves.things[self._items.move[item[0]]]
            targeting.pay(one, item)
            if not (move.reloads and targeting.reloading[number]):
                self._make(move, number, int(target[0]))
            if move.label in {each.name for each in running.of(self.world, who)}:
                targeting.keeps_for[number] = target[0]
        if not running.of(self.world, who):
            targeting.keeps_for[number] = NONE
        return bool(item[0])

    def _make(self, move: Move, number: int, target: int) -> None:
        fights, who = self._fights, self._ids[number]
        one, first = np.array([number]), np.array([target])
        made = np.array([self._fight.rules.number_of(move)])
        self._fight.rules.move_table.brought_up_to_date()
        others = self._targeting.victims(made, one, first)[0]
        targets = tuple(self._ids[each] for each in (target, *others) if each != NONE)
        gang = int(self._targeting.gang_up(made, first)[0])
        with suppress(Refused):
            self._do(
                move.command(who, targets if len(set(targets)) > 1 else targets[:1], gang),
                attacker=who * (not move.several),
            )
        self._look()
        if move.second and fights.known.can_act[fights.state[number]] and fights.standing[target]:
            self._make(move.second, number, target)

    def _spends(self, who: str, *ways: str, keeping: int) -> bool:
        able = self.world.cast[who].wild_card and bennies.within_reach(self.world, who) > keeping
        return able and self._tactics.spending in ways

    def _do(self, command: Command, attacker: str = "") -> None:
        """With every answer that it needs, and every offer that the forecast takes up."""
        reply: Command | None = command
        tried: set[str] = set()
        for _ in range(_MOST_REPLIES):
            if reply is None:
                return
            try:
                self.play = engine.perform(self.play, reply).play
            except Refused:
                if reply is command:
                    raise
            reply = self._reply(tried, attacker)

    def _reply(self, tried: set[str], attacker: str) -> Command | None:
        if prompt := self.play.prompt:
            declining = prompt.kind == "soak" and self._tactics.spending == "never"
            return Respond(choice=prompt.choices[-declining].word if prompt.choices else "")
        wanted = (*self.world.rulebook.offer_kinds, "maintain", "fanatic")
        for mark in self.play.marks:
            if mark.offer:
                if mark.kind in wanted and mark.step not in tried:
                    tried.add(mark.step)
                    return offers.Accept(which=mark.step)
            elif reroll := self._reroll(mark, tried, attacker):
                return reroll
        return None

    def _reroll(self, mark: Mark, tried: set[str], attacker: str) -> Command | None:
        """As `rerolling` has it, and then once for a Benny."""
        if (self.play.results.get(mark.step) or {}).get("successes"):
            return Revise(how="reroll", which=mark.step, pay="forced") if mark.forced else None
        if mark.name:
            return Revise(how="reroll", which=mark.step)
        ours = mark.kind == "soak" or (mark.kind == "attack" and mark.who == attacker)
        may = ours and not (mark.no_reroll or mark.step in tried)
        if may and self._spends(mark.who, "freely", keeping=1):
            tried.add(mark.step)
            return Revise(how="reroll", which=mark.step, pay="benny")
        return None


def sample(trial: Trial, number: int = 1) -> list[Event]:
    fight = CompiledFight(trial.world, trial.tactics)
    seed = f"{trial.seed}/sample/{number}"
    played = PlayedFight(Menus(fight), fight.starting_bennies(trial.benny_level), seed).to_the_end()
    ending = f"{_ENDINGS[played.ending]} after {counted(played.rounds, 'round')}"
    # None of it has happened, and it would give away what is in store.
    told = (each.but(audience="gm") for each in played.events)
    return [*told, Event(ending, heading=True, kind="fight")]
