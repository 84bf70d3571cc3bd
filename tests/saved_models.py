"""The models that campaigns are saved from, and which of their fields a campaign uses."""

import dataclasses
import inspect
from collections.abc import Mapping
from typing import get_args, get_type_hints

from pydantic import BaseModel

from swtracker import games
from swtracker.app.campaign import Campaign


def _fields(model):
    if dataclasses.is_dataclass(model):
        return get_type_hints(model)
    model.model_rebuild()
    return {name: field.annotation for name, field in model.model_fields.items()}


def _is_model(kind):
    return isinstance(kind, type) and (
        issubclass(kind, BaseModel) or dataclasses.is_dataclass(kind)
    )


def _title(model, field):
    """A field that several models inherit is counted once."""
    owner = next(each for each in model.__mro__ if field in inspect.get_annotations(each))
    return f"{owner.__module__.removeprefix('swtracker.')}.{owner.__name__}.{field}"


def models_in(kind, found):
    if _is_model(kind) and kind not in found:
        found.append(kind)
        for annotation in _fields(kind).values():
            models_in(annotation, found)
    for inner in get_args(kind):
        models_in(inner, found)
    return found


def every_field():
    """Each member of a union has a `kind` of its own, so it is among these too."""
    found = models_in(Campaign, [])
    for game in games.PACKAGES:
        models_in(games.game(game).state_type, found)
    abstract = {"core.play.GameState.game"}
    return {_title(model, name) for model in found for name in _fields(model)} - abstract


def used_fields(value, saved):
    """Those that are in `saved`, which is the value's JSON."""
    if _is_model(type(value)):
        for name, inner in saved.items():
            if name != "format":
                yield _title(type(value), name)
                yield from used_fields(getattr(value, name), inner)
    elif isinstance(value, Mapping):
        for key, inner in saved.items():
            yield from used_fields(value[key], inner)
    elif isinstance(value, tuple):
        for each, inner in zip(value, saved, strict=True):
            yield from used_fields(each, inner)
