"""What sort of value each key of a row takes, read from the row's class."""

from collections import abc
from collections.abc import Sequence
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, NamedTuple, Union, get_args, get_origin

from pydantic.fields import FieldInfo

from swtracker.core.frozen import Frozen, without
from swtracker.core.record import Record
from swtracker.games.savage.rules.kinds import Option
from swtracker.games.savage.rules.predicates import Compound, Fact, Selector
from swtracker.games.savage.rules.references import IdOf
from swtracker.games.savage.rules.rows import RuleRow
from swtracker.games.savage.rules.steps import Dice

Kind = Literal[
    "flag", "number", "amount", "text", "dice", "choice", "id", "selector", "fact", "condition",
    "list", "mapping", "model", "block",
]  # fmt: skip
Model = type[Frozen]
_MARKS: dict[Kind, Any] = {"selector": Selector, "fact": Fact, "dice": Dice}


class Shape(Record):
    kind: Kind
    choices: tuple[Any, ...] = ()
    least: int = -9999
    most: int = 9999
    section: str = ""
    """Of an id."""
    parts: tuple["Shape", ...] = ()
    """A list's member, or a mapping's key and value."""
    count: int = 0
    """Of a list that has a fixed length."""
    models: tuple[Model, ...] = ()

    @property
    def is_block(self) -> bool:
        """Its members have lines of their own."""
        return self.kind == "list" and self.parts[0].kind == "model"


class Key(NamedTuple):
    name: str
    shape: Shape
    required: bool
    default: Any


CONDITION = Shape("condition")


@cache
def keys_of(model: Model) -> dict[str, Key]:
    model.model_rebuild()
    keys = {}
    for name, field in model.model_fields.items():
        required = field.is_required()
        default = None if required else field.get_default(call_default_factory=True)
        keys[name] = Key(name, _shape(field.annotation, field.metadata), required, default)
    if model is Option:
        # It takes its id from its row, and spells `most` out as picks.
        keys["id"] = keys["id"]._replace(required=False)
        keys["most"] = Key("most", Shape("number", least=1, most=99), False, 0)
    if issubclass(model, RuleRow):
        return without(keys, "section", "id", "name", "summary")
    return without(keys, *tag_of(model))


def tag_of(model: Model) -> dict[str, str]:
    """The key that tells it from the other kinds of rule or step, with its value."""
    for name in ("do", "kind"):
        field = model.model_fields.get(name)
        if field and field.is_required() and get_origin(field.annotation) is Literal:
            return {name: get_args(field.annotation)[0]}
    return {}


def model_for(shape: Shape, value: dict[str, Any]) -> Model:
    fitting = (each for each in shape.models if tag_of(each).items() <= value.items())
    return next(fitting, shape.models[0])


def _shape(annotation: Any, metadata: Sequence[Any] = ()) -> Shape:
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        return _shape(arguments[0], (*metadata, *arguments[1:]))
    if origin in (Union, UnionType):
        return _either([_shape(each, metadata) for each in arguments if each is not NoneType])
    if origin is Literal:
        return Shape("choice", choices=arguments)
    if origin is tuple:
        count = 0 if arguments[-1] is Ellipsis else len(arguments)
        return Shape("list", parts=(_shape(arguments[0]),), count=count)
    if origin in (abc.Mapping, dict):
        parts = () if arguments[1] is Any else tuple(map(_shape, arguments))
        return Shape("mapping", parts=parts) if parts else Shape("block")
    if annotation is bool:
        return Shape("flag")
    if annotation is int:
        return _number(metadata)
    if isinstance(annotation, type) and issubclass(annotation, Frozen):
        return Shape("model", models=(annotation,))
    for mark in metadata:
        if isinstance(mark, IdOf):
            return Shape("id", section=mark.section)
    marked = (kind for kind, each in _MARKS.items() if get_args(each)[1] in metadata)
    return Shape(next(marked, "text"))


def _number(metadata: Sequence[Any]) -> Shape:
    shape = Shape("number")
    for mark in metadata:
        for bound in mark.metadata if isinstance(mark, FieldInfo) else [mark]:
            least, most = getattr(bound, "ge", shape.least), getattr(bound, "le", shape.most)
            shape = shape.but(least=least, most=most)
    return shape


def _either(shapes: list[Shape]) -> Shape:
    by_kind = {each.kind: each for each in shapes}
    if len(shapes) == 1:
        return shapes[0]
    if any(Compound in each.models for each in shapes):
        return CONDITION
    if "number" in by_kind and "fact" in by_kind:
        return by_kind["number"].but(kind="amount")
    if "model" in by_kind:
        return Shape("model", models=tuple(model for each in shapes for model in each.models))
    if by_kind.keys() == {"flag", "choice"}:
        return Shape("choice", choices=(True, *by_kind["choice"].choices))
    return next((each for each in shapes if each.kind != "choice"), shapes[0])
