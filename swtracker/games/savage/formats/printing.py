"""Stat blocks as HTML for the printer, in the small subset that Qt's rich text also knows."""

from collections.abc import Iterable
from html import escape

from swtracker.games.savage.formats import export
from swtracker.games.savage.formats.reader import literal
from swtracker.games.savage.model.statblock import StatBlock
from swtracker.games.savage.model.world import World
from swtracker.games.savage.stats import derived

_STYLE = """
body { font-size: 10pt; color: black; }
h2 { font-size: 13pt; margin-top: 16px; margin-bottom: 3px; }
p { margin-top: 1px; margin-bottom: 1px; }
p.item { margin-left: 14px; text-indent: -8px; }
div { page-break-inside: avoid; }
"""


def as_html(
    blocks: Iterable[StatBlock], title: str = "", preface: str = "", world: World | None = None
) -> str:
    """The campaign's edition decides the figures that a block leaves out."""
    heading = f"<h1>{escape(title)}</h1>\n" if title else ""
    heading += "".join(f"<p>{escape(line)}</p>\n" for line in preface.splitlines() if line)
    head = f'<meta charset="utf-8"><title>{escape(title)}</title><style>{_STYLE}</style>'
    body = heading + "\n".join(_block(block, world) for block in blocks)
    return f"<!DOCTYPE html>\n<html><head>{head}</head><body>\n{body}\n</body></html>\n"


def _block(block: StatBlock, world: World | None) -> str:
    # Nobody can work a figure out for the GM on paper, so the derived ones are printed.
    block = block.but(toughness=derived.toughness(block, world))
    if not block.vehicle:
        block = block.but(pace=derived.pace(block, world), parry=derived.parry(block, world))
    parts = [f"<h2>{escape(block.name)}{' (Wild Card)' if block.wild_card else ''}</h2>"]
    parts += [f"<p><i>{escape(note)}</i></p>" for note in block.notes.splitlines() if note]
    parts += map(_line, export.lines(block))
    return "<div>" + "\n".join(parts) + "</div>"


def _line(line: export.Line) -> str:
    label, value = line[0]
    if value.startswith("• "):
        # A list's own bullets are drawn as shapes, and are lost when text is copied from the PDF.
        items = "".join(map(_item, value.split("\n")))
        return f"<p><b>{_words(label)}:</b></p>{items}"
    return (
        f"<p>{'; '.join(f'<b>{_words(label)}:</b> {_words(value)}' for label, value in line)}</p>"
    )


def _item(text: str) -> str:
    name, colon, rest = _words(text).partition(": ")
    return f'<p class="item"><b>{name}{colon}</b>{rest}</p>'


def _words(text: str) -> str:
    return escape(literal.reveal(literal.QUOTED.sub(literal.seal_quoted, text)))
