"""Turning a campaign that has nothing in it yet into one for another game."""

from collections.abc import Mapping
from typing import Any

from swtracker import games
from swtracker.app import starters
from swtracker.app.campaign import Campaign
from swtracker.app.session import Session, SessionCommand
from swtracker.core.commands import Command
from swtracker.core.frozen import Frozen
from swtracker.core.game import Verb
from swtracker.core.play import GameState, waiting
from swtracker.core.refusal import Refused
from swtracker.core.wording import listed
from swtracker.core.words import Words

_HEAD = ("set", "game")


class ChangeGame(SessionCommand):
    game: str

    def label(self, state: Any) -> str:
        return f"change to {games.TITLES[self.game]}"

    def foretell(self, session: Session) -> str:
        self._check(session.campaign)
        return f"Change to {games.TITLES[self.game]}"

    def apply(self, session: Session) -> str:
        campaign = session.campaign
        self._check(campaign)
        if self.game != campaign.state.game:
            state = _fresh(self.game)
            # Who rolls is the table's habit, whatever it plays.
            if hasattr(state, "dice") and hasattr(campaign.state, "dice"):
                state = state.but(dice=campaign.state.dice)
            session.commit(
                campaign.but(state=state, action=None, past=(), correction=None), self.label(None)
            )
        return f"The campaign is for {games.TITLES[self.game]}"

    def _check(self, campaign: Campaign) -> None:
        if self.game == campaign.state.game:
            return
        if lost := _own_work(campaign):
            raise Refused(
                f"This campaign would lose its {listed(lost)}; "
                f"start a new one for {games.TITLES[self.game]}"
            )
        if campaign.prompt:
            raise Refused(waiting(campaign.prompt))


def _fresh(game: str) -> GameState:
    return starters.stocked("", game).state


def _own_work(campaign: Campaign) -> list[str]:
    """What to call each part of the state that holds something which a new campaign's lacks."""
    state = campaign.state
    fresh = _fresh(state.game)
    parts = {
        name: part
        for name, part in state
        if not isinstance(part, str) and _has_more(part, getattr(fresh, name))
    }
    entries = (key for part in parts.values() if isinstance(part, Mapping) for key in part)
    if any(campaign.game.name_of(state, key) for key in entries):
        return ["characters"]
    return [*parts, *(["damaged stat blocks"] if campaign.damaged else [])]


def _has_more(part: object, fresh: object) -> bool:
    """Entries and written text count. Settings and counters do not."""
    if isinstance(part, Mapping) and isinstance(fresh, Mapping):
        return any(each not in fresh.values() for each in part.values())
    if isinstance(part, Frozen) and isinstance(fresh, Frozen):
        return any(_has_more(inner, getattr(fresh, name)) for name, inner in part)
    return fresh == "" and part != ""


def is_edition_swap(verb: Verb[Any]) -> bool:
    """A game with editions has a `set game` of its own, which is reached through this one."""
    return verb.head == _HEAD


def _read(words: Words, state: GameState) -> Command:
    game = words.one_of(games.PACKAGES)
    swap = next(filter(is_edition_swap, games.game(state.game).verbs()), None)
    if swap and games.PACKAGES[game] == games.PACKAGES[state.game]:
        return swap.read(Words(game), state)
    return ChangeGame(game=game)


VERB: Verb[Any] = Verb(
    f"set game {'|'.join(games.PACKAGES)}",
    "Swap editions at any time; another game needs a campaign with no characters yet",
    _read,
)
