"""Writes a page's lines as Markdown, so that headings, bold names and tables are read as such."""

import re
from collections import Counter
from functools import partial

from swtracker.games.savage.formats.pdf.body_text import FIGURES
from swtracker.games.savage.formats.pdf.cells import tabled
from swtracker.games.savage.formats.pdf.columns import Row, Run
from swtracker.games.savage.formats.pdf.side_bars import without_side_bars
from swtracker.games.savage.formats.reader import names, vocabulary
from swtracker.games.savage.formats.text import tables

_PARAGRAPH_GAP = 0.6
_HEADING = 1.12
"""How much taller than the body text a heading is."""


def as_markdown(pages: list[list[Row]]) -> list[str]:
    heights: Counter[int] = Counter()
    for run in (run for rows in pages for row in rows for run in row):
        heights[round(run.height * 4)] += len(run.text)
    body_height = heights.most_common(1)[0][0] / 4 if heights else 0
    in_cells = [tabled(rows, body_height * _HEADING) for rows in pages]
    flow = without_side_bars(in_cells, partial(_is_title, body_height=body_height))
    return [_page(rows, body_height) for rows in flow]


def _page(rows: list[Row], body_height: float) -> str:
    parts: list[str] = []
    previous: Run | None = None
    header: Row = []
    for row in rows:
        if not row:
            previous = None
            continue
        line = row[0]
        gap = (line.top - previous.bottom) / line.height if previous and line.height else 0
        if len(row) > 1:
            if len(row) >= len(header) or tables.is_head([run.text for run in row]):
                header = row
            parts.append(f"| {' | '.join(_under(header, row))} |")
        elif not _is_title(line, body_height):
            parts += ["", line.text] if gap > _PARAGRAPH_GAP else [line.text]
        elif previous and parts[-1].startswith(("#", "**")) and _wraps(previous, line):
            # Cleaning joins a word that is broken at the end of a line.
            parts[-1] += ("\n" if re.search(r"\w[-\xad‐]$", parts[-1]) else " ") + line.text
        else:
            parts += ["", _mark(line, body_height) + re.sub("^•", "★ ", line.text)]
        header = header if len(row) > 1 else []
        previous = line
    return "".join(f"{part}\n" for part in parts)


def _under(header: Row, row: Row) -> list[str]:
    """The row's cells, with an empty one under each column that it leaves blank."""
    cells = [""] * len(header)
    for run in row:
        overlaps = [min(run.right, each.right) - max(run.left, each.left) for each in header]
        column = overlaps.index(max(overlaps))
        if cells[column]:
            return [run.text for run in row]
        cells[column] = run.text
    return cells


def _is_title(line: Run, body_height: float) -> bool:
    if len(line.text) > 70 or FIGURES.search(line.text) or line.text.endswith((".", ",", ";")):
        return False
    if line.height > body_height * _HEADING:
        return True
    return line.bold and ":" not in line.text and not line.text.startswith("•")


def _mark(line: Run, body_height: float) -> str:
    """The taller a heading, the higher its level."""
    if line.height <= body_height * _HEADING:
        return "**"
    return "#" * max(1, min(6, round(10 - 4 * line.height / body_height))) + " "


def _wraps(title: Run, line: Run) -> bool:
    """Whether a line is the rest of the title above it."""
    close = -line.height / 2 < line.top - title.bottom < line.height * _PARAGRAPH_GAP
    is_label = any(
        vocabulary.key_of(each.text) or names.is_section(each.text) for each in (title, line)
    )
    return close and abs(line.height - title.height) < 0.5 and not is_label
