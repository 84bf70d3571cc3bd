"""Takes out what would interrupt a stat block: running heads, page numbers and side bars."""

import re
from collections import Counter

from swtracker.games.savage.formats.pdf.columns import Run
from swtracker.games.savage.formats.pdf.pages import Box, Page
from swtracker.games.savage.formats.reader import vocabulary

_MARGIN = 0.08
_MOST_HEADS = 100
SHORTEST_SIDE_BAR = 80
FIGURES = re.compile(r"(?i)\b[dw]\d|(?:pace|parry|toughness|abilities|edges|gear):|^•.*:")
LABELLED = re.compile(r"^•|^\w[^.:]{2,24}:|\w [dw]\d+(?:[,+]|$)|^[dw]\d+")


def body_of(pages: list[Page]) -> list[list[Run]]:
    """The runs of each page that belong to the flow of its text."""
    repeats = Counter(
        key for page in pages for key in {_margin_key(page, run) for run in page.runs}
    )
    # Stat blocks may have boxes of their own, and a part of one may be all prose.
    of_blocks = {
        box.fill
        for page in pages
        for box in page.boxes
        if sum(bool(LABELLED.search(run.text)) for run in page.runs if box.holds(run)) > 1
    }
    bodies = []
    for page in pages:
        side_bars = [
            box for box in page.boxes if box.fill not in of_blocks and _is_prose(page, box)
        ]
        keys = {run: _margin_key(page, run) for run in page.runs}
        repeated = [run for run, key in keys.items() if key and repeats[key] > 1][:_MOST_HEADS]
        text = [run for run, key in keys.items() if key != "#" and run not in repeated]
        # A page's first line may be another page's too, but it stands close to the next.
        for run in repeated:
            if any(_touches(run, each) for each in text):
                text.append(run)
        unboxed = (run for run in text if not any(box.holds(run) for box in side_bars))
        bodies.append([run for run in unboxed if not _is_superscript(page, run)])
    return bodies


def _touches(run: Run, other: Run) -> bool:
    near = max(run.left - other.right, other.left - run.right) < 3 * run.height
    return near and abs(run.top - other.top) < 1.3 * run.height and not run.text.isdecimal()


def _is_superscript(page: Page, run: Run) -> bool:
    """A sheet may print each skill's attribute small beside it."""
    return bool(vocabulary.attribute_named(run.text)) and any(
        -1 < run.left - each.right < 4
        and each.top < run.bottom < each.bottom
        and run.height < 0.85 * each.height
        for each in page.runs
    )


def _is_prose(page: Page, box: Box) -> bool:
    """A title and some lines. A banner behind a name has too few, and a table's row no title."""
    held = sorted(filter(box.holds, page.runs), key=lambda run: run.top)
    if sum(len(run.text) for run in held[1:]) < SHORTEST_SIDE_BAR:
        return False
    first, *others = held
    stands_out = first.bold or first.height > 1.1 * others[-1].height or first.text.isupper()
    return stands_out and all(
        run.bold or run.top > first.top + 1 or run.text.isupper() for run in others
    )


def _margin_key(page: Page, run: Run) -> str:
    """What a running head or page number has in common from page to page."""
    in_margin = run.bottom < page.height * _MARGIN or run.top > page.height * (1 - _MARGIN)
    if run.text.isdecimal() and all(each.bottom <= run.top or each is run for each in page.runs):
        return "#" if in_margin else "a number at the foot"
    if not in_margin or run.text == "•" or FIGURES.search(run.text):
        return ""
    return re.sub(r"\d+", "#", run.text)
