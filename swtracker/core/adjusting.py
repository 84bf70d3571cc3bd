"""Setting a figure or a status by hand, and reading that from a line."""

import re
from collections.abc import Collection

from swtracker.core.frozen import Frozen
from swtracker.core.refusal import Refused
from swtracker.core.wording import quoted
from swtracker.core.words import Words

MOST_FIGURE = 999


class Adjustment(Frozen):
    """One figure, set by hand."""

    figure: str
    amount: int
    relative: bool = False

    def applied(self, now: int, least: int = 0, most: int = MOST_FIGURE) -> int:
        """A step stops at the limits; a figure typed outside them is refused."""
        if self.relative:
            return min(max(now + self.amount, least), most)
        if not least <= self.amount <= most:
            name = self.figure.replace("-", " ").capitalize()
            raise Refused(f"{name} must be from {least} to {most}, not {self.amount}")
        return self.amount


def at_die(words: Words) -> bool:
    return bool(re.fullmatch(r"d[0-9]{1,4}", words.peek()))


def read_die(words: Words) -> int:
    if not at_die(words):
        instead = "" if words.done else f", not {quoted(words.peek())}"
        raise Refused(f"Expected a die such as d8{instead}")
    return int(words.take("a die")[1:])


def read_adjustment(words: Words, figure: str) -> Adjustment:
    relative = words.at_signed()
    amount = words.number(figure.replace("-", " "), -MOST_FIGURE, MOST_FIGURE)
    return Adjustment(figure=figure, amount=amount, relative=relative)


def read_switch(words: Words, names: Collection[str]) -> tuple[str, bool]:
    """`+name` or `-name`; a bare name is `+`."""
    signed = words.among(sign + name for sign in "+-" for name in names)
    if signed:
        return signed[1:], signed[0] == "+"
    return words.one_of(names), True
