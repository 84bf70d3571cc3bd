"""The way in for a file or a paste of any kind. What it holds matters more than what it is called.

Each function raises Refused, naming the cause, if it finds no stat block at all.
"""

import re

from swtracker.core.decoding import decode
from swtracker.core.refusal import Refused
from swtracker.core.wording import quoted
from swtracker.games.savage.formats import archives
from swtracker.games.savage.formats.limits import check_size
from swtracker.games.savage.formats.reading import Batch, Progress, Reading
from swtracker.games.savage.formats.records import documents
from swtracker.games.savage.formats.sheets import grid
from swtracker.games.savage.formats.sheets.grid import Sheet
from swtracker.games.savage.formats.sheets.layout import HEADER_ROWS, header_score, known_kind
from swtracker.games.savage.formats.sheets.rows import read_sheet
from swtracker.games.savage.formats.text import read_blocks

SUFFIXES = (
    *("txt", "md", "markdown", "html", "htm", "pdf", "docx", "odt"),
    *("json", "db", "yaml", "yml", "xml", "mod", "csv", "tsv", "xlsx"),
)
"""For a file dialog's filter, and to choose among the files in a folder."""

_ZIP = b"PK\x03\x04"
_UNREADABLE = {
    b"\xd0\xcf\x11\xe0": "is an old or locked Office file; save it as xlsx, docx or PDF",
    b"{\\rtf": "is rich text; save it as docx or plain text",
    b"SQLite format": "is a database; export its stat blocks as CSV or JSON",
    **dict.fromkeys(
        (b"Rar!", b"7z\xbc", b"\x1f\x8b"), "is an archive; unpack it and import the folder"
    ),
    **dict.fromkeys(
        (b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"RIFF"), "is a picture, which has no text to read"
    ),
}
# JSON copied from a chat or a script can come in a code fence or under a comment.
_JSON = re.compile(
    r"\ufeff?\s*+(?>(?:(?:```\w*|//[^\n]*|/\*[^*]*\*/)\s*+)*)"
    r'(\{\s*["}]|\[\s*(?:\{|\]|\[\s*[\[{"]))'
)
_XML = re.compile(
    r"\ufeff?\s*+(?:<\?xml[^>]*>\s*+)?(?:<!DOCTYPE )?<?(?<=[< ])(?:root|npc|character)\b"
)
_A_BLOCK = re.compile(r"(?im)^[#*>• -]*attributes\**(?::|\s*$)")
_NO_ATTRIBUTES = re.compile(r"Attributes:\W*?(?:\w+ )?(?:[-–—]|n/a)")
_STARTS_WITH = re.compile(r"(?i)\b(?:start|begin)s? (?:with|at)\b|\b\d+ (?:\w+ )?points\b")
_OF_WEAPONS = {"", "name", "parry", "notes", "armor", "figure", "ignore"}
"""The columns that a character's table of weapons may have too."""
_FOUNDRY_YAML = re.compile(r"(?m)^(?:system|data):\s*$")


class NothingFound(Refused):
    """The file could be read, but has no stat block."""


def read_file(data: bytes, filename: str, progress: Progress | None = None) -> Batch:
    """`progress` follows a PDF's pages or a text's blocks. It can stop them with Cancelled."""
    check_size(filename, len(data))
    base = re.split(r"[/\\]", filename)[-1]
    stem, suffix = base.rpartition(".")[0] or base, _suffix(base)
    if b"%PDF-" in data[:1024]:
        from swtracker.games.savage.formats.pdf import read_pdf

        batch = _readable(read_pdf(data, stem, progress))
    elif not data.startswith(_ZIP):
        batch = _read_text(_text_of(data, base), stem, suffix, progress)
    elif (kind := archives.kind_of(data, base)) == "workbook":
        batch = _read_sheets(grid.from_workbook(data))
    else:
        text = archives.text_of(data, kind)
        check_size("", len(text))
        batch = _read_text(text, stem, "", progress)
    return _checked(batch, quoted(base))


def read_pasted(text: str) -> Batch:
    """Stat block text, Markdown, HTML, JSON, YAML or cells copied from a spreadsheet."""
    check_size("", len(text))
    return _checked(_read_text(text, "", ""), "the text")


def sheets_in_file(data: bytes, filename: str) -> list[Sheet]:
    """The cells, for a preview of the column mapping. Empty if the file is not a spreadsheet."""
    check_size(filename, len(data))
    if data.startswith(_ZIP):
        return grid.from_workbook(data) if archives.kind_of(data, filename) == "workbook" else []
    if b"%PDF-" in data[:1024]:
        return []
    return _sheets(_text_of(data, filename), _suffix(filename))


