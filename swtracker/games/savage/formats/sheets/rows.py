"""Reads each row of a sheet as a stat block."""

import re
from collections.abc import Sequence

from swtracker.core.wording import listed, quoted
from swtracker.games.savage.dice.traits import ATTRIBUTES, D4
from swtracker.games.savage.formats import reader
from swtracker.games.savage.formats.reader import literal, vocabulary
from swtracker.games.savage.formats.reader.pieces import Field, field
from swtracker.games.savage.formats.reading import Batch, Reading
from swtracker.games.savage.formats.sheets.grid import Sheet
from swtracker.games.savage.formats.sheets.layout import COLUMNS, Layout, guess_layout
from swtracker.games.savage.formats.text import fields_in

_NOT_FIGURES = ("ignore", "name", "notes", "figure", "tags")


def read_sheet(sheet: Sheet, layout: Layout | None = None) -> Batch:
    guessed = layout is None
    layout = layout or guess_layout(sheet.rows)
    headers = sheet.rows[layout.header_row] if layout.header_row >= 0 else ()
    readings, problems = [], []
    for index in range(layout.header_row + 1, len(sheet.rows)):
        row = sheet.rows[index]
        if row == headers or not "".join(row).strip("-: "):
            continue
        place = f"{sheet.name}, row {index + 1}".removeprefix(", ")
        first = next(filter(None, row))
        if re.fullmatch(r"(?i)(?:grand |sub)?totals?:?|sum|average", first):
            problems.append(f"{quoted(first)} ({place}) was left out: it sums up other rows")
        elif reading := read_row(headers, row, layout, place):
            readings.append(reading)
        else:
            problems.append(f"{quoted(first)} ({place}) was left out: it has no Traits or figures")
    if not readings and not problems:
        problems.append(f"{sheet.name or 'The sheet'} has no rows below its header")
    if guessed and readings and (columns := _left_out(sheet, layout, headers)):
        problems.append(f"Left out, as no part of a stat block: {listed(columns)}")
    return Batch(tuple(readings), tuple(problems))


def _left_out(sheet: Sheet, layout: Layout, headers: Sequence[str]) -> list[str]:
    """The ignored columns that have anything in them."""
    ignored = {index for index, kind in enumerate(layout.columns) if kind == "ignore"}
    body = sheet.rows[layout.header_row + 1 :] if ignored else ()
    filled = {index for row in body for index, cell in enumerate(row) if cell.strip("-: ")}
    titles = {index: quoted(title) for index, title in enumerate(headers) if title}
    return [f"column {titles.get(index, index + 1)}" for index in sorted(ignored & filled)]


def read_row(
    headers: Sequence[str], row: Sequence[str], layout: Layout, place: str = ""
) -> Reading | None:
    titles = [*headers, *[""] * len(layout.columns)]
    cells = [each for each in zip(layout.columns, titles, row, strict=False) if each[2]]
    if all(kind in _NOT_FIGURES for kind, _, _ in cells):
        return None
    fields = [each for cell in cells for each in _fields(*cell, layout)]
    doubts = {
        "The row has more cells than the header, so some may be out of place": (
            headers and any(row[len(headers) :])
        ),
        "Each 4 is read as a d4; if the sheet counts steps, it is a d10": (
            layout.dice == "sides"
            and {cell for kind, _, cell in cells if kind in ATTRIBUTES} == {"4"}
        ),
        "No name was found": all(kind != "name" for kind, _, _ in cells),
    }
    fields += [field("warning", doubt) for doubt, applies in doubts.items() if applies]
    reading = reader.read(fields)
    given = reading.block.model_dump(exclude_unset=True, exclude={*_NOT_FIGURES, "figures"})
    exact = any(kind == "data" for kind, _, _ in cells)
    if not exact and all(value in ({}, ()) for value in given.values()):
        return None
    return reading.but(place=place)


def _fields(kind: str, title: str, cell: str, layout: Layout) -> list[Field]:
    # A spreadsheet is told with an apostrophe that a cell is not a formula.
    cell = re.sub(r"^'(?=[-+=@])", "", cell)
    sealed = literal.QUOTED.sub(literal.seal_quoted, cell)
    if kind == "ignore" or (kind == "skill" and (cell == "0" or vocabulary.is_nothing(cell))):
        return []
    if kind in ATTRIBUTES:
        return [field("attributes", f"{kind.title()} {_die(sealed, layout)}")]
    if kind == "skill":
        return [field("skills", f"{title.replace('_', ' ')} {_die(sealed, layout)}")]
    if kind in vocabulary.LISTED | {"both", "tags"}:
        if "•" not in cell:
            cell = re.sub(r"(?<![,;\s])[ \t]*[\r\n]+", " • " if ":" in cell else ", ", cell)
        return fields_in(f"{COLUMNS[kind]}: {cell}")
    if kind == "text":
        return fields_in(cell)
    if kind == "notes":
        labelled = title and vocabulary.key_of(title) != "notes"
        note = literal.reveal(re.sub(r"\r\n?", "\n", sealed))
        return [field("note", f"{title}: {note}" if labelled else note)]
    if kind == "figure":
        return [field("", sealed, title or "Figure")]
    return [field(kind, _whole(sealed) if kind in vocabulary.NUMBERS else sealed, COLUMNS[kind])]


def _whole(cell: str) -> str:
    """A number without the decimals, exponent or accountant's minus that a cell format gave it."""
    if re.fullmatch(r"(?i)-?\d(?:\.\d+)?e[-+]?0?\d", cell):
        cell = f"{float(cell):.2f}"
    return re.sub(r"^\((\d+)\)$|^(\d+)-$", r"-\1\2", re.sub(r"(?<=\d)[.,]0+$", "", cell))


def _die(cell: str, layout: Layout) -> str:
    cell = _whole(cell)
    if layout.dice == "steps":
        return D4.stepped(int(cell) - 1) if re.fullmatch("[1-9]|1[0-9]", cell) else cell
    return vocabulary.with_d(cell)
