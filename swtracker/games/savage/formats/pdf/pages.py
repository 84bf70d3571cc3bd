"""Takes the text and its positions out of a PDF with pdfium."""

import ctypes
import re
from collections.abc import Generator
from typing import Any, NamedTuple

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from swtracker.core.refusal import Refused
from swtracker.games.savage.formats import limits
from swtracker.games.savage.formats.pdf.columns import Run

_HYPHENS = {0x02: "-", 0xFFFE: "-"}
"""How pdfium reports a hyphen at the end of a line."""


class Page(NamedTuple):
    runs: list[Run]
    height: float = 0
    scanned: bool = False
    damaged: bool = False


def pages(data: bytes) -> Generator[tuple[Page, int], None, None]:
    """Each page in turn, with the number of pages."""
    try:
        document = pdfium.PdfDocument(data)
    except pdfium.PdfiumError as error:
        if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
            raise Refused("The PDF is locked with a password; open it and paste its text") from None
        raise Refused("The PDF is damaged or cut short") from None
    try:
        limits.check_count(len(document), limits.PAGES, "PDF", "pages")
        characters = 0
        for index in range(len(document)):
            page = _page(document, index)
            characters += sum(len(run.text) for run in page.runs)
            limits.check_count(characters, limits.PDF_CHARACTERS, "PDF", "characters")
            yield page, len(document)
    finally:
        document.close()


def _page(document: Any, index: int) -> Page:
    try:
        page = document[index]
        runs = _runs(page.get_textpage(), page.get_cropbox()[3])
    except pdfium.PdfiumError:
        return Page([], damaged=True)
    pictured = not runs and any(page.get_objects(filter=[raw.FPDF_PAGEOBJ_IMAGE]))
    result = Page(runs, page.get_height(), pictured)
    page.close()
    return result


def _runs(text: Any, page_top: float) -> list[Run]:
    runs: list[Run] = []
    box = raw.FS_RECTF()
    spaced = False
    limits.check_count(text.count_chars(), limits.PAGE_CHARACTERS, "PDF", "characters on a page")
    for index in range(text.count_chars()):
        code = raw.FPDFText_GetUnicode(text.raw, index)
        char = _HYPHENS.get(code) or chr(code if code <= 0x10FFFF else 0xFFFD)
        if char.isspace() or not code or not raw.FPDFText_GetLooseCharBox(text.raw, index, box):
            spaced = True
            continue
        top, bottom = page_top - box.top, page_top - box.bottom
        last = runs[-1] if runs else None
        if (
            last
            and last.top < (top + bottom) / 2 < last.bottom
            and -last.height < box.left - last.right < 0.8 * last.height
        ):
            # The last character sets the height, since the first may be a bullet or a drop capital.
            runs[-1] = Run(last.text + " " * spaced + char, last.left, box.right, top, bottom)
        else:
            runs.append(
                Run("•" if _is_dingbat(text, index) else char, box.left, box.right, top, bottom)
            )
        spaced = False
    return runs


def _is_dingbat(text: Any, index: int) -> bool:
    """A picture font's bullet or Wild Card mark comes out as an arbitrary letter."""
    name = ctypes.create_string_buffer(128)
    raw.FPDFText_GetFontInfo(text.raw, index, name, len(name), None)
    return bool(re.search(rb"(?i)dings|dingbat|ornament", name.value))
