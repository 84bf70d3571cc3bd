"""Finding pages, and the lines on them that a few words mean."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

from swtracker.core.names import fold
from swtracker.games.savage.model.world import World
from swtracker.games.savage.views.reference import templates
from swtracker.games.savage.views.reference.page import Block, Grid, Page

_ENDING = re.compile(r"(?<=\w{3})(?:ies|y|(?<!s)s)$")
_NAMED = 3
_SPELLINGS = {
    "armour": "armor",
    "manoeuvre": "maneuver",
    "paralys": "paralyz",
    "defence": "defense",
}


@lru_cache(maxsize=4096)
def _words(text: str) -> tuple[str, ...]:
    text = fold(text).replace("'", "")
    for british, american in _SPELLINGS.items():
        text = text.replace(british, american)
    # Plurals are dropped, so that Benny finds Bennies and Wounds finds Wound.
    return tuple(_ENDING.sub("", word) for word in re.findall(r"\w+", text))


def _has(wanted: Sequence[str], text: str) -> bool:
    words = _words(text)
    return all(any(word.startswith(each) for word in words) for each in wanted)


def _matching(page: Page, wanted: Sequence[str]) -> Iterator[Block]:
    own = [word for word in wanted if not _has([word], page.title)]
    for block in page.blocks:
        if isinstance(block, str):
            if _has(own, block):
                yield block
        elif rows := tuple(row for row in block.rows if _has(own, " ".join(row))):
            by_label = sorted(rows, key=lambda row: not _has(own, row[0]))
            yield block.but(rows=tuple(by_label))


def _ranked(page: Page, wanted: tuple[str, ...]) -> tuple[int, Page]:
    """Lower is better. Up to `_NAMED`, the words name the page or one of its rows."""
    title, keywords = _words(page.title), _words(page.keywords)
    if title == wanted:
        return 0, page
    part = page.but(blocks=tuple(_matching(page, wanted)), partial=True)
    labels = [row[0] for block in part.blocks if isinstance(block, Grid) for row in block.rows]
    tests = (
        (set(wanted) <= set(title), page),
        (set(wanted) <= {*title, *keywords}, page),
        (any(_words(label) == wanted for label in labels), part),
        (_has(wanted, page.title), page),
        (_has(wanted, f"{page.title} {page.keywords}"), page),
        (any(_has(wanted, label) for label in labels), part),
    )
    return next(((rank, shown) for rank, (met, shown) in enumerate(tests, 1) if met), (9, part))


def find(world: World, query: str, *, named: bool = False) -> list[Page]:
    """Best first. With `named`, a mere mention is not enough."""
    wanted = _words(query)[:12]
    ranked = [_ranked(page, wanted) for page in templates.pages(world)] if wanted else []
    ranked.sort(key=lambda pair: pair[0])
    return [page for rank, page in ranked if page.blocks and (rank <= _NAMED or not named)]


def lines(page: Page) -> Iterator[str]:
    """As plain text."""
    for block in page.blocks:
        if isinstance(block, str):
            yield block
            continue
        if block.heads:
            yield " | ".join(block.heads)
        yield from ((" | " if block.heads else ": ").join(row) for row in block.rows)
