"""Networking and the Wealth die: one roll for one hero, with no scene to keep."""

from functools import partial

from swtracker.core.commands import Command
from swtracker.core.prompts import Given
from swtracker.games.savage.actions.opposed import Support
from swtracker.games.savage.combat import rolls
from swtracker.games.savage.dice.traits import SIDES
from swtracker.games.savage.model.combatant import Combatant
from swtracker.games.savage.scenes import networking, tables, wealth
from swtracker.ui.controller import CampaignController
from swtracker.ui.kit.grid import Line, Push
from swtracker.ui.kit.handlers import Act, Call
from swtracker.ui.kit.menus import GAP, Entry
from swtracker.ui.kit.numbers import switch
from swtracker.ui.kit.pieces import Chip, Piece, Text
from swtracker.ui.savage.scenes import parts


def _last_result(
    controller: CampaignController, kind: type[Command], otherwise: str
) -> list[Piece]:
    """What came of the last action, if it was of this kind."""
    campaign = controller.campaign
    action = campaign.action
    if action and action.command.verb == kind.saved_as:
        told = campaign.log[-1].events[action.first_event :]
        if rolled := next((each for each in told if each.working), None):
            return [Text(rolled.text, bold=True, gap=9), Text(rolled.working, "muted", 13)]
    return [Text(otherwise, "muted", 13)]


class NetworkingPanel(parts.SheetPanel):
    money = False

    def refresh(self) -> None:
        ways = tables.NETWORKING_SKILLS[self.world.game]
        self.set_heading(parts.caption("Hours of asking around, in one roll"))
        label, tip = f"Spends money +{tables.MONEY_TALKS}", "On bribes, gifts or a round of drinks"
        self.set_corner(switch(label, self.money, Call(self._flip), "good", tip))
        lines = [
            Line(
                [[Text(each.name, "hero", bold=True)], *(self._way(each, skill) for skill in ways)]
            )
            for each in self.world.heroes
            if not each.out
        ]
        hint = "On a success they learn nearly all they came for; on a raise, extra."
        self.show_blocks(
            parts.line(_last_result(self.controller, networking.Network, hint), padding=6),
            parts.table((("Who", 20), ("By goodwill", 40), ("By threats", 40)), lines),
        )

    def _flip(self) -> None:
        self.money = not self.money
        self.refresh()

    def _way(self, each: Combatant, skill: str) -> list[Piece]:
        check = rolls.trait_check(self.world, each.id, skill, networking.modifiers(self.money))

        def roll(given: Given) -> Command:
            return networking.Network(who=each.id, skill=skill, money=self.money, roll=given)

        return [parts.roll_button(f"{skill} {check.die}", roll), *parts.working(check)]


class WealthPanel(parts.SheetPanel):
    def refresh(self) -> None:
        self.set_heading(parts.caption("A die in place of counting money"))
        hint = "A success buys it and costs a die type. A raise costs nothing."
        lines = [self._line(each) for each in self.world.heroes]
        self.show_blocks(
            parts.line(_last_result(self.controller, wealth.RollWealth, hint), padding=6),
            parts.table((("Who", 25), ("Wealth", 40), ("Needs no roll", 35)), lines),
        )

    def _line(self, each: Combatant) -> Line:
        sides, usual = wealth.current(each), wealth.usual(each)
        tone = "bad" if not sides else "warn" if sides < usual else "info"
        label = f"d{sides}" if sides else "Broke"
        die: list[Piece] = [Chip(label, tone, bold=True, caret=True, menu=self._dice(each))]
        if sides != usual:
            die.append(Text(f"usually d{usual}", "muted", 13))
        die += parts.working(wealth.check(self.world, each.id)) if sides else []
        petty = f"Up to about ${sides * tables.PETTY_CASH}" if sides else "Food, water and shelter"
        roll = parts.roll_button("Buy", lambda given: wealth.RollWealth(who=each.id, roll=given))
        helped = sides and len(self.world.heroes) > 1
        tail = [
            roll if sides else Push("Buy"),
            Push("Helped by", menu=Call(self._helpers, each) if helped else ()),
            Push("Recover", act=wealth.SetWealth(who=each.id) if sides < usual else None),
        ]
        return Line([[Text(each.name, "hero", bold=True)], die, [Text(petty, "muted", 13)]], tail)

    def _dice(self, each: Combatant) -> list[Entry]:
        set_to = partial(wealth.SetWealth, who=each.id)
        usual = [
            Entry(f"d{n}", set_to(sides=n, usual=True), n == wealth.usual(each)) for n in SIDES
        ]
        return [
            *(Entry(f"d{n}", set_to(sides=n), n == wealth.current(each)) for n in SIDES),
            Entry("Broke", set_to(sides=wealth.BROKE), not wealth.current(each)),
            GAP,
            Entry("Their usual die", children=usual),
        ]

    def _helpers(self, buyer: Combatant) -> list[Entry]:
        def support(helper: str, skill: str) -> Act:
            return Support(who=helper, trait=skill, ally=buyer.id, ally_trait=wealth.WEALTH)

        return [
            Entry(
                each.name,
                children=parts.skill_entries(
                    self.world, each, partial(support, each.id), ["Persuasion"]
                ),
            )
            for each in self.world.heroes
            if each.id != buyer.id and not each.out
        ]
