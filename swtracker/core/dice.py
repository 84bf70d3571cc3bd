"""Dice, and sums of them such as `2d6!+1`."""

import random
import re

from swtracker.core.record import Record
from swtracker.core.refusal import Refused
from swtracker.core.wording import MINUS, plain_minus, quoted, signed

MOST_DICE = 1000
MOST_SIDES = 1000


class Thrown(Record):
    """One die as it fell. It has several faces if it exploded."""

    sides: int
    faces: tuple[int, ...]

    @property
    def total(self) -> int:
        return sum(self.faces)

    @property
    def shown(self) -> str:
        return f"[{'+'.join(map(str, self.faces))}]"

    def __str__(self) -> str:
        return f"d{self.sides} {self.shown}"


class DiceRoller:
    """A source of chance that follows from its seed alone."""

    def __init__(self, seed: str) -> None:
        self.fraction = random.Random(seed).random

    def pick(self, count: int) -> int:
        # Of the generator's methods, only random() is promised to be the same in every Python.
        return int(self.fraction() * count)

    def throw(self, sides: int, *, explodes: bool = False) -> Thrown:
        faces = [self.pick(sides) + 1]
        while explodes and faces[-1] == sides:
            faces.append(self.pick(sides) + 1)
        return Thrown(sides, tuple(faces))


class Term(Record):
    count: int
    sides: int
    explodes: bool = False
    sign: int = 1


class Sum(Record):
    terms: tuple[Term, ...]
    bonus: int = 0

    @property
    def count(self) -> int:
        return sum(term.count for term in self.terms)

    def throw(self, roller: DiceRoller) -> tuple[int, str]:
        """What the dice show, without the bonus, and the working."""
        if self.count:
            # Rules make sums too, as for a long fall, and add dice to those that were read.
            check_count(self.count)
        total, parts = 0, []
        for term in self.terms:
            dice = [roller.throw(term.sides, explodes=term.explodes) for _ in range(term.count)]
            total += term.sign * sum(die.total for die in dice)
            parts.append(f"{_dice_text(term)} {' '.join(die.shown for die in dice)}")
        return total, " ".join(parts).removeprefix("+")

    def __str__(self) -> str:
        dice = "".join(map(_dice_text, self.terms)).removeprefix("+")
        return dice + (signed(self.bonus) if self.bonus else "")


def _dice_text(term: Term) -> str:
    return f"{'+' if term.sign > 0 else MINUS}{term.count if term.count > 1 else ''}d{term.sides}"


_TERM = re.compile(r"([+-])(?:([0-9]{0,9})d([0-9]{1,9})([!x]?)|([0-9]{1,6}))(?=[+-]|$)")


def read_sum(text: str) -> Sum:
    """Read dice and numbers joined by signs. `!` or `x` after a die makes it explode."""
    rest = "".join(plain_minus(text).lower().split())
    rest = rest if rest.startswith(("+", "-")) else f"+{rest}"
    terms, bonus, at = [], 0, 0
    while at < len(rest):
        match = _TERM.match(rest, at)
        if not match:
            fault = quoted(rest[at:].removeprefix("+") or "+")
            raise Refused(f"{quoted(text)} is not a roll of dice: {fault} cannot be read")
        sign = -1 if match[1] == "-" else 1
        if match[5]:
            bonus += sign * int(match[5])
        else:
            terms.append(Term(int(match[2] or 1), int(match[3]), bool(match[4]), sign))
        at = match.end()
    if not terms:
        raise Refused(f"{quoted(text)} has no dice in it")
    for term in terms:
        check_count(term.count)
        if not 2 <= term.sides <= MOST_SIDES:
            raise Refused(f"A die has 2 to {MOST_SIDES:,} sides, not {term.sides:,}")
    check_count(sum(term.count for term in terms))
    return Sum(tuple(terms), bonus)


def check_count(count: int) -> None:
    if not 1 <= count <= MOST_DICE:
        raise Refused(f"A roll takes 1 to {MOST_DICE:,} dice, not {count:,}")
