"""The phones that have come, and whose hero each plays. Both threads use this."""

import threading
from collections.abc import Callable
from itertools import count
from typing import Any

from swtracker.core.record import Record

MOST_REMEMBERED = 500


class Phone(Record):
    token: str
    """The phone's own secret, by which it comes back as itself."""
    number: int
    address: str = ""
    connections: int = 0
    hero: str = ""
    """The id of the hero that it has claimed."""
    admitted: bool = False
    removed: bool = False


class Phones:
    def __init__(self, changed: Callable[[], None]) -> None:
        self._changed = changed
        self._by_token: dict[str, Phone] = {}
        self._numbers = count(1)
        self._lock = threading.RLock()

    def get(self, token: str) -> Phone:
        return self._by_token.get(token) or Phone(token, 0, removed=True)

    def present(self) -> list[Phone]:
        """Those that are connected, and those that will come back to a hero."""
        with self._lock:
            phones = list(self._by_token.values())
        return [each for each in phones if not each.removed and (each.connections or each.hero)]

    def arrive(self, token: str, address: str) -> None:
        with self._lock:
            if token not in self._by_token:
                self._make_room()
                self._by_token[token] = Phone(token, next(self._numbers))
            self._change(token, address=address, connections=self.get(token).connections + 1)

    def leave(self, token: str) -> None:
        with self._lock:
            self._change(token, connections=self.get(token).connections - 1)

    def claim(self, token: str, hero: str) -> None:
        """With no hero, it only watches."""
        self._change(token, hero=hero, admitted=False)

    def admit(self, token: str, hero: str) -> bool:
        """False if it has since claimed another. It replaces any other phone of that hero."""
        with self._lock:
            if self.get(token).hero != hero:
                return False
            for other in self.present():
                if other.hero == hero and other.token != token:
                    self.claim(other.token, "")
            self._change(token, admitted=True)
            return True

    def remove(self, token: str) -> None:
        self._change(token, hero="", admitted=False, removed=True)

    def _change(self, token: str, **changes: Any) -> None:
        with self._lock:
            if token in self._by_token:
                self._by_token[token] = self._by_token[token].but(**changes)
        self._changed()

    def _make_room(self) -> None:
        if len(self._by_token) >= MOST_REMEMBERED:
            gone = [e for e in self._by_token.values() if not (e.connections or e.admitted)]
            for each in sorted(gone, key=lambda each: each.removed)[:1]:
                del self._by_token[each.token]
