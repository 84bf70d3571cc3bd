"""A typed line, read a word at a time.

Whatever a reader looks for at the end of the line is noted in `expected`. That is all there is to
completion, so it cannot drift from the grammar.
"""

import re
from collections.abc import Callable, Iterable
from typing import Literal, TypeVar

from swtracker.core.cards import Card
from swtracker.core.prompts import Given
from swtracker.core.record import Record
from swtracker.core.refusal import Refused
from swtracker.core.wording import listed, plain_minus, quoted, sentence

T = TypeVar("T", bound=str)
R = TypeVar("R")

MOST = 9999
_TOKEN = re.compile(r'["“]([^"”]*)(?:["”]|$)|([:,])|([^\s:,]+)')
_NUMBER = re.compile(r"[0-9]+")
_SIGNED = re.compile(r"[+-][0-9]+")
_SPOKEN: tuple[Literal["crit", "auto", "ask"], ...] = ("crit", "auto", "ask")


class Token(Record):
    text: str
    start: int
    quoted: bool = False


class Words:
    def __init__(self, line: str) -> None:
        self.line = line
        self.tokens = [
            Token(match[match.lastindex or 0], match.start(), match[1] is not None)
            for match in _TOKEN.finditer(line)
        ]
        self.at = 0
        self.expected: list[str] = []
        self.warnings: list[str] = []
        self.toggle: Callable[[Words], str] = lambda words: ""
        """Reads one of the game's own words for a roll, if that is what comes next."""
        self.completing = False
        self.used: set[str] = set()

    @property
    def done(self) -> bool:
        return self.at >= len(self.tokens)

    def ahead(self) -> list[Token]:
        return self.tokens[self.at :]

    def peek(self) -> str:
        return "" if self.done else plain_minus(self.tokens[self.at].text).casefold()

    def expect(self, candidates: Iterable[str]) -> None:
        if self.done:
            self.expected.extend(candidates)

    def take(self, what: str) -> str:
        if self.done:
            raise Refused(f"{sentence(what)} is missing")
        self.at += 1
        return self.tokens[self.at - 1].text

    def among(self, words: Iterable[T]) -> T | None:
        """The next word, if it is one of these."""
        known = {word.casefold(): word for word in words}
        self.expect(known.values())
        found = known.get(self.peek())
        if found is not None:
            self.at += 1
        return found

    def once(self, words: Iterable[T]) -> T | None:
        """As `among`, for a word whose second use would silently replace its first."""
        found = self.among(words)
        if found in self.used:
            raise Refused(f"{quoted(found)} is given twice")
        if found:
            self.used.add(found)
        return found

    def flag(self, word: str) -> bool:
        return self.among([word]) is not None

    def one_of(self, words: Iterable[T]) -> T:
        known = list(words)
        if (found := self.among(known)) is not None:
            return found
        instead = "" if self.done else f", not {quoted(self.peek())}"
        raise Refused(f"Expected {listed(known, 'or', most=24)}{instead}")

    def at_number(self) -> bool:
        return bool(_NUMBER.fullmatch(self.peek()))

    def at_signed(self) -> bool:
        return bool(_SIGNED.fullmatch(self.peek()))

    def number(self, what: str, least: int = 0, most: int = MOST) -> int:
        text = plain_minus(self.take(what))
        if not re.fullmatch(r"[+-]?[0-9]{1,9}", text) or not least <= int(text) <= most:
            subject = sentence(what)
            raise Refused(f"{subject} must be a number from {least} to {most}, not {quoted(text)}")
        return int(text)

    def modifier(self) -> int:
        """The sum of the signed numbers that come next."""
        total = 0
        while self.at_signed():
            total += self.number("a modifier", -99, 99)
        return total

    def back(self) -> int:
        """The N of `back N`, or 0 if that does not come next."""
        return self.number("how many actions back", 1) if self.flag("back") else 0

    def card(self) -> Card:
        try:
            return Card.read(self.take("a card"))
        except ValueError as error:
            raise Refused(str(error)) from None

    def cards(self) -> tuple[Card, ...]:
        cards = [self.card()]
        while not self.done:
            self.flag(",")
            cards.append(self.card())
        return tuple(cards)

    def at_roll(self) -> bool:
        if self.at_number() or self.peek() in ("die", "total", *_SPOKEN):
            return True
        start = self.at
        try:
            return bool(self.toggle(self))
        except Refused:
            return True
        finally:
            self.at = start

    def roll(self) -> Given:
        """Modifiers, toggles and a ROLL, each optional."""
        toggles: list[str] = []
        modifier = self.additions(toggles)
        if spoken := self.among(_SPOKEN):
            given = Given(kind=spoken)
        elif self.flag("die"):
            given = Given(kind="die", values=self._numbers("what the dice showed", 1))
        elif self.flag("total") or self.at_number():
            given = Given(kind="total", values=self._numbers("the total", -99))
        else:
            given = Given()
        given = given.but(modifier=modifier + self.additions(toggles))
        return given.but(toggles=tuple(toggles)) if toggles else given

    def further_rolls(self) -> tuple[Given, ...]:
        """Those that follow the first on a line for several people, as in `5 crit 3`."""
        rolls = []
        while self.at_number() or self.peek() in ("crit", "auto"):
            rolls.append(self.roll())
        return tuple(rolls)

    def _numbers(self, what: str, least: int) -> tuple[int, ...]:
        numbers = [self.number(what, least)]
        while self.at_number():
            numbers.append(self.number(what, least))
        return tuple(numbers)

    def rest(self) -> str:
        """The remainder of the line, as it was typed."""
        text = "" if self.done else self.line[self.tokens[self.at].start :]
        self.at = len(self.tokens)
        return text.strip()

    def end(self) -> None:
        if not self.done:
            raise Refused(f"{quoted(self.rest())} was not expected there")

    def additions(self, toggles: list[str]) -> int:
        """Gives the sum of the modifiers, and gathers the toggles that stand among them."""
        total = self.modifier()
        while word := self.toggle(self):
            toggles.append(word)
            total += self.modifier()
        return total


def read_whole(text: str, read: Callable[[Words], R]) -> R:
    """What a reader makes of a field's text. Anything that it leaves over is refused."""
    words = Words(text)
    found = read(words)
    words.end()
    return found
