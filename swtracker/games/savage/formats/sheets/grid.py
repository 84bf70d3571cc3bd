"""The cells of a CSV file or a workbook, as text."""

import csv
import io
import re
from collections.abc import Sequence
from itertools import islice, zip_longest
from typing import Any

from swtracker.core.record import Record
from swtracker.core.refusal import Refused
from swtracker.games.savage.formats import limits
from swtracker.games.savage.formats.sheets.layout import HEADER_ROWS, Rows, header_score
from swtracker.games.savage.formats.text import translation

SEPARATORS = ",;\t|"


class Sheet(Record):
    name: str
    rows: Rows
    hidden: bool = False
    """A hidden sheet's rows are not read."""


def from_text(text: str) -> Sheet:
    """Unless the text declares its separator, the one that makes the best header is used."""
    separator = ""
    text = re.sub("^\ufeff|[\0\ud800-\udfff]", "", text)
    if declared := re.match(r'"?sep=(.)"?[\r\n]+', text):
        text, separator = text[declared.end() :], declared[1]
    # A cell is bounded by the size of the file, which has been checked.
    csv.field_size_limit(limits.TEXT_BYTES)

    def score(each: str) -> tuple[int, int]:
        rows = _upright(_split(text[:200_000], each, HEADER_ROWS))
        return max(map(header_score, rows), default=0), max(map(len, rows), default=0)

    separator = separator or max(SEPARATORS, key=score)
    limits.check_count(text.count(separator), limits.CELLS, "sheet", "cells")
    rows = _split(text, separator, limits.ROWS + 1)
    limits.check_count(len(rows), limits.ROWS, "sheet", "rows")
    return Sheet("", _upright(rows))


def _split(text: str, separator: str, most: int) -> Rows:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
    try:
        return tuple(tuple(cell.strip() for cell in row) for row in islice(reader, most))
    except csv.Error as error:
        raise Refused(f"Line {reader.line_num} cannot be read as CSV: {error}") from None


def _in_english(rows: Rows) -> Rows:
    """Translates the header, across or down, and the cells that have dice."""
    first_column = [row[0] for row in rows[:100] if row]
    edge = "\n".join("|".join(row[:200]) + "|" for row in [*rows[:HEADER_ROWS], first_column])
    if not (glossary := translation.glossary_for(edge[:50_000])):
        return rows
    english = translation.cell_translator(glossary)

    def is_header(cells: Sequence[str]) -> bool:
        return header_score([english(cell, True) for cell in cells[:200]]) > 2

    down = is_header(first_column)
    across = next((row for row in rows[:HEADER_ROWS] if is_header(row)), None)
    return tuple(
        tuple(english(cell, row is across or (down and not at)) for at, cell in enumerate(row))
        for row in rows
    )


def _upright(rows: Rows) -> Rows:
    """Turns a sheet with a character in each column into one with a character in each row."""
    rows = _in_english(rows)
    across = max(map(header_score, rows[:HEADER_ROWS]), default=0)
    down = header_score([row[0] for row in rows[:100] if len(row) > 1])
    if down < 4 or across > 2 or len(rows) * max(map(len, rows)) > limits.CELLS:
        return rows
    return tuple(zip_longest(*rows, fillvalue=""))


def from_workbook(data: bytes) -> list[Sheet]:
    """The sheets of an xlsx file, with the last calculated value of each formula."""
    import openpyxl

    with limits.refusing_damage("workbook"):
        return _sheets(openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True))


def _sheets(book: Any) -> list[Sheet]:
    sheets = []
    cells = 0
    for sheet in book.worksheets:
        if sheet.sheet_state != "visible":
            sheets.append(Sheet(sheet.title, (), hidden=True))
            continue
        # The size that a sheet declares is often wrong, and rows would be padded out to it.
        sheet.reset_dimensions()
        rows = []
        for row in sheet.iter_rows(values_only=True):
            cells += len(row) or 1
            limits.check_count(cells, limits.CELLS, "workbook", "cells")
            rows.append(tuple(map(_text, row)))
            if any(rows[-1]):
                limits.check_count(len(rows), limits.ROWS, "sheet", "rows")
        sheets.append(Sheet(sheet.title, _upright(tuple(rows))))
    return sheets


def _text(value: Any) -> str:
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return "" if value is None else str(value).strip()
