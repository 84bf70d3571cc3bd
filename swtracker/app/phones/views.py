"""What the phones may see of a campaign, and the commands that their buttons stand for."""

import hmac
from collections.abc import Mapping
from itertools import islice

from msgspec import field

from swtracker import games
from swtracker.app.campaign import Campaign
from swtracker.core.board import USUAL_WOUNDS, Board, FoeWounds
from swtracker.core.commands import Command
from swtracker.core.events import Event, public
from swtracker.core.hero import Button, Hero
from swtracker.core.prompts import Given
from swtracker.core.record import Record
from swtracker.core.refusal import Refused
from swtracker.core.wording import counted
from swtracker.web.messages import Press

LOG_LINES = 60
_LOG_PAGES = 20
TOO_LATE = "That has already been settled."


class PlayerViews(Record):
    campaign: Campaign
    key: bytes
    """Tickets are signed with it. It is new after an undo, which brings old occasions back."""
    sent: Mapping[str, int] = field(default_factory=dict)
    """How many commands have come for each hero, so that no ticket works twice."""
    wounds: FoeWounds = USUAL_WOUNDS
    curtained: bool = False

    def board(self) -> Board:
        name = self.campaign.name
        return (
            Board(name) if self.curtained else games.board(name, self.campaign.state, self.wounds)
        )

    def log(self) -> list[Event]:
        """The newest first."""
        pages = () if self.curtained else self.campaign.log[-_LOG_PAGES:]
        events = (event for page in reversed(pages) for event in reversed(page.events))
        return list(islice(public(events, self.wounds), LOG_LINES))

    def heroes(self) -> Mapping[str, str]:
        return {} if self.curtained else self.campaign.game.heroes(self.campaign.state)

    def hero(self, who: str) -> Hero | None:
        return self._hero(who, {})

    def command(self, who: str, press: Press) -> Command:
        """Raises Refused, in words that are fit for a player."""
        offered: dict[str, tuple[Button, Command]] = {}
        self._hero(who, offered)
        if press.ticket not in offered:
            raise Refused(TOO_LATE)
        button, command = offered[press.ticket]
        return command.but(roll=_roll(button, press)) if button.numbers else command

    def _hero(self, who: str, offered: dict[str, tuple[Button, Command]]) -> Hero | None:
        def offer(button: Button, command: Command, occasion: object) -> Button:
            about = repr((who, self.sent.get(who, 0), button, occasion))
            ticket = hmac.digest(self.key, about.encode(), "sha256").hex()[:16]
            offered[ticket] = (button, command)
            return button.but(ticket=ticket)

        return None if self.curtained else self.campaign.game.hero(self.campaign, who, offer)


def _roll(button: Button, press: Press) -> Given:
    """It is checked here, since a roll that is sent ahead meets its rule only later."""
    if press.roll == "auto":
        return Given(kind="auto")
    if press.roll == "crit":
        if not button.critical:
            raise Refused("Only a Trait roll can be a Critical Failure.")
        return Given(kind="crit")
    if not press.roll or len(press.numbers) != button.numbers:
        raise Refused(f"This roll takes {counted(button.numbers, 'number')}.")
    if press.roll == "die" and min(press.numbers) < 1:
        raise Refused("A die shows at least 1.")
    return Given(kind=press.roll, values=press.numbers)
