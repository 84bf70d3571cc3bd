"""Validating the bulk of a file in place, so that its JSON and its values are never both held.

A file repeats a stat block for each member of a squad and in each encounter. Those become one.
"""

from contextlib import suppress
from typing import Any

from pydantic import ValidationError

from swtracker import games
from swtracker.core.events import Page
from swtracker.core.frozen import Frozen, lighten
from swtracker.core.game import Blocks
from swtracker.core.patch import Trail

_Parts = dict[tuple[str, str], Frozen]
_DEEPEST_BLOCK = 6
"""The length of the trail to one that is yet to come into a parked fight."""


def blocks_of(content: dict[str, Any]) -> Blocks[Any] | None:
    """Those of the game that a file names, if it names one."""
    state = content.get("state")
    name = state.get("game") if isinstance(state, dict) else None
    return games.game(name).blocks if name in list(games.PACKAGES) else None


def read_bulk(content: dict[str, Any]) -> None:
    """It stops at anything invalid, which is left for the whole campaign's validation to name."""
    log = content.get("log")
    with suppress(ValidationError):
        if isinstance(log, list):
            for index, page in enumerate(log):
                log[index] = Page.model_validate(page)
        if blocks := blocks_of(content):
            places: dict[str, list[tuple[Any, Any]]] = {}
            _find(content["state"], (), blocks, places)
            parts: _Parts = {}
            for namesakes in places.values():
                _share(namesakes, blocks.model, parts)


def _find(
    owner: Any, trail: Trail, blocks: Blocks[Any], places: dict[str, list[tuple[Any, Any]]]
) -> None:
    """Note each stat block's owner and key, under its name."""
    for key, value in owner.items() if isinstance(owner, dict) else enumerate(owner):
        if not isinstance(value, dict | list):
            continue
        if isinstance(value, dict) and blocks.is_at((*trail, key)):
            places.setdefault(str(value.get("name")), []).append((owner, key))
        elif len(trail) + 1 < _DEEPEST_BLOCK:
            _find(value, (*trail, key), blocks, places)


def _share(places: list[tuple[Any, Any]], model: type[Frozen], parts: _Parts) -> None:
    last, block = None, None
    for owner, key in places:
        if owner[key] != last:
            last = owner[key]
            block = _with_shared_parts(model.model_validate(last), last, parts)
            lighten(block)
        owner[key] = block


def _with_shared_parts(block: Frozen, given: dict[str, Any], parts: _Parts) -> Frozen:
    """A part that is only a name, as most Edges are, is one value wherever it is listed."""
    shared = {
        field: tuple(
            parts.setdefault((field, item["name"]), part) if item.keys() == {"name"} else part
            for item, part in zip(items, getattr(block, field), strict=True)
        )
        for field, items in given.items()
        if type(items) is list and items and type(items[0]) is dict and len(items[0]) == 1
    }
    return block.but(**shared) if shared else block
