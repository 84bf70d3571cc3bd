"""Stat blocks as text: typed, pasted from a PDF, Markdown, HTML or Obsidian notes."""

from collections.abc import Iterable
from itertools import pairwise

from swtracker.core.wording import quoted
from swtracker.games.savage.formats import limits, reader
from swtracker.games.savage.formats.reader.pieces import Field, Piece, field, final
from swtracker.games.savage.formats.reading import Progress, Reading, report
from swtracker.games.savage.formats.text import bestiary, labels, markup, sections, translation
from swtracker.games.savage.formats.text.cleaning import clean
from swtracker.games.savage.formats.text.name_line import NameLine


def read_part(text: str, name: str) -> Reading:
    """Any part of one block, with no name line. Only the fields that the text gives are set."""
    cleaned = clean(text)
    return reader.read(labels.fields(Piece(cleaned.text), "typed"), name, cleaned, whole=False)


def fields_in(text: str) -> list[Field]:
    """The labelled pieces of a text that another format holds, such as a cell."""
    return labels.fields(Piece(clean(text).text))


def read_blocks(
    text: str, fallback_name: str = "", progress: Progress | None = None, *, book: bool = False
) -> list[Reading]:
    """Every stat block in the text, in order.

    A lone block keeps the rest of the text as its notes, unless that is a `book`.
    """
    cleaned = clean(text, translated=True)
    blocks = bestiary.split(cleaned)
    limits.check_count(len(blocks), limits.BLOCKS, "text", "stat blocks")
    alone = len(blocks) == 1 and not book
    readings = []
    starts = [each.name.piece.start if each.name else each.body.start for each in blocks]
    for found, (start, following) in zip(
        blocks, pairwise([*starts, len(cleaned.text)]), strict=True
    ):
        reading = reader.read(
            _fields(sections.parts(cleaned, found, book), found.name, alone), fallback_name, cleaned
        )
        reading = translation.in_own_words(reading, cleaned, 0 if alone else start, following)
        own = text if alone else text[cleaned.origin(start) : cleaned.origin(following)]
        readings.append(reading.but(start=cleaned.origin(start), picture=markup.portrait_in(own)))
        report(progress, len(readings), len(blocks))
    return readings


def _fields(parts: Iterable[tuple[Piece, bool]], line: NameLine | None, alone: bool) -> list[Field]:
    fields = []
    most = limits.BLOCK_CHARACTERS
    for part, own in parts:
        if own and part.text:
            fields += labels.fields(part.cut(0, most))
        elif part.text:
            fields.append(Field("prose" if alone else "aside", "", part.cut(0, most)))
        # What runs on so long after the figures is the rest of a book.
        if len(part.text) > most and (own or alone):
            fields.append(field("warning", f"Its text was cut after {most:,} characters"))
    if not line:
        return [field("warning", "No name was found"), *fields]
    name, rival = line.piece, line.rival or (line.parent if alone else None)
    ahead = sum(each.value.start < name.start and each.key != "warning" for each in fields)
    fields.insert(ahead, Field("name", "", name))
    if rival:
        fields.append(field("warning", f"The name may be {quoted(final(rival.text))}"))
    return fields
