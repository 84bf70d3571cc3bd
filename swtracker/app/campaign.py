"""A campaign as a value, and as the text of its file."""

import secrets
from typing import Annotated, Any

from pydantic import BeforeValidator, SerializeAsAny

from swtracker import games
from swtracker.core.game import Game
from swtracker.core.play import GameState, Play
from swtracker.core.wording import listed
from swtracker.storage.document import FORMAT


def _of_its_game(value: Any) -> Any:
    if isinstance(value, GameState):
        return value
    name = value.get("game") if isinstance(value, dict) else None
    if not isinstance(name, str) or name not in games.PACKAGES:
        raise ValueError(f"the game must be {listed(games.PACKAGES, 'or')}, not {name!r}")
    return games.game(name).state_type.model_validate(value)


class Campaign(Play):
    state: Annotated[SerializeAsAny[GameState], BeforeValidator(_of_its_game)]
    name: str
    revision: int = 0
    """Counts every change, undos too, so it is no part of what an undo restores."""

    @property
    def game(self) -> Game[Any]:
        return games.game(self.state.game)

    def text(self) -> str:
        body = self.model_dump_json(indent=1, exclude_defaults=True)
        return f'{{\n "format": {FORMAT},{body.removeprefix("{")}\n'


def blank(name: str, seed: int | None = None, game: str = games.DEFAULT) -> Campaign:
    # A seed under 2**53 survives tools that read every JSON number as a float.
    seed = secrets.randbits(48) if seed is None else seed
    return Campaign(name=name, state=games.game(game).blank().but(game=game), seed=seed)
