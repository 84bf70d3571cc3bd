"""Every command that a player's phone can send. Each is for its own hero."""

from collections.abc import Iterable, Iterator

from swtracker.core.commands import Command
from swtracker.core.hero import Button, Offer, Request
from swtracker.core.play import Action, Play, Respond, RespondAhead
from swtracker.core.prompts import Prompt
from swtracker.core.record import Record
from swtracker.core.waiting_rolls import as_waiting
from swtracker.core.wording import figure
from swtracker.games.savage.combat import conditions, recovery, rolls
from swtracker.games.savage.combat.bennies import SpendBenny
from swtracker.games.savage.combat.holding import Hold
from swtracker.games.savage.combat.roll_commands import Revise, RollTrait
from swtracker.games.savage.dice.traits import skills_of
from swtracker.games.savage.model.world import World
from swtracker.games.savage.stats import stats


class Allowed(Record):
    play: Play
    world: World
    """As the players know it."""
    who: str
    offer: Offer

    def traits(self, names: Iterable[str]) -> tuple[Button, ...]:
        hero = self.world.cast[self.who]
        return tuple(self._trait(name, stats.trait(hero, name, self.world)) for name in names)

    def unskilled(self) -> tuple[Button, ...]:
        """There are dozens, so the rules are asked about each only if an effect could raise it."""
        world, hero = self.world, self.world.cast[self.who]
        own = stats.skills(hero, world)
        names = [each for each in skills_of(world.game) if each not in own]
        if hero.effects:
            return self.traits(names)
        return tuple(self._trait(name, None) for name in names)

    def _trait(self, name: str, die: str | None) -> Button:
        button = Button(name, figure(die or "d4-2"), numbers=1, critical=True)
        return self.offer(button, RollTrait(who=self.who, trait=name), "")

    def request(self) -> Request | None:
        action = self.play.action
        if action and action.prompt and action.prompt is self.play.prompt:
            return self._prompted(action, action.prompt) or self._due()
        return self._due()

    def _prompted(self, action: Action, prompt: Prompt) -> Request | None:
        # A roll on a table may be out of its range, which shows only when the run gets to it.
        later = prompt.waiting if prompt.kind != "table" else ()
        asked = next((e for e in (as_waiting(prompt), *later) if e.who == self.who), None)
        if asked is None or asked.for_player is None:
            return None
        wording, occasion = asked.for_player, (action.position, asked)
        if prompt.takes == "choice":
            choices = (
                self.offer(Button(each.label), Respond(choice=each.word), occasion)
                for each in prompt.choices
            )
            return Request(wording.title, choices=tuple(choices))
        command: Command = Respond() if asked.step == prompt.step else RespondAhead(step=asked.step)
        button = Button(wording.title, wording.dice, asked.totals, wording.critical)
        roll = self.offer(button, command, occasion)
        return Request(wording.title, roll, self._instead(asked.step == f"unshake:{self.who}"))

    def _due(self) -> Request | None:
        """A roll that falls due at the start of their turn."""
        due = next((each for each in recovery.due(self.world) if each.who == self.who), None)
        if due is None:
            return None
        wording = rolls.for_player(recovery.check(self.world, due), due.kind)
        button = Button(wording.title, wording.dice, 1, wording.critical)
        command = recovery.Recover(kind=due.kind, who=self.who)
        roll = self.offer(button, command, self.world.fight.round)
        return Request(wording.title, roll, self._instead(due.kind == "unshake"))

    def _instead(self, shaken: bool) -> tuple[Button, ...]:
        has_one = self.world.cast[self.who].bennies
        return (self._unshake("Spend a Benny instead"),) if shaken and has_one else ()

    def _unshake(self, label: str) -> Button:
        command = recovery.UnshakeWithBenny(who=self.who)
        return self.offer(Button(label), command, self.world.fight.round)

    def bennies(self) -> Iterator[Button]:
        hero = self.world.cast[self.who]
        if self.play.action:
            yield from self._rerolls(self.play.action)
        if hero.bennies and hero.has("shaken"):
            yield self._unshake("Stop being Shaken")
        if hero.bennies:
            yield self.offer(Button("Just spend one"), SpendBenny(who=self.who), "")

    def _rerolls(self, action: Action) -> Iterator[Button]:
        """Of their last Trait roll and their last damage, if the players were told of them."""
        own = (each for each in self.play.marks if each.who == self.who and not each.offer)
        last = {"damage" if each.kind == "damage" else "last roll": each for each in own}
        for what, mark in last.items():
            told = self.play.log[-1].events[action.first_event + mark.event :]
            can_pay = self.world.cast[self.who].bennies and not mark.no_reroll
            if told and told[0].audience == "players" and (mark.name or can_pay):
                label = f"Reroll my {what}" + (f", free with {mark.name}" if mark.name else "")
                occasion = (action.position, mark.step, len(action.answers.get(mark.step, ())))
                yield self.offer(Button(label), Revise(how="reroll", which=mark.step), occasion)

    def hold(self) -> Button | None:
        real = self.play.state
        assert isinstance(real, World)
        row = self.world.fight.row_of[self.who]
        # While a hidden foe acts last, a turn that is over still shows as the current one.
        over = real.fight.lead(real.fight.rows[row.id]).phase in ("done", "holding")
        if over or not conditions.can_hold(self.world, row):
            return None
        return self.offer(Button("Go on Hold"), Hold(row=row.id), self.world.fight.round)
