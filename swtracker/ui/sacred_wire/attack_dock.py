"""An attack or a Broadcast being set up, with its chances, and how the last one fell."""

from collections.abc import Sequence

from swtracker.core.commands import Command
from swtracker.core.prompts import USUAL, Given
from swtracker.core.refusal import Refused
from swtracker.core.wording import figure, signed
from swtracker.core.words import Words
from swtracker.games.sacred_wire import contests
from swtracker.games.sacred_wire.attacks import AttackModel
from swtracker.games.sacred_wire.broadcast import Broadcast
from swtracker.games.sacred_wire.tables import OFFENSIVE, POWERS
from swtracker.games.sacred_wire.verbs.play import read_rolls
from swtracker.games.sacred_wire.world import Contest, Model
from swtracker.ui.kit.dice import Die
from swtracker.ui.kit.gauges import ChanceBar, Share
from swtracker.ui.kit.handlers import Call
from swtracker.ui.kit.keys import bound
from swtracker.ui.kit.menus import Entry
from swtracker.ui.kit.numbers import switch
from swtracker.ui.kit.pieces import Chip, Glyph, Piece, Run, Text
from swtracker.ui.kit.sheet import Sheet
from swtracker.ui.kit.theme import px
from swtracker.ui.plain_dice.sheet_dock import RollDock
from swtracker.ui.plain_dice.view import name_menu
from swtracker.ui.sacred_wire import menus
from swtracker.ui.sacred_wire.picks import ModelPicks

_TONES = {
    "Fumble": "bad",
    "Miss": "plain",
    "Fails": "plain",
    "Hit": "good",
    "Works": "good",
    "Critical": "accent",
    "Spreads": "accent",
}


