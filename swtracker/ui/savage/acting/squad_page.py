"""A squad's turn: its members are shared among targets by clicking, and rolled together."""

from collections.abc import Callable

from swtracker.core.refusal import Refused
from swtracker.core.wording import counted
from swtracker.games.savage.actions.attacks import attack as attacking
from swtracker.games.savage.actions.attacks import declaration, squad
from swtracker.games.savage.actions.attacks.attack import Attack
from swtracker.games.savage.model.fight import Row, Share
from swtracker.games.savage.model.world import World
from swtracker.games.savage.rules.kinds import Option
from swtracker.games.savage.stats import weapons
from swtracker.ui.kit.controls import link
from swtracker.ui.kit.handlers import Call
from swtracker.ui.kit.menus import Entry
from swtracker.ui.kit.pieces import Piece, Text
from swtracker.ui.savage import tokens
from swtracker.ui.savage.acting.attack_page import AttackChoices, AttackPage, weapon_picker
from swtracker.ui.savage.acting.page import Draft, InMenu, Page, Part, Parties, shown_parts, working
from swtracker.ui.savage.acting.steps import Step
from swtracker.ui.savage.odds_bar import odds_bar


class ShareChoices(AttackChoices):
    """Those of one share, which are kept in the share itself."""

    def __init__(self, share: Share, change: Callable[[Share], None]) -> None:
        super().__init__(lambda: change(self._changed_share()))
        self._share = share
        amounts = {"modifier": share.modifier, "damage": share.damage_modifier}
        self.chosen = {**share.options, **{name: str(n) for name, n in amounts.items() if n}}

    def parts(self, world: World, attack: Attack, offered: list[Option]) -> list[Part]:
        parts = super().parts(world, attack, offered)
        if self.chosen.get("gang") == "0":
            return [self.switch("gang", "No Gang Up", True), *parts]
        uncounted = [Entry("No Gang Up", Call(self.choose, "gang", "0"))]
        return [*parts, InMenu(lambda: uncounted)] if "gang" in attack.options else parts

    def _changed_share(self) -> Share:
        options = {k: v for k, v in self.chosen.items() if v and k not in ("modifier", "damage")}
        return self._share.but(
            options=options, modifier=self.number("modifier"), damage_modifier=self.number("damage")
        )


