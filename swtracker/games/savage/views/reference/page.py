"""What a page is made of, and the part of Markdown that it is written in.

`#` starts a section and `##` a page, with its keywords in a comment on the next line. Blank lines
part paragraphs and tables. A table with no heading row is a list of terms.
"""

import re
from collections.abc import Iterable
from functools import lru_cache

from swtracker.core.record import Record
from swtracker.core.wording import sentence, signed

_PAGE = re.compile(r"^## (.+)\n(?:<!-- (.*) -->)?", re.MULTILINE)
_BAR = re.compile(r"(?<!\\)\|")


class Grid(Record):
    heads: tuple[str, ...]
    """Empty for a plain list of terms."""
    rows: tuple[tuple[str, ...], ...]


Block = str | Grid


class Page(Record):
    section: str
    title: str
    keywords: str
    blocks: tuple[Block, ...]
    partial: bool = False
    """It has been cut down to the lines that match."""


@lru_cache(maxsize=32)
def read_section(markdown: str) -> tuple[Page, ...]:
    """A page with nothing on it is one that the campaign's edition lacks, and is left out."""
    heading, *parts = _PAGE.split(markdown)
    section = heading.strip().removeprefix("# ")
    pages = []
    for title, keywords, body in zip(parts[::3], parts[1::3], parts[2::3], strict=True):
        chunks = (chunk.strip() for chunk in body.split("\n\n"))
        blocks = (_read_block(chunk.splitlines()) for chunk in chunks if chunk)
        if shown := tuple(each for each in blocks if isinstance(each, str) or each.rows):
            pages.append(Page(section, title, keywords or "", shown))
    return tuple(pages)


def _read_block(lines: list[str]) -> Block:
    if not lines[0].startswith("|"):
        return " ".join(lines)
    rows = [tuple(map(_read_cell, _BAR.split(line)[1:-1])) for line in lines]
    if lines[1:] and lines[1].startswith("|---"):
        return Grid(rows[0], tuple(rows[2:]))
    return Grid((), tuple(row for row in rows if row))


def _read_cell(text: str) -> str:
    """With a capital, unless it starts with a die."""
    text = text.strip().replace("\\|", "|")
    return text if re.match(r"d\d", text) else sentence(text)


def grid(heads: str, rows: Iterable[Iterable[object]]) -> str:
    """A table in Markdown. `heads` has a bar between its columns, or is empty for no heading."""
    lines = [f"| {heads} |", "|---|"] if heads else []
    for row in rows:
        cells = (" ".join(str(cell).split()).replace("|", "\\|") for cell in row)
        lines.append(f"| {' | '.join(cells)} |")
    return "\n".join(lines)


def mod(amount: int) -> str:
    return signed(amount) if amount else "0"
