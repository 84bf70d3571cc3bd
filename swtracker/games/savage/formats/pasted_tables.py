"""A roll table or a deck, as it is copied from a PDF, a spreadsheet or a web page."""

import csv
import io
import re
import unicodedata
from collections.abc import Container, Iterable, Sequence
from itertools import pairwise
from operator import attrgetter
from typing import NamedTuple

from msgspec import Struct, structs

from swtracker.core.refusal import Refused
from swtracker.core.wording import dice_text, plain_minus, quoted
from swtracker.games.savage.rules.own_rows import dice_span

LONGEST_PASTE = 100_000
_DICE = re.compile(r"(?i)(?<![\w+])\d{0,2}d(?:\d{1,4}|%)(?:\+\d{1,2})?(?!\w)")
_SPAN = re.compile(
    r"(?i)(?P<low>-?\d{1,5})(?: ?(?:-|to|or|\t(?=\d+\t)) ?(?P<high>\d{1,5})"
    r"|(?P<above> ?\+| or (?:more|higher))"
    r"|(?P<below> or (?:less|lower|fewer)))?(?:[.:),]|(?=\s)|$)[\s:-]*(?P<text>.*)"
)
_CSV_ROW = re.compile(r'(?m)^[,;]?"? *\d+(?: ?[-–—] ?\d+|\+)? *"?([,;])(?! \d)')
_AS_DATE = re.compile(r"(?i)\d\d?[-./](?:[a-z]{3}|\d\d?[-./]\d+)\t|[a-z]{3}-\d\d\t")
_PAIR = re.compile(r"(\d+), (\d+)(?=\s)")
_RULE = re.compile(r"[\s:|+=,;-]*|```\w*")
_COPIES = re.compile(r"(?i)(\d{1,2}) ?(?:×|x ) ?(.+)|(.+?)(?: ?×| x) ?(\d{1,2})")
_AFTER_NAME = re.compile(r"\t+|: | [—–-] ")


class Span(Struct):
    low: int
    high: int
    text: str
    open_below: bool = False
    open_above: bool = False


class PastedTable(NamedTuple):
    name: str
    dice: str
    spans: list[Span]


class PastedCard(NamedTuple):
    name: str
    text: str
    copies: int


def _delimiter(text: str) -> str:
    """Of text that has quoted cells, or that comes from a CSV file."""
    if '\t"' in text:
        return "\t"
    found = _CSV_ROW.findall(text)
    most = len(found) >= 2 and len(found) > len(re.findall(r"(?m)^\W*\d", text)) / 2
    return found[0] if most else ""


def _lines(text: str) -> list[str]:
    """With a tab between cells, however they were parted."""
    if len(text) > LONGEST_PASTE:
        raise Refused(f"At most {LONGEST_PASTE:,} characters can be pasted")
    text = re.sub("\u00ad\n?|[\ufeff\u200b\x00]", "", unicodedata.normalize("NFC", text))
    lines = text.splitlines()
    if delimiter := _delimiter(text):
        rows = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)
        lines = ["\t".join(" ".join(cell.split()) for cell in row) for row in rows]
    lines = [
        each.replace("|", "\t") if each.lstrip()[:1] == "|" else each
        for each in lines
        if not _RULE.fullmatch(each)
    ]
    cells = ((" ".join(cell.split()) for cell in line.split("\t")) for line in lines)
    return ["\t".join(filter(None, each)) for each in cells]


def _span(line: str) -> Span | None:
    if (pair := _PAIR.match(line)) and int(pair[2]) == int(pair[1]) + 1:
        line = line.replace(", ", "-", 1)
    found = _SPAN.fullmatch(plain_minus(line))
    if found is None:
        return None
    low, high = (
        100 if each == "00" else int(each) for each in (found["low"], found["high"] or found["low"])
    )
    return Span(low, high, line[found.start("text") :], bool(found["below"]), bool(found["above"]))


