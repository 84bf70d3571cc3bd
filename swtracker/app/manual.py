"""The manual that comes with the program: its pages, as HTML, and searching them."""

import html
import re
from itertools import pairwise
from pathlib import Path

from markdown_it import MarkdownIt

from swtracker.core.record import Record
from swtracker.core.refusal import Refused
from swtracker.storage import paths

FRONT = "docs/README.md"
_MARKDOWN = MarkdownIt("commonmark").enable("table")
_PAGE_LINK = re.compile(r"\[([^\]]+)\]\(([^)#]+\.md)\)")


class Place(Record):
    page: str
    """Its path within the manual."""
    title: str
    heading: str = ""

    @property
    def anchor(self) -> str:
        return anchor(self.heading)


def anchor(heading: str) -> str:
    """As GitHub makes them, so that one link serves there and here."""
    return re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-")


def file(page: str) -> Path:
    return paths.manual() / page


def text(page: str) -> str:
    try:
        return file(page).read_text(encoding="utf-8")
    except OSError:
        raise Refused(f"The manual's page {page} is missing from {paths.manual()}") from None


def contents() -> list[Place]:
    """The front page, and those that it links to."""
    pages = [Place(f"docs/{page}", title) for title, page in _PAGE_LINK.findall(text(FRONT))]
    return [Place(FRONT, "The GM's guide"), *pages]


def search(query: str) -> list[Place]:
    """The sections that have every word, in order, but those with them in their titles first."""
    words, found = query.casefold().split(), []
    for page in contents():
        for heading, body in sections(page.page):
            titles = f"{page.title} {heading}".casefold()
            whole = f"{titles} {body.casefold()}"
            if all(word in whole for word in words):
                rank = sum(word in titles for word in words)
                found.append((rank, Place(page.page, page.title, heading)))
    return [place for _, place in sorted(found, key=lambda each: each[0], reverse=True)]


def sections(page: str) -> list[tuple[str, str]]:
    """Each heading, with the text under it."""
    found: list[tuple[str, str]] = []
    tokens = _MARKDOWN.parse(text(page))
    for before, token in pairwise(tokens):
        if before.type == "heading_open":
            found.append((token.content.replace("`", ""), ""))
        elif found and token.content:
            found[-1] = (found[-1][0], f"{found[-1][1]} {token.content}")
    return found


def as_html(page: str) -> str:
    if not page.endswith(".md"):
        return f"<pre>{html.escape(text(page))}</pre>"
    tokens = _MARKDOWN.parse(text(page))
    for token, after in pairwise(tokens):
        if token.type == "heading_open":
            token.attrSet("id", anchor(after.content))
    return str(_MARKDOWN.renderer.render(tokens, _MARKDOWN.options, {}))
