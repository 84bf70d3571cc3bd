"""Reading files or a paste for the preview. It runs off the window's thread."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path

from msgspec import field

from swtracker.app.savage import importing
from swtracker.core.record import Record
from swtracker.core.refusal import Refused
from swtracker.games.savage.formats import files
from swtracker.games.savage.formats.reading import Batch, Progress
from swtracker.games.savage.formats.sheets.grid import Sheet
from swtracker.games.savage.formats.sheets.layout import Layout
from swtracker.games.savage.formats.sheets.rows import read_sheet
from swtracker.ui.kit import picture

_SPREADSHEETS = (".csv", ".tsv", ".xlsx", ".txt")


class Contents(Record):
    batch: Batch = field(default_factory=Batch)
    sheets: Sequence[Sheet] = ()
    """The cells, if it came from a spreadsheet whose columns the GM may map anew."""


def joined(batches: Iterable[Batch]) -> Batch:
    each = list(batches)
    readings = tuple(reading for batch in each for reading in batch.readings)
    return Batch(readings, tuple(problem for batch in each for problem in batch.problems))


def _tried(read: Callable[[], Batch]) -> Batch:
    try:
        return read()
    except Refused as refusal:
        return Batch(problems=(str(refusal),))


def _with_cells(batch: Batch, cells: Callable[[], list[Sheet]]) -> Contents:
    """A sheet that could not be read at all may only need its columns named."""
    if any(reading.source for reading in batch.readings[:1]):
        return Contents(batch)
    try:
        return Contents(batch, [sheet for sheet in cells() if any(map(any, sheet.rows))])
    except Refused:
        return Contents(batch)


def from_text(text: str) -> Contents:
    if not text.strip():
        return Contents()
    return _with_cells(
        _tried(lambda: files.read_pasted(text)), lambda: files.sheets_in_pasted(text)
    )


def from_files(paths: Sequence[Path], progress: Progress) -> Contents:
    def read(path: Path) -> Batch:
        return _tried(lambda: importing.read_any(path, picture.scaled_down, progress))

    if len(paths) > 1:
        return Contents(joined(read(path).named(path.name) for path in paths))
    (path,) = paths
    if path.suffix.lower() not in _SPREADSHEETS:
        return Contents(read(path))
    return _with_cells(
        read(path), lambda: files.sheets_in_file(importing.contents(path), path.name)
    )


def from_cells(sheets: Sequence[Sheet], layouts: Mapping[int, Layout]) -> Contents:
    return Contents(joined(read_sheet(sheets[index], layouts[index]) for index in layouts), sheets)
