"""Values as they are typed into the editor. Each refusal names its field."""

import re
from typing import Any, TypeVar

from pydantic import ValidationError

from swtracker.core.frozen import Frozen
from swtracker.core.refusal import Refused
from swtracker.core.wording import plain_minus, quoted
from swtracker.games.savage.dice.traits import D4, Die

F = TypeVar("F", bound=Frozen)
_WEAKEST = -3
_STRONGEST = 99


def die(text: str, what: str) -> Die | None:
    """A bare 8 is a d8, and an empty field is no die."""
    text = text.strip()
    try:
        return Die.read(f"d{text}" if text[0].isdigit() else text) if text else None
    except ValueError as error:
        raise Refused(f"{what}: {error}") from None


def stepped(start: Die, step: int) -> Die:
    """One step, which unlike a step in play can go below d4."""
    if start.sides == 4 and (start.bonus < 0 or (start == D4 and step < 0)):
        return Die.of(4, max(start.bonus + step, _WEAKEST))
    return start if start.bonus + step > _STRONGEST else start.stepped(step)


def number(text: str, what: str, least: int = 0, most: int = 9999) -> int | None:
    bare = plain_minus(text).strip()
    if not bare:
        return None
    if not re.fullmatch(r"[+-]?[0-9]{1,9}", bare) or not least <= int(bare) <= most:
        raise Refused(f"{what} must be a number from {least} to {most}, not {quoted(text)}")
    return int(bare)


def ranges(text: str) -> tuple[int, int, int] | None:
    """Short range alone stands for all three."""
    if not text.strip():
        return None
    found = [number(part, "Range") or 0 for part in re.split(r"\s*[/,]\s*|\s+", text.strip())]
    if len(found) == 1:
        return found[0], min(found[0] * 2, 9999), min(found[0] * 4, 9999)
    if len(found) != 3:
        raise Refused(f"Range is three numbers such as 12/24/48, not {quoted(text)}")
    return found[0], found[1], found[2]


def damage(text: str) -> str:
    from swtracker.games.savage.formats.reader.weapons import leading_damage

    formula, rest = leading_damage(text)
    if rest:
        raise Refused(f"Damage is a roll such as Str+d6 or 2d8+1, not {quoted(text)}")
    return formula


def validated(model: type[F], **values: Any) -> F:
    """A value of None leaves the field at its default."""
    try:
        return model(**{name: value for name, value in values.items() if value is not None})
    except ValidationError as error:
        fault = error.errors()[0]
        raise Refused(f"{str(fault['loc'][0]).title()}: {fault['msg']}") from None