def sheets_in_pasted(text: str) -> list[Sheet]:
    check_size("", len(text))
    return _sheets(text, "")


def _suffix(filename: str) -> str:
    return filename.rpartition(".")[2].casefold()


def _text_of(data: bytes, filename: str) -> str:
    # A file that is only called a PDF gets no more room than other text.
    check_size("", len(data))
    for start, reason in _UNREADABLE.items():
        if data.startswith(start):
            raise Refused(f"{quoted(filename)} {reason}")
    if _suffix(filename) == "ldb" or b"!actors!" in data[:200].partition(b"{")[0]:
        raise Refused(
            "This is part of a Foundry database; in Foundry, use Export Data on the actor"
        )
    text = decode(data, f"{quoted(filename)} is not text, a PDF, a document or a workbook")
    if not text.strip():
        raise NothingFound(f"{quoted(filename)} is empty")
    return text


def _read_text(text: str, name: str, suffix: str, progress: Progress | None = None) -> Batch:
    if found := _JSON.match(text):
        return documents.read_json(text[found.start(1) :].rstrip("`\r\n "), name)
    if _XML.match(text):
        return documents.read_xml(text, name)
    if suffix in ("yaml", "yml") or (_FOUNDRY_YAML.search(text) and "sides:" in text):
        return documents.read_yaml(text, name)
    from_cells = _read_sheets(_sheets(text, suffix))
    if from_cells.readings:
        return from_cells
    readings = read_blocks(text, name, progress)
    return _readable(Batch(tuple(readings))) if readings else from_cells


def _readable(batch: Batch) -> Batch:
    readings = batch.readings
    problems = [
        f"{quoted(each.block.name)} was left out: none of its Traits or figures could be read"
        for each in readings
        if _is_unreadable(each)
    ]
    kept = tuple(each for each in readings if not _is_unreadable(each))
    return Batch(kept, (*batch.problems, *problems))


def _is_unreadable(reading: Reading) -> bool:
    """A block with no figures at all counts only if it says so, as our exports do."""
    block = reading.block
    if block.attributes or block.vehicle:
        # The rules for making a character list the dice that everyone starts with.
        untrained = {*block.attributes.values(), *block.skills.values()} == {"d4"}
        return untrained and block.toughness is None and bool(_STARTS_WITH.search(block.notes))
    # Rules about the figures have their labels too, but little after them that can be read.
    if read := len(block.skills) + sum(map(bool, (block.pace, block.parry, block.toughness))):
        return len(reading.faults) > 2 * read
    says_so = _NO_ATTRIBUTES.search(reading.source, reading.start)
    return bool(reading.faults) or not says_so


def _sheets(text: str, suffix: str) -> list[Sheet]:
    if suffix not in ("csv", "tsv"):
        # A note may have a table of foes as well as whole blocks.
        if _JSON.match(text) or _A_BLOCK.search(text):
            return []
        if not any(map(_is_header_with_names, grid.from_text(text[:20_000]).rows[:HEADER_ROWS])):
            return []
    return [grid.from_text(text)]


def _is_header_with_names(row: tuple[str, ...]) -> bool:
    """Without the file's word for it, only such a row makes text a sheet."""
    if header_score(row) < 3 or any(re.search(r"\bd\d|: ?\d", cell) for cell in row):
        return False
    kinds = set(map(known_kind, row))
    return "name" in kinds and not kinds <= _OF_WEAPONS


def _read_sheets(sheets: list[Sheet]) -> Batch:
    readings: list[Reading] = []
    problems: list[str] = []
    for sheet in sheets:
        if max(map(header_score, sheet.rows[:HEADER_ROWS]), default=0) >= 2:
            batch = read_sheet(sheet)
            readings += batch.readings
            problems += batch.problems
        elif sheet.hidden:
            problems.append(f"The sheet {quoted(sheet.name)} was left out: it is hidden")
        elif any(map(any, sheet.rows)):
            which = f"The sheet {quoted(sheet.name)}" if sheet.name else "The sheet"
            problems.append(
                f"{which} has no header row with columns such as Name, Agility or Parry"
            )
    return Batch(tuple(readings), tuple(problems))


def _checked(batch: Batch, what: str) -> Batch:
    if batch.readings:
        return batch
    reason = ". ".join(batch.problems[:3]) or "One has lines such as “Attributes:” and “Toughness:”"
    raise NothingFound(f"No stat block was found in {what}. {reason}")
