"""Finds the cells of a page's tables, and joins the lines of those that wrapped."""

import re
from itertools import chain, pairwise
from math import inf
from statistics import median

from swtracker.games.savage.formats.pdf.columns import Row, Run
from swtracker.games.savage.formats.reader.vocabulary import KEYS, is_label

_SLACK = 4
"""In points, between two things that are level."""
_TALLEST = 60
"""In lines, of a cell."""
_PART_OF_A_SENTENCE = re.compile(r"\w[-,;\xad‐]$|^[a-z]{2}\S*$|\([^)]*$|^[^(]*\)")


def tabled(rows: list[Row], heading_height: float) -> list[Row]:
    """A table has at least two rows, so a lone one is a line of text."""
    rows = [_cells(row, heading_height) for row in rows]
    found: list[Row] = []
    done = 0
    for index, row in enumerate(rows):
        if index >= done and len(row) > 1:
            start, end = _extent(rows, index, done)
            found += rows[done:start] + _unwrapped(rows[start:end], row[1].left - row[1].height / 2)
            done = end
    found += rows[done:]
    neighbours = zip([[], *found], found, [*found[1:], []], strict=False)
    return [
        row if len(above) > 1 or len(below) > 1 else [_joined(row)]
        for above, row, below in neighbours
    ]


def _cells(row: Row, heading_height: float) -> Row:
    """One run for a line of text, or one for each cell of what may be a table's row."""
    cells = [[row[0]]]
    for before, run in pairwise(row):
        if run.left - before.right > before.widest_space * run.height and before.text != "•":
            cells.append([])
        cells[-1].append(run)
    # Justified text in a narrow column has wide gaps too, between single words.
    joined = list(map(_joined, cells))
    stretched = all(" " not in cell.text for cell in joined[1:-1]) and any(
        _PART_OF_A_SENTENCE.search(cell.text) for cell in joined
    )
    # So does a justified heading.
    stretched |= all(
        cell.bold and cell.height > heading_height and not is_label(cell.text) for cell in joined
    ) and not any(re.search(r"\d", cell.text) for cell in joined[1:])
    if stretched and joined[1:] and joined[0].text.casefold() in KEYS:
        return [joined[0], _joined(joined[1:])]
    return [_joined(row)] if stretched else joined


def _joined(runs: Row) -> Run:
    text = runs[0].text
    for before, run in pairwise(runs):
        text += (" " if run.left - before.right > run.height / 10 else "") + run.text
    longest = max(runs, key=lambda run: len(run.text))
    bold = all(run.bold for run in runs if len(run.text) > 1)
    return longest._replace(text=text, left=runs[0].left, right=runs[-1].right, bold=bold)


def _extent(rows: list[Row], index: int, first: int) -> tuple[int, int]:
    """The close rows around this one that leave the gap after its first cell clear."""
    edge = rows[index][1].left - rows[index][1].height / 2

    def belongs(at: int, other: int) -> bool:
        near = abs(rows[at][0].top - rows[other][0].top) < 2.5 * rows[at][0].height
        return near and not any(run.left < edge < run.right for run in rows[at])

    start, end = index, index + 1
    while start > first and belongs(start - 1, start):
        start -= 1
    while end < len(rows) and belongs(end, end - 1):
        end += 1
    return start, end


def _unwrapped(rows: list[Row], edge: float) -> list[Row]:
    """A label is level with the middle of its cell, or else with the first line."""
    labels = _labels([row[0] for row in rows if row[0].left < edge])
    lines = [line for row in rows if (line := [run for run in row if run.left >= edge])]
    unlabelled = [row for row in rows if row[0].left >= edge]
    if not unlabelled or any(len(row) > 1 and row[1].left < edge for row in rows):
        return rows
    # In a table of two columns, a further gap is only that of a justified line.
    if median(map(len, lines)) == 1:
        lines = [[_joined(line)] for line in lines]
    # A label with a row to itself, amid its lines, is centred even if a margin makes it uneven.
    sides = "".join("R" if row[0].left >= edge else "L" if len(row) == 1 else " " for row in rows)
    cells = _centred(labels, lines, evenly="RLR" not in sides)
    if not cells and (max(map(len, lines)) == 1 or max(map(len, unlabelled)) == 1):
        cells = _from_the_top(labels, lines)
    if not cells:
        return rows
    return [[label, *_stacked(cell)] for label, cell in zip(labels, cells, strict=True)]


def _labels(runs: list[Run]) -> list[Run]:
    """One of two words may have wrapped too."""
    labels: list[Run] = []
    for run in runs:
        if labels and (both := f"{labels[-1].text} {run.text}").casefold() in KEYS:
            run = labels.pop()._replace(text=both, bottom=run.bottom)
        labels.append(run)
    return labels


def _centred(labels: list[Run], lines: list[Row], evenly: bool) -> list[list[Row]]:
    """Each label's lines, if they all share out above and below it."""
    cells = []
    for label in labels:
        foot = label.top + label.bottom - lines[0][0].top if lines else 0
        cell = [line for line in lines[:_TALLEST] if line[0].bottom < foot + _SLACK]
        if evenly and cell and cell[-1][0].bottom < foot - _SLACK:
            return []
        cells.append(cell)
        lines = lines[len(cell) :]
    return [] if lines else cells


def _from_the_top(labels: list[Run], lines: list[Row]) -> list[list[Row]]:
    tops = [label.top - _SLACK for label in labels]
    if not tops or lines[0][0].top < tops[0]:
        return []
    return [
        [line for line in lines if top <= line[0].top < foot]
        for top, foot in pairwise([*tops, inf])
    ]


def _stacked(lines: list[Row]) -> Row:
    """One run for each column. With no commas, each line of a cell is an item of its own."""
    cells: Row = []
    for run in chain.from_iterable(lines):
        under = (
            at for at, cell in enumerate(cells) if cell.left < run.right and run.left < cell.right
        )
        if (at := next(under, None)) is None:
            cells.append(run)
            continue
        above = cells[at].text
        wraps = "," in above + run.text or not run.text[0].isupper()
        text = re.sub(r"(?<=\w)[-\xad‐]\n(?=[a-z])|(?<=\w-)\n", "", f"{above}\n{run.text}")
        cells[at] = cells[at]._replace(text=text.replace("\n", " " if wraps else "; "))
    return sorted(cells, key=lambda cell: cell.left)
