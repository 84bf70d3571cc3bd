"""Takes the text and its positions out of a PDF with pdfium."""

import ctypes
import io
import math
import re
from collections.abc import Iterator
from contextlib import closing
from itertools import islice
from typing import Any, NamedTuple

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from swtracker.core.refusal import Refused
from swtracker.games.savage.formats import limits
from swtracker.games.savage.formats.pdf.columns import Run
from swtracker.games.savage.formats.pdf.streams import check_streams
from swtracker.games.savage.formats.reading import Progress, report

_HYPHENS = {0x02: "-", 0xFFFE: "-"}
"""How pdfium reports a hyphen at the end of a line."""
_MOST_SHAPES = 2000
_BOLD = re.compile(rb"(?i)bold|black|heavy|demi|medi(?!um)|bx\d")
_DINGBATS = re.compile(rb"(?i)dings|dingbat|ornament")
"""Such a font's bullet or Wild Card mark comes out as an arbitrary letter."""


class Box(NamedTuple):
    left: float
    right: float
    top: float
    bottom: float
    fill: tuple[int, ...]

    def holds(self, run: Run) -> bool:
        middle = (run.top + run.bottom) / 2
        return (
            self.left - 2 < run.left
            and run.right < self.right + 2
            and self.top < middle < self.bottom
        )


class Page(NamedTuple):
    runs: list[Run]
    height: float = 0
    boxes: tuple[Box, ...] = ()
    scanned: bool = False
    damaged: bool = False


def _opened(data: bytes) -> Any:
    """An encrypted file that asks for no password is measured and read as a decrypted copy."""
    check_streams(data)
    try:
        document = pdfium.PdfDocument(data)
        if raw.FPDF_GetSecurityHandlerRevision(document.raw) < 0:
            return document
        with closing(document):
            document.save(copy := io.BytesIO(), flags=raw.FPDF_REMOVE_SECURITY)
        check_streams(data := copy.getvalue())
        return pdfium.PdfDocument(data)
    except pdfium.PdfiumError as error:
        if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
            raise Refused("The PDF is locked with a password; open it and paste its text") from None
        raise Refused("The PDF is damaged or cut short") from None


def pages(data: bytes, progress: Progress | None) -> list[Page]:
    with closing(_opened(data)) as document:
        limits.check_count(len(document), limits.PAGES, "PDF", "pages")
        read, characters = [], 0
        for index in range(len(document)):
            read.append(page := _page(document, index))
            characters += sum(len(run.text) for run in page.runs)
            limits.check_count(characters, limits.PDF_CHARACTERS, "PDF", "characters")
            report(progress, len(read), len(document))
        return read


def _page(document: Any, index: int) -> Page:
    try:
        page = document[index]
        # What was typed into a form is not among a page's text until it is flattened.
        if document.get_formtype() and raw.FPDFPage_Flatten(page.raw, raw.FLAT_NORMALDISPLAY):
            page.close()
            page = document[index]
        top = page.get_cropbox()[3]
        runs = _runs(page.get_textpage(), top)
        boxes = tuple(_boxes(page, top))
    except pdfium.PdfiumError:
        return Page([], damaged=True)
    pictured = not runs and any(page.get_objects(filter=[raw.FPDF_PAGEOBJ_IMAGE]))
    result = Page(runs, page.get_height(), boxes, pictured)
    page.close()
    return result


def _runs(text: Any, page_top: float) -> list[Run]:
    runs: list[Run] = []
    letters: list[list[int]] = []
    box = raw.FS_RECTF()
    spaced = False
    limits.check_count(text.count_chars(), limits.PAGE_CHARACTERS, "PDF", "characters on a page")
    for index in range(text.count_chars()):
        code = raw.FPDFText_GetUnicode(text.raw, index)
        char = _HYPHENS.get(code) or chr(code if code <= 0x10FFFF else 0xFFFD)
        if char.isspace() or not code or not raw.FPDFText_GetLooseCharBox(text.raw, index, box):
            spaced = True
            continue
        new = Run(char, box.left, box.right, page_top - box.top, page_top - box.bottom)
        if runs and _continues(last := runs[-1], new):
            # A bullet or a hyphen may have any height.
            tall = new if char.isalnum() else last
            words = last.text + (" " if spaced else "") + char
            runs[-1] = Run(words, last.left, max(new.right, last.right), tall.top, tall.bottom)
        else:
            runs.append(new._replace(text="•") if _DINGBATS.search(_font(text, index)) else new)
            letters.append([])
        if char.isalnum():
            letters[-1].append(index)
        spaced = False
    return [_styled(text, run, each, page_top) for run, each in zip(runs, letters, strict=True)]


def _boxes(page: Any, page_top: float) -> Iterator[Box]:
    """The shapes that are large enough to hold a side bar, and too small to be the paper."""
    shapes = page.get_objects(filter=[raw.FPDF_PAGEOBJ_PATH], max_depth=1)
    sides: dict[tuple[int, int], float] = {}
    for shape in islice(shapes, _MOST_SHAPES):
        left, bottom, right, top = shape.get_bounds()
        if not 30 < top - bottom < page.get_height() * 0.7:
            continue
        # A frame may be drawn one side at a time.
        if right - left < 5:
            other = sides.setdefault((round(top), round(bottom)), left)
            left, right = min(left, other), max(right, other)
        if right - left > 60:
            colour = [ctypes.c_uint() for _ in "rgba"]
            raw.FPDFPageObj_GetFillColor(shape.raw, *colour)
            fill = tuple(each.value for each in colour)
            yield Box(left, right, page_top - top, page_top - bottom, fill)


def _continues(run: Run, new: Run) -> bool:
    height = max(run.height, new.height)
    level = abs(run.top + run.bottom - new.top - new.bottom) < height
    raised = (
        new.text.isalpha() and new.bottom < run.bottom - height / 5 and new.height < 0.8 * height
    )
    return level and not raised and -height < new.left - run.right < run.widest_space * height


def _font(text: Any, index: int) -> bytes:
    name = ctypes.create_string_buffer(128)
    raw.FPDFText_GetFontInfo(text.raw, index, name, len(name), None)
    return name.value


def _styled(text: Any, run: Run, letters: list[int], page_top: float) -> Run:
    """The run with its weight, and the height of its type. A letter's own box varies."""
    if not letters:
        return run
    first, middle, last = letters[0], letters[len(letters) // 2], letters[-1]
    bold = all(_BOLD.search(_font(text, index)) for index in (first, middle, last))
    font = _font(text, last).decode("latin-1").rpartition("+")[2]
    face = re.split(r"[-,\d]", font)[0] + ("/" if re.search("(?i)ital|obli", font) else "")
    run = run._replace(bold=bold, face=face)
    matrix, x, y = raw.FS_MATRIX(), ctypes.c_double(), ctypes.c_double()
    raw.FPDFText_GetMatrix(text.raw, last, matrix)
    raw.FPDFText_GetCharOrigin(text.raw, last, x, y)
    size = raw.FPDFText_GetFontSize(text.raw, last) * math.hypot(matrix.c, matrix.d)
    # A bitmap font has a size of its own choosing.
    if not run.height / 2 < size < run.height * 2:
        return run
    baseline = page_top - y.value
    return run._replace(top=baseline - 0.85 * size, bottom=baseline + 0.25 * size)
