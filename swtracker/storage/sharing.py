"""Stat blocks and portraits in JSON: each is written once, and a key stands wherever it is used.

Only the file, the journal and the undo history hold keys. The rules always have the block itself.
"""

import hashlib
import re
from collections.abc import Callable, Mapping
from typing import Any
from weakref import WeakValueDictionary

from pydantic_core import to_json

from swtracker.core.patch import Trail
from swtracker.core.record import Record

KEY_PATTERN = "#[0-9a-f]{16}"
_QUOTED_KEY = re.compile(f'"({KEY_PATTERN})"'.encode())
_in_memory: WeakValueDictionary[str, "Shared"] = WeakValueDictionary()


class Shared(Record, weakref=True):
    key: str
    json: bytes

    @staticmethod
    def of(json: bytes) -> "Shared":
        """Equal texts give the same object, so that memory too holds each once."""
        key = "#" + hashlib.sha256(json).hexdigest()[:16]
        return _in_memory.setdefault(key, Shared(key, json))


def may_have_places(json: bytes) -> bool:
    """Far quicker than looking for them."""
    return any(word in json for word in (b'"block', b'"portrait"', b'"library"', b'"variants"'))


def _is_place(trail: Trail) -> bool:
    """One that holds something else by chance is shared too, which does no harm."""
    match trail:
        case (*_, "block" | "portrait") | (*_, "library" | "blocks" | "variants", _):
            return True
    return False


def edit_path(value: dict[str, Any]) -> Trail | None:
    """Where its `before` and `after` belong, if it is one of an action's edits."""
    path = value.get("path")
    return tuple(path) if isinstance(path, list) and "before" in value else None


def map_places(value: Any, trail: Trail, change: Callable[[Any, Trail], Any]) -> Any:
    """A copy of the JSON at that trail, with each stat block and portrait changed."""
    if value and isinstance(value, str | dict) and _is_place(trail):
        return change(value, trail)
    if isinstance(value, list):
        return [map_places(each, (*trail, at), change) for at, each in enumerate(value)]
    if not isinstance(value, dict):
        return value
    if path := edit_path(value):
        sides = {key: value[key] for key in ("before", "after") if key in value}
        return value | {key: map_places(each, path, change) for key, each in sides.items()}
    return {key: map_places(each, (*trail, key), change) for key, each in value.items()}


class Packer:
    """Puts keys in JSON, and collects what they stand for."""

    def __init__(self) -> None:
        self.shared: dict[str, Shared] = {}

    def pack(self, value: Any, trail: Trail) -> Any:
        return map_places(value, trail, self._key_of)

    def _key_of(self, value: Any, trail: Trail) -> str:
        if isinstance(value, dict) and "portrait" in value:
            value = value | {"portrait": self.pack(value["portrait"], ("portrait",))}
        shared = Shared.of(to_json(value))
        self.shared[shared.key] = shared
        return shared.key


def unpack(value: Any, trail: Trail, shared: Mapping[str, Any]) -> Any:
    """The reverse of `pack`. A key that stands for nothing is left, for validation to name."""

    def look_up(found: Any, _: Trail) -> Any:
        if isinstance(found, str):
            found = shared.get(found, found)
        portrait = found.get("portrait") if isinstance(found, dict) else None
        if isinstance(portrait, str):
            return found | {"portrait": shared.get(portrait, portrait)}
        return found

    return map_places(value, trail, look_up)


def used_by(json: bytes, known: Mapping[str, Shared]) -> dict[str, Shared | None]:
    """What each key in the text stands for, if that is known, and so for their portraits."""
    keys = _keys_in(json)
    portraits = [each for key in keys if key in known for each in _keys_in(known[key].json)]
    return {key: known.get(key) for key in (*portraits, *keys)}


def _keys_in(json: bytes) -> list[str]:
    return list(dict.fromkeys(map(bytes.decode, _QUOTED_KEY.findall(json))))
