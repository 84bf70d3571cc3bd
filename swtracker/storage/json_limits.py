"""Limits on JSON. It is weighed unparsed: a parser that runs out of memory ends the program."""

from typing import Any

from pydantic_core import from_json

from swtracker.core.nesting import deeper
from swtracker.core.record import Record
from swtracker.storage.files import MEGABYTE

LARGEST = 200 * MEGABYTE
DEEPEST = 64
HEAVIEST = 600 * MEGABYTE
"""The most memory that reading may be expected to take."""

# The bytes of memory that each comes to once read, at worst.
_TEXT, _VALUE, _ARRAY, _OBJECT, _NAMED, _LINE = 2, 100, 200, 550, 1200, -400
_LONG_TEXT = 8
"""One emoji makes a text take four times its size, and a save copies it whole."""
_NO_MARKS = bytes(set(range(256)) - set(b"[{,"))


class Excess(ValueError):
    """A limit is passed. The message follows “it”."""


class Bulk(Record):
    size: int = 0
    weight: int = 0
    """The memory that reading it may take."""
    values: int = 0

    @staticmethod
    def of(data: bytes) -> "Bulk":
        """Marks within strings are counted too, which errs on the safe side."""
        marks = data.translate(None, _NO_MARKS)
        arrays, objects, values = marks.count(b"["), marks.count(b"{"), len(marks)
        # Whatever has a name, such as a stat block, has many more fields than the file shows.
        weight = _TEXT * len(data) + _VALUE * values + _NAMED * data.count(b'"name"')
        weight += _LINE * min(data.count(b'"text"'), objects)  # A line of the log has few.
        starts = range(0, len(data) - MEGABYTE, MEGABYTE)
        unbroken = sum(data.find(b'"', start, start + MEGABYTE) < 0 for start in starts)
        weight += _LONG_TEXT * MEGABYTE * unbroken
        return Bulk(len(data), weight + _ARRAY * arrays + _OBJECT * objects, values)

    def __add__(self, other: "Bulk") -> "Bulk":
        return Bulk(self.size + other.size, self.weight + other.weight, self.values + other.values)

    def indented(self) -> "Bulk":
        """The most that the same values could come to, as swtracker lays them out."""
        spaces = self.values * DEEPEST
        return self + Bulk(spaces, _TEXT * spaces)

    @property
    def excess(self) -> str:
        if self.size > LARGEST:
            return f"is over the limit of {LARGEST // MEGABYTE} MB"
        if self.weight > HEAVIEST:
            return "holds too much to open in 1 GB of memory"
        return ""


def parsed(data: bytes, bulk: Bulk | None = None) -> Any:
    """Raises Excess, or ValueError with the line and column of what is not JSON."""
    if excess := (bulk or Bulk.of(data)).excess:
        raise Excess(excess)
    try:
        content = from_json(data, allow_inf_nan=False)
        if not deeper(content, DEEPEST):
            return content
    except ValueError as error:
        if "recursion limit" not in str(error):
            raise
    except BaseException as error:
        # The parser panics if it cannot make room for a text.
        if type(error).__name__ in ("MemoryError", "PanicException"):
            raise Excess("holds too much to open in the memory that is free") from None
        raise
    raise Excess(f"is nested more than {DEEPEST} levels deep")
