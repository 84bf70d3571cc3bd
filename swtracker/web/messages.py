"""All that a phone can say, and all that it is told."""

import hashlib
import json
from base64 import b64decode
from collections.abc import Mapping, Sequence
from functools import cached_property, lru_cache
from typing import Annotated, Any, Literal, Protocol

from pydantic import Field, TypeAdapter

from swtracker.core.board import Board, Seat
from swtracker.core.events import Event
from swtracker.core.frozen import Frozen
from swtracker.core.hero import Hero
from swtracker.core.record import as_json
from swtracker.web.phones import Phone


class Hello(Frozen):
    token: Annotated[str, Field(pattern=r"^[0-9a-f]{32}$")]


class Claim(Frozen):
    claim: str
    """A hero's name, or nothing to give the hero up."""


class Press(Frozen):
    ticket: str
    roll: Literal["", "total", "die", "crit", "auto"] = ""
    numbers: tuple[Annotated[int, Field(ge=-99, le=999, strict=True)], ...] = ()


MESSAGE: TypeAdapter[Claim | Press] = TypeAdapter(Claim | Press)


class Views(Protocol):
    """What the players may see at one moment. It never changes, so any thread may ask it."""

    def board(self) -> Board: ...

    def log(self) -> Sequence[Event]: ...

    def heroes(self) -> Mapping[str, str]:
        """The names of those who can be claimed, by id."""

    def hero(self, who: str) -> Hero | None: ...


class Update:
    """One moment as JSON. Each part is made once, however many phones are sent it."""

    def __init__(self, views: Views) -> None:
        self.views = views
        self._portraits: dict[str, str] = {}
        self._heroes: dict[str, str] = {}

    def for_phone(self, phone: Phone) -> str:
        you = {
            "number": phone.number,
            "admitted": phone.admitted,
            "claim": self._names.get(phone.hero, ""),
        }
        hero = self._hero(phone.hero) if phone.admitted else "null"
        return f'{{"table":{self._table},"hero":{hero},"you":{json.dumps(you)}}}'

    def portrait(self, key: str) -> bytes:
        """Raises LookupError unless it is on show."""
        on_board = {_key(each.portrait): each.portrait for each in self._board.seats}
        return b64decode((on_board | self._portraits)[key] + "==")

    def id_of(self, name: str) -> str:
        return next((who for who, each in self._names.items() if each == name), "")

    @cached_property
    def _names(self) -> Mapping[str, str]:
        return self.views.heroes()

    @cached_property
    def _board(self) -> Board:
        return self.views.board()

    @cached_property
    def _table(self) -> str:
        board = self._board.but(seats=tuple(map(self._keyed, self._board.seats)))
        log = [
            {"text": e.text, "working": e.working, "heading": e.heading} for e in self.views.log()
        ]
        return _json({"board": board, "log": log, "heroes": list(self._names.values())})

    def _hero(self, who: str) -> str:
        if who not in self._heroes:
            hero = self.views.hero(who)
            self._heroes[who] = _json(hero and hero.but(seat=self._keyed(hero.seat)))
        return self._heroes[who]

    def _keyed(self, seat: Seat) -> Seat:
        """A portrait is fetched once by its key, and not sent with every change."""
        if not seat.portrait:
            return seat
        self._portraits[_key(seat.portrait)] = seat.portrait
        return seat.but(portrait=_key(seat.portrait))


@lru_cache(maxsize=64)
def _key(portrait: str) -> str:
    return hashlib.sha256(portrait.encode()).hexdigest()[:20]


def _json(value: Any) -> str:
    return json.dumps(as_json(value), separators=(",", ":"))
