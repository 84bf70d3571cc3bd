"""The base of the immutable values that are not saved, and so need no validation."""

from typing import Any, Self, dataclass_transform

from msgspec import Struct, field, to_builtins
from msgspec.structs import astuple, replace


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
class Record(Struct, frozen=True):
    """A launch makes a hundred such classes, and a dataclass takes a millisecond to make."""

    def but(self, **changes: Any) -> Self:
        """A copy with some fields changed."""
        return replace(self, **changes)

    def positional(self) -> tuple[Any, ...]:
        """The values of its fields, less those that are given only by keyword."""
        return astuple(self)[: len(type(self).__match_args__)]


def as_json(value: Any) -> Any:
    """With each record as a dict, and each card as its text."""
    return to_builtins(value, enc_hook=str)
