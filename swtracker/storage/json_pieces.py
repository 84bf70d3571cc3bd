"""A large value as JSON, in pieces that are kept from one save to the next.

Dumping a campaign in one call would hold the interpreter, and so the window, until it was done.
"""

import threading
import time
from collections.abc import Iterator
from typing import Any

from swtracker.core.frozen import Frozen

_BURST_SECONDS, _REST_SECONDS = 0.0005, 0.001
_Kept = dict[tuple[str, str, int], tuple[Frozen, bytes]]


class Dumper:
    """An item of a collection is dumped once, and then recognised for as long as it stays."""

    def __init__(self) -> None:
        self._kept: _Kept = {}

    def pieces(self, value: Frozen) -> list[bytes]:
        """Joined, they are `model_dump_json(indent=1, exclude_defaults=True)`."""
        dump = _Dump(self._kept)
        pieces = list(dump.model(value, b"\n"))
        self._kept = dump.kept
        return pieces


class _Dump:
    def __init__(self, known: _Kept) -> None:
        self._known = known
        self.kept: _Kept = {}
        self._in_background = threading.current_thread() is not threading.main_thread()
        self._rested = time.perf_counter()

    def model(self, model: Frozen, margin: bytes) -> Iterator[bytes]:
        """`margin` is the line break and indent of its closing brace."""
        sign = b"{"
        for name, field in type(model).__pydantic_fields__.items():
            value = getattr(model, name)
            head = b'%s%s "%s": ' % (sign, margin, name.encode())
            if isinstance(value, Frozen) and field.is_required():
                yield head
                yield from self.model(value, margin + b" ")
            elif _holds_models(value) and value != field.default:
                yield head
                yield from self._items(model, name, margin)
            elif lines := _lines(model, name)[1:-1]:
                yield margin.join([sign, *lines])
            else:
                continue
            sign = b","
        yield b"{}" if sign == b"{" else margin + b"}"

    def _items(self, model: Frozen, name: str, margin: bytes) -> Iterator[bytes]:
        items = getattr(model, name)
        keyed = isinstance(items, dict)
        first = True
        yield b"{" if keyed else b"["
        for key, item in items.items() if keyed else (("", each) for each in items):
            place = (name, key, id(item))
            kept = self._known.get(place)
            if kept is None:
                # By way of its owner, whose field says how it is written.
                alone = model.but(**{name: {key: item} if keyed else (item,)})
                # The item is kept too, so that no other can come to have its id.
                made = item, margin.join([b",", *_lines(alone, name)[2:-2]])
                # A save and a backup may be at it together, and need not both do the work.
                kept = self._known.setdefault(place, made)
            self.kept[place] = kept
            yield kept[1][1:] if first else kept[1]
            first = False
            self._give_way()
        yield margin + (b" }" if keyed else b" ]")

    def _give_way(self) -> None:
        """The window lets go of the interpreter in many calls to Qt, and must get it back soon."""
        if self._in_background and time.perf_counter() - self._rested > _BURST_SECONDS:
            time.sleep(_REST_SECONDS)
            self._rested = time.perf_counter()


def _holds_models(value: Any) -> bool:
    items = value.values() if isinstance(value, dict) else value if isinstance(value, tuple) else ()
    return isinstance(next(iter(items), None), Frozen)


def _lines(model: Frozen, name: str) -> list[bytes]:
    """The model with that field alone. A line break within a JSON string is always escaped."""
    dump = model.__pydantic_serializer__.to_json
    return dump(model, indent=1, include={name}, exclude_defaults=True).split(b"\n")