def _side_by_side(line: str) -> list[str]:
    """A long table is often printed in several pairs of columns. The totals may come second."""
    cells = line.split("\t")
    numbers = [(span := _span(cell)) is not None and not span.text for cell in cells]
    if len(cells) > 2 and numbers == [True, False] * (len(cells) // 2):
        return ["\t".join(cells[at : at + 2]) for at in range(0, len(cells), 2)]
    if len(cells) == 2 and numbers == [False, True]:
        return [f"{cells[1]}\t{cells[0]}"]
    return [line]


def _joined(text: str, more: str) -> str:
    if re.search("[a-z]-$", text) and more[:1].islower():
        return text[:-1] + more
    return f"{text} {more}".strip()


def _is_wrapped(line: str, span: Span, last: Span, starts: Container[int]) -> bool:
    """Whether a line such as “2 rounds.” only goes on with the result above it."""
    if (
        "\t" in line
        or span.low != span.high
        or not span.text
        or last.text.endswith((".", "!", "?"))
    ):
        return False
    if span.low == last.high + 1:
        return False
    return last.high + 1 in starts or (span.text[:1].islower() and last.text[:1].isupper())


def _spans(lines: Sequence[str]) -> tuple[list[str], list[Span]]:
    """The lines above the first result, and the results."""
    lines = [part for line in lines for part in _side_by_side(line)]
    read = [_span(line) for line in lines]
    starts = {each.low for each in read if each}
    in_order = sorted(filter(None, read), key=attrgetter("low"))
    all_fit = all(after.low == before.high + 1 for before, after in pairwise(in_order))
    heading: list[str] = []
    spans: list[Span] = []
    for line, span in zip(lines, read, strict=True):
        if span and (all_fit or not (spans and _is_wrapped(line, span, spans[-1], starts))):
            spans.append(span)
        elif not spans:
            heading.append(line)
        elif line not in heading:
            spans[-1].text = _joined(spans[-1].text, line)
    return heading, spans


def _unfolded(spans: list[Span]) -> list[Span]:
    """From a PDF, a second column runs on in the same lines: “1 Rain 3 Fog”, “2 Sun 4 Snow”."""
    left, right = [], []
    expected = spans[-1].high + 1
    for span in spans:
        found = re.search(rf" ({expected}(?:[-–]\d+)? [A-Z].*)", span.text)
        if not (found and (further := _span(found[1]))) or len(spans) < 2:
            return spans
        left.append(structs.replace(span, text=span.text[: found.start()]))
        right.append(further)
        expected = further.high + 1
    return [*left, *_unfolded(right)]


def _dice_for(spans: Sequence[Span]) -> str:
    low, high = spans[0].low, spans[-1].high
    if spans[0].open_below or spans[-1].open_above or low < 1 or high % low or high == low:
        raise Refused(f"Say which dice give {low} to {high}")
    return dice_text((low, high // low))


def checked(dice: str, spans: Iterable[Span]) -> list[Span]:
    """In order. Raises Refused for a gap, an overlap, or a result with no words."""
    ordered = sorted(spans, key=attrgetter("low"))
    if not ordered:
        raise Refused("The table has no results yet")
    lowest, highest = dice_span(dice)
    expected = ordered[0].low if ordered[0].open_below else min(lowest, ordered[0].low)
    for span in ordered:
        if span.high < span.low:
            raise Refused(f"The result {span.low}–{span.high} runs backwards")
        if span.low < expected:
            raise Refused(f"There are two results for {span.low}")
        if span.low > expected:
            raise Refused(f"There is no result for {expected}")
        if not span.text:
            raise Refused(f"The result for {span.low} has no words")
        expected = (max(span.high, highest) if span.open_above else span.high) + 1
    if expected <= highest:
        raise Refused(f"There is no result for {expected}")
    ordered[0].low, ordered[-1].high = min(ordered[0].low, lowest), expected - 1
    return ordered


def _is_heading(line: str) -> bool:
    """Of a list with no numbers, whose first result may well be “d6 wolves”."""
    return bool(_DICE.search(line)) and _DICE.sub("", line).strip("\t ").lower() in ("", "result")


def read_table(text: str, dice: str = "") -> PastedTable:
    """Its heading may give its name and dice. A list with no numbers gets a number a line."""
    lines = _lines(text)
    if date := next(filter(_AS_DATE.match, lines), None):
        cell = quoted(date.partition("\t")[0])
        raise Refused(f"{cell} is a date; the spreadsheet has changed a range such as 1-2 into it")
    heading, spans = _spans(lines)
    if len(spans) < 2 and all(each.low == each.high and not each.open_above for each in spans):
        first = next((at for at, line in enumerate(lines[:2], 1) if _is_heading(line)), 0)
        heading = lines[:first]
        spans = [Span(n, n, line.lstrip("•*- ")) for n, line in enumerate(lines[first:], 1)]
    if not spans:
        raise Refused("The table has no results yet")
    for span in spans:
        span.text = span.text.replace("\t", ": ")
    spans = _unfolded(sorted(spans, key=attrgetter("low")))
    stated = _DICE.search(" ".join(heading))
    dice = (dice or (stated[0] if stated else _dice_for(spans))).lower().replace("d%", "d100")
    title = next((each for each in heading if "\t" not in each and not _DICE.match(each)), "")
    return PastedTable(_DICE.sub("", title).strip(" ()#*:"), dice, checked(dice, spans))


def typed_table(text: str, dice: str) -> list[Span]:
    """On one line, with a semicolon between results."""
    parts = re.split(r";\s*(?=[-−]?\d)", " ".join(text.split()).rstrip(";"))
    spans = [_span(each.strip()) for each in parts if each]
    if spans and spans[0] is None:
        return read_table(text.replace(";", "\n"), dice).spans
    for part, span in zip(parts, spans, strict=False):
        if span is None:
            raise Refused(f"{quoted(part)} does not start with a total, such as 4 or 1-3")
    return checked(dice, filter(None, spans))


def read_cards(text: str) -> list[PastedCard]:
    """A card a line, as `Name: what it does`. A line that is repeated adds a copy."""
    cards: dict[str, PastedCard] = {}
    for line in _lines(text):
        name, *rest = _AFTER_NAME.split(line.removeprefix("- ").lstrip("•* "), maxsplit=1)
        words, copies = "".join(rest).replace("\t", " "), 1
        if found := _COPIES.fullmatch(name):
            name, copies = found[2] or found[3], int(found[1] or found[4])
        first = cards.get(name, PastedCard(name, words, 0))
        if words not in ("", first.text):
            raise Refused(f"Two different cards are called {quoted(name)}")
        cards[name] = first._replace(copies=first.copies + copies)
    if not cards:
        raise Refused("The deck has no cards yet")
    return list(cards.values())
