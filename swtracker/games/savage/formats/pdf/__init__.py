"""Stat blocks in a PDF."""

from bisect import bisect_right
from itertools import accumulate

from swtracker.core.refusal import Refused
from swtracker.core.wording import listed
from swtracker.games.savage.formats.pdf.body_text import body_of
from swtracker.games.savage.formats.pdf.columns import reading_order
from swtracker.games.savage.formats.pdf.lines import as_markdown
from swtracker.games.savage.formats.pdf.pages import Page, pages
from swtracker.games.savage.formats.reading import Batch, Progress, held_at
from swtracker.games.savage.formats.text import read_blocks

_SAVAGED_US = (
    "This is a Savaged.us sheet; for the whole character, use that site's generic JSON export"
)


def read_pdf(data: bytes, fallback_name: str, progress: Progress | None = None) -> Batch:
    read = pages(data, progress)
    if not any(page.runs for page in read):
        raise Refused(
            "The PDF is scanned or empty: it has no text. Run text recognition (OCR) on it"
        )
    texts = as_markdown(reading_order(body_of(read)))
    starts = list(accumulate(map(len, texts), initial=0))
    text = "".join(texts)
    blocks = read_blocks(text, fallback_name, held_at(progress, len(read), len(read)), book=True)
    readings = [each.but(place=f"page {bisect_right(starts, each.start)}") for each in blocks]
    problems = _unread_pages(read)
    if "savaged.us" in text.casefold():
        problems += (_SAVAGED_US,)
    return Batch(tuple(readings), problems)


def _unread_pages(read: list[Page]) -> tuple[str, ...]:
    numbers = {
        "Scanned pages have no text to read": [n for n, page in enumerate(read, 1) if page.scanned],
        "Damaged pages were left out": [n for n, page in enumerate(read, 1) if page.damaged],
    }
    return tuple(f"{why}: {listed(map(str, each))}" for why, each in numbers.items() if each)