class SquadPage(Page):
    def __init__(self, changed: Callable[[], None], single: AttackPage) -> None:
        super().__init__(changed)
        self._single = single
        self._shares: squad.Shares | None = None
        """None until the GM has changed anything."""
        self._first_click = False
        """One click sends the whole squad. A second shows that it was meant for one of them."""

    def clear(self) -> None:
        self._shares, self._first_click = None, False

    def shares(self, parties: Parties) -> squad.Shares:
        return tuple(_armed(parties.world, each) for each in self._planned(parties))

    def _planned(self, parties: Parties) -> squad.Shares:
        world, row = parties.world, _row(parties)
        if self._shares is not None:
            return squad.current(world, row, self._shares)
        foes = [who for who in parties.targets if not parties.actor.allied_with(world.cast[who])]
        remembered, ready = squad.remembered(world, row), tuple(squad.ready(world, row))
        if not (foes and ready) or (remembered and not parties.fresh):
            return remembered
        weapon = self._single.weapon(parties).name
        return (Share(members=ready, target=foes[-1], weapon=weapon),)

    def send(self, parties: Parties, target: str) -> None:
        world, row = parties.world, _row(parties)
        ready = tuple(squad.ready(world, row))
        if not ready or world.cast[target].out or parties.actor.allied_with(world.cast[target]):
            return
        shares = self.shares(parties) if self._shares is not None else ()
        if not shares:
            weapon = self._single.weapon(parties).name
            whole = Share(members=ready, target=target, weapon=weapon)
            self._show((whole,), first_click=True)
            return
        if self._first_click:
            shares = (shares[0].but(members=shares[0].members[:1]),)
        sent = squad.one_more(world, row, shares, target)
        self._show(tuple(each.but(weapon=each.weapon or shares[-1].weapon) for each in sent))

    def _show(self, shares: squad.Shares, first_click: bool = False) -> None:
        self._shares, self._first_click = shares, first_click
        self._changed()

    def draft(self, parties: Parties) -> Draft:
        world, row, shares = parties.world, _row(parties), self.shares(parties)
        count = sum(len(each.members) for each in shares)
        lines = [self._share_step(parties, shares, each) for each in shares]
        command = squad.SquadAttack(row=row.id, shares=shares)
        if not squad.ready(world, row):
            advice = "Nobody is left to attack this round."
        elif self._first_click:
            advice = "All who can will attack. Keep clicking to send them one by one."
        elif shares and self._shares is None and not parties.fresh:
            advice = "Click a target to share them out afresh."
        else:
            advice = "Click a target once for each who goes for them."
        return Draft(
            [Text(advice, "muted", 13)],
            command=(lambda roll: command.but(roll=roll)) if count else None,
            button=f"Roll {counted(count, 'attack')}" if count else "",
            note=advice,
            targets=tuple(each.target for each in shares),
            actor_name=world.row_name(row),
            steps=[*lines, *self._idle_steps(parties, shares)],
            hint=f"or type {count} rolls" if count > 1 else "",
        )

    def _share_step(self, parties: Parties, shares: squad.Shares, share: Share) -> Step:
        world, attack = parties.world, squad.attack_of(parties.world, shares, share)
        target, weapon = world.cast[share.target], declaration.style_of(world, attack).weapon

        def change(new: Share) -> None:
            kept = tuple(new if each is share else each for each in shares)
            self._show(kept, first_click=self._first_click)

        def wield(name: str) -> None:
            change(share.but(weapon=name, options={}))

        choices = ShareChoices(share, change)
        head = [
            Text("on", "muted", 13),
            Text(target.name, target.side, bold=True),
            Text("with", "muted", 13),
            weapon_picker(world, world.cast[attack.who], weapon, wield),
        ]
        chips = shown_parts(choices.parts(world, attack, declaration.options_for(world, attack)))
        pips = [self._pip(parties, shares, who, share) for who in share.members]
        try:
            plan = attacking.plan(world, attack)
        except Refused as refusal:
            return Step(pips, head, [Text(str(refusal), "error", 12), *chips])
        told = working(plan.check.modifiers, f"against {plan.against}")
        return Step(
            pips,
            head,
            [*told, *chips],
            bar=lambda width: odds_bar(world, attack, width, plan),
        )

    def _idle_steps(self, parties: Parties, shares: squad.Shares) -> list[Step]:
        world, row = parties.world, _row(parties)
        ready, spare = squad.ready(world, row), squad.unassigned(world, row, shares)
        idle: dict[str, list[Piece]] = {}
        for each in world.members(row):
            if not (each.out or each.id in ready):
                why = "Already acted" if each.id in row.acted else "Cannot act"
                why = "Still Shaken" if each.has("shaken") else why
                idle.setdefault(why, []).append(tokens.member(world, each, None))
        lines = [Step(pips, [Text(why, "muted", 13)]) for why, pips in idle.items()]
        if not spare:
            return lines
        head: list[Piece] = [Text("No target yet", "muted", 13, gap=10)]
        if shares:
            rest = squad.sending(shares, shares[-1].but(members=tuple(spare)))
            head.append(
                link(f"Send them at {world.cast[shares[-1].target].name}", Call(self._show, rest))
            )
        return [Step([self._pip(parties, shares, who, None) for who in spare], head), *lines]

    def _pip(self, parties: Parties, shares: squad.Shares, who: str, share: Share | None) -> Piece:
        pip = tokens.member(parties.world, parties.world.cast[who], None)
        return pip.but(menu=Call(self._member_entries, parties, shares, who, share))

    def _member_entries(
        self, parties: Parties, shares: squad.Shares, who: str, share: Share | None
    ) -> list[Entry]:
        world, member = parties.world, parties.world.cast[who]

        def moved(target: str, weapon: str) -> Call:
            alone = Share(members=(who,), target=target, weapon=weapon)
            return Call(self._show, squad.sending(shares, alone))

        held = share.weapon if share else self._single.weapon(parties).name
        foes = (each for each in world.present if not (each.out or each.allied_with(member)))
        entries = [Entry("Go for", children=[Entry(e.name, moved(e.id, held)) for e in foes])]
        if share is None:
            return entries
        arms = [Entry(e.name, moved(share.target, e.name)) for e in weapons.carried(member, world)]
        return [
            *entries,
            Entry("Use", children=arms),
            Entry("Wait", Call(self._show, squad.without(shares, (who,)))),
            Entry("Attack alone", Call(self._show, (share.but(members=(who,)),))),
        ]


def _row(parties: Parties) -> Row:
    return parties.world.fight.row_of[parties.actor.id]


def _armed(world: World, share: Share) -> Share:
    """With their usual weapon, if an edit has taken away the one that was chosen."""
    carried = weapons.carried(world.cast[share.members[0]], world)
    kept = not share.weapon or any(each.name == share.weapon for each in carried)
    return share if kept else share.but(weapon="", options={})
