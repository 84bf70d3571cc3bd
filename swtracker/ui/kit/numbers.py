"""Chips and menus that set a figure or a switch by hand."""

from collections.abc import Callable, Iterable

from swtracker.ui.kit.handlers import Act
from swtracker.ui.kit.menus import GAP, Entry
from swtracker.ui.kit.pieces import Chip, Glyph, Piece

_REACH = 9


def number_entries(
    now: int, act: Callable[[int], Act], least: int = 0, most: int = 999, other: Act | None = None
) -> list[Entry]:
    """The figures near this one. `other` starts a line for any that is further off."""
    first = max(now - _REACH, least)
    near = range(first, min(first + 2 * _REACH, most) + 1)
    entries = [Entry(str(number), act(number), number == now) for number in near]
    return [*entries, GAP, Entry("Type it…", other)] if other else entries


def die_entries(now: int, sizes: Iterable[int], act: Callable[[int], Act]) -> list[Entry]:
    return [Entry(f"d{sides}", act(sides), sides == now) for sides in sizes]


def nudges(what: str, act: Callable[[int], Act]) -> tuple[Piece, Piece]:
    """A minus and a plus. `act` is given −1 or 1."""
    return (
        Glyph("minus", "muted", 10, 5, act=act(-1), tip=f"Lower {what}", gap=1),
        Glyph("plus", "muted", 10, 5, act=act(1), tip=f"Raise {what}"),
    )


def switch(label: str, on: bool, act: Act, tone: str = "info", tip: str = "") -> Chip:
    return Chip(label, tone if on else "plain", "tick" if on else "", act=act, tip=tip, gap=4)
