"""From the JSON of a file to a campaign that can be played."""

from pathlib import Path
from typing import Any

from pydantic import ValidationError

from swtracker.app.campaign import Campaign
from swtracker.core.events import Page
from swtracker.core.patch import MISFITS, patched
from swtracker.core.refusal import Refused


def validated(content: dict[str, Any], path: Path) -> Campaign:
    try:
        campaign = Campaign.model_validate({k: v for k, v in content.items() if k != "format"})
    except ValidationError as error:
        fault = error.errors()[0]
        place = ".".join(map(str, fault["loc"]))
        cause = fault["msg"].removeprefix("Value error, ")
        raise Refused(f"{path} is damaged at {place}: {cause}") from None
    if faults := campaign.game.faults(campaign.state):
        raise Refused(f"{path} is damaged: {faults[0]}")
    return _with_sound_action(campaign, path)


def _with_sound_action(campaign: Campaign, path: Path) -> Campaign:
    """In a file edited by hand, the last action may no longer be one that can run again."""
    action = campaign.action
    if action is None:
        return campaign
    try:
        patched(campaign.state, action.rewind)
    except MISFITS:
        if action.prompt:
            cause = "the open prompt does not fit the rest"
            raise Refused(f"{path} is damaged at action: {cause}") from None
        return campaign.but(action=None)
    return campaign if campaign.log else campaign.but(log=(Page(),))
