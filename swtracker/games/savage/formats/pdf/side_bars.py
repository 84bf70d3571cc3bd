"""Takes out the side bars that have no box: a title and some prose, where a block goes on after."""

from collections import Counter
from collections.abc import Callable
from itertools import pairwise

from swtracker.games.savage.formats.pdf.body_text import LABELLED, SHORTEST_SIDE_BAR
from swtracker.games.savage.formats.pdf.columns import Row, Run
from swtracker.games.savage.formats.reader import names, vocabulary

Style = tuple[str, int]
_OPENING = {"attributes", "size", "handling", "speeds", "top_speed", "kind", "name"}
"""What a block may start with."""


def without_side_bars(pages: list[list[Row]], is_title: Callable[[Run], bool]) -> list[list[Row]]:
    """Their rows are left empty, so that the room they took is not seen as a paragraph's end."""
    lines = [row[0] for rows in pages for row in rows]
    in_tables = {id(row[0]) for rows in pages for row in rows if len(row) > 1}
    titles = [at for at, line in enumerate(lines) if is_title(line) and not _heads_a_part(line)]
    titles = [at for at in titles if id(lines[at]) not in in_tables]
    passages = [lines[start:end] for start, end in pairwise([*titles, len(lines)])]
    named = Counter(_style(each[0]) for each in passages if "attributes" in map(_key, each))
    of_names = max(named, key=named.__getitem__, default=None)
    dropped: set[int] = set()
    styles: set[Style] = set()
    # Those that break into a block show how the book sets the titles of the others.
    for _ in range(2):
        kept: list[Run] = []
        for passage in passages:
            side_bar = _side_bar(passage, kept, of_names, styles)
            if side_bar and not in_tables & set(map(id, side_bar)):
                dropped.update(map(id, side_bar))
                styles.add(_style(side_bar[0]))
                kept = kept + passage[len(side_bar) :]
            else:
                kept = passage
    return [[[] if id(row[0]) in dropped else row for row in rows] for rows in pages]


def _key(line: Run) -> str:
    return vocabulary.key_of(line.text.partition(":")[0])


def _heads_a_part(line: Run) -> bool:
    return bool(_key(line)) or names.is_section(line.text)


def _style(line: Run) -> Style:
    return line.face, round(line.height * 2)


def _side_bar(
    passage: list[Run], before: list[Run], of_names: Style | None, styles: set[Style]
) -> list[Run]:
    """The lines of the side bar that a passage starts with. `before` is the text since a name."""
    labels = (at for at, line in enumerate(passage) if _key(line) or LABELLED.search(line.text))
    labelled = next(filter(None, labels), len(passage))
    length = _length(passage, labelled)
    if not before or sum(len(line.text) for line in passage[1:length]) < SHORTEST_SIDE_BAR:
        return []
    had = set(map(_key, before))
    set_apart = _style(passage[1]) not in map(_style, before[1:] + passage[length:])
    key = _key(passage[labelled]) if labelled < len(passage) else ""
    following = passage[length].text if length < len(passage) else ""
    if "attributes" not in had:
        under_a_name = _style(before[0]) == of_names != _style(passage[0])
        interrupts = under_a_name and (set_apart or following[:1].islower())
    elif key:
        interrupts = key not in had | _OPENING
    elif "attributes" in map(_key, passage):
        interrupts = False
    else:
        unfinished = following[:1].islower() or before[-1].text.endswith((",", "-"))
        another_ability = "abilities" in had and labelled == length < len(passage)
        titled_so = _style(passage[0]) in styles - {of_names}
        is_chapter = passage[0].height > before[0].height + 0.5
        interrupts = unfinished or (not is_chapter and (set_apart or another_ability or titled_so))
    return passage[:length] if interrupts else []


def _length(passage: list[Run], labelled: int) -> int:
    """Its prose ends where the type changes, or else at the last gap before any figures."""
    prose = range(2, min(labelled + 1, len(passage)))
    changes = [at for at in prose if _style(passage[at]) != _style(passage[1])]
    steps = ((at, passage[at].top - passage[at - 1].top) for at in prose)
    gaps = [at for at, step in steps if not 0 < step < 1.5 * passage[at].height]
    return changes[0] if changes else gaps[-1] if gaps else labelled