class AttackDock(RollDock[ModelPicks]):
    def __init__(self, picks: ModelPicks) -> None:
        self._chosen = ""
        self._tiers, self._between = (0, 0), ("", "")
        super().__init__("Attack", picks, "attack", "or the table's two totals: 8 3")

    def refresh(self) -> None:
        # Cover belongs to one attacker and one target.
        between = self.picks.actor.id if self.picks.actor else "", self.picks.target
        if between != self._between:
            self._tiers, self._between = (0, 0), between
        super().refresh()

    def _attack_choices(self) -> list[str]:
        """The actor's weapons by name and powers by word, each with a prefix that says which."""
        actor = self.picks.actor
        if actor is None:
            return []
        return [*(f"w:{each.name}" for each in actor.held), *(f"p:{p}" for p in actor.powers)]

    def _current(self) -> str:
        choices = self._attack_choices()
        return self._chosen if self._chosen in choices else next(iter(choices), "")

    def choose(self, choice: str) -> None:
        self._chosen = choice
        self.refresh()

    def choose_next(self) -> None:
        if choices := self._attack_choices():
            self.choose(choices[(choices.index(self._current()) + 1) % len(choices)])

    def targets(self) -> list[Model]:
        """The likeliest first: its own squad for a support power, and else the others."""
        actor = self.picks.actor
        if actor is None:
            return []
        helps = any(self._current() == f"p:{each}" for each in POWERS if each not in OFFENSIVE)
        valid = [each for each in self.picks.world.standing if helps or each is not actor]
        return sorted(valid, key=lambda each: (each.squad == actor.squad) != helps)

    def _declared(self) -> AttackModel | Broadcast:
        actor, target, choice = self.picks.actor, self.picks.target, self._current()
        if actor is None:
            lookup = bound.hint("clash", ", or press {} to look up two totals without any")
            raise Refused(f"Add some models{lookup}")
        if target not in self.picks.world.models:
            how = "select a row" if self.picks.world.active else "use the menu above"
            raise Refused(f"Pick a target: {how}{bound.hint('target', ', or press {}')}")
        for power in actor.powers:
            if choice == f"p:{power}":
                return Broadcast(who=actor.id, power=power, target=target, tiers=self._tiers)
        return AttackModel(who=actor.id, target=target, weapon=choice[2:], tiers=self._tiers)

    def rolled(self, given: Given) -> Command:
        return self._declared().but(rolls=(given, USUAL))

    def typed(self, words: Words) -> Command:
        return self._declared().but(rolls=read_rolls(words))

    def wording(self) -> str:
        first, second = self._declared().rollers(self.picks.world)
        against = f"{second.trait} {second.dice}".strip()
        return f"Roll {first.trait} {first.dice} against {against}"

    def made(self) -> None:
        self._tiers = (0, 0)
        self.refresh()

    def arrange(self, sheet: Sheet) -> None:
        world = self.picks.world
        if actor := self.picks.actor:
            sheet.flow(self._parties(actor), 2, 2)
            sheet.skip(7)
            sheet.flow(self._choice_chips(actor), 2, 2, leading=4)
            sheet.skip(9)
        top = sheet.height
        right = sheet.to_right(_last(world.contest), top, 2) if world.contest else 0
        try:
            declared = self._declared()
            rollers = declared.rollers(world)
        except Refused as refusal:
            sheet.skip(16)
            sheet.flow([Text(str(refusal), "muted", 13)], 2, right + px(8))
            sheet.height = max(sheet.height, top + px(53))
            return
        against = Text("against", "muted", 12, gap=8)
        sheet.flow([*self._roller(rollers[0], 0), against, *self._roller(rollers[1], 1)], 2, right)
        if causes := "; ".join(f"{each.trait}: {each.causes}" for each in rollers if each.tiers):
            sheet.skip(3)
            sheet.flow([Text(causes, "muted", 12)], 2, 2)
        sheet.skip(8)
        shares = _shares(contests.chances(world, rollers), isinstance(declared, Broadcast))
        sheet.flow([ChanceBar(shares)], 2, 2)

    def _parties(self, actor: Model) -> list[Piece]:
        picks = self.picks
        standing, target = picks.world.standing, picks.world.models.get(picks.target)
        actors = [Entry(e.name, Call(picks.act_with, e.id), e is actor) for e in standing]
        targets = [Entry(e.name, Call(picks.aim, e.id), e is target) for e in self.targets()]
        name, ink = (target.name, picks.ink(target.squad)) if target else ("Target", "muted")
        return [
            name_menu(actor.name, picks.ink(actor.squad), actors),
            Glyph("arrow", gap=8),
            name_menu(name, ink, targets),
        ]

    def _choice_chips(self, actor: Model) -> list[Piece]:
        current = self._current()
        if not current:
            menu = menus.rearming_entries(self.picks, actor)
            return [Chip("No weapon in hand", "warn", caret=True, menu=menu)]
        shown = [(f"{e.name} {e.damage}", f"{e.kind.title()}, {e.reach}") for e in actor.held]
        shown += [(POWERS[each].name, POWERS[each].effect) for each in actor.powers]
        return [
            switch(label, choice == current, Call(self.choose, choice), tip=tip)
            for choice, (label, tip) in zip(self._attack_choices(), shown, strict=True)
        ]

    def _roller(self, roller: contests.Roller, side: int) -> list[Piece]:
        if not roller.who:
            return [Die(6, tone="plain", caption="2d6", gap=2), Die(6, tone="plain", caption=" ")]
        now = self._tiers[side]
        menu = [
            Entry(f"{signed(n)} DT" if n else "No change", Call(self._shift, side, n), n == now)
            for n in (2, 1, 0, -1, -2)
        ]
        label, tip = (
            f"{signed(now)} DT" if now else "DT",
            "For cover, or any other rule of the table",
        )
        return [
            Die(roller.sides, tone="plain" if side else "info", caption=roller.trait),
            Chip(label, "info" if now else "plain", caret=True, menu=menu, tip=tip, gap=8),
        ]

    def _shift(self, side: int, tiers: int) -> None:
        self._tiers = (self._tiers[0], tiers) if side else (tiers, self._tiers[1])
        self.refresh()


def _last(contest: Contest) -> Sequence[Piece]:
    tone = _TONES.get(contest.verdict, "plain")
    won = tone in ("good", "accent")
    first, second = (
        Die(sides, figure(total), tone if side != won else "plain", name.split()[-1][:10], gap=8)
        for side, (name, sides, total) in enumerate(
            zip(contest.names, contest.sides, contest.totals, strict=True)
        )
    )
    verdict = Chip(contest.verdict, tone, bold=True)
    return [Run((Text("Last roll", "muted", 12, gap=8), first, second, verdict))]


def _shares(chances: dict[contests.Outcome, float], broadcast: bool) -> tuple[Share, ...]:
    named = {outcome.title(): chance for outcome, chance in chances.items()}
    if broadcast:
        fails = chances["fumble"] + chances["miss"]
        named = {"Fails": fails, "Works": chances["hit"], "Spreads": chances["critical"]}
    return tuple(Share(label, chance, _TONES[label]) for label, chance in named.items())
